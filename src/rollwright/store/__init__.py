"""The append-only log and the rows beside it, on SQLite or PostgreSQL."""
