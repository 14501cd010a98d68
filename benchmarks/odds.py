"""Whole-fight odds beside icepool, each fight written as icepool's users would write it."""

import math
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import icepool
import numpy as np

from rollwright.odds import AT_A_TABLE, AT_LEISURE, scene_odds
from rollwright.referee import Referee
from rollwright.rules import load_rules


def die(sides):
    """Never `icepool.d`, which caches."""
    return icepool.Die(range(1, sides + 1))


def combat(first_to, attack, defence):
    lands = [die(20) + attack[turn] > die(20) + defence[1 - turn] for turn in (0, 1)]

    def exchange(ann, bo, turn):
        if max(ann, bo) >= first_to:
            return ann, bo, turn
        return lands[turn].map(lambda hit: (ann + (hit != turn), bo + (hit == turn), 1 - turn))

    end = icepool.Die([(0, 0, 0)]).map(exchange, star=True, repeat=2 * first_to - 1)
    return float(end.map(lambda ann, bo, turn: ann > bo, star=True).probability(True))


def duel(first_to, edge, hit_points):
    margins = (2 @ die(6) + edge - 2 @ die(6)).reroll([0], depth="inf")

    def exchange(state, margin):
        ann, bo, ann_hp, bo_hp = state
        if max(ann, bo) >= first_to or 0 in (ann_hp, bo_hp):
            return state
        return (
            (ann + 1, bo, ann_hp, max(bo_hp - margin, 0))
            if margin > 0
            else (ann, bo + 1, max(ann_hp + margin, 0), bo_hp)
        )

    end = icepool.Die([(0, 0, *hit_points)]).map(exchange, margins, repeat=2 * first_to - 1)
    return float(end.map(lambda ann, bo, ann_hp, bo_hp: bo_hp == 0 or ann >= first_to, star=True).probability(True))


def encounter(heroes, hit_points, strength):
    blows = [(die(20) + hero["STR"]).map(lambda total: 2 if total >= 20 else int(total >= 11)) for hero in heroes]
    wounds = [(die(20) + hero["AGI"]).map(lambda total: 2 if total <= 1 else int(total <= 10)) for hero in heroes]
    harm = [(die(20) + strength >= 11).if_else(wound, 0) for wound in wounds]

    def one_round(foe, *party):
        awake = [index for index, hp in enumerate(party) if hp]
        if not foe or not awake:
            return foe, *party

        def strike_back(dealt):
            if dealt >= foe:
                return 0, *party
            hurt = [
                harm[i].map(lambda n, i=i: (foe - dealt, *party[:i], max(party[i] - n, 0), *party[i + 1 :]))
                for i in awake
            ]
            return icepool.Die(hurt)

        return sum(blows[index] for index in awake).map(strike_back)

    end = icepool.Die([(hit_points, *[5] * len(heroes))]).map(one_round, star=True, repeat="inf")
    return float(end.map(lambda foe, *party: foe == 0, star=True).probability(True))


HEROES = [{"STR": 2, "AGI": 1, "INT": -1}, {"STR": 0, "AGI": -1, "INT": 3}, {"STR": 3, "AGI": -2, "INT": 1}]


def party_lines(size, npc):
    sheets = [" ".join(f"{stat}={value}" for stat, value in HEROES[index % 3].items()) for index in range(size)]
    return [*(f"sheet Hero{index} {sheet}" for index, sheet in enumerate(sheets)), npc, "start encounter party vs Foe"]


