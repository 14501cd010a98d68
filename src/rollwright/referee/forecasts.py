"""Questions about chance. Each copies what it needs under the table's lock, and works it out afterwards."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from rollwright.analysis.luck import luck_of
from rollwright.analysis.tuner import tune
from rollwright.errors import NotAllowed, Refusal
from rollwright.game import commands as c
from rollwright.game.model.draft import Draft
from rollwright.game.model.records import Character, Scene
from rollwright.game.model.state import State
from rollwright.game.play.attempts import prepare
from rollwright.odds import AT_A_TABLE, AT_LEISURE, dice_odds, move_odds, scene_odds
from rollwright.referee.held import HeldTable
from rollwright.referee.speakers import KEEPER
from rollwright.views.chances import odds as views
from rollwright.views.readers import View

LUCK_ENTRIES = 2_000


def forecast(held: HeldTable, question: c.Question) -> Callable[[], View]:
    match question:
        case c.DiceOdds():
            return lambda: views.roll_reply(question.expression[:80], dice_odds(question.expression))
        case c.ActionOdds():
            return _action(held, question.act)
        case c.Luck():
            return _luck(held, question)
    assert isinstance(question, c.SceneOdds | c.Tune)
    live = held.draft(c.Request(question)).meant_scene(question.scene or held.meant_scene())
    if not held.may_watch(live):
        raise NotAllowed("That scene is in another channel.")
    _check_seen(held, live.present)
    state = _excerpt(held.state, live.members)
    scene = Scene(state, live.id)
    if isinstance(question, c.Tune):
        return lambda: views.tuning_reply(scene, tune(state, scene.id, chance=question.chance, rounds=question.rounds))
    if question.thorough and held.speaker.role != KEEPER:
        raise NotAllowed("Exact odds of a large fight take too long for a shared table. Ask in the terminal.")
    return lambda: views.scene_reply(scene, scene_odds(scene, AT_LEISURE if question.thorough else AT_A_TABLE))


def _check_seen(held: HeldTable, people: list[str]) -> None:
    if hidden := [who for who in people if not held.reader.sees_numbers(Character(held.state, who))]:
        raise NotAllowed(
            f"Those odds would give away what the GM has not revealed about {held.state.name_list(hidden)}."
        )


def _excerpt(state: State, people: list[str]) -> State:
    characters = [Character(state, who) for who in people]
    scenes = {scene.id: scene for character in characters if (scene := character.scene)}
    items = [state.item(name).id for character in characters for name in character.items]
    return state.excerpt(
        [*people, *scenes, *(who for scene in scenes.values() for who in scene.members), *items, "ask"]
    )


def _action(held: HeldTable, act: c.Act) -> Callable[[], View]:
    character = held.state.character(act.who)
    rules = character.rules
    if (
        act.action
        and not (character.scene or act.target)
        and rules.actions[rules.find_action(act.action)].target != "none"
    ):
        act = replace(act, target=act.who)  # Out of a scene, anyone will do as the target.
    habits = [character.target_for(name) for name in rules.actions]
    state = _excerpt(held.state, [act.who, *filter(None, [act.target, *habits])])
    _check_seen(held, [act.who])
    attempt = prepare(Draft(state, c.Request(act)), act, in_turn=False)
    if not attempt.move.action.rolls_dice:
        raise Refusal(f"{attempt.name.capitalize()} rolls no dice, so it has no odds.")
    read = attempt.expression.names.union(*(formula.names for formula in attempt.move.action.formulas))
    reads_target = any(name.startswith("target.") for name in read)
    _check_seen(held, [attempt.target] if attempt.target and reads_target else [])
    title = f"{character.name}, {attempt.name}" + (f" with {attempt.move.stat}" if attempt.move.stat else "")
    return lambda: views.roll_reply(title, move_odds(attempt.stance, attempt.move))


def _luck(held: HeldTable, question: c.Luck) -> Callable[[], View]:
    state = held.known
    people = [state.character(who) for who in question.people] or [c for c in state.characters() if not c.npc]
    _check_seen(held, [character.id for character in people])
    names = {character.id: character.name for character in people}

    def work() -> View:
        entries, rolls = held.log.page(limit=LUCK_ENTRIES), defaultdict(list)
        for entry in entries:
            for roll in entry.rolls if entry.voided_by is None and entry.seen_by is None else ():
                if roll.get("who") in names and not roll.get("shared"):
                    rolls[roll["who"]].append(roll)
        return views.luck_reply(
            {name: luck for who, name in names.items() if (luck := luck_of(rolls[who]))}, len(entries)
        )

    return work
