import re
import subprocess
import sys
from collections import Counter
from itertools import product

import pytest

from rollwright.analysis.balance import legal_builds, study
from rollwright.dice import parse
from rollwright.errors import Refusal
from rollwright.odds import dice_odds
from rollwright.referee import GM, Speaker
from rollwright.rules import load_rules, read_rules
from rollwright.views.chances.balance import balance_page
from rollwright.views.chances.charts import odds_chart, rules_chart
from tests.support import EXAMPLES, new_table, play


def party(size):
    return [f"sheet Hero{index} STR=2" for index in range(size)]


def every_total(expression, draws, sides):
    """Roll on every sequence of faces; a roll that needs fewer leaves the rest unread."""
    totals = Counter()
    for faces in product(range(1, sides + 1), repeat=draws):
        stream = iter(faces)
        totals[parse(expression).roll(lambda count, *_, s=stream: [next(s) for _ in range(count)]).total] += 1
    return {total: count / totals.total() for total, count in totals.items()}


@pytest.mark.parametrize(
    "expression",
    [
        "3d4+1",
        "4d4kh3",
        "4d4dl1dh1",
        "2d4ro1",
        "2d4ro1ro2kl1",
        "2d4 adv",
        "d4*d4-d4/2",
        "ceil(d4/d4)",
        "max(d4, 2d4)",
        "-d4",
    ],
)
def test_dice_odds_equal_rolling_every_face(expression):
    odds = dice_odds(expression)
    assert odds.method == "exact"
    assert odds.totals == pytest.approx(every_total(expression, 4, 4))


def test_rerolls_and_explosions_have_their_known_means_and_the_cut_off_is_stated(referee):
    assert dice_odds("d6rr1rr2").mean == pytest.approx(4.5)
    assert dice_odds("2d6!").mean == pytest.approx(8.4)
    reply = play(new_table(referee, "knights"), "odds d6!")
    assert "16 explosions" in reply["text"]
    assert reply["odds"]["at_least"]["7"] == pytest.approx(1 / 6)


def test_dice_too_tangled_are_simulated_and_too_wide_are_refused():
    odds = dice_odds("(1d4)d6")
    assert (odds.method, odds.mean) == ("simulated", pytest.approx(8.75, abs=0.3))
    with pytest.raises(Refusal, match="20,000"):
        dice_odds("1000d1000000")


def test_five_against_thirty_is_exact_outside_a_table_and_simulated_at_one(referee):
    table = new_table(referee, "darkmoon", *party(5), "npc Foe hp=30 STR=9", "start encounter party vs Foe")
    quick = play(table, "odds")["odds"]
    exact = play(table, "odds exact")["odds"]
    assert (exact["method"], quick["method"]) == ("exact", "simulated")
    assert quick["rounds"] == pytest.approx(exact["rounds"], rel=0.05)
    assert table.say("odds exact", Speaker(GM, "gm"))["reason"] == "role"


def test_outcomes_are_listed_from_the_lowest_up(referee):
    outcomes = play(new_table(referee, "darkmoon", *party(1)), "odds Hero0 check with str")["odds"]["outcomes"]
    assert list(outcomes) == ["critical failure", "failure", "success", "critical success"]


def test_ten_against_eight_is_simulated_with_its_margin(referee):
    table = new_table(
        referee, "darkmoon", *party(10), "npc Foe x8 hp=5 STR=9", "set party hp=2", "start encounter party vs Foe"
    )
    reply = play(table, "odds")
    assert 0 < reply["odds"]["margin"] < 0.025
    assert 0.2 < reply["odds"]["win"]["party"] < 0.99
    assert "simulated, ±" in reply["text"]


def test_the_largest_scene_is_refused_or_simulated(referee):
    table = new_table(referee, "darkmoon", *party(60), "npc Foe x140 hp=900", "start encounter party vs Foe")
    reply = table.say("odds")
    assert reply["odds"]["method"] == "simulated" if reply["ok"] else "too large" in reply["text"]


def test_a_fight_that_nobody_can_win_says_so(referee):
    lines = [*party(1), "npc Lamb hp=3 STR=-20", "plan Hero0 heal", "start encounter party vs Lamb"]
    reply = play(new_table(referee, "darkmoon", *lines), "odds")
    assert reply["odds"]["unfinished"] == pytest.approx(1)
    assert "cannot end" in reply["text"]


def test_going_down_counts_those_who_get_up_again(referee):
    lines = [*party(2), "npc Foe hp=9", "set Hero0 hp=0", "plan Hero1 heal Hero0", "start encounter party vs Foe"]
    odds = play(new_table(referee, "darkmoon", *lines), "odds")["odds"]
    assert odds["down"]["Hero0"] == pytest.approx(1)
    assert odds["win"]["party"] > 0.5


