"""The objects that front ends receive. Their keys are part of the API, and docs/playing.md describes them."""

from typing import NotRequired, TypedDict

from rollwright.game.engine.moves import Boost
from rollwright.game.model.facts import Held


class CharacterView(TypedDict):
    """The keys that may be missing are those that a reader may not see, or that the rules do not have."""

    id: str
    npc: bool
    statuses: list[str]
    tracks: NotRequired[dict[str, Held]]
    lacks: NotRequired[list[str]]
    """Tracks whose maximum is 0 for this character, such as a warrior's mana."""
    rounds: NotRequired[dict[str, int]]
    """By status or action, the rounds until it wears off or is ready."""
    uses: NotRequired[dict[str, int]]
    """Those left, of each action that has been used."""
    items: NotRequired[dict[str, int]]
    hp: NotRequired[int]
    max_hp: NotRequired[int]


class SheetView(CharacterView):
    name: str
    mine: bool
    claimed: bool
    scene: str | None
    revealed: bool
    wins: int
    losses: int
    draws: int
    sheet: NotRequired[dict[str, int]]
    boosts: NotRequired[list[Boost]]
    requests: NotRequired[list[str]]
    unapproved: NotRequired[list[str]]
    """Items that would work while held, once they were approved."""


class SceneView(TypedDict):
    id: str
    type: str
    over: bool
    winner: str | None
    ending: str | None
    round: int
    phase: str | None
    members: list[str]
    sides: dict[str, list[str]]
    waiting: list[str]
    score: dict[str, int]


class OfferView(TypedDict):
    """A roll that a character may make now: `count` times, as one of `actions`. `targets` are ids, by action."""

    id: str
    name: str
    actions: list[str]
    count: int
    targets: dict[str, list[str]]


class AwaitedView(OfferView):
    """With what a bare roll would be. One that would be refused says what it `needs` instead."""

    action: str
    stat: NotRequired[str | None]
    target: NotRequired[str | None]
    dice: NotRequired[str]
    needs: NotRequired[str]


class RollView(TypedDict):
    who: str | None
    action: str | None
    faces: list[int]
    total: int
    outcome: str | None
    source: str


class EntryView(TypedDict):
    entry: int
    time: float
    scene: str | None
    kind: str
    text: str
    emote: str
    rolls: list[RollView]
    secret: bool
    voided: bool
    correctable: bool
    voids: list[int]
    revives: list[int]
    replaces: int | None
