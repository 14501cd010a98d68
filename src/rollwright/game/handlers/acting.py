"""One roll: its dice, its outcome, and what it does to the scene."""

from contextlib import suppress
from dataclasses import replace

from rollwright import dice
from rollwright.dice import Roll
from rollwright.errors import Refusal
from rollwright.game.commands import REFEREE, Act, Emote, FreeRoll, Plan
from rollwright.game.engine.exchanges import Exchange
from rollwright.game.engine.legality import stat_clashes
from rollwright.game.engine.moves import NO_STAT, Move
from rollwright.game.engine.rolls import Rolled, judge_roll, outcome_of, read_throw, reads_single_dice
from rollwright.game.engine.steps import LateRoll, enact_roll, spend_boosts
from rollwright.game.engine.tactics import Due, form_habits
from rollwright.game.handlers.parts import own_doing
from rollwright.game.model import facts
from rollwright.game.model.draft import Draft
from rollwright.game.model.records import Character, Scene
from rollwright.game.play import exchanges
from rollwright.game.play.attempts import Attempt, prepare
from rollwright.game.play.awaiting import awaited
from rollwright.game.play.choices import named_stat
from rollwright.game.play.live_board import LiveBoard
from rollwright.game.play.progress import advance, resolve


def act(draft: Draft, command: Act) -> Act:
    # Anyone may keep score of a roll that is awaited, or that was made elsewhere. Any other is the player's to choose.
    with draft.by_the_rules(command.who, personal=command.faces is None and not _is_due(draft, command)):
        return _act(draft, command)


def _is_due(draft: Draft, command: Act) -> bool:
    # Read past the draft, so that the entry depends on no more than its roll does.
    scene = Character(draft.state, command.who).scene
    names = [name for roll in awaited(scene, command.who) for name in roll.actions] if scene else []
    return bool(names) and command.action in (None, *names)


def _keep_secret(draft: Draft, attempt: Attempt) -> None:
    """Whether a roll may be secret is settled before the dice, so that a refusal gives nothing away."""
    if attempt.asked and draft.ask.secret:
        draft.secret = True
        draft.also_seen_by += filter(None, [draft.ask.asker])
    if not draft.secret or draft.replaying:
        return
    scene, target = attempt.board.scene, attempt.target and Character(draft, attempt.target)
    takes_part = attempt.awaited or (scene and attempt.name in scene.kind.action_names and draft.forced)
    if takes_part or (attempt.move.action.all_effects and (scene or (target and target.scene))):
        raise Refusal("That roll changes a scene, or may, so everyone in it must see it. Leave out secret.")


def _note_departure(draft: Draft, attempt: Attempt) -> None:
    """An ask is answered as it was put, unless whoever may overrule it says otherwise."""
    if not attempt.asked:
        return
    ask, name = draft.ask, attempt.character.name
    if ask.stat not in (None, attempt.move.stat):
        draft.overrule(f"{name} was asked to roll with {ask.stat}. Leave out the {draft.rules.sheet.noun}.")
    elif draft.secret and not ask.secret:
        draft.overrule(f"{name} was asked openly. Leave out secret.")


def _act(draft: Draft, command: Act) -> Act:
    attempt = prepare(draft, command)
    _note_departure(draft, attempt)
    _keep_secret(draft, attempt)
    scene, move = attempt.board.scene, attempt.move
    draft.scene_id = scene.id if scene else draft.scene_id
    source = REFEREE if command.faces is None or not move.action.rolls_dice else command.source
    roll = _throw_dice(draft, attempt, command.faces)
    if scene and (exchange := _exchange_joined(draft, scene, attempt)):
        _roll_in_exchange(draft, scene, exchange, [attempt, *_sharers(draft, exchange, attempt)], roll, source)
    else:
        _roll_alone(draft, attempt, roll, source)
    if attempt.is_follow_up and attempt.awaited:
        return replace(command, action=attempt.name, faces=roll.faces, source=source)
    aimed = command.aimed and command.target is not None and command.target == attempt.target
    stat = move.stat or (NO_STAT if move.action.uses_stat and not move.action.stats else None)
    return replace(
        command, action=attempt.name, target=attempt.target, stat=stat, faces=roll.faces, source=source, aimed=aimed
    )


