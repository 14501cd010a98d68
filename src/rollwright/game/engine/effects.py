"""What the names in a formula mean, and applying effects."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from rollwright.dice.values import Mask, Value, any_of, both, either, least, most, never, only, total_of, unless
from rollwright.game.engine.board import ROUND, SCENE, Board, Who
from rollwright.rules.abilities import TICKS_A_ROUND, source_key, timer_key
from rollwright.rules.formulas import Effect, Formula

# (face, how many dice show it) pairs.
Faces: TypeAlias = Sequence[tuple[Value, Value]]
# (character, mask) pairs: who fills a role, and in which cases.
Role: TypeAlias = Sequence[tuple[Who, Mask]]
Term: TypeAlias = "Value | str | Faces"
# Lists of effects, each with the cases in which it applies.
Consequences: TypeAlias = Sequence[tuple[Sequence[Effect], Mask]]
_OPPOSITES = {"actor": "target", "target": "actor", "winner": "loser", "loser": "winner"}


class Throw(NamedTuple):
    """What formulas can read of a roll. `dice` is empty where only the sum is known."""

    total: Value
    face: Value
    dice: Faces
    highest: Value
    lowest: Value


def played_by(who: Who | None) -> Role:
    return [] if who is None else [(who, True)]


@dataclass(slots=True)
class Scope:
    """A name is one of `values`, an option, or a value of whoever fills a role. Several in a role add up."""

    board: Board
    roles: Mapping[str, Role] = field(default_factory=dict)
    values: dict[str, Term] = field(default_factory=dict)
    throws: Mapping[Who, Throw] = field(default_factory=dict)

    def __getitem__(self, name: str) -> Term:
        if name in self.values:
            return self.values[name]
        role, _, key = name.rpartition(".")
        if not role:
            if name in self.board.options:
                return self.board.options[name]
            if name == ROUND:
                return self.board.get(SCENE, ROUND)
        filled = [(who, where) for who, where in self.roles[role or "actor"] if not never(where)]
        if key not in Throw._fields:
            return total_of([only(where, self.board.read(who, key)) for who, where in filled])
        thrown = [(self.throws[who], where) for who, where in filled if who in self.throws]
        if key == "dice":
            return [(face, only(where, count)) for throw, where in thrown for face, count in throw.dice]
        return total_of([only(where, getattr(throw, key)) for throw, where in thrown])

    def holds(self, formula: Formula | None) -> Mask:
        return formula is None or formula.test(self)

    def apply(self, consequences: Consequences) -> None:
        """Apply effects in order, then settle the statuses of those whose tracks were changed."""
        unsettled: dict[Who, Mask] = {}
        for effects, where in consequences:
            if never(where):
                continue
            for effect in effects:
                for who, fills in self.roles[effect.role]:
                    applied = self._apply_to(who, effect, both(where, fills))
                    if effect.key in self.board.rules.track_by_key and not never(applied):
                        unsettled[who] = either(unsettled.get(who, False), applied)
        for who, where in unsettled.items():
            self.board.settle(who, where)

    def _apply_to(self, who: Who, effect: Effect, where: Mask) -> Mask:
        if never(where):
            return False
        # To an effect on a role, that role is the one member being changed.
        scope = Scope(self.board, {**self.roles, effect.role: played_by(who)}, self.values, self.throws)
        where = both(where, scope.holds(effect.condition))
        if never(where):
            return False
        if effect.operator == "owes":
            self._call_for(who, effect, where)
            return False
        amount = effect.amount.evaluate(scope)
        if effect.operator == "-=":
            amount = self._past_shields(who, effect.key, amount, where)
        self.board.change(who, effect.key, effect.operator, amount, where)
        if effect.key in self.board.rules.status_by_key:
            self._note_status(who, effect, where)
        return where

    def _past_shields(self, who: Who, key: str, loss: Value, where: Mask) -> Value:
        for shield in self.board.rules.shields.get(key, ()):
            taken = most(least(loss, self.board.get(who, shield)), 0)
            self.board.change(who, shield, "-=", taken, where)
            loss = loss - taken
        return loss

    def _note_status(self, who: Who, effect: Effect, where: Mask) -> None:
        """Putting a status on again restarts its time, and a later taunt replaces an earlier one."""
        board = self.board
        if effect.key in board.rules.timed_statuses:
            board.put(who, timer_key(effect.key), (effect.rounds or 0) * TICKS_A_ROUND, where)
        if effect.key in board.rules.taunts:
            others = self._opposite(effect.role)
            source = total_of([only(fills, board.position(other) + 1) for other, fills in others[:1]])
            board.put(who, source_key(effect.key), source, where)

    def _call_for(self, who: Who, effect: Effect, where: Mask) -> None:
        """A roll that needs an enemy is owed against the other party to this one, if that is an enemy."""
        board = self.board
        action = board.rules.action_by_word[effect.key]
        others = self._opposite(effect.role) if board.rules.actions[action].target == "enemy" else []
        foes = [(other, both(both(where, fills), board.are_foes(who, other))) for other, fills in others]
        for foe, against_them in foes:
            board.owe(who, action, foe, against_them)
        board.owe(who, action, None, unless(where, any_of([mask for _, mask in foes])))

    def _opposite(self, role: str) -> Role:
        if role in _OPPOSITES:
            return self.roles.get(_OPPOSITES[role], [])
        # An exchange between two names both of them, such as attacker and defender.
        return next(filled for name, filled in self.roles.items() if name != role and name not in _OPPOSITES)
