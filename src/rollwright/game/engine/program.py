"""A scene compiled into turns of steps. Play and the solver both walk it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from rollwright.game.engine.lineup import Lineup
from rollwright.game.engine.opening import OPENING, Opening
from rollwright.game.engine.steps import Step
from rollwright.game.engine.structures import STRUCTURES
from rollwright.game.engine.structures.structure import Turn
from rollwright.rules import Rules
from rollwright.rules.formulas import keys_read
from rollwright.rules.parts import Setting
from rollwright.rules.scenes import NOBODY


class Program:
    """`turns` are the cycle. While there is an `opening` roll to make, one more turn follows them for it."""

    def __init__(
        self, rules: Rules, name: str, lineup: Lineup, first: str | None, options: Mapping[str, Setting], opening: bool
    ) -> None:
        self.rules, self.lineup = rules, lineup
        self.kind = kind = rules.scenes[name]
        self.tie = str(options.get("tie") or kind.tie or NOBODY)
        shared_die = bool(options.get("shared_die", kind.shared_die))
        self.structure = STRUCTURES[kind.turns](kind, lineup, first, self.tie, shared_die)
        self.turns = self.structure.turns()
        self.cycle_length = len(self.turns)
        if opening:
            everyone = dict.fromkeys(lineup.present, (kind.opening or "",))
            self.turns.append(Turn(OPENING, [Opening(everyone, kind, self.tie)]))
        self.turn_numbers = {turn.key: number for number, turn in enumerate(self.turns)}
        self.immediate = self.structure.immediate_rolls(rules.owed_actions)
        """The rolls that come before all others, in any turn."""
        self.ending_keys = keys_read(ending.when for ending in kind.endings) | set(rules.hindrances.beaten)
        """Of the rules' values, only a change to one of these can end the scene."""

    def steps(self, turn: int) -> Sequence[Step]:
        return [*self.immediate, *self.turns[turn].steps]

    def steps_of(self, turn: int, who: str) -> Sequence[Step]:
        """Those that may await one character. Finding them takes no longer in a large scene."""
        return [*self.immediate, *self._seats[turn].get(who, ())]

    def seated(self, turn: int) -> Iterable[str]:
        return self._seats[turn].keys()

    @cached_property
    def _seats(self) -> list[dict[str, list[Step]]]:
        return [{who: [step] for step in turn.steps for who in step.people} for turn in self.turns]
