"""The timed chat lines that a table has read. A line is unread again once the entry that it came with is undone."""

from collections.abc import Collection, Iterable

from sqlalchemy import ColumnElement, Executable, insert, select

from rollwright.game.commands import Answer, Batch
from rollwright.game.model.entries import NOTICE
from rollwright.game.model.records import PROPOSAL
from rollwright.store import codec
from rollwright.store.log import Log
from rollwright.store.schema import entries, seen_lines

NO_ENTRY, _LAPSED = 0, -1


def undone(log: Log, numbers: Iterable[int]) -> set[int]:
    """Those of the entries whose rolls do not stand: void with no amended replay, or proposed in vain."""
    wanted = set(numbers)
    outcomes = _outcomes(log, _among(log, wanted, entries.c.role == NOTICE))
    void = _among(log, wanted | set(outcomes.values()), entries.c.voided_by.is_not(None))
    lost = {number for number in void if not log.successor(number)} | {_LAPSED}
    return {number for number in wanted if outcomes.get(number, number) in lost}


def _among(log: Log, numbers: set[int], condition: ColumnElement[bool]) -> list[int]:
    query = select(entries.c.number).where(entries.c.table_id == log.id, entries.c.number.in_(numbers), condition)
    return [row.number for row in log.database.rows(query)] if numbers else []


def _outcomes(log: Log, proposals: list[int]) -> dict[int, int]:
    """For each proposal that is closed: the entry that carried it out, the open one that took it over, or _LAPSED."""
    if not proposals:
        return {}
    query = select(entries).where(
        entries.c.table_id == log.id, entries.c.role == NOTICE, entries.c.number >= min(proposals)
    )
    notices = {row.number: codec.from_row(row) for row in log.database.rows(query.order_by(entries.c.number))}
    outcomes: dict[int, int] = {}
    for notice in reversed(notices.values()):
        for event in notice.events:
            if event.subject[0] == PROPOSAL and event.field == "entry" and event.before in notices:
                match notice.request.command, notices[event.before].request.command:
                    case Answer(agreed=True), _:
                        outcomes[event.before] = notice.number - 1
                    case Batch(acts), Batch(earlier) if acts[: len(earlier)] == earlier:
                        outcomes[event.before] = outcomes.get(notice.number, notice.number)
                    case _:
                        outcomes[event.before] = _LAPSED
    return {number: outcomes[number] for number in proposals if number in outcomes}


def already_read(log: Log, fingerprints: Collection[str]) -> set[str]:
    query = select(seen_lines).where(seen_lines.c.table_id == log.id, seen_lines.c.fingerprint.in_(fingerprints))
    rows = log.database.rows(query) if fingerprints else []
    void = undone(log, (row.number for row in rows)) if rows else set()
    return {row.fingerprint for row in rows if row.number not in void}


def marking(log: Log, fingerprints: Iterable[str], number: int) -> list[Executable]:
    rows = [{"table_id": log.id, "fingerprint": fingerprint, "number": number} for fingerprint in fingerprints]
    return [insert(seen_lines).values(rows)] if rows else []
