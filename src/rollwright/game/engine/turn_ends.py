"""What happens when nobody is awaited any more: the turn passes, and perhaps the round."""

from rollwright.dice.values import Mask, Value, any_of, both, never, only, select, total_of
from rollwright.game.engine.board import ROUND, SCENE
from rollwright.game.engine.effects import Scope, played_by
from rollwright.game.engine.exchanges import STALEMATE
from rollwright.game.engine.opening import FIRST
from rollwright.game.engine.program import Program
from rollwright.game.engine.scene_board import SceneBoard
from rollwright.game.engine.steps import OwedRolls
from rollwright.game.engine.timers import begin_turn, finish_turn

# After this many rounds in which nobody could act, a scene is a stalemate.
MOST_IDLE_ROUNDS = 20
IDLE_TURNS = "idle turns"


def end_turn(board: SceneBoard, program: Program, turn: int) -> Value:
    """Gives the turn that comes next."""
    if program.rules.hindrances.can_pause:
        _count_idle_turns(board, program, turn)
    for who in program.seated(turn):
        board.mark_done(who, False)
    for step in program.steps(turn):
        if isinstance(step, OwedRolls):
            for action in step.actions:
                board.forgive(step.people, action)
    if turn == program.cycle_length:
        first = first_turn(board, program)
        for number in range(program.cycle_length):
            begin_turn(board, program.turns[number].bearers, first == number)
        return first
    finish_turn(board, program.turns[turn].bearers)
    following = (turn + 1) % program.cycle_length
    _end_round(board, program, first_turn(board, program) == following)
    begin_turn(board, program.turns[following].bearers, True)
    return following


def first_turn(board: SceneBoard, program: Program) -> Value:
    """The turn with which each round begins."""
    first, lineup = board.get(SCENE, FIRST), program.lineup
    if isinstance(first, int):
        return program.structure.start_of(lineup.sides[lineup.members[first]])
    return total_of(
        only(first == lineup.positions[team[0]], program.structure.start_of(side))
        for side, team in lineup.teams.items()
    )


def _count_idle_turns(board: SceneBoard, program: Program, turn: int) -> None:
    acted = any_of([board.is_done(who) for who in program.seated(turn)])
    idle = select(acted, 0, board.get(SCENE, IDLE_TURNS) + 1)
    board.put(SCENE, IDLE_TURNS, idle)
    board.put(SCENE, STALEMATE, 1, idle >= MOST_IDLE_ROUNDS * program.cycle_length)


def _end_round(board: SceneBoard, program: Program, where: Mask) -> None:
    if never(where):
        return
    people, effects = program.lineup.present, program.kind.on_round
    if effects:
        standing = [both(where, board.stands(who)) for who in people]
        for who, stands in zip(people, standing, strict=True):
            Scope(board, {"actor": played_by(who)}).apply([(effects, stands)])
    board.change(SCENE, ROUND, "+=", 1, where)
    board.reset(people, "round", where=where)
