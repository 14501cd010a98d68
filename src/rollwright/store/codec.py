"""Entries as rows. Those of every earlier format are read as they are."""

import json
import zlib
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from rollwright.game import commands
from rollwright.game.model.entries import THE_GM, Entry, Event
from rollwright.game.model.stored_names import BY_KIND, COMMANDS, NESTED
from rollwright.store.failures import Damaged, Newer

FORMAT = 2
ERASED = "(erased)"
# What people wrote is kept apart from the body, so that it can be erased without rewriting history.
PRIVATE = ("name", "emote")
dump = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def sealed(value: Any) -> dict[str, Any]:
    """The `body` and `checksum` of a row. Neither database notices by itself that a digit has changed on disk."""
    body = dump(value)
    return {"body": body, "checksum": zlib.crc32(body.encode())}


def intact(body: object, checksum: object) -> bool:
    return isinstance(body, str) and zlib.crc32(body.encode()) == checksum


def _stored(command: commands.Command, words: list[str]) -> dict[str, Any]:
    fields = {stored: getattr(command, name) for name, stored in COMMANDS[type(command)].fields.items()}
    for key in fields.keys() & NESTED.keys():
        fields[key] = [_stored(inner, words) for inner in fields[key]]
    for key in PRIVATE:
        if fields.get(key):
            words.append(fields[key])
            fields[key] = len(words) - 1
    return fields


def _restored(kind: str, fields: dict[str, Any], words: list[str]) -> dict[str, Any]:
    """A stored command's fields under Python's names, with its words put back."""
    for key in fields.keys() & NESTED.keys():
        fields[key] = [_restored(NESTED[key], inner, words) for inner in fields[key]]
    for key in PRIVATE:
        if isinstance(position := fields.get(key), int):
            fields[key] = words[position] if position < len(words) else ERASED
    return {name: fields[stored] for name, stored in COMMANDS[BY_KIND[kind]].fields.items() if stored in fields}


def to_row(table_id: str, entry: Entry) -> dict[str, Any]:
    words: list[str] = []
    request = entry.request
    body = {
        "kind": COMMANDS[type(request.command)].kind,
        "command": _stored(request.command, words),
        "force": request.force,
        "secret": request.secret,
        "facts": entry.facts,
        "events": entry.events,
        "reads": entry.reads,
        "voids": entry.voids,
        "revives": entry.revives,
        "replaces": entry.replaces,
        "amendment": entry.amendment,
        "place": entry.place,
    }
    audience = {} if entry.seen_by is None else {"seen_by": entry.seen_by}
    return {
        "table_id": table_id,
        "number": entry.number,
        "format": FORMAT,
        "time": entry.time,
        "role": entry.role,
        "member": entry.member,
        "scene": entry.scene,
        "subjects": f"|{'|'.join(sorted(entry.subjects))}|",
        **sealed({key: value for key, value in body.items() if value} | audience),
        "words": dump(words) if words else None,
        "voided_by": None,
    }


@cache
def _reader(kind: str) -> TypeAdapter[commands.Command]:
    return TypeAdapter(BY_KIND[kind])


def read_body(number: int, version: object, text: str, checksum: int) -> tuple[dict[str, Any], list[Event]]:
    """An entry's body, and its events: all that loading a table needs."""
    if isinstance(version, int) and version > FORMAT:
        raise Newer("This table")
    if not intact(text, checksum):
        raise Damaged(f"Entry {number}")
    try:
        body = json.loads(text)
        return body, [Event(*event) for event in body.get("events", ())]
    except (ValueError, TypeError, AttributeError):
        raise Damaged(f"Entry {number}") from None


def _format_1_audience(row: Any, body: dict[str, Any]) -> list[str] | None:
    return [THE_GM, *filter(None, [row.member])] if body.get("secret") and row.format == 1 else None


def from_row(row: Any) -> Entry:
    body, events = read_body(row.number, row.format, row.body, row.checksum)
    try:
        fields = _restored(body["kind"], body.get("command", {}), json.loads(row.words or "[]"))
        command = _reader(body["kind"]).validate_python(fields)
    except (ValueError, TypeError, AttributeError, KeyError):
        raise Damaged(f"Entry {row.number}") from None
    return Entry(
        row.number,
        commands.Request(command, body.get("force", False), body.get("secret", False)),
        row.role,
        row.member,
        row.scene,
        body.get("facts", []),
        events,
        body.get("reads", {}),
        time=row.time,
        voided_by=row.voided_by,
        voids=body.get("voids", []),
        revives=body.get("revives", []),
        replaces=body.get("replaces"),
        amendment=body.get("amendment"),
        seen_by=body.get("seen_by", _format_1_audience(row, body)),
        place=body.get("place"),
    )
