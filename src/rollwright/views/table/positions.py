"""Characters and scenes as they stand."""

from rollwright.errors import Refusal
from rollwright.game import flow
from rollwright.game.choices import targets_for
from rollwright.game.commands import Act, Request
from rollwright.game.model.draft import Draft
from rollwright.game.model.entries import Fact
from rollwright.game.model.records import Character, Scene
from rollwright.game.model.state import State
from rollwright.game.play.attempts import prepare
from rollwright.game.play.live_board import LiveBoard
from rollwright.game.turns import current_turn, planned_action
from rollwright.names import identifier
from rollwright.rules.system import HIT_POINTS
from rollwright.views.readers import Reader, View


def character_view(character: Character, reader: Reader, board: LiveBoard | None = None) -> View:
    board = board or LiveBoard.of(character)
    who, rules, statuses = character.id, board.rules, character.statuses
    view: View = {"id": who, "npc": character.npc, "statuses": [s for s in rules.statuses if identifier(s) in statuses]}
    if reader.sees_numbers(character):
        view["tracks"] = {key: board.held(who, key) for key in rules.track_by_key}
        view["items"] = character.items
        if HIT_POINTS in rules.track_by_key:
            view["hp"], view["max_hp"] = board.get(who, HIT_POINTS), board.profile(who)[f"max_{HIT_POINTS}"]
    return view


def sheet_view(character: Character, reader: Reader) -> View:
    """A character with everything on their sheet."""
    view = character_view(character, reader)
    view |= {"name": character.name, "mine": reader.plays(character), "claimed": character.owner is not None}
    view |= {"scene": character.scene_id if character.scene else None, "revealed": character.revealed}
    view |= {"wins": character.wins, "losses": character.losses, "draws": character.draws}
    if reader.sees_numbers(character):
        view |= {"sheet": character.sheet, "boosts": character.boosts, "requests": character.requests}
    return view


def scene_view(scene: Scene, board: LiveBoard | None = None) -> View:
    name, kind = scene.world.name, scene.kind
    return {
        "id": scene.id,
        "type": scene.type,
        "over": False,
        "winner": None,
        "ending": None,
        "round": scene.round,
        "phase": current_turn(scene).key if kind.turns == "phases" or scene.first is None else None,
        "members": [name(who) for who in scene.present],
        "sides": {side: [name(who) for who in team] for side, team in scene.teams.items()} if kind.sides else {},
        "waiting": list(dict.fromkeys(name(due.who) for due in flow.awaited(scene, board))),
        "score": {name(who): points for who, points in flow.score_of(scene).items()},
    }


def finished_view(state: State, ended: Fact) -> View:
    sides: dict[str, list[str]] = {}
    for who in ended["members"]:
        if ended["sides"][who] != who:
            sides.setdefault(ended["sides"][who], []).append(state.name(who))
    return {
        "id": ended["scene"],
        "type": ended["type"],
        "over": True,
        "winner": state.name(ended["winner"]) if "winner" in ended else None,
        "ending": ended["ending"],
        "round": ended["round"],
        "phase": None,
        "members": [state.name(who) for who in ended["members"]],
        "sides": sides,
        "waiting": [],
        "score": {state.name(who): points for who, points in ended["score"].items()},
    }


def awaited_view(state: State, scene: Scene | None) -> list[View]:
    """Each roll awaited by a scene, or with None by the open ask, and what it would be if nothing more were said."""
    if scene is None:
        return [_due_view(state, who, [state.ask.action]) for who in state.ask.waiting]
    return [_due_view(state, due.who, list(due.actions)) for due in flow.awaited(scene)]


def _due_view(state: State, who: str, actions: list[str]) -> View:
    character = Character(state, who)
    board, action = LiveBoard.of(character), planned_action(character, actions)
    side = board.scene.sides[who] if board.scene else None
    targets = {name: targets_for(board, who, board.rules.action_for(name, side)) for name in actions}
    view: View = {"id": who, "name": character.name, "actions": actions, "action": action, "targets": targets}
    try:
        attempt = prepare(Draft(state, Request(act := Act(who, action))), act)
    except Refusal as refusal:
        return view | {"needs": str(refusal)}
    return view | {"stat": attempt.stat, "target": attempt.target, "dice": "+".join(map(str, attempt.dice))}
