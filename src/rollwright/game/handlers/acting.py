"""One roll: its dice, its outcome, and what it does to the scene."""

from dataclasses import replace
from typing import Any

from rollwright import dice
from rollwright.dice import Roll
from rollwright.errors import Refusal
from rollwright.game import flow
from rollwright.game.choices import NO_STAT
from rollwright.game.commands import REFEREE, Act, Emote, FreeRoll, Plan
from rollwright.game.model.draft import Draft
from rollwright.game.model.records import Scene
from rollwright.game.play.attempts import Attempt, named_stat, prepare, stat_clash
from rollwright.game.play.live_board import LiveBoard
from rollwright.game.turns import OPENING, current_turn, shares_die
from rollwright.game.verdicts import SINGLE_DICE, Verdict, judge_roll, read_throw
from rollwright.rules.references import THROW


def act(draft: Draft, command: Act) -> Act:
    attempt = prepare(draft, command)
    character, scene = attempt.character, attempt.board.scene
    draft.scene_id = scene.id if scene else draft.scene_id
    source = REFEREE if command.faces is None else command.source
    sharers = _sharers(draft, attempt)
    roll = _perform(draft, attempt, command.faces, source)
    for sharer in sharers:
        _perform(draft, sharer, roll.faces, source, shared=True)
    if attempt.asked:
        draft.ask.set_owing(character.id, False)
        draft.secret |= draft.ask.secret
    if not attempt.board.rules.actions[attempt.name].follows:
        if attempt.stat and attempt.action.remember:
            character.set_habit(attempt.name, "stat", attempt.stat)
        if attempt.target:
            character.set_habit(attempt.name, "target", attempt.target)
    if scene and scene.id in draft.changes:
        flow.advance(draft, scene)
    if attempt.lead:
        return replace(command, action=attempt.name, faces=roll.faces, source=source)
    aimed = command.aimed and command.target is not None
    stat = attempt.stat or (NO_STAT if attempt.action.uses_stat and not attempt.action.stats else None)
    return replace(
        command, action=attempt.name, target=attempt.target, stat=stat, faces=roll.faces, source=source, aimed=aimed
    )


def _sharers(draft: Draft, attempt: Attempt) -> list[Attempt]:
    """The others whom this die serves."""
    scene, who = attempt.board.scene, attempt.character.id
    if scene is None or attempt.due is None or attempt.due.debt or scene.first is None or not shares_die(scene, who):
        return []
    others = [due.who for due in flow.awaited(scene) if due.who != who and not due.debt and shares_die(scene, due.who)]
    return [prepare(draft, Act(other, attempt.name)) for other in others]


def _perform(draft: Draft, attempt: Attempt, faces: list[int] | None, source: str, *, shared: bool = False) -> Roll:
    board, action, stance = attempt.board, attempt.action, attempt.stance
    pools = attempt.dice
    roll = _roll(draft, attempt, faces)
    throw = read_throw(stance, action, roll.total, roll.natural, roll.dice, attempt.extra)
    verdict = judge_roll(stance, action, throw)
    row = next((row for row, holds in zip(action.outcomes, verdict.rows, strict=True) if holds), None)
    if action.outcomes and row is None:
        draft.warn(f"The rules give no outcome for {throw['total']}; the table decides.")
    draft.tell(
        "roll",
        who=attempt.character.id,
        action=attempt.name,
        stat=attempt.stat,
        target=attempt.target,
        faces=roll.faces,
        dice=[list(pool) for pool in pools],
        natural=roll.natural,
        total=throw["total"],
        working=_working(attempt, roll, throw["total"]),
        difficulty=throw["total"] - verdict.scope.values["margin"] if action.difficulty else None,
        outcome=row and row.name,
        meaning=(row and row.meaning) or None,
        source=source,
        shared=shared or None,
    )
    scene = board.scene
    if attempt.lead and scene:
        _keep_the_better(draft, scene, board, verdict, attempt.lead)
        scene.leads = {who: lead for who, lead in scene.leads.items() if who != attempt.character.id}
        return roll
    if not (scene and attempt.due and scene.first is None):
        verdict.enact()
    changes = board.commit(draft)
    if not (scene and _take_turn(draft, scene, attempt, {key: throw[key] for key in sorted(THROW)}, changes)):
        flow.spend_boosts(attempt.character, attempt.boosts)
    return roll


def _working(attempt: Attempt, roll: Roll, total: int) -> str:
    parts = [roll.working]
    if attempt.stat and attempt.stat not in roll.working:
        parts.append(f"({attempt.stat})")
    if attempt.action.total:
        parts.append(f"→ {total - attempt.extra}")
    parts += [f"{boost['bonus']:+} {boost['item']}" for boost in attempt.boosts]
    return " ".join([*parts, f"{attempt.bonus:+}"] if attempt.bonus else parts)


def _roll(draft: Draft, attempt: Attempt, faces: list[int] | None) -> Roll:
    labels = {"stat": attempt.stat} if attempt.stat else {}
    if faces is None:
        return attempt.expression.roll(draft.dice, attempt.stance, labels)
    try:
        roll = attempt.expression.report(faces, attempt.stance, labels)
    except dice.DiceError as error:
        raise Refusal(f"{attempt.character.name}: {error}") from None
    scene = attempt.board.scene
    names = attempt.action.names.union(*(formula.names for formula in scene.kind.exchange_formulas) if scene else ())
    if not roll.dice and any(name.rpartition(".")[2] in SINGLE_DICE for name in names):
        raise Refusal(f"{attempt.name} reads each die, so give every face, not their sum.")
    return roll


