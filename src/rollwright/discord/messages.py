"""From the entries that Discord has not seen to the messages that show them, wherever they were made.

Each card travels with the latest message about its subject, so its buttons are always at the foot of the channel.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from discord.utils import utcnow

from rollwright.discord import cards, text
from rollwright.discord.memory import Pin, Server
from rollwright.discord.posts import Button, Post, address
from rollwright.game.model.entries import HOST, Entry
from rollwright.game.model.records import CHARACTER, PROPOSAL, SCENE, Character
from rollwright.referee import GM, SPECTATOR, Speaker
from rollwright.referee.held import HeldTable
from rollwright.views.replies import entry_view
from rollwright.views.shapes import EntryView

ENTRIES_AT_ONCE = 300
_MOST_MENTIONS = 50
_ON_A_CARD = ("name", "statuses", "revealed", "sheet", "items", "track ", "owner")


class Origin(NamedTuple):
    """The interaction that made the entries from `first` on."""

    channel: int
    speaker: Speaker
    first: int


@dataclass
class ChannelPost:
    channel: int
    post: Post
    subject: str = ""
    """That of the card which it carries."""


@dataclass
class News:
    """Messages to send. Once they are out, `pins` and `shown` are recorded and the `old` cards are taken down."""

    posts: list[ChannelPost] = field(default_factory=list)
    pins: dict[str, Pin | None] = field(default_factory=dict)
    old: dict[str, Pin] = field(default_factory=dict)
    shown: int | None = None


def entry_lines(view: EntryView) -> list[str]:
    lines = [f"> {line}" for line in text.plain(view["emote"]) if line] + text.plain(view["text"])
    return [*lines[:-1], f"{lines[-1]} `#{view['entry']}{', undone' * view['voided']}`"]


def told(entries: list[Entry]) -> list[Entry]:
    """Of the replays that follow an amendment, only the corrected roll and the last are worth a message."""
    last = {entry.amendment: entry.number for entry in entries}
    return [e for e in entries if e.amendment is None or e.number in (e.amendment + 1, last[e.amendment])]


def _is_news(entry: Entry) -> bool:
    """The GM's preparations and changes of seat are not worth a message."""
    offstage = entry.seen_by is not None and not entry.request.secret
    return not offstage and all(fact["kind"] != "roles" for fact in entry.facts)


def news(server: Server, origin: Origin | None = None) -> News:
    with server.table.held(Speaker(SPECTATOR)) as held:
        shown, writer = server.shown(), _NewsWriter(server, held, origin and origin.speaker)
        entries = held.log.page(after=shown, before=held.state.head + 1, limit=ENTRIES_AT_ONCE)
        worth_telling = {entry.number for entry in told(entries) if _is_news(entry)}
        moved: dict[str, int] = {}
        for entry in entries:
            here = origin.channel if origin and entry.number >= origin.first else None
            homes = {subject: writer.home(subject, here) for subject in _subjects(held, entry)}
            moved |= homes
            if not (here or homes):
                homes = {"": writer.home(entry.scene or "", None)}
            for channel in (
                dict.fromkeys(filter(None, [here, *homes.values()])) if entry.number in worth_telling else ()
            ):
                writer.tell(channel, entry)
        for subject, channel in moved.items():
            writer.attach(subject, channel)
        writer.update.shown = entries[-1].number if entries else None
        return writer.update


def reissue(server: Server, channel: int, lines: list[str], speaker: Speaker) -> News:
    """`lines`, and then afresh every card that belongs in this channel."""
    with server.table.held(Speaker(SPECTATOR)) as held:
        writer = _NewsWriter(server, held, speaker)
        writer.update.posts.append(ChannelPost(channel, Post(lines, private=False)))
        for subject in dict.fromkeys([*server.pins(), *(scene.id for scene in held.state.scenes())]):
            if writer.home(subject, None) == channel:
                writer.attach(subject, channel)
        return writer.update


