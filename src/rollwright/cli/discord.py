"""`rollwright discord`."""

import asyncio
import os
from contextlib import suppress
from typing import Annotated

from cyclopts import Parameter

from rollwright.errors import Refusal


def discord(*, public_url: Annotated[str | None, Parameter(env_var="ROLLWRIGHT_PUBLIC_URL")] = None) -> None:
    """Run the Discord bot, with the token in ROLLWRIGHT_DISCORD_TOKEN.

    Parameters
    ----------
    public_url
        The address of a web table that uses the same database, for the links that /web gives.
    """
    if not (token := os.environ.get("ROLLWRIGHT_DISCORD_TOKEN")):
        raise Refusal(
            "Set ROLLWRIGHT_DISCORD_TOKEN to your bot's token. Make one at https://discord.com/developers/applications:"
            " New Application, then Bot, then Reset Token."
        )
    from rollwright.discord.bot import run_bot
    from rollwright.referee import Referee

    with Referee() as referee, suppress(KeyboardInterrupt):
        asyncio.run(run_bot(referee, token, public_url))
