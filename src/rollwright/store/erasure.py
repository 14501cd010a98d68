"""Erasing one player's data. The rolls stay, since they are also the history of everyone else at the table."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, bindparam, delete, or_, select, update

from rollwright.game.model.entries import NOTICE
from rollwright.game.model.records import CHARACTER
from rollwright.names import fold
from rollwright.store import codec
from rollwright.store.database import Database
from rollwright.store.history import History
from rollwright.store.notes import CHAT_TOPICS
from rollwright.store.schema import answers, entries, members, names, notes

_PAGE = 500
_TYPED_LINES = "history"
# Replies are full of names. The request's id stays, so that sending it again still cannot roll twice.
_ANSWERED = {
    "ok": False,
    "text": "That line was answered before. Type log to see it.",
    "warnings": [],
    "reason": "rules",
}


def once_called(database: Database, table_id: str, name: str) -> set[str]:
    """The characters who ever had this name."""
    with database.frozen() as connection:
        rows = connection.execute(select(names.c.who, names.c.text).filter_by(table_id=table_id))
        return {row.who for row in rows if fold(row.text) == fold(name)}


def players_of(log: History) -> tuple[dict[str, str], dict[str, str]]:
    """By character: the member who made it as their own, and the member who played it last."""
    makers, latest = {}, {}
    for entry in log.everything():
        for who, field, _, owner in entry.events:
            if field == "owner" and owner:
                latest[who] = owner
                if who.startswith(f"{CHARACTER}{entry.number}."):
                    makers[who] = owner
    return makers, latest


@dataclass
class Erasure:
    """Called with the connection that appends the entry which tells of it."""

    table_id: str
    people: set[str]
    members: set[str]

    def __call__(self, connection: Connection) -> None:
        theirs = (names.c.table_id == self.table_id, names.c.who.in_(self.people))
        called = {row.text: row.who for row in connection.execute(select(names).where(*theirs))}
        called.pop(codec.ERASED, None)
        connection.execute(update(names).where(*theirs).values(text=codec.ERASED))
        places = (members.c.table_id == self.table_id, members.c.id.in_(self.members))
        accounts = {
            found.rpartition(":")[2] for found in connection.scalars(select(members.c.account).where(*places)) if found
        }
        connection.execute(delete(members).where(*places))
        replies = answers.c.table_id == self.table_id
        connection.execute(delete(answers).where(replies, answers.c.member.in_(self.members)))
        connection.execute(update(answers).where(replies).values(reply=codec.dump(_ANSWERED)))
        self._erase_words(connection, called)
        self._erase_notes(connection, {*self.people, *self.members, *accounts})

    def _erase_words(self, connection: Connection, called: dict[str, str]) -> None:
        # Only as it is written, or erasing a Will would take every "will" from what others said.
        mention = re.compile("|".join(rf"(?<!\w){re.escape(n)}(?!\w)" for n in sorted(called, key=len)[::-1]) or "(?!)")
        ids = {fold(name): who for name, who in called.items()}
        rewrite = update(entries).filter_by(table_id=self.table_id, number=bindparam("entry"))
        for row in self._worded(connection):
            body, words = json.loads(row.body), json.loads(row.words or "[]")
            for command in _commands(body.get("command", {})):
                mine = command.get("who") in self.people
                if isinstance(at := command.get("emote"), int):
                    words[at] = (
                        codec.ERASED if mine or row.member in self.members else mention.sub(codec.ERASED, words[at])
                    )
                if isinstance(at := command.get("name"), int):
                    # A sheet that was only proposed has no character yet.
                    proposed = not command.get("who") and (row.member in self.members or fold(words[at]) in ids)
                    words[at] = codec.ERASED if mine or proposed else words[at]
                if body["kind"] == "Start":
                    # A proposal keeps its options as they were typed, and one may be a name.
                    options = command.get("options", {}).items()
                    command["options"] = {key: ids.get(fold(str(value)), value) for key, value in options}
            values = {"words": codec.dump(words) if words else None, **codec.sealed(body)}
            if (values["words"], values["body"]) != (row.words, row.body):
                connection.execute(rewrite, {"entry": row.number, **values})

    def _worded(self, connection: Connection) -> Iterator[Any]:
        worded = or_(entries.c.words.is_not(None), entries.c.role == NOTICE)
        query = select(entries).where(entries.c.table_id == self.table_id, worded).order_by(entries.c.number)
        last = 0
        while rows := connection.execute(query.where(entries.c.number > last).limit(_PAGE)).all():
            for row in rows:
                codec.from_row(row)  # Sealing a damaged entry anew would hide the damage.
                yield row
            last = rows[-1].number

    def _erase_notes(self, connection: Connection, marks: set[str]) -> None:
        others = ~notes.c.topic.startswith(CHAT_TOPICS)  # Those have an erasure of their own.
        for note in connection.execute(select(notes).where(notes.c.table_id == self.table_id, others)).all():
            key, value = {"topic": note.topic, "key": note.key}, json.loads(note.value)
            named = not marks.isdisjoint(re.split(r"[\s:/|]", note.key))
            if named or note.topic == _TYPED_LINES or _marked(value, marks):
                connection.execute(delete(notes).filter_by(**key))
            elif (pruned := _without(value, marks)) != value:
                connection.execute(update(notes).filter_by(**key).values(value=codec.dump(pruned)))


def _commands(command: dict[str, Any]) -> Iterator[dict[str, Any]]:
    yield command
    for value in command.values():
        for item in value if isinstance(value, list) else ():
            if isinstance(item, dict):
                yield from _commands(item)


def _marked(value: Any, marks: set[str]) -> bool:
    return isinstance(value, str | int) and str(value).rpartition(":")[2] in marks


def _without(value: Any, marks: set[str]) -> Any:
    if isinstance(value, list):
        return [_without(item, marks) for item in value if not _marked(item, marks)]
    if isinstance(value, dict):
        kept = {key: item for key, item in value.items() if not (_marked(key, marks) or _marked(item, marks))}
        return {key: _without(item, marks) for key, item in kept.items()}
    return value
