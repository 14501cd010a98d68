"""How fast one caller may ask."""

import threading
import time
from collections import OrderedDict

from rollwright.web.replies import Rejection

_CALLERS_REMEMBERED = 10_000


class Allowance:
    """A bucket for each caller, which holds `burst` requests and refills at `per_second`."""

    def __init__(self, burst: int, per_second: float, what: str = "requests") -> None:
        self.burst, self.per_second, self._what = burst, per_second, what
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()
        self._lock = threading.Lock()

    def spend(self, caller: str, cost: int = 1) -> None:
        """A cost of 0 only checks that something is left."""
        with self._lock:
            now = time.monotonic()
            left, then = self._buckets.get(caller, (self.burst, now))
            left = min(self.burst, left + (now - then) * self.per_second)
            if left < max(cost, 1):
                limit = f"{self.burst:,} at once, then {self.per_second * 60:,.0f} a minute"
                raise Rejection(429, f"Too many {self._what}: the limit is {limit}. Wait a moment.")
            self._buckets[caller] = (left - cost, now)
            self._buckets.move_to_end(caller)
            if len(self._buckets) > _CALLERS_REMEMBERED:
                self._buckets.popitem(last=False)
