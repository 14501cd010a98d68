"""An entry of the log: what was asked, what the dice showed, and what changed."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rollwright.game.commands import Assign, Request, Undo
from rollwright.game.model.facts import Fact, Roll


class Event(NamedTuple):
    """One field of one subject (a character, scene, item...) changing. None is a field that is absent."""

    subject: str
    field: str
    before: Any
    after: Any

    def reverse(self) -> "Event":
        return Event(self.subject, self.field, self.after, self.before)


# Only PLAY entries count when deciding what depends on what: a CORRECTION cancels those that it voids.
PLAY, CORRECTION, NOTICE = "play", "correction", "notice"
# Among those who may see a secret, whoever is the GM when they look.
THE_GM = "gm"
# In place of a member: whoever runs the table, and answers for characters that have no player.
HOST = "host"


@dataclass
class Entry:
    number: int
    request: Request
    """With every default and die filled in, so that it can be replayed."""
    role: str = PLAY
    member: str | None = None
    scene: str | None = None
    facts: list[Fact] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    reads: dict[str, list[str]] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)
    """New names by reference. Events hold only the reference, so that a name can be erased."""
    warnings: list[str] = field(default_factory=list)
    """For the reply alone; never stored."""
    seen_by: list[str] | None = None
    """Of a secret: the members who may see it, and THE_GM if there was one. None if it is no secret."""
    place: str | None = None
    """Where it was typed, such as a channel."""
    recalled: str = ""
    """What an undo took back, in words; never stored."""
    time: float = 0.0
    voids: list[int] = field(default_factory=list)
    revives: list[int] = field(default_factory=list)
    replaces: int | None = None
    amendment: int | None = None
    """The correction that replayed this entry in place of `replaces`."""
    voided_by: int | None = None

    @property
    def is_final(self) -> bool:
        """No correction can take it back."""
        return self.number == 1 or self.role == NOTICE or isinstance(self.request.command, Undo | Assign)

    @property
    def written(self) -> set[str]:
        return {event.subject for event in self.events}

    @property
    def subjects(self) -> set[str]:
        return self.written | self.reads.keys()

    @property
    def rollers(self) -> list[str]:
        return [who for roll in self.rolls if (who := roll.get("who"))]

    @property
    def rolls(self) -> list[Roll]:
        return [fact for fact in self.facts if fact["kind"] == "roll"]

    @property
    def actors(self) -> list[str | None]:
        """Who made each roll, and each action that needs none."""
        return [fact.get("who") for fact in self.facts if fact["kind"] == "roll" or fact["kind"] == "acted"]
