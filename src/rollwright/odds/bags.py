"""A few numbers kept in columns, the highest first: a track that is a list, or the targets of rolls owed."""

from typing import Protocol

import numpy as np

from rollwright.dice.values import Mask, Value, both, either, least, only, select
from rollwright.game.engine.board import Who


class Numbers(Protocol):
    def number(self, who: Who, key: str) -> Value: ...

    def set_number(self, who: Who, key: str, value: Value, where: Mask = True) -> None: ...


class Bag:
    """The highest is under `key` itself, and how many there are under `count_key`. A place that is empty holds 0."""

    def __init__(self, board: Numbers, who: Who, key: str, count_key: str, *, keeps_all: bool = True) -> None:
        self._board, self._who, self._key, self._count_key, self._keeps_all = board, who, key, count_key, keeps_all

    def _place(self, index: int) -> str:
        return f"{self._key} #{index}" if index else self._key

    @property
    def _count(self) -> Value:
        return self._board.number(self._who, self._count_key)

    @property
    def highest(self) -> Value:
        return self._board.number(self._who, self._key)

    def add(self, number: Value, where: Mask) -> None:
        board, who, count = self._board, self._who, self._count
        for index in range(int(np.max(count)) + 1 if self._keeps_all else 1):
            old = board.number(who, self._place(index))
            goes_here = both(where, either(count == index, both(count > index, number > old)))
            board.set_number(who, self._place(index), number, goes_here)
            number = select(goes_here, old, number)
        count = count + only(where, 1)
        board.set_number(who, self._count_key, count if self._keeps_all else least(count, 1))

    def remove(self, number: Value, where: Mask) -> None:
        board, who, count = self._board, self._who, self._count
        found: Mask = False
        for index in range(int(np.max(count))):
            here = both(count > index, board.number(who, self._place(index)) == number)
            found = either(found, both(where, here))
            board.set_number(who, self._place(index), board.number(who, self._place(index + 1)), found)
        board.set_number(who, self._count_key, count - only(found, 1))

    def clear(self, where: Mask) -> None:
        for index in range(int(np.max(self._count))):
            self._board.set_number(self._who, self._place(index), 0, where)
        self._board.set_number(self._who, self._count_key, 0, where)
