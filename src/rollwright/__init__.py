"""Rollwright, the referee for text roleplay. Each name here is imported when it is first used."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from rollwright.errors import Refusal

if TYPE_CHECKING:
    from rollwright.dice import Roll, roll
    from rollwright.odds import dice_odds
    from rollwright.referee import Referee, Speaker, Table
    from rollwright.referee.opening import open_table
    from rollwright.rules import load_rules

__all__ = ["Referee", "Refusal", "Roll", "Speaker", "Table", "dice_odds", "load_rules", "open_table", "roll"]
_HOMES = {
    "Roll": "dice",
    "roll": "dice",
    "dice_odds": "odds",
    "Referee": "referee",
    "Speaker": "referee",
    "Table": "referee",
    "open_table": "referee.opening",
    "load_rules": "rules",
}

if not TYPE_CHECKING:  # A type checker that saw this would accept any misspelt name.

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'rollwright' has no attribute {name!r}")
        globals()[name] = value = getattr(import_module(f"rollwright.{_HOMES[name]}"), name)
        return value


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
