"""A compiled expression with dice in it, and one roll of it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rollwright import limits
from rollwright.dice.arithmetic import Evaluate, Lookup, compile_tree, name_read
from rollwright.dice.pools import Dice, roll_pool
from rollwright.dice.sources import ReportedDice, Source, fair_dice
from rollwright.dice.syntax import Call, Chain, Constant, DiceError, Node, Pool, children, walk
from rollwright.dice.values import Value

_NOTHING = "\0"
_ADDS_NOTHING = re.compile(r"[-+]\0(?![*/])")


@dataclass(slots=True)
class Roll:
    """`faces` are all that were drawn, in order; `natural` is the sum of the dice that count."""

    expression: str
    total: int
    faces: list[int]
    natural: int
    dice: list[int]
    working: str
    label: str = ""

    def __str__(self) -> str:
        text = f"{self.expression}: {self.working}"
        if self.working != str(self.total):
            text += f" = {self.total}"
        return f"{text} {self.label}" if self.label else text


class WithPools(dict[Any, Value]):
    """Pool totals by index, and names from the values behind."""

    def __init__(self, values: Lookup) -> None:
        self.behind = values

    def __missing__(self, name: str) -> Value:
        value: Value = self.behind[name]
        return value


class Expression:
    def __init__(self, text: str, tree: Node, label: str = "") -> None:
        self.text, self.tree, self.label = text, tree, label
        nodes = list(walk(tree))
        self.pools = [node for node in nodes if isinstance(node, Pool)]
        self.names = frozenset(filter(None, map(name_read, nodes)))
        self._indexes = {id(pool): index for index, pool in enumerate(self.pools)}
        self.evaluate = compile_tree(tree, self._indexes)
        self.parameters = [[compile_tree(part, self._indexes) for part in children(pool)] for pool in self.pools]
        self._fixed: dict[int, Dice] = {}
        for index, pool in enumerate(self.pools):
            if all(isinstance(part, Constant) for part in children(pool)):
                self._fixed[index] = self.dice(index, None)
        self._terms: list[tuple[Evaluate, str | None]] = []
        self._template = self._layout(tree)

    def dice(self, index: int, values: Lookup) -> Dice:
        """The pool at `index`, given the values that its counts read."""
        return self._fixed.get(index) or self.dice_from(index, [part(values) for part in self.parameters[index]])

    def dice_from(self, index: int, values: Sequence[Value]) -> Dice:
        pool, numbers = self.pools[index], [int(value) for value in values]
        modifiers = tuple((kind, amount) for (kind, _), amount in zip(pool.modifiers, numbers[3:], strict=True))
        return Dice(numbers[0], numbers[1], numbers[2], modifiers, pool.twice).checked()

    def roll(self, source: Source = fair_dice, values: Lookup = None, labels: Mapping[str, str] | None = None) -> Roll:
        """Roll from `source`. In the working, a name's value is followed by the name, or its entry in `labels`."""
        faces: list[int] = []

        def draw(count: int, low: int, high: int) -> list[int]:
            if len(faces) + count > limits.DICE:
                raise DiceError(f"A roll holds at most {limits.DICE:,} dice, rerolls and explosions included.")
            drawn = source(count, low, high)
            faces.extend(drawn)
            return drawn

        known = WithPools(values)
        shown, dice, natural = [], [], 0
        for index in range(len(self.pools)):
            rolled = roll_pool(self.dice(index, known), draw)
            known[index] = rolled.total
            natural += rolled.total
            dice += rolled.dice
            shown.append(rolled.shown)
        working = self._working(shown, known, labels)
        return Roll(self.text, int(self.evaluate(known)), faces, natural, dice, working, self.label)

    def report(self, faces: Sequence[int], values: Lookup = None, labels: Mapping[str, str] | None = None) -> Roll:
        """Read faces that a player rolled. A lone number for several dice is their sum, and leaves `dice` empty."""
        if len(faces) == 1 and (pools := self._summable(values)):
            low, high = sum(pool.number * pool.low for pool in pools), sum(pool.number * pool.high for pool in pools)
            if not low <= faces[0] <= high:
                raise DiceError(f"{'+'.join(map(str, pools))} adds up to between {low} and {high}, not {faces[0]}.")
            known = WithPools(values)
            known.update(enumerate([faces[0]] + [0] * (len(pools) - 1)))
            working = self._working([str(faces[0])] + [_NOTHING] * (len(pools) - 1), known, labels).replace(
                f"+{_NOTHING}", ""
            )
            return Roll(self.text, int(self.evaluate(known)), list(faces), faces[0], [], working, self.label)
        source = ReportedDice(faces)
        roll = self.roll(source, values, labels)
        source.finish()
        return roll

    @property
    def nested(self) -> bool:
        """Whether one pool's size is rolled by another."""
        return any(isinstance(node, Pool) for pool in self.pools for part in children(pool) for node in walk(part))

    def _summable(self, values: Lookup) -> list[Dice]:
        """The pools, if they are several dice of which only the sum matters."""
        if self.nested:
            return []
        if len(self.pools) > 1:
            tree = self.tree
            terms = zip(["+", *tree.operators], tree.operands, strict=True) if isinstance(tree, Chain) else ()
            added = [term for sign, term in terms if sign == "+" and isinstance(term, Pool)]
            if len(added) < len(self.pools):
                return []
        pools = [self.dice(index, values) for index in range(len(self.pools))]
        return pools if all(pool.plain for pool in pools) and sum(pool.number for pool in pools) > 1 else []

    def _working(self, shown: list[str], known: Lookup, labels: Mapping[str, str] | None) -> str:
        if not self._terms:
            return self._template.format(*shown)
        terms = []
        for term, name in self._terms:
            label = (labels or {}).get(name or "")
            # A part that adds nothing is left out, unless it has a label of its own.
            if (value := term(known)) or label:
                terms.append(f"{value} {label or (name or '').rpartition('.')[2].replace('_', ' ')}".rstrip())
            else:
                terms.append(_NOTHING)
        working = _ADDS_NOTHING.sub("", self._template.format(*shown, *terms))
        return working.replace(_NOTHING, "0").replace("+-", "-")

    def _layout(self, node: Node) -> str:
        """A format string with a slot for each pool, then one for each part that reads names and rolls nothing."""
        if isinstance(node, Pool):
            return f"{{{self._indexes[id(node)]}}}"
        if isinstance(node, Constant) and isinstance(node.value, int):
            return str(node.value)
        if isinstance(node, Chain | Call) and (not self.names or any(isinstance(part, Pool) for part in walk(node))):
            parts = [self._layout(part) for part in children(node)]
            if isinstance(node, Chain):
                symbols = [f" {symbol} " if symbol.isalpha() else symbol for symbol in node.operators]
                return "".join(part + symbol for part, symbol in zip(parts, [*symbols, ""], strict=True))
            return f"-{parts[0]}" if node.function == "-" else f"{node.function.strip('(')}({', '.join(parts)})"
        self._terms.append((compile_tree(node, self._indexes), name_read(node)))
        return f"{{{len(self.pools) + len(self._terms) - 1}}}"
