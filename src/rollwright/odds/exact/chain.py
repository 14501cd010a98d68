"""Probability flowing through numbered positions.

Positions are taken a level at a time. The only way back within a level is a round in which nothing lasting happens, and
the chance of that is divided out. So without healing one sweep is exact; with it, what flows back takes more sweeps.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from rollwright.odds.effort import Deadline
from rollwright.odds.pools import Array

_LEFT_OVER = 1e-11
_SOLVED_OUTRIGHT = 800
_MOST_LAPS = 12


class Moves(NamedTuple):
    """The moves from the positions of one slot, which are numbered from `cuts[0]` and rise in level at each cut."""

    cuts: Array
    origins: Array
    reached: Array
    chances: Array
    idle: Array
    """The moves that change nothing in which the positions of the first slot differ."""


class Chain:
    """`slots` are in the order of a round, and every round passes through the first."""

    def __init__(self, size: int, slots: list[Moves], goes_back: bool, deadline: Deadline) -> None:
        self._size, self._slots, self._goes_back, self._deadline = size, slots, goes_back, deadline

    def visits(self, start: int, ends: Array) -> Array:
        """How often each position is expected to be entered. Probability goes no further than any of `ends`."""
        slots = [_stopped_at(moves, ends) for moves in self._slots]
        sweep = _Sweep(self._size, slots, self._goes_back, start)
        if sweep() < _LEFT_OVER:
            return sweep.visits
        ends = ends | ~self._can_reach(slots, ends)
        slots = [_stopped_at(moves, ends) for moves in slots]
        if self._size <= _SOLVED_OUTRIGHT:
            return self._by_algebra(slots, start)
        sweep = _Sweep(self._size, slots, self._goes_back, start)
        while sweep() >= _LEFT_OVER:
            self._deadline.check()
        return sweep.visits

    def _can_reach(self, slots: list[Moves], ends: Array) -> Array:
        """From the rest, a fight never ends."""
        reaching, count = ends.copy(), -1
        while count < reaching.sum():
            count = reaching.sum()
            self._deadline.check()
            for moves in reversed(slots):
                reaching[moves.origins[reaching[moves.reached]]] = True
        return reaching

    def _by_algebra(self, slots: list[Moves], start: int) -> Array:
        equations, entering = np.eye(self._size), np.zeros(self._size)
        entering[start] = 1
        for moves in slots:
            np.subtract.at(equations, (moves.reached, moves.origins), moves.chances)
        # On a busy machine, sharing so small a job between threads makes it many times slower.
        with _threads().limit(limits=1):
            return np.linalg.solve(equations, entering)


@cache
def _threads() -> ThreadpoolController:
    return ThreadpoolController()


def _stopped_at(moves: Moves, ends: Array) -> Moves:
    stopped = ends.take(moves.origins)
    return moves._replace(chances=moves.chances * ~stopped) if stopped.any() else moves


class _Stretch(NamedTuple):
    """The positions of one slot at one level: views of their mass and visits, and their moves."""

    mass: Array
    visits: Array
    origins: Array
    reached: Array
    chances: Array


class _Sweep:
    def __init__(self, size: int, slots: list[Moves], goes_back: bool, start: int) -> None:
        self.mass, self.visits = np.zeros(size), np.zeros(size)
        self.mass[start] = 1
        self._goes_back = goes_back
        laps = _laps(size, slots, goes_back)
        by_slot = [self._stretches(moves) for moves in slots]
        cuts = slots[0].cuts.tolist()
        self._levels = [
            (top, laps[cuts[level] : cuts[level + 1]], [stretch for stretch in rest if stretch])
            for level, (top, *rest) in enumerate(zip(*by_slot, strict=True))
        ]

    def _stretches(self, moves: Moves) -> list[_Stretch | None]:
        cuts, move_cuts = moves.cuts.tolist(), moves.origins.searchsorted(moves.cuts).tolist()
        _, origins, reached, chances, _ = moves
        return [
            _Stretch(self.mass[low:high], self.visits[low:high], origins[a:b], reached[a:b], chances[a:b])
            if low < high
            else None
            for low, high, a, b in zip(cuts, cuts[1:], move_cuts, move_cuts[1:], strict=False)
        ]

    def __call__(self) -> float:
        """Gives how much probability is still on its way."""
        for top, laps, rest in self._levels:
            self._drain(rest)
            if top:
                self._go_round(top, laps)
                self._drain(rest)
        return float(np.abs(self.mass).sum())

    def _drain(self, stretches: list[_Stretch]) -> None:
        mass = self.mass
        for _ in range(_MOST_LAPS if self._goes_back else 1):
            for held, visits, origins, reached, chances in stretches:
                flowing = mass.take(origins)
                flowing *= chances
                visits += held
                held.fill(0)
                np.add.at(mass, reached, flowing)
            if not self._goes_back or not any(stretch.mass.any() for stretch in stretches):
                break

    def _go_round(self, top: _Stretch, laps: Array) -> None:
        """Send out at once what would come back time after time. The debt left behind is repaid as it does."""
        held, visits, origins, reached, chances = top
        arrived = held.copy()
        held *= laps
        flowing = self.mass.take(origins) * chances
        visits += held
        np.subtract(arrived, held, out=held)
        np.add.at(self.mass, reached, flowing)


def _laps(size: int, slots: list[Moves], goes_back: bool) -> Array:
    """For the positions of the first slot, how many rounds in a row are expected to start there."""
    returning, top = np.zeros(size), slots[0]
    returning[: top.cuts[-1]] = 1

    def idle_chance(moves: Moves) -> Array:
        chances = returning.take(moves.reached) * moves.chances * moves.idle
        return np.bincount(moves.origins, chances, moves.cuts[-1])[moves.cuts[0] :]

    for _ in range(_MOST_LAPS if goes_back else 1):
        for moves in reversed(slots[1:]):
            returning[moves.cuts[0] : moves.cuts[-1]] = idle_chance(moves)
    leaving = 1 - idle_chance(top)
    return 1 / np.where(leaving > 1e-9, leaving, 1)
