"""One character at a time, in posting order."""

from rollwright.game.engine.steps import OwnTurn
from rollwright.game.engine.structures.structure import Structure, Turn


class InTurn(Structure):
    def turns(self) -> list[Turn]:
        # Someone who has left keeps an empty turn, since the scene may be standing at it.
        actions, lineup = self.any_action, self.lineup
        return [Turn(who, [OwnTurn(who, actions)], [who]) if who in lineup else Turn(who, []) for who in lineup.members]

    def start_of(self, side: str) -> int:
        return self.position_of(side)
