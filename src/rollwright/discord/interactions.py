"""Every interaction's path: its handler runs in a thread, and whatever comes of it is answered."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress

import discord

from rollwright.discord import messages, text
from rollwright.discord.messages import News, Origin
from rollwright.discord.posts import Form, Post, say
from rollwright.discord.publisher import SEND_FAILURES, Publisher, lacking
from rollwright.discord.responder import Responder
from rollwright.discord.visitors import Change, Outcome, Reissue, Visit, accepted
from rollwright.errors import Refusal
from rollwright.names import listing
from rollwright.referee import SPECTATOR, Referee, Speaker
from rollwright.views.readers import View
from rollwright.views.replies import entry_view

FAULT = "Rollwright hit a fault of its own. Nothing already rolled is lost: /recap shows where things stand."
_REMEMBERED = 10_000
_logger = logging.getLogger(__name__)


class Interactions:
    def __init__(self, referee: Referee, publisher: Publisher, web_url: str | None) -> None:
        self._referee, self._publisher, self._web_url = referee, publisher, web_url
        self._seen: OrderedDict[int, None] = OrderedDict()

    def visit(self, interaction: discord.Interaction) -> Visit:
        guild, user, loop = interaction.guild, interaction.user, asyncio.get_running_loop()
        if guild is None or interaction.channel_id is None or not isinstance(user, discord.Member):
            raise Refusal("Rollwright plays in a server's channels, not in direct messages.")

        def download(attachment: discord.Attachment) -> bytes:
            try:
                return asyncio.run_coroutine_threadsafe(attachment.read(), loop).result()
            except SEND_FAILURES:
                raise Refusal("Discord did not hand over that file. Please upload it again.") from None

        return Visit(
            self._referee,
            guild=guild.id,
            guild_name=guild.name,
            channel=interaction.channel_id,
            parent=getattr(interaction.channel, "parent_id", None),
            user=user.id,
            user_name=user.display_name,
            roles={role.id for role in user.roles},
            admin=interaction.permissions.manage_guild or interaction.permissions.administrator,
            missing_permissions=lacking(interaction.app_permissions),
            web_url=self._web_url,
            download=download,
        )

    async def serve(
        self,
        interaction: discord.Interaction,
        handler: Callable[[Visit], Outcome],
        *,
        defer_privately: bool | None = None,
        emote: str | None = None,
    ) -> None:
        """A refusal hands back the `emote`, which may have taken a long time to write."""
        # A redelivery is dropped here. One that arrives after a restart is caught by its request id.
        if interaction.id in self._seen:
            return
        self._seen[interaction.id] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        async with Responder(interaction) as responder:
            try:
                visit = self.visit(interaction)
                await _reopen(interaction.channel)
                if defer_privately is not None:
                    await responder.defer(private=defer_privately)
                await self._carry_out(await asyncio.to_thread(_settle, handler, visit), visit, responder)
                if troubles := self._publisher.troubles.pop(visit.guild, None):
                    await responder.send(Post(list(troubles.values())))
            except Exception as error:
                if isinstance(error, SEND_FAILURES):
                    _logger.warning("Discord did not take an answer in server %s: %s", interaction.guild_id, error)
                elif not isinstance(error, Refusal):
                    _logger.exception("An interaction failed in server %s", interaction.guild_id)
                words = str(error) if isinstance(error, Refusal) else FAULT
                with suppress(*SEND_FAILURES):
                    await responder.send(say(f"{words}\nYour emote, to use again:\n{emote}" if emote else words))

    async def _carry_out(self, outcome: Post | Form | Change | Reissue, visit: Visit, responder: Responder) -> None:
        if isinstance(outcome, Post):
            await responder.send(outcome)
        elif isinstance(outcome, Form):
            await responder.show(outcome)
        else:
            async with self._publisher.lock(outcome.server):
                update, asides = await asyncio.to_thread(_make, outcome, visit, str(responder.interaction.id))
                await self._publisher.publish(outcome.server, update, responder)
            for aside in asides:
                await responder.send(aside)
            await self._publisher.take_down(outcome.server, update.old)


async def _reopen(channel: object) -> None:
    """Before any dice are drawn, make sure that their result can be posted."""
    if not (isinstance(channel, discord.Thread) and channel.archived):
        return
    if not channel.locked:
        with suppress(discord.HTTPException):
            await channel.edit(archived=False)
            return
    raise Refusal("This thread is archived, and I cannot reopen it. Ask a moderator to; the scene will wait.")


def _settle(handler: Callable[[Visit], Outcome], visit: Visit) -> Post | Form | Change | Reissue:
    outcome = handler(visit)
    while callable(outcome):
        outcome = outcome()
    return outcome


def _make(change: Change | Reissue, visit: Visit, request_id: str) -> tuple[News, list[Post]]:
    """What everyone is shown, and what is for the speaker alone."""
    if isinstance(change, Reissue):
        return messages.reissue(change.server, visit.channel, change.lines, change.speaker), []
    reply = accepted(change.make(request_id))
    origin = Origin(visit.channel, change.speaker, reply["entry"]) if reply["entry"] else None
    update = messages.news(change.server, origin)
    announced = origin and origin.first <= (update.shown or 0)
    lines = _for_their_eyes(change, reply) if announced else text.plain(reply["text"])
    lines += text.plain("\n".join(reply["warnings"]))
    if visit.missing_permissions and any(update.pins.values()) and not update.old:
        needs = listing(visit.missing_permissions)
        lines.append(f"Play works here, but for reminders and rolls from the web I also need: {needs}.")
    return update, list(filter(None, [Post(lines) if lines else None, change.then and change.then(reply)]))


def _for_their_eyes(change: Change, reply: View) -> list[str]:
    """The new entries as the speaker sees them, where that is more than the public does."""
    with change.server.table.held(change.speaker) as held:
        state, public = held.state, Speaker(SPECTATOR).reader(held.state)
        entries = messages.told(held.log.page(after=reply["entry"] - 1, limit=messages.ENTRIES_AT_ONCE))
        views = [(entry_view(state, entry, held.reader), entry_view(state, entry, public)) for entry in entries]
    return [line for own, shared in views if own != shared for line in messages.entry_lines(own)]
