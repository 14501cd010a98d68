"""The whole table at a glance, for a page that stays open."""

from collections.abc import Sequence
from typing import cast

from rollwright.game.model.entries import Entry
from rollwright.game.model.facts import Ended
from rollwright.game.model.records import Character, Scene
from rollwright.game.model.state import State
from rollwright.views.readers import Reader, View
from rollwright.views.replies import entry_view
from rollwright.views.table.offers import awaited_view, follow_ups_view
from rollwright.views.table.positions import finished_view, scene_view, sheet_view
from rollwright.views.table.summaries import item_views

# A larger table shows those who matter now, and finds the rest by name.
MOST_SHOWN = 200


def shown_characters(characters: list[Character], reader: Reader) -> list[Character]:
    if len(characters) <= MOST_SHOWN:
        return characters
    world = characters[0].world
    wanted = {character.id for character in characters[-MOST_SHOWN:]}
    wanted.update(world.ask.waiting, world.party()[:MOST_SHOWN], *(scene.members for scene in world.scenes()))
    return [c for c in characters if c.id in wanted or c.requests or (c.owner and reader.plays(c))]


def listed_view(character: Character, reader: Reader) -> View:
    """Without `mine`, so that everyone who may see the same things can be sent the same view."""
    state, scene = cast(State, character.world), character.scene
    memo, rules = state.memo(character.id), scene.id if scene else (state.table.digest, *state.table.options.items())
    # What is said of a pouch also depends on the items, which change without their holder.
    if (key := ("listed", rules, reader.sees_numbers(character))) not in memo or character.items:
        memo[key] = {name: value for name, value in sheet_view(character, reader).items() if name != "mine"}
    return dict(memo[key])


def logged_view(state: State, entry: Entry, reader: Reader) -> View:
    """An entry with its `message`: the words to copy into a game's chat, where nothing hidden may go."""
    view = entry_view(state, entry, reader)
    public = entry_view(state, entry, Reader()) if reader.tokens else view
    return {**view, "message": public["text"]}


def board_view(state: State, reader: Reader, shown: Sequence[Character], count: int, ended: Sequence[Ended]) -> View:
    ask = state.ask
    return {
        "rules": state.table.digest,
        "options": state.table.options,
        "has_gm": state.table.has_gm,
        "report_dice": state.table.report_dice,
        "characters": [listed_view(character, reader) for character in shown],
        "unlisted": count - len(shown),
        "party": [who for who in state.party()[:MOST_SHOWN] if reader.knows(Character(state, who))],
        "scenes": [_running_view(state, scene, reader) for scene in state.scenes()],
        "ended": [finished_view(state, fact) for fact in ended],
        "ask": {"action": ask.action, "awaited": awaited_view(state, None, reader)} if reader.asked(state) else None,
        "items": item_views(state),
    }


def _running_view(state: State, scene: Scene, reader: Reader) -> View:
    follow_ups = [
        {"id": offer["id"], "action": name} for offer in follow_ups_view(state, scene) for name in offer["actions"]
    ]
    return {
        **scene_view(scene),
        "rules": scene.digest,
        "options": scene.options,
        "present": scene.present,
        "awaited": awaited_view(state, scene, reader),
        "follow_ups": follow_ups,
    }


def seat_view(state: State, reader: Reader, shown: Sequence[Character]) -> View:
    """What differs from one reader to the next."""
    return {
        "member": reader.member,
        "rules_table": reader.sees_all,
        "plays": [character.id for character in shown if reader.plays(character)],
        "proposals": [
            {"entry": proposal.entry, "by": proposal.by, "needs": proposal.needs} for proposal in state.proposals()
        ],
    }
