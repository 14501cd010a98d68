"""Characters, scenes and items as they stand."""
