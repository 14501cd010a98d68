"""A command into an entry: one handler for each, and the corrections."""
