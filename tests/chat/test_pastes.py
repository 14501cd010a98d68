import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rollwright import limits
from rollwright.referee import GM, PLAYER, SPECTATOR, Referee, Speaker
from rollwright.referee.maintenance import erase_player, export_table, restore_table
from rollwright.referee.uploads import is_chat, paste
from tests.support import new_table, play

PARTY = ["Bram", "Zoë", "Kit", "Aldous", "Merric", "Tamsin", "Isolde", "Corwin", "Fenwick", "Ysolde"]


def chat(*rolls, die="1-20"):
    """Lines from "Bram 9", or with a time "21:04 Bram 9"."""
    lines = []
    for roll in rolls:
        time, _, rest = roll.partition(" ") if roll[0].isdigit() else ("", "", roll)
        who, _, value = rest.rpartition(" ")
        lines.append(f"{f'[{time}] ' * bool(time)}{who} rolls {value} ({die})")
    return "\n".join(lines)


def applied(reply):
    assert reply["ok"], reply["text"]
    return [f"{roll['who']} {' '.join(map(str, roll['faces']))}" for roll in reply["rolls"]]


def reasons(reply):
    return [roll["reason"] for roll in reply["ignored"]]


@pytest.fixture
def table(referee):
    return new_table(referee, "darkmoon", *(f"sheet {name} STR=2" for name in PARTY[:3]), "npc Gnoll x2 hp=9")


@pytest.fixture
def fight(table):
    play(table, "start encounter party vs Gnoll")
    return table


def asked(table, text, **more):
    play(table, "ask check")
    return paste(table, text, **more)


def test_every_roll_left_out_has_its_reason(fight):
    text = "\n".join([chat("Bram 9", "Bram 20", "Passerby 4", "Zoë 25"), chat("Kit 19", die="15-20")])
    reply = paste(fight, text)
    assert applied(reply) == ["Bram 9"] and reply["rolls"][0]["source"] == "chat"
    for reason, word in zip(reasons(reply), ["second try", "not at this table", "No die", "range"], strict=True):
        assert word in reason and reason in reply["text"]
    assert reply["ignored"][0]["line"] == "Bram rolls 20 (1-20)"


def test_a_ten_player_round_takes_one_paste_and_one_message_a_phase(referee):
    sheets = [f"sheet {name} STR=2" for name in PARTY]
    table = new_table(referee, "darkmoon", *sheets, "npc Gnoll x4 hp=37", "start encounter party vs Gnoll")
    attacks = paste(table, chat(*(f"{name} {2 * n + 1}" for n, name in enumerate(PARTY))))
    blows = paste(table, chat("Orla 15", "Orla 3", "Orla 18", "Orla 12"), me="Orla")
    defences = paste(table, chat("Bram 2", "Kit 17", "Aldous 1"))
    assert [len(reply["rolls"]) for reply in (attacks, blows, defences)] == [10, 4, 3]
    assert all(
        len(reply[key]) <= limits.GAME_MESSAGE for reply in (attacks, blows, defences) for key in ("text", "message")
    )
    assert all(name in attacks["message"] for name in PARTY)
    assert "Gnoll 1 loses 7 hp" in attacks["message"] and "30" not in attacks["message"] and "30" in attacks["text"]
    assert blows["message"].endswith("Next: Bram, Kit and Aldous.")
    assert defences["characters"]["Aldous"]["hp"] == 3 and defences["scene"]["round"] == 2


def test_the_gms_name_is_remembered_and_an_enemy_keeps_to_its_plan(fight):
    play(fight, "plan Gnoll 2 attack Bram")
    paste(fight, chat("Bram 1", "Zoë 2", "Kit 3"), me="Orla")
    reply = paste(fight, chat("Orla 15", "Orla 16", "Orla 17"))
    assert applied(reply) == ["Gnoll 1 15", "Gnoll 2 16"] and reply["scene"]["waiting"] == ["Bram"]
    assert "no enemy is awaited" in reasons(reply)[0]


def test_an_owners_second_roll_is_the_pets(fight):
    play(fight, "sheet Kit pet=true")
    reply = paste(fight, chat("Bram 9", "Bram 19", "Zoë 1", "Kit 2", "Kit 19", "Kit 20"))
    assert [roll["action"] for roll in reply["rolls"]] == ["attack"] * 3 + ["pet"]
    assert reply["characters"]["Gnoll 1"]["hp"] == 6 and len(reply["ignored"]) == 2


