"""Dice as people type them: bare ranges, advantage, labels, and the spellings on which engines disagree."""

import re
from functools import lru_cache

from rollwright.dice.expression import Expression
from rollwright.dice.syntax import ONE, SIGNS, Call, Chain, Constant, DiceError, Name, Node, Pool, check_length, walk
from rollwright.dice.syntax import parse as parse_tree

_RANGE = re.compile(r"(?:([0-9]+)\s*-\s*)?([0-9]+)")
# A label starts at a word that follows a finished operand and is no part of the notation.
_LABEL = re.compile(r"(?<=[\w)%!])\s+(?!(?:[kd][hl]?|r[or]?)[0-9(%]|(?:[kd][hl]|k|df)\b)(?=[^\W\d]|[#\"'“\[])", re.I)
_EDGE = re.compile(
    r"^(?:with\s+)?(adv|dis)(?:antage|advantage)?\b\s*|\s+(?:with\s+)?(adv|dis)(?:antage|advantage)?$", re.I
)
_ARITHMETIC = re.compile(
    r"(?<![^\W\d])d[0-9%(]|\b[0-9]*df\b|[-+*/<>=^]\s*[0-9(]|[0-9]\s*[-+*/<>=^]|[+*]\s*\w|^[0-9!]"
    r"|\b(?:x|plus|minus|times|[kd][hl]?|r[or]?)\s*[0-9]|\b(?:[kd][hl]|adv|dis)\b",
    re.I,
)
_BARE_KEEP = re.compile(r"[0-9%)!f]\s*([kd])([0-9]*)(?![a-z(%])", re.I)
_BARE_REROLL = re.compile(r"[0-9%)!f]\s*r([0-9]+)", re.I)
_FUNCTIONS = {"(", "-", "ceil", "floor", "min", "max"}


def game_range(text: str) -> Node | None:
    """As in games, a bare `20` is a d20 and a bare `5-20` is that range."""
    check_length(text)
    if not (match := _RANGE.fullmatch(text.translate(SIGNS).strip())):
        return None
    low, high = parse_tree(match[1]) if match[1] else ONE, parse_tree(match[2])
    if match[1] and int(match[1]) > int(match[2]):
        raise DiceError(f"A range runs from low to high: write {match[2]}-{match[1]}.")
    return Pool(ONE, low, high)


@lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    check_length(text)
    notation, *rest = _LABEL.split(text.strip(), maxsplit=1)
    label, edge = rest[0] if rest else "", ""
    if match := _EDGE.search(label):
        label, edge = label[: match.start()] + label[match.end() :], (match[1] or match[2]).lower()
    if label and _ARITHMETIC.search(label.translate(SIGNS)):
        raise DiceError(f'"{label[:60]}" looks like part of the roll. Put all dice and numbers first, then the words.')
    tree = game_range(notation) or _parse_plainly(notation)
    notation = f"d{notation}" if notation.isdecimal() else notation
    if edge:
        first = next((node for node in walk(tree) if isinstance(node, Pool)), None)
        if first is None:
            raise DiceError(f'"{edge}" needs dice, as in d20+1 {edge}.')
        first.twice = 1 if edge == "adv" else -1
    return Expression(f"{notation} {edge}".rstrip(), tree, label)


def _parse_plainly(notation: str) -> Node:
    if not notation:
        raise DiceError("Say which dice to roll, such as 2d6+1.")
    if any(symbol in notation for symbol in "<>="):
        raise DiceError(
            "Dice programs disagree on whether a comparison counts dice or tests their sum. "
            f"Roll {re.split('[<>=]', notation)[0].strip()[:60]} and read the faces, or count them in a rules file."
        )
    try:
        tree = parse_tree(notation)
    except DiceError:
        if match := _BARE_REROLL.search(notation):
            raise DiceError(f"Write ro{match[1]} to reroll once, or rr{match[1]} to reroll until clear.") from None
        for kind, count in _BARE_KEEP.findall(notation, notation.lower().find("d") + 1):
            verb, kind = "keep" if kind in "kK" else "drop", kind.lower()
            raise DiceError(f"Write {kind}h{count} to {verb} the highest, or {kind}l{count} for the lowest.") from None
        raise
    for node in walk(tree):
        if (word := _foreign_word(node)) is not None:
            raise DiceError(f'"{word[:60]}" is not dice. Write numbers and dice, such as 2d6+1, then any words.')
    return tree


def _foreign_word(node: Node) -> str | None:
    """What a node uses of the formula language, which has no meaning without a rules file."""
    if isinstance(node, Name):
        return node.name
    if isinstance(node, Call) and node.function not in _FUNCTIONS:
        return node.function
    if isinstance(node, Chain) and node.operators[0].isalpha():
        return node.operators[0]
    return node.value if isinstance(node, Constant) and isinstance(node.value, str) else None
