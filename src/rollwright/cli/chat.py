"""`rollwright chat`."""

import json as jsonlib
import os
import sys
import time
from collections.abc import Iterable
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from rollwright import limits
from rollwright.chat import GameRoll
from rollwright.chat.clipboard import ClipboardWatcher
from rollwright.chat.logs import Follower, read_log
from rollwright.cli.feeds import Feed, Reply, local_feed, remote_feed
from rollwright.errors import Refusal
from rollwright.names import listing

Flag = Annotated[bool, Parameter(negative="")]
_POLL_S, _PATTERNS_S = 0.25, 5


def chat(
    file: Path | None = None,
    *,
    json: Flag = False,
    follow: Flag = False,
    clipboard: Flag = False,
    table: str | None = None,
    server: str | None = None,
    me: str | None = None,
    encoding: str | None = None,
) -> None:
    """List the rolls in a game's log, or feed them to a table as they happen.

    Parameters
    ----------
    file
        The game's chat log.
    json
        Print JSON, one object a line.
    follow
        Keep reading as the log grows, and apply its new rolls to --table if one is named.
    clipboard
        Apply the rolls that you copy to --table, and put the answer on the clipboard.
    table
        The table's name, or with --server its id. Its taught patterns are used too.
    server
        The address of the table's server. The GM's key goes in ROLLWRIGHT_KEY.
    me
        Whose chat this is: a character, or the GM's name in the game.
    encoding
        The log's encoding, if it is neither UTF-8 nor Western European.
    """
    if clipboard == (file is not None) or (clipboard and follow):
        raise Refusal("Name a game's log, as in: rollwright chat latest.log. Or use --clipboard, with no log.")
    if (clipboard or server or me) and not table:
        raise Refusal("Name the table that gets the rolls, with --table.")
    with suppress(KeyboardInterrupt, BrokenPipeError):
        if file and not follow:
            _list_log(file, _feed(table, server, me) if table else None, encoding, json)
            return
        source = Follower(file, encoding) if file else _clipboard()
        if table:
            with _feed(table, server, me) as feed:
                _relay(source, feed, json)
        else:
            _say_ready(source)
            while True:
                if not _list(source.poll(), json):
                    time.sleep(_POLL_S)


def _feed(table: str, server: str | None, me: str | None) -> AbstractContextManager[Feed]:
    if server:
        return remote_feed(server, table, os.environ.get("ROLLWRIGHT_KEY", "").strip(), me)
    return local_feed(table, me)


def _clipboard() -> ClipboardWatcher:
    import pyperclip

    def read() -> str:
        # A clipboard that another program holds, or that has a picture on it, has no rolls.
        with suppress(pyperclip.PyperclipWindowsException, UnicodeError):
            return pyperclip.paste() or ""
        return ""

    def write(text: str) -> None:
        try:
            pyperclip.copy(text)
        except pyperclip.PyperclipException:
            print("The clipboard is busy, so the answer was not copied.", file=sys.stderr)

    try:
        return ClipboardWatcher(read, write)
    except pyperclip.PyperclipException:
        raise Refusal("There is no clipboard here. On Linux, install xclip or wl-clipboard.") from None


def _list_log(file: Path, opening: AbstractContextManager[Feed] | None, encoding: str | None, json: bool) -> None:
    taught = []
    if opening:
        with opening as feed:
            taught = feed.patterns()
    if not _list(read_log(file, taught, encoding), json):
        print("No roll was found. A table can be taught your game's lines: see teach.", file=sys.stderr)


def _list(rolls: Iterable[GameRoll], json: bool) -> int:
    count = 0
    for roll in rolls:
        if roll.possible:
            count += 1
            fields = {"who": roll.who, "value": roll.value, "low": roll.low, "high": roll.high}
            print(jsonlib.dumps(fields) if json else f"{roll.time}  {roll}".lstrip())
    sys.stdout.flush()
    return count


def _say_ready(source: Follower | ClipboardWatcher) -> None:
    watched = source.path if isinstance(source, Follower) else "the clipboard"
    print(f"Watching {watched} for rolls. Ctrl+C stops.", file=sys.stderr, flush=True)


def _for_the_game(reply: Reply) -> str:
    """The GM sees only the game, so the answer also names the rolls left out, where there is room."""
    message: str = reply["message"]
    left_out = [
        f"{roll['who']} {roll['value']}" for roll in reply["ignored"] if not roll["repeat"] or not reply["entry"]
    ]
    fuller = f"{message} Not counted: {listing(left_out, most=4)}."
    return fuller if left_out and len(fuller) <= limits.GAME_MESSAGE else message


def _relay(source: Follower | ClipboardWatcher, feed: Feed, json: bool) -> None:
    source.reader.use(feed.patterns())
    taught_at = time.monotonic()
    _say_ready(source)
    while True:
        if time.monotonic() - taught_at > _PATTERNS_S:
            source.reader.use(feed.patterns())
            taught_at = time.monotonic()
        if not (rolls := source.poll()):
            time.sleep(_POLL_S)
            continue
        reply = feed.send(rolls)
        if isinstance(source, ClipboardWatcher):
            source.answer(_for_the_game(reply))
        print(jsonlib.dumps(reply) if json else "\n".join([reply["text"], *reply["warnings"]]), flush=True)
