"""Connections and transactions. Every failure leaves here as a `StorageError` that tells the truth."""

import os
import threading
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, ClauseElement, Connection, Engine, Executable, create_engine, event, exc, make_url, text

from rollwright.errors import StorageError
from rollwright.store import failures, upgrading
from rollwright.store.failures import Conflict, TableGone

__all__ = ["Conflict", "Database", "Prepared", "TableGone", "Write", "data_folder", "default_url"]

T = TypeVar("T")
Write = Executable | Callable[[Connection], None]
LOCK_WAIT_S = 20
OUTCOME_WAIT_S = 5
# The transaction's id lets its fate be asked for, should the answer to COMMIT be lost.
_POSTGRES_BEGIN = (
    f"BEGIN; SET LOCAL lock_timeout = '{LOCK_WAIT_S}s'; SET LOCAL idle_in_transaction_session_timeout = '60s'; "
    "SELECT pg_current_xact_id()::text"
)
_TABLE_LOCKS = 0x526F6C6C
# Without these, a network that goes silent would hold a table for hours.
_POSTGRES_PATIENCE = {
    "connect_timeout": 10,
    "keepalives_idle": 10,
    "keepalives_interval": 2,
    "tcp_user_timeout": 20_000,
}


def data_folder() -> Path:
    from platformdirs import user_data_path

    return Path(os.environ.get("ROLLWRIGHT_DATA") or user_data_path("rollwright", appauthor=False))


def default_url() -> str | URL:
    return os.environ.get("ROLLWRIGHT_DATABASE_URL") or URL.create("sqlite", database=str(data_folder() / "tables.db"))


class Prepared:
    """A statement that every line runs: compiled once, then handed straight to the driver."""

    def __init__(self, statement: ClauseElement) -> None:
        self._statement = statement
        self._compiled: dict[str, tuple[str, dict[str, Any]]] = {}

    def run(self, connection: Connection, parameters: dict[str, Any]) -> Any:
        dialect = connection.dialect
        if dialect.name not in self._compiled:
            compiled = self._statement.compile(dialect=dialect)
            self._compiled[dialect.name] = str(compiled), dict(compiled.params or {})
        sql, defaults = self._compiled[dialect.name]
        return _driver(connection).execute(sql, defaults | parameters)


def _driver(connection: Connection) -> Any:
    return connection.connection.driver_connection


def _make_durable(connection: Any, _: Any) -> None:
    connection.execute("PRAGMA synchronous=FULL")
    connection.execute("PRAGMA foreign_keys=ON")
    connection.execute("PRAGMA secure_delete=ON")


def _engine(address: URL) -> Engine:
    # Transactions are begun by hand, so that a read is one round trip.
    shared: dict[str, Any] = {"isolation_level": "AUTOCOMMIT", "hide_parameters": True, "pool_use_lifo": True}
    if address.get_backend_name() in ("postgres", "postgresql"):
        settings = {"client_encoding": "utf8", **_POSTGRES_PATIENCE, **address.query}
        address = address.set(drivername="postgresql+psycopg")
        return create_engine(address, connect_args=settings, pool_size=15, max_overflow=0, **shared)
    if address.get_backend_name() != "sqlite" or address.database in (None, "", ":memory:"):
        raise StorageError("The database address must be sqlite:///FILE or start with postgresql://.")
    Path(address.database or "").parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    settings = {"timeout": LOCK_WAIT_S}
    engine = create_engine(address, connect_args=settings, pool_size=15, max_overflow=-1, paramstyle="named", **shared)
    event.listen(engine, "connect", _make_durable)
    return engine


class _ThisThread(threading.local):
    writing: Connection | None = None


