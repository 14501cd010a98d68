"""Scenes that cannot end, or that are over before they begin."""

from collections.abc import Iterator

from rollwright.analysis.checks.rows import in_words
from rollwright.analysis.checks.spans import FAR, MAYBE, NO, YES, Lookup, Span, combine, hull, span_of
from rollwright.analysis.checks.survey import Spans, Survey, lookup, option_spans, setting_spans
from rollwright.game.engine.exchanges import STALEMATE
from rollwright.names import identifier, listing
from rollwright.rules.formulas import Effect
from rollwright.rules.problems import Place, Problem
from rollwright.rules.scenes import SceneRules

# A value that an effect may change: its key, the effect's operator, and the amount.
Change = tuple[str, str, Span]
_BY_HAND = "If players are meant to close it with end, add open_ended = true."


def endless_scenes(survey: Survey) -> Iterator[Problem]:
    rules = survey.rules
    changes: dict[str, set[Change]] = {name: set() for name in rules.actions}
    for place, action in survey.actions():
        names = lookup(survey.throw(action, survey.anyone), roles=survey.anyone)
        changes[str(place[1])] |= _changes(action.all_effects, names)
    for name, scene in rules.scenes.items():
        if early := _over_at_once(survey, ("scenes", name), scene):
            yield early
        elif not scene.open_ended:
            yield from _endless(survey, ("scenes", name), scene, changes)


def _changes(effects: list[Effect], names: Lookup) -> set[Change]:
    return {
        (effect.key, effect.operator, span_of(effect.amount.tree, names))
        for effect in effects
        if not effect.condition or span_of(effect.condition.tree, names) != NO
    }


def _at_start(survey: Survey, character: Spans) -> Spans:
    rules = survey.rules
    tracks = {key: NO if track.list else character[f"start_{key}"] for key, track in rules.track_by_key.items()}
    return character | tracks | dict.fromkeys([*rules.status_by_key, *rules.counter_keys], NO)


def _settled(survey: Survey, values: Spans, options: Spans) -> Spans:
    """The values, with the statuses that may follow from them."""
    statuses = survey.rules.status_by_key
    # One status may set another, so each is taken as possible while they are tested.
    names = lookup(dict.fromkeys(statuses, MAYBE), values, options)
    for key, status in statuses.items():
        begins = span_of(status.when.tree, names).truth if status.when else NO
        values = values | {key: combine(values[key], "or", begins)}
    out = NO
    for key in survey.rules.hindrances.beaten:
        out = combine(out, "or", values[key])
    return values | {"out": out, "standing": combine(YES, "-", out)}


def _for_sides(scene: SceneRules, values: Spans) -> Spans:
    """A side's value is the sum over its members, of whom there is at least one."""
    most = 1 if scene.turns == "alternate" else scene.most - 1
    return {key: combine(span, "*", Span(1, most)) for key, span in values.items()}


def _over_at_once(survey: Survey, place: Place, scene: SceneRules) -> Problem | None:
    rules, options = survey.rules, setting_spans(survey.settings(scene)[0])
    stats = {name: Span(*rules.sheet.limits_of(name)) for name in rules.sheet.stats}
    values = _at_start(survey, survey.character(stats, NO, options))
    values |= {effect.key: survey.anyone.get(effect.key, Span(-FAR, FAR)) for effect in scene.on_start}
    values = _settled(survey, values, options)
    if fallen := [
        name
        for name in rules.statuses
        if identifier(name) in rules.hindrances.beaten and values[identifier(name)] == YES
    ]:
        message = f"Every player is {fallen[0]} from the start. Check its when, and give the track that it reads a max."
        return Problem(("statuses", fallen[0], "when"), message)
    if scene.sides:  # The GM's characters may start otherwise.
        values = {key: span if key in rules.counter_keys else survey.anyone[key] for key, span in values.items()}
    names = lookup(options, {"round": YES}, roles=_for_sides(scene, values))
    for index, ending in enumerate(scene.endings):
        if span_of(ending.when.tree, names).truth == YES:
            message = (
                f'"{ending.when.text}" holds before anyone rolls, so the scene ends at once. Check the comparison.'
            )
            return Problem((*place, "endings", index), message)
    return None


