"""The owner's side: making, listing and opening tables."""

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from rollwright.referee import GM, Table
from rollwright.referee.maintenance import delete_table
from rollwright.referee.referee import NameTaken
from rollwright.referee.samples import opening_lines
from rollwright.rules import Rulebook, bundled, read_rules
from rollwright.rules.parts import Setting
from rollwright.web.access import COOKIE_LIFETIME_S, OWNER_COOKIE, OWNER_ONLY, TableId, remember
from rollwright.web.replies import Name, Rejection, json_response
from rollwright.web.site import Site, ThisSite

router = APIRouter(tags=["Tables (owner's key)"], dependencies=OWNER_ONLY)


class Sample(BaseModel):
    rules: Name = Field(description="A bundled system's name.")


class NewTable(BaseModel):
    name: str
    rules: str = Field(description="A bundled system's name, or the whole text of a rules file. Never a path.")
    options: dict[Name, Setting] = {}


class Opened(BaseModel):
    id: str
    key: str = Field(description="A GM's key. It cannot be shown again.")
    link: str


def rulebook_from(text: str) -> Rulebook:
    return read_rules(text) if "=" in text else bundled(text)


def owned_table(site: Site, table_id: str) -> Table:
    if (table := site.referee.by_id(table_id)) is None:
        raise Rejection(404, "There is no such table.")
    return table


def opened(site: Site, request: Request, table: Table, name: str = "Host") -> Opened:
    _, key = table.admit(GM, name)
    return Opened(id=table.id, key=key, link=site.link(request, table.id, key))


@router.post("/tables", status_code=201)
def create_table(body: NewTable, site: ThisSite, request: Request) -> Opened:
    """Make a table, and get its GM's key."""
    try:
        return opened(site, request, site.referee.create(body.name, rulebook_from(body.rules), body.options))
    except NameTaken as taken:
        raise Rejection(409, str(taken)) from None


@router.post("/samples", status_code=201)
def create_sample(body: Sample, site: ThisSite, request: Request) -> Opened:
    """Make a table with characters and a scene under way."""
    rulebook = bundled(body.rules)
    table = site.referee.create(f"{rulebook.rules.name} sample", rulebook, renumber=True)
    for line in opening_lines(rulebook.origin or ""):
        table.say(line)
    return opened(site, request, table)


@router.get("/tables")
def list_tables(site: ThisSite) -> Response:
    """Every table, wherever it was made, the latest played first."""
    return json_response([listing._asdict() for listing in site.referee.tables()])


@router.post("/tables/{table_id}/gm", status_code=201)
def open_as_gm(table_id: TableId, site: ThisSite, request: Request, name: Name = "Host") -> Opened:
    """A new GM's key for a table, such as one made in the terminal. One with no `name` can be added to a seat."""
    return opened(site, request, owned_table(site, table_id), name)


@router.delete("/tables/{table_id}", status_code=204)
def delete_for_good(table_id: TableId, site: ThisSite) -> None:
    """Delete a table and everything in it. This cannot be undone."""
    delete_table(site.referee, owned_table(site, table_id))


@router.post("/owner/session", status_code=204)
def sign_in(site: ThisSite, request: Request) -> Response:
    """Give a browser an owner's key of its own, in a cookie."""
    return remember(request, Response(status_code=204), OWNER_COOKIE, site.owner_keys.make(COOKIE_LIFETIME_S), "/api")
