"""The columns of many fights: for each key, an array with a row for each character and an element for each fight."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import Any

import numpy as np

from rollwright.dice.values import Mask, Value, either, negate, never, select, select_mask
from rollwright.game.engine.board import SCENE, Varying, Who, someone
from rollwright.game.engine.exchanges import STALEMATE
from rollwright.game.engine.follow_ups import OWES
from rollwright.game.engine.moves import Move
from rollwright.odds.columns import Chosen, Columns
from rollwright.odds.fight import Fight
from rollwright.odds.pools import Array


class Crowd(Chosen):
    """Several characters at once. What is read of it has a row for each."""

    def __init__(self, positions: Sequence[int], people: Sequence[str]) -> None:
        super().__init__(np.array(positions)[:, None], people)
        in_a_row = list(positions) == list(range(positions[0], positions[0] + len(positions)))
        self.rows: slice | list[int] = slice(positions[0], positions[-1] + 1) if in_a_row else list(positions)
        self.ranks = np.arange(len(people), 0, -1, dtype=np.uint8)[:, None]
        self.by_rank = np.array([positions[0], *positions[::-1]])


class Store:
    """A key gets its array when it is first changed, and a row counts only once it has been."""

    def __init__(self, fight: Fight, size: int) -> None:
        self.fight, self.size = fight, size
        self.arrays: dict[tuple[bool, str], Array] = {}
        self.changed: dict[str, set[str]] = {}
        self.fell = np.zeros((len(fight.scene.members), size), bool)
        """Who has been beaten, even if they got up again."""
        self._crowds: dict[tuple[str, ...], Crowd] = {}

    def crowd(self, people: Sequence[str]) -> Crowd:
        if (key := tuple(people)) not in self._crowds:
            self._crowds[key] = Crowd([self.fight.live.lineup.positions[who] for who in people], people)
        return self._crowds[key]

    def array(self, who: Who, key: str, kind: type) -> Array:
        of_scene = who == SCENE
        if (of_scene, key) not in self.arrays:
            starts = [self.fight.at_start(each, key) for each in ([SCENE] if of_scene else self.fight.scene.members)]
            column: Array = np.array(starts, kind if kind is bool else self._smallest_type(key, starts))
            self.arrays[of_scene, key] = np.repeat(column[:, None], self.size, axis=1)
        return self.arrays[of_scene, key]

    def _smallest_type(self, key: str, starts: Sequence[int]) -> type:
        """Small numbers keep more fights in the processor's cache."""
        if key.startswith(OWES):
            return np.int16
        if track := self.fight.rules.track_by_key.get(key):
            tops = [self.fight.profile(who)[f"max_{key}"] for who in self.fight.scene.members]
            if not track.list and max(map(abs, [track.min, *starts, *tops])) <= np.iinfo(np.int8).max:
                return np.int8
        return np.int64

    def keep(self, fights: Array) -> None:
        self.arrays = {key: array.take(fights, axis=1) for key, array in self.arrays.items()}
        self.fell, self.size = self.fell.take(fights, axis=1), len(fights)


