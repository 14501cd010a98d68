"""Boards for the solver. A column is a value that can change in the scene; a lane is one case being followed."""

from collections.abc import Callable, Iterable, Mapping

from rollwright.dice.arithmetic import Value, both, most, select
from rollwright.errors import Refusal
from rollwright.game.board import Board
from rollwright.game.play.live_board import LiveBoard
from rollwright.odds.effort import Deadline
from rollwright.odds.pools import Array

Column = tuple[str, str]


class Constants(dict[Column, int]):
    """The scene as it stands, read once."""

    def __init__(self, live: LiveBoard, deadline: Deadline) -> None:
        self.live, self.deadline = live, deadline
        self.columns: set[Column] = set()

    def __missing__(self, column: Column) -> int:
        return self.setdefault(column, self.live.get(*column))


class Lanes(Board):
    """Columns are fetched when first read, so a step pays only for those that it uses."""

    def __init__(self, constants: Constants, fetch: Callable[[Column], Value]) -> None:
        self.constants, self._fetch = constants, fetch
        self.rules, self.options = constants.live.rules, constants.live.options
        self.fetched: dict[Column, Value] = {}
        self.changed: dict[Column, Value] = {}
        self._standing: dict[str, Value] = {}
        self._whole: Callable[[str], Value] | None = None

    def subset(self, lanes: Array | None) -> "Lanes":
        """Some of the lanes, or with None all of them, as they were before any change."""

        def take(value: Value) -> Value:
            return value if lanes is None or isinstance(value, int) else value.take(lanes)

        part = Lanes(self.constants, lambda column: take(self.before(column)))
        part._whole = None if self.changed else lambda who: take(self.standing(who))
        return part

    def before(self, column: Column) -> Value:
        if column not in self.fetched:
            self.fetched[column] = self._fetch(column)
        return self.fetched[column]

    def get(self, who: str, key: str) -> Value:
        column = (who, key)
        if column in self.changed:
            return self.changed[column]
        return self.before(column) if column in self.constants.columns else self.constants[column]

    def put(self, who: str, key: str, value: Value) -> None:
        # What is no column is never read again, so it need not be kept.
        if (who, key) in self.constants.columns:
            self.changed[who, key] = value
            self._standing.pop(who, None)

    def standing(self, who: str) -> Value:
        if who not in self._standing:
            known = self._whole and not any((who, key) in self.changed for key in self.rules.out_keys)
            self._standing[who] = self._whole(who) if known and self._whole else super().standing(who)
        return self._standing[who]

    def forget(self, columns: Iterable[Column]) -> None:
        """These columns have been changed behind the board's back."""
        for who, key in columns:
            self.fetched.pop((who, key), None)
            self.changed.pop((who, key), None)
            if key in self.rules.out_keys:
                self._standing.pop(who, None)

    def change_list(self, who: str, key: str, operator: str, amount: Value, where: Value) -> None:
        """Formulas read only the highest number of a list, so that is all that is carried."""
        if operator == "-=" and (who, key) in self.constants.columns:
            raise Refusal(f"Odds cannot follow a scene that both reads {key} and takes numbers out of it.")
        old = self.get(who, key)
        self.put(who, key, select(where, amount, old) if operator == "=" else most(old, both(where, amount)))

    def profile(self, who: str) -> Mapping[str, int]:
        return self.constants.live.profile(who)

    def sheet(self, who: str) -> Mapping[str, int]:
        return self.constants.live.sheet(who)


class Unknown(Exception):
    """A column was read whose value is not pinned."""

    def __init__(self, column: Column) -> None:
        self.column = column


def pinned(constants: Constants, values: Mapping[Column, int]) -> Lanes:
    """A board on which a roll can be judged once for every lane that has these values."""

    def fetch(column: Column) -> int:
        if column not in values:
            raise Unknown(column)
        return values[column]

    return Lanes(constants, fetch)
