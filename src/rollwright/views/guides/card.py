"""The rules card: a system on one screen, generated from its file."""

import html
import re
from collections.abc import Iterator, Mapping
from typing import Literal

from rollwright.names import counted, identifier, listing
from rollwright.rules import Rules
from rollwright.rules.actions import Action
from rollwright.rules.parts import Described, Setting
from rollwright.rules.problems import one_line
from rollwright.rules.scenes import SceneRules
from rollwright.rules.sheet import Stat, Status
from rollwright.views.guides.phrases import Phrases

Style = Literal["text", "markdown", "html"]
# A term, and the sentences about it.
Item = tuple[str, list[str]]
Sections = dict[str, list[Item]]

RULINGS = "Rulings (ours, not the community's)"
_TURNS = {
    "alternate": "Roles alternate: {0} against {1}",
    "together": "All roll {all} at once",
    "against-each": "One rolls {0} against each other's {1}",
    "in-turn": "Each in turn rolls {all}",
}
_TIES = {"reroll": "are rolled again", "stalemate": "end it in a stalemate", "nobody": "do nothing"}
_RESETS = {"session": "each session", "scene": "each scene", "round": "each round"}


def rules_card(
    rules: Rules, options: Mapping[str, Setting] | None = None, style: Style = "text", *, notes: bool = True
) -> str:
    """`options` are those that a table has chosen. Without `notes`, advice and rulings are left out."""
    chosen = options or {}
    phrases = Phrases(rules, rules.option_values(chosen))
    sections: Sections = {
        "Characters": list(_characters(rules, phrases)),
        "Actions": _joined(_actions(rules, phrases)),
        "Scenes": [(name, list(_scene(rules, name, scene, chosen))) for name, scene in rules.scenes.items()],
        "Options": [
            (f"{name}={_setting(chosen.get(name, option.default))}", [option.about, _choices(option.choices)])
            for name, option in rules.options.items()
        ],
    }
    if notes:
        parts = list(_parts(rules))
        sections["Advice"] = _gathered((name, part.advice) for name, part in parts)
        sections[RULINGS] = _gathered((name, part.rulings) for name, part in parts)
    lines = {
        heading: [(one_line(term), _sentences(sentences)) for term, sentences in items]
        for heading, items in sections.items()
        if items
    }
    render = {"text": _text, "markdown": _markdown, "html": _html}[style]
    return render(one_line(rules.name), one_line(rules.about), lines)


def _sentences(sentences: list[str]) -> str:
    ended = [text if text.endswith((".", "?", "!")) else f"{text}." for text in filter(None, map(str.strip, sentences))]
    return one_line(" ".join(ended))


def _joined(items: Iterator[Item]) -> list[Item]:
    """Items that say the same thing share a line."""
    names: dict[tuple[str, ...], list[str]] = {}
    for name, sentences in items:
        names.setdefault(tuple(sentences), []).append(name)
    return [(", ".join(terms), list(sentences)) for sentences, terms in names.items()]


def _gathered(items: Iterator[Item]) -> list[Item]:
    notes: dict[str, list[str]] = {}
    for name, sentences in items:
        notes.setdefault(name, []).extend(sentences)
    return [(name, sentences) for name, sentences in notes.items() if sentences]


def _parts(rules: Rules) -> Iterator[tuple[str, Described]]:
    yield "general", rules
    yield from rules.options.items()
    yield from (("sheet", part) for part in (rules.sheet, *rules.sheet.stats.values()))
    for section in (rules.tracks, rules.statuses, rules.actions, rules.scenes):
        yield from section.items()
    for name, action in rules.actions.items():
        for variant in action.sides.values():
            own = {
                "advice": set(variant.advice) - {*action.advice},
                "rulings": set(variant.rulings) - {*action.rulings},
            }
            yield name, Described(about="", advice=sorted(own["advice"]), rulings=sorted(own["rulings"]))
    yield from ((name, option) for name, scene in rules.scenes.items() for option in scene.options.values())
    yield "pouch", rules.pouch


def _setting(value: Setting) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def _choices(choices: list[int | str]) -> str:
    return f"Choose {listing(map(str, choices), 'or')}" if choices else ""


def _limits(low: int | None, high: int | None) -> str:
    if low is None:
        return "" if high is None else f"up to {high}"
    return f"{low} or more" if high is None else f"{low} to {high}"


def _stat(name: str, stat: Stat) -> str:
    details = "; ".join(filter(None, [", ".join(stat.levels) or _limits(stat.min, stat.max), ", ".join(stat.uses)]))
    return f"{name} ({details})" if details else name


