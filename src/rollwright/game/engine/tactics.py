"""What a bare roll means: the first move that is allowed, with its stat and its target."""

from collections.abc import Iterator, Sequence
from functools import partial, reduce
from typing import NamedTuple

from rollwright import limits
from rollwright.dice.values import (
    Mask,
    Value,
    any_of,
    anywhere,
    both,
    either,
    first_match,
    least,
    most,
    never,
    only,
    select,
    total_of,
    unless,
)
from rollwright.game.engine.board import NO_ONE, Who
from rollwright.game.engine.legality import can_aim_at, is_allowed, owns, taunters, within_reach
from rollwright.game.engine.moves import NO_STAT, Boost, Move
from rollwright.game.engine.rolls import points_of
from rollwright.game.engine.scene_board import SceneBoard
from rollwright.rules.actions import Action
from rollwright.rules.system import HIT_POINTS


class Due(NamedTuple):
    """A roll that is awaited: one of `actions`. One that was called for may come with its `target`."""

    who: Who
    actions: Sequence[str]
    target: Who | None = None


def bare_moves(board: SceneBoard, due: Due, foe: Who | None = None, where: Mask = True) -> list[tuple[Move, Mask]]:
    """(move, mask) pairs that do not overlap. Where none holds, nothing is allowed and the character can only pass.

    `foe` takes the place of the usual target, for an action that aims at an enemy.
    """
    moves: list[tuple[Move, Mask]] = []
    undecided = where
    for name in preferred_actions(board, due):
        for move, usual in _usual_moves(board, due, name, foe):
            if not never(chosen := both(both(undecided, usual), is_allowed(board, move))):
                moves.append((move, chosen))
                undecided = unless(undecided, chosen)
        if not anywhere(undecided):
            break
    return moves


def preferred_actions(board: SceneBoard, due: Due) -> list[str]:
    """The plan, then the scene's own order. A bare roll is a turn, so it is never an action that takes none."""
    actions = [name for name in due.actions if board.rules.actions[name].takes_turn] or due.actions
    planned = [name for name in board.plans(due.who) if name in actions]
    return list(dict.fromkeys([*planned[:1], *actions]))


def keeps_a_target(board: SceneBoard, due: Due) -> bool:
    """Whether the roll's target is settled beforehand: by the call for it, or by a plan."""
    return due.target is not None or board.has_planned_target(due.who, preferred_actions(board, due)[0])


def _usual_moves(board: SceneBoard, due: Due, name: str, foe: Who | None) -> Iterator[tuple[Move, Mask]]:
    action = board.rules.action_for(name, board.lineup.side_of(due.who))
    if never(owns(board, due.who, action)):
        return
    target: Who | None = due.target or foe
    aimed: Mask = True
    if action.target != "enemy" or target is None:
        target, aimed = usual_target(board, due.who, name, action)
    elif due.target is None:
        target = _drawn_away(board, due.who, action, target)
    # Where the rules want a stat and none has been chosen, the move stands without one, and play asks for it.
    for stat, mask in usual_stats(board, due.who, name, action) or [(None, True)]:
        bonus, boosts = item_bonus(board, due.who, name, action, stat)
        yield Move(due.who, name, action, stat, target, bonus=bonus, boosts=boosts), both(aimed, mask)


def usual_target(board: SceneBoard, who: Who, name: str, action: Action) -> tuple[Who | None, Mask]:
    """The one planned or last chosen while they can be aimed at, else the fallback. Also, where there is anyone."""
    target, found = _chosen_target(board, who, name, action)
    return target and _drawn_away(board, who, action, target), found


def _drawn_away(board: SceneBoard, who: Who, action: Action, target: Who) -> Who:
    for source, drawn in taunters(board, who, action):
        target = board.at(select(drawn, source, board.position(target)), board.lineup.foes(who))
    return target


def _chosen_target(board: SceneBoard, who: Who, name: str, action: Action) -> tuple[Who | None, Mask]:
    if action.target == "none":
        return None, True
    if not (people := within_reach(board, who, action)):
        return None, False
    last = board.last_target(who, name)
    kept = _is_among(board, last, people)
    if not never(kept):
        kept = both(kept, can_aim_at(board, action, board.at(select(kept, last, board.position(people[0])), people)))
    if kept is True:
        return board.at(last, people), True
    fallback, found = _fallback_target(board, who, action, people)
    return board.at(select(kept, last, fallback), people), either(kept, found)


def _is_among(board: SceneBoard, position: Value, people: Sequence[str]) -> Mask:
    if isinstance(position, int):
        return position != NO_ONE and board.lineup.members[position] in people
    return board.first(people, lambda other: board.position(other) == position)[1]


