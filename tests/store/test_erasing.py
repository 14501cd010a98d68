import sqlite3
from contextlib import closing

import pytest

from rollwright.game import commands as c
from rollwright.referee import GM, PLAYER, Referee, Speaker
from rollwright.referee.maintenance import delete_table, erase_player, export_table, restore_table
from rollwright.store import database
from rollwright.store.failures import TableGone
from tests.store.helpers import bytes_on_disk, every_row, fight, file_of, picture
from tests.support import new_table, play

ACCOUNT = "998877665544"
TRACES = ("Xanthe", "Quillon", "Zephyrine", "Ysolde", "whispers", "Real Name", ACCOUNT)


def table_with_a_player(referee):
    table = new_table(referee, "darkmoon", "sheet Bram STR=2", "npc Gnoll hp=50")
    member = table.member_for(f"discord:{ACCOUNT}", PLAYER)
    referee.database.write(table.members.change(member.id, label="Real Name"))
    player = Speaker(PLAYER, member.id)
    play(table, "sheet Xanthe INT=2", "rename Xanthe Quillon", "sheet Zephyrine STR=2", speaker=player)
    play(table, "retire Zephyrine", "sheet Ysolde STR=2", speaker=player)
    play(table, "undo", "Bram: nods to Quillon and the quillons", "start encounter Quillon Bram vs Gnoll")
    for number in range(60):
        assert table.say(f"Quillon check: whispers {number} {'long ' * number * 20}", player, f"r{number}")["ok"]
    play(table, "Quillon: whispers again", "undo", "roll d20: whispers", speaker=Speaker(GM, member.id))
    table.say("status", None, "keeper's")
    referee.notes.put("history", table.id, ["Quillon: whispers"], table.id)
    referee.notes.put("turn", f"{table.id}:{ACCOUNT}", True, table.id)
    referee.notes.put("card", table.id, {"pinged": [ACCOUNT, "1"], "message": 5}, table.id)
    return table, player


@pytest.mark.parametrize("named_by", ["member", "account", "character"])
def test_an_erased_player_is_in_no_row_and_no_program(database_url, named_by):
    with Referee(database_url) as referee, Referee(database_url) as elsewhere:
        table, player = table_with_a_player(referee)
        watching = elsewhere.open("Test")
        assert "Quillon" in str(picture(watching))
        who = {"member": player.member, "account": f"discord:{ACCOUNT}", "character": "quillon"}[named_by]
        reply = erase_player(table, **{named_by: who})
        assert reply["ok"], reply["text"]
        play(watching, *["Bram check"] * 60)
        seen = str([reply, every_row(referee.database), picture(table), picture(watching)])
        assert [trace for trace in TRACES if trace in seen] == []
        assert "nods to (erased) and the quillons" in seen
        assert referee.notes.get("card", table.id) == {"pinged": ["1"], "message": 5}
        assert play(table, "Bram attack rolled 15")["scene"]["members"] == ["Bram", "Gnoll"]
        assert picture(restore_table(referee, export_table(table), "Copy")) == picture(table)


def test_an_erased_player_leaves_no_trace_in_the_files(referee, sqlite_url):
    table, player = table_with_a_player(referee)
    with Referee(sqlite_url) as elsewhere:
        elsewhere.listen(lambda _: None)
        picture(elsewhere.open("Test"))
        assert all(trace.encode() in bytes_on_disk(sqlite_url) for trace in TRACES)
        assert erase_player(table, member=player.member)["text"] == "A player's names and words have been erased."
        stored = bytes_on_disk(sqlite_url)
    assert b"Bram" in stored and [trace for trace in TRACES if trace.encode() in stored] == []


def test_erasing_cannot_be_undone_and_a_repeated_request_still_rolls_nothing(referee, dice):
    table = fight(referee)
    table.say("roll d20", None, "once")
    entry = erase_player(table, character="Lia")["entry"]
    drawn = dice.drawn
    assert not table.say(f"undo {entry}")["ok"]
    assert "answered before" in table.say("roll d20", None, "once")["text"] and dice.drawn == drawn
    assert play(table, "sheet Lia STR=2")["characters"]["Lia"]["hp"] == 5


