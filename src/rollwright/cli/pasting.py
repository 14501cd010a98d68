"""Telling table lines from what else is pasted at the prompt: game chat, or sheets from a forum or a spreadsheet."""

from collections.abc import Callable
from contextlib import suppress

from rollwright.errors import Refusal
from rollwright.lines import KEYWORDS, parse_line
from rollwright.referee import Table
from rollwright.views.readers import View


def reader_for(table: Table, text: str) -> Callable[[], View] | None:
    """What reads this text into the table, or None if it is table lines."""
    first_word = next(iter(text.split(maxsplit=1)), "").casefold()
    if not first_word or first_word in KEYWORDS:
        return None
    several = "\n" in text.strip()
    # A line that does not parse goes on to the next test; a database that fails is reported by the line's answer.
    with suppress(Refusal), table.held() as held:
        if not several and parse_line(text, held.state):
            return None
    from rollwright.referee import uploads
    from rollwright.roster import looks_like_roster

    with suppress(Refusal):
        if uploads.is_chat(table, text):
            return lambda: uploads.paste(table, text)
        with table.held() as held:
            if several and looks_like_roster(text, held.state.rules):
                return lambda: uploads.import_roster(table, text.encode(errors="replace"), "", None, "utf-8")
    return None