def _take_turn(draft: Draft, scene: Scene, attempt: Attempt, throw: dict[str, Any], changes: list[Any]) -> bool:
    """Record an awaited roll in its scene. True if it now waits for the rest of an exchange."""
    who, due, rules = attempt.character.id, attempt.due, scene.rules
    if due is None and not (draft.forced and attempt.name in scene.kind.action_names):
        return False
    turn = current_turn(scene)
    if attempt.stat and any(attempt.name in action.different_stat_from for action in rules.actions.values()):
        key = f"{who} {attempt.name}"
        scene.used = {**scene.used, key: sorted({*scene.used.get(key, ()), attempt.stat})}
    leads = {other: lead for other, lead in scene.leads.items() if lead["turn"] == turn.key or due is None}
    if any(action.follows == attempt.name for action in rules.actions.values()):
        amounts = [[other, key, after - before] for other, key, before, after in changes if _is_amount(scene, key)]
        kept = {field: getattr(attempt, field) for field in ("stat", "target", "inputs", "bonus", "boosts")}
        leads[who] = {"action": attempt.name, "turn": turn.key, "changes": amounts, **kept}
    scene.leads = leads
    if due and due.debt:
        name = f"{who} {due.debt}"
        scene.values = {key: left for key, count in scene.values.items() if (left := count - (key == name))}
    elif (scene.kind.opposed or turn.key == OPENING) and who not in scene.done:
        _warn_of_mismatch(draft, scene, attempt)
        throw["dice"] = [list(pair) for pair in throw["dice"]]
        scene.throws = {**scene.throws, who: {**throw, "stat": attempt.stat, "boosts": attempt.boosts}}
        return True
    elif due:
        scene.done = [*scene.done, who]
    return False


def _is_amount(scene: Scene, key: str) -> bool:
    track = scene.rules.track_by_key.get(key)
    return key not in scene.rules.status_by_key and not (track and track.list)


def _warn_of_mismatch(draft: Draft, scene: Scene, attempt: Attempt) -> None:
    stats = {attempt.stat, *(throw["stat"] for who, throw in scene.throws.items() if who != attempt.character.id)}
    for name, stat in scene.rules.sheet.stats.items():
        if stat.only_against_itself and name in stats and len(stats) > 1:
            draft.warn(f"{name} should only meet another {name}.")


def _keep_the_better(draft: Draft, scene: Scene, board: LiveBoard, verdict: Verdict, lead: dict[str, Any]) -> None:
    """Try the roll as if its lead had not been made, and apply only what it does beyond the lead."""
    already = {(who, key): amount for who, key, amount in lead["changes"]}
    for (who, key), amount in already.items():
        board.put(who, key, board.get(who, key) - amount)
    verdict.enact()
    tried, board.changed = board.changed, {}
    for (who, key), value in tried.items():
        if _is_amount(scene, key):
            done = already.get((who, key), 0)
            if abs(amount := value - board.get(who, key) + done) > abs(done):
                board.change(who, key, "+=", amount - done)
                board.settle(who)
    board.commit(draft)


def plan(draft: Draft, command: Plan) -> Plan:
    character = draft.character(command.who)
    board = LiveBoard.of(character)
    name = board.rules.find_action(command.action)
    action, stat = board.rules.actions[name], None
    if action.follows:
        raise Refusal(f"A {name} does what its owner's {action.follows} did. Plan that instead.")
    if command.stat:
        stat = named_stat(draft, board, character, name, action, command.stat) or NO_STAT
        character.set_habit(name, "stat", stat)
        if clash := stat_clash(board, character, name, action, stat):
            draft.warn(clash)
    if command.target and action.target != "none":
        character.set_habit(name, "target", draft.character(command.target).id)
    character.plans = [name, *(other for other in character.plans if other != name)]
    draft.scene_id = board.scene.id if board.scene else None
    return replace(command, action=name, stat=stat)


def emote(draft: Draft, command: Emote) -> Emote:
    if not command.emote.strip():
        raise Refusal("Write the emote after the colon.")
    # Read past the draft: words depend on nothing, so they never stand in the way of an undo.
    scene = draft.state.character(command.who).scene
    draft.scene_id = scene.id if scene else None
    return command


def free_roll(draft: Draft, command: FreeRoll) -> FreeRoll:
    expression = dice.parse(command.expression)
    if not expression.pools:
        raise Refusal(f"That rolls no dice. For a die with a bonus, write: roll d{expression.text[:40]}")
    who = draft.state.character(command.who).id if command.who else None
    roll = expression.roll(draft.dice) if command.faces is None else expression.report(command.faces)
    source = REFEREE if command.faces is None else command.source
    pools = [] if expression.nested else [list(expression.dice(i, None)) for i in range(len(expression.pools))]
    details = {"faces": roll.faces, "natural": roll.natural, "total": roll.total, "working": roll.working}
    draft.tell("roll", who=who, expression=roll.expression, dice=pools, source=source, **details)
    return FreeRoll(roll.expression, roll.faces, source, who, " ".join(filter(None, [roll.label, command.emote])))
