"""Everything that can be asked of a table. Table lines, buttons and slash commands all build these.

Characters and scenes are ids; actions, stats, items and options are text as typed. A `scene` of None means the
speaker's. `model.stored_names` says how each is stored.
"""

from dataclasses import dataclass, field

from rollwright.rules.parts import Setting

REFEREE, REPORTED, CHAT = "referee", "reported", "chat"


@dataclass(frozen=True)
class Command:
    pass


@dataclass(frozen=True)
class InScene(Command):
    scene: str | None = field(default=None, kw_only=True)


@dataclass(frozen=True)
class Request:
    command: Command
    force: bool = False
    secret: bool = False

    @classmethod
    def nothing(cls) -> "Request":
        """For a draft that only tries something out."""
        return cls(Command())


# Characters


@dataclass(frozen=True)
class Sheet(Command):
    """Changes the character `who` or called `name`, or else creates one. `row` locates it in a roster."""

    name: str
    values: dict[str, Setting] = field(default_factory=dict)
    who: str | None = None
    npc: bool = False
    row: str = ""


@dataclass(frozen=True)
class Sheets(Command):
    """All or nothing. `retiring` are the long fallen of a mob, who make room for the new."""

    sheets: list[Sheet]
    retiring: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Mob(Command):
    """Numbered copies of one of the GM's characters."""

    name: str
    count: int
    values: dict[str, Setting] = field(default_factory=dict)


@dataclass(frozen=True)
class Rename(Command):
    who: str
    name: str


@dataclass(frozen=True)
class Group(Command):
    people: list[str]


class Here(Group):
    pass


class Retire(Group):
    pass


class Reveal(Group):
    pass


@dataclass(frozen=True)
class RevealEntry(Command):
    """Shows a secret roll to everyone."""

    entry: int


@dataclass(frozen=True)
class Set(Group):
    """Each change is a key, one of `=`, `+=` and `-=`, and a value."""

    changes: list[tuple[str, str, Setting]]


@dataclass(frozen=True)
class Assign(Command):
    """Says which member plays a character."""

    who: str
    owner: str | None


# The table


@dataclass(frozen=True)
class Configure(Command):
    options: dict[str, Setting]


@dataclass(frozen=True)
class Adopt(Command):
    """Puts a rulebook in force, by its digest."""

    digest: str
    options: dict[str, Setting] = field(default_factory=dict)


class NewSession(Command):
    pass


# Scenes


@dataclass(frozen=True)
class Start(Command):
    """`groups` are the names on each side of `vs`. `place` is where a front end shows it, such as a channel."""

    type: str
    groups: list[list[str]]
    options: dict[str, Setting] = field(default_factory=dict)
    place: str | None = None
    id: str | None = None


class Order(Group):
    pass


class Skip(Group):
    pass


class Leave(Group):
    pass


@dataclass(frozen=True)
class Join(InScene):
    people: list[str]
    side: str | None = None


@dataclass(frozen=True)
class End(InScene):
    """`winner` is a character's id or a side."""

    winner: str | None = None


@dataclass(frozen=True)
class Toughen(InScene):
    """Gives the toughest enemy this many hit points, and the others as many in proportion."""

    toughest: int


# Rolls


@dataclass(frozen=True)
class Act(Command):
    """With no action, the roll that is awaited. With no faces, the referee rolls.

    `aimed` is false once a default target has been filled in, so that a replay chooses it afresh.
    """

    who: str
    action: str | None = None
    target: str | None = None
    stat: str | None = None
    bonus: int = 0
    inputs: dict[str, int] = field(default_factory=dict)
    faces: list[int] | None = None
    source: str = REPORTED
    emote: str = ""
    aimed: bool = True
    others: list[str] = field(default_factory=list)
    """More targets."""


@dataclass(frozen=True)
class Batch(Command):
    """Several rolls, and the turns passed, as one entry."""

    acts: list[Act]
    passed: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Rolls(InScene):
    """One number each for those awaited; None leaves one waiting."""

    numbers: list[int | None]


@dataclass(frozen=True)
class Enemies(InScene):
    action: str | None = None
    targets: list[str] = field(default_factory=list)
    faces: list[int] | None = None


@dataclass(frozen=True)
class Plan(Command):
    who: str
    action: str
    target: str | None = None
    stat: str | None = None


@dataclass(frozen=True)
class Ask(Command):
    action: str
    stat: str | None = None
    people: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Emote(Command):
    who: str
    emote: str


@dataclass(frozen=True)
class FreeRoll(Command):
    expression: str
    faces: list[int] | None = None
    source: str = REPORTED
    who: str | None = None
    emote: str = ""


# Items


@dataclass(frozen=True)
class DefineItem(Command):
    item: str
    values: dict[str, Setting] = field(default_factory=dict)


@dataclass(frozen=True)
class Handling(Command):
    who: str
    item: str
    count: int = 1


@dataclass(frozen=True)
class Give(Handling):
    others: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Take(Handling):
    others: list[str] = field(default_factory=list)


class Buy(Handling):
    pass


class Use(Handling):
    pass


class Drop(Handling):
    pass


class Stow(Handling):
    pass


@dataclass(frozen=True)
class Hand(Handling):
    to: str = field(kw_only=True)


@dataclass(frozen=True)
class Approve(Command):
    """Answers the character's oldest request to use an item, or the one for `item`."""

    who: str
    approved: bool = True
    item: str | None = None


# Corrections and consent


@dataclass(frozen=True)
class Undo(Command):
    entry: int | None = None


@dataclass(frozen=True)
class Amend(Command):
    """What is left out stays as it was. `who` picks one roll of an entry that has several, and `by` really made it.

    With no `entry`, it is the latest.
    """

    entry: int | None
    action: str | None = None
    target: str | None = None
    stat: str | None = None
    bonus: int | None = None
    inputs: dict[str, int] = field(default_factory=dict)
    faces: list[int] | None = None
    who: str | None = None
    by: str | None = None
    others: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Answer(Command):
    """Agrees to or declines a proposal, by its entry number; by default the latest that awaits the speaker."""

    agreed: bool = True
    entry: int | None = None


@dataclass(frozen=True)
class Invite(Command):
    who: str


@dataclass(frozen=True)
class Revoke(Command):
    who: str


# Questions, which change nothing


class Question(Command):
    pass


@dataclass(frozen=True)
class Status(Question):
    people: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Log(Question):
    count: int = 20


class Standings(Question):
    pass


class Shop(Question):
    pass


@dataclass(frozen=True)
class Help(Question):
    topic: str = ""


@dataclass(frozen=True)
class SceneOdds(Question, InScene):
    """`thorough` may take many seconds, so only the keeper can ask for it."""

    thorough: bool = False


@dataclass(frozen=True)
class ActionOdds(Question):
    act: Act


@dataclass(frozen=True)
class DiceOdds(Question):
    expression: str


@dataclass(frozen=True)
class Tune(Question, InScene):
    """The hit points for each enemy that give the first side `chance` to win, or a fight of `rounds`."""

    chance: float | None = None
    rounds: float | None = None


@dataclass(frozen=True)
class Luck(Question):
    people: list[str] = field(default_factory=list)
