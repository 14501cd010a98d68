"""Telling viewers what is new. A viewer names the last entry that it has, so reconnecting misses nothing."""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass

from anyio import to_thread

from rollwright.errors import NotAllowed, StorageError
from rollwright.referee import Referee, Speaker, Table
from rollwright.store.members import Member
from rollwright.views.boards import board_view, seat_view, shown_characters
from rollwright.views.replies import entry_view
from rollwright.web.replies import to_json

_FIRST_ENTRIES, _MOST_ENTRIES = 60, 200
# A busy server sends fewer and fuller updates: it rests this many times as long as it worked on them.
_REST, _LONGEST_REST_S = 8, 1.0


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
    """An update for each viewer who is behind, and None for each whose key has been revoked.

    Views are built once for all those who may see the same things.
    """
    found: dict[Viewer, Update | None] = {}
    members = {member.id: member for member in table.members.where()}
    if not members:
        return dict.fromkeys(viewers)
    with table.hearing() as hearing:
        state, pages, characters = hearing.state, {}, None
        boards: dict[object, str] = {}
        logs: dict[object, str] = {}
        for viewer in viewers:
            if (member := members.get(viewer.member.id)) is None:
                found[viewer] = None
                continue
            if viewer.after == state.head and member == viewer.member:
                continue
            after = viewer.after if viewer.after is not None and viewer.after <= state.head else None
            if after not in pages:
                limit = _FIRST_ENTRIES if after is None else _MOST_ENTRIES
                pages[after] = hearing.log.page(after=after, before=state.head + 1, limit=limit)
            entries, characters = pages[after], characters or state.characters()
            reader = Speaker(member.role, member.id).reader(state)
            sight = (reader.sees_all, *map(reader.sees_numbers, characters))
            shown = shown_characters(characters, reader)
            if (board := (sight, *(character.id for character in shown))) not in boards:
                ended = hearing.log.finished(limit=1)
                boards[board] = to_json(board_view(state, reader, shown, len(characters), ended))
            if (log := (sight, after, *(reader.sees_entry(state, entry) for entry in entries))) not in logs:
                logs[log] = to_json([entry_view(state, entry, reader) for entry in entries])
            head = entries[-1].number if entries else state.head
            you = {"role": member.role, "label": member.label} | seat_view(state, reader, shown)
            own = to_json({"name": table.name, "head": head, "fresh": after is None, "you": you})
            found[viewer] = Update(head, member, f'{own[:-1]},"entries":{logs[log]},"board":{boards[board]}}}')
    return found


class Hub:
    def __init__(self, referee: Referee) -> None:
        self._referee = referee
        self._waiting: dict[Table, dict[asyncio.Future[Update | None], Viewer]] = {}
        self.closing = asyncio.Event()
        self._stale: set[Table] = set()
        self._senders: dict[Table, asyncio.Task[None]] = {}

    def start(self) -> None:
        loop = asyncio.get_running_loop()

        def listener(table_id: str | None) -> None:
            with suppress(RuntimeError):  # The referee may outlive the server's loop.
                loop.call_soon_threadsafe(self.wake, table_id)

        self._referee.listen(listener)

    def wake(self, table_id: str | None) -> None:
        for table in self._waiting:
            if table_id in (None, table.id):
                self._stale.add(table)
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
        if update := (await to_thread.run_sync(updates_for, table, [viewer])).get(viewer):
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
            while table in self._stale:
                self._stale.discard(table)
                waiting = dict(self._waiting.get(table, {}))
                try:
                    updates, cost = await to_thread.run_sync(_timed_updates, table, list(waiting.values()))
                except StorageError:
                    # Viewers stay connected, and hear what they missed once the database is back.
                    updates, cost = {}, _LONGEST_REST_S
                    self.wake(table.id)
                for promise, viewer in waiting.items():
                    if viewer in updates and not promise.done():
                        promise.set_result(updates[viewer])
                await asyncio.sleep(min(cost * _REST * len(self._senders), _LONGEST_REST_S))
        finally:
            del self._senders[table]


def _timed_updates(table: Table, viewers: list[Viewer]) -> tuple[dict[Viewer, Update | None], float]:
    start = time.thread_time()
    return updates_for(table, viewers), time.thread_time() - start
