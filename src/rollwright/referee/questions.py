"""The lines that change nothing."""

from collections.abc import Callable

from rollwright.game import commands as c
from rollwright.game.model.records import Character
from rollwright.names import listing
from rollwright.referee.held import HeldTable
from rollwright.views.guides.help import help_text
from rollwright.views.readers import View
from rollwright.views.replies import entry_view, position_reply
from rollwright.views.table import summaries
from rollwright.views.table.positions import scene_view

_LONGEST_LOG = 500


def answer(held: HeldTable, question: c.Question) -> Callable[[], View]:
    """Read what the question needs. The function given back finishes the answer without holding the table."""
    if isinstance(question, c.Status):
        reply = _status(held, question)
        return lambda: reply
    state, reader = held.state, held.reader
    reply = position_reply(state, reader, "", held.shown(held.meant_scene()))
    match question:
        case c.Log():
            entries = held.recent(min(abs(question.count), _LONGEST_LOG))
            reply["log"] = [entry_view(state, entry, reader) for entry in entries]
            reply["text"] = summaries.log_text(reply["log"])
        case c.Standings():
            reply["standings"] = summaries.standings(state)
            reply["text"] = summaries.standings_text(reply["standings"])
        case c.Shop():
            reply["shop"] = [item for item in summaries.item_views(state) if item["price"] is not None]
            reply["text"] = "\n".join(item["text"] for item in reply["shop"]) or "Nothing is for sale."
        case c.Help():
            reply["text"] = help_text(held.known, question.topic)
        case _:
            from rollwright.referee.forecasts import forecast  # NumPy loads only when odds are asked for.

            work = forecast(held, question)
            return lambda: reply | work()
    return lambda: reply


def _status(held: HeldTable, question: c.Status) -> View:
    state, reader = held.state, held.reader
    people = [held.known.character(who) for who in question.people] or held.known.characters()
    scene = people[0].scene_id if question.people else None
    if held.is_confined and not (question.people and (theirs := people[0].scene) and held.may_watch(theirs)):
        scene = None
    reply = position_reply(state, reader, "", held.shown(scene or held.meant_scene()), (c.id for c in people))
    if question.people:
        scenes = [reply["scene"]] if scene and reply["scene"] else []
    else:
        scenes = [scene_view(running) for running in state.scenes() if held.may_watch(running)]
    lines = [summaries.character_line(Character(state, character.id), reader) for character in people]
    lines += map(summaries.scene_line, scenes)
    if reply["asked"]:
        lines.append(f"Asked to roll {state.ask.action}: {listing(reply['asked'])}.")
    for entry in filter(None, (held.log.entry(proposal.entry) for proposal in state.proposals())):
        if not held.is_confined or entry.place in (None, held.speaker.place):
            lines.append(f"{entry.number}: {entry_view(state, entry, reader)['text']}")
    reply["text"] = "\n".join(lines) or "Nobody is at the table yet. Make a character with: sheet NAME"
    return reply
