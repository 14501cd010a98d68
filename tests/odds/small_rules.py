"""Small rules files, put together from the keys in small_rules.toml."""

import tomllib
from dataclasses import dataclass, field
from pathlib import Path

from hypothesis import strategies as st

_PARTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
STRUCTURES = list(_PARTS["structures"])


@dataclass(frozen=True)
class Key:
    """One key of the format: `lines` give it, and `without` stands in their place when it is left out."""

    name: str
    lines: str
    needs: str = ""
    without: str = ""
    setup: list[str] = field(default_factory=list)
    """Table lines before the scene."""
    probes: list[str] = field(default_factory=list)
    """Table lines that show the key at work, which may be refused."""
    on_card: bool = False
    """It describes the rules, and changes no roll."""
    only_in: list[str] = field(default_factory=lambda: STRUCTURES)
    reads_round: bool = False

    def __repr__(self):
        return self.name


KEYS = [Key(name, **entry) for name, entry in _PARTS["keys"].items()]


def rules_text(structure, *fragments):
    """Each fragment is `dotted.key = value` lines. A later line replaces an earlier one of the same key."""
    lines = {}
    for fragment in (_PARTS["base"], _PARTS["structures"][structure], *fragments):
        for line in filter(None, fragment.splitlines()):
            lines[line.partition(" = ")[0]] = line
    return "\n".join(lines.values())


@dataclass(frozen=True)
class Game:
    structure: str
    keys: list[Key]
    players: int
    enemies: int
    extras: list[str]

    @property
    def source(self):
        return rules_text(self.structure, *(key.needs for key in self.keys), *(key.lines for key in self.keys))

    @property
    def setup(self):
        return [*CAST, *(line for key in self.keys for line in key.setup), *self.extras]

    def start_line(self, has_sides):
        players, enemies = ["Ann", "Bo"][: self.players], ["Rat", "Imp"][: self.enemies]
        if self.structure in ("alternate", "against-each"):
            players = players[:1]
        if self.structure == "alternate":
            enemies = enemies[:1]
        return " ".join(["start fight", *players, *(["vs"] if has_sides else []), *enemies])


CAST = ["sheet Ann Might=1", "sheet Bo Wits=1", "npc Rat", "npc Imp Wits=1 hp=1"]
_EXTRAS = [
    ["plan Ann strike Imp"],
    ["plan Rat strike Bo"],
    ["plan Bo strike with Wits"],
    ["set Ann hp=1"],
    ["set Bo Rat hp=1"],
    ["item Oil bonus=1", "give Ann Oil", "Ann use Oil"],
    ["item Ring bonus=1 stat=Might lasts=always", "give Bo Ring"],
]


@st.composite
def games(draw):
    structure = draw(st.sampled_from(STRUCTURES))
    fitting = [key for key in KEYS if structure in key.only_in and not key.on_card]
    keys = draw(st.lists(st.sampled_from(fitting), min_size=1, max_size=5, unique_by=repr))
    players, enemies = draw(st.sampled_from([(1, 1), (2, 1), (1, 2), (2, 2)]))
    extras = draw(st.lists(st.sampled_from(_EXTRAS), max_size=2, unique_by=repr))
    return Game(structure, keys, players, enemies, [line for lines in extras for line in lines])
