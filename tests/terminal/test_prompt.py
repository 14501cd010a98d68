"""The prompt, driven by keys."""

import os
import select
import subprocess
import sys
import threading

import pyperclip
import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from rollwright.cli.choosing import choose_table
from rollwright.cli.long_pastes import gather_pastes
from rollwright.cli.prompt import Prompt
from rollwright.cli.status_bar import status_bar
from rollwright.cli.typing_aids import TableCompleter, TableHistory
from rollwright.referee import Referee
from rollwright.referee.samples import opening_lines
from rollwright.rules import bundled
from tests.support import EXAMPLES, new_table, play
from tests.terminal.program import PROGRAM

CTRL_C, CTRL_D, UP = "\x03", "\x04", "\x1b[A"


def pasted(*lines):
    return "\x1b[200~" + "\r".join(lines) + "\x1b[201~"


def with_keys(keys, action):
    with create_pipe_input() as keyboard, create_app_session(keyboard, DummyOutput()):
        # A pipe holds less than a long paste, so the keys are sent while they are read.
        typist = threading.Thread(target=lambda: (keyboard.send_text(keys), keyboard.close()), daemon=True)
        typist.start()
        try:
            return action()
        finally:
            typist.join(5)


def choose(referee, keys, name=None, rulebook=None, options=None):
    return with_keys(keys, lambda: choose_table(referee, name, rulebook, options or {}))


def settings(table):
    with table.held() as held:
        return held.state.rules.name, held.state.table.options


def names(table):
    return list(table.say("status")["characters"])


@pytest.fixture
def session(referee, capsys):
    def session(table, keys):
        with_keys(keys, lambda: Prompt(referee, table).run())
        return capsys.readouterr().out

    return session


def test_enter_alone_makes_a_table_with_our_rulings(referee, capsys):
    table = choose(referee, "\r" * 4)
    assert (table.name, settings(table)) == ("Darkmoon's Finest", ("Darkmoon's Finest", {}))
    shown = capsys.readouterr().out
    assert all(text in shown for text in ("DS20", "Knights 2d6", "rolled inside a game", "Our ruling: Criticals"))


def test_answers_become_options_and_a_wrong_one_is_asked_again(referee, capsys):
    table = choose(referee, "7\rknigts\rknights\rJoust\rperhaps\ry\r14\r13\r")
    assert settings(table) == ("Knights 2d6", {"report_dice": True, "critical_at": 13})
    shown = capsys.readouterr().out
    assert all(text in shown for text in ("from 1 to 4", "Did you mean knights", "yes or no", "12 or 13"))


def test_options_given_on_the_command_line_are_not_asked(referee):
    table = choose(referee, "\r", "Joust", bundled("knights"), {"critical_at": "13"})
    assert settings(table)[1] == {"critical_at": 13}


def test_saved_tables_come_first_and_open_with_no_questions(referee):
    saved = new_table(referee, "ds20")
    assert choose(referee, "\r") is saved
    assert choose(referee, "", "test") is saved
    assert choose(referee, "1\r", "Tset") is saved


def test_a_rules_file_can_be_chosen(referee):
    table = choose(referee, f"{EXAMPLES[0]}\r" + "\r" * 6, "Mine")
    assert table.name == "Mine"


@pytest.mark.parametrize("keys", [CTRL_C, "quit\r", "1\rName\r" + CTRL_D])
def test_leaving_the_questions_saves_nothing(referee, keys):
    assert choose(referee, keys) is None
    assert referee.tables() == []


@pytest.mark.parametrize("leaving", ["quit\r", CTRL_D, CTRL_C])
def test_lines_are_numbered_and_saved_however_one_leaves(referee, session, leaving):
    table = new_table(referee, "knights")
    shown = session(table, f"sheet Half{CTRL_C}sheet Cy\r{leaving}sheet Never\r")
    assert "Try:\n  sheet Ash" in shown
    assert "#2  Cy is at the table" in shown
    assert 'rollwright play "Test"' in shown
    assert names(table) == ["Cy"]


def test_pasted_lines_stop_at_a_refusal_and_wait_to_be_corrected(referee, session):
    table = new_table(referee, "knights")
    shown = session(table, pasted("sheet Ash", "sheet Bo SPYCE=1", "sheet Cy") + "\r" + CTRL_C)
    assert "Stopped at line 2, with 1 more" in shown
    assert names(table) == ["Ash"]
    clear_first_line = UP + "\x01\x0b"
    session(table, pasted("shet Bo", "sheet Cy") + "\r" + clear_first_line + "sheet Bo\r")
    assert names(table) == ["Ash", "Bo", "Cy"]


def test_a_paste_past_the_line_limit_is_refused(referee, session):
    assert "10,000" in session(new_table(referee, "knights"), pasted("x" * 20_000))


def test_a_paste_past_its_limit_is_refused_whole(referee, session):
    table = new_table(referee, "knights")
    assert "10 MiB" in session(table, pasted(*["sheet Ash"] * 2_500_000) + "sheet Bo\r")
    assert names(table) == ["Bo"]


