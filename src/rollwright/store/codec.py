"""Entries as rows, in format version 1."""

import json
import zlib
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from rollwright.game import commands
from rollwright.game.model.entries import Entry, Event
from rollwright.store.failures import Damaged, Newer

FORMAT = 1
ERASED = "(erased)"
# What people wrote is kept apart from the body, so that it can be erased without rewriting history.
PRIVATE = ("name", "emote")
_LINKS = ("voids", "revives", "replaces", "amendment")
dump = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def sealed(value: Any) -> dict[str, Any]:
    """The `body` and `checksum` of a row. Neither database notices by itself that a digit has changed on disk."""
    body = dump(value)
    return {"body": body, "checksum": zlib.crc32(body.encode())}


def intact(body: object, checksum: object) -> bool:
    return isinstance(body, str) and zlib.crc32(body.encode()) == checksum


def _plain(value: Any, words: list[str]) -> Any:
    if isinstance(value, list):
        return [_plain(item, words) for item in value]
    if not isinstance(value, commands.Command):
        return value
    fields = {key: _plain(item, words) for key, item in vars(value).items()}
    for key in PRIVATE:
        if fields.get(key):
            words.append(fields[key])
            fields[key] = len(words) - 1
    return fields


def _restore(fields: dict[str, Any], words: list[str]) -> None:
    for key, value in fields.items():
        if key in PRIVATE and isinstance(value, int):
            fields[key] = words[value] if value < len(words) else ERASED
        elif isinstance(value, list):
            for item in value:
                if isinstance(item, dict):
                    _restore(item, words)


def to_row(table_id: str, entry: Entry) -> dict[str, Any]:
    words: list[str] = []
    request = entry.request
    body = {
        "kind": type(request.command).__name__,
        "command": _plain(request.command, words),
        "force": request.force,
        "secret": request.secret,
        "facts": entry.facts,
        "events": entry.events,
        "reads": entry.reads,
        **{link: getattr(entry, link) for link in _LINKS},
    }
    return {
        "table_id": table_id,
        "number": entry.number,
        "format": FORMAT,
        "time": entry.time,
        "role": entry.role,
        "member": entry.member,
        "scene": entry.scene,
        "subjects": f"|{'|'.join(sorted(entry.subjects))}|",
        **sealed({key: value for key, value in body.items() if value}),
        "words": dump(words) if words else None,
        "voided_by": None,
    }


@cache
def _reader(kind: str) -> TypeAdapter[commands.Command]:
    return TypeAdapter(getattr(commands, kind))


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


def from_row(row: Any) -> Entry:
    body, events = read_body(row.number, row.format, row.body, row.checksum)
    try:
        fields = body.get("command", {})
        _restore(fields, json.loads(row.words or "[]"))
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
        **{link: body[link] for link in _LINKS if link in body},
    )
