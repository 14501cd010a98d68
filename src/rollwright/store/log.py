"""One table's log: loading it and appending to it."""

import json
from collections.abc import Sequence
from typing import Any

from sqlalchemy import (
    Connection,
    Executable,
    bindparam,
    delete,
    func,
    insert,
    select,
    update,
)

from rollwright.game.commands import Adopt
from rollwright.game.model.entries import Entry
from rollwright.game.model.facts import Fact
from rollwright.game.model.records import CHARACTER
from rollwright.game.model.state import State
from rollwright.game.model.stored_names import COMMANDS
from rollwright.rules import Rulebook
from rollwright.store import codec
from rollwright.store.database import Prepared, Write
from rollwright.store.failures import Damaged, TableGone
from rollwright.store.history import PAGE, History
from rollwright.store.lazy_state import StoredState
from rollwright.store.schema import answers, entries, finished_scenes, names, retired, rulebooks, snapshots, tables

CHANNEL = "rollwright"
SNAPSHOT_EVERY = 50
_FROM_HEAD = Prepared(
    select(*entries.c["number", "time", "scene", "format", "body", "checksum"])
    .where(entries.c.table_id == bindparam("table"), entries.c.number >= bindparam("head"))
    .order_by(entries.c.number)
    .limit(PAGE)
)
_NAMES = Prepared(
    select(names.c.reference, names.c.text).where(
        names.c.table_id == bindparam("table"), names.c.number.between(bindparam("first"), bindparam("last"))
    )
)
_SNAPSHOT = Prepared(select(snapshots.c.body, snapshots.c.checksum).filter_by(table_id=bindparam("table")))
_REPLY = select(answers.c.reply).where(*(key == bindparam(key.name) for key in answers.primary_key)).scalar_subquery()
_HEAD_AND_ANSWER = Prepared(
    select(entries.c.number, entries.c.time, _REPLY)
    .where(entries.c.table_id == bindparam("table_id"))
    .order_by(entries.c.number.desc())
    .limit(1)
)
_INSERT_ENTRY, _INSERT_ANSWER = Prepared(insert(entries)), Prepared(insert(answers))
# On PostgreSQL each statement is a round trip, so an entry takes its notice and its answer along.
_NOTIFYING = insert(entries).returning(func.pg_notify(CHANNEL, entries.c.table_id))
_ANSWERING = insert(answers).values({column: bindparam(f"answer_{column.name}") for column in answers.c}).cte()
_INSERT_AND_NOTIFY, _INSERT_AND_ANSWER = Prepared(_NOTIFYING), Prepared(_NOTIFYING.add_cte(_ANSWERING))
_FORGET_RETIRED = Prepared(delete(retired).filter_by(table_id=bindparam("table_id"), who=bindparam("who")))
_INSERT_RETIRED = Prepared(insert(retired))
_NOTIFY = Prepared(select(func.pg_notify(CHANNEL, bindparam("table"))))


def _erases(facts: Sequence[Fact]) -> bool:
    return any(fact["kind"] == "erased" for fact in facts)