def _fallback_target(board: SceneBoard, who: Who, action: Action, people: Sequence[str]) -> tuple[Value, Mask]:
    if action.aim != "last":
        return _lowest_ranked(board, action, people)
    if action.target == "enemy":
        return board.first(people, partial(can_aim_at, board, action))
    return board.position(who), True


def target_rank(board: SceneBoard, action: Action, target: Who) -> Value:
    """Of those within reach, a bare roll prefers the lowest."""
    return board.get(target, HIT_POINTS) if action.aim == "weakest" else 0


def _lowest_ranked(board: SceneBoard, action: Action, people: Sequence[str]) -> tuple[Value, Mask]:
    def rank(other: Who) -> Value:
        return select(can_aim_at(board, action, other), target_rank(board, action, other), limits.SHEET_NUMBER + 1)

    lowest = reduce(least, [limits.SHEET_NUMBER, *map(rank, people)])
    return board.first(people, lambda other: rank(other) == lowest)


def usual_stats(board: SceneBoard, who: Who, name: str, action: Action) -> list[tuple[str | None, Mask]]:
    """(stat, mask) pairs: the one planned or last used, else the rules' default. Empty if the player must choose."""
    if not action.uses_stat:
        return [(None, True)]
    sheet = board.rules.sheet
    known = action.stats or [*sheet.stats, *sheet.groups]
    stats: list[tuple[str | None, Mask]] = []
    for stat, mask in board.last_stats(who, name):
        # A habit may be older than the rules in force.
        if stat == NO_STAT or stat in known or (sheet.open and not action.stats):
            stats.append((None if stat == NO_STAT else stat, mask))
    habitual = any_of([mask for _, mask in stats])
    if habitual is not True:
        stats += [(stat, unless(mask, habitual)) for stat, mask in _default_stats(board, who, action)]
    return stats


def _default_stats(board: SceneBoard, who: Who, action: Action) -> Sequence[tuple[str | None, Mask]]:
    sheet = board.rules.sheet
    stats = action.stats or list(sheet.stats)
    if action.stat == "best":
        return best_stats(board, who, stats) or [(None, True)]
    if action.stat is not None:
        return [(None if action.stat == NO_STAT else action.stat, True)]
    if len(stats) <= 1 and not sheet.open:
        return [(stats[0] if stats else None, True)]
    return []


def best_stats(board: SceneBoard, who: Who, stats: Sequence[str]) -> list[tuple[str, Mask]]:
    """(stat, mask) pairs for the one with the most points, or the first of equals."""
    if not stats:
        return []
    points = [points_of(board, who, stat) for stat in stats]
    top = reduce(most, points)
    masks = first_match([each == top for each in points])
    return [(stat, mask) for stat, mask in zip(stats, masks, strict=True) if anywhere(mask)]


def assumed_stat(board: SceneBoard, who: str, name: str) -> str | None:
    """For someone who has yet to choose: the best on their sheet that the action allows.

    Of two actions that cannot share a stat, the first listed has the better one.
    """
    rules, action = board.rules, board.rules.actions[name]
    sheet = list(board.stat_names(who))
    ordinary = [stat for stat in sheet if stat in rules.sheet.stats and not rules.sheet.stats[stat].only_against_itself]
    taken: list[str | None] = []
    for other in action.different_stat_from:
        chosen: list[str | None] = [stat for stat, _ in board.last_stats(who, other)]
        listed_first = list(rules.actions).index(other) < list(rules.actions).index(name)
        taken += chosen or ([assumed_stat(board, who, other)] if listed_first else [])
    allowed = [stat for stat in action.stats or [*ordinary, *rules.own_stats(sheet)] if stat not in taken]
    return next((stat for stat, _ in best_stats(board, who, allowed)), None)


def item_bonus(board: SceneBoard, who: Who, name: str, action: Action, stat: str | None) -> tuple[Value, list[Boost]]:
    """What items add to a roll, and which they are."""
    if not action.bonuses:
        return 0, []
    boosts = [
        (boost, mask)
        for boost, mask in board.boosts(who)
        if boost["bonus"] and boost["stat"] in (None, stat) and name in boost.get("actions", [name])
    ]
    return total_of([only(mask, boost["bonus"]) for boost, mask in boosts]), [boost for boost, _ in boosts]


def form_habits(board: SceneBoard, due: Due, move: Move, where: Mask = True) -> None:
    """Remember what was chosen, so that the next bare roll means the same."""
    if move.stat and move.action.remember:
        board.remember_stat(move.who, move.name, move.stat, where)
    if move.target and due.target is None and move.action.aim == "last":
        board.remember_target(move.who, move.name, move.target, where)
    if move.stat and any(move.name in action.different_stat_from for action in board.rules.every_variant):
        board.note_used(move.who, move.name, move.stat, where)
