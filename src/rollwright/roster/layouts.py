"""Finding the characters in a file: under a header row, or in a forum's lines of KEY: VALUE."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from rollwright import limits
from rollwright.errors import Refusal
from rollwright.roster import cells
from rollwright.roster.workbooks import MOST_CELLS, worksheets

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1251", "cp932", "gb18030", "cp949")
_SEPARATORS = ",;\t|"
_TITLE_ROWS, _MOST_COLUMNS, _MOST_ROWS = 50, 1_000, 200_000
_FORUM_MARKUP = re.compile(r"\[/?(?:[a-zA-Z]{1,10}|\*)(?:=[^][]{0,80})?\]|[*`]|__|^[\s>#•·-]+")
_FORUM_PAIR = re.compile(r"([^:：=]{1,64})[:：=](.*)")


class Record(NamedTuple):
    """One character as written: where, the name, and each other value with its heading."""

    place: str
    name: str
    values: list[tuple[str, str]]
    fault: str = ""


def read_records(data: bytes, filename: str, encoding: str | None) -> list[Record]:
    if len(data) > limits.UPLOAD_BYTES:
        raise Refusal(f"A roster holds at most {limits.UPLOAD_BYTES >> 20} MiB.")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal("That is an old Excel file, or has a password. Save it as XLSX or CSV.")
    if data.startswith(b"PK\x03\x04"):
        records = next(filter(None, map(_under_header, worksheets(data))), [])
    else:
        records = text_records(_decode(data, encoding))
    if not records:
        raise Refusal(
            f"No character was found in {filename[:100] or 'that text'}. A roster needs a column headed Name or "
            'Character with rows below it; a forum sheet needs a line such as "Name: Ann".'
        )
    return records


def _decode(data: bytes, encoding: str | None) -> str:
    import chardet

    detected = chardet.detect(data, max_bytes=limits.UPLOAD_BYTES, include_encodings=_ENCODINGS)["encoding"]
    try:
        return data.decode(encoding or detected or "utf-8").removeprefix("\ufeff")
    except LookupError:
        raise Refusal(f'There is no encoding "{str(encoding)[:40]}". Try utf-8, cp1252 or cp1251.') from None
    except ValueError:
        raise Refusal(
            "That is not text in a known encoding. Name another, as in encoding=cp1250, or save as XLSX."
        ) from None


def text_records(text: str) -> list[Record]:
    def width(separator: str) -> int:
        return sum(map(bool, _header(_split(text, separator, checked=False))[1]))

    separator = max(_SEPARATORS, key=width)
    if width(separator) < 2 and (posted := _forum_records(text)):
        return posted
    return _under_header(_split(text, separator, checked=True)) if width(separator) else []


def _split(text: str, separator: str, *, checked: bool) -> Iterator[list[str]]:
    # An open quote would swallow the rows below it in silence. It shows by swallowing the blank lines added too.
    lines = io.StringIO(f"{text}\n\n\n", newline=None)
    count, row = 0, [""]
    with suppress(csv.Error):
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            count += 1
            yield row
    if checked and (row or lines.read(1)):
        raise Refusal(f"Near row {count}, a double quote is opened and never closed, or a cell is far too long.")


def _header(rows: Iterable[list[str]]) -> tuple[int, list[str]]:
    """The row that heads the table, with its number. A title may say Character too, but stands alone."""
    found = []
    for number, row in enumerate(islice(rows, _TITLE_ROWS), 1):
        row = [cell.strip() for cell in row[: _MOST_COLUMNS + 1]]
        if cells.name_column(row) is not None:
            found.append((number, row))
    return max(found, key=lambda pair: min(sum(map(bool, pair[1])), 3), default=(0, []))


def _under_header(rows: Iterable[list[str]]) -> list[Record]:
    rest = iter(rows)
    top = list(islice(rest, _TITLE_ROWS))
    start, header = _header(top)
    if (named := cells.name_column(header)) is None:
        return []
    if any(header[_MOST_COLUMNS:]):
        raise Refusal(f"A roster holds at most {_MOST_COLUMNS:,} columns.")
    keys = [cells.unprotect(key) for key in header]
    records: list[Record] = []
    for number, row in enumerate((row for part in (top[start:], rest) for row in part), start + 1):
        row = [cell.strip() for cell in row[: _MOST_COLUMNS + 1]]
        _check_count(records, number)
        if len(records) * len(header) > MOST_CELLS:
            raise Refusal(f"A roster holds at most {MOST_CELLS:,} cells. Remove the columns that are not stats.")
        # Blank rows, Markdown's rules and fences, and the header of a second page hold nobody.
        if row == header or not any(cell.strip("-:` ") for cell in row):
            continue
        fault = "It has more cells than the header. Put double quotes round text that holds the separator."
        spills = any(row[len(header) :])
        row += [""] * (len(header) - len(row))
        values = [(key, row[i]) for i, key in enumerate(keys) if i != named and (key or row[i])]
        records.append(Record(f"Row {number}", cells.unprotect(row[named]), values, fault * spills))
    return records


def _check_count(records: list[Record], rows: int) -> None:
    if len(records) > limits.TABLE_CHARACTERS or rows > _MOST_ROWS:
        raise Refusal(f"A roster holds at most {limits.TABLE_CHARACTERS:,} characters, in {_MOST_ROWS:,} rows.")


def _forum_records(text: str) -> list[Record]:
    """Each Name line starts a sheet. With no such line, a first line that stands alone is the name."""
    records: list[Record] = []
    above: list[tuple[str, str]] = []
    title = ""
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        _check_count(records, number)
        line = _FORUM_MARKUP.sub("", line[:300]).strip()
        if not (pair := _FORUM_PAIR.fullmatch(line)):
            title = title if title or above else line
            continue
        key, value = pair[1].strip(), pair[2].strip()
        if cells.name_column([key]) is None:
            (records[-1].values if records else above).append((key, value))
        else:
            records.append(Record(f"Line {number}", value, [] if records else above))
    return records or ([Record("The sheet", title, above)] if title and above else [])
