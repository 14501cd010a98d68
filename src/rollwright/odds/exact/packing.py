"""A position as one whole number, with a field for each column that has been seen to change.

Above the fields is the position's level: how far all its lasting values have moved from their start. In a fight
without healing the level never falls, so sorted positions are in the order in which they are reached.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from rollwright import limits
from rollwright.dice.values import Mask, Value, any_of, both, never, only, select, select_mask, total_of
from rollwright.game.engine.board import Who, someone
from rollwright.odds.columns import Chosen, Columns, is_passing
from rollwright.odds.effort import TooLarge
from rollwright.odds.fight import Column, Fight, StartAgain
from rollwright.odds.pools import Array

LEVEL_SHIFT = 53
TOO_MANY = "That fight has too many positions to work out exactly."
_ROOM_TO_GROW = 7


class Range(NamedTuple):
    """A column holds `origin`, or up to `length` more in the direction of `sign`."""

    origin: int
    sign: int
    length: int
    certain: bool = False
    """The rules keep it within that."""


class Field(NamedTuple):
    range: Range
    shift: int
    weight: int
    """What one more in the column adds to a position."""
    bits: int


class Packing:
    """`ranges` are those that an earlier attempt found too narrow. A new field is 0 in every position made so far."""

    def __init__(self, fight: Fight, ranges: dict[Column, Range]) -> None:
        self.fight, self._ranges = fight, ranges
        self.fields: dict[Column, Field] = {}
        self.width = self.start = 0
        for column, known in ranges.items():
            field = self._add(column, known)
            self.start += (fight.at_start(*column) - known.origin) * known.sign << field.shift

    def _add(self, column: Column, span: Range) -> Field:
        shift, self.width = self.width, self.width + span.length.bit_length()
        if self.width > LEVEL_SHIFT:
            raise TooLarge(TOO_MANY)
        # A status that follows from tracks changes only when they do, so it needs no level of its own.
        status = self.fight.rules.status_by_key.get(column[1])
        has_level = self.lasts(column[1]) and not (status and status.when)
        weight = (1 << shift) + (1 << LEVEL_SHIFT if has_level else 0)
        self.fields[column] = field = Field(span, shift, weight * span.sign, (1 << self.width) - (1 << shift))
        return field

    def lasts(self, key: str) -> bool:
        part = self.fight.rules.track_by_key.get(key) or self.fight.rules.status_by_key.get(key)
        return part.reset != "round" if part else not is_passing(key)

    def limits_of(self, column: Column) -> tuple[int, int] | None:
        """A track's, where the rules give it a top."""
        who, key = column
        if (track := self.fight.rules.track_by_key.get(key)) and not track.list:
            top = self.fight.profile(who)[f"max_{key}"]
            return (track.min, top) if top < limits.SHEET_NUMBER else None
        return None

    def field_for(self, column: Column, value: "Value | Mask") -> Field | None:
        """The field with room for a column's new value. None if it has never changed, and does not now."""
        field = self.fields.get(column)
        if field and field.range.certain:
            return field
        low, high = (int(value),) * 2 if isinstance(value, int) else (int(value.min()), int(value.max()))
        start, is_flag = self.fight.at_start(*column), np.result_type(value) == np.bool_
        if field is None and low == high == start:
            return None
        if field is None and (start <= low or high <= start):
            return self._add(column, self._first_range(column, start, low, high, is_flag=is_flag))
        span = field.range if field else Range(start, 1, 0)
        ends = (span.origin, span.origin + span.sign * span.length)
        if min(ends) <= low and high <= max(ends):
            return field
        self._ranges[column] = self._wider(column, span.sign, min(low, *ends), max(high, *ends))
        raise StartAgain

    def _first_range(self, column: Column, start: int, low: int, high: int, *, is_flag: bool) -> Range:
        sign = 1 if start < high else -1
        if is_flag:
            return Range(start, sign, 1, certain=True)
        if ends := self.limits_of(column):
            return Range(start, sign, abs(ends[sign > 0] - start), certain=start in ends)
        seen = max(high - start, start - low, 3 if is_passing(column[1]) else _ROOM_TO_GROW)
        return Range(start, sign, (1 << seen.bit_length()) - 1)

    def _wider(self, column: Column, sign: int, low: int, high: int) -> Range:
        if ends := self.limits_of(column):
            return Range(ends[sign < 0], sign, ends[1] - ends[0], certain=True)
        spare = high - low
        low, high = low - spare * (low < 0 or sign < 0), high + spare
        return Range(low if sign > 0 else high, sign, high - low)

    def bits_of(self, columns: Iterable[Column]) -> int:
        return sum(self.fields[column].bits for column in columns if column in self.fields)

    def number(self, positions: Value, column: Column) -> Value:
        if (field := self.fields.get(column)) is None:
            return self.fight.at_start(*column)
        distance = (positions & field.bits) >> field.shift
        if field.range.sign < 0:
            return field.range.origin - distance
        return distance + field.range.origin if field.range.origin else distance

    def flag(self, positions: Value, column: Column) -> Mask:
        if (field := self.fields.get(column)) is None:
            return bool(self.fight.at_start(*column))
        return positions & field.bits == (0 if field.range.origin else field.bits)


