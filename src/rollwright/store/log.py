"""One table's log: appending to it, loading it, and looking things up in it."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Executable, bindparam, delete, func, insert, select, update

from rollwright.errors import StorageError
from rollwright.game.entries import PLAY, Entry, Fact
from rollwright.game.state import State
from rollwright.rules import Rulebook
from rollwright.store import codec
from rollwright.store.database import Database
from rollwright.store.schema import answers, entries, finished_scenes, names, rulebooks, snapshots

CHANNEL = "rollwright"
_PAGE = 500
_SNAPSHOT_EVERY = 50
_NEWER = (
    select(entries.c.number, entries.c.format, entries.c.scene, entries.c.body)
    .where(entries.c.table_id == bindparam("table"), entries.c.number > bindparam("head"))
    .order_by(entries.c.number)
    .limit(_PAGE)
)
_ANSWER = select(answers.c.reply).where(
    *(answers.c[key] == bindparam(key) for key in ("table_id", "member", "request_id"))
)
_INSERT_ENTRY, _INSERT_ANSWER = insert(entries), insert(answers)


class Log:
    def __init__(self, database: Database, table_id: str) -> None:
        self.database, self.id = database, table_id
        self._snapshot_at = 0

    def load(self) -> State:
        """The table as it stands, from its snapshot and the entries since."""
        saved: dict[str, Any] = {}
        for number, body in self.database.rows(
            select(snapshots.c.number, snapshots.c.body).filter_by(table_id=self.id)
        ):
            try:
                saved = {"head": number, **json.loads(body)}
            except (ValueError, TypeError):
                saved = {}  # A snapshot is only a cache.
        state = State(saved.get("things"), self._names(0), saved.get("head", 0))
        state.last_scene, self._snapshot_at = saved.get("last_scene"), state.head
        state.rulebooks = self._rulebooks()
        self.catch_up(state)
        if not state.head:
            raise StorageError("That table no longer exists.")
        return state

    def catch_up(self, state: State) -> bool:
        """Apply what others have appended. False if names were erased meanwhile, so the state must be loaded anew."""
        intact = True
        while rows := self.database.rows(_NEWER, {"table": self.id, "head": state.head}):
            bodies = [codec.read_body(row) for row in rows]
            fields = {event.field for _, events in bodies for event in events}
            if "name" in fields:
                state.names.update(self._names(state.head))
            if "rules" in fields:
                state.rulebooks = self._rulebooks()
            for row, (body, events) in zip(rows, bodies, strict=True):
                if row.number != state.head + 1:
                    raise StorageError(f"Entry {state.head + 1} is missing. Restore the table from a backup.")
                state.change(events)
                state.head, state.last_scene = row.number, row.scene or state.last_scene
                intact &= all(fact["kind"] != "erased" for fact in body.get("facts", ()))
            if len(rows) < _PAGE:
                break
        return intact

    def _names(self, after: int) -> dict[str, str]:
        query = select(names.c.reference, names.c.text).where(names.c.table_id == self.id, names.c.number > after)
        return {row.reference: row.text for row in self.database.rows(query)}

    def _rulebooks(self) -> dict[str, Rulebook]:
        rows = self.database.rows(select(rulebooks).filter_by(table_id=self.id))
        return {row.digest: Rulebook(row.source, row.document, row.origin) for row in rows}

    def keep_rulebook(self, rulebook: Rulebook) -> Executable:
        return insert(rulebooks).values(table_id=self.id, digest=rulebook.digest, **vars(rulebook))

    def append(
        self,
        added: Sequence[Entry],
        state: State,
        also: Sequence[Executable] = (),
        answer: tuple[str, str, Any] | None = None,
    ) -> None:
        """Commit entries, all or none, with the rows that go with them. `state` already has them applied.

        The key (table, number) makes a writer who has missed an entry fail with `Conflict`.
        """
        # A large table is snapshotted less often, so that a line costs the same at any size.
        snapshot = bool(added) and state.head - self._snapshot_at >= max(_SNAPSHOT_EVERY, len(state.things) // 2)
        with self.database.transaction() as connection:
            for statement in also:
                connection.execute(statement)
            for entry in added:
                self._insert(connection, entry)
            if answer:
                member, request_id, reply = answer
                row = {"table_id": self.id, "member": member, "request_id": request_id, "reply": codec.dump(reply)}
                connection.execute(_INSERT_ANSWER, row)
            if snapshot:
                body = codec.dump({"things": state.things, "last_scene": state.last_scene})
                connection.execute(delete(snapshots).filter_by(table_id=self.id))
                connection.execute(insert(snapshots), {"table_id": self.id, "number": state.head, "body": body})
            if added and not self.database.sqlite:
                connection.execute(select(func.pg_notify(CHANNEL, self.id)))
        if snapshot:
            self._snapshot_at = state.head

    def _insert(self, connection: Connection, entry: Entry) -> None:
        connection.execute(_INSERT_ENTRY, codec.to_row(self.id, entry))
        key = {"table_id": self.id, "number": entry.number}
        if entry.names:
            owners = {event.after: event.subject for event in entry.events if event.field == "name"}
            rows = [{**key, "reference": ref, "who": owners[ref], "text": text} for ref, text in entry.names.items()]
            connection.execute(insert(names), rows)
        for fact in entry.facts:
            if fact["kind"] == "ended":
                row = {**key, "scene": fact["scene"], "place": fact.get("place"), "summary": codec.dump(fact)}
                connection.execute(insert(finished_scenes), row)
        for numbers, voided_by in ((entry.voids, entry.number), (entry.revives, None)):
            if numbers:
                marked = update(entries).where(entries.c.table_id == self.id, entries.c.number.in_(numbers))
                connection.execute(marked.values(voided_by=voided_by))

    def first_answer(self, member: str, request_id: str) -> Any:
        rows = self.database.rows(_ANSWER, {"table_id": self.id, "member": member, "request_id": request_id})
        return json.loads(rows[0].reply) if rows else None

    def _select(self, *conditions: ColumnElement[bool], limit: int, newest: bool = False) -> list[Entry]:
        order = entries.c.number.desc() if newest else entries.c.number
        query = select(entries).where(entries.c.table_id == self.id, *conditions).order_by(order).limit(limit)
        return [codec.from_row(row) for row in self.database.rows(query)]

    def entry(self, number: int) -> Entry | None:
        return next(iter(self._select(entries.c.number == number, limit=1)), None) if 0 < number < 2**31 else None

    def page(
        self, *, after: int | None = None, before: int | None = None, scene: str | None = None, limit: int
    ) -> list[Entry]:
        """Oldest first: the entries just after a number, or else the latest (before a number)."""
        conditions = [entries.c.scene == scene] if scene else []
        conditions += [entries.c.number < before] if before is not None else []
        if after is not None:
            return self._select(entries.c.number > after, *conditions, limit=limit)
        return self._select(*conditions, limit=limit, newest=True)[::-1]

    def latest_standing(self, scene: str | None = None) -> Entry | None:
        conditions = [
            entries.c.role == PLAY,
            entries.c.voided_by.is_(None),
            *([entries.c.scene == scene] if scene else []),
        ]
        return next(iter(self._select(*conditions, limit=1, newest=True)), None)

    def standing_since(self, number: int) -> Iterator[Entry]:
        standing = (entries.c.role == PLAY, entries.c.voided_by.is_(None))
        while page := self._select(entries.c.number > number, *standing, limit=_PAGE):
            yield from page
            if len(page) < _PAGE:
                break
            number = page[-1].number

    def replays_of(self, amendment: Entry) -> list[Entry]:
        following = self.page(after=amendment.number, limit=len(amendment.voids))
        return [entry for entry in following if entry.amendment == amendment.number]

    def finished(self, *, scene: str | None = None, place: str | None = None, limit: int = 1) -> list[Fact]:
        """The `ended` facts that stand, latest first."""
        ended = finished_scenes.c
        closing = (entries.c.table_id == ended.table_id) & (entries.c.number == ended.number)
        query = (
            select(ended.summary).join(entries, closing).where(ended.table_id == self.id, entries.c.voided_by.is_(None))
        )
        query = query.where(*([ended.scene == scene] if scene else []), *([ended.place == place] if place else []))
        return [json.loads(row.summary) for row in self.database.rows(query.order_by(ended.number.desc()).limit(limit))]
