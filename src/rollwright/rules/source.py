"""A TOML file as its author wrote it: reading it, and finding the line of each value."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from rollwright import limits
from rollwright.errors import Refusal
from rollwright.rules.problems import Place, Problem, RulesError

Document = dict[str, Any]
DEPTH = 20

_QUOTED = r"""(?:"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
# tomllib needs memory that grows with the square of a dotted key's length.
_LONG_KEY = re.compile(rf"(?:\.[ \t]*+(?:[\w-]++|{_QUOTED})[ \t]*+){{{DEPTH}}}")
_TOKEN = re.compile(
    rf"""#[^\n]*|"{{3}}(?:[^"\\]|\\[\s\S]|"(?!""))*+"{{3,5}}|'{{3}}[\s\S]*?'{{3,5}}|{_QUOTED}|[^\s\[\]{{}}=,#"'.]+|\S|\n"""
)
_TOO_DEEP = f"Keys, lists and tables nest at most {DEPTH} deep."
_SLIPS = {
    "Invalid value": 'A value is missing, or it is text without quotes. Write text in quotes, as in roll = "1d20".',
    "Cannot overwrite": "This key has been given already. Keep one of the two.",
    "Duplicate": "This key has been given already. Keep one of the two.",
    "Cannot declare": "This heading has been given already. Put its keys under the first one.",
    "Cannot mutate": "This was already written in { } or [ ]. Add the new key there.",
    "Cannot redefine": "This already has a heading of its own. Add the new key there.",
    "Expected '='": 'Write key = value. A key with spaces or accents needs quotes, as in "Thin Blades" = {}.',
    "Expected ']": 'Close the heading with ]. A name with spaces or accents needs quotes: [statuses."knocked out"].',
    "Expected newline": 'There is more after the value. Put text and formulas in quotes, as in roll = "1d20 + stat".',
    "Unclosed array": "A list needs a comma between its items and ] after the last. Look at the line above too.",
    "Unclosed inline": "A { needs commas between its keys, quotes around text, and its } on the same line.",
    "Invalid initial character": "A key is missing. Keep each { } on one line, with no comma before the }.",
    "Illegal character": "A closing quote is missing, or the text holds a control character. Add the quote.",
    "Unterminated": "A closing quote is missing. Add it.",
    'Expected "\'"': "A closing quote is missing. Add it.",
    "Unescaped": "A backslash in double quotes must be written twice.",
    "Invalid statement": 'Write key = value, or start a comment with #. A key with accents needs "quotes".',
}


def read_source(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode_source(file.read(limits.RULES_BYTES + 1))
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None


def decode_source(data: bytes) -> str:
    _check_size(data)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise _fault("The file is not UTF-8 text. Save it again with the encoding UTF-8.") from None


def _check_size(data: bytes) -> None:
    if len(data) > limits.RULES_BYTES:
        raise _fault(f"A rules or cases file holds at most {limits.RULES_BYTES // 1024} KiB.")


def _fault(message: str, line: int | None = None) -> RulesError:
    return RulesError([Problem((), message, line)])


def parse_toml(source: str) -> Document:
    try:
        _check_size(source.encode())
    except UnicodeEncodeError as error:
        raise _fault("A broken character stands here. Delete it.", source.count("\n", 0, error.start) + 1) from None
    if long_key := _LONG_KEY.search(source):
        raise _fault(_TOO_DEEP, source.count("\n", 0, long_key.start()) + 1)
    try:
        document = tomllib.loads(source.removeprefix("\ufeff"))
    except tomllib.TOMLDecodeError as error:
        raise _slip(source, str(error)) from None
    except RecursionError:
        raise _fault(_TOO_DEEP) from None
    except ValueError:
        raise _fault("One of its numbers is too long. Shorten it.") from None
    for place, value in values_in(document):
        if len(place) > DEPTH:
            raise _fault(_TOO_DEEP)
        if isinstance(value, int) and value.bit_length() > 64:
            raise _fault("This number is too long. Shorten it.", line_of(place, lines_of(source)))
    return document


def _slip(source: str, error: str) -> RulesError:
    lines = source.rstrip().split("\n")
    found = re.search(r"line (\d+), column (\d+)", error)
    number = min(int(found[1]), len(lines)) if found else len(lines)
    here = lines[number - 1][int(found[2]) - 1 :] if found else ""
    advice = next((fix for start, fix in _SLIPS.items() if error.startswith(start)), f"{error.partition(' (at')[0]}.")
    if here.startswith(tuple("“”‘’„«")):
        advice = "These are curly quotes, as a word processor or a phone types them. Use straight ones: \" or '."
    elif here[:1].isspace() and here[0] not in " \t" and here != "\r":
        advice = "It holds a special space or line break, as pasted text may. Delete it and type a plain one."
    elif here.startswith("```"):
        advice = "These marks come from a chat message. Delete the lines that begin with them."
    elif here.startswith(("True", "False")):
        advice = "Write true or false in small letters."
    return _fault(f"Cannot read `{lines[number - 1].strip()[:60]}`. {advice}", number)


def values_in(value: Any, place: Place = ()) -> Iterator[tuple[Place, Any]]:
    """A value and all that it holds, each before its contents."""
    yield place, value
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from values_in(inner, (*place, key))


def follow(document: Document, place: Place) -> tuple[Place, Any]:
    """As much of `place` as the document has, and the value there."""
    value: Any = document
    for depth, key in enumerate(place):
        listed = isinstance(value, list) and isinstance(key, int) and key < len(value)
        if not (listed or (isinstance(value, dict) and key in value)):
            return place[:depth], value
        value = value[key]
    return place, value


def line_of(place: Place, lines: dict[Place, int]) -> int | None:
    """The line of a place, or of the nearest thing around it that is written down."""
    return next((lines[place[:depth]] for depth in range(len(place), 0, -1) if place[:depth] in lines), None)


def lines_of(source: str) -> dict[Place, int]:
    """The line on which each key and list item of valid TOML starts. No TOML library keeps them."""
    return _Scanner(source.removeprefix("\ufeff")).scan()


class _Scanner:
    def __init__(self, source: str) -> None:
        self.lines: dict[Place, int] = {}
        self.tokens: list[tuple[str, int]] = []
        line = 1
        for text in _TOKEN.findall(source):
            if not text.startswith("#"):
                self.tokens.append((text, line))
            line += text.count("\n")
        self.tokens = [("", line), *reversed(self.tokens)]

    def accept(self, *texts: str) -> bool:
        return self.tokens[-1][0] in texts and bool(self.tokens.pop())

    def note(self, place: Place) -> None:
        for depth in range(1, len(place) + 1):
            self.lines.setdefault(place[:depth], self.tokens[-1][1])

    def scan(self) -> dict[Place, int]:
        table: Place = ()
        last_item: dict[Place, int] = {}
        while len(self.tokens) > 1:
            if self.accept("["):
                repeated, table = self.accept("["), ()
                for key in self.keys():
                    table = (*table, last_item[table], key) if table in last_item else (*table, key)
                if repeated:
                    last_item[table] = last_item.get(table, -1) + 1
                    table = (*table, last_item[table])
                self.note(table)
            elif not self.accept("\n", "]"):
                self.pair(table)
        return self.lines

    def keys(self) -> Place:
        texts = [self.tokens.pop()[0]]
        while self.accept("."):
            texts.append(self.tokens.pop()[0])
        return tuple(tomllib.loads(f"key = {text}")["key"] if text[0] in "\"'" else text for text in texts)

    def pair(self, table: Place) -> None:
        place = table + self.keys()
        self.accept("=")
        self.value(place)

    def value(self, place: Place) -> None:
        self.note(place)
        if self.accept("["):
            index = 0
            while not self.accept("]"):
                if not self.accept(",", "\n"):
                    self.value((*place, index))
                    index += 1
        elif self.accept("{"):
            while not self.accept("}"):
                if not self.accept(",", "\n"):
                    self.pair(place)
        else:
            while self.tokens[-1][0] not in (",", "]", "}", "\n", ""):
                self.tokens.pop()
