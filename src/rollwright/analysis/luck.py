"""For "the dice hate me": a character's dice against what fair dice give."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from statistics import NormalDist

from rollwright.dice.pools import Dice
from rollwright.game.model.facts import Roll
from rollwright.odds.effort import TooLarge
from rollwright.odds.pools import pool_spread


@dataclass(frozen=True)
class Luck:
    """`average` and `fair` are of the dice alone. `rank` is the share of fair runs this long that roll lower."""

    rolls: int
    average: float
    fair: float
    rank: float


@lru_cache(maxsize=256)
def _moments(dice: Dice) -> tuple[float, float] | None:
    if dice.plain:
        return dice.number * (dice.low + dice.high) / 2, dice.number * ((dice.high - dice.low + 1) ** 2 - 1) / 12
    try:
        values, chances = pool_spread(dice)
    except TooLarge:
        return None
    mean = float(values @ chances)
    return mean, float((values - mean) ** 2 @ chances)


def luck_of(rolls: Iterable[Roll]) -> Luck | None:
    """Each roll counts equally, whatever its dice. The rank is a normal approximation."""
    naturals, means, deviations = [], [], []
    for roll in rolls:
        pools = [
            _moments(Dice(n, low, high, tuple((kind, amount) for kind, amount in mods), twice))
            for n, low, high, mods, twice in roll["dice"]
        ]
        known = [moments for moments in pools if moments]
        if len(known) == len(pools) and (variance := sum(variance for _, variance in known)):
            naturals.append(roll["natural"])
            means.append(sum(mean for mean, _ in known))
            deviations.append((naturals[-1] - means[-1]) / math.sqrt(variance))
    if not (count := len(naturals)):
        return None
    return Luck(count, sum(naturals) / count, sum(means) / count, NormalDist().cdf(sum(deviations) / math.sqrt(count)))
