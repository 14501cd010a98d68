"""A Discord server in simcord, with the real bot and a real database behind it."""

from contextlib import asynccontextmanager
from copy import deepcopy

import discord
import simcord
from simcord.builders import ChannelHandle

from rollwright.discord.bot import Bot
from rollwright.discord.memory import Server
from rollwright.referee import Referee

WEB = "https://table.example"


class Env(simcord.Env):
    async def _settle_internal(self, **options):
        # simcord looks every 50 ms whether the bot has finished, which would be most of a test's time.
        await super()._settle_internal(**options | {"idle": 0.003})


class Club:
    """`admin` manages the server, `gm` has the GM role, and `ann`, `bob` and `cy` are players."""

    def __init__(self, url, dice):
        self.url, self.dice, self.web_url = url, dice, WEB
        self.env = Env(self._new_bot(), shard_count=2, settle_timeout=30)

    def _new_bot(self):
        self.referee = Referee(self.url, self.dice)
        self.bot = Bot(self.referee, self.web_url)
        idle = self.bot.publisher.idle
        self.bot.publisher.idle = lambda: self.env.external_wait(idle(), reason="new entries")
        return self.bot

    def populate(self):
        self.env.backend.subscribers.append(self._overhear)
        self.guild = guild = self.env.create_guild("The Lists")
        self.hall = guild.create_text_channel("hall")
        self.gm_role = guild.create_role("Marshal")
        self.admin = self.officer(guild)
        self.gm = guild.add_member(self.env.create_user("gm"), roles=[self.gm_role])
        self.ann, self.bob, self.cy = (guild.add_member(self.env.create_user(name)) for name in ("ann", "bob", "cy"))

    def _overhear(self, event, payload):
        if event == "INTERACTION_CREATE":
            self.delivered = deepcopy(payload)

    def officer(self, guild):
        role = guild.create_role("Officer", permissions=discord.Permissions(manage_guild=True))
        return guild.add_member(self.env.create_user("admin"), roles=[role])

    async def restart(self, meanwhile=None):
        """Nothing carries over but the database."""
        await self.env.settle()
        self.referee.close()
        if meanwhile:
            with Referee(self.url, self.dice) as other:
                meanwhile(Server.find(other, self.guild.id).table)
        await self.env.restart_bot(self._new_bot())

    @property
    def table(self):
        return Server.find(self.referee, self.guild.id).table

    async def set_up(self, system="knights", **options):
        chosen = {"system": system} if isinstance(system, str) else {"file": (system.name, system.read_bytes())}
        answer = await self.slash(self.admin, "setup", gm_role=self.gm_role, **chosen, **options)
        assert "This server plays" in words(answer), words(answer)

    async def slash(self, user, command, where=None, /, **options):
        answer = await user.slash(where or self.hall, command, **options)
        assert answer.acknowledged and words(answer) + str(answer.modal or ""), "The bot was silent."
        return answer

    async def do(self, user, command, where=None, /, **options):
        """A command that must be accepted, and so is answered in public."""
        answer = await self.slash(user, command, where, **options)
        assert not answer.response.ephemeral, words(answer)
        return answer

    async def refused(self, user, command, where=None, /, **options):
        """The words of a private answer that left the table as it was."""
        before = self.head
        answer = await self.slash(user, command, where, **options)
        assert answer.response.ephemeral and self.head == before, words(answer)
        return words(answer)

    @property
    def head(self):
        return sum(table.entries for table in self.referee.tables())

    def cards(self, where=None):
        return [message for message in (where or self.hall).history() if message.embeds]

    def card(self, where=None):
        return self.cards(where)[-1]

    async def press(self, user, label, where=None, *faces):
        self.dice.script += faces
        answer = await user.click(self.card(where), label=label)
        assert answer.acknowledged, "The bot was silent."
        return answer

    async def press_again(self, user, card, label):
        """A click on a card as it was, by a client that has not yet seen it change."""
        button = next(button for button in buttons(card) if button.label == label)
        data = {"custom_id": button.custom_id, "component_type": 2}
        return await user._dispatch_interaction(3, self.handle(card.channel.id), data)

    async def redeliver(self):
        """Send the latest interaction once more, as Discord may."""
        self.env.backend.emit("INTERACTION_CREATE", deepcopy(self.delivered))
        await self.env.settle()

    async def thread(self, parent=None):
        thread = self.env.backend.create_thread((parent or self.hall).id, "A duel", self.ann.id)
        await self.env.settle()
        return self.handle(thread.id)

    def handle(self, channel_id):
        return ChannelHandle(self.env, self.guild, self.env.backend.get_channel(channel_id))

    async def seat_two(self, system, mara, tor):
        await self.set_up(system)
        await self.do(self.ann, "sheet", character="Mara", values=mara)
        await self.do(self.bob, "sheet", character="Tor", values=tor)

    async def knights(self, where=None):
        """Ann's Mara and Bob's Tor, in a duel."""
        await self.seat_two("knights", "SPICE=2 BITTER=1", "SPICE=1")
        await self.do(self.ann, "challenge", where, against="Tor", options="first=Mara")
        await self.press(self.bob, "Accept", where)

    async def darkmoon(self, hp=2):
        """Ann's Lia and Bob's Bram, against two gnolls."""
        await self.set_up("darkmoon")
        await self.do(self.ann, "sheet", character="Lia", values="INT=2")
        await self.do(self.bob, "sheet", character="Bram", values="STR=2")
        await self.slash(self.gm, "npc", name="Gnoll", values=f"hp={hp}", count=2)
        await self.do(self.gm, "start", scene="encounter", who="party", against="Gnoll")

    def sent(self, since=0):
        """The body of every message that the bot has sent or edited."""
        bodies = [request.json for request in self.env.http_requests[since:] if isinstance(request.json, dict)]
        return [body.get("data") or {} if "type" in body else body for body in bodies]

    def pinged(self, since=0):
        allowed = [body.get("allowed_mentions", {}) for body in self.sent(since)]
        return [int(who) for mentions in allowed for who in (*mentions.get("users", ()), *mentions.get("roles", ()))]

    @property
    def mark(self):
        return len(self.env.http_requests)

    def public_words(self, where=None):
        return "\n".join(map(text_of, (where or self.hall).history(viewer=self.cy)))


def text_of(message):
    return "\n".join([message.content, *(f"{embed.title}\n{embed.description}" for embed in message.embeds)])


def words(answer):
    return "\n".join(text_of(message) for message in [answer.response, *answer.followups] if message)


def buttons(message):
    return [button for row in message.components for button in row.children]


def labels(message):
    return [button.label for button in buttons(message)]


def field(answer, custom_id):
    """One field of the form that an answer opened."""
    return next(f["component"] for f in answer.modal["components"] if f["component"]["custom_id"] == custom_id)


@asynccontextmanager
async def open_club(url, dice):
    club = Club(url, dice)
    await club.env.start()
    try:
        club.populate()
        await club.env.settle()
        yield club
    finally:
        await club.env.shutdown()
        club.referee.close()
