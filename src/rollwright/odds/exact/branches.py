"""What one step's rolls do, worked out once for every fall of the dice and then reused for many positions.

The engine is run on a board that only writes down the changes asked of it. Falls that ask for the same changes become
one branch, so that 400 pairs of faces come to two or three.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from rollwright.dice.values import Mask, Value, anywhere, both, negate, never, only, unless
from rollwright.game.engine.board import Who
from rollwright.game.engine.effects import Throw
from rollwright.game.engine.follow_ups import OWES
from rollwright.game.engine.moves import Move
from rollwright.game.engine.rolls import Rolled, reads_single_dice, stance_of
from rollwright.game.engine.steps import Step
from rollwright.game.engine.tactics import Due, form_habits
from rollwright.odds.columns import Columns
from rollwright.odds.exact.packing import Packing, Unpacked
from rollwright.odds.fight import Column
from rollwright.odds.pools import Array, every_combination, taken
from rollwright.odds.rolls import every_throw

# A roll that is awaited with the move made for it, or with None if the character passes.
Choice = tuple[Due, Move | None]


class Change(NamedTuple):
    """`make(board, value, where)` changes `who`. With no `key`, it may change any of their statuses."""

    who: Who
    key: str | None
    make: Callable[[Columns, Any, Mask], None]
    value: Any
    """A `Value` or a `Mask`."""
    where: Mask
    overwrites: bool = False


class Branches(NamedTuple):
    """The arrays in `changes`, and `chances`, have a row for each branch."""

    changes: list[Change]
    chances: Array
    falls: int

    def apply(self, board: Columns) -> None:
        for change in self.changes:
            change.make(board, change.value, change.where)


class _Watched(Unpacked):
    """One position, which notes the columns that are read of it."""

    def __init__(self, packing: Packing, position: int, reads: set[Column]) -> None:
        super().__init__(packing, position)
        self._reads = reads

    def number_before(self, column: Column) -> Value:
        self._reads.add(column)
        return super().number_before(column)

    def flag_before(self, column: Column) -> Mask:
        self._reads.add(column)
        return super().flag_before(column)


class _Recorder(Columns):
    def __init__(self, packing: Packing, position: int, reads: set[Column]) -> None:
        super().__init__(packing.fight)
        self._blank = partial(_Watched, packing, position, reads)
        self.before = self._blank()
        self.changes: list[Change] = []

    def _as_it_stands(self, who: Who, key: str) -> Columns:
        """Reading what has just been changed needs the old value too, so only then are the changes made."""
        is_status = key in self.rules.status_by_key
        changes = [change for change in self.changes if change.who == who and (is_status or change.key == key)]
        if not any(change.key in (key, None) for change in changes):
            return self.before
        board = self._blank()
        for change in changes:
            change.make(board, change.value, change.where)
        return board

    def number(self, who: Who, key: str) -> Value:
        return self._as_it_stands(who, key).number(who, key)

    def flag(self, who: Who, key: str) -> Mask:
        return self._as_it_stands(who, key).flag(who, key)

    def _record(self, change: Change) -> None:
        if not never(change.where):
            self.changes.append(change)

    def set_number(self, who: Who, key: str, value: Value, where: Mask = True) -> None:
        self._record(Change(who, key, lambda board, *given: board.set_number(who, key, *given), value, where))

    def set_flag(self, who: Who, key: str, mask: Mask, where: Mask = True) -> None:
        self._record(Change(who, key, lambda board, *given: board.set_flag(who, key, *given), mask, where, True))

    def mark(self, who: Who, key: str, mask: Mask, where: Mask = True) -> None:
        if not never(where) and self.fight.matters(key):
            self._record(Change(who, key, lambda board, *given: board.mark(who, key, *given), mask, where, True))

    def change(self, who: Who, key: str, operator: str, amount: Value, where: Mask = True) -> None:
        if not never(where) and self.fight.matters(key):
            self._record(
                Change(who, key, lambda board, *given: board.change(who, key, operator, *given), amount, where)
            )

    def settle(self, who: Who, where: Mask = True) -> None:
        if any(status.when or status.until for status in self.rules.statuses.values()):
            self._record(Change(who, None, lambda board, _, where: board.settle(who, where), 0, where))

    def owe(self, who: Who, action: str, against: Who | None, where: Mask) -> None:
        self._record(
            Change(who, OWES + action, lambda board, _, where: board.owe(who, action, against, where), 0, where)
        )

    def pay(self, who: Who, action: str, where: Mask = True) -> None:
        self._record(Change(who, OWES + action, lambda board, _, where: board.pay(who, action, where), 0, where))


def branches_of(packing: Packing, position: int, step: Step, choices: Sequence[Choice], reads: set[Column]) -> Branches:
    """They hold for every position that agrees with this one in `reads`, to which the columns read are added."""
    board = _Recorder(packing, position, reads)
    made = [(due, move) for due, move in choices if move]
    rolls, chances = every_fall(board, step, [move for _, move in made])
    for due, move in made:
        form_habits(board, due, move)
    step.resolve(board, [(due, True) for due, _ in choices], rolls)

    samples, grouped = _group(board.changes, chances)
    changes = [_sampled(change, samples) for change in board.changes]
    if step.at_once:
        # A tie that changes nothing is rolled until it breaks, so it may as well never happen.
        kept = np.flatnonzero(~np.broadcast_to(_changes_nothing(board, changes), (len(samples), 1)))
        if 0 < len(kept) < len(samples):
            changes, grouped = [_sampled(change, kept) for change in changes], grouped[kept] / grouped[kept].sum()
    return Branches([change for change in changes if not never(change.where)], grouped[:, None], len(chances))


def every_fall(board: Columns, step: Step, moves: Sequence[Move]) -> tuple[list[Rolled], Array]:
    """The moves with their throws as arrays over every way in which all their dice can fall, and each way's chance."""
    throws: list[tuple[Throw, object]] = []
    dice: dict[object, Array] = {}
    for move in moves:
        single_dice = reads_single_dice(move.action, board.fight.scene.kind if step.at_once else None)
        throw, chances, pools = every_throw(stance_of(board, move), move, single_dice)
        source = (pools, single_dice) if step.shares_die(str(move.who)) else move.who
        throws.append((throw, source))
        dice[source] = chances
    indexes, chances = every_combination(list(dice.values()))
    picks = dict(zip(dice, indexes, strict=True))
    rolls = [Rolled(move, _taken(throw, picks[source])) for move, (throw, source) in zip(moves, throws, strict=True)]
    return rolls, chances


