"""A whole rule system, and the names by which players find its parts."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from pydantic import Field

from rollwright import limits
from rollwright.dice.values import Value
from rollwright.errors import Refusal
from rollwright.names import choose, find, fold, identifier, listing, nearest, tidy, unknown
from rollwright.rules.abilities import as_played, bookkeeping, cooldown_key, timer_key
from rollwright.rules.actions import Action, Outcome
from rollwright.rules.formulas import Effect
from rollwright.rules.hindrances import Hindrances, hindrances_of
from rollwright.rules.parts import Described, Label, Option, Setting
from rollwright.rules.scenes import SceneRules
from rollwright.rules.sheet import Pouch, Sheet, Status, Track

HIT_POINTS, COINS, SCORE = "hp", "coins", "score"
USUAL_BONUS_LIMIT = 5
_NEAR_MISS = 82


class Rules(Described):
    stored_as = "file"

    name: Label
    gm: bool = True
    """Whether a new table has a game master."""
    options: dict[Label, Option] = {}
    sheet: Sheet = Field({}, validate_default=True)
    tracks: dict[Label, Track] = {}
    statuses: dict[Label, Status] = {}
    bands: dict[Label, list[Outcome]] = {}
    """Lists of outcomes that several actions share."""
    actions: dict[Label, Action]
    scenes: dict[Label, SceneRules] = {}
    pouch: Pouch = Field({}, validate_default=True)

    @cached_property
    def track_by_key(self) -> dict[str, Track]:
        """With those that keep count of uses and rounds."""
        variants = [(name, one) for name, action in self.actions.items() for one in (action, *action.sides.values())]
        return self.open_tracks | bookkeeping(variants, self.status_by_key, self.effects)

    @cached_property
    def open_tracks(self) -> dict[str, Track]:
        """Those that players see, and that a formula can name."""
        return {COINS: Track.model_construct()} | {identifier(name): track for name, track in self.tracks.items()}

    @cached_property
    def timed_statuses(self) -> list[str]:
        return [key for key in self.status_by_key if timer_key(key) in self.track_by_key]

    @cached_property
    def timers(self) -> list[str]:
        keys = [*map(timer_key, self.status_by_key), *map(cooldown_key, self.actions)]
        return [key for key in keys if key in self.track_by_key]

    @cached_property
    def over_time(self) -> dict[str, list[Effect]]:
        """By status, what it does as each of its bearer's turns ends."""
        return {key: status.each_turn for key, status in self.status_by_key.items() if status.each_turn}

    @cached_property
    def taunts(self) -> list[str]:
        return [key for key, status in self.status_by_key.items() if status.taunts]

    @cached_property
    def shields(self) -> dict[str, list[str]]:
        """By track, those that take its losses first."""
        found: dict[str, list[str]] = {}
        for key, track in self.open_tracks.items():
            if track.shields:
                found.setdefault(identifier(track.shields), []).append(key)
        return found

    @cached_property
    def status_by_key(self) -> dict[str, Status]:
        return {identifier(name): status for name, status in self.statuses.items()}

    @cached_property
    def hindrances(self) -> Hindrances:
        as_rounds_end = [effect for scene in self.scenes.values() for effect in scene.on_round]
        return hindrances_of(self.status_by_key, self.track_by_key, as_rounds_end, self.timed_statuses)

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
            "bonus_limit": Option(
                default=USUAL_BONUS_LIMIT, min=0, about="A player's larger bonus or penalty waits for agreement."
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
        """As it is played."""
        played = self._played[name]
        return played.get(side) or played[None]

    @cached_property
    def _played(self) -> dict[str, dict[str | None, Action]]:
        return {
            name: {
                side: as_played(name, one, self.status_by_key) for side, one in ((None, action), *action.sides.items())
            }
            for name, action in self.actions.items()
        }

    @cached_property
    def every_variant(self) -> list[Action]:
        """Each action, and what it is for each side that has its own."""
        return [variant for action in self.actions.values() for variant in (action, *action.sides.values())]

    @cached_property
    def effects(self) -> list[Effect]:
        lists = [action.all_effects for action in self.every_variant]
        lists += [scene.on_start + scene.on_round + scene.exchange_effects for scene in self.scenes.values()]
        lists += [status.each_turn for status in self.statuses.values()]
        return [effect for effects in lists for effect in effects]

    @cached_property
    def owed_actions(self) -> list[str]:
        """Those that an effect may call for."""
        called = {self.action_by_word.get(effect.key) for effect in self.effects if effect.operator == "owes"}
        return [name for name in self.actions if name in called]

    @cached_property
    def follow_ups(self) -> dict[str, list[str]]:
        """By action, those that follow it."""
        found: dict[str, list[str]] = {}
        for name, action in self.actions.items():
            if action.follows:
                found.setdefault(action.follows, []).append(name)
        return found

    @cached_property
    def _awaited_actions(self) -> set[str]:
        return {*self.owed_actions, *(name for scene in self.scenes.values() for name in scene.action_names)}

    @cached_property
    def scoring_scenes(self) -> set[str]:
        return {name for name, scene in self.scenes.items() if any(e.key == SCORE for e in self.effects_in(scene))}

    def effects_in(self, scene: SceneRules) -> list[Effect]:
        """The scene's own, and those of every action that it awaits or that those call for."""
        effects = [*scene.on_start, *scene.on_round, *scene.exchange_effects]
        effects += [effect for status in self.statuses.values() for effect in status.each_turn]
        seen: set[str] = set()
        unread = [*scene.action_names, *self._called_for(effects)]
        while unread:
            if (name := unread.pop()) not in seen:
                seen.add(name)
                added = [effect for side in scene.sides or [""] for effect in self.action_for(name, side).all_effects]
                effects += added
                unread += self._called_for(added)
        return effects

    def _called_for(self, effects: list[Effect]) -> list[str]:
        return [self.action_by_word[effect.key] for effect in effects if effect.operator == "owes"]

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
        known = (self.sheet.stats, self.sheet.choices, self.tracks, self.actions)
        return [name for name in sheet if not any(name in names for names in known)]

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
        stats = dict(values)
        values["npc"] = int(npc)
        for name, choice in self.sheet.choices.items():
            chosen = choice.word_for(sheet.get(name))
            values |= {identifier(word): int(word == chosen) for word in choice.codes}
        known = {**formula_options(options), **values}
        for name, formula in self.sheet.derived.items():
            known[identifier(name)] = values[identifier(name)] = _bounded(formula.evaluate(known))
        given = {identifier(name): number for name, number in sheet.items() if name in self.tracks}
        for key, track in self.track_by_key.items():
            if key in given and key not in stats:
                top: int | None = given[key]
            else:
                top = _bounded(track.max.evaluate(known)) if track.max else stats.get(key)
            start = _bounded(track.start.evaluate(known)) if track.start else stats.get(key, top or 0)
            values[f"max_{key}"] = highest = limits.SHEET_NUMBER if top is None else max(top, track.min)
            values[f"start_{key}"] = min(max(start, track.min), highest)
        return values


def formula_options(options: Mapping[str, Setting]) -> dict[str, int | str]:
    """Options as formulas read them."""
    return {identifier(name): fold(value) if isinstance(value, str) else int(value) for name, value in options.items()}


def _bounded(number: Value) -> int:
    return min(max(int(number), -limits.SHEET_NUMBER), limits.SHEET_NUMBER)
