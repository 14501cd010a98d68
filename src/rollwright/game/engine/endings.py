"""Whether a scene is over, and who has won."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from rollwright.dice.values import (
    Mask,
    Value,
    anywhere,
    both,
    distinct_values,
    either,
    first_match,
    negate,
    only,
    select,
)
from rollwright.game.engine.board import NO_ONE, SCENE, Who
from rollwright.game.engine.effects import Scope, Term
from rollwright.game.engine.exchanges import STALEMATE
from rollwright.game.engine.scene_board import SceneBoard
from rollwright.names import identifier
from rollwright.rules.scenes import NOBODY, Ending, SceneRules

LAST_STANDING = "last standing"


class Finish(NamedTuple):
    ending: str
    winner: str | None
    """A side."""


class _Claim(NamedTuple):
    """An ending, where it holds, and its winner: a side's index or a character's position, or NO_ONE."""

    ending: str
    winner: Value
    holds: Mask


def finishes_of(board: SceneBoard, kind: SceneRules) -> list[tuple[Finish, Mask]]:
    """(finish, mask) pairs that do not overlap, for the cases in which the scene is over. The first ending counts."""
    judge = _Teams(board, kind) if kind.sides else _Individuals(board, kind)
    claims = [*map(judge.claim, kind.endings), judge.last_standing()]
    claims.append(_Claim(STALEMATE, NO_ONE, board.get(SCENE, STALEMATE) > 0))
    contenders = kind.sides or board.lineup.members
    finishes = []
    for claim, mask in zip(claims, first_match([claim.holds for claim in claims]), strict=True):
        for winner in distinct_values(claim.winner) if anywhere(mask) else ():
            if anywhere(wins := both(mask, claim.winner == winner)):
                finishes.append((Finish(claim.ending, None if winner == NO_ONE else contenders[winner]), wins))
    return finishes


class _Teams:
    """Two named sides. A side's value is the sum of its members'."""

    def __init__(self, board: SceneBoard, kind: SceneRules) -> None:
        self.board, self.sides = board, kind.sides
        self._roles = {identifier(side): side for side in self.sides}
        self._sums: dict[tuple[str, str], Value] = {}

    def sum_of(self, side: str, key: str) -> Value:
        if (side, key) not in self._sums:
            board = self.board
            self._sums[side, key] = board.total(board.lineup.teams[side], lambda who: board.read(who, key))
        return self._sums[side, key]

    def claim(self, ending: Ending) -> _Claim:
        if ending.winner == NOBODY:
            return _Claim(ending.name, NO_ONE, self._holds(ending, 0))
        if ending.winner:
            winner = self.sides.index(ending.winner)
            return _Claim(ending.name, winner, self._holds(ending, winner))
        first, second = self._holds(ending, 0), self._holds(ending, 1)
        return _Claim(ending.name, _the_only(first, second), either(first, second))

    def _holds(self, ending: Ending, winner: int) -> Mask:
        sides = self._roles | {"winner": self.sides[winner], "loser": self.sides[1 - winner]}
        values: dict[str, Term] = {name: self.sum_of(sides[role], key) for name, role, key in ending.roles_read}
        return Scope(self.board, values=values).holds(ending.when)

    def last_standing(self) -> _Claim:
        first, second = (self.sum_of(side, "standing") > 0 for side in self.sides)
        over = negate(both(first, second))
        return _Claim(LAST_STANDING, _the_only(first, second) if anywhere(over) else NO_ONE, over)


def _the_only(first: Mask, second: Mask) -> Value:
    """The index of the one that holds, or NO_ONE for both or neither."""
    return select(first == second, NO_ONE, only(second, 1))


class _Individuals:
    """Everyone for themselves. Each is tried as `winner`, with all the others together as `loser`."""

    def __init__(self, board: SceneBoard, kind: SceneRules) -> None:
        self.board, self.people = board, board.lineup.present
        self._sums: dict[str, Value] = {}

    def sum_of(self, key: str) -> Value:
        if key not in self._sums:
            self._sums[key] = self.board.total(self.people, lambda who: self.board.read(who, key))
        return self._sums[key]

    def claim(self, ending: Ending) -> _Claim:
        if ending.winner == NOBODY:
            return _Claim(ending.name, NO_ONE, Scope(self.board).holds(ending.when))
        test = partial(self._holds, ending)
        claimants = self.board.total(self.people, lambda who: only(test(who), 1))
        return self._sole(ending.name, test, claimants, claimants > 0)

    def _holds(self, ending: Ending, who: Who) -> Mask:
        values: dict[str, Term] = {}
        for name, role, key in ending.roles_read:
            own = self.board.read(who, key)
            values[name] = own if role == "winner" else self.sum_of(key) - own
        return Scope(self.board, values=values).holds(ending.when)

    def last_standing(self) -> _Claim:
        standing = self.sum_of("standing")
        return self._sole(LAST_STANDING, self.board.stands, standing, standing <= 1)

    def _sole(self, ending: str, test: Callable[[Who], Mask], passing: Value, holds: Mask) -> _Claim:
        """It has a winner only where just one passes the test."""
        if not anywhere(holds):
            return _Claim(ending, NO_ONE, False)
        return _Claim(ending, select(passing == 1, self.board.first(self.people, test)[0], NO_ONE), holds)
