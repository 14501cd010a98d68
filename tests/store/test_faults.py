"""Writes that fail: every answered line survives once, and nothing else is left behind."""

import json
import random
import subprocess
import time
from contextlib import closing
from itertools import count

import pytest
from sqlalchemy import event, text

from rollwright.errors import StorageError
from rollwright.referee import Referee
from rollwright.referee.maintenance import check_tables, erase_player, export_table, restore_table
from rollwright.rules import load_rules
from rollwright.store import database, lazy_state, log
from rollwright.store.database import Database, Prepared
from tests.store.helpers import every_row, fight, picture, rollwright, start
from tests.support import new_table, play


def emotes(table):
    return [entry["emote"] for entry in table.log(after=0, limit=100_000) if entry["emote"] and not entry["voided"]]


def sound(referee):
    return all(fault is None for _, fault in check_tables(referee))


def test_a_killed_writer_loses_no_answered_line(database_url, monkeypatch, tmp_path):
    monkeypatch.setenv("ROLLWRIGHT_DATABASE_URL", database_url)
    chance = random.Random(1)
    with Referee(database_url) as referee:
        table = new_table(referee, "darkmoon", "sheet Bram STR=2")
        for run in range(5):
            with table.held() as held:
                head = held.state.head
            # Each amendment is two entries and a mark on a third, so half of one would show.
            marks = [f"{run}.{n}" for n in range(2000)]
            pairs = (f"Bram check: {mark}\namend {head + 3 * n + 1} +1\n" for n, mark in enumerate(marks))
            (tmp_path / "lines").write_text("".join(pairs), encoding="utf-8")
            with (
                (tmp_path / "lines").open("rb") as lines,
                start(rollwright("play", "Test", "--json"), stdin=lines, stdout=subprocess.PIPE) as writer,
            ):
                first = writer.stdout.readline()
                time.sleep(chance.random() / 10)
                writer.kill()
                answered = [json.loads(line) for line in [first, *writer.stdout] if line.endswith("\n")]
            assert answered and all(reply["ok"] for reply in answered)
            saved = table.log(after=head, limit=100_000)
            lines_saved = [entry["entry"] for entry in saved if entry["replaces"] is None]
            assert lines_saved[: len(answered)] == [reply["entry"] for reply in answered]
            assert len(lines_saved) - len(answered) in (0, 1) and len(saved) % 3 != 2
            assert [mark for mark in emotes(table) if mark in marks] == marks[: (len(saved) + 2) // 3]
        assert sound(referee)


class Saboteur:
    """Makes the database fail at one chosen statement, whether it reads or writes."""

    def __init__(self, engine, monkeypatch):
        self.countdown, self.error = -1, engine.dialect.loaded_dbapi.OperationalError
        run = Prepared.run
        monkeypatch.setattr(Prepared, "run", lambda *arguments: self.tick() or run(*arguments))
        event.listen(engine, "after_cursor_execute", self.tick)

    def tick(self, *arguments):
        if arguments and arguments[2].startswith(("VACUUM", "PRAGMA")):
            return
        self.countdown -= 1
        if self.countdown == -1:
            raise self.error("sabotage")


def test_each_statement_of_each_change_can_fail_and_leave_nothing(database_url, monkeypatch):
    monkeypatch.setattr(log, "SNAPSHOT_EVERY", 2)
    monkeypatch.setattr(lazy_state, "MOST_RETIRED_HELD", 0)
    with Referee(database_url) as referee, Referee(database_url) as witness:
        saboteur, table = Saboteur(referee.database.engine, monkeypatch), fight(referee)
        data = export_table(table)
        lines = ["invite Lia", "Lia attack rolled 20", "undo", "amend 6 rolled 2", "end", "retire Gnoll", "undo"]
        changes = [
            *(lambda line=line, n=n: table.say(line, None, f"id {n}") for n, line in enumerate(lines)),
            lambda: table.change_rules(load_rules("knights")),
            lambda: erase_player(table, character="Lia"),
            lambda: {"ok": referee.create("New", load_rules("ds20"))},
            lambda: {"ok": restore_table(referee, data, "Copy")},
        ]
        for change in changes:
            before, seen = every_row(witness.database), picture(witness.open("Test"))
            for statement in count():
                saboteur.countdown = statement
                try:
                    reply = change()
                except StorageError as failure:
                    reply = {"ok": False, "reason": "storage", "text": str(failure)}
                fired, saboteur.countdown = saboteur.countdown < 0, -1
                if not fired:
                    break
                assert reply["ok"] is False and reply["reason"] == "storage", reply
                assert "sabotage" in reply["text"] and "Nothing was changed" in reply["text"]
                assert every_row(witness.database) == before and picture(table) == seen
            assert reply["ok"] and statement > 2 and every_row(witness.database) != before
        assert picture(table) == picture(witness.open("Test")) and sound(referee)


def cap_size(referee):
    """Let the test's own database grow by 64 KiB. Gives the way to lift the cap."""
    store = referee.database
    if store.sqlite:
        pages = store.rows(text("PRAGMA page_count"))[0][0] + 16

        def cap(connection, *_):
            connection.execute(f"PRAGMA max_page_count={pages}")

        event.listen(store.engine, "checkout", cap)
        return lambda: (event.remove(store.engine, "checkout", cap), store.close())
    size = "pg_total_relation_size('entries')"
    most = store.rows(text(f"SELECT {size}"))[0][0] + 65536
    check = f"BEGIN IF {size} > {most} THEN RAISE disk_full; END IF; RETURN NEW; END"
    when = "AFTER INSERT ON entries INITIALLY DEFERRED FOR EACH ROW"
    store.write(
        text(f"CREATE FUNCTION cap() RETURNS trigger LANGUAGE plpgsql AS $$ {check} $$"),
        text(f"CREATE CONSTRAINT TRIGGER cap {when} EXECUTE FUNCTION cap()"),
    )
    return lambda: store.write(text("DROP TRIGGER cap ON entries"))


def test_a_full_disk_is_named_and_play_goes_on_once_there_is_room(database_url):
    with Referee(database_url) as referee:
        table, answered = fight(referee), ["swings wide"]
        lift = cap_size(referee)
        for number in range(500):
            if not (reply := table.say(f"roll d20: {(mark := str(number) + '.' * 1000)}"))["ok"]:
                break
            answered.append(mark)
        assert reply["text"].startswith("The disk is full. Nothing was changed") and len(answered) > 5
        assert emotes(table) == answered and play(table, "status")["scene"]["waiting"] == ["Lia"]
        assert table.say("log 500", None, "an answer that there is no room to keep")["ok"]
        lift()
        play(table, "roll d20: again")
        assert emotes(table) == [*answered, "again"] and sound(referee)


def test_a_file_that_cannot_grow_is_reported_in_the_terminal(referee, sqlite_url, monkeypatch):
    resource = pytest.importorskip("resource")
    monkeypatch.setenv("ROLLWRIGHT_DATABASE_URL", sqlite_url)
    table = fight(referee)
    assert referee.database.scrub()
    with start(
        rollwright("play", "Test", "--json"),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000)),
    ) as writer:
        output, _ = writer.communicate("".join(f"roll d20: {n}\n" for n in range(60)))
    replies = list(map(json.loads, output.splitlines()))
    refused = [reply["text"] for reply in replies if not reply["ok"]]
    assert len(replies) == 60 and refused and all("Nothing was changed" in text for text in refused)
    assert emotes(table)[1:] == [str(n) for n, reply in enumerate(replies) if reply["ok"]] and sound(referee)


def test_a_program_that_keeps_the_lock_is_named_as_the_cause(sqlite_url, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_S", 0.05)
    with Referee(sqlite_url) as referee, closing(Database(sqlite_url)) as other:
        table = fight(referee)
        with other.transaction():
            assert "keeping the database busy" in table.say("roll d20")["text"]
            play(table, "status")
        play(table, "roll d20")
