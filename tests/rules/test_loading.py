import subprocess
import sys
import tomllib

import pytest

from rollwright.errors import Refusal
from rollwright.rules import bundled, load_rules, read_rules
from rollwright.rules.source import lines_of, values_in
from tests.support import EVERY_RULES_FILE, new_table, play

AWKWARD = """\
text = \"\"\"a "quoted" = [
# not a comment \\\"\"\" still text\"\"\"\"
'a.b' . "c\\u0020d" = 1979-05-27 07:32:00.5  # ] }
[[rows]]
cells = [ # [
  [1.5, 'x]'],

  { k.l = '''
''', m = [] },
]
[[rows]]
[rows.inner]
last = true"""


def house(base, text):
    return read_rules(f'extends = "{base}"\n{text}').rules


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_lines_are_found_in_awkward_toml(newline):
    lines = lines_of(AWKWARD.replace("\n", newline))
    assert lines.keys() == {place for place, _ in values_in(tomllib.loads(AWKWARD)) if place}
    assert lines["a.b", "c d"] == 3
    assert lines["rows", 0, "cells", 0, 1] == 6
    assert lines["rows", 0, "cells", 1, "m"] == 9
    assert lines["rows", 1, "inner", "last"] == 13


def test_every_value_of_every_file_has_a_line():
    for source in (load_rules(name).source for name in EVERY_RULES_FILE):
        assert lines_of(source).keys() == {place for place, _ in values_in(tomllib.loads(source)) if place}


def test_a_file_saved_by_notepad_reads_the_same(tmp_path):
    path = tmp_path / "rules.toml"
    path.write_text(bundled("knights").source, encoding="utf-8-sig", newline="\r\n")
    assert load_rules(path).document == bundled("knights").document
    path.write_text(bundled("knights").source, encoding="utf-16")
    with pytest.raises(Refusal, match="encoding UTF-8"):
        load_rules(path)


def test_house_rules_change_only_what_they_name():
    rules, base = house("ds20", '[sheet]\nmodifier = "points / 3"'), bundled("ds20").rules
    assert rules.name == "DS20 with house rules"
    assert rules.sheet.modifier.evaluate({"points": 9}) == 3
    assert (rules.sheet.stats, rules.scenes.keys()) == (base.sheet.stats, base.scenes.keys())


@pytest.mark.parametrize("key", ["tie", "options.tie", "options.tie.default"])
def test_a_plain_value_sets_the_default_of_an_inherited_option(key):
    option = house("ds20", f'[scenes.contest]\n{key} = "stalemate"').scenes["contest"].options["tie"]
    assert (option.default, option.choices) == ("stalemate", ["reroll", "stalemate"])


def test_false_removes_a_part_but_sets_a_switch():
    rules = house("knights", "[sheet.stats]\nTART = false\n[scenes.duel]\nfresh_hp = false")
    assert "TART" not in rules.sheet.stats
    assert rules.scenes["duel"].options["fresh_hp"].default is False


def test_a_stat_left_out_is_within_its_limits():
    stats = "A = { min = 4 }\nB = { max = 9 }\nC = { levels = { low = 2, high = 5 } }"
    sheet = read_rules(f'name = "T"\nactions.a.roll = "d6"\n[sheet.stats]\n{stats}').rules.sheet
    assert [stat.default for stat in sheet.stats.values()] == [4, 0, 2]
    assert sheet.limits_of("C") == (2, 5)


def test_a_stat_is_found_by_the_start_of_any_word():
    rules = bundled("ds20").rules
    assert rules.find_stat("blades") == rules.find_stat("thin", insist=True) == "Thin Blades"
    assert rules.find_stat("Blades", insist=True) == "Blades"
    with pytest.raises(Refusal, match="Elemental Sorcery or all sorcery"):
        rules.find_stat("sorcery")


def test_changed_rules_leave_running_scenes_history_and_sheets_alone(referee):
    table = new_table(referee, "knights", "sheet Ash SPICE=4", "sheet Bo", "start duel Ash Bo first=Ash", "rolls 4 7")
    history = table.log()
    changed = read_rules('extends = "knights"\n[sheet]\nmax = 3\n[scenes.duel]\nfirst_to = 1')
    assert "SPICE is 4" in table.change_rules(changed)["warnings"][0]
    assert table.log()[: len(history)] == history
    reply = play(table, "rolls 4 7")
    assert (reply["rolls"][0]["total"], reply["scene"]["over"]) == (8, False)
    assert play(table, "end", "start duel Ash Bo first=Ash", "rolls 4 7")["scene"]["over"]


def test_rules_with_a_deep_mistake_are_neither_added_nor_adopted(referee):
    faulty = read_rules(bundled("knights").source.replace("from = 7", "from = 8"))
    with pytest.raises(Refusal, match="7 has no outcome"):
        referee.create("Faulty", faulty)
    reply = new_table(referee, "knights").change_rules(faulty)
    assert not reply["ok"]
    assert "7 has no outcome" in reply["text"]


def test_checking_rules_never_loads_numpy():
    program = """
import sys
from rollwright.analysis.checks import check_source, checked
from rollwright.rules import bundled
assert checked(bundled("ds20")) and "rollwright.analysis.checks.trials" not in sys.modules
assert check_source(bundled("knights").source) == [] and "numpy" not in sys.modules
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr == ""
