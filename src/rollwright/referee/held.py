"""A table that is held for one speaker, and what it shows them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rollwright.dice import Source
from rollwright.game import commands as c
from rollwright.game.model.draft import Draft
from rollwright.game.model.entries import NOTICE, Entry
from rollwright.game.model.facts import Ended
from rollwright.game.model.records import Scene
from rollwright.game.model.state import State
from rollwright.referee.speakers import PLAYER, Speaker
from rollwright.store.database import Write
from rollwright.store.log import Log
from rollwright.store.members import Members
from rollwright.views.readers import Reader, View

_LOOKED_THROUGH = 500


@dataclass
class Decision:
    """Entries to commit, with the rows that go with them and whatever else the reply should hold."""

    entries: list[Entry]
    also: Sequence[Write] = ()
    extra: View = field(default_factory=dict)
    unstored: View = field(default_factory=dict)
    """Parts of the reply that must never reach the database."""


@dataclass
class HeldTable:
    """A table at its latest state, under its lock, for one speaker."""

    state: State
    log: Log
    speaker: Speaker
    dice: Source

    @property
    def reader(self) -> Reader:
        return self.speaker.reader(self.state)

    @property
    def known(self) -> State:
        """The state without the characters of whom the speaker knows nothing. Read names and list people from this."""
        return self.reader.known(self.state)

    @property
    def members(self) -> Members:
        return Members(self.log.database, self.log.id)

    def meant_scene(self) -> str | None:
        """The scene of a line that names no character. It may be over."""
        if scene := self.speaker.own_scene(self.state):
            return scene
        if self.speaker.place:
            return next((ended["scene"] for ended in self.log.finished(place=self.speaker.place)), None)
        return self.state.last_scene

    def shown(self, scene: str | None) -> str | Ended | None:
        """A scene as views take it: its id while it runs, then its `ended` fact."""
        return scene if scene is None or self.state.running(scene) else next(iter(self.log.finished(scene=scene)), None)

    @property
    def is_confined(self) -> bool:
        """In a channel, players are shown only that channel's play, since another channel may be private."""
        return bool(self.speaker.place) and not self.speaker.rules_table(self.state)

    def may_watch(self, scene: Scene) -> bool:
        if not self.is_confined or scene.place in (None, self.speaker.place):
            return True
        return self.reader.plays_any(self.state, scene.members)

    def recent(self, limit: int) -> list[Entry]:
        """The latest entries that belong where the speaker is, oldest first."""
        if not self.is_confined:
            return self.log.page(limit=limit)
        scene = self.meant_scene()
        here = [e for e in self.log.page(limit=_LOOKED_THROUGH) if not e.scene and e.place == self.speaker.place]
        here += self.log.page(scene=scene, limit=limit) if scene else []
        return sorted(here, key=lambda entry: entry.number)[-limit:] if limit else []

    def draft(self, request: c.Request, dice: Source | None = None) -> Draft:
        draft = Draft(self.state, request, dice or self.dice, self.speaker.member)
        draft.owner = self.speaker.member if self.speaker.role == PLAYER else None
        return draft

    def notice(self, draft: Draft, command: c.Command, scene: str | None = None) -> Entry:
        """An entry that is no part of the story, and cannot be undone."""
        entry = draft.entry(command)
        entry.role, entry.scene, entry.reads = NOTICE, scene if self.state.running(scene) else None, {}
        return entry
