"""A line as a row of words, and the names, numbers and KEY=VALUE pairs among them."""

import re
from collections.abc import Container
from typing import NamedTuple

from rollwright import limits
from rollwright.errors import Refusal
from rollwright.game.model.records import Character
from rollwright.game.model.state import State
from rollwright.game.play.live_board import LiveBoard
from rollwright.names import fold, identifier, nearest, unknown

_WORD = re.compile(r'["“”]([^"“”]*)["“”]|([-+]?=|:)|((?:(?![-+]=)[^\s"“”=:])+)|(["“”])')
_FACE_LIST = re.compile(r"[\[(]?-?[0-9]{1,9}(?:[,+]-?[0-9]{1,9})*[,\])]?")
_NUMBER = re.compile(r"[-+−]?[0-9]+")
_OPERATORS = ("=", "+=", "-=")
_AFTER_A_NAME = ("with", "rolled", "roll", "rolls", "vs", "buy", "use", "drop", "stow", "give")
_MOST_WORDS_IN_A_NAME = limits.NAME_LENGTH // 2


class Word(NamedTuple):
    text: str
    quoted: bool = False


class Words:
    """A cursor over the words before the first colon; what follows the colon is the `emote`."""

    def __init__(self, line: str, state: State) -> None:
        self.state, self.position = state, 0
        self.emote: str | None = None
        self.words: list[Word] = []
        for match in _WORD.finditer(line):
            if match[4]:
                raise Refusal("A double quote is opened and never closed.")
            if match[2] == ":":
                self.emote = line[match.end() :].strip()
                break
            if match[1] is not None:
                self.words.append(Word(match[1], quoted=True))
            elif match[0] != ",":
                self.words.append(Word(match[0]))

    def __bool__(self) -> bool:
        return self.position < len(self.words)

    def peek(self, ahead: int = 0) -> str:
        """A coming word as a keyword: folded, and empty if quoted or past the end."""
        index = self.position + ahead
        return fold(self.words[index].text) if index < len(self.words) and not self.words[index].quoted else ""

    def accept(self, *keywords: str) -> str:
        if (word := self.peek()) in keywords:
            self.position += 1
            return word
        return ""

    def span(self, length: int, ahead: int = 0) -> str:
        start = self.position + ahead
        return " ".join(word.text for word in self.words[start : start + length])

    def take(self, length: int) -> str:
        text = self.span(length)
        self.position += length
        return text

    def at_pair(self, ahead: int = 0) -> bool:
        return self.peek(ahead + 1) in _OPERATORS

    def at_bonus(self, ahead: int = 0) -> bool:
        word = self.peek(ahead)
        return word[:1] in ("+", "-", "−") and bool(_NUMBER.fullmatch(word + self.peek(ahead + 1) * (len(word) == 1)))

    def reach(self, *stops: str) -> int:
        """How many words the coming phrase has. It is one quoted word, or ends at a stop, a pair or a quote."""
        if self and self.words[self.position].quoted:
            return 0 if self.at_pair() else 1
        length = 0
        while (word := self.peek(length)) and word not in (*stops, *_OPERATORS) and not self.at_pair(length):
            if "+N" in stops and self.at_bonus(length):
                break
            length += 1
        return length

    def phrase(self, what: str, *stops: str) -> str:
        if not (length := self.reach(*stops)):
            raise Refusal(f"The line is missing {what}.")
        return self.take(length)

    def number(self) -> int | None:
        word = self.peek().rstrip(",")
        if not _NUMBER.fullmatch(word):
            return None
        if len(word) > 10:
            raise Refusal(f"{word[:20]} is too large a number.")
        self.position += 1
        return int(word.replace("−", "-"))

    def numbers(self) -> list[int]:
        """One number, or several run together as in `3,4`, `3+4` and `[3,`."""
        if (number := self.number()) is not None:
            return [number]
        if len(self.peek()) < 200 and _FACE_LIST.fullmatch(self.peek()):
            return [int(face) for face in re.findall("-?[0-9]+", self.take(1))]
        return []

    def longest(self, known: Container[str], ahead: int = 0) -> int:
        """How many words make the longest of the `known` identifiers."""
        lengths = range(min(len(self.words) - self.position - ahead, 8), 0, -1)
        return next((length for length in lengths if identifier(self.span(length, ahead)) in known), 0)

    def name_length(self, *, mobs: bool = False) -> int:
        """How many words make the longest name of a character. "Lia attack" cannot capture Lia's line."""
        lengths = range(min(self.reach(), _MOST_WORDS_IN_A_NAME), 0, -1)
        if not (found := [length for length in lengths if self._is_name(self.span(length), mobs=mobs)]):
            return 0
        rules = self.state.rules
        for shorter in reversed(found[1:]):
            if self.peek(shorter) in _AFTER_A_NAME or self.longest(rules.action_by_word, shorter):
                return shorter
        return found[0]

    def _is_name(self, text: str, *, mobs: bool) -> bool:
        names = {fold(text), fold(text.rstrip(","))}
        return any(name in self.state.by_name or (mobs and name in self.state.mobs) for name in names)

    def goes_on_as_a_line(self, ahead: int) -> bool:
        """Whether what follows a keyword is a number, a name, an action or a scene."""
        rules, word = self.state.rules, self.peek(ahead)
        named = word in self.state.by_name or word in self.state.first_names or word in self.state.mobs
        scenes = {*map(identifier, rules.scenes), "party", "session"}
        return bool(named or _NUMBER.fullmatch(word) or self.longest({*rules.action_by_word, *scenes}, ahead))

    def first_name(self) -> str | None:
        """The one character whose name begins with the coming word. Never a mob's, which has its own meaning."""
        word = self.peek().rstrip(",")
        if self.at_pair() or word in self.state.mobs or len(found := self.state.first_names.get(word, ())) != 1:
            return None
        # "Old Tim" is a slip for "Old Tom", not Old Tom followed by another word.
        who, following = next(iter(found)), self.peek(1)
        return None if following and nearest(following, self.state.name(who).split()[1:]) else who

    def stranger(self, *stops: str) -> Refusal:
        if not (length := self.reach(*stops)):
            return Refusal("The line is missing a character's name.")
        return unknown(
            "character", self.span(min(length, 4)), (character.name for character in self.state.characters())
        )

    def person(self, *stops: str) -> str:
        """One character. A mob's name means the first of it that stands."""
        return self.group(*stops)[0]

    def group(self, *stops: str, fallen: bool = False) -> list[str]:
        if not (length := self.name_length(mobs=True)):
            if who := self.first_name():
                self.take(1)
                return [who]
            raise self.stranger(*stops)
        text = self.take(length)
        if who := self.state.find(text) or self.state.find(text.rstrip(",")):
            return [who]
        mob = self.state.mobs[fold(text.rstrip(","))]
        people = sorted(mob, key=mob.__getitem__)
        if not fallen and not (
            people := [who for who in people if LiveBoard.of(Character(self.state, who)).stands(who)]
        ):
            raise Refusal(f"No {text} is standing. Make more with: npc {text} x2")
        return people

    def people(self, *stops: str, fallen: bool = False) -> list[str]:
        """Names up to a stop or a pair, with `party` and mobs written out."""
        people: list[str] = []
        while self.reach(*stops):
            if not self.name_length() and self.accept("and", "&"):
                continue
            if not self.name_length() and self.accept("party", "party,"):
                people += self.state.party()
            else:
                people += self.group(*stops, fallen=fallen)
            if len(people) > limits.TABLE_CHARACTERS:
                raise Refusal(f"A line names at most {limits.TABLE_CHARACTERS:,} characters.")
        return people

    def pair(self) -> tuple[str, str, str]:
        key = self.take(self.reach() + 1)
        if not (operator := self.accept(*_OPERATORS)):
            raise Refusal(f'"{key[:60]}" needs a value, as in KEY=VALUE.')
        if not self or self.at_pair() or self.peek() in _OPERATORS:
            raise Refusal(f"{key[:60]}{operator} needs a value.")
        if self.peek() in ("+", "-", "−"):
            return key, operator, self.take(1) + self.take(1)
        return key, operator, self.take(self.name_length() or 1).rstrip(",")

    def changes(self) -> list[tuple[str, str, str]]:
        changes = []
        while self:
            changes.append(self.pair())
        return changes

    def pairs(self) -> dict[str, str]:
        values: dict[str, str] = {}
        for key, operator, value in self.changes():
            if operator != "=":
                raise Refusal(f"Write {key}=VALUE here; {operator} works only with set.")
            if key in values:
                raise Refusal(f"{key} is given twice.")
            values[key] = value
        return values

    def finish(self) -> None:
        if self:
            raise Refusal(f'"{self.span(6)[:60]}" does not fit there. Type help for examples.')
