"""What the tests of every front end share."""

import random
from pathlib import Path

from rollwright.rules import bundled_names, load_rules

ROOT = Path(__file__).parent.parent
EXAMPLES = sorted(path for path in (ROOT / "examples").glob("*.toml") if not path.name.endswith(".cases.toml"))
EVERY_RULES_FILE = [*bundled_names(), *map(str, EXAMPLES)]


class ScriptedDice:
    """Gives the faces in `script` first, failing on one that the die lacks, then seeded random ones."""

    def __init__(self, seed=1):
        self.script, self.drawn, self.random = [], 0, random.Random(seed)

    def __call__(self, count, low, high):
        self.drawn += count
        faces = [self.script.pop(0) if self.script else self.random.randint(low, high) for _ in range(count)]
        assert all(low <= face <= high for face in faces), f"{faces} are not on a die from {low} to {high}"
        return faces


def play(table, *lines, speaker=None):
    """Say lines that must all be accepted, and give the last reply."""
    reply = None
    for line in lines:
        reply = table.say(line, speaker)
        assert reply["ok"], f"{line}: {reply['text']}"
    return reply


def new_table(referee, rules, *lines, **options):
    table = referee.create("Test", load_rules(rules), options, renumber=True)
    play(table, *lines)
    return table
