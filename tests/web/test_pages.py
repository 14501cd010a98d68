"""Each page and tool, in real browsers."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import new_table as terminal_table
from tests.web.browsing import assert_usable, button, caught_up, dialog, fill_in, open_tab, tap
from tests.web.serving import FIGHT, OWNER_KEY, new_table


def hit_points(gm, name):
    return gm.play("status")["characters"][name]["hp"]


def logged(page, text):
    expect(page.get_by_role("log", include_hidden=True)).to_contain_text(text)


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_every_page_is_accessible(visit, url, gm, phone):
    gm.play("option report_dice=true", "item Potion heal=2 price=5", "give Bram Potion", "Bram use Potion")
    gm.play("Bram attack rolled 20: swings", "roll 2d6", "undo", "set Lia hp=1", "set Gnoll 2 hp=0")
    page = visit(f"{url}/#key={OWNER_KEY}", phone=phone)
    expect(page.get_by_role("link", name="Test", exact=True)).to_be_visible()
    assert_usable(page)
    page.get_by_role("link", name="Test", exact=True).click()
    landmarks = {"Scene": ".odds", "Items": ".list", "Rules": ".chart", "Table": ".list", "Sheets": ".stats"}
    for tab, landmark in (landmarks | ({"Log": ".command"} if phone else {})).items():
        open_tab(page, tab)
        expect(page.locator(landmark).first).to_be_visible()
        assert_usable(page)
    open_tab(page, "Sheets")
    tap(page, "New character")
    expect(dialog(page).locator(".warn")).to_be_visible()
    assert_usable(page)
    for path, landmark in ((f"/t/{gm.table_id}/editor", ".chart"), ("/docs", ".route")):
        page.goto(url + path)
        expect(page.locator(landmark).first).to_be_visible()
        assert_usable(page)


def test_the_owner_opens_a_sample_and_a_table_made_in_the_terminal(visit, url, referee):
    terminal_table(referee, "darkmoon", *FIGHT)
    page = visit(url)
    page.get_by_label("Owner's key").fill(OWNER_KEY)
    tap(page, "Sign in", "Try a sample of Knights 2d6")
    expect(page.get_by_role("heading", name="Duel")).to_be_visible()
    page.goto(url)
    page.get_by_role("link", name="Test", exact=True).click()
    expect(page.get_by_label("Gnoll 1's hit points")).to_be_visible()


def test_a_sheet_is_checked_as_it_is_typed_and_keeps_its_history(visit, url):
    gm = new_table(url, "darkmoon", "sheet Bram STR=2")
    page = visit(gm.guest("player").link, phone=True)
    page.get_by_label("Your name").fill("Bob")
    tap(page, "Take a seat", "Play Bram")
    open_tab(page, "Sheets")
    tap(page, "Edit", "Raise AGI")
    expect(dialog(page)).to_contain_text("Lower them by 1")
    tap(page, "Lower CHA")
    expect(dialog(page)).to_contain_text("This sheet fits the rules. Hit points: 5.")
    fill_in(page, {"Name": "Bram the Bold"}, "Save")
    gm_page = visit(gm.link)
    open_tab(gm_page, "Sheets")
    tap(gm_page, "History")
    expect(dialog(gm_page)).to_contain_text("AGI 1, CHA -1")
    expect(dialog(gm_page)).to_contain_text("Bram is now Bram the Bold")


def test_abilities_are_used_from_the_buttons(visit, url):
    cast = ["sheet Bram role=tank", "sheet Kit", "npc Gnoll x2 hp=3", "start encounter party vs Gnoll"]
    page = visit(new_table(url, "raid", *cast).link)
    page.get_by_label("Kit's action").select_option("cleave")
    expect(page.get_by_label("Kit's target")).to_have_count(0)
    tap(page, "Cleave: roll for Kit")
    logged(page, "Kit, cleave Gnoll 1 and Gnoll 2")
    page.get_by_label("Bram's action").select_option("taunt")
    page.get_by_label("Bram's target").select_option(label="→ Gnoll 2")
    tap(page, "Taunt: roll for Bram")
    logged(page, "Gnoll 2 is taunted")
    expect(page.get_by_text("mana 0")).to_have_count(0)


def test_the_gm_runs_a_fight_from_the_buttons(visit, gm):
    page = visit(gm.link)
    page.get_by_label("Bram's target").select_option(label="→ Gnoll 2")
    page.get_by_label("Bram's die from the game").fill("12")
    page.keyboard.press("Enter")
    logged(page, "Bram, attack Gnoll 2: 12+2 STR = 14")
    tap(page, "Copy entry 6")
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()").endswith("Gnoll 2 loses 1 hp.")
    tap(page, "Amend entry 6")
    fill_in(page, {"faces": 19}, "Amend")
    assert hit_points(gm, "Gnoll 2") == 1
    tap(page, "Undo entry 7")
    logged(page, "is undone")
    assert hit_points(gm, "Gnoll 2") == 2
    tap(page, "Reorder", "Move up Lia")
    fill_in(page, {}, "Save the order")
    tap(page, "Change Bram")
    fill_in(page, {"Hit points": 2}, "Set")
    assert hit_points(gm, "Bram") == 2
    tap(page, "Change Lia", "Skip their turn", "Roll for all enemies")
    logged(page, "Gnoll 2, attack")
    open_tab(page, "Sheets")
    tap(page, "Add more")
    logged(page, "Gnoll 3 is at the table")
    open_tab(page, "Scene")
    tap(page, "Bring in")
    fill_in(page, {}, "Join")
    assert gm.play("status")["scene"]["sides"] == {"party": ["Lia", "Bram"], "enemy": [f"Gnoll {n}" for n in "123"]}
    tap(page, "Tune")
    dialog(page).get_by_label("Aim for").fill("20")
    tap(page, "Work it out", "Apply")
    expect(dialog(page)).to_be_hidden()
    assert hit_points(gm, "Gnoll 3") != 3
    tap(page, "Group check")
    dialog(page).get_by_label("In secret").check()
    fill_in(page, {"stat": "AGI"}, "Ask")
    tap(page, "Check: roll for Lia")
    logged(page, "(Secret) Lia, check")
    tap(page, "Stop waiting")
    expect(button(page, "Stop waiting")).to_be_hidden()
    tap(page, "End scene")
    fill_in(page, {"winner": "party"}, "End it")
    expect(page.locator(".ending")).to_contain_text("The party wins")
    open_tab(page, "Table")
    for report, text in (("Standings", "Bram: 1 won"), ("Luck report", "Bram"), ("Recap", "Gnoll")):
        tap(page, report)
        expect(dialog(page)).to_contain_text(text)
        tap(page, "Close")


def test_the_command_box_answers_suggests_and_keeps_a_refused_line(visit, gm):
    page = visit(gm.link)
    box = page.get_by_label("Table line", exact=True)
    box.fill("status Br")
    expect(page.locator("datalist option").first).to_have_attribute("value", re.compile("status Bram"))
    box.fill("status Bram")
    box.press("Enter")
    expect(page.locator(".answer")).to_contain_text("Bram: 5/5 hp")
    box.fill("Brom attack")
    box.press("Enter")
    expect(page.locator(".toast")).to_contain_text("Did you mean Bram")
    expect(box).to_have_value("Brom attack")


def test_the_keypad_takes_a_name_and_a_number(visit, gm):
    gm.play("option report_dice=true")
    page = visit(gm.link, phone=True)
    tap(page.locator(".keypad"), "Lia", "17", "3")
    logged(page, "Bram, attack Gnoll 1: 3+2")
    logged(page, "Lia, attack Gnoll 1: 17+0")


def test_a_bought_item_waits_in_the_gms_queue(visit, url):
    gm = new_table(url, "knights", "sheet Ann", "set Ann coins=9")
    gm_page, player = visit(gm.link), visit(gm.invite("Ann").link, phone=True)
    open_tab(gm_page, "Items")
    tap(gm_page, "New item")
    fill_in(gm_page, {"Name": "Pepper: hot", "Bonus to a roll": 2, "Price in coins": 4}, "Save")
    open_tab(player, "Items")
    tap(player, "Buy Pepper: hot", "Use Pepper: hot")
    tap(gm_page, "Approve")
    logged(player, "Ann uses Pepper: hot: +2")
    expect(player.get_by_text("5 coins", exact=True)).to_be_visible()


def test_two_scenes_run_at_once_and_each_player_sees_their_own(visit, url):
    gm = new_table(url, "knights", *(f"sheet {name}" for name in "ABCD"), "start duel A B", "start duel C D")
    gm_page, player = visit(gm.link), visit(gm.invite("A").link)
    expect(button(player, "Attack: roll for A")).to_be_visible()
    gm_page.get_by_role("group", name="Running scenes").get_by_role("button").first.click()
    tap(gm_page, "End scene")
    fill_in(gm_page, {}, "End it")
    assert [set(scene["members"]) for scene in gm.get("/updates").json()["board"]["scenes"]] == [{"C", "D"}]


def test_handing_over_and_revoking_change_open_pages(visit, gm):
    heir, spectator = visit(gm.invite("Bram").link), visit(gm.guest("spectator").link)
    expect(spectator.locator(".fighter")).to_have_count(4)
    expect(spectator.locator(".turn")).to_have_count(0)
    page = visit(gm.link)
    open_tab(page, "Table")
    tap(page, "Revoke Spectators' link", "Revoke", "Hand over to Bram", "Hand it over")
    expect(spectator.get_by_text("This table needs a link")).to_be_visible()
    expect(heir.get_by_label("Gnoll 1's hit points")).to_be_visible()
    expect(page.locator(".role")).to_have_text("Player")


def test_a_roster_is_uploaded_and_a_forum_sheet_pasted(visit, url):
    gm = new_table(url, "darkmoon")
    page = visit(gm.link)
    open_tab(page, "Sheets")
    tap(page, "Import")
    roster = {"name": "guild.csv", "mimeType": "text/csv", "buffer": "Name;Strength;Rank\nZoë;2;Cook\n".encode()}
    dialog(page).get_by_label("A roster").set_input_files(roster)
    tap(dialog(page), "Import")
    expect(dialog(page)).to_contain_text("Rank")
    tap(page, "Close", "Import")
    dialog(page).get_by_label("Or paste a forum sheet").fill("Name: Tovi\nSTR: -2\nAgility: +4")
    tap(dialog(page), "Import")
    expect(page.locator(".stage article h3")).to_have_text(["Zoë", "Tovi"])


def test_options_and_the_editor_change_a_live_tables_rules(visit, gm):
    page = visit(gm.link)
    open_tab(page, "Rules")
    chart = page.locator(".chart").get_attribute("src")
    page.get_by_label("Crits").select_option("natural")
    expect(page.locator(".served")).to_contain_text("crits=natural")
    assert page.locator(".chart").get_attribute("src") != chart
    tap(page, "Save options")
    logged(page, "Options: crits=natural.")
    page.get_by_role("link", name="Edit the whole file").click()
    house_rules = 'extends = "darkmoon"\nname = "Leaner"\n[sheet]\nbuild = [{ exactly = 1 }]\n'
    page.get_by_label("Rules file").fill(house_rules + "maximum = 3\n")
    expect(page.locator(".problems")).to_contain_text("Line 5")
    expect(button(page, "Play by these rules")).to_be_disabled()
    page.get_by_label("Rules file").fill(house_rules)
    expect(page.locator(".served h2")).to_have_text("Leaner")
    tap(page, "Play by these rules")
    expect(page.locator(".notice")).to_contain_text("Bram's stats add up to +2")
    page.get_by_role("link", name="Back to the table").click()
    tap(page, "Attack: roll for Bram")
    logged(page, "Bram, attack")


def test_the_owner_starts_a_table_from_the_editor(visit, url):
    page = visit(f"{url}/#key={OWNER_KEY}")
    page.get_by_role("link", name="Open the rules editor").click()
    page.get_by_label("Start from").select_option(label="House rules for DS20")
    expect(page.locator(".served h2")).to_have_text("Our house rules")
    tap(page, "Start a table with these rules")
    fill_in(page, {"Name of the table": "Ours"}, "Start playing")
    logged(page, "The table plays Our house rules.")


def test_markup_in_names_and_emotes_stays_text(visit, url):
    name = "<img src=x>&amp;"
    gm = new_table(url, f'extends = "knights"\nabout = "{name}"', f'sheet "{name}"', name=name)
    page = visit(gm.link)
    page.get_by_label("A table line, or an emote as").select_option(name)
    page.get_by_label("Emote", exact=True).fill("<b>bows</b>")
    page.keyboard.press("Enter")
    logged(page, f"{name}: <b>bows</b>")
    caught_up(page, gm)
    open_tab(page, "Rules")
    expect(page.locator(".served")).to_contain_text(name)
    expect(page.locator('img[src="x"], .entry b')).to_have_count(0)
