"""What may come next in a half-typed table line."""

import re
from collections.abc import Iterable
from itertools import islice

from rollwright import limits
from rollwright.errors import Refusal
from rollwright.game.handlers.items import PROPERTIES
from rollwright.game.model.records import Character
from rollwright.game.model.state import State
from rollwright.game.play.awaiting import awaited, waiting
from rollwright.lines.parser import KEYWORDS
from rollwright.lines.rolls import ITEM_VERBS
from rollwright.lines.words import Words
from rollwright.names import fold, identifier
from rollwright.rules import Rules
from rollwright.rules.parts import Option

_MOST_OFFERED = 50
_MOST_WORDS_COMPLETED = 6
_WORD_START = re.compile(r"^|(?<=[\s=])(?=\S|$)")
_TAKE_ONE_NAME = ("approve", "deny", "invite", "revoke", "rename")
_TAKE_NAMES = ("here", "retire", "reveal", "order", "skip", "leave", "status", "luck")


def typed(name: str) -> str:
    """A name as a line must spell it."""
    return f'"{name}"' if re.search("[:=]", name) else name


def key(name: str) -> str:
    """The left side of KEY=VALUE."""
    return f'"{name}"=' if " " in name else f"{typed(name)}="


def complete(state: State, text: str) -> list[str]:
    """Whole lines: `text` with its last word or name finished. `state` is what the reader knows of."""
    if len(text) > limits.LINE_LENGTH:
        return []
    # The longest fragment is tried first, since a name may be several words.
    for start in [match.start() for match in _WORD_START.finditer(text)][-_MOST_WORDS_COMPLETED:]:
        head, fragment = text[:start], text[start:]
        if fragment.endswith("="):
            continue
        begun = fold(fragment.lstrip('"')) + " " * fragment.endswith(" ")
        try:
            words = Words(head, state)
            offered = dict.fromkeys(_next_words(words) if words.emote is None else ())
        except Refusal:
            continue
        matches = (word for word in offered if fold(word.lstrip('"')).startswith(begun))
        if lines := [head + word for word in islice(matches, _MOST_OFFERED)]:
            return lines
    return []


def _names(state: State, *, mobs: bool = False) -> list[str]:
    """Those who owe a roll come first."""
    scene = state.running(state.last_scene)
    people = [
        *(() if state.ask.secret else state.ask.waiting),
        *(waiting(scene) if scene else ()),
        *state.by_name.values(),
    ]
    names = [name for who in dict.fromkeys(people) if state.find(name := state.name(who))]
    shared = [state.name(next(iter(mob))).rpartition(" ")[0] for mob in state.mobs.values()] if mobs else []
    return [typed(name) for name in (*names, *shared)]


def _last(words: Words, back: int = 1) -> str:
    return fold(words.words[-back].text) if len(words.words) >= back else ""


