"""`rollwright tables`, as someone at the terminal uses it."""

import csv
import io
import sys

import pytest

from rollwright.cli import main
from rollwright.referee import PLAYER, Referee
from rollwright.rules import load_rules
from rollwright.store.database import data_folder
from rollwright.store.schema import entries
from tests.store.helpers import fight, picture
from tests.support import play

pytestmark = pytest.mark.filterwarnings("ignore:Cyclopts application invoked without tokens")


class Keyboard(io.StringIO):
    def isatty(self):
        return True


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    """Gives what was printed. With `refused`, the command must fail, and its message is given."""
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")

    def run(*arguments, refused=False, typing=None):
        monkeypatch.setattr(sys, "argv", ["rollwright", "tables", *arguments])
        monkeypatch.setattr(sys, "stdin", io.StringIO() if typing is None else Keyboard(typing))
        with pytest.raises(SystemExit) as ending:
            main()
        assert bool(ending.value.code) == refused, ending.value.code
        printed = capsys.readouterr().out
        return ending.value.code if refused else printed

    return run


@pytest.fixture
def table():
    with Referee() as referee:
        yield fight(referee)


def test_listing_says_how_to_begin_and_then_shows_each_table(run):
    assert "rollwright play" in run("list")
    with Referee() as referee:
        fight(referee)
    assert run("list").endswith("6 entries  Test\n")


def test_a_table_goes_out_and_comes_back(run, table, tmp_path):
    assert "Test is saved as Test-" in run("export", "test")
    (file,) = (tmp_path / "here").iterdir()
    assert "already a table called Test" in run("restore", file.name, refused=True)
    assert "Restored Twin" in run("restore", file.name, "--name", "Twin")
    with Referee() as referee:
        assert picture(referee.open("Twin")) == picture(table)


def test_a_backup_moves_everything_to_another_database(run, table, database_url, monkeypatch):
    run("backup", "all.rollwright")
    monkeypatch.setenv("ROLLWRIGHT_DATABASE_URL", database_url)
    assert run("restore", "all.rollwright") == "Restored Test.\n"
    assert run("check") == "Test: sound\nNothing is damaged.\n"
    with Referee() as referee:
        assert picture(referee.by_id(table.id)) == picture(table)


def test_a_tables_name_never_steers_where_its_file_goes(run, tmp_path):
    with Referee() as referee:
        referee.create("../up: C*?", load_rules("ds20"))
    run("export", "../up: C*?")
    assert [file.name[:5] for file in (tmp_path / "here").iterdir()] == ["up-C-"]


@pytest.mark.parametrize("command", [("backup",), ("export", "Test"), ("recap", "Test"), ("sheets", "Test")])
def test_no_file_is_overwritten_or_left_half_written(run, table, tmp_path, monkeypatch, command):
    (kept := tmp_path / "here" / "kept").write_bytes(b"mine")
    assert "never overwritten" in run(*command, "kept", refused=True)
    assert "Cannot write" in run(*command, "nowhere/file", refused=True)

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    assert run(*command, "new", refused=True) == "Cannot write new: No space left on device."
    assert list(kept.parent.iterdir()) == [kept] and kept.read_bytes() == b"mine"


def test_slips_are_named(run, table):
    assert "Did you mean Test?" in run("export", "Tset", refused=True)
    assert "Cannot read missing" in run("restore", "missing", refused=True)
    assert "No scene has an entry 2" in run("recap", "Test", "--scene", "2", refused=True)
    assert "--discord" in run("erase", "Test", refused=True)


def test_damage_is_reported_by_check_backup_and_restore(run, table):
    run("backup", "good")
    with table.held() as held:
        held.log.database.write(entries.update().where(entries.c.number == 2).values(body="{}"))
        held.log.database.close()
    assert run("check", refused=True) == "Cannot be read: Test."
    assert "Keep your older backups" in run("backup", "bad", refused=True)
    run("delete", "Test", "--yes")
    assert "entry 2, at the table Test" in run("restore", "bad", refused=True)
    assert run("restore", "good") == "Restored Test.\n"
    (data_folder() / "tables.db").write_bytes(b"ruined" * 1000)
    assert "Rename its data folder" in run("restore", "good", refused=True)


def test_a_recap_is_of_one_scene_and_keeps_the_gms_secrets(run, table):
    play(
        table, "end", "secret roll 1d1+776", "npc Ogre hp=431", "start encounter Bram vs Ogre", "Bram attack rolled 15"
    )
    assert "Ogre" in (latest := run("recap", "Test")) and "swings wide" not in latest
    assert "swings wide" in (first := run("recap", "Test", "--scene", "6")) and "Ogre" not in first
    whole = run("recap", "Test", "--all")
    assert "Bram is at the table" in whole and "Ogre" in whole
    assert not any(hidden in whole for hidden in ("777", "431", "430"))


def test_sheets_and_pouches_open_in_a_spreadsheet(run, table, tmp_path):
    play(table, "sheet Zoë STR=2", "give Zoë 2 Rope")
    run("sheets", "Test", "sheets.csv")
    assert (data := (tmp_path / "here" / "sheets.csv").read_bytes()).startswith(b"\xef\xbb\xbf")
    assert {row["Name"]: row["STR"] for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))}["Zoë"] == "2"
    assert ["Zoë", "Rope", "2"] in [row[:3] for row in csv.reader(io.StringIO(run("pouches", "Test")))]


def test_deleting_needs_a_yes(run, table):
    assert "Add --yes" in run("delete", "Test", refused=True)
    assert run("delete", "Test", typing="\n", refused=True) == "Nothing was changed."
    play(table, "status")
    assert "deleted for good" in run("delete", "Test", typing="Yes\n")
    assert "no tables" in run("list")


def test_erasing_says_whom_it_will_erase(run, table):
    assert run("erase", "Test", "lia", refused=True).startswith("This erases Lia and their player")
    assert "backups made earlier" in run("erase", "Test", "lia", "--yes")
    table.member_for("discord:42", PLAYER)
    run("erase", "Test", "--discord", "42", "--yes")
    assert "Lia" not in str(picture(table)) and table.members.where() == []
