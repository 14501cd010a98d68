"""Replies as lines on a terminal: coloured on a screen, plain in a pipe, and never able to steer either."""

import os
import re
import sys
from collections.abc import Iterator, Mapping
from typing import Any

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_TOTAL = re.compile(r"(?<== )(-?[0-9]+)|(Next: .*)")
_EXAMPLE = re.compile(r"  [^\s0-9]")
_VOID = re.compile(r" *[0-9]+  \[void\]")
QUIET, TYPED, WARNING, REFUSED = "ansibrightblack", "ansicyan", "ansiyellow", "ansired"
# Pieces of one line, each with its prompt_toolkit style.
Line = list[tuple[str, str]]


def printable(text: str) -> str:
    """Rules files, rosters and chat come from other people, and a terminal obeys control characters."""
    return _CONTROL.sub("\ufffd", text)


def show(*lines: Line) -> None:
    pieces = [(style, printable(text)) for line in lines for style, text in [*line, ("", "\n")]]
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
        from prompt_toolkit import print_formatted_text
        from prompt_toolkit.formatted_text import FormattedText

        print_formatted_text(FormattedText(pieces), end="", flush=True)
    else:
        print("".join(text for _, text in pieces), end="", flush=True)


def tell(text: str, style: str = "") -> None:
    show([(style, text)])


def _highlighted(text: str) -> Line:
    if _EXAMPLE.match(text):
        return [(TYPED, text)]
    if _VOID.match(text):
        return [(f"{QUIET} strike", text)]
    styles = ("", "bold", "ansigreen")
    return [(styles[index % 3], piece) for index, piece in enumerate(_TOTAL.split(text)) if piece]


def result_lines(text: str, entry: int | None) -> Iterator[Line]:
    """The entry's number stands apart at the left, so that the result can be selected without it."""
    number = f"#{entry}  " if entry else ""
    for index, line in enumerate(text.split("\n")):
        yield [(QUIET, " " * len(number) if index else number), *_highlighted(line)]


def show_reply(reply: Mapping[str, Any]) -> None:
    lines = result_lines(reply["text"], reply.get("entry")) if reply["ok"] else [[(REFUSED, reply["text"])]]
    show(*lines, *([(WARNING, f"Note: {warning}")] for warning in reply["warnings"]))
