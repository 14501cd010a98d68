"""Reading a roll, an exchange or a position by the rules. Shared with the solver: see `board`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, reduce
from typing import NamedTuple

from rollwright.dice.arithmetic import Value, both, least, most, select
from rollwright.game.board import Board, Role, Scope, nowhere, total_of
from rollwright.names import fold, identifier
from rollwright.rules import scenes
from rollwright.rules.actions import Action, Outcome
from rollwright.rules.formulas import Effect

Throw = Mapping[str, Value]
LAST_STANDING, STALEMATE = "last standing", "stalemate"
SINGLE_DICE = frozenset({"dice", "highest", "lowest"})
_BELOW_ANY_TOTAL = -(10**16)


@dataclass
class Verdict:
    """What a roll or an exchange comes to. `rows` holds the truth of each outcome; at most one holds."""

    scope: Scope
    rows: list[Value]
    batches: list[tuple[Sequence[Effect], Value]]
    again: dict[str, Value] = field(default_factory=dict)
    """Who is tied and must roll again."""
    stalemate: Value = 0

    def enact(self) -> None:
        self.scope.run(self.batches)


def points_of(board: Board, who: str, stat: str) -> Value:
    rules, sheet = board.rules, board.sheet(who)
    return total_of(
        board.read(who, identifier(name)) if name in rules.sheet.stats else sheet.get(name, 0)
        for name in rules.members_of(stat, sheet)
    )


def take_stance(
    board: Board, who: str, action: Action, stat: str | None, target: Role, inputs: Mapping[str, int]
) -> Scope:
    """The names that an action can read before its dice are rolled."""
    points = points_of(board, who, stat) if stat else 0
    modifier = board.rules.sheet.modifier.evaluate({**board.options, "points": points}) if stat else 0
    values = {"points": points, "stat": modifier, "stat_name": fold(stat or "")}
    scope = Scope(board, {"actor": [(who, 1)], "target": target}, values)
    values |= {f"given {identifier(name)}": int(name in inputs) for name in action.inputs}
    for name, entry in action.inputs.items():
        values[identifier(name)] = inputs[name] if name in inputs else entry.default.evaluate(scope)
    return scope


def roll_choices(scope: Scope, action: Action) -> list[Value]:
    """The truth of each of an action's rolls being the one to make."""
    return _first_match([scope.holds(choice.when) for choice in action.roll])


def read_throw(scope: Scope, action: Action, summed: Value, face: Value, dice: Sequence[Value], bonus: Value) -> Throw:
    """What the rules may read of a roll whose expression came to `summed`."""
    throw = {
        "total": summed,
        "face": face,
        "dice": [(die, 1) for die in dice],
        "highest": reduce(most, dice) if dice else 0,
        "lowest": reduce(least, dice) if dice else 0,
    }
    if action.total:
        throw["total"] = action.total.evaluate(Scope(scope.board, scope.roles, scope.values | throw))
    throw["total"] = total_of([throw["total"], bonus])
    return throw


def _first_match(truths: Sequence[Value]) -> list[Value]:
    matches, open_still = [], 1
    for truth in truths:
        matches.append(both(open_still, truth))
        open_still = open_still - matches[-1]
    return matches


def match_rows(scope: Scope, rows: Sequence[Outcome], reading: Value) -> list[Value]:
    truths = []
    for row in rows:
        truth = scope.holds(row.when)
        if row.low:
            truth = both(truth, (reading >= row.low.evaluate(scope)) * 1)
        if row.high:
            truth = both(truth, (reading <= row.high.evaluate(scope)) * 1)
        truths.append(truth)
    return _first_match(truths)


def judge_roll(stance: Scope, action: Action, throw: Throw) -> Verdict:
    scope = Scope(stance.board, stance.roles, {**stance.values, **throw})
    if action.difficulty:
        scope.values["margin"] = throw["total"] - action.difficulty.evaluate(stance)
    rows = match_rows(scope, action.outcomes, scope.values[action.reads])
    batches: list[tuple[Sequence[Effect], Value]] = [(action.effects, 1)]
    batches += [
        (row.effects + action.on.get(row.name, []), truth) for row, truth in zip(action.outcomes, rows, strict=True)
    ]
    return Verdict(scope, rows, batches)


def _best_total(throws: Mapping[str, Throw], among: Mapping[str, Value]) -> Value:
    return reduce(most, (select(among[who], throw["total"], _BELOW_ANY_TOTAL) for who, throw in throws.items()))


def highest_of(throws: Mapping[str, Throw], rolling: Mapping[str, Value]) -> dict[str, Value]:
    """The truth, for each, of having rolled the highest total among those `rolling`."""
    top = _best_total(throws, rolling)
    return {who: both(rolling[who], (throw["total"] == top) * 1) for who, throw in throws.items()}


def judge_opening(
    sides: Mapping[str, str], rolling: Mapping[str, Value], throws: Mapping[str, Throw]
) -> tuple[dict[str, Value], dict[str, Value]]:
    """Who must roll again, and which side goes first. A tie within one side needs no reroll."""
    leads = highest_of(throws, rolling)
    ahead = {side: (total_of(leads[w] for w in leads if sides[w] == side) > 0) * 1 for side in map(sides.get, leads)}
    tied = (total_of(ahead.values()) > 1) * 1
    firsts = {str(side): both(1 - tied, truth) for side, truth in ahead.items()}
    return {who: both(tied, lead) for who, lead in leads.items()}, firsts


