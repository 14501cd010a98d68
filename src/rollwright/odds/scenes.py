"""The odds of a scene from where it stands."""

from dataclasses import dataclass

from rollwright.errors import Refusal
from rollwright.game.engine.endings import Finish
from rollwright.game.engine.exchanges import Entrant, Exchange
from rollwright.game.model.records import Scene
from rollwright.game.play.exchanges import rolls_so_far
from rollwright.odds.columns import load_records
from rollwright.odds.effort import AT_A_TABLE, EXACT, SIMULATED, Deadline, Effort, TooLarge, margin_of
from rollwright.odds.exact.branches import every_fall
from rollwright.odds.exact.packing import Packing, Unpacked
from rollwright.odds.exact.solving import solve
from rollwright.odds.fight import Fight
from rollwright.odds.layout import Layout
from rollwright.odds.rolls import chances_by_name
from rollwright.odds.simulated.simulation import simulate

# The part of the time allowed that the exact solver may use before simulation takes over.
_EXACT_SHARE = 0.5
_FEW_UNFINISHED = 0.05


@dataclass(frozen=True)
class SceneOdds:
    """Sides and characters are ids. `length` counts exchanges where rolls are opposed, and else rounds."""

    win: dict[str, float]
    endings: dict[Finish, float]
    length: float
    down: dict[str, float]
    unfinished: float
    """The chance that it never ends or, if it was simulated, that it is still going after `rounds_followed`."""
    each: dict[str, dict[str, float]]
    """Where one rolls against each of the others, the chances of their outcomes."""
    guessed: list[str]
    """Those whose stat had to be assumed."""
    picks_at_random: bool
    method: str = EXACT
    margin: float | None = None
    rounds_followed: int | None = None
    trials: int = 0
    out_of_time: bool = False
    """Time ran out with many fights still going. Each could end either way, and the margin includes them."""


def scene_odds(scene: Scene, effort: Effort = AT_A_TABLE) -> SceneOdds:
    if scene.kind.open_ended:
        raise Refusal(
            f"The {scene.type} goes on until someone ends it, so it has no odds. Ask for one roll: odds NAME ACTION"
        )
    overall = Deadline(effort.seconds)
    fight = Fight(scene, Deadline(effort.seconds * _EXACT_SHARE))
    load_records(fight)
    layout = Layout(fight)
    each = _each_outcome(fight) if scene.program.structure.one_against_many else {}
    try:
        tally = solve(fight, layout, effort.moves)
    except TooLarge:
        fight.deadline = overall
        tally = simulate(fight, layout, effort.margin)
    endings = {finish: chance for finish, chance in tally.finishes.items() if chance > 0}
    unfinished = 1 - sum(endings.values())
    return SceneOdds(
        dict.fromkeys(scene.teams, 0.0) | {side: min(max(chance, 0.0), 1.0) for side, chance in tally.wins.items()},
        endings,
        tally.length,
        {who: min(max(chance, 0.0), 1.0) for who, chance in tally.down.items()},
        unfinished if unfinished > 1e-9 else 0.0,
        each,
        list(dict.fromkeys(who for who, _ in fight.guesses)),
        fight.picks_at_random,
        SIMULATED if tally.trials else EXACT,
        min(margin_of(tally.closest_call, tally.trials) + unfinished, 1) if tally.trials else None,
        tally.rounds if tally.trials else None,
        tally.trials,
        tally.unfinished_for_lack_of_time and unfinished > _FEW_UNFINISHED,
    )


def _each_outcome(fight: Fight) -> dict[str, dict[str, float]]:
    """The chances of each one's outcome in the exchange at hand, or the first if the opening roll is."""
    scene, (exchange,) = fight.scene, fight.program.turns[0].steps
    if not (scene.kind.outcomes and isinstance(exchange, Exchange)):
        return {}
    board, found = Unpacked(Packing(fight, {}), 0), {}
    thrown = {roll.move.who: roll for roll in rolls_so_far(scene)} if scene.turn else {}
    moves = {
        due.who: move for due, awaited in exchange.dues(board) if awaited for move, _ in exchange.moves(board, due)
    }
    (one,), others = scene.teams.values()
    for other in others:
        if fight.deadline.left < 0:
            break
        try:
            rolls, chances = every_fall(
                board, exchange, [moves[who] for who in (one, other) if who in moves and who not in thrown]
            )
        except TooLarge:
            continue
        rolls += [thrown[who] for who in (one, other) if who in thrown]
        entrants = {str(roll.move.who): Entrant(roll.throw, True) for roll in rolls}
        for comparison in exchange.compare(board, entrants, complete=True):
            rows = comparison.verdict.rows if comparison.verdict else []
            found[other] = chances_by_name([row.name for row in scene.kind.outcomes], rows, chances)
    return found
