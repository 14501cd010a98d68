"""The slash commands, by subject. Importing a module registers its own."""

from rollwright.discord.commands import characters, pouch, reading, rolls, scenes, setup
from rollwright.discord.slash import COMMANDS as ALL

__all__ = ["ALL", "characters", "pouch", "reading", "rolls", "scenes", "setup"]
