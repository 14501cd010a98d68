"""The Discord bot: slash commands and buttons become table commands, and the log becomes messages."""
