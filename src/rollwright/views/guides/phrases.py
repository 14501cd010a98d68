"""Formulas and effects as a player would say them."""

from collections.abc import Mapping

from rollwright.dice.arithmetic import COUNTERS, compile_tree, name_read
from rollwright.dice.syntax import Call, Chain, Constant, DiceError, Name, Node, Pool, children
from rollwright.names import counted, identifier
from rollwright.rules import Rules
from rollwright.rules.actions import Outcome
from rollwright.rules.formulas import Effect, Formula
from rollwright.rules.parts import Setting
from rollwright.rules.system import formula_options

_LONG_CONDITION = 45
_SYMBOLS = {"==": "is", "!=": "is not", ">=": "≥", "<=": "≤", "*": "×", "-": "−"}
_COUNTS = {
    "dice_at_least": "dice of {} or more",
    "dice_at_most": "dice of {} or less",
    "dice_showing": "dice showing {}",
}


class Phrases:
    """Options are filled in, so what they rule out is not shown."""

    def __init__(self, rules: Rules, settings: Mapping[str, Setting]) -> None:
        self.rules, self.options = rules, formula_options(settings)
        self._fixed: dict[int, bool] = {}
        names = [*rules.statuses, *rules.sheet.derived, *rules.tracks, *rules.sheet.stats]
        self.spelt = {identifier(name): name for name in names} | {"stat": rules.sheet.noun}

    def _is_fixed(self, node: Node) -> bool:
        if id(node) not in self._fixed:
            own = not isinstance(node, Pool) and name_read(node) in (None, *self.options)
            self._fixed[id(node)] = own and all(map(self._is_fixed, children(node)))
        return self._fixed[id(node)]

    def value(self, node: Node) -> int | None:
        """What it comes to, if the options alone decide it."""
        if not self._is_fixed(node):
            return None
        try:
            value = compile_tree(node, {})(self.options)
        except DiceError:
            return None
        return value if isinstance(value, int) else None

    def name(self, name: str) -> str:
        role, _, key = name.rpartition(".")
        word = self.spelt.get(key, key.replace("_", " "))
        if role in ("", "actor"):
            return word
        if key == "standing":
            return f"{role} left standing"
        return f"{role} is {word}" if key in self.rules.status_by_key or key == "out" else f"{role}'s {word}"

    def say(self, node: Node) -> str:
        if isinstance(node, Constant):
            return str(node.value)
        if isinstance(node, Name):
            return str(self.options.get(node.name, self.name(node.name)))
        if isinstance(node, Pool):
            return self._pool(node)
        if (value := self.value(node)) is not None:
            return str(value)
        return self._chain(node) if isinstance(node, Chain) else self._call(node)

    def _chain(self, node: Chain) -> str:
        if node.operators[0] == "and":
            return " and ".join(self.say(part) for part in node.operands if not self.value(part))
        words = [self.say(node.operands[0])]
        for symbol, operand in zip(node.operators, node.operands[1:], strict=True):
            words += [_SYMBOLS.get(symbol, symbol), self.say(operand)]
        return " ".join(words)

    def _pool(self, pool: Pool) -> str:
        low, high = self.say(pool.low), self.say(pool.high)
        die = f"d{high}" if low == "1" else "dF" if (low, high) == ("-1", "1") else f"{low}–{high}"
        count = self.say(pool.count)
        words = {"kh": "keep highest", "kl": "keep lowest", "dh": "drop highest", "dl": "drop lowest"}
        words |= {"ro": "reroll once a", "rr": "reroll every"}
        changes = ["exploding" if kind == "!" else f"{words[kind]} {self.say(n)}" for kind, n in pool.modifiers]
        return f"{'' if count == '1' else count}{die}{' (' * bool(changes)}{', '.join(changes)}{')' * bool(changes)}"

    def _call(self, node: Call) -> str:
        function = node.function
        if function == "if" and (truth := self.value(node.arguments[0])) is not None:
            return self.say(node.arguments[1 if truth else 2])
        first, *others = map(self.say, node.arguments)
        role, _, counter = function.rpartition(".")
        if counter in COUNTERS:
            return f"{role}{chr(39) + 's ' if role else ''}{_COUNTS[counter].format(first)}"
        templates = {
            "(": "({0})",
            "-": "−{0}",
            "not": "not {0}",
            "given": "{0} given",
            "ceil": "({0}, rounded up)",
            "floor": "({0}, rounded down)",
            "if": "({1} if {0}, else {2})",
            "pick": "{all} by {0}",
            "ones": "ones of {0}",
            "tens": "tens of {0}",
        }
        if function in templates:
            return templates[function].format(first, *others, all="/".join(others))
        return f"{function}({', '.join([first, *others])})"

    def never(self, condition: Formula | None) -> bool:
        if condition is None:
            return False
        tree = condition.tree
        parts = tree.operands if isinstance(tree, Chain) and tree.operators[0] == "and" else [tree]
        return any(self.value(part) == 0 for part in parts)

    def effects(self, effects: list[Effect]) -> str:
        said = [self._effect(effect) for effect in effects if not self.never(effect.condition)]
        return ", ".join(said)

    def _effect(self, effect: Effect) -> str:
        who = "roller" if effect.role == "actor" else effect.role
        key, amount = self.name(effect.key), self.say(effect.amount.tree)
        amount = f"({amount})" if " " in amount and amount[0] != "(" else amount
        if effect.operator == "owes":
            text = f"{who} must roll {key}"
        elif effect.key in self.rules.status_by_key and effect.operator == "=" and amount in ("0", "1"):
            text = f"{who} is {'no longer ' * (amount == '0')}{key}"
            text += f" for {counted(effect.rounds, 'round')}" if effect.rounds else ""
        elif effect.operator == "=":
            text = f"{who}'s {key} becomes {amount}"
        else:
            text = f"{who} {'+' if effect.operator == '+=' else '−'}{amount} {key}"
        condition = effect.condition
        if condition is None or self.value(condition.tree) is not None:
            return text
        return f"{text} {f'if {test}' if len(test := self.say(condition.tree)) <= _LONG_CONDITION else 'in some cases'}"

    def row(self, row: Outcome, effects: list[Effect]) -> str:
        low, high = (end and self.say(end.tree) for end in (row.low, row.high))
        if low and high:
            band = low if low == high else f"{low} to {high}"
        else:
            band = f"{low} or more" if low else f"{high} or less" if high else ""
        test = ", ".join(filter(None, [band, self.say(row.when.tree) if row.when else ""])) or "otherwise"
        result = "; ".join(filter(None, [self.effects(row.effects + effects), row.meaning]))
        return f"{test}: {row.name}{f' ({result})' if result else ''}"
