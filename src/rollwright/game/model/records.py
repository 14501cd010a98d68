"""Typed access to the subjects of a table. The first letter of a subject's id is its kind."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any, Generic, TypeVar

from rollwright.errors import Refusal
from rollwright.names import fold, listing
from rollwright.rules import Rulebook, Rules, scenes
from rollwright.rules.parts import Setting

CHARACTER, SCENE, ITEM, PROPOSAL = "c", "s", "i", "p"
T = TypeVar("T")


class World(ABC):
    """A table's state, or a draft of changes to it."""

    @abstractmethod
    def get(self, subject: str, field: str) -> Any: ...

    @abstractmethod
    def subjects(self, kind: str) -> list[str]: ...

    @abstractmethod
    def text(self, reference: str) -> str: ...

    @abstractmethod
    def rulebook(self, digest: str) -> Rulebook: ...

    @abstractmethod
    def find(self, name: str) -> str | None:
        """The id of the character, not retired, who has this name."""

    def put(self, subject: str, field: str, value: Any) -> None:
        raise TypeError("Only a draft can be changed.")

    @property
    def table(self) -> "TableRecord":
        return TableRecord(self, "table")

    @property
    def ask(self) -> "OpenAsk":
        return OpenAsk(self, "ask")

    @property
    def rules(self) -> Rules:
        return self.rulebook(self.table.digest).rules

    def character(self, who: str) -> "Character":
        character = Character(self, who)
        if who[:1] != CHARACTER or not character.name_reference or character.retired:
            raise Refusal("That character is no longer at this table.")
        return character

    def characters(self) -> list["Character"]:
        """Everyone who has not retired, oldest first. This takes time in proportion to the table."""
        ids = sorted(self.subjects(CHARACTER), key=lambda who: [int(part) for part in who[1:].split(".")])
        return [character for who in ids if not (character := Character(self, who)).retired]

    def party(self) -> list[str]:
        here = [who for who in self.get("roll call", "here") or [] if not Character(self, who).retired]
        return here or [character.id for character in self.characters() if not character.npc]

    def scenes(self) -> list["Scene"]:
        """Those that are running, oldest first."""
        return [Scene(self, scene) for scene in sorted(self.subjects(SCENE), key=lambda scene: int(scene[1:]))]

    def running(self, scene: str | None) -> "Scene | None":
        return Scene(self, scene) if scene and scene[0] == SCENE and self.get(scene, "type") else None

    def item(self, name: str) -> "Item":
        return Item(self, f"{ITEM}:{fold(name)}")

    def items(self) -> list["Item"]:
        return [item for subject in sorted(self.subjects(ITEM)) if (item := Item(self, subject)).name]

    def proposals(self, *, lapsed_too: bool = False) -> list["Proposal"]:
        every = [Proposal(self, subject) for subject in self.subjects(PROPOSAL)]
        return sorted((proposal for proposal in every if lapsed_too or not proposal.lapsed), key=lambda p: p.entry)

    def name(self, who: str) -> str:
        """A character's name; a side's name is itself."""
        reference = self.get(who, "name")
        return self.text(reference) if reference else who

    def name_list(self, people: list[str]) -> str:
        return listing(map(self.name, people))


class Field(Generic[T]):
    """A stored field. Its default is not stored, and like any value must be replaced, never changed in place."""

    def __init__(self, default: T, stored_as: str | None = None) -> None:
        self.default, self.name = default, stored_as or ""

    def __set_name__(self, _: type, name: str) -> None:
        self.name = self.name or name

    def __get__(self, record: "Record", _: type) -> T:
        value: T | None = record.world.get(record.id, self.name)
        return self.default if value is None else value

    def __set__(self, record: "Record", value: T) -> None:
        record.world.put(record.id, self.name, None if value == self.default else value)


class Record:
    __slots__ = ("id", "world")

    def __init__(self, world: World, subject: str) -> None:
        self.world, self.id = world, subject


class TableRecord(Record):
    digest = Field("", "rules")
    options = Field[dict[str, Setting]]({})

    @property
    def has_gm(self) -> bool:
        return bool(self.options.get("gm", self.world.rules.gm))

    @property
    def report_dice(self) -> bool:
        return bool(self.options.get("report_dice"))


class OpenAsk(Record):
    action = Field("")
    stat = Field[str | None](None)
    secret = Field(False)
    people = Field[list[str]]([])

    def owes(self, who: str) -> bool:
        # A field for each, so that one answer does not depend on another.
        return bool(self.world.get(self.id, f"owes {who}"))

    def set_owing(self, who: str, owing: bool) -> None:
        self.world.put(self.id, f"owes {who}", owing or None)

    @property
    def waiting(self) -> list[str]:
        return [who for who in self.people if self.owes(who)]


