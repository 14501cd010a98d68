"""Checks that every name in a rules file means something where it stands, so that play never meets an unknown one."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice

from rollwright.dice import Expression
from rollwright.dice.syntax import Chain, Constant, Name, Node, walk
from rollwright.names import fold, identifier, listing, unknown
from rollwright.rules.actions import Action, Outcome
from rollwright.rules.clashes import clashes
from rollwright.rules.formulas import Effect, Formula
from rollwright.rules.parts import Option
from rollwright.rules.problems import Place, Problem
from rollwright.rules.scenes import NOBODY, SceneRules
from rollwright.rules.system import Rules

THROW = frozenset({"total", "face", "dice", "highest", "lowest"})
_STANCE = {"stat", "points", "stat_name"}
_BUILT_IN = {"npc", "out", "standing", "round", "margin", "gap", *_STANCE, *THROW}
_NO_TARGET = 'There is no target here. Give the action target = "enemy", "ally" or "anyone".'
Found = Iterator[Problem]


@dataclass(frozen=True)
class _Context:
    """The names that a formula may read, and the roles that an effect may change."""

    names: frozenset[str]
    roles: tuple[str, ...] = ()
    words: dict[str, list[str]] = field(default_factory=dict)  # names that hold text, with their choices

    def plus(self, names: Iterable[str]) -> "_Context":
        return replace(self, names=self.names.union(names))

    def with_options(self, options: dict[str, Option]) -> "_Context":
        texts = {name: option for name, option in options.items() if isinstance(option.default, str)}
        words = {identifier(n): [fold(str(c)) for c in o.choices or [o.default]] for n, o in texts.items()}
        return replace(self.plus(map(identifier, options)), words=self.words | words)

    def with_roles(self, roles: Iterable[str], keys: Iterable[str]) -> "_Context":
        roles = tuple(map(identifier, roles))
        return replace(self.plus(f"{role}.{key}" for key in keys for role in roles), roles=self.roles + roles)


def check_references(rules: Rules, most: int) -> list[Problem]:
    return list(dict.fromkeys(islice(_Checker(rules).everything(), most)))


def _member(place: Place, kind: str, name: str | None, known: Iterable[str]) -> Found:
    if name is not None and name not in (known := list(known)):
        yield Problem(place, f"{unknown(kind, name, known)}{'' if known else ' Add it, or remove this.'}")


def _unknown_name(name: str, context: _Context) -> str:
    role, _, key = name.rpartition(".")
    if role == "target" and context.roles == ("actor",):
        return _NO_TARGET
    if key == "margin" and "actor" in context.roles:
        return "A margin needs a number to reach: give the action a difficulty. Only outcomes and effects read it."
    if not role and (owned := [f"{owner}.{key}" for owner in context.roles if f"{owner}.{key}" in context.names]):
        return f"Whose {key}? Write {listing(owned, 'or')}."
    if key in THROW and not role and "stat" in context.names:
        return f"{key} is not known until the dice are rolled. Read it in outcomes or effects."
    return str(unknown("name", name, sorted(context.names)))


class _Checker:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.base = _Context(frozenset()).with_options(rules.options)
        self.writable = {*rules.open_tracks, *rules.status_by_key, *rules.counter_keys}
        fixed = {*map(identifier, [*rules.sheet.stats, *rules.sheet.derived, *rules.sheet.choice_words]), "npc"}
        self.own = fixed | {f"max_{key}" for key in rules.open_tracks} | {*rules.open_tracks, *rules.status_by_key}
        self.keys = self.own | self.writable | {"out", "standing"}

    def everything(self) -> Found:
        yield from clashes(self.rules, _BUILT_IN)
        yield from self.sheet()
        for name, action in self.rules.actions.items():
            yield from self.action(("actions", name), action)
            for side, variant in action.sides.items():
                place = ("actions", name, "sides", side)
                yield from _member(place, "side", side, (s for x in self.rules.scenes.values() for s in x.sides))
                if variant.follows != action.follows:
                    yield Problem((*place, "follows"), "follows is the same for every side. Move it to the action.")
                yield from self.action(place, variant)
        for name, scene in self.rules.scenes.items():
            yield from self.turns(("scenes", name), scene)
            yield from self.scene(("scenes", name), scene)

    def formula(self, place: Place, formula: Formula | Expression | None, context: _Context) -> Found:
        if formula is None:
            return
        for name in sorted(formula.names - context.names):
            yield Problem(place, _unknown_name(name, context))
        yield from self.words(place, formula.tree, context)

    def words(self, place: Place, tree: Node, context: _Context) -> Found:
        """Text may only be compared: a word-valued name with one of its choices."""
        compared: set[int] = set()
        for node in walk(tree):
            if isinstance(node, Chain) and node.operators[0] in ("==", "!="):
                for name, word in (node.operands, node.operands[::-1]):
                    if isinstance(name, Name) and name.name in context.words and _is_text(word, context):
                        compared |= {id(name), id(word)}
                        if isinstance(word, Constant) and context.words[name.name]:
                            yield from _member(place, f"{name.name} choice", str(word.value), context.words[name.name])
        if any(_is_text(node, context) and id(node) not in compared for node in walk(tree)):
            yield Problem(place, "Words cannot be counted with. Compare an option with one, as in mode == 'hard'.")

    def effects(self, place: Place, effects: list[Effect], context: _Context) -> Found:
        for index, effect in enumerate(effects):
            here = (*place, index)
            if effect.role == "target" and context.roles == ("actor",):
                yield Problem(here, _NO_TARGET)
            elif effect.role == "actor" and "actor" not in context.roles:
                owned = listing((f"{role}.{effect.key}" for role in context.roles), "or")
                yield Problem(here, f"Whose {effect.key}? Write {owned}.")
            else:
                yield from _member(here, "role", effect.role, context.roles)
            if effect.operator == "owes":
                rolled = [identifier(name) for name, action in self.rules.actions.items() if not action.follows]
                yield from _member(here, "action", effect.key, rolled)
            elif effect.key in self.own - self.writable:
                yield Problem(here, f"{effect.key} is fixed by the sheet. To let it change, make it a track too.")
            else:
                yield from _member(here, "track, status or counter", effect.key, sorted(self.writable))
            if effect.rounds and effect.key in self.writable - self.rules.status_by_key.keys():
                yield Problem(here, f"{effect.key} is no status, and only a status lasts for some rounds.")
            for formula in effect.formulas:
                yield from self.formula(here, formula, context)

    def between_turns(self, place: Place, effects: list[Effect], context: _Context) -> Found:
        yield from self.effects(place, effects, context.with_roles(["actor"], self.keys).plus([*self.keys, "round"]))
        if any(effect.operator == "owes" for effect in effects):
            yield Problem(place, "A round's end cannot call for a roll. Give that roll a phase of its own.")

    def outcomes(self, place: Place, rows: list[Outcome], context: _Context) -> Found:
        for index, row in enumerate(rows):
            for formula in row.formulas:
                yield from self.formula((*place, index), formula, context)
            yield from self.effects((*place, index, "effects"), row.effects, context)

    def sheet(self) -> Found:
        rules, sheet = self.rules, self.rules.sheet
        yield from self.formula(("sheet", "modifier"), sheet.modifier, self.base.plus(["points"]))
        context = self.base.plus([*map(identifier, [*sheet.stats, *sheet.choice_words]), "npc"])
        for name, formula in sheet.derived.items():
            yield from self.formula(("sheet", "derived", name), formula, context)
            context = context.plus([identifier(name)])
        for index, rule in enumerate(sheet.build):
            yield from self.formula(("sheet", "build", index), rule.require, context)
            for stat in rule.stats:
                yield from _member(("sheet", "build", index), "stat", stat, sheet.stats)
        for name, group in sheet.groups.items():
            for stat in group.stats:
                yield from _member(("sheet", "groups", name), "stat", stat, sheet.stats)
        for name, track in rules.tracks.items():
            yield from self.formula(("tracks", name, "max"), track.max, context)
            yield from self.formula(("tracks", name, "start"), track.start, context)
            others = [other for other, each in rules.tracks.items() if other != name and not each.list]
            yield from _member(("tracks", name, "shields"), "track", track.shields, others)
        for name, status in rules.statuses.items():
            yield from self.formula(("statuses", name, "when"), status.when, self.base.plus(self.own))
            yield from self.formula(("statuses", name, "until"), status.until, self.base.plus(self.own))
            yield from self.between_turns(("statuses", name, "each_turn"), status.each_turn, self.base)

    def action(self, place: Place, action: Action) -> Found:
        rules = self.rules
        if action.follows:
            leads = [name for name, other in rules.actions.items() if not other.follows]
            yield from _member((*place, "follows"), "action to follow", action.follows, leads)
            if action.roll or action.outcomes or action.all_effects:
                yield Problem(place, f"It repeats {action.follows}. Remove its own roll, outcomes and effects.")
            return
        if action.roll[-1].when if action.roll else action.outcomes or action.total or not action.effects:
            yield Problem((*place, "roll"), 'Give it a roll that always applies, such as roll = "1d20".')
        for owner in action.owners:
            yield from _member((*place, "for"), "choice", owner, rules.sheet.choice_words)
        stats = [*rules.sheet.stats, *rules.sheet.groups]
        for stat in action.stats:
            yield from _member((*place, "stats"), "stat", stat, stats)
        yield from _member((*place, "stat"), "stat", action.stat, [*(action.stats or stats), "best", "none"])
        for other in action.different_stat_from:
            yield from _member((*place, "different_stat_from"), "action", other, rules.actions)
        roles = ["actor"] if action.target == "none" else ["actor", "target"]
        context = self.base.with_roles(roles, self.keys).plus([*self.keys, *_STANCE, "round"])
        context = replace(context, words=context.words | {"stat_name": [] if rules.sheet.open else [*map(fold, stats)]})
        context = context.plus(f"given {identifier(name)}" for name in action.inputs)
        for name, entry in action.inputs.items():
            yield from self.formula((*place, "inputs", name), entry.default, context)
            if identifier(name) in context.names | _BUILT_IN:
                yield Problem((*place, "inputs", name), f'"{name}" already means something else. Rename the input.')
            context = context.plus([identifier(name)])
        for track, amount in action.cost.items():
            yield from _member((*place, "cost"), "track", identifier(track), rules.open_tracks)
            yield from self.formula((*place, "cost"), amount, context)
        for key, cautions in (("warn", action.warn), ("refuse", action.refuse)):
            for index, caution in enumerate(cautions):
                yield from self.formula((*place, key, index), caution.when, context)
        for index, choice in enumerate(action.roll):
            yield from self.formula((*place, "roll", index), choice.when, context)
            yield from self.formula((*place, "roll", index), choice.dice, context)
        yield from self.formula((*place, "difficulty"), action.difficulty, context)
        context = context.plus(THROW)
        yield from self.formula((*place, "total"), action.total, context)
        if action.difficulty:
            context = context.plus(["margin"])
        elif action.reads == "margin":
            yield Problem((*place, "reads"), "A margin needs a number to reach: give the action a difficulty.")
        yield from self.outcomes((*place, "outcomes"), action.outcomes, context)
        yield from self.effects((*place, "effects"), action.effects, context)
        for outcome, effects in action.on.items():
            yield from _member((*place, "on", outcome), "outcome", outcome, (row.name for row in action.outcomes))
            yield from self.effects((*place, "on", outcome), effects, context)

    def turns(self, place: Place, scene: SceneRules) -> Found:
        rolled = [name for name, action in self.rules.actions.items() if not action.follows]
        for name in scene.action_names:
            key = "opening" if name == scene.opening else "phases" if scene.phases else "actions"
            yield from _member((*place, key), "action", name, rolled)
            if name in rolled and (scene.opposed or key == "opening"):
                action = self.rules.actions[name]
                if any(one.effects and not one.roll for one in (action, *action.sides.values())):
                    yield Problem((*place, key), f"Rolls are compared here, so {name} needs a roll.")
        sides = {"phases": (2,), "against-each": (2,), "in-turn": (0, 2)}.get(scene.turns, (0,))
        if len({*map(identifier, scene.sides)} - {"winner", "loser", "actor", "target", NOBODY}) not in sides:
            need = "needs the names of two sides" if 2 in sides else "has no sides: leave them out"
            yield Problem((*place, "sides"), f'A scene with turns = "{scene.turns}" {need}.')
        if scene.turns == "phases":
            if all(phase.owed for phase in scene.phases) or scene.actions:
                yield Problem((*place, "phases"), "List its actions in phases, at least one of which is not owed.")
            if len({phase.name for phase in scene.phases}) < len(scene.phases):
                yield Problem((*place, "phases"), "Give each phase a name of its own.")
        elif scene.phases or not scene.actions or not all(scene.actions):
            yield Problem((*place, "actions"), 'List its actions, as in actions = ["attack"], and no phases.')
        elif scene.turns in ("alternate", "against-each") and len(scene.actions) != 2:
            yield Problem((*place, "actions"), 'Name an action for each of the two roles: ["attack", "defend"].')
        for index, phase in enumerate(scene.phases):
            yield from _member((*place, "phases", index), "side", phase.side, scene.sides)
        for side in scene.leaving:
            yield from _member((*place, "leaving"), "side", side, scene.sides)
        ties = ["reroll", "stalemate", NOBODY, *(["attacker", "defender"] if scene.turns == "alternate" else [])]
        if scene.turns == "against-each":
            ties = [NOBODY, *scene.sides]
        for key, known in (("tie", ties), ("first", ["named", "coin", *scene.sides])):
            option = scene.options.get(key) or self.rules.options.get(key)
            if option and key in scene.model_fields_set:
                yield Problem((*place, key), f"The option {key} decides this. Remove one of the two.")
            for choice in (option.choices or [option.default]) if option else [getattr(scene, key)]:
                yield from _member((*place, key), f"{key} rule", None if choice is None else str(choice), known)
        stated = scene.tie or "tie" in scene.options | self.rules.options
        if scene.opposed and (scene.on_win or not scene.outcomes) and not stated:
            choices = listing((f'"{tie}"' for tie in ties), "or")
            yield Problem(place, f"It does not say what a tie does. Add tie = {choices}.")
        if not scene.opposed and (scene.on_win or scene.outcomes):
            yield Problem(place, "Its rolls are not compared. Move on_win and outcomes to its actions.")

    def scene(self, place: Place, scene: SceneRules) -> Found:
        base = self.base.with_options(scene.options).plus(["round"])
        starting = base.with_roles(["actor"], self.keys).plus(self.keys)
        yield from self.effects((*place, "on_start"), scene.on_start, starting)
        if any(effect.rounds for effect in scene.on_start):
            yield Problem((*place, "on_start"), "Rounds cannot be counted from a scene's start. Use an opening roll.")
        yield from self.between_turns((*place, "on_round"), scene.on_round, base)
        roles = {"alternate": ["attacker", "defender"], "against-each": scene.sides}.get(scene.turns, [])
        exchange = base.with_roles(["winner", "loser", *roles], self.keys | THROW).plus(["margin", "gap"])
        yield from self.effects((*place, "on_win"), scene.on_win, exchange)
        yield from self.outcomes((*place, "outcomes"), scene.outcomes, exchange)
        for index, ending in enumerate(scene.endings):
            here = (*place, "endings", index)
            yield from _member(here, "side", ending.winner, [*scene.sides, NOBODY])
            roles = scene.sides if ending.winner == NOBODY else [*scene.sides, "winner", "loser"]
            yield from self.formula(here, ending.when, base.with_roles(roles, self.keys))


def _is_text(node: Node, context: _Context) -> bool:
    if isinstance(node, Name):
        return node.name in context.words
    return isinstance(node, Constant) and isinstance(node.value, str)