def _endless(survey: Survey, place: Place, scene: SceneRules, by_action: dict[str, set[Change]]) -> Iterator[Problem]:
    rules = survey.rules
    tie = (rules.options | scene.options).get("tie")
    if scene.opposed and (tie.default if tie else scene.tie) == STALEMATE and not scene.endings:
        return
    options = survey.options | option_spans(scene.options)
    over_time = [effect for status in rules.statuses.values() for effect in status.each_turn]
    exchange = lookup(options, {"gap": Span(0, FAR)}, {"margin": Span(0, FAR)} if scene.turns == "together" else {})
    changes = _changes([*scene.on_start, *scene.on_round, *scene.exchange_effects, *over_time], exchange)
    rolled = {*scene.action_names, *(name for name in rules.actions if rules.freedom(name) == "always")}
    waiting = [*rolled, *(rules.action_by_word[key] for key, operator, _ in changes if operator == "owes")]
    while waiting:
        added = by_action[waiting.pop()] - changes
        waiting += [rules.action_by_word[key] for key, operator, _ in added if operator == "owes"]
        changes |= added
    values = _after(survey, changes)
    names = lookup(options, {"round": Span(1, FAR)}, roles=_for_sides(scene, _settled(survey, values, options)))
    if any(span_of(ending.when.tree, names) != NO for ending in scene.endings):
        return
    if _settled(survey, values, options)["out"] != NO:
        return
    if scene.endings:
        read = sorted({name for ending in scene.endings for name in ending.when.names if "." in name})
        stuck = listing(_stuck(survey, name, names(name)) for name in read)
        fix = 'Add an effect that brings one about, such as "winner.score += 1", or correct the ending.'
        if any(name.partition(".")[2] in ("standing", "out", *rules.status_by_key) for name in read):
            fix = "Check that a status has out = true and a when that effects can reach: damage is hp -= 1, down to 0."
        yield Problem((*place, "endings"), f"The scene can never end: {stuck or 'no ending can come true'}. {fix}")
    else:
        fix = 'Add endings = [{ name = "won", when = "winner.score >= 3" }] and an effect that scores.'
        yield Problem(place, f"The scene can never end: it has no endings, and nobody can be put out. {fix} {_BY_HAND}")


def _stuck(survey: Survey, name: str, span: Span) -> str:
    key = name.partition(".")[2]
    if key in ("standing", "out"):
        return f"{name} never changes"
    return f"nobody becomes {key}" if key in survey.rules.status_by_key else f"{name} is always {in_words(span)}"


def _after(survey: Survey, changes: set[Change]) -> Spans:
    """What each value can become, if every change may be made any number of times."""
    rules = survey.rules
    start, players = _at_start(survey, survey.anyone), _at_start(survey, survey.player)
    for key, track in rules.track_by_key.items():
        # A sheet may start a track at its lowest, but a fight that is over before it begins is no way to end one.
        if players[key].high > track.min and not track.start:
            start[key] = start[key].within(track.min + 1, FAR)
        elif not track.max and key not in map(identifier, rules.sheet.stats):
            start[key] = players[key]
    values = dict(start)
    for key, operator, amount in changes:
        if operator == "owes":
            continue
        step = combine(NO, "-", amount) if operator == "-=" else amount
        reached = amount if operator == "=" else Span(-FAR if step.low < 0 else FAR, FAR if step.high > 0 else -FAR)
        widest = survey.anyone.get(key, Span(-FAR, FAR))
        values[key] = hull([values[key], reached]).within(*widest)
        if key in rules.track_by_key and rules.track_by_key[key].list:
            values[key] = widest
    return values
