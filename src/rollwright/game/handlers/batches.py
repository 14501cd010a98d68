"""Lines that speak for several people: a whole phase, all the enemies, a group check, the absent."""

from dataclasses import replace

from rollwright import limits
from rollwright.errors import Refusal
from rollwright.game.commands import Act, Ask, Batch, Enemies, Rolls, Skip
from rollwright.game.engine.moves import NO_STAT
from rollwright.game.engine.steps import LateRoll, OwnTurn
from rollwright.game.handlers.acting import act
from rollwright.game.model import facts
from rollwright.game.model.draft import Draft
from rollwright.game.model.records import Character, Scene
from rollwright.game.play.attempts import prepare
from rollwright.game.play.awaiting import Awaited, awaited, not_awaited, waiting
from rollwright.game.play.choices import NeedsStat
from rollwright.game.play.progress import advance, pass_on, put_off
from rollwright.game.play.spreading import Spread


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
    acts, moment = [], scene and scene.moment
    for who, number in zip(people, command.numbers, strict=False):
        if number is None:
            continue
        if scene and not (draft.running(scene.id) and moment == scene.moment and awaited(scene, who)):
            draft.warn(f"{draft.name(who)}'s {number} was not needed.")
        else:
            acts.append(act(draft, Act(who, faces=[number])))
    if not acts:
        raise Refusal(f"Give a number for at least one of {draft.name_list(people)}.")
    return Batch(acts)


def _rolls_owed(scene: Scene) -> list[str]:
    """Everyone awaited once, then again those who owe more, as for a second blow."""
    owed: dict[str, int] = {}
    for roll in awaited(scene):
        owed[roll.who] = owed.get(roll.who, 0) + roll.count
    return [who for lap in range(max(owed.values())) for who, count in owed.items() if count > lap]


def enemies(draft: Draft, command: Enemies) -> Batch:
    scene = draft.meant_scene(command.scene)
    if second_side := scene.kind.sides[1:]:
        people = [who for who in waiting(scene) if scene.sides[who] in second_side]
    else:
        people = [who for who in waiting(scene) if Character(draft, who).npc]
    if not people:
        raise Refusal(f"No enemy is awaited. Waiting for {draft.name_list(waiting(scene))}.")
    if len(command.targets) > len(people):
        raise Refusal(f"That is {len(command.targets)} targets for {draft.name_list(people)}.")
    each, extra = divmod(len(command.faces or people), len(people))
    if extra or not each:
        raise Refusal(f"Give one roll for each of the {len(people)} awaited: {draft.name_list(people)}.")
    acts, spread = [], Spread(scene)
    for index, who in enumerate(people):
        if draft.running(scene.id) and awaited(scene, who):
            faces = command.faces[index * each : (index + 1) * each] if command.faces else None
            if command.targets:
                target: str | None = command.targets[index % len(command.targets)]
            else:
                target = spread.target_for(who, command.action)
            acts.append(act(draft, Act(who, command.action, target, faces=faces)))
    return Batch(acts)


def skip(draft: Draft, command: Skip) -> Batch:
    """A roll that others depend on is made by the referee, unless the skip is forced. Any other is passed."""
    standing_in = [who for who in command.people if _roll_needed(draft, who) and not draft.forced]
    passed = [who for who in command.people if who not in standing_in]
    for who in passed:
        _pass(draft, who)
    acts: list[Act] = []
    for who in standing_in:
        scene = draft.character(who).scene
        for _ in range(sum(roll.count for roll in awaited(scene, who)) if scene else 0):
            if _roll_needed(draft, who) and len(acts) < limits.SCENE_CHARACTERS:
                acts.append(act(draft, _stand_in(draft, who)))
    return Batch(acts, passed)


def _first_awaited(character: Character) -> Awaited | None:
    return next(iter(awaited(scene, character.id)), None) if (scene := character.scene) else None


def _roll_needed(draft: Draft, who: str) -> bool:
    """Whether others depend on a roll that this character can make."""
    character = draft.character(who)
    if draft.ask.owes(who) or (roll := _first_awaited(character)) is None:
        return False
    return not isinstance(roll.step, OwnTurn) and roll.bare_action() is not None


def _stand_in(draft: Draft, who: str) -> Act:
    try:
        prepare(draft, Act(who))
    except NeedsStat:
        draft.warn(f"{draft.name(who)} has not chosen what to roll with, so nothing is added.")
        return Act(who, stat=NO_STAT)
    return Act(who)


def _pass(draft: Draft, who: str) -> None:
    """A turn is a player's own to give up. A roll that they were asked for is not."""
    character = draft.character(who)
    if draft.ask.owes(who) or (scene := character.scene) is None:
        _excuse(draft, character)
        return
    with draft.by_the_rules(who, personal=False):
        # A forced skip is for the scene's sake, and a late roll holds nothing up.
        rolls = [roll for roll in awaited(scene, who) if not (draft.forced and isinstance(roll.step, LateRoll))]
        if not rolls or (_roll_needed(draft, who) and not draft.forced):
            raise Refusal(not_awaited(scene, character, "pass"))
        go_without(draft, scene, rolls[0])


def go_without(draft: Draft, scene: Scene, roll: Awaited) -> None:
    """A turn is passed. A roll that was called for, and could be made, stays owed."""
    stays_owed = roll.is_owed and roll.bare_action() is not None
    draft.tell(facts.Absence(kind="late" if stays_owed else "passed", who=roll.who))
    draft.scene_id = scene.id
    if stays_owed:
        put_off(scene, roll)
    else:
        pass_on(roll)
    advance(draft, scene, may_have_ended=False)


def _excuse(draft: Draft, character: Character) -> None:
    if draft.ask.owes(character.id):
        draft.ask.set_owing(character.id, False)
    elif character.debts:
        character.debts = character.debts[1:]
    else:
        raise Refusal(f"No roll is awaited from {character.name}.")
    draft.tell(facts.Absence(kind="passed", who=character.id))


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
    draft.ask.asker = draft.member if draft.secret else None
    for who in people:
        draft.ask.set_owing(who, True)
    return replace(command, action=name, stat=stat, people=people)