def _next_words(words: Words) -> Iterable[str]:
    state, rules = words.state, words.state.rules
    while words.accept("force", "secret"):
        pass
    if not words:
        return [*_names(state), *KEYWORDS]
    if _last(words) == "=":
        return _values(state, _last(words, 2))
    if words.name_length(mobs=True) and words.peek() not in KEYWORDS:
        return _after_name(words, [*ITEM_VERBS, "give", "rolled"])
    keyword, everyone = words.accept(*KEYWORDS), [*_names(state, mobs=True), "party"]
    match keyword:
        case "sheet" | "npc" if words:
            tracks = [name for name, track in rules.tracks.items() if track.on_sheet or keyword == "npc"]
            return map(key, [*rules.sheet.stats, *tracks])
        case "sheet" | "npc":
            return (typed(c.name) for c in state.characters() if c.npc == (keyword == "npc"))
        case "plan" | "odds":
            return _after_name(words, []) if words else _names(state)
        case "start" if words:
            kind = words.span(words.longest(set(map(identifier, rules.scenes))))
            options = [n for s, scene in rules.scenes.items() if fold(s) == fold(kind) for n in scene.options]
            return [*everyone, "vs", *map(key, [*options, "first"])]
        case "start":
            return map(typed, rules.scenes)
        case "ask" | "amend" if _last(words) == "with":
            return _stats(rules, None)
        case "ask":
            free = [name for name in rules.actions if rules.freedom(name) != "never"]
            return ["with", "from", *everyone] if words else free
        case "amend":
            return [*rules.actions, "with", "rolled", *_names(state)] if words else []
        case "enemies":
            awaited = [name for scene in rules.scenes.values() for name in scene.action_names]
            return [*_names(state), "rolled"] if words else awaited
        case "set":
            return [*map(key, [*rules.open_tracks, *rules.statuses]), *everyone] if words else everyone
        case "join":
            return [*(side for scene in rules.scenes.values() for side in scene.sides if words), *everyone]
        case "give" | "take":
            return _items(Character(state, words.person())) if words else _names(state)
        case "item":
            return map(key, PROPERTIES) if words else (typed(item.name) for item in state.items())
        case "option":
            return map(key, rules.table_options)
        case "apply":
            return ["to", *_names(state)] if words else ["all"]
        case "link":
            return [*_names(state), "gm"] if _last(words) == "to" else []
        case "end":
            return [] if words else ["winner="]
        case "new":
            return [] if words else ["session"]
        case "help":
            return [] if words else [*rules.actions, *rules.scenes, *KEYWORDS]
    return everyone if keyword in _TAKE_NAMES else _names(state) if keyword in _TAKE_ONE_NAME and not words else []


def _after_name(words: Words, verbs: list[str]) -> Iterable[str]:
    state = words.state
    character = Character(state, words.person())
    rules = character.rules
    if not words:
        dues = awaited(scene, character.id) if (scene := character.scene) else []
        return [*(name for due in dues for name in due.actions), *rules.actions, *verbs]
    if length := words.longest(rules.action_by_word):
        action = rules.actions[rules.find_action(words.take(length))]
        if _last(words) == "with":
            return map(typed, action.stats) if action.stats else _stats(rules, character)
        targets = _names(state) if action.target != "none" and not words else []
        clauses = [*["with"] * action.uses_stat, "rolled", *map(key, action.inputs)]
        return [*targets, *(clause for clause in clauses if clause not in (fold(w.text) for w in words.words))]
    if words.accept("buy"):
        return (typed(item.name) for item in state.items() if item.price is not None)
    if words.accept("give"):
        return _items(character) if words else _names(state)
    return _items(character) if words.accept("use", "drop") else []


def _stats(rules: Rules, character: Character | None) -> list[str]:
    sheet = character.sheet if character and not character.npc else {}
    stats = rules.sheet.stats
    written = [*(name for name in sheet if name in stats), *rules.own_stats(sheet)]
    others = [word for stat in stats.values() for word in (*stat.aliases, *stat.uses)]
    return [typed(name) for name in (*written, *stats, *rules.sheet.groups, *others)]


def _items(character: Character) -> list[str]:
    held = () if character.npc else character.items
    return [typed(name) for name in (*held, *(item.name for item in character.world.items()))]


def _values(state: State, name: str) -> list[str]:
    rules = state.rules
    levels = [level for stat, spec in rules.sheet.stats.items() if fold(stat) == name for level in spec.levels]
    levels += [word for key, choice in rules.sheet.choices.items() if fold(key) == name for word in choice.codes]
    option: Option | None = next((o for known, o in rules.table_options.items() if fold(known) == name), None)
    if identifier(name) in rules.status_by_key or name == "living" or (option and isinstance(option.default, bool)):
        return ["true", "false"]
    if name == "stat":
        return [key(stat).removesuffix("=") for stat in rules.sheet.stats]
    people = _names(state) if name in ("first", "winner") or (option and option.or_name) else []
    return [*levels, *map(str, option.choices if option else ()), *people]
