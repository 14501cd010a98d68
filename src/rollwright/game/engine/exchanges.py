"""Rolls that are made together and compared.

An exchange is judged whole. Every roll in it is read on the board as it stood before any of them. Then all have their
effects, then they are compared, and only then are the endings tested.
"""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

from rollwright.dice.values import (
    Mask,
    Value,
    any_of,
    both,
    count_of,
    most,
    negate,
    never,
    only,
    select,
    size_of,
    unless,
)
from rollwright.game.engine.board import SCENE, Board, Who
from rollwright.game.engine.effects import Role, Scope, Throw, played_by
from rollwright.game.engine.follow_ups import record_lead
from rollwright.game.engine.rolls import Rolled, Verdict, judge_roll, match_rows, stance_of
from rollwright.game.engine.scene_board import SceneBoard
from rollwright.game.engine.steps import Dues, Step, spend_boosts
from rollwright.game.engine.tactics import Due
from rollwright.names import identifier
from rollwright.rules.scenes import NOBODY, SceneRules

STALEMATE = "stalemate"
_BELOW_ANY_TOTAL = -(10**16)


class Entrant(NamedTuple):
    """One character's throw in an exchange, and where they made one."""

    throw: Throw
    rolled: Mask


@dataclass
class Comparison:
    """`again` is who is tied and must roll again. `about` is whose result it is, where each has their own."""

    entrants: Mapping[str, Entrant]
    wins: Mapping[str, Mask]
    again: Mapping[str, Mask]
    verdict: Verdict | None = None
    stalemate: Mask = False
    about: str | None = None


@dataclass(eq=False)
class Exchange(Step):
    """`choices` are the actions open to each character in it, in posting order. Each turn structure has its own."""

    choices: Mapping[str, Sequence[str]]
    kind: SceneRules
    tie: str
    at_once = True
    repeats = True

    def __post_init__(self) -> None:
        self.people = list(self.choices)

    def taking_part(self, board: SceneBoard) -> Mapping[str, Mask]:
        return {who: board.takes_turns(who) for who in self.choices}

    @abstractmethod
    def compare(self, board: SceneBoard, entrants: Mapping[str, Entrant], *, complete: bool) -> list[Comparison]:
        """What can be said of the rolls so far. It changes nothing."""

    def dues_of(self, board: SceneBoard, who: str) -> Iterator[tuple[Due, Mask]]:
        return (pair for pair in self.dues(board) if pair[0].who == who)

    def dues(self, board: SceneBoard) -> Iterator[tuple[Due, Mask]]:
        taking_part = self.taking_part(board)
        for who, actions in self.choices.items():
            yield Due(who, actions), unless(taking_part[who], board.is_done(who))

    def resolve(self, board: SceneBoard, dues: Dues, rolls: Sequence[Rolled]) -> None:
        self.judge(board, rolls, complete=True)

    def judge(self, board: SceneBoard, rolls: Sequence[Rolled], *, complete: bool) -> list[Comparison]:
        """Until it is `complete`, this only shows what the rolls so far would do."""
        rolls = sorted(rolls, key=lambda rolled: board.lineup.positions[str(rolled.move.who)])
        entrants = _entrants(rolls, self.taking_part(board))
        verdicts = [judge_roll(stance_of(board, rolled.move), rolled) for rolled in rolls]
        comparisons = self.compare(board, entrants, complete=complete)
        for rolled, verdict in zip(rolls, verdicts, strict=True):
            if complete:
                record_lead(board, rolled, verdict)
            verdict.enact()
        for comparison in comparisons:
            if comparison.verdict:
                comparison.verdict.enact()
        if complete:
            self._finish(board, rolls, comparisons)
        return comparisons

    def _finish(self, board: SceneBoard, rolls: Sequence[Rolled], comparisons: Sequence[Comparison]) -> None:
        again = {who: mask for comparison in comparisons for who, mask in comparison.again.items()}
        for who in self.choices:
            board.mark_done(who, negate(again.get(who, False)))
        for rolled in rolls:
            # A bonus for one roll lasts through the reroll of a tie.
            spend_boosts(board, rolled, negate(again.get(str(rolled.move.who), False)))
        if not never(stalemate := any_of([comparison.stalemate for comparison in comparisons])):
            board.put(SCENE, STALEMATE, 1, stalemate)


def _entrants(rolls: Sequence[Rolled], taking_part: Mapping[str, Mask]) -> dict[str, Entrant]:
    """A character may have made different moves in different cases. These become one throw."""
    entrants: dict[str, Entrant] = {}
    for move, throw, where in rolls:
        who = str(move.who)
        if never(where := both(where, taking_part[who])):
            continue
        if who in entrants:
            throw, where = blend(where, throw, entrants[who].throw), any_of([where, entrants[who].rolled])
        entrants[who] = Entrant(throw, where)
    return entrants


