"""What a front end hands to a table whole: copied game chat, and a roster."""

from rollwright import limits
from rollwright.chat import looks_like_chat
from rollwright.chat.reader import rolls_in
from rollwright.errors import Refusal
from rollwright.referee.held import Decision, HeldTable
from rollwright.referee.reading.chat_memory import Setup
from rollwright.referee.reading.pastes import check_may_paste, decide_rolls
from rollwright.referee.reading.rosters import decide_roster
from rollwright.referee.speakers import Speaker
from rollwright.referee.table import Table
from rollwright.views.readers import View


def paste(
    table: Table, text: str, speaker: Speaker | None = None, me: str | None = None, request_id: str | None = None
) -> View:
    """Apply the rolls in copied chat. `me` is who copied it: a character, or the GM's name in the game."""

    def decide(held: HeldTable) -> Decision:
        check_may_paste(held)
        if len(text) > limits.UPLOAD_BYTES or len(text.encode(errors="replace")) > limits.UPLOAD_BYTES:
            raise Refusal(f"A paste holds at most {limits.UPLOAD_BYTES >> 20} MiB. Copy only the latest lines.")
        setup = Setup(held.log)
        return decide_rolls(held, setup, rolls_in(text, setup.patterns), me)

    return table.decide(decide, speaker, request_id)


def is_chat(table: Table, text: str) -> bool:
    """Whether text typed at a prompt is game chat, by the built-in patterns or this table's own."""
    with table.held() as held:
        return looks_like_chat(text, Setup(held.log).patterns)


def import_roster(
    table: Table,
    data: bytes,
    filename: str,
    speaker: Speaker | None = None,
    encoding: str | None = None,
    request_id: str | None = None,
) -> View:
    """Read a spreadsheet, or a forum sheet. `filename` only names it in messages, and may be empty."""
    return table.decide(lambda held: decide_roster(held, data, filename, encoding), speaker, request_id)
