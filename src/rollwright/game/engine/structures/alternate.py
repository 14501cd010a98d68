"""Two characters swap attack and defence after each exchange."""

from collections.abc import Mapping
from dataclasses import dataclass

from rollwright.dice.values import Mask, both
from rollwright.game.engine.exchanges import Comparison, Entrant, Exchange, head_to_head, throw_or_zero
from rollwright.game.engine.scene_board import SceneBoard
from rollwright.game.engine.structures.structure import Structure, Turn


class Alternate(Structure):
    only_two = True

    def turns(self) -> list[Turn]:
        attack, defend = self.kind.actions
        one, other = self.lineup.members
        return [
            Turn(attacker, [Bout({attacker: attack, defender: defend}, self.kind, self.tie)], [attacker])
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
        if complete and attacker in entrants:
            entrants = {attacker: entrants[attacker], defender: _defence(entrants.get(defender), entrants[attacker])}
        comparison = head_to_head(board, self.kind, self.tie, entrants, {"attacker": attacker, "defender": defender})
        return [comparison] if comparison else []


def _defence(defender: Entrant | None, attacker: Entrant) -> Entrant:
    """Whoever is allowed no defence meets the attack with 0."""
    return Entrant(throw_or_zero(defender), attacker.rolled)
