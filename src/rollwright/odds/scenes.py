"""The odds of a scene from where it stands."""

from dataclasses import dataclass

from rollwright.errors import Refusal
from rollwright.game.model.records import Scene
from rollwright.game.verdicts import Finish, judge_exchange
from rollwright.odds.boards import pinned
from rollwright.odds.branches import Branches
from rollwright.odds.effort import AT_A_TABLE, EXACT, SIMULATED, Deadline, Effort, TooLarge, margin_of
from rollwright.odds.exact import solve
from rollwright.odds.fight import Fight
from rollwright.odds.rolls import chances_by_name
from rollwright.odds.simulation import closest_call, simulate
from rollwright.odds.steps import Exchange
from rollwright.odds.tactics import Move


@dataclass(frozen=True)
class SceneOdds:
    """Sides and characters are ids. `length` counts exchanges where rolls are opposed, and else rounds."""

    win: dict[str, float]
    endings: dict[Finish, float]
    length: float
    down: dict[str, float]
    unfinished: float
    """The chance that it is still going after hundreds of rounds, and may never end."""
    each: dict[str, dict[str, float]]
    """Where one rolls against each of the others, the chances of their outcomes."""
    moves: list[Move]
    method: str = EXACT
    margin: float | None = None


def scene_odds(scene: Scene, effort: Effort = AT_A_TABLE) -> SceneOdds:
    if scene.kind.open_ended:
        raise Refusal(
            f"The {scene.type} goes on until someone ends it, so it has no odds. Ask for one roll: odds NAME ACTION"
        )
    overall = Deadline(effort.seconds)
    fight = Fight(scene, Deadline(effort.seconds * 0.7))
    try:
        tally = solve(fight, effort.moves)
    except TooLarge:
        fight.constants.deadline = overall
        tally = simulate(fight, effort.margin)
    endings = {finish: chance for finish, chance in tally.finishes.items() if chance > 0}
    unfinished = 1 - sum(endings.values())
    return SceneOdds(
        dict.fromkeys(fight.teams, 0.0) | tally.wins,
        endings,
        tally.length,
        tally.down,
        unfinished if unfinished > 1e-9 else 0.0,
        _each_outcome(fight) if fight.kind.turns == "against-each" else {},
        fight.moves,
        SIMULATED if tally.trials else EXACT,
        margin_of(closest_call(tally), tally.trials) if tally.trials else None,
    )


def _each_outcome(fight: Fight) -> dict[str, dict[str, float]]:
    step = next((step for step in fight.rolling if isinstance(step, Exchange) and step.sides is None), None)
    if step is None:
        return {}
    board, kind, found = pinned(fight.constants, {c: fight.constants[c] for c in fight.columns}), fight.kind, {}
    one, *others = step.rollers(board)
    for other in others:
        pair = Branches(Exchange([one, other], kind, step.tie, thrown=step.thrown), None, board, frozenset())
        throws, chances = pair.every_fall()
        both = dict.fromkeys(throws, 1)
        rows = judge_exchange(board, kind, step.tie, both, both, throws).rows
        found[other.who] = chances_by_name([row.name for row in kind.outcomes], rows, chances)
    return found
