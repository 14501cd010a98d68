"""What a front end needs to remember that is no part of a game: a server's table, a reminder, a taught pattern."""

import json
from typing import Any, NamedTuple

from sqlalchemy import Executable, bindparam, delete, insert, select

from rollwright.store.codec import dump
from rollwright.store.database import Database, Prepared
from rollwright.store.schema import notes

CHAT_TOPICS = "chat "
"""How the topics about game chat begin. These alone travel in an export."""
_VALUE = Prepared(select(notes.c.value).filter_by(topic=bindparam("topic"), key=bindparam("key")))


class Note(NamedTuple):
    key: str
    table_id: str | None
    value: Any


class Notes:
    """JSON values by topic and key. A note that names a table is deleted with it."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def get(self, topic: str, key: str) -> Any:
        rows = self.database.fetch(_VALUE, {"topic": topic, "key": key})
        return json.loads(rows[0][0]) if rows else None

    def writing(
        self, topic: str, key: str, value: Any, table_id: str | None = None, due: float | None = None
    ) -> list[Executable]:
        """The statements that set a note, or with None remove it."""
        row = {"topic": topic, "key": key, "table_id": table_id, "value": dump(value), "due": due}
        return [delete(notes).filter_by(topic=topic, key=key), *([] if value is None else [insert(notes).values(row)])]

    def put(self, topic: str, key: str, value: Any, table_id: str | None = None, due: float | None = None) -> None:
        self.database.write(*self.writing(topic, key, value, table_id, due))

    def find(self, topic: str, *, table_id: str | None = None, due_by: float | None = None) -> list[Note]:
        query = select(notes).filter_by(topic=topic, **({"table_id": table_id} if table_id else {}))
        query = query if due_by is None else query.where(notes.c.due <= due_by).order_by(notes.c.due)
        return [Note(row.key, row.table_id, json.loads(row.value)) for row in self.database.rows(query)]