def _characters(rules: Rules, phrases: Phrases) -> Iterator[Item]:
    sheet = rules.sheet
    if sheet.stats or sheet.open:
        names = [*(_stat(name, stat) for name, stat in sheet.stats.items()), *["any others"] * sheet.open]
        sentences = [listing(names, most=len(names))]
        sentences += [f"Each is {limits}"] if (limits := _limits(sheet.min, sheet.max)) else []
        for rule in sheet.build:
            bounds = [("", rule.exactly), ("at least ", rule.at_least), ("at most ", rule.at_most)]
            if sums := [f"{words}{bound}" for words, bound in bounds if bound is not None]:
                sentences.append(f"{listing(rule.stats) or 'They'} add up to {listing(sums)}")
            if rule.require:
                sentences.append(rule.message or f"Needs {phrases.say(rule.require.tree)}")
        if sheet.modifier.text != "points":
            sentences.append(f"A roll adds {phrases.say(sheet.modifier.tree)}")
        yield f"{sheet.noun}s", sentences
    for name, choice in sheet.choices.items():
        for_the_gm = f"The GM's characters may also be {listing(choice.gm_only, 'or')}" if choice.gm_only else ""
        yield name, [listing([f"{choice.of[0]} (the usual)", *choice.of[1:]], "or"), for_the_gm, choice.about]
    yield from ((name, [phrases.say(formula.tree)]) for name, formula in sheet.derived.items())
    for name, track in rules.tracks.items():
        top = phrases.say(track.max.tree) if track.max else "the sheet's" if name in sheet.stats else ""
        start = f"Starts at {phrases.say(track.start.tree)}" if track.start else ""
        start = start or ("Starts at the sheet's" if track.max and name in sheet.stats else "")
        reset = f"Resets {_RESETS[track.reset]}" if track.reset in _RESETS else ""
        shield = f"Takes losses before {track.shields} does" if track.shields else ""
        if any(sentences := [f"Up to {top}" if top else "", start, reset, shield, track.about]):
            yield track.label or name, sentences
    for name, status in rules.statuses.items():
        tests = [
            f"{word} {phrases.say(f.tree)}" for word, f in (("When", status.when), ("Ends when", status.until)) if f
        ]
        if any(sentences := [*tests, _hindrance(rules, identifier(name)), *_workings(status, phrases), status.about]):
            yield name, sentences
    if rules.pouch.about:
        yield "pouch", [rules.pouch.about]


def _workings(status: Status, phrases: Phrases) -> Iterator[str]:
    if status.each_turn:
        yield f"As each of their turns ends, {phrases.effects(status.each_turn).replace('roller ', '')}"
    if status.taunts:
        yield "Must attack whoever put it on, while they stand"
    if status.advantage:
        yield f"Their next d{status.advantage} is rolled twice, and the higher counts"


def ability_terms(action: Action, phrases: Phrases) -> Iterator[str]:
    if action.owners:
        yield f"For: {listing(action.owners, 'or')}"
    if action.cost:
        yield f"Costs {listing(f'{phrases.say(amount.tree)} {track}' for track, amount in action.cost.items())}"
    if action.uses:
        yield f"{counted(action.uses, 'use')} a {action.per}"
    if action.cooldown:
        yield f"Cooldown {action.cooldown}"
    if not action.takes_turn:
        yield "Takes no turn"
    if action.targets != 1:
        people = "enemies" if action.target == "enemy" else "allies"
        yield f"On all {people}" if action.targets == "all" else f"On up to {action.targets} {people}"


def _hindrance(rules: Rules, key: str) -> str:
    hindrances = rules.hindrances
    ways = {
        "loses their turns": hindrances.loses_turns,
        "cannot be attacked": hindrances.untargetable,
        "counts as beaten": hindrances.beaten,
    }
    said = [words for words, keys in ways.items() if key in keys]
    return "Out of the fight" if len(said) == len(ways) else listing(said).capitalize()


def _actions(rules: Rules, phrases: Phrases) -> Iterator[Item]:
    """An ability that is read as an earlier action is does not repeat its outcomes."""
    first_with: dict[str, str] = {}
    for name, action in rules.actions.items():
        sentences = list(_action(action, phrases))
        for results in _results(action, phrases) if action.outcomes and not action.effects else ():
            if (earlier := first_with.setdefault(results, name)) != name and action.owners:
                sentences[sentences.index(results)] = f"Outcomes as for {earlier}"
        yield name, sentences


