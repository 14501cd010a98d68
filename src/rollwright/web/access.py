"""From a request's key to its seat at a table. Where a request comes from earns it nothing."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, TypeVar
from urllib.parse import urlsplit

from fastapi import Depends, Path, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection

from rollwright.errors import NotAllowed
from rollwright.referee import GM, Speaker, Table
from rollwright.store.members import Member
from rollwright.web.replies import Rejection
from rollwright.web.site import Site

T = TypeVar("T")
# The role of a table's shared link. It can do nothing but let in a new player.
INVITATION = "invitation"
SEAT_COOKIE, OWNER_COOKIE = "rollwright_seat", "rollwright_owner"
# Another site cannot add a header to a request without our consent, which is never given.
PAGE_HEADER = "x-rollwright-page"
COOKIE_LIFETIME_S = 400 * 24 * 3600

TableId = Annotated[str, Path(max_length=64)]
Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False, scheme_name="key"))]


@dataclass(frozen=True)
class Seat:
    site: Site
    table: Table
    member: Member
    key: str

    def speaker(self, scene: str | None = None, *, asks_first: bool = False) -> Speaker:
        return Speaker(self.member.role, self.member.id, scene, asks_first=asks_first)

    async def run(self, work: Callable[[], T]) -> T:
        return await self.site.workers.run(self.table.id, work)

    async def run_slow(self, work: Callable[[], T]) -> T:
        return await self.site.slow_workers.run(self.table.id, work)


def is_own_origin(connection: HTTPConnection) -> bool:
    """False for a browser on another site. Programs send no origin."""
    if (origin := connection.headers.get("origin")) is None:
        return True
    ours = {connection.headers.get("host"), urlsplit(connection.app.state.site.public_url or "").netloc}
    return origin.partition("://")[2] in ours - {""}


def cookie_key(connection: HTTPConnection, name: str) -> str | None:
    if key := connection.cookies.get(name):
        changes = connection.scope.get("method", "GET") not in ("GET", "HEAD")
        foreign = connection.headers.get("sec-fetch-site", "none") not in ("same-origin", "none")
        if foreign or (changes and PAGE_HEADER not in connection.headers):
            raise Rejection(403, "That request did not come from one of Rollwright's own pages.")
    return key


def remember(request: Request, response: Response, name: str, key: str, path: str) -> Response:
    secure = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https:")
    response.set_cookie(name, key, COOKIE_LIFETIME_S, path=path, secure=secure, httponly=True, samesite="strict")
    return response


def _address(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


def look_up_seat(connection: HTTPConnection, table_id: str, key: str | None, *, joining: bool = False) -> Seat:
    """This reads the database, so it belongs in a thread. Only someone `joining` may hold an invitation."""
    site: Site = connection.app.state.site
    if not key:
        raise Rejection(401, "This table needs a key. Open the link that you were given.")
    table = site.referee.by_id(table_id)
    if table is None or (member := table.members.with_key(key)) is None:
        site.wrong_keys.spend(f"seat {_address(connection)}")
        raise Rejection(401, "That key does not open this table. It may have been revoked: ask for a new link.")
    if member.role == INVITATION and not joining:
        raise Rejection(401, "That key only lets players join. Open its link in a browser.")
    (site.host_rate if member.role == GM else site.guest_rate).spend(member.id)
    return Seat(site, table, member, key)


def seat_key(request: Request, bearer: HTTPAuthorizationCredentials | None) -> str | None:
    return bearer.credentials if bearer else cookie_key(request, SEAT_COOKIE)


async def _seat(request: Request, table_id: TableId, bearer: Bearer) -> Seat:
    return await asyncio.to_thread(look_up_seat, request, table_id, seat_key(request, bearer))


AnySeat = Annotated[Seat, Depends(_seat)]


async def _gm_seat(seat: AnySeat) -> Seat:
    if seat.member.role != GM:
        raise NotAllowed("Only whoever runs the table can do that.")
    return seat


GmSeat = Annotated[Seat, Depends(_gm_seat)]


async def require_owner(request: Request, bearer: Bearer) -> None:
    site: Site = request.app.state.site
    if not (key := bearer.credentials if bearer else cookie_key(request, OWNER_COOKIE)):
        raise Rejection(401, "That needs the owner's key.")
    if not await asyncio.to_thread(site.owner_keys.was_made, key):
        # A person chose this key, so guesses at it are stopped before they are tried.
        guesser = f"owner {_address(request)}"
        site.wrong_keys.spend(guesser, 0)
        if not site.owner_keys.is_given(key):
            site.wrong_keys.spend(guesser)
            raise Rejection(401, "That is not the owner's key, or its link has expired.")
    site.host_rate.spend("owner")


OWNER_ONLY = [Depends(require_owner)]
