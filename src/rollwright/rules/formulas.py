"""Formulas, rolls and effects as they stand in a rules file, compiled once."""

import re
from collections.abc import Callable, Iterable
from typing import Annotated, Any, TypeVar

from pydantic import PlainValidator, WithJsonSchema

from rollwright import limits
from rollwright.dice import DiceError, Expression
from rollwright.dice.arithmetic import Evaluate, Lookup, Test, compile_test, compile_tree, name_read
from rollwright.dice.notation import game_range
from rollwright.dice.syntax import Call, Chain, Node, parse, parse_assignment, walk
from rollwright.names import identifier

Compiled = TypeVar("Compiled")
Result = TypeVar("Result")
_FORMULA = 'Write a whole number, or a formula in quotes such as "10 + 2 * rank".'
_EFFECT = 'Write an effect such as "target.hp -= 2", "score += 1 if total >= 10" or "target owes defend".'
_ROLL = 'Write dice in quotes, such as "2d6 + stat". A count from a formula goes in parentheses: "(stat)d6".'
_IS = re.compile(
    r"(?:(?P<role>\w+) )?is (?P<lifted>no longer )?(?P<status>\w[\w ]*?)"
    r"(?: for (?P<rounds>[0-9]{1,9}) rounds?)?(?P<test> if .+)?",
    re.IGNORECASE,
)
_SLIPS = [
    (r"(?<![<>=!])=(?![=<>])", "To compare, write == with two signs."),
    (r"=[<>]|[≤≥]", "Write <= or >=."),
    (r"&|\|", 'Write "and" or "or".'),
    (r"[0-9]\.[0-9]", "Numbers are whole: for a half, write ceil(points / 2)."),
]


class FormulaFault(DiceError):
    """Arithmetic that has no answer for the values at hand."""

    def __init__(self, formula: "Formula", cause: DiceError) -> None:
        super().__init__(f'The rules cannot work out "{formula.text[:80]}". {cause}')
        self.text, self.names, self.cause = formula.text, formula.names, cause


def _naming(formula: "Formula", work_out: Callable[[Lookup], Result]) -> Callable[[Lookup], Result]:
    def named(values: Lookup) -> Result:
        try:
            return work_out(values)
        except DiceError as error:
            raise FormulaFault(formula, error) from None

    return named


class Formula:
    """`evaluate` gives its value, and `test` whether that is other than 0."""

    def __init__(self, text: str, tree: Node | None = None) -> None:
        self.text = text
        self.tree = parse(text) if tree is None else tree
        self.names = frozenset(filter(None, map(name_read, walk(self.tree))))
        self.evaluate: Evaluate = compile_tree(self.tree, {})
        self.test: Test = compile_test(self.tree, {})
        if any(map(_may_fail, walk(self.tree))):
            self.evaluate, self.test = _naming(self, self.evaluate), _naming(self, self.test)

    def __repr__(self) -> str:
        return f"Formula({self.text!r})"


def keys_read(formulas: Iterable[Formula | None]) -> set[str]:
    """The names that formulas read, without their roles: `target.hp` gives `hp`."""
    return {name.rpartition(".")[2] for formula in formulas if formula for name in formula.names}


def _may_fail(node: Node) -> bool:
    if isinstance(node, Call):
        return node.function in ("mod", "ceil", "floor")
    return isinstance(node, Chain) and node.operators[0] in ("*", "/")


class Effect:
    """A change to a value of whoever fills a role, or (`owes`) a call for them to roll an action."""

    def __init__(self, text: str) -> None:
        worded = _IS.fullmatch(text.strip())
        parsed = parse_assignment(_as_assignment(worded) if worded else text)
        self.rounds = int(worded["rounds"]) if worded and worded["rounds"] else None
        """For how long a status is put on."""
        if self.rounds is not None and not 1 <= self.rounds <= limits.ROUNDS:
            raise DiceError(f"A status lasts from 1 to {limits.ROUNDS} rounds.")
        self.text, self.role, self.key, self.operator = text, parsed.subject, parsed.key, parsed.operator
        self.amount = Formula(text, parsed.amount)
        self.condition = Formula(text, parsed.condition) if parsed.condition else None
        self.formulas = [self.amount, self.condition] if self.condition else [self.amount]

    @classmethod
    def on_own(cls, key: str, operator: str, amount: str) -> "Effect":
        """For a key that no rules file could spell."""
        effect = cls(f"own {operator} {amount}")
        effect.key = key
        return effect


def _as_assignment(worded: re.Match[str]) -> str:
    status = identifier(worded["status"])
    return f"{worded['role'] or 'actor'}.{status} = {0 if worded['lifted'] else 1}{worded['test'] or ''}"


def _roll(text: str) -> Expression:
    expression = Expression(text, game_range(text) or parse(text))
    if not expression.pools:
        raise DiceError('A roll needs dice, as in "1d20 + stat".')
    if expression.nested:
        raise DiceError("The size of a roll cannot itself be rolled; call for a second action with `owes`.")
    return expression


def _from_text(build: Callable[[str], Compiled], example: str) -> PlainValidator:
    def validate(value: Any) -> Compiled:
        if not isinstance(value, str | int):
            raise ValueError(example)
        try:
            return build(value if isinstance(value, str) else str(int(value)))
        except DiceError as error:
            raise ValueError(f"{error} {_advice(str(value), str(error), example)}".rstrip()) from None

    return PlainValidator(validate)


def _advice(text: str, error: str, example: str) -> str:
    if error.startswith("Dice can be rolled only"):
        return 'For a second roll, make it an action and call for it: "actor owes damage".'
    if not error.startswith("Cannot read"):
        return ""
    return next((fix for slip, fix in _SLIPS[example is _EFFECT :] if re.search(slip, text)), example)


FormulaText = Annotated[
    Formula, _from_text(Formula, _FORMULA), WithJsonSchema({"type": ["string", "integer", "boolean"]})
]
EffectText = Annotated[Effect, _from_text(Effect, _EFFECT), WithJsonSchema({"type": "string"})]
RollText = Annotated[Expression, _from_text(_roll, _ROLL), WithJsonSchema({"type": "string"})]
