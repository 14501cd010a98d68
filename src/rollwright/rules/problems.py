"""Mistakes in a rules file."""

from dataclasses import dataclass

from rollwright.errors import Refusal

Place = tuple[str | int, ...]


@dataclass(frozen=True)
class Problem:
    """`place` is the path of keys to the mistake, such as ("actions", "attack", "roll")."""

    place: Place
    message: str
    line: int | None = None

    def __str__(self) -> str:
        path = "".join(f" #{key + 1}" if isinstance(key, int) else f".{key[:64]}" for key in self.place).lstrip(".")
        where = ", ".join(filter(None, [f"Line {self.line}" if self.line else "", path]))
        return printable(f"{where}: {self.message}" if where else self.message)


class RulesError(Refusal):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = problems


def printable(text: str) -> str:
    """A stranger's text on one line, with nothing in it that a terminal would obey."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