def _action(action: Action, phrases: Phrases) -> Iterator[str]:
    if action.follows:
        yield from (f"A second {action.follows}; the better result counts", action.about)
        return
    own = [*ability_terms(action, phrases), _roll(action, phrases), *_results(action, phrases)]
    yield from own
    if action.aim == "weakest":
        yield "The usual target has the fewest hit points"
    for name, entry in action.inputs.items():
        yield f"{name}=N: {entry.about}" if entry.about else f"Takes {name}=N"
    yield from (f"Not with a {phrases.rules.sheet.noun} used to {other}" for other in action.different_stat_from)
    for side, variant in action.sides.items():
        changed = [_roll(variant, phrases), *_results(variant, phrases)]
        if variant.all_effects == variant.effects and action.all_effects != action.effects:
            changed = [changed[0], phrases.effects(variant.effects) or "no effects"]
        if differs := [text for text in changed if text not in own]:
            yield f"For the {side} instead: {'. '.join(differs)}"


def _roll(action: Action, phrases: Phrases) -> str:
    if not action.roll:
        return "No roll"
    rolls = [
        phrases.say(choice.dice.tree) + (f" if {phrases.say(choice.when.tree)}" if choice.when else "")
        for choice in action.roll
        if not phrases.never(choice.when)
    ]
    usual = action.stats or ([action.stat] if action.stat and action.stat not in ("best", "none") else [])
    stats = f" ({'' if action.stats else 'usually '}{listing(usual, 'or')})" if usual else ""
    counted = f", counting {phrases.say(action.total.tree)}" if action.total else ""
    against = f", to reach [{phrases.say(action.difficulty.tree)}]" if action.difficulty else ""
    return f"{', else '.join(rolls)}{stats}{counted}{against}"


def _results(action: Action, phrases: Phrases) -> Iterator[str]:
    if effects := phrases.effects(action.effects):
        yield f"Then {effects}"
    rows = [phrases.row(row, action.on.get(row.name, [])) for row in action.outcomes if not phrases.never(row.when)]
    if rows:
        yield f"{'' if action.reads == 'total' else f'By {action.reads}, '}{' | '.join(rows)}"


def _scene(rules: Rules, name: str, scene: SceneRules, chosen: Mapping[str, Setting]) -> Iterator[str]:
    settings = rules.option_values(chosen, name)
    phrases = Phrases(rules, settings)
    roles = [listing(role, "or") for role in scene.actions]
    if scene.opening:
        yield f"The highest {scene.opening} roll starts"
    if scene.turns == "phases":
        yield ", then ".join(f"{phase.name} ({listing(phase.actions, 'or')})" for phase in scene.phases)
    else:
        yield _TURNS[scene.turns].format(*roles, all=listing(roles, "or"))
    if effects := phrases.effects(scene.on_win):
        yield f"Higher wins: {effects}"
    if rows := [phrases.row(row, []) for row in scene.outcomes if not phrases.never(row.when)]:
        yield f"By margin, {' | '.join(rows)}"
    if effects := phrases.effects(scene.on_round):
        yield f"As each round ends: {effects}"
    if scene.opposed and (tie := settings.get("tie", scene.tie)):
        yield f"Ties {_TIES.get(str(tie), f'go to the {tie}')}"
    ends = [f"{end.name} when {phrases.say(end.when.tree)}" for end in scene.endings if not phrases.never(end.when)]
    yield f"Ends: {'; '.join(ends)}" if ends else "Ends when called off" if scene.open_ended else "Last standing wins"
    if scene.options:
        yield "Options: " + ", ".join(f"{key}={_setting(settings[key])}" for key in scene.options)


Lines = Mapping[str, list[tuple[str, str]]]


def _text(name: str, about: str, sections: Lines) -> str:
    lines = [f"{name}: {about}" if about else name]
    for heading, items in sections.items():
        lines += [heading.upper() if heading != RULINGS else heading.replace("Rulings", "RULINGS")]
        lines += [f"  {term}: {text}" for term, text in items]
    return "\n".join(lines)


def _markdown(name: str, about: str, sections: Lines) -> str:
    def plain(text: str) -> str:
        # The invisible space keeps a stranger's file from pinging anyone.
        return re.sub(r"([\\*_~`|\[\]<>#])", r"\\\1", text).replace("@", "@\u200b")

    lines = [f"## {plain(name)}", *[plain(about)] * bool(about)]
    for heading, items in sections.items():
        lines += [f"### {heading}", *(f"- **{plain(term)}**: {plain(text)}" for term, text in items)]
    return "\n".join(lines)


def _html(name: str, about: str, sections: Lines) -> str:
    parts = [f"<h2>{html.escape(name)}</h2>", *[f"<p>{html.escape(about)}</p>"] * bool(about)]
    for heading, items in sections.items():
        entries = "".join(f"<dt>{html.escape(term)}</dt><dd>{html.escape(text)}</dd>" for term, text in items)
        parts.append(f"<h3>{html.escape(heading, quote=False)}</h3><dl>{entries}</dl>")
    return '<section class="rules-card">\n{}\n</section>'.format("\n".join(parts))
