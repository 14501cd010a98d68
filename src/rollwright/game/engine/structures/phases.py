"""Two sides take phases, in each of which a whole side rolls."""

from collections.abc import Sequence

from rollwright.game.engine.steps import OwedRolls, OwnTurn, Step
from rollwright.game.engine.structures.structure import Structure, Turn
from rollwright.rules.scenes import Phase


class Phases(Structure):
    named_turns = True
    first_named_starts = False

    def turns(self) -> list[Turn]:
        return [Turn(phase.name, self._steps(phase), self._bearers(phase)) for phase in self.kind.phases]

    def _bearers(self, phase: Phase) -> Sequence[str]:
        """A side's turns all begin and end with its first acting phase."""
        acting = next((each for each in self.kind.phases if each.side == phase.side and not each.owed), None)
        return self.lineup.teams[phase.side] if phase is acting else ()

    def _steps(self, phase: Phase) -> Sequence[Step]:
        team = self.lineup.teams[phase.side]
        if phase.owed:
            return [OwedRolls(team, phase.actions, immediately=False)]
        return [OwnTurn(who, phase.actions) for who in team]

    def start_of(self, side: str) -> int:
        return next((index for index, phase in enumerate(self.kind.phases) if phase.side == side and not phase.owed), 0)

    def immediate_rolls(self, actions: Sequence[str]) -> list[OwedRolls]:
        """A roll that an owed phase of that side lists waits for the phase."""
        steps = []
        for side, team in self.lineup.teams.items():
            later = {name for phase in self.kind.phases if phase.owed and phase.side == side for name in phase.actions}
            if at_once := [name for name in actions if name not in later]:
                steps.append(OwedRolls(team, at_once, immediately=True))
        return steps
