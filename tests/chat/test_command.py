import json
import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import pyperclip
import pytest

from rollwright.chat import read_text
from rollwright.cli import chat as command
from rollwright.cli import feeds
from rollwright.errors import Refusal
from rollwright.referee import GM, PLAYER, Referee
from tests.support import new_table, play
from tests.web.serving import serving

PROGRAM = [sys.executable, "-c", "from rollwright.cli import main; main()", "chat"]
SETUP = ["sheet Bram STR=2", "sheet Kit STR=2", "ask check with str"]


@pytest.fixture
def referee():
    with Referee() as referee:
        yield referee


@pytest.fixture
def log(tmp_path):
    (path := tmp_path / "latest.log").write_bytes(b"[20:00:00] Bram rolls 1 (1-20)\n")
    return path


@contextmanager
def following(*arguments, key=""):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    environment = os.environ | {"ROLLWRIGHT_KEY": key}
    with subprocess.Popen([*PROGRAM, *arguments, "--follow", "--json"], env=environment, **pipes) as process:
        (watchdog := threading.Timer(60, process.kill)).start()
        try:
            assert "Watching" in process.stderr.readline()
            yield lambda: json.loads(process.stdout.readline())
        finally:
            watchdog.cancel()
            process.kill()


def append(path, text):
    with path.open("a", encoding="utf-8") as file:
        file.write(text)


def test_a_logs_rolls_are_listed_as_json_lines(log):
    append(log, "Kit says: Kit rolls 20 (1-20)\nKit rolls 25 (1-20)\nZoë rolls 19 (15-20)")
    listed = subprocess.run([*PROGRAM, log, "--json"], capture_output=True, encoding="utf-8", check=True).stdout
    assert list(map(json.loads, listed.splitlines())) == [
        {"who": "Bram", "value": 1, "low": 1, "high": 20},
        {"who": "Zoë", "value": 19, "low": 15, "high": 20},
    ]


@pytest.mark.parametrize(
    ("options", "hint"),
    [
        ({}, "Name a game's log"),
        ({"clipboard": True}, "--table"),
        ({"file": Path("none.log")}, "Cannot read"),
        ({"file": Path("none.log"), "follow": True}, "Cannot read"),
        ({"file": Path("none.log"), "table": "Nowhere"}, "no table"),
        ({"file": Path("none.log"), "table": "x", "server": "elsewhere"}, "http://"),
    ],
)
def test_mistakes_say_what_to_do(options, hint):
    with pytest.raises(Refusal, match=hint):
        command.chat(**options)


def test_a_followed_log_feeds_a_table_that_another_program_has_open(referee, log):
    table = new_table(referee, "darkmoon", *SETUP)
    with following(log, "--table", "Test") as next_reply:
        append(log, "[20:00:05] Bram rolls 9 (1-20)\n")
        assert [roll["total"] for roll in next_reply()["rolls"]] == [11]
    assert play(table, "status")["asked"] == ["Kit"]


def test_a_followed_log_feeds_a_server_with_the_patterns_taught_there(referee, log):
    table = new_table(referee, "darkmoon", *SETUP, "teach Bram got 3 of 20")
    with serving(referee) as url:
        with following(log, "--table", table.id, "--server", url, key=table.admit(GM)[1]) as next_reply:
            append(log, "[20:00:05] Kit got 9 of 20\n")
            assert [roll["total"] for roll in next_reply()["rolls"]] == [11]
        for key in (table.admit(PLAYER)[1], "not-a-key"):
            with pytest.raises(Refusal, match=r"GM|key"), feeds.remote_feed(url, table.id, key, None) as feed:
                feed.patterns()
    assert play(table, "status")["asked"] == ["Bram"]


def test_a_lost_answer_is_asked_for_again_without_applying_twice(referee, monkeypatch):
    table = new_table(referee, "darkmoon", *SETUP)
    monkeypatch.setattr(feeds.time, "sleep", lambda _: None)
    failures = [feeds.Unreachable("The line dropped.")] * 2
    with feeds.local_feed("Test", None) as feed:

        def flaky(text, request_id):
            reply = feed.paste(text, request_id)
            if failures:
                raise failures.pop()
            return reply

        reply = feed._replace(paste=flaky).send(read_text("Bram rolls 9 (1-20)"))
    assert reply["rolls"][0]["total"] == 11 and sum(bool(entry["rolls"]) for entry in table.log()) == 1


def test_the_clipboard_watcher_answers_rolls_and_keeps_nothing_else(referee, monkeypatch, tmp_path, capsys):
    table = new_table(referee, "darkmoon", *SETUP)
    clipboard, held = ["Kit rolls 20 (1-20)"], []
    copies = ["hunter2", "Kit whispers: hunter2\nBram rolls 9 (1-20)\nBram rolls 20 (1-20)"]

    def user_copies(_):
        held.append(clipboard[0])
        if not copies:
            raise KeyboardInterrupt
        clipboard[0] = copies.pop(0)

    monkeypatch.setattr(pyperclip, "paste", lambda: clipboard[0])
    monkeypatch.setattr(pyperclip, "copy", lambda text: clipboard.__setitem__(0, text))
    monkeypatch.setattr(command.time, "sleep", user_copies)
    command.chat(clipboard=True, table="Test")
    assert (
        held[:2] == ["Kit rolls 20 (1-20)", "hunter2"] and "11" in held[2] and held[2].endswith("Not counted: Bram 20.")
    )
    assert play(table, "status")["asked"] == ["Kit"]
    assert "hunter2" not in str(capsys.readouterr())
    assert not any(b"hunter2" in path.read_bytes() for path in (tmp_path / "data").iterdir())
