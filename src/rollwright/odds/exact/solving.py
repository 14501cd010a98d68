"""From the positions explored to the odds."""

import numpy as np

from rollwright.dice import DiceError
from rollwright.dice.values import negate
from rollwright.game.engine.endings import Finish
from rollwright.game.engine.turn_ends import first_turn
from rollwright.odds.exact.chain import Chain, Moves
from rollwright.odds.exact.exploring import Explored, Explorer
from rollwright.odds.exact.packing import LEVEL_SHIFT, Packing, Range, Unpacked
from rollwright.odds.fight import Column, Fight, StartAgain
from rollwright.odds.layout import Layout
from rollwright.odds.pools import Array
from rollwright.odds.tally import Tally


def solve(fight: Fight, layout: Layout, budget: int) -> Tally:
    ranges: dict[Column, Range] = {}
    guess = True
    while True:
        explorer = Explorer(Packing(fight, ranges), layout, budget, guess=guess)
        try:
            start = explorer.explore()
        except StartAgain:
            continue
        except DiceError:
            if not guess:
                raise
            guess = False  # The formula may have failed in a position that is never reached.
            continue
        return _Solution(explorer, *start).tally()


class _Solution:
    """Positions are numbered slot by slot, from the one that every round passes."""

    def __init__(self, explorer: Explorer, start_slot: int, start: int) -> None:
        self._explorer, self._fight, self._found = explorer, explorer.fight, explorer.found
        order = sorted({explorer.loop, *self._found}, key=lambda slot: (slot < explorer.loop, slot))
        sizes = [len(self._found[slot].positions) for slot in order]
        self._offsets = dict(zip(order, np.cumsum([0, *sizes]).tolist(), strict=False))
        self._positions = np.concatenate([self._found[slot].positions for slot in order])
        self._start = int(self._numbers(start_slot, np.array(start)))
        self._chain = self._link(order)

    def _numbers(self, slot: int, positions: Array) -> Array:
        numbers = self._found[slot].positions.searchsorted(positions)
        numbers += self._offsets[slot]
        return numbers

    def _link(self, order: list[int]) -> Chain:
        levels = self._positions >> LEVEL_SHIFT
        lowest = int(levels.min())
        floors = np.flatnonzero(np.bincount(levels - lowest)) + lowest << LEVEL_SHIFT
        tops = self._found[order[0]].positions
        lasting = int(np.bitwise_or.reduce(tops ^ tops[:1]))
        rank = {slot: index or len(order) for index, slot in enumerate(order)}
        goes_back = any(rank[block.slot] <= rank[slot] for slot in order[1:] for block in self._found[slot].blocks)
        slots = [self._moves(slot, self._found[slot], floors, lasting) for slot in order]
        return Chain(len(self._positions), slots, goes_back, self._fight.deadline)

    def _moves(self, slot: int, found: Explored, floors: Array, lasting: int) -> Moves:
        self._fight.deadline.check()
        cuts = np.append(found.positions.searchsorted(floors), len(found.positions)) + self._offsets[slot]
        size = sum(block.reached.size for block in found.blocks)
        origins, reached, chances, idle = (np.empty(size, kind) for kind in (np.intp, np.intp, float, bool))
        end = 0
        while found.blocks:
            block = found.blocks.pop()
            part, shape, end = slice(end, end + block.reached.size), block.reached.shape, end + block.reached.size
            origins[part].reshape(shape)[:] = self._numbers(slot, block.origins)
            reached[part].reshape(shape)[:] = self._numbers(block.slot, block.reached)
            chances[part].reshape(shape)[:] = block.chances
            idle[part].reshape(shape)[:] = (block.reached ^ block.origins) & lasting == 0
        order = origins.argsort(kind="stable")
        return Moves(cuts, origins.take(order), reached.take(order), chances.take(order), idle.take(order))

    def tally(self) -> Tally:
        ends = np.zeros(len(self._positions), bool)
        finishes = [
            (finish, self._numbers(slot, positions))
            for slot, found in self._found.items()
            for finish, positions in found.finishes
        ]
        for _, numbers in finishes:
            ends[numbers] = True
        visits = self._chain.visits(self._start, ends)
        chances: dict[Finish, float] = {}
        for finish, numbers in finishes:
            chances[finish] = chances.get(finish, 0) + float(visits.take(numbers).sum())
        counted = [self._numbers(slot, each) for slot, found in self._found.items() for each in found.counted]
        length = sum(float(visits.take(numbers).sum()) for numbers in counted) + self._is_underway()
        all_end = sum(chances.values()) > 1 - 1e-9
        return Tally(chances, length, self._falls(visits, ends, all_end))

    def _is_underway(self) -> bool:
        """Whether the fight starts past the position at which its present round or exchange would be counted."""
        fight, scene = self._fight, self._fight.scene
        if not scene.turn:
            return False
        return bool(scene.done) or not (
            scene.kind.opposed or first_turn(fight.live, fight.program) == scene.turn_number
        )

    def _falls(self, visits: Array, ends: Array, all_end: bool) -> dict[str, float]:
        packing, falls = self._explorer.packing, {}
        final, everywhere = Unpacked(packing, self._positions[ends]), Unpacked(packing, self._positions)
        for who in self._fight.scene.present:
            if all_end and who not in self._fight.got_up:
                falls[who] = float((visits[ends] * negate(final.stands(who))).sum())
                continue
            # They may be standing at the end, or there may be none, so the fight is followed only until they fall.
            down = np.broadcast_to(negate(everywhere.stands(who)), ends.shape)
            falls[who] = float(self._chain.visits(self._start, ends | down)[down].sum()) if down.any() else 0.0
        return falls
