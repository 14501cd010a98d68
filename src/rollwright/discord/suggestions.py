"""Autocomplete, by the name of the option. Everything comes from the server's rules, as the visitor may see them."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from rollwright.discord.posts import CHOICES
from rollwright.discord.seats import Seat, Visit
from rollwright.discord.text import clip
from rollwright.game.records import Character
from rollwright.lines.completion import complete
from rollwright.names import fold
from rollwright.rules import Rules, bundled, bundled_names
from rollwright.views.replies import entry_view

_LONGEST = 100
Filled = Mapping[str, Any]


def suggest(visit: Visit, option: str, typed: str, filled: Filled) -> dict[str, str]:
    """Labels by value. `filled` holds the command's other options so far."""
    if option == "system":
        found: Iterable[str] = {name: bundled(name).rules.name for name in bundled_names()}
    else:
        with visit.seat() as seat:
            found = _SOURCES[option](seat, typed, filled)
    labels = found if isinstance(found, dict) else {value: value for value in found}
    wanted = "" if option in _WHOLE_TEXTS else fold(typed)
    matches = [
        value for value, label in labels.items() if wanted in fold(f"{label} {value}") and len(value) <= _LONGEST
    ]
    matches.sort(key=lambda value: not fold(labels[value]).startswith(wanted))
    return {value: clip(labels[value], _LONGEST) for value in matches[:CHOICES]}


def _likely(seat: Seat, filled: Filled) -> Character | None:
    who = seat.state.find(filled.get("character") or "") or next(iter(seat.candidates()), None)
    return Character(seat.state, who) if who else None


def _rules(seat: Seat, filled: Filled) -> Rules:
    return character.rules if (character := _likely(seat, filled)) else seat.state.rules


def _everyone(seat: Seat, typed: str, filled: Filled) -> list[str]:
    present = set(seat.scene.present if seat.scene else ())
    people = sorted(seat.state.characters(), key=lambda character: character.id not in present)
    return [character.name for character in people]


def _own_first(seat: Seat, typed: str, filled: Filled) -> list[str]:
    people = sorted(seat.state.characters(), key=lambda one: (one.owner != seat.member, one.owner is not None))
    return [character.name for character in people]


def _several(seat: Seat, typed: str, filled: Filled) -> list[str]:
    """Names separated by commas: the last one is completed."""
    done, comma, last = typed.rpartition(",")
    names = [*_everyone(seat, typed, filled), "party", *(mob.title() for mob in seat.state.mobs)]
    return [f"{done}{comma} {name}".strip() for name in names if fold(last) in fold(name)]


def stats_for(seat: Seat, character: Character | None, allowed: list[str]) -> list[str]:
    """The stats that a roll may use, those on the character's sheet first."""
    rules = character.rules if character else seat.state.rules
    sheet = character.sheet if character and seat.reader.sees_numbers(character) else {}
    stats = allowed or [*rules.sheet.stats, *rules.own_stats(sheet), *rules.sheet.groups]
    return sorted(stats, key=lambda stat: stat not in sheet)


def _stats(seat: Seat, typed: str, filled: Filled) -> dict[str, str]:
    rules = _rules(seat, filled)
    action = rules.actions.get(filled.get("action") or "")
    stats = stats_for(seat, _likely(seat, filled), action.stats if action else [])
    uses = {use: f"{use} ({name})" for name, stat in rules.sheet.stats.items() if name in stats for use in stat.uses}
    return {stat: stat for stat in stats} | uses


def _items(seat: Seat, typed: str, filled: Filled) -> list[str]:
    character = _likely(seat, filled)
    held = character.items if character and seat.reader.sees_numbers(character) else {}
    return [*held, *(item.name for item in seat.state.items())]


def _entries(seat: Seat, typed: str, filled: Filled) -> dict[str, str]:
    recent = seat.hearing.log.page(scene=seat.speaker.scene, limit=2 * CHOICES)
    views = [entry_view(seat.state, entry, seat.reader) for entry in reversed(recent) if entry.voided_by is None]
    return {str(view["entry"]): " ".join(f"#{view['entry']} {view['text']}".split()) for view in views}


_SOURCES: dict[str, Callable[[Seat, str, Filled], Iterable[str]]] = {
    "character": _own_first,
    "target": _everyone,
    "to": _everyone,
    "who": _several,
    "against": _several,
    "stat": _stats,
    "item": _items,
    "entry": _entries,
    "action": lambda seat, _, filled: list(_rules(seat, filled).actions),
    "scene": lambda seat, *_: list(seat.state.rules.scenes),
    "side": lambda seat, *_: list(seat.scene.kind.sides if seat.scene else ()),
    "winner": lambda seat, *_: list(map(seat.state.name, seat.scene.teams if seat.scene else ())),
    "line": lambda seat, typed, _: [line for line in (typed.strip(), *complete(seat.state, typed)) if line],
}
_WHOLE_TEXTS = ("who", "against", "line")
SUGGESTED = {*_SOURCES, "system"}
