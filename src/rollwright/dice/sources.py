"""Where faces come from: the operating system, or a player's word."""

from collections.abc import Callable, Sequence
from secrets import randbelow

from rollwright.dice.syntax import DiceError

# Gives `count` faces, each from `low` to `high`.
Source = Callable[[int, int, int], list[int]]


def fair_dice(count: int, low: int, high: int) -> list[int]:
    sides = high - low + 1
    # The digits of one uniform number are independent and uniform, and cost one system call.
    digits = randbelow(sides**count)
    faces = []
    for _ in range(count):
        digits, digit = divmod(digits, sides)
        faces.append(low + digit)
    return faces


class ReportedDice:
    """Hands out the faces given, and refuses any that the die does not have."""

    def __init__(self, faces: Sequence[int]) -> None:
        self.faces = faces
        self.used = 0

    def __call__(self, count: int, low: int, high: int) -> list[int]:
        faces = list(self.faces[self.used : self.used + count])
        self.used += count
        if len(faces) < count:
            raise DiceError(f"This roll needs {self.used} faces so far, and has {len(self.faces)}. Give every die.")
        for face in faces:
            if not low <= face <= high:
                raise DiceError(f"{face} is not on this die, which runs from {low} to {high}. Give the die alone.")
        return faces

    def finish(self) -> None:
        if self.used < len(self.faces):
            raise DiceError(f"This roll takes {self.used} of the {len(self.faces)} faces given. Leave out the rest.")
