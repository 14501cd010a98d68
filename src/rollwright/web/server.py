"""Running the application on a port."""

import socket
from contextlib import suppress

import uvicorn

from rollwright.errors import Refusal
from rollwright.web.app import create_app
from rollwright.web.site import Site

EVERY_ADDRESS = ("0.0.0.0", "::")


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise Refusal(f"Cannot listen on {host}, port {port}: {error}. Choose another with --port or --host.") from None
    # Connections inherit this. Without it, each small response waits some 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def http_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def network_address() -> str:
    """This machine's address for others on its network, or else the name that it announces there."""
    name, addresses = socket.gethostname(), []
    with suppress(OSError):
        addresses = [found for found in socket.gethostbyname_ex(name)[2] if not found.startswith("127.")]
    # Home routers hand out 192.168.*; other ranges are more often a virtual machine's or a VPN's.
    return max(addresses, key=lambda found: found.startswith("192.168."), default=f"{name.partition('.')[0]}.local")


class Server(uvicorn.Server):
    def __init__(self, site: Site) -> None:
        self._site = site
        super().__init__(
            uvicorn.Config(
                create_app(site),
                log_level="warning",
                access_log=False,
                server_header=False,
                ws_max_size=1024,
                # Compression would cost each viewer a buffer of its own.
                ws_per_message_deflate=False,
                timeout_graceful_shutdown=5,
            )
        )

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._site.hub.closing.set()  # Long polls would otherwise hold up the exit.
        await super().shutdown(sockets)
