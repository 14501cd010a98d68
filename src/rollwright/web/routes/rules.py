"""Rule systems: reading them, trying a draft, and changing a table's."""

from base64 import b64encode

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from rollwright.analysis.checks import check_source
from rollwright.errors import Refusal
from rollwright.rules import bundled, bundled_names, read_rules
from rollwright.rules.parts import Setting
from rollwright.rules.schema import json_schema
from rollwright.rules.starters import starter
from rollwright.views.guides.card import rules_card
from rollwright.views.readers import View
from rollwright.views.table.forms import rules_form
from rollwright.web.access import OWNER_ONLY, AnySeat, GmSeat
from rollwright.web.replies import Name, Reply, json_response, respond
from rollwright.web.routes.tables import rulebook_from
from rollwright.web.site import ThisSite

router = APIRouter(tags=["Rules"])


class Source(BaseModel):
    rules: str = Field(description="The whole text of a rules file.")
    options: dict[Name, Setting] = {}


def _preview(source: Source) -> View:
    from rollwright.views.chances.charts import rules_chart  # matplotlib loads only when a chart is asked for.

    if problems := check_source(source.rules):
        return {"problems": [{"line": problem.line, "text": str(problem)} for problem in problems]}
    rulebook = read_rules(source.rules)
    rules = rulebook.rules
    options = {name: value for name, value in source.options.items() if name in rules.table_options}
    try:
        options = rules.read_options(options)
    except Refusal:
        options = {}  # The draft no longer takes them, so its own defaults apply, as they would at the table.
    preview: View = {"problems": [], "form": rules_form(rules), "card": rules_card(rules, options, style="html")}
    try:
        chart = rules_chart(rulebook, options)
    except Refusal as refusal:
        return preview | {"no_chart": str(refusal)}
    return preview | {"chart": f"data:image/svg+xml;base64,{b64encode(chart.encode()).decode()}"}


@router.get("/systems")
def list_systems() -> Response:
    """The bundled systems, each with its `source`, a start for `house_rules`, and its `form`. Needs no key."""
    books = {name: bundled(name) for name in bundled_names()}
    return json_response(
        [
            {
                "id": name,
                "source": book.source,
                "house_rules": starter("Our house rules", name)[0],
                "form": rules_form(book.rules),
            }
            for name, book in books.items()
        ]
    )


@router.get("/starter")
def new_rules() -> Response:
    """The `source` of a short, commented system to begin from. Needs no key."""
    return json_response({"source": starter("Our own system")[0]})


@router.get("/rules.schema.json")
def rules_schema() -> Response:
    """The JSON Schema of a rules file, for editors. Needs no key."""
    return json_response(json_schema())


@router.post("/rules/preview", dependencies=OWNER_ONLY)
async def preview_as_owner(body: Source, site: ThisSite) -> Response:
    """A draft's `problems`, or else its `card`, `chart` and `form`. Needs the owner's key."""
    return json_response(await site.slow_workers.run("owner", lambda: _preview(body)))


@router.post("/tables/{table_id}/rules/preview")
async def preview_at_table(body: Source, seat: GmSeat) -> Response:
    """The same for a table's GM."""
    return json_response(await seat.run_slow(lambda: _preview(body)))


@router.get("/tables/{table_id}/rules")
async def read_table_rules(seat: AnySeat) -> Response:
    """The `source` and `card` in force, and by digest the `forms` of these rules and of those that scenes still use."""

    def describe() -> View:

        with seat.table.held(seat.speaker()) as held:
            state = held.state
            digest, options = state.table.digest, state.table.options
            books = {key: state.rulebook(key) for key in (digest, *(scene.digest for scene in state.scenes()))}
        return {
            "digest": digest,
            "source": books[digest].source,
            "options": options,
            "card": rules_card(books[digest].rules, options, style="html"),
            "forms": {key: rules_form(book.rules) for key, book in books.items()},
        }

    return json_response(await seat.run(describe))


@router.put("/tables/{table_id}/rules", response_model=Reply)
async def change_rules(body: Source, seat: GmSeat) -> Response:
    """Change a live table's rules. Running scenes keep theirs; sheets that no longer fit are listed in `warnings`."""
    return respond(
        await seat.run_slow(lambda: seat.table.change_rules(rulebook_from(body.rules), body.options, seat.speaker()))
    )
