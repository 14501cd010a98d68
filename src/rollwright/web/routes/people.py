"""Who has a seat at a table, and the links that give one."""

from typing import Literal

import segno
from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from rollwright.errors import NotAllowed, Refusal
from rollwright.game.commands import Assign
from rollwright.referee import GM, PLAYER, seats
from rollwright.referee.held import Decision, HeldTable
from rollwright.referee.maintenance import erase_player
from rollwright.store.members import Member
from rollwright.views.readers import View
from rollwright.web.access import (
    AnySeat,
    GmSeat,
    Seat,
)
from rollwright.web.replies import Name, Rejection, Reply, json_response, respond
from rollwright.web.routes.arrivals import RANKS, admit

router = APIRouter(prefix="/tables/{table_id}", tags=["People"])


class NewLink(BaseModel):
    role: Literal["invitation", "player", "spectator", "gm"] = Field(
        description="An invitation is one link for everyone: each who opens it gets a player's key of their own."
    )
    label: Name = ""


class Link(BaseModel):
    link: str = Field(max_length=500, pattern=r"^https?://[!-~]+$")


class Claim(BaseModel):
    member: Name | None = Field(description="Your own id to claim, null to let go. A GM may name anyone.")


class Handover(BaseModel):
    member: Name


def _member(seat: Seat, member_id: str, *roles: str) -> Member:
    found = [member for member in seat.table.members.where(id=member_id) if member.role in roles]
    if not found:
        raise Rejection(404, "There is no such player at this table.")
    return found[0]


@router.post("/own-link")
async def own_link(seat: AnySeat, request: Request) -> Link:
    """The link for this key, to carry a seat to another device."""
    return Link.model_construct(link=seat.site.link(request, seat.table.id, seat.key))


@router.post("/links", status_code=201)
async def make_link(body: NewLink, seat: GmSeat, request: Request) -> Response:
    """A new `key` and its `link`. Only its hash is kept, so it cannot be shown again."""
    member, key = await seat.run(lambda: admit(seat, body.role, body.label))
    return json_response({"member": member.id, "key": key, "link": seat.site.link(request, seat.table.id, key)}, 201)


@router.post("/qr")
async def qr_code(body: Link, seat: AnySeat) -> Response:
    """A link as a QR code: an SVG `image` in a data address."""
    image = await seat.run(lambda: segno.make_qr(body.link).svg_data_uri(scale=6, light="#fff"))
    return json_response({"image": image})


@router.get("/members")
async def list_members(seat: GmSeat) -> Response:
    """Every key that works, with the characters that it plays."""

    def members() -> list[View]:
        plays: dict[str | None, list[str]] = {}
        with seat.table.held(seat.speaker()) as held:
            for character in held.known.characters():
                plays.setdefault(character.owner, []).append(character.name)
        return [
            {"id": member.id, "role": member.role, "label": member.label, "characters": plays.get(member.id, [])}
            for member in seat.table.members.where()
        ]

    return json_response(await seat.run(members))


@router.delete("/members/{member_id}", response_model=Reply)
async def revoke(member_id: Name, seat: GmSeat) -> Response:
    """End a key. Its characters stay, and can be claimed again."""
    if member_id == seat.member.id:
        raise Refusal("That is your own key. Hand the table to someone else first.")

    def dismiss() -> View:
        member = _member(seat, member_id, *RANKS)
        return seat.table.decide(lambda held: seats.end_seat(held, member.id), seat.speaker())

    return respond(await seat.run(dismiss))


@router.delete("/members/{member_id}/data", response_model=Reply)
async def erase(member_id: Name, seat: GmSeat) -> Response:
    """Erase a player's name, characters' names and words for good, and end their key. Their dice stay in the log."""

    def work() -> View:
        with seat.table.held(seat.speaker()) as held:
            if not held.speaker.rules_table(held.state):
                raise NotAllowed("With no GM, a player is erased in the terminal.")
        return erase_player(seat.table, member=_member(seat, member_id, PLAYER).id)

    return respond(await seat.run_slow(work))


@router.post("/handover", response_model=Reply)
async def hand_over(body: Handover, seat: GmSeat) -> Response:
    """Make a player the GM, and this key a player's."""

    def swap(held: HeldTable) -> Decision:
        heir = _member(seat, body.member, PLAYER, GM)
        decision = seats.change_roles(held, {seat.member.id: PLAYER, heir.id: GM})
        decision.extra = {"text": f"{heir.label or 'That player'} now runs the table."}
        return decision

    return respond(await seat.run(lambda: seat.table.decide(swap, seat.speaker())))


@router.put("/characters/{who}/player", response_model=Reply)
async def assign_player(who: Name, body: Claim, seat: AnySeat) -> Response:
    """Claim a character, let one go, or as GM give one to a player. Taking one from a player is a proposal."""

    def assign() -> View:
        owner = body.member and _member(seat, body.member, PLAYER, GM).id
        return seat.table.do(Assign(who, owner or None), seat.speaker())

    return respond(await seat.run(assign))
