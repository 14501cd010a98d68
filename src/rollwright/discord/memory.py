"""What the bot remembers beside the log. Every note names its table, and a player's notes are keyed by member."""

from dataclasses import asdict, dataclass, field
from typing import NamedTuple

from sqlalchemy import Executable

from rollwright.game.model.entries import HOST
from rollwright.referee import Referee, Table

_SERVER, _SHOWN, _CARD = "discord server", "discord shown", "discord card"
_ACTIVE, _REMINDER = "discord character", "discord reminder"
_ACCOUNT = _PLACE = "discord:"
_CHANNELS_REMEMBERED = 100


def account_of(user: int) -> str:
    return f"{_ACCOUNT}{user}"


def place_of(channel: int) -> str:
    return f"{_PLACE}{channel}"


class Settings(NamedTuple):
    """`channel` shows whatever happens on the web and has no channel of its own."""

    table: str
    channel: int
    gm_role: int | None = None

    def makes_a_gm(self, roles: set[int], *, admin: bool) -> bool:
        return admin if self.gm_role is None else self.gm_role in roles


@dataclass
class Pin:
    """Where a card is, and whom it has awaited since when."""

    channel: int
    head: int
    step: str = ""
    message: int | None = None
    alone: bool = False
    """The message holds nothing but the card."""
    since: dict[str, float] = field(default_factory=dict)
    reminded: dict[str, float] = field(default_factory=dict)


@dataclass
class Server:
    """A Discord server and its one table."""

    referee: Referee
    id: int
    settings: Settings
    table: Table

    @classmethod
    def find(cls, referee: Referee, guild: int) -> "Server | None":
        if (note := referee.notes.get(_SERVER, str(guild))) and (table := referee.by_id(note["table"])):
            return cls(referee, guild, Settings(**note), table)
        return None

    @classmethod
    def of_table(cls, referee: Referee, table_id: str) -> "Server | None":
        notes = referee.notes.find(_SERVER, table_id=table_id)
        return cls.find(referee, int(notes[0].key)) if notes else None

    def save(self) -> None:
        notes, table = self.referee.notes, self.table.id
        start = notes.writing(_SHOWN, table, self.shown() or 1, table)
        self.referee.database.write(*notes.writing(_SERVER, str(self.id), self.settings._asdict(), table), *start)

    def channel_of(self, place: str | None) -> int | None:
        return int(place.removeprefix(_PLACE)) if place and place.startswith(_PLACE) else None

    def user_of(self, member: str) -> int | None:
        accounts = [found.account or "" for found in self.table.members.where(id=member)]
        return next((int(name.removeprefix(_ACCOUNT)) for name in accounts if name.startswith(_ACCOUNT)), None)

    def shown(self) -> int:
        """The last entry that Discord has been shown."""
        return int(self.referee.notes.get(_SHOWN, self.table.id) or 0)

    def pin(self, card: str) -> Pin | None:
        note = self.referee.notes.get(_CARD, f"{self.table.id} {card}")
        return Pin(**note) if note else None

    def pins(self) -> dict[str, Pin]:
        notes = self.referee.notes.find(_CARD, table_id=self.table.id)
        return {note.key.partition(" ")[2]: Pin(**note.value) for note in notes}

    def record(self, pins: dict[str, Pin | None], shown: int | None = None) -> None:
        """Save cards' places, or with None forget them, together with how far the log has been shown."""
        notes, table = self.referee.notes, self.table.id
        statements: list[Executable] = notes.writing(_SHOWN, table, shown, table) if shown else []
        for card, pin in pins.items():
            due = min((due for _, due in self.reminders(pin).values()), default=None) if pin else None
            statements += notes.writing(_CARD, f"{table} {card}", pin and asdict(pin), table, due)
        self.referee.database.write(*statements)

    def reminders(self, pin: Pin) -> dict[str, tuple[float, float]]:
        """For each member whom a card has yet to remind: when their wait began, and when the reminder is due."""
        waits = {}
        for member, _, wish in self.referee.notes.find(_REMINDER, table_id=self.table.id):
            since = pin.since.get(member) or (wish["gm"] and pin.since.get(HOST))
            if since and pin.reminded.get(member) != since:
                waits[member] = (since, since + wish["hours"] * 3600)
        return waits

    def reminder_hours(self, member: str) -> int:
        return int((self.referee.notes.get(_REMINDER, member) or {}).get("hours", 0))

    def set_reminder(self, member: str, hours: int, *, gm: bool) -> None:
        self.referee.notes.put(_REMINDER, member, {"hours": hours, "gm": gm} if hours else None, self.table.id)
        self.record(dict(self.pins()))

    def active(self, member: str) -> dict[str, str]:
        """The member's active character, by channel."""
        return dict(self.referee.notes.get(_ACTIVE, member) or {})

    def set_active(self, member: str, channel: int, who: str) -> None:
        others = [pair for pair in self.active(member).items() if pair[0] != str(channel)]
        kept = dict([*others, (str(channel), who)][-_CHANNELS_REMEMBERED:])
        self.referee.notes.put(_ACTIVE, member, kept, self.table.id)


def tables_behind(referee: Referee) -> list[str]:
    """The servers' tables that have entries which Discord has not been shown."""
    shown = {note.table_id: note.value for note in referee.notes.find(_SHOWN)}
    return [table.id for table in referee.tables() if table.entries > shown.get(table.id, table.entries)]


def cards_due(referee: Referee, now: float) -> list[tuple[str, str]]:
    """The table and card of each reminder whose time has come."""
    return [(note.table_id or "", note.key.partition(" ")[2]) for note in referee.notes.find(_CARD, due_by=now)]
