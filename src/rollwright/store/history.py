"""Looking things up in one table's log."""

import json
from collections import namedtuple
from collections.abc import Collection, Iterator
from functools import cache

from sqlalchemy import ColumnElement, bindparam, false, or_, select

from rollwright.game.model.entries import PLAY, Entry
from rollwright.game.model.facts import Ended, Fact
from rollwright.store import codec
from rollwright.store.database import Database, Prepared
from rollwright.store.schema import entries, finished_scenes

PAGE = 500
_MOST_SUBJECTS_SOUGHT = 50
_LARGEST = 2**31 - 1
_Row = namedtuple("_Row", entries.c.keys())  # type: ignore[misc]


def _in_range(number: int) -> int:
    return max(0, min(number, _LARGEST))


def _touching(subject: str) -> ColumnElement[bool]:
    return entries.c.subjects.contains(f"|{subject}|", autoescape=True)


def _changes_sheet(fact: Fact, who: str) -> bool:
    return fact["kind"] in ("sheet", "renamed") and fact.get("who") == who


@cache
def _page(*, in_scene: bool, newest: bool) -> Prepared:
    number = entries.c.number
    query = select(entries).filter_by(
        table_id=bindparam("table"), **({"scene": bindparam("scene")} if in_scene else {})
    )
    query = query.where(number > bindparam("after"), number < bindparam("before"))
    return Prepared(query.order_by(number.desc() if newest else number).limit(bindparam("limit")))


@cache
def _finished(*keys: str) -> Prepared:
    ended = finished_scenes.c
    closing = (entries.c.table_id == ended.table_id) & (entries.c.number == ended.number)
    wanted = (ended.table_id == bindparam("table"), *(ended[key] == bindparam(key) for key in keys))
    voided_by = select(entries.c.voided_by).where(closing).scalar_subquery()
    query = select(ended.summary).where(*wanted, voided_by.is_(None))
    return Prepared(query.order_by(ended.number.desc()).limit(bindparam("limit")))


class History:
    def __init__(self, database: Database, table_id: str) -> None:
        self.database, self.id = database, table_id

    def _select(self, *conditions: ColumnElement[bool], limit: int, newest: bool = False) -> list[Entry]:
        order = entries.c.number.desc() if newest else entries.c.number
        query = select(entries).where(entries.c.table_id == self.id, *conditions).order_by(order).limit(limit)
        return [codec.from_row(row) for row in self.database.rows(query)]

    def entry(self, number: int) -> Entry | None:
        return next(iter(self.page(after=number - 1, before=number + 1, limit=1)), None)

    def page(
        self, *, after: int | None = None, before: int | None = None, scene: str | None = None, limit: int
    ) -> list[Entry]:
        """Oldest first: the entries just after a number, or else the latest (before a number)."""
        span = {"after": _in_range(after or 0), "before": _in_range(_LARGEST if before is None else before)}
        query = _page(in_scene=bool(scene), newest=after is None)
        rows = self.database.fetch(query, {"table": self.id, "scene": scene, "limit": _in_range(limit), **span})
        return [codec.from_row(_Row._make(row)) for row in (rows[::-1] if after is None else rows)]

    def latest_standing(self, scene: str | None = None, before: int | None = None) -> Entry | None:
        # Filtered here: given the filter, PostgreSQL may guess that few rows pass, and sort the whole log.
        limit = 1
        while page := self.page(before=before, scene=scene, limit=limit):
            if standing := [entry for entry in page if entry.role == PLAY and entry.voided_by is None]:
                return standing[-1]
            before, limit = page[0].number, min(limit * 2, PAGE)
        return None

    def standing_since(self, number: int, touching: Collection[str] | None = None) -> Iterator[Entry]:
        """With `touching`, entries that neither read nor wrote any of those subjects may be left out."""
        standing = [entries.c.role == PLAY, entries.c.voided_by.is_(None)]
        if touching is not None and len(touching) <= _MOST_SUBJECTS_SOUGHT:
            standing.append(or_(false(), *map(_touching, touching)))
        while page := self._select(entries.c.number > number, *standing, limit=PAGE):
            yield from page
            if len(page) < PAGE:
                break
            number = page[-1].number

    def sheet_changes(self, who: str, limit: int) -> list[Entry]:
        """Oldest first: the latest entries that changed a character's sheet or name."""
        found: list[Entry] = []
        before = _LARGEST
        # Such an entry holds a name, so it has words.
        while len(found) < limit and (
            page := self._select(
                entries.c.number < before, entries.c.words.is_not(None), _touching(who), limit=PAGE, newest=True
            )
        ):
            found += [entry for entry in page if any(_changes_sheet(fact, who) for fact in entry.facts)]
            before = page[-1].number
        return found[:limit][::-1]

    def has_spoken(self, member: str) -> bool:
        return bool(self._select(entries.c.member == member, limit=1, newest=True))

    def everything(self) -> Iterator[Entry]:
        number = 0
        while page := self.page(after=number, limit=PAGE):
            yield from page
            number = page[-1].number

    def replays_of(self, amendment: Entry) -> list[Entry]:
        following = self.page(after=amendment.number, limit=len(amendment.voids) + 1)
        return [entry for entry in following if entry.amendment == amendment.number]

    def successor(self, number: int) -> Entry | None:
        """The entry if it stands, or else the replay that stands in its place."""
        entry = self.entry(number)
        while entry and entry.voided_by:
            replays = self.replays_of(correction) if (correction := self.entry(entry.voided_by)) else []
            entry = {replay.replaces: replay for replay in replays}.get(entry.number)
        return entry

    def finished(self, *, scene: str | None = None, place: str | None = None, limit: int = 1) -> list[Ended]:
        """The `ended` facts that stand, latest first."""
        wanted = {key: value for key, value in (("scene", scene), ("place", place)) if value}
        rows = self.database.fetch(_finished(*wanted), {"table": self.id, "limit": limit, **wanted})
        return [json.loads(summary) for (summary,) in rows]
