"""What a stored table shows, without the wording, which may change."""

import re

from rollwright.referee import Speaker
from rollwright.views.table.positions import sheet_view

SHEET_KEYS = (
    "npc", "statuses", "tracks", "items", "claimed", "revealed", "wins", "losses", "draws", "sheet", "requests",
)  # fmt: skip


def gist(reply):
    assert reply["ok"], reply["text"]
    scene = reply["scene"]
    return {
        "characters": {
            name: [view.get(key) for key in ("hp", "statuses", "items")] for name, view in reply["characters"].items()
        },
        "scene": scene and [scene[key] for key in ("type", "over", "waiting", "score")],
        "rolls": [[roll["who"], roll["faces"], roll["total"]] for roll in reply["rolls"]],
    }


def names_and_numbers(text, names):
    return sorted({*re.findall(r"[0-9]+", text), *(name for name in names if name in text)})


def everything_shown(table):
    with table.held() as held:
        sheets = {c.name: sheet_view(c, held.reader) for c in held.state.characters()}
        party = [held.state.name(who) for who in held.state.party()]
        options = held.state.table.options
    status = table.say("status")
    return {
        "sheets": {name: {key: view[key] for key in SHEET_KEYS} for name, view in sheets.items()},
        "bonuses": {name: [[b["item"], b["bonus"]] for b in view["boosts"]] for name, view in sheets.items()},
        "party": party,
        "options": options,
        "asked": status["asked"],
        "scenes": {name: gist(table.say(f'status "{name}"'))["scene"] for name in sheets},
        "standings": table.say("standings")["standings"],
        "shop": [{k: v for k, v in item.items() if k not in ("text", "for")} for item in table.say("shop")["shop"]],
        "members": sorted([member.role, member.label] for member in table.members.where()),
        "log": [
            [entry[key] for key in ("entry", "kind", "scene", "voided", "secret", "emote", "rolls", "voids", "revives")]
            for entry in table.log(after=0, limit=1000)
        ],
        "hidden from spectators": [
            entry["entry"]
            for entry in table.log(Speaker("spectator"), after=0, limit=1000)
            if entry["kind"] == "secret"
        ],
    }
