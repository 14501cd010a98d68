"""Positions that a fight will probably reach.

Finding positions a round at a time costs more than evaluating, all at once, some that are never reached. A wrong guess
changes no result, since no probability flows there.
"""

import math

import numpy as np

from rollwright.odds.exact.packing import LEVEL_SHIFT, Packing, Unpacked
from rollwright.odds.fight import Column
from rollwright.odds.pools import Array

# So few cost little more than one, so they are worth guessing with nothing to go on.
_FEW = 6_000


def wounds_ahead(packing: Packing) -> Array | None:
    """Before the first roll of a small fight: every way in which the tracks that effects lower could have fallen."""
    fight = packing.fight
    keys = sorted(key for key in fight.lowered_keys & fight.followed if packing.lasts(key))
    lowest: dict[Column, int] = {}
    for column in ((who, key) for key in keys for who in fight.scene.present):
        if (ends := packing.limits_of(column)) is None:
            return None
        lowest[column] = ends[0]
    if not lowest or fight.followed & fight.rules.counter_keys:
        return None  # Few mixes of wounds go with any one score.
    if math.prod(fight.at_start(*column) - low + 1 for column, low in lowest.items()) > _FEW:
        return None
    fields = {column: packing.field_for(column, low) for column, low in lowest.items()}
    ranges = {column: np.arange(field.range.length + 1) for column, field in fields.items() if field}
    return _every_mix(packing, packing.start, ranges)


def wounds_like(packing: Packing, seen: Array, most: int) -> Array | None:
    """After one round: what more of the wounds in the positions `seen` would lead to, if that is at `most` so many."""
    ranges: dict[Column, Array] = {}
    for column, field in packing.fields.items():
        if column[1] in packing.fight.rules.status_by_key or not packing.lasts(column[1]):
            continue
        if not packing.limits_of(column):
            return None
        length = field.range.length
        stride = int(np.gcd.reduce(packing.number(seen, column) - field.range.origin)) or length
        ranges[column] = np.minimum(np.arange(0, length + stride, stride), length)
    return _every_mix(packing, int(seen[0]), ranges) if math.prod(map(len, ranges.values())) <= most else None


def _every_mix(packing: Packing, position: int, ranges: dict[Column, Array]) -> Array:
    """The position with each column at each of these distances from its origin, and the statuses that follow."""
    positions = np.array([position & ~packing.bits_of(ranges) & ~(-1 << LEVEL_SHIFT)])
    for column, distances in ranges.items():
        positions = np.add.outer(distances * abs(packing.fields[column].weight), positions).ravel()
    board = Unpacked(packing, positions)
    for who in dict.fromkeys(who for who, _ in ranges):
        board.settle(who)
    return board.packed()
