"""Rules files that use the format in ways that the bundled systems do not."""

import pytest

from rollwright.analysis.checks import check_source
from rollwright.rules import read_rules
from tests.support import play

FIGHTERS = """
name = "House"
tracks.hp = { max = 4, reset = "scene" }
statuses.down = { when = "hp <= 0", out = true }
actions.hit = { roll = "1d6", target = "enemy", effects = ["target.hp -= face / 3"] }
"""
BRAWL = FIGHTERS + 'scenes.brawl = { turns = "in-turn", actions = ["hit"] }\n'
CHASE = f"""{FIGHTERS}
actions.dash.roll = "1d6"
[scenes.chase]
turns = "against-each"
sides = ["hare", "hounds"]
actions = ["dash", "dash"]
tie = "nobody"
on_win = ["loser.hp -= 1"]
"""
ALTERNATING = 'turns = "alternate", actions = ["a", "a"], tie = "nobody", open_ended = true'


def table_with(referee, source, *lines):
    table = referee.create("House", read_rules(source))
    play(table, "sheet Al", "sheet Bo", "sheet Cy", *lines)
    return table


def test_a_track_beside_a_stat_starts_at_the_stat_and_rises_to_its_own_maximum(referee):
    source = """
    name = "Honey"
    sheet.stats.Bear.default = 3
    tracks.Bear.max = 6
    actions.growl = { roll = "1d6", effects = ["Bear += 2"] }
    """
    table = table_with(referee, source)
    assert [play(table, "Al growl")["characters"]["Al"]["tracks"]["bear"] for _ in range(2)] == [5, 6]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (f'scenes.bout = {{ {ALTERNATING}, on_win = ["attacker owes a"] }}', "Nobody rolls against"),
        ('scenes.bout = { turns = "in-turn", actions = ["hit"], tie = "reroll" }', "none can tie"),
        ('scenes.bout = { turns = "in-turn", actions = ["hit"], shared_die = true }', "against-each"),
        ('scenes.bout = { turns = "in-turn", actions = ["hit"], opening = "a", first = "coin" }', "roll decides"),
        ('scenes.bout = { turns = "in-turn", actions = ["hit"], fewest = 4, most = 3 }', "cannot start"),
        ('actions.b = { roll = "1d6", remember = false }', "reads no stat"),
        ('actions.b = { roll = "1d6", aim = "weakest" }', "target ="),
        ('actions.b = { follows = "hit", bonuses = false }', "set it there"),
    ],
)  # fmt: skip
def test_a_key_that_would_do_nothing_is_refused_with_its_line(line, words):
    source = f'{FIGHTERS}actions.a.roll = "1d6"\n{line}'
    (problem,) = check_source(source)
    assert (problem.line, words in problem.message) == (len(source.splitlines()), True)


def test_an_opening_roll_has_its_effects(referee):
    source = f"""{FIGHTERS}
    actions.rush = {{ roll = "1d6", effects = ["hp -= 1 if face == 6"] }}
    scenes.brawl = {{ turns = "in-turn", actions = ["hit"], opening = "rush" }}
    """
    reply = play(table_with(referee, source, "start brawl Al Bo"), "rolls 2 6")
    assert (reply["characters"]["Bo"]["hp"], reply["scene"]["waiting"]) == (3, ["Bo"])


def test_whoever_wins_the_opening_is_first_against_each(referee):
    table = table_with(referee, CHASE + 'opening = "dash"', "start chase Al vs Bo Cy")
    assert ": ." not in play(table, "odds")["text"]
    assert play(table, "rolls 1 6 2")["scene"]["waiting"] == ["Bo", "Cy", "Al"]


def test_a_roll_called_for_outside_a_scene_can_be_made_once(referee):
    source = f"""{FIGHTERS}
    actions.climb = {{ roll = "1d6", effects = ["actor owes fall if face == 1"] }}
    actions.fall = {{ roll = "1d4", effects = ["hp -= face"] }}
    """
    table = table_with(referee, source, "Al climb rolled 1")
    assert "fall" in play(table, "status Al")["text"]
    assert play(table, "Al rolled 3")["characters"]["Al"]["hp"] == 1
    assert not table.say("Al fall rolled 1")["ok"]


@pytest.mark.parametrize(("people", "after"), [("Al Bo", ["Al"]), ("Al Bo Cy", ["Cy"])])
def test_a_stun_costs_a_turn_and_wins_nothing(referee, people, after):
    source = f"""{FIGHTERS}
    statuses.stunned = {{ out = true, reset = "round" }}
    actions.bash = {{ roll = "1d6", target = "enemy", effects = ["target.stunned = 1"] }}
    scenes.brawl = {{ turns = "in-turn", actions = [["hit", "bash"]] }}
    """
    table = table_with(referee, source, f"start brawl {people}")
    reply = play(table, "Al bash Bo")
    scene = reply["scene"]
    assert "Bo loses their turn" in reply["text"]
    assert (scene["over"], scene["waiting"]) == (False, after)
    if after == ["Cy"]:
        play(table, "Cy hit rolled 1")
    assert play(table, "Al hit Bo rolled 1")["scene"]["waiting"] == ["Bo"]


def test_resets_do_not_bury_the_result(referee):
    table = table_with(referee, BRAWL, "start brawl Al Bo", "Al rolled 6", "Bo rolled 6")
    text = play(table, "Al rolled 6")["text"]
    assert text.endswith("Bo is down. The brawl is over: Al wins. Ending: last standing.")


@pytest.mark.parametrize(
    ("line", "words"),
    [("leave Bo", "Bo leaves"), ("force Cy hit Al rolled 6", "Cy, hit Al"), ("secret roll d6 rolled 4", "d6")],
)
def test_an_undo_says_what_it_took_back(referee, line, words):
    table = table_with(referee, BRAWL, "start brawl Al Bo Cy", "Al rolled 6", line)
    assert words in play(table, "undo")["text"]


def test_a_result_that_was_announced_stands_when_its_roller_leaves(referee):
    table = table_with(referee, CHASE, "start chase Al vs Bo Cy", "Al rolled 1", "Bo rolled 6", "leave Bo")
    assert play(table, "Cy rolled 6")["characters"]["Al"]["hp"] == 2


def test_an_attack_on_someone_who_is_allowed_no_defence_lands(referee):
    source = f"""{FIGHTERS}
    actions.swing.roll = "1d6"
    actions.parry = {{ roll = "1d6", refuse = [{{ when = "hp < 4", text = "Too hurt." }}] }}
    scenes.duel = {{ turns = "alternate", actions = ["swing", "parry"], tie = "nobody", on_win = ["loser.hp -= 1"] }}
    """
    table = table_with(referee, source, "start duel Al Bo", "set Bo hp=3", "Al rolled 1")
    assert "skip Bo" in table.say("Bo roll")["text"]
    assert play(table, "skip Bo")["characters"]["Bo"]["hp"] == 2
