"""The encounter tuner: enemy hit points for a chosen chance to win, or a chosen length."""

from dataclasses import dataclass

from rollwright.errors import Refusal
from rollwright.game.commands import Request
from rollwright.game.model.draft import Draft
from rollwright.game.model.records import Character, Scene
from rollwright.game.model.state import State
from rollwright.game.play.live_board import LiveBoard
from rollwright.names import find
from rollwright.odds import Effort, SceneOdds, scene_odds
from rollwright.odds.effort import Deadline, TooLarge
from rollwright.rules.system import HIT_POINTS

MOST_HIT_POINTS = 1_000


@dataclass(frozen=True)
class Tuning:
    """`hit_points` for each of `enemies`, and how the fight then goes for `side`."""

    hit_points: int
    enemies: list[str]
    side: str
    odds: SceneOdds


def with_hit_points(state: State, scene_id: str, people: list[str], hit_points: int) -> Scene:
    """The scene as it would be, on a draft that is never committed."""
    draft = Draft(state, Request.nothing())
    scene = Scene(draft, scene_id)
    for who in people:
        character = Character(draft, who)
        character.sheet = {**character.sheet, find(HIT_POINTS, scene.rules.tracks) or HIT_POINTS: hit_points}
        draft.put(who, f"track {HIT_POINTS}", hit_points)
    return scene


def tune(
    state: State, scene_id: str, *, chance: float | None = None, rounds: float | None = None, seconds: float = 1.8
) -> Tuning:
    """The first side stays as it stands. Everyone standing against it gets the same hit points."""
    scene = Scene(state, scene_id)
    board = LiveBoard(state, scene)
    board.require_track(HIT_POINTS, "hit points to tune")
    if (chance is None) == (rounds is None) or not (
        0 < chance < 1 if chance is not None else 1 <= (rounds or 0) <= 200
    ):
        raise Refusal("Aim for a chance between 0% and 100%, or for 1 to 200 rounds.")
    npcs = [who for who in scene.present if Character(state, who).npc]
    side = next((s for s, team in scene.teams.items() if not set(team) <= set(npcs)), next(iter(scene.teams)))
    enemies = [who for who in scene.present if scene.sides[who] != side and not board.out(who)]
    deadline, tried = Deadline(seconds), {}

    def shortfall(hit_points: int) -> float:
        """Above 0 while the enemies need more."""
        if hit_points not in tried:
            effort = Effort(int(seconds * 150_000), deadline.left, margin=0.025 if seconds < 5 else 0.01)
            tried[hit_points] = scene_odds(with_hit_points(state, scene_id, enemies, hit_points), effort)
        odds = tried[hit_points]
        return odds.win[side] - chance if chance is not None else (rounds or 0) - odds.length

    low, high = 0, min(max(board.get(enemies[0], HIT_POINTS), 1), MOST_HIT_POINTS)
    try:
        while shortfall(high) > 0 and high < MOST_HIT_POINTS:
            low, high = high, min(high * 2, MOST_HIT_POINTS)
        while high - low > 1 and shortfall(high) <= 0:
            middle = (low + high) // 2
            low, high = (middle, high) if shortfall(middle) > 0 else (low, middle)
    except TooLarge:
        if not tried:
            raise
    # The reply gives the odds that were found, so a target that was missed shows as missed.
    best = min(sorted(tried), key=lambda hit_points: round(abs(shortfall(hit_points)), 4))
    return Tuning(best, enemies, side, tried[best])
