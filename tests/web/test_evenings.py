"""Whole scenes in real browsers."""

import re

import pytest
from playwright.sync_api import expect

from rollwright.rules import load_rules
from tests.support import EXAMPLES
from tests.web.browsing import assert_usable, button, caught_up, dialog, fill_in, open_tab, press, tap
from tests.web.serving import FIGHT, OWNER_KEY, Seat, new_table, serving

# The two players' sheets, the enemies, and the scene.
EVENINGS = {
    "darkmoon": ({"STR": 2}, {"INT": 4, "CHA": -2}, {"Name": "Gnoll", "How many": 2, "Hit points": 2}, "encounter"),
    "knights": ({"SPICE": 2}, {"BITTER": 1, "SWEET": 1}, None, "duel"),
    "ds20": ({"Thin Blades": 11, "Shielding": 4}, {"Thin Blades": 5, "Shielding": 9}, None, "combat"),
}


def play_out(watcher, pages, roll):
    """Take each awaited roll on the page of whoever plays it, until the scene is over."""
    for _ in range(150):
        update = watcher.get("/updates").json()
        if not update["board"]["scenes"]:
            return update["board"]["ended"][0]
        due = update["board"]["scenes"][0]["awaited"][0]
        page = pages(due["name"])
        caught_up(page, watcher)
        roll(page, page.get_by_role("listitem", name=due["name"], exact=True), due)
        assert watcher.get("/updates", params={"after": update["head"], "wait": 20}).status_code == 200
    raise AssertionError("The scene never ended.")


@pytest.mark.parametrize(("system", "dark"), [("darkmoon", False), ("knights", True), ("ds20", False)])
def test_a_host_and_two_players_play_a_scene_to_its_end(visit, url, referee, system, dark):
    *sheets, enemies, scene = EVENINGS[system]
    host = visit(f"{url}/#key={OWNER_KEY}", dark=dark)
    tap(host, f"New table of {load_rules(system).rules.name}")
    fill_in(host, {"Name of the table": "Thursday"}, "Start playing")
    tap(host, "Invite")
    link = dialog(host).get_by_label("Link", exact=True).input_value()
    expect(dialog(host).get_by_alt_text("QR code")).to_be_visible()
    host.keyboard.press("Escape")
    assert "key" not in host.url

    players = {"Bram": visit(link, phone=True, dark=not dark), "Lia": visit(link, dark=not dark)}
    for (name, page), sheet in zip(players.items(), sheets, strict=True):
        page.get_by_label("Your name").fill(f"{name}'s player")
        page.keyboard.press("Enter")
        tap(page, "New character")
        fill_in(page, {"Name": name, **sheet}, "Save")
    table = referee.open("Thursday")
    watcher = Seat(url, table.id, table.admit("spectator")[1])

    if enemies:
        tap(host, "Add enemies")
        fill_in(host, enemies, "Save")
    starter = host if enemies else players["Bram"]
    caught_up(starter, watcher)
    tap(starter, f"Start {scene}")
    fill_in(starter, {}, "Start" if enemies else "Propose it")
    if not enemies:
        press(players["Lia"], button(players["Lia"], "Accept"))
    for page in (host, *players.values()):
        expect(page.locator(".scene")).to_be_visible()
        assert_usable(page)

    def roll(page, row, due):
        if "needs" in due:
            row.get_by_role("combobox").select_option("Thin Blades" if due["action"] == "attack" else "Shielding")
        die = row.get_by_role("button", name=": roll for")
        press(page, die) if page is players["Lia"] else die.tap() if page is players["Bram"] else die.click()

    ended = play_out(watcher, lambda name: players.get(name, host), roll)
    assert ended["winner"]
    for page in (host, *players.values()):
        expect(page.locator(".ending")).to_contain_text(f"{ended['winner']} wins")


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_every_example_system_plays_from_its_generated_forms(visit, url, example):
    gm = new_table(url, example.read_text(encoding="utf-8"))
    rules, page = load_rules(example).rules, visit(gm.link)
    open_tab(page, "Sheets")
    tap(page, "New character")
    for stat in rules.sheet.stats:
        expect(dialog(page).locator(f'[name="value {stat}"]')).to_be_visible()
    page.keyboard.press("Escape")
    values = " ".join(f'"{name}"={stat.default or 2}' for name, stat in rules.sheet.stats.items() if not stat.levels)
    gm.play(f"force sheet Ann {values}", f"force sheet Bo {values}")
    open_tab(page, "Scene")
    caught_up(page, gm)
    if rules.scenes:
        tap(page, f"Start {next(iter(rules.scenes))}")
        fill_in(page, {}, "Start")
        row = page.locator(".turn").first
        expect(row).to_be_visible()
        if "needs" in gm.get("/updates").json()["board"]["scenes"][0]["awaited"][0]:
            row.locator('[name="stat"]').select_option(index=1)
        expect(row.locator(".chance b").first).to_be_visible()
        row.get_by_role("button", name=": roll for").click()
    else:
        tap(page, "Any roll")
        if (stat := dialog(page).locator('[name="stat"]')).count():
            stat.select_option(index=1)
        fill_in(page, {}, "Roll")
    expect(page.locator(".entries .rolled .total").first).to_have_text(re.compile(r"\d"))
    assert [entry for entry in gm.get("/log").json() if entry["rolls"]]


