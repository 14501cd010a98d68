import random

import pytest

from rollwright.cli.status_bar import status_bar
from rollwright.lines import KEYWORDS
from rollwright.referee import PLAYER, Speaker
from rollwright.referee.samples import opening_lines, sample_lines
from rollwright.rules import bundled_names, load_rules, read_rules
from rollwright.views.guides.help import INDENT, first_lines, help_topics
from tests.support import EVERY_RULES_FILE, new_table, play

every_system = pytest.mark.parametrize("rules", EVERY_RULES_FILE, ids=lambda rules: rules.rpartition("/")[2])


def examples(table, topic=""):
    text = play(table, f"help {topic}")["text"]
    return [line.strip() for line in text.splitlines() if line.startswith(INDENT)]


def suggested(table):
    with table.held() as held:
        return first_lines(held.state)


@every_system
def test_every_example_works_as_typed(referee, rules):
    table, system = new_table(referee, rules), load_rules(rules).rules
    overview = examples(table)
    play(table, *overview)
    cast = [line for line in overview if line.startswith(("sheet ", "npc "))]
    assert len(cast) == 3
    for topic in [*help_topics(), *system.actions, *system.scenes]:
        lines = examples(table, topic)
        if topic in system.scenes:
            assert lines[0].startswith(f"start {topic}")
        # The odds of a scene are slow to work out, and are tested for every rules file elsewhere.
        play(new_table(referee, rules, *cast), *(line for line in lines if line != "odds"))


@pytest.mark.parametrize("rules", bundled_names())
def test_every_action_of_a_bundled_system_has_an_example(referee, rules):
    table = new_table(referee, rules)
    for action in load_rules(rules).rules.actions:
        assert any(action in line.split() for line in examples(table, action)), action


@every_system
def test_following_the_suggestions_plays_a_scene(referee, rules):
    table = new_table(referee, rules)
    for _ in range(12):
        lines = suggested(table)
        assert lines
        play(table, *lines)
    assert sum(len(entry["rolls"]) for entry in table.log()) >= 2


def test_example_sheets_meet_unusual_build_rules(referee):
    source = """
        name = "Picky"
        [sheet]
        min = 1
        max = 6
        build = [{ exactly = 12 }, { require = "Wit > Iron_Will + 1" }]
        stats = { "Iron Will" = {}, Wit = {}, Luck = {} }
        [actions."try hard"]
        roll = "d6 + stat"
    """
    table = referee.create("Picky", read_rules(source))
    lines = examples(table)
    assert lines[0].startswith("sheet Ash")
    assert "Ash try hard with Wit" in lines
    play(table, *lines)


def test_every_keyword_leads_to_a_page_and_a_slip_to_the_nearest(referee):
    table = new_table(referee, "darkmoon")
    assert [word for word in KEYWORDS if not table.say(f"help {word}")["ok"]] == []
    assert "Did you mean corrections" in table.say("help corections")["text"]


def test_help_changes_nothing_and_shows_nothing_of_the_table(referee):
    table = new_table(referee, "darkmoon", "npc Dragon hp=987")
    before = table.log()
    for topic in ["", *help_topics()]:
        assert "987" not in play(table, f"help {topic}", speaker=Speaker(PLAYER, "someone"))["text"]
    assert table.log() == before


@pytest.mark.parametrize("system", bundled_names())
def test_a_sample_opens_a_scene_and_plays_it_to_the_end(referee, system):
    assert new_table(referee, system, *opening_lines(system)).say("status")["scene"]["waiting"]
    assert new_table(referee, system, *sample_lines(system)).say("status")["scene"]["over"]


@every_system
def test_suggestions_and_the_status_bar_hold_wherever_play_wanders(referee, rules):
    table, shuffler = new_table(referee, rules), random.Random(3)
    detours = ["undo", "skip Ash", "leave Bo", "join Bo", "set Ash hp=0", "retire Ash", "new session", "end", "here Bo"]
    detours += [f"ask {action}" for action in load_rules(rules).rules.actions]
    for _ in range(15):
        table.say(shuffler.choice(detours))
        with table.held() as held:
            assert status_bar("Test", held).startswith("Test")
        play(table, *suggested(table))
