"""All the tables in one database."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Mapping
from itertools import count
from typing import Self
from weakref import WeakValueDictionary

from rollwright import limits
from rollwright.dice import Source, fair_dice
from rollwright.errors import Refusal
from rollwright.game.commands import Adopt, Request
from rollwright.game.handlers.decide import decide
from rollwright.game.model.draft import Draft
from rollwright.game.model.state import State
from rollwright.names import tidy, unknown
from rollwright.referee.table import Table, vetted
from rollwright.rules import Rulebook
from rollwright.rules.parts import Setting
from rollwright.store import catalogue
from rollwright.store.database import Conflict, Database
from rollwright.store.log import Log
from rollwright.store.notes import Notes
from rollwright.store.watching import Watcher

Listener = Callable[[str | None], None]
_KEPT_OPEN = 200


class NameTaken(Refusal):
    pass


class Referee:
    """`url` defaults to ROLLWRIGHT_DATABASE_URL, else to a SQLite file in the data folder."""

    def __init__(self, url: str | None = None, dice: Source = fair_dice) -> None:
        self.database, self._dice = Database(url), dice
        self.notes = Notes(self.database)
        self._lock = threading.Lock()
        self._open: WeakValueDictionary[str, Table] = WeakValueDictionary()
        self._recent: OrderedDict[str, Table] = OrderedDict()
        self._listeners: list[Listener] = []
        self._watcher: Watcher | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._watcher:
            self._watcher.stop()
        self.database.close()

    def tables(self) -> list[catalogue.Listing]:
        return catalogue.listings(self.database)

    def by_id(self, table_id: str) -> Table | None:
        if (table := self._open.get(table_id)) and not table.gone:
            return self._keep(table)
        plausible = table_id.isascii() and table_id.isalnum()
        found = catalogue.listings(self.database, table_id=table_id) if plausible else []
        return self.hold(table_id, found[0].name) if found else None

    def by_name(self, name: str) -> Table | None:
        return next((self.hold(*found[:2]) for found in catalogue.listings(self.database, name=tidy(name))), None)

    def open(self, name: str) -> Table:
        if (table := self.by_name(name)) is None:
            raise unknown("table", name, (listing.name for listing in self.tables()))
        return table

    def create(
        self, name: str, rulebook: Rulebook, options: Mapping[str, Setting] | None = None, *, renumber: bool = False
    ) -> Table:
        """A new table. With `renumber`, a name that is taken gets a number in place of a refusal."""
        state = State()
        state.rulebooks[rulebook.digest] = vetted(rulebook)
        adopt = Adopt(rulebook.digest, dict(options or {}))
        entry = decide(Draft(state, Request(adopt), self._dice), adopt)
        entry.time = time.time()
        state.apply(entry)
        wanted = name = tidy(name)
        for number in count(2):
            table_id, listing = catalogue.new_table(name)
            log = Log(self.database, table_id)
            try:
                log.append([entry], state, [listing, log.keep_rulebook(rulebook)])
                break
            except Conflict:
                if not renumber:
                    raise NameTaken(f"There is already a table called {name}.") from None
                name = f"{wanted[: limits.NAME_LENGTH - 8]} {number}"
        return self.hold(table_id, name)

    def open_or_create(
        self, name: str, rulebook: Rulebook | None, options: Mapping[str, Setting] | None = None
    ) -> Table:
        """Open a table, refusing rules or options that differ from its own; or create it, if `rulebook` is given."""
        if rulebook and not self.by_name(name):
            try:
                return self.create(name, rulebook, options)
            except NameTaken:
                pass  # Another program has just made it.
        table = self.open(name)
        with table.held() as held:
            state = held.state
            own, chosen, rules = state.rulebook(state.table.digest), state.table.options, state.rules
        # A bundled system may have been improved since, and is still the one that the table was made with.
        if rulebook and not rulebook.says_the_same_as(own) and not (own.origin and own.origin == rulebook.origin):
            raise Refusal(f"{table.name} plays {rules.name}, with other rules than those. Open it without --rules.")
        for key, value in rules.read_options(options or {}).items():
            if value != (current := chosen.get(key, rules.table_options[key].default)):
                raise Refusal(
                    f"{table.name} has {key}={current}. Open it without --set, then type: option {key}={value}"
                )
        return table

    def hold(self, table_id: str, name: str) -> Table:
        """This program's one `Table` for a table that is known to exist."""
        with self._lock:
            table = Table(Log(self.database, table_id), name, self._dice, self._announce)
            table = self._open.setdefault(table_id, table)
            table.name = name
        return self._keep(table)

    def _keep(self, table: Table) -> Table:
        with self._lock:
            self._recent[table.id] = table
            self._recent.move_to_end(table.id)
            if len(self._recent) > _KEPT_OPEN:
                self._recent.popitem(last=False)
        return table

    def forget(self, table_id: str) -> None:
        """Let go of a table that has been deleted, and wake whoever is watching it."""
        with self._lock:
            self._open.pop(table_id, None)
            self._recent.pop(table_id, None)
        self._announce(table_id)

    def listen(self, listener: Listener) -> None:
        """Call `listener`, from any thread, when a table may have new entries: with its id, or None for any table."""
        self._listeners.append(listener)
        self._watcher = self._watcher or Watcher(self.database, self._announce)

    def _announce(self, table_id: str | None) -> None:
        for listener in self._listeners:
            listener(table_id)
