"""Autocomplete, by the name of the option. Everything comes from the server's rules, as the visitor may see them."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from rollwright.discord.posts import CHOICES
from rollwright.discord.text import clip
from rollwright.discord.visitors import Visit, Visitor
from rollwright.game.model.records import Character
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
        with visit.visitor() as visitor:
            found = _SOURCES[option](visitor, typed, filled)
    labels = found if isinstance(found, dict) else {value: value for value in found}
    wanted = "" if option in _WHOLE_TEXTS else fold(typed)
    matches = [
        value for value, label in labels.items() if wanted in fold(f"{label} {value}") and len(value) <= _LONGEST
    ]
    matches.sort(key=lambda value: not fold(labels[value]).startswith(wanted))
    return {value: clip(labels[value], _LONGEST) for value in matches[:CHOICES]}


def _likely(visitor: Visitor, filled: Filled) -> Character | None:
    who = visitor.state.find(filled.get("character") or "") or next(iter(visitor.candidates()), None)
    return Character(visitor.state, who) if who else None


def _rules(visitor: Visitor, filled: Filled) -> Rules:
    return character.rules if (character := _likely(visitor, filled)) else visitor.state.rules


def _everyone(visitor: Visitor, typed: str, filled: Filled) -> list[str]:
    present = set(visitor.scene.present if visitor.scene else ())
    people = sorted(visitor.state.characters(), key=lambda character: character.id not in present)
    return [character.name for character in people]


def _own_first(visitor: Visitor, typed: str, filled: Filled) -> list[str]:
    people = sorted(visitor.state.characters(), key=lambda one: (one.owner != visitor.member, one.owner is not None))
    return [character.name for character in people]


def _several(visitor: Visitor, typed: str, filled: Filled) -> list[str]:
    """Names separated by commas: the last one is completed."""
    done, comma, last = typed.rpartition(",")
    names = [*_everyone(visitor, typed, filled), "party", *(mob.title() for mob in visitor.state.mobs)]
    return [f"{done}{comma} {name}".strip() for name in names if fold(last) in fold(name)]


def stats_for(visitor: Visitor, character: Character | None, allowed: list[str]) -> list[str]:
    """The stats that a roll may use, those on the character's sheet first."""
    rules = character.rules if character else visitor.state.rules
    sheet = character.sheet if character and visitor.reader.sees_numbers(character) else {}
    stats = allowed or [*rules.sheet.stats, *rules.own_stats(sheet), *rules.sheet.groups]
    return sorted(stats, key=lambda stat: stat not in sheet)


def _stats(visitor: Visitor, typed: str, filled: Filled) -> dict[str, str]:
    rules = _rules(visitor, filled)
    action = rules.actions.get(filled.get("action") or "")
    stats = stats_for(visitor, _likely(visitor, filled), action.stats if action else [])
    uses = {use: f"{use} ({name})" for name, stat in rules.sheet.stats.items() if name in stats for use in stat.uses}
    return {stat: stat for stat in stats} | uses


def _items(visitor: Visitor, typed: str, filled: Filled) -> list[str]:
    character = _likely(visitor, filled)
    items = character.items if character and visitor.reader.sees_numbers(character) else {}
    return [*items, *(item.name for item in visitor.state.items())]


def _entries(visitor: Visitor, typed: str, filled: Filled) -> dict[str, str]:
    scene = visitor.speaker.scene
    recent = visitor.held.log.page(scene=scene, limit=2 * CHOICES) if scene else visitor.held.recent(2 * CHOICES)
    views = [entry_view(visitor.state, entry, visitor.reader) for entry in reversed(recent) if entry.voided_by is None]
    return {str(view["entry"]): " ".join(f"#{view['entry']} {view['text']}".split()) for view in views}


_SOURCES: dict[str, Callable[[Visitor, str, Filled], Iterable[str]]] = {
    "character": _own_first,
    "target": _everyone,
    "to": _everyone,
    "by": _everyone,
    "who": _several,
    "against": _several,
    "stat": _stats,
    "item": _items,
    "entry": _entries,
    "action": lambda visitor, _, filled: list(_rules(visitor, filled).actions),
    "scene": lambda visitor, *_: list(visitor.state.rules.scenes),
    "side": lambda visitor, *_: list(visitor.scene.kind.sides if visitor.scene else ()),
    "winner": lambda visitor, *_: list(map(visitor.state.name, visitor.scene.teams if visitor.scene else ())),
    "line": lambda visitor, typed, _: [line for line in (typed.strip(), *complete(visitor.state, typed)) if line],
}
_WHOLE_TEXTS = ("who", "against", "line")
SUGGESTED = {*_SOURCES, "system"}
