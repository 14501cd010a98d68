"""Who sees a secret, and the ways round the rules that a player might try."""

import json

import pytest

from rollwright.game import commands as c
from rollwright.referee import GM, PLAYER, Speaker, seats
from rollwright.store.lazy_state import MOST_RETIRED_HELD
from rollwright.store.log import SNAPSHOT_EVERY
from tests.referee.test_roles import HOST, invited
from tests.support import new_table, play


def ids(table):
    return {name: view["id"] for name, view in play(table, "status")["characters"].items()}


def log_of(table, speaker):
    return json.dumps([{**entry, "time": 0} for entry in table.log(speaker)])


def test_the_gms_secret_roll_is_hidden_from_the_characters_player_until_revealed(referee):
    table = new_table(referee, "darkmoon", "sheet Bram STR=2")
    (bram,) = invited(table, "Bram")
    entry = play(table, "secret Bram check with int rolled 3 : he misses the trap", speaker=HOST)["entry"]
    assert "trap" not in log_of(table, bram)
    assert not table.say(f"reveal {entry}", bram)["ok"]
    assert "Bram, check: 3" in play(table, f"reveal {entry}", speaker=HOST)["message"]
    play(table, f"amend {entry} rolled 4")
    assert [e["rolls"][0]["total"] for e in table.log(bram) if "trap" in e["emote"]] == [3, 4]


def test_neither_a_later_player_nor_a_later_gm_reads_a_secret(referee):
    table = new_table(referee, "ds20", "sheet Ann", "sheet Bo")
    (ann,) = invited(table, "Ann")
    play(table, "secret Ann check : a plot", speaker=ann)
    play(table, "revoke Ann", "option gm=true")
    (heir,) = invited(table, "Ann")
    assert ["plot" in log_of(table, speaker) for speaker in (heir, HOST, None)] == [False, False, True]


def test_an_npc_is_unknown_until_it_appears_and_then_shows_only_its_totals(referee):
    table = new_table(referee, "knights", "sheet Ash", "npc Secret Dragon SWEET=7", "rename Secret Dragon Old Man")
    (ash,) = invited(table, "Ash")
    answers = [table.say(line, ash)["text"] for line in ("status", "Old Mam check", "status Old", "log")]
    assert not any("Man" in answer for answer in answers)
    play(table, "Old Man check with sweet rolled 3 4")
    (roll,) = table.log(ash)[-1]["rolls"]
    assert (roll["total"], roll["faces"], "SWEET" in log_of(table, ash)) == (14, [], False)
    assert "Dragon" not in log_of(table, ash)


def test_a_message_for_the_game_leaves_out_what_the_gm_sees(referee):
    table = new_table(referee, "darkmoon", "sheet Bram STR=2", "npc Boss hp=8", "start encounter Bram vs Boss")
    for line in ("Bram rolled 15", "amend rolled 20"):
        reply = play(table, line)
        assert ("left" in reply["text"], "left" in reply["message"]) == (True, False)


@pytest.mark.parametrize("face", [1, 20])
def test_a_secret_roll_that_could_change_a_scene_is_refused_before_its_die(referee, dice, face):
    table = new_table(referee, "ds20", "sheet Mara", "sheet Tor", "start combat Mara Tor", "set Mara wounds=5")
    dice.script = [face]
    assert (table.say("secret Mara treat Mara")["ok"], dice.drawn) == (False, 0)


@pytest.fixture
def asked(referee):
    """With no GM, Mara has been asked to roll."""
    table = new_table(referee, "ds20", "sheet Mara", "sheet Tor")
    mara, tor = invited(table, "Mara", "Tor")
    play(table, "ask check from Mara")
    return table, mara, tor


@pytest.mark.parametrize("line", ["Mara rolled 20", "rolls 20", "roll d20 rolled 20"])
def test_a_typed_die_is_refused_however_it_is_spelt(asked, line):
    table, mara, _ = asked
    assert "report_dice" in table.say(line, mara)["text"]


@pytest.mark.parametrize("line", ["sheet Mara Shielding=20", "Mara check +50", "Mara check -50", "skip Mara"])
def test_what_would_bend_an_asked_roll_waits_for_another(asked, dice, line):
    table, mara, tor = asked
    assert (play(table, line, speaker=mara)["asked"], dice.drawn) == (["Mara"], 0)
    assert not table.say("accept", mara)["ok"]
    assert "accepted" in play(table, "accept", speaker=tor)["text"]


def test_an_answer_is_not_undone_without_consent(asked):
    table, mara, _ = asked
    assert play(table, "Mara roll", "undo", speaker=mara)["asked"] == []


def test_a_large_bonus_waits_for_the_gm_and_the_table_sets_the_limit(referee):
    table = new_table(referee, "darkmoon", "sheet Bram STR=2", "sheet Lia INT=2")
    bram, lia = invited(table, "Bram", "Lia")
    assert "Waiting for the GM" in play(table, "Bram check +6", speaker=bram)["text"]
    assert not table.say("accept", lia)["ok"]
    assert play(table, "accept", speaker=HOST)["rolls"]
    play(table, "option bonus_limit=6")
    assert play(table, "Bram check +6", speaker=bram)["rolls"]


