"""`help`: examples for this table's rules. In its text, the indented lines are the ones that can be typed."""

import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import resources
from typing import Any

from rollwright.game.model.state import State
from rollwright.game.play.awaiting import awaited
from rollwright.lines.completion import key, typed
from rollwright.names import find, identifier, listing, unknown
from rollwright.rules import Rules
from rollwright.rules.parts import Described, Option, Setting
from rollwright.views.guides.card import ability_terms
from rollwright.views.guides.examples import Rehearsal
from rollwright.views.guides.phrases import Phrases

INDENT = "  "
_MOST_LISTED = 30
_MOST_ROLLS_SHOWN = 8


@cache
def _manual() -> dict[str, Any]:
    return tomllib.loads((resources.files(__package__) / "help_pages.toml").read_text(encoding="utf-8"))


def help_topics() -> list[str]:
    return list(_manual()["pages"])


def _played(rehearsal: Rehearsal, templates: Iterable[str]) -> list[str]:
    return [line for template in templates if (line := rehearsal.play(template))]


def _literal(text: str) -> str:
    """A template with no slots."""
    return text.replace("{", "{{").replace("}", "}}")


def _section(heading: str, lines: list[str]) -> list[str]:
    return [heading, *(INDENT + line for line in lines)] if lines else []


def first_lines(state: State) -> list[str]:
    """A few lines that the table would accept now, in this order."""
    scene = state.running(state.last_scene) or next(reversed(state.scenes()), None)
    if asked := next(map(state.character, state.ask.waiting), None):
        rehearsal = Rehearsal(
            state, [state.ask.id, asked.id, *([own.id, *own.members] if (own := asked.scene) else [])]
        )
        name, action = typed(asked.name), state.ask.action
        answers = (_literal(f"{name} {typed(action)}{stat}") for stat in rehearsal.with_stats(asked.id, action))
        return [next(filter(None, map(rehearsal.play, answers)), f"skip {name}")]
    if scene:
        rehearsal = Rehearsal(state, [scene.id, *scene.members])
        rehearsal.rules, rehearsal.actions = scene.rules, list(scene.rules.actions)
        return _played(rehearsal, ["{awaited_roll}"])
    players = state.party()[:2]
    rehearsal = Rehearsal(state, players)
    sheets = [line for line in _manual()["cast"][:2] if not state.find(line.split()[1])][: 2 - len(players)]
    phased = next((scene.turns == "phases" for scene in state.rules.scenes.values()), False)
    foes = [line for line in _manual()["cast"][2:] if phased and not state.find(line.split()[1])]
    start = ["start {start}", "{awaited_roll}"] if foes or not phased else []
    return _played(rehearsal, [*sheets, *foes, "{player} {free_roll}", *start]) or ["status"]


def help_text(state: State, topic: str) -> str:
    rules, pages = state.rules, _manual()["pages"]
    rehearsal = Rehearsal(state)
    cast = _played(rehearsal, _manual()["cast"])
    by_word = {word: name for name, page in pages.items() for word in (*page["words"], name)}
    if topic.casefold() in ("", "help"):
        return "\n".join(_overview(rehearsal, cast))
    if scene := find(topic, rules.scenes):
        lines = _scene_page(rehearsal, scene, state.table.options)
    elif action := rules.action_by_word.get(identifier(topic)):
        lines = _action_page(rehearsal, action)
    elif word := find(topic, by_word):
        lines = _page(rehearsal, pages[by_word[word]]["text"]) + _particulars(state, by_word[word])
    elif identifier(topic) in rules.stat_by_word:
        lines = _particulars(state, "sheets")
    else:
        raise unknown("help on", topic, [*pages, *rules.actions, *rules.scenes, *by_word.keys() - pages.keys()])
    return "\n".join(lines)


def _overview(rehearsal: Rehearsal, cast: list[str]) -> list[str]:
    rules = rehearsal.rules
    return [
        f"{rules.name}. {rules.about}".rstrip(),
        *_section("Make characters:", cast),
        *_section("Roll at any time:", _played(rehearsal, ["Ash {free_roll}"])),
        *_section(
            'Play a scene. The referee rolls, unless you give the dice after "rolled":',
            _played(rehearsal, ["start {start}", "{awaited_roll} rolled {faces}", "{awaited_roll}"]),
        ),
        *_section("See how things stand, and take back a slip:", ["status", "undo"]),
        f"For more, type help and one of: {', '.join(help_topics())}.",
        f"Or an action or scene: {listing(dict.fromkeys([*rules.actions, *rules.scenes]), 'or', _MOST_LISTED)}.",
    ]


