"""The ways in which a scene awaits a roll that is compared with no other."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rollwright.dice.values import Mask, any_of, both, either, first_match, negate, never, select, unless
from rollwright.game.engine.board import NO_ONE, Who
from rollwright.game.engine.follow_ups import follow_up, record_lead
from rollwright.game.engine.moves import Move
from rollwright.game.engine.rolls import Rolled, judge_roll, stance_of
from rollwright.game.engine.scene_board import SceneBoard
from rollwright.game.engine.tactics import Due, bare_moves

Dues = list[tuple[Due, Mask]]


class Step(ABC):
    """A turn is a list of steps. Play accepts any roll that one of them awaits; the solver takes the first."""

    people: Sequence[str]
    """Everyone whom it may await."""
    at_once = False
    """Its rolls are made together and judged whole. Otherwise each is judged as it is made."""
    repeats = False
    """It may await more after it has been resolved."""

    @abstractmethod
    def dues_of(self, board: SceneBoard, who: str) -> Iterator[tuple[Due, Mask]]:
        """(roll, mask) pairs for what it awaits from one of its people."""

    def dues(self, board: SceneBoard) -> Iterator[tuple[Due, Mask]]:
        for who in self.people:
            yield from self.dues_of(board, who)

    def next_dues(self, board: SceneBoard) -> Dues:
        """The rolls that come first."""
        return [(due, mask) for due, mask in self.dues(board) if not never(mask)]

    def moves(self, board: SceneBoard, due: Due, foe: Who | None = None, where: Mask = True) -> list[tuple[Move, Mask]]:
        """What a bare roll means."""
        return bare_moves(board, due, foe, where)

    def shares_die(self, who: str) -> bool:
        """Whether this character's die also serves the others who share one."""
        return False

    def is_void(self, board: SceneBoard, due: Due) -> Mask:
        """Where a roll has lost its point, and is passed without being awaited."""
        return False

    @abstractmethod
    def resolve(self, board: SceneBoard, dues: Dues, rolls: Sequence[Rolled]) -> None:
        """Carry out the rolls made for `dues`. Where one has no roll, its character passed."""


def enact_roll(board: SceneBoard, rolled: Rolled) -> None:
    """Apply an action's own effects."""
    if rolled.move.action.all_effects or rolled.move.name in board.rules.follow_ups:
        verdict = judge_roll(stance_of(board, rolled.move), rolled)
        record_lead(board, rolled, verdict)
        verdict.enact()


def spend_boosts(board: SceneBoard, rolled: Rolled, where: Mask = True) -> None:
    for boost in rolled.move.boosts:
        if boost["lasts"] == "roll":
            board.spend(rolled.move.who, boost, both(rolled.where, where))


def _has_left(board: SceneBoard, who: Who) -> Mask:
    return any_of([board.position(who) == board.position(other) for other in board.lineup.gone])


class OwnTurn(Step):
    """One character's turn, in which they roll one of `actions`."""

    def __init__(self, who: str, actions: Sequence[str]) -> None:
        self.who, self.actions, self.people = who, actions, [who]

    def dues_of(self, board: SceneBoard, who: str) -> Iterator[tuple[Due, Mask]]:
        due = negate(board.is_done(self.who))
        if not never(due):
            due = both(due, board.takes_turns(self.who))
        if not never(due) and board.rules.hindrances.can_pause:
            due = both(due, self._has_someone_to_act_on(board))
        yield Due(self.who, self.actions), due

    def _has_someone_to_act_on(self, board: SceneBoard) -> Mask:
        side = board.lineup.side_of(self.who)
        if any(board.rules.action_for(name, side).target != "enemy" for name in self.actions):
            return True
        return board.first(board.lineup.foes(self.who), board.is_targetable)[1]

    def resolve(self, board: SceneBoard, dues: Dues, rolls: Sequence[Rolled]) -> None:
        for rolled in rolls:
            enact_roll(board, rolled)
            spend_boosts(board, rolled)
        for_free = any_of([rolled.where for rolled in rolls if not rolled.move.action.takes_turn])
        board.mark_done(self.who, True, unless(dues[0][1], for_free))


