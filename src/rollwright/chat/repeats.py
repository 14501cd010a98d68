"""Telling rolls that were read before from new ones."""

import hashlib
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rollwright.chat.reader import GameRoll
from rollwright.names import fold

# How many rolls back a run of this length is still more likely an overlap than chance. Longer runs always are.
_REACH = {2: 40, 3: 400}
_LATEST_OF_A_ROLLER = 2
_BREAK_MINUTES = 6 * 60
_TIME = re.compile(r"(.*?)([0-9]{1,2}):([0-9]{2})(:[0-9]{2})?")


class Trace(NamedTuple):
    """What is kept of a roll, with no name in it. `entry` is the one that its paste made, or 0."""

    roller: str
    result: str
    time: str
    paste: int = 0
    entry: int = 0


def _digest(text: str, size: int) -> str:
    return hashlib.blake2b(text.encode(), digest_size=size).hexdigest()


def trace(roll: GameRoll, paste: int = 0, entry: int = 0) -> Trace:
    return Trace(_digest(fold(roll.who), 4), f"{roll.value} {roll.low}-{roll.high}", roll.time, paste, entry)


def fingerprints(rolls: Sequence[GameRoll]) -> list[str | None]:
    """One for each roll that has a time. Equal lines are counted, since both may be real."""
    seen: Counter[Trace] = Counter()
    prints = []
    for traced in map(trace, rolls):
        seen[traced] += 1
        prints.append(_digest(f"{traced[:3]} {seen[traced]}", 12) if traced.time else None)
    return prints


def start_of_last_evening(rolls: Sequence[GameRoll]) -> int:
    """Where the rolls after the last long break begin. A log may hold months of them, all with a fitting range."""
    start, last = 0, None
    for index, roll in enumerate(rolls):
        if (time := _TIME.match(roll.time)) and time[1]:
            day, minute = time[1], int(time[2]) * 60 + int(time[3])
            if last and minute - last[1] + 24 * 60 * (day != last[0]) >= _BREAK_MINUTES:
                start = index
            last = day, minute
    return start


def doubtful(rolls: Sequence[GameRoll], history: Sequence[Trace]) -> set[int]:
    """The positions of rolls that may have been read before, though no identical time says so.

    Dice repeat, so one equal roll proves little. Copied chat is a stretch of one stream, so a true overlap shows as
    the same rolls in the same order, starting where one of the two pastes starts.
    """
    new = [trace(roll) for roll in rolls]
    places: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for place, old in enumerate(history):
        places[old[:2]].append(place)
    found = set(_retimed(new, history))
    certain = 0
    for start, place, length in _runs(new, history, places):
        opens = start == 0 or place == 0 or history[place - 1].paste != history[place].paste
        if length == 1:
            if opens and _is_lone_repeat(history, place, last=start + 1 == len(new)):
                found.add(start)
        elif length not in _REACH or (opens and len(history) - place - length < _REACH[length]):
            found.update(range(start, start + length))
            certain = max(certain, start)
    # What comes before an overlap is old chat, so there any equal roll is suspect.
    untimed = {old[:2] for old in history if not old.time}
    return found | {i for i in range(certain) if new[i][:2] in (untimed if new[i].time else places)}


def _runs(
    new: Sequence[Trace], history: Sequence[Trace], places: dict[tuple[str, ...], list[int]]
) -> Iterator[tuple[int, int, int]]:
    """Each longest run that both share: where it starts in each, and its length. Two times rule a pair out."""
    running: dict[int, int] = {}
    for index, roll in enumerate([*new, Trace("", "", "")]):
        equal = [place for place in places.get(roll[:2], ()) if not (roll.time and history[place].time)]
        longer = {place: running.pop(place - 1, 0) + 1 for place in equal}
        yield from ((index - length, place + 1 - length, length) for place, length in running.items())
        running = longer


def _is_lone_repeat(history: Sequence[Trace], place: int, *, last: bool) -> bool:
    """One equal roll counts if it also ends one of the pastes, and is among its roller's latest."""
    old = history[place]
    if not last and place + 1 < len(history) and history[place + 1].paste == old.paste:
        return False
    since = 0
    for later in range(place + 1, len(history)):
        since += history[later].roller == old.roller and history[later].paste != old.paste
        if since == _LATEST_OF_A_ROLLER:
            return False
    return True


def _retimed(new: Sequence[Trace], history: Sequence[Trace]) -> Iterator[int]:
    """The same roll at the same minute, with its time written another way: once pasted, once from the log."""

    def minute(roll: Trace) -> tuple[object, ...]:
        time = _TIME.match(roll.time)
        return (*roll[:2], time and int(time[2]) % 12, time and time[3])

    styles = defaultdict(set)
    for old in history:
        if old.time:
            styles[minute(old)].add(len(old.time))
    for index, roll in enumerate(new):
        if roll.time and any(abs(style - len(roll.time)) > 2 for style in styles.get(minute(roll), ())):
            yield index
