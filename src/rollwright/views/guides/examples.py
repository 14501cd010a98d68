"""Example lines for any rules. Each is played on a scratch table first, so none that is shown would be refused."""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice, product
from string import Formatter

from rollwright.errors import Refusal
from rollwright.game import commands as c
from rollwright.game.handlers.decide import HANDLERS, decide
from rollwright.game.model.draft import Draft
from rollwright.game.model.entries import Entry
from rollwright.game.model.records import Character
from rollwright.game.model.state import State
from rollwright.game.play.awaiting import awaited
from rollwright.lines import parse_line
from rollwright.lines.completion import key, typed
from rollwright.rules import Rules
from rollwright.rules.system import HIT_POINTS

_MOST_TRIES = 300
_REPORTED = " rolled {faces}"


class Rehearsal:
    """A copy of a table's rules and of some of its `subjects`, on which templates are filled in and played.

    A template's slots are the keys of `_SLOTS`, and `{faces}` at its end. `actions` and `scenes` may be narrowed.
    """

    def __init__(self, state: State, subjects: Iterable[str] = ()) -> None:
        self.state, self.rules = state.excerpt(subjects), state.rules
        self.state.last_scene = next((scene.id for scene in self.state.scenes()), None)
        self.actions, self.scenes = list(self.rules.actions), list(self.rules.scenes)
        self.last_roll: Entry | None = None
        self._random = random.Random(5)

    def _dice(self, count: int, low: int, high: int) -> list[int]:
        return [self._random.randint(low, high) for _ in range(count)]

    def play(self, template: str) -> str | None:
        """The first way to fill in the template that the table accepts."""
        stem = template.removesuffix(_REPORTED)
        slots = list(dict.fromkeys(slot for _, slot, _, _ in Formatter().parse(stem) if slot))
        for values in islice(product(*(_SLOTS[slot](self) for slot in slots)), _MOST_TRIES):
            line = stem.format_map(dict(zip(slots, values, strict=True))).rstrip()
            try:
                entry = self._decide(line)
                if entry and entry.rolls and stem != template:
                    line += f" rolled {_faces(entry)}"
                    entry = self._decide(line)
            except Refusal:
                continue
            if entry:
                self.state.apply(entry)
                self.last_roll = entry if entry.rolls else self.last_roll
            return line
        return None

    def _decide(self, line: str) -> Entry | None:
        request = parse_line(line, self.state)
        command = request.command
        if isinstance(command, c.InScene):
            command = replace(command, scene=self.state.last_scene)
        return decide(Draft(self.state, request, self._dice), command) if type(command) in HANDLERS else None

    def names(self, *, npc: bool) -> list[str]:
        return [typed(character.name) for character in self.state.characters() if character.npc == npc]

    @cached_property
    def sheets(self) -> list[str]:
        return list(dict.fromkeys(_sheet_text(self.rules, values) for values in _spreads(self.rules)))

    def with_stats(self, who: str, action: str) -> list[str]:
        """No stat first, as the default is what most rolls use."""
        spec = self.rules.actions[action]
        character = Character(self.state, who)
        sheet = [name for name in character.sheet if name in self.rules.sheet.stats and not character.npc]
        stats = spec.stats or [*sheet, *self.rules.sheet.stats] or ["none"]
        return ["", *(f" with {typed(stat)}" for stat in stats[:8] if spec.uses_stat)]

    def awaited_rolls(self) -> Iterator[str]:
        scene = self.state.running(self.state.last_scene)
        for due in awaited(scene)[:1] if scene else ():
            wanted = [name for name in due.actions if name in self.actions] or due.actions
            action = due.likely_action if due.likely_action in wanted else wanted[0]
            for stat in self.with_stats(due.who, action):
                yield f"{typed(self.state.name(due.who))} {typed(action)}{stat}"

    def free_rolls(self) -> Iterator[str]:
        """What follows a name, with a stat where the action takes one."""
        who = next((character.id for character in self.state.characters()), "")
        for action in self.actions:
            if self.rules.freedom(action) != "never":
                plain, *stats = self.with_stats(who, action)
                usual = self.rules.actions[action].stat not in (None, "none")
                yield from (typed(action) + stat for stat in ([plain, *stats] if usual else [*stats, plain]))

    def starts(self) -> Iterator[str]:
        players, npcs = self.names(npc=False), self.names(npc=True)
        for name in self.scenes:
            kind, everyone = self.rules.scenes[name], [*players, *npcs]
            # With a coin, the examples after this one could not say who is awaited.
            first = f" first={everyone[0]}" if everyone and kind.first == "coin" and kind.turns != "together" else ""
            if kind.turns == "phases" and npcs:
                foes = typed(npcs[0].rpartition(" ")[0]) if len(self.state.mobs) == 1 else npcs[0]
                yield f"{typed(name)} {' '.join(players)} vs {foes}{first}"
            joiner = " vs " if kind.sides and kind.fewest == 2 else " "
            yield f"{typed(name)} {joiner.join(everyone[: kind.fewest])}{first}"


