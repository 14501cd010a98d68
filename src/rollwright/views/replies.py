"""The answer to a line, and entries of the log, as the objects that every front end receives."""

from collections.abc import Iterable, Sequence

from rollwright.errors import NotAllowed, Refusal, StorageError
from rollwright.game.commands import Amend, FreeRoll
from rollwright.game.model.entries import Entry
from rollwright.game.model.facts import Ended, people_in
from rollwright.game.model.records import CHARACTER, Character, Scene
from rollwright.game.model.state import State
from rollwright.game.model.stored_names import COMMANDS
from rollwright.game.play.awaiting import awaited
from rollwright.game.play.live_board import LiveBoard
from rollwright.names import listing
from rollwright.views.readers import Reader, View
from rollwright.views.shapes import EntryView, RollView
from rollwright.views.story.narration import narrate, pack, shows_working
from rollwright.views.table.positions import cast_view, character_view, finished_view, scene_view
from rollwright.views.table.summaries import scene_line

_NAMED_NEXT = 6


def refusal_reply(refusal: Refusal) -> View:
    reason = "storage" if isinstance(refusal, StorageError) else "role" if isinstance(refusal, NotAllowed) else "rules"
    return {"ok": False, "text": str(refusal), "warnings": [], "reason": reason}


def position_reply(
    state: State, reader: Reader, text: str, scene: str | Ended | None, people: Iterable[str] = ()
) -> View:
    """A reply that shows `people` and a scene: the id of a running one, or the `ended` fact of a finished one."""
    running = state.running(scene) if isinstance(scene, str) else None
    ended = scene if isinstance(scene, dict) else None
    characters = cast_view(state, running, reader) if running else {}
    for who in dict.fromkeys([*(ended["members"] if ended else ()), *people]):
        character = Character(state, who)
        if character.name_reference and not character.retired and reader.knows(character):
            characters[character.name] = characters.get(character.name) or character_view(character, reader)
    return {
        "ok": True,
        "text": text,
        "warnings": [],
        "entry": None,
        "rolls": [],
        "characters": characters,
        "scene": scene_view(running) if running else ended and finished_view(state, ended),
        "asked": _asked(state, reader),
    }


def entries_reply(state: State, reader: Reader, entries: Sequence[Entry], scene: str | Ended | None) -> View:
    """Its `message` is the text as the players may see it, for a game's chat."""
    seen = [entry for entry in entries if reader.sees_entry(state, entry)]
    touched = [who for entry in seen for who in sorted(entry.written) if who[0] == CHARACTER]
    touched += [who for entry in seen for fact in entry.facts for who in people_in(fact)]
    touched += [who for entry in seen for who in getattr(entry.request.command, "people", ())]
    reply = position_reply(state, reader, "", scene, touched)
    prompt = _next_up(state, entries, reply)
    reply["text"] = _text(state, reader, entries, reply, prompt)
    public_prompt = prompt if reply["asked"] == _asked(state, Reader()) else ""
    reply["message"] = _text(state, Reader(), entries, reply, public_prompt)
    reply["entry"] = entries[0].number
    reply["warnings"] = list(dict.fromkeys(warning for entry in seen for warning in entry.warnings))
    reply["rolls"] = [roll for entry in entries for roll in roll_views(state, entry, reader)]
    return reply


def _asked(state: State, reader: Reader) -> list[str]:
    return [state.name(who) for who in reader.asked(state)]


def _text(state: State, reader: Reader, entries: Sequence[Entry], reply: View, prompt: str) -> str:
    # A correction shows an amended roll and where things now stand; the replays between are in the log.
    command = entries[0].request.command
    told = [e for index, e in enumerate(entries) if e.amendment is None or (index == 1 and isinstance(command, Amend))]
    results = [result for entry in told for result in narrate(state, entry, reader)]
    if len(told) < len(entries):
        results.append(_standing_now(state, reader, reply))
    if prompt:
        results[-1].append(prompt)
    if isinstance(command, FreeRoll) and command.emote and roll_views(state, entries[0], reader):
        results[-1].append(f"({command.emote[:100]})")
    return "\n".join(pack(results))


def _standing_now(state: State, reader: Reader, reply: View) -> list[str]:
    health = [
        f"{name} at {view['hp']} hp"
        for name, view in reply["characters"].items()
        if "hp" in view and reader.sees_numbers(Character(state, view["id"]))
    ]
    scene = reply["scene"]
    told = [scene_line(scene)] if scene and (scene["over"] or scene["score"]) else []
    return [f"Now: {listing(health, most=8)}.", *told] if health else told


def _next_up(state: State, entries: Sequence[Entry], reply: View) -> str:
    rolled = any(entry.rolls for entry in entries)
    asked = rolled and any("ask" in entry.written for entry in entries)
    if asked and reply["asked"]:
        return f"Next: {listing(reply['asked'], most=_NAMED_NEXT)}."
    scene = state.running(reply["scene"] and reply["scene"]["id"])
    if scene is None or not (asked or any(scene.id in entry.written or (rolled and entry.scene) for entry in entries)):
        return ""
    waiting: list[str] = reply["scene"]["waiting"]
    # Where roles differ or a roll was called for, each is told what to roll.
    if scene.program.structure.only_two or scene.late or LiveBoard(state, scene).all_debts:
        first = [_told_what(state, scene, state.find(name) or "") or name for name in waiting[:_NAMED_NEXT]]
        waiting = [*first, *waiting[_NAMED_NEXT:]]
    return f"Next: {listing(waiting, most=_NAMED_NEXT)}."


def _told_what(state: State, scene: Scene, who: str) -> str:
    owed = [roll for roll in awaited(scene, who) if roll.is_owed or scene.program.structure.only_two]
    rolls = [roll.actions[0] + (f" ×{roll.count}" if roll.count > 1 else "") for roll in owed]
    return f"{state.name(who)} to {' then '.join(rolls)}" if rolls else ""


def roll_views(state: State, entry: Entry, reader: Reader) -> list[RollView]:
    if not reader.sees_entry(state, entry):
        return []
    compared = {fact.get("about"): fact.get("outcome") for fact in entry.facts if fact["kind"] == "exchange"}
    return [
        {
            "who": state.name(who) if (who := fact.get("who")) else None,
            "action": fact.get("action"),
            # With the total, the faces would give a hidden modifier.
            "faces": fact["faces"] if shows_working(state, fact, reader) else [],
            "total": fact["total"],
            "outcome": fact.get("outcome") or (compared.get(who) if who else None),
            "source": fact["source"],
        }
        for fact in entry.rolls
    ]


def entry_view(state: State, entry: Entry, reader: Reader) -> EntryView:
    visible, command = reader.sees_entry(state, entry), entry.request.command
    return {
        "entry": entry.number,
        "time": entry.time,
        "scene": entry.scene if visible else None,
        "kind": COMMANDS[type(command)].kind.lower() if visible else "secret",
        "text": "\n".join(pack(narrate(state, entry, reader))),
        "emote": getattr(command, "emote", "") if visible and entry.rolls else "",
        "rolls": roll_views(state, entry, reader),
        "secret": entry.seen_by is not None and not state.table.is_revealed(entry.number),
        "voided": entry.voided_by is not None,
        "correctable": visible and not entry.is_final,
        "voids": entry.voids,
        "revives": entry.revives,
        "replaces": entry.replaces,
    }