def _page(rehearsal: Rehearsal, text: str) -> list[str]:
    sections: list[tuple[str, list[str]]] = []
    for line in text.splitlines():
        if line.startswith(INDENT):
            sections[-1][1].append(line.strip())
        else:
            sections.append((line, []))
    return [
        line
        for heading, templates in sections
        for line in (_section(heading, _played(rehearsal, templates)) if templates else [heading])
    ]


def _particulars(state: State, page: str) -> list[str]:
    """What these rules add to a page."""
    rules = state.rules
    if page == "sheets" and rules.sheet.stats:
        stats = [
            name + (f" ({', '.join(words)})" if (words := [*stat.aliases, *stat.uses, *stat.levels]) else "")
            for name, stat in rules.sheet.stats.items()
        ]
        return [f"{rules.sheet.noun.capitalize()}s: {'; '.join(stats)}.", *_notes(rules.sheet)]
    if page == "options":
        options = {name: option for name, option in rules.table_options.items() if "." not in name}
        return _option_lines(options, {"gm": state.table.has_gm, **state.table.options})
    parts = {"rolls": list(rules.actions), "scenes": list(rules.scenes)}.get(page)
    return [f"Each has a help page: {listing(parts, most=_MOST_LISTED)}."] if parts else []


def _notes(part: Described) -> list[str]:
    advice, rulings = (f"Advice: {text}" for text in part.advice), (f"Ruling: {text}" for text in part.rulings)
    return [" ".join(note.split()) for note in (part.about, *advice, *rulings) if note]


def _option_lines(options: Mapping[str, Option], values: Mapping[str, Setting]) -> list[str]:
    return [
        f"{name}={str(values.get(name, option.default)).lower()}"
        + (f" ({listing(map(str, option.choices), 'or')})" if option.choices else "")
        + (f": {option.about}" if option.about else "")
        for name, option in options.items()
    ]


def _scene_page(rehearsal: Rehearsal, name: str, chosen: Mapping[str, Setting]) -> list[str]:
    rules = rehearsal.rules
    rehearsal.scenes = [name]
    lines = _played(rehearsal, ["start {start}", *["{awaited_roll} rolled {faces}"] * 2])
    options = _option_lines(rules.scenes[name].options, rules.option_values(chosen, name))
    return [f"The scene {name}.", *_section("For example:", lines), *options, *_notes(rules.scenes[name])]


def _action_page(rehearsal: Rehearsal, name: str) -> list[str]:
    rules, action = rehearsal.rules, rehearsal.rules.actions[name]
    wanted = action.follows or name
    rehearsal.actions = [wanted]
    rehearsal.scenes.sort(key=lambda scene: wanted not in rules.scenes[scene].action_names)
    casting = _played(rehearsal, _taking_a_role(rules, action.owners))
    lines = _played(rehearsal, ["Ash {free_roll}"]) or _played_until(rehearsal, wanted)
    lines = [*casting, *lines] if lines else []
    if action.follows and lines:
        lines += _played(rehearsal, ["{player} " + _literal(typed(name))])
    dice = listing((choice.dice.text for choice in action.roll), "or")
    dice = dice or (f"again after {action.follows}" if action.follows else "no dice")
    facts = [f"{term}." for term in ability_terms(action, Phrases(rules, rules.option_values({})))]
    facts += [f"Uses {listing(action.stats, 'or')}."] * bool(action.stats)
    facts += [f"Outcomes: {', '.join(row.name for row in action.outcomes)}."] * bool(action.outcomes)
    facts += [f"{word}=N: {entry.about}".removesuffix(": ") for word, entry in action.inputs.items()]
    return [f"The action {name} rolls {dice}.", *_section("For example:", lines), *facts, *_notes(action)]


def _taking_a_role(rules: Rules, owners: list[str]) -> list[str]:
    """A line after which someone of the cast is allowed an action that is `for` these words."""
    for name, choice in rules.sheet.choices.items():
        for owner in owners:
            if word := find(owner, choice.codes):
                who = "npc Guard 1" if word in choice.gm_only else "sheet Ash"
                return [_literal(f"{who} {key(name)}{typed(word)}")]
    return []


def _played_until(rehearsal: Rehearsal, action: str) -> list[str]:
    """A scene up to the first roll of an action, or nothing if it does not come soon."""
    lines = _played(rehearsal, ["start {start}"])
    for _ in range(_MOST_ROLLS_SHOWN):
        scene = rehearsal.state.running(rehearsal.state.last_scene)
        due = scene and action in awaited(scene)[0].actions
        lines += _played(rehearsal, ["{awaited_roll} rolled {faces}"])
        if due:
            return lines
    return []
