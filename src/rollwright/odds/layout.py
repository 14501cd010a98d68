"""A scene's program laid out in one row of slots, in the order in which the solver takes them.

Play accepts any roll that is awaited. The solver always takes the first, with a pet's roll ahead of it. Looking for
the first from the top after every roll would be slow, so whatever can cut in is laid out before each step.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rollwright.dice.values import Mask, any_of, anywhere, both, unless
from rollwright.game.engine.board import SCENE, someone
from rollwright.game.engine.exchanges import Exchange
from rollwright.game.engine.rolls import Rolled
from rollwright.game.engine.scene_board import SceneBoard
from rollwright.game.engine.steps import Dues, FollowUps, Step
from rollwright.game.engine.tactics import Due, keeps_a_target
from rollwright.game.play.awaiting import late_rolls
from rollwright.game.play.exchanges import current_exchange, rolls_so_far
from rollwright.odds.columns import Columns
from rollwright.odds.fight import Fight

_RESUMED = "exchange resumed"


@dataclass(eq=False)
class Slot:
    """With no `step`, it is the end of its turn. After a roll here, the search for the next goes on from `resume`."""

    turn: int
    step: Step | None
    resume: int
    ahead_of: Step | None = None
    """A follow-up is rolled only when play stops to wait for this step."""

    def dues(self, board: SceneBoard, where: Mask) -> Dues:
        dues = self.step.next_dues(board) if self.step else []
        dues = [(due, here) for due, mask in dues if anywhere(here := both(where, mask))]
        if dues and (step := self.ahead_of):
            waits = any_of([unless(mask, step.is_void(board, due)) for due, mask in step.next_dues(board)])
            dues = [(due, here) for due, mask in dues if anywhere(here := both(waits, mask))]
        return dues


class Layout:
    def __init__(self, fight: Fight) -> None:
        self.program, scene = fight.program, fight.scene
        owners = [who for who in scene.present if _has_a_follow_up(fight, who)]
        self._follow_ups = FollowUps(owners) if owners else None
        self.slots: list[Slot] = []
        self.tops: list[int] = []
        """Where each turn begins."""
        self.first_steps: list[int] = []
        """The slot of each turn's own first step, which every fight passes on its way through that turn."""
        underway = current_exchange(scene) if scene.throws else None
        for number, turn in enumerate(self.program.turns):
            self.tops.append(len(self.slots))
            steps = [_Resumed(underway, rolls_so_far(scene)) if underway and s is underway else s for s in turn.steps]
            for late in late_rolls(scene) if number == scene.turn_number else ():
                self.slots.append(Slot(number, _Once(late.step, f"late roll {len(self.slots)}"), len(self.slots) + 1))
            self._add_turn(number, steps)

    def _add_turn(self, turn: int, steps: Sequence[Step]) -> None:
        own: list[int] = []
        for step in steps:
            self._add_interruptions(turn, step)
            own.append(len(self.slots))
            self.slots.append(Slot(turn, step, len(self.slots) + 1))
            if step.repeats:
                again = self._add_interruptions(turn, step)
                self.slots.append(Slot(turn, step, again))
        self._add_interruptions(turn, None)
        self.first_steps.append(own[0] if own else len(self.slots))
        self.slots.append(Slot(turn, None, len(self.slots)))

    def _add_interruptions(self, turn: int, following: Step | None) -> int:
        """Gives the first slot added. One such roll may call for another, so each goes back to there."""
        top = len(self.slots)
        for step in (*self.program.immediate, following):
            if self._follow_ups and step:
                self.slots.append(Slot(turn, self._follow_ups, top, ahead_of=step))
            if step is not following:
                self.slots.append(Slot(turn, step, top))
        return top


def _has_a_follow_up(fight: Fight, who: str) -> bool:
    return any(fight.live.own_points(who, name) for names in fight.rules.follow_ups.values() for name in names)


def random_foes(board: Columns, step: Step, due: Due) -> Sequence[str]:
    """Whom a roll picks among at random. This is the one way in which odds differ from bare rolls."""
    side = board.lineup.side_of(due.who)
    if side not in board.lineup.side_names[1:] or isinstance(step, FollowUps) or keeps_a_target(board, due):
        return []
    foes = board.lineup.foes(due.who)
    aims = any(board.rules.action_for(name, side).target == "enemy" for name in due.actions)
    if not aims or len(foes) < 2:
        return []
    board.fight.picks_at_random = True
    return foes


class _Once(Step):
    """A step that is taken only the first time round."""

    def __init__(self, step: Step, key: str) -> None:
        self._step, self._key, self.people = step, key, step.people

    def dues_of(self, board: SceneBoard, who: str) -> Iterator[tuple[Due, Mask]]:
        return ((due, both(mask, board.get(SCENE, self._key) == 0)) for due, mask in self._step.dues_of(board, who))

    def is_void(self, board: SceneBoard, due: Due) -> Mask:
        return self._step.is_void(board, due)

    def resolve(self, board: SceneBoard, dues: Dues, rolls: Sequence[Rolled]) -> None:
        self._step.resolve(board, dues, rolls)
        board.put(SCENE, self._key, 1, dues[0][1])


class _Resumed(Step):
    """The exchange that a scene is in the middle of. The first time round, some of its rolls are already made."""

    at_once = True
    repeats = True

    def __init__(self, exchange: Exchange, made: Sequence[Rolled]) -> None:
        self._exchange, self._made, self.people = exchange, made, exchange.people

    def shares_die(self, who: str) -> bool:
        return self._exchange.shares_die(who)

    def dues_of(self, board: SceneBoard, who: str) -> Iterator[tuple[Due, Mask]]:
        return (pair for pair in self.dues(board) if pair[0].who == who)

    def dues(self, board: SceneBoard) -> Iterator[tuple[Due, Mask]]:
        rolled, first_time = {someone(roll.move.who) for roll in self._made}, board.get(SCENE, _RESUMED) == 0
        for due, mask in self._exchange.dues(board):
            yield due, unless(mask, first_time) if due.who in rolled else mask

    def resolve(self, board: SceneBoard, dues: Dues, rolls: Sequence[Rolled]) -> None:
        first_time = board.get(SCENE, _RESUMED) == 0
        made = [roll._replace(where=first_time) for roll in self._made] if anywhere(first_time) else []
        self._exchange.resolve(board, dues, [*made, *rolls])
        board.put(SCENE, _RESUMED, 1)
