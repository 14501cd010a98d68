"""What either way of solving a fight comes to."""

from dataclasses import dataclass

from rollwright.game.engine.endings import Finish


@dataclass
class Tally:
    """The chance of each finish, the mean length, and each character's chance to go down."""

    finishes: dict[Finish, float]
    length: float
    down: dict[str, float]
    trials: int = 0
    """How many fights were simulated; none if it is exact."""
    rounds: int = 0
    """How long the longest of them was followed."""
    unfinished_for_lack_of_time: bool = False

    @property
    def wins(self) -> dict[str, float]:
        wins: dict[str, float] = {}
        for finish, chance in self.finishes.items():
            if finish.winner:
                wins[finish.winner] = wins.get(finish.winner, 0) + chance
        return wins

    @property
    def closest_call(self) -> float:
        """The chance nearest to even, whose margin is the widest."""
        return min([*self.wins.values(), 0], key=lambda chance: abs(chance - 0.5))

    def joined(self, other: "Tally") -> "Tally":
        trials = self.trials + other.trials

        def mean(mine: float, theirs: float) -> float:
            return (mine * self.trials + theirs * other.trials) / trials

        finishes = {f: mean(self.finishes.get(f, 0), other.finishes.get(f, 0)) for f in self.finishes | other.finishes}
        down = {who: mean(chance, other.down[who]) for who, chance in self.down.items()}
        return Tally(finishes, mean(self.length, other.length), down, trials, max(self.rounds, other.rounds))
