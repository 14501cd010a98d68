"""The ways in which one part of a file stands for another: `extends`, shared bands, and an action's sides."""

from rollwright.names import unknown
from rollwright.rules.problems import Place, Problem
from rollwright.rules.sizes import tables_in
from rollwright.rules.source import Document, follow


def merge(base: Document, changes: Document) -> Document:
    """Tables merge key by key, `false` in place of a table removes it, and anything else replaces."""
    merged = dict(base)
    # Where the base lets players choose, as of a tie rule, a plain value becomes that option's default.
    chosen = {key: changes[key] for key in base.get("options", ()) if key in changes}
    for key, change in changes.items():
        old = base.get(key)
        if key in chosen:
            continue
        if not isinstance(old, dict):
            merged[key] = change
        elif isinstance(change, dict):
            merged[key] = merge(old, change)
        elif change is False and not isinstance(old.get("default"), bool):
            del merged[key]
        else:
            merged[key] = {**old, "default": change} if "default" in old else change
    if chosen and isinstance(merged.get("options"), dict):
        merged["options"] = merge(merged["options"], chosen)
    return merged


def fill_in_bands(document: Document) -> list[Problem]:
    """Put each shared list of outcomes where it is named."""
    bands = document["bands"] if isinstance(document.get("bands"), dict) else {}
    users: list[tuple[Place, Document]] = []
    for section in ("actions", "scenes"):
        for name, part in tables_in(document, section):
            users.append(((section, name), part))
            users += [((section, name, "sides", side), variant) for side, variant in tables_in(part, "sides")]
    problems = []
    for place, part in users:
        if isinstance(band := part.get("outcomes"), str):
            part["outcomes"] = bands.get(band, [])
            if band not in bands:
                advice = "" if bands else " Add it there, or write the rows here."
                problems.append(Problem((*place, "outcomes"), f"{unknown('list under [bands]', band, bands)}{advice}"))
    return problems


def written_at(document: Document, place: Place) -> Place:
    """Where the document holds what the compiled rules have at `place`."""
    if place[:1] == ("actions",) and place[2:3] == ("sides",) and len(follow(document, place)[0]) == 4 < len(place):
        inherited = (*place[:2], *place[4:])
        place = inherited if len(follow(document, inherited)[0]) > 2 else place
    found, value = follow(document, place)
    if found[-1:] == ("outcomes",) and isinstance(value, str) and isinstance(document.get("bands"), dict):
        return ("bands", value, *place[len(found) :]) if value in document["bands"] else found
    return place