class Database:
    def __init__(self, url: str | URL | None = None) -> None:
        try:
            self.engine = _engine(make_url(url or default_url()))
        except ImportError:
            raise StorageError("PostgreSQL needs the postgres extra. See the hosting page.") from None
        except (exc.ArgumentError, ValueError):
            raise StorageError("ROLLWRIGHT_DATABASE_URL is not a database address.") from None
        except OSError as error:
            raise StorageError(f"Cannot use the data folder {error.filename}: {error.strerror}.") from None
        self.sqlite = self.engine.dialect.name == "sqlite"
        self._errors = (exc.DBAPIError, exc.TimeoutError, self.engine.dialect.loaded_dbapi.Error)
        # SQLite makes a second writer sleep and retry. Our own threads queue here instead, which wastes no time.
        self._turn: AbstractContextManager[Any] = threading.RLock() if self.sqlite else nullcontext()
        self._thread = _ThisThread()
        try:
            self._prepare()
        except StorageError as failure:
            self.close()
            failure.args = (f"{failure} ({self.engine.url.database})",)
            raise

    def close(self) -> None:
        self.engine.dispose()

    def rows(self, query: Executable, parameters: dict[str, Any] | None = None) -> Sequence[Any]:
        return self._read(lambda connection: connection.execute(query, parameters).all())

    def fetch(self, query: Prepared, parameters: dict[str, Any]) -> list[tuple[Any, ...]]:
        return self._read(lambda connection: list(query.run(connection, parameters).fetchall()))

    def write(self, *statements: Executable) -> None:
        with self.transaction() as connection:
            for statement in statements:
                connection.execute(statement)

    @contextmanager
    def transaction(self, table_id: str | None = None) -> Iterator[Connection]:
        """All or nothing, and on disk once the block is left. This thread's reads and writes meanwhile are part of it.

        Transactions that name the same table take turns.
        """
        if self._thread.writing:
            with self._explaining():
                yield self._thread.writing
            return
        with self._turn:
            connection, transaction_id = self._start(lambda connection: self._begin(connection, table_id))
            with self._using(connection):
                self._thread.writing = connection
                try:
                    yield connection
                finally:
                    self._thread.writing = None
                try:
                    _driver(connection).commit()
                    return
                except self._errors as error:
                    if failures.leaves_doubt(error):
                        raise failures.OutcomeUnknown from error
                    if not self._drop_if_lost(connection):
                        raise
        self._confirm(transaction_id)

    @contextmanager
    def frozen(self) -> Iterator[Connection]:
        """A connection that reads the database as it was at one moment, while others go on writing."""
        begin = "BEGIN" if self.sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
        connection, _ = self._start(lambda connection: _driver(connection).execute(begin))
        with self._using(connection):
            yield connection

    def check(self) -> None:
        """Have SQLite read every page of its file. PostgreSQL offers its users nothing of the kind."""
        if self.sqlite and self.rows(text("PRAGMA integrity_check(1)"))[0][0] != "ok":
            raise failures.Damaged("The database")

    def scrub(self) -> bool:
        """Clear deleted rows out of SQLite's file and its write-ahead log. False if that could not be finished."""

        def rewrite(connection: Connection) -> bool:
            connection.exec_driver_sql("VACUUM")
            return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one()[0]

        with self._turn, suppress(StorageError):
            return not self.sqlite or self._read(rewrite)
        return False

    def _read(self, work: Callable[[Connection], T]) -> T:
        if self._thread.writing:
            with self._explaining():
                return work(self._thread.writing)
        connection, result = self._start(work)
        connection.close()
        return result

    def _start(self, first: Callable[[Connection], T], retry: bool = True) -> tuple[Connection, T]:
        """A connection, and what `first` gave on it. One that died while it lay idle is replaced unnoticed."""
        connection = None
        try:
            connection = self.engine.connect()
            return connection, first(connection)
        except BaseException as error:
            lost = connection is not None and self._drop_if_lost(connection)
            if connection is not None:
                connection.close()
            if not isinstance(error, self._errors):
                raise
            if lost and retry:
                return self._start(first, retry=False)
            raise failures.explain(getattr(error, "orig", error)) from error

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except self._errors as error:
            raise failures.explain(getattr(error, "orig", error)) from error

    @contextmanager
    def _using(self, connection: Connection) -> Iterator[None]:
        try:
            with self._explaining():
                yield
        finally:
            if not connection.invalidated:
                with suppress(*self._errors):
                    _driver(connection).rollback()
                self._drop_if_lost(connection)
            connection.close()

    def _drop_if_lost(self, connection: Connection) -> bool:
        lost = connection.invalidated or (not self.sqlite and _driver(connection).closed)
        if lost:
            connection.invalidate()
            self.engine.dispose()  # Whatever broke this one has broken the idle ones too.
        return lost

    def _begin(self, connection: Connection, table_id: str | None) -> str:
        if self.sqlite:
            _driver(connection).execute("BEGIN IMMEDIATE")
            return ""
        turn = f", pg_advisory_xact_lock({_TABLE_LOCKS}, {zlib.crc32(table_id.encode()) >> 1})" if table_id else ""
        cursor = _driver(connection).execute(_POSTGRES_BEGIN + turn, prepare=False)
        while cursor.nextset():
            pass
        return str(cursor.fetchone()[0])

    def _confirm(self, transaction_id: str) -> None:
        """The connection broke during COMMIT: return only if the server says that it went through."""

        def ask(connection: Connection) -> Any:
            return connection.exec_driver_sql("SELECT pg_xact_status(%s::xid8)", (transaction_id,)).scalar()

        deadline = time.monotonic() + OUTCOME_WAIT_S
        while time.monotonic() < deadline:
            status = None
            with suppress(StorageError):
                status = self._read(ask)
            if status == "committed":
                return
            if status == "aborted":
                raise failures.explain(ConnectionError("the connection was lost"))
            time.sleep(0.1)
        raise failures.OutcomeUnknown

    def _prepare(self) -> None:
        with self.frozen() as connection:
            if upgrading.is_current(connection):
                return
        if self.sqlite:
            self._read(_write_ahead)
        with self.transaction() as connection:
            upgrading.upgrade(connection)


def _write_ahead(connection: Connection) -> None:
    # SQLite does not wait for its lock here, and two programs may start at once.
    deadline = time.monotonic() + LOCK_WAIT_S
    while True:
        try:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL").all()
            return
        except exc.OperationalError as error:
            if not failures.is_busy(error.orig or error) or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
