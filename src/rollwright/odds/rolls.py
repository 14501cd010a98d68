"""The chances of a dice expression, and of one action's outcomes."""

import math
import random
from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from rollwright import dice
from rollwright.dice import Expression
from rollwright.dice.arithmetic import OPERATORS
from rollwright.dice.expression import WithPools
from rollwright.dice.pools import Dice
from rollwright.dice.syntax import Call, Chain, Node
from rollwright.dice.values import Mask, total_of
from rollwright.game.engine.effects import Faces, Scope, Throw
from rollwright.game.engine.moves import Move
from rollwright.game.engine.rolls import Rolled, dice_to_roll, judge_roll, read_throw, reads_single_dice
from rollwright.odds import pools
from rollwright.odds.effort import EXACT, SIMULATED, Deadline, TooLarge, margin_of, trials_for
from rollwright.odds.pools import Array, Spread, taken
from rollwright.odds.simulated.sampling import Sampler

NO_OUTCOME = "no outcome"
_MOST_DICE_SAMPLED = 2_000_000


@dataclass(frozen=True)
class RollOdds:
    totals: dict[int, float]
    outcomes: dict[str, float] = field(default_factory=dict)
    method: str = EXACT
    margin: float | None = None
    explosions: int | None = None
    """How many explosions of one die were followed, if any dice explode."""

    @property
    def mean(self) -> float:
        return sum(total * chance for total, chance in self.totals.items())

    @property
    def at_least(self) -> dict[int, float]:
        tails = np.cumsum(list(self.totals.values())[::-1])[::-1]
        return dict(zip(self.totals, np.minimum(tails, 1).tolist(), strict=True))


def _as_totals(spread: Spread) -> dict[int, float]:
    if len(spread.values) > pools.MOST_TOTALS:
        raise pools.too_many_totals()
    return {
        total: chance for total, chance in zip(spread.values.tolist(), spread.chances.tolist(), strict=True) if chance
    }


def dice_odds(expression: str) -> RollOdds:
    """The distribution of dice as `roll` takes them."""
    parsed, deadline = dice.parse(expression), Deadline(0.8)
    try:
        if parsed.nested:
            raise TooLarge
        spread = _spread(parsed.tree, deadline)
    except TooLarge:
        return _simulate(parsed)
    depth = max((pools.explosion_depth(parsed.dice(index, None)) for index in range(len(parsed.pools))), default=0)
    return RollOdds(_as_totals(spread), explosions=depth or None)


def _spread(node: Node, deadline: Deadline) -> Spread:
    """Operands are independent, so they are combined a pair at a time, and their cases do not multiply."""
    deadline.check()
    if isinstance(node, Call) and node.function == "(":
        return _spread(node.arguments[0], deadline)
    if isinstance(node, Chain):
        left = _spread(node.operands[0], deadline)
        for symbol, operand in zip(node.operators, node.operands[1:], strict=True):
            right = _spread(operand, deadline)
            if len(left.values) * len(right.values) > 10 * pools.MOST_CASES:
                raise TooLarge
            values = OPERATORS[symbol](left.values[:, None], right.values)
            left = Spread.of(np.asarray(values), left.chances[:, None] * right.chances)
        return left
    part = Expression("", node)
    spreads = [pools.pool_spread(part.dice(index, None)) for index in range(len(part.pools))]
    indexes, chances = pools.every_combination([spread.chances for spread in spreads])
    totals = part.evaluate([spread.values[index] for spread, index in zip(spreads, indexes, strict=True)])
    return Spread.of(np.broadcast_to(totals, chances.shape), chances)


def _simulate(expression: Expression) -> RollOdds:
    generator, deadline = random.Random(), Deadline(0.8)
    counts: Counter[int] = Counter()

    def source(count: int, low: int, high: int) -> list[int]:
        return generator.choices(range(low, high + 1), k=count)

    for trials in range(1, trials_for(0.5, 0.005) + 1):
        counts[expression.roll(source).total] += 1
        if trials % 64 == 0 and deadline.left < 0:
            break
    if max(counts) - min(counts) > pools.MOST_TOTALS and len(counts) > counts.total() / 10:
        raise pools.too_many_totals()
    totals = {total: counts[total] / counts.total() for total in sorted(counts)}
    return RollOdds(totals, method=SIMULATED, margin=margin_of(0.5, counts.total()))