def test_a_double_tap_rolls_once(visit, gm):
    page = visit(gm.link)
    button(page, "Attack: roll for Bram").dblclick(delay=60)
    expect(button(page, "Attack: roll for Lia")).to_be_enabled()
    assert [roll["who"] for entry in gm.get("/log").json() for roll in entry["rolls"]] == ["Bram"]


def test_a_phase_of_game_dice_is_typed_without_touching_the_mouse(visit, gm):
    page = visit(gm.link)
    page.get_by_label("Bram's die from the game").focus()
    page.keyboard.type("12\n")
    expect(page.get_by_label("Lia's die from the game")).to_be_focused()
    page.keyboard.type("7\n")
    expect(page.get_by_label("Gnoll 1's die from the game")).to_be_focused()
    assert [roll["faces"] for entry in gm.get("/log").json() for roll in entry["rolls"]] == [[12], [7]]


def test_a_roll_whose_answer_is_lost_is_sent_again_and_counts_once(visit, gm):
    page, answers = visit(gm.link), []

    def lose_the_first_answer(route):
        answers.append(route.fetch())
        route.fulfill(response=answers[-1]) if answers[1:] else route.abort()

    page.route("**/say", lose_the_first_answer)
    page.get_by_label("Table line", exact=True).fill("roll 1d1000")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Table line", exact=True)).to_have_value("")
    assert len(answers) == 2
    assert sum(bool(entry["rolls"]) for entry in gm.get("/log").json()) == 1


@pytest.mark.parametrize("sockets", [True, False], ids=["websocket", "long polling"])
def test_pages_recover_from_a_restart_and_miss_nothing(visit, referee, sqlite_url, sockets):
    def block_sockets(page):
        page.add_init_script("window.WebSocket = class extends WebSocket { constructor(u) { super(u + '&after=x') } }")

    with serving(referee) as url:
        gm = new_table(url, "darkmoon", *FIGHT)
        page = visit(gm.invite("Lia").link, before=None if sockets else block_sockets)
        expect(page.get_by_text("Live", exact=True)).to_be_visible()
        gm.play("Bram attack rolled 15")
        expect(page.get_by_role("log")).to_contain_text("15+2 STR = 17")
    expect(page.get_by_text("Reconnecting…")).to_be_visible()
    assert referee.open("Test").say("Bram: waits in the dark")["ok"]
    tap(page, "Attack: roll for Lia")
    with type(referee)(sqlite_url) as restarted, serving(restarted, port=int(url.rpartition(":")[2])):
        expect(page.get_by_role("log")).to_contain_text("Lia, attack")
        expect(page.get_by_role("log")).to_contain_text("waits in the dark")
        expect(page.locator(".entries .entry")).to_have_count(len(gm.get("/log").json()))
        expect(page.locator(".phase")).to_have_text("Enemies act")


def test_a_ten_player_round_takes_one_paste_a_phase(visit, url):
    names = ["Ada", "Bram", "Cor", "Dain", "Edda", "Finn", "Gwen", "Hale", "Ines", "Joss"]
    sheets = [f"sheet {name} STR=2" for name in names]
    gm = new_table(url, "darkmoon", *sheets, "npc Ogre x2 hp=20", "start encounter party vs Ogre", report_dice=True)
    page = visit(gm.link)
    page.get_by_label("Your name in the game").fill("Keeper")

    def paste(minute, rolls):
        lines = [f"[20:{minute:02}:{10 + i}] {who} rolls {roll}" for i, (who, roll) in enumerate(rolls)]
        page.evaluate("text => navigator.clipboard.writeText(text)", "\n".join(lines))
        page.get_by_label("Game chat").press("ControlOrMeta+V")

    paste(1, [*((name, "12 (1-20)") for name in names), ("Passerby", "7 (1-20)")])
    expect(page.locator(".phase")).to_have_text("Enemies act")
    expect(page.locator(".ignored")).to_contain_text("Passerby rolls 7")
    tap(page, "Copy for the game")
    expect(page.get_by_text("Copied.")).to_be_visible()
    assert "Ogre 1" in page.evaluate("navigator.clipboard.readText()")
    paste(2, [("Keeper", "15 (1-20)"), ("Keeper", "18 (1-20)")])
    expect(page.locator(".phase")).to_have_text("Players defend")
    first, second = gm.play("status")["scene"]["waiting"]
    paste(3, [(first, "4 (1-20)"), ("Alt", "19 (1-20)")])
    tap(page.locator(".ignored li", has_text="Alt rolls"), "Apply roll 2 to someone else")
    fill_in(page, {"who": second}, "Apply")
    expect(page.get_by_text("Round 2")).to_be_visible()
    people = gm.play("status")["characters"]
    assert (people["Ogre 1"]["hp"], people[first]["hp"], people[second]["hp"]) == (10, 4, 5)
