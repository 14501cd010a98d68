"""A whole rule system, and the names by which players find its parts."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from pydantic import Field

from rollwright import limits
from rollwright.errors import Refusal
from rollwright.names import choose, find, fold, identifier, listing, nearest, tidy, unknown
from rollwright.rules.actions import Action, Outcome
from rollwright.rules.formulas import Effect
from rollwright.rules.parts import Described, Label, Option, Setting
from rollwright.rules.scenes import SceneRules
from rollwright.rules.sheet import Pouch, Sheet, Status, Track

HIT_POINTS, COINS, SCORE = "hp", "coins", "score"
_NEAR_MISS = 82


class Rules(Described):
    name: Label
    gm: bool = True
    """Whether a new table has a game master."""
    options: dict[Label, Option] = {}
    sheet: Sheet = Field(default_factory=Sheet.model_construct)
    tracks: dict[Label, Track] = {}
    statuses: dict[Label, Status] = {}
    bands: dict[Label, list[Outcome]] = {}
    """Lists of outcomes that several actions share."""
    actions: dict[Label, Action]
    scenes: dict[Label, SceneRules] = {}
    pouch: Pouch = Field(default_factory=Pouch.model_construct)

    @cached_property
    def track_by_key(self) -> dict[str, Track]:
        return {COINS: Track.model_construct()} | {identifier(name): track for name, track in self.tracks.items()}

    @cached_property
    def status_by_key(self) -> dict[str, Status]:
        return {identifier(name): status for name, status in self.statuses.items()}

    @cached_property
    def out_keys(self) -> list[str]:
        return [key for key, status in self.status_by_key.items() if status.out]

    @cached_property
    def counter_keys(self) -> set[str]:
        return {SCORE, *(identifier(counter) for scene in self.scenes.values() for counter in scene.counters)}

    @cached_property
    def table_options(self) -> dict[str, Option]:
        """Every option that a table can set. One that belongs to scenes can also be set for one, as `scene.name`."""
        options = {
            "gm": Option(default=self.gm, about="The table has a game master."),
            "report_dice": Option(
                default=False,
                about="Players may type in dice that they rolled themselves.",
                ask="Are dice rolled inside a game, where everyone can see them?",
            ),
        }
        for scene_name, scene in self.scenes.items():
            for name, option in scene.options.items():
                options.setdefault(name, option)
                options[f"{scene_name}.{name}"] = option
        return options | self.options

    def read_options(self, typed: Mapping[str, Setting]) -> dict[str, Setting]:
        chosen = {choose("option", name, self.table_options): value for name, value in typed.items()}
        return {name: self.table_options[name].read(name, value) for name, value in chosen.items()}

    def option_values(self, chosen: Mapping[str, Setting], scene: str | None = None) -> dict[str, Setting]:
        """Each option in force, given those that the table has `chosen`."""
        values = {name: chosen.get(name, option.default) for name, option in self.options.items()}
        for name, option in self.scenes[scene].options.items() if scene else ():
            values[name] = option.read(name, chosen.get(f"{scene}.{name}", chosen.get(name, option.default)))
        return values

    @cached_property
    def action_by_word(self) -> dict[str, str]:
        return {identifier(word): name for name, action in self.actions.items() for word in (*action.aliases, name)}

    def find_action(self, text: str) -> str:
        if (name := self.action_by_word.get(identifier(text))) is None:
            raise unknown("action", text, self.actions)
        return name

    def action_for(self, name: str, side: str | None = None) -> Action:
        action = self.actions[name]
        return action.sides.get(side or "", action)

    @cached_property
    def effects(self) -> list[Effect]:
        actions = [variant for action in self.actions.values() for variant in (action, *action.sides.values())]
        lists = [action.all_effects for action in actions]
        lists += [scene.on_start + scene.on_round + scene.exchange_effects for scene in self.scenes.values()]
        return [effect for effects in lists for effect in effects]

    @cached_property
    def _awaited_actions(self) -> set[str | None]:
        owed = {self.action_by_word.get(effect.key) for effect in self.effects if effect.operator == "owes"}
        return owed | {name for scene in self.scenes.values() for name in scene.action_names}

    @cached_property
    def scoring_scenes(self) -> set[str]:
        return {name for name, scene in self.scenes.items() if any(e.key == SCORE for e in self._effects_in(scene))}

    def _effects_in(self, scene: SceneRules) -> list[Effect]:
        """The scene's own, and those of every action that it awaits or that those call for."""
        effects = [*scene.on_start, *scene.on_round, *scene.exchange_effects]
        seen: set[str] = set()
        while (
            names := {*scene.action_names, *(self.action_by_word[e.key] for e in effects if e.operator == "owes")}
            - seen
        ):
            seen |= names
            effects += [
                e for name in names for side in scene.sides or [""] for e in self.action_for(name, side).all_effects
            ]
        return effects

    def freedom(self, name: str) -> str:
        action = self.actions[name]
        return action.free or ("never" if action.follows or name in self._awaited_actions else "always")

    @cached_property
    def stat_by_word(self) -> dict[str, str]:
        stats = self.sheet.stats
        words = {identifier(word): name for name, stat in stats.items() for word in (*stat.uses, *stat.aliases)}
        return words | {identifier(name): name for name in (*stats, *self.sheet.groups)}

    def own_stats(self, sheet: Iterable[str]) -> list[str]:
        """The names on a sheet that its player added."""
        return [name for name in sheet if not (name in self.sheet.stats or name in self.tracks or name in self.actions)]

    def find_stat(self, text: str, sheet: Iterable[str] = (), *, insist: bool = False) -> str:
        """The stat that `text` names, or begins a word of. In an open list a new name stands, unless it looks like a
        slip and the speaker does not `insist`."""
        wanted = identifier(text)
        if wanted in self.stat_by_word:
            return self.stat_by_word[wanted]
        own = self.own_stats(sheet) if self.sheet.open else []
        if name := find(text, own):
            return name
        stats = self.sheet.stats
        proper = {word: name for name, stat in stats.items() for word in (name, *stat.aliases)}
        proper |= {name: name for name in (*self.sheet.groups, *own)}
        uses = {word: name for name, stat in stats.items() for word in stat.uses}
        passes = [
            [name for word, name in proper.items() if identifier(word).startswith(wanted)],
            [name for word, name in uses.items() if identifier(word).startswith(wanted)],
            [name for word, name in proper.items() if f"_{wanted}" in identifier(word) and not insist],
        ]
        begun = list(dict.fromkeys(next(filter(None, passes), [])))
        if len(begun) == 1:
            return begun[0]
        if insist and self.sheet.open:
            return tidy(text)
        if begun:
            raise Refusal(f'"{text}" could be {listing(begun, "or")}. Type more of it.')
        if not self.sheet.open:
            raise unknown(self.sheet.noun, text, [*proper, *uses] if nearest(text, [*proper, *uses]) else stats)
        # A slip in the first word alone counts too, since players shorten names.
        spellings = {word.split()[0]: name for word, name in proper.items() if " " not in text.strip()} | proper | uses
        if near := dict.fromkeys(spellings[word] for word in nearest(text, spellings, _NEAR_MISS)):
            raise Refusal(
                f'"{text}" is close to {listing(near, "or")}. Correct it, or start the line with force to keep it.'
            )
        return tidy(text)

    def members_of(self, stat: str, sheet: Iterable[str]) -> list[str]:
        """The stats whose points a roll with `stat` adds up."""
        if (group := self.sheet.groups.get(stat)) is None:
            return [stat]
        names = [*self.sheet.stats, *self.own_stats(sheet)]
        return [n for n in names if n in group.stats or (group.ending and fold(n).endswith(fold(group.ending)))]

    def profile(self, sheet: Mapping[str, int], options: Mapping[str, Setting], npc: bool) -> dict[str, int]:
        """What follows from a sheet alone: stats, derived values, and each track's `max_` and `start_`."""
        values = {identifier(name): sheet.get(name, stat.default) for name, stat in self.sheet.stats.items()}
        values["npc"] = int(npc)
        known = {**formula_options(options), **values}
        for name, formula in self.sheet.derived.items():
            known[identifier(name)] = values[identifier(name)] = _bounded(formula.evaluate(known))
        replaced = {identifier(name): number for name, number in sheet.items() if name in self.tracks}
        for key, track in self.track_by_key.items():
            given = replaced.get(key, values.get(key))
            top = _bounded(track.max.evaluate(known)) if track.max and given is None else given
            start = _bounded(track.start.evaluate(known)) if track.start else top or 0
            values[f"max_{key}"] = highest = limits.SHEET_NUMBER if top is None else max(top, track.min)
            values[f"start_{key}"] = min(max(start, track.min), highest)
        return values


def formula_options(options: Mapping[str, Setting]) -> dict[str, int | str]:
    """Options as formulas read them."""
    return {identifier(name): fold(value) if isinstance(value, str) else int(value) for name, value in options.items()}


def _bounded(number: int) -> int:
    return min(max(number, -limits.SHEET_NUMBER), limits.SHEET_NUMBER)