def every_throw(stance: Scope, move: Move, single_dice: bool) -> tuple[Throw, Array, tuple[Dice, ...]]:
    """Each way in which a move's dice can be read, as arrays; the chance of each; and the dice."""
    expression = dice_to_roll(stance, move)[0][0]
    rolled = tuple(expression.dice(index, stance) for index in range(len(expression.pools)))
    falls: list[tuple[Array, Faces, Array]]
    if single_dice:
        falls = [pools.pool_faces(pool) for pool in rolled]
    else:
        falls = [(spread.values, [], spread.chances) for spread in map(pools.pool_spread, rolled)]
    indexes, chances = pools.every_combination([chances for _, _, chances in falls])
    sums = [values[index] for (values, _, _), index in zip(falls, indexes, strict=True)]
    faces = [
        (taken(face, index), taken(count, index))
        for (_, pool, _), index in zip(falls, indexes, strict=True)
        for face, count in pool
    ]
    known = WithPools(stance)
    known.update(enumerate(sums))
    return read_throw(stance, move, expression.evaluate(known), total_of(sums), faces), chances, rolled


def chances_by_name(names: list[str], masks: list[Mask], chances: Array) -> dict[str, float]:
    """The chance of each named row, in the rules' order, and of none matching if that can happen."""
    found = dict.fromkeys(names, 0.0)
    for name, mask in zip(names, masks, strict=True):
        found[name] += float((mask * chances).sum())
    if names and (rest := 1 - sum(found.values())) > 1e-9:
        found[NO_OUTCOME] = rest
    return found


def _lowest_first(stance: Scope, move: Move, throw: Throw, chances: Array) -> list[str]:
    """Rules list their exceptions first, but people read outcomes from the lowest totals up."""
    rows, means = move.action.outcomes, dict[str, float]()
    # An outcome out of reach is placed by where it would be with a far higher or lower modifier.
    for shift in (0, -20, 20):
        shifted = throw._replace(total=throw.total + shift)
        for row, mask in zip(rows, judge_roll(stance, Rolled(move, shifted)).rows, strict=True):
            if chance := (mask * chances).sum():
                means.setdefault(row.name, (mask * chances * shifted.total).sum() / chance)
    return [*sorted((row.name for row in rows), key=lambda name: means.get(name, math.inf)), NO_OUTCOME]


def move_odds(stance: Scope, move: Move) -> RollOdds:
    action, single_dice = move.action, reads_single_dice(move.action, None)
    method, margin, depth = EXACT, None, 0
    try:
        throw, chances, rolled = every_throw(stance, move, single_dice)
        depth = max(map(pools.explosion_depth, rolled), default=0)
    except TooLarge:
        expression = dice_to_roll(stance, move)[0][0]
        count = sum(expression.dice(index, stance).number for index in range(len(expression.pools)))
        trials = min(trials_for(0.5, 0.005), _MOST_DICE_SAMPLED // max(count, 1))
        throw, chances = Sampler().throw(stance, move, True, trials, single_dice, None), np.full(trials, 1 / trials)
        method, margin = SIMULATED, margin_of(0.5, trials)
    rows = judge_roll(stance, Rolled(move, throw)).rows
    outcomes = chances_by_name([row.name for row in action.outcomes], rows, chances)
    if any(row.when for row in action.outcomes):
        outcomes = {name: outcomes[name] for name in _lowest_first(stance, move, throw, chances) if name in outcomes}
    totals = _as_totals(Spread.of(np.broadcast_to(throw.total, chances.shape), chances))
    return RollOdds(totals, outcomes, method, margin, depth or None)
