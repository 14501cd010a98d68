"""An exchange at a table, where its rolls come in one at a time.

Each roll's effects show at once. When the next comes they are taken back, and the exchange is judged again with all
its rolls so far, so the order of posting changes nothing.
"""

from collections.abc import Collection

from rollwright.game.engine.board import someone, someone_if_any
from rollwright.game.engine.effects import Throw
from rollwright.game.engine.exchanges import Comparison, Exchange
from rollwright.game.engine.moves import Move
from rollwright.game.engine.opening import Opening
from rollwright.game.engine.rolls import Rolled, outcome_of
from rollwright.game.model import facts
from rollwright.game.model.draft import Draft
from rollwright.game.model.records import Scene
from rollwright.game.model.rolls import PendingRoll
from rollwright.game.play.awaiting import unrolled
from rollwright.game.play.live_board import LiveBoard
from rollwright.rules.actions import Action
from rollwright.rules.system import SCORE

_SPENT = Action.model_construct()


def current_exchange(scene: Scene) -> Exchange | None:
    steps = scene.program.turns[scene.turn_number].steps
    return steps[0] if steps and isinstance(steps[0], Exchange) else None


def add_roll(draft: Draft, scene: Scene, rolled: Rolled) -> None:
    move, throw = rolled.move, rolled.throw
    stats = {move.stat, *(other["stat"] for who, other in scene.throws.items() if who != move.who)}
    for name, stat in scene.rules.sheet.stats.items():
        if stat.only_against_itself and name in stats and len(stats) > 1:
            draft.warn(f"{name} should only meet another {name}.")
    pending = PendingRoll(
        total=int(throw.total),
        face=int(throw.face),
        dice=[[int(face), int(count)] for face, count in throw.dice],
        highest=int(throw.highest),
        lowest=int(throw.lowest),
        stat=move.stat,
        boosts=list(move.boosts),
        action=move.name,
        target=someone_if_any(move.target),
        inputs=dict(move.inputs),
        bonus=int(move.bonus),
    )
    scene.throws = {**scene.throws, someone(move.who): pending}


def rolls_so_far(scene: Scene) -> list[Rolled]:
    return [_as_rolled(scene, who, pending) for who, pending in scene.throws.items() if _still_counts(scene, who)]


def _still_counts(scene: Scene, who: str) -> bool:
    return who in scene.lineup and who not in scene.done


def _as_rolled(scene: Scene, who: str, pending: PendingRoll) -> Rolled:
    name, target = pending.get("action", ""), pending.get("target")
    action = scene.rules.action_for(name, scene.sides[who]) if name else _SPENT
    target = None if target in scene.gone else target
    inputs, bonus = pending.get("inputs", {}), pending.get("bonus", 0)
    dice = [(face, count) for face, count in pending["dice"]]
    return Rolled(
        Move(who, name, action, pending["stat"], target, inputs, bonus, pending["boosts"]),
        Throw(pending["total"], pending["face"], dice, pending["highest"], pending["lowest"]),
    )


def let_results_stand(scene: Scene) -> None:
    """What the rolls so far have done can no longer be taken back, as when one of those who made them leaves."""
    one, *_ = scene.teams[scene.kind.sides[0]] if scene.program.structure.one_against_many and scene.turn else [None]
    if one in scene.throws:
        scene.done = [*scene.done, *(who for who in scene.throws if who != one and who not in scene.done)]
    scene.throws = {who: pending | {"action": ""} for who, pending in scene.throws.items()}
    scene.preview = []


def is_complete(scene: Scene) -> bool:
    return not any(roll.step.at_once for roll in unrolled(scene))


def judge(draft: Draft, scene: Scene, exchange: Exchange, newcomers: Collection[str] = ()) -> None:
    """Bring the scene up to date with the rolls so far, of which those of `newcomers` have just been made."""
    board, complete = LiveBoard(draft, scene).before_exchange(), is_complete(scene)
    board.previewing = not complete
    for comparison in exchange.judge(board, rolls_so_far(scene), complete=complete):
        if comparison.about is None or not comparison.entrants.keys().isdisjoint(newcomers):
            _tell(draft, scene, exchange, comparison)
    scene.preview = [] if complete else board.changes_since_exchange_began()
    if complete:
        scene.throws = {}
    if SCORE in board.commit():
        draft.tell(facts.Score(kind="score", score=score_of(scene)))


def _tell(draft: Draft, scene: Scene, exchange: Exchange, comparison: Comparison) -> None:
    winner = next((who for who, wins in comparison.wins.items() if wins), None)
    if isinstance(exchange, Opening) and winner:
        draft.tell(facts.First(kind="first", side=scene.sides[winner]))
        return
    row = comparison.verdict and outcome_of(scene.kind.outcomes, comparison.verdict)
    draft.tell(
        facts.Exchange(
            kind="exchange",
            totals={
                who: int(comparison.entrants[who].throw.total) for who in exchange.people if who in comparison.entrants
            },
            winner=winner,
            again=[who for who in exchange.people if comparison.again.get(who)] or None,
            outcome=row.name if row else None,
            meaning=(row.meaning or None) if row else None,
            scores=bool(comparison.verdict and scene.kind.on_win) or None,
            about=comparison.about,
        )
    )


def score_of(scene: Scene) -> dict[str, int]:
    """Everyone's score, in a scene that keeps one."""
    if scene.type not in scene.rules.scoring_scenes:
        return {}
    return {who: scene.count(who, SCORE) for who in scene.members}
