"""The one grammar for dice, formulas and effects, and the tree that it gives."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate
from typing import Any, cast

from lark import Lark, Token, Transformer, UnexpectedInput

from rollwright import limits
from rollwright.errors import Refusal

GRAMMAR = r"""
effect: NAME ASSIGN formula [_IF formula]
      | NAME _OWES NAME [_IF formula] -> debt

?formula: both | both (OR both)+ -> chain
?both: negation | negation (AND negation)+ -> chain
?negation: comparison | _NOT negation -> invert
?comparison: sum | sum COMPARE sum -> chain
?sum: product | product (ADD product)+ -> chain
?product: unary | unary (MULTIPLY unary)+ -> chain
?unary: count
      | ADD unary -> sign
      | [count] _D (count | SPECIAL) modifier* -> pool
      | NAME -> name
      | TEXT -> text
      | NAME "(" formula ("," formula)* ")" -> call
?count: NUMBER -> number
      | "(" formula ")" -> group
modifier: KEEP [count] | REROLL count | EXPLODE

_D.2: /d(?=[0-9(%]|f(?![a-z_])|f[kdr])/
SPECIAL: "%" | "f"
KEEP: /[kd][hl]/
REROLL: /r[or]/
EXPLODE: /!(?!=)/
ADD: /[-+]/
MULTIPLY: /[*\/]/
COMPARE: /[<>]=?|[=!]=/
ASSIGN: /[-+]?=/
OR: /or\b/
AND: /and\b/
_NOT.2: /not\b/
_IF: /if\b/
_OWES: /owes\b/
NUMBER: /[0-9]+/
NAME: /[^\W\d]\w*(\.[^\W\d]\w*)?/
TEXT: /'[^']*'/ | /"[^"]*"/
%ignore /\s+/
"""
SIGNS = str.maketrans("−–—×÷", "---*/")


class DiceError(Refusal):
    """An expression that cannot be read or rolled."""


@dataclass(slots=True)
class Constant:
    value: int | str


@dataclass(slots=True)
class Name:
    name: str


@dataclass(slots=True)
class Call:
    """A function of its arguments. Parentheses, negation and `not` are the functions `(`, `-` and `not`."""

    function: str
    arguments: list["Node"]


@dataclass(slots=True)
class Chain:
    """Operands of one precedence, kept flat so that a long sum is not a deep tree."""

    operands: list["Node"]
    operators: list[str]


@dataclass(slots=True)
class Pool:
    """Like dice, rolled together. `twice` is 1 for advantage and -1 for disadvantage."""

    count: "Node"
    low: "Node"
    high: "Node"
    modifiers: list[tuple[str, "Node"]] = field(default_factory=list)
    twice: int = 0


@dataclass(slots=True)
class Assignment:
    """`subject.key += amount if condition`. With the operator `owes`, `key` is an action."""

    subject: str
    key: str
    operator: str
    amount: "Node"
    condition: "Node | None"


Node = Constant | Name | Call | Chain | Pool
ONE = Constant(1)


def children(node: Node) -> list[Node]:
    if isinstance(node, Chain):
        return node.operands
    if isinstance(node, Call):
        return node.arguments
    if isinstance(node, Pool):
        return [node.count, node.low, node.high, *(amount for _, amount in node.modifiers)]
    return []


def walk(node: Node) -> Iterator[Node]:
    """Every node, each after those inside it: the order in which dice are rolled."""
    for child in children(node):
        yield from walk(child)
    yield node


class _Builder(Transformer[Token, Any]):
    def number(self, parts: list[Token]) -> Node:
        if (value := int(parts[0])) > limits.FACTOR:
            raise DiceError(f"A number can be at most {limits.FACTOR:,}.")
        return Constant(value)

    def text(self, parts: list[Token]) -> Node:
        return Constant(parts[0][1:-1])

    def name(self, parts: list[Token]) -> Node:
        return Name(str(parts[0]))

    def group(self, parts: list[Node]) -> Node:
        return Call("(", parts)

    def call(self, parts: list[Any]) -> Node:
        if parts[0] == "range" and len(parts) == 3:
            return Pool(ONE, parts[1], parts[2])
        return Call(str(parts[0]), parts[1:])

    def chain(self, parts: list[Any]) -> Node:
        return Chain(parts[::2], [str(operator) for operator in parts[1::2]])

    def sign(self, parts: list[Any]) -> Node:
        operand: Node = parts[1]
        if parts[0] == "+":
            return operand
        return operand.arguments[0] if isinstance(operand, Call) and operand.function == "-" else Call("-", [operand])

    def invert(self, parts: list[Node]) -> Node:
        if isinstance(parts[0], Call) and parts[0].function == "not":
            raise DiceError('"not not" says nothing: leave both out.')
        return Call("not", parts)

    def modifier(self, parts: list[Any]) -> tuple[str, Node]:
        return str(parts[0]), parts[1] if len(parts) > 1 and parts[1] else ONE

    def pool(self, parts: list[Any]) -> Node:
        count, sides, *modifiers = parts
        if isinstance(sides, str):
            low, high = (ONE, Constant(100)) if sides == "%" else (Constant(-1), ONE)
            return Pool(count or ONE, low, high, modifiers)
        return Pool(count or ONE, ONE, sides, modifiers)

    def effect(self, parts: list[Any]) -> Assignment:
        subject, _, key = parts[0].rpartition(".")
        return Assignment(subject or "actor", key, str(parts[1]), parts[2], parts[3])

    def debt(self, parts: list[Any]) -> Assignment:
        return Assignment(str(parts[0]), str(parts[1]), "owes", ONE, parts[2])


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr", start=["formula", "effect"], transformer=_Builder())


def check_length(text: str) -> None:
    if len(text) > limits.EXPRESSION_LENGTH:
        raise DiceError(f"An expression holds at most {limits.EXPRESSION_LENGTH:,} characters; this has {len(text):,}.")


def _parse(text: str, start: str) -> Any:
    check_length(text)
    if text.count("(") > limits.NESTING and max(accumulate((c == "(") - (c == ")") for c in text)) > limits.NESTING:
        raise DiceError(f"Parentheses nest at most {limits.NESTING} deep.")
    lowered = text.translate(SIGNS).lower()
    try:
        return _parser().parse(lowered, start)
    except UnexpectedInput as error:
        unfinished = getattr(getattr(error, "token", None), "type", None) == "$END"
        fault = "it stops too soon" if unfinished else f'"{lowered[error.pos_in_stream :][:20]}" does not fit there'
        raise DiceError(f'Cannot read "{text[:80]}": {fault}.') from None


def parse(text: str) -> Node:
    return cast(Node, _parse(text, "formula"))


def parse_assignment(text: str) -> Assignment:
    return cast(Assignment, _parse(text, "effect"))
