"""What every rules file must do under random play."""

import copy
import random

import pytest

from rollwright import limits
from rollwright.referee import Referee
from rollwright.rules import load_rules
from tests.random_play import random_line, seat_everyone
from tests.support import EVERY_RULES_FILE, ScriptedDice, new_table, play


def things(table):
    with table.held() as held:
        state = held.state
        return {subject: copy.deepcopy(thing) for subject, thing in state.things.items() if not thing.get("retired")}


def play_at_random(url, rules, seed, lines):
    chooser, dice = random.Random(seed), ScriptedDice(seed)
    with Referee(url, dice) as referee, Referee(url) as onlooker:
        table = new_table(referee, rules, "npc Rat x2")
        seat_everyone(table, load_rules(rules).rules, chooser)
        accepted = 0
        for _ in range(lines):
            line, before = random_line(table, chooser), things(table)
            drawn, reply = dice.drawn, table.say(line)
            assert reply.get("reason") != "storage", line
            if not reply.get("entry"):
                assert things(table) == before, line
                continue
            accepted += 1
            assert max(map(len, reply["text"].split("\n"))) <= limits.GAME_MESSAGE, line
            assert (reply["scene"] or {"over": True})["over"] or reply["scene"]["waiting"], line
            if line.startswith(("undo", "amend")):
                assert dice.drawn == drawn, line
            if not line.startswith("undo") and chooser.random() < 0.2:
                play(table, "undo")
                assert things(table) == before, line
        assert accepted > lines / 5
        assert things(onlooker.by_id(table.id)) == things(table)
        assert onlooker.by_id(table.id).log(limit=1000) == table.log(limit=1000)


@pytest.mark.parametrize("rules", EVERY_RULES_FILE, ids=lambda rules: rules.rpartition("/")[2])
def test_random_play_never_crashes_reopens_as_it_was_and_undoes_exactly(sqlite_url, rules):
    play_at_random(sqlite_url, rules, seed=1, lines=250)


def test_random_play_holds_on_postgresql(postgres_url):
    play_at_random(postgres_url, EVERY_RULES_FILE[0], seed=2, lines=150)