def test_several_dice_come_one_by_one_or_as_a_sum(referee):
    table = new_table(referee, "knights", "sheet Ann", "sheet Bo", "sheet Cy", "ask check")
    reply = paste(table, chat("Ann 3", "Cy 1", "Ann 4", die="1-6") + "\nBo rolls 9 with 2 x 6-sided dice.")
    assert applied(reply) == ["Ann 3 4", "Bo 9"] and "Only part" in reasons(reply)[0]
    paste(table, chat("Cy 6", die="1-6"))
    assert applied(table.say("apply 1 2")) == ["Cy 1 6"]
    assert "other odds" in asked(table, chat("Ann 8", die="2-12"))["warnings"][0]


def test_names_are_linked_and_never_guessed(referee):
    names = ['"Ann Lee"', '"Ann Roe"', "Bram-Argent", "Kit-Argent", "Kit-MoonGuard", "Mara"]
    table = new_table(referee, "darkmoon", *(f"sheet {name} STR=2" for name in names))
    text = chat("Ann 1", "Kit 2", "Bram 3") + "\n[Knight] ~Mara rolled 4 (from 1 to 20)"
    reply = asked(table, text + "\nRandom! Ann LeeGilgamesh rolls a 5 (out of 20).")
    assert applied(reply) == ["Bram-Argent 3", "Ann Lee 5"]
    assert reasons(reply)[:2] == ["Ann could be Ann Lee or Ann Roe.", "Kit could be Kit-Argent or Kit-MoonGuard."]
    play(table, "link ann to Ann Roe", "link Kit to Kit-Argent", "link ~Mara to Mara")
    assert applied(table.say("apply all")) == ["Ann Roe 1", "Kit-Argent 2", "Mara 4"]
    play(table, "unlink ANN", "retire Mara")
    assert applied(asked(table, chat("Ann 7", "~Mara 8", "Kit 9"))) == ["Kit-Argent 9"]


def test_a_taught_pattern_lasts_until_it_is_untaught(table):
    assert "teach" in asked(table, "Dice: Kit got 3 of 20")["text"] and not is_chat(table, "Dice: Kit got 3 of 20")
    assert "Bram 14 (1-20)" in play(table, "teach Dice: Bram got 14 of 20")["text"]
    assert is_chat(table, "Dice: Kit got 3 of 20") and applied(paste(table, "Dice: Kit got 3 of 20")) == ["Kit 3"]
    play(table, "unteach 1")
    assert applied(paste(table, "Dice: Bram got 4 of 20")) == []


def test_a_listed_roll_is_applied_in_one_step_and_only_once(fight):
    paste(fight, "\n".join([chat("Bram 2", "Bram 18", "Zed 12", "Zed 13"), chat("Kit 19", die="15-20")]))
    amended = play(fight, "apply 1")
    assert applied(amended) == ["Bram 18"] and amended["characters"]["Gnoll 1"]["hp"] == 7
    assert applied(fight.say("apply 2 to Zoë heal Bram")) == ["Zoë 12"]
    assert applied(fight.say("apply 4")) == ["Kit 19"]
    assert "already applied" in fight.say("apply 4")["text"]
    play(fight, "undo")
    assert [roll["number"] for roll in play(fight, "apply")["ignored"]] == [3, 4]
    assert not any(fight.say(line)["ok"] for line in ("apply 3", "apply 99", "apply 3 to Kit rolled 2", "apply Kit"))


@pytest.mark.parametrize("time", ["", "21:04 ", "21:04:07 "])
def test_overlaps_apply_nothing_twice_across_a_restart(database_url, time):
    lines = [time + roll for roll in ("Bram 9", "Zoë 4", "Kit 15", "Bram 3")]
    with Referee(database_url) as referee:
        table = new_table(referee, "darkmoon", *(f"sheet {name} STR=2" for name in PARTY[:3]))
        assert applied(asked(table, chat(*lines[:2]))) == ["Bram 9", "Zoë 4"]
    with Referee(database_url) as referee:
        table = referee.open("Test")
        reply = asked(table, chat(*lines[1:]))
        assert applied(reply) == ["Kit 15", "Bram 3"] and [roll["repeat"] for roll in reply["ignored"]] == [True]
        assert applied(asked(table, chat(*lines))) == []


