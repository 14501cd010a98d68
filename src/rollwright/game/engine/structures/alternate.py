"""Two characters swap attack and defence after each exchange."""

from collections.abc import Mapping
from dataclasses import dataclass

from rollwright.dice.values import Mask, both
from rollwright.game.engine.exchanges import Comparison, Entrant, Exchange, head_to_head
from rollwright.game.engine.moves import SceneBoard
from rollwright.game.engine.structures.structure import Structure, Turn


class Alternate(Structure):
    only_two = True

    def turns(self) -> list[Turn]:
        attack, defend = self.kind.actions
        one, other = self.lineup.members
        return [
            Turn(attacker, [Bout({attacker: attack, defender: defend}, self.kind, self.tie)])
            for attacker, defender in ((one, other), (other, one))
        ]

    def start_of(self, side: str) -> int:
        return self.position_of(side)


@dataclass(eq=False)
class Bout(Exchange):
    """The attacker's turn. A defender who only loses turns still defends."""

    def taking_part(self, board: SceneBoard) -> Mapping[str, Mask]:
        attacker, defender = self.choices
        return dict.fromkeys(self.choices, both(board.takes_turns(attacker), board.is_targetable(defender)))

    def compare(self, board: SceneBoard, entrants: Mapping[str, Entrant], *, complete: bool) -> list[Comparison]:
        attacker, defender = self.choices
        comparison = head_to_head(board, self.kind, self.tie, entrants, {"attacker": attacker, "defender": defender})
        return [comparison] if comparison else []
