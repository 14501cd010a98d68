"""The lines that name a file. Only someone at the machine's own keyboard may say them."""

import re
from dataclasses import dataclass

from rollwright.errors import Refusal
from rollwright.game.commands import Command


@dataclass(frozen=True)
class ReadChat(Command):
    path: str
    me: str | None = None
    encoding: str | None = None


@dataclass(frozen=True)
class ImportRoster(Command):
    path: str
    encoding: str | None = None


def split_options(text: str, *keys: str) -> tuple[str, dict[str, str]]:
    """Free text, and the KEY=VALUE options that follow it."""
    free, *pairs = re.split(rf" ({'|'.join(keys)}) ?=", text, flags=re.I)
    return free.strip(), {key.lower(): value.strip(' "“”') for key, value in zip(pairs[::2], pairs[1::2], strict=True)}


def parse_file_line(keyword: str, rest: str) -> Command:
    """A path is taken as typed, since it may hold spaces, colons and backslashes."""
    path, options = split_options(rest, "me", "encoding")
    # Dragging a file into a terminal wraps its path in quotes of either kind.
    if not (path := re.sub(r"""^["'“](.*)["'”]$""", r"\1", path)):
        raise Refusal(f"Name the file: {keyword} FILE")
    return ReadChat(path, **options) if keyword == "chat" else ImportRoster(path, options.get("encoding"))
