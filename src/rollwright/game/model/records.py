"""Typed access to the subjects of a table. The first letter of a subject's id is its kind."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar, cast

from rollwright.errors import Refusal
from rollwright.game.engine.lineup import Lineup
from rollwright.game.engine.moves import Boost
from rollwright.game.engine.opening import OPENING
from rollwright.game.engine.program import Program
from rollwright.game.model.facts import Held
from rollwright.game.model.fields import Field
from rollwright.game.model.rolls import Change, Debt, LateDebt, PendingRoll, StoredLead
from rollwright.names import fold, listing
from rollwright.rules import Rulebook, Rules
from rollwright.rules.parts import Setting
from rollwright.rules.scenes import SceneRules
from rollwright.rules.system import USUAL_BONUS_LIMIT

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

    @abstractmethod
    def derived(self, subject: str, build: Callable[..., T], *parts: object) -> T:
        """`build(*parts)`, kept for as long as the subject's parts stay the same."""

    def put(self, subject: str, field: str, value: Any) -> None:
        raise TypeError("Only a draft can be changed.")

    @property
    def table(self) -> "TableRecord":
        return TableRecord(self, "table")

    @property
    def ask(self) -> "OpenAsk":
        return OpenAsk(self, "ask")

    @property
    def roll_call(self) -> "RollCall":
        return RollCall(self, "roll call")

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
        here = [who for who in self.roll_call.here if not Character(self, who).retired]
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


class Record:
    __slots__ = ("id", "world")

    def __init__(self, world: World, subject: str) -> None:
        self.world, self.id = world, subject


class TableRecord(Record):
    digest = Field("rules", "")
    options = Field[dict[str, Setting]]("options", {})

    @property
    def has_gm(self) -> bool:
        return bool(self.options.get("gm", self.world.rules.gm))

    @property
    def report_dice(self) -> bool:
        return bool(self.options.get("report_dice"))

    @property
    def bonus_limit(self) -> int:
        return int(self.options.get("bonus_limit", USUAL_BONUS_LIMIT))

    def seat_of(self, member: str) -> str:
        """The member whose seat this one's has been joined to, or else themselves."""
        while heir := self.world.get("joined seats", member):
            member = heir
        return member

    def join_seats(self, member: str, heir: str) -> None:
        self.world.put("joined seats", member, heir)

    def is_revealed(self, entry: int) -> bool:
        return bool(self.world.get("revealed", str(entry)))

    def reveal(self, entry: int) -> None:
        self.world.put("revealed", str(entry), True)


class RollCall(Record):
    here = Field[list[str]]("here", [])


class OpenAsk(Record):
    action = Field("action", "")
    stat = Field[str | None]("stat", None)
    secret = Field("secret", False)
    asker = Field[str | None]("asker", None)
    """The member who may see the answers to a secret ask."""
    people = Field[list[str]]("people", [])

    def owes(self, who: str) -> bool:
        # A field for each, so that one answer does not depend on another.
        return bool(self.world.get(self.id, f"owes {who}"))

    def set_owing(self, who: str, owing: bool) -> None:
        self.world.put(self.id, f"owes {who}", owing or None)

    @property
    def waiting(self) -> list[str]:
        return [who for who in self.people if self.owes(who)]


