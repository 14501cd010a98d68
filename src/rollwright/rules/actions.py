"""Actions: a roll, the outcomes that it is read as, and their effects."""

from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator, model_validator

from rollwright import limits
from rollwright.rules.formulas import EffectText, Formula, FormulaText, RollText
from rollwright.rules.parts import Described, Label, Number, Part


class Outcome(Part):
    """A row of a table of outcomes. The first row that matches wins."""

    name: Label
    low: FormulaText | None = Field(None, alias="from")
    high: FormulaText | None = Field(None, alias="to")
    when: FormulaText | None = None
    meaning: str = ""
    effects: list[EffectText] = []

    @property
    def formulas(self) -> list[Formula]:
        return [formula for formula in (self.low, self.high, self.when) if formula]


class RollChoice(Part):
    dice: RollText
    when: FormulaText | None = None


class Input(Part):
    """A number that may be typed with the action, as `NAME=VALUE`."""

    stored_as = "input"

    about: str = ""
    default: FormulaText = Field(default_factory=lambda: Formula("0"))
    min: Number | None = None
    max: Number | None = None


class Caution(Part):
    when: FormulaText
    text: str


class Action(Described):
    stored_as = "action"

    aliases: list[Label] = []
    roll: list[RollChoice] = []
    """Dice and what is added to them, or a list of `{ when, dice }` of which the first match is rolled.

    If it is left out, the action simply has its effects.
    """
    total: FormulaText | None = None
    """Replaces the roll's sum, as when dice are counted."""
    stats: list[Label] = []
    """The stats allowed; any if left out."""
    stat: str | None = None
    """The default stat: a name, "best" or "none". If left out, the referee asks."""
    remember: bool = True
    """The last stat used becomes the default."""
    different_stat_from: list[Label] = []
    """Refuse a stat that the character has used for one of these actions in this scene."""
    target: Literal["none", "enemy", "ally", "anyone"] = "none"
    aim: Literal["last", "weakest"] = "last"
    """The target when none is named or planned: the last one, or whoever has the fewest hit points."""
    targets: Annotated[int, Field(ge=1, le=limits.SCENE_CHARACTERS)] | Literal["all"] = 1
    """One roll serves up to this many."""
    owners: list[Label] = Field([], alias="for")
    """Words from the sheet's choices. Only a character with one of them can use it."""
    cost: dict[Label, FormulaText] = {}
    """By track, what it takes to use, hit or miss."""
    uses: int | None = Field(None, ge=1, le=100)
    """How often each character can use it `per` scene or session."""
    per: Literal["scene", "session"] = "scene"
    cooldown: int | None = Field(None, ge=1, le=limits.ROUNDS)
    """The rounds for which it cannot be used again."""
    takes_turn: bool = True
    free: Literal["always", "outside scenes", "never"] | None = None
    """When it may be rolled without being awaited. By default always, unless a scene awaits it."""
    follows: Label | None = None
    """An optional second roll of that action, with the same target and modifier. The better result counts."""
    bonuses: bool = True
    """Items add to it."""
    inputs: dict[Label, Input] = {}
    difficulty: FormulaText | None = None
    """The number to reach. `margin` is the total minus this."""
    reads: Literal["total", "face", "margin"] = "total"
    """What the outcomes' `from` and `to` test."""
    outcomes: list[Outcome] = []
    """Rows, or the name of a list under [bands]."""
    effects: list[EffectText] = []
    """Applied on every roll, before those of the outcome."""
    on: dict[Label, list[EffectText]] = {}
    """Effects by the name of the outcome."""
    warn: list[Caution] = []
    refuse: list[Caution] = []
    sides: dict[Label, "Action"] = {}
    """What differs when a member of that side rolls it."""

    @model_validator(mode="before")
    @classmethod
    def _sides_inherit(cls, data: Any) -> Any:
        if not (isinstance(data, dict) and isinstance(data.get("sides"), dict)):
            return data
        sides = {
            side: {**data, **changes, "sides": {}} if isinstance(changes, dict) else changes
            for side, changes in data["sides"].items()
        }
        return {**data, "sides": sides}

    @field_validator("roll", mode="before", json_schema_input_type=str | list[RollChoice])
    @classmethod
    def _one_roll(cls, roll: Any) -> Any:
        return roll if isinstance(roll, list) else [{"dice": roll}]

    @field_validator("owners", mode="before", json_schema_input_type=str | list[str])
    @classmethod
    def _one_owner(cls, owners: Any) -> Any:
        return owners if isinstance(owners, list) else [owners]

    @field_validator("outcomes", mode="before", json_schema_input_type=str | list[Outcome])
    @classmethod
    def _bands_are_filled_in(cls, outcomes: Any) -> Any:
        return outcomes

    @cached_property
    def formulas(self) -> list[Formula]:
        """Those that decide the roll and its outcome, without the effects."""
        single = [self.total, self.difficulty, *(choice.when for choice in self.roll)]
        rows = [formula for row in self.outcomes for formula in row.formulas]
        return [formula for formula in single if formula] + rows + [entry.default for entry in self.inputs.values()]

    @cached_property
    def all_effects(self) -> list[EffectText]:
        lists = [self.effects, *self.on.values(), *(row.effects for row in self.outcomes)]
        return [effect for effects in lists for effect in effects]

    @cached_property
    def names(self) -> frozenset[str]:
        """Everything that its roll, outcomes and effects read."""
        formulas = self.formulas + [formula for effect in self.all_effects for formula in effect.formulas]
        return frozenset().union(*(f.names for f in formulas), *(choice.dice.names for choice in self.roll))

    @property
    def rolls_dice(self) -> bool:
        return any(choice.dice.pools for choice in self.roll)

    @property
    def uses_stat(self) -> bool:
        return not self.names.isdisjoint(("stat", "points", "stat_name"))
