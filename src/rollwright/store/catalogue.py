"""The list of tables."""

import secrets
import time
from typing import NamedTuple

from sqlalchemy import Executable, delete, func, insert, select

from rollwright.names import fold
from rollwright.store.database import Database, TableGone
from rollwright.store.log import Log
from rollwright.store.schema import entries, tables


class Listing(NamedTuple):
    id: str
    name: str
    entries: int
    played: float


def new_id() -> str:
    return secrets.token_hex(8)


def new_table(name: str) -> tuple[str, Executable]:
    table_id = new_id()
    return table_id, insert(tables).values(id=table_id, name=name, folded_name=fold(name), created=time.time())


def listings(database: Database, *, table_id: str | None = None, name: str | None = None) -> list[Listing]:
    """Tables, the latest played first."""
    earlier = entries.alias()
    head = select(func.max(earlier.c.number)).where(earlier.c.table_id == tables.c.id).scalar_subquery()
    latest = (entries.c.table_id == tables.c.id) & (entries.c.number == head)
    query = (
        select(tables.c.id, tables.c.name, entries.c.number, entries.c.time)
        .select_from(tables)
        .outerjoin(entries, latest)
    )
    query = query if table_id is None else query.where(tables.c.id == table_id)
    query = query if name is None else query.where(tables.c.folded_name == fold(name))
    rows = database.rows(query.order_by(entries.c.time.desc()))
    return [Listing(row.id, row.name, row.number or 0, row.time or 0) for row in rows]


def remove(database: Database, table_id: str) -> None:
    """Delete a table. Every row that belongs to it goes with it."""
    with database.transaction(table_id) as connection:
        if not connection.execute(delete(tables).filter_by(id=table_id)).rowcount:
            raise TableGone
        Log(database, table_id).notify(connection)