class Fights(Columns):
    """Some of a store's fights, or with None all of them. Changes reach the store at `flush`."""

    def __init__(self, store: Store, fights: Array | None = None) -> None:
        super().__init__(store.fight)
        self.store, self.fights = store, fights
        self.size = store.size if fights is None else len(fights)
        self.may_be_over: Mask = False
        """Where something that the endings read has changed."""
        self._read: dict[str, dict[Who, Any]] = {}
        self._unsaved: dict[str, tuple[Who, type, Any]] = {}
        self._cells: dict[Who, Array] = {}

    def narrowed(self, move: Move, cast: dict[Who, Who]) -> Move:
        """A move of the whole store, for these fights alone. `cast` keeps a character the same one throughout."""
        bonus = move.bonus if isinstance(move.bonus, int) or self.fights is None else move.bonus.take(self.fights)
        return replace(
            move, who=self.narrow(move.who, cast), target=move.target and self.narrow(move.target, cast), bonus=bonus
        )

    def narrow(self, who: Who, cast: dict[Who, Who]) -> Who:
        if isinstance(who, Chosen) and self.fights is not None and who not in cast:
            cast[who] = Chosen(who.positions.take(self.fights), who.people)
        return cast.get(who, who)

    def _cells_of(self, who: Chosen) -> Array:
        if who not in self._cells:
            self._cells[who] = who.positions * self.store.size + (
                np.arange(self.size) if self.fights is None else self.fights
            )
        return self._cells[who]

    def _row(self, who: Who) -> int:
        return 0 if who == SCENE else self.lineup.positions[someone(who)]

    def _load(self, who: Who, key: str, kind: type) -> Any:
        read = self._read.setdefault(key, {})
        if who not in read:
            self._save(key)
            value = self._fetch(who, key, kind)
            # Formulas need room to work in. The rolls owed by a crowd are only compared.
            as_stored = isinstance(value, int) or (isinstance(who, Crowd) and (kind is bool or key.startswith(OWES)))
            read[who] = value if as_stored else value.astype(kind)
        return read[who]

    def _fetch(self, who: Who, key: str, kind: type) -> Any:
        changed = self.store.changed.get(key)
        if not changed or (changed.isdisjoint(who.people) if isinstance(who, Varying) else who not in changed):
            start = self.constant(who, ("start", key), lambda person: self.fight.at_start(person, key))
            return start != 0 if kind is bool else start
        array = self.store.array(who, key, kind)
        if isinstance(who, Crowd):
            return array[who.rows] if self.fights is None else array[who.rows].take(self.fights, axis=1)
        if isinstance(who, Chosen):
            return array.take(self._cells_of(who))
        return array[self._row(who)] if self.fights is None else array[self._row(who)].take(self.fights)

    def _store(self, who: Who, key: str, kind: type, value: Any) -> None:
        if key in self._unsaved and self._unsaved[key][0] != who:
            self._save(key)
        if key in self.fight.program.ending_keys or key == STALEMATE:
            self.may_be_over = either(self.may_be_over, value != self._load(who, key, kind))
        # Anyone else who has been read may be the same character in some fights.
        self._read[key], self._unsaved[key] = {who: value}, (who, kind, value)

    def _save(self, key: str) -> None:
        if key not in self._unsaved:
            return
        who, kind, value = self._unsaved.pop(key)
        changed = self.store.changed.setdefault(key, set())
        people = who.people if isinstance(who, Varying) else [who]
        if np.ndim(value) == 0 and changed.isdisjoint(people):
            start = self.constant(who, ("start", key), lambda person: self.fight.at_start(person, key))
            if isinstance(start, int) and start == value:
                return
        changed.update(people)
        array = self.store.array(who, key, kind)
        if isinstance(who, Chosen):
            array.reshape(-1)[self._cells_of(who)] = np.asarray(value, array.dtype)
        else:
            array[self._row(who)][slice(None) if self.fights is None else self.fights] = value

    def flush(self) -> None:
        for key in list(self._unsaved):
            self._save(key)

    def number(self, who: Who, key: str) -> Value:
        value: Value = self._load(who, key, np.int64)
        return value

    def flag(self, who: Who, key: str) -> Mask:
        mask: Mask = self._load(who, key, bool)
        return mask

    def set_number(self, who: Who, key: str, value: Value, where: Mask = True) -> None:
        if not never(where):
            self._store(who, key, np.int64, value if where is True else select(where, value, self.number(who, key)))

    def set_flag(self, who: Who, key: str, mask: Mask, where: Mask = True) -> None:
        if not never(where):
            self._store(who, key, bool, mask if where is True else select_mask(where, mask, self.flag(who, key)))

    # A whole side is tested at once, which takes no more steps for 100 characters than for 2.

    def first(self, people: Sequence[str], test: Callable[[Who], Mask]) -> tuple[Value, Mask]:
        if len(people) < 2:
            return super().first(people, test)
        crowd = self.store.crowd(people)
        passes = test(crowd)
        if isinstance(passes, bool):
            return self.position(people[0]), passes
        rank = (self._by_character(passes, people).view(np.uint8) * crowd.ranks).max(axis=0)
        return crowd.by_rank.take(rank), rank > 0

    def total(self, people: Sequence[str], value: Callable[[Who], Value]) -> Value:
        if len(people) < 2:
            return super().total(people, value)
        values = value(self.store.crowd(people))
        if isinstance(values, int):
            return values * len(people)
        total: Array = self._by_character(values, people).sum(axis=0)
        return total

    def note_falls(self) -> None:
        """Only between steps: whoever is felled and healed in the same exchange never went down."""
        beaten = negate(self.stands(self.store.crowd(self.fight.scene.members)))
        self.store.fell[:, slice(None) if self.fights is None else self.fights] |= beaten

    def _by_character(self, values: Array, people: Sequence[str]) -> Array:
        shape = (len(people), self.size)
        return values if values.shape == shape else np.broadcast_to(values, shape)

    def pick_at_random(self, people: Sequence[str], generator: np.random.Generator) -> tuple[Who, Mask]:
        """One of those who can be targeted, and where there is any."""
        crowd = self.store.crowd(people)
        standing = self._by_character(np.asarray(self.is_targetable(crowd)), people).view(np.uint8)
        # cumsum goes down one column at a time, which is slow when the rows are long.
        so_far = np.array(list(accumulate(standing))) if self.size > 500 else standing.cumsum(axis=0, dtype=np.uint8)
        passed_over = (generator.random(self.size, np.float32) * so_far[-1]).astype(np.uint8)
        ranks = (so_far > passed_over).view(np.uint8).sum(axis=0, dtype=np.uint8)
        return Chosen(crowd.by_rank.take(ranks), people), ranks > 0
