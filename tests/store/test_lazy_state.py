"""The retired leave memory, and a table must behave exactly as if they had not."""

import random

import pytest

from rollwright.game.model.state import State
from rollwright.referee import Referee, Speaker
from rollwright.store import lazy_state, log
from tests.store.helpers import picture
from tests.support import ScriptedDice, new_table, play


def random_line(chance, head):
    name, other, entry = chance.choice("ABC"), chance.choice("ABCD"), chance.randint(2, max(head, 2))
    return chance.choice(
        [
            *(f"sheet {name} STR=2", f"retire {name}", f"rename {name} {other}", f"set {name} hp-=1", f"{name} check"),
            *("npc Rat x2 hp=1", "retire Rat", f"start encounter {name} vs Rat", f"{name} attack", "end"),
            *("undo", "undo", f"undo {entry}", f"amend {entry} rolled 15"),
        ]
    )


@pytest.mark.parametrize("seed", range(4))
def test_programs_that_forget_the_retired_agree_with_one_that_keeps_everyone(tmp_path, sqlite_url, monkeypatch, seed):
    chance, dice = random.Random(seed), ScriptedDice(seed)
    with (
        Referee(f"sqlite:///{tmp_path / 'whole.db'}", ScriptedDice(seed)) as whole,
        Referee(sqlite_url, dice) as one,
        Referee(sqlite_url, dice) as two,
    ):
        twin, tables, head = new_table(whole, "darkmoon"), [new_table(one, "darkmoon"), two.open("Test")], 1
        for _ in range(400):
            line = random_line(chance, head)
            monkeypatch.setattr(log, "SNAPSHOT_EVERY", 10**9)
            expected = twin.say(line, Speaker())
            monkeypatch.setattr(log, "SNAPSHOT_EVERY", 1)
            monkeypatch.setattr(lazy_state, "MOST_RETIRED_HELD", 0)
            assert tables[chance.random() < 0.15].say(line, Speaker()) == expected, line
            head = expected.get("entry") or head
        with Referee(sqlite_url) as reopened, twin.held() as full:
            assert any(thing.get("retired") for thing in full.state.things.values())
            for table in (*tables, reopened.open("Test")):
                assert [e["text"] for e in picture(table)[1]] == [e["text"] for e in picture(twin)[1]]
                with table.held() as held:
                    assert {subject: held.state.things[subject] for subject in full.state.things} == full.state.things
                    assert held.state.things.keys() < full.state.things.keys()
                    assert held.state.by_name == State(dict(full.state.things), full.state.names).by_name


def test_what_is_loaded_does_not_grow_with_the_retired(database_url):
    with Referee(database_url) as referee, Referee(database_url) as later:
        play(new_table(referee, "darkmoon"), *["npc Rat x10", "retire Rat"] * 25, *["roll d20"] * 150)
        table = later.open("Test")
        with table.held() as held:
            assert len(held.state.things) + len(held.state.names) <= 2 * lazy_state.MOST_RETIRED_HELD
        assert table.log(after=2, limit=1)[0]["text"].startswith("Retired: Rat 1, Rat 2")
        assert len(play(table, "undo 3", "status")["characters"]) == 10
