"""The lines that set up characters, scenes and items."""

import re

from rollwright.errors import Refusal
from rollwright.game import commands as c
from rollwright.lines.rolls import counted_item
from rollwright.lines.words import Words
from rollwright.names import identifier, unknown

_COPIES = re.compile(r"[x×]([0-9]{1,9})")


def _sheet_name(words: Words) -> str:
    """The name before the first pair, whose key may itself be several words."""
    length, rules = words.reach(), words.state.rules
    if length and _COPIES.fullmatch(words.peek(length - 1)):
        length -= 1
    elif words.at_pair(length) and words.peek(length):
        known = (n for n in range(1, length) if identifier(words.span(length - n + 1, n)) in rules.stat_by_word)
        length = next(known, length)
        existing = words.name_length()
        if rules.sheet.open and 0 < existing < length and identifier(words.peek(length)) not in rules.stat_by_word:
            name, key = words.span(existing), words.span(length - existing + 1, existing)
            raise Refusal(f'Use double quotes to show where the name ends, as in: sheet {name} "{key}"=5')
    if not length:
        raise Refusal("The line is missing the character's name.")
    return words.take(length)


def sheet(words: Words) -> c.Sheet:
    return c.Sheet(_sheet_name(words), dict(words.pairs()))


def npc(words: Words) -> c.Command:
    name = _sheet_name(words)
    if copies := _COPIES.fullmatch(words.peek()):
        words.take(1)
        return c.Mob(name, int(copies[1]), dict(words.pairs()))
    return c.Sheet(name, dict(words.pairs()), npc=True)


def rename(words: Words) -> c.Rename:
    return c.Rename(words.person(), words.phrase("the new name"))


def named(words: Words, *, fallen: bool = False) -> list[str]:
    if not (people := words.people(fallen=fallen)):
        raise Refusal("The line is missing a character's name.")
    return list(dict.fromkeys(people))


def set_values(words: Words) -> c.Set:
    rules = words.state.rules
    people: list[str] = []
    # A status may be several words, so names are read only while they are known.
    while words.name_length(mobs=True) or words.peek() == "party":
        people += words.state.party() if words.accept("party") else words.group()
    if not people or (words.reach() and not words.longest({*rules.status_by_key, *rules.track_by_key})):
        raise words.stranger()
    if not words:
        raise Refusal("Say what to set, as in: set NAME hp=3")
    return c.Set(people, list(words.changes()))


def start(words: Words) -> c.Start:
    scenes = words.state.rules.scenes
    if not (length := words.longest(set(map(identifier, scenes)))):
        raise unknown("scene", words.phrase("the kind of scene").split()[0], scenes)
    kind, groups = words.take(length), [words.people("vs", "vs.")]
    while words.accept("vs", "vs."):
        groups.append(words.people("vs", "vs."))
    return c.Start(kind, groups, dict(words.pairs()))


def join(words: Words) -> c.Join:
    people = words.group()
    while words.name_length(mobs=True):
        people += words.group()
    return c.Join(people, words.phrase("the side") if words else None)


def end(words: Words) -> c.End:
    options = {key.lower(): value for key, value in words.pairs().items()}
    winner = options.pop("winner", None)
    if options:
        raise Refusal("Write: end, or end winner=NAME")
    return c.End(winner and (words.state.find(winner) or winner))


def new_session(words: Words) -> c.NewSession:
    if not words.accept("session"):
        raise Refusal("Write: new session")
    return c.NewSession()


def item(words: Words) -> c.DefineItem:
    return c.DefineItem(words.phrase("the item's name"), dict(words.pairs()))


def handling(kind: type[c.Handling], words: Words) -> c.Handling:
    return kind(words.person(), *counted_item(words))


def approve(words: Words, approved: bool) -> c.Approve:
    return c.Approve(words.person(), approved, words.phrase("the item") if words else None)


def option(words: Words) -> c.Command:
    return c.Configure(dict(words.pairs())) if words else c.Help("option")
