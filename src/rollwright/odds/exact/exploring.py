"""Finding every position that a fight can reach, and the moves between them. Each position is evaluated once."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from rollwright.dice import DiceError
from rollwright.dice.values import Mask, any_of, anywhere, both, unless
from rollwright.game.engine.endings import Finish, finishes_of
from rollwright.game.engine.exchanges import STALEMATE
from rollwright.game.engine.steps import Step
from rollwright.game.engine.turn_ends import end_turn, first_turn
from rollwright.odds.effort import TooLarge
from rollwright.odds.exact.branches import Branches, branches_of
from rollwright.odds.exact.cases import Case, cases_of
from rollwright.odds.exact.guessing import wounds_ahead, wounds_like
from rollwright.odds.exact.packing import TOO_MANY, Packing, Unpacked
from rollwright.odds.fight import Column
from rollwright.odds.layout import Layout
from rollwright.odds.pools import Array

# Arrays of about this size stay in the processor's cache.
_AT_ONCE = 16_384
# A block of moves costs as much as this many of them, however small it is.
_SMALLEST_COST = 500
_CERTAIN = np.ones((1, 1))


class Block(NamedTuple):
    """Moves from the `origins` in one `slot`, or with None from outside. `reached` has a row for each branch."""

    slot: int | None
    origins: Array
    reached: Array
    chances: Array


@dataclass
class Explored:
    """What has been found at one slot."""

    positions: Array = field(default_factory=lambda: np.empty(0, np.int64))
    blocks: list[Block] = field(default_factory=list)
    """The moves that lead here."""
    finishes: list[tuple[Finish, Array]] = field(default_factory=list)
    counted: list[Array] = field(default_factory=list)
    """The positions that begin a round, or an exchange where rolls are opposed."""


class Explorer:
    def __init__(self, packing: Packing, layout: Layout, budget: int) -> None:
        self.packing, self.layout, self.fight, self._budget = packing, layout, packing.fight, budget
        self.found: dict[int, Explored] = defaultdict(Explored)
        self.loop = layout.first_steps[0]
        """The slot that every round passes."""
        self._arrivals: dict[int, list[Array]] = defaultdict(list)
        self._branches: dict[object, tuple[set[Column], dict[int, Branches]]] = {}
        self._eventful_ends: set[int] = set()
        self._landmarks = set(layout.first_steps if self.fight.scene.kind.opposed else self._round_tops())
        self._may_guess = not self.fight.formulas_can_fail

    def _round_tops(self) -> list[int]:
        program, first_steps = self.fight.program, self.layout.first_steps
        sides = [self.fight.scene.first] if self.fight.scene.turn else program.lineup.teams
        return [self.loop, *(first_steps[program.structure.start_of(side or "")] for side in sides)]

    def explore(self) -> None:
        index = self.layout.tops[self.fight.scene.turn_number]
        self._enter(index, np.array([self.packing.start]), chance=1)
        if self._may_guess and (early := wounds_ahead(self.packing)) is not None:
            self._enter(self.loop, early, chance=0)
            self._may_guess = False
        while self._arrivals:
            index = min((slot for slot in self._arrivals if slot >= index), default=min(self._arrivals))
            if index == self.loop and self._may_guess and len(self.found[index].positions):
                self._guess_after_a_round()
            fresh = self._fresh_arrivals(index)
            for offset in range(0, len(fresh), _AT_ONCE):
                self._expand(index, fresh[offset : offset + _AT_ONCE])
                self.fight.deadline.check()
            index += index == self.loop

    def _enter(self, index: int, positions: Array, chance: float) -> None:
        self._add(index, Block(None, positions, positions[None], _CERTAIN * chance))

    def _fresh_arrivals(self, index: int) -> Array:
        # Each block arrives in order, and a stable sort only has to merge such runs.
        arrived = np.sort(np.concatenate(self._arrivals.pop(index), axis=None), kind="stable")
        fresh = np.ones(len(arrived), bool)
        np.not_equal(arrived[1:], arrived[:-1], out=fresh[1:])
        arrived, known = arrived.compress(fresh), self.found[index].positions
        if len(known):
            arrived = arrived.compress(known.take(known.searchsorted(arrived), mode="clip") != arrived)
        self.found[index].positions = np.sort(np.concatenate([known, arrived]), kind="stable")
        return arrived

    def _guess_after_a_round(self) -> None:
        self._may_guess = False
        seen = np.concatenate([self.found[self.loop].positions, *self._arrivals[self.loop]], axis=None)
        if (guessed := wounds_like(self.packing, seen, self._budget // (3 * len(self.found)))) is not None:
            self._enter(self.loop, guessed, chance=0)

    def _expand(self, index: int, positions: Array) -> None:
        slot, found, board = self.layout.slots[index], self.found[index], Unpacked(self.packing, positions)
        going: Mask = True
        for finish, mask in finishes_of(board, self.fight.scene.kind):
            found.finishes.append((finish, _where(positions, mask)))
            going = unless(going, mask)
        if not anywhere(going):
            return
        if index in self._landmarks:
            found.counted.append(_where(positions, both(going, self._begins_a_unit(board, slot.turn))))
        if slot.step is None:
            self._end_turn(index, _where(positions, going))
            return
        dues = slot.dues(board, going)
        for case in cases_of(board, slot.step, dues) if dues else ():
            self._roll(index, slot.step, case, positions)
        if anywhere(idle := unless(going, any_of([mask for _, mask in dues]))):
            self._move_on(index, Unpacked(self.packing, _where(positions, idle)), index + 1, _CERTAIN)

    def _begins_a_unit(self, board: Unpacked, turn: int) -> Mask:
        program = self.fight.program
        begins = turn < program.cycle_length if program.kind.opposed else first_turn(board, program) == turn
        return unless(begins, any_of([board.is_done(who) for who in program.seated(turn)]))

    def _end_turn(self, index: int, positions: Array) -> None:
        board = Unpacked(self.packing, positions)
        following = end_turn(board, self.fight.program, self.layout.slots[index].turn)
        reached = np.broadcast_to(board.packed(), positions.shape)
        for turn in np.unique(following).tolist():
            there = following == turn
            block = Block(index, _where(positions, there), _where(reached, there)[None], _CERTAIN)
            self._add(self.layout.tops[turn], block)

    def _roll(self, index: int, step: Step, case: Case, positions: Array) -> None:
        slot, shares = self.layout.slots[index], None if case.share is None else _where(case.share, case.where)
        positions = _where(positions, case.where)
        for branches, group in self._by_branches(step, case, positions):
            origins = _where(positions, group)
            if len(origins) * len(branches.chances) > min(self._budget, 100 * _AT_ONCE):
                raise TooLarge(TOO_MANY)
            board = Unpacked(self.packing, origins)
            branches.apply(board)
            chances = branches.chances if shares is None else branches.chances * _where(shares, group)
            self._move_on(index, board, self.layout.tops[slot.turn] if board.reopened else slot.resume, chances)

    def _by_branches(self, step: Step, case: Case, positions: Array) -> Iterator[tuple[Branches, Mask]]:
        """Positions that agree in all that a roll reads have the same branches."""
        reads, known = self._branches.setdefault((step, case.signature), (set(), {}))
        left: Mask = True
        while anywhere(left):
            sample = int(positions[0 if left is True else np.argmax(left)])
            if (branches := known.get(sample & self.packing.bits_of(reads))) is None:
                branches = branches_of(self.packing, sample, step, case.choices, reads)
                known[sample & self.packing.bits_of(reads)] = branches
                self._spend(4 * branches.falls)
                self.fight.deadline.check()
            bits = self.packing.bits_of(reads)
            group = both(left, positions & bits == sample & bits) if bits else left
            yield branches, group
            left = unless(left, group)

    def _move_on(self, index: int, board: Unpacked, following: int, chances: Array) -> None:
        following = self._next_stop(board, following)
        origins = np.asarray(board.positions)
        reached = board.packed()
        if reached.shape != (shape := (len(chances), len(origins))):
            reached = np.broadcast_to(reached, shape)
        self._add(following, Block(index, origins, reached, chances))

    def _next_stop(self, board: Unpacked, index: int) -> int:
        """Go past the slots where nothing can happen to any of these positions, which spares a move for each."""
        while index not in self._landmarks:
            slot = self.layout.slots[index]
            if slot.step is None:
                if (following := self._end_quietly(board, slot.turn)) is None:
                    break
                index = self.layout.tops[following]
            elif slot.step.repeats and not any(anywhere(mask) for _, mask in slot.step.dues(board)):
                index += 1
            else:
                break
        return index

    def _end_quietly(self, board: Unpacked, turn: int) -> int | None:
        """End a turn before the endings have been tested, unless that could change them. Gives the next turn."""
        if turn in self._eventful_ends:
            return None
        program, numbers, flags = self.fight.program, dict(board.numbers), dict(board.flags)
        try:
            following = end_turn(board, program, turn)
        except DiceError:
            following = None  # It may fail only where the fight is already over.
        changed = [column for column, value in board.numbers.items() if numbers.get(column) is not value]
        changed += [column for column, mask in board.flags.items() if flags.get(column) is not mask]
        if isinstance(following, int) and not any(key in program.ending_keys or key == STALEMATE for _, key in changed):
            return following
        self._eventful_ends.add(turn)
        board.numbers, board.flags = numbers, flags
        return None

    def _add(self, index: int, block: Block) -> None:
        self._spend(block.reached.size)
        self.found[index].blocks.append(block)
        self._arrivals[index].append(block.reached)

    def _spend(self, moves: int) -> None:
        self._budget -= max(moves, _SMALLEST_COST)
        if self._budget < 0:
            raise TooLarge(TOO_MANY)


def _where(values: Array, mask: Mask) -> Array:
    if isinstance(mask, bool):
        return values if mask else values[:0]
    return values.compress(mask)
