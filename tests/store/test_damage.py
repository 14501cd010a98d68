import random

import pytest
from sqlalchemy import delete, func, select, update

from rollwright.errors import StorageError
from rollwright.referee import Referee
from rollwright.referee.maintenance import check_tables, export_table
from rollwright.store import log
from rollwright.store.schema import entries, rulebooks, snapshots
from tests.store.helpers import every_row, fight, file_of, picture
from tests.support import play


@pytest.mark.parametrize(
    "body", ["", "[]", '{"things":{"c2.0":7}}', func.replace(snapshots.c.body, '"STR":2', '"STR":5')]
)
def test_a_damaged_snapshot_is_ignored_and_then_replaced(database_url, monkeypatch, body):
    monkeypatch.setattr(log, "SNAPSHOT_EVERY", 5)
    with Referee(database_url) as referee, Referee(database_url) as later:
        table = fight(referee)
        play(table, *["roll d20"] * 7)
        referee.database.write(update(snapshots).values(body=body))
        assert picture(later.open("Test")) == picture(table)
        entry = play(later.open("Test"), "roll d20")["entry"]
        assert later.database.rows(select(snapshots.c.number)) == [(entry,)]


THIRD = entries.c.number == 3


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (update(entries).where(THIRD).values(body=func.replace(entries.c.body, "2", "5")), "Entry 3 is damaged"),
        (update(entries).where(THIRD).values(format=99), "newer Rollwright"),
        (delete(entries).where(THIRD), "Entry 3 is damaged"),
        (delete(entries), "log is damaged"),
        (update(rulebooks).values(document=func.replace(rulebooks.c.document, "d20", "d12")), "rules is damaged"),
        (delete(rulebooks), "rules is damaged"),
    ],
)
def test_a_damaged_table_is_refused_untouched_and_the_others_play_on(database_url, damage, message):
    with Referee(database_url) as referee, Referee(database_url) as later:
        fight(referee)
        referee.database.write(damage)
        fight(referee)
        before = every_row(referee.database)
        reply = later.open("Test").say("roll d20", None, "once")
        assert reply["reason"] == "storage" and message in reply["text"]
        with pytest.raises(StorageError, match=message):
            export_table(later.open("Test"))
        assert {name: bool(fault) for name, fault in check_tables(later)} == {"Test": True, "Test 2": False}
        assert every_row(referee.database) == before
        play(later.open("Test 2"), "roll d20")


def test_a_log_that_has_lost_its_end_is_not_silently_shortened(referee, sqlite_url, monkeypatch):
    monkeypatch.setattr(log, "SNAPSHOT_EVERY", 5)
    play(fight(referee), *["roll d20"] * 7)
    referee.database.write(delete(entries).where(entries.c.number > 4))
    with Referee(sqlite_url) as later:
        assert "is damaged" in later.open("Test").say("roll d20")["text"]


@pytest.fixture
def stored(sqlite_url):
    """A closed SQLite file, and what its table showed."""
    with Referee(sqlite_url) as referee:
        table = fight(referee)
        play(table, *["roll d20"] * 70)
        shown = picture(table)
    return file_of(sqlite_url), shown


@pytest.mark.parametrize(
    "spoil",
    [lambda data: data[: len(data) // 2], lambda data: b"\0" * 200 + data[200:], lambda _: b"Dear diary, " * 100],
)
def test_a_damaged_file_is_refused_untouched(stored, sqlite_url, spoil):
    path, _ = stored
    path.write_bytes(spoiled := spoil(path.read_bytes()))
    with pytest.raises(StorageError, match=r"is damaged\. Nothing was changed\..*tables\.db"):
        Referee(sqlite_url)
    assert path.read_bytes() == spoiled and list(path.parent.iterdir()) == [path]


def test_a_ruined_page_is_reported_or_harmless_and_never_misread(stored, sqlite_url):
    path, shown = stored
    data, chance = path.read_bytes(), random.Random(1)
    for start in range(0, len(data), 4096):
        path.write_bytes(spoiled := data[:start] + chance.randbytes(4096) + data[start + 4096 :])
        with pytest.raises(StorageError, match="damaged"), Referee(sqlite_url) as referee:
            table = referee.open("Test")
            assert table.log(after=0, limit=10_000) == shown[1]
            assert table.say("status")["text"] == shown[0]
            list(check_tables(referee))
        assert path.read_bytes() == spoiled
