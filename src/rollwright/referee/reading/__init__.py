"""Game chat and rosters, read into a table."""
