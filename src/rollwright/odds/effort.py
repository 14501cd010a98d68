"""How much work a question may take."""

import math
import time
from dataclasses import dataclass

from rollwright.errors import Refusal

EXACT, SIMULATED = "exact", "simulated"
_Z95 = 1.96


class TooLarge(Refusal):
    """Past the budget of this method; another may still answer."""


@dataclass(frozen=True)
class Effort:
    """Exact up to `moves` from state to state. Beyond, simulated to `margin` or for as long as `seconds` allow."""

    moves: int
    seconds: float
    margin: float = 0.005


AT_A_TABLE = Effort(3_000_000, 1.8)
AT_LEISURE = Effort(20_000_000, 30)


class Deadline:
    """Counts this thread's own time, so that a busy machine gives the same kind of answer as an idle one."""

    def __init__(self, seconds: float) -> None:
        self._end = time.thread_time() + seconds

    @property
    def left(self) -> float:
        return self._end - time.thread_time()

    def check(self) -> None:
        if self.left < 0:
            raise TooLarge("That is too large to work out in time. Try fewer characters or smaller numbers.")


def margin_of(chance: float, trials: int) -> float:
    """Half the 95% interval (Agresti and Coull), which stays honest for chances near 0 and 1."""
    adjusted = (chance * trials + 2) / (trials + 4)
    return _Z95 * math.sqrt(adjusted * (1 - adjusted) / (trials + 4))


def trials_for(chance: float, margin: float) -> int:
    return math.ceil(chance * (1 - chance) * (_Z95 / margin) ** 2)