class Character(Record):
    name_reference = Field("name", "")
    npc = Field("npc", False)
    retired = Field("retired", False)
    revealed = Field("revealed", False)
    offstage = Field("offstage", False)
    """An npc who has not yet appeared, and of whom the players know nothing."""
    owner = Field[str | None]("owner", None)
    vacated = Field("vacated", False)
    """Their player's key was revoked. The host may play them on, but does not speak for their past."""
    sheet = Field[dict[str, int]]("sheet", {})
    statuses = Field[list[str]]("statuses", [])
    items = Field[dict[str, int]]("items", {})
    boosts = Field[list[Boost]]("boosts", [])
    """Items that have been used and are still in effect."""
    debts = Field[list[Debt]]("debts", [])
    """Rolls called for outside a scene."""
    requests = Field[list[str]]("requests", [])
    """Items whose use awaits approval."""
    bought = Field[list[str]]("bought", [])
    """Items that had a price while they were held. They need approval even once it is cleared."""
    approved = Field[list[str]]("approved", [])
    """Items that work while held, and have had their approval."""
    plans = Field[list[str]]("plans", [])
    """Actions that a bare roll means, the latest first."""
    scene_id = Field[str | None]("scene", None)
    """The last scene, which may be over."""
    wins = Field("wins", 0)
    losses = Field("losses", 0)
    draws = Field("draws", 0)

    @property
    def name(self) -> str:
        return self.world.text(self.name_reference)

    @property
    def scene(self) -> "Scene | None":
        return self.world.running(self.scene_id)

    @property
    def rules(self) -> Rules:
        return scene.rules if (scene := self.scene) else self.world.rules

    @property
    def at_stake(self) -> bool:
        """In a scene, or with a roll to make."""
        return bool(self.scene or self.debts or self.world.ask.owes(self.id))

    def needs_approval(self, item: "Item") -> bool:
        from_the_shop = item.price is not None or item.name in self.bought
        return from_the_shop and self.world.rules.pouch.approval and self.world.table.has_gm

    def awaits_approval(self, item: "Item") -> bool:
        """Of an item that works while it is held."""
        return item.lasts == "always" and item.name not in self.approved and self.needs_approval(item)

    def track(self, key: str) -> Held | None:
        """None while it is at its start."""
        return cast(Held | None, self.world.get(self.id, f"track {key}"))

    def set_track(self, key: str, value: Held | None) -> None:
        self.world.put(self.id, f"track {key}", value)

    def stat_for(self, action: str) -> str | None:
        """The one last used or planned."""
        return cast(str | None, self.world.get(self.id, f"stat for {action}"))

    def set_stat_for(self, action: str, stat: str | None) -> None:
        self.world.put(self.id, f"stat for {action}", stat)

    def target_for(self, action: str) -> str | None:
        """The one last chosen or planned."""
        return cast(str | None, self.world.get(self.id, f"target for {action}"))

    def set_target_for(self, action: str, target: str) -> None:
        self.world.put(self.id, f"target for {action}", target)

    def has_planned_target(self, action: str) -> bool:
        planned: bool | None = self.world.get(self.id, f"aims {action}")
        if planned is None:  # Format 1 did not tell a planned target from a remembered one.
            return action in self.plans and self.target_for(action) is not None
        return planned

    def plan(self, action: str, target: str | None) -> None:
        self.world.put(self.id, f"aims {action}", bool(target) or self.has_planned_target(action))
        self.plans = [action, *(other for other in self.plans if other != action)]
        if target:
            self.set_target_for(action, target)


