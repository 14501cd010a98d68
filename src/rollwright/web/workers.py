"""Blocking work, in threads that no one table can use up."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar
from weakref import WeakValueDictionary

from rollwright.web.replies import Rejection

T = TypeVar("T")
_MOST_THREADS, _LONGEST_QUEUE = 128, 500


class _Queue(asyncio.Semaphore):
    jobs = 0


class Workers:
    """Each queue runs at most `width` jobs at once, and the rest wait their turn without holding a thread."""

    def __init__(self, width: int) -> None:
        self._width, self._threads = width, ThreadPoolExecutor(_MOST_THREADS)
        self._workers: WeakValueDictionary[str, _Queue] = WeakValueDictionary()

    async def run(self, name: str, work: Callable[[], T]) -> T:
        if (queue := self._workers.get(name)) is None:
            queue = self._workers[name] = _Queue(self._width)
        if queue.jobs >= _LONGEST_QUEUE:
            raise Rejection(429, f"{_LONGEST_QUEUE} requests are already waiting at this table. Wait a moment.")
        queue.jobs += 1
        try:
            async with queue:
                return await asyncio.get_running_loop().run_in_executor(self._threads, work)
        finally:
            queue.jobs -= 1
