"""Importing a roster: all of it, or nothing."""

from rollwright.errors import NotAllowed, Refusal
from rollwright.game.commands import Request, Sheets
from rollwright.referee import decisions
from rollwright.referee.held import Decision, HeldTable
from rollwright.referee.speakers import SPECTATOR
from rollwright.roster import read_roster


def decide_roster(
    held: HeldTable, data: bytes, filename: str, encoding: str | None, *, force: bool = False
) -> Decision:
    if held.speaker.role == SPECTATOR:
        raise NotAllowed("Spectators can read the table, but not change it.")
    sheets, faults, notes = read_roster(data, filename, held.known, encoding, insist=force)
    try:
        decision = decisions.decide(held, Request(Sheets(sheets), force))
    except NotAllowed:
        raise
    except Refusal as refusal:
        faults += str(refusal).split("\n")
    if faults:
        # Cells are quoted in these, and a file's control characters must not reach a terminal.
        lines = ("".join(filter(str.isprintable, line)) for line in ["Nothing was imported.", *faults, *notes])
        raise Refusal("\n".join(lines))
    decision.entries[0].warnings += notes
    return decision
