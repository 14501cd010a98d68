"""Rolls that a table has not finished with. They are stored as they are, so their keys never change."""

from typing import Any, NotRequired, TypedDict

from rollwright.game.engine.moves import Boost
from rollwright.game.model.facts import Held


class PendingRoll(TypedDict):
    """A roll that waits for the rest of its exchange. One from format 1 has no `action`, and has had its effects."""

    total: int
    face: int
    dice: list[list[int]]
    highest: int
    lowest: int
    stat: str | None
    boosts: list[Boost]
    action: NotRequired[str]
    target: NotRequired[str | None]
    inputs: NotRequired[dict[str, int]]
    bonus: NotRequired[int]


class StoredLead(TypedDict):
    """A roll that may be followed up. `bonus` is without the `boosts`."""

    action: str
    turn: str
    stat: str | None
    target: str | None
    inputs: dict[str, int]
    bonus: int
    boosts: list[Boost]
    changes: list[list[Any]]
    """[character, key, amount added] for each number that it changed."""


class Debt(TypedDict):
    action: str
    target: str | None


class LateDebt(Debt):
    who: str


class Change(TypedDict):
    who: str
    key: str
    before: Held
    after: Held
