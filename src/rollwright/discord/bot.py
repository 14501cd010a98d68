"""The bot itself: signing in, and passing each interaction on."""

import asyncio
import logging
import re
from collections.abc import Iterator
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import tasks

from rollwright.discord import commands
from rollwright.discord.clicks import click
from rollwright.discord.interactions import Interactions
from rollwright.discord.publisher import PERMISSIONS, Publisher
from rollwright.discord.web_links import check_web_links
from rollwright.errors import Refusal
from rollwright.referee import Referee

_logger = logging.getLogger(__name__)


class Bot(discord.AutoShardedClient):
    """It reads no messages and caches no members, so it needs no privileged intent."""

    def __init__(self, referee: Referee, web_url: str | None = None) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none(), max_messages=None
        )
        self._referee = referee
        self.publisher = Publisher(self, referee)
        self.interactions = Interactions(referee, self.publisher, web_url)
        self.tree = _Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self._following: asyncio.Task[None] | None = None
        for slash in commands.ALL:
            self.tree.add_command(slash.build(self.interactions))

    async def setup_hook(self) -> None:
        await self.tree.sync()
        self._following = asyncio.create_task(self.publisher.follow())
        self._make_rounds.start()
        self._check_links.start()
        link = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        print(f"The bot is signed in. Add it to a server with this link, then use /setup there:\n{link}", flush=True)

    async def close(self) -> None:
        self._make_rounds.cancel()
        self._check_links.cancel()
        if self._following:
            self._following.cancel()
        await super().close()

    @tasks.loop(minutes=5)
    async def _make_rounds(self) -> None:
        self.publisher.wake()  # Whatever could not be sent earlier is tried again.
        try:
            await self.publisher.remind()
        except Exception:  # An error would end the loop for good.
            _logger.exception("Could not send reminders")

    @tasks.loop(minutes=1)
    async def _check_links(self) -> None:
        try:
            await check_web_links(self, self._referee)
        except Exception:  # An error would end the loop for good.
            _logger.exception("Could not check the links to the web table")

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            data: Any = interaction.data
            values = dict(_filled_in(data))
            await self.interactions.serve(
                interaction, lambda visit: click(visit, data["custom_id"], values), emote=values.get("emote")
            )


class _Tree(app_commands.CommandTree[Bot]):
    async def on_error(self, interaction: discord.Interaction[Bot], error: app_commands.AppCommandError) -> None:
        """Only a command that never reached its handler comes here, as when Discord still offers an old one."""
        _logger.warning("A command could not be read: %s", error)
        if interaction.type is discord.InteractionType.application_command:
            await self.client.interactions.serve(interaction, _out_of_date)


def _out_of_date(_: object) -> Any:
    raise Refusal("That command has changed. Restart Discord to get the new one, and try again.")


def _filled_in(component: dict[str, Any]) -> Iterator[tuple[str, str]]:
    if value := component.get("value") or next(iter(component.get("values", ())), None):
        yield component["custom_id"], value
    for child in filter(None, [component.get("component"), *component.get("components", ())]):
        yield from _filled_in(child)


async def run_bot(referee: Referee, token: str, web_url: str | None) -> None:
    """Play until cancelled. A sign-in that fails is not retried: Discord resets a token that signs in too often."""
    if not re.fullmatch(r"[\w.-]+", token := token.strip(), re.ASCII):
        raise Refusal("ROLLWRIGHT_DISCORD_TOKEN holds spaces, quotes or other stray characters. Copy the token again.")
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    async with Bot(referee, web_url) as bot:
        try:
            await bot.start(token)
        except discord.LoginFailure:
            raise Refusal(
                "Discord refused the token in ROLLWRIGHT_DISCORD_TOKEN. In the Developer Portal, open your "
                "application's Bot page, press Reset Token and copy the new one. Your tables are untouched."
            ) from None
        except (discord.DiscordException, aiohttp.ClientError, OSError) as error:
            raise Refusal(f"Could not connect to Discord ({error}). Your tables are untouched.") from None
