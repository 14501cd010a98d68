"""Answering one interaction: in time, once, and with the right privacy."""

import asyncio
from contextlib import suppress

import discord

from rollwright.discord.posts import Form, Post, say

# Discord waits 3 seconds, and the network takes its share.
PATIENCE_S = 1.5


class Responder:
    """While it is entered, it defers if no answer has been sent in time."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction, self.channel = interaction, interaction.channel_id
        self._turn = asyncio.Lock()
        self._deferred_privately: bool | None = None

    async def __aenter__(self) -> "Responder":
        self._timer = asyncio.create_task(self._defer_if_slow())
        return self

    async def __aexit__(self, *_: object) -> None:
        self._timer.cancel()

    async def _defer_if_slow(self) -> None:
        await asyncio.sleep(PATIENCE_S)
        with suppress(discord.HTTPException):
            await self.defer(private=True)

    async def defer(self, *, private: bool) -> None:
        async with self._turn:
            if not self.interaction.response.is_done():
                await self.interaction.response.defer(ephemeral=private, thinking=True)
                self._deferred_privately = private

    async def send(self, post: Post) -> int | None:
        """Gives the id of the last message."""
        interaction, sent = self.interaction, None
        async with self._turn:
            if self._deferred_privately not in (None, post.private):
                # Privacy is fixed at the defer, so that message is used up and the answer follows it.
                await interaction.edit_original_response(content="Answered privately." if post.private else "Done.")
            self._deferred_privately = None
            for message in post.messages():
                if interaction.response.is_done():
                    sent = (await interaction.followup.send(**message, ephemeral=post.private, wait=True)).id
                else:
                    sent = (await interaction.response.send_message(**message, ephemeral=post.private)).message_id
        return sent

    async def show(self, form: Form) -> None:
        async with self._turn:
            if not self.interaction.response.is_done():
                await self.interaction.response.send_modal(form.modal())
                return
        await self.send(say("That took too long for Discord to open a form. Please try it again."))
