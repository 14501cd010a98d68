import json
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rollwright.dice import DiceError, fair_dice, parse, roll
from rollwright.rules.formulas import Effect, Formula
from tests.support import ROOT, ScriptedDice

PEER = ROOT.parent / "shared" / "peers" / "bcdice.json"


@pytest.mark.parametrize(
    ("expression", "faces", "shown"),
    [
        ("20", [7], "d20: 7"),
        ("0-999", [0], "0-999: 0"),
        ("2D6 − 1", [3, 4], "2D6 − 1: [3, 4]-1 = 6"),
        ("2d6+1", [9], "2d6+1: 9+1 = 10"),
        ("1d6+1d4+2", [7], "1d6+1d4+2: 7+2 = 9"),
        ("4d6dl", [6, 1, 3, 5], "4d6dl: [6, (1), 3, 5] = 14"),
        ("4d6dh1dl1", [6, 1, 3, 5], "4d6dh1dl1: [(6), (1), 3, 5] = 8"),
        ("2d6!", [6, 2, 6, 1], "2d6!: [6!, 2, 6!, 1] = 15"),
        ("1d6ro1", [1, 1], "1d6ro1: [1>1] = 1"),
        ("1d6rr1rr2", [1, 2, 5], "1d6rr1rr2: [1>2>5] = 5"),
        ("d20+1 dis to hide", [4, 17], "d20+1 dis: [4, (17)]+1 = 5 to hide"),
        ("d20 to hit adv", [4, 17], "d20 adv: [(4), 17] = 17 to hit"),
        ("4dF", [-1, 0, 1, 1], "4dF: [-1, 0, 1, 1] = 1"),
        ("ceil(1d6/2+1d6/2)", [3, 3], "ceil(1d6/2+1d6/2): ceil(3/2+3/2) = 3"),
        ("max(d6, d8)*2", [5, 2], "max(d6, d8)*2: max(5, 2)*2 = 10"),
        ("(1d4)d6", [2, 3, 3], "(1d4)d6: [3, 3] = 6"),
    ],
)
def test_a_roll_shows_its_working(expression, faces, shown):
    assert str(roll(expression, faces)) == shown


@pytest.mark.parametrize(
    ("expression", "mention"),
    [
        ("4d6k3", "kh3"),
        ("2d6r1", "ro1"),
        ("3d6>4", "disagree"),
        ("1d6/0", "zero"),
        ("1d2rr1!", "for ever"),
        ("d20 fire + 2d6", "part of the roll"),
        ("d20 x2", "part of the roll"),
        ("d20 plus 5", "part of the roll"),
        ("d20+str", "not dice"),
        ("20-5", "5-20"),
        ("1001d6", "1,000"),
        ("600d6+600d6", "1,000"),
        ("1000d2!", "explosions"),
        ("d1000001", "1,000,000"),
        ("1+" * 500 + "1", "1,000 characters"),
        ("(" * 51 + "d6" + ")" * 51, "50 deep"),
        ("d6" + "*999999" * 9, "too large"),
    ],
)
def test_what_cannot_be_rolled_is_refused_with_its_cause(expression, mention):
    with pytest.raises(DiceError, match=mention):
        roll(expression)


@pytest.mark.parametrize("faces", [[7, 1], [13], [1, 2, 3], []])
def test_faces_that_the_dice_cannot_show_are_refused(faces):
    with pytest.raises(DiceError):
        roll("2d6", faces)


def test_expressions_at_the_limits_still_roll():
    assert roll("1+" * 498 + "d1").total == 499
    assert roll("(" * 50 + "d1" + ")" * 50).total == 1
    assert roll("ceil(" * 50 + "d1" + ")" * 50).total == 1
    assert roll("-" * 900 + "d1").total == 1
    assert len(roll("1000d1000000").faces) == 1000


def test_every_position_in_a_handful_is_fair():
    handfuls = [fair_dice(3, 1, 6) for _ in range(6000)]
    for position in range(3):
        counts = Counter(faces[position] for faces in handfuls)
        assert sorted(counts) == [1, 2, 3, 4, 5, 6]
        assert all(800 < count < 1200 for count in counts.values())  # seven standard deviations


@pytest.mark.skipif(not PEER.exists(), reason="BCDice's test data is not part of this project")
def test_totals_agree_with_bcdice():
    for case in json.loads(PEER.read_text(encoding="utf-8")):
        assert roll(case["expr"], case["faces"]).total == case["total"], case


PIECES = [
    *"0126d%F!+-*/(), <=.'²−{}",
    "20",
    "kh",
    "dl",
    "ro",
    "rr",
    "k",
    " adv",
    "ceil(",
    "min(",
    "if(",
    " and ",
    "not ",
    "x",
]
soup = st.lists(st.sampled_from(PIECES), max_size=14).map("".join) | st.text(max_size=30)


@settings(max_examples=1500)
@given(soup)
@example("d6+'a'")
def test_any_text_rolls_or_is_refused_and_its_faces_replay(text):
    with suppress(DiceError):
        rolled = parse(text).roll(ScriptedDice())
        assert isinstance(rolled.total, int)
        assert parse(text).report(rolled.faces).total == rolled.total


@settings(max_examples=700)
@given(soup)
def test_any_text_is_a_formula_or_is_refused(text):
    with suppress(DiceError):
        assert Formula(text).text == text
    with suppress(DiceError):
        assert Effect(f"hp -= {text}").key == "hp"