class Log(History):
    def load(self) -> StoredState:
        """The table as it stands, from its snapshot and the entries since."""
        try:
            snapshot = self.database.fetch(_SNAPSHOT, {"table": self.id})
        except Damaged:
            snapshot = []  # It is only a cache.
        for body, checksum in snapshot:
            if codec.intact(body, checksum):
                state = StoredState(self.database, self.id, json.loads(body))
                state.rulebooks = self._rulebooks()
                if self.catch_up(state):
                    return state
                if self.database.fetch(_SNAPSHOT, {"table": self.id}) == snapshot:
                    raise Damaged(f"Entry {state.head}")  # The log has lost an entry that the snapshot saw.
        return self.replay()

    def replay(self) -> StoredState:
        """The table as it stands, from its first entry."""
        state = StoredState(self.database, self.id)
        if self.catch_up(state) and state.head:
            return state
        raise Damaged("The log") if self.database.rows(select(tables.c.id).filter_by(id=self.id)) else TableGone()

    def check(self) -> None:
        """Read the whole log, and raise `Damaged` if any of it cannot be."""
        self.load()
        self.replay()
        for _ in self.everything():
            pass

    def catch_up(self, state: StoredState) -> bool:
        """Apply what others have appended. False if the log no longer holds the state's own last entry."""
        while True:
            rows = self.database.fetch(_FROM_HEAD, {"table": self.id, "head": state.head})
            if state.head and (not rows or rows[0][:2] != (state.head, state.head_time)):
                return False
            if newer := rows[1:] if state.head else rows:
                self._apply(state, newer)
            if len(rows) < PAGE:
                return True

    def _apply(self, state: StoredState, rows: list[tuple[Any, ...]]) -> None:
        bodies = [codec.read_body(number, *stored) for number, _, _, *stored in rows]
        fields = {event.field for _, events in bodies for event in events}
        if "name" in fields:
            span = {"table": self.id, "first": state.head + 1, "last": rows[-1][0]}
            state.names.update(self.database.fetch(_NAMES, span))
        if any(body.get("kind") == COMMANDS[Adopt].kind for body, _ in bodies):
            state.rulebooks = self._rulebooks()
        for (number, time, scene, *_), (body, events) in zip(rows, bodies, strict=True):
            if number != state.head + 1:
                raise Damaged(f"Entry {state.head + 1}")
            state.change(events)
            state.head, state.head_time, state.last_scene = number, time, scene or state.last_scene
            if _erases(body.get("facts", ())):
                state.forget_old_names()
        if state.table.digest not in state.rulebooks:
            raise Damaged("This table's copy of its rules")
        if _is_due(state, state.tidied_at):
            state.tidy()

    def _rulebooks(self) -> dict[str, Rulebook]:
        rows = self.database.rows(select(rulebooks).filter_by(table_id=self.id))
        known = {row.digest: Rulebook(row.source, row.document, row.origin) for row in rows}
        if any(digest != rulebook.digest for digest, rulebook in known.items()):
            raise Damaged("This table's copy of its rules")
        return known

    def keep_rulebook(self, rulebook: Rulebook) -> Write:
        def keep(connection: Connection) -> None:
            key = {"table_id": self.id, "digest": rulebook.digest}
            if connection.scalar(select(rulebooks.c.digest).filter_by(**key)) is None:
                connection.execute(insert(rulebooks), {**key, **vars(rulebook)})

        return keep

    def append(
        self,
        added: Sequence[Entry],
        state: State,
        also: Sequence[Write] = (),
        answer: tuple[str, str, Any] | None = None,
    ) -> None:
        """Commit entries, all or none, with the rows that go with them. `state` already has them applied.

        The key (table, number) makes a writer who has missed an entry fail with `Conflict`. Statements in `also` run
        before the entries are written, and functions after, when no other writer can get in.
        """
        answer_row = None
        if answer:
            member, request_id, reply = answer
            answer_row = {"table_id": self.id, "member": member, "request_id": request_id, "reply": codec.dump(reply)}
        with self.database.transaction(self.id) as connection:
            for statement in also:
                if isinstance(statement, Executable):
                    connection.execute(statement)
            for entry in added:
                row = codec.to_row(self.id, entry)
                if self.database.sqlite:
                    _INSERT_ENTRY.run(connection, row)
                elif answer_row:
                    _INSERT_AND_ANSWER.run(connection, row | {f"answer_{k}": v for k, v in answer_row.items()})
                    answer_row = None
                else:
                    _INSERT_AND_NOTIFY.run(connection, row)
                self._index(connection, entry)
            for work in also:
                if not isinstance(work, Executable):
                    work(connection)
            if answer_row:
                _INSERT_ANSWER.run(connection, answer_row)
            if added:
                self._keep_up(connection, added, state)

    def notify(self, connection: Connection) -> None:
        if not self.database.sqlite:
            _NOTIFY.run(connection, {"table": self.id})

    def _index(self, connection: Connection, entry: Entry) -> None:
        """The rows beside an entry: its names, the scenes that it ends, and the marks on those that it voids."""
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

    def _keep_up(self, connection: Connection, added: Sequence[Entry], state: State) -> None:
        """Write what spares a reader the whole log: the retired, and now and then a snapshot."""
        for who in {event.subject for entry in added for event in entry.events if event.subject[0] == CHARACTER}:
            # Whoever an entry has changed is in memory, unless their creation was undone.
            thing, key = dict.get(state.things, who), {"table_id": self.id, "who": who}
            if not thing or thing.get("retired"):
                _FORGET_RETIRED.run(connection, key)
                if thing:
                    _INSERT_RETIRED.run(connection, key | codec.sealed(thing))
        if isinstance(state, StoredState):
            state.head_time = added[-1].time
            if erased := any(_erases(entry.facts) for entry in added):
                state.forget_old_names()
            if erased or _is_due(state, state.snapshot_at):
                self.save_snapshot(connection, state)

    def save_snapshot(self, connection: Connection, state: StoredState) -> None:
        row = {"table_id": self.id, "number": state.head, **codec.sealed(state.snapshot())}
        connection.execute(delete(snapshots).filter_by(table_id=self.id))
        connection.execute(insert(snapshots), row)
        state.snapshot_at = state.head

    def first_answer(self, member: str, request_id: str, state: StoredState | None) -> tuple[Any, bool]:
        """A request's stored answer, if any. The same round trip tells whether `state` is up to date."""
        key = {"table_id": self.id, "member": member, "request_id": request_id}
        for number, time, reply in self.database.fetch(_HEAD_AND_ANSWER, key):
            return reply and json.loads(reply), state is not None and (state.head, state.head_time) == (number, time)
        return None, False


def _is_due(state: State, since: int) -> bool:
    # Work on the whole of a large table is done less often, so that a line costs the same at any size.
    return state.head - since >= max(SNAPSHOT_EVERY, len(state.things) // 2)
