"""Exact odds: find every position that a fight can reach, then push probability through them."""

import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rollwright.dice.arithmetic import Value, anywhere, both
from rollwright.game.board import is_debt, nowhere
from rollwright.odds.boards import Column, Lanes
from rollwright.odds.effort import TooLarge
from rollwright.odds.fight import Fight
from rollwright.odds.flow import Moves, visits_from
from rollwright.odds.pools import Array, distinct
from rollwright.odds.steps import Exchange, Rolling, TurnEnd
from rollwright.odds.tally import Tally

_LANES_AT_ONCE = 16_384
_FEW = 2_000
_TOO_MANY = "That fight has too many positions to work out exactly."


class _Field(NamedTuple):
    shift: int
    bits: int
    low: int
    bounded: bool


class _Packing:
    """A position as one whole number: its step in the high bits, then a field for each column."""

    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        bounded = {column: (b[1] - b[0]).bit_length() for column, b in fight.columns.items() if b}
        codes = len(fight.steps) + (len(fight.kind.endings) + 2) * (len(fight.teams) + 1)
        spare = 62 - codes.bit_length() - sum(bounded.values())
        share = min(spare // max(len(fight.columns) - len(bounded), 1), 22)
        if spare < 0 or (share < 2 and len(bounded) < len(fight.columns)):
            raise TooLarge(_TOO_MANY)
        self.fields: dict[Column, _Field] = {}
        self.shift = self.start = 0
        for column, bounds in fight.columns.items():
            now, bits = fight.constants[column], bounded.get(column, share)
            low = bounds[0] if bounds else 0 if is_debt(column[1]) else now - (1 << bits) // 2
            if (now - low) >> bits:
                raise TooLarge(_TOO_MANY)
            self.fields[column] = _Field(self.shift, bits, low, bounds is not None)
            self.start += (now - low) << self.shift
            self.shift += bits

    def likely(self) -> Array:
        """Positions at the first step that wounds will probably lead to, if they are few.

        Finding them a round at a time costs more than evaluating some that are never reached.
        """
        fight, keys = self.fight, np.array([self.start])
        # Where one fall does not end the fight, positions with the fallen are likely too.
        falls = len(fight.scene.members) > 2
        for column, bounds in fight.columns.items():
            if column[1] in fight.live.rules.track_by_key and bounds:
                wounds = np.arange(min(max(fight.constants[column] - bounds[0] + falls, 1), _FEW + 1))
                keys = (keys[:, None] - (wounds << self.fields[column].shift)).ravel()
            if len(keys) > _FEW or fight.loop or not (bounds or is_debt(column[1])):
                return keys[:0]
        if not falls:
            return keys
        board = self.board(keys)
        for who in fight.scene.present:
            board.settle(who)
        going = fight.endings(board, board.changed, np.ones_like(keys))[1]
        return np.asarray(self.keys(keys, board, 0)[going > 0])

    def board(self, keys: Array) -> Lanes:
        def fetch(column: Column) -> Array:
            shift, bits, low, _ = self.fields[column]
            value = (keys >> shift) & ((1 << bits) - 1)
            return value + low if low else value

        return Lanes(self.fight.constants, fetch)

    def keys(self, old: Array, board: Lanes, step: Value) -> Array:
        keys = (old & ((1 << self.shift) - 1)) + (step << self.shift)
        for column, value in board.changed.items():
            shift, bits, low, bounded = self.fields[column]
            if not bounded and anywhere((value - low) >> bits):
                raise TooLarge(_TOO_MANY)
            if value is not (before := board.before(column)):
                keys = keys + ((value - before) << shift)
        return np.asarray(keys)


def _onward(fight: Fight, board: Lanes, origin: int, index: int, stalemate: Value = 0) -> Value:
    """The next step that rolls, or the finish, for each lane. The ends of turns on the way are applied.

    Every round begins at `fight.loop`, so that rounds can be counted there.
    """
    code, going = fight.endings(board, board.changed, 1, stalemate)
    for position in range(index, fight.loop if origin < fight.loop else len(fight.steps)):
        step = fight.steps[position]
        if nowhere(here := both(going, step.active(board))):
            continue
        if isinstance(step, TurnEnd):
            earlier = dict(board.changed)
            step.apply(board, here)
            changed = [column for column, value in board.changed.items() if earlier.get(column) is not value]
            ended, going = fight.endings(board, changed, going)
            code = code + ended
        elif here is going:
            return code + going * position
        else:
            code, going = code + here * position, going - here
    return code + going * fight.loop


def _moves_from(fight: Fight, packing: _Packing, index: int, keys: Array) -> Iterator[tuple[Array, Array, Value]]:
    """Blocks of: some of `keys`, the keys that they lead to (a row for each branch), and the chances."""
    step, board = fight.steps[index], packing.board(keys)
    # Only the first step of a round is entered without knowing that it rolls.
    active = 0 if not isinstance(step, Rolling) else step.active(board) if index in (0, fight.loop) else 1
    if anywhere(active == 0):
        idle = keys if nowhere(active) else keys[active == 0]
        waiting = packing.board(idle)
        yield idle, packing.keys(idle, waiting, _onward(fight, waiting, index, index))[None, :], 1.0
    if not isinstance(step, Rolling):
        return
    for target, weight in step.aim(board):
        weight = both(active, weight)
        if not anywhere(weight):
            continue
        lanes = np.flatnonzero(weight) if np.ndim(weight) else None
        aimed, aimed_keys = board.subset(lanes), keys if lanes is None else keys[lanes]
        weight = weight if lanes is None else weight[lanes]
        for group, branches in fight.book.split(step, target, aimed):
            rolled, origins = aimed.subset(group), aimed_keys if group is None else aimed_keys[group]
            if branches.chances is not None and len(branches.chances) * len(origins) > 100 * _LANES_AT_ONCE:
                raise TooLarge(_TOO_MANY)
            chances, stalemate = branches.spread(rolled)
            reached = packing.keys(origins, rolled, _onward(fight, rolled, index, step.resume, stalemate))
            share = weight if group is None or not np.ndim(weight) else weight[group]
            yield origins, np.broadcast_to(reached, (len(chances), len(origins))), both(share, chances)


def _explore(fight: Fight, packing: _Packing, budget: int) -> tuple[Array, list[list[tuple[Array, Array, Value]]]]:
    """Every position in rising order, and the moves out of each step. Each position is evaluated once."""
    count = len(fight.steps)
    seen = [np.empty(0, np.int64)] * count
    blocks: list[list[tuple[Array, Array, Value]]] = [[] for _ in range(count)]
    pending: dict[int, list[Array]] = defaultdict(list, {0: [distinct(np.append(packing.likely(), packing.start))]})
    finished, edges, index = [], np.arange(count + 1) << packing.shift, 0
    while pending:
        index = min((i for i in pending if i >= index), default=min(pending))
        arrived = pending.pop(index)
        keys = arrived[0] if len(arrived) == 1 else distinct(np.concatenate(arrived))
        if len(known := seen[index]):
            keys = keys[known.take(known.searchsorted(keys), mode="clip") != keys]
        seen[index] = np.sort(np.concatenate([known, keys]), kind="stable")
        for start in range(0, len(keys), _LANES_AT_ONCE):
            for block in _moves_from(fight, packing, index, keys[start : start + _LANES_AT_ONCE]):
                # A small block costs about as much as a thousand moves.
                if (budget := budget - max(block[1].size, 1000)) < 0:
                    raise TooLarge(_TOO_MANY)
                blocks[index].append(block)
                reached = distinct(block[1])
                cuts = reached.searchsorted(edges).tolist()
                finished.append(reached[cuts[-1] :])
                for step in range(count):
                    if cuts[step] < cuts[step + 1]:
                        pending[step].append(reached[cuts[step] : cuts[step + 1]])
            fight.deadline.check()
        index += fight.steps[index].resume > index or index == fight.loop
    return np.concatenate([*seen, distinct(np.concatenate(finished))]), blocks


def _numbered(positions: Array, blocks: list[tuple[Array, Array, Value]]) -> list[Moves]:
    """One step's moves by position number, with blocks of equal width joined."""
    by_width = defaultdict(list)
    while blocks:
        block = blocks.pop()
        by_width[len(block[1])].append(block)
    return [
        Moves(
            positions.searchsorted(np.concatenate([origins for origins, _, _ in alike])),
            positions.searchsorted(np.concatenate([reached for _, reached, _ in alike], axis=1)),
            np.concatenate([np.broadcast_to(chances, reached.shape) for _, reached, chances in alike], axis=1),
        )
        for alike in by_width.values()
    ]


def solve(fight: Fight, budget: int) -> Tally:
    if math.prod(b[1] - b[0] + 1 for b in fight.columns.values() if b and b[1] - b[0] > 1) > 5 * budget:
        raise TooLarge(_TOO_MANY)
    packing = _Packing(fight)
    positions, blocks = _explore(fight, packing, budget)
    steps = positions >> packing.shift
    open_count = int(steps.searchsorted(len(fight.steps)))
    moves = [
        (_numbered(positions, each), step.resume <= i)
        for i, (step, each) in enumerate(zip(fight.steps, blocks, strict=True))
    ]
    start = int(positions.searchsorted(packing.start))
    visits = visits_from(start, len(positions), open_count, moves, fight.deadline)
    ends, by_step = visits[open_count:], np.bincount(steps, visits, len(fight.steps) + len(fight.finishes))
    if fight.kind.opposed:
        counted = [i for i, s in enumerate(fight.steps) if isinstance(s, Exchange) and not s.reroll and s.sides is None]
        length = float(by_step[counted].sum())
    else:
        length = float(by_step[fight.loop]) + (fight.loop > 0 and fight.scene.first is not None)
    down, board = {}, packing.board(positions if fight.recovers else positions[open_count:])
    for who in fight.scene.present:
        out = board.out(who)
        if fight.recovers and np.ndim(out):
            # Whoever can get up again may be standing at the end, so follow only the fights in which they never fall.
            down[who] = float(
                visits_from(start, len(positions), open_count, moves, fight.deadline, out > 0)[out > 0].sum()
            )
        else:
            down[who] = float((ends * out).sum()) if np.ndim(out) else float(out)
    return Tally(dict(zip(fight.finishes, by_step[len(fight.steps) :].tolist(), strict=True)), length, down)
