"""Mistakes in a rules file."""

import re
from dataclasses import dataclass

from rollwright.errors import Refusal

Place = tuple[str | int, ...]
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


@dataclass(frozen=True)
class Problem:
    """`place` is the path of keys to the mistake, such as ("actions", "attack", "roll")."""

    place: Place
    message: str
    line: int | None = None

    def __str__(self) -> str:
        path = "".join(f" #{key + 1}" if isinstance(key, int) else f".{key[:64]}" for key in self.place).lstrip(".")
        where = ", ".join(filter(None, [f"Line {self.line}" if self.line else "", path]))
        return one_line(f"{where}: {self.message}" if where else self.message)


class RulesError(Refusal):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


def one_line(text: str) -> str:
    """A stranger's text on one line, with nothing in it that a terminal would obey."""
    return _UNSAFE.sub(" ", text)
