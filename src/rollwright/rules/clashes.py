"""Names that are given twice, and limits that contradict each other."""

from collections.abc import Iterable, Iterator

from rollwright.names import identifier
from rollwright.rules.problems import Place, Problem
from rollwright.rules.system import COINS, SCORE, Rules

Named = Iterable[tuple[Place, str, str]]


def clashes(rules: Rules, built_in: Iterable[str]) -> Iterator[Problem]:
    reserved = [*built_in, SCORE, *(f"{end}_{key}" for key in rules.track_by_key for end in ("max", "start"))]
    reserved += ["gm", "report_dice", *[COINS] * (COINS not in rules.tracks)]
    yield from _twice(_values(rules), dict.fromkeys(reserved, "a built-in name"))
    actions = [
        (("actions", name), word, f"a name of the action {name}")
        for name, action in rules.actions.items()
        for word in (name, *action.aliases)
    ]
    yield from _twice(actions, {})
    stats = [
        (("sheet", "stats", name), word, f"a name of {name}")
        for name, stat in rules.sheet.stats.items()
        for word in (name, *stat.aliases, *stat.uses)
    ]
    yield from _twice([*stats, *((("sheet", "groups", name), name, "a group") for name in rules.sheet.groups)], {})
    yield from _twice([(("scenes", name), name, f"the scene {name}") for name in rules.scenes], {})
    yield from _contradictions(rules)


def _values(rules: Rules) -> Named:
    for name in rules.tracks:
        yield ("tracks", name), name, f"the track {name}"
    for name in rules.sheet.stats:
        if name not in rules.tracks:
            yield ("sheet", "stats", name), name, "a stat"
    for name, choice in rules.sheet.choices.items():
        for word in (name, *choice.codes):
            yield ("sheet", "choices", name), word, f"a word of the choice {name}"
    for name in rules.sheet.derived:
        yield ("sheet", "derived", name), name, f"the derived value {name}"
    for name in rules.statuses:
        yield ("statuses", name), name, f"the status {name}"
    for scene_name, scene in rules.scenes.items():
        for index, name in enumerate(scene.counters):
            if name != SCORE:
                yield ("scenes", scene_name, "counters", index), name, "a counter"
        for name in scene.options:
            yield ("scenes", scene_name, "options", name), name, "an option of a scene, under [scenes]"
    for name in rules.options:
        yield ("options", name), name, f"the option {name}"


def _twice(named: Named, taken: dict[str, str]) -> Iterator[Problem]:
    for place, name, meaning in named:
        if (first := taken.setdefault(identifier(name), meaning)) != meaning:
            yield Problem(place, f'"{name}" is already {first}. Rename one, or keep only one.')


def _contradictions(rules: Rules) -> Iterator[Problem]:
    sheet = rules.sheet
    ranges: list[tuple[Place, int | None, int | None]] = [(("sheet",), sheet.min, sheet.max)]
    for name, stat in sheet.stats.items():
        place: Place = ("sheet", "stats", name)
        low, high = sheet.limits_of(name)
        if (stat.min, stat.max) != (None, None):
            ranges.append((place, low, high))
        if low <= high:
            for word, number in {"The default": stat.default, **stat.levels}.items():
                if not low <= number <= high:
                    yield Problem(place, f"{word} is {number}, which its min and max forbid. Change one of them.")
    for name, action in rules.actions.items():
        ranges += [(("actions", name, "inputs", key), entry.min, entry.max) for key, entry in action.inputs.items()]
    for place, least, most in ranges:
        if least is not None and most is not None and least > most:
            yield Problem(place, f"The min of {least} is above the max of {most}, so nothing fits. Swap them.")
    for name, scene in rules.scenes.items():
        if scene.fewest > scene.most:
            yield Problem(("scenes", name, "fewest"), "fewest is above most, so it cannot start. Swap them.")
    kinds: dict[str, type] = {}
    owners = [((), rules.options), *((("scenes", name), scene.options) for name, scene in rules.scenes.items())]
    for owner, options in owners:
        for name, option in options.items():
            if option.or_name and not isinstance(option.default, str):
                yield Problem((*owner, "options", name), "or_name suits only an option of words. Remove it.")
            if kinds.setdefault(name, type(option.default)) is not type(option.default):
                message = f"Another scene's {name} holds another kind of value. Rename one."
                yield Problem((*owner, "options", name), message)
