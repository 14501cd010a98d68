"""Set-up, characters, rolls, the GM's tools and the pouch."""

import pytest

from rollwright.rules import bundled
from tests.discord_bot.club import field, labels, words

pytestmark = pytest.mark.asyncio
SPICE = "Attack with SPICE"


async def suggested(club, user, command, option, typed="", **filled):
    return [choice["value"] for choice in await user.autocomplete(club.hall, command, option, typed, **filled)]


async def test_before_setup_every_command_says_what_to_do(club):
    assert "/setup" in await club.refused(club.ann, "roll", dice="d20")
    assert "/setup" in await club.refused(club.ann, "help")
    assert await suggested(club, club.ann, "check", "stat") == []
    assert await suggested(club, club.admin, "setup", "system", "kni") == ["knights"]
    assert "darkmoon, ds20, knights or raid" in await club.refused(club.admin, "setup")
    assert "no rule system" in await club.refused(club.admin, "setup", system="../../pyproject.toml")


async def test_setup_is_refused_to_a_player_even_where_the_server_has_opened_it_to_all(club):
    setup = next(command for command in await club.bot.tree.fetch_commands() if command.name == "setup")
    club.guild.set_command_permissions(setup, {club.ann: True})
    assert "manage the server" in await club.refused(club.ann, "setup", system="knights")


async def test_a_faulty_rules_file_is_explained_and_changes_nothing(club):
    await club.set_up("knights")
    source = bundled("knights").source.replace('roll = "2d6 + stat"', 'roll = "2d6 + stet"', 1)
    answer = await club.refused(club.admin, "setup", file=("ours.toml", source.encode()))
    assert "stet" in answer and "Line " in answer
    assert "UTF-8" in await club.refused(club.admin, "setup", file=("ours.toml", b"\xff\xfe\x00"))


async def test_setup_again_changes_rules_and_options_and_keeps_the_rest(club):
    await club.set_up("ds20")
    assert "is a GM" in words(await club.slash(club.admin, "setup", system="darkmoon"))
    await club.do(club.ann, "sheet", character="Lia", values="INT=2")
    answer = words(await club.slash(club.admin, "setup", options="crits=natural"))
    assert "crits=natural" in answer and club.gm_role.mention in answer
    assert "Lia" in words(await club.slash(club.ann, "status"))


async def test_autocomplete_comes_from_the_servers_own_rules(club):
    await club.knights()
    assert await suggested(club, club.ann, "act", "action") == ["check", "attack"]
    assert (await suggested(club, club.ann, "act", "stat", action="attack"))[:2] == ["SPICE", "BITTER"]
    assert await suggested(club, club.ann, "check", "stat", "stea") == ["stealth"]
    assert await suggested(club, club.gm, "start", "who", "Mara, t") == ["Mara, Tor", "Mara, party"]
    assert await suggested(club, club.gm, "start", "scene") == ["duel"]
    assert "Mara attack" in [line.strip() for line in await suggested(club, club.ann, "line", "line", "Mara att")]


async def test_a_sheet_is_made_and_edited_in_a_form_that_outlives_a_restart(club):
    await club.set_up("darkmoon")
    form = await club.slash(club.ann, "sheet", character="Lia | the Red")
    await club.restart()
    wrong = await club.ann.submit_modal(form, {"=STR": "3", "=INT": "0"})
    assert "must add up to +2" in words(wrong) and wrong.response.ephemeral
    form = await club.slash(club.ann, "sheet", character="Lia | the Red")
    assert "STR 3, INT -1" in words(await club.ann.submit_modal(form, {"=STR": "3", "=INT": "-1", "=AGI": "0"}))
    assert field(await club.slash(club.ann, "sheet"), "=STR")["value"] == "3"
    assert "not your character" in await club.refused(club.bob, "sheet", character="Lia | the Red")


async def test_a_role_is_a_word_in_the_sheet_form(club):
    await club.set_up("raid")
    form = await club.slash(club.ann, "sheet", character="Mara")
    assert field(form, "=role")["value"] == "striker"
    assert "hp 12, Power 1, role tank" in words(await club.ann.submit_modal(form, {"=role": "tank", "=Power": "1"}))
    assert field(await club.slash(club.ann, "sheet"), "=role")["value"] == "tank"


