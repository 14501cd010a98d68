"""Exact odds: find every position that a fight can reach, then push probability through them."""
