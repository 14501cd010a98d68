"""A batch of fights played in step, slot by slot, until all are over."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from rollwright.dice.values import Mask, Value, any_of, anywhere, both, select, unless
from rollwright.game.engine.board import Who
from rollwright.game.engine.endings import Finish, finishes_of
from rollwright.game.engine.moves import Move
from rollwright.game.engine.rolls import Rolled, reads_single_dice, stance_of
from rollwright.game.engine.steps import Dues, Step
from rollwright.game.engine.tactics import Due, form_habits
from rollwright.game.engine.turn_ends import end_turn, first_turn
from rollwright.odds.columns import Chosen
from rollwright.odds.fight import Fight
from rollwright.odds.layout import Layout, random_foes
from rollwright.odds.pools import Array
from rollwright.odds.simulated.fights import Fights, Store
from rollwright.odds.simulated.sampling import Fall, Sampler
from rollwright.odds.tally import Tally

MOST_ROUNDS = 500
# Rolls that call for each other without end must not hold up the other fights.
_MOST_ROLLS_A_SLOT = 400


class Batch:
    """Results are kept by fight, so that a batch that proves too slow can be cut down to its first fights."""

    def __init__(self, fight: Fight, layout: Layout, sampler: Sampler, size: int) -> None:
        self._fight, self._layout, self._sampler, self._program = fight, layout, sampler, fight.program
        self._store = Store(fight, size)
        self._numbers, self._going = np.arange(size), np.ones(size, bool)
        self._turns: Value = fight.scene.turn_number
        self._finishes: dict[Finish, int] = {}
        self._results, self._lengths = np.full(size, -1), np.zeros(size, np.int32)
        self._falls = np.zeros((len(fight.scene.members), size), bool)
        self._underway = True
        self.size, self.rounds = size, 0
        Fights(self._store).note_falls()

    @property
    def unfinished(self) -> int:
        return int(self._going.sum())

    def play_round(self) -> None:
        """Once through the turns, or as far as there is time for."""
        program = self._program
        for turn in (*range(program.cycle_length, len(program.turns)), *range(program.cycle_length)):
            if anywhere(here := both(self._turns == turn, self._going)) and self._fight.deadline.left > 0:
                self._count(turn, here)
                self._play_turn(turn, here)
        self.rounds += 1
        if self.unfinished < 0.8 * self._store.size:
            self._keep(self._going)

    def cut_to(self, size: int) -> None:
        self.size = size
        self._keep(self._going & (self._numbers < size))

    def _keep(self, kept: Array) -> None:
        fights = np.flatnonzero(kept)
        self._store.keep(fights)
        self._numbers, self._going = self._numbers.take(fights), self._going.take(fights)
        self._turns = self._turns if isinstance(self._turns, int) else self._turns.take(fights)

    def _count(self, turn: int, here: Mask) -> None:
        program, underway, self._underway = self._program, self._underway, False
        if turn < program.cycle_length:
            begins = underway or program.kind.opposed or first_turn(Fights(self._store), program) == turn
            if anywhere(begins):
                self._lengths[self._numbers] += both(here, begins)

    def _play_turn(self, turn: int, here: Mask) -> None:
        slots, index, rolls = self._layout.slots, self._layout.tops[turn], Counter[int]()
        while (slot := slots[index]).step:
            if self._fight.deadline.left < 0:
                return
            everything = Fights(self._store)
            dues = slot.dues(everything, both(here, self._going))
            rolls[index] += bool(dues)
            if dues and rolls[index] > _MOST_ROLLS_A_SLOT:
                self._finish(np.flatnonzero(any_of([mask for _, mask in dues])), None)
            elif dues:
                reopened = [
                    self._roll(everything, slot.step, group) for group in self._groups(everything, slot.step, dues)
                ]
                index = self._layout.tops[turn] if any(reopened) else slot.resume
            else:
                index += 1
        self._end_turn(turn, both(here, self._going))

    def _groups(self, board: Fights, step: Step, dues: Dues) -> Iterator[Dues]:
        """The rolls that are resolved together. Characters can share one only if they choose their moves alike."""
        if step.at_once:
            yield dues
            return
        for due, mask in dues:
            if not isinstance(due.who, Chosen):
                yield [(due, mask)]
                continue
            for people, is_among in self._fight.alike(due.who.people, due):
                if anywhere(theirs := mask if is_among is None else both(mask, is_among.take(due.who.positions))):
                    positions = (
                        due.who.positions
                        if is_among is None
                        else select(theirs, due.who.positions, board.position(people[0]))
                    )
                    yield [(due._replace(who=people[0] if len(people) == 1 else board.at(positions, people)), theirs)]

    def _roll(self, everything: Fights, step: Step, dues: Dues) -> bool:
        """Gives whether a step that was passed over may now be due."""
        active = any_of([mask for _, mask in dues])
        made = [(due, *move) for due, mask in dues for move in self._moves(everything, step, due, mask)]
        # Taking out the fights concerned pays only if they are few, but an exchange is judged in all that it gets.
        apart = step.at_once or self._fight.formulas_can_fail or 2 * np.count_nonzero(active) < self._store.size
        fights = np.flatnonzero(active) if apart else None
        board = Fights(self._store, fights)
        cast: dict[Who, Who] = {}
        shared: dict[object, Fall] = {}

        def narrowed(mask: Mask) -> Mask:
            if fights is None:
                return mask
            if mask is active or isinstance(mask, bool):
                return bool(mask is active or mask)
            return bool((taken := mask.take(fights)).all()) or taken

        rolls = []
        for due, whole_move, mask in made:
            move, where = board.narrowed(whole_move, cast), narrowed(mask)
            single_dice = reads_single_dice(move.action, self._program.kind if step.at_once else None)
            dice = shared if isinstance(move.who, str) and step.shares_die(move.who) else None
            rolls.append(
                Rolled(
                    move, self._sampler.throw(stance_of(board, move), move, where, board.size, single_dice, dice), where
                )
            )
            form_habits(board, due, move, where)
        step.resolve(
            board, [(due._replace(who=board.narrow(due.who, cast)), narrowed(mask)) for due, mask in dues], rolls
        )
        self._settle(board)
        return board.reopened

    def _moves(self, board: Fights, step: Step, due: Due, where: Mask) -> list[tuple[Move, Mask]]:
        where, foe = unless(where, step.is_void(board, due)), None
        moves = []
        if foes := random_foes(board, step, due):
            foe, found = board.pick_at_random(foes, self._sampler.generator)
            if anywhere(unpicked := unless(where, found)):
                moves = step.moves(board, due, None, unpicked)
                where = both(where, found)
        moves += step.moves(board, due, foe, where)
        return [(move, mask) for move, mask in moves if anywhere(mask)]

    def _end_turn(self, turn: int, here: Mask) -> None:
        if not anywhere(here):
            return
        # Fights that are over may come along, which is quicker, unless a formula would be worked out for them.
        all_here = isinstance(self._turns, int) and not self._program.kind.on_round
        board = Fights(self._store, None if all_here else np.flatnonzero(here))
        following = end_turn(board, self._program, turn)
        if isinstance(self._turns, int) and isinstance(following, int):
            self._turns = following
        else:
            self._turns = np.zeros(self._store.size, np.int64) + self._turns
            self._turns[slice(None) if board.fights is None else board.fights] = following
        self._settle(board)

    def _settle(self, board: Fights) -> None:
        """Keep what has changed, and end the fights that are over."""
        board.flush()
        if not anywhere(board.may_be_over):
            return
        suspects = np.flatnonzero(np.broadcast_to(board.may_be_over, board.size))
        suspects = suspects if board.fights is None else board.fights.take(suspects)
        suspects = suspects.compress(self._going.take(suspects))
        suspected = Fights(self._store, suspects)
        if self._fight.got_up:
            suspected.note_falls()
        for finish, mask in finishes_of(suspected, self._program.kind):
            self._finish(suspects.compress(np.broadcast_to(mask, suspects.shape)), finish)

    def _finish(self, fights: Array, finish: Finish | None) -> None:
        numbers = self._numbers.take(fights)
        self._going[fights] = False
        self._results[numbers] = -1 if finish is None else self._finishes.setdefault(finish, len(self._finishes))
        Fights(self._store, fights).note_falls()
        self._falls[:, numbers] = self._store.fell.take(fights, axis=1)

    def tally(self) -> Tally:
        """Fights that are still going count as unfinished."""
        self._finish(np.flatnonzero(self._going), None)
        results, positions = self._results[: self.size], self._program.lineup.positions
        finishes = {finish: float(np.mean(results == code)) for finish, code in self._finishes.items()}
        falls = {who: float(self._falls[positions[who], : self.size].mean()) for who in self._fight.scene.present}
        return Tally(finishes, float(self._lengths[: self.size].mean()), falls, self.size, self.rounds)
