import pytest
from hypothesis import given
from hypothesis import strategies as st

from rollwright.lines import KEYWORDS
from rollwright.lines.completion import complete
from rollwright.referee import Referee
from tests.support import new_table

SETUP = {
    "darkmoon": [
        "sheet Bram STR=2",
        "sheet Zoë Moon’s Eye INT=2",
        'sheet "Tam: the Bold" INT=2',
        "npc Gnoll x2 hp=2",
        "item Healing Salve heal=1 price=2",
        "give Bram Old Boot",
        "give Gnoll 1 Secret Map",
        "start encounter Bram vs Gnoll",
    ],
    "ds20": ['sheet Mara "Basket Weaving"=3', 'npc Spy "Secret Art"=9'],
    "knights": ["sheet Ash"],
}


@pytest.fixture(scope="module")
def offers(tmp_path_factory):
    with Referee(f"sqlite:///{tmp_path_factory.mktemp('completion') / 'tables.db'}") as referee:
        tables = {system: new_table(referee, system, *lines) for system, lines in SETUP.items()}

        def offers(system, text):
            with tables[system].held() as held:
                return complete(held.state, text)

        yield offers


@pytest.mark.parametrize(
    ("system", "text", "lines"),
    [
        ("darkmoon", "br", ["Bram"]),
        ("darkmoon", "zoë moon's", ["Zoë Moon’s Eye"]),
        ("darkmoon", "tam", ['"Tam: the Bold"']),
        ("darkmoon", "stan", ["standings"]),
        ("darkmoon", "force Bram at", ["force Bram attack"]),
        ("darkmoon", "Bram attack gnoll ", ["Bram attack Gnoll 1", "Bram attack Gnoll 2"]),
        ("darkmoon", "Bram attack Gnoll 1 r", ["Bram attack Gnoll 1 rolled"]),
        ("darkmoon", "Bram check with lock", ["Bram check with lockpicking"]),
        ("darkmoon", "ask check with perc", ["ask check with perception"]),
        ("darkmoon", "Bram drop o", ["Bram drop Old Boot"]),
        ("darkmoon", "Bram buy ", ["Bram buy Healing Salve"]),
        ("darkmoon", "start e", ["start encounter"]),
        ("darkmoon", "start encounter Bram vs Gnoll f", ["start encounter Bram vs Gnoll first="]),
        ("darkmoon", "set Bram h", ["set Bram hp="]),
        ("darkmoon", "option crits=", ["option crits=total", "option crits=natural"]),
        ("darkmoon", "Bram attack: swings at Gn", []),
        ("darkmoon", "take Gnoll 1 sec", []),
        ("ds20", "Spy check with sec", []),
        ("ds20", "Mara check with bas", ["Mara check with Basket Weaving"]),
        ("ds20", 'sheet Tor "thin b', ['sheet Tor "Thin Blades"=']),
        ("ds20", "Mara treat Spy ag", ["Mara treat Spy against="]),
        ("knights", "Ash attack with ", ["Ash attack with SPICE", "Ash attack with BITTER"]),
    ],
)
def test_what_is_offered(offers, system, text, lines):
    assert offers(system, text) == lines


def test_the_awaited_action_comes_first(offers):
    assert offers("darkmoon", "Bram ")[0] == "Bram attack"


WORDS = [*KEYWORDS, "Bram", "Gnoll", "attack", "with", "use", "encounter", "=", '"', ":", ""]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=6).map(" ".join))
def test_any_text_gets_a_short_list_without_repeats(offers, text):
    lines = offers("darkmoon", text)
    assert len(set(lines)) == len(lines) <= 50
