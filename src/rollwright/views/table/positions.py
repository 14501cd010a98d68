"""Characters and scenes as they stand."""

from typing import cast

from rollwright.game.engine.opening import OPENING
from rollwright.game.model.facts import Ended
from rollwright.game.model.records import Character, Scene
from rollwright.game.model.state import State
from rollwright.game.play.awaiting import waiting
from rollwright.game.play.exchanges import score_of
from rollwright.game.play.live_board import LiveBoard
from rollwright.names import identifier
from rollwright.rules.abilities import cooldown_key, rounds_left, timer_key, uses_key
from rollwright.rules.system import HIT_POINTS
from rollwright.views.readers import Reader
from rollwright.views.shapes import CharacterView, SceneView, SheetView


def character_view(character: Character, reader: Reader) -> CharacterView:
    board, who, statuses = LiveBoard.of(character), character.id, character.statuses
    rules = board.rules
    view = CharacterView(id=who, npc=character.npc, statuses=[s for s in rules.statuses if identifier(s) in statuses])
    if reader.sees_numbers(character):
        view["tracks"] = {key: board.held(who, key) for key in rules.open_tracks}
        if lacks := [key for key in rules.open_tracks if board.profile(who, f"max_{key}") == 0]:
            view["lacks"] = lacks
        if len(rules.track_by_key) > len(rules.open_tracks):
            view["rounds"], view["uses"] = _rounds(board, who), _uses(board, who)
        view["items"] = character.items
        if HIT_POINTS in rules.track_by_key:
            view["hp"], view["max_hp"] = board.get(who, HIT_POINTS), board.profile(who, f"max_{HIT_POINTS}")
    return view


def _rounds(board: LiveBoard, who: str) -> dict[str, int]:
    rules = board.rules
    timers = {name: timer_key(identifier(name)) for name in rules.statuses}
    timers |= {name: cooldown_key(name) for name in rules.actions}
    ticks = {name: board.get(who, key) for name, key in timers.items() if key in rules.track_by_key}
    return {name: rounds_left(left) for name, left in ticks.items() if left}


def _uses(board: LiveBoard, who: str) -> dict[str, int]:
    limited = {name: action.uses for name, action in board.rules.actions.items() if action.uses}
    return {name: uses - used for name, uses in limited.items() if (used := board.get(who, uses_key(name)))}


def cast_view(state: State, scene: Scene, reader: Reader) -> dict[str, CharacterView]:
    """Everyone in a scene, by name. A roll changes few of them, so each is kept until their character changes."""
    views, key = {}, (scene.id, reader.sees_all, reader.tokens)
    for who in scene.present:
        memo = state.memo(who)
        if key not in memo:
            memo[key] = state.name(who), character_view(Character(state, who), reader)
        name, view = memo[key]
        views[name] = view.copy()
    return views


def sheet_view(character: Character, reader: Reader) -> SheetView:
    """A character with everything on their sheet."""
    view = {
        **character_view(character, reader),
        "name": character.name,
        "mine": reader.plays(character),
        "claimed": character.owner is not None,
        "scene": character.scene_id if character.scene else None,
        "revealed": character.revealed,
        "wins": character.wins,
        "losses": character.losses,
        "draws": character.draws,
    }
    if reader.sees_numbers(character):
        view["sheet"], view["boosts"], view["requests"] = character.sheet, character.boosts, character.requests
        view["unapproved"] = [name for name in character.items if character.awaits_approval(character.world.item(name))]
    return cast(SheetView, view)


def scene_view(scene: Scene) -> SceneView:
    name = scene.world.name
    names = {who: name(who) for who in scene.present}
    named_turn = scene.turn if scene.program.structure.named_turns else None
    return {
        "id": scene.id,
        "type": scene.type,
        "over": False,
        "winner": None,
        "ending": None,
        "round": scene.round,
        "phase": named_turn if scene.turn else OPENING,
        "members": list(names.values()),
        "sides": {side: [names[who] for who in scene.teams[side]] for side in scene.kind.sides},
        "waiting": [names[who] for who in waiting(scene)],
        "score": {name(who): points for who, points in score_of(scene).items()},
    }


def finished_view(state: State, ended: Ended) -> SceneView:
    sides: dict[str, list[str]] = {}
    for who in ended["members"]:
        if ended["sides"][who] != who:
            sides.setdefault(ended["sides"][who], []).append(state.name(who))
    return {
        "id": ended["scene"],
        "type": ended["type"],
        "over": True,
        "winner": state.name(winner) if (winner := ended.get("winner")) else None,
        "ending": ended["ending"],
        "round": ended["round"],
        "phase": None,
        "members": [state.name(who) for who in ended["members"]],
        "sides": sides,
        "waiting": [],
        "score": {state.name(who): points for who, points in ended["score"].items()},
    }
