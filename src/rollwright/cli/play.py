"""`rollwright play`."""

import json as jsonlib
import sys

from rollwright.referee import Referee
from rollwright.rules import load_rules


def play(table: str, *, rules: str | None = None, set: list[str] | None = None, json: bool = False) -> None:
    """Open or create a table, and read table lines as its GM."""
    options = dict(pair.split("=", 1) for pair in set or ())
    with Referee() as referee:
        opened = referee.open_or_create(table, load_rules(rules) if rules else None, options)
        for line in sys.stdin:
            if line.strip():
                reply = opened.say(line)
                print(jsonlib.dumps(reply) if json else reply["text"], flush=True)
