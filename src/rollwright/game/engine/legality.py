"""Whether a character may make a move now. Whose turn it is belongs to the steps."""

from collections.abc import Iterator, Sequence

from rollwright.dice.values import Mask, any_of, negate
from rollwright.game.engine.board import Who
from rollwright.game.engine.moves import Move
from rollwright.game.engine.rolls import stance_of
from rollwright.game.engine.scene_board import SceneBoard
from rollwright.rules.actions import Action


def objections(board: SceneBoard, move: Move) -> Iterator[tuple[str, Mask]]:
    """(reason, mask) pairs."""
    yield from stat_clashes(board, move)
    if move.action.refuse:
        stance = stance_of(board, move)
        for caution in move.action.refuse:
            yield caution.text, stance.holds(caution.when)


def stat_clashes(board: SceneBoard, move: Move) -> Iterator[tuple[str, Mask]]:
    if move.stat is None:
        return
    for other in move.action.different_stat_from:
        advice = f"Choose another {board.rules.sheet.noun} to {move.name}."
        yield f"{move.stat} has been used to {other} here. {advice}", board.has_used(move.who, other, move.stat)


def is_allowed(board: SceneBoard, move: Move) -> Mask:
    return negate(any_of([mask for _, mask in objections(board, move)]))


def within_reach(board: SceneBoard, who: Who, action: Action) -> Sequence[str]:
    """Those on the side that an action aims at, in posting order."""
    match action.target:
        case "enemy":
            return board.lineup.foes(who)
        case "ally":
            return board.lineup.allies(who)
        case "anyone":
            return board.lineup.present
    return []


def can_aim_at(board: SceneBoard, action: Action, target: Who) -> Mask:
    """For a target within reach. The fallen can be helped, but not attacked."""
    return action.target != "enemy" or board.is_targetable(target)
