"""Text for Discord: kept from formatting or pinging, and cut to size."""

import re
import textwrap
from collections.abc import Iterable

MESSAGE = 2000
# discord.py's escape_markdown leaves mentions, timestamps and whatever is inside [brackets](like these) alive.
_MARKUP = re.compile(r"[\\*_~|`<>#\[\]@]|:(?=//)|^[-+]")
_LIST_NUMBER = re.compile(r"^([0-9]+)\.(?= )")
# Escaping at most doubles a line, so one of this length still fits a message.
_LINE = 900


def escape(words: str) -> str:
    """One line, shown as it was typed."""
    escaped = _MARKUP.sub(r"\\\g<0>", " ".join(words.split()))
    return _LIST_NUMBER.sub(r"\1\\.", escaped)


def unescape(markup: str) -> str:
    return re.sub(r"\\(.)", r"\1", markup)


def plain(text: str) -> list[str]:
    """Any text as escaped lines, each of which fits a message."""
    return [escape(piece) for line in text.splitlines() for piece in textwrap.wrap(line, _LINE) or [""]]


def clip(text: str, length: int) -> str:
    return text if len(text) <= length else text[: length - 1] + "…"


def pages(lines: Iterable[str], length: int = MESSAGE) -> list[str]:
    """Lines of markup joined into as few messages as will hold them."""
    done: list[str] = []
    for line in lines:
        for piece in textwrap.wrap(line, length) if len(line) > length else [line]:
            if done and len(done[-1]) + len(piece) < length:
                done[-1] += f"\n{piece}"
            elif piece.strip():
                done.append(piece)
    return done
