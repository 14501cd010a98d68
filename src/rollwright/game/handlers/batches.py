"""Lines that speak for several people: a whole phase, all the enemies, a group check, the absent."""

from dataclasses import replace

from rollwright import limits
from rollwright.errors import Refusal
from rollwright.game import choices, flow
from rollwright.game.commands import Act, Ask, Batch, Enemies, Rolls, Skip
from rollwright.game.handlers.acting import act
from rollwright.game.model.draft import Draft
from rollwright.game.model.records import Character, Scene
from rollwright.game.play.attempts import prepare
from rollwright.game.play.live_board import LiveBoard
from rollwright.game.turns import planned_action


def batch(draft: Draft, command: Batch) -> Batch:
    for who in command.passed:
        _pass(draft, who)
    return Batch([act(draft, single) for single in command.acts], command.passed)


def rolls(draft: Draft, command: Rolls) -> Batch:
    scene = None if draft.ask.waiting else draft.meant_scene(command.scene)
    people = _rolls_owed(scene) if scene else draft.ask.waiting
    if len(command.numbers) > len(people):
        raise Refusal(
            f"That is {len(command.numbers)} rolls, but only {len(people)} awaited: {draft.name_list(people)}."
        )
    acts, turn = [], scene and (scene.turn, scene.round)
    for who, number in zip(people, command.numbers, strict=False):
        if number is None:
            continue
        if scene and not (draft.running(scene.id) and turn == (scene.turn, scene.round) and who in flow.waiting(scene)):
            draft.warn(f"{draft.name(who)}'s {number} was not needed.")
        else:
            acts.append(act(draft, Act(who, faces=[number])))
    if not acts:
        raise Refusal(f"Give a number for at least one of {draft.name_list(people)}.")
    return Batch(acts)


def _rolls_owed(scene: Scene) -> list[str]:
    """Everyone awaited once, then again those who owe more, as for a second blow."""
    owed = dict.fromkeys(flow.waiting(scene), 0)
    for due in flow.awaited(scene):
        owed[due.who] += scene.values[f"{due.who} {due.debt}"] if due.debt else 1
    return [who for lap in range(max(owed.values())) for who, count in owed.items() if count > lap]


def enemies(draft: Draft, command: Enemies) -> Batch:
    scene = draft.meant_scene(command.scene)
    second = scene.kind.sides[1:]
    people = [
        who for who in flow.waiting(scene) if scene.sides[who] in second or (not second and Character(draft, who).npc)
    ]
    if not people:
        raise Refusal(f"No enemy is awaited. Waiting for {draft.name_list(flow.waiting(scene))}.")
    if len(command.targets) > len(people):
        raise Refusal(f"That is {len(command.targets)} targets for {draft.name_list(people)}.")
    each, extra = divmod(len(command.faces or people), len(people))
    if extra or not each:
        raise Refusal(f"Give one roll for each of the {len(people)} awaited: {draft.name_list(people)}.")
    acts = []
    for index, who in enumerate(people):
        if draft.running(scene.id) and who in flow.waiting(scene):
            faces = command.faces[index * each : (index + 1) * each] if command.faces else None
            target = command.targets[index % len(command.targets)] if command.targets else None
            acts.append(
                act(draft, Act(who, command.action, target or spread_target(scene, who, command.action), faces=faces))
            )
    return Batch(acts)


def spread_target(scene: Scene, who: str, action: str | None = None) -> str | None:
    """A target that shares a side's blows out evenly, and moves along each round so that nobody is always first."""
    board, side = LiveBoard(scene.world, scene), scene.sides[who]
    due = next(due for due in flow.awaited(scene, board) if due.who == who)
    name = scene.rules.find_action(action) if action else planned_action(Character(scene.world, who), due.actions)
    rolled = scene.rules.action_for(name, side)
    targets = choices.targets_for(board, who, rolled) if rolled.target == "enemy" else []
    standing = [other for other in scene.teams[side] if not board.out(other)]
    return targets[(standing.index(who) + (scene.round - 1) * len(standing)) % len(targets)] if targets else None


def skip(draft: Draft, command: Skip) -> Batch:
    passed: list[str] = []
    owing: list[str] = []
    for who in command.people:
        scene = draft.character(who).scene
        needed = scene and not draft.ask.owes(who) and _others_depend(scene, who)
        (owing if needed else passed).append(who)
    for who in passed:
        _pass(draft, who)
    acts: list[Act] = []
    for who in owing:
        scene = draft.character(who).scene
        for _ in range(_rolls_owed(scene).count(who) if scene else 0):
            if scene and draft.running(scene.id) and _others_depend(scene, who) and len(acts) < limits.SCENE_CHARACTERS:
                acts.append(act(draft, _stand_in(draft, who)))
    return Batch(acts, passed)


def _others_depend(scene: Scene, who: str) -> bool:
    return any(
        due.who == who and (due.debt or scene.kind.opposed or scene.first is None) for due in flow.awaited(scene)
    )


def _stand_in(draft: Draft, who: str) -> Act:
    try:
        prepare(draft, Act(who))
    except choices.NeedsStat:
        draft.warn(f"{draft.name(who)} has not chosen what to roll with, so nothing is added.")
        return Act(who, stat=choices.NO_STAT)
    return Act(who)


def _pass(draft: Draft, who: str) -> None:
    character = draft.character(who)
    draft.tell("passed", who=who)
    if draft.ask.owes(who):
        draft.ask.set_owing(who, False)
        return
    if (scene := character.scene) is None:
        raise Refusal(f"No roll is awaited from {character.name}.")
    if who not in flow.waiting(scene) or _others_depend(scene, who):
        raise Refusal(flow.not_awaited(scene, character, "pass"))
    draft.scene_id, scene.done = scene.id, [*scene.done, who]
    flow.advance(draft, scene)


def ask(draft: Draft, command: Ask) -> Ask:
    rules = draft.rules
    name = rules.find_action(command.action)
    if rules.freedom(name) == "never":
        raise Refusal(f"{name} belongs to a scene. Begin one with start, or ask for another action.")
    people = list(dict.fromkeys(command.people or draft.party()))
    if not people:
        raise Refusal("There is nobody to ask. Make a character with: sheet NAME")
    if len(people) > limits.SCENE_CHARACTERS:
        raise Refusal(f"At most {limits.SCENE_CHARACTERS} can be asked at once. Say who is playing with here.")
    if rules.freedom(name) != "always" and (busy := [who for who in people if draft.character(who).scene]):
        raise Refusal(
            f"{name} takes a turn in a scene, and {draft.name(busy[0])} is in one. Ask the others: from NAME..."
        )
    sheets = [stat for who in people for stat in draft.character(who).sheet]
    stat = rules.find_stat(command.stat, dict.fromkeys(sheets), insist=draft.forced) if command.stat else None
    action = rules.actions[name]
    if stat and (not action.uses_stat or (action.stats and stat not in action.stats)):
        raise Refusal(f"{name} cannot be rolled with {stat}.")
    draft.remove(draft.ask.id)
    draft.ask.action, draft.ask.stat, draft.ask.people, draft.ask.secret = name, stat, people, draft.secret
    for who in people:
        draft.ask.set_owing(who, True)
    return replace(command, action=name, stat=stat, people=people)
