"""Importing a roster: all of it, or nothing."""

from typing import TYPE_CHECKING

from rollwright.errors import NotAllowed, Refusal
from rollwright.game.commands import Request, Sheets
from rollwright.referee.rulings import Hearing, Ruling
from rollwright.referee.speakers import PLAYER, SPECTATOR, Speaker
from rollwright.roster import read_roster
from rollwright.views.readers import View

if TYPE_CHECKING:
    from rollwright.referee.table import Table


def import_roster(
    table: "Table",
    data: bytes,
    filename: str,
    speaker: Speaker | None = None,
    encoding: str | None = None,
    request_id: str | None = None,
) -> View:
    """Read a spreadsheet, or a forum sheet. `filename` only names it in messages, and may be empty."""
    return table.judge(lambda hearing: hear_roster(hearing, data, filename, encoding), speaker, request_id)


def hear_roster(hearing: Hearing, data: bytes, filename: str, encoding: str | None, *, force: bool = False) -> Ruling:
    if hearing.speaker.role == SPECTATOR:
        raise NotAllowed("Spectators can read the table, but not change it.")
    sheets, faults, notes = read_roster(data, filename, hearing.state, encoding, insist=force)
    # A player's own sheet is theirs to bring, just as if they had typed it.
    own = len(sheets) == 1 and hearing.speaker.role == PLAYER
    try:
        ruling = hearing.rule(Request(sheets[0] if own else Sheets(sheets), force))
    except NotAllowed:
        raise
    except Refusal as refusal:
        faults += str(refusal).split("\n")
    if faults:
        # Cells are quoted in these, and a file's control characters must not reach a terminal.
        lines = ("".join(filter(str.isprintable, line)) for line in ["Nothing was imported.", *faults, *notes])
        raise Refusal("\n".join(lines))
    ruling.entries[0].warnings += notes
    return ruling
