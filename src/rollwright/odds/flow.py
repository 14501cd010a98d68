"""Probability flowing through numbered positions, of which those from `open_count` on are final."""

from typing import NamedTuple

import numpy as np

from rollwright.odds.effort import Deadline
from rollwright.odds.pools import Array

_LEFT_OVER = 1e-11
_SMALL = 200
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
    spans = [
        (min(m.origins.min() for m in ms), max(m.origins.max() for m in ms) + 1, ms, loops) for ms, loops in steps if ms
    ]
    for _ in range(_MOST_SWEEPS):
        for low, high, moves, loops in spans:
            for _ in range(8 if loops else 1):
                if not _push(mass, visits, slice(low, high), moves, _LEFT_OVER / count):
                    break
        if mass[:open_count].sum() < 10 * _LEFT_OVER:
            break
        deadline.check()
    visits[open_count:] = mass[open_count:]
    return visits


def _push(mass: Array, visits: Array, span: slice, step: list[Moves], negligible: float) -> bool:
    """Move on what one step holds. Late in a fight few positions hold any, and the rest are passed over."""
    held = mass[span].copy()
    if held.max() <= negligible:
        return False
    visits[span] += held
    mass[span] = 0
    for origins, reached, chances in step:
        weights = held[origins - span.start]
        if len(weights) > 2_000 and 2 * len(busy := np.flatnonzero(weights > negligible / 100)) < len(weights):
            weights, reached, chances = weights[busy], reached[:, busy], chances[:, busy]
        np.add.at(mass, reached.ravel(), (chances * weights).ravel())
    return True


def _by_algebra(start: int, count: int, open_count: int, steps: Steps) -> Array | None:
    """None if some fights never end, which leaves the equations without an answer."""
    every = [moves for step, _ in steps for moves in step]
    cells = np.concatenate([(moves.reached * open_count + moves.origins).ravel() for moves in every])
    chances = np.concatenate([moves.chances.ravel() for moves in every])
    into = np.bincount(cells, chances, count * open_count).reshape(count, open_count)
    identity = np.eye(open_count)
    try:
        visits = np.linalg.solve(identity - into[:open_count], identity[start])
    except np.linalg.LinAlgError:
        return None
    return np.concatenate([visits, into[open_count:] @ visits]) if abs(visits).sum() < 1e7 else None
