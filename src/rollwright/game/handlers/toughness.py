"""Making a scene's enemies tougher or weaker together, as the tuner advises."""

from dataclasses import replace

from rollwright.errors import Refusal
from rollwright.game.commands import Toughen
from rollwright.game.model import facts
from rollwright.game.model.draft import Draft
from rollwright.game.model.records import Character, Scene
from rollwright.game.play.live_board import LiveBoard
from rollwright.names import find
from rollwright.rules.system import HIT_POINTS

MOST_HIT_POINTS = 1_000


def enemies_in(scene: Scene) -> tuple[str, list[str]]:
    """The first side that has a player on it, and everyone who stands against it."""
    board = LiveBoard(scene.world, scene)
    board.require_track(HIT_POINTS, "hit points to tune")
    played = [side for side, team in scene.teams.items() if not all(Character(scene.world, who).npc for who in team)]
    side = (played or list(scene.teams))[0]
    return side, [who for who in scene.present if scene.sides[who] != side and board.stands(who)]


def scaled_hit_points(scene: Scene, toughest: int) -> dict[str, int]:
    """Each enemy's, in the proportion that their maximums have now."""
    board = LiveBoard(scene.world, scene)
    fewest = board.rules.track_by_key[HIT_POINTS].min + 1
    now = {who: board.profile(who, f"max_{HIT_POINTS}") for who in enemies_in(scene)[1]}
    top = max(*now.values(), 1)
    return {who: max((2 * points * toughest + top) // (2 * top), fewest) for who, points in now.items()}


def set_hit_points(draft: Draft, scene: Scene, hit_points: dict[str, int]) -> None:
    """Both the maximum and what is left."""
    name = find(HIT_POINTS, scene.rules.tracks) or HIT_POINTS
    for who, points in hit_points.items():
        character = Character(draft, who)
        if (before := character.sheet.get(name)) != points:
            character.sheet = {**character.sheet, name: points}
            draft.tell(facts.Sheet(kind="sheet", who=who, changes={name: [before, points]}))
        board = LiveBoard(draft, scene)
        board.change(who, HIT_POINTS, "=", points)
        board.settle(who)
        board.commit()


def toughen(draft: Draft, command: Toughen) -> Toughen:
    scene = draft.meant_scene(command.scene)
    if not 1 <= command.toughest <= MOST_HIT_POINTS:
        raise Refusal(f"The toughest enemy can be given from 1 to {MOST_HIT_POINTS:,} hit points.")
    set_hit_points(draft, scene, scaled_hit_points(scene, command.toughest))
    return replace(command, scene=scene.id)
