"""What a table stores: its state, the typed records in it, and the entries that change it."""
