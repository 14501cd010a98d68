"""One table for a script: `rollwright.open_table`."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from rollwright.referee.referee import Referee
from rollwright.referee.table import Table
from rollwright.rules import load_rules
from rollwright.rules.parts import Setting


@contextmanager
def open_table(
    name: str, rules: str | Path | None = None, options: Mapping[str, Setting] | None = None, *, url: str | None = None
) -> Iterator[Table]:
    """Open a saved table as `rollwright play` does, creating it if `rules` names a system or a file."""
    rulebook = load_rules(rules) if rules else None
    with Referee(url) as referee:
        yield referee.open_or_create(name, rulebook, options)
