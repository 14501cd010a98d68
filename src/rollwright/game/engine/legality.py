"""Whether a character may make a move now. Whose turn it is belongs to the steps."""

from collections.abc import Iterator, Sequence
from functools import partial

from rollwright.dice.values import Mask, Value, any_of, both, negate, never
from rollwright.game.engine.board import Board, Who
from rollwright.game.engine.moves import Move
from rollwright.game.engine.rolls import stance_of
from rollwright.game.engine.scene_board import SceneBoard
from rollwright.names import counted, identifier, listing
from rollwright.rules.abilities import cooldown_key, rounds_left, source_key, uses_key
from rollwright.rules.actions import Action


def objections(board: SceneBoard, move: Move) -> Iterator[tuple[str, Mask]]:
    """(reason, mask) pairs."""
    yield from ability_limits(board, move)
    yield from stat_clashes(board, move)
    for source, drawn in taunters(board, move.who, move.action) if move.target else ():
        elsewhere = both(drawn, board.position(move.target or "") != source)
        yield "A taunt draws this blow to whoever made it. Leave out the target.", elsewhere
    if move.action.refuse:
        stance = stance_of(board, move)
        for caution in move.action.refuse:
            yield caution.text, stance.holds(caution.when)


def owns(board: Board, who: Who, action: Action) -> Mask:
    return not action.owners or any_of([board.profile(who, identifier(word)) > 0 for word in action.owners])


def ability_limits(board: SceneBoard, move: Move) -> Iterator[tuple[str, Mask]]:
    who, action, title = move.who, move.action, move.name.capitalize()
    if action.owners:
        yield f"{title} is only for: {listing(action.owners, 'or')}.", negate(owns(board, who, action))
    if action.uses:
        times = "once" if action.uses == 1 else f"{action.uses} times"
        yield f"{title} can be used {times} a {action.per}.", board.get(who, uses_key(move.name)) >= action.uses
    if action.cooldown:
        ticks = board.get(who, cooldown_key(move.name))
        rounds = rounds_left(ticks) if isinstance(ticks, int) else action.cooldown  # Only play shows the reason.
        yield f"{title} is ready in {counted(rounds, 'round')}.", ticks > 0
    for track, formula in action.cost.items():
        price, key = formula.evaluate(stance_of(board, move)), identifier(track)
        short = board.get(who, key) - price < board.rules.track_by_key[key].min
        yield (
            f"{title} costs {price if isinstance(price, int) else formula.text} {track}, and there is too little.",
            short,
        )


def taunters(board: SceneBoard, who: Who, action: Action) -> Iterator[tuple[Value, Mask]]:
    """(position, mask) pairs for the enemy at whom a blow must aim."""
    if action.target != "enemy" or action.targets != 1 or not (foes := board.lineup.foes(who)):
        return
    for status in board.rules.taunts:
        if not never(taunted := board.has(who, status)):
            source = board.get(who, source_key(status)) - 1
            position, stands = board.first(foes, partial(_is_the_source, board, source))
            yield position, both(taunted, stands)


def _is_the_source(board: SceneBoard, source: Value, foe: Who) -> Mask:
    return both(board.position(foe) == source, board.is_targetable(foe))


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
