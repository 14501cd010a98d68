"""The answer to a line, and entries of the log, as the objects that every front end receives."""

from collections.abc import Iterable, Sequence

from rollwright.errors import NotAllowed, Refusal, StorageError
from rollwright.game import flow
from rollwright.game.commands import FreeRoll
from rollwright.game.model.entries import Entry, Fact
from rollwright.game.model.records import CHARACTER, Character
from rollwright.game.model.state import State
from rollwright.game.play.live_board import LiveBoard
from rollwright.names import listing
from rollwright.views.readers import Reader, View
from rollwright.views.story.narration import narrate, pack
from rollwright.views.table.positions import character_view, finished_view, scene_view
from rollwright.views.table.summaries import scene_line


def refusal_reply(refusal: Refusal) -> View:
    reason = "storage" if isinstance(refusal, StorageError) else "role" if isinstance(refusal, NotAllowed) else "rules"
    return {"ok": False, "text": str(refusal), "warnings": [], "reason": reason}


def position_reply(
    state: State, reader: Reader, text: str, scene: str | Fact | None, people: Iterable[str] = ()
) -> View:
    """A reply that shows `people` and a scene: the id of a running one, or the `ended` fact of a finished one."""
    running = state.running(scene) if isinstance(scene, str) else None
    ended = scene if isinstance(scene, dict) else None
    board = LiveBoard(state, running) if running else None
    present = running.present if running else []
    shown = [Character(state, who) for who in dict.fromkeys([*(ended["members"] if ended else present), *people])]
    return {
        "ok": True,
        "text": text,
        "warnings": [],
        "entry": None,
        "rolls": [],
        "characters": {
            character.name: character_view(character, reader, board if character.id in present else None)
            for character in shown
            if character.name_reference and not character.retired
        },
        "scene": scene_view(running, board) if running else ended and finished_view(state, ended),
        "asked": [state.name(who) for who in state.ask.waiting],
    }


def entries_reply(state: State, reader: Reader, entries: Sequence[Entry], scene: str | Fact | None) -> View:
    touched = [who for entry in entries for who in sorted(entry.written) if who[0] == CHARACTER]
    touched += [fact[key] for entry in entries for fact in entry.facts for key in ("who", "target") if key in fact]
    touched += [who for entry in entries for who in getattr(entry.request.command, "people", ())]
    reply = position_reply(state, reader, "", scene, touched)
    # An amendment shows the corrected roll and where things now stand; the replays between are in the log.
    told = [entry for index, entry in enumerate(entries) if entry.amendment is None or index == 1]
    results = [result for entry in told for result in narrate(state, entry, reader)]
    if len(told) < len(entries):
        results.append(_standing_now(reply))
    if prompt := _next_up(state, entries, reply):
        results[-1].append(prompt)
    if isinstance(command := entries[0].request.command, FreeRoll) and entries[0].rolls and command.emote:
        results[-1].append(f"({command.emote[:100]})")
    reply["text"], reply["entry"] = "\n".join(pack(results)), entries[0].number
    reply["warnings"] = list(dict.fromkeys(warning for entry in entries for warning in entry.warnings))
    reply["rolls"] = [roll for entry in entries for roll in roll_views(state, entry, reader)]
    return reply


def _standing_now(reply: View) -> list[str]:
    health = [f"{name} at {view['hp']} hp" for name, view in reply["characters"].items() if "hp" in view]
    scene = reply["scene"]
    told = [scene_line(scene)] if scene and (scene["over"] or scene["score"]) else []
    return [f"Now: {listing(health, most=8)}.", *told] if health else told


def _next_up(state: State, entries: Sequence[Entry], reply: View) -> str:
    rolled = any(entry.rolls for entry in entries)
    asked = rolled and any("ask" in entry.written for entry in entries)
    if asked and reply["asked"]:
        return f"Next: {listing(reply['asked'], most=6)}."
    scene = state.running(reply["scene"] and reply["scene"]["id"])
    if scene is None or not (asked or any(scene.id in entry.written or (rolled and entry.scene) for entry in entries)):
        return ""
    if scene.kind.turns != "alternate" and not flow.debts(scene):
        return f"Next: {listing(reply['scene']['waiting'], most=6)}."
    due, names = flow.awaited(scene), []
    for who, actions, debt, _ in due:
        count = scene.values[f"{who} {debt}"] if debt else 1
        # Where roles differ or a roll was called for, each is told what to roll.
        what = f" to {actions[0]}" if debt or scene.kind.turns == "alternate" else ""
        names.append(state.name(who) + what + f" ×{count}" * (count > 1))
    return f"Next: {listing(names, most=6)}."


def roll_views(state: State, entry: Entry, reader: Reader) -> list[View]:
    if not reader.sees_entry(state, entry):
        return []
    outcomes = {
        fact["about"]: fact.get("outcome") for fact in entry.facts if fact["kind"] == "exchange" and "about" in fact
    }
    return [
        {
            "who": state.name(fact["who"]) if "who" in fact else None,
            "action": fact.get("action"),
            "faces": fact["faces"],
            "total": fact["total"],
            "outcome": fact.get("outcome") or outcomes.get(fact.get("who")),
            "source": fact["source"],
        }
        for fact in entry.rolls
    ]


def entry_view(state: State, entry: Entry, reader: Reader) -> View:
    visible, command = reader.sees_entry(state, entry), entry.request.command
    return {
        "entry": entry.number,
        "time": entry.time,
        "scene": entry.scene,
        "kind": type(command).__name__.lower() if visible else "secret",
        "text": "\n".join(pack(narrate(state, entry, reader))),
        "emote": getattr(command, "emote", "") if visible and entry.rolls else "",
        "rolls": roll_views(state, entry, reader),
        "secret": entry.request.secret,
        "voided": entry.voided_by is not None,
        "voids": entry.voids,
        "revives": entry.revives,
        "replaces": entry.replaces,
    }