def test_a_fighter_who_has_not_chosen_is_assumed_to_use_their_best_skills(referee):
    ann = 'sheet Ann "Thin Blades"=10 Shielding=4 "Dance Arts"=1 "Physical Stat"=40'
    table = new_table(referee, "ds20", ann, "sheet Bo", "start combat Ann Bo")
    assumed = play(table, "odds")["odds"]["win"]
    assert play(table, "plan Ann attack with thin", "plan Ann defend with shield", "odds")["odds"]["win"] == assumed
    assert assumed["Ann"] > 0.7


def test_each_observer_has_odds_of_their_own(referee):
    lines = [
        "sheet Wren",
        "sheet Al",
        'sheet Bea "Perception Training"=6',
        "start sneak Wren vs Al Bea",
        "Wren rolled 12",
    ]
    each = play(new_table(referee, "ds20", *lines), "odds")["odds"]["each"]
    assert (each["Al"]["success"], each["Bea"]["success"]) == pytest.approx((8 / 20, 11 / 20))


@pytest.mark.parametrize(("aim", "key", "wanted"), [("75%", "chance", 0.75), ("6 rounds", "rounds", 6)])
def test_the_tuner_finds_the_closest_hit_points(referee, aim, key, wanted):
    table = new_table(referee, "darkmoon", *party(2), "npc Foe hp=3 STR=4", "start encounter party vs Foe")
    tuning, misses = play(table, f"tune {aim}")["tuning"], []
    for hit_points in (tuning["hp"], tuning["hp"] - 1, tuning["hp"] + 1):
        odds = play(table, f"npc Foe hp={hit_points}", "odds")["odds"]
        misses.append(abs((odds["win"]["party"] if key == "chance" else odds["rounds"]) - wanted))
    assert misses[0] == min(misses)
    assert abs(tuning[key] - wanted) == pytest.approx(misses[0], abs=0.05)


def test_luck_judges_the_dice_that_stand_and_not_the_modifiers(referee):
    lines = [
        f"{who} check with str rolled {face}"
        for who, faces in {"Sad": [2, 3], "Even": [1, 20]}.items()
        for face in faces * 3
    ]
    table = new_table(
        referee, "darkmoon", "sheet Sad STR=5 INT=-3", "sheet Even INT=2", *lines, "Sad check rolled 20", "undo"
    )
    sad, even = play(table, "luck")["luck"]
    assert (sad["rolls"], sad["average"], sad["fair"], even["rank"]) == (6, 2.5, 10.5, pytest.approx(0.5))
    assert "Unlucky" in sad["text"]
    assert "ordinary" in even["text"]


def test_darkmoon_has_850_legal_builds():
    assert len(legal_builds(load_rules("darkmoon").rules, {})) == 850


def test_the_balance_report_ranks_builds_and_stands_alone():
    rulebook = read_rules('extends = "darkmoon"\nname = "<b>$Tiny$</b>"\n[sheet]\nmin = 0\nmax = 2')
    balance = study(rulebook, {})
    (encounter,) = balance.scenes
    assert (encounter.builds[0].sheet["CHA"], encounter.builds[0].sheet["INT"], encounter.builds[-1].sheet["STR"]) == (
        0,
        0,
        0,
    )
    assert encounter.going_first[0] > encounter.going_first[1]
    assert sorted(encounter.win_by_bonus.values()) == list(encounter.win_by_bonus.values())
    page = balance_page(rulebook, balance)
    assert "&lt;b&gt;$Tiny$" in page
    assert "crits=natural" in page
    assert not re.search(r'(src|href)="(?!#)', page)


def test_the_terminal_gives_odds_and_writes_a_report(tmp_path):
    def run(*arguments):
        command = [sys.executable, "-c", "from rollwright.cli import main; main()", *arguments]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=True).stdout

    assert "mean 8.00" in run("odds", "2d6", "+", "1")
    run("balance", "ds20", "--set", "first_to=2")
    assert "Going first" in (tmp_path / "ds20-balance.html").read_text(encoding="utf-8")


def test_charts_keep_names_as_text(referee):
    assert odds_chart({"win": {"$\\oops$": 0.5, "<script>": 0.5}}, "png").startswith(b"\x89PNG")
    assert b"&lt;script&gt;" in odds_chart({"win": {"<script>": 1}}, "svg")
    assert "chance to win" in rules_chart(load_rules(next(path for path in EXAMPLES if path.stem == "tournament")))
