"""The numbers of a real table: whole ones, kept on its characters and its scene."""

from collections.abc import Iterable, Mapping
from typing import Self

from rollwright import limits
from rollwright.dice.values import Mask, Value
from rollwright.errors import Refusal
from rollwright.game.engine.board import ROUND, SCENE, Board, Who, someone
from rollwright.game.engine.opening import FIRST
from rollwright.game.model import facts
from rollwright.game.model.draft import Draft
from rollwright.game.model.facts import Held
from rollwright.game.model.records import Character, Scene, World
from rollwright.game.model.rolls import Change
from rollwright.rules import Rules
from rollwright.rules.system import formula_options

Place = tuple[str, str]


class LiveNumbers(Board):
    """Changes to characters are held back until `commit`, so a board can also try something out."""

    def __init__(self, world: World, scene: Scene | None = None) -> None:
        self.world, self.scene = world, scene
        self.rules = scene.rules if scene else world.rules
        self._settings = scene.options if scene else self.rules.option_values(world.table.options)
        self.options = formula_options(self._settings)
        self._changed: dict[Place, Held] = {}
        self._taken_back: dict[Place, Held] = {}
        self._calls: list[facts.Counter] = []

    @classmethod
    def of(cls, character: Character) -> Self:
        return cls(character.world, character.scene)

    @property
    def draft(self) -> Draft:
        assert isinstance(self.world, Draft), "Only a draft can be changed."
        return self.world

    def character(self, who: Who) -> Character:
        return Character(self.world, someone(who))

    def profile(self, who: Who, key: str) -> int:
        return self.whole_profile(someone(who))[key]

    def whole_profile(self, who: str) -> Mapping[str, int]:
        character = Character(self.world, who)
        parts = (self.rules, character.sheet, self._settings, character.npc)
        return self.world.derived(character.id, Rules.profile, *parts)

    def own_points(self, who: Who, stat: str) -> int:
        return self.character(who).sheet.get(stat, 0)

    def stat_names(self, who: Who) -> Iterable[str]:
        return self.character(who).sheet

    def held(self, who: str, key: str) -> Held:
        """A track, counter or status as it stands. A track that is a list gives all of it."""
        return self._changed[who, key] if (who, key) in self._changed else self._stored(who, key)

    def get(self, who: Who, key: str) -> int:
        value = self.held(someone(who), key)
        return max(value, default=0) if isinstance(value, list) else value

    def has(self, who: Who, key: str) -> bool:
        return bool(self.held(someone(who), key))

    def put(self, who: Who, key: str, value: Value, where: Mask = True) -> None:
        if where and who == SCENE and self.scene:
            self._put_in_scene(self.scene, key, int(value))
        elif where:
            self._changed[someone(who), key] = int(value)

    def mark(self, who: Who, key: str, mask: Mask, where: Mask = True) -> None:
        self.put(who, key, int(mask), where)

    def change_list(self, who: Who, key: str, operator: str, amount: Value, where: Mask) -> None:
        held, number = self.held(someone(who), key), int(amount)
        numbers = list(held) if isinstance(held, list) else []
        if operator == "=":
            numbers = [number] if number else []
        elif operator == "+=":
            # The lowest are forgotten, so that years of untreated wounds cannot slow a table.
            numbers = sorted([*numbers, number])[-limits.SHEET_VALUES :]
        elif number in numbers:
            numbers.remove(number)
        if where:
            self._changed[someone(who), key] = numbers

    def _stored(self, who: str, key: str) -> Held:
        if key in self.rules.status_by_key:
            return int(key in Character(self.world, who).statuses)
        if track := self.rules.track_by_key.get(key):
            value = Character(self.world, who).track(key)
            if track.list:
                return value if isinstance(value, list) else []
            profile = self.whole_profile(who)
            # A track at its start is not stored, so it follows the sheet.
            if not isinstance(value, int):
                return profile[f"start_{key}"]
            return max(min(value, profile[f"max_{key}"]), track.min)
        if self.scene is None:
            return 0
        if (who, key) == (SCENE, ROUND):
            return self.scene.round
        if (who, key) == (SCENE, FIRST):
            return self.scene.program.structure.position_of(self.scene.first)
        return self.scene.count(who, key)

    @staticmethod
    def _put_in_scene(scene: Scene, key: str, value: int) -> None:
        if key == ROUND:
            scene.round = value
        elif key == FIRST:
            scene.first = scene.sides[scene.members[value]]
        else:
            scene.set_count(SCENE, key, value)

    def reset(self, people: Iterable[str], *moments: str, where: Mask = True) -> None:
        """It is committed on its own, so that it is told as a reset and not as something that happened."""
        self.commit()
        super().reset(people, *moments, where=where)
        self.commit(reset=True)

    def before_exchange(self) -> Self:
        """The board without what the rolls of an unfinished exchange have done so far."""
        if self.scene is None or not self.scene.preview:
            return self
        board = type(self)(self.world, self.scene)
        for change in self.scene.preview:
            who, key, before, after = change["who"], change["key"], change["before"], change["after"]
            if board.held(who, key) == after:
                board._changed[who, key] = before
            elif isinstance(before, int) and isinstance(after, int) and key not in self.rules.status_by_key:
                board.change(who, key, "-=", after - before)  # Something else has changed it since.
        board._taken_back = dict(board._changed)
        return board

    def changes_since_exchange_began(self) -> list[Change]:
        changes = [
            Change(who=who, key=key, before=self._taken_back.get((who, key), self._stored(who, key)), after=after)
            for (who, key), after in self._changed.items()
        ]
        return [change for change in changes if change["before"] != change["after"]]

    def commit(self, *, reset: bool = False) -> set[str]:
        """Write the changes to the draft and tell of them. Gives the keys that changed."""
        changes = [(who, key, self._stored(who, key), after) for (who, key), after in self._changed.items()]
        changes = [change for change in changes if change[2] != change[3]]
        calls, self._changed, self._calls = self._calls, {}, []
        for who, key, before, after in changes:
            self._write(Character(self.world, who), key, before, after, reset or None)
        for call in calls:
            self.draft.tell(call)
        return {key for _, key, _, _ in changes}

    def _write(self, character: Character, key: str, before: Held, after: Held, reset: bool | None) -> None:
        who = character.id
        if key in self.rules.track_by_key:
            character.set_track(key, None if after in ([], self.profile(who, f"start_{key}")) else after)
            if key in self.rules.open_tracks:
                self.draft.tell(facts.Track(kind="track", who=who, key=key, before=before, after=after, reset=reset))
        elif key in self.rules.status_by_key:
            others = [status for status in character.statuses if status != key]
            character.statuses = sorted([*others, key]) if after else others
            self.draft.tell(facts.Status(kind="status", who=who, key=key, after=bool(after), reset=reset))
        elif self.scene and isinstance(before, int) and isinstance(after, int):
            self.scene.set_count(who, key, after)
            self.draft.tell(facts.Counter(kind="counter", who=who, key=key, before=before, after=after))

    def require_track(self, key: str, word: str) -> None:
        if key not in self.rules.track_by_key:
            raise Refusal(f"{self.rules.name} has no {word}.")
