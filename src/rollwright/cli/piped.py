"""`play` for scripts: a line in, an answer out, and no questions."""

import json as jsonlib
import sys
from collections.abc import Iterator
from typing import TextIO

from rollwright import limits
from rollwright.cli.output import show_reply
from rollwright.cli.pasting import reader_for
from rollwright.errors import Refusal
from rollwright.referee import Table
from rollwright.views.readers import View
from rollwright.views.replies import refusal_reply

FAREWELL = "Everything is saved."
_LONGEST_READ = limits.LINE_LENGTH + len("\r\n")


def is_quit(line: str) -> bool:
    return line.strip().casefold().removeprefix("/") in ("quit", "exit")


def _lines(stream: TextIO) -> Iterator[str | None]:
    """Each line, or None for one that is too long. That is refused at once, then passed over a piece at a time."""
    while line := stream.readline(_LONGEST_READ):
        if len(line) < _LONGEST_READ or line.endswith("\n"):
            yield line.rstrip("\r\n")
            continue
        yield None
        while line and not line.endswith("\n"):
            line = stream.readline(_LONGEST_READ)


def _reply(table: Table, line: str) -> View:
    """A line that the table does not understand may be a line of game chat."""
    reply = table.say(line)
    return read() if not reply["ok"] and (read := reader_for(table, line)) else reply


def answer_pipe(table: Table, *, json: bool) -> None:
    for line in _lines(sys.stdin):
        if line is None:
            reply = refusal_reply(Refusal(f"A line holds at most {limits.LINE_LENGTH:,} characters."))
        elif not line.lstrip("\ufeff").strip():
            continue
        else:
            reply = {"ok": True, "text": FAREWELL, "warnings": []} if is_quit(line) else _reply(table, line)
        if json:
            print(jsonlib.dumps(reply), flush=True)
        else:
            show_reply(reply)
            if "key" in reply:
                print(f"Key: {reply['key']}", flush=True)
        if line and is_quit(line):
            return
