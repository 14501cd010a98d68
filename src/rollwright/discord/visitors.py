"""Who is using the bot, where, and as which character."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

import discord

from rollwright.discord.memory import Server, account_of, place_of
from rollwright.discord.posts import Form, Post, say
from rollwright.discord.web_links import end_web_links
from rollwright.errors import NotAllowed, Refusal
from rollwright.game import commands as c
from rollwright.game.model.records import Character, Scene
from rollwright.lines.words import Words
from rollwright.names import listing
from rollwright.referee import GM, PLAYER, Referee, Speaker, decisions
from rollwright.referee.held import Decision, HeldTable
from rollwright.views.readers import View
from rollwright.views.table.offers import offers_view

T = TypeVar("T")


@dataclass
class Change:
    """A change to the table. `make` takes the request id and gives the reply; `then` follows if it was accepted."""

    server: Server
    speaker: Speaker
    make: Callable[[str], View]
    then: Callable[[View], Post | None] | None = None


@dataclass
class Reissue:
    """Public `lines`, followed by the channel's cards afresh."""

    server: Server
    speaker: Speaker
    lines: list[str]


# A function is work to be done without holding the table, such as odds or a download.
Outcome = Post | Form | Change | Reissue | Callable[[], "Outcome"]


@dataclass
class Visit:
    """One interaction, as the worker thread sees it."""

    referee: Referee
    guild: int
    guild_name: str
    channel: int
    parent: int | None
    user: int
    user_name: str
    roles: set[int]
    admin: bool
    missing_permissions: list[str]
    """What the bot lacks in this channel."""
    web_url: str | None
    download: Callable[[discord.Attachment], bytes]

    @cached_property
    def server(self) -> Server | None:
        return Server.find(self.referee, self.guild)

    @contextmanager
    def visitor(self) -> Iterator["Visitor"]:
        if (server := self.server) is None:
            raise Refusal("This server has no table yet. Someone who can manage the server starts one with /setup.")
        # Rights are read from the interaction each time, so taking the role away takes effect at once.
        is_gm = server.settings.makes_a_gm(self.roles, admin=self.admin)
        member = server.table.member_for(account_of(self.user), PLAYER)
        if member.role == GM and not is_gm:
            end_web_links(server.table, [member])
        speaker = Speaker(GM if is_gm else PLAYER, member.id, place=place_of(self.channel), asks_first=True)
        with server.table.held(speaker) as held:
            yield Visitor(self, server, member.id, held)


