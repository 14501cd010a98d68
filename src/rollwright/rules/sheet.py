"""What a character is made of: stats, build rules, tracks and statuses."""

from functools import cached_property
from typing import Any, Literal
from zlib import crc32

from pydantic import Field, model_validator

from rollwright import limits
from rollwright.names import identifier
from rollwright.rules.formulas import EffectText, Formula, FormulaText
from rollwright.rules.parts import Described, Label, Number, Part

Reset = Literal["never", "session", "scene", "round"]


class Stat(Described):
    stored_as = "stat"

    aliases: list[Label] = []
    uses: list[Label] = []
    """What it is used for. Each word also names the stat."""
    default: Number = 0
    """Its points on a sheet that leaves it out: 0, or the nearest that its limits allow."""
    min: Number | None = None
    max: Number | None = None
    levels: dict[Label, Number] = {}
    """Words that a sheet may give in place of numbers. The lowest and highest are its limits."""
    only_against_itself: bool = False
    """Warn when it is opposed by any other stat."""


class Choice(Described):
    """A word on a sheet, such as a role. `role = ["a", "b"]` is short for `role.of = ["a", "b"]`."""

    of: list[Label] = Field(min_length=2)
    """The first is the default. In a formula, each is 1 for a character who has it."""
    gm_only: list[Label] = []
    """More words, for the GM's characters alone."""

    @model_validator(mode="before")
    @classmethod
    def _shorthand(cls, data: Any) -> Any:
        return {"of": data} if isinstance(data, list) else data

    @cached_property
    def codes(self) -> dict[str, int]:
        """A sheet holds numbers. Each comes from its word alone, so adding or moving a word changes no sheet."""
        return {word: crc32(identifier(word).encode()) % limits.SHEET_NUMBER for word in (*self.of, *self.gm_only)}

    def word_for(self, code: int | None) -> str:
        return next((word for word, own in self.codes.items() if own == code), self.of[0])


class Group(Part):
    """Several stats rolled as one: their points are added up before the modifier is worked out."""

    stats: list[Label] = []
    ending: str = ""
    """Also every stat whose name ends in this."""


class BuildRule(Part):
    """Either a budget for the sum of stats, or a formula to `require` with its `message`."""

    stats: list[Label] = []
    """The stats that are added up; all of them if left out."""
    exactly: Number | None = None
    at_least: Number | None = None
    at_most: Number | None = None
    require: FormulaText | None = None
    message: str = ""

    @model_validator(mode="after")
    def _says_something(self) -> "BuildRule":
        if self.require is None and (self.exactly, self.at_least, self.at_most) == (None, None, None):
            raise ValueError("A build rule needs exactly, at_least, at_most or require.")
        return self


class Sheet(Described):
    stored_as = "sheet"

    stats: dict[Label, Stat] = {}
    choices: dict[Label, Choice] = {}
    open: bool = False
    """Players may add stats of their own."""
    noun: Label = "stat"
    """What the community calls a stat."""
    modifier: FormulaText = Field(default_factory=lambda: Formula("points"))
    """What a roll's `stat` is, from the `points` on the sheet."""
    min: Number | None = None
    max: Number | None = None
    groups: dict[Label, Group] = {}
    derived: dict[Label, FormulaText] = {}
    build: list[BuildRule] = []

    @cached_property
    def choice_words(self) -> list[str]:
        return [word for choice in self.choices.values() for word in choice.codes]

    def limits_of(self, name: str) -> tuple[int, int]:
        """The fewest and the most points that a player may have in a stat."""
        stat = self.stats.get(name)
        lows = (stat and stat.min, self.min, -limits.SHEET_NUMBER)
        highs = (stat and stat.max, self.max, limits.SHEET_NUMBER)
        return next(n for n in lows if isinstance(n, int)), next(n for n in highs if isinstance(n, int))

    @model_validator(mode="after")
    def _implied_by_limits(self) -> "Sheet":
        for name, stat in self.stats.items():
            if levels := stat.levels.values():
                ends = {"min": min(levels), "max": max(levels)}
                implied = {key: end for key, end in ends.items() if getattr(stat, key) is None}
                stat = self.stats[name] = stat.model_copy(update=implied)
            if "default" not in stat.model_fields_set:
                low, high = self.limits_of(name)
                self.stats[name] = stat.model_copy(update={"default": min(max(0, low), high)})
        return self


class Track(Described):
    """A number that changes in play. One named like a stat starts at that stat, and rolls add what is left of it."""

    stored_as = "track"

    label: str = ""
    max: FormulaText | None = None
    start: FormulaText | None = None
    """The maximum if there is one, else 0."""
    min: Number = 0
    reset: Reset = "never"
    on_sheet: bool = False
    """A player's sheet may replace the maximum. The GM's characters always may."""
    shields: Label | None = None
    """Another track. What effects take from that one comes out of this one first."""
    list: bool = False
    """It holds several numbers: `+=` adds one, `-=` removes one, and a formula reads the highest."""


class Status(Described):
    stored_as = "status"

    when: FormulaText | None = None
    """Sets it. Tested whenever one of the character's tracks changes."""
    until: FormulaText | None = None
    """Clears it. If left out, it clears as soon as `when` stops holding."""
    out: bool = False
    """Short for all three of `loses_turns`, `untargetable` and `beaten`. One that wears off is not `beaten`."""
    loses_turns: bool | None = None
    """The character's turns are passed over."""
    untargetable: bool | None = None
    """Enemies cannot aim at the character."""
    beaten: bool | None = None
    """The character no longer counts as standing."""
    each_turn: list[EffectText] = []
    """Effects on the character as each of their turns ends."""
    taunts: bool = False
    """The character's blows at one enemy must aim at whoever put it on, while they can."""
    advantage: int | None = Field(None, ge=2, le=limits.SIDES)
    """The sides of a die. The next roll of one such die is made twice, the higher counts, and the status ends."""
    reset: Reset = "never"


class Pouch(Described):
    stored_as = "pouch"

    volume: float | None = Field(None, ge=0, allow_inf_nan=False)
    """Cubic metres. Only items with a stated volume count."""
    living: bool = True
    approval: bool = True
    """Using an item that has a price waits for the GM."""