def _faces(entry: Entry) -> str:
    return " ".join(str(face) for roll in entry.rolls if not roll.get("shared") for face in roll["faces"])


def _amendment(rehearsal: Rehearsal) -> list[str]:
    """The last roll again, with another first face."""
    if (entry := rehearsal.last_roll) is None or not entry.rolls[0]["faces"]:
        return []
    faces, (_, low, high, *_) = entry.rolls[0]["faces"], entry.rolls[0]["dice"][0]
    faces = [middle if (middle := (low + high) // 2) != faces[0] else low, *faces[1:]]
    return [f"rolled {' '.join(map(str, faces))}"]


def _spreads(rules: Rules) -> Iterator[dict[str, int]]:
    """Sheets that keep within each stat's bounds and every budget. Other build rules are met by trying many."""
    sheet, shuffler = rules.sheet, random.Random(5)
    choices: dict[str, list[int]] = {}
    for name, stat in sheet.stats.items():
        low = next(bound for bound in (stat.min, sheet.min, stat.default - 10) if bound is not None)
        high = next(bound for bound in (stat.max, sheet.max, max(stat.default, low) + 100) if bound is not None)
        choices[name] = sorted(stat.levels.values()) or list(range(max(low, stat.default - 100), high + 1)[:300])
    if not all(choices.values()):
        return
    # Stats that an action insists on come first. Points that are not the modifier itself usually run higher.
    order = list(dict.fromkeys([*(stat for action in rules.actions.values() for stat in action.stats), *choices]))
    steps = [2, 1] if sheet.modifier.text == "points" else [10, 6]
    for attempt in range(_MOST_TRIES // 3):
        if attempt < 2:
            raises = dict(zip(order[attempt:], steps, strict=False))
        else:
            raises = {name: shuffler.randint(-attempt // 20, 3 + attempt // 10) for name in choices}
        values = {
            name: _closest(choices[name], sheet.stats[name].default + raises.get(name, 0))
            for name in order
            if name in choices
        }
        for rule in sheet.build:
            for name in reversed(rule.stats or list(choices)):
                total = sum(values[stat] for stat in rule.stats or choices)
                goal = rule.exactly if rule.exactly is not None else total
                goal = max(goal, rule.at_least) if rule.at_least is not None else goal
                goal = min(goal, rule.at_most) if rule.at_most is not None else goal
                values[name] = _closest(choices[name], values[name] + goal - total)
        yield values


def _closest(choices: list[int], wish: int) -> int:
    return min(choices, key=lambda choice: abs(choice - wish))


def _sheet_text(rules: Rules, values: dict[str, int]) -> str:
    pairs = []
    for name, value in values.items():
        stat = rules.sheet.stats[name]
        if value != stat.default:
            level = next((word for word, number in stat.levels.items() if number == value), str(value))
            pairs.append(key(name) + key(level).removesuffix("="))
    return " ".join(pairs)


def _options(rehearsal: Rehearsal) -> Iterator[str]:
    for name, option in [*rehearsal.rules.options.items(), *rehearsal.rules.table_options.items()]:
        if name != "gm":
            others = [True] if isinstance(option.default, bool) else [v for v in option.choices if v != option.default]
            yield f"{key(name)}{str((others or [option.default])[0]).lower()}"


_SLOTS: dict[str, Callable[[Rehearsal], Iterable[str]]] = {
    "sheet": lambda r: r.sheets,
    "other_sheet": lambda r: [*r.sheets[1:], *r.sheets[:1]],
    "npc_sheet": lambda r: [f"{HIT_POINTS}=4"] * (HIT_POINTS in r.rules.tracks) + r.sheets[:1],
    "extras": lambda r: [str(max([2, *(scene.fewest - 2 for scene in r.rules.scenes.values())]))],
    "player": lambda r: r.names(npc=False),
    "stat": lambda r: [key(stat).removesuffix("=") for stat in r.rules.sheet.stats][:1],
    "track": lambda r: [key(name).removesuffix("=") for name, track in r.rules.tracks.items() if not track.list],
    "status": lambda r: [key(name) for name in r.rules.statuses],
    "free_roll": Rehearsal.free_rolls,
    "awaited_roll": Rehearsal.awaited_rolls,
    "start": Rehearsal.starts,
    "amendment": _amendment,
    "option": _options,
}
