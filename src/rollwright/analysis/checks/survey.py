"""What the deep checks share: the parts that are fit to be checked, the span of each name, and the budget."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from rollwright import limits
from rollwright.analysis.checks.spans import (
    ANY,
    FAR,
    MAYBE,
    NO,
    Lookup,
    Span,
    combine,
    die_of,
    exactly,
    hull,
    kept_dice,
    span_of,
)
from rollwright.names import identifier
from rollwright.rules import Rules
from rollwright.rules.actions import Action
from rollwright.rules.inheritance import written_at
from rollwright.rules.loading import Reading, changes_only
from rollwright.rules.parts import Option, Setting
from rollwright.rules.problems import Place
from rollwright.rules.scenes import SceneRules

Spans = dict[str, Span]
_SHEET = Span(-limits.SHEET_NUMBER, limits.SHEET_NUMBER)
_SETTINGS_TRIED = 12


@dataclass
class Budget:
    """Work is counted, not timed, so a file gets the same answer on every machine."""

    left: int

    def spend(self, work: int) -> bool:
        self.left -= work
        return self.left >= 0


def lookup(*layers: Mapping[str, Span], roles: Mapping[str, Span] | None = None) -> Lookup:
    """A name that is in no layer may be anything. `roles` serves whatever follows a dot."""

    def find(name: str) -> Span:
        for layer in layers:
            if name in layer:
                return layer[name]
        return roles.get(name.partition(".")[2], ANY) if roles else ANY

    return find


def option_spans(options: Mapping[str, Option]) -> Spans:
    spans = {}
    for name, option in options.items():
        if isinstance(option.default, bool):
            spans[identifier(name)] = MAYBE
        elif isinstance(option.default, int):
            ends = [_SHEET.low if option.lowest is None else option.lowest]
            ends.append(_SHEET.high if option.max is None else option.max)
            spans[identifier(name)] = hull(exactly(int(end)) for end in option.choices or ends)
    return spans


def setting_spans(settings: Mapping[str, Setting]) -> Spans:
    return {identifier(name): exactly(int(value)) for name, value in settings.items() if not isinstance(value, str)}


class Survey:
    def __init__(self, rules: Rules, reading: Reading) -> None:
        self.rules, self.reading = rules, reading
        self.options = option_spans(rules.options)
        lost = reading.unsound
        self.foundation_is_sound = all(len(place) > 1 and place[0] in ("actions", "scenes", "bands") for place in lost)

    def flaws(self, place: Place) -> list[Place]:
        """What is unsound in an action or a scene, or in the bands that it shares."""
        parts = (place[:2], self.rows_place(place)[:2])
        return [lost for lost in self.reading.unsound if lost[:2] in parts]

    def can_judge(self, place: Place) -> bool:
        return all(map(changes_only, self.flaws(place)))

    def rows_place(self, place: Place) -> Place:
        return written_at(self.reading.document, (*place, "outcomes"))

    def actions(self) -> Iterator[tuple[Place, Action]]:
        for name, action in self.rules.actions.items():
            if not action.follows:
                yield ("actions", name), action
                yield from ((("actions", name, "sides", side), variant) for side, variant in action.sides.items())

    def settings(self, scene: SceneRules | None = None) -> list[dict[str, Setting]]:
        """The default options, then each listed choice on its own."""
        options = self.rules.options | (scene.options if scene else {})
        defaults = {name: option.default for name, option in options.items()}
        others = [
            defaults | {name: choice}
            for name, option in options.items()
            for choice in ([True, False] if isinstance(option.default, bool) else option.choices[:_SETTINGS_TRIED])
            if choice != option.default
        ]
        return [defaults, *others[:_SETTINGS_TRIED]]

    @cached_property
    def player(self) -> Spans:
        """Every value that a player's character can have."""
        return self.character({name: Span(*self.rules.sheet.limits_of(name)) for name in self.rules.sheet.stats}, NO)

    @cached_property
    def anyone(self) -> Spans:
        """The GM's characters obey no limits, and may be given any maximum."""
        return self.character(dict.fromkeys(self.rules.sheet.stats, _SHEET), MAYBE)

    def character(self, stats: Spans, npc: Span, options: Spans | None = None) -> Spans:
        rules = self.rules
        spans = {identifier(name): span for name, span in stats.items()} | {"npc": npc}
        names = lookup(spans, self.options if options is None else options)
        for name, formula in rules.sheet.derived.items():
            spans[identifier(name)] = span_of(formula.tree, names).within(*_SHEET)
        tracks: Spans = {}
        for key, track in rules.track_by_key.items():
            top = span_of(track.max.tree, names) if track.max else spans.get(key)
            top = _SHEET if npc != NO or track.on_sheet else top
            tracks[f"max_{key}"] = most = (top or exactly(_SHEET.high)).within(track.min, _SHEET.high)
            start = span_of(track.start.tree, names) if track.start else spans.get(key) or top or NO
            tracks[f"start_{key}"] = Span(*map(min, start.within(track.min, _SHEET.high), most))
            tracks[key] = ANY if track.list else Span(track.min, most.high)
        return spans | tracks | dict.fromkeys([*rules.status_by_key, "out", "standing"], MAYBE)

    def throw(self, action: Action, actor: Spans) -> Spans:
        """All that an action's outcomes and effects can read, but for its target."""
        sheet = self.rules.sheet
        spans = {**self.options, **actor, "round": Span(0, FAR)}
        names = lookup(spans, roles=self.anyone)
        points = [actor.get(identifier(name), ANY) for name in action.stats or [*sheet.stats, *sheet.groups]]
        spans["points"] = ANY if sheet.open and not action.stats else hull(points or [NO])
        spans["stat"] = span_of(sheet.modifier.tree, names)
        if not action.stats or action.stat == "none":
            spans |= {name: hull([spans[name], NO]) for name in ("points", "stat")}
        for name, entry in action.inputs.items():
            typed = Span(
                *(end if given is None else given for given, end in zip((entry.min, entry.max), _SHEET, strict=True))
            )
            spans[identifier(name)] = hull([typed, span_of(entry.default.tree, names)])
        if not action.rolls_dice:
            return spans
        rolls = [choice.dice for choice in action.roll]
        faces = [[span_of(pool, names) for pool in roll.pools] for roll in rolls]
        spans["face"] = hull(Span(*map(sum, zip(*pools, strict=True))) for pools in faces)
        spans["highest"] = spans["lowest"] = hull(
            hull([die_of(pool, names), *[NO] * (span_of(pool.count, names).low < 1)])
            for roll in rolls
            for pool in roll.pools
        )
        counts = [sum(FAR if pool.modifiers else kept_dice(pool, names).high for pool in roll.pools) for roll in rolls]
        spans["dice"] = Span(0, min(max(counts), FAR))
        spans["total"] = hull(span_of(roll.tree, names) for roll in rolls)
        if action.total:
            spans["total"] = span_of(action.total.tree, names)
        if action.difficulty:
            spans["margin"] = combine(spans["total"], "-", span_of(action.difficulty.tree, names))
        return spans

    def roles(self, scene: SceneRules) -> dict[str, list[str]]:
        """The actions that each of an exchange's two roles may roll, the one that the scene names first ahead."""
        if scene.turns == "together":
            return {role: [name for names in scene.actions for name in names] for role in ("winner", "loser")}
        names = scene.sides if scene.turns == "against-each" else ["attacker", "defender"]
        return dict(zip(names, scene.actions, strict=False))

    def exchange(self, scene: SceneRules) -> Spans:
        """What a scene's outcomes can read of the rolls compared."""
        spans = self.options | option_spans(scene.options) | {"round": Span(1, FAR), "gap": Span(0, FAR)}
        totals = []
        for role, names in self.roles(scene).items():
            known = [self.rules.action_for(name, role) for name in names if name in self.rules.actions]
            throws = [self.throw(action, self.player) for action in known]
            for key in ("face", "highest", "lowest", "total"):
                span = hull([throw.get(key, ANY) for throw in throws] or [ANY])
                if scene.turns != "together":
                    spans[f"{identifier(role)}.{key}"] = span
            totals.append(span)
        if len(totals) == 2:
            first, second = totals[::-1] if scene.turns == "against-each" else totals
            spans["margin"] = combine(first, "-", second)
            spans["gap"] = Span(0, max(map(abs, spans["margin"])))
        return spans | ({"margin": spans["gap"]} if scene.turns == "together" else {})
