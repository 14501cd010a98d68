"""Sending the news, and following what the web and the terminal add to the servers' tables."""

import asyncio
import logging
from contextlib import suppress
from weakref import WeakValueDictionary

import aiohttp
import discord

from rollwright.discord import memory, messages
from rollwright.discord.memory import Pin, Server
from rollwright.discord.messages import ChannelPost, News
from rollwright.discord.responder import Responder
from rollwright.names import listing
from rollwright.referee import Referee

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
SEND_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
_UNKNOWN_CHANNEL, _UNKNOWN_MESSAGE, _CLOSED_THREAD = 10003, 10008, (50083, 160005)
_logger = logging.getLogger(__name__)


class Publisher:
    def __init__(self, client: discord.Client, referee: Referee) -> None:
        self._client, self._referee = client, referee
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._changed: set[str | None] = {None}
        self._woken = asyncio.Event()
        self.troubles: dict[int, dict[int, str]] = {}
        """By server and channel, why a message could not be sent. The next person to use the bot there is told."""

    def lock(self, server: Server) -> asyncio.Lock:
        """Held from making an entry until it is shown, so each is shown once and in order."""
        return self._locks.setdefault(server.table.id, asyncio.Lock())

    async def publish(self, server: Server, update: News, responder: Responder | None = None) -> bool:
        """False if Discord could not be reached at all, in which case the same entries are tried again later."""
        # The interaction's own channel goes first, since it has a deadline.
        here = responder and responder.channel
        failures = []
        for message in sorted(update.posts, key=lambda message: message.channel != here):
            pin = update.pins.get(message.subject)
            try:
                sent = await self._send(server, message, responder if message.channel == here else None)
            except SEND_FAILURES as failure:
                failures.append(failure)
                self._report(server, message.channel, failure)
                # The old card stays up, since its buttons are the only ones there are.
                if (old := update.old.pop(message.subject, None)) and pin:
                    pin.channel, pin.message, pin.alone = old.channel, old.message, old.alone
                continue
            if pin:
                pin.message = sent
        if failures and len(failures) == len(update.posts) and all(map(_may_pass, failures)):
            update.old.clear()
            return False
        if update.pins or update.shown:
            await asyncio.to_thread(server.record, update.pins, update.shown)
        return True

    async def _send(self, server: Server, message: ChannelPost, responder: Responder | None) -> int | None:
        if responder:
            with suppress(*SEND_FAILURES):  # The interaction has lapsed, but its roll stands and must be seen.
                return await responder.send(message.post)
        channel, sent = self._client.get_partial_messageable(message.channel, guild_id=server.id), None
        for part in message.post.messages():
            sent = (await channel.send(**part)).id
        return sent

    async def take_down(self, server: Server, old: dict[str, Pin]) -> None:
        """Strip cards that have been replaced. One that cannot be stripped explains itself when it is clicked."""
        for pin in old.values():
            if pin.message:
                message = self._client.get_partial_messageable(pin.channel).get_partial_message(pin.message)
                try:
                    await (message.delete() if pin.alone else message.edit(embed=None, view=None))
                except SEND_FAILURES as failure:
                    self._report(server, pin.channel, failure)

    def _report(self, server: Server, channel: int, failure: Exception) -> None:
        _logger.warning("Could not write to channel %s of server %s: %s", channel, server.id, failure)
        self.troubles.setdefault(server.id, {})[channel] = f"{_explain(failure, f'<#{channel}>')} Nothing is lost."

    async def follow(self) -> None:
        """Runs for as long as the bot does."""
        loop = asyncio.get_running_loop()

        def heard(table_id: str | None) -> None:
            with suppress(RuntimeError):  # The loop has closed.
                loop.call_soon_threadsafe(self.wake, table_id)

        self._referee.listen(heard)
        while True:
            changed, self._changed = self._changed, set()
            self._woken.clear()
            try:
                behind = await asyncio.to_thread(memory.tables_behind, self._referee) if None in changed else changed
                await asyncio.gather(*map(self._catch_up, filter(None, behind)))
            except Exception:  # This task must outlive any fault; the next round tries again.
                _logger.exception("Could not show new entries")
            await self.idle()

    def wake(self, table_id: str | None = None) -> None:
        self._changed.add(table_id)
        self._woken.set()

    async def idle(self) -> None:
        await self._woken.wait()

    async def _catch_up(self, table_id: str) -> None:
        if (server := await asyncio.to_thread(Server.of_table, self._referee, table_id)) is None:
            return
        while True:
            async with self.lock(server):
                update = await asyncio.to_thread(messages.news, server)
                if not (update.shown and await self.publish(server, update)):
                    return
            await self.take_down(server, update.old)

    async def remind(self) -> None:
        now = discord.utils.utcnow().timestamp()
        for table_id, subject in await asyncio.to_thread(memory.cards_due, self._referee, now):
            if server := await asyncio.to_thread(Server.of_table, self._referee, table_id):
                async with self.lock(server):
                    update = await asyncio.to_thread(messages.reminder, server, subject)
                    await self.publish(server, update)
                await self.take_down(server, update.old)


def lacking(granted: discord.Permissions) -> list[str]:
    """The permissions that the bot needs beyond those `granted`, as Discord's settings name them."""
    names = [name for name, needed in PERMISSIONS & ~granted if needed]
    return [name.replace("read_messages", "view_channel").replace("_", " ").title() for name in names]


def _may_pass(failure: Exception) -> bool:
    return not isinstance(failure, discord.HTTPException) or failure.status >= 500


def _explain(failure: Exception, channel: str) -> str:
    code = getattr(failure, "code", None)
    if code == _UNKNOWN_MESSAGE:
        return f"A card in {channel} had been deleted. /recap there always brings back the current one."
    if code == _UNKNOWN_CHANNEL:
        return "A channel that I post in has been deleted. Play on anywhere with /act, or name another with /setup."
    if code in _CLOSED_THREAD:
        return f"I could not write to {channel}, as it is archived or locked. Reopen it and use /recap there."
    if isinstance(failure, discord.Forbidden):
        needs = listing(lacking(discord.Permissions.none()))
        return f"I may not write to {channel}. I need {needs} there; /recap then shows what was missed."
    return f"Discord did not take a message for {channel}. /recap there shows where things stand."
