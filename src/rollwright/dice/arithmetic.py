"""The table of operations, and trees compiled against it.

No operation branches on its operands, so each serves whole numbers in play and arrays of them in the odds solver.
"""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

from rollwright import limits
from rollwright.dice.syntax import Call, Chain, Constant, DiceError, Name, Node, Pool
from rollwright.dice.values import (
    Mask,
    Value,
    anywhere,
    both,
    either,
    least,
    most,
    negate,
    only,
    select,
    select_mask,
    size_of,
)
from rollwright.names import unknown

Lookup = Any  # anything that can be indexed by a name, and by the number of a pool of dice
Evaluate = Callable[[Lookup], Value]
Test = Callable[[Lookup], Mask]
_Ratio = Callable[[Lookup], tuple[Value, Value]]


def _multiply(left: Value, right: Value) -> Value:
    one, other = (
        abs(factor) if isinstance(factor, int) else int(abs(factor).max(initial=0)) for factor in (left, right)
    )
    if max(one, other) > limits.FACTOR:
        raise DiceError(f"The numbers grow too large: each factor can be at most {limits.FACTOR:,}.")
    product = left * right
    if one * other > 10**15 and anywhere(size_of(product) > 10**15):
        raise DiceError(f"The numbers grow too large: a product can be at most {10**15:,}.")
    return product


def _divide(left: Value, right: Value) -> Value:
    if anywhere(right == 0):
        raise DiceError("That divides by zero.")
    return left // right


def _pick(position: Value, *choices: Value) -> Value:
    position = least(most(position, 1), len(choices))
    return sum(only(position == index, choice) for index, choice in enumerate(choices, 1))


