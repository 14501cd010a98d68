"""Any scene within the limits gets odds, and the tuner's advice can be taken."""

import re
import tracemalloc

import pytest

from rollwright.analysis.tuner import tune
from rollwright.rules import read_rules
from tests.support import ROOT, new_table, play


def crowd(size, hit_points):
    heroes = [f"sheet Hero{index} STR=2" for index in range(size)]
    return [*heroes, f"npc Foe x{size} hp={hit_points} STR=3", "start encounter party vs Foe"]


@pytest.mark.parametrize("size", [30, 100])
def test_a_crowd_gets_odds_with_their_margin(referee, size):
    odds = play(new_table(referee, "darkmoon", *crowd(size, 3)), "odds")["odds"]
    assert (odds["method"], odds["margin"] > 0, odds["win"]["party"] > 0.9) == ("simulated", True, True)


def test_a_crowd_can_be_tuned(referee):
    assert play(new_table(referee, "darkmoon", *crowd(60, 9)), "tune 75%")["tuning"]["hp"] > 3


@pytest.mark.parametrize("question", ["odds", "odds exact"])
def test_a_huge_die_takes_little_memory(referee, question):
    lines = ["sheet Ann", "sheet Bo", "start deathroll Ann Bo stake=10000"]
    table = new_table(referee, str(ROOT / "examples" / "deathroll.toml"), *lines)
    tracemalloc.start()
    try:
        odds, peak = play(table, question)["odds"], tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert odds["win"]["Ann"] == pytest.approx(0.5, abs=0.02)
    assert peak < 300e6


def test_exploding_dice_that_are_counted_have_odds(referee):
    source = """
    name = "Pools"
    [actions.test]
    roll = "3d10!"
    total = "dice_at_least(8)"
    outcomes = [{ name = "success", from = 1 }, { name = "failure" }]
    """
    table = referee.create("Pools", read_rules(source))
    odds = play(table, "sheet Ann", "odds Ann test")["odds"]
    assert odds["outcomes"]["failure"] == pytest.approx(0.7**3)
    assert odds["mean"] == pytest.approx(3 * 0.3 / 0.9)


def test_a_fight_that_can_be_lost_is_never_called_certain(referee):
    lines = ["sheet Ann STR=2", "sheet Bo STR=2", "npc Rat hp=2", "start encounter party vs Rat"]
    text = play(new_table(referee, "darkmoon", *lines), "odds")["text"]
    assert ">99.9%" in text
    assert not re.search(r"(?<![.\d])(100|0)(\.0)?%", text)


def test_tuning_scales_and_heals_the_enemies_in_one_entry(referee):
    cast = ["sheet Ann STR=2", "sheet Bo STR=2", "npc Boss hp=8 STR=4", "npc Gnoll hp=2 STR=4"]
    table = new_table(referee, "darkmoon", *cast, "start encounter party vs Boss Gnoll", "set Boss hp=1")
    tuning = play(table, "tune 75%")["tuning"]
    assert tuning["each"]["Boss"] > 2 * tuning["each"]["Gnoll"]
    (line,) = tuning["lines"]
    assert play(table, line)["characters"]["Boss"]["hp"] == tuning["each"]["Boss"]
    assert play(table, "odds")["odds"]["win"]["party"] == pytest.approx(tuning["chance"], abs=0.03)
    boss = play(table, "undo")["characters"]["Boss"]
    assert (boss["hp"], boss["max_hp"]) == (1, 8)


def test_the_tuner_says_when_its_target_cannot_be_met(referee):
    lines = ["sheet Ann STR=2", "npc Rat x9 hp=1 STR=9", "start encounter party vs Rat"]
    reply = play(new_table(referee, "darkmoon", *lines), "tune 75%")
    assert (reply["tuning"]["met"], "No hit points can give that" in reply["text"]) == (False, True)


def test_fights_that_were_not_followed_to_their_end_widen_the_margin(referee):
    lines = ["sheet Ann STR=2", "npc Hill hp=1000000 STR=-20", "start encounter party vs Hill"]
    reply = play(new_table(referee, "darkmoon", *lines), "odds")
    assert (reply["odds"]["margin"], "too long to tell" in reply["text"]) == (1, True)


def test_a_try_that_runs_out_of_time_misleads_no_search(referee):
    with new_table(referee, "darkmoon", *crowd(20, 300)).held() as held:
        tuning = tune(held.state, held.state.last_scene, chance=0.5, seconds=1)
    assert tuning.odds.unfinished <= 0.05
    assert tuning.met or not tuning.searched or abs(tuning.toughest - 20) <= 1
