"""One entry in the making: changes laid over a state, which stays as it was."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, cast

from rollwright.dice import Source
from rollwright.errors import Refusal
from rollwright.game.commands import Command, Request
from rollwright.game.model.entries import THE_GM, Entry, Event
from rollwright.game.model.facts import Fact
from rollwright.game.model.records import Character, Scene, T, World
from rollwright.game.model.state import State
from rollwright.names import fold
from rollwright.rules import Rulebook

_UNREAD = object()


def no_dice(count: int, low: int, high: int) -> list[int]:
    raise Refusal("Nothing is rolled here.")


class Part(NamedTuple):
    """A character's part in an entry. Someone else may keep score for them, unless it is `personal`."""

    who: str
    personal: bool


class Draft(World):
    """It notes each field that is read, which is how an undo knows what depends on what."""

    def __init__(self, state: State, request: Request, dice: Source = no_dice, member: str | None = None) -> None:
        self.state, self.dice, self.member = state, dice, member
        self.number = state.head + 1
        self.forced, self.secret = request.force, request.secret
        self.replaying = False
        self.owner: str | None = None
        """The member who plays any character that this entry creates."""
        self.also_seen_by: list[str] = []
        """Of a secret, besides whoever types it and the GM."""
        self.parts: list[Part] = []
        self.by_fiat = False
        """Something has been changed outside every part, which is to say on the speaker's word alone."""
        self.why_fiat = ""
        self._depth = 0
        self.scene_id: str | None = None
        self.facts: list[Fact] = []
        self.warnings: list[str] = []
        self.changes: dict[str, dict[str, Any]] = {}
        self._reads: dict[str, set[str]] = defaultdict(set)
        self._known: dict[tuple[str, str], Any] = {}
        self._scenes: dict[str, Scene] = {}
        self._names: dict[str, str] = {}
        self._named: dict[str, str] = {}

    def get(self, subject: str, field: str) -> Any:
        if (value := self._known.get((subject, field), _UNREAD)) is _UNREAD:
            self._reads[subject].add(field)
            value = self._known[subject, field] = self.state.get(subject, field)
        return value

    def read(self, field: str) -> list[str]:
        """The subjects whose field of this name has been read."""
        return [subject for subject, fields in self._reads.items() if field in fields]

    def put(self, subject: str, field: str, value: Any) -> None:
        self.changes.setdefault(subject, {})[field] = self._known[subject, field] = value
        self.by_fiat |= not self._depth

    @contextmanager
    def by_the_rules(self, *people: str, personal: bool = True) -> Iterator[None]:
        """What changes inside is what the rules make of these characters' own doing. Permissions go by this."""
        if not self._depth:
            self.parts += [Part(who, personal) for who in people]
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1

    def overrule(self, reason: str) -> None:
        """Mark something inside a part as more than the character's own doing. A player is told the reason."""
        self.by_fiat, self.why_fiat = True, reason

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """A refusal inside leaves the draft as it was, apart from what has been read."""
        changes = {subject: dict(fields) for subject, fields in self.changes.items()}
        told, warned, scene_id = len(self.facts), len(self.warnings), self.scene_id
        try:
            yield
        except Refusal:
            self.changes, self.scene_id, self._scenes = changes, scene_id, {}
            self._known = {(s, field): value for s, fields in changes.items() for field, value in fields.items()}
            del self.facts[told:], self.warnings[warned:]
            raise

    def character(self, who: str) -> Character:
        # Someone who has since been erased still made the rolls that are replayed.
        character = Character(self, who)
        return character if self.replaying and character.name_reference else super().character(who)

    def running(self, scene: str | None) -> Scene | None:
        found = super().running(scene)
        return found and self._scenes.setdefault(found.id, found)

    def fields(self, subject: str) -> dict[str, Any]:
        fields = self.state.things.get(subject, {}) | self.changes.get(subject, {})
        return {field: value for field, value in fields.items() if value is not None}

    def remove(self, subject: str) -> None:
        for field in self.fields(subject):
            self.put(subject, field, None)

    def subjects(self, kind: str) -> list[str]:
        known = dict.fromkeys([*self.state.subjects(kind), *(s for s in self.changes if s[0] == kind)])
        return [subject for subject in known if subject not in self.changes or self.fields(subject)]

    def text(self, reference: str) -> str:
        return self._names.get(reference) or self.state.text(reference)

    def rulebook(self, digest: str) -> Rulebook:
        return self.state.rulebook(digest)

    def derived(self, subject: str, build: Callable[..., T], *parts: object) -> T:
        return self.state.derived(subject, build, *parts)

    def find(self, name: str) -> str | None:
        return self._named.get(fold(name)) or self.state.find(name)

    @property
    def names_given(self) -> int:
        return len(self._names)

    def christen(self, who: str, name: str) -> None:
        reference = f"{self.number}.{len(self._names)}"
        self._names[reference], self._named[fold(name)] = name, who
        self.put(who, "name", reference)

    def tell(self, fact: Fact) -> None:
        self.by_fiat |= not self._depth
        self.facts.append(cast(Fact, {key: value for key, value in fact.items() if value is not None}))

    def warn(self, text: str) -> None:
        if text not in self.warnings:
            self.warnings.append(text)

    def forbid(self, reason: str) -> None:
        """A refusal by the rules, which `force` overrides."""
        if not self.forced:
            raise Refusal(reason)
        self.warn(f"Forced: {reason}")

    def meant_scene(self, scene_id: str | None) -> Scene:
        if (scene := self.running(scene_id)) is None:
            running = self.scenes()
            hint = (
                f"Turn to one with: status {self.name(running[-1].present[0])}" if running else "Begin one with start."
            )
            raise Refusal(f"No scene is running here. {hint}")
        self.scene_id = scene.id
        return scene

    def entry(self, command: Command) -> Entry:
        events = [
            Event(subject, field, before, after)
            for subject, fields in self.changes.items()
            for field, after in fields.items()
            if (before := self.state.get(subject, field)) != after
        ]
        return Entry(
            self.number,
            Request(command, self.forced, self.secret),
            member=self.member,
            scene=self.scene_id,
            facts=self.facts,
            events=events,
            reads={subject: sorted(fields) for subject, fields in self._reads.items()},
            names=self._names,
            warnings=self.warnings,
            seen_by=self.audience() if self.secret else None,
        )

    def audience(self) -> list[str]:
        members = [THE_GM if self.state.table.has_gm else None, self.member, *self.also_seen_by]
        return list(dict.fromkeys(filter(None, members)))
