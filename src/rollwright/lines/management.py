"""The lines that set up characters, scenes and items."""

import re

from rollwright import limits
from rollwright.errors import Refusal
from rollwright.game import commands as c
from rollwright.lines.rolls import begins_a_stat, handed
from rollwright.lines.words import Words
from rollwright.names import fold, identifier, unknown

_COPIES = re.compile(r"[x×] ?([0-9]{1,9})|([0-9]{1,9}) ?[x×]")


def _sheet_name(words: Words) -> tuple[str, int | None]:
    """The name before the first pair, whose key may itself be several words, and any number of copies after it."""
    length, rules = words.reach(), words.state.rules
    if length > limits.NAME_LENGTH:
        raise Refusal(f"A name holds at most {limits.NAME_LENGTH} characters.")
    if words.at_pair(length) and words.peek(length) and words.peek():
        tails = {n: words.span(length - n + 1, n) for n in range(1, length + 1)}
        known = (n for n, key in tails.items() if identifier(key) in rules.track_by_key or begins_a_stat(key, rules))
        if (split := next(known, None)) is not None:
            length = split
        elif (
            rules.sheet.open and length > max(words.name_length(), 1) and not _COPIES.fullmatch(words.peek(length - 1))
        ):
            example = f'sheet {words.span(1)} "{tails[1]}"={words.span(1, length + 2)}'
            raise Refusal(f"Put double quotes around the name or the {rules.sheet.noun}, as in: {example[:120]}")
    for n in range(1, length):
        if words.longest(rules.stat_by_word, n) and (words.emote or words.peek(n + 1).lstrip("+-").isdecimal()):
            raise Refusal(f"Join each {rules.sheet.noun} to its number, as in: {words.span(1, n)}=2")
    if not length:
        raise Refusal("The line is missing the character's name.")
    length = next((n for n in range(1, length) if _COPIES.fullmatch(fold(words.span(length - n, n)))), length)
    name = words.take(length)
    if not (copies := _COPIES.fullmatch(fold(words.span(words.reach())))):
        return name, None
    words.take(words.reach())
    return name, int(copies[1] or copies[2])


def sheet(words: Words) -> c.Sheet:
    name, copies = _sheet_name(words)
    if copies is not None:
        raise Refusal(f"Copies are the GM's characters. Write: npc {name} x{copies}")
    return c.Sheet(name, dict(words.pairs()))


def npc(words: Words) -> c.Command:
    name, copies = _sheet_name(words)
    return c.Sheet(name, dict(words.pairs()), npc=True) if copies is None else c.Mob(name, copies, dict(words.pairs()))


def rename(words: Words) -> c.Rename:
    who = words.person()
    words.accept("to")
    return c.Rename(who, words.phrase("the new name"))


def named(words: Words, *, fallen: bool = False) -> list[str]:
    if not (people := words.people(fallen=fallen)):
        raise Refusal("The line is missing a character's name.")
    return list(dict.fromkeys(people))


def set_values(words: Words) -> c.Set:
    rules = words.state.rules
    people: list[str] = []
    # A status may be several words, so names are read only while they are known.
    while words.name_length(mobs=True) or words.first_name() or words.peek() == "party":
        people += words.state.party() if words.accept("party") else words.group()
    if not people or (words.reach() and not words.longest({*rules.status_by_key, *rules.open_tracks})):
        raise words.stranger()
    if not words:
        raise Refusal("Say what to set, as in: set NAME hp=3")
    return c.Set(people, list(words.changes()))


def start(words: Words) -> c.Start:
    scenes = words.state.rules.scenes
    if not (length := words.longest(set(map(identifier, scenes)))):
        raise unknown("scene", words.phrase("the kind of scene").split()[0], scenes)
    # "first to=2" is "first_to=2", not somebody called First.
    options = [name for kind in scenes.values() for name in kind.options] + list(words.state.rules.options)
    stops = ["vs", "vs.", *(name.split("_")[0] for name in options if not words.state.find(name.split("_")[0]))]
    kind, groups = words.take(length), [words.people(*stops)]
    while words.accept("vs", "vs."):
        groups.append(words.people(*stops))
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


def handling(kind: type[c.Give | c.Take], words: Words) -> c.Handling:
    (who, *others), item, count = handed(words)
    return kind(who, item, count, others)


def approve(words: Words, approved: bool) -> c.Approve:
    return c.Approve(words.person(), approved, words.phrase("the item") if words else None)


def option(words: Words) -> c.Command:
    return c.Configure(dict(words.pairs())) if words else c.Help("option")
