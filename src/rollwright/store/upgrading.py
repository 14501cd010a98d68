"""Bringing a database to this release's schema, or refusing it untouched."""

from sqlalchemy import Connection, func, insert, inspect, select

from rollwright.errors import StorageError
from rollwright.store import schema
from rollwright.store.failures import Damaged, Newer

_SCHEMA_LOCK = 0x526F6C6C


def _revision(connection: Connection) -> str | None:
    """None for a database that is ours to set up."""
    present, ours = set(inspect(connection).get_table_names()), schema.metadata.tables.keys()
    # A PostgreSQL database may be shared with other programs. A file never is.
    if not (present if connection.dialect.name == "sqlite" else present & ours):
        return None
    revision = str(connection.scalar(select(schema.version.c.version_num))) if schema.version.name in present else ""
    if not (len(revision) == len(schema.REVISION) and revision.isdecimal()):
        raise StorageError("This database is damaged or belongs to another program. Nothing was changed.")
    if revision > schema.REVISION:
        raise Newer("This data")
    if revision == schema.REVISION and ours - present:
        raise Damaged("The database")
    return revision


def is_current(connection: Connection) -> bool:
    return _revision(connection) == schema.REVISION


def upgrade(connection: Connection) -> None:
    """To be called in a transaction. Of two programs that start at once, the second waits and finds the work done."""
    if connection.dialect.name != "sqlite":
        connection.execute(select(func.pg_advisory_xact_lock(_SCHEMA_LOCK)))
    revision = _revision(connection)
    if revision is None:
        schema.metadata.create_all(connection, checkfirst=False)
        connection.execute(insert(schema.version).values(version_num=schema.REVISION))
    elif revision != schema.REVISION:
        migrate(connection)


def migrate(connection: Connection) -> None:
    from alembic import command, config, util

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", "rollwright.store:migrations")
    try:
        command.upgrade(settings, "head")
    except util.CommandError:
        raise Damaged("The database's record of its version") from None
