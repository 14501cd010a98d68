"""Time as it runs for one character: cooldowns, statuses that wear off, and harm over time.

Whatever lasts N rounds ends with the Nth of its bearer's turns that begins after it, even one that they lose.
"""

from collections.abc import Iterable

from rollwright.dice.values import Mask, both, either, never
from rollwright.game.engine.board import Board
from rollwright.game.engine.effects import Scope, played_by
from rollwright.rules.abilities import TICKS_A_ROUND, source_key, timer_key


def begin_turn(board: Board, people: Iterable[str], where: Mask) -> None:
    for who in people if board.rules.timers and not never(where) else ():
        for key in board.rules.timers:
            _tick(board, who, key, both(where, board.get(who, key) > 0))


def finish_turn(board: Board, people: Iterable[str]) -> None:
    rules = board.rules
    for who in people if rules.timers or rules.over_time else ():
        for key, effects in rules.over_time.items():
            Scope(board, {"actor": played_by(who)}).apply([(effects, _is_at_work(board, who, key))])
        for key in rules.timed_statuses:
            over = board.get(who, timer_key(key)) == 1
            board.mark(who, key, False, over)
            if key in rules.taunts:
                board.put(who, source_key(key), 0, over)
        for key in rules.timers:
            _tick(board, who, key, _is_counting(board, who, key))


def _tick(board: Board, who: str, key: str, where: Mask) -> None:
    if not never(where):
        board.change(who, key, "-=", 1, where)


def _is_counting(board: Board, who: str, timer: str) -> Mask:
    return board.get(who, timer) % TICKS_A_ROUND == 1


def _is_at_work(board: Board, who: str, status: str) -> Mask:
    """A timed status that was put on during this very turn does nothing yet."""
    if status not in board.rules.timed_statuses:
        return board.has(who, status)
    timer = timer_key(status)
    return both(board.has(who, status), either(board.get(who, timer) == 0, _is_counting(board, who, timer)))
