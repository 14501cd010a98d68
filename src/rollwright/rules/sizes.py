"""How much a rules file may hold, so that loading, checking and playing a stranger's file stays quick."""

import re
from collections.abc import Iterator
from typing import Any

from rollwright.rules.problems import Place, Problem
from rollwright.rules.source import Document, values_in

TEXT = 2_000
ITEMS = 200
SECTIONS = {"actions": 100, "scenes": 50, "tracks": 50, "statuses": 50, "options": 50, "bands": 50}
# Shared bands count at each use, and an action once more for each of its sides.
VALUES = 20_000
FORMULAS = 50_000
# These are worked out for every character, or every pair of them, after each roll.
SHEET_FORMULAS = 5_000
SCENE_FORMULAS = 3_000
ENDING_FORMULAS = 500

_PROSE = {"about", "advice", "rulings", "meaning", "name", "text", "message", "ask", "label", "aliases", "uses"}
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def tables_in(parent: Document, key: str) -> list[tuple[str, Document]]:
    """The named tables in a section of a document that has not been validated."""
    section = parent.get(key)
    return [pair for pair in section.items() if isinstance(pair[1], dict)] if isinstance(section, dict) else []


def oversize(document: Document) -> Iterator[Problem]:
    for place, value in values_in(document):
        most = SECTIONS.get(str(place[0]), ITEMS) if len(place) == 1 else ITEMS
        if isinstance(value, dict | list) and len(value) > most:
            yield Problem(place, f"It holds {len(value):,} entries; the limit is {most}. Remove some.")
        elif isinstance(value, str) and len(value) > TEXT:
            yield Problem(place, f"A text holds at most {TEXT:,} characters. Shorten it.")
        elif isinstance(value, str) and _CONTROL.search(value):
            yield Problem(place, "The text holds a control character. Delete it.")
    yield from _overweight(document)


def _overweight(document: Document) -> Iterator[Problem]:
    bands = document.get("bands")
    shared = {name: _weight(rows) for name, rows in bands.items()} if isinstance(bands, dict) else {}

    def with_bands(part: Document) -> tuple[int, int]:
        own, band = _weight(part), shared.get(str(part.get("outcomes")), (0, 0))
        return own[0] + band[0], own[1] + band[1]

    weights = [_weight({key: value for key, value in document.items() if key not in ("actions", "scenes")})]
    for _, action in tables_in(document, "actions"):
        sides = tables_in(action, "sides")
        weights += [with_bands({**action, "sides": 0})] * (len(sides) + 1) + [with_bands(side) for _, side in sides]
    for name, scene in tables_in(document, "scenes"):
        weights.append(with_bands(scene))
        yield from _too_long(("scenes", name), "A scene's", weights[-1][1], SCENE_FORMULAS)
        endings = _weight(scene.get("endings"))[1]
        yield from _too_long(("scenes", name, "endings"), "The endings'", endings, ENDING_FORMULAS)
    sheet = _weight([document.get(key) for key in ("sheet", "tracks", "statuses")])[1]
    yield from _too_long(("sheet",), "The sheet's, tracks' and statuses'", sheet, SHEET_FORMULAS)
    counted = "With shared bands counted at each use and actions once for each side,"
    if (values := sum(weight[0] for weight in weights)) > VALUES:
        yield Problem(
            ("actions",), f"{counted} the file holds {values:,} values; the limit is {VALUES:,}. Cut it down."
        )
    yield from _too_long(("actions",), f"{counted} the file's", sum(weight[1] for weight in weights), FORMULAS)


def _too_long(place: Place, whose: str, length: int, most: int) -> Iterator[Problem]:
    if length > most:
        yield Problem(place, f"{whose} formulas run to {length:,} characters; the limit is {most:,}. Shorten them.")


def _weight(value: Any) -> tuple[int, int]:
    """How many values it holds, and how many characters of text that is not prose."""
    values = characters = 0
    for place, inner in values_in(value):
        values += 1
        if isinstance(inner, str):
            # Under these two, keys are the author's own names and the values are formulas.
            keys = ["", "", *[key for key in place if isinstance(key, str)]]
            characters += len(inner) if keys[-1] not in _PROSE or keys[-2] in ("derived", "on") else 0
    return values, characters
