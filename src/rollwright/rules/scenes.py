"""Scenes: who rolls when, what winning an exchange does, and how it ends."""

from functools import cached_property
from typing import Any, Literal

from pydantic import Field, field_validator

from rollwright import limits
from rollwright.rules.actions import Outcome
from rollwright.rules.formulas import EffectText, Formula, FormulaText
from rollwright.rules.parts import Described, Label, Option, Part

NOBODY = "nobody"


class Phase(Part):
    stored_as = "phase"

    name: Label
    side: Label
    actions: list[Label] = Field(min_length=1)
    """Each member rolls one of these; the first is the default."""
    owed: bool = False
    """Only the rolls that an effect called for (`target owes defend`) are awaited."""


class Ending(Part):
    name: Label
    when: FormulaText
    winner: Label | None = None
    """A side, or "nobody". If left out, each side is tried as `winner`, with everyone else as `loser`."""
    meaning: str = ""

    @cached_property
    def roles_read(self) -> list[tuple[str, str, str]]:
        """Each name such as `loser.hp`, with its role and its key."""
        return [(name, *name.rpartition(".")[::2]) for name in self.when.names if "." in name]


class SceneRules(Described):
    stored_as = "scene"

    turns: Literal["alternate", "together", "against-each", "in-turn", "phases"]
    actions: list[list[Label]] = []
    """One action, or a list to choose from, for each role: two roles for alternate and against-each."""
    sides: list[Label] = Field([], max_length=2)
    phases: list[Phase] = Field([], max_length=20)
    fewest: int = Field(2, ge=2)
    most: int = Field(limits.SCENE_CHARACTERS, ge=2, le=limits.SCENE_CHARACTERS)
    tie: str | None = None
    """"reroll", "stalemate", "nobody", a role or a side. An option named `tie` lets players choose."""
    first: str = "named"
    """Who starts: "named", "coin" or a side."""
    opening: Label | None = None
    """An action that everyone rolls at the start. The highest goes first."""
    shared_die: bool = False
    """In against-each, one die serves the whole second side. An option of this name lets players choose."""
    options: dict[Label, Option] = {}
    counters: list[Label] = []
    """Numbers that each participant keeps for this scene only, like `score`."""
    on_start: list[EffectText] = []
    on_round: list[EffectText] = []
    """Effects on each participant who is standing, as each round ends."""
    on_win: list[EffectText] = []
    outcomes: list[Outcome] = []
    """Rows for an exchange, or the name of a list under [bands]. `from` and `to` test the margin."""
    endings: list[Ending] = []
    open_ended: bool = False
    """No roll ends it: it runs until someone says `end`."""
    leaving: dict[Label, Label] = {}
    """The ending when that side walks away, in place of "concession"."""

    @field_validator("actions", mode="before", json_schema_input_type=list[str | list[str]])
    @classmethod
    def _lists_of_choices(cls, actions: Any) -> Any:
        return (
            [role if isinstance(role, list) else [role] for role in actions] if isinstance(actions, list) else actions
        )

    @field_validator("outcomes", mode="before", json_schema_input_type=str | list[Outcome])
    @classmethod
    def _bands_are_filled_in(cls, outcomes: Any) -> Any:
        return outcomes

    @property
    def opposed(self) -> bool:
        """Whether rolls are compared with each other, in exchanges."""
        return self.turns not in ("in-turn", "phases")

    @cached_property
    def action_names(self) -> list[str]:
        lists = [[self.opening] if self.opening else [], *self.actions, *(phase.actions for phase in self.phases)]
        return list(dict.fromkeys(name for names in lists for name in names))

    @cached_property
    def exchange_effects(self) -> list[EffectText]:
        return [*self.on_win, *(effect for row in self.outcomes for effect in row.effects)]

    @cached_property
    def exchange_formulas(self) -> list[Formula]:
        rows = [formula for row in self.outcomes for formula in row.formulas]
        return rows + [formula for effect in self.exchange_effects for formula in effect.formulas]
