"""A state that holds only who is still in play. The retired, and names no longer used, are read when asked for."""

import json
import re
from collections.abc import Callable
from typing import Any

from sqlalchemy import bindparam, select

from rollwright.game.model.entries import Event
from rollwright.game.model.records import CHARACTER, Character
from rollwright.game.model.state import State
from rollwright.store import codec
from rollwright.store.database import Database, Prepared
from rollwright.store.failures import Damaged
from rollwright.store.schema import names, retired

MOST_RETIRED_HELD = 32
_MOST_LOADED = 1000
_CHARACTER_ID = re.compile(rf"{CHARACTER}([0-9]+)\.[0-9]+")
_RETIRED = Prepared(
    select(retired.c.body, retired.c.checksum).filter_by(table_id=bindparam("table"), who=bindparam("key"))
)
_NAME = Prepared(select(names.c.text).filter_by(table_id=bindparam("table"), reference=bindparam("key")))


class _LazyDict(dict[str, Any]):
    """A dict that asks `load` for a key that it lacks. Only what is written to it is listed or counted."""

    def __init__(self, held: dict[str, Any], load: Callable[[str], Any]) -> None:
        super().__init__(held)
        self._load = load
        self._loaded: dict[str, Any] = {}
        # Deleted here, though the database may not know yet.
        self._deleted: set[str] = set()

    def get(self, key: str, default: Any = None, /) -> Any:
        if (value := super().get(key)) is None and key not in self._deleted:
            if key not in self._loaded:
                if len(self._loaded) > _MOST_LOADED:
                    self._loaded.clear()
                self._loaded[key] = self._load(key)
            value = self._loaded[key]
        return default if value is None else value

    def __missing__(self, key: str) -> Any:
        if (value := self.get(key)) is None:
            raise KeyError(key)
        return value

    def __contains__(self, key: object) -> bool:
        return isinstance(key, str) and self.get(key) is not None

    def setdefault(self, key: str, default: Any = None, /) -> Any:
        self[key] = value = self.get(key, default)
        return value

    def __delitem__(self, key: str) -> None:
        super().__delitem__(key)
        self._deleted.add(key)

    def trust_database(self) -> None:
        self._loaded.clear()
        self._deleted.clear()

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


class StoredState(State):
    """A retired character's row may be ahead of this state. That is harmless: events carry whole values, so
    catching up writes every field in which the two differ.
    """

    things: _LazyDict
    names: _LazyDict

    def __init__(self, database: Database, table_id: str, snapshot: dict[str, Any] | None = None) -> None:
        snapshot = snapshot or {}
        self._database, self._table_id = database, table_id
        self.snapshot_at = self.tidied_at = head = snapshot.get("head", 0)
        self.head_time: float = snapshot.get("time", 0.0)
        """Tells this history from another of the same length, as after a restore."""
        super().__init__(head=head)
        self.things = _LazyDict(snapshot.get("things", {}), self._read_retired)
        self.names = _LazyDict(snapshot.get("names", {}), self._read_name)
        self.last_scene = snapshot.get("last_scene")
        for subject in self.things:
            self._index(subject)

    def get(self, subject: str, field: str) -> Any:
        thing = dict.get(self.things, subject) or (subject[:1] == CHARACTER and self.things.get(subject))
        return thing.get(field) if thing else None

    def text(self, reference: str) -> str:
        text: str | None = dict.get(self.names, reference)
        if text is None and (text := self.names.get(reference)):
            self.names[reference] = text  # The index of names must find the same text again.
        return text or codec.ERASED

    def tidy(self) -> None:
        """Let go of what play no longer needs. Every entry so far must be in the database, or on its way."""
        leaving = [who for who, thing in self.things.items() if thing.get("retired")]
        if len(leaving) > MOST_RETIRED_HELD:
            fields = [(who, field) for who in leaving for field in self.things[who] if field != "retired"]
            fields += [(who, "retired") for who in leaving]
            self.change(Event(who, field, None, None) for who, field in fields)
            self.forget_old_names()
        self.things.trust_database()
        self.tidied_at = self.head

    def forget_old_names(self) -> None:
        in_use = {thing.get("name") for thing in self.things.values() if not thing.get("retired")}
        self.names = _LazyDict({ref: text for ref, text in self.names.items() if ref in in_use}, self._read_name)

    def snapshot(self) -> dict[str, Any]:
        self.tidy()
        held = {"things": self.things, "names": self.names, "last_scene": self.last_scene}
        return {"head": self.head, "time": self.head_time, **held}

    def retired_players(self) -> list[Character]:
        rows = self._database.rows(select(retired.c.who, retired.c.body).filter_by(table_id=self._table_id))
        stored = [row.who for row in rows if not json.loads(row.body).get("npc")]
        everyone = (Character(self, who) for who in dict.fromkeys([*stored, *self.subjects(CHARACTER)]))
        return [one for one in everyone if one.retired and not one.npc and one.name != codec.ERASED]

    def _read_retired(self, who: str) -> Any:
        # An id holds the number of the entry that made the character, and the newest are always in memory.
        if not (match := _CHARACTER_ID.fullmatch(who)) or int(match[1]) > self.tidied_at:
            return None
        for body, checksum in self._database.fetch(_RETIRED, {"table": self._table_id, "key": who}):
            if not codec.intact(body, checksum):
                raise Damaged("The record of a retired character")
            return json.loads(body)
        return None

    def _read_name(self, reference: str) -> str | None:
        rows = self._database.fetch(_NAME, {"table": self._table_id, "key": reference}) if reference else []
        return rows[0][0] if rows else None
