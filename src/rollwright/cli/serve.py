"""`rollwright serve`."""

import asyncio
import os
import socket
import sys
import webbrowser
from contextlib import suppress
from urllib.parse import urlsplit

from rollwright.errors import Refusal
from rollwright.referee import Referee
from rollwright.web.server import EVERY_ADDRESS, Server, http_url, listen, network_address
from rollwright.web.site import Site

_SIGN_IN_LIFETIME_S = 3600


def serve(
    *,
    port: int = 8000,
    host: str = "127.0.0.1",
    public_url: str | None = None,
    discord: bool = False,
    browser: bool = True,
    new_owner_key: bool = False,
) -> None:
    """Run the web table and the HTTP API.

    Parameters
    ----------
    port
        The port to listen on; 0 picks a free one.
    host
        The address to listen on. 0.0.0.0 lets in others on your Wi-Fi.
    public_url
        The address that players reach, such as a tunnel's. Links and QR codes carry it.
    discord
        Run the Discord bot too, with the token in ROLLWRIGHT_DISCORD_TOKEN.
    browser
        Open the owner's page.
    new_owner_key
        End the owner's key and sign out its browsers, and make a new one.
    """
    token = os.environ.get("ROLLWRIGHT_DISCORD_TOKEN") if discord else None
    if discord and not token:
        raise Refusal("--discord needs the bot's token in ROLLWRIGHT_DISCORD_TOKEN.")
    public_url = public_url and _checked_url(public_url)
    with listen(host, port) as listener, Referee() as referee:
        port = listener.getsockname()[1]
        own_url = http_url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port)
        if host in EVERY_ADDRESS:
            public_url = public_url or http_url(network_address(), port)
        site = Site(referee, os.environ.get("ROLLWRIGHT_OWNER_KEY"), public_url)
        if new_owner_key:
            site.owner_keys.revoke_all()
        referee.notes.put("serve", "address", public_url or own_url)  # For the links that the terminal prints.
        _greet(site, own_url, browser)
        with suppress(KeyboardInterrupt):
            asyncio.run(_run(site, listener, token, public_url or own_url))


def _checked_url(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.path in ("", "/"):
            return f"{parts.scheme}://{parts.netloc.lower()}"
    raise Refusal("--public-url takes an address with no path, such as https://table.example.org")


def _greet(site: Site, url: str, browser: bool) -> None:
    lines, keys = [f"Rollwright is running at {url}"], site.owner_keys
    if site.public_url:
        lines.append(f"Players' links will start with {site.public_url}")
    if not (keys.given or keys.any_made()):
        lines.append(f"The owner's key, shown only this once: {keys.make()}")
    # Output that is not a terminal is somebody's log, and gets no sign-in link.
    link = f"{url}/#key={keys.make(_SIGN_IN_LIFETIME_S)}" if sys.stdout.isatty() else None
    if link:
        lines.append(f"Your own page (the link works for an hour): {link}")
    print(*lines, "Keep this window open. Press Ctrl+C to stop; everything is already saved.", sep="\n", flush=True)
    if link and browser:
        webbrowser.open(link)


async def _run(site: Site, listener: socket.socket, token: str | None, web_url: str) -> None:
    server = Server(site)
    if token is None:
        return await server.serve([listener])
    from rollwright.discord.bot import run_bot

    bot = asyncio.create_task(run_bot(site.referee, token, web_url))
    bot.add_done_callback(lambda _: setattr(server, "should_exit", True))
    try:
        await server.serve([listener])
    finally:
        bot.cancel()
        with suppress(asyncio.CancelledError):
            await bot
    return None