class Visitor:
    """A visitor at their server's table, which is held at its latest state while a handler runs."""

    def __init__(self, visit: Visit, server: Server, member: str, held: HeldTable) -> None:
        self.visit, self.server, self.table, self.member = visit, server, server.table, member
        self.held, self.state, self.reader = held, held.known, held.reader
        self.is_gm = held.speaker.role == GM
        self.scene = self._scene_here()
        self.speaker = held.speaker = replace(held.speaker, scene=self.scene.id if self.scene else None)

    def _scene_here(self) -> Scene | None:
        """Of the scenes in this channel, the visitor's own, or else the latest."""
        server, channel = self.server, self.visit.channel
        here = [s for s in self.state.scenes() if (server.channel_of(s.place) or server.settings.channel) == channel]
        own = [scene for scene in here if self.owned(scene.present)]
        return (own or here)[-1] if here else None

    def owned(self, people: list[str]) -> list[str]:
        return [who for who in people if Character(self.state, who).owner == self.member]

    def played(self, people: list[str]) -> list[str]:
        """Those whom the visitor answers for, the active character first. For a GM that includes the unclaimed."""
        mine = [who for who in people if self.reader.plays(Character(self.state, who))]
        return sorted(mine, key=lambda who: who != self.active)

    @cached_property
    def active(self) -> str | None:
        """The character chosen for this channel, or else for the channel that this thread is in."""
        chosen = self.server.active(self.member)
        for channel in (self.visit.channel, self.visit.parent):
            character = Character(self.state, chosen.get(str(channel), ""))
            usable = character.name_reference and not character.retired
            if usable and (self.reader.sees_all or self.reader.plays(character)):
                return character.id
        return None

    def candidates(self) -> list[str]:
        """Whom a command that names no character may mean."""
        in_scene = self.owned(self.scene.present) if self.scene else []
        if self.active and (not in_scene or self.active in in_scene or not self.owned([self.active])):
            return [self.active]
        return in_scene or self.owned([character.id for character in self.state.characters()])

    def actor(self, name: str | None = None) -> str:
        if name:
            return self.person(name)
        people = self.candidates()
        if not people:
            raise Refusal("You have no character here. Make one with /sheet, or take one with /play.")
        if len(people) > 1:
            names = listing(map(self.state.name, people), "or")
            raise Refusal(f"As {names}? Choose for this channel with /play, or fill in character.")
        return people[0]

    def awaited_actor(self, name: str | None = None) -> str:
        """Like `actor`, but a character whose roll is awaited comes first."""
        if not name and self.active and self.reader.sees_all and not self.owned([self.active]):
            return self.active
        offers = offers_view(self.state, self.scene) if self.scene else []
        awaited = self.played([*self.state.ask.waiting, *(offer["id"] for offer in offers)])
        return awaited[0] if awaited and not name else self.actor(name)

    def person(self, name: str) -> str:
        return self.state.find(name) or self.read(name, Words.person)

    def people(self, names: str | None, *, fallen: bool = False) -> list[str]:
        found = self.state.find(names or "")
        return [found] if found else self.read(names or "", lambda words: words.people(fallen=fallen))

    def pairs(self, values: str | None) -> dict[str, str]:
        return self.read(values or "", Words.pairs)

    def changes(self, values: str) -> list[tuple[str, str, str]]:
        return self.read(values, Words.changes)

    def read(self, typed: str, read: Callable[[Words], T]) -> T:
        words = Words(typed, self.state)
        found = read(words)
        words.finish()
        if words.emote is not None:
            raise Refusal("Put a name that has a colon in double quotes.")
        return found

    def require_gm(self) -> None:
        if not self.is_gm:
            raise NotAllowed("Only the GM can do that. /setup names the GM role.")

    def acting_as(self, role: str) -> "Visitor":
        self.speaker = replace(self.speaker, role=role)
        return self

    def do(
        self,
        request: c.Request | c.Command,
        *,
        guard: Callable[[HeldTable], None] | None = None,
        then: Callable[[View], Post | None] | None = None,
    ) -> Change:
        """`guard` may refuse, on the very state that the request is then judged on."""
        whole, speaker = request if isinstance(request, c.Request) else c.Request(request), self.speaker
        if guard is None:
            return self.change(lambda key: self.table.do(whole, speaker, key), then)

        def decide(held: HeldTable) -> Decision:
            guard(held)
            return decisions.decide(held, whole)

        return self.change(lambda key: self.table.decide(decide, speaker, key), then)

    def change(self, make: Callable[[str], View], then: Callable[[View], Post | None] | None = None) -> Change:
        return Change(self.server, self.speaker, make, then)

    def ask(self, question: c.Request | c.Command, *, share: bool = False) -> Callable[[], Post]:
        """An answer that is shared is worked out as a spectator's, so it holds nothing that only the GM may see."""
        speaker = self.speaker.for_sharing() if share else self.speaker

        def answer() -> Post:
            reply = accepted(self.table.do(question, speaker))
            post = say("\n".join([reply["text"], *reply["warnings"]]), private=not share)
            if reply.get("odds"):
                from rollwright.views.chances.charts import odds_chart  # Matplotlib loads only when a chart is wanted.

                post.files["odds.png"] = odds_chart(reply["odds"], "png")
            return post

        return answer

    def link(self, key: str) -> str:
        return f"{(self.visit.web_url or '').rstrip('/')}/t/{self.table.id}#key={key}"


def accepted(reply: View) -> View:
    if not reply["ok"]:
        raise Refusal(reply["text"])
    return reply
