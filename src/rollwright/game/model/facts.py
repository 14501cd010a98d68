"""What an entry says happened, from which replies are worded.

Facts are stored as they are, so their kinds and keys never change. Characters are named by id. A key that does not
apply is left out.
"""

from typing import Literal, NotRequired, TypeAlias, TypedDict, final

from rollwright.dice.pools import Dice
from rollwright.rules.parts import Setting

# A track's number, or its numbers if it is a list.
Held: TypeAlias = int | list[int]


@final
class Roll(TypedDict):
    """Free dice have an `expression`, and an action's roll has the rest."""

    kind: Literal["roll"]
    dice: list[Dice]
    faces: list[int]
    natural: int
    total: int
    working: str
    source: str
    who: NotRequired[str | None]
    expression: NotRequired[str]
    action: NotRequired[str]
    others: NotRequired[list[str] | None]
    """More targets."""
    stat: NotRequired[str | None]
    target: NotRequired[str | None]
    difficulty: NotRequired[int | None]
    outcome: NotRequired[str | None]
    meaning: NotRequired[str | None]
    shared: NotRequired[bool | None]


@final
class Acted(TypedDict):
    """An action that rolls no dice."""

    kind: Literal["acted"]
    who: str
    action: str
    targets: list[str]


@final
class Exchange(TypedDict):
    kind: Literal["exchange"]
    totals: dict[str, int]
    winner: NotRequired[str | None]
    again: NotRequired[list[str] | None]
    outcome: NotRequired[str | None]
    meaning: NotRequired[str | None]
    scores: NotRequired[bool | None]
    about: NotRequired[str | None]


@final
class Score(TypedDict):
    kind: Literal["score"]
    score: dict[str, int]


@final
class Track(TypedDict):
    kind: Literal["track"]
    who: str
    key: str
    before: Held
    after: Held
    reset: NotRequired[bool | None]


@final
class Counter(TypedDict):
    """A counter, or under the key "owes ACTION TARGET" the number of those rolls owed."""

    kind: Literal["counter"]
    who: str
    key: str
    before: int
    after: int


@final
class Status(TypedDict):
    kind: Literal["status"]
    who: str
    key: str
    after: bool
    reset: NotRequired[bool | None]


@final
class Sheet(TypedDict):
    kind: Literal["sheet"]
    who: str
    changes: dict[str, list[int | None]]
    created: NotRequired[bool | None]
    hp: NotRequired[int | None]


@final
class Renamed(TypedDict):
    kind: Literal["renamed"]
    who: str
    before: str


@final
class Started(TypedDict):
    kind: Literal["started"]
    scene: str
    type: str
    members: list[str]
    sides: dict[str, str]
    tie: NotRequired[str | None]


@final
class First(TypedDict):
    kind: Literal["first"]
    side: str


@final
class Joined(TypedDict):
    kind: Literal["joined"]
    who: str
    side: str


@final
class Absence(TypedDict):
    kind: Literal["left", "passed", "missed", "late"]
    who: str


@final
class Ended(TypedDict):
    kind: Literal["ended"]
    scene: str
    type: str
    members: list[str]
    sides: dict[str, str]
    round: int
    score: dict[str, int]
    ending: str
    place: NotRequired[str | None]
    winner: NotRequired[str | None]
    meaning: NotRequired[str | None]


@final
class Closed(TypedDict):
    kind: Literal["closed"]
    people: list[str]


@final
class Defined(TypedDict):
    kind: Literal["defined"]
    item: str
    properties: dict[str, Setting | float | None]


@final
class Item(TypedDict):
    kind: Literal["item"]
    who: str
    item: str
    change: int


@final
class Request(TypedDict):
    kind: Literal["requested", "denied"]
    who: str
    item: str


@final
class Used(TypedDict):
    kind: Literal["used"]
    who: str
    item: str
    lasts: str
    bonus: NotRequired[int | None]
    stat: NotRequired[str | None]


@final
class Adopted(TypedDict):
    kind: Literal["adopted"]
    name: str


@final
class Dropped(TypedDict):
    kind: Literal["dropped"]
    entry: int
    partly: bool
    rolls: NotRequired[list["Roll"]]
    """Those that were lost, unless they were secret."""


@final
class CaughtUp(TypedDict):
    """What a correction did to keep the later rolls: turns `passed`, rolls left `late`, and scenes `called_off`."""

    kind: Literal["caught_up"]
    passed: list[str]
    late: list[str]
    called_off: list[str]


@final
class Shown(TypedDict):
    """A secret entry has been revealed. `facts` are its own."""

    kind: Literal["shown"]
    entry: int
    facts: list["Fact"]


@final
class Roles(TypedDict):
    """Someone's role at the table has changed, and with it what they may see."""

    kind: Literal["roles"]


@final
class Proposed(TypedDict):
    kind: Literal["proposed"]
    people: list[str]
    any_one: bool
    role: str
    voiding: NotRequired[list[Dropped] | None]


@final
class Answered(TypedDict):
    kind: Literal["answered"]
    entry: int
    agreed: bool
    settled: bool


@final
class Erased(TypedDict):
    kind: Literal["erased"]


Fact: TypeAlias = (
    Roll
    | Acted
    | Exchange
    | Score
    | Track
    | Counter
    | Status
    | Sheet
    | Renamed
    | Started
    | First
    | Joined
    | Absence
    | Ended
    | Closed
    | Defined
    | Item
    | Request
    | Used
    | Adopted
    | Dropped
    | CaughtUp
    | Shown
    | Roles
    | Proposed
    | Answered
    | Erased
)


def people_in(fact: Fact) -> list[str]:
    """Whom a fact is about: its `who` and its targets."""
    people = [who for key in ("who", "target") if isinstance(who := fact.get(key), str)]
    if fact["kind"] == "roll":
        return [*people, *(fact.get("others") or ())]
    return [*people, *fact["targets"]] if fact["kind"] == "acted" else people