async def test_a_long_list_of_skills_is_one_box(club):
    await club.set_up("ds20")
    form = await club.slash(club.ann, "sheet", character="Mara")
    typed = field(form, "values")["value"].replace("Thin Blades=0", "Thin Blades=11") + "\nGoat Herding=4"
    answer = words(await club.ann.submit_modal(form, {"values": typed}))
    assert "Mara is at the table: Thin Blades 11, Goat Herding 4." in answer


async def test_the_active_character_is_remembered_for_each_channel(club):
    await club.set_up()
    inn, yard = club.guild.create_text_channel("inn"), club.guild.create_text_channel("yard")
    await club.do(club.ann, "sheet", character="Mara", values="SPICE=1")
    await club.do(club.ann, "sheet", inn, character="Wren", values="TART=1")
    await club.restart()
    assert "Mara, check" in words(await club.do(club.ann, "check"))
    assert "Wren, check" in words(await club.do(club.ann, "check", await club.thread(inn)))
    assert "Mara or Wren" in await club.refused(club.ann, "check", yard)
    await club.slash(club.ann, "play", character="Wren")
    assert "Wren, check" in words(await club.do(club.ann, "check"))
    assert "not your character" in await club.refused(club.bob, "check", character="Wren")
    assert "not your character" in await club.refused(club.bob, "play", character="Wren")
    assert "Wren, check" in words(await club.do(club.gm, "check", character="Wren"))


async def test_an_imported_roster_is_claimed_assigned_and_exported(club):
    await club.set_up()
    roster = ("knights.csv", b"Name,SPICE,BITTER\nMara,2,1\nTor,1,0\n")
    assert "Only the GM" in await club.refused(club.ann, "import", file=roster)
    assert "Tor" in words(await club.do(club.gm, "import", file=roster))
    await club.do(club.ann, "play", character="Mara")
    await club.do(club.gm, "assign", character="Tor", player=club.bob)
    await club.do(club.bob, "rename", name="Torvald")
    assert "Torvald, check" in words(await club.do(club.bob, "check"))
    sheets = (await club.slash(club.ann, "export")).response.attachments[0]
    assert b"Torvald" in await sheets.read()
    await club.do(club.ann, "retire", who="Mara")
    assert "no character here" in await club.refused(club.ann, "check")


async def test_a_roll_shows_who_the_arithmetic_the_outcome_and_the_emote(club):
    await club.set_up()
    await club.do(club.ann, "sheet", character="Mara", values="SALTY=2")
    club.dice.script += [3, 4]
    shown = words(await club.do(club.ann, "check", stat="stealth", emote="She creeps on."))
    assert shown.startswith("> She creeps on.\nMara, check: ") and "+2 SALTY = 9, partial success" in shown
    club.dice.script += [17]
    assert "Mara rolls d20+1: 17+1 = 18" in words(await club.do(club.ann, "roll", dice="d20+1"))
    assert "d6" in words(await club.do(club.cy, "roll", dice="d6"))
    assert "leave out rolled" in await club.refused(club.ann, "act", action="check", rolled="6 6")


async def test_a_refusal_hands_back_the_emote(club):
    await club.knights()
    assert "An hour of writing." in await club.refused(club.ann, "check", stat="zzz", emote="An hour of writing.")


async def test_a_secret_roll_reaches_only_the_roller_and_the_gm(club):
    await club.knights()
    club.dice.script += [777]
    answer = await club.do(club.ann, "roll", dice="d1000", secret=True, emote="Pockets the key.")
    assert "777" in answer.followups[0].content and answer.followups[0].ephemeral
    assert "777" in words(await club.gm.click(answer.response, label="Show me"))
    assert "only whoever rolled it" in words(await club.bob.click(answer.response, label="Show me"))
    for command, options in (("recap", {}), ("line", {"line": "log"})):
        await club.slash(club.gm, command, **options)
        await club.slash(club.bob, command, **options)
    seen = "".join(message.content for message in club.hall.history(viewer=club.bob))
    assert "777" not in seen and "Pockets" not in seen
    await club.do(club.gm, "end")
    assert "777" not in str(await club.bob.autocomplete(club.hall, "undo", "entry", ""))


