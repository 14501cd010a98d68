"""Walking a scene's program at a table: on to the next roll that is awaited, or to the end."""

from collections.abc import Sequence

from rollwright.errors import Refusal
from rollwright.game.engine.board import someone_if_any
from rollwright.game.engine.endings import Finish, finishes_of
from rollwright.game.engine.exchanges import STALEMATE
from rollwright.game.engine.rolls import Rolled
from rollwright.game.engine.steps import LateRoll
from rollwright.game.engine.turn_ends import end_turn
from rollwright.game.model import facts
from rollwright.game.model.draft import Draft
from rollwright.game.model.records import Character, Scene
from rollwright.game.model.rolls import Debt, LateDebt
from rollwright.game.play import exchanges
from rollwright.game.play.awaiting import Awaited, late_rolls, unrolled
from rollwright.game.play.live_board import LiveBoard


def advance(draft: Draft, scene: Scene, *, may_have_ended: bool = True) -> None:
    """Carry the scene on until someone is awaited or it is over.

    Testing the endings takes longer in a larger scene, so a caller who changed nothing that they read says so.
    """
    while True:
        if may_have_ended and (finish := _finish(draft, scene)):
            close(draft, scene, finish)
            return
        roll = next(unrolled(scene), None)
        if scene.throws and (exchange := exchanges.current_exchange(scene)) and exchanges.is_complete(scene):
            exchanges.judge(draft, scene, exchange)
        elif roll is None:
            _next_turn(draft, scene)
        elif roll.step.is_void(roll.board, roll.due):
            pass_on(roll)
        else:
            for late in late_rolls(scene):
                if late.step.is_void(late.board, late.due):
                    pass_on(late)
            return
        may_have_ended = True


def pass_on(roll: Awaited) -> None:
    """Go without an awaited roll."""
    if roll.step.at_once:
        roll.board.mark_done(roll.who)
    else:
        resolve(roll, [])


def resolve(roll: Awaited, rolls: Sequence[Rolled]) -> None:
    """Carry out an awaited roll that is compared with no other."""
    if isinstance(step := roll.step, LateRoll) and (scene := roll.board.scene):
        late = list(scene.late)
        late.remove(LateDebt(who=step.who, action=step.action, target=step.target))
        scene.late = late
    step.resolve(roll.board, [(roll.due, True)], rolls)


def put_off(scene: Scene, roll: Awaited) -> None:
    """Let the scene go on, while a roll that was called for stays owed."""
    debt = LateDebt(who=roll.who, action=roll.actions[0], target=someone_if_any(roll.due.target))
    pass_on(roll)
    scene.late = [*scene.late, debt]


def _finish(draft: Draft, scene: Scene) -> Finish | None:
    board = LiveBoard(draft, scene).before_exchange()
    return next((finish for finish, _ in finishes_of(board, scene.kind)), None)


def _next_turn(draft: Draft, scene: Scene) -> None:
    board, program = LiveBoard(draft, scene), scene.program
    for who in program.seated(scene.turn_number) if scene.rules.hindrances.can_pause else ():
        if who not in scene.done and board.stands(who) and not board.takes_turns(who):
            draft.tell(facts.Absence(kind="missed", who=who))
    following = int(end_turn(board, program, scene.turn_number))
    board.commit()
    scene.first = scene.first or scene.sides[scene.members[0]]
    scene.turn, scene.done = program.turns[following].key, []


def start_with(scene: Scene, side: str) -> None:
    """Put the scene at the top of a round that this side begins."""
    scene.first, scene.done, scene.throws, scene.preview = side, [], {}, []
    program = scene.program
    scene.turn = program.turns[program.structure.start_of(side)].key


def release(draft: Draft, scene: Scene, people: list[str]) -> None:
    """End whatever lasts for a scene, for those who are leaving it. Rolls that they are late with go with them."""
    LiveBoard(draft, scene).reset(people, "scene", "round")
    for debt in scene.late:
        if debt["who"] in people:
            character = Character(draft, debt["who"])
            character.debts = [*character.debts, Debt(action=debt["action"], target=debt["target"])]
    scene.late = [debt for debt in scene.late if debt["who"] not in people]
    for who in people:
        character = Character(draft, who)
        character.boosts = [boost for boost in character.boosts if boost["lasts"] != "scene"]


def close(draft: Draft, scene: Scene, finish: Finish) -> None:
    """The scene leaves the state; its `ended` fact keeps how it stood."""
    if scene.id not in draft.state.things:
        raise Refusal(f"That scene would be over before it began ({finish.ending}). Check who is in it with status.")
    if finish.winner is not None or finish.ending == STALEMATE:
        _record_results(draft, scene, finish.winner)
    meaning = next((ending.meaning for ending in scene.kind.endings if ending.name == finish.ending), "")
    draft.tell(
        facts.Ended(
            kind="ended",
            scene=scene.id,
            type=scene.type,
            members=scene.members,
            sides=scene.sides,
            place=scene.place,
            round=scene.round,
            score=exchanges.score_of(scene),
            winner=finish.winner,
            ending=finish.ending,
            meaning=meaning or None,
        )
    )
    release(draft, scene, scene.present)
    draft.remove(scene.id)


def _record_results(draft: Draft, scene: Scene, winner: str | None) -> None:
    for who in scene.members:
        character = Character(draft, who)
        if winner is None:
            character.draws += 1
        elif scene.sides[who] != winner:
            character.losses += 1
        elif who not in scene.gone:
            character.wins += 1