@pytest.mark.parametrize("time", ["", "21:04:07 "])
def test_a_roll_once_ignored_is_never_applied_by_itself(table, time):
    assert applied(paste(table, chat(f"{time}Bram 9"))) == []
    assert applied(asked(table, chat(f"{time}Bram 9"))) == []
    assert applied(table.say("apply all")) == ["Bram 9"]


@pytest.mark.parametrize("time", ["", "21:04:07 "])
def test_an_undone_paste_can_be_pasted_again_but_an_amended_one_cannot(fight, time):
    text = chat(f"{time}Bram 9", f"{time}Kit 12")
    paste(fight, text)
    paste(fight, text)
    assert play(fight, "undo")["scene"]["waiting"] == PARTY[:3]
    entry = paste(fight, text)["entry"]
    play(fight, f"amend {entry} Kit rolled 3")
    assert applied(asked(fight, text)) == []


def test_a_die_that_merely_repeats_is_applied(table):
    asked(table, chat("Bram 9", "Zoë 4", "Kit 15"))
    assert len(applied(asked(table, chat("Bram 9", "Zoë 5", "Kit 15")))) == 3
    asked(table, chat("21:04:07 Bram 2"))
    assert applied(asked(table, chat("21:04:30 Bram 2"))) == ["Bram 2"]


@pytest.mark.parametrize("time", ["", "21:04 "])
def test_catching_up_from_the_log_leaves_out_what_was_pasted_and_earlier_evenings(table, tmp_path, time):
    asked(table, chat(f"{time}Bram 9", f"{time}Zoë 4"))
    lines = ["1/1 22:00:00.000  Kit rolls 20", "1/8 21:04:01.000  Bram rolls 9", "1/8 21:04:02.000  Zoë rolls 4"]
    lines += ["1/8 23:59:00.000  Bram rolls 7", "1/9 00:01:00.000  Kit rolls 8"]
    (path := tmp_path / "my log.txt").write_text("".join(f"{line} (1-20)\n" for line in lines), encoding="utf-8")
    reply = play(table, "ask check", f'chat "{path}"')
    assert applied(reply) == ["Bram 7", "Kit 8"] and "earlier evening" in reasons(reply)[0]


def test_untimed_pastes_with_random_overlaps_never_apply_a_roll_twice(referee):
    table = new_table(referee, "darkmoon", *(f"sheet {name} STR=2" for name in PARTY))
    chance, stream, held_back = random.Random(3), [], 0
    for _ in range(40):
        fresh = [f"{name} {chance.randint(1, 20)}" for name in chance.sample(PARTY, 10)]
        overlap = stream[len(stream) - min(chance.choice([0, 1, 2, 5, 25]), len(stream)) :]
        stream += fresh
        done = applied(asked(table, chat(*overlap, *fresh)))
        assert set(done) <= set(fresh)
        held_back += len(fresh) - len(done)
    assert held_back <= 8


def test_only_the_gm_reads_chat_and_only_the_keeper_reads_files(fight):
    for role in (PLAYER, SPECTATOR):
        speaker = Speaker(role, fight.admit(role)[0].id)
        replies = [fight.say(line, speaker) for line in ("apply", "link Zed to Bram", "teach")]
        assert {reply["reason"] for reply in [*replies, paste(fight, chat("Bram 9"), speaker)]} == {"role"}
    gm = Speaker(GM, fight.admit(GM)[0].id)
    assert fight.say("chat log.txt", gm)["reason"] == "role"
    assert paste(fight, chat("Bram 9"), gm, request_id="a") == paste(fight, chat("Bram 9"), gm, request_id="a")


def test_with_no_gm_a_paste_needs_the_other_players_agreement(referee):
    table = new_table(referee, "ds20", "sheet Ann", "sheet Bo", "start arm-wrestling Ann Bo")
    ann, bo = (Speaker(PLAYER, play(table, f"invite {name}")["member"]) for name in ("Ann", "Bo"))
    assert "report_dice" in paste(table, chat("Ann 9"), ann)["text"]
    play(table, "option report_dice=true", "link Annie to Ann", speaker=None)
    assert table.say("link Annie to Bo", bo)["reason"] == "role" and table.say("link Bobo to Bo", bo)["ok"]
    assert "Proposed" in paste(table, chat("Annie 9", "Bobo 4"), ann)["text"]
    assert play(table, "accept", speaker=bo)["scene"]["winner"] == "Ann"


