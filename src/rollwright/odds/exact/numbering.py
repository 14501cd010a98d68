"""Finding positions among the sorted ones of a slot."""

import numpy as np

from rollwright.odds.exact.packing import LEVEL_SHIFT
from rollwright.odds.pools import Array

_EXACT_IN_A_FLOAT = 2**53
_WORTH_INTERPOLATING = 500


class Numbering:
    """`np.interp` starts each search where the last one ended, so on sorted runs it is five times as quick as
    `searchsorted`. It works on floats, and positions fit those once the gap between fields and level is closed.
    """

    def __init__(self, positions: Array, first: int, width: int) -> None:
        self._positions, self._first = positions, first
        self._gap = (1 << LEVEL_SHIFT) - (1 << width)
        self._keys: Array | None = None
        if len(positions) >= _WORTH_INTERPOLATING:
            keys = self._closed_up(positions)
            if max(-keys[0], keys[-1]) < _EXACT_IN_A_FLOAT:
                self._keys, self._numbers = keys.astype(float), np.arange(first, first + len(keys), dtype=float)

    def _closed_up(self, positions: Array) -> Array:
        return positions - (positions >> LEVEL_SHIFT) * self._gap

    def numbers_of(self, positions: Array) -> Array:
        if self._keys is None:
            return self._positions.searchsorted(positions) + self._first
        return np.asarray(np.interp(self._closed_up(positions), self._keys, self._numbers)).astype(np.intp)
