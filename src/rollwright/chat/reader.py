"""The one reader behind pastes, files, followed logs and the clipboard."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rollwright.chat.patterns import Pattern, built_in

# No game prints a longer roll, so nothing more of a line is ever held or matched.
LONGEST_LINE = 1_000
PIECE = 64 * 1024
YOU = "You"
_CLOCK = r"[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?"
_MINECRAFT = r"(?:\[(?:System|Not Secure|Modified)\] )*\[CHAT\] "
_FRAME = re.compile(
    rf"""(?P<wow>[0-9]{{1,4}}[-/.][0-9]{{1,2}}(?:[-/.][0-9]{{1,4}})?[ ]{_CLOCK}(?:\.[0-9]+)?(?:[-+][0-9:]{{1,5}})?)[ ]
    | \[(?P<bracketed>(?:[-\w./]{{6,12}}[ ])?{_CLOCK}(?:\.[0-9]+)?(?:[ ]?[AaPp]\.?[Mm]\.?)?)\][ ]?
      (?:\[[^][]+\](?:[ ]\[[^][]*\])?:[ ]{_MINECRAFT.replace(" ", "[ ]")})?
    | (?P<bare>{_CLOCK}(?:[ ][AP]M)?)[ ]
    | 00\|(?P<act>[^|]+)\|(?i:084A|104A|204A)\|[^|]*\|(?=[^|]*\|\w*$)
    | {_MINECRAFT.replace(" ", "[ ]")}""",
    re.VERBOSE,
)
# Colours, icons, invisible marks, and Warcraft's unresolved choice of a Korean particle.
_MARKUP = re.compile(
    r"\|c[0-9a-fA-F]{8}|\|r|§[0-9a-fk-orxA-FK-ORX]|\x1b\[[0-9;]*m|\|1(이);가;"
    r"|[\ue000-\uf8ff\ufeff\u200b-\u200f\x00-\x08\x0e-\x1f\x7f-\x9f]"
)
# Minecraft may write the Windows code page, whose bytes reach here undecoded: its § and accents must survive.
_STRAY_BYTES = {0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") for byte in range(0x80, 0x100)}
_SURROGATE = re.compile(r"[\ud800-\udfff]")


class GameRoll(NamedTuple):
    """`time` is as the line printed it, if it did. `dice` is how many were added up. `who` may be YOU."""

    who: str
    value: int
    low: int
    high: int
    dice: int = 1
    time: str = ""
    line: str = ""
    worlds: bool = False

    @property
    def possible(self) -> bool:
        return self.low <= self.value <= self.high

    def __str__(self) -> str:
        return f"{self.who} {self.value} ({self.low}-{self.high})"


def clean(line: str) -> str:
    if not line.isascii():
        line = unicodedata.normalize("NFC", _SURROGATE.sub("", line.translate(_STRAY_BYTES))).replace("’", "'")
    if "|" in line or "§" in line or not line.isprintable():
        line = _MARKUP.sub(lambda markup: markup[1] or "", line)
    return " ".join(line.split())


def unframe(line: str) -> tuple[str, str]:
    """A clean line's time, and the text that players saw."""
    if (frame := _FRAME.match(line)) is None:
        return "", line
    text = line[frame.end() :]
    return frame[frame.lastgroup] if frame.lastgroup else "", text.partition("|")[0] if frame["act"] else text


class ChatReader:
    """Takes text in pieces cut anywhere, and gives the rolls of each line once the line is whole."""

    def __init__(self, taught: Iterable[Pattern] = ()) -> None:
        self._unfinished = ""
        self.use(taught)

    def use(self, taught: Iterable[Pattern]) -> None:
        """Read with the built-in patterns and these."""
        self._patterns = [*built_in(), *taught]
        self._cues = {pattern.cue for pattern in self._patterns}

    def feed(self, text: str) -> list[GameRoll]:
        text = self._unfinished + text.replace("\r", "\n")
        end = text.rfind("\n") + 1
        self._unfinished = text[end : end + LONGEST_LINE + 1]
        lines: dict[int, int] = {}
        # Searching a whole piece for a few words is far quicker than matching each line.
        for cue in self._cues:
            found = text.find(cue, 0, end)
            while found >= 0:
                lines[text.rfind("\n", 0, found) + 1] = stop = text.find("\n", found)
                found = text.find(cue, stop, end)
        rolls = (self.read_line(text[start : lines[start]]) for start in sorted(lines))
        return [roll for roll in rolls if roll]

    def finish(self) -> list[GameRoll]:
        """Take what is left as a whole line."""
        return self.feed("\n")

    def read_line(self, line: str) -> GameRoll | None:
        if len(line) > LONGEST_LINE:
            return None
        line = clean(line)
        time, text = unframe(line)
        for pattern in self._patterns:
            if pattern.cue in text and (match := pattern.regex.fullmatch(text)):
                return _roll(pattern, match.groupdict(), time, line)
        return None


def _roll(pattern: Pattern, found: dict[str, str], time: str, line: str) -> GameRoll:
    if "sides" in found:
        dice, shift = int(found["count"] or 1), int((found.get("shift") or "0").replace(" ", ""))
        low, high = dice + shift, dice * int(found["sides"]) + shift
    else:
        dice, low, high = 1, int(found.get("low", pattern.low)), int(found.get("high", pattern.high))
    return GameRoll(found.get("who", YOU), int(found["value"]), low, high, dice, time, line, pattern.worlds)


def rolls_in(text: str, taught: Iterable[Pattern] = ()) -> Iterator[GameRoll]:
    reader = ChatReader(taught)
    for start in range(0, len(text), PIECE):
        yield from reader.feed(text[start : start + PIECE])
    yield from reader.finish()


def read_text(text: str, taught: Iterable[Pattern] = ()) -> list[GameRoll]:
    return list(rolls_in(text, taught))


def looks_like_chat(text: str, taught: Iterable[Pattern] = ()) -> bool:
    """Whether text typed at a prompt came from a game: it holds a roll, or starts with a chat line's time."""
    return bool(_FRAME.match(clean(text.lstrip()[:LONGEST_LINE])) or any(rolls_in(text, taught)))
