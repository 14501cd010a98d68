"""What one reader may see of a table. Every view is built from a list of allowed fields."""
