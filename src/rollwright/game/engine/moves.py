"""A roll before its dice."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, NotRequired, TypedDict

from rollwright.dice.values import Value
from rollwright.game.engine.board import Who
from rollwright.rules.actions import Action

NO_STAT = "none"


class Boost(TypedDict):
    """An item's bonus. It `lasts` for a roll, a scene, or always."""

    item: str
    bonus: int
    stat: str | None
    lasts: str
    actions: NotRequired[list[str]]
    """It is only for these."""


@dataclass(frozen=True, slots=True)
class Move:
    """Who rolls what, with which stat, at whom. `bonus` is all that is added: what was typed, and the `boosts`."""

    who: Who
    name: str
    action: Action
    stat: str | None = None
    target: Who | None = None
    inputs: Mapping[str, int] = field(default_factory=dict)
    bonus: Value = 0
    boosts: Sequence[Boost] = ()
    others: Sequence[str] | None = None
    """More targets, if they were named. With None, an action for several takes as many as it can."""


class Lead(NamedTuple):
    """A roll that may still be followed up, with what it added to each (character, key)."""

    move: Move
    amounts: Mapping[tuple[Who, str], Value]
