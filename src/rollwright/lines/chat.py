"""The lines about game chat: applying a listed roll, linking names and teaching patterns."""

import re
from dataclasses import dataclass, field

from rollwright.errors import Refusal
from rollwright.game.commands import Act, Command
from rollwright.lines.files import split_options
from rollwright.lines.rolls import act
from rollwright.lines.words import Words
from rollwright.names import fold
from rollwright.rules.parts import read_number

CHAT_KEYWORDS = ("apply", "link", "unlink", "teach", "unteach")
_NUMBERS = re.compile(r"#?([0-9]{1,9})(?:[-–]([0-9]{1,9}))?,?")


@dataclass(frozen=True)
class ChatLine(Command):
    """These are never stored: what they do to the game is logged as ordinary rolls."""


@dataclass(frozen=True)
class Apply(ChatLine):
    """Listed rolls by ranges of their numbers, or `everything` from the last paste. With neither, it lists them."""

    numbers: list[range] = field(default_factory=list)
    everything: bool = False
    act: Act | None = None


@dataclass(frozen=True)
class Link(ChatLine):
    """A name in the game is the character `who`, or with None the GM. With no name, it lists the links."""

    name: str = ""
    who: str | None = None


@dataclass(frozen=True)
class Unlink(ChatLine):
    name: str


@dataclass(frozen=True)
class Teach(ChatLine):
    """With no sample, it lists the patterns."""

    sample: str = ""
    who: str | None = None
    numbers: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class Unteach(ChatLine):
    number: int


def parse_chat_line(keyword: str, words: Words, rest: str) -> Command:
    """Names and samples from a game are taken as typed, since they may hold colons and equals signs."""
    if keyword == "link":
        return _link(words, rest.strip())
    if keyword == "unlink":
        return Unlink(_unquoted(rest))
    if keyword == "teach":
        sample, options = split_options(rest, "who", "value", "low", "high")
        who = options.pop("who", None)
        return Teach(_unquoted(sample), who, {key: read_number(key, text) for key, text in options.items()})
    if keyword == "unteach":
        return Unteach(read_number("The pattern's number", rest.strip()))
    return _apply(words)


def _unquoted(text: str) -> str:
    return re.sub(r'^["“](.*)["”]$', r"\1", text.strip())


def _link(words: Words, rest: str) -> Link:
    if not rest:
        return Link()
    if not (match := re.fullmatch(r'(".+?"|.+?) to (.+)', rest, re.I)):
        raise Refusal("Write: link GAME NAME to CHARACTER, or link GAME NAME to gm")
    if fold(match[2]) in ("gm", "the gm", "dm", "the dm") and not words.state.find(match[2]):
        return Link(_unquoted(match[1]))
    character = Words(match[2], words.state)
    who = character.person()
    character.finish()
    return Link(_unquoted(match[1]), who)


def _apply(words: Words) -> Apply:
    everything, numbers = bool(words.accept("all")), []
    while match := _NUMBERS.fullmatch(words.peek()):
        numbers.append(range(int(match[1]), int(match[2] or match[1]) + 1))
        words.take(1)
    if not words:
        return Apply(numbers, everything)
    if not numbers:
        raise Refusal("Name the roll by its number, as in: apply 3. Type apply alone to see the numbers.")
    words.accept("to", "as")
    meant = act(words, words.person())
    if meant.faces is not None:
        raise Refusal("The listed roll gives the die: leave out rolled.")
    return Apply(numbers, act=meant)
