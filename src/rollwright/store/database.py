"""Opening the database, and turning its failures into messages."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Executable, create_engine, event, exc, insert, inspect, make_url, select

from rollwright.errors import StorageError
from rollwright.store import schema

_SCHEMA_LOCK = 0x526F6C6C


class Conflict(StorageError):
    """Another writer took the same key first."""


def data_folder() -> Path:
    from platformdirs import user_data_path

    return Path(os.environ.get("ROLLWRIGHT_DATA") or user_data_path("rollwright", appauthor=False))


def default_url() -> str | URL:
    return os.environ.get("ROLLWRIGHT_DATABASE_URL") or URL.create("sqlite", database=str(data_folder() / "tables.db"))


def _make_durable(connection: Any, _: Any) -> None:
    connection.execute("PRAGMA synchronous=FULL")
    connection.execute("PRAGMA foreign_keys=ON")
    connection.execute("PRAGMA secure_delete=ON")


class Database:
    def __init__(self, url: str | URL | None = None) -> None:
        try:
            address = make_url(url or default_url())
            self.sqlite = address.get_backend_name() == "sqlite"
            if self.sqlite:
                Path(address.database or ".").parent.mkdir(parents=True, exist_ok=True, mode=0o700)
                self.engine = create_engine(address, connect_args={"timeout": 20}, max_overflow=-1)
                event.listen(self.engine, "connect", _make_durable)
            elif address.get_backend_name() in ("postgres", "postgresql"):
                address = address.set(drivername="postgresql+psycopg")
                self.engine = create_engine(address, pool_pre_ping=True, connect_args={"connect_timeout": 10})
            else:
                raise StorageError("The database address must start with sqlite: or postgresql:.")
        except ImportError:
            raise StorageError("PostgreSQL needs the postgres extra. See the hosting page.") from None
        except (exc.ArgumentError, ValueError):
            raise StorageError("ROLLWRIGHT_DATABASE_URL is not a database address.") from None
        except OSError as error:
            raise StorageError(f"Cannot use the data folder {error.filename}: {error.strerror}.") from None
        try:
            self._prepare()
        except StorageError:
            self.close()
            raise

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        try:
            with self.engine.begin() as connection:
                yield connection
        except exc.IntegrityError as error:
            raise Conflict("Someone else changed the table at the same moment. Try again.") from error
        except (exc.DBAPIError, exc.TimeoutError) as error:
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            raise StorageError(f"The database failed ({cause}). Everything answered before is safe.") from error

    def rows(self, query: Executable, parameters: dict[str, Any] | None = None) -> Sequence[Any]:
        with self.transaction() as connection:
            return connection.execute(query, parameters).all()

    def write(self, *statements: Executable) -> None:
        with self.transaction() as connection:
            for statement in statements:
                connection.execute(statement)

    def close(self) -> None:
        self.engine.dispose()

    def _prepare(self) -> None:
        with self.transaction() as connection:
            revision = _revision(connection)
        if revision == schema.REVISION:
            return
        if revision and revision > schema.REVISION:
            raise StorageError("This data was saved by a newer Rollwright. Upgrade to open it; nothing was changed.")
        with self.transaction() as connection:
            if self.sqlite:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            # Two programs may start at once: the second waits here, then finds the work done.
            connection.exec_driver_sql(
                "BEGIN IMMEDIATE" if self.sqlite else f"SELECT pg_advisory_xact_lock({_SCHEMA_LOCK})"
            )
            if _revision(connection) is None:
                schema.metadata.create_all(connection)
                connection.execute(insert(schema.version).values(version_num=schema.REVISION))
            else:
                migrate(connection)


def _revision(connection: Connection) -> str | None:
    present = inspect(connection).get_table_names()
    if schema.version.name in present:
        revision: str | None = connection.scalar(select(schema.version.c.version_num))
        return revision
    if not schema.metadata.tables.keys().isdisjoint(present):
        raise StorageError("This database is damaged or belongs to another program. Nothing was changed.")
    return None


def migrate(connection: Connection) -> None:
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", "rollwright.store:migrations")
    command.upgrade(settings, "head")
