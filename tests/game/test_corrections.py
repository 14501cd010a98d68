import pytest

from rollwright.referee import GM, Referee, Speaker
from rollwright.referee.maintenance import erase_player
from rollwright.rules import read_rules
from tests.odds.brute_force import EveryFace, assert_equals_brute_force
from tests.support import new_table, play


@pytest.fixture
def duel(referee):
    return new_table(referee, "knights", "sheet Ash", "sheet Bo", "start duel Ash Bo first=Ash")


def test_an_undone_entry_stays_in_the_log_and_a_second_undo_goes_further_back(duel):
    play(duel, "Ash rolled 9", "Bo rolled 4", "undo")
    assert play(duel, "undo")["scene"]["waiting"] == ["Ash", "Bo"]
    assert [entry["voided"] for entry in duel.log()[-4:]] == [True, True, False, False]


def test_a_roll_of_an_exchange_that_has_been_judged_can_only_be_amended(duel):
    slip = play(duel, "Ash rolled 9")["entry"]
    play(duel, "Ash: grins", "Ash check with salty rolled 7")
    play(duel, "Bo rolled 4")
    assert "Amend it" in duel.say(f"undo {slip}")["text"]
    assert play(duel, "undo", f"undo {slip}")["scene"]["waiting"] == ["Ash", "Bo"]


def test_a_replay_uses_the_sheet_as_it_was(duel):
    slip = play(duel, "Ash attack with spice rolled 9")["entry"]
    play(duel, "Bo rolled 7", "sheet Ash SPICE=5")
    assert play(duel, f"amend {slip} rolled 8")["characters"]["Bo"]["hp"] == 9
    assert play(duel, "Ash rolled 2")["rolls"][0]["total"] == 7


def test_an_entry_is_amended_again_by_its_first_number_and_each_undo_reverts_one(duel):
    slip = play(duel, "Ash rolled 9")["entry"]
    play(duel, "Bo rolled 7")
    lines = [f"amend {slip} rolled 10", f"amend {slip} rolled 11", "undo", "undo", "undo"]
    assert [play(duel, line)["characters"]["Bo"]["hp"] for line in lines] == [7, 6, 7, 8, 10]


def test_rolls_after_an_earlier_end_are_voided_and_listed(duel, dice):
    play(duel, "Ash rolled 12")
    slip = play(duel, "Bo rolled 11")["entry"]
    late = play(duel, "rolls 5 6")["entry"]
    reply = play(duel, f"amend {slip} rolled 2")
    assert (reply["scene"]["ending"], dice.drawn) == ("knockout", 0)
    assert f"Entry {late} no longer applies" in reply["text"]
    assert play(duel, "standings")["standings"][0] == {"name": "Ash", "wins": 1, "losses": 0, "draws": 0}
    assert play(duel, "undo", "standings")["standings"] == []


def test_one_roll_of_a_phase_is_amended_by_name(referee):
    table = new_table(referee, "darkmoon", "sheet Bram STR=2", "sheet Lia INT=2", "npc Ogre hp=9")
    phase = play(table, "start encounter party vs Ogre", "rolls 12 3")["entry"]
    assert "Name one" in table.say(f"amend {phase} +1")["text"]
    assert play(table, f"amend {phase} Lia rolled 20")["characters"]["Ogre"]["hp"] == 6


def test_a_referees_die_is_marked_reported_once_its_face_is_changed(duel, dice):
    dice.script = [3, 4]
    slip = play(duel, "Ash attack")["entry"]
    assert play(duel, f"amend {slip} +1")["rolls"][0]["source"] == "referee"
    assert play(duel, f"amend {slip} rolled 6 6")["rolls"][0]["source"] == "reported"


def test_amend_stops_at_two_hundred_dependents(duel):
    slip = play(duel, "Ash rolled 7")["entry"]
    play(duel, "Bo rolled 7", *["rolls 7 7"] * 199)
    play(duel, f"amend {slip} +0", "rolls 7 7")
    assert "200" in duel.say(f"amend {slip} +1")["text"]


def test_undo_never_makes_two_characters_of_one_name(referee):
    table = new_table(referee, "knights", "sheet Ash")
    retired = play(table, "retire Ash")["entry"]
    play(table, "sheet Ash")
    assert "Rename" in table.say(f"undo {retired}")["text"]


def test_a_running_scene_keeps_its_rules_when_the_tables_change(duel):
    house = 'extends = "knights"\n[scenes.duel]\non_win = ["winner.score += 3"]\n[sheet]\nmin = 1'
    play(duel, "sheet Ash SPICE=0")
    assert "Ash's SPICE is 0" in duel.change_rules(read_rules(house))["warnings"][0]
    assert play(duel, "rolls 9 7")["scene"]["score"]["Ash"] == 1
    assert play(duel, "end", "start duel Ash Bo first=Ash", "rolls 9 7")["scene"]["over"]


def test_a_fight_that_would_have_gone_on_is_called_off_so_that_the_next_one_stands(duel):
    slip = play(duel, "Ash rolled 12", "Bo rolled 2")["entry"]
    play(duel, "start duel Ash Bo first=Ash", "Ash rolled 2", "Bo rolled 9")
    reply = play(duel, f"amend {slip} rolled 12")
    assert (reply["scene"]["ending"], "is called off" in reply["text"]) == ("called off", True)
    assert play(duel, "status Ash")["scene"]["score"] == {"Ash": 0, "Bo": 1}