class Character(Record):
    name_reference = Field("", "name")
    npc = Field(False)
    retired = Field(False)
    revealed = Field(False)
    owner = Field[str | None](None)
    sheet = Field[dict[str, int]]({})
    statuses = Field[list[str]]([])
    items = Field[dict[str, int]]({})
    boosts = Field[list[dict[str, Any]]]([])
    """Items in effect: `item`, `bonus`, `stat`, `lasts`."""
    requests = Field[list[str]]([])
    """Items whose use awaits approval."""
    plans = Field[list[str]]([])
    """Actions that a bare roll means, the latest first."""
    scene_id = Field[str | None](None, "scene")
    """The last scene, which may be over."""
    wins = Field(0)
    losses = Field(0)
    draws = Field(0)

    @property
    def name(self) -> str:
        return self.world.text(self.name_reference)

    @property
    def scene(self) -> "Scene | None":
        return self.world.running(self.scene_id)

    @property
    def rules(self) -> Rules:
        return scene.rules if (scene := self.scene) else self.world.rules

    def habit(self, action: str, aspect: str) -> str | None:
        """The `stat` or `target` last used or planned for an action."""
        habit: str | None = self.world.get(self.id, f"{aspect} for {action}")
        return habit

    def set_habit(self, action: str, aspect: str, value: str | None) -> None:
        self.world.put(self.id, f"{aspect} for {action}", value)


class Scene(Record):
    last_cycle: tuple[object, list[Any]] = (None, [])
    """What `turns.cycle` last worked out, and from what. One line asks for it many times."""
    type = Field("")
    digest = Field("", "rules")
    options = Field[dict[str, Setting]]({})
    place = Field[str | None](None)
    members = Field[list[str]]([])
    """In posting order, with those who have left."""
    sides = Field[dict[str, str]]({})
    """Each member's side. Where the rules name none, everyone is a side, named by their id."""
    gone = Field[list[str]]([])
    first = Field[str | None](None)
    """The side that starts; None until an opening roll decides."""
    turn = Field("")
    round = Field(1)
    done = Field[list[str]]([])
    throws = Field[dict[str, dict[str, Any]]]({})
    """Rolls that wait for the rest of their exchange."""
    values = Field[dict[str, int]]({})
    """Scores, counters and rolls owed, under "ID KEY"."""
    used = Field[dict[str, list[str]]]({})
    """The stats used so far, under "ID ACTION"."""
    leads = Field[dict[str, dict[str, Any]]]({})
    """Rolls that may still be followed up, as by a pet."""

    @cached_property
    def rules(self) -> Rules:
        return self.world.rulebook(self.digest).rules

    @cached_property
    def kind(self) -> scenes.SceneRules:
        return self.rules.scenes[self.type]

    @property
    def present(self) -> list[str]:
        gone = self.gone
        return [who for who in self.members if who not in gone]

    @property
    def teams(self) -> dict[str, list[str]]:
        """Those present, by side."""
        teams: dict[str, list[str]] = {side: [] for side in self.kind.sides}
        sides = self.sides
        for who in self.present:
            teams.setdefault(sides[who], []).append(who)
        return teams


class Item(Record):
    name = Field("", "title")
    """Empty for a keepsake, which nobody has defined."""
    bonus = Field(0)
    stat = Field[str | None](None)
    lasts = Field("roll")
    heal = Field(0)
    price = Field[int | None](None)
    volume = Field(0.0)
    living = Field(False)
    stowed = Field(False)
    """A player invented a keepsake of this name."""


class Proposal(Record):
    """A request that waits for others to agree: all those it `needs`, or with `any_one` just one."""

    entry = Field(0)
    by = Field[str | None](None)
    needs = Field[list[str]]([])
    any_one = Field(False)
    premises = Field[list[list[Any]]]([])
    """Subject, field and value. It lapses when one stops holding, since it would then do something else."""

    def anchor(self, scene: Scene | None, *, turn: bool) -> None:
        fields = [(scene.id, field) for field in ("type", *(("round", "turn") if turn else ()))] if scene else []
        fields += [("ask", f"owes {who}") for who in self.world.ask.waiting[:1]]
        self.premises = [[subject, field, self.world.get(subject, field)] for subject, field in fields]

    @property
    def lapsed(self) -> bool:
        return any(self.world.get(subject, field) != value for subject, field, value in self.premises)
