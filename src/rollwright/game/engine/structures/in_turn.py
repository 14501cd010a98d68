"""One character at a time, in posting order."""

from rollwright.game.engine.steps import OwnTurn
from rollwright.game.engine.structures.structure import Structure, Turn


class InTurn(Structure):
    def turns(self) -> list[Turn]:
        # Someone who has left keeps an empty turn, since the scene may be standing at it.
        actions = self.any_action
        return [Turn(who, [OwnTurn(who, actions)] if who in self.lineup else []) for who in self.lineup.members]

    def start_of(self, side: str) -> int:
        return self.position_of(side)
