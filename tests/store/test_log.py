import pytest

from rollwright.referee import PLAYER, Referee, Speaker
from rollwright.rules import RulesError, load_rules, read_rules
from tests.store.helpers import fight
from tests.support import new_table, play

# Only trying the dice shows that a total of 11 has no outcome.
GAP = """
extends = "darkmoon"
bands.scale = [
  { name = "critical failure", to = 1 },
  { name = "failure", from = 2, to = 10 },
  { name = "success", from = 12, to = 19 },
  { name = "critical success", from = 20 },
]
"""


def test_rules_proposed_in_one_program_can_be_accepted_in_another(database_url):
    with Referee(database_url) as one, Referee(database_url) as two:
        table = new_table(one, "ds20")
        asker, other = (Speaker(PLAYER, table.admit(PLAYER)[0].id) for _ in range(2))
        play(table, "sheet Ann", speaker=asker)
        play(two.open("Test"), "sheet Bo", speaker=other)
        assert "Proposed" in table.change_rules(load_rules("knights"), speaker=asker)["text"]
        play(two.open("Test"), "accept", speaker=other)
        with table.held() as held:
            assert held.state.rules.name == load_rules("knights").rules.name


def test_rules_with_a_deep_mistake_never_come_into_force(referee):
    rulebook = read_rules(GAP)
    with pytest.raises(RulesError):
        referee.create("Test", rulebook)
    assert fight(referee).change_rules(rulebook)["reason"] == "rules"


def test_look_ups_take_any_number(database_url):
    with Referee(database_url) as referee, fight(referee).held() as held:
        log = held.log
        assert [log.entry(number) for number in (-1, 0, 7, 10**30)] == [None] * 4
        assert [entry.number for entry in log.page(after=-(10**30), before=3, limit=10**30)] == [1, 2]
        assert [entry.number for entry in log.page(before=10**30, scene="s5", limit=1)] == [6]


def test_a_sheets_history_holds_only_its_own_changes(database_url):
    with Referee(database_url) as referee:
        table = fight(referee)
        play(table, "end", "sheet Bram STR=1 INT=1", "sheet Lia STR=1 INT=1", "rename Bram Bran", "Bran: hums")
        with table.held() as held:
            assert [entry.number for entry in held.log.sheet_changes("c2.0", 10)] == [2, 8, 10]
            assert [entry.number for entry in held.log.sheet_changes("c2.0", 2)] == [8, 10]
