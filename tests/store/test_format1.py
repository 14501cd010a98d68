"""Tables saved in format version 1. Every release must open them, so the files in format1/ are never made again.

`everything` holds every command, field and kind of fact that format 1 could store, with scenes in mid-turn.
"""

import gzip
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import Boolean, create_engine, insert, make_url, select

from rollwright.referee import Referee, Speaker
from rollwright.referee.maintenance import check_tables, restore_table
from rollwright.store import codec, restoring, schema
from tests.store.snapshots import everything_shown, gist, names_and_numbers
from tests.support import play

FOLDER = Path(__file__).with_name("format1")
SYSTEMS = ("ds20", "knights", "darkmoon")
EVERYTHING = json.loads((FOLDER / "everything.json").read_text(encoding="utf-8"))


def load_rows(url, script):
    """Put the rows of a SQLite dump into a database of either kind, just as they were stored."""
    address = make_url(url)
    if address.get_backend_name() == "sqlite":
        with closing(sqlite3.connect(address.database)) as connection:
            connection.executescript(script)
            connection.execute("PRAGMA journal_mode=WAL")
        return
    engine = create_engine(address)
    with closing(sqlite3.connect(":memory:")) as source, engine.begin() as connection:
        source.executescript(script)
        source.row_factory = sqlite3.Row
        schema.metadata.create_all(connection)
        for part in schema.metadata.sorted_tables:
            for row in source.execute(f"SELECT * FROM {part.name}"):
                truths = {column.name: bool(row[column.name]) for column in part.c if isinstance(column.type, Boolean)}
                connection.execute(insert(part), dict(row) | truths)
    engine.dispose()


def everything_script():
    return gzip.decompress((FOLDER / "everything.sql.gz").read_bytes()).decode()


def shows_everything_and_plays_on(referee):
    for name, saved in EVERYTHING.items():
        table = referee.open(name)
        assert everything_shown(table) == saved["shown"]
        for entry in table.log(after=0, limit=1000):
            told = names_and_numbers(entry["text"], saved["shown"]["sheets"])
            assert set(saved["told"][str(entry["entry"])]) <= set(told), entry["text"]
        for line, expected in saved["play on"]:
            assert gist(table.say(line)) == expected, line
    assert dict(check_tables(referee)) == dict.fromkeys(EVERYTHING)


def test_every_command_and_fact_of_format_1_opens_and_plays_on(database_url):
    load_rows(database_url, everything_script())
    with Referee(database_url) as referee:
        shows_everything_and_plays_on(referee)


def test_a_backup_of_format_1_restores(database_url):
    with Referee(database_url) as referee, (FOLDER / "everything.rollwright").open("rb") as file:
        restoring.restore(referee.database, file)
        shows_everything_and_plays_on(referee)


def holds_all_of(stored, again):
    if isinstance(stored, dict):
        return all(key in again and holds_all_of(value, again[key]) for key, value in stored.items())
    if isinstance(stored, list):
        return len(stored) == len(again) and all(map(holds_all_of, stored, again))
    return stored == again


def test_reading_an_entry_of_format_1_drops_nothing(sqlite_url):
    load_rows(sqlite_url, everything_script())
    with Referee(sqlite_url) as referee:
        for row in referee.database.rows(select(schema.entries)):
            again = codec.to_row(row.table_id, codec.from_row(row))
            assert holds_all_of(json.loads(row.body), json.loads(again["body"])), row.body


def history(table):
    return [
        [entry["kind"], entry["voided"], entry["secret"], entry["emote"], [roll["total"] for roll in entry["rolls"]]]
        for entry in table.log()
    ]


def expected(system):
    return json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))[system]


def plays_on(table, saved):
    assert history(table) == saved["history"]
    assert gist(play(table, "status")) == saved["status"]
    assert gist(play(table, saved["next line"])) == saved["next reply"]
    assert gist(play(table, "undo", "status")) == saved["status"]
    assert play(table, f"amend {saved['last line']} +1")["rolls"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_database_of_format_1_opens_in_mid_exchange(database_url, system):
    load_rows(database_url, (FOLDER / "tables.sql").read_text(encoding="utf-8"))
    with Referee(database_url) as referee:
        table, saved = referee.open(system), expected(system)
        host = table.members.with_key(f"key of {system}")
        assert table.say("roll d6", Speaker(host.role, host.id), "last")["entry"] == saved["last line"]
        plays_on(table, saved)
        assert dict(check_tables(referee)) == dict.fromkeys(SYSTEMS)


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_export_of_format_1_restores(database_url, system):
    with Referee(database_url) as referee:
        plays_on(restore_table(referee, (FOLDER / f"{system}.rollwright").read_bytes()), expected(system))
