"""Positions that legal play can reach, and the dice worth trying in them."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from rollwright import limits
from rollwright.dice import Expression, Roll
from rollwright.dice.pools import Dice
from rollwright.dice.values import Mask, Value
from rollwright.game.engine.board import ROUND, SCENE, Board, Who, someone
from rollwright.game.engine.effects import Scope, Term, played_by
from rollwright.names import identifier
from rollwright.rules import Rules
from rollwright.rules.actions import Action
from rollwright.rules.parts import Setting
from rollwright.rules.scenes import SceneRules
from rollwright.rules.system import formula_options

ACTOR, OTHER = "actor", "other"
_EVERY_STEP, _RANDOM_ROLLS, _MIXED = 60, 6, 60


@dataclass(frozen=True)
class Situation:
    settings: Mapping[str, Setting]
    sheets: Mapping[str, Mapping[str, int]]
    shift: int = 0
    """Seeds the tracks and inputs. With 0 they are as they start."""


class TrialBoard(Board):
    def __init__(self, rules: Rules, situation: Situation) -> None:
        self.rules, self.situation, self.options = rules, situation, formula_options(situation.settings)
        self.profiles = {
            who: rules.profile(sheet, situation.settings, False) for who, sheet in situation.sheets.items()
        }
        self.values: dict[tuple[Who, str], int] = {(SCENE, ROUND): 1}
        chance = random.Random(situation.shift)
        for who, profile in self.profiles.items():
            for key, track in rules.track_by_key.items():
                start, top = profile[f"start_{key}"], profile[f"max_{key}"]
                others = [track.min, track.min + 1, start + 1, top if top < limits.SHEET_NUMBER else start]
                self.values[who, key] = min(chance.choice([start, *others]), top) if situation.shift else start
            self.settle(who)
        self.start = dict(self.values)

    def begin(self, scene: SceneRules) -> None:
        for who in self.profiles:
            Scope(self, {"actor": played_by(who)}).apply([(scene.on_start, True)])
        self.start = dict(self.values)

    def restart(self) -> None:
        self.values = dict(self.start)

    def get(self, who: Who, key: str) -> int:
        return self.values.get((who, key), 0)

    def put(self, who: Who, key: str, value: Value, where: Mask = True) -> None:
        if where:
            self.values[who, key] = int(value)

    def has(self, who: Who, key: str) -> bool:
        return bool(self.get(who, key))

    def mark(self, who: Who, key: str, mask: Mask, where: Mask = True) -> None:
        self.put(who, key, int(mask), where)

    def change_list(self, who: Who, key: str, operator: str, amount: Value, where: Mask) -> None:
        """A list is left as it is: what one holds cannot make a later formula of the same roll fail."""

    def owe(self, who: Who, action: str, against: Who | None, where: Mask) -> None:
        """Each action is tried on its own."""

    def profile(self, who: Who, key: str) -> int:
        return self.profiles[someone(who)][key]

    def own_points(self, who: Who, stat: str) -> int:
        return self.situation.sheets[someone(who)].get(stat, 0)

    def stat_names(self, who: Who) -> Iterable[str]:
        return self.situation.sheets[someone(who)]


def situations(settings: Sequence[Mapping[str, Setting]], sheets: Sequence[Mapping[str, int]]) -> Iterator[Situation]:
    """The plainest first, then one thing changed at a time, then mixtures."""
    plain = Situation(settings[0], dict.fromkeys((ACTOR, OTHER), sheets[0]))
    yield from (replace(plain, settings=chosen) for chosen in settings)
    for sheet in sheets[1:]:
        yield replace(plain, sheets={ACTOR: sheet, OTHER: sheets[0]})
        yield replace(plain, sheets={ACTOR: sheets[0], OTHER: sheet})
    chance = random.Random(0)
    for shift in range(1, _MIXED):
        yield Situation(chance.choice(settings), {who: chance.choice(sheets) for who in (ACTOR, OTHER)}, shift)


def stats_for(action: Action, sheet: Mapping[str, int]) -> list[str | None]:
    """The stats with the fewest and the most points of those that it may be rolled with."""
    names = action.stats or list(sheet)
    if not (action.uses_stat and names):
        return [None]
    ranked = sorted(names, key=lambda name: sheet.get(name, 0))
    return [*dict.fromkeys([ranked[0], ranked[-1]]), *[None] * (action.stat == "none")]


def inputs_for(action: Action, shift: int) -> dict[str, int]:
    chance = random.Random(shift)
    typed = {}
    for name, entry in action.inputs.items() if shift else ():
        numbers = [number for number in (entry.min, entry.max, 0, 1, 5) if number is not None]
        number = chance.choice(numbers)
        if (entry.min is None or number >= entry.min) and (entry.max is None or number <= entry.max):
            typed[name] = number
    return typed


def rolls(expression: Expression, stance: Scope, totals: Iterable[int], offsets: Iterable[int]) -> Iterator[Roll]:
    """Rolls from the lowest to the highest: all sums if they are few, else the ends and those aimed at."""
    pools = [expression.dice(index, stance) for index in range(len(expression.pools))]
    steps = sum(pool.number * (pool.high - pool.low) for pool in pools)
    chance = random.Random(steps)
    ladder: list[int] = []
    if not any(pool.twice or pool.explodes or pool.faces_for("ro") or pool.faces_for("rr") for pool in pools):
        lowest = _climb(expression, stance, pools, 0)
        aimed = [*offsets, *(total - base for total in totals for base in (lowest.total, lowest.natural))]
        near = {step + nudge for step in (0, steps, *aimed) for nudge in (-1, 0, 1)}
        ladder = [step for step in (range(steps + 1) if steps <= _EVERY_STEP else sorted(near)) if 0 <= step <= steps]
    yield from (_climb(expression, stance, pools, step) for step in ladder)
    several = sum(pool.number for pool in pools) > 1
    for _ in range(_EVERY_STEP if not ladder else _RANDOM_ROLLS * several):
        yield expression.roll(lambda count, low, high: [chance.randint(low, high) for _ in range(count)], stance)


def _climb(expression: Expression, stance: Scope, pools: list[Dice], step: int) -> Roll:
    """The roll whose faces add up to `step` more than the least."""
    faces = []
    for pool in pools:
        for _ in range(pool.number):
            faces.append(min(pool.low + step, pool.high))
            step -= faces[-1] - pool.low
    return expression.roll(lambda count, low, high: [faces.pop(0) for _ in range(count)], stance)


def described(board: TrialBoard, names: Iterable[str], values: Mapping[str, Term]) -> list[str]:
    """What sets this position apart, of the `names` that were read."""
    rules, keys = board.rules, {name.rpartition(".")[2] for name in names}
    defaults = {name: option.default for name, option in rules.table_options.items()}
    facts = [f"{name} = {value}" for name, value in board.situation.settings.items() if value != defaults.get(name)]
    spelt = {identifier(name): name for name in (*rules.sheet.stats, *rules.sheet.derived, *rules.tracks)}
    for name in sorted(names):
        role, _, key = name.rpartition(".")
        if name in values and isinstance(values[name], int) and name not in ("points", "total", "face", "margin"):
            facts.append(f"{name} = {values[name]}")
        elif key in spelt and role in ("", "actor", "target"):
            facts.append(
                f"{role}{'.' * bool(role)}{spelt[key]} = {board.read(OTHER if role == 'target' else ACTOR, key)}"
            )
    if "points" in keys and "stat" not in keys and "points" in values:
        facts.append(f"points = {values['points']}")
    return facts
