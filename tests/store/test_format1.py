"""Tables saved in format version 1. Every release must open them, so the files in format1/ are never made again."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from rollwright.referee import Referee, Speaker
from rollwright.referee.safekeeping import check_tables, restore_table
from tests.store.helpers import file_of
from tests.support import play

FOLDER = Path(__file__).with_name("format1")
SYSTEMS = ("ds20", "knights", "darkmoon")


def gist(reply):
    """The facts of a reply, without its wording, which may change."""
    return {
        "characters": {
            name: [view.get(key) for key in ("hp", "statuses", "items")] for name, view in reply["characters"].items()
        },
        "scene": [reply["scene"][key] for key in ("type", "over", "waiting", "score")],
        "rolls": [[roll["who"], roll["faces"], roll["total"]] for roll in reply["rolls"]],
    }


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
def test_a_database_of_format_1_opens_in_mid_exchange(sqlite_url, system):
    with closing(sqlite3.connect(file_of(sqlite_url))) as connection:
        connection.executescript((FOLDER / "tables.sql").read_text(encoding="utf-8"))
        connection.execute("PRAGMA journal_mode=WAL")
    with Referee(sqlite_url) as referee:
        table, saved = referee.open(system), expected(system)
        host = table.members.with_key(f"key of {system}")
        assert table.say("roll d6", Speaker(host.role, host.id), "last")["entry"] == saved["last line"]
        plays_on(table, saved)
        assert dict(check_tables(referee)) == dict.fromkeys(SYSTEMS)


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_export_of_format_1_restores(database_url, system):
    with Referee(database_url) as referee:
        plays_on(restore_table(referee, (FOLDER / f"{system}.rollwright").read_bytes()), expected(system))
