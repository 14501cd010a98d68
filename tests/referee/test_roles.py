"""Who may do what, and who may see what."""

import json
import re

import pytest

from rollwright.game import commands as c
from rollwright.referee import GM, PLAYER, SPECTATOR, Speaker
from tests.support import new_table, play

HOST = Speaker(GM, "host")


def invited(table, *names):
    return [Speaker(PLAYER, play(table, f"invite {name}")["member"]) for name in names]


@pytest.fixture
def fight(referee):
    table = new_table(referee, "darkmoon", "sheet Bram STR=2", "sheet Lia INT=2", "npc Ogre hp=7319 STR=4")
    play(table, "start encounter party vs Ogre")
    return table, *invited(table, "Bram", "Lia")


@pytest.fixture
def duel(referee):
    table = new_table(referee, "ds20", "sheet Ann", "sheet Bo", "sheet Cy", report_dice=True)
    ann, bo, cy = invited(table, "Ann", "Bo", "Cy")
    play(table, "start combat Ann Bo", speaker=ann)
    play(table, "accept", speaker=bo)
    play(table, "Ann attack with thin rolled 9", speaker=ann)
    return table, ann, bo, cy


@pytest.mark.parametrize(
    "line",
    [
        "Lia attack",
        "Bram attack rolled 20",
        "sheet Bram STR=1 INT=1",
        "sheet Lia STR=1 INT=1",
        "set Bram hp=5",
        "undo",
        "amend 5 +1",
        "skip Lia",
        "end",
        "force Bram attack",
        "npc Rat",
        "reveal Ogre",
        "give Bram Sword",
        "rolls 20 20",
        "item Sword bonus=9",
        "invite Lia",
        "revoke Lia",
        "leave Lia",
        "option report_dice=true",
        "new session",
        "retire Lia",
        "import roster.csv",
        "chat log.txt",
        "odds",
        "tune 50%",
        "odds Ogre attack",
        "enemies attack",
        "plan Lia heal",
    ],
)
def test_a_player_cannot_do_what_is_the_gms_or_anothers(fight, dice, line):
    table, bram, _ = fight
    reply = table.say(line, bram)
    assert (reply["ok"], reply["reason"], dice.drawn) == (False, "role", 0)


def test_a_player_acts_plans_and_makes_characters_and_a_spectator_only_reads(fight):
    table, bram, _ = fight
    play(table, "plan Bram attack with agi", "Bram attack : roars", "sheet Pip AGI=2", "Pip check", speaker=bram)
    watcher = Speaker(SPECTATOR, "watcher")
    assert play(table, "log", "status", speaker=watcher)["scene"]["waiting"] == ["Lia"]
    assert [table.say(line, watcher)["ok"] for line in ("roll d20", "sheet Sly AGI=2")] == [False, False]


def test_an_npcs_hit_points_are_in_nothing_that_a_player_gets_until_revealed(fight, dice):
    table, bram, _ = fight
    dice.script = [15]
    play(table, "set Ogre hp-=2", "undo")
    replies = [
        table.say(line, bram) for line in ("Bram attack", "status", "status Ogre", "log", "odds", "odds Bram attack")
    ]
    shown = re.sub(r'"time": [\d.]+', "", json.dumps([replies[:5], table.log(bram)]))
    assert "731" not in shown
    assert "Ogre loses 1 hp" in replies[0]["text"]
    assert replies[5]["odds"]["outcomes"]["success"] == pytest.approx(0.45)
    play(table, "reveal Ogre")
    assert play(table, "status", speaker=bram)["characters"]["Ogre"]["hp"] == 7318


def test_a_secret_roll_reaches_only_the_gm_and_the_roller(fight):
    table, bram, lia = fight
    entry = play(table, "secret Bram check : whispers", speaker=bram)["entry"]
    play(table, f"amend {entry} rolled 13")
    assert "whispers" in json.dumps(table.log(bram))
    assert [entry["rolls"] for entry in table.log(lia, after=entry - 1)] == [[], [], []]
    assert "whispers" not in json.dumps(table.log(lia))
    assert play(table, "luck", speaker=lia)["luck"] == []
    assert "changes a scene" in table.say("secret Bram attack")["text"]


def test_answers_to_a_secret_ask_are_secret(fight):
    table, bram, lia = fight
    play(table, "secret ask check")
    assert play(table, "Bram roll", speaker=bram)["rolls"]
    assert table.log(lia)[-1]["rolls"] == []


def test_a_challenge_needs_every_other_player(referee):
    table = new_table(referee, "ds20", "sheet Ann", "sheet Bo", "sheet Cy")
    ann, bo, cy = invited(table, "Ann", "Bo", "Cy")
    assert play(table, "start contest Ann Bo Cy", speaker=ann)["scene"] is None
    assert not table.say("accept", ann)["ok"]
    assert play(table, "accept", speaker=bo)["scene"] is None
    assert play(table, "accept", speaker=cy)["scene"]["waiting"] == ["Ann", "Bo", "Cy"]


