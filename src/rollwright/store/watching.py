"""Hearing of entries that other programs append."""

import logging
import threading
from collections.abc import Callable

from rollwright.store.database import Database
from rollwright.store.log import CHANNEL

_PAUSE_S, _GATHER_S = 0.25, 0.05


class Watcher:
    """Calls back from its own thread with a table's id, or with None when any table may have changed."""

    def __init__(self, database: Database, changed: Callable[[str | None], None]) -> None:
        self._database, self._changed = database, changed
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="rollwright-watcher", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        self._thread.join()

    def _run(self) -> None:
        while not self._stopping.is_set():
            try:
                self._poll() if self._database.sqlite else self._listen()
            except Exception as error:  # The thread must outlive any lost connection.
                logging.getLogger(__name__).warning("Live updates paused, and will retry: %s", type(error).__name__)
                self._stopping.wait(1)

    def _poll(self) -> None:
        with self._database.engine.connect() as connection:
            seen = None
            while not self._stopping.is_set():
                # This number moves whenever another connection commits.
                if (version := connection.exec_driver_sql("PRAGMA data_version").scalar()) != seen:
                    seen = version
                    self._changed(None)
                self._stopping.wait(_PAUSE_S)

    def _listen(self) -> None:
        with self._database.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            try:
                connection.exec_driver_sql(f"LISTEN {CHANNEL}")
                self._changed(None)  # Whatever came while not listening was missed.
                while not self._stopping.is_set() and (driver := connection.connection.driver_connection):
                    if tables := {notice.payload for notice in driver.notifies(timeout=_PAUSE_S, stop_after=1)}:
                        for table_id in tables:
                            self._changed(table_id)
                        self._stopping.wait(_GATHER_S)  # On a busy server, one wake-up then serves many lines.
            finally:
                connection.invalidate()
