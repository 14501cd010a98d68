"""Whom a scene is waiting for."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rollwright.dice.values import Mask
from rollwright.game.engine.board import someone
from rollwright.game.engine.legality import owns
from rollwright.game.engine.steps import FollowUps, LateRoll, OwedRolls, Step
from rollwright.game.engine.tactics import Due, preferred_actions
from rollwright.game.model.records import Character, Scene
from rollwright.game.play.live_board import LiveBoard


@dataclass(slots=True)
class Awaited:
    """A roll that a step awaits, on the `board` that it would be read on."""

    due: Due
    step: Step
    board: LiveBoard

    @property
    def who(self) -> str:
        return someone(self.due.who)

    @property
    def actions(self) -> Sequence[str]:
        return self.due.actions

    @property
    def is_owed(self) -> bool:
        return isinstance(self.step, OwedRolls | LateRoll)

    @property
    def count(self) -> int:
        return self.board.owed(self.who, self.actions[0]) if isinstance(self.step, OwedRolls) else 1

    def bare_action(self, foe: str | None = None) -> str | None:
        """The action that a bare roll means, or None if none is allowed."""
        return next((move.name for move, _ in self.step.moves(self.board, self.due, foe)), None)

    @property
    def likely_action(self) -> str:
        """The action that a bare roll would try."""
        if len(self.actions) == 1:
            return self.actions[0]
        return self.bare_action() or preferred_actions(self.board, self.due)[0]


def unrolled(scene: Scene, who: str | None = None) -> Iterator[Awaited]:
    """Everything that is due, from everyone or from one, with the rolls that have lost their point."""
    board, program, turn = LiveBoard(scene.world, scene).before_exchange(), scene.program, scene.turn_number
    for step in program.steps(turn) if who is None else program.steps_of(turn, who):
        dues: Iterable[tuple[Due, Mask]] = step.dues(board) if who is None else step.dues_of(board, who)
        for due, holds in dues:
            if holds and not (step.at_once and due.who in scene.throws):
                yield Awaited(due, step, board)


def awaited(scene: Scene, who: str | None = None) -> list[Awaited]:
    """In posting order, with rolls that are late or due at once ahead of the rest."""
    rolls = [*late_rolls(scene, who), *unrolled(scene, who)]
    return [roll for roll in rolls if not roll.step.is_void(roll.board, roll.due)]


def late_rolls(scene: Scene, who: str | None = None) -> list[Awaited]:
    steps = [LateRoll(debt["who"], debt["action"], debt["target"]) for debt in scene.late if who in (None, debt["who"])]
    board = LiveBoard(scene.world, scene) if steps else None
    return [Awaited(due, step, board) for step in steps if board for due, _ in step.dues(board)]


def waiting(scene: Scene) -> list[str]:
    return list(dict.fromkeys(roll.who for roll in awaited(scene)))


def follow_ups(scene: Scene, people: Sequence[str] | None = None) -> list[Awaited]:
    """Rolls that may be made but are not awaited, such as a pet's."""
    if not scene.rules.follow_ups:
        return []
    board, step = LiveBoard(scene.world, scene), FollowUps(scene.present if people is None else people)
    return [Awaited(due, step, board) for due, _ in step.dues(board) if not step.is_void(board, due)]


def _own_actions(roll: Awaited) -> list[str]:
    return [name for name in roll.actions if owns(roll.board, roll.who, roll.board.rules.actions[name])]


def not_awaited(scene: Scene, character: Character, action: str | None) -> str:
    if own := [name for roll in awaited(scene, character.id) for name in _own_actions(roll)]:
        reason = f"{character.name} is to {' or '.join(own)} now, not {action}"
    elif character.id in scene.done or character.id in scene.throws:
        reason = f"{character.name} has had this turn"
    else:
        reason = f"It is not {character.name}'s turn"
    return f"{reason}. Waiting for {scene.world.name_list(waiting(scene))}."