@dataclass(eq=False)
class OwedRolls(Step):
    """The rolls of `actions` that effects have called for from `people`.

    Those due in a phase of their own stay owed when their target falls. Those due `immediately` do not.
    """

    people: Sequence[str]
    actions: Sequence[str]
    immediately: bool
    repeats = True

    def dues_of(self, board: SceneBoard, who: str) -> Iterator[tuple[Due, Mask]]:
        for action in self.actions:
            if not never(owes := board.owed(who, action) > 0) and who in self.people:
                yield from self._aimed(board, who, action, both(owes, board.can_respond(who)))

    def dues(self, board: SceneBoard) -> Iterator[tuple[Due, Mask]]:
        for who in board.may_owe(self.people):
            yield from self.dues_of(board, who)

    def next_dues(self, board: SceneBoard) -> Dues:
        position, found = board.first(self.people, lambda who: self._owes_any(board, who))
        if never(found):
            return []
        who = board.at(position, self.people)
        owed = [found] if len(self.actions) == 1 else first_match([board.owed(who, name) > 0 for name in self.actions])
        return [
            pair
            for action, mask in zip(self.actions, owed, strict=True)
            for pair in self._aimed(board, who, action, both(found, mask))
        ]

    def _owes_any(self, board: SceneBoard, who: Who) -> Mask:
        owes = any_of([board.owed(who, action) > 0 for action in self.actions])
        return not never(owes) and both(owes, board.can_respond(who))

    def _aimed(self, board: SceneBoard, who: Who, action: str, owes: Mask) -> Iterator[tuple[Due, Mask]]:
        if never(owes):
            return
        against = board.owed_against(who, action)
        members = board.lineup.members
        if not never(aimed := both(owes, against != NO_ONE)):
            yield Due(who, [action], board.at(select(aimed, against, 0), members)), aimed
        if not never(unaimed := unless(owes, aimed)):
            yield Due(who, [action]), unaimed

    def is_void(self, board: SceneBoard, due: Due) -> Mask:
        if due.target is None:
            return False
        return either(_has_left(board, due.target), self.immediately and negate(board.is_targetable(due.target)))

    def resolve(self, board: SceneBoard, dues: Dues, rolls: Sequence[Rolled]) -> None:
        due, where = dues[0]
        board.pay(due.who, due.actions[0], where)
        for rolled in rolls:
            enact_roll(board, rolled)
            spend_boosts(board, rolled)


@dataclass(eq=False)
class LateRoll(Step):
    """A roll that is owed from an earlier turn. Play waits for it without holding anything up, so it is in no turn."""

    who: str
    action: str
    target: str | None

    def __post_init__(self) -> None:
        self.people = [self.who]

    def dues_of(self, board: SceneBoard, who: str) -> Iterator[tuple[Due, Mask]]:
        aims = board.rules.actions[self.action].target == "enemy"
        yield Due(who, [self.action], self.target if aims else None), True

    def is_void(self, board: SceneBoard, due: Due) -> Mask:
        target_is_gone = isinstance(due.target, str) and due.target not in board.lineup
        return either(target_is_gone, negate(board.can_respond(due.who)))

    def resolve(self, board: SceneBoard, dues: Dues, rolls: Sequence[Rolled]) -> None:
        for rolled in rolls:
            enact_roll(board, rolled)
            spend_boosts(board, rolled)


@dataclass(eq=False)
class FollowUps(Step):
    """Second rolls, such as a pet's. Play accepts them without waiting for them, so they are in no turn."""

    people: Sequence[str]
    repeats = True

    def dues_of(self, board: SceneBoard, who: str) -> Iterator[tuple[Due, Mask]]:
        for lead, mask in board.leads(who):
            yield Due(who, board.rules.follow_ups[lead.move.name], lead.move.target), mask

    def next_dues(self, board: SceneBoard) -> Dues:
        dues = super().next_dues(board)
        return list(zip([due for due, _ in dues], first_match([mask for _, mask in dues]), strict=True))

    def moves(self, board: SceneBoard, due: Due, foe: Who | None = None, where: Mask = True) -> list[tuple[Move, Mask]]:
        return [(lead.move, both(where, mask)) for lead, mask in board.leads(due.who)]

    def is_void(self, board: SceneBoard, due: Due) -> Mask:
        return either(negate(board.can_respond(due.who)), due.target is not None and _has_left(board, due.target))

    def resolve(self, board: SceneBoard, dues: Dues, rolls: Sequence[Rolled]) -> None:
        due, where = dues[0]
        for lead, mask in board.leads(due.who):
            for _, throw, made in rolls:
                follow_up(board, lead, Rolled(lead.move, throw, both(made, mask)))
        board.drop_lead(due.who, where)