def _throw_dice(draft: Draft, attempt: Attempt, faces: list[int] | None) -> Roll:
    move, scene = attempt.move, attempt.board.scene
    labels = {"stat": move.stat} if move.stat else {}
    if faces is None or not move.action.rolls_dice:
        return attempt.expression.roll(draft.dice, attempt.stance, labels)
    try:
        roll = attempt.expression.report(faces, attempt.stance, labels)
    except dice.DiceError as error:
        raise Refusal(f"{attempt.character.name}: {error}") from None
    if roll.faces and not roll.dice and reads_single_dice(move.action, scene.kind if scene else None):
        raise Refusal(f"{attempt.name} reads each die, so give every face, not their sum.")
    return roll


def _read(draft: Draft, attempt: Attempt, roll: Roll, source: str, *, shared: bool = False) -> Rolled:
    """Tell of a roll and its outcome."""
    move, stance = attempt.move, attempt.stance
    rolled = Rolled(move, read_throw(stance, move, roll.total, roll.natural, [(face, 1) for face in roll.dice]))
    if not move.action.rolls_dice:
        draft.tell(facts.Acted(kind="acted", who=attempt.character.id, action=attempt.name, targets=attempt.targets))
        return rolled
    verdict, total = judge_roll(stance, rolled), int(rolled.throw.total)
    row = outcome_of(move.action.outcomes, verdict)
    if move.action.outcomes and row is None:
        draft.warn(f"The rules give no outcome for {total}; the table decides.")
    draft.tell(
        facts.Roll(
            kind="roll",
            who=attempt.character.id,
            action=attempt.name,
            stat=move.stat,
            target=attempt.target,
            others=attempt.targets[1:] or None,
            faces=roll.faces,
            dice=attempt.dice,
            natural=roll.natural,
            total=total,
            working=_working(move, roll, total),
            difficulty=None if verdict.margin is None else total - int(verdict.margin),
            outcome=row.name if row else None,
            meaning=(row.meaning or None) if row else None,
            source=source,
            shared=shared or None,
        )
    )
    return rolled


def _working(move: Move, roll: Roll, total: int) -> str:
    parts = [roll.working]
    if move.stat and move.stat not in roll.working:
        parts.append(f"({move.stat})")
    if move.action.total:
        parts.append(f"→ {total - move.bonus}")
    parts += [f"{boost['bonus']:+} {boost['item']}" for boost in move.boosts]
    if typed := move.bonus - sum(boost["bonus"] for boost in move.boosts):
        parts.append(f"{typed:+}")
    return " ".join(parts)


def _form_habits(attempt: Attempt) -> None:
    if not attempt.is_follow_up:
        owed_against = attempt.debt["target"] if attempt.debt else None
        due = attempt.awaited.due if attempt.awaited else Due(attempt.character.id, [attempt.name], owed_against)
        form_habits(attempt.board, due, attempt.move)


def _roll_alone(draft: Draft, attempt: Attempt, roll: Roll, source: str) -> None:
    board, character, scene = attempt.board, attempt.character, attempt.board.scene
    rolled = _read(draft, attempt, roll, source)
    if not draft.secret:  # A habit would show what was rolled.
        _form_habits(attempt)
    if attempt.asked:
        draft.ask.set_owing(character.id, False)
    if attempt.debt:
        debts = list(character.debts)
        debts.remove(attempt.debt)
        character.debts = debts
    if scene and attempt.awaited:
        if not (attempt.is_follow_up or isinstance(attempt.awaited.step, LateRoll)):
            scene.note_roll()
        resolve(replace(attempt.awaited, board=board), [rolled])
    else:
        _enact_unawaited(draft, attempt, rolled)
    changed = board.commit()
    if scene and (changed or scene.id in draft.changes):
        advance(draft, scene, may_have_ended=not changed.isdisjoint(scene.program.ending_keys))


def _enact_unawaited(draft: Draft, attempt: Attempt, rolled: Rolled) -> None:
    board, scene = attempt.board, attempt.board.scene
    if scene and draft.forced and attempt.name in scene.kind.action_names:
        enact_roll(board, rolled)  # A forced turn may be followed up like any other.
    else:
        judge_roll(attempt.stance, rolled).enact()
    spend_boosts(board, rolled)


