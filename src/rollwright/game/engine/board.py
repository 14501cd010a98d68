"""The numbers that formulas read and effects change."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from rollwright import limits
from rollwright.dice.values import Mask, Value, either, least, most, negate, never, only, select, unless
from rollwright.rules import Rules
from rollwright.rules.actions import Action


class Varying:
    """A character who is not the same one in every case, such as a target picked at random. Play never has one."""

    people: Sequence[str]
    """Everyone whom it may be."""


Who: TypeAlias = str | Varying
# The scene keeps a few values of its own, under this name in place of a character's.
SCENE = "scene"
ROUND = "round"
# In place of a character's position in the posting order.
NO_ONE = -1


def someone(who: Who) -> str:
    """One of the characters whom `who` may be, for what they all have in common."""
    return who if isinstance(who, str) else who.people[0]


def someone_if_any(who: Who | None) -> str | None:
    return None if who is None else someone(who)


class Board(ABC):
    rules: Rules
    options: Mapping[str, int | str]

    @abstractmethod
    def get(self, who: Who, key: str) -> Value:
        """A track or a counter. A track that is a list gives its highest number."""

    @abstractmethod
    def put(self, who: Who, key: str, value: Value, where: Mask = True) -> None: ...

    @abstractmethod
    def has(self, who: Who, key: str) -> Mask:
        """A status."""

    @abstractmethod
    def mark(self, who: Who, key: str, mask: Mask, where: Mask = True) -> None: ...

    @abstractmethod
    def change_list(self, who: Who, key: str, operator: str, amount: Value, where: Mask) -> None: ...

    @abstractmethod
    def owe(self, who: Who, action: str, against: Who | None, where: Mask) -> None:
        """Call for one more roll of an action."""

    @abstractmethod
    def profile(self, who: Who, key: str) -> Value:
        """What follows from a sheet alone: see `Rules.profile`."""

    @abstractmethod
    def own_points(self, who: Who, stat: str) -> Value:
        """The points in a stat that a player added to an open sheet."""

    @abstractmethod
    def stat_names(self, who: Who) -> Iterable[str]:
        """The names on a character's sheet."""

    def are_foes(self, who: Who, other: Who) -> Mask:
        return who != other

    def position(self, who: Who) -> Value:
        """In the posting order."""
        return NO_ONE

    def fellow_targets(self, who: Who, target: Who, action: Action) -> Sequence[tuple[Who, Mask]]:
        """(character, mask) pairs for those whom a roll also serves, when nobody has been named."""
        return []

    def read(self, who: Who, key: str) -> Value:
        """Any name that a formula can read of a character."""
        rules = self.rules
        if key in rules.track_by_key or key in rules.counter_keys:
            return self.get(who, key)
        if key in rules.status_by_key:
            return only(self.has(who, key), 1)
        if key == "standing":
            return only(self.stands(who), 1)
        if key == "out":
            return only(negate(self.stands(who)), 1)
        return self.profile(who, key)

    def _free_of(self, who: Who, statuses: Sequence[str]) -> Mask:
        hindered: Mask = False
        for key in statuses:
            hindered = either(hindered, self.has(who, key))
        return negate(hindered)

    def stands(self, who: Who) -> Mask:
        """Not beaten."""
        return self._free_of(who, self.rules.hindrances.beaten)

    def takes_turns(self, who: Who) -> Mask:
        return self._free_of(who, self.rules.hindrances.loses_turns)

    def is_targetable(self, who: Who) -> Mask:
        return self._free_of(who, self.rules.hindrances.untargetable)

    def can_respond(self, who: Who) -> Mask:
        """Able to make a roll that is not their own turn, such as a defence."""
        return self._free_of(who, self.rules.hindrances.helpless)

    def change(self, who: Who, key: str, operator: str, amount: Value, where: Mask = True) -> None:
        """Apply `=`, `+=` or `-=`. A number stops at its limits."""
        if key in self.rules.status_by_key:
            self._change_status(who, key, operator, amount, where)
            return
        track = self.rules.track_by_key.get(key)
        if track and track.list:
            self.change_list(who, key, operator, amount, where)
            return
        old = self.get(who, key)
        if operator == "=":
            new = select(where, amount, old)
        else:
            new = old + only(where, amount if operator == "+=" else -amount)
        low = track.min if track else -limits.SHEET_NUMBER
        high = self.profile(who, f"max_{key}") if track else limits.SHEET_NUMBER
        self.put(who, key, least(most(new, low), high))

    def _change_status(self, who: Who, key: str, operator: str, amount: Value, where: Mask) -> None:
        if operator != "=":
            amount = self.read(who, key) + (amount if operator == "+=" else -amount)
        self.mark(who, key, amount > 0, where)

    def settle(self, who: Who, where: Mask = True) -> None:
        """Set and clear the statuses that follow from a character's tracks."""
        names = OwnValues(self, who)
        for key, status in self.rules.status_by_key.items():
            if not (status.when or status.until):
                continue
            holds = status.when.test(names) if status.when else False
            if status.until and not never(already := self.has(who, key)):
                holds = either(holds, unless(already, status.until.test(names)))
            self.mark(who, key, holds, where)

    def reset(self, people: Iterable[str], *moments: str, where: Mask = True) -> None:
        """Put back whatever lasts until one of `moments`."""
        tracks = [key for key, track in self.rules.track_by_key.items() if track.reset in moments]
        statuses = [key for key, status in self.rules.status_by_key.items() if status.reset in moments]
        statuses += self.rules.timed_statuses if "scene" in moments else []
        if not (tracks or statuses):
            return
        for who in people:
            for key in tracks:
                self.change(who, key, "=", self.profile(who, f"start_{key}"), where)
            for key in statuses:
                self.mark(who, key, False, where)
            self.settle(who, where)


class OwnValues:
    """The names in a status's formulas: the options, and one character's values."""

    def __init__(self, board: Board, who: Who) -> None:
        self.board, self.who = board, who

    def __getitem__(self, name: str) -> "Value | str":
        options = self.board.options
        return options[name] if name in options else self.board.read(self.who, name)
