"""Moving a scene along: who is awaited, settling exchanges, passing the turn, and finishing."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rollwright.errors import Refusal
from rollwright.game.board import read_debt
from rollwright.game.model.draft import Draft
from rollwright.game.model.records import Character, Scene
from rollwright.game.play.live_board import LiveBoard
from rollwright.game.turns import OPENING, Turn, current_turn, cycle, tie_rule, waits_for_its_phase
from rollwright.game.verdicts import STALEMATE, Finish, end_round, judge_endings, judge_exchange, judge_opening
from rollwright.rules.system import SCORE


class Due(NamedTuple):
    """A roll that is awaited. One that was called for has the `debt` that it pays, and perhaps its `target`."""

    who: str
    actions: Sequence[str]
    debt: str | None = None
    target: str | None = None


def debts(scene: Scene) -> list[tuple[Due, bool]]:
    """The rolls called for, each with whether it waits for a phase of its own."""
    found = []
    for name in scene.values:
        who, key = name.split(" ", 1)
        if debt := read_debt(scene.rules, key):
            action, other = debt
            found.append((Due(who, [action], key, other), waits_for_its_phase(scene.kind, scene.sides[who], action)))
    return found


def awaited(scene: Scene, board: LiveBoard | None = None) -> list[Due]:
    """In posting order, with rolls that are due at once ahead of the rest."""
    board = board or LiveBoard(scene.world, scene)
    turn, called, gone = current_turn(scene), debts(scene), scene.gone
    dues = [
        due for due, waits in called if not waits and not (due.target and (due.target in gone or board.out(due.target)))
    ]
    if turn.owed:
        dues += [
            due for who, actions in turn.seats for due, _ in called if due.who == who and due.actions[0] in actions
        ]
    else:
        rolled = {*scene.done, *scene.throws}
        dues += [Due(who, actions) for who, actions in turn.seats if who not in rolled]
    return [due for due in dues if due.who not in gone and not board.out(due.who)]


def waiting(scene: Scene) -> list[str]:
    return list(dict.fromkeys(due.who for due in awaited(scene)))


def not_awaited(scene: Scene, character: Character, action: str | None) -> str:
    dues = awaited(scene)
    own = [name for due in dues if due.who == character.id for name in due.actions]
    if own:
        reason = f"{character.name} is to {' or '.join(own)} now, not {action}"
    elif character.id in (*scene.done, *scene.throws):
        reason = f"{character.name} has had this turn"
    else:
        reason = f"It is not {character.name}'s turn"
    return f"{reason}. Waiting for {scene.world.name_list(waiting(scene))}."


def advance(draft: Draft, scene: Scene) -> None:
    """Carry the scene on until someone is awaited or it is over."""
    for _ in range(2 * len(cycle(scene)) + 3):
        board = LiveBoard(draft, scene)
        if scene.throws and (finish := _settle_exchange(draft, scene, board)):
            close(draft, scene, finish)
            return
        for finish, _holds in judge_endings(board, scene.kind, scene.teams):
            close(draft, scene, finish)
            return
        if awaited(scene, board):
            return
        _pass_turn(draft, scene, board)
    close(draft, scene, Finish(STALEMATE, None))


def _pass_turn(draft: Draft, scene: Scene, board: LiveBoard) -> None:
    turns, ended = cycle(scene), current_turn(scene)
    seated = {(who, action) for who, actions in ended.seats for action in actions} if ended.owed else set()
    lapsed = {
        f"{due.who} {due.debt}" for due, waits in debts(scene) if not waits or (due.who, due.actions[0]) in seated
    }
    scene.values = {name: value for name, value in scene.values.items() if name not in lapsed}
    position = -1 if ended.key == OPENING else turns.index(ended)
    if position + 1 == len(turns):
        end_round(board, scene.kind, scene.present)
        board.commit(draft)
        scene.round += 1
        board.reset(scene.present, "round")
        board.commit(draft, reset=True)
    scene.turn, scene.done, scene.throws = turns[(position + 1) % len(turns)].key, [], {}
    scene.leads = {who: lead for who, lead in scene.leads.items() if lead["turn"] != scene.turn}


def _settle_exchange(draft: Draft, scene: Scene, board: LiveBoard) -> Finish | None:
    turn = current_turn(scene)
    people = [seat.who for seat in turn.seats if not board.out(seat.who)]
    throws = {who: scene.throws[who] for who in people if who in scene.throws}
    if scene.kind.turns == "against-each" and turn.key != OPENING:
        one = turn.seats[0].who
        for other in [who for who in throws if who != one and who not in scene.done] if one in throws else ():
            _compare(draft, scene, board, [one, other], {one: throws[one], other: throws[other]})
            scene.done = [*scene.done, other]
        return None
    if len(people) < 2 or not throws or any(who not in throws and who not in scene.done for who in people):
        return None
    if turn.key == OPENING:
        _open(draft, scene, turn, throws)
        return None
    if scene.kind.turns == "alternate" and len(throws) < 2:
        return None
    again, stalemate = _compare(draft, scene, board, people, throws)
    scene.throws, scene.done = {}, [seat.who for seat in turn.seats if seat.who not in again]
    return Finish(STALEMATE, None) if stalemate else None


def _open(draft: Draft, scene: Scene, turn: Turn, throws: dict[str, Any]) -> None:
    tied, firsts = judge_opening(scene.sides, dict.fromkeys(throws, 1), throws)
    if again := [who for who, truth in tied.items() if truth]:
        scene.throws, scene.done = {}, [seat.who for seat in turn.seats if seat.who not in again]
        draft.tell("exchange", totals={who: throw["total"] for who, throw in throws.items()}, again=again)
    else:
        set_first(scene, next(side for side, truth in firsts.items() if truth))
        draft.tell("first", side=scene.first)


def set_first(scene: Scene, side: str) -> None:
    scene.first, scene.done, scene.throws = side, [], {}
    scene.turn = cycle(scene)[0].key


def _compare(
    draft: Draft, scene: Scene, board: LiveBoard, people: list[str], throws: dict[str, Any]
) -> tuple[list[str], bool]:
    """Judge one exchange. Gives those who roll again, and whether it is a stalemate."""
    kind = scene.kind
    verdict = judge_exchange(board, kind, tie_rule(scene), dict.fromkeys(people, 1), dict.fromkeys(throws, 1), throws)
    again = [who for who, tied in verdict.again.items() if tied]
    row = next((row for row, holds in zip(kind.outcomes, verdict.rows, strict=True) if holds), None)
    draft.tell(
        "exchange",
        totals={who: throw["total"] for who, throw in throws.items()},
        winner=next((who for who, wins in verdict.scope.roles["winner"] if wins), None),
        again=again or None,
        outcome=row and row.name,
        meaning=(row and row.meaning) or None,
        scores=bool(kind.on_win) or None,
        about=people[1] if kind.turns == "against-each" else None,
    )
    verdict.enact()
    if any(key == SCORE for _, key, _, _ in board.commit(draft)):
        draft.tell("score", score=score_of(scene))
    for who, throw in throws.items():
        if who not in again:
            spend_boosts(Character(draft, who), throw["boosts"])
    return again, bool(verdict.stalemate)


def spend_boosts(character: Character, used: list[dict[str, Any]]) -> None:
    for boost in used:
        if boost["lasts"] == "roll" and boost in (boosts := list(character.boosts)):
            boosts.remove(boost)
            character.boosts = boosts


def score_of(scene: Scene) -> dict[str, int]:
    """Everyone's score, in a scene that keeps one."""
    if scene.type not in scene.rules.scoring_scenes:
        return {}
    return {who: scene.values.get(f"{who} {SCORE}", 0) for who in scene.members}