def _taken(throw: Throw, index: Array) -> Throw:
    dice = [(taken(face, index), taken(count, index)) for face, count in throw.dice]
    total, face, highest, lowest = (
        taken(value, index) for value in (throw.total, throw.face, throw.highest, throw.lowest)
    )
    return Throw(total, face, dice, highest, lowest)


def _group(changes: Sequence[Change], chances: Array) -> tuple[Array, Array]:
    """One fall from each group that makes the same changes, and the chance of each group."""
    marks: dict[int, Array] = {}
    for change in changes:
        value = change.value
        if isinstance(value, np.ndarray):
            value = both(change.where, value) if value.dtype == bool else only(change.where, value)
        marks |= {id(mark): mark for mark in (change.where, value) if isinstance(mark, np.ndarray)}
    code, codes = np.zeros(len(chances), np.int64), 1
    for mark in marks.values():
        if mark.dtype == bool:
            span = 2
        else:
            distinct, mark = np.unique(mark, return_inverse=True)
            span = len(distinct)
        if codes * span > 2**60:
            code, codes = np.unique(code, return_inverse=True)[1], len(code)
        code, codes = code * span + mark, codes * span
    _, samples, group = np.unique(code, return_index=True, return_inverse=True)
    return samples, np.bincount(group, chances)


def _sampled(change: Change, rows: Array) -> Change:
    """With its arrays cut down to these rows. One that is the same in all of them becomes a plain value."""

    def take(value: Any) -> Any:
        if not isinstance(value, np.ndarray):
            return value
        kept = value.take(rows)
        values = kept.tolist()
        return values[0] if values.count(values[0]) == len(values) else kept[:, None]

    return change._replace(value=take(change.value), where=take(change.where))


def _changes_nothing(board: _Recorder, changes: Sequence[Change]) -> Mask:
    nothing: Mask = True
    for change in changes:
        if not change.overwrites:
            nothing = both(nothing, negate(change.where))
    for change in changes:
        if change.overwrites and change.key and anywhere(overwritten := both(nothing, change.where)):
            nothing = unless(nothing, both(overwritten, board.before.flag(change.who, change.key) != change.value))
    return nothing