@pytest.mark.parametrize(
    "line", ["undo", "amend rolled 20", "skip Bo", "end", "force Ann attack rolled 20", "give Ann Axe"]
)
def test_with_no_gm_a_correction_waits_for_another_participant(duel, line):
    table, ann, bo, cy = duel
    before = play(table, "status")
    assert "Proposed" in play(table, line, speaker=ann)["text"]
    assert [table.say("agree", speaker)["ok"] for speaker in (ann, cy, HOST)] == [False, False, False]
    waiting = play(table, "status")
    assert (waiting["scene"], waiting["characters"]) == (before["scene"], before["characters"])
    head = table.log()[-1]["entry"]
    play(table, "agree", speaker=bo)
    assert len(table.log(after=head)) > 1
    assert not table.say("agree", bo)["ok"]


def test_with_no_gm_the_creator_has_no_power_over_a_scene(duel):
    table, ann, *_ = duel
    assert not table.say("Ann check", HOST)["ok"]
    assert not play(table, "end", speaker=HOST)["scene"]["over"]
    assert not play(table, "decline", speaker=ann)["scene"]["over"]
    assert play(table, "invite Cy", speaker=HOST)["key"]


def test_a_key_is_shown_once_and_revoking_ends_it(fight):
    table, *_ = fight
    first = table.say("invite Bram", HOST, "request-1")
    assert "key" not in table.say("invite Bram", HOST, "request-1")
    assert table.members.with_key(first["key"]).id == first["member"]
    play(table, "revoke Bram")
    assert table.members.with_key(first["key"]) is None


def test_a_repeated_request_rolls_once_and_gets_the_first_answer(fight, dice):
    table, bram, lia = fight
    first = table.say("Bram check", bram, "tap")
    assert (table.say("Bram check", bram, "tap"), dice.drawn) == (first, 1)
    assert table.say("Lia check", lia, "tap")["entry"] == first["entry"] + 1


def test_only_a_free_character_can_be_claimed(referee):
    table, newcomer = new_table(referee, "knights", "sheet Ash", "sheet Bo", "npc Troll"), Speaker(PLAYER, "new")
    invited(table, "Bo")
    ids = {name: view["id"] for name, view in play(table, "status")["characters"].items()}
    claims = {name: table.do(c.Assign(who, "new"), newcomer)["ok"] for name, who in ids.items()}
    assert claims == {"Ash": True, "Bo": False, "Troll": False}


def test_a_channel_shows_players_its_own_log(referee):
    table = new_table(referee, "knights", "sheet Ash", "sheet Bo")
    play(table, "start duel Ash Bo", "Ash attack : in private", speaker=Speaker(GM, "gm", place="private"))
    assert "in private" in play(table, "log", speaker=Speaker(PLAYER, "ash", place="private"))["text"]
    assert "in private" not in play(table, "log", speaker=Speaker(PLAYER, "other", place="lobby"))["text"]


def test_a_proposal_lapses_when_its_scene_moves_on(duel):
    table, ann, bo, _ = duel
    play(table, "skip Bo", speaker=ann)
    play(table, "Bo defend with shielding rolled 3", speaker=bo)
    assert "lapses" in table.say("accept", bo)["text"]
    assert "Proposed" not in play(table, "status")["text"]


def test_with_no_gm_nobody_picks_their_own_die_or_rewrites_anothers(referee):
    table = new_table(referee, "ds20", "sheet Ann", "sheet Bo")
    ann, bo = invited(table, "Ann", "Bo")
    entry = play(table, "Ann check", "roll d20", speaker=ann)["entry"]
    for line, speaker in (("amend rolled 20", ann), (f"undo {entry}", bo), (f"undo {entry}", ann)):
        assert "Proposed" in play(table, line, speaker=speaker)["text"]


def test_a_proposal_keeps_an_npcs_numbers_hidden(referee):
    table = new_table(referee, "darkmoon", "sheet Bram STR=2", "sheet Lia INT=2", gm=False)
    bram, lia = invited(table, "Bram", "Lia")
    play(table, "npc Dragon hp=7319", "start encounter Lia vs Dragon", speaker=bram)
    play(table, "accept", speaker=lia)
    play(table, "npc Dragon hp=7318", "set Dragon hp=7317", speaker=bram)
    assert "731" not in play(table, "log", speaker=lia)["text"]


def test_a_player_gains_nothing_by_naming_things_first(fight):
    table, bram, _ = fight
    play(table, "Bram stow 9 Potion", speaker=bram)
    assert play(table, "item Potion heal=5 price=50")["characters"]["Bram"]["items"] == {"Potion (keepsake)": 9}
    play(table, "npc Gnoll x2")
    assert not table.say("sheet Gnoll STR=2", bram)["ok"]
