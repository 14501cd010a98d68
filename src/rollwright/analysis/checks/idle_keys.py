"""Keys that could have no effect where they stand, so that the card would promise what play does not do."""

from collections.abc import Iterator

from rollwright.analysis.checks.survey import Survey
from rollwright.names import identifier
from rollwright.rules import Rules
from rollwright.rules.actions import Action
from rollwright.rules.parts import Part
from rollwright.rules.problems import Place, Problem
from rollwright.rules.scenes import SceneRules
from rollwright.rules.system import HIT_POINTS

_STAT_KEYS = ("stats", "stat", "remember", "different_stat_from")
# A follow-up takes all of these from the roll that it follows.
_BORROWED_KEYS = (
    *_STAT_KEYS,
    "total",
    "target",
    "targets",
    "aim",
    "bonuses",
    "inputs",
    "difficulty",
    "reads",
    "warn",
    "refuse",
)
_READS_NO_STAT = 'The roll reads no stat. Add it, as in roll = "1d20 + stat", or remove this.'
# A key, and why it would do nothing.
Reasons = Iterator[tuple[str, str]]


def idle_keys(survey: Survey) -> Iterator[Problem]:
    rules = survey.rules
    for name, action in rules.actions.items():
        yield from _given(("actions", name), action, _idle_in_action(rules, action))
        yield from _given(("actions", name), action, _idle_in_ability(rules, name, action))
        yield from _unaffordable(survey, ("actions", name, "cost"), action)
    for name, scene in rules.scenes.items():
        yield from _given(("scenes", name), scene, _idle_in_scene(scene))
        yield from _owed_for_nothing(rules, ("scenes", name), scene)


def _given(place: Place, part: Part, reasons: Reasons) -> Iterator[Problem]:
    for key, reason in reasons:
        if getattr(part, key) != type(part).model_fields[key].get_default():
            written = type(part).model_fields[key].alias or key
            yield Problem((*place, written), f"{written} would do nothing. {reason}")


def _idle_in_action(rules: Rules, action: Action) -> Reasons:
    if action.follows:
        for key in (*_BORROWED_KEYS, "free"):
            yield key, f"This roll repeats {action.follows}, so set it there."
        return
    variants = [action, *action.sides.values()]
    if not any(variant.uses_stat for variant in variants):
        for key in _STAT_KEYS:
            yield key, _READS_NO_STAT
    if all(variant.target == "none" for variant in variants):
        yield "aim", 'Give the action target = "enemy", "ally" or "anyone".'
    elif HIT_POINTS not in rules.track_by_key:
        yield "aim", f"The weakest is whoever has the least {HIT_POINTS}, so add a track of that name."
    if not any(row.low or row.high for variant in variants for row in variant.outcomes):
        yield "reads", "It says what from and to test, and no outcome has either."


def _idle_in_ability(rules: Rules, name: str, action: Action) -> Reasons:
    scenes = [scene for scene in rules.scenes.values() if name in scene.action_names]
    if action.follows or name in rules.owed_actions:
        for key in ("owners", "cost", "uses", "cooldown", "takes_turn"):
            yield key, "This roll is not chosen, but follows from another. Set it on that one."
    elif not scenes or rules.freedom(name) != "never":
        yield "cooldown", "Rounds pass only in a scene. List the action in one, and leave out free."
        yield "takes_turn", "Only an action that a scene lists takes a turn."
    elif any(scene.opposed for scene in scenes):
        yield "takes_turn", "Where rolls are compared, everyone makes exactly one."
    if not action.uses:
        yield "per", "Say how many uses it has, as in uses = 1."
    if action.target in ("none", "anyone"):
        yield "targets", 'Give the action target = "enemy" or "ally".'


def _unaffordable(survey: Survey, place: Place, action: Action) -> Iterator[Problem]:
    for track, amount in action.cost.items():
        most = survey.player[f"max_{identifier(track)}"].high
        if not amount.names and int(amount.evaluate({})) > most:
            yield Problem(
                place, f"No player can afford it: {track} is at most {most}. Lower the cost, or raise the max."
            )


def _idle_in_scene(scene: SceneRules) -> Reasons:
    if scene.turns != "against-each":
        yield "shared_die", 'Only a scene with turns = "against-each" shares a die.'
    if not scene.opposed:
        yield "tie", "The rolls of this scene are not compared, so none can tie. Remove it."
    if scene.opening:
        yield "first", "The opening roll decides who starts. Remove one of the two."
    if scene.turns == "alternate":
        for key in ("fewest", "most"):
            if getattr(scene, key) > 2:
                yield key, 'A scene with turns = "alternate" is for two. For more, use "together" or "in-turn".'


def _owed_for_nothing(rules: Rules, place: Place, scene: SceneRules) -> Iterator[Problem]:
    """A roll that is called for is made alone. One that only counts when it is compared would do nothing."""
    if not scene.opposed:
        return
    compared = {name for role in scene.actions for name in role}
    for effect in rules.effects_in(scene):
        name = rules.action_by_word[effect.key] if effect.operator == "owes" else ""
        if name in compared and not rules.actions[name].all_effects:
            reason = f"Nobody rolls against that {name}. Call for an action with effects of its own, such as damage."
            key = "on_win" if effect in scene.on_win else "outcomes" if effect in scene.exchange_effects else "actions"
            yield Problem((*place, key), f'"{effect.text}" would do nothing. {reason}')