def release(draft: Draft, scene: Scene, people: list[str]) -> None:
    """End whatever lasts for a scene, for those who are leaving it."""
    board = LiveBoard(draft, scene)
    board.reset(people, "scene", "round")
    board.commit(draft, reset=True)
    for character in (Character(draft, who) for who in people):
        character.boosts = [boost for boost in character.boosts if boost["lasts"] != "scene"]


def close(draft: Draft, scene: Scene, finish: Finish) -> None:
    """The scene leaves the state; its `ended` fact keeps how it stood."""
    if scene.id not in draft.state.things:
        raise Refusal(f"That scene would be over before it began ({finish.ending}). Check who is in it with status.")
    release(draft, scene, scene.present)
    contested = finish.winner is not None or finish.ending == STALEMATE
    for who in scene.members if contested else ():
        character = Character(draft, who)
        if finish.winner is None:
            character.draws += 1
        elif scene.sides[who] != finish.winner:
            character.losses += 1
        elif who not in scene.gone:
            character.wins += 1
    meaning = next((ending.meaning for ending in scene.kind.endings if ending.name == finish.ending), "")
    draft.tell(
        "ended",
        scene=scene.id,
        type=scene.type,
        members=scene.members,
        sides=scene.sides,
        place=scene.place,
        round=scene.round,
        score=score_of(scene),
        winner=finish.winner,
        ending=finish.ending,
        meaning=meaning or None,
    )
    draft.remove(scene.id)
