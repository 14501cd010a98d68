"""Whole-fight odds: exact beside Storm and icepool, simulated beside NumPy by hand, and at the limits."""

import json
import math
import statistics
import subprocess
import sys
import time
import tracemalloc
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.peers import prism, with_icepool, with_numpy
from rollwright.odds import AT_A_TABLE, AT_LEISURE, Effort, scene_odds
from rollwright.odds.effort import trials_for
from rollwright.referee import Referee
from rollwright.rules import load_rules

HEROES = [{"STR": 2, "AGI": 1, "INT": -1}, {"STR": 0, "AGI": -1, "INT": 3}, {"STR": 3, "AGI": -2, "INT": 1}]
EXAMPLES = Path(__file__).parent.parent / "examples"
# Storm lives in an environment of its own. -P keeps the peers' folder off its path.
_STORM = ["uv", "run", "--quiet", "--isolated", "--no-project", "--python", sys.executable, "--with", "stormpy"]
_STORM += ["python", "-P", str(Path(__file__).with_name("peers") / "storm.py")]
_ENCOUNTERS = [(1, 8), (1, 16), (2, 6), (2, 10), (3, 6), (3, 20), (4, 10), (4, 20), (5, 15), (5, 30)]
# icepool takes minutes over the larger ones.
_FOR_ICEPOOL = _ENCOUNTERS[:3]


def heroes(size):
    return [HEROES[index % len(HEROES)] for index in range(size)]


def party_lines(size, npc):
    sheets = [" ".join(f"{stat}={value}" for stat, value in hero.items()) for hero in heroes(size)]
    return [*(f"sheet Hero{index} {sheet}" for index, sheet in enumerate(sheets)), npc, "start encounter party vs Foe"]


def encounters(sizes):
    """Each fight is its name, rules, table lines, and the name and arguments of the peers' function for it."""
    for size, hit_points in sizes:
        lines = party_lines(size, f"npc Foe hp={hit_points} STR=3")
        yield f"Darkmoon, {size} against {hit_points} hp", "darkmoon", lines, "encounter", (heroes(size), hit_points, 3)


def duels():
    plans = [f"plan {who} {plan}" for who in ("Ann", "Bo") for plan in ("attack with thin", "defend with shield")]
    sheets = ['sheet Ann "Thin Blades"=15 Shielding=4', 'sheet Bo "Thin Blades"=7 Shielding=10']
    lines = [*sheets, *plans, "start combat Ann Bo first_to=5"]
    yield "DS20 combat to 5", "ds20", lines, "combat", (5, (8, 4), (2, 5))
    for first_to, ann, bo in ((3, 12, 10), (5, 20, 18)):
        lines = [f"sheet Ann SPICE=1 hp={ann}", f"sheet Bo hp={bo}", f"start duel Ann Bo first_to={first_to}"]
        yield f"Knights duel to {first_to}, {ann} hp", "knights", lines, "duel", (first_to, 1, (ann, bo))


def timed(work, runs=9):
    """The result, and the best time of up to `runs`; a slow job runs once."""
    best = math.inf
    for _ in range(runs):
        start = time.perf_counter()
        result = work()
        if (best := min(best, time.perf_counter() - start)) > 1:
            break
    return result, best


def table_of(referee, rules, lines):
    table = referee.create("Benchmark", load_rules(rules), renumber=True)
    for line in lines:
        assert table.say(line)["ok"], line
    return table


def scene_of(referee, rules, lines):
    with table_of(referee, rules, lines).held() as held:
        return held.state.scenes()[0]


def compare(referee, peer_name, fights, peer):
    print(f"\n| Fight | {peer_name} | Rollwright | Ratio |\n|---|--:|--:|--:|")
    ratios = []
    for name, rules, lines, function, arguments in fights:
        scene = scene_of(referee, rules, lines)
        expected, theirs = peer(function, arguments)
        odds, ours = timed(partial(scene_odds, scene, AT_LEISURE))
        assert odds.method == "exact", name
        assert abs(odds.win[scene.sides[scene.members[0]]] - expected) < 1e-5, name
        ratios.append(theirs / ours)
        print(f"| {name} | {theirs * 1000:,.1f} ms | {ours * 1000:,.1f} ms | {theirs / ours:,.1f}× |", flush=True)
    print(f"| Geometric mean | | | {statistics.geometric_mean(ratios):,.1f}× (worst {min(ratios):.1f}×) |")


