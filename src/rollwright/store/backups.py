"""Copying tables out to an archive."""

from collections.abc import Iterator
from typing import IO, Any, NamedTuple

from sqlalchemy import Connection, Select, select

from rollwright.store import archive, codec
from rollwright.store.database import Database
from rollwright.store.failures import TableGone
from rollwright.store.notes import CHAT_TOPICS
from rollwright.store.schema import notes, tables

_ROWS_AT_ONCE = 200


class Saved(NamedTuple):
    """The names of the tables saved, and of those among them that hold a damaged row."""

    tables: list[str]
    damaged: list[str]


def portable(part: str, row: dict[str, Any]) -> bool:
    """Whether a row belongs in a copy of its table. Keys, accounts, channels and stored answers stay behind."""
    if part == "notes":
        return bool(row["topic"].startswith(CHAT_TOPICS) and row["key"].startswith(row["table_id"]))
    return part not in ("members", "answers")


def save(database: Database, file: IO[bytes], table_id: str | None = None) -> Saved:
    """Write a backup of everything, or an export of one table, as it stood at one moment."""
    saved = Saved([], [])

    def rows(connection: Connection) -> Iterator[archive.Row]:
        chosen = select(tables).filter_by(id=table_id) if table_id else select(tables).order_by(tables.c.id)
        for table in _stream(connection, chosen):
            saved.tables.append(table["name"])
            yield tables.name, table
            for part, row in _rows_of(connection, table["id"]):
                if "checksum" in row and not codec.intact(row["body"], row["checksum"]):
                    row["body"] = str(row["body"])
                    saved.damaged.extend({table["name"]} - set(saved.damaged))
                if not table_id or portable(part, row):
                    yield part, row
        if not table_id:
            yield from ((notes.name, row) for row in _stream(connection, select(notes).filter_by(table_id=None)))
        elif not saved.tables:
            raise TableGone

    with database.frozen() as connection:
        archive.write(file, archive.EXPORT if table_id else archive.BACKUP, rows(connection))
    return saved


def _rows_of(connection: Connection, table_id: str) -> Iterator[archive.Row]:
    for name, part in archive.PARTS.items():
        if part is not tables:
            query = select(part).filter_by(table_id=table_id).order_by(*part.primary_key)
            yield from ((name, row) for row in _stream(connection, query))


def _stream(connection: Connection, query: Select[Any]) -> Iterator[dict[str, Any]]:
    with connection.execute(query, execution_options={"yield_per": _ROWS_AT_ONCE}) as result:
        yield from (row._asdict() for row in result)
