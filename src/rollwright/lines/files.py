"""The lines that name a file. Only someone at the machine's own keyboard may say them."""

import re
from dataclasses import dataclass

from rollwright.errors import Refusal
from rollwright.game.commands import Command

_OPTION = re.compile(r"""\s+(me|encoding)\s*=\s*("[^"]*"|(?:(?!\s+(?:me|encoding)\s*=).)+)""", re.I)


@dataclass(frozen=True)
class ReadChat(Command):
    path: str
    me: str | None = None
    encoding: str | None = None


@dataclass(frozen=True)
class ImportRoster(Command):
    path: str
    encoding: str | None = None


def parse_file_line(keyword: str, rest: str) -> Command:
    """A path is taken as typed, since it may hold spaces, colons and backslashes."""
    rest = " ".join(rest.split("\t"))
    options = {key.lower(): value.strip().strip('"') for key, value in _OPTION.findall(rest)}
    if not (path := _OPTION.sub("", rest).strip().strip('"')):
        raise Refusal(f"Name the file: {keyword} FILE")
    return ReadChat(path, **options) if keyword == "chat" else ImportRoster(path, options.get("encoding"))
