"""The roll that decides who goes first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rollwright.dice.values import any_of, both, count_of, unless
from rollwright.game.engine.board import SCENE
from rollwright.game.engine.exchanges import Comparison, Entrant, Exchange, leaders
from rollwright.game.engine.rolls import Rolled
from rollwright.game.engine.scene_board import SceneBoard

OPENING = "opening roll"
# The scene's record of who starts: the position of that side's first member.
FIRST = "first"


@dataclass(eq=False)
class Opening(Exchange):
    """The highest roll's side starts. A tie within one side needs no reroll."""

    def compare(self, board: SceneBoard, entrants: Mapping[str, Entrant], *, complete: bool) -> list[Comparison]:
        if not (complete and entrants):
            return []
        leads, teams = leaders(entrants), board.lineup.teams
        ahead = [any_of([leads.get(who, False) for who in team]) for team in teams.values()]
        tied = count_of(ahead) > 1
        wins = {who: unless(lead, tied) for who, lead in leads.items()}
        return [Comparison(entrants, wins, again={who: both(lead, tied) for who, lead in leads.items()})]

    def judge(self, board: SceneBoard, rolls: Sequence[Rolled], *, complete: bool) -> list[Comparison]:
        comparisons = super().judge(board, rolls, complete=complete)
        for comparison in comparisons:
            for who, wins in comparison.wins.items():
                board.put(SCENE, FIRST, board.position(board.lineup.allies(who)[0]), wins)
        return comparisons