def test_proposed_rolls_add_up_and_can_be_pasted_again_once_declined_or_undone(referee):
    table = new_table(
        referee, "ds20", "sheet Ann", "sheet Bo", "sheet Cy", "start arm-wrestling Ann Bo", report_dice=True
    )
    ann, bo, cy = (Speaker(PLAYER, play(table, f"invite {name}")["member"]) for name in ("Ann", "Bo", "Cy"))
    lines = chat("Ann 9", "Bo 4").splitlines()
    for answers in ([("decline", bo)], [("accept", bo), ("undo", ann), ("accept", bo)], []):
        assert all(paste(table, line, cy)["ignored"] == [] for line in lines)
        assert len(paste(table, "\n".join(lines), cy)["ignored"]) == 2
        for line, speaker in answers:
            play(table, line, speaker=speaker)
    assert applied(play(table, "accept", speaker=bo)) == ["Ann 9", "Bo 4"]
    assert all(roll["repeat"] for roll in paste(table, "\n".join(lines), cy)["ignored"])


def test_the_message_for_the_game_keeps_a_secret_check_secret(table):
    play(table, "secret ask check with str")
    reply = paste(table, chat("Bram 9"))
    assert "11" in reply["text"] and "11" not in reply["message"] and "Kit" not in reply["message"]


def test_limits_and_missing_files_are_refused_by_name(table, tmp_path):
    assert "10 MiB" in paste(table, "é" * (limits.UPLOAD_BYTES // 2 + 1))["text"]
    assert "Cannot read" in table.say(f"chat {tmp_path / 'none.txt'}")["text"]
    assert "not a file" in table.say(f"chat {tmp_path}")["text"]
    reply = asked(table, chat(*["Zed 1"] * 3000, "Bram 9"))
    assert applied(reply) == ["Bram 9"] and "latest 2,000" in reply["warnings"][0] and len(reply["text"]) < 2000


def test_links_and_read_lines_travel_with_an_export(referee, table):
    play(table, "link Zed to Kit")
    asked(table, chat("21:04:07 Bram 9"))
    copy = restore_table(referee, export_table(table), "Copy")
    assert applied(asked(copy, chat("21:04:07 Bram 9", "21:04:08 Zed 3"))) == ["Kit 3"]


def test_erasing_a_player_forgets_their_chat(table):
    play(table, "link Brambles to Bram")
    paste(table, chat("Bram 9", "Brambles 3"))
    assert erase_player(table, character="Bram")["ok"]
    assert "Bram" not in str([play(table, "apply"), play(table, "link")])
    assert applied(asked(table, chat("Kit 3"))) == ["Kit 3"]


WORDS = st.sampled_from(
    ["1", "2", "1-9", "all", "to", "Bram", "Gnoll", "gm", "attack", "pet", "who=", "high=0", '"', ":"]
)
LINES = st.tuples(
    st.sampled_from(["apply", "force apply", "link", "unlink", "teach", "unteach", "undo", "chat", "import"]),
    st.lists(WORDS | st.text(max_size=4), max_size=4).map(" ".join),
).map(" ".join)
ROLL = st.builds("{} {}".format, st.sampled_from([*PARTY[:3], "Orla", "You", "21:04 Kit", "Gnoll"]), st.integers(0, 21))


@settings(max_examples=60)
@given(st.lists(LINES | st.lists(ROLL, max_size=12), max_size=10), st.sampled_from([None, "Orla", "Kit", '"', "\0"]))
def test_no_mix_of_pastes_and_chat_lines_faults(referee, steps, me):
    setup = ["sheet Bram STR=2 pet=true", "sheet Zoë STR=2", "sheet Kit STR=2", "npc Gnoll x2 hp=2"]
    table = new_table(referee, "darkmoon", *setup, "start encounter party vs Gnoll")
    for step in steps:
        reply = table.say(step) if isinstance(step, str) else paste(table, chat(*step), me=me)
        assert reply["text"] and reply.get("reason") != "storage", step
        if reply["ok"] and isinstance(step, list):
            assert len(reply["rolls"]) + len(reply["ignored"]) == len(step)
