"""Probability flowing through numbered positions, of which those from `open_count` on are final."""

from functools import cache
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from rollwright.odds.effort import Deadline
from rollwright.odds.pools import Array

_LEFT_OVER = 1e-11
_SMALL = 300
_MOST_SWEEPS = 5_000


class Moves(NamedTuple):
    """`reached` and `chances` have a column for each of `origins`, and a row for each branch."""

    origins: Array
    reached: Array
    chances: Array


# Each step's moves, and whether it can lead back to itself.
Steps = list[tuple[list[Moves], bool]]


def visits_from(
    start: int, count: int, open_count: int, steps: Steps, deadline: Deadline, stops: Array | None = None
) -> Array:
    """How often each position is expected to be entered. Probability goes no further than any of `stops`."""
    if stops is not None:
        steps = [([m._replace(chances=m.chances * ~stops[m.origins]) for m in moves], loops) for moves, loops in steps]
    if open_count <= _SMALL and (visits := _by_algebra(start, count, open_count, steps)) is not None:
        return visits
    mass, visits = np.zeros(count), np.zeros(count)
    mass[start] = 1
    pushes = [(_Push(moves, mass, visits, _LEFT_OVER / count), 8 if loops else 1) for moves, loops in steps if moves]
    for sweep in range(_MOST_SWEEPS):
        for push, repeats in pushes:
            while push() and (repeats := repeats - 1):
                pass
        if sweep % 4 == 0:
            if mass[:open_count].sum() < 10 * _LEFT_OVER:
                break
            deadline.check()
    visits[open_count:] = mass[open_count:]
    return visits


class _Push:
    """Moves on what one step holds. Gives whether any of it came back to the same step."""

    def __init__(self, step: list[Moves], mass: Array, visits: Array, negligible: float) -> None:
        low, high = min(moves.origins.min() for moves in step), max(moves.origins.max() for moves in step) + 1
        self._mass, self._held, self._visits, self._negligible = mass, mass[low:high], visits[low:high], negligible
        self._step = [moves._replace(origins=moves.origins - low) for moves in step]
        self._returns = any(((low <= moves.reached) & (moves.reached < high)).any() for moves in step)

    def __call__(self) -> bool:
        held = self._held.copy()
        self._visits += held
        self._held.fill(0)
        for origins, reached, chances in self._step:
            weights = held[origins]
            # Late in a fight few positions hold anything, and the rest are passed over.
            if len(weights) > 2_000 and 2 * len(busy := np.flatnonzero(weights > self._negligible / 100)) < len(
                weights
            ):
                weights, reached, chances = weights[busy], reached[:, busy], chances[:, busy]
            np.add.at(self._mass, reached.ravel(), (chances * weights).ravel())
        return self._returns and bool(self._held.max() > self._negligible)


@cache
def _threads() -> ThreadpoolController:
    return ThreadpoolController()


def _by_algebra(start: int, count: int, open_count: int, steps: Steps) -> Array | None:
    """None if some fights never end, which leaves the equations without an answer."""
    every = [moves for step, _ in steps for moves in step]
    cells = np.concatenate([(moves.reached * open_count + moves.origins).ravel() for moves in every])
    chances = np.concatenate([moves.chances.ravel() for moves in every])
    into = np.bincount(cells, chances, count * open_count).reshape(count, open_count)
    identity = np.eye(open_count)
    try:
        # On a busy machine, sharing so small a job between threads makes it many times slower.
        with _threads().limit(limits=1):
            visits = np.linalg.solve(identity - into[:open_count], identity[start])
            ends = into[open_count:] @ visits
    except np.linalg.LinAlgError:
        return None
    return np.concatenate([visits, ends]) if abs(visits).sum() < 1e7 else None