async def test_hidden_hit_points_stay_with_the_gm(club):
    await club.darkmoon(hp=4321)
    club.dice.script.append(15)
    answer = await club.do(club.gm, "act", action="attack", character="Lia")
    assert "4320 left" in answer.followups[0].content
    await club.do(club.gm, "status", share=True)
    await club.do(club.gm, "recap")
    await club.slash(club.gm, "odds", share=True)
    assert "432" not in club.public_words() and "%" not in club.public_words()
    assert "not your character" in await club.refused(club.ann, "sheet", character="Gnoll 1")
    await club.do(club.gm, "line", line="reveal Gnoll")
    assert "4320/4321 hp" in club.card().embeds[0].description


async def test_odds_defer_first_and_bring_a_chart(club):
    await club.knights()
    for options in ({}, {"dice": "2d6"}, {"stat": "SPICE", "share": True}):
        mark = club.mark
        answer = await club.slash(club.ann, "odds", **options)
        assert club.env.http_requests[mark].json["type"] == 5 and "%" in words(answer)
        assert answer.response.ephemeral != options.get("share", False)
        assert (await answer.response.attachments[0].read()).startswith(b"\x89PNG")


async def test_help_and_the_rules_card_are_the_servers_own(club):
    await club.set_up("darkmoon")
    assert "encounter" in words(await club.slash(club.ann, "help"))
    assert "critical success" in words(await club.slash(club.ann, "rules"))


async def test_a_group_check_has_one_card_until_all_have_rolled(club):
    await club.seat_two("knights", "SALTY=2", "SALTY=1")
    mark = club.mark
    await club.do(club.gm, "ask", stat="perception")
    first = club.card()
    assert set(club.pinged(mark)) == {club.ann.id, club.bob.id}
    assert "+2 SALTY" in words(await club.press(club.ann, "Roll"))
    assert len(club.cards()) == 1 and "Mara" not in club.card().embeds[0].description
    assert "+1 SALTY" in words(await club.do(club.bob, "roll"))
    assert not club.cards()
    await club.do(club.gm, "ask", stat="TART", secret=True)
    assert "out of date" in words(await club.press_again(club.bob, first, "Roll"))
    assert "Tor, check" in words(await club.press(club.bob, "Roll"))
    assert "TART" not in club.public_words().partition("secret")[2]


async def test_undo_and_amend_put_the_card_right(club):
    await club.knights()
    await club.press(club.ann, SPICE, None, 4, 4)
    await club.press(club.bob, SPICE, None, 3, 4)
    latest = (await club.gm.autocomplete(club.hall, "amend", "entry", "Mara, attack"))[0]["value"]
    await club.do(club.gm, "amend", entry=latest, stat="BITTER")
    assert "9/10 hp" in club.card().embeds[0].description
    undo = next(label for label in labels(club.card()) if label.startswith("Undo"))
    assert "Only the GM" in words(await club.press(club.ann, undo))
    card = club.card()
    await club.press(club.gm, undo)
    assert "8/10 hp" in club.card().embeds[0].description
    assert "already void" in words(await club.press_again(club.gm, card, undo))
    await club.do(club.gm, "undo")
    assert "Tor** · score 0, 10/10 hp" in club.card().embeds[0].description
    assert "which entry" in await club.refused(club.gm, "undo", club.guild.create_text_channel("inn"))


async def test_with_no_gm_an_undo_waits_for_the_other_player(club):
    await club.seat_two("ds20", "Physical Stat=20", "Physical Stat=20")
    await club.do(club.ann, "challenge", against="Tor", scene="arm-wrestling")
    await club.press(club.bob, "Accept")
    await club.press(club.ann, "Wrestle")
    await club.do(club.ann, "undo")
    assert "someone else" in words(await club.press(club.gm, "Accept"))
    assert "is undone" in words(await club.press(club.bob, "Accept"))
    assert len(club.cards()) == 1 and "**Mara**" in club.card().embeds[0].description


async def test_a_challenge_is_only_the_opponents_to_accept(club):
    await club.set_up()
    await club.do(club.gm, "sheet", character="Mara", values="SPICE=1")
    await club.do(club.bob, "sheet", character="Tor", values="SPICE=1")
    mark = club.mark
    await club.do(club.gm, "challenge", against="Tor")
    assert club.pinged(mark) == [club.bob.id]
    assert "someone else" in words(await club.press(club.cy, "Accept"))
    assert "declined" in words(await club.press(club.bob, "Decline")) and not club.cards()


