"""Telling viewers what is new. A viewer names the last entry that it has, so reconnecting misses nothing."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial

from rollwright.errors import NotAllowed, Refusal
from rollwright.game.model.entries import Entry
from rollwright.game.model.facts import Ended
from rollwright.game.model.records import Character
from rollwright.referee import Referee, Speaker, Table
from rollwright.referee.held import HeldTable
from rollwright.store.members import Member
from rollwright.views.overview import board_view, logged_view, seat_view, shown_characters
from rollwright.web.replies import to_json
from rollwright.web.workers import Workers

_FIRST_ENTRIES, _MOST_ENTRIES = 60, 200
# A busy server sends fewer and fuller updates. After sending, a table rests in proportion to the work that it took
# and to the viewers just served at every table. An update that follows a quiet spell goes out at once.
_REST_PER_WORK, _REST_PER_VIEWER_S, _LONGEST_REST_S = 4, 0.005, 1.0


@dataclass(frozen=True)
class Update:
    """`text` is JSON. `head` is the last entry in it."""

    head: int
    member: Member
    text: str


@dataclass(frozen=True)
class Viewer:
    member: Member
    after: int | None


def updates_for(table: Table, viewers: list[Viewer]) -> dict[Viewer, Update | None]:
    """An update for each viewer who is behind, and None for each whose key has been revoked."""
    members = {member.id: member for member in table.members.where()}
    found: dict[Viewer, Update | None] = {viewer: None for viewer in viewers if viewer.member.id not in members}
    if admitted := [viewer for viewer in viewers if viewer not in found]:
        with table.held() as held:
            updates = _Updates(table.name, held)
            for viewer in admitted:
                member = members[viewer.member.id]
                if viewer.after != held.state.head or member != viewer.member:
                    found[viewer] = updates.update(member, viewer.after)
    return found


def _changes_the_past(entry: Entry) -> bool:
    """Whether earlier entries may now read differently: words were erased, or who may see what has changed."""
    if any(fact["kind"] in ("erased", "shown", "roles") for fact in entry.facts):
        return True
    return any(event.field == "revealed" or event.subject == "table" for event in entry.events)


class _Updates:
    """Updates from one state. Views are built once for all those who may see the same things."""

    def __init__(self, name: str, held: HeldTable) -> None:
        self._name, self._state, self._log = name, held.state, held.log
        self._pages: dict[int | None, tuple[bool, list[Entry]]] = {}
        self._texts: dict[object, str] = {}

    @cached_property
    def _characters(self) -> list[Character]:
        return self._state.characters()

    @cached_property
    def _npcs(self) -> list[Character]:
        return [character for character in self._characters if character.npc]

    @cached_property
    def _ended(self) -> list[Ended]:
        return self._log.finished(limit=1)

    def _page(self, after: int | None) -> tuple[bool, list[Entry]]:
        """Whether the viewer must start afresh, and the entries to send."""
        end = self._state.head + 1
        if after is not None and after < end:
            entries = self._log.page(after=after, before=end, limit=_MOST_ENTRIES)
            if not any(map(_changes_the_past, entries)):
                return False, entries
        return True, self._log.page(before=end, limit=_FIRST_ENTRIES)

    def _shared(self, key: object, build: Callable[[], object]) -> str:
        if key not in self._texts:
            self._texts[key] = to_json(build())
        return self._texts[key]

    def update(self, member: Member, after: int | None) -> Update:
        state = self._state
        fresh, entries = self._pages[after] = self._pages.get(after) or self._page(after)
        reader = Speaker(member.role, member.id).reader(state)
        characters = [one for one in self._characters if one.id not in state.offstage or reader.knows(one)]
        shown = shown_characters(characters, reader)
        sight = (reader.sees_all, *reader.asked(state), *(one.id for one in self._npcs if reader.sees_numbers(one)))
        board = self._shared(
            ("board", sight, *(character.id for character in shown)),
            lambda: board_view(state, reader, shown, len(characters), self._ended),
        )
        log = self._shared(
            ("log", sight, after, *(reader.sees_entry(state, entry) for entry in entries)),
            lambda: [logged_view(state, entry, reader) for entry in entries],
        )
        head = entries[-1].number if entries else state.head
        you = {"role": member.role, "label": member.label} | seat_view(state, reader, shown)
        own = to_json({"name": self._name, "head": head, "fresh": fresh, "you": you})
        return Update(head, member, f'{own[:-1]},"entries":{log},"board":{board}}}')


class Hub:
    def __init__(self, referee: Referee) -> None:
        self._referee, self._workers = referee, Workers(2)
        self._waiting: dict[Table, dict[asyncio.Future[Update | None], Viewer]] = {}
        self.closing = asyncio.Event()
        self._just_served = 0
        self._stale: set[str] = set()
        self._senders: dict[Table, asyncio.Task[None]] = {}

    def start(self) -> None:
        loop = asyncio.get_running_loop()

        def listener(table_id: str | None) -> None:
            if table_id not in self._stale:
                with suppress(RuntimeError):  # The referee may outlive the server's loop.
                    loop.call_soon_threadsafe(self.wake, table_id)

        self._referee.listen(listener)

    def wake(self, table_id: str | None) -> None:
        for table in self._waiting:
            if table_id in (None, table.id):
                self._stale.add(table.id)
                if table not in self._senders:
                    self._senders[table] = asyncio.create_task(self._send(table))

    async def next_update(self, table: Table, viewer: Viewer) -> Update:
        waiting = self._waiting.setdefault(table, {})
        promise: asyncio.Future[Update | None] = asyncio.get_running_loop().create_future()
        waiting[promise] = viewer
        self.wake(table.id)
        try:
            update = await promise
        finally:
            del waiting[promise]
            if not waiting:
                del self._waiting[table]
        if update is None:
            raise NotAllowed("Your link to this table has been revoked.")
        return update

    async def poll(self, table: Table, viewer: Viewer, wait_s: float) -> Update | None:
        """What is already new, however short the wait, or else the next update to come in time."""
        if update := (await self._workers.run(table.id, lambda: updates_for(table, [viewer]))).get(viewer):
            return update
        coming = asyncio.create_task(self.next_update(table, viewer))
        closing = asyncio.create_task(self.closing.wait())
        try:
            await asyncio.wait([coming, closing], timeout=wait_s, return_when=asyncio.FIRST_COMPLETED)
            return coming.result() if coming.done() else None
        finally:
            coming.cancel()
            closing.cancel()

    async def _send(self, table: Table) -> None:
        try:
            while table.id in self._stale:
                self._stale.discard(table.id)
                waiting = dict(self._waiting.get(table, {}))
                try:
                    updates, cost = await self._workers.run(
                        table.id, partial(_timed_updates, table, list(waiting.values()))
                    )
                except Refusal:
                    # Viewers stay connected, and hear what they missed once the database is back.
                    updates, cost = {}, _LONGEST_REST_S
                    self.wake(table.id)
                for promise, viewer in waiting.items():
                    if viewer in updates and not promise.done():
                        promise.set_result(updates[viewer])
                self._just_served += len(updates)
                crowd = self._just_served if updates else 0
                await asyncio.sleep(min(cost * _REST_PER_WORK + crowd * _REST_PER_VIEWER_S, _LONGEST_REST_S))
                self._just_served -= len(updates)
        finally:
            self._stale.discard(table.id)
            del self._senders[table]


def _timed_updates(table: Table, viewers: list[Viewer]) -> tuple[dict[Viewer, Update | None], float]:
    start = time.thread_time()
    return updates_for(table, viewers), time.thread_time() - start
