import tomllib
from pathlib import Path

import pytest

from rollwright.analysis.checks import check_source, checked
from rollwright.rules import Rulebook, RulesError, bundled_names, load_rules, read_rules
from tests.support import EVERY_RULES_FILE, ROOT

MISTAKES = tomllib.loads((Path(__file__).parent / "mistakes.toml").read_text(encoding="utf-8"))["mistake"]


def source_of(name):
    return load_rules(name if name in bundled_names() else ROOT / "examples" / f"{name}.toml").source


def one_action(body, before=""):
    return f'name = "T"\n{before}\n[actions.check]\n{body}\n'


@pytest.mark.parametrize("name", EVERY_RULES_FILE, ids=lambda name: Path(name).stem)
def test_our_own_files_have_no_mistakes(name):
    assert check_source(load_rules(name).source) == []


@pytest.mark.parametrize("mistake", MISTAKES, ids=lambda mistake: mistake["name"])
def test_a_mistake_is_told_once_with_its_line_and_a_fix(mistake):
    source = source_of(mistake["in"])
    assert mistake["old"] in source
    source = source.replace(mistake["old"], mistake["new"], 1)
    [problem] = check_source(source)
    assert mistake.get("at", mistake["new"]) in source.split("\n")[problem.line - 1], str(problem)
    for words in mistake["says"]:
        assert words in str(problem)


def test_a_critical_printed_at_2_for_20_is_recognised_as_a_slip():
    rows = """roll = "1d20"
    outcomes = [
      { name = "fumble", to = 1 },
      { name = "miss", from = 2, to = 10 },
      { name = "hit", from = 11, to = 19 },
      { name = "critical", from = 2, to = 2 },
    ]"""
    gap, overlap = map(str, check_source(one_action(rows)))
    assert "20 or more has no outcome" in gap
    assert '2 is in both "miss" and "critical". Is 2 a slip? Nothing covers 20 or more' in overlap


def test_mistakes_of_every_depth_are_listed_together_in_line_order():
    source = source_of("knights")
    for old, new in [
        ("label =", "lable ="),
        ("from = 7", "from = 8"),
        ('"best"', "5"),
        ("loser.knocked", "loser.nocked"),
    ]:
        source = source.replace(old, new)
    problems = check_source(source)
    assert [problem.place[:2] for problem in problems] == [
        ("tracks", "hp"),
        ("actions", "check"),
        ("actions", "attack"),
        ("scenes", "duel"),
    ]


@pytest.mark.parametrize(
    ("body", "before"),
    [
        ('roll = "d20"\noutcomes = [{ name = "a", from = 20 }, { name = "b", from = 11 }, { name = "c" }]', ""),
        ('roll = "d20"\noutcomes = [{ name = "a", from = 1, to = 10 }, { name = "b", from = 11, to = 20 }]', ""),
        ('roll = "2 * d2"\noutcomes = [{ name = "a", from = 2, to = 2 }, { name = "b", from = 4, to = 4 }]', ""),
        ('roll = "d6!"\noutcomes = [{ name = "a", to = 99 }, { name = "b", from = 100 }]', ""),
        (
            'roll = "d100"\noutcomes = [{ name = "a", to = "stat / 5" }, { name = "b", to = "stat" }, { name = "c" }]',
            "[sheet.stats]\nSkill = {}",
        ),
        (
            'roll = "d6 + A"\noutcomes = [{ name = "a", from = 3 }]',
            "[sheet]\nmin = 0\nmax = 5\nbuild = [{ exactly = 7 }]\nstats = { A = {}, B = {} }",
        ),
        ('roll = "d6 + 6 / A"', '[sheet]\nbuild = [{ require = "A != 0" }]\nstats = { A = {} }'),
        ('roll = "d6"\neffects = ["coins += 6 / A if A > 0"]', "[sheet.stats]\nA = {}"),
        ('roll = "d6 / A"\nrefuse = [{ when = "A == 0", text = "No." }]', "[sheet.stats]\nA = {}"),
        ('roll = "d6"', '[sheet]\nbuild = [{ require = "mod(A * B, 99991) == 77777" }]\nstats = { A = {}, B = {} }'),
        ('roll = "d6"', '[scenes.talk]\nturns = "in-turn"\nactions = ["check"]\nopen_ended = true'),
    ],
    ids=[
        "a ladder of thresholds",
        "bands that just cover the die",
        "totals that skip numbers",
        "an exploding die",
        "bands that follow the sheet",
        "a budget that rules out the low totals",
        "a requirement that rules out zero",
        "a guarded effect",
        "a guarded roll",
        "a requirement too hard to decide",
        "a scene closed by hand",
    ],
)
def test_sound_but_unusual_rules_pass(body, before):
    assert check_source(one_action(body, before)) == []


def test_stored_rules_open_though_they_could_not_be_added():
    rulebook = read_rules(one_action('roll = "d6"\noutcomes = [{ name = "low", to = 3 }]'))
    with pytest.raises(RulesError, match=r"Line 5.*4 or more has no outcome"):
        checked(rulebook)
    stored = Rulebook("", rulebook.document.replace('"d6"', '"d6 + forgotten"'))
    assert list(stored.rules.actions) == ["check"]


def test_a_bundled_name_does_not_excuse_other_rules_from_the_checks():
    with pytest.raises(RulesError):
        checked(read_rules(source_of("knights").replace("from = 7", "from = 8"), "knights"))
