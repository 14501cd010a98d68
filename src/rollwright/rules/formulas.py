"""Formulas, rolls and effects as they stand in a rules file, compiled once."""

from collections.abc import Callable
from typing import Annotated, Any, TypeVar

from pydantic import PlainValidator, WithJsonSchema

from rollwright.dice import DiceError, Expression
from rollwright.dice.arithmetic import compile_tree, name_read
from rollwright.dice.notation import game_range
from rollwright.dice.syntax import Chain, Node, parse, parse_assignment, walk

Compiled = TypeVar("Compiled")


class Formula:
    def __init__(self, text: str, tree: Node | None = None) -> None:
        self.text = text
        self.tree = parse(text) if tree is None else tree
        self.names = frozenset(filter(None, map(name_read, walk(self.tree))))
        self.evaluate = compile_tree(self.tree, {})
        self.is_truth = isinstance(self.tree, Chain) and self.tree.operators[0] not in ("+", "-", "*", "/")

    def __repr__(self) -> str:
        return f"Formula({self.text!r})"


class Effect:
    """A change to a value of whoever fills a role, or (`owes`) a call for them to roll an action."""

    def __init__(self, text: str) -> None:
        parsed = parse_assignment(text)
        self.text, self.role, self.key, self.operator = text, parsed.subject, parsed.key, parsed.operator
        self.amount = Formula(text, parsed.amount)
        self.condition = Formula(text, parsed.condition) if parsed.condition else None
        self.formulas = [self.amount, self.condition] if self.condition else [self.amount]


def _roll(text: str) -> Expression:
    expression = Expression(text, game_range(text) or parse(text))
    if not expression.pools:
        raise DiceError('A roll needs dice, as in "1d20 + stat".')
    if expression.nested:
        raise DiceError("The size of a roll cannot itself be rolled; call for a second action with `owes`.")
    return expression


def _from_text(build: Callable[[str], Compiled]) -> PlainValidator:
    def validate(value: Any) -> Compiled:
        if not isinstance(value, str | int):
            raise ValueError('Write a whole number, or a formula in quotes such as "10 + 2 * rank".')
        try:
            return build(value if isinstance(value, str) else str(int(value)))
        except DiceError as error:
            raise ValueError(str(error)) from None

    return PlainValidator(validate)


FormulaText = Annotated[Formula, _from_text(Formula), WithJsonSchema({"type": ["string", "integer", "boolean"]})]
EffectText = Annotated[Effect, _from_text(Effect), WithJsonSchema({"type": "string"})]
RollText = Annotated[Expression, _from_text(_roll), WithJsonSchema({"type": "string"})]