def fights():
    plans = [f"plan {who} {plan}" for who in ("Ann", "Bo") for plan in ("attack with thin", "defend with shield")]
    for first_to in (3, 5):
        sheets = ['sheet Ann "Thin Blades"=15 Shielding=4', 'sheet Bo "Thin Blades"=7 Shielding=10']
        lines = [*sheets, *plans, f"start combat Ann Bo first_to={first_to}"]
        yield f"DS20 combat to {first_to}", "ds20", lines, partial(combat, first_to, (8, 4), (2, 5))
    for first_to, hit_points in ((3, (12, 10)), (5, (12, 10)), (3, (20, 18)), (5, (20, 18))):
        sheets = [f"sheet Ann SPICE=1 hp={hit_points[0]}", f"sheet Bo hp={hit_points[1]}"]
        lines = [*sheets, f"start duel Ann Bo first_to={first_to}"]
        yield (
            f"Knights duel to {first_to}, {hit_points[0]} hp",
            "knights",
            lines,
            partial(duel, first_to, 1, hit_points),
        )
    for size, hit_points in ((1, 8), (1, 16), (2, 6), (2, 10), (3, 4), (3, 6)):
        lines = party_lines(size, f"npc Foe hp={hit_points} STR=3")
        yield (
            f"Darkmoon, {size} against {hit_points} hp",
            "darkmoon",
            lines,
            partial(encounter, HEROES[:size], hit_points, 3),
        )


def timed(work, runs):
    """The result, and the best time of up to `runs`; a slow job runs once."""
    best = math.inf
    for _ in range(runs):
        start = time.perf_counter()
        result = work()
        if (best := min(best, time.perf_counter() - start)) > 1:
            break
    return result, best


def scene_of(referee, rules, lines):
    table = referee.create("Benchmark", load_rules(rules), renumber=True)
    for line in lines:
        assert table.say(line)["ok"], line
    with table.held() as held:
        return held.state.scenes()[0]


def main():
    with TemporaryDirectory() as folder, Referee(f"sqlite:///{Path(folder) / 'odds.db'}") as referee:
        print("| Fight | icepool | Rollwright | Ratio |\n|---|--:|--:|--:|")
        ratios = []
        for name, rules, lines, peer in fights():
            scene = scene_of(referee, rules, lines)
            (expected, theirs), (odds, ours) = timed(peer, 5), timed(partial(scene_odds, scene, AT_LEISURE), 5)
            assert abs(odds.win[scene.sides[scene.members[0]]] - expected) < 1e-8, name
            ratios.append((theirs, theirs / ours))
            print(f"| {name} | {theirs * 1000:,.1f} ms | {ours * 1000:.1f} ms | {theirs / ours:,.1f}× |", flush=True)
        slow = [ratio for theirs, ratio in ratios if theirs > 0.02]
        for label, group in (("all fights", [ratio for _, ratio in ratios]), ("icepool over 20 ms", slow)):
            print(f"| Geometric mean, {label} | | | {np.exp(np.log(group).mean()):,.1f}× (worst {min(group):.1f}×) |")
        print("\n| Large fight | Method | Time |\n|---|---|--:|")
        for name, lines, effort in (
            ("5 against 30 hp, outside a table", party_lines(5, "npc Foe hp=30 STR=3"), AT_LEISURE),
            ("3 against 3 of 7 hp, at a table", party_lines(3, "npc Foe x3 hp=7 STR=3"), AT_A_TABLE),
            ("10 against 8 of 22 hp, at a table", party_lines(10, "npc Foe x8 hp=22 STR=3"), AT_A_TABLE),
            (
                "10 wounded against 8 of 7 hp, at a table",
                [*party_lines(10, "npc Foe x8 hp=7 STR=9"), "set party hp=2"],
                AT_A_TABLE,
            ),
            ("10 against 8 of 4 hp, at a table", party_lines(10, "npc Foe x8 hp=4"), AT_A_TABLE),
        ):
            odds, seconds = timed(partial(scene_odds, scene_of(referee, "darkmoon", lines), effort), 1)
            method = f"{odds.method}, ±{odds.margin:.2%}" if odds.margin else odds.method
            print(f"| {name} (wins {odds.win['party']:.0%}) | {method} | {seconds:.2f} s |")


if __name__ == "__main__":
    main()
