"""Saying lines, and reading the log."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from rollwright import limits
from rollwright.lines.completion import complete
from rollwright.names import fold
from rollwright.referee import GM, SPECTATOR, Speaker
from rollwright.rules.parts import Setting
from rollwright.views.overview import MOST_SHOWN, listed_view, logged_view
from rollwright.views.readers import View
from rollwright.views.table.forms import sheet_check
from rollwright.web.access import AnySeat, Bearer, TableId, look_up_seat, seat_key
from rollwright.web.replies import (
    LAST_ENTRY,
    SCENE_ID,
    Name,
    Reply,
    RequestId,
    SceneId,
    json_response,
    respond,
)
from rollwright.web.site import Site

router = APIRouter(prefix="/tables/{table_id}", tags=["Play"])
EntryNumber = Annotated[int | None, Query(ge=0, le=LAST_ENTRY)]
SceneQuery = Annotated[str | None, Query(pattern=SCENE_ID)]
_FORECASTS_KEPT = 500


class Line(BaseModel):
    line: str = Field(description=f"A table line of at most {limits.LINE_LENGTH:,} characters.", examples=["status"])
    request_id: RequestId = None
    scene: SceneId = None
    ask_first: bool = Field(False, description="A correction that would void rolls becomes a proposal to confirm.")
    for_sharing: bool = Field(False, description="Answer a question as the players would be answered.")


class Beginning(BaseModel):
    line: str = Field(max_length=limits.LINE_LENGTH)


class Draft(BaseModel):
    name: Name = ""
    values: dict[Name, Setting] = Field({}, max_length=limits.SHEET_VALUES)
    npc: bool = False


@router.post("/say", response_model=Reply)
async def say(body: Line, table_id: TableId, request: Request, bearer: Bearer) -> Response:
    """Say a table line. The reply to `invite` adds a `key` and its `link`, which are never stored."""
    site: Site = request.app.state.site

    # The busiest route checks its key here, not in a dependency, to spare each line a second trip to a thread.
    def answer() -> View:
        seat = look_up_seat(request, table_id, seat_key(request, bearer))
        speaker = seat.speaker(body.scene, asks_first=body.ask_first)
        return seat.table.say(body.line, speaker.for_sharing() if body.for_sharing else speaker, body.request_id)

    reply = await site.workers.run(table_id, answer)
    if reply.get("key"):
        reply["link"] = site.link(request, table_id, reply["key"])
    return respond(reply)


@router.post("/completions")
async def completions(body: Beginning, seat: AnySeat) -> Response:
    """The ways to finish a line's last word, as whole lines."""

    def finish() -> list[str]:
        with seat.table.held(seat.speaker()) as held:
            return complete(held.known, body.line)

    return json_response(await seat.run(finish))


@router.get("/log")
async def read_log(
    seat: AnySeat,
    after: EntryNumber = None,
    before: EntryNumber = None,
    scene: SceneQuery = None,
    limit: Annotated[int, Query(ge=1, le=1000)] = 1000,
) -> Response:
    """The entries that this key may see, oldest first: those just `after` a number, or else the latest."""

    def read() -> list[View]:
        with seat.table.held(seat.speaker()) as held:
            state, reader = held.state, held.reader
            end = min(before or LAST_ENTRY, state.head + 1)
            entries = held.log.page(after=after, before=end, scene=scene, limit=limit)
            return [logged_view(state, entry, reader) for entry in entries]

    return json_response(await seat.run(read))


@router.get("/odds", response_model=Reply)
async def odds(seat: AnySeat, of: Annotated[str, Query(max_length=1000)] = "", scene: SceneQuery = None) -> Response:
    """The line `odds`, with `of` after it. Worked out once for all who ask at the same point in the log."""
    kept = seat.site.forecasts

    def forecast() -> View:
        with seat.table.held(seat.speaker(scene)) as held:
            # Those who do not run the table share one answer, made from what a spectator may know.
            speaker = held.speaker if seat.member.role == GM else Speaker(SPECTATOR, scene=held.meant_scene())
            question = (seat.table.id, held.state.head, speaker, of)
        if (reply := kept.get(question)) is None:
            reply = seat.table.say(f"odds {of}", speaker)
            if reply.get("reason") != "storage":
                kept[question] = reply
            if len(kept) > _FORECASTS_KEPT:
                kept.popitem(last=False)
        return reply

    return respond(await (seat.run(forecast) if of else seat.run_slow(forecast)))


@router.get("/characters")
async def find_characters(seat: AnySeat, name: Annotated[str, Query(max_length=limits.NAME_LENGTH)] = "") -> Response:
    """The first 200 characters whose names contain `name`, with their sheets."""

    def find() -> list[View]:
        with seat.table.held(seat.speaker()) as held:
            found = [character for character in held.known.characters() if fold(name) in fold(character.name)]
            return [listed_view(character, held.reader) for character in found[:MOST_SHOWN]]

    return json_response(await seat.run(find))


@router.get("/characters/{who}/history")
async def sheet_history(seat: AnySeat, who: Name) -> Response:
    """The latest entries that changed a character's sheet."""

    def history() -> list[View]:
        with seat.table.held(seat.speaker()) as held:
            state, reader = held.state, held.reader
            entries = held.log.sheet_changes(held.known.character(who).id, 50)
            return [logged_view(state, entry, reader) for entry in entries if reader.sees_entry(state, entry)]

    return json_response(await seat.run(history))


@router.post("/sheet-check")
async def check_sheet(body: Draft, seat: AnySeat) -> Response:
    """A sheet's `faults` under the build rules, and its `derived` values. Nothing is saved."""

    def check() -> View:
        with seat.table.held(seat.speaker()) as held:
            return sheet_check(held.known, body.name or "This character", body.values, body.npc)

    return json_response(await seat.run(check))
