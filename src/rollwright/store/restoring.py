"""Copying tables in from an archive: all or nothing, and never over what is there."""

import json
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import IO, Any

from sqlalchemy import Connection, insert, select

from rollwright import limits
from rollwright.errors import Refusal
from rollwright.game.commands import Assign, Request
from rollwright.game.model.entries import NOTICE, Entry, Event
from rollwright.names import fold, listing, tidy, unknown
from rollwright.rules.loading import Reading
from rollwright.rules.problems import RulesError
from rollwright.store import archive, catalogue, codec
from rollwright.store.archive import BadArchive, Row
from rollwright.store.backups import portable
from rollwright.store.database import Database
from rollwright.store.failures import Conflict, Damaged, TableGone
from rollwright.store.lazy_state import StoredState
from rollwright.store.log import Log
from rollwright.store.schema import notes, tables

_BATCH_ROWS, _BATCH_LETTERS = 500, 1_000_000


@dataclass
class Restored:
    tables: dict[str, str] = field(default_factory=dict)
    """Names by id."""
    copied: bool = False
    """The table has a new id, and none of its keys."""
    settings_kept: int = 0
    """Notes of the archive that gave way to those already here."""


def restore(
    database: Database, file: IO[bytes], *, name: str | None = None, only: str | None = None, backups: bool = True
) -> Restored:
    """Restore an archive, or `only` one table of it. `name` renames a lone table."""
    kind, rows = archive.read(file)
    if kind == archive.BACKUP and not backups:
        raise Refusal("That is a backup of every table. Restore it in the terminal with: rollwright tables restore")
    with database.transaction() as connection:
        restorer = _Restorer(database, connection, kind, name and tidy(name), only)
        try:
            restorer.take(rows)
        except Damaged as damage:
            raise BadArchive(f"{damage.what.lower()}, at the table {restorer.seen[-1]}, cannot be read") from None
    return restorer.result


class _Restorer:
    def __init__(self, database: Database, connection: Connection, kind: str, name: str | None, only: str | None):
        self.database, self.connection, self.kind, self.name, self.only = database, connection, kind, name, only
        self.result = Restored()
        self.seen: list[str] = []
        # The table being read: its id in the archive, and its id here unless it is being passed over.
        self.old_id: str | None = None
        self.new_id: str | None = None
        self.batch: list[dict[str, Any]] = []
        self.batch_part, self.batch_letters = "", 0

    def take(self, rows: Iterator[Row]) -> None:
        for part, row in rows:
            if part == tables.name:
                self.finish_table()
                self.begin_table(row)
            elif row["table_id"] is None and self.kind == archive.BACKUP:
                if not self.only:
                    self.add_note(row)
            elif self.old_id is None or row["table_id"] != self.old_id:
                raise BadArchive("a row belongs to no table")
            elif self.new_id and (not self.result.copied or portable(part, row)):
                self.add(part, row | {"table_id": self.new_id})
        self.finish_table()
        if self.only and not self.result.tables:
            raise unknown("table in that file called", self.only, self.seen)
        if self.kind == archive.EXPORT and len(self.seen) != 1:
            raise BadArchive("it does not hold exactly one table")

    def begin_table(self, row: dict[str, Any]) -> None:
        self.seen.append(row["name"])
        self.old_id, self.new_id = row["id"], None
        if not (row["id"].isascii() and row["id"].isalnum()):
            raise BadArchive("a table's id is unreadable")
        if self.only and fold(self.only) != fold(row["name"]):
            return
        if self.name and self.result.tables:
            raise Refusal(f"That backup holds several tables ({listing(self.seen)}...). Pick one with --table.")
        try:
            name = self.name or tidy(row["name"])
        except Refusal:
            raise BadArchive("a table's name is unreadable") from None
        twins = catalogue.listings(self.database, table_id=row["id"]) if self.kind == archive.BACKUP else []
        if clashes := catalogue.listings(self.database, name=name) or (not self.name and twins):
            advice = "Give the copy another name."
            if self.kind == archive.BACKUP:
                advice = "Restore into an empty data folder, or pick one table with --table NAME --name NEW."
            raise Refusal(f"There is already a table called {clashes[0].name}, so nothing was restored. {advice}")
        self.result.copied = self.kind == archive.EXPORT or bool(twins)
        self.new_id = catalogue.new_id() if self.result.copied else str(row["id"])
        self.connection.execute(insert(tables), row | {"id": self.new_id, "name": name, "folded_name": fold(name)})
        self.result.tables[self.new_id] = name

    def add(self, part: str, row: dict[str, Any]) -> None:
        if part == notes.name:
            self.add_note(row | {"key": row["key"].replace(self.old_id, self.new_id)})
            return
        if part == "entries":
            codec.from_row(SimpleNamespace(**row))
        elif part == "rulebooks" and self.kind == archive.EXPORT:
            _check_rules(row)
        elif "checksum" in row and not codec.intact(row["body"], row["checksum"]):
            raise Damaged("A retired character")
        if part != self.batch_part or len(self.batch) >= _BATCH_ROWS or self.batch_letters > _BATCH_LETTERS:
            self.flush()
        self.batch_part = part
        self.batch.append(row)
        self.batch_letters += sum(len(value) for value in row.values() if isinstance(value, str))

    def add_note(self, row: dict[str, Any]) -> None:
        try:
            json.loads(row["value"])
        except (ValueError, RecursionError):
            raise BadArchive("a setting is unreadable") from None
        present = self.connection.scalar(select(notes.c.value).filter_by(topic=row["topic"], key=row["key"]))
        if present is None:
            self.connection.execute(insert(notes), row)
        self.result.settings_kept += present not in (None, row["value"])

    def flush(self) -> None:
        if self.batch:
            try:
                with self.database.transaction() as connection:
                    connection.execute(insert(archive.PARTS[self.batch_part]), self.batch)
            except (Conflict, TableGone):
                raise BadArchive("a row is there twice") from None
        self.batch, self.batch_letters = [], 0

    def finish_table(self) -> None:
        """Prove that the table opens, before anything is committed."""
        self.flush()
        if self.new_id is None:
            return
        log = Log(self.database, self.new_id)
        try:
            state = log.replay()
            state.rules  # noqa: B018 - compiling them is the check.
        except (RulesError, TypeError, KeyError, IndexError, AttributeError, ValueError):
            raise Damaged("The log") from None
        if self.result.copied:
            _release_characters(log, state)
        log.save_snapshot(self.connection, state)


def _check_rules(row: dict[str, Any]) -> None:
    """An export may come from a stranger, so its rules are held to the limits of any rules file."""
    try:
        fits = len(row["source"]) <= limits.RULES_BYTES and isinstance(document := json.loads(row["document"]), dict)
        if fits and not Reading.of(row["source"], document).problems:
            return
    except (RulesError, ValueError, RecursionError):
        pass
    raise Damaged("Its copy of the rules")


def _release_characters(log: Log, state: StoredState) -> None:
    """A copy has none of the original's members, so their characters are free to be claimed again."""
    if events := [Event(c.id, "owner", c.owner, None) for c in state.characters() if c.owner]:
        entry = Entry(state.head + 1, Request(Assign(events[0].subject, None)), NOTICE, events=events, time=time.time())
        state.apply(entry)
        log.append([entry], state)
