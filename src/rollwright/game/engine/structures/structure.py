"""What every turn structure provides."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rollwright.game.engine.lineup import Lineup
from rollwright.game.engine.steps import OwedRolls, Step
from rollwright.rules.scenes import SceneRules


class Turn(NamedTuple):
    """`key` names it in a stored scene, and stays the same while members come and go."""

    key: str
    steps: Sequence[Step]
    bearers: Sequence[str] = ()
    """Those whose own turn it is, and for whom time runs."""


@dataclass
class Structure(ABC):
    """`first` is the side that starts, once that is known."""

    kind: SceneRules
    lineup: Lineup
    first: str | None
    tie: str
    shared_die: bool

    only_two = False
    one_against_many = False
    named_turns = False
    """Its turns have names that players should be shown."""
    first_named_starts = True
    """Putting someone first in the posting order, before anyone has rolled, makes them start."""

    @abstractmethod
    def turns(self) -> list[Turn]:
        """The cycle, in an order that does not depend on who starts."""

    def start_of(self, side: str) -> int:
        """The turn with which a round begins, if this side goes first."""
        return 0

    def immediate_rolls(self, actions: Sequence[str]) -> list[OwedRolls]:
        """Of the `actions` that effects may call for, those that are rolled at once."""
        return [OwedRolls(self.lineup.present, actions, immediately=True)] if actions else []

    @property
    def any_action(self) -> list[str]:
        return [action for role in self.kind.actions for action in role]

    def position_of(self, side: str | None) -> int:
        """Where a side's first member is in the posting order."""
        return next((index for index, who in enumerate(self.lineup.members) if self.lineup.sides[who] == side), 0)