async def test_latecomers_the_absent_and_leavers(club):
    await club.darkmoon()
    await club.do(club.cy, "sheet", character="Ivy", values="CHA=2")
    await club.do(club.gm, "join", who="Ivy")
    await club.do(club.gm, "skip", who="Lia")
    await club.do(club.bob, "leave")
    assert club.table.say("status Ivy")["scene"]["waiting"] == ["Ivy"]
    assert "the party wins" in words(await club.do(club.gm, "end", winner="party"))


async def test_two_duels_share_a_channel(club):
    await club.knights()
    await club.do(club.cy, "sheet", character="Ivy", values="SPICE=1")
    assert (await club.slash(club.gm, "npc", name="Dummy")).response.ephemeral
    assert "Dummy" not in words(await club.slash(club.cy, "status"))
    await club.do(club.gm, "line", line="Dummy: creaks")
    await club.do(club.cy, "challenge", against="Dummy")
    await club.press(club.gm, "Accept")
    assert "Mara, attack" in words(await club.do(club.ann, "roll"))
    assert "Ivy, attack" in words(await club.do(club.cy, "roll"))
    assert "Dummy, attack" in words(await club.press(club.gm, SPICE))
    assert len(club.cards()) == 2


async def test_an_item_is_bought_given_approved_once_and_counts(club):
    await club.knights()
    await club.do(club.gm, "item", item="Hot Pepper", values="bonus=2 price=3")
    await club.do(club.gm, "set", who="Tor", values="coins=9")
    await club.bob.select((await club.slash(club.bob, "shop")).response, ["Hot Pepper"])
    await club.do(club.bob, "buy", item="hot pepper", count=2)
    assert "3 coins" in await club.refused(club.bob, "buy", item="Hot Pepper")
    await club.do(club.bob, "give", to="Mara", item="Hot Pepper", count=2)
    form = await club.press(club.ann, "Use item…")
    mark = club.mark
    await club.ann.submit_modal(form, {"item": [field(form, "item")["options"][0]["value"]]})
    assert club.pinged(mark) == [club.gm_role.id]
    await club.do(club.ann, "use", item="Hot Pepper")
    await club.restart()
    card = club.card()
    assert "Only the GM" in words(await club.press(club.ann, "Approve"))
    assert "Mara uses Hot Pepper" in words(await club.press(club.admin, "Approve"))
    assert "has been answered" in words(await club.press_again(club.gm, card, "Approve"))
    request = next(message for message in club.cards() if "Deny" in labels(message))
    assert "keeps it" in words(await club.gm.click(request, label="Deny"))
    assert "+2 Hot Pepper" in words(await club.do(club.ann, "roll"))


async def test_keepsakes_and_the_gms_gifts(club):
    await club.knights()
    await club.do(club.gm, "give", to="Mara", item="Ring")
    await club.do(club.ann, "stow", item="Pebble", count=2)
    await club.do(club.ann, "drop", item="Pebble")
    assert await suggested(club, club.ann, "use", "item") == ["Ring", "Pebble"]
    assert "pouch: Ring, Pebble" in words(await club.slash(club.bob, "status", who="Mara"))


async def test_a_line_cannot_read_the_hosts_files_and_an_invite_is_private(club):
    await club.knights()
    assert "only in the terminal" in await club.refused(club.gm, "line", line="import roster.csv")
    answer = await club.do(club.gm, "line", line="invite Tor")
    assert "#key=" in words(answer) and "key=" not in club.public_words()


async def test_a_player_can_be_forgotten(club):
    await club.knights()
    await club.slash(club.ann, "remind", hours=1)
    await club.do(club.ann, "emote", emote="My own words.")
    assert "Nothing was erased" in await club.refused(club.ann, "forget", confirm=False)
    await club.do(club.ann, "forget", confirm=True)
    log = str(club.table.log())
    assert "Mara" not in log and "own words" not in log
    assert not club.table.members.where(account=f"discord:{club.ann.id}")
    assert not club.referee.notes.find("discord reminder")
