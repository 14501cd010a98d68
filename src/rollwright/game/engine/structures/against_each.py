"""One character's roll is compared with each of the others'."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rollwright.dice.values import Mask, any_of, both
from rollwright.game.engine.exchanges import Comparison, Entrant, Exchange, head_to_head
from rollwright.game.engine.scene_board import SceneBoard
from rollwright.game.engine.structures.structure import Structure, Turn


class AgainstEach(Structure):
    one_against_many = True
    first_named_starts = False

    def turns(self) -> list[Turn]:
        kind, teams = self.kind, self.lineup.teams
        roles = sorted(zip(kind.sides, kind.actions, strict=True), key=lambda role: role[0] != self.first)
        choices = {who: actions for side, actions in roles for who in teams[side]}
        (one,), others = (teams[side] for side in kind.sides)
        return [Turn("exchange", [Gauntlet(choices, kind, self.tie, one, others, self.shared_die)], list(choices))]


@dataclass(eq=False)
class Gauntlet(Exchange):
    """Each of the `others` has their result as soon as they and the `one` have rolled."""

    one: str
    others: Sequence[str]
    shared_die: bool

    def shares_die(self, who: str) -> bool:
        return self.shared_die and who != self.one

    def taking_part(self, board: SceneBoard) -> Mapping[str, Mask]:
        able = board.takes_turns(self.one)
        others = {who: both(able, board.takes_turns(who)) for who in self.others}
        return {self.one: any_of(others.values()), **others}

    def compare(self, board: SceneBoard, entrants: Mapping[str, Entrant], *, complete: bool) -> list[Comparison]:
        first_side, second_side = self.kind.sides
        comparisons = []
        for other in self.others:
            roles = {second_side: other, first_side: self.one}
            if comparison := head_to_head(board, self.kind, self.tie, entrants, roles):
                comparison.about = other
                comparisons.append(comparison)
        return comparisons
