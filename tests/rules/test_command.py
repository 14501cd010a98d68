"""`rollwright rules`, and the cases that it plays."""

from pathlib import Path

import pytest

from rollwright.cli.rules import app
from rollwright.errors import Refusal
from rollwright.referee import Referee
from rollwright.referee.cases import play_case
from rollwright.rules import bundled_names, load_rules
from tests.support import EVERY_RULES_FILE, ROOT, new_table

SIMPLE = ["margin-duel", "stat-as-die", "tournament", "highest-die"]
DUEL = {"name": "x", "rules": "knights", "setup": ["sheet Ash", "sheet Bo", "start duel Ash Bo first=Ash"]}


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*words):
        try:
            app(words, result_action="return_none")
            failed = False
        except SystemExit as stop:
            failed = bool(stop.code)
        return failed, capsys.readouterr().out

    return run


def change(name, old, new):
    path = Path(name)
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")


@pytest.mark.parametrize("name", EVERY_RULES_FILE, ids=lambda name: Path(name).stem)
def test_every_system_passes_its_own_cases(run, name):
    failed, output = run("test", name)
    assert not failed, output


@pytest.mark.parametrize("name", SIMPLE)
def test_a_simple_system_takes_about_forty_lines(name):
    assert len(load_rules(ROOT / "examples" / f"{name}.toml").source.splitlines()) <= 42


@pytest.mark.parametrize("base", [None, *bundled_names()])
def test_a_new_file_passes_and_is_never_overwritten(run, base):
    run("new", "our guild", *["--extends", base] * bool(base))
    assert not run("test", "our guild.toml")[0]
    assert "Our guild" in run("show", "our guild.toml")[1]
    with pytest.raises(Refusal, match="there already"):
        run("new", "our guild.toml")


@pytest.mark.parametrize("base", bundled_names())
def test_the_commented_keys_of_new_house_rules_are_the_systems_own(run, base):
    run("new", "house", "--extends", base)
    head, mark, keys = Path("house.toml").read_text(encoding="utf-8").partition("\n# [")
    Path("house.toml").write_text(head + (mark + keys).replace("\n# ", "\n"), encoding="utf-8")
    assert (
        load_rules("house.toml").document.partition('"about"')[2] == load_rules(base).document.partition('"about"')[2]
    )


def test_check_and_test_fail_on_a_mistake(run):
    run("new", "x")
    assert run("check", "x.toml") == (False, "x.toml: no mistakes found.\n")
    change("x.toml", "from = 11", "from = 12")
    for command in ("check", "test"):
        failed, output = run(command, "x.toml")
        assert failed
        assert "11 has no outcome" in output


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("total = 11", "total = 12", "line 9: 11 is the lowest success: `Ash check with Wits rolled 10`: total is 11"),
        ("total = 11", "totl = 11", 'Line 9, case #1.steps #2.totl: There is no key "totl" here. Did you mean total?'),
        ("total = 11", "total = ", "Line 9: Cannot read"),
        ('name = "11', 'rules = "../x.toml"\nname = "11', "only files in its own folder"),
        ("sheet Ash Might=2 Wits=1", "import ../roster.csv", "only files in its own folder"),
    ],
)
def test_a_fault_in_a_case_is_told_with_its_line(run, old, new, words):
    run("new", "x")
    change("x.cases.toml", old, new)
    failed, output = run("test", "x.toml")
    assert failed
    assert words in output


def test_a_file_with_no_cases_fails(run):
    run("new", "x")
    Path("x.cases.toml").write_text("# Nothing yet.", encoding="utf-8")
    assert run("test", "x.toml")[0]
    Path("x.cases.toml").unlink()
    assert run("test", "x.toml") == (True, "x.toml has no cases. Write at least one in x.cases.toml, under [[case]].\n")


def test_a_case_may_name_a_file_beside_it(run):
    run("new", "x")
    run("new", "other")
    change("other.toml", '"1d20 + stat"', '"1d20 + stat + 1"')
    change("x.cases.toml", 'name = "11', 'rules = "other.toml"\nname = "11')
    assert "total is 11, should be 10" in run("test", "x.toml")[1]


@pytest.mark.parametrize(
    ("key", "right", "wrong"),
    [
        ("refused", False, True),
        ("total", 4, 9),
        ("totals", [9, 4], [4, 9]),
        ("source", "reported", "referee"),
        ("ignored", 0, 1),
        ("warns", False, True),
        ("waiting", ["Ash", "Bo"], ["Ash"]),
        ("over", False, True),
        ("winner", "", "Ash"),
        ("score", {"Ash": 1, "Bo": 0}, {"Ash": 0}),
        ("hp", {"Bo": 5}, {"Nobody": 5}),
        ("tracks", {"Bo": {"HP": 5}}, {"Bo": {"hp": 10}}),
        ("items", {"Bo": {}}, {"Bo": {"Ring": 1}}),
    ],
)
def test_an_expectation_passes_only_when_it_is_met(tmp_path, key, right, wrong):
    assert play_case(DUEL | {"steps": [{"say": "rolls 9 4", key: right}]}, tmp_path) is None
    assert "`rolls 9 4`" in play_case(DUEL | {"steps": [{"say": "rolls 9 4", key: wrong}]}, tmp_path)


@pytest.mark.parametrize(
    "step",
    [
        {"say": "rolls 12 2", "lacks": {"Bo": "knocked out"}},
        {"say": "rolls 12 2", "has": {"Ash": "knocked out"}},
        {"say": "rolls 12 2", "ending": "hits"},
        {"say": "Ash check rolled 7", "outcome": "failure"},
        {"say": "Ash check rolled 7", "outcomes": {"Ash": "failure"}},
        {"say": "Ash check rolled 13", "refused": "other words"},
        {"say": "odds", "chances": {"Ash": 0.51}},
    ],
)
def test_other_expectations_can_fail(tmp_path, step):
    assert "should" in play_case(DUEL | {"steps": [step]}, tmp_path)


def test_labels_outlast_a_restart(tmp_path):
    steps = [
        {"say": "Ash rolled 9", "label": "first"},
        {"say": "amend {first} rolled 3", "reopen": True},
        {"say": "Bo rolled 4", "score": {"Bo": 1}},
        {"say": "Bo: draws a {rune}"},
    ]
    assert play_case(DUEL | {"steps": steps}, tmp_path) is None


def test_list_and_show(run):
    assert all(name in run("list")[1] for name in bundled_names())
    assert (
        "13 or more: critical success" in run("show", "knights", "--set", "critical_at=13", "--format", "markdown")[1]
    )
    assert run("show", "knights", "--format", "html")[1].startswith("<!doctype html>")
    assert run("show", "knights", "--format", "toml")[1] == load_rules("knights").source
    assert "RULINGS" not in run("show", "knights", "--brief")[1]


def test_apply_changes_a_saved_table_and_lists_the_sheets_that_no_longer_fit(run):
    with Referee() as referee:
        table = new_table(referee, "knights", "sheet Ash SPICE=4")
        Path("low.toml").write_text('extends = "knights"\nsheet.max = 3', encoding="utf-8")
        assert "Ash's SPICE is 4" in run("apply", "low.toml", table.name)[1]
        assert not table.say("sheet Bo SPICE=4")["ok"]