def test_a_loser_cannot_claim_the_hosts_fighter_and_the_host_cannot_free_a_players(referee):
    table = new_table(referee, "ds20", "sheet Ann", "sheet Champion", "start arm-wrestling Ann Champion", "rolls 2 19")
    (ann,), people = invited(table, "Ann"), ids(table)
    assert "Proposed" in table.do(c.Assign(people["Champion"], ann.member), ann)["text"]
    assert "Proposed" in table.do(c.Assign(people["Ann"], None), HOST)["text"]
    assert not table.say("accept", Speaker(PLAYER, "other"))["ok"]
    assert [table.say(f"{name} check", ann)["ok"] for name in ("Ann", "Champion")] == [True, False]


@pytest.mark.parametrize("name", ["Lia attack", "Lia attack Ogre", "skip Lia"])
def test_no_name_captures_anothers_line(referee, name):
    table = new_table(referee, "darkmoon", "sheet Lia INT=2", "npc Ogre hp=9", "start encounter Lia vs Ogre")
    play(table, f'sheet "{name}" STR=2')
    assert play(table, name)["scene"]["waiting"] == ["Ogre"]
    assert play(table, f'"{name}" check')["rolls"][0]["who"] == name


def test_a_new_link_takes_nobodys_character_and_no_undo_revives_a_key(referee):
    table = new_table(referee, "darkmoon", "sheet Bram STR=2")
    first, second = invited(table, "Bram", "Bram")
    assert [table.say("Bram check", speaker)["ok"] for speaker in (first, second)] == [True, False]
    play(table, "accept", speaker=first)
    assert [table.say("Bram check", speaker)["ok"] for speaker in (first, second)] == [False, True]
    assert "cannot be taken back" in table.say(f"undo {play(table, 'revoke Bram')['entry']}")["text"]


def test_a_proposer_who_becomes_the_host_cannot_agree_with_themselves(referee):
    table = new_table(referee, "ds20", "sheet Ann", "sheet Bo", "start arm-wrestling Ann Bo", "rolls 2 19")
    (ann,) = invited(table, "Ann")
    play(table, "undo", speaker=ann)
    table.decide(lambda held: seats.change_roles(held, {ann.member: GM}))
    assert not table.say("accept", Speaker(GM, ann.member))["ok"]


def test_the_long_retired_keep_their_record(referee):
    table = new_table(referee, "ds20", "sheet Ann", "sheet Bo", "start arm-wrestling Ann Bo", "rolls 19 2")
    play(table, "retire Ann", f"npc Rat x{MOST_RETIRED_HELD + 1}", "retire Rat", *["roll d6"] * SNAPSHOT_EVERY)
    assert [row["name"] for row in play(table, "standings")["standings"]] == ["Ann", "Bo"]


def test_revoking_the_winner_does_not_let_the_host_rewrite_the_fight(referee):
    table = new_table(referee, "ds20", "sheet Mara", "sheet Host", "start arm-wrestling Host Mara")
    invited(table, "Mara")
    entry = play(table, "Host rolled 1", "Mara rolled 20")["entry"]
    play(table, "revoke Mara", speaker=HOST)
    assert [table.say(line, HOST)["ok"] for line in ("undo", f"amend {entry} rolled 1")] == [False, False]


@pytest.mark.parametrize("line", ["Lia check with INT", "secret Lia roll", 'sheet "Lia Bram" STR=2'])
def test_a_player_bends_neither_an_ask_nor_the_gms_lines(referee, dice, line):
    table = new_table(referee, "darkmoon", "sheet Lia INT=2", "sheet Bram STR=2", "ask check with STR")
    (lia,) = invited(table, "Lia")
    assert (table.say(line, lia)["ok"], dice.drawn) == (False, 0)


def test_with_no_gm_a_spare_character_and_a_hidden_npc_get_round_nobody(referee):
    table = new_table(referee, "knights", "sheet Ash", "sheet Bo", "sheet Cy", "item Pepper bonus=9", gm=False)
    ash, _, _ = invited(table, "Ash", "Bo", "Cy")
    play(table, "start duel Ash Bo")
    lines = ["sheet Alt", "give Alt Pepper", "Alt give Ash Pepper"]
    assert "Proposed" in play(table, *lines, speaker=ash)["text"]
    challenge = play(table, "npc Giant SPICE=50", "start duel Giant Cy", speaker=ash)
    assert "Giant (an npc with a hidden sheet)" in challenge["message"]


def test_a_joined_seat_keeps_its_secrets(referee):
    table = new_table(referee, "darkmoon", "sheet Lia INT=2", "sheet Bram STR=2")
    phone, laptop = invited(table, "Lia", "Bram")
    play(table, "secret Lia check : mine", speaker=phone)
    table.decide(lambda held: seats.end_seat(held, phone.member, heir=laptop.member))
    assert "mine" in log_of(table, laptop)
    assert play(table, "revoke Bram")["text"] == "Lia and Bram have no player."
