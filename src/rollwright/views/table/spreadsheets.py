"""Sheets and pouches as CSV. Save the text as utf-8-sig, so that Excel shows accents."""

import csv
import io
from collections.abc import Iterable, Sequence

from rollwright.game.model.records import Character
from rollwright.game.model.state import State
from rollwright.roster.cells import NPC, protect
from rollwright.views.readers import Reader


def sheets_csv(state: State, reader: Reader) -> str:
    """One row for each sheet that the reader may see. It imports again unchanged."""
    people = _visible(state, reader)
    keys = list(dict.fromkeys([*state.rules.sheet.stats, *(key for character in people for key in character.sheet)]))
    rows = [[c.name, *(_cell(c, key) for key in keys), "yes" if c.npc else ""] for c in people]
    return _csv(["Name", *keys, NPC], rows)


def _cell(character: Character, key: str) -> int | str:
    if key not in character.sheet:
        return ""
    choice = character.world.rules.sheet.choices.get(key)
    return choice.word_for(character.sheet[key]) if choice else character.sheet[key]


def pouches_csv(state: State, reader: Reader) -> str:
    rows = [[c.name, item, count] for c in _visible(state, reader) for item, count in c.items.items()]
    return _csv(["Name", "Item", "Count"], rows)


def _visible(state: State, reader: Reader) -> list[Character]:
    return [character for character in reader.known(state).characters() if reader.sees_numbers(character)]


def _csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    # Text is quoted so that it stays in one cell where a spreadsheet splits at semicolons too.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([protect(cell) if isinstance(cell, str) else cell for cell in row] for row in (header, *rows))
    return text.getvalue()
