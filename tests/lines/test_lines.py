import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollwright.lines import KEYWORDS
from rollwright.rules import read_rules
from tests.support import new_table, play

CAST = ["sheet Bram STR=2", 'sheet "Lia Moon" INT=2', "sheet Skip AGI=2", "npc Wolf x2 hp=2"]


@pytest.mark.parametrize(
    ("line", "mention"),
    [
        ("x" * 10_001, "10,000"),
        ("sheet Kit STR=1000001", "1,000,000"),
        ("npc Rat x201", "200"),
        ("npc Rat x0", "from 1"),
        ("give Bram 0 Rose", "from 1"),
        ("sheet " + "N" * 65, "64"),
        ('sheet "Kit STR=2', "never closed"),
        ("sheet Kit\0", "control"),
        ("sheet Kit STR=3", "by 1"),
        ("sheet Kit STR 2", "STR=2"),
        ("sheet party STR=2", "another name"),
        ("Brm check", "Bram"),
        ("Bram chek", "check"),
        ("Bram check with strenght", "Strength"),
        ("Bram 14", "rolled 14"),
        ("roll 20+5", "d20+5"),
        ("stauts", "status"),
        ("set Bram STR=1", "sheet Bram"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_line_is_refused_with_its_cause_and_changes_nothing(referee, dice, line, mention):
    table = new_table(referee, "darkmoon", *CAST)
    reply = table.say(line)
    assert (reply["ok"], dice.drawn, len(table.log())) == (False, 0, len(CAST) + 1)
    assert mention in reply["text"]


@pytest.mark.parametrize(
    ("line", "who", "total"),
    [
        ("lia moon CHECK WITH int rolled 9", "Lia Moon", 11),
        ("Lia check perception rolled 9", "Lia Moon", 11),
        ("“Lia Moon” check rolled 9 with intel + 1", "Lia Moon", 12),
        ("Skip check with agi −1 rolled 9 : ducks: twice", "Skip", 10),
        ("/Bram roll 2d6 rolled [3, 4]", "Bram", 7),
    ],
)
def test_lines_are_read_as_people_type_them(referee, line, who, total):
    (roll,) = play(new_table(referee, "darkmoon", *CAST), line)["rolls"]
    assert (roll["who"], roll["total"]) == (who, total)


def test_a_scene_and_a_table_have_their_limits(referee):
    table = new_table(referee, "darkmoon", "sheet Bram STR=2", "npc Rat x200")
    assert "at most 200" in table.say("start encounter Bram vs Rat")["text"]
    play(table, *["npc Rat x200"] * 23, "npc Rat x199")
    assert "5,000" in table.say("sheet Lia INT=2")["text"]


def test_the_fallen_of_a_mob_make_room_and_the_numbers_carry_on(referee):
    table = new_table(referee, "darkmoon", "npc Rat x30 hp=1", "npc Ogre hp=9", "set Rat Ogre hp=0", "npc Rat x2")
    assert list(play(table, "status")["characters"]) == ["Ogre", "Rat 31", "Rat 32"]
    people = play(table, "set Rat hp=0", "new session", "npc Rat x1", "status")["characters"]
    assert {name: view["hp"] for name, view in people.items()} == {"Ogre": 9, "Rat 32": 0, "Rat 33": 1}


def test_coins_are_given_like_items(referee):
    table = new_table(referee, "knights", "sheet Ash", "sheet Bo", "give party 5 coins")
    people = play(table, "Ash gives 2 coins to Bo")["characters"]
    assert [(view["tracks"]["coins"], view["items"]) for view in people.values()] == [(3, {}), (7, {})]


VOCABULARY = """
    Bram Lia Skip Wolf party vs with rolled from attack heal pet check defend encounter session use buy stow to
    STR hp first winner bonus lasts volume = += - +2 0 1 3 20 x2 d20 50% " "" : , # 99999999999 ² ٣ nan
"""
WORDS = [*(word for word in KEYWORDS if word not in ("chat", "import")), *VOCABULARY.split()]


def test_no_line_crashes_the_referee(referee):
    table = new_table(referee, "darkmoon", *CAST, "start encounter party vs Wolf")

    @settings(max_examples=1500)
    @given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=7))
    def say(words):
        reply = table.say(" ".join(words))
        assert reply["text"]
        assert reply.get("reason") != "storage"
        if reply.get("entry"):
            table.say("undo")

    say()


@pytest.mark.parametrize("scoring", ['on_round = ["score += 1"]', 'on_start = ["actor owes boast"]'])
def test_a_score_is_shown_whichever_effect_keeps_it(referee, scoring):
    rules = f"""
        name = "Tally"
        actions.wait.roll = "1d6"
        actions.boast = {{ roll = "1d6", effects = ["score += 1"] }}
        [scenes.vigil]
        turns = "in-turn"
        actions = ["wait"]
        open_ended = true
        {scoring}
    """
    table = referee.create("Tally", read_rules(rules))
    reply = play(table, "sheet Ash", "sheet Bo", "start vigil Ash Bo", "Ash rolled 3", "Bo rolled 3")
    assert reply["scene"]["score"] == {"Ash": 1, "Bo": 1}
