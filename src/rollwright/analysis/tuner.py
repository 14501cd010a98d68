"""The encounter tuner: enemy hit points for a chosen chance to win, or a chosen length."""

from dataclasses import dataclass

from rollwright.errors import Refusal
from rollwright.game.commands import Request
from rollwright.game.handlers.toughness import MOST_HIT_POINTS, enemies_in, scaled_hit_points, set_hit_points
from rollwright.game.model.draft import Draft
from rollwright.game.model.records import Scene
from rollwright.game.model.state import State
from rollwright.game.play.live_board import LiveBoard
from rollwright.odds import Effort, SceneOdds, scene_odds
from rollwright.odds.effort import Deadline
from rollwright.rules.system import HIT_POINTS

# How near a result must come to count as what was asked for.
_NEAR_CHANCE, _NEAR_LENGTH = 0.05, 0.15
_SHORTEST_TRY_S, _MOST_MOVES, _MARGIN = 0.1, 500_000, 0.025


@dataclass(frozen=True)
class Tuning:
    """The enemies' hit points when the `toughest` has that many, and how the fight then goes for `side`."""

    toughest: int
    hit_points: dict[str, int]
    side: str
    odds: SceneOdds
    met: bool
    searched: bool
    """False if time ran out before the search was over."""


def with_hit_points(state: State, scene_id: str, hit_points: dict[str, int]) -> Scene:
    """The scene as it would be, in a state of its own."""
    draft = Draft(state, Request.nothing())
    set_hit_points(draft, Scene(draft, scene_id), hit_points)
    changed = state.excerpt(state.things)
    changed.change(draft.entry(Request.nothing().command).events)
    return Scene(changed, scene_id)


def tune(
    state: State, scene_id: str, *, chance: float | None = None, rounds: float | None = None, seconds: float = 8
) -> Tuning:
    """The first side stays as it stands. Those standing against it are all made tougher or weaker in proportion."""
    aim_is_sound = 0 < chance < 1 if chance is not None else 1 <= (rounds or 0) <= 200
    if (chance is None) == (rounds is None) or not aim_is_sound:
        raise Refusal("Aim for a chance between 0% and 100%, or for 1 to 200 rounds.")
    scene = Scene(state, scene_id)
    side, enemies = enemies_in(scene)
    deadline, tried = Deadline(seconds), dict[int, SceneOdds]()

    def shortfall(odds: SceneOdds) -> float:
        """Above 0 while the enemies need more."""
        return odds.win[side] - chance if chance is not None else (rounds or 0) - odds.length

    board = LiveBoard(state, scene)
    too_few, enough, cut_short = 0, MOST_HIT_POINTS + 1, False
    guess = min(max(board.profile(who, f"max_{HIT_POINTS}") for who in enemies), MOST_HIT_POINTS)
    while enough - too_few > 1 and not (tried and deadline.left < _SHORTEST_TRY_S):
        effort = Effort(_MOST_MOVES, max(deadline.left / 2, _SHORTEST_TRY_S), _MARGIN)
        odds = scene_odds(with_hit_points(state, scene_id, scaled_hit_points(scene, guess)), effort)
        if odds.out_of_time:
            # It says nothing of who would win, but only shorter fights can still be tried.
            enough, cut_short = guess, True
        else:
            tried[guess] = odds
            too_few, enough = (guess, enough) if shortfall(odds) > 0 else (too_few, guess)
        guess = min(guess * 2, MOST_HIT_POINTS) if enough > MOST_HIT_POINTS else (too_few + enough) // 2
    if not tried:
        raise Refusal("That fight is too large to tune in time. Try it with fewer characters.")

    best = min(sorted(tried), key=lambda toughest: round(abs(shortfall(tried[toughest])), 4))
    met = abs(shortfall(tried[best])) <= (_NEAR_CHANCE if rounds is None else _NEAR_LENGTH * rounds)
    searched = enough - too_few <= 1 and (enough in tried or not cut_short)
    return Tuning(best, scaled_hit_points(scene, best), side, tried[best], met, searched)
