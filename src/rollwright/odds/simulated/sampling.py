"""Rolling a move's dice in many fights at once."""

from collections.abc import Sequence

import numpy as np

from rollwright.dice import Expression
from rollwright.dice.expression import WithPools
from rollwright.dice.pools import Dice
from rollwright.dice.values import Mask, Value, anywhere, both, only, select, total_of
from rollwright.game.engine.effects import Faces, Scope, Throw
from rollwright.game.engine.exchanges import blend
from rollwright.game.engine.moves import Move
from rollwright.game.engine.rolls import dice_to_roll, read_throw
from rollwright.odds.effort import TooLarge
from rollwright.odds.pools import Array, Spread, face_chances, pool_spread

# A pool's sum in each fight, and its faces where they are wanted.
Fall = tuple[Value, Faces]
# Up to this many plain dice, drawing each is quicker than looking their sum up.
_DRAWN_SINGLY = 6


class Sampler:
    def __init__(self) -> None:
        self.generator = np.random.default_rng()
        self._spreads: dict[Dice, Spread | None] = {}

    def throw(
        self, stance: Scope, move: Move, where: Mask, size: int, single_dice: bool, shared: dict[object, Fall] | None
    ) -> Throw:
        """`shared` holds the dice of an exchange that serve everyone who would roll the same ones."""
        throw: Throw | None = None
        for expression, chosen in dice_to_roll(stance, move):
            if not anywhere(rolled := both(where, chosen)):
                continue
            falls = self._falls(expression, stance, rolled, size, single_dice, shared)
            known = WithPools(stance)
            known.update(enumerate(total for total, _ in falls))
            faces = [face for _, pool in falls for face in pool]
            this = read_throw(stance, move, expression.evaluate(known), total_of(total for total, _ in falls), faces)
            throw = this if throw is None else blend(rolled, this, throw)
        assert throw, "An action's last roll always applies."
        return throw

    def _falls(
        self,
        expression: Expression,
        stance: Scope,
        where: Mask,
        size: int,
        single: bool,
        shared: dict[object, Fall] | None,
    ) -> list[Fall]:
        falls = []
        for index, parameters in enumerate(expression.parameters):
            numbers = [parameter(stance) for parameter in parameters]
            if shared is None:
                falls.append(self._pool(expression, index, numbers, where, size, single))
                continue
            groups = []
            for dice, mask in _kinds_of_dice(expression, index, numbers, where):
                if (index, dice) not in shared:
                    shared[index, dice] = self._fall(dice, size, single=True)
                groups.append((shared[index, dice], mask))
            falls.append(_joined(groups))
        return falls

    def _pool(
        self, expression: Expression, index: int, numbers: Sequence[Value], where: Mask, size: int, single: bool
    ) -> Fall:
        count, low, high, *modifiers = numbers
        if isinstance(count, int) and not modifiers and not (isinstance(low, int) and isinstance(high, int)):
            # Dice of a different size in every fight are drawn together. The extremes are checked as a roll's would be.
            low, high = select(where, low, 1), select(where, high, 1)
            for sides in (np.min(high - low), np.max(high - low)):
                Dice(count, 1, int(sides) + 1).checked()
            faces = self.generator.integers(low, high, (count, size), endpoint=True)
            return faces.sum(axis=0), [(row, 1) for row in faces] if single else []
        kinds = _kinds_of_dice(expression, index, numbers, where)
        return _joined([(self._fall(dice, size, single=single), mask) for dice, mask in kinds])

    def _fall(self, dice: Dice, size: int, *, single: bool) -> Fall:
        if dice.plain and (single or dice.number <= _DRAWN_SINGLY):
            rows = [self.generator.integers(dice.low, dice.high + 1, size) for _ in range(dice.number)]
            return total_of(rows), [(row, 1) for row in rows] if single else []
        if not single and (spread := self._spread(dice)):
            return self._draw(spread, size), []
        return self._die_by_die(dice, size)

    def _spread(self, dice: Dice) -> Spread | None:
        if dice not in self._spreads:
            try:
                self._spreads[dice] = pool_spread(dice)
            except TooLarge:
                self._spreads[dice] = None
        return self._spreads[dice]

    def _draw(self, spread: Spread, size: int | tuple[int, int]) -> Array:
        return self.generator.choice(spread.values, size, p=spread.chances / spread.chances.sum())

    def _die_by_die(self, dice: Dice, size: int) -> Fall:
        def draw(count: int) -> Array:
            if dice.faces_for("ro") or dice.faces_for("rr"):
                return self._draw(Spread.run(dice.low, face_chances(dice)), (count, size))
            return self.generator.integers(dice.low, dice.high + 1, (count, size))

        faces = draw(dice.number)
        present = np.ones(faces.shape, bool)
        unrolled = (faces == dice.high).sum(axis=0) * dice.explodes
        while unrolled.any():
            extra, rolled = draw(1), unrolled > 0
            faces, present = np.concatenate([faces, extra]), np.concatenate([present, rolled[None]])
            unrolled = unrolled - rolled + (rolled & (extra[0] == dice.high))
        ordered, counts = np.sort(np.where(present, faces, dice.high + 1), axis=0), present.sum(axis=0)
        total = np.zeros(size, np.int64)
        for count in np.unique(counts).tolist():
            kept = dice.kept(count)
            total += ordered[kept.start : kept.stop].sum(axis=0) * (counts == count)
        return total, [(row, only(there, 1)) for row, there in zip(faces, present, strict=True)]


def _kinds_of_dice(
    expression: Expression, index: int, numbers: Sequence[Value], where: Mask
) -> list[tuple[Dice, Mask]]:
    """(dice, mask) pairs for a pool whose count, sides or modifiers may differ from fight to fight."""
    if all(isinstance(number, int) for number in numbers):
        return [(expression.dice_from(index, numbers), True)]
    table = np.array(np.broadcast_arrays(*numbers))
    kinds = np.unique(table if where is True else table[:, where], axis=1).T
    return [(expression.dice_from(index, kind.tolist()), (table == kind[:, None]).all(axis=0)) for kind in kinds]


def _joined(groups: Sequence[tuple[Fall, Mask]]) -> Fall:
    if len(groups) == 1:
        return groups[0][0]
    faces = [(face, only(mask, count)) for (_, pool), mask in groups for face, count in pool]
    return total_of(only(mask, total) for (total, _), mask in groups), faces
