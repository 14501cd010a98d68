"""The board of a real table: whole numbers, kept on its characters and its scene."""

from collections.abc import Mapping
from typing import Any

from rollwright import limits
from rollwright.dice.arithmetic import Value
from rollwright.errors import Refusal
from rollwright.game.board import ROUND, Board, is_debt
from rollwright.game.model.draft import Draft
from rollwright.game.model.records import Character, Scene, World
from rollwright.rules.system import formula_options


class LiveBoard(Board):
    """Changes are held back until `commit`, so a board can also try something out."""

    def __init__(self, world: World, scene: Scene | None = None) -> None:
        self.world, self.scene = world, scene
        self.rules = scene.rules if scene else world.rules
        self._settings = scene.options if scene else self.rules.option_values(world.table.options)
        self.options = formula_options(self._settings)
        self.changed: dict[tuple[str, str], Any] = {}
        self._profiles: dict[str, dict[str, int]] = {}

    @classmethod
    def of(cls, character: Character) -> "LiveBoard":
        return cls(character.world, character.scene)

    def sheet(self, who: str) -> Mapping[str, int]:
        return Character(self.world, who).sheet

    def profile(self, who: str) -> Mapping[str, int]:
        if who not in self._profiles:
            self._profiles[who] = self.rules.profile(self.sheet(who), self._settings, Character(self.world, who).npc)
        return self._profiles[who]

    def held(self, who: str, key: str) -> Any:
        """Like `get`, but a list track gives its list."""
        return self.changed[who, key] if (who, key) in self.changed else self._stored(who, key)

    def get(self, who: str, key: str) -> Value:
        value = self.held(who, key)
        return max(value, default=0) if isinstance(value, list) else value

    def put(self, who: str, key: str, value: Value) -> None:
        self.changed[who, key] = value

    def change_list(self, who: str, key: str, operator: str, amount: Value, where: Value) -> None:
        numbers = list(self.held(who, key))
        if operator == "=":
            numbers = [amount] if amount else []
        elif operator == "+=":
            # The lowest are forgotten, so that years of untreated wounds cannot slow a table.
            numbers = sorted([*numbers, amount])[-limits.SHEET_VALUES :]
        elif amount in numbers:
            numbers.remove(amount)
        self.put(who, key, numbers)

    def _stored(self, who: str, key: str) -> Any:
        if track := self.rules.track_by_key.get(key):
            value = self.world.get(who, f"track {key}")
            if track.list:
                return value if isinstance(value, list) else []
            profile = self.profile(who)
            # A track at its start is not stored, so it follows the sheet.
            return (
                max(min(value, profile[f"max_{key}"]), track.min) if isinstance(value, int) else profile[f"start_{key}"]
            )
        if key in self.rules.status_by_key:
            return int(key in (self.world.get(who, "statuses") or ()))
        if self.scene is None:
            return 0
        return self.scene.round if (who, key) == ROUND else self.scene.values.get(f"{who} {key}", 0)

    def commit(self, draft: Draft, *, reset: bool = False) -> list[tuple[str, str, Any, Any]]:
        """Write the changes to the draft and tell of them. Gives who, key, before and after for each."""
        changes = [(who, key, self._stored(who, key), after) for (who, key), after in self.changed.items()]
        changes = [change for change in changes if change[2] != change[3]]
        self.changed = {}
        for who, key, before, after in changes:
            if key in self.rules.track_by_key:
                draft.put(who, f"track {key}", None if after in ([], self.profile(who)[f"start_{key}"]) else after)
                draft.tell("track", who=who, key=key, before=before, after=after, reset=reset or None)
            elif key in self.rules.status_by_key:
                character = Character(draft, who)
                character.statuses = sorted({*character.statuses} - {key} | ({key} if after else set()))
                draft.tell("status", who=who, key=key, after=bool(after))
            elif self.scene:
                values = {**self.scene.values, f"{who} {key}": after}
                self.scene.values = {name: value for name, value in values.items() if value}
                draft.tell("counter", who=who, key=key, before=before, after=after)
            elif is_debt(key):
                draft.warn(f"{draft.name(who)} should roll {key.split()[1]} next.")
        return changes

    def require_track(self, key: str, word: str) -> None:
        if key not in self.rules.track_by_key:
            raise Refusal(f"{self.rules.name} has no {word}.")
