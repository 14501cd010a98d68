"""The least and the most that a formula can come to. A span may be wider than the truth, never narrower."""

import math
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import reduce
from typing import Any, NamedTuple

from rollwright.dice.arithmetic import COUNTERS, FUNCTIONS, name_read
from rollwright.dice.syntax import Call, Chain, Constant, Name, Node, Pool

# Further than play can count, so it stands for "no limit".
FAR = 10**30


class Span(NamedTuple):
    low: Any  # whole numbers, but fractions on the way through ceil() and floor()
    high: Any

    @property
    def fixed(self) -> bool:
        return bool(self.low == self.high)

    @property
    def truth(self) -> "Span":
        return NO if self == NO else MAYBE if self.low <= 0 <= self.high else YES

    def within(self, low: int, high: int) -> "Span":
        return Span(min(max(self.low, low), high), min(max(self.high, low), high))


ANY, NO, YES, MAYBE = Span(-FAR, FAR), Span(0, 0), Span(1, 1), Span(0, 1)
Lookup = Callable[[str], Span]


def exactly(number: int) -> Span:
    return Span(number, number)


def hull(spans: Iterable[Span]) -> Span:
    lows, highs = zip(*spans, strict=True)
    return Span(min(lows), max(highs))


def span_of(node: Node, names: Lookup, exact: bool = False) -> Span:
    """With `exact`, division keeps its fraction."""
    if isinstance(node, Constant):
        return exactly(node.value) if isinstance(node.value, int) else ANY
    if isinstance(node, Name):
        return names(node.name)
    if isinstance(node, Pool):
        return combine(kept_dice(node, names), "*", die_of(node, names))
    if isinstance(node, Call):
        return _call(node, names, exact)
    return _chain(node, names, exact and node.operators[0] in ("+", "-", "*", "/"))


def _chain(node: Chain, names: Lookup, exact: bool) -> Span:
    result = span_of(node.operands[0], names, exact)
    for symbol, operand in zip(node.operators, node.operands[1:], strict=True):
        result = combine(result, symbol, span_of(operand, names, exact), exact)
    return result


def die_of(pool: Pool, names: Lookup) -> Span:
    return hull([span_of(pool.low, names), span_of(pool.high, names).within(span_of(pool.low, names).low, FAR)])


def kept_dice(pool: Pool, names: Lookup) -> Span:
    count = span_of(pool.count, names).within(0, FAR)
    if any(kind == "!" for kind, _ in pool.modifiers):
        count = Span(count.low, FAR)
    for kind, node in pool.modifiers:
        amount = span_of(node, names).within(0, FAR)
        if kind in ("kh", "kl"):
            count = Span(min(count.low, amount.low), min(count.high, amount.high))
        elif kind in ("dh", "dl"):
            count = combine(count, "-", amount).within(0, FAR)
    return count


def _known(surely: bool, surely_not: bool) -> Span:
    return YES if surely else NO if surely_not else MAYBE


def _bounded(low: Any, high: Any) -> Span:
    if any(end.denominator > FAR for end in (low, high)):
        low, high = math.floor(low), math.ceil(high)
    # An end this far out may be one that had no limit, less a little. It stays without one.
    far = 10**18
    return Span(-FAR if low < -far else min(low, far), FAR if high > far else max(high, -far))


def combine(left: Span, symbol: str, right: Span, exact: bool = False) -> Span:
    match symbol:
        case "+":
            return _bounded(left.low + right.low, left.high + right.high)
        case "-":
            return _bounded(left.low - right.high, left.high - right.low)
        case "*":
            corners = [one * other for one in left for other in right]
            return _bounded(min(corners), max(corners))
        case "/":
            return _quotient(left, right, exact)
        case "<":
            return _known(left.high < right.low, left.low >= right.high)
        case "<=":
            return _known(left.high <= right.low, left.low > right.high)
        case ">" | ">=":
            return combine(right, symbol.replace(">", "<"), left)
        case "==":
            return _known(left.fixed and left == right, left.high < right.low or left.low > right.high)
        case "!=":
            return combine(YES, "-", combine(left, "==", right))
    return Span(*map(min if symbol == "and" else max, left.truth, right.truth))


def _quotient(left: Span, right: Span, exact: bool) -> Span:
    if right.low <= 0 <= right.high or (FAR in map(abs, left) and not right.fixed):
        return Span(0, FAR) if min(*left, *right) >= 0 else ANY
    corners = [Fraction(one) / other if exact else one // other for one in left for other in right]
    if FAR in map(abs, right):
        corners.append(0)
    return _bounded(min(corners), max(corners))


def _call(node: Call, names: Lookup, exact: bool) -> Span:
    function = node.function
    if function.rpartition(".")[2] in COUNTERS:
        return Span(0, names(name_read(node) or "").high)
    if function == "given":
        return MAYBE
    rounds = function in ("ceil", "floor")
    first, *others = [span_of(part, names, rounds or (exact and function in ("(", "-"))) for part in node.arguments]
    match function:
        case "(":
            return first
        case "-":
            return Span(-first.high, -first.low)
        case "ceil" | "floor":
            return Span(*map(math.ceil if function == "ceil" else math.floor, first))
        case "not":
            return combine(first, "==", NO)
        case "min" | "max":
            pick = min if function == "min" else max
            return reduce(lambda left, right: Span(*map(pick, left, right)), others, first)
        case "abs":
            return Span(max(first.low, -first.high, 0), max(map(abs, first)))
        case "if":
            return {YES: others[0], NO: others[1], MAYBE: hull(others)}[first.truth]
        case "pick":
            position = first.within(1, len(others))
            return hull(others[position.low - 1 : position.high])
    if all(span.fixed for span in (first, *others)) and NO not in others:
        return exactly(int(FUNCTIONS[function][0](first.low, *(span.low for span in others))))
    return Span(min(others[0].low + 1, 0), max(others[0].high - 1, 0)) if function == "mod" else Span(0, 9)
