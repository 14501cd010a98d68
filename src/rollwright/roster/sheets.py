"""From what a roster says to the sheets that a table takes."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from rollwright import limits
from rollwright.errors import Refusal
from rollwright.game.commands import Sheet
from rollwright.game.model.records import Character
from rollwright.game.model.state import State
from rollwright.names import find, listing, nearest
from rollwright.roster import cells
from rollwright.roster.layouts import Record, read_records, text_records
from rollwright.rules import Rules
from rollwright.rules.parts import Setting, read_truth

_TOTALS = ("", "total", "totals", "grand_total", "sum")
_TICKS = ("x", "y", "✓", "✔")


class Roster(NamedTuple):
    """`faults` name the rows that could not be read; `notes` say what was left out."""

    sheets: list[Sheet]
    faults: list[str]
    notes: list[str]


def read_roster(
    data: bytes, filename: str, state: State, encoding: str | None = None, *, insist: bool = False
) -> Roster:
    """With `insist`, near misses and fixed tracks are kept too."""
    rules, records = state.rules, read_records(data, filename, encoding)
    meanings, unknown = _meanings(rules, records, insist)
    notes = [_unknown_note(rules, unknown)] if unknown else []
    fixed: set[str] = set()
    sheets, faults = [], []
    if _ends_in_totals(records, meanings):
        notes.append(f"{records.pop().place} adds up the rows above it, and was left out.")
    for record in records:
        given = [(meanings[key], cells.value(text)) for key, text in record.values if key in meanings]
        if record.name or any(value != "" for _, value in given):
            try:
                sheets.append(_sheet(state, record, given, None if insist else fixed))
            except Refusal as refusal:
                faults.append(f"{record.place} ({record.name[: limits.NAME_LENGTH] or '?'}): {refusal}")
        else:
            notes.append(f"{record.place} has no name and no values, and was left out.")
    if fixed:
        notes.append(f"A player's {listing(sorted(fixed))} comes from the rules, so that column was left out.")
    if not (sheets or faults):
        raise Refusal("No row of the roster has a name.")
    return Roster(sheets, faults, notes[:20])


def looks_like_roster(text: str, rules: Rules) -> bool:
    """Whether text pasted at a prompt is a forum sheet or cells from a spreadsheet, with a stat of these rules."""
    try:
        records = text_records(text) if "\n" in text.strip().replace("\r", "\n") else []
    except Refusal:
        return False
    known = _exact_words(rules)
    return any(cells.heading(key) in known and isinstance(cells.value(v), int) for r in records for key, v in r.values)


def _exact_words(rules: Rules) -> dict[str, str]:
    words = {cells.NPC: cells.NPC}
    words |= {
        word: name for name, action in rules.actions.items() if action.follows for word in (name, *action.aliases)
    }
    words |= {word: name for name, track in rules.tracks.items() for word in (track.label or name, name)}
    words |= {word: name for name, stat in rules.sheet.stats.items() for word in stat.aliases}
    words |= {name: name for name in (*rules.sheet.stats, *rules.sheet.choices)}
    return {cells.heading(word): name for word, name in words.items()}


def _meanings(rules: Rules, records: Sequence[Record], insist: bool) -> tuple[dict[str, str], list[str]]:
    """What each heading stands for, and the headings that stand for nothing."""
    columns: dict[str, set[int | str]] = {}
    for record in records:
        for key, text in record.values:
            columns.setdefault(key, set()).add(cells.value(text) if text else "")
    if len(columns) > 5 * limits.SHEET_VALUES:
        raise Refusal(f"A roster holds at most {5 * limits.SHEET_VALUES:,} different headings.")
    exact = _exact_words(rules)
    meanings = {key: exact[cells.heading(key)] for key in columns if cells.heading(key) in exact}
    for key, values in columns.items():
        # A looser match needs numbers below it: History may name a stat, or hold a life story.
        numbers = values - {""} and all(isinstance(value, int) for value in values - {""})
        if key not in meanings and numbers and cells.heading(key):
            try:
                stat = rules.find_stat(key.partition("(")[0].strip() if not rules.sheet.open else key, insist=insist)
            except Refusal:
                continue
            if stat not in rules.sheet.groups and not find(stat, meanings.values()):
                meanings[key] = stat
    return meanings, [key for key in columns if key not in meanings]


def _ends_in_totals(records: Sequence[Record], meanings: dict[str, str]) -> bool:
    def sums(rows: Sequence[Record]) -> Counter[str]:
        totals: Counter[str] = Counter()
        for key, text in (pair for row in rows for pair in row.values):
            if key in meanings and isinstance(number := cells.value(text), int):
                totals[key] += number
        return totals

    if len(records) < 2 or cells.heading(records[-1].name) not in _TOTALS or not (last := sums(records[-1:])):
        return False
    above = sums(records[:-1])
    return all(above[key] == total for key, total in last.items())


def _unknown_note(rules: Rules, unknown: list[str]) -> str:
    def describe(key: str) -> str:
        near = nearest(key, [word for name, stat in rules.sheet.stats.items() for word in (name, *stat.aliases)], 75)
        shown = "".join(filter(str.isprintable, key[: limits.NAME_LENGTH]))
        return f'"{shown}"' + (f" (is it {near[0]}?)" if near else "") if key else "a column with no heading"

    return f"Not part of a sheet, so left out: {listing(map(describe, unknown), most=30)}."


def _sheet(state: State, record: Record, given: list[tuple[str, int | str]], fixed: set[str] | None) -> Sheet:
    rules, who = state.rules, state.find(record.name)
    before = Character(state, who).sheet if who else {}
    values: dict[str, Setting] = {}
    if record.fault:
        raise Refusal(record.fault)
    if not record.name:
        raise Refusal("It has values, but no name.")
    for key, value in given:
        if value != "":
            if key == cells.NPC or (key in rules.actions and key not in rules.sheet.stats):
                value = "true" if str(value).lower() in _TICKS else value
            if values.setdefault(key, value) != value:
                raise Refusal(f"{key} is given twice, as {values[key]} and {value}.")
    if (npc := read_truth(values.pop(cells.NPC, False))) is None:
        raise Refusal(f"{cells.NPC} must be true or false.")
    for key, _ in given:
        if key in before and key not in values and key not in rules.tracks:
            values[key] = rules.sheet.stats[key].default if key in rules.sheet.stats else 0
    if fixed is not None and not (npc or (who and Character(state, who).npc)):
        for key in [key for key in values if key in rules.tracks and key not in rules.sheet.stats]:
            if not rules.tracks[key].on_sheet:
                fixed.add(key)
                del values[key]
    return Sheet(record.name, values, npc=bool(npc), row=record.place)
