"""From the positions explored to the odds."""

from itertools import accumulate

import numpy as np

from rollwright.dice import DiceError
from rollwright.dice.values import negate
from rollwright.game.engine.endings import Finish
from rollwright.game.engine.turn_ends import first_turn
from rollwright.odds.exact.chain import OUTSIDE, Chain, Moves
from rollwright.odds.exact.exploring import Explored, Explorer
from rollwright.odds.exact.numbering import Numbering
from rollwright.odds.exact.packing import LEVEL_SHIFT, Packing, Range, Unpacked
from rollwright.odds.fight import Column, Fight, StartAgain
from rollwright.odds.layout import Layout
from rollwright.odds.pools import Array
from rollwright.odds.tally import Tally


def solve(fight: Fight, layout: Layout, budget: int) -> Tally:
    ranges: dict[Column, Range] = {}
    while True:
        explorer = Explorer(Packing(fight, ranges), layout, budget)
        try:
            explorer.explore()
        except StartAgain:
            continue
        except DiceError:
            if fight.formulas_can_fail:
                raise
            fight.formulas_can_fail = True  # The formula may have failed in a position that is never reached.
            continue
        return _Solution(explorer).tally()


class _Solution:
    """Positions are numbered slot by slot, from the one that every round passes."""

    def __init__(self, explorer: Explorer) -> None:
        self._explorer, self._fight, self._found = explorer, explorer.fight, explorer.found
        order = sorted({explorer.loop, *self._found}, key=lambda slot: (slot < explorer.loop, slot))
        sizes = [len(self._found[slot].positions) for slot in order]
        self._offsets = dict(zip(order, accumulate(sizes, initial=0), strict=False))
        self._numberings = {
            slot: Numbering(self._found[slot].positions, offset, explorer.packing.width)
            for slot, offset in self._offsets.items()
        }
        self._positions = np.concatenate([self._found[slot].positions for slot in order])
        self._finishes = [
            (finish, self._numbers(slot, positions))
            for slot, found in self._found.items()
            for finish, positions in found.finishes
        ]
        self._ends = np.zeros(len(self._positions), bool)
        for _, numbers in self._finishes:
            self._ends[numbers] = True
        self._chain = self._link(order)

    def _numbers(self, slot: int, positions: Array) -> Array:
        return self._numberings[slot].numbers_of(positions)

    def _link(self, order: list[int]) -> Chain:
        levels = self._positions >> LEVEL_SHIFT
        lowest = int(levels.min())
        floors = np.flatnonzero(np.bincount(levels - lowest)) + lowest << LEVEL_SHIFT
        tops = self._found[order[0]].positions
        lasting = int(np.bitwise_or.reduce(tops ^ tops[:1]))
        rank = {slot: index for index, slot in enumerate(order)} | {None: -1}
        goes_back = any(rank[block.slot] >= rank[slot] for slot in order[1:] for block in self._found[slot].blocks)
        slots = [self._moves(slot, self._found[slot], floors, lasting) for slot in order]
        return Chain(slots, self._ends, goes_back, self._fight.deadline)

    def _moves(self, slot: int, found: Explored, floors: Array, lasting: int) -> Moves:
        self._fight.deadline.check()
        cuts = np.append(found.positions.searchsorted(floors), len(found.positions)) + self._offsets[slot]
        size = sum(block.reached.size for block in found.blocks)
        origins, reached, chances, idle = (np.empty(size, kind) for kind in (np.intp, np.int64, float, bool))
        end = 0
        while found.blocks:
            block = found.blocks.pop()
            part, shape, end = slice(end, end + block.reached.size), block.reached.shape, end + block.reached.size
            reached[part].reshape(shape)[:] = block.reached
            chances[part].reshape(shape)[:] = block.chances
            if block.slot is None:
                origins[part], idle[part] = OUTSIDE, False
            else:
                origins[part].reshape(shape)[:] = self._numbers(block.slot, block.origins)
                idle[part].reshape(shape)[:] = (block.reached ^ block.origins) & lasting == 0
        # Some move reaches every position, so once the moves are in order, counting the changes numbers them.
        order = reached.argsort(kind="stable")
        in_order = reached.take(order)
        np.not_equal(in_order[1:], in_order[:-1], out=reached[1:])
        reached[:1] = cuts[0]
        reached.cumsum(out=reached)
        origins = origins.take(order, out=in_order, mode="clip")
        return Moves(cuts, origins, reached, chances.take(order), np.flatnonzero(idle.take(order)))

    def tally(self) -> Tally:
        visits = self._chain.visits()
        chances: dict[Finish, float] = {}
        for finish, numbers in self._finishes:
            chances[finish] = chances.get(finish, 0) + float(visits.take(numbers).sum())
        counted = [self._numbers(slot, each) for slot, found in self._found.items() for each in found.counted]
        length = sum(float(visits.take(numbers).sum()) for numbers in counted) + self._is_underway()
        all_end = sum(chances.values()) > 1 - 1e-9
        return Tally(chances, length, self._falls(visits, all_end))

    def _is_underway(self) -> bool:
        """Whether the fight starts past the position at which its present round or exchange would be counted."""
        fight, scene = self._fight, self._fight.scene
        if not scene.turn:
            return False
        return bool(scene.done) or not (
            scene.kind.opposed or first_turn(fight.live, fight.program) == scene.turn_number
        )

    def _falls(self, visits: Array, all_end: bool) -> dict[str, float]:
        packing, falls = self._explorer.packing, {}
        final, chances = Unpacked(packing, self._positions.compress(self._ends)), visits.compress(self._ends)
        for who in self._fight.scene.present:
            if all_end and who not in self._fight.got_up:
                falls[who] = float((chances * negate(final.stands(who))).sum())
                continue
            # They may be standing at the end, or there may be none, so the fight is followed only until they fall.
            down = np.broadcast_to(negate(Unpacked(packing, self._positions).stands(who)), self._ends.shape)
            falls[who] = float(self._chain.visits(down)[down].sum()) if down.any() else 0.0
        return falls
