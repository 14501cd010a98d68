import json
import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from rollwright import limits
from rollwright.referee import Referee
from rollwright.rules import bundled, bundled_names
from tests.terminal.program import PROGRAM, replies, run

KNIGHTS = ("Joust", "--rules", "knights")


def test_each_line_that_is_not_blank_gets_one_line_of_json_and_nothing_is_asked():
    typed = "\ufeffsheet Zoë SPICE=2\r\n\n  \nnonsense\nzoë check with spice rolled 3 4"
    made, refused, rolled = replies(*KNIGHTS, typed=typed)
    assert (made["entry"], refused["ok"], rolled["rolls"][0]["total"]) == (2, False, 9)


def test_piped_text_has_entry_numbers_warnings_and_keys_but_no_colour():
    done = run("play", "--rules", "ds20", typed="sheet Mara\nMara check with juggling rolled 7\ninvite Mara\n")
    lines = done.stdout.splitlines()
    assert lines[1].startswith("#3  Mara")
    assert lines[2].startswith("Note: juggling")
    assert lines[-1].startswith("Key: ")
    assert "\x1b" not in done.stdout


def test_a_piped_line_of_game_chat_is_read_as_chat():
    typed = "sheet Bram STR=2\nask check\nBram rolls 9 (1-20)"
    assert replies("Raid", "--rules", "darkmoon", typed=typed)[-1]["rolls"][0]["source"] == "chat"


def test_quit_ends_a_pipe():
    assert len(replies(*KNIGHTS, typed="sheet Ash\nquit\nsheet Bo\n")) == 2
    assert list(replies("Joust", typed="status")[0]["characters"]) == ["Ash"]


def test_options_are_set_at_creation_and_other_ones_are_refused_later():
    reply = replies(*KNIGHTS, "--set", "critical_at=13", typed="sheet Ash\nAsh check rolled 12")[-1]
    assert reply["rolls"][0]["outcome"] == "perfect success"
    for arguments, cause in [(["--set", "critical_at=12"], "critical_at=13"), (["--rules", "ds20"], "Knights")]:
        done = run("play", "Joust", *arguments)
        assert (done.returncode, done.stdout) == (1, "")
        assert cause in done.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["play"], "--rules"),
        (["play", "Nowhere", "--json"], "Nowhere"),
        (["play", "T", "--rules", "knigts"], "knights"),
        (["play", "T", "--rules", "missing.toml"], "missing.toml"),
        (["play", *KNIGHTS, "--set", "critical_at"], "OPTION=VALUE"),
        (["play", *KNIGHTS, "--set", "critcal_at=13"], "critical_at"),
        (["demo", "chess"], "chess"),
        (["roll"], "2d6+1"),
        (["roll", "1001d6"], "1,000"),
        (["roll", "1+" * 600 + "1"], "1,000"),
        (["roll", "(" * 51 + "d6" + ")" * 51], "50"),
        (["roll", "d1000001"], "1,000,000"),
    ],
)
def test_bad_arguments_name_the_cause_and_make_no_table(arguments, cause):
    done = run(*arguments)
    assert done.returncode == 1
    assert cause in done.stderr
    with Referee() as referee:
        assert referee.tables() == []


def test_bytes_that_are_not_text_are_refused_and_play_goes_on():
    answers = replies(*KNIGHTS, typed=b"sheet Zo\xeb\nsheet A\x00\nsheet \x1b[2J\nsheet Bo\n")
    assert [reply["ok"] for reply in answers] == [False, False, False, True]
    assert "not text" in answers[0]["text"]


def test_the_longest_line_is_played_and_any_longer_one_is_refused_once():
    lines = ["Ash: " + "é" * (limits.LINE_LENGTH - 5 + extra) for extra in (0, 1, 2, 3, limits.LINE_LENGTH + 4)]
    answers = replies(*KNIGHTS, typed="\r\n".join(["sheet Ash", *lines, "status"]))
    assert [reply["ok"] for reply in answers] == [True, True, False, False, False, False, True]
    assert all("10,000" in reply["text"] for reply in answers[2:-1])


def test_an_endless_line_is_refused_before_its_end_and_is_not_held_in_memory():
    with subprocess.Popen(
        [*PROGRAM, "play", *KNIGHTS, "--json"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as play:
        play.stdin.write(b"x" * 50_000)
        play.stdin.flush()
        assert "10,000" in json.loads(play.stdout.readline())["text"]
        before = psutil.Process(play.pid).memory_info().rss
        for _ in range(100):
            play.stdin.write(b"x" * 1_000_000)
        assert psutil.Process(play.pid).memory_info().rss - before < 10_000_000
        assert json.loads(play.communicate(b"\nsheet Ash\n")[0])["ok"]


def test_a_reader_that_goes_away_stops_play_quietly_and_loses_nothing():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*PROGRAM, "play", *KNIGHTS], **pipes) as play:
        play.stdout.close()
        assert play.communicate(b"sheet Ash\nsheet Bo\n")[1] == b""
    assert list(replies("Joust", typed="status")[0]["characters"]) == ["Ash"]


def test_text_from_outside_cannot_steer_the_terminal():
    refused = run("play", "T", "--rules", "\x1b[2J\x9b.toml")
    assert "Cannot read" in refused.stderr
    assert not {"\x1b", "\x9b"} & set(refused.stderr)
    assert "\u202e" not in run("play", *KNIGHTS, typed="sheet Ash\nAsh: \u202egnorw").stdout


def test_roll_joins_its_words_and_takes_a_leading_minus():
    assert run("roll", "3d1", "-1", "to", "hit").stdout.split()[-4:] == ["=", "2", "to", "hit"]


def test_the_demo_finishes_a_scene_of_each_system_and_saves_nothing():
    done = run("demo")
    assert done.returncode == 0
    assert all(bundled(name).rules.name in done.stdout for name in bundled_names())
    assert done.stdout.count(" is over: ") == len(bundled_names())
    assert not Path(os.environ["ROLLWRIGHT_DATA"]).exists()


def _modules_loaded(*arguments, typed=""):
    script = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr)); " + PROGRAM[-1]
    done = subprocess.run([sys.executable, "-c", script, *arguments], input=typed, capture_output=True, text=True)
    assert done.returncode == 0
    return set(done.stderr.split())


@pytest.mark.parametrize("arguments", [["--help"], ["roll", "2d6"]])
def test_help_and_roll_load_no_table(arguments):
    assert not _modules_loaded(*arguments) & {"sqlalchemy", "pydantic", "numpy", "prompt_toolkit"}


def test_play_loads_neither_numpy_nor_alembic():
    loaded = _modules_loaded("play", *KNIGHTS, typed="sheet Ash\nAsh check\nhelp\n")
    assert "sqlalchemy" in loaded
    assert not loaded & {"numpy", "alembic"}
