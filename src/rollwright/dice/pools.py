"""Rolling one pool of like dice: rerolls first, then explosions, then keeping and dropping."""

from typing import NamedTuple

from rollwright import limits
from rollwright.dice.sources import Source
from rollwright.dice.syntax import DiceError


class Dice(NamedTuple):
    """A pool whose numbers are all known."""

    number: int
    low: int
    high: int
    modifiers: tuple[tuple[str, int], ...] = ()
    twice: int = 0

    def faces_for(self, modifier: str) -> set[int]:
        return {amount for kind, amount in self.modifiers if kind == modifier}

    @property
    def explodes(self) -> bool:
        return bool(self.faces_for("!"))

    @property
    def plain(self) -> bool:
        return not self.modifiers and not self.twice

    def kept(self, rolled: int) -> range:
        """Which of `rolled` dice count, by position from the lowest."""
        kept = range(rolled)
        for kind, amount in self.modifiers:
            rest = max(len(kept) - amount, 0)
            kept = {"kh": kept[rest:], "kl": kept[:amount], "dh": kept[:rest], "dl": kept[amount:]}.get(kind, kept)
        return kept

    def checked(self) -> "Dice":
        sides = self.high - self.low + 1
        if not 0 <= self.number <= limits.DICE:
            raise DiceError(f"A roll holds from 0 to {limits.DICE:,} dice, not {self.number:,}.")
        if not 1 <= sides <= limits.SIDES:
            raise DiceError(f"A die has from 1 to {limits.SIDES:,} sides, not {sides:,}.")
        if self.modifiers:
            if any(kind[0] in "kd" and amount < 0 for kind, amount in self.modifiers):
                raise DiceError("The number of dice to keep or drop cannot be negative.")
            refused = {face for face in self.faces_for("rr") if self.low <= face <= self.high}
            if len(refused | ({self.high} if self.explodes else set())) == sides:
                raise DiceError("That die would roll for ever: every face rerolls or explodes.")
        return self

    def __str__(self) -> str:
        die = f"d{self.high}" if self.low == 1 else "dF" if self[1:3] == (-1, 1) else f"({self.low}-{self.high})"
        modifiers = "".join(kind if kind == "!" else f"{kind}{amount}" for kind, amount in self.modifiers)
        return f"{self.number if self.number != 1 else ''}{die}{modifiers}{('', ' adv', ' dis')[self.twice]}"


class Rolled(NamedTuple):
    """A pool's sum, its dice after rerolls (dropped ones too), and how it is shown."""

    total: int
    dice: list[int]
    shown: str


def roll_pool(dice: Dice, source: Source) -> Rolled:
    if dice.twice:
        first, second = (roll_pool(dice._replace(twice=0), source) for _ in range(2))
        if (second.total - first.total) * dice.twice > 0:
            return second._replace(shown=f"[({first.shown}), {second.shown}]")
        return first._replace(shown=f"[{first.shown}, ({second.shown})]")
    faces = source(dice.number, dice.low, dice.high)
    if not dice.modifiers:
        return Rolled(sum(faces), faces, str(faces[0]) if dice.number == 1 else str(faces))
    shown = _reroll_and_explode(dice, faces, source)
    kept = dice.kept(len(faces))
    total = 0
    for position, index in enumerate(sorted(range(len(faces)), key=faces.__getitem__)):
        if position in kept:
            total += faces[index]
        else:
            shown[index] = f"({shown[index]})"
    return Rolled(total, faces, f"[{', '.join(shown)}]")


def _reroll_and_explode(dice: Dice, faces: list[int], source: Source) -> list[str]:
    """Change `faces` in place, and return how each is shown."""
    once, always, explodes = dice.faces_for("ro"), dice.faces_for("rr"), dice.explodes
    if not (once or always or explodes):
        return list(map(str, faces))
    shown = []
    for index, face in enumerate(faces):  # An explosion appends a die, which is then visited too.
        history, again = "", face in once
        while again or face in always:
            history += f"{face}>"
            face, again = source(1, dice.low, dice.high)[0], False
        faces[index] = face
        if exploded := explodes and face == dice.high:
            faces += source(1, dice.low, dice.high)
        shown.append(f"{history}{face}{'!' * exploded}")
    return shown
