"""What a table remembers about game chat, outside its log."""

from collections.abc import Collection
from dataclasses import asdict, dataclass

from sqlalchemy import Executable

from rollwright.chat import GameRoll, Pattern
from rollwright.chat.repeats import Trace
from rollwright.names import fold
from rollwright.store import read_lines
from rollwright.store.log import Log
from rollwright.store.notes import Notes

# A paste or a file is judged by this many of its latest rolls, and as many are remembered.
LATEST_ROLLS = 2_000
_LISTED_ROLLS = 200
_SETUP, _ROLLS = "chat setup", "chat rolls"


class Setup:
    """Taught patterns, and game names with the character id (or the GM) that each stands for."""

    def __init__(self, log: Log) -> None:
        self._log = log
        saved = Notes(log.database).get(_SETUP, log.id) or {}
        self.patterns = [Pattern(**fields) for fields in saved.get("patterns", ())]
        self.links: dict[str, str] = saved.get("links", {})

    def unlink(self, name: str) -> None:
        self.links = {other: who for other, who in self.links.items() if fold(other) != fold(name)}

    def saving(self) -> list[Executable]:
        saved = {"patterns": [asdict(pattern) for pattern in self.patterns], "links": self.links}
        return Notes(self._log.database).writing(_SETUP, self._log.id, saved, self._log.id)


@dataclass
class Listed:
    """A roll that was not applied. Numbers are never used again, so an old button cannot apply another roll."""

    number: int
    roll: GameRoll
    reason: str
    repeat: bool
    paste: int
    entry: int
    me: str | None = None
    second_try_of: str | None = None
    applied_in: int = read_lines.NO_ENTRY


class Recent:
    """The latest rolls read and listed, without those whose paste has been undone."""

    def __init__(self, log: Log) -> None:
        self._log = log
        saved = Notes(log.database).get(_ROLLS, log.id) or {}
        history = [Trace(*fields) for fields in saved.get("history", ())]
        listed = [Listed(**fields | {"roll": GameRoll(*fields["roll"])}) for fields in saved.get("listed", ())]
        numbers = [old.entry for old in history] + [n for roll in listed for n in (roll.entry, roll.applied_in)]
        void = read_lines.undone(log, numbers)
        self.history = [old for old in history if old.entry not in void]
        self.listed = [roll for roll in listed if roll.entry not in void]
        for roll in self.listed:
            if roll.applied_in in void:
                roll.applied_in = read_lines.NO_ENTRY
        self.paste: int = saved.get("paste", 0) + 1
        self.last_number: int = saved.get("last_number", 0)

    def saving(self) -> list[Executable]:
        log = self._log
        saved = {
            "history": self.history[-LATEST_ROLLS:],
            "listed": [vars(roll) for roll in self.listed[-_LISTED_ROLLS:]],
            "paste": self.paste,
            "last_number": self.last_number,
        }
        # A paste may add no entry, so this row is what stops two programs from saving over each other.
        turn = read_lines.marking(log, [f"paste {self.paste}"], read_lines.NO_ENTRY)
        return [*turn, *Notes(log.database).writing(_ROLLS, log.id, saved, log.id)]


def erasure(log: Log, people: Collection[str]) -> list[Executable]:
    """Forget the game names of these characters, and every listed line, since any may name them."""
    setup, recent = Setup(log), Recent(log)
    setup.links = {name: who for name, who in setup.links.items() if who not in people}
    recent.listed = []
    return [*setup.saving(), *recent.saving()]
