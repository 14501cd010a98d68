"""Where a followed log or the clipboard sends its rolls: a table here, or one on another machine."""

import secrets
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple
from urllib.parse import quote

from rollwright.chat import GameRoll, Pattern
from rollwright.errors import Refusal

Reply = dict[str, Any]
_LONGEST_WAIT_S = 15


class Unreachable(Exception):
    """The table may well answer later."""


class Feed(NamedTuple):
    """`paste` takes text and a request id."""

    say: Callable[[str], Reply]
    paste: Callable[[str, str], Reply]

    def patterns(self) -> list[Pattern]:
        return [Pattern(**fields) for fields in _persist(lambda: self.say("teach"))["patterns"]]

    def send(self, rolls: Sequence[GameRoll]) -> Reply:
        """Only the roll lines leave this program. Sending again is safe, since the request id stays the same."""
        text, request_id = "\n".join(roll.line for roll in rolls), secrets.token_hex(12)
        return _persist(lambda: self.paste(text, request_id))


def _persist(request: Callable[[], Reply]) -> Reply:
    wait = 0.5
    while True:
        try:
            reply = request()
        except Unreachable as failure:
            reply = {"ok": False, "reason": "storage", "text": str(failure)}
        if reply["ok"]:
            return reply
        if reply.get("reason") != "storage":
            raise Refusal(reply["text"])
        print(f"{reply['text']} Trying again; Ctrl+C stops.", file=sys.stderr, flush=True)
        time.sleep(wait)
        wait = min(2 * wait, _LONGEST_WAIT_S)


@contextmanager
def local_feed(name: str, me: str | None) -> Iterator[Feed]:
    from rollwright.referee import Referee, Speaker
    from rollwright.referee.uploads import paste

    with Referee() as referee:
        table = referee.open(name)
        yield Feed(table.say, lambda text, request_id: paste(table, text, Speaker(), me, request_id))


@contextmanager
def remote_feed(server: str, table_id: str, key: str, me: str | None) -> Iterator[Feed]:
    import httpx

    if not server.startswith(("http://", "https://")):
        raise Refusal("The server's address starts with http:// or https://.")
    if not (key and key.isascii() and key.isprintable()):
        raise Refusal("Put the GM's key for that table in ROLLWRIGHT_KEY.")

    def post(path: str, body: Reply) -> Reply:
        try:
            response = client.post(f"{server.rstrip('/')}/api/tables/{quote(table_id, safe='')}/{path}", json=body)
        except httpx.InvalidURL:
            raise Refusal(f"{server} is not a server's address.") from None
        except httpx.HTTPError as error:
            raise Unreachable(f"Cannot reach {server} ({error}).") from None
        if response.is_server_error or response.status_code == httpx.codes.TOO_MANY_REQUESTS:
            raise Unreachable(f"{server} is not ready ({response.status_code}).")
        try:
            reply = response.json()
            return {**reply, "ok": reply["ok"], "text": reply["text"]}
        except (ValueError, KeyError, TypeError):
            raise Refusal(
                f"{server} answered {response.status_code}. Check the address, the table's id and the key."
            ) from None

    with httpx.Client(headers={"Authorization": f"Bearer {key}"}, timeout=30) as client:
        yield Feed(
            lambda line: post("say", {"line": line}),
            lambda text, request_id: post("chat", {"text": text, "me": me, "request_id": request_id}),
        )
