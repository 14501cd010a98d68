"""Entries of the log as a Markdown page, for a forum or a wiki."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import groupby

from rollwright.views.shapes import EntryView

_MARKUP = re.compile(r"[\\`*_\[\]<>&~|#$]")


def _plain(text: str) -> str:
    """On one line and escaped, so that a name or an emote can never become markup."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _day(entry: EntryView) -> str:
    return datetime.fromtimestamp(entry["time"], UTC).date().isoformat()


def _item(entry: EntryView) -> str:
    text = _plain(entry["text"])
    if emote := _plain(entry["emote"]):
        text = f"*“{emote}”* {text}"
    return f"- **{entry['entry']}** " + (f"~~{text}~~ (void)" if entry["voided"] else text)


def recap(table_name: str, entry_views: Iterable[EntryView], *, secrets: bool = False) -> str:
    """The entries under a heading for each day (UTC). Voided ones stay, struck out."""
    days = [f"## {day}\n\n" + "\n".join(map(_item, entries)) for day, entries in groupby(entry_views, _day)]
    title = f"# {_plain(table_name)}{' (with secrets: not for posting)' if secrets else ''}"
    return "\n\n".join([title, *(days or ["Nothing has been played yet."])]) + "\n"