OPERATORS: dict[str, Callable[[Value, Value], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": _multiply,
    "/": _divide,
}
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
_CONNECTIVES = {"and": both, "or": either}
# Each with the fewest and the most arguments that it takes.
FUNCTIONS: dict[str, tuple[Callable[..., Value], int, int]] = {
    "-": (operator.neg, 1, 1),
    "not": (lambda value: only(value == 0, 1), 1, 1),
    "min": (lambda *values: reduce(least, values), 2, 99),
    "max": (lambda *values: reduce(most, values), 2, 99),
    "abs": (abs, 1, 1),
    "if": (lambda truth, chosen, other: select(truth != 0, chosen, other), 3, 3),
    "pick": (_pick, 2, 99),
    "mod": (lambda left, right: left - _divide(left, right) * right, 2, 2),
    "ones": (lambda value: abs(value) % 10, 1, 1),
    "tens": (lambda value: abs(value) // 10 % 10, 1, 1),
}
# These read the name `dice`: pairs of a face and how many dice show it.
COUNTERS = {"dice_at_least": operator.ge, "dice_at_most": operator.le, "dice_showing": operator.eq}
_SPECIAL = ("(", "ceil", "floor", "given")


def name_read(node: Node) -> str | None:
    """The name that this node asks its values for, if any."""
    if isinstance(node, Name):
        return node.name
    if isinstance(node, Call):
        role, dot, function = node.function.rpartition(".")
        if function in COUNTERS:
            return f"{role}{dot}dice"
        if node.function == "given" and isinstance(node.arguments[0], Name):
            return f"given {node.arguments[0].name}"
    return None


def compile_tree(node: Node, pools: dict[int, int]) -> Evaluate:
    """A function of the values that `node` reads. `pools` gives the index of each pool, by its `id`."""
    if isinstance(node, Constant):
        value: Any = node.value  # It is text only where it is compared.
        return lambda _: value
    if isinstance(node, Name):
        return operator.itemgetter(node.name)
    if isinstance(node, Pool):
        if id(node) not in pools:
            raise DiceError("Dice can be rolled only in an action's `roll`.")
        return operator.itemgetter(pools[id(node)])
    if isinstance(node, Call):
        return _compile_call(node, pools)
    if node.operators[0] not in OPERATORS:
        test = compile_test(node, pools)
        return lambda values: only(test(values), 1)
    first, *others = [compile_tree(operand, pools) for operand in node.operands]
    steps = [(OPERATORS[symbol], operand) for symbol, operand in zip(node.operators, others, strict=True)]

    def chain(values: Lookup) -> Value:
        result = first(values)
        for operation, operand in steps:
            result = operation(result, operand(values))
        return result

    return chain


def compile_test(node: Node, pools: dict[int, int]) -> Test:
    """A function that says where `node` is not 0."""
    match node:
        case Chain([left, right], [symbol]) if symbol in _COMPARISONS:
            compare, one, other = _COMPARISONS[symbol], compile_tree(left, pools), compile_tree(right, pools)
            return lambda values: compare(one(values), other(values))
        case Chain(operands, [symbol, *_]) if symbol in _CONNECTIVES:
            connect, tests = _CONNECTIVES[symbol], [compile_test(operand, pools) for operand in operands]
            return lambda values: reduce(connect, [test(values) for test in tests])
        case Call("(", [inner]):
            return compile_test(inner, pools)
        case Call("not", [inner]):
            test = compile_test(inner, pools)
            return lambda values: negate(test(values))
        case Call("if", [_, _, _] as parts):
            condition, chosen, otherwise = (compile_test(part, pools) for part in parts)
            return lambda values: select_mask(condition(values), chosen(values), otherwise(values))
    evaluate = compile_tree(node, pools)
    return lambda values: evaluate(values) != 0


def _compile_call(node: Call, pools: dict[int, int]) -> Evaluate:
    counter = COUNTERS.get(node.function.rpartition(".")[2])
    if not counter and node.function not in FUNCTIONS and node.function not in _SPECIAL:
        raise DiceError(str(unknown("function", node.function, [*FUNCTIONS, *COUNTERS, *_SPECIAL[1:], "range"][2:])))
    function, fewest, greatest = FUNCTIONS.get(node.function, (abs, 1, 1))
    if not fewest <= len(node.arguments) <= greatest:
        raise DiceError(
            f"{node.function}() takes {fewest}{' or more' * (greatest > fewest)} value{'s' * (fewest > 1)}."
        )
    if node.function in ("ceil", "floor"):
        ratio, sign = _compile_ratio(node.arguments[0], pools), -1 if node.function == "ceil" else 1

        def rounded(values: Lookup) -> Value:
            numerator, denominator = ratio(values)
            return sign * _divide(sign * numerator, denominator)

        return rounded
    arguments = [compile_tree(argument, pools) for argument in node.arguments]
    name = name_read(node)
    if node.function == "(":
        return arguments[0]
    if node.function == "given":
        if name is None:
            raise DiceError("given() takes the name of one of the action's inputs.")
        return operator.itemgetter(name)
    if counter:
        compare = counter

        def count(values: Lookup) -> Value:
            threshold = arguments[0](values)
            return sum(compare(face, threshold) * counts for face, counts in values[name])

        return count
    return lambda values: function(*[argument(values) for argument in arguments])


def _compile_ratio(node: Node, pools: dict[int, int]) -> _Ratio:
    """Inside `ceil` and `floor`, division is exact: values are a numerator and a denominator."""
    if isinstance(node, Call) and node.function in ("(", "-"):
        inner = _compile_ratio(node.arguments[0], pools)
        return inner if node.function == "(" else lambda values: _combine((0, 1), "-", inner(values))
    if not (isinstance(node, Chain) and node.operators[0] in ("+", "-", "*", "/")):
        whole = compile_tree(node, pools)
        return lambda values: (whole(values), 1)
    first, *others = [_compile_ratio(operand, pools) for operand in node.operands]

    def chain(values: Lookup) -> tuple[Value, Value]:
        result = first(values)
        for symbol, operand in zip(node.operators, others, strict=True):
            result = _combine(result, symbol, operand(values))
        return result

    return chain


def _combine(left: tuple[Value, Value], symbol: str, right: tuple[Value, Value]) -> tuple[Value, Value]:
    if symbol == "/":
        _divide(1, right[0])
        right = (right[1], right[0])
    denominator = _multiply(left[1], right[1])
    if symbol in "*/":
        return _multiply(left[0], right[0]), denominator
    return OPERATORS[symbol](_multiply(left[0], right[1]), _multiply(right[0], left[1])), denominator
