"""Blocking work, in threads that no one table can use up."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary

from rollwright.web.replies import Rejection

T = TypeVar("T")
_MOST_THREADS, _LONGEST_QUEUE = 128, 500


class _Lane(asyncio.Semaphore):
    jobs = 0


class Lanes:
    """Each lane runs at most `width` jobs at once, and the rest wait their turn without holding a thread."""

    def __init__(self, width: int) -> None:
        self._width, self._threads = width, ThreadPoolExecutor(_MOST_THREADS)
        self._lanes: WeakValueDictionary[str, _Lane] = WeakValueDictionary()

    async def run(self, name: str, work: Callable[[], T]) -> T:
        if (lane := self._lanes.get(name)) is None:
            lane = self._lanes[name] = _Lane(self._width)
        if lane.jobs >= _LONGEST_QUEUE:
            raise Rejection(429, f"{_LONGEST_QUEUE} requests are already waiting at this table. Wait a moment.")
        lane.jobs += 1
        try:
            async with lane:
                return await asyncio.get_running_loop().run_in_executor(self._threads, work)
        finally:
            lane.jobs -= 1
