"""The numbers that formulas read and effects change.

Play and the odds solver share this module, `verdicts` and `turns`. A value is a whole number in play and an array in
the solver, so nothing here branches on one: a truth of 1 or 0 says where each change applies.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce

from rollwright import limits
from rollwright.dice.arithmetic import Value, both, least, most, select
from rollwright.names import identifier
from rollwright.rules import Rules
from rollwright.rules.formulas import Effect, Formula
from rollwright.rules.references import THROW

# Those who may fill a role, each with the truth of where they do.
Role = Sequence[tuple[str, Value]]
ROUND = ("scene", "round")


def nowhere(truth: Value) -> bool:
    """Whether a truth is known to be 0 without looking through an array."""
    return isinstance(truth, int) and not truth


def total_of(values: Iterable[Value]) -> Value:
    terms = [value for value in values if not nowhere(value)]
    return sum(terms[1:], terms[0]) if terms else 0


def everyone(people: Iterable[str]) -> Role:
    return [(who, 1) for who in people]


def is_debt(key: str) -> bool:
    return key.startswith("owes ")


def read_debt(rules: Rules, key: str) -> tuple[str, str | None] | None:
    """The action and target of a `debt_key`; None for any other key."""
    if not is_debt(key):
        return None
    _, word, other = key.split(" ")
    return rules.action_by_word[word], other or None


def debt_key(action: str, other: str = "") -> str:
    """The counter of rolls of an action that someone owes, against `other` if it has a target."""
    return f"owes {identifier(action)} {other}"


class Board(ABC):
    rules: Rules
    options: Mapping[str, int | str]

    @abstractmethod
    def get(self, who: str, key: str) -> Value:
        """A track, status, counter or debt."""

    @abstractmethod
    def put(self, who: str, key: str, value: Value) -> None: ...

    @abstractmethod
    def change_list(self, who: str, key: str, operator: str, amount: Value, where: Value) -> None: ...

    @abstractmethod
    def profile(self, who: str) -> Mapping[str, int]: ...

    @abstractmethod
    def sheet(self, who: str) -> Mapping[str, int]: ...

    def read(self, who: str, key: str) -> Value:
        rules = self.rules
        if key == "standing":
            return self.standing(who)
        if key == "out":
            return self.out(who)
        if key in rules.track_by_key or key in rules.status_by_key or key in rules.counter_keys:
            return self.get(who, key)
        return self.profile(who)[key]

    def out(self, who: str) -> Value:
        truths = [truth for key in self.rules.out_keys if not nowhere(truth := self.get(who, key))]
        return reduce(most, truths) if truths else 0

    def standing(self, who: str) -> Value:
        return 1 - self.out(who)

    def change(self, who: str, key: str, operator: str, amount: Value, where: Value = 1) -> None:
        track = self.rules.track_by_key.get(key)
        if track and track.list:
            self.change_list(who, key, operator, amount, where)
            return
        old = self.get(who, key)
        if operator == "=":
            new = select(where, amount, old)
        else:
            new = old + both(where, amount) if operator == "+=" else old - both(where, amount)
        if track:
            new = least(most(new, track.min), self.profile(who)[f"max_{key}"])
        elif key in self.rules.status_by_key:
            new = (new > 0) * 1
        elif is_debt(key):
            new = least(new, limits.SCENE_CHARACTERS)
        else:
            new = least(most(new, -limits.SHEET_NUMBER), limits.SHEET_NUMBER)
        self.put(who, key, new)

    def settle(self, who: str, where: Value = 1) -> None:
        """Set and clear the statuses that follow from a character's tracks."""
        scope = Scope(self, {"actor": [(who, 1)]})
        for key, status in self.rules.status_by_key.items():
            if status.when or status.until:
                old = self.get(who, key)
                new = begins = scope.holds(status.when) if status.when else 0
                if status.until and not nowhere(old):
                    new = most(begins, both(old, 1 - scope.holds(status.until)))
                self.put(who, key, 0 if nowhere(new) and nowhere(old) else select(where, new, old))

    def reset(self, people: Iterable[str], *moments: str, where: Value = 1) -> None:
        """Put back whatever lasts until one of `moments`."""
        tracks = [key for key, track in self.rules.track_by_key.items() if track.reset in moments]
        statuses = [key for key, status in self.rules.status_by_key.items() if status.reset in moments]
        for who in people if tracks or statuses else ():
            for key in tracks:
                self.change(who, key, "=", self.profile(who)[f"start_{key}"], where)
            for key in statuses:
                self.change(who, key, "=", 0, where)
            self.settle(who, where)


@dataclass
class Scope:
    """What the names in a formula mean: local values, options, and the values of whoever fills each role."""

    board: Board
    roles: dict[str, Role] = field(default_factory=dict)
    values: dict[str, Value] = field(default_factory=dict)
    throws: Mapping[str, Mapping[str, Value]] = field(default_factory=dict)

    def __getitem__(self, name: str) -> Value:
        if name in self.values:
            return self.values[name]
        role, _, key = name.rpartition(".")
        if not role:
            if name in self.board.options:
                return self.board.options[name]
            if name == "round":
                return self.board.get(*ROUND)
        filled = self.roles[role or "actor"]
        if key not in THROW:
            return total_of(both(where, self.board.read(who, key)) for who, where in filled)
        thrown = [(self.throws[who], where) for who, where in filled if who in self.throws]
        if key == "dice":
            return [(face, both(where, counts)) for throw, where in thrown for face, counts in throw["dice"]]
        return total_of(both(where, throw[key]) for throw, where in thrown)

    def holds(self, formula: Formula | None) -> Value:
        if formula is None:
            return 1
        return formula.evaluate(self) if formula.is_truth else (formula.evaluate(self) != 0) * 1

    def run(self, batches: Iterable[tuple[Sequence[Effect], Value]]) -> None:
        """Apply lists of effects in order, each where its truth holds, then settle the statuses."""
        changed: dict[str, Value] = {}
        for effects, where in batches:
            for effect in () if nowhere(where) else effects:
                self._apply(effect, where, changed)
        for who, where in changed.items():
            self.board.settle(who, where)

    def _apply(self, effect: Effect, where: Value, changed: dict[str, Value]) -> None:
        board = self.board
        for who, fills in self.roles[effect.role]:
            if nowhere(here := both(where, fills)):
                continue
            # To an effect on a role, that role is the one member being changed.
            scope = Scope(board, {**self.roles, effect.role: [(who, 1)]}, self.values, self.throws)
            if nowhere(here := both(here, scope.holds(effect.condition))):
                continue
            if effect.operator == "owes":
                for key, fills in self.written_by(effect, who):
                    board.change(who, key, "+=", 1, both(here, fills))
                continue
            board.change(who, effect.key, effect.operator, effect.amount.evaluate(scope), here)
            if effect.key in board.rules.track_by_key:
                changed[who] = most(changed[who], here) if who in changed else here

    def written_by(self, effect: Effect, who: str) -> list[tuple[str, Value]]:
        """The keys that an effect changes on `who`, each with its truth. A debt names whom it is owed against."""
        if effect.operator != "owes":
            return [(effect.key, 1)]
        others: Role = [("", 1)]
        if self.board.rules.actions[self.board.rules.action_by_word[effect.key]].target == "enemy":
            roles = list(self.roles)
            # Roles are listed in pairs: actor and target, winner and loser, attacker and defender.
            if (opposite := roles.index(effect.role) ^ 1) < len(roles):
                others = [(other, fills) for other, fills in self.roles[roles[opposite]] if other != who] or others
        return [(debt_key(effect.key, other), fills) for other, fills in others if not nowhere(fills)]