def _exchange_joined(draft: Draft, scene: Scene, attempt: Attempt) -> Exchange | None:
    """The exchange that this roll is part of. A forced roll takes the place of one already made."""
    if attempt.awaited:
        return step if isinstance(step := attempt.awaited.step, Exchange) else None
    takes_part = draft.forced and attempt.name in scene.kind.action_names and attempt.character.id not in scene.done
    return exchanges.current_exchange(scene) if takes_part and not attempt.asked else None


def _sharers(draft: Draft, exchange: Exchange, attempt: Attempt) -> list[Attempt]:
    """The others whom this die serves. Anyone who would roll other dice, or cannot roll, is still awaited."""
    scene, who = attempt.board.scene, attempt.character.id
    if scene is None or attempt.awaited is None or not exchange.shares_die(who):
        return []
    sharers = []
    for roll in awaited(scene):
        if roll.who != who and exchange.shares_die(roll.who):
            with suppress(Refusal):
                theirs = prepare(draft, Act(roll.who))
                if theirs.awaited and theirs.awaited.step is exchange and theirs.dice == attempt.dice:
                    sharers.append(theirs)
    return sharers


def _roll_in_exchange(
    draft: Draft, scene: Scene, exchange: Exchange, attempts: list[Attempt], roll: Roll, source: str
) -> None:
    scene.note_roll()
    for attempt in attempts:
        shared = attempt is not attempts[0]
        theirs = _throw_dice(draft, attempt, roll.faces) if shared else roll
        exchanges.add_roll(draft, scene, _read(draft, attempt, theirs, source, shared=shared))
        _form_habits(attempt)
    exchanges.judge(draft, scene, exchange, [attempt.character.id for attempt in attempts])
    advance(draft, scene, may_have_ended=not scene.throws)


@own_doing
def plan(draft: Draft, command: Plan) -> Plan:
    character = draft.character(command.who)
    board = LiveBoard.of(character)
    name = board.rules.find_action(command.action)
    action, stat = board.rules.actions[name], None
    if action.follows:
        raise Refusal(f"A {name} does what its owner's {action.follows} did. Plan that instead.")
    if not action.takes_turn:
        raise Refusal(f"{name.capitalize()} takes no turn, so a bare roll cannot mean it.")
    if command.stat:
        stat = named_stat(draft, character, name, action, command.stat) or NO_STAT
        character.set_stat_for(name, stat)
        for reason, holds in stat_clashes(board, Move(character.id, name, action, stat)):
            if holds:
                draft.warn(f"{character.name}: {reason}")
    aims = command.target and action.target != "none"
    character.plan(name, draft.character(command.target or "").id if aims else None)
    draft.scene_id = board.scene.id if board.scene else None
    return replace(command, action=name, stat=stat)


@own_doing
def emote(draft: Draft, command: Emote) -> Emote:
    if not command.emote.strip():
        raise Refusal("Write the emote after the colon.")
    # Read past the draft: words depend on nothing, so they never stand in the way of an undo.
    scene = draft.state.character(command.who).scene
    draft.scene_id = scene.id if scene else None
    return command


@own_doing
def free_roll(draft: Draft, command: FreeRoll) -> FreeRoll:
    expression = dice.parse(command.expression)
    if not expression.pools:
        raise Refusal(f"That rolls no dice. For a die with a bonus, write: roll d{expression.text[:40]}")
    who = draft.state.character(command.who).id if command.who else None
    roll = expression.roll(draft.dice) if command.faces is None else expression.report(command.faces)
    source = REFEREE if command.faces is None else command.source
    draft.tell(
        facts.Roll(
            kind="roll",
            who=who,
            expression=roll.expression,
            dice=[] if expression.nested else [expression.dice(index, None) for index in range(len(expression.pools))],
            source=source,
            faces=roll.faces,
            natural=roll.natural,
            total=roll.total,
            working=roll.working,
        )
    )
    return FreeRoll(roll.expression, roll.faces, source, who, " ".join(filter(None, [roll.label, command.emote])))
