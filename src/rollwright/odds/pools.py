"""The chances of one pool of dice."""

import math
from itertools import chain, combinations_with_replacement
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rollwright.dice.pools import Dice
from rollwright.dice.values import Value
from rollwright.game.engine.effects import Faces
from rollwright.odds.effort import TooLarge

Array = NDArray[Any]
MOST_TOTALS = 20_000
MOST_CASES = 400_000
_NEGLIGIBLE = 1e-12
_MOST_KEEP_WORK = 400_000


class Spread(NamedTuple):
    """Distinct values in rising order, and the chance of each."""

    values: Array
    chances: Array

    @classmethod
    def of(cls, values: Array, chances: Array) -> "Spread":
        distinct, index = np.unique(values, return_inverse=True)
        return cls(distinct, np.bincount(index.ravel(), chances.ravel()))

    @classmethod
    def run(cls, low: int, chances: Array) -> "Spread":
        """From the chances of `low` and each number after it."""
        possible = np.flatnonzero(chances)
        return cls(possible + low, chances[possible])


def taken(value: Value, index: Array) -> Value:
    return value if isinstance(value, int) else value.take(index)


def too_many_totals() -> TooLarge:
    return TooLarge(f"Those dice have more than {MOST_TOTALS:,} totals, too many to list.")


def explosion_depth(dice: Dice) -> int:
    """How many explosions of one die are followed before what remains is negligible."""
    return (
        math.ceil(math.log(_NEGLIGIBLE) / math.log(face_chances(dice)[-1]))
        if dice.explodes and face_chances(dice)[-1]
        else 0
    )


def face_chances(dice: Dice) -> Array:
    """The chance of each face once rerolls are done."""
    sides = dice.high - dice.low + 1
    if sides > MOST_TOTALS:
        raise too_many_totals()
    chances = np.full(sides, 1 / sides)
    if dice.modifiers:
        faces = np.arange(dice.low, dice.high + 1)
        once, always = (np.isin(faces, list(dice.faces_for(kind))) for kind in ("ro", "rr"))
        chances = chances * ~once + once.mean() * chances
        chances = ~always * (chances + chances[always].sum() / (~always).sum())
    return chances


def _exploded(dice: Dice, chances: Array) -> Spread:
    depths = np.arange(explosion_depth(dice) + 1)[:, None]
    weights = chances[-1] ** depths * chances
    weights[:-1, -1] = 0  # The top face explodes, except at the cut-off.
    return Spread.of(depths * dice.high + np.arange(dice.low, dice.high + 1), weights)


def pool_spread(dice: Dice) -> Spread:
    if dice.twice:
        values, chances = pool_spread(dice._replace(twice=0))
        below = np.cumsum(chances) - chances
        return Spread(values, chances * (chances + 2 * (below if dice.twice > 0 else 1 - below - chances)))
    low, chances = dice.low, face_chances(dice)
    if any(kind[0] in "kd" for kind, _ in dice.modifiers):
        return _kept_spread(dice, chances)
    if dice.explodes:
        values, weights = _exploded(dice, chances)
        if values[-1] - values[0] > 10 * MOST_TOTALS:
            raise too_many_totals()
        low, chances = int(values[0]), np.bincount(values - values[0], weights)
    if dice.number * (len(chances) - 1) >= MOST_TOTALS:
        raise too_many_totals()
    total = np.ones(1)
    for bit in bin(dice.number)[2:]:
        total = np.convolve(total, total) if len(total) > 1 else total
        total = np.convolve(total, chances) if bit == "1" else total
    return Spread.run(low * dice.number, total)


def _kept_spread(dice: Dice, chances: Array) -> Spread:
    kept, sides = dice.kept(dice.number), len(chances)
    reach = min(kept.stop, dice.number - kept.start)
    if dice.explodes or (sides * reach) ** 2 * max(len(kept), 1) * (1 + dice.number // 50) > _MOST_KEEP_WORK * 10:
        raise TooLarge("Those dice are too many to work out exactly.")
    if not kept:
        return Spread(np.zeros(1, np.int64), np.ones(1))
    import icepool

    # Rerolls leave chances that are multiples of this, and icepool takes whole weights.
    scale = sides**2 * int(np.count_nonzero(chances)) if dice.faces_for("ro") | dice.faces_for("rr") else sides
    die: Any = icepool.Die({dice.low + face: round(chance * scale) for face, chance in enumerate(chances) if chance})
    total = die.simplify().pool(dice.number)[kept.start : kept.stop].sum()
    return Spread(np.array(total.outcomes()), np.array([count / total.denominator() for count in total.quantities()]))


def pool_faces(dice: Dice) -> tuple[Array, Faces, Array]:
    """Every way for a pool to fall: its sum, its faces, and its chance."""
    chances = face_chances(dice)
    depth = explosion_depth(dice)
    # An exploding die ends on a face other than the highest, after some number of those.
    last_faces = chances[:-1] / chances[:-1].sum() if depth else chances
    ways = math.comb(len(last_faces) + dice.number - 1, dice.number)
    extra = np.arange(depth * dice.number + 1)
    cases, keeps = ways * len(extra), any(kind[0] in "kd" for kind, _ in dice.modifiers)
    if dice.twice or (depth and keeps) or cases > MOST_CASES or cases * dice.number > 10 * MOST_CASES:
        raise TooLarge("This roll reads each die, and its dice can fall in too many ways to work out.")
    falls = chain.from_iterable(combinations_with_replacement(range(len(last_faces)), dice.number))
    faces = np.fromiter(falls, np.int64, ways * dice.number).reshape(ways, dice.number).T
    weights, repeats = np.ones(ways), np.ones(ways)
    for position, row in enumerate(faces):
        repeats = np.where(row == faces[position - 1], repeats + 1, 1) if position else repeats
        weights *= last_faces[row] * (position + 1) / repeats
    kept, faces = dice.kept(dice.number), faces + dice.low
    total = faces[kept.start : kept.stop].sum(axis=0)
    if len(extra) == 1:
        return total, [(row, 1) for row in faces], weights
    explodes = float(chances[-1])
    runs = [math.comb(dice.number + n - 1, n) * explodes**n * (1 - explodes) ** dice.number for n in extra.tolist()]
    (fall, run), weights = every_combination([weights, np.array(runs)])
    return total[fall] + run * dice.high, [*((row[fall], 1) for row in faces), (dice.high, run)], weights


def every_combination(chances: list[Array]) -> tuple[list[Array], Array]:
    """Independent cases taken together: for each an index into its own cases, and the chance of them all."""
    sizes = [len(each) for each in chances]
    if len(sizes) == 1:
        return [np.arange(sizes[0])], chances[0]
    if math.prod(sizes) > MOST_CASES or len(sizes) > 30:
        raise TooLarge("Those dice can fall in too many ways to work out exactly.")
    indexes = list(np.indices(sizes).reshape(len(sizes), -1)) if sizes else []
    return indexes, math.prod((each[index] for each, index in zip(chances, indexes, strict=True)), start=np.ones(1))
