"""The rosters that guilds already keep, read into sheets."""

from rollwright.roster.sheets import looks_like_roster, read_roster

__all__ = ["looks_like_roster", "read_roster"]