def reminder(server: Server, subject: str) -> News:
    """The card again, pinging those whose reminder is due."""
    with server.table.held(Speaker(SPECTATOR)) as held:
        writer, now = _NewsWriter(server, held, None), utcnow().timestamp()
        if pin := server.pin(subject):
            due = {member: since for member, (since, at) in server.reminders(pin).items() if at <= now}
            writer.attach(subject, pin.channel, due)
        return writer.update


def _subjects(held: HeldTable, entry: Entry) -> list[str]:
    """The cards that an entry changes."""
    subjects = []
    for subject, name, _, _ in entry.events:
        if subject == cards.ASK or subject[0] in (SCENE, PROPOSAL) or name == "requests":
            subjects.append(subject)
        elif subject[0] == CHARACTER and name.startswith(_ON_A_CARD):
            scene = Character(held.state, subject).scene
            subjects += [scene.id] if scene else []
    return list(dict.fromkeys(subjects))


class _NewsWriter:
    def __init__(self, server: Server, held: HeldTable, speaker: Speaker | None) -> None:
        self.server, self.held, self.update = server, held, News()
        # Nobody is pinged about what they have just done themselves.
        self.present = {speaker.member, HOST if speaker.role == GM else None} if speaker else set()

    def home(self, subject: str, here: int | None) -> int:
        """A scene stays in its place. Other cards stay where they first appeared, but an ask follows the GM."""
        server = self.server
        if subject[:1] == SCENE:
            if scene := self.held.state.running(subject):
                return server.channel_of(scene.place) or server.settings.channel
            if isinstance(ended := self.held.shown(subject), dict):
                return server.channel_of(ended.get("place")) or server.settings.channel
        if subject == cards.ASK and here and HOST in self.present:
            return here
        pin = server.pin(subject)
        return pin.channel if pin else here or server.settings.channel

    def _latest_post(self, channel: int) -> ChannelPost:
        """The channel's latest message, if there is still room on it for buttons."""
        posts = self.update.posts
        latest = next((message for message in reversed(posts) if message.channel == channel), None)
        if latest is None or latest.post.controls:
            posts.append(latest := ChannelPost(channel, Post(private=False)))
        return latest

    def tell(self, channel: int, entry: Entry) -> None:
        post = self._latest_post(channel).post
        post.lines += entry_lines(entry_view(self.held.state, entry, self.held.reader))
        if entry.request.secret:
            post.controls.append(Button("Show me", address("secret", entry.number)))

    def attach(self, subject: str, channel: int, reminded: dict[str, float] | None = None) -> None:
        old, card = self.server.pin(subject), cards.draw(self.held, subject)
        self.update.old |= {subject: old} if old else {}
        self.update.pins[subject] = None
        if card is None:
            return
        message, now = self._latest_post(channel), utcnow().timestamp()
        post, message.subject = message.post, subject
        post.card, post.controls = card.embed(), card.controls
        if not card.awaited:
            return
        earlier = old.since if old and old.step == card.step else {}
        since = {member: earlier.get(member, now) for member in card.awaited}
        done = {member: at for member, at in (old.reminded if old else {}).items() if at in since.values()}
        self.update.pins[subject] = Pin(
            channel, self.held.state.head, card.step, None, not post.lines, since, done | (reminded or {})
        )
        if reminded:
            self._mention(post, "A reminder, as you asked. Still waiting for", list(reminded), set(reminded))
        else:
            self._mention(post, "Waiting for", card.awaited, since.keys() - earlier.keys() - self.present)

    def _mention(self, post: Post, opening: str, members: list[str], pinged: set[str]) -> None:
        mentions, role = [], self.server.settings.gm_role
        for member in sorted(members, key=lambda member: member not in pinged)[:_MOST_MENTIONS]:
            if member == HOST:
                # A server's own id is its @everyone role.
                named = role is not None and role != self.server.id
                mentions.append(f"<@&{role}>" if named else "the GM")
                post.role_pings += [role] if role and named and member in pinged else []
            elif user := self.server.user_of(member):
                mentions.append(f"<@{user}>")
                post.pings += [user] * (member in pinged)
        if mentions:
            post.lines.append(f"{opening} {', '.join(mentions)}{' and others' * (len(members) > len(mentions))}.")
