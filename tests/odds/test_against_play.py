"""The bundled systems and the examples: exact odds against play on every face, and against simulation."""

import random

import pytest

from rollwright.odds import Effort
from rollwright.rules import load_rules, read_rules
from tests.odds.brute_force import EveryFace, assert_equals_brute_force, odds_at
from tests.random_play import seat_everyone, start_line
from tests.support import EVERY_RULES_FILE, new_table, play

SCENES = [
    (rules, name)
    for rules in EVERY_RULES_FILE
    for name, kind in load_rules(rules).rules.scenes.items()
    if not kind.open_ended
]


@pytest.fixture
def dice():
    return EveryFace()


DUELLISTS = ["sheet Ann SPICE=1 hp=2", "sheet Bo hp=1"]
HEROES = ["sheet Ann STR=2", "sheet Bo INT=2", "set Ann hp=1", "set Bo hp=1"]
SKILLED = ['sheet Ann "Thin Blades"=5', "sheet Bo Shielding=2"]
PLANS = [f"plan {who} {plan}" for who in ("Ann", "Bo") for plan in ("attack with thin", "defend with shield")]
SMALL_FIGHTS = {
    "mid-exchange": ("ds20", [*SKILLED, *PLANS, "start combat Ann Bo first_to=2", "Bo rolled 7"]),
    "a stalemate": ("ds20", [*SKILLED, "start arm-wrestling Ann Bo"]),
    "a tie for a named winner": (
        "ds20",
        [*SKILLED, "plan Ann compete with thin", "plan Bo compete with shield", "start contest Ann Bo tie=Bo"],
    ),
    "a one-roll item through a draw": (
        "knights",
        [*DUELLISTS, "item Pepper bonus=2", "give Bo Pepper", "Bo use Pepper", "start duel Ann Bo first_to=2"],
    ),
    "an ambush by two": ("darkmoon", [*HEROES, "npc Rat x2 hp=1", "start encounter Ann Bo vs Rat first=enemy"]),
    "defences owed, and an artifact": (
        "darkmoon",
        [*HEROES, "npc Rat x2 hp=1", "item Ring stat=AGI bonus=3 lasts=always", "give Bo Ring",
         "start encounter Bo vs Rat first=enemy", "enemies attack rolled 15 15"],
    ),
    "a healer who wakes the fallen": (
        "darkmoon",
        [*HEROES, "npc Rat hp=1 STR=5", "plan Bo heal Ann", "start encounter Bo Ann vs Rat", "skip Bo"],
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", SMALL_FIGHTS)
def test_small_fights_equal_brute_force(referee, dice, name):
    rules, lines = SMALL_FIGHTS[name]
    assert_equals_brute_force(new_table(referee, rules, *lines), dice)


RAIDS = {
    "a cleave on cooldown": ["sheet Ann", "npc Rat x2 hp=2", "plan Ann cleave"],
    "a wound that bleeds": ["sheet Ann", "npc Rat hp=4", "plan Ann rend"],
    "a stun": ["sheet Ann role=tank", "npc Rat hp=2", "plan Ann stun"],
    "a ward that runs out of mana": ["sheet Ann role=healer", "npc Rat hp=1", "plan Ann shield Ann"],
    "a prayer and a sweep": [
        "sheet Ann role=healer", "sheet Bo", "npc Rat hp=1 role=boss", "plan Ann pray", "plan Rat sweep",
    ],
    "a taunt": ["sheet Ann role=tank", "sheet Bo", "npc Rat hp=2", "plan Ann taunt"],
    "inspiration": ["sheet Ann", "npc Rat hp=2", "start encounter party vs Rat", "Ann rally Ann"],
}  # fmt: skip
SMALL_RAID = {"1d20": "1d4", "1d3": "1d2", "= 20": "= 4", "= 19": "= 3", "= 11": "= 3", "= 10": "= 2", "12, 8": "4, 2"}


@pytest.mark.parametrize("name", RAIDS)
def test_abilities_equal_brute_force(referee, dice, name):
    source = load_rules("raid").source
    for large, small in SMALL_RAID.items():
        source = source.replace(large, small)
    table = referee.create("Raid", read_rules(source))
    play(table, *RAIDS[name])
    if not table.say("status")["scene"]:
        play(table, "start encounter party vs Rat")
    assert_equals_brute_force(table, dice)


def small_dice(rules):
    """The same rules on dice small enough to play every face."""
    source = load_rules(rules).source
    return read_rules(source.replace("0-999", "0-5").replace("1d100", "1d12").replace("2d20k", "2d4k"))


@pytest.mark.parametrize(("rules", "scene"), SCENES, ids=lambda value: value.rpartition("/")[2])
def test_every_scene_near_its_end_equals_brute_force(referee, dice, rules, scene):
    rulebook = small_dice(rules)
    table, kind = referee.create("Twin", rulebook), rulebook.rules.scenes[scene]
    seat_everyone(table, rulebook.rules, random.Random(3), ["Ann", "Bo"], spread=0)
    counts = {name: o for name, o in kind.options.items() if type(o.default) is int and o.default > 1}
    options = "".join(f" {name}={min(o.choices or [max(o.min or 0, 2)])}" for name, o in counts.items())
    play(table, f"start {scene} Ann vs Bo{options}")
    for key, track in rulebook.rules.open_tracks.items():
        if track.max and track.reset != "round":
            play(table, f"set Ann Bo {key}={track.min + 1}")
    assert_equals_brute_force(table, dice)


@pytest.mark.parametrize(("rules", "scene"), SCENES, ids=lambda value: value.rpartition("/")[2])
def test_simulation_agrees_in_every_scene(referee, rules, scene):
    table, chooser = new_table(referee, rules, "npc Rat x2"), random.Random(5)
    system = load_rules(rules).rules
    seat_everyone(table, system, chooser, ["Ann", "Bo", "Cy"])
    players = ["Ann", "Bo"] if system.scenes[scene].sides else ["Ann", "Bo", "Cy"]
    play(table, start_line(system, scene, players, ["Rat"]))
    for key, track in system.open_tracks.items():
        if track.max and track.reset != "round":
            play(table, f"set party Rat {key}={track.min + 3}")
    (odds, _), (sampled, _) = odds_at(table), odds_at(table, Effort(0, 20, margin=0.01))
    assert sampled.method == "simulated"
    assert sampled.win == pytest.approx(odds.win, abs=0.025)
    assert sampled.down == pytest.approx(odds.down, abs=0.06)
    assert sampled.length == pytest.approx(odds.length, rel=0.1)
