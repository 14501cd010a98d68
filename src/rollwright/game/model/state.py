"""A table as it stands: subjects with fields, changed only by events."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from copy import copy
from typing import Any, Self, cast

from rollwright.errors import Refusal
from rollwright.game.model.entries import Entry, Event
from rollwright.game.model.records import CHARACTER, Character, T, World
from rollwright.names import fold
from rollwright.rules import Rulebook

_NUMBERED = re.compile(r"(.+) ([0-9]{1,9})")
Things = dict[str, dict[str, Any]]


class State(World):
    """Field values are JSON and are never changed in place, so a shallow copy is a snapshot."""

    def __init__(self, things: Things | None = None, names: dict[str, str] | None = None, head: int = 0) -> None:
        self.things: Things = things or {}
        self.names = names or {}
        self.head = head
        self.rulebooks: dict[str, Rulebook] = {}
        self.last_scene: str | None = None
        self.by_name: dict[str, str] = {}
        self.mobs: dict[str, dict[str, int]] = {}
        """For each name that numbered npcs share, their ids and numbers."""
        self.first_names: dict[str, set[str]] = {}
        self.offstage: set[str] = set()
        self._namesakes: dict[str, list[str]] = {}
        """Those whose name someone else has too, as can happen in the middle of a correction."""
        self._unknown: set[str] = set()
        self._kinds: dict[str, dict[str, None]] = defaultdict(dict)
        self._memos: dict[str, dict[object, Any]] = {}
        self._derived: dict[str, dict[object, tuple[tuple[object, ...], object]]] = {}
        for subject in self.things:
            self._index(subject)

    def get(self, subject: str, field: str) -> Any:
        thing = self.things.get(subject)
        return thing.get(field) if thing else None

    def subjects(self, kind: str) -> list[str]:
        return list(self._kinds[kind])

    def text(self, reference: str) -> str:
        return self.names.get(reference, "(erased)")

    def rulebook(self, digest: str) -> Rulebook:
        return self.rulebooks[digest]

    def derived(self, subject: str, build: Callable[..., T], *parts: object) -> T:
        known = self._derived.setdefault(subject, {})
        # Parts that have not been replaced are the same objects, which makes the comparison quick.
        if build not in known or known[build][0] != parts:
            known[build] = parts, build(*parts)
        return cast(T, known[build][1])

    def memo(self, subject: str) -> dict[object, Any]:
        """A place to keep what has been worked out about a subject. It is emptied when the subject changes."""
        if (memo := self._memos.get(subject)) is None:
            memo = self._memos[subject] = {}
        return memo

    def find(self, name: str) -> str | None:
        return self.by_name.get(fold(name))

    def retired_players(self) -> list[Character]:
        return [one for who in self.subjects(CHARACTER) if (one := Character(self, who)).retired and not one.npc]

    def apply(self, entry: Entry) -> None:
        self.names.update(entry.names)
        self.change(entry.events)
        self.head = entry.number
        self.last_scene = entry.scene or self.last_scene

    def change(self, events: Iterable[Event]) -> None:
        for subject, field, _, after in events:
            self._memos.pop(subject, None)
            thing = self.things.setdefault(subject, {})
            renamed = not thing or field in ("name", "retired", "npc", "offstage")
            if renamed:
                self._unindex(subject)
            if after is None:
                thing.pop(field, None)
            else:
                thing[field] = after
            if not thing:
                del self.things[subject]
                self._derived.pop(subject, None)
                self._kinds[subject[0]].pop(subject, None)
            elif renamed:
                self._index(subject)

    def _active_name(self, subject: str) -> str | None:
        thing = self.things[subject]
        active = subject[0] == CHARACTER and "name" in thing and not thing.get("retired")
        return fold(self.text(thing["name"])) if active else None

    def _index(self, subject: str) -> None:
        self._kinds[subject[0]][subject] = None
        if name := self._active_name(subject):
            if (other := self.by_name.get(name, subject)) != subject:
                self._namesakes.setdefault(name, []).append(other)
            self.by_name[name] = subject
            if self.things[subject].get("offstage"):
                self.offstage.add(subject)
            if " " in name:
                self.first_names.setdefault(name.split()[0], set()).add(subject)
            if self.things[subject].get("npc") and (match := _NUMBERED.fullmatch(name)):
                self.mobs.setdefault(match[1], {})[subject] = int(match[2])

    def _unindex(self, subject: str) -> None:
        if name := self._active_name(subject):
            holders = [*self._namesakes.pop(name, ()), self.by_name.pop(name, subject)]
            others = [who for who in holders if who != subject]
            if others:
                self.by_name[name] = others.pop()
            if others:
                self._namesakes[name] = others
            self.offstage.discard(subject)
            self.first_names.get(name.split()[0], set()).discard(subject)
            if (match := _NUMBERED.fullmatch(name)) and match[1] in self.mobs:
                self.mobs[match[1]].pop(subject, None)
                if not self.mobs[match[1]]:
                    del self.mobs[match[1]]

    @property
    def shared_names(self) -> list[str]:
        return [self.name(self.by_name[name]) for name in self._namesakes]

    def character(self, who: str) -> Character:
        if who in self._unknown:
            raise Refusal("That character is no longer at this table.")
        return super().character(who)

    def without(self, people: set[str]) -> Self:
        """For reading only: the same state, in which these characters cannot be found or listed."""
        if not people:
            return self
        known = copy(self)
        known._unknown = people
        known.by_name = {name: who for name, who in self.by_name.items() if who not in people}
        known.first_names = {word: named - people for word, named in self.first_names.items()}
        mobs = {name: {who: n for who, n in mob.items() if who not in people} for name, mob in self.mobs.items()}
        known.mobs = {name: mob for name, mob in mobs.items() if mob}
        listed = {who: None for who in self._kinds[CHARACTER] if who not in people}
        known._kinds = self._kinds | {CHARACTER: listed}
        return known

    def excerpt(self, subjects: Iterable[str]) -> "State":
        """A copy of some subjects and the table's settings, which later entries leave alone."""
        things = {subject: dict(self.things[subject]) for subject in ("table", *subjects) if subject in self.things}
        names = {thing["name"]: self.text(thing["name"]) for s, thing in things.items() if s[0] == CHARACTER}
        part = State(things, names, self.head)
        part.rulebooks = dict(self.rulebooks)
        return part
