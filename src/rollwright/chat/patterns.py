"""Patterns for roll lines. games.toml explains how they are written, and holds the built-in ones."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

DICE = r"(?P<count>[0-9]{0,4})[dD](?P<sides>[0-9]{1,9})(?P<shift> ?[-+] ?[0-9]{1,9})?"
TAG = r"\[[^][]{1,32}\] ?"
ESCAPED_BRACES, _BRACES = str.maketrans("{}", "⦃⦄"), str.maketrans("⦃⦄", "{}")
_SLOT = re.compile(r"\{([^{}]*)\}")
# Whatever marks speech or an emote is never part of a name, so a quoted roll cannot match.
_WORD = r"""[^][\s:：<>*|"“”«»「」(){},!?]{1,40}"""
_SLOTS = {name: rf"(?P<{name}>[0-9]{{1,9}})" for name in ("value", "low", "high", "count", "sides")}
_SLOTS |= {"dice": DICE, "number": "[0-9]{1,9}", "any": r"[^:：<>]{1,80}?"}


@dataclass(frozen=True)
class Pattern:
    template: str
    low: int = 1
    high: int = 0
    words: int = 4
    tags: bool = False
    worlds: bool = False

    @cached_property
    def regex(self) -> re.Pattern[str]:
        tags = f"(?:{TAG}){{0,3}}" if self.tags else ""
        slots = _SLOTS | {"who": f"(?P<who>{tags}{_WORD}(?: {_WORD}){{0,{self.words - 1}}})"}
        parts = _SLOT.split(self.template)
        parts[::2] = (re.escape(literal.translate(_BRACES)) for literal in parts[::2])
        parts[1::2] = (slots.get(slot) or f"(?:{'|'.join(map(re.escape, slot.split('|')))})" for slot in parts[1::2])
        return re.compile("".join(parts))

    @cached_property
    def cue(self) -> str:
        """Letters that every matching line holds; empty if the pattern has no word of its own."""
        literal = " ".join(_SLOT.split(self.template)[::2])
        stems: list[str] = [stem for stem in _games()["stems"] if stem in literal]
        return max(stems or re.findall(r"[^\W\d_]+", literal), key=len, default="")


@cache
def _games() -> dict[str, Any]:
    return tomllib.loads(files("rollwright.chat").joinpath("games.toml").read_text(encoding="utf-8"))


@cache
def built_in() -> tuple[Pattern, ...]:
    return tuple(
        Pattern(template, **{key: value for key, value in game.items() if key not in ("name", "patterns")})
        for game in _games()["game"]
        for template in game["patterns"]
    )
