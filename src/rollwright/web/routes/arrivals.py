"""Opening a link in a browser. A person has one seat at a table: a link adds to it, and never replaces it unasked."""

import asyncio
from functools import partial
from typing import NamedTuple

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from rollwright.errors import Refusal
from rollwright.referee import GM, PLAYER, SPECTATOR, Speaker, seats
from rollwright.referee.held import Decision, HeldTable
from rollwright.referee.table import Decider
from rollwright.store.members import Member
from rollwright.views.readers import View
from rollwright.web.access import INVITATION, SEAT_COOKIE, Bearer, Seat, TableId, cookie_key, look_up_seat, remember
from rollwright.web.replies import Name, json_response

router = APIRouter(prefix="/tables/{table_id}", tags=["People"])
MOST_MEMBERS = 5000
RANKS = [INVITATION, SPECTATOR, PLAYER, GM]


class Arrival(BaseModel):
    name: Name = Field("", description="What the table should call someone who is new.")
    agreed: bool = Field(False, description="Yes to the question that was put in `confirm`.")


class _Welcome(NamedTuple):
    """`key` is the one that the browser is to keep from now on, if that changes."""

    answer: View
    key: str | None = None


def admit(seat: Seat, role: str, label: str) -> tuple[Member, str]:
    if len(seat.table.members.where()) >= MOST_MEMBERS:
        raise Refusal(f"A table holds at most {MOST_MEMBERS:,} keys. Revoke some first.")
    return seat.table.admit(role, label.strip())


@router.post("/session")
async def take_seat(body: Arrival, table_id: TableId, request: Request, bearer: Bearer) -> Response:
    """Keep a link's key in a browser's cookie, or add what it gives to the seat that the browser has.

    The answer may ask for a name (`needs_name`), or for agreement (`confirm`: "gm" or "join").
    """
    given = bearer.credentials if bearer else None
    link = await asyncio.to_thread(look_up_seat, request, table_id, given, joining=True)
    held = cookie_key(request, SEAT_COOKIE)

    def welcome() -> _Welcome:
        current = link.table.members.with_key(held) if held else None
        # Spectators share one key, so theirs is no seat of their own.
        if current is None or current.role == SPECTATOR or current.id == link.member.id:
            return _first_seat(link, body.name.strip())
        return _add_to_seat(link, current, agreed=body.agreed)

    answer, key = await link.run(welcome)
    response = json_response(answer if key or "kept" in answer else {"table": link.table.name, **answer})
    return remember(request, response, SEAT_COOKIE, key, f"/api/tables/{link.table.id}") if key else response


def _first_seat(link: Seat, name: str) -> _Welcome:
    """A link's seat has no name until someone takes it."""
    member, members = link.member, link.table.members
    if member.role == SPECTATOR or (member.label and member.role != INVITATION):
        return _Welcome({}, link.key)
    if not name and member.role == PLAYER:
        with link.table.held() as held:
            name = next((one.name for one in held.state.characters() if one.owner == member.id), "")
    if not name:
        return _Welcome({"needs_name": True})
    if member.role == INVITATION:
        link.site.arrivals.spend(member.id)
        return _Welcome({}, admit(link, PLAYER, name)[1])
    members.database.write(members.change(member.id, label=name))
    return _Welcome({}, link.key)


def _add_to_seat(link: Seat, current: Member, *, agreed: bool) -> _Welcome:
    member = link.member
    with link.table.held() as held:
        untaken = not (member.label or held.log.has_spoken(member.id))  # A program may be using its key.
    if current.role == GM or member.role not in (PLAYER, GM):
        return _Welcome({"kept": current.role})
    if member.role == PLAYER and untaken:
        return _Welcome(_change(link, partial(seats.end_seat, member=member.id, heir=current.id)))
    if not agreed:
        return _Welcome({"confirm": "gm" if member.role == GM else "join", "name": member.label or "another player"})
    if member.role == PLAYER:
        # It is their own seat from another device, and that device keeps its key.
        return _Welcome(_change(link, partial(seats.end_seat, member=current.id, heir=member.id)), link.key)

    def promote(held: HeldTable) -> Decision:
        decision = seats.change_roles(held, {current.id: GM})
        decision.also = [*decision.also, *([held.members.revocation(member.id)] if untaken else [])]
        return decision

    return _Welcome(_change(link, promote))


def _change(link: Seat, decide: Decider) -> View:
    if not (reply := link.table.decide(decide, Speaker(PLAYER)))["ok"]:
        raise Refusal(reply["text"])
    return {}
