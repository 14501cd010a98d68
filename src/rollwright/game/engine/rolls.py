"""One roll: what it can read before its dice, and what it comes to after them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

from rollwright import limits
from rollwright.dice import Expression
from rollwright.dice.values import Mask, Value, any_of, both, first_match, least, most, never, only, select, total_of
from rollwright.game.engine.board import Board, Who
from rollwright.game.engine.effects import Consequences, Faces, Role, Scope, Term, Throw, played_by
from rollwright.game.engine.moves import Move
from rollwright.names import fold, identifier
from rollwright.rules.actions import Action, Outcome
from rollwright.rules.formulas import keys_read
from rollwright.rules.scenes import SceneRules

# Names that need every die, and not just their sum.
_SINGLE_DICE = frozenset({"dice", "highest", "lowest"})


class Rolled(NamedTuple):
    """A move with its dice, in the cases where it was the move made."""

    move: Move
    throw: Throw
    where: Mask = True


@dataclass
class Verdict:
    """What a roll or a comparison comes to. `rows` has a mask for each outcome, and at most one of them holds."""

    scope: Scope
    rows: list[Mask]
    consequences: Consequences
    margin: "Value | None" = None

    def enact(self) -> None:
        self.scope.apply(self.consequences)


def reads_single_dice(action: Action, kind: SceneRules | None) -> bool:
    read = action.names | keys_read(kind.exchange_formulas if kind else ())
    return not _SINGLE_DICE.isdisjoint(read)


def points_of(board: Board, who: Who, stat: str) -> Value:
    rules = board.rules
    return total_of(
        board.read(who, identifier(name)) if name in rules.sheet.stats else board.own_points(who, name)
        for name in rules.members_of(stat, board.stat_names(who))
    )


def targets_of(board: Board, move: Move) -> Role:
    if move.target is None or move.action.targets == 1:
        return played_by(move.target)
    if move.others is None:
        return [(move.target, True), *board.fellow_targets(move.who, move.target, move.action)]
    return [(who, True) for who in (move.target, *move.others)]


def stance_of(board: Board, move: Move) -> Scope:
    """The names that an action can read before its dice are rolled."""
    values: dict[str, Term] = {"points": 0, "stat": 0, "stat_name": fold(move.stat or "")}
    if move.stat:
        values["points"] = points = points_of(board, move.who, move.stat)
        values["stat"] = board.rules.sheet.modifier.evaluate({**board.options, "points": points})
    stance = Scope(board, {"actor": played_by(move.who), "target": targets_of(board, move)}, values)
    for name in move.action.inputs:
        values[f"given {identifier(name)}"] = int(name in move.inputs)
    for name, entry in move.action.inputs.items():
        values[identifier(name)] = move.inputs[name] if name in move.inputs else entry.default.evaluate(stance)
    return stance


def dice_to_roll(stance: Scope, move: Move) -> list[tuple[Expression, Mask]]:
    """Each of the action's rolls, with the cases in which it is the one to make."""
    choices = move.action.roll
    masks = first_match([stance.holds(choice.when) for choice in choices])
    return [(choice.dice, mask) for choice, mask in zip(choices, masks, strict=True) if not never(mask)]


def read_throw(stance: Scope, move: Move, summed: Value, face: Value, dice: Faces) -> Throw:
    """The throw of a move whose dice expression came to `summed`."""
    highest: Value = 0
    lowest: Value = 0
    if dice:
        rolled = any_of([count > 0 for _, count in dice])
        highest = only(rolled, reduce(most, [select(count > 0, value, -limits.FACTOR) for value, count in dice]))
        lowest = only(rolled, reduce(least, [select(count > 0, value, limits.FACTOR) for value, count in dice]))
    throw = Throw(summed, face, dice, highest, lowest)
    if move.action.total:
        summed = move.action.total.evaluate(_with_throw(stance, throw))
    return Throw(total_of([summed, move.bonus]), face, dice, highest, lowest)


def _with_throw(stance: Scope, throw: Throw) -> Scope:
    return Scope(stance.board, stance.roles, stance.values | dict(zip(Throw._fields, throw, strict=True)))


def match_rows(scope: Scope, rows: Sequence[Outcome], reading: Value) -> list[Mask]:
    masks = []
    for row in rows:
        mask = scope.holds(row.when)
        if row.low:
            mask = both(mask, reading >= row.low.evaluate(scope))
        if row.high:
            mask = both(mask, reading <= row.high.evaluate(scope))
        masks.append(mask)
    return first_match(masks)


def judge_roll(stance: Scope, rolled: Rolled) -> Verdict:
    action, throw, where = rolled.move.action, rolled.throw, rolled.where
    scope = _with_throw(stance, throw)
    readings, margin = {"total": throw.total, "face": throw.face}, None
    if action.difficulty:
        margin = readings["margin"] = scope.values["margin"] = throw.total - action.difficulty.evaluate(stance)
    rows = match_rows(scope, action.outcomes, readings[action.reads])
    consequences = [(action.effects, where)]
    for row, mask in zip(action.outcomes, rows, strict=True):
        if effects := row.effects + action.on.get(row.name, []):
            consequences.append((effects, both(where, mask)))
    return Verdict(scope, rows, consequences, margin)


def outcome_of(rows: Sequence[Outcome], verdict: Verdict) -> Outcome | None:
    """In play, the row that holds."""
    return next((row for row, holds in zip(rows, verdict.rows, strict=True) if holds), None)
