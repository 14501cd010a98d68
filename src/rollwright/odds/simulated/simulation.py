"""How many fights to simulate: enough for the margin, or as many as there is time for."""

from dataclasses import replace

from rollwright.dice import DiceError
from rollwright.odds.effort import margin_of, trials_for
from rollwright.odds.fight import Fight, StartAgain
from rollwright.odds.layout import Layout
from rollwright.odds.simulated.batches import MOST_ROUNDS, Batch
from rollwright.odds.simulated.sampling import Sampler
from rollwright.odds.tally import Tally

# The steps in a round, the cost of each and the rounds all grow with the cast. This guesses fights × cast³ a second.
_PACE = 125_000_000
# Fights × cast, which bounds memory.
_MOST_CELLS = 1_000_000
_FEWEST, _MOST = 100, 40_000


def simulate(fight: Fight, layout: Layout, margin: float) -> Tally:
    """The first batch shows how many more fights the margin needs, and how many there is time for."""
    characters, deadline = len(fight.scene.members), fight.deadline
    size = min(int(_PACE * deadline.left / characters**3), trials_for(0.5, margin), _MOST_CELLS // characters)
    tally, seconds = _play(fight, layout, size)
    while not tally.unfinished_for_lack_of_time and (doubt := margin_of(tally.closest_call, tally.trials)) > margin:
        nearer_even = 0.5 - max(abs(tally.closest_call - 0.5) - doubt, 0)
        wanted = max(trials_for(nearer_even, margin) - tally.trials, size // 4)
        if deadline.left < 1.2 * seconds:
            break
        # A larger batch costs less a fight, so one that is scaled by the last will fit.
        size = min(wanted, int(size * deadline.left / seconds), _MOST_CELLS // characters, _MOST)
        batch, seconds = _play(fight, layout, size)
        if batch.unfinished_for_lack_of_time:
            break  # Leaving out only the long fights would bias the rest.
        tally = tally.joined(batch)
    return tally


def _play(fight: Fight, layout: Layout, size: int) -> tuple[Tally, float]:
    """A batch's tally, and the time that it took."""
    deadline, sampler = fight.deadline, Sampler()
    while True:
        began = next_cut = deadline.left
        batch = Batch(fight, layout, sampler, max(size, _FEWEST))
        try:
            while batch.unfinished and batch.rounds < MOST_ROUNDS and deadline.left > 0:
                batch.play_round()
                if deadline.left < next_cut / 2 and batch.unfinished > max(batch.size / 2, _FEWEST):
                    next_cut = deadline.left
                    batch.cut_to(max(batch.size // 4, _FEWEST))
        except StartAgain:
            continue
        except DiceError:
            if fight.formulas_can_fail:
                raise
            fight.formulas_can_fail = True
            continue
        timed_out = batch.unfinished > 0 and deadline.left <= 0
        return replace(batch.tally(), unfinished_for_lack_of_time=timed_out), max(began - deadline.left, 1e-6)
