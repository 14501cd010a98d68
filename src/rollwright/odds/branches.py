"""A step's dice, grouped by what the rules make of them, so that 400 pairs of faces become two or three branches."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from operator import itemgetter
from typing import Any

import numpy as np

from rollwright.dice.arithmetic import Value, both
from rollwright.game.board import Board, Scope, nowhere, total_of
from rollwright.game.verdicts import SINGLE_DICE, Throw, Verdict
from rollwright.odds.boards import Column, Constants, Lanes, Unknown, pinned
from rollwright.odds.effort import TooLarge
from rollwright.odds.pools import Array, every_combination
from rollwright.odds.rolls import every_throw
from rollwright.odds.steps import TIED, Bookkeeping, Exchange, Rolling
from rollwright.rules.formulas import Formula

Part = Verdict | Bookkeeping


def _each(value: Any, change: Callable[[Array], Array]) -> Any:
    """`value` with every array in it changed."""
    if isinstance(value, np.ndarray):
        return change(value)
    if isinstance(value, dict):
        return {key: _each(item, change) for key, item in value.items()}
    return [_each(item, change) for item in value] if isinstance(value, list | tuple) else value


def _arrays(value: Any) -> list[Array]:
    if isinstance(value, list | tuple):
        return [array for item in value for array in _arrays(item)]
    return [value] if isinstance(value, np.ndarray) else []


def _taken(part: Part, index: Array) -> Part:
    def take(value: Any) -> Any:
        return _each(value, lambda array: array.reshape(-1)[index])

    if isinstance(part, Bookkeeping):
        return Bookkeeping(
            [(column, sign, take(amount)) for column, sign, amount in part.changes], take(part.stalemate)
        )
    scope = Scope(part.scope.board, take(part.scope.roles), take(part.scope.values), take(part.scope.throws))
    return Verdict(scope, [], [(effects, take(where)) for effects, where in part.batches])


class Branches:
    """One step against one target, for the lanes that share the values which its roll reads."""

    def __init__(self, step: Rolling, target: str | None, board: Lanes, live: frozenset[str]) -> None:
        self.step, self.target, self._live = step, target, live
        exchange = step if isinstance(step, Exchange) else None
        read = (
            {name.rpartition(".")[2] for f in exchange.kind.exchange_formulas for name in f.names}
            if exchange
            else set()
        )
        self.throws: dict[str, Throw] = {}
        self._dice: list[tuple[list[str], Array]] = []
        for move in step.rollers(board):
            if move.who in step.thrown:
                self.throws[move.who] = step.thrown[move.who]
                continue
            bonus = move.bonus + sum(amount * board.get(move.who, key) for key, amount in move.boosts)
            stance = step.stance(board, move, target)
            self.throws[move.who], chances = every_throw(stance, move.action, bonus, not SINGLE_DICE.isdisjoint(read))
            if exchange and move.who in exchange.shared and self._dice and self._dice[-1][0][0] in exchange.shared:
                self._dice[-1][0].append(move.who)
            else:
                self._dice.append(([move.who], chances))
        self.chances: Array | None = None
        """Of each branch; None if the dice can fall in too many ways to list."""
        self._parts: list[Part] | None = None
        try:
            self._picks, self.chances = every_combination([chances for _, chances in self._dice])
        except TooLarge:
            return
        # An exchange that reads what its own rolls have just changed is judged afresh in each lane.
        if read.isdisjoint(effect.key for move in step.moves for effect in move.action.all_effects):
            self._group(board, self.chances)

    def every_fall(self) -> tuple[dict[str, Throw], Array]:
        """The throws, ungrouped, and the chance of each case."""
        picks, chances = every_combination([chances for _, chances in self._dice])
        return self._picked(picks), chances

    def _judge(self, board: Board, picks: list[Array]) -> Iterator[Part]:
        return self.step.judge(board, self.target, self._picked(picks))

    def _picked(self, picks: list[Array]) -> dict[str, Throw]:
        throws = dict(self.throws)
        for (people, _), pick in zip(self._dice, picks, strict=True):
            throws |= {who: _each(throws[who], itemgetter(pick)) for who in people}
        return throws

    def _group(self, board: Lanes, chances: Array) -> None:
        parts = [self._pruned(part, board.constants) for part in self._judge(board, self._picks)]
        marks = {id(mark): mark for part in parts for mark in _marks(part)}
        code, codes = np.zeros(len(chances), np.int64), 1
        for mark in marks.values():
            low = int(mark.min())
            if (span := int(mark.max()) - low + 1) > len(code):
                low, span, mark = 0, len(code), np.unique(mark, return_inverse=True)[1]
            if (codes := codes * span) > 2**60:
                code, codes = np.unique(code, return_inverse=True)[1], len(code) * span
            code = code * span + (mark - low)
        _, first, group = np.unique(code, return_index=True, return_inverse=True)
        grouped = np.bincount(group, chances)
        if (tied := self._plain_ties(parts)) is not None and not tied[first].all():
            # A tie that changes nothing is rolled until it breaks, so it may as well never happen.
            kept = tied[first] == 0
            first, grouped = first[kept], grouped[kept] / grouped[kept].sum()
            for part in parts:
                if isinstance(part, Bookkeeping):
                    part.changes = [change for change in part.changes if change[0][1] != TIED or self._rerolls]
        self.chances, self._parts = grouped, [_taken(part, first[:, None]) for part in parts]

    @property
    def _rerolls(self) -> bool:
        return isinstance(self.step, Exchange) and self.step.reroll

    def _plain_ties(self, parts: list[Part]) -> Array | None:
        step, bookkeeping = self.step, parts[-1]
        if not isinstance(step, Exchange) or step.thrown or any(move.action.all_effects for move in step.moves):
            return None
        assert isinstance(bookkeeping, Bookkeeping)
        tied = total_of(amount for (_, key), _, amount in bookkeeping.changes if key == TIED)
        return tied if len(self.throws) == 2 and isinstance(tied, np.ndarray) else None

    def _pruned(self, part: Part, constants: Constants) -> Part:
        """Without whatever nothing will read."""
        if isinstance(part, Bookkeeping):
            return Bookkeeping([change for change in part.changes if change[0] in constants.columns], part.stalemate)
        batches = [
            ([e for e in effects if e.key in self._live or e.operator == "owes"], w) for effects, w in part.batches
        ]
        batches = [(effects, where) for effects, where in batches if effects and not nowhere(where)]
        names = {name for effects, _ in batches for e in effects for formula in e.formulas for name in formula.names}
        scope, keys = part.scope, {name.rpartition(".")[2] for name in names}
        values = {name: value for name, value in scope.values.items() if name in names}
        throws = {who: {key: throw[key] for key in keys & throw.keys()} for who, throw in scope.throws.items()}
        return Verdict(Scope(scope.board, scope.roles, values, throws), [], list(batches))

    def spread(self, board: Board) -> tuple[Array, Value]:
        """Apply every branch to every lane, a row for each. Gives their chances, and the truth of a stalemate."""
        if self.chances is None:
            raise TooLarge("That exchange can fall in too many ways to work out exactly.")
        parts = self._parts or self._judge(board, [pick[:, None] for pick in self._picks])
        return self.chances[:, None], _enact(board, parts)

    def sample(self, board: Board, generator: np.random.Generator, lanes: int) -> Value:
        """Apply one branch, drawn at random, to each lane. Gives the truth of a stalemate."""

        def draw(chances: Array) -> Array:
            edges, draws = np.cumsum(chances)[:-1], generator.random(lanes)
            # Comparing with each edge beats a search until there are many.
            return (draws >= edges[:, None]).sum(axis=0) if len(edges) < 8 else edges.searchsorted(draws, side="right")

        if self._parts and self.chances is not None:
            index = draw(self.chances)
            return _enact(board, [_taken(part, index) for part in self._parts])
        return _enact(board, self._judge(board, [draw(chances) for _, chances in self._dice]))


def _enact(board: Board, parts: Iterable[Part]) -> Value:
    stalemate = 0
    for part in parts:
        if isinstance(part, Verdict):
            Scope(board, part.scope.roles, part.scope.values, part.scope.throws).run(part.batches)
            continue
        stalemate = part.stalemate
        for (who, key), sign, amount in part.changes:
            board.put(who, key, amount if sign == "=" else board.get(who, key) - amount)
    return stalemate


def _marks(part: Part) -> Iterator[Array]:
    """Arrays over the dice, such that dice which agree on all of them have the same effect."""
    if isinstance(part, Bookkeeping):
        yield from _arrays([part.stalemate, [amount for _, _, amount in part.changes]])
        return
    scope = part.scope
    for effects, where in part.batches:
        yield from _arrays([where, [fills for role in ("winner", "loser") for _, fills in scope.roles.get(role, ())]])
        for formula in (formula for effect in effects for formula in effect.formulas):
            yield from (both(where, array) for array in _arrays(_inputs(scope, formula)))


def _inputs(scope: Scope, formula: Formula) -> Any:
    """The formula's value if only the dice decide it, and else whatever it reads of them."""
    if all(name in scope.values or name in scope.board.options for name in formula.names):
        return formula.evaluate(scope)
    keys = {name.rpartition(".")[2] for name in formula.names}
    thrown = [throw[key] for throw in scope.throws.values() for key in keys & throw.keys()]
    return [thrown, [scope.values[name] for name in formula.names if name in scope.values]]


