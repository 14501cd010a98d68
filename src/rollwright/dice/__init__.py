"""Dice notation, rolled from a given source. Knows nothing of games."""

from collections.abc import Sequence

from rollwright.dice.expression import Expression, Roll
from rollwright.dice.notation import parse
from rollwright.dice.sources import Source, fair_dice
from rollwright.dice.syntax import DiceError

__all__ = ["DiceError", "Expression", "Roll", "Source", "fair_dice", "parse", "roll"]


def roll(expression: str, faces: Sequence[int] | None = None) -> Roll:
    """Roll `expression` from the operating system's randomness, or work it out from reported `faces`."""
    return parse(expression).roll() if faces is None else parse(expression).report(faces)
