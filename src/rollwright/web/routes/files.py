"""What comes in whole and goes out whole: game chat, rosters, recaps and exports."""

import asyncio
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from rollwright.referee import Speaker, Table
from rollwright.referee.maintenance import export_table, restore_table
from rollwright.referee.uploads import import_roster, paste
from rollwright.views.story.recap import recap
from rollwright.views.table.spreadsheets import pouches_csv, sheets_csv
from rollwright.web.access import OWNER_ONLY, AnySeat, GmSeat, Seat, TableId
from rollwright.web.replies import Name, Reply, RequestId, SceneId, download, respond
from rollwright.web.routes.play import EntryNumber
from rollwright.web.routes.tables import Opened, opened, owned_table
from rollwright.web.site import ThisSite

router = APIRouter(tags=["Chat and files"])
# The body is read only once the key has been accepted.
_FILE_BODY = {
    "requestBody": {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}
}
Secrets = Annotated[bool, Query(description="Include all that this key may see.")]


class Chat(BaseModel):
    text: str = Field(description="Lines copied from a game's chat.")
    me: Name | None = Field(None, description="Who copied it: a character, or the GM's name in the game.")
    request_id: RequestId = None
    scene: SceneId = None


@router.post("/tables/{table_id}/chat", response_model=Reply)
async def paste_chat(body: Chat, seat: AnySeat) -> Response:
    """Apply the rolls in game chat. The reply's `ignored` lists every other roll, with its reason."""
    return respond(
        await seat.run(lambda: paste(seat.table, body.text, seat.speaker(body.scene), body.me or None, body.request_id))
    )


@router.post("/tables/{table_id}/roster", response_model=Reply, openapi_extra=_FILE_BODY)
async def upload_roster(
    request: Request,
    seat: AnySeat,
    filename: Annotated[str, Query(max_length=255, description="Only its ending is read.")] = "",
    encoding: Name | None = None,
    request_id: RequestId = None,
) -> Response:
    """Import a CSV, TSV, XLSX or ODS roster, or a forum sheet as text. All or nothing."""
    data = await request.body()
    return respond(
        await seat.run_slow(
            lambda: import_roster(seat.table, data, filename, seat.speaker(), encoding or None, request_id)
        )
    )


def _reading_as(seat: Seat, secrets: bool) -> Speaker:
    return seat.speaker() if secrets else seat.speaker().for_sharing()


def _file_name(seat: Seat, kind: str, secrets: bool) -> str:
    return f"{seat.table.name} {'secret ' if secrets else ''}{kind}"


@router.get("/tables/{table_id}/{sheet}.csv", response_class=Response)
async def spreadsheet(sheet: Literal["sheets", "pouches"], seat: AnySeat, secrets: Secrets = False) -> Response:
    """The sheets or the pouches that the players may see."""

    def write() -> bytes:
        with seat.table.held(_reading_as(seat, secrets)) as held:
            text = (sheets_csv if sheet == "sheets" else pouches_csv)(held.state, held.reader)
        return text.encode("utf-8-sig")  # Excel shows accents only after this mark.

    return download(await seat.run_slow(write), _file_name(seat, f"{sheet}.csv", secrets), "text/csv")


@router.get("/tables/{table_id}/recap.md", response_class=Response)
async def read_recap(seat: AnySeat, after: EntryNumber = None, secrets: Secrets = False) -> Response:
    """The whole log, or the entries `after` a number, as a story in Markdown that is safe to post."""

    def write() -> str:
        return recap(seat.table.name, seat.table.whole_log(_reading_as(seat, secrets), after or 0), secrets=secrets)

    return download(await seat.run_slow(write), _file_name(seat, "recap.md", secrets), "text/markdown")


def _export(table: Table, speaker: Speaker | None = None) -> Response:
    return download(export_table(table, speaker), f"{table.name}.rollwright", "application/octet-stream")


@router.get("/tables/{table_id}/export", response_class=Response)
async def export_as_gm(seat: GmSeat) -> Response:
    """The whole table, secrets included, as one file."""
    return await seat.run_slow(lambda: _export(seat.table, seat.speaker()))


@router.get("/owner/exports/{table_id}", response_class=Response, dependencies=OWNER_ONLY)
def export_as_owner(table_id: TableId, site: ThisSite) -> Response:
    """The same file, for the owner's key."""
    return _export(owned_table(site, table_id))


@router.post("/owner/restore", status_code=201, dependencies=OWNER_ONLY, openapi_extra=_FILE_BODY)
async def restore(request: Request, site: ThisSite, name: Name | None = None) -> Opened:
    """Make a table from an export. Needs the owner's key."""
    data = await request.body()
    return await asyncio.to_thread(lambda: opened(site, request, restore_table(site.referee, data, name or None)))