@pytest.mark.parametrize("size", range(1, 12))
def test_a_paste_is_the_same_however_it_is_split(size):
    with create_pipe_input() as keyboard:
        gather_pastes(keyboard)
        text, keys = "a" + pasted("one", "two") + "b" + pasted("") + pasted("three") + "c", []
        for start in range(0, len(text), size):
            keyboard.send_text(text[start : start + size])
            keys += keyboard.read_keys()
    assert [key.data for key in keys] == ["a", "one\rtwo", "b", "", "three", "c"]


def test_pasted_game_chat_plays_a_phase_and_is_kept_out_of_the_history(referee, session):
    table = new_table(referee, "darkmoon", *opening_lines("darkmoon"))
    shown = session(table, pasted("[20:01:05] Bram rolls 17 (1-20)", "[20:01:09] Lia rolls 3 (1-20)"))
    assert "17+3 STR = 20" in shown
    assert table.say("status")["scene"]["waiting"] == ["Gnoll 2"]
    assert list(TableHistory(referee, table).load_history_strings()) == []


def test_pasted_spreadsheet_cells_become_sheets(referee, session):
    table = new_table(referee, "knights")
    session(table, pasted("Name\tSPICE", "Ash\t2", "Bo\t1"))
    assert names(table) == ["Ash", "Bo"]


def test_a_table_line_that_quotes_a_roll_is_not_chat(referee, session):
    table = new_table(referee, "darkmoon", *opening_lines("darkmoon"))
    session(table, "Lia: Bram rolls 17 (1-20)\r")
    assert table.log()[-1]["kind"] == "emote"


def test_history_outlasts_the_program(referee, session):
    table = new_table(referee, "knights")
    session(table, "sheet Ash\rAsh check\rAsh check\r")
    assert list(TableHistory(referee, table).load_history_strings()) == ["Ash check", "sheet Ash"]


def test_completion_offers_words_in_place(referee):
    table = new_table(referee, "ds20", "sheet Mara")
    (word,) = TableCompleter(table).get_completions(Document("Mara check with thin b"), CompleteEvent())
    assert (word.text, word.start_position) == ("Thin Blades", -len("thin b"))


def test_an_invite_shows_its_key_and_link(referee, session):
    table = new_table(referee, "knights", "sheet Ash")
    referee.notes.put("serve", "address", "https://table.example.org")
    shown = session(table, "invite Ash\r")
    key = shown.split("Key:")[1].split()[0]
    assert f"https://table.example.org/t/{table.id}#key={key}\n" in shown


def test_copy_takes_the_last_result_without_its_number(referee, session, monkeypatch):
    copied = []
    monkeypatch.setattr(pyperclip, "copy", copied.append)
    table = new_table(referee, "knights", "sheet Ash")
    session(table, "copy\rAsh check rolled 7\rnonsense\rcopy\r")
    assert copied == [table.log()[-1]["text"]]


def test_entries_from_elsewhere_are_shown_once_and_replays_are_not(referee, sqlite_url, capsys):
    table = new_table(referee, "knights", "sheet Ash", "Ash check rolled 7")
    prompt = with_keys("", lambda: Prompt(referee, table))
    prompt.seen = 3
    with Referee(sqlite_url) as other:
        play(other.open("Test"), "sheet Bo")
    prompt.answer("amend 3 rolled 8\nstatus Ash")
    numbers = [line.split()[0] for line in capsys.readouterr().out.splitlines() if line.startswith("#")]
    assert numbers == ["#4", "#5"]


def test_the_status_bar_has_the_score_hit_points_and_who_is_awaited(referee):
    table = new_table(referee, "knights", *opening_lines("knights"), "rolls 9 5", "Ash attack")
    with table.held() as held:
        assert status_bar("Joust", held).splitlines() == [
            "Joust | duel round 2 | Ash 1 – Bo 0",
            "Waiting for Bo to attack",
            "Ash 12/12  Bo 7/10",
        ]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no pseudo-terminal to test with")
def test_a_real_terminal_gets_colour_completion_and_live_entries_without_numpy_or_alembic():
    with Referee() as referee:
        table = new_table(referee, "darkmoon", *opening_lines("darkmoon"))
        screen, terminal = os.openpty()
        script = f"import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr)); {PROGRAM[-1]}"
        environment = {**os.environ, "TERM": "xterm", "NO_COLOR": "", "PROMPT_TOOLKIT_NO_CPR": "1"}
        streams = {"stdin": terminal, "stdout": terminal, "stderr": subprocess.PIPE}
        program = subprocess.Popen([sys.executable, "-c", script, "play", "Test"], env=environment, **streams)

        def after(keys, expected):
            os.write(screen, keys)
            shown = b""
            while expected not in shown:
                assert select.select([screen], [], [], 30)[0], shown
                shown += os.read(screen, 65536)
            return shown

        try:
            assert b"\x1b[0;36m  Bram attack" in after(b"", b"\x1b[?2004h")
            after(b"Bram att\t", b"ack")
            after(b" rolled 17\r", b"Gnoll 1 is down")
            play(table, "Lia: waves from the web page")
            after(b"", b"waves from the web page")
            os.write(screen, b"quit\r")
            assert not set(program.communicate(timeout=30)[1].split()) & {b"numpy", b"alembic"}
            assert program.returncode == 0
        finally:
            program.kill()
            os.close(screen)
            os.close(terminal)