class BranchBook:
    """The branches of each step, worked out once for each combination of the values that its roll reads."""

    def __init__(self, constants: Constants, live: frozenset[str]) -> None:
        self._constants, self._live = constants, live
        self._reads: dict[tuple[Rolling, str | None], list[Column]] = {}
        self._known: dict[tuple[Rolling, str | None, tuple[int, ...]], Branches] = {}

    def split(self, step: Rolling, target: str | None, board: Lanes) -> list[tuple[Array | None, Branches]]:
        """The board's lanes (None for all of them) by the branches that apply."""
        reads = self._reads.setdefault((step, target), [])
        while True:
            try:
                if not reads:
                    return [(None, self._branches(step, target, {}))]
                values, group = np.unique([board.get(*column) for column in reads], axis=1, return_inverse=True)
                contexts = [dict(zip(reads, context, strict=True)) for context in values.T.tolist()]
                return [(np.flatnonzero(group == i), self._branches(step, target, c)) for i, c in enumerate(contexts)]
            except Unknown as unknown:
                reads.append(unknown.column)

    def _branches(self, step: Rolling, target: str | None, context: Mapping[Column, int]) -> Branches:
        key = (step, target, tuple(context.values()))
        if key not in self._known:
            self._constants.deadline.check()
            self._known[key] = Branches(step, target, pinned(self._constants, context), self._live)
        return self._known[key]
