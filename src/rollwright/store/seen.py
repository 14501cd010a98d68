"""The timed chat lines that a table has read. A line is unread again once the entry that it came with is undone."""

from collections.abc import Collection, Iterable

from sqlalchemy import Executable, insert, select

from rollwright.store.log import Log
from rollwright.store.schema import entries, seen_lines

NO_ENTRY = 0


def undone(log: Log, numbers: Iterable[int]) -> set[int]:
    """Those of the entries that are void, with no amended replay standing in their place."""
    query = select(entries.c.number).where(
        entries.c.table_id == log.id, entries.c.number.in_(set(numbers)), entries.c.voided_by.is_not(None)
    )
    return {row.number for row in log.database.rows(query) if not _replayed(log, row.number)}


def _replayed(log: Log, number: int) -> bool:
    while (entry := log.entry(number)) and entry.voided_by:
        correction = log.entry(entry.voided_by)
        number = (
            next((new.number for new in log.replays_of(correction) if new.replaces == number), 0) if correction else 0
        )
    return entry is not None


def already_read(log: Log, fingerprints: Collection[str]) -> set[str]:
    query = select(seen_lines).where(seen_lines.c.table_id == log.id, seen_lines.c.fingerprint.in_(fingerprints))
    rows = log.database.rows(query) if fingerprints else []
    void = undone(log, (row.number for row in rows)) if rows else set()
    return {row.fingerprint for row in rows if row.number not in void}


def marking(log: Log, fingerprints: Iterable[str], number: int) -> list[Executable]:
    rows = [{"table_id": log.id, "fingerprint": fingerprint, "number": number} for fingerprint in fingerprints]
    return [insert(seen_lines).values(rows)] if rows else []
