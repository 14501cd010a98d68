"""The balance of a rule system: what a bonus, going first, a build and each option are worth."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any, NamedTuple

from rollwright.analysis.mock_fights import MockFight, outcomes_by_level, stat_range
from rollwright.analysis.tuner import tune
from rollwright.errors import Refusal
from rollwright.game.play.sheets import sheet_faults
from rollwright.odds.effort import EXACT
from rollwright.rules import Rulebook, Rules
from rollwright.rules.parts import Option, Setting
from rollwright.rules.scenes import NOBODY
from rollwright.rules.system import HIT_POINTS

MOST_SPREADS, MOST_BUILDS = 200_000, 2_000
EDGE = 2
# Goes through the items of a long job, showing how far it has come.
Progress = Callable[[Sequence[Any], str], Iterable[Any]]


class Build(NamedTuple):
    sheet: dict[str, int]
    by_default: float
    at_best: float


class OptionEffect(NamedTuple):
    setting: str
    even: float
    ahead: float
    length: float


@dataclass
class SceneBalance:
    """Chances are those of "A", whose rivals have a plain sheet."""

    name: str
    enemy_hit_points: int | None = None
    exact: bool = True
    win_by_bonus: dict[int, float] = field(default_factory=dict)
    length_by_bonus: dict[int, float] = field(default_factory=dict)
    going_first: tuple[float, float] = (0, 0)
    stat_worth: dict[str, float] = field(default_factory=dict)
    builds: list[Build] = field(default_factory=list)
    options: list[OptionEffect] = field(default_factory=list)
    fault: str = ""


@dataclass
class Balance:
    rules: Rules
    outcomes: dict[str, dict[int, dict[str, float]]]
    option_outcomes: dict[tuple[str, str], dict[int, dict[str, float]]]
    """By setting and action, where a setting changes an action's outcomes."""
    scenes: list[SceneBalance]
    build_count: int | None


def legal_builds(rules: Rules, options: Mapping[str, Setting]) -> list[dict[str, int]] | None:
    """None if a sheet has no bounds, or too many spreads to try."""
    ranges = [stat_range(rules, name) for name in rules.sheet.stats]
    spans = [range(low, high + 1) for low, high in ranges if low is not None and high is not None]
    if rules.sheet.open or not spans or len(spans) < len(ranges) or math.prod(map(len, spans)) > MOST_SPREADS:
        return None
    sheets = (dict(zip(rules.sheet.stats, values, strict=True)) for values in product(*spans))
    return [sheet for sheet in sheets if not sheet_faults(rules, options, "", sheet)]


def _alternatives(options: Mapping[str, Option], chosen: Mapping[str, Setting]) -> list[tuple[str, Setting]]:
    found: list[tuple[str, Setting]] = []
    for name, option in options.items():
        now = chosen.get(name, option.default)
        near = [not now] if isinstance(now, bool) else [now - 1, now + 1, now + 2] if isinstance(now, int) else []
        for value in option.choices or near:
            try:
                found += [(name, option.read(name, value))] * (value != now)
            except Refusal:
                continue
    return found


def _setting(name: str, value: Setting) -> str:
    return f"{name}={str(value).lower()}"


def study(rulebook: Rulebook, options: Mapping[str, Setting], progress: Progress = lambda items, _: items) -> Balance:
    rules = rulebook.rules
    options = rules.read_options(options)
    graded = [name for name, action in rules.actions.items() if action.outcomes]
    outcomes = {name: outcomes_by_level(rulebook, options, name) for name in progress(graded, "Outcomes")}
    option_outcomes = {
        (_setting(key, value), name): changed
        for key, value in _alternatives(rules.options, options)
        for name in graded
        if (changed := outcomes_by_level(rulebook, {**options, key: value}, name)) != outcomes[name]
    }
    builds, scenes = legal_builds(rules, options), []
    for name, kind in rules.scenes.items():
        if not kind.open_ended and (not kind.endings or any(ending.winner != NOBODY for ending in kind.endings)):
            scenes.append(SceneBalance(name))
            try:
                _study_scene(scenes[-1], MockFight(rulebook, name, options), builds or [], progress)
            except Refusal as refusal:
                scenes[-1].fault = str(refusal)
    return Balance(rules, outcomes, option_outcomes, scenes, (builds and len(builds)) or None)


def _study_scene(result: SceneBalance, fight: MockFight, builds: list[dict[str, int]], progress: Progress) -> None:
    rules, name = fight.rulebook.rules, fight.scene
    kind = rules.scenes[name]
    if kind.sides and HIT_POINTS in rules.track_by_key:
        # Sides need not be alike, so the enemy is first made an even match.
        state, scene = fight.set_up()
        result.enemy_hit_points = tune(state, scene.id, chance=0.5).toughest
        fight = replace(fight, enemy_hit_points=result.enemy_hit_points)
    for bonus in progress(range(-5, 6), f"{name}: bonuses"):
        result.win_by_bonus[bonus], odds = replace(fight, bonus=bonus).odds()
        result.length_by_bonus[bonus] = odds.length
        result.exact &= odds.method == EXACT
    result.going_first = (fight.chance(goes_first=True), fight.chance(goes_first=False))
    for stat, spec in {} if rules.sheet.open else rules.sheet.stats.items():
        result.stat_worth[stat] = fight.chance(sheet={stat: spec.default + 1}) - result.win_by_bonus[0]
    for sheet in progress(builds[:: math.ceil(len(builds) / MOST_BUILDS) or 1], f"{name}: builds"):
        result.builds.append(Build(sheet, fight.chance(sheet=sheet), fight.chance(sheet=sheet, best_stats=True)))
    result.builds.sort(key=lambda build: (-round(build.by_default, 9), -build.at_best))
    for key, value in progress(
        [("", ""), *_alternatives(rules.options | kind.options, fight.options)], f"{name}: options"
    ):
        changed = replace(fight, options={**fight.options, key: value}) if key else fight
        even, odds = changed.odds()
        setting = _setting(key, value) if key else "as it stands"
        result.options.append(OptionEffect(setting, even, changed.chance(bonus=EDGE), odds.length))
