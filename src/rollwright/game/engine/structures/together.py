"""Everyone rolls at once, and the highest total wins."""

from collections.abc import Mapping
from dataclasses import dataclass

from rollwright.game.engine.exchanges import Comparison, Entrant, Exchange, contest
from rollwright.game.engine.scene_board import SceneBoard
from rollwright.game.engine.structures.structure import Structure, Turn


class Together(Structure):
    def turns(self) -> list[Turn]:
        start, members = self.position_of(self.first), self.lineup.members
        posting_order = [who for who in (*members[start:], *members[:start]) if who in self.lineup]
        exchange = FreeForAll(dict.fromkeys(posting_order, self.any_action), self.kind, self.tie)
        return [Turn("exchange", [exchange], posting_order)]


@dataclass(eq=False)
class FreeForAll(Exchange):
    """Whoever sits it out cannot win it, but can lose it."""

    def compare(self, board: SceneBoard, entrants: Mapping[str, Entrant], *, complete: bool) -> list[Comparison]:
        if not (complete and entrants):
            return []
        exposed = {who: board.is_targetable(who) for who in board.lineup.present}
        return [contest(board, self.kind, self.tie, entrants, exposed)]
