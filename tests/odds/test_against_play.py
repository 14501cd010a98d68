"""The solver against the game itself: every die enumerated, and dice at random through the referee."""

import itertools
import json
import math
import random
from collections import Counter, defaultdict

import pytest

from rollwright.game import flow
from rollwright.game.choices import targets_for
from rollwright.game.commands import Act, Request
from rollwright.game.handlers.decide import decide
from rollwright.game.model.draft import Draft
from rollwright.game.model.records import Character
from rollwright.game.model.state import State
from rollwright.game.play.attempts import prepare
from rollwright.game.play.live_board import LiveBoard
from rollwright.game.turns import planned_action
from rollwright.odds import Effort, scene_odds
from rollwright.rules import load_rules, read_rules
from tests.random_play import seat_everyone, start_line
from tests.support import EVERY_RULES_FILE, new_table, play

SCENES = [
    (rules, name)
    for rules in EVERY_RULES_FILE
    for name, kind in load_rules(rules).rules.scenes.items()
    if not kind.open_ended
]
NO_BUDGET = Effort(0, 20, margin=0.01)


def next_acts(state, scene):
    """What the assumed tactics may do next, all equally likely."""
    due, board = flow.awaited(scene)[0], LiveBoard(state, scene)
    side = scene.sides[due.who]
    action = scene.rules.action_for(planned_action(Character(state, due.who), due.actions), side)
    if action.target != "enemy":
        return [Act(due.who)]
    targets = targets_for(board, due.who, action)
    return [Act(due.who, target=target) for target in (targets if side in scene.kind.sides[1:] else targets[:1])]


def copy_of(state):
    twin = State({subject: dict(thing) for subject, thing in state.things.items()}, dict(state.names), state.head)
    twin.rulebooks = state.rulebooks
    return twin


def position(state):
    """Without what cannot matter to who wins, so that equal positions are met once."""
    skipped = ("round", "leads", "used", "track wounds", "stat for", "target for")
    things = {s: {f: v for f, v in thing.items() if not f.startswith(skipped)} for s, thing in state.things.items()}
    return json.dumps(things, sort_keys=True)


def brute_force(state):
    """The chance of each ending, from `decide` on every face of every roll."""
    moves, states, finished = {}, {position(state): state}, Counter()
    mass = {position(state): 1.0}
    while sum(mass.values()) > 1e-11:
        following = defaultdict(float)
        for key, chance in mass.items():
            if key not in moves:
                assert len(moves) < 600, "this fight is too large for the twin"
                moves[key] = every_move(states[key], states)
            for reached, share in moves[key].items():
                (following if isinstance(reached, str) else finished)[reached] += chance * share
        mass = following
    return finished


def falls_of(pool):
    counts = Counter(map(tuple, map(sorted, itertools.product(range(pool.low, pool.high + 1), repeat=pool.number))))
    return [(faces, count / counts.total()) for faces, count in counts.items()]


def every_move(state, states):
    reached, acts = Counter(), next_acts(state, state.scenes()[0])
    for act in acts:
        pools = prepare(Draft(state, Request(act)), act).dice
        for fall in itertools.product(*map(falls_of, pools)):
            rolled = Act(act.who, target=act.target, faces=[face for faces, _ in fall for face in faces])
            entry = decide(Draft(state, Request(rolled)), rolled)
            if ended := [fact for fact in entry.facts if fact["kind"] == "ended"]:
                key = (ended[0]["ending"], ended[0].get("winner"))
            else:
                after = copy_of(state)
                after.apply(entry)
                states.setdefault(key := position(after), after)
            reached[key] += math.prod(chance for _, chance in fall) / len(acts)
    return reached


def state_of(table):
    with table.held() as held:
        return copy_of(held.state)


def assert_equals_brute_force(table):
    state = state_of(table)
    odds, expected = scene_odds(state.scenes()[0]), brute_force(state)
    assert odds.method == "exact"
    assert {tuple(finish): chance for finish, chance in odds.endings.items()} == pytest.approx(dict(expected), abs=1e-8)


DUELLISTS = ["sheet Ann SPICE=1 hp=3", "sheet Bo hp=2"]
HEROES = ["sheet Ann STR=2", "sheet Bo INT=2", "set Ann hp=1", "set Bo hp=2"]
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
def test_small_fights_equal_a_brute_force_twin(referee, name):
    rules, lines = SMALL_FIGHTS[name]
    assert_equals_brute_force(new_table(referee, rules, *lines))


def small_dice(rules):
    """The same rules on dice small enough to enumerate through `decide`."""
    source = load_rules(rules).source
    return read_rules(source.replace("0-999", "0-5").replace("1d100", "1d12").replace("2d20k", "2d4k"))


@pytest.mark.parametrize(("rules", "scene"), SCENES, ids=lambda value: value.rpartition("/")[2])
def test_every_scene_near_its_end_equals_the_twin(referee, rules, scene):
    rulebook = small_dice(rules)
    table, kind = referee.create("Twin", rulebook), rulebook.rules.scenes[scene]
    seat_everyone(table, rulebook.rules, random.Random(3), ["Ann", "Bo"], spread=0)
    counts = {name: o for name, o in kind.options.items() if type(o.default) is int and o.default > 1}
    options = "".join(f" {name}={min(o.choices or [max(o.min or 0, 2)])}" for name, o in counts.items())
    play(table, f"start {scene} Ann vs Bo{options}")
    for key, track in rulebook.rules.track_by_key.items():
        if track.max and track.reset != "round":
            play(table, f"set Ann Bo {key}={track.min + 1}")
    assert_equals_brute_force(table)


@pytest.mark.parametrize(("rules", "scene"), SCENES, ids=lambda value: value.rpartition("/")[2])
def test_every_scene_agrees_with_random_play_and_with_simulation(referee, rules, scene):
    table, chooser = new_table(referee, rules, "npc Rat x2"), random.Random(5)
    system = load_rules(rules).rules
    seat_everyone(table, system, chooser, ["Ann", "Bo", "Cy"])
    players = ["Ann", "Bo"] if system.scenes[scene].sides else ["Ann", "Bo", "Cy"]
    play(table, start_line(system, scene, players, ["Rat"]))
    for key, track in system.track_by_key.items():
        if track.max and track.reset != "round":
            play(table, f"set party Rat {key}={track.min + 3}")
    start = state_of(table)
    odds, sampled = scene_odds(start.scenes()[0]), scene_odds(start.scenes()[0], NO_BUDGET)
    assert sampled.method == "simulated"
    assert sampled.win == pytest.approx(odds.win, abs=0.035)
    assert sampled.down == pytest.approx(odds.down, abs=0.06)
    assert sampled.length == pytest.approx(odds.length, rel=0.1)

    fights, wins = 40, Counter()
    for _ in range(fights):
        entries, over = [], False
        while not over:
            with table.held() as held:
                act = chooser.choice(next_acts(held.state, held.state.scenes()[0]))
            reply = table.do(act)
            assert reply["ok"], reply["text"]
            entries.append(reply["entry"])
            over = reply["scene"]["over"]
        wins[reply["scene"]["winner"]] += 1
        for _ in entries:
            play(table, "undo")
    for side, chance in odds.win.items():
        assert abs(wins[start.name(side)] - fights * chance) <= 3.5 * math.sqrt(fights * chance * (1 - chance)) + 1
