"""Rollwright, the referee for text roleplay."""

from rollwright.dice import Roll, roll
from rollwright.errors import Refusal

__all__ = ["Refusal", "Roll", "roll"]