def test_a_player_who_was_revoked_first_is_still_found_by_their_character(referee):
    table = new_table(referee, "darkmoon")
    member, _ = table.admit(PLAYER, "Real Name")
    play(table, "sheet Xanthe STR=2", "roll d20: whispers", speaker=Speaker(PLAYER, member.id))
    play(table, "revoke Xanthe", "retire Xanthe")
    assert erase_player(table, character="Xanthe")["ok"]
    assert [trace for trace in TRACES if trace in str(every_row(referee.database))] == []


def test_a_character_who_has_passed_to_someone_else_is_kept(referee):
    table = new_table(referee, "darkmoon")
    first, second = (table.admit(PLAYER)[0].id for _ in range(2))
    who = play(table, "sheet Heir STR=2", "Heir: whispers", speaker=Speaker(PLAYER, first))
    table.do(c.Assign(play(table, "status")["characters"]["Heir"]["id"], second))
    play(table, "accept")
    assert who["ok"] and erase_player(table, member=first)["ok"]
    assert "Heir" in play(table, "status")["characters"] and "whispers" not in str(picture(table))


def test_what_a_player_only_proposed_is_erased_too(referee):
    table = new_table(referee, "ds20")
    one, two = (Speaker(PLAYER, table.admit(PLAYER)[0].id) for _ in range(2))
    play(table, "sheet Bram", speaker=two)
    play(table, "sheet Xanthe", "start combat Xanthe Bram first=Xanthe", speaker=one)
    assert erase_player(table, member=one.member)["ok"]
    assert "Xanthe" not in str(every_row(referee.database))
    assert "No proposal" in table.say("accept", two)["text"]


def test_erasing_a_stranger_changes_nothing(referee):
    table = fight(referee)
    play(table, "rename Lia Mira")
    before = every_row(referee.database)
    assert "Did you mean Bram?" in erase_player(table, character="Brem")["text"]
    assert "called Mira now" in erase_player(table, character="Lia")["text"]
    assert "Nothing is kept" in erase_player(table, account="1")["text"]
    assert every_row(referee.database) == before


def test_a_deleted_table_leaves_no_row_and_is_refused_at_once_elsewhere(database_url):
    with Referee(database_url) as referee, Referee(database_url) as elsewhere:
        fight(referee)
        before = every_row(referee.database)
        table, _ = table_with_a_player(referee)
        stale = elsewhere.by_id(table.id)
        play(stale, "status")
        assert delete_table(referee, table) == "Test 2 is deleted for good."
        for line in ("roll d20", "status", "nonsense"):
            assert stale.say(line, None, line)["text"] == "This table has been deleted."
        with pytest.raises(TableGone):
            stale.admit(GM)
        assert referee.by_id(table.id) is None and elsewhere.by_id(table.id) is None
        assert every_row(referee.database) == before


def test_a_deleted_table_leaves_no_trace_in_the_files(referee, sqlite_url):
    fight(referee)
    table, _ = table_with_a_player(referee)
    delete_table(referee, table)
    stored = bytes_on_disk(sqlite_url)
    assert b"Lia" in stored and [trace for trace in (*TRACES, table.id) if trace.encode() in stored] == []


def test_the_user_is_told_when_a_reader_keeps_traces_alive(sqlite_url, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_S", 0.05)
    with Referee(sqlite_url) as referee, closing(sqlite3.connect(file_of(sqlite_url))) as reader:
        table = fight(referee)
        reader.executescript("BEGIN; SELECT * FROM entries")
        assert "rollwright tables check" in delete_table(referee, table)
        reader.rollback()
        assert referee.database.scrub() and b"Gnoll" not in bytes_on_disk(sqlite_url)