class Scene(Record):
    type = Field("type", "")
    digest = Field("rules", "")
    options = Field[dict[str, Setting]]("options", {})
    place = Field[str | None]("place", None)
    members = Field[list[str]]("members", [])
    """In posting order, with those who have left."""
    sides = Field[dict[str, str]]("sides", {})
    """Each member's side. Where the rules name none, everyone is a side, named by their id."""
    gone = Field[list[str]]("gone", [])
    first = Field[str | None]("first", None)
    """The side that starts; None until an opening roll decides."""
    turn = Field("turn", "")
    """The key of the present turn; empty during an opening roll."""
    round = Field("round", 1)
    done = Field[list[str]]("done", [])
    throws = Field[dict[str, PendingRoll]]("throws", {})
    """Rolls that wait for the rest of their exchange."""
    preview = Field[list[Change]]("preview", [])
    """What those rolls have done so far. It is taken back, and done again, when the exchange is judged whole."""
    values = Field[dict[str, int]]("values", {})
    """Scores, counters and rolls owed, under "ID KEY"."""
    late = Field[list[LateDebt]]("late", [])
    """Rolls that are owed from an earlier turn. They are awaited, but hold nothing up."""
    used = Field[dict[str, list[str]]]("used", {})
    """The stats used so far, under "ID ACTION"."""
    rolled_in = Field[str]("rolled in", "")
    """The `moment` of the latest roll that was awaited."""
    _format_1_leads = Field[dict[str, StoredLead]]("leads", {})

    @cached_property
    def rules(self) -> Rules:
        return self.world.rulebook(self.digest).rules

    @cached_property
    def kind(self) -> SceneRules:
        return self.rules.scenes[self.type]

    @property
    def lineup(self) -> Lineup:
        return self.world.derived(self.id, Lineup, self.members, self.sides, self.gone, self.kind.sides)

    @property
    def program(self) -> Program:
        parts = (self.rules, self.type, self.lineup, self.first, self.options, not self.turn)
        return self.world.derived(self.id, Program, *parts)

    @property
    def turn_number(self) -> int:
        return self.program.turn_numbers[self.turn or OPENING]

    @property
    def moment(self) -> str:
        return f"{self.round} {self.turn}"

    @property
    def present(self) -> list[str]:
        return self.lineup.present

    @property
    def teams(self) -> dict[str, list[str]]:
        return self.lineup.teams

    def count(self, who: str, key: str) -> int:
        return self.values.get(f"{who} {key}", 0)

    def set_count(self, who: str, key: str, count: int) -> None:
        values = {**self.values, f"{who} {key}": count}
        if not count:
            del values[f"{who} {key}"]
        self.values = values

    def lead(self, who: str) -> StoredLead | None:
        """A roll that may still be followed up, as by a pet: one made since the turn of the latest roll began."""
        lead: StoredLead | None = self.world.get(self.id, f"lead {who}")
        if lead is None:
            return self._format_1_leads.get(who)
        return lead if lead["turn"] == self.rolled_in else None

    def set_lead(self, who: str, lead: StoredLead | None) -> None:
        self.world.put(self.id, f"lead {who}", lead)
        self._format_1_leads = {other: kept for other, kept in self._format_1_leads.items() if other != who}

    def note_roll(self) -> None:
        self.rolled_in = self.moment
        self._format_1_leads = {who: lead for who, lead in self._format_1_leads.items() if lead["turn"] == self.turn}


class Item(Record):
    name = Field("title", "")
    """Empty for a keepsake, which nobody has defined."""
    bonus = Field("bonus", 0)
    stat = Field[str | None]("stat", None)
    lasts = Field("lasts", "roll")
    actions = Field[list[str]]("actions", [])
    """Its bonus is only for these, if there are any."""
    purpose = Field[str | None]("purpose", None)
    """The scene or action that `actions` stand for."""
    heal = Field("heal", 0)
    price = Field[int | None]("price", None)
    volume = Field("volume", 0.0)
    living = Field("living", False)
    stowed = Field("stowed", False)
    """A player invented a keepsake of this name."""

    @property
    def boost(self) -> Boost:
        boost = Boost(item=self.name, bonus=self.bonus, stat=self.stat, lasts=self.lasts)
        if self.actions:
            boost["actions"] = self.actions
        return boost


class Proposal(Record):
    """A request that waits for others to agree: all those it `needs`, or with `any_one` just one."""

    entry = Field("entry", 0)
    by = Field[str | None]("by", None)
    needs = Field[list[str]]("needs", [])
    any_one = Field("any_one", False)
    offered_to = Field[str | None]("offered to", None)
    """The member who would get a character. It follows them if their seat is joined to another."""
    premises = Field[list[list[Any]]]("premises", [])
    """Subject, field and value. It lapses when one stops holding, since it would then do something else."""

    def anchor(self, scene: Scene | None, *, turn: bool) -> None:
        fields = [(scene.id, field) for field in ("type", *(("round", "turn") if turn else ()))] if scene else []
        fields += [("ask", f"owes {who}") for who in self.world.ask.waiting[:1]]
        self.premises = [[subject, field, self.world.get(subject, field)] for subject, field in fields]

    def is_about(self, subject: str) -> bool:
        return any(premise[0] == subject for premise in self.premises)

    @property
    def lapsed(self) -> bool:
        return any(self.world.get(subject, field) != value for subject, field, value in self.premises)