def blend(mask: Mask, chosen: Throw, other: Throw) -> Throw:
    """`chosen` where the mask holds, and `other` elsewhere."""
    dice = [(face, only(mask, count)) for face, count in chosen.dice]
    dice += [(face, only(negate(mask), count)) for face, count in other.dice]
    total, face = select(mask, chosen.total, other.total), select(mask, chosen.face, other.face)
    return Throw(
        total, face, dice, select(mask, chosen.highest, other.highest), select(mask, chosen.lowest, other.lowest)
    )


def _best_total(entrants: Mapping[str, Entrant], among: Mapping[str, Mask]) -> Value:
    return reduce(
        most, [select(among[who], entrant.throw.total, _BELOW_ANY_TOTAL) for who, entrant in entrants.items()]
    )


def leaders(entrants: Mapping[str, Entrant]) -> dict[str, Mask]:
    """Where each has the highest total, alone or not."""
    top = _best_total(entrants, {who: entrant.rolled for who, entrant in entrants.items()})
    return {who: both(entrant.rolled, entrant.throw.total == top) for who, entrant in entrants.items()}


def contest(
    board: Board,
    kind: SceneRules,
    tie: str,
    entrants: Mapping[str, Entrant],
    exposed: Mapping[str, Mask],
    roles: Mapping[str, str] | None = None,
) -> Comparison:
    """The highest total wins, and whoever else is `exposed` loses.

    `roles` names two characters, of whom the margin is the first's total less the second's. `tie` is one of the
    rules' words for what a tie does, or the role or character that takes it.
    """
    roles = roles or {}
    leads = leaders(entrants)
    tied = count_of(leads.values()) > 1
    favoured = roles.get(tie, tie)
    wins = {who: lead if who == favoured else unless(lead, tied) for who, lead in leads.items()}
    decided = any_of(wins.values())
    drawn = unless(tied, decided)
    stalemate = tie == STALEMATE and drawn
    reroll = tie not in (STALEMATE, NOBODY) and drawn
    margin = _margin(entrants, wins, list(roles.values()))

    cast: dict[str, Role] = {identifier(role): played_by(who) for role, who in roles.items()}
    cast["winner"] = list(wins.items())
    cast["loser"] = [(who, unless(both(mask, decided), wins.get(who, False))) for who, mask in exposed.items()]
    throws: dict[Who, Throw] = {who: throw_or_zero(entrant) for who, entrant in entrants.items()}
    scope = Scope(board, cast, {"margin": margin, "gap": size_of(margin)}, throws)
    judged = unless(unless(any_of(leads.values()), reroll), stalemate)
    rows = [both(judged, mask) for mask in match_rows(scope, kind.outcomes, margin)]
    consequences = [(kind.on_win, decided)]
    consequences += [(row.effects, mask) for row, mask in zip(kind.outcomes, rows, strict=True)]
    again = {who: both(reroll, lead) for who, lead in leads.items()}
    return Comparison(entrants, wins, again, Verdict(scope, rows, consequences, margin), stalemate)


def throw_or_zero(entrant: Entrant | None) -> Throw:
    zero = Throw(0, 0, [], 0, 0)
    if entrant is None:
        return zero
    return entrant.throw if entrant.rolled is True else blend(entrant.rolled, entrant.throw, zero)


def _margin(entrants: Mapping[str, Entrant], wins: Mapping[str, Mask], pair: Sequence[str]) -> Value:
    if pair:
        return entrants[pair[0]].throw.total - entrants[pair[1]].throw.total
    others = {who: unless(entrant.rolled, wins[who]) for who, entrant in entrants.items()}
    contested = both(any_of(wins.values()), any_of(others.values()))
    return only(contested, _best_total(entrants, wins) - _best_total(entrants, others))


def head_to_head(
    board: Board, kind: SceneRules, tie: str, entrants: Mapping[str, Entrant], roles: Mapping[str, str]
) -> Comparison | None:
    """A contest between two named roles. It takes place only where both have rolled."""
    if any(who not in entrants for who in roles.values()):
        return None
    one, other = (entrants[who].rolled for who in roles.values())
    met = both(one, other)
    pair = {who: Entrant(entrant.throw, met) for who, entrant in entrants.items() if who in roles.values()}
    return contest(board, kind, tie, pair, {who: board.is_targetable(who) for who in pair}, roles)