@pytest.fixture
def fight(referee):
    cast = ["sheet Bram STR=2", "sheet Lia INT=2", "npc Orc hp=2", "npc Elf hp=5"]
    return new_table(referee, "darkmoon", *cast, "start encounter party vs Orc Elf")


def test_undoing_an_amendment_leaves_void_what_was_undone_since(fight):
    slip = play(fight, "Bram attack Elf rolled 15")["entry"]
    other = play(fight, "Lia attack Elf rolled 20")["entry"]
    reply = play(fight, f"amend {slip} rolled 3", f"undo {other}", "undo")
    assert (reply["characters"]["Elf"]["hp"], reply["scene"]["waiting"]) == (4, ["Lia"])


def test_the_passes_that_still_apply_are_replayed(fight):
    slip = play(fight, "skip Lia", "Bram attack Orc rolled 15")["entry"]
    play(fight, "skip Orc Elf", "Bram attack Elf rolled 15")
    assert play(fight, f"amend {slip} rolled 20")["characters"]["Elf"]["hp"] == 4


@pytest.mark.parametrize(("line", "mention"), [("set Bram hp=0", "incapacitated"), ("leave Orc", "left")])
def test_a_pet_needs_its_owner_awake_and_its_target_there(fight, line, mention):
    play(fight, "Bram attack Orc rolled 3", line)
    assert mention in fight.say("Bram pet rolled 20")["text"]


def test_a_knockout_in_mid_exchange_scores_no_hit(duel):
    scene = play(duel, "Ash rolled 2", "set Bo hp=0")["scene"]
    assert (scene["ending"], scene["score"]) == ("knockout", {"Ash": 0, "Bo": 0})


def test_an_undo_that_would_lose_a_later_roll_is_refused(fight):
    blow = play(fight, "rolls 2 2", "Orc attack Bram rolled 15")["entry"]
    defence = play(fight, "Elf attack Lia rolled 2", "Bram rolled 3")["entry"]
    assert f"entry {defence} depends" in fight.say(f"undo {blow}")["text"]


def test_a_blow_at_someone_who_would_already_be_down_goes_to_the_next(fight):
    slip = play(fight, "Bram attack Orc rolled 3")["entry"]
    play(fight, "Lia attack Orc rolled 15")
    people = play(fight, f"amend {slip} rolled 20")["characters"]
    assert (people["Orc"]["hp"], people["Elf"]["hp"]) == (0, 4)


def test_a_character_made_later_survives_the_return_of_their_namesake(referee):
    table = new_table(referee, "darkmoon", "sheet Ann STR=2", "npc Wolf hp=1", "start encounter Ann vs Wolf")
    kill = play(table, "Ann rolled 15")["entry"]
    play(table, "retire Wolf", "npc Wolf hp=6", f"amend {kill} rolled 2")
    assert {name: view["hp"] for name, view in play(table, "status")["characters"].items()} == {"Ann": 5, "Wolf": 6}


def test_one_who_asks_first_is_shown_the_rolls_that_would_be_voided(fight):
    careful = Speaker(GM, "gm", asks_first=True)
    blow = play(fight, "rolls 2 2", "Orc attack Bram rolled 15")["entry"]
    play(fight, "Elf attack Lia rolled 2", "Bram rolled 3")
    assert "Proposed" not in play(fight, f"amend {blow} +1", speaker=careful)["text"]
    asked = play(fight, f"amend {blow} rolled 2", speaker=careful)
    assert ("That would void Bram's defend of 3" in asked["text"], asked["characters"]["Bram"]["hp"]) == (True, 4)
    assert play(fight, "accept", speaker=careful)["characters"]["Bram"]["hp"] == 5


@pytest.mark.parametrize("line", ["undo", "undo {slip}", "amend {slip} rolled 15"])
def test_no_correction_brings_an_erased_player_back_into_a_fight(fight, line):
    slip = play(fight, "Bram attack Elf rolled 3")["entry"]
    assert erase_player(fight, character="Lia")["ok"]
    play(fight, line.format(slip=slip))
    scene = play(fight, "status Bram")["scene"]
    assert scene["members"] == ["Bram", "Orc", "Elf"]
    assert set(scene["waiting"]) <= set(scene["members"])


def test_a_late_defence_counts_in_the_odds(sqlite_url):
    dice = EveryFace()
    with Referee(sqlite_url, dice) as other:
        lines = ["sheet Ann STR=2", "npc Rat hp=1", "set Ann hp=2", "start encounter Ann vs Rat first=enemy"]
        table = new_table(other, "darkmoon", *lines, "Rat rolled 15", "force skip Ann")
        assert_equals_brute_force(table, dice)


@pytest.mark.parametrize(("which", "real_roller"), [(0, "Bo"), (1, "Ash")])
def test_two_rolls_that_were_mixed_up_change_places_and_no_other_exchange_moves(duel, which, real_roller):
    mixed = [play(duel, line)["entry"] for line in ("Ash rolled 9", "Bo rolled 6")]
    play(duel, "Ash rolled 3", "Bo rolled 4", "Ash rolled 10", "Bo rolled 9")
    reply = play(duel, f"amend {mixed[which]} by {real_roller}")
    assert [reply["characters"][name]["hp"] for name in ("Ash", "Bo")] == [6, 9]


def test_two_rolls_of_one_line_change_places(duel):
    entry = play(duel, "rolls 9 6")["entry"]
    assert play(duel, f"amend {entry} Ash by Bo")["characters"]["Ash"]["hp"] == 7
