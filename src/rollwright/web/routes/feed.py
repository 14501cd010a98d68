"""Live updates, by WebSocket or long polling."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Annotated

from fastapi import APIRouter, Query, Response, WebSocket, WebSocketDisconnect
from starlette.status import WS_1008_POLICY_VIOLATION

from rollwright.errors import Refusal
from rollwright.web.access import SEAT_COOKIE, AnySeat, Seat, TableId, is_own_origin, look_up_seat
from rollwright.web.live import Viewer
from rollwright.web.replies import Rejection
from rollwright.web.routes.play import EntryNumber

router = APIRouter(prefix="/tables/{table_id}", tags=["Live updates"])
MOST_VIEWERS_A_KEY = 200
_viewers: Counter[str] = Counter()


@contextmanager
def _counted(seat: Seat) -> Iterator[None]:
    if _viewers[seat.member.id] >= MOST_VIEWERS_A_KEY:
        raise Rejection(429, f"One key can watch from at most {MOST_VIEWERS_A_KEY} places at once.")
    _viewers[seat.member.id] += 1
    try:
        yield
    finally:
        _viewers.subtract([seat.member.id])
        if not _viewers[seat.member.id]:
            del _viewers[seat.member.id]


@router.get("/updates", responses={204: {"description": "Nothing happened in time. Ask again."}})
async def updates(
    seat: AnySeat, after: EntryNumber = None, wait: Annotated[float, Query(ge=0, le=30)] = 25
) -> Response:
    """The `entries` after a number and the `board` as it stands, waiting up to `wait` seconds for something new.

    Pass the answer's `head` as the next `after`. The WebSocket at `/live?after=N` sends the same objects.
    """
    with _counted(seat):
        update = await seat.site.hub.poll(seat.table, Viewer(seat.member, after), wait)
    return Response(update.text, media_type="application/json") if update else Response(status_code=204)


@router.websocket("/live")
async def live(socket: WebSocket, table_id: TableId, after: EntryNumber = None) -> None:
    key = socket.headers.get("authorization", "").partition(" ")[2] or socket.cookies.get(SEAT_COOKIE)
    with suppress(WebSocketDisconnect):
        try:
            if not is_own_origin(socket):
                raise Rejection(403, "Another site cannot watch a table.")
            seat = await asyncio.to_thread(look_up_seat, socket, table_id, key)
            with _counted(seat):
                await socket.accept()
                await _until_closed(socket, seat, after)
        except Refusal:
            await socket.close(WS_1008_POLICY_VIOLATION)


async def _until_closed(socket: WebSocket, seat: Seat, after: int | None) -> None:
    async def send_updates() -> None:
        viewer = Viewer(seat.member, after)
        while True:
            update = await seat.site.hub.next_update(seat.table, viewer)
            await socket.send_text(update.text)
            viewer = Viewer(update.member, update.head)

    # Viewers have nothing to say, so whatever arrives is the end.
    tasks = [asyncio.create_task(send_updates()), asyncio.create_task(socket.receive())]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
    finally:
        for task in tasks:
            task.cancel()