class Unpacked(Columns):
    """The columns of some positions, each unpacked when it is first read.

    A roll's effects come with a row for each branch of its dice, and the columns that they change take that shape.
    """

    def __init__(self, packing: Packing, positions: Value) -> None:
        super().__init__(packing.fight)
        self.packing, self.positions = packing, positions
        self.numbers: dict[Column, Value] = {}
        self.flags: dict[Column, Mask] = {}
        self._numbers_before: dict[Column, Value] = {}
        self._flags_before: dict[Column, Mask] = {}
        self._sample, self._varying = positions, 0
        if not isinstance(positions, int) and positions.size:
            self._sample = int(positions.flat[0])
            self._varying = int(np.bitwise_or.reduce(positions ^ self._sample, axis=None))

    def _holding(self, column: Column) -> Value:
        """A column that is the same in every position is read as a plain value, which spares the engine much work."""
        field = self.packing.fields.get(column)
        return self.positions if field and field.bits & self._varying else self._sample

    def number_before(self, column: Column) -> Value:
        value = self._numbers_before.get(column)
        if value is None:
            value = self._numbers_before[column] = self.packing.number(self._holding(column), column)
        return value

    def flag_before(self, column: Column) -> Mask:
        mask = self._flags_before.get(column)
        if mask is None:
            mask = self._flags_before[column] = self.packing.flag(self._holding(column), column)
        return mask

    def number(self, who: Who, key: str) -> Value:
        if not isinstance(who, str):
            return total_of([only(mask, self.number(person, key)) for person, mask in self.split(who)])
        column = (who, key)
        return self.numbers[column] if column in self.numbers else self.number_before(column)

    def flag(self, who: Who, key: str) -> Mask:
        if not isinstance(who, str):
            return any_of([both(mask, self.flag(person, key)) for person, mask in self.split(who)])
        column = (who, key)
        return self.flags[column] if column in self.flags else self.flag_before(column)

    def split(self, who: Who) -> list[tuple[str, Mask]]:
        """(character, mask) pairs."""
        if not isinstance(who, Chosen):
            return [(someone(who), True)]
        return [(person, who.positions == self.lineup.positions[person]) for person in who.people]

    def set_number(self, who: Who, key: str, value: Value, where: Mask = True) -> None:
        if not never(where):
            self.numbers[someone(who), key] = value if where is True else select(where, value, self.number(who, key))

    def set_flag(self, who: Who, key: str, mask: Mask, where: Mask = True) -> None:
        if not never(where):
            self.flags[someone(who), key] = mask if where is True else select_mask(where, mask, self.flag(who, key))

    def packed(self) -> Array:
        """The positions with every change made."""
        packing, positions = self.packing, np.asarray(self.positions)
        changes: list[Value] = []
        for column, value in self.numbers.items():
            before = self.number_before(column)
            if value is not before and (field := packing.field_for(column, value)):
                changes.append((value - before) * field.weight)
        for column, mask in self.flags.items():
            was = self.flag_before(column)
            if mask is not was and (field := packing.field_for(column, mask)):
                changes.append(_flipped(was, mask) * field.weight)
        # The smaller arrays are added up first.
        return np.asarray(total_of(sorted([positions, *changes], key=lambda change: getattr(change, "size", 0))))


def _flipped(was: Mask, mask: Mask) -> Value:
    """1 where a flag has been set, and -1 where it has been cleared."""
    if isinstance(was, bool) and isinstance(mask, bool):
        return mask - was
    return np.subtract(mask, was, dtype=np.int8).astype(np.int64)