def exchange_roles(kind: scenes.SceneRules, people: Sequence[str]) -> dict[str, str]:
    """Who fills the two named roles of an exchange, if it has them."""
    names = {"alternate": ["attacker", "defender"], "against-each": kind.sides}.get(kind.turns, [])
    return dict(zip(names, people, strict=False))


def judge_exchange(
    board: Board,
    kind: scenes.SceneRules,
    tie: str,
    standing: Mapping[str, Value],
    rolling: Mapping[str, Value],
    throws: Mapping[str, Throw],
) -> Verdict:
    """Compare `throws`. `standing` lists everyone in the exchange in role order; some may sit out a reroll."""
    people = list(standing)
    pair = exchange_roles(kind, people)
    favoured = pair.get(tie, tie)
    leads = highest_of(throws, rolling)
    tied = (total_of(leads.values()) > 1) * 1
    wins = {who: leads.get(who, 0) if who == favoured else both(1 - tied, leads.get(who, 0)) for who in people}
    decided = total_of(wins.values())
    rerolls = 0 if tie in (STALEMATE, scenes.NOBODY) else 1 - decided
    stalemate = 1 - decided if tie == STALEMATE else 0

    if pair:
        first, second = (throws[who]["total"] for who in people)
        margin = first - second if kind.turns == "alternate" else second - first
    else:
        runners = {who: both(rolling[who], 1 - wins[who]) for who in throws}
        contested = both(decided, (total_of(runners.values()) > 0) * 1)
        margin = both(contested, _best_total(throws, wins) - _best_total(throws, runners))
    roles: dict[str, Role] = {
        "winner": list(wins.items()),
        "loser": [(who, both(standing[who], decided - wins[who])) for who in people],
        **{identifier(name): [(who, 1)] for name, who in pair.items()},
    }
    scope = Scope(board, roles, {"margin": margin, "gap": abs(margin)}, throws)
    rows = [both(1 - rerolls - stalemate, truth) for truth in match_rows(scope, kind.outcomes, margin)]
    batches: list[tuple[Sequence[Effect], Value]] = [(kind.on_win, decided)]
    batches += [(row.effects, truth) for row, truth in zip(kind.outcomes, rows, strict=True)]
    return Verdict(scope, rows, batches, {who: both(rerolls, lead) for who, lead in leads.items()}, stalemate)


def end_round(board: Board, kind: scenes.SceneRules, people: Sequence[str], where: Value = 1) -> None:
    """The effects of a round's end, on those who were standing when it came."""
    for who, standing in [(who, both(where, board.standing(who))) for who in people] if kind.on_round else ():
        Scope(board, {"actor": [(who, 1)]}).run([(kind.on_round, standing)])


class Finish(NamedTuple):
    ending: str
    winner: str | None


def judge_endings(
    board: Board, kind: scenes.SceneRules, teams: Mapping[str, Sequence[str]]
) -> list[tuple[Finish, Value]]:
    """Ways for the scene to be over, each with its truth. The first that holds is the one."""
    found: list[tuple[Finish, Value]] = []

    # Each side is added up once, however many endings and claims read it.
    @cache
    def held(key: str) -> tuple[dict[str, Value], Value]:
        sums = {side: total_of(board.read(who, key) for who in team) for side, team in teams.items()}
        return sums, total_of(sums.values()) if len(teams) > 2 else None

    def holds(ending: scenes.Ending, claimant: str) -> Value:
        sides, values = {identifier(side): side for side in kind.sides} | {"winner": claimant}, {}
        for role, dot, key in (name.rpartition(".") for name in ending.when.names):
            if dot:
                sums, whole = held(key)
                if role in sides:
                    values[f"{role}.{key}"] = sums[sides[role]]
                elif whole is None:
                    values[f"{role}.{key}"] = total_of(sums[side] for side in sums if side != claimant)
                else:
                    values[f"{role}.{key}"] = whole - sums[claimant]
        return Scope(board, values=values).holds(ending.when)

    for ending in kind.endings:
        if ending.winner == scenes.NOBODY:
            found.append((Finish(ending.name, None), holds(ending, "")))
            continue
        claims = {side: holds(ending, side) for side in ([ending.winner] if ending.winner else teams)}
        if len(claims) > 1:
            found.append((Finish(ending.name, None), (total_of(claims.values()) > 1) * 1))
        found += [(Finish(ending.name, side), claim) for side, claim in claims.items()]
    upright = {side: least(count, 1) if len(teams[side]) > 1 else count for side, count in held("standing")[0].items()}
    if not nowhere(alone := (total_of(upright.values()) <= 1) * 1):
        found += [(Finish(LAST_STANDING, side), both(alone, truth)) for side, truth in upright.items()]
        found.append((Finish(LAST_STANDING, None), alone))
    return [(finish, truth) for finish, truth in found if not nowhere(truth)]