def beside_storm(referee, folder):
    with subprocess.Popen(_STORM, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as storm:

        def peer(function, arguments):
            (model := folder / "fight.pm").write_text(getattr(prism, function)(*arguments), encoding="utf-8")
            print(model, file=storm.stdin, flush=True)
            return next(json.loads(line) for line in storm.stdout if line.startswith("["))

        compare(referee, "Storm", encounters(_ENCOUNTERS), peer)
        compare(referee, "Storm", duels(), peer)


def beside_icepool(referee):
    def peer(function, arguments):
        return timed(partial(getattr(with_icepool, function), *arguments))

    compare(referee, "icepool", [*encounters(_FOR_ICEPOOL), *duels()], peer)


def beside_numpy(referee):
    print("\n| Ten against eight | NumPy by hand | Rollwright | Slower by |\n|---|--:|--:|--:|")
    for hit_points, strength in ((22, 3), (14, 9)):
        scene = scene_of(referee, "darkmoon", party_lines(10, f"npc Foe x8 hp={hit_points} STR={strength}"))
        odds, ours = timed(partial(scene_odds, scene, Effort(0, 60)), 3)
        fights = trials_for(0.5, AT_A_TABLE.margin)
        expected, theirs = timed(partial(with_numpy.encounter, heroes(10), 8, hit_points, strength, fights), 5)
        assert abs(odds.win["party"] - expected) < 0.02
        rates = fights / theirs, odds.trials / ours
        shown = " | ".join(f"{rate:,.0f} fights/s" for rate in rates)
        print(f"| {hit_points} hp each (wins {expected:.0%}) | {shown} | {rates[0] / rates[1]:.1f}× |", flush=True)


def large_scenes():
    for size, foes, hit_points in ((3, 3, 7), (5, 1, 30), (10, 8, 22), (30, 30, 9), (60, 60, 9), (100, 100, 9)):
        lines = party_lines(size, f"npc Foe x{foes} hp={hit_points} STR=3")
        yield f"{size} against {foes} of {hit_points} hp", "darkmoon", lines, "odds"
    yield "60 against 60, tuned", "darkmoon", party_lines(60, "npc Foe x60 hp=9 STR=3"), "tune 75%"
    yield "One against a million hp", "darkmoon", party_lines(1, "npc Foe hp=1000000 STR=-20"), "odds"
    lines = ["sheet Ann", "sheet Bo", "start deathroll Ann Bo stake=10000"]
    yield "A deathroll from 10,000", str(EXAMPLES / "deathroll.toml"), lines, "odds"


def at_the_limits(referee):
    print("\n| At a table | Method | Time | Memory |\n|---|---|--:|--:|")
    for name, rules, lines, question in large_scenes():
        table = table_of(referee, rules, lines)
        reply, seconds = timed(partial(table.say, question), 1)
        assert reply["ok"], reply["text"]
        tracemalloc.start()
        table.say(question)
        megabytes = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        odds = reply.get("odds") or {"method": "tuned"}
        method = f"{odds['method']}, ±{max(odds['margin'], 0.001):.1%}" if odds.get("margin") else odds["method"]
        print(f"| {name} | {method} | {seconds:.2f} s | {megabytes:.0f} MB |", flush=True)


def main():
    with TemporaryDirectory() as folder, Referee(f"sqlite:///{Path(folder) / 'odds.db'}") as referee:
        beside_storm(referee, Path(folder))
        beside_icepool(referee)
        beside_numpy(referee)
        at_the_limits(referee)


if __name__ == "__main__":
    main()
