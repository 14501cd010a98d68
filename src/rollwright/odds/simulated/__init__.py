"""Odds past the budget of the exact solver: the same steps on sampled dice, for many fights at once."""
