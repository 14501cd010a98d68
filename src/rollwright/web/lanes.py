"""Blocking work, in threads that no one table can use up."""

from collections.abc import Callable
from typing import TypeVar
from weakref import WeakValueDictionary

from anyio import CapacityLimiter, to_thread

from rollwright.web.replies import Rejection

T = TypeVar("T")
_LONGEST_QUEUE = 500


class Lanes:
    """Each lane runs at most `width` jobs at once, and the rest wait their turn without holding a thread."""

    def __init__(self, width: int) -> None:
        self._width = width
        self._lanes: WeakValueDictionary[str, CapacityLimiter] = WeakValueDictionary()

    async def run(self, lane: str, work: Callable[[], T]) -> T:
        if (limiter := self._lanes.get(lane)) is None:
            limiter = self._lanes[lane] = CapacityLimiter(self._width)
        if limiter.statistics().tasks_waiting >= _LONGEST_QUEUE:
            raise Rejection(429, f"{_LONGEST_QUEUE} requests are already waiting at this table. Wait a moment.")
        return await to_thread.run_sync(work, limiter=limiter)
