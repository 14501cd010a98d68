"""How often each numbered position is expected to be entered.

That is the sum, over the moves into it, of the visits to their origins times their chances. Positions are taken a
level at a time. The only way back within a level is a round in which nothing lasting happens, and the chance of that is
divided out. So without healing one sweep is exact; with it, the sweeps go on until nothing changes.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from rollwright.odds.effort import Deadline
from rollwright.odds.pools import Array

# The number of the position from which the fight is entered, once. It is the last in every array of visits.
OUTSIDE = -1
_LEFT_OVER = 1e-11
_SOLVED_OUTRIGHT = 800
_MOST_LAPS = 12


class Moves(NamedTuple):
    """The moves into the positions of one slot, in order. Those are numbered from `cuts[0]`, a level to each cut."""

    cuts: Array
    origins: Array
    reached: Array
    chances: Array
    idle: Array
    """The indexes of the moves that change nothing in which the positions of the first slot differ."""


class Chain:
    """`slots` are in the order of a round, and every round passes through the first. No move leaves the `ends`."""

    def __init__(self, slots: list[Moves], ends: Array, goes_back: bool, deadline: Deadline) -> None:
        self._slots, self._ends, self._goes_back, self._deadline = slots, ends, goes_back, deadline

    def visits(self, stops: Array | None = None) -> Array:
        """Probability goes no further than any of `stops`."""
        ends, slots = self._ends, self._slots
        if stops is not None:
            ends, slots = ends | stops, _stopped_at(slots, stops)
        sweep = _Sweep(len(ends), slots, self._goes_back)
        if (visits := sweep()).compress(ends).sum() > 1 - _LEFT_OVER:
            return visits
        slots = _stopped_at(slots, ~self._can_reach(slots, ends))
        if len(ends) <= _SOLVED_OUTRIGHT:
            return _by_algebra(len(ends), slots)
        sweep, total = _Sweep(len(ends), slots, self._goes_back), 0.0
        while (visits := sweep()).sum() > total * (1 + _LEFT_OVER / 100):
            total = visits.sum()
            self._deadline.check()
        return visits

    def _can_reach(self, slots: list[Moves], ends: Array) -> Array:
        """From the rest, a fight never ends."""
        reaching, count = np.append(ends, True), -1
        while count < reaching.sum():
            count = reaching.sum()
            self._deadline.check()
            for moves in reversed(slots):
                reaching[moves.origins[reaching[moves.reached]]] = True
        return reaching[:OUTSIDE]


def _stopped_at(slots: list[Moves], stops: Array) -> list[Moves]:
    going = np.append(~stops, True)
    return [moves._replace(chances=moves.chances * going.take(moves.origins)) for moves in slots]


def _by_algebra(size: int, slots: list[Moves]) -> Array:
    equations, entering = np.eye(size + 1), np.zeros(size + 1)
    entering[OUTSIDE] = 1
    for moves in slots:
        np.subtract.at(equations, (moves.reached, moves.origins), moves.chances)
    # On a busy machine, sharing so small a job between threads makes it many times slower.
    with _threads().limit(limits=1):
        return np.linalg.solve(equations, entering)[:OUTSIDE]


@cache
def _threads() -> ThreadpoolController:
    return ThreadpoolController()


class _Stretch(NamedTuple):
    """The positions of one slot at one level, and the moves into them."""

    positions: slice
    origins: Array
    reached: Array
    """Counted from the first of the positions."""
    chances: Array


class _Sweep:
    def __init__(self, size: int, slots: list[Moves], goes_back: bool) -> None:
        self._visits = np.zeros(size + 1)
        self._visits[OUTSIDE] = 1
        self._goes_back = goes_back
        self._laps = _laps(size, slots, goes_back)
        self._levels = [
            (top, [stretch for stretch in rest if stretch]) for top, *rest in zip(*map(_stretches, slots), strict=True)
        ]

    def __call__(self) -> Array:
        visits = self._visits
        for top, rest in self._levels:
            self._update(rest)
            if top:
                # Count at once what would come back time after time.
                newly = self._entering(top) - visits[top.positions]
                visits[top.positions] += newly * self._laps[top.positions]
                self._update(rest)
        return visits[:OUTSIDE]

    def _entering(self, stretch: _Stretch) -> Array:
        flowing = self._visits.take(stretch.origins)
        flowing *= stretch.chances
        return np.bincount(stretch.reached, flowing)

    def _update(self, stretches: list[_Stretch]) -> None:
        for _ in range(_MOST_LAPS):
            changed = False
            for stretch in stretches:
                entering = self._entering(stretch)
                changed = self._goes_back and (changed or (entering != self._visits[stretch.positions]).any())
                self._visits[stretch.positions] = entering
            if not changed:
                break


def _stretches(moves: Moves) -> list[_Stretch | None]:
    cuts, move_cuts = moves.cuts.tolist(), moves.reached.searchsorted(moves.cuts).tolist()
    _, origins, reached, chances, _ = moves
    return [
        _Stretch(slice(low, high), origins[a:b], reached[a:b] - low, chances[a:b]) if low < high else None
        for low, high, a, b in zip(cuts, cuts[1:], move_cuts, move_cuts[1:], strict=False)
    ]


def _laps(size: int, slots: list[Moves], goes_back: bool) -> Array:
    """For the positions of the first slot, how many rounds in a row are expected to start there.

    The chance of getting back there with nothing changed is passed backward along the idle moves.
    """
    returning, (top, *rest) = np.zeros(size + 1), slots
    np.add.at(returning, top.origins.take(top.idle), top.chances.take(top.idle))
    for _ in range(_MOST_LAPS if goes_back else 1):
        for moves in reversed(rest):
            passed = returning.take(moves.reached.take(moves.idle)) * moves.chances.take(moves.idle)
            returning[moves.cuts[0] : moves.cuts[-1]] = 0
            np.add.at(returning, moves.origins.take(moves.idle), passed)
    leaving = 1 - returning[: top.cuts[-1]]
    return 1 / np.where(leaving > 1e-9, leaving, 1)
