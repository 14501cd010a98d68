"""The file of an export or a backup: gzipped JSON Lines, of a heading, the rows, and their count."""

import gzip
import json
import time
import zlib
from collections.abc import Iterable, Iterator
from typing import IO, Any

from sqlalchemy import Column, Integer

from rollwright.errors import Refusal
from rollwright.store import schema
from rollwright.store.codec import dump

EXPORT, BACKUP = "export", "backup"
FORMAT = 2
LONGEST_ROW = 32 * 1024 * 1024
# Parents before children. Snapshots are left out, and made again from the log.
PARTS = {part.name: part for part in schema.metadata.sorted_tables if part not in (schema.snapshots, schema.version)}
Row = tuple[str, dict[str, Any]]
_LONGEST_HEADING = 1000


class BadArchive(Refusal):
    def __init__(self, cause: str) -> None:
        super().__init__(f"That file is damaged: {cause}. Nothing was restored; try another copy.")


def write(file: IO[bytes], kind: str, rows: Iterable[Row]) -> None:
    with gzip.GzipFile("", "wb", 6, file) as packed:
        packed.write(f"{dump({'rollwright': kind, 'format': FORMAT, 'time': time.time()})}\n".encode())
        count = 0
        for row in rows:
            packed.write(f"{dump(row)}\n".encode())
            count += 1
        packed.write(f"{dump({'rows': count})}\n".encode())


def read(file: IO[bytes]) -> tuple[str, Iterator[Row]]:
    """The archive's kind and its rows. Damage may come to light as late as the last row."""
    packed = gzip.GzipFile("", "rb", fileobj=file)
    try:
        heading = _next_line(packed, _LONGEST_HEADING)
    except gzip.BadGzipFile:
        heading = None
    if not isinstance(heading, dict) or "rollwright" not in heading or not isinstance(heading.get("format"), int):
        raise Refusal("That is not a Rollwright export or backup. Give the .rollwright file as it was saved.")
    if heading["format"] > FORMAT or heading["rollwright"] not in (EXPORT, BACKUP):
        raise Refusal("That file was made by a newer Rollwright. Upgrade to restore it; nothing was changed.")
    return heading["rollwright"], _rows(packed)


def _next_line(packed: gzip.GzipFile, longest: int) -> Any:
    """None for what is not JSON."""
    try:
        line = packed.readline(longest)
    except EOFError:
        raise BadArchive("it is cut short") from None
    except zlib.error:
        raise BadArchive("its bytes have been changed") from None
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


def _rows(packed: gzip.GzipFile) -> Iterator[Row]:
    count = 0
    try:
        while (line := _next_line(packed, LONGEST_ROW)) != {"rows": count}:
            count += 1
            match line:
                case [str(part), dict(row)] if part in PARTS and _fits(part, row):
                    yield part, row
                case _:
                    raise BadArchive(f"row {count:,} is missing or unreadable")
        # Reading past the end makes gzip compare its checksum.
        if _next_line(packed, 1) is not None or packed.peek(1):
            raise BadArchive("it goes on past its end")
    except gzip.BadGzipFile:
        raise BadArchive("its bytes have been changed") from None


def _fits(part: str, row: dict[str, Any]) -> bool:
    columns = PARTS[part].columns
    return len(row) == len(columns) and all(c.name in row and _holds(c, row[c.name]) for c in columns)


def _holds(column: Column[Any] | Any, value: Any) -> bool:
    if value is None:
        return bool(column.nullable)
    if type(value) is not column.type.python_type:
        return False
    if isinstance(value, str):
        return "\0" not in value and (value.isascii() or value.encode(errors="replace").decode() == value)
    # Times and checksums go past what an INTEGER holds.
    return bool(0 <= value < (2**31 if type(column.type) is Integer else 2**34))
