"""The answer to a paste: a whole phase in one game message where it can be, and the rolls that were left out."""

from collections.abc import Sequence
from dataclasses import replace

from rollwright import limits
from rollwright.game.model.entries import Entry
from rollwright.game.model.facts import Fact
from rollwright.game.model.records import Character, World
from rollwright.game.model.state import State
from rollwright.game.play.awaiting import waiting
from rollwright.names import listing
from rollwright.views.readers import Reader, View
from rollwright.views.story.narration import narrate, pack

_SHOWN = 12


def next_up(world: World, scene_id: str | None, reader: Reader) -> list[str]:
    """Who rolls next, as a sentence or none."""
    scene = world.running(scene_id)
    people = reader.asked(world) or (waiting(scene) if scene else [])
    return [f"Next: {listing(map(world.name, people), most=6)}."] if people else []


def phase_answer(state: State, entry: Entry, reader: Reader, ending: list[str]) -> str:
    """The fullest wording that fits one message: with the arithmetic, with totals only, or with names only."""
    full = pack([*narrate(state, entry, reader), ending])
    if len(full) == 1 or not reader.sees_entry(state, entry) or not entry.rolls:
        return "\n".join(full)
    results = _net_results(state, entry, reader) + ending
    wordings = [pack([_outcomes(state, entry, totals=totals) + results]) for totals in (True, False)]
    fitting = (lines for lines in wordings if len(lines) == 1 and len(lines[0]) <= limits.GAME_MESSAGE)
    return "\n".join(next(fitting, wordings[0]))


def _outcomes(state: State, entry: Entry, *, totals: bool) -> list[str]:
    compared = {fact.get("about"): fact.get("outcome") for fact in entry.facts if fact["kind"] == "exchange"}
    groups: dict[str, list[str]] = {}
    several = len({roll["action"] for roll in entry.rolls}) > 1
    for roll, who in zip(entry.rolls, entry.rollers, strict=True):
        outcome, target = roll.get("outcome") or compared.get(who), roll.get("target")
        heading = " ".join(filter(None, [roll["action"] if several or not outcome else "", outcome]))
        aim = f" on {state.name(target)}" if target and Character(state, who).npc else ""
        name = state.name(who)
        groups.setdefault(heading, []).append(_beside(name, f"{roll['total']}{aim}") if totals else name)
    return _sentences(groups)


def _beside(name: str, number: object) -> str:
    return f"{name} ({number})" if name[-1].isdigit() else f"{name} {number}"


def _sentences(groups: dict[str, list[str]]) -> list[str]:
    return [
        f"{heading[0].upper()}{heading[1:]}: {', '.join(people[start : start + _SHOWN])}."
        for heading, people in groups.items()
        for start in range(0, len(people), _SHOWN)
    ]


def _net_results(state: State, entry: Entry, reader: Reader) -> list[str]:
    """Where each value ended up, and whatever else is not a step on the way."""
    net: dict[tuple[object, ...], Fact] = {}
    ends_a_scene = any(fact["kind"] == "ended" for fact in entry.facts)
    for fact in entry.facts:
        key = fact["kind"], fact.get("who"), fact.get("key")
        if ends_a_scene and fact.get("reset"):
            continue
        if fact["kind"] == "track" and (earlier := net.get(key)) and earlier["kind"] == "track":
            net[key] = {**fact, "before": earlier["before"]}
        elif fact["kind"] in ("track", "status", "score", "first", "ended"):
            net[key] = fact
    values: dict[str, list[str]] = {}
    statuses: dict[str, list[str]] = {}
    others = []
    for fact in net.values():
        if fact["kind"] == "track" and fact["after"] == fact["before"]:
            continue
        if (
            fact["kind"] == "track"
            and isinstance(fact["after"], int)
            and reader.sees_numbers(Character(state, fact["who"]))
        ):
            heading = f"{fact['key'].replace('_', ' ')} now"
            values.setdefault(heading, []).append(_beside(state.name(fact["who"]), fact["after"]))
        elif fact["kind"] == "status" and fact["after"]:
            statuses.setdefault(fact["key"].replace("_", " "), []).append(state.name(fact["who"]))
        else:
            others.append(fact)
    # One roll stays among the facts, since hidden harm is told only when a roll caused it.
    told = narrate(state, replace(entry, facts=[*others, entry.rolls[0]]), reader)[:-1]
    return [*_sentences(values), *(sentence for result in told for sentence in result), *_sentences(statuses)]


def ignored_text(ignored: Sequence[View], *, repeats: bool = False) -> list[str]:
    """A line for each roll left out. Unless `repeats`, those of an overlap are only counted."""
    folded = [roll for roll in ignored if roll["repeat"]]
    folded = folded if len(folded) > 2 and not repeats else []
    shown = [roll for roll in ignored if not (folded and roll["repeat"])]
    lines = [f"Not applied #{roll['number']}: {roll['roll']}. {roll['reason']}" for roll in shown]
    if len(lines) > _SHOWN and not repeats:
        lines[:-_SHOWN] = [f"{len(lines) - _SHOWN:,} earlier rolls were not applied either. Type apply to see more."]
    if folded:
        lines.append(f"{len(folded):,} rolls seem to have been read before, and were left out. Type apply to see them.")
    if shown:
        lines.append(f"To use one: apply {shown[-1]['number']}, or apply {shown[-1]['number']} to NAME")
    return lines
