"""Links, seats and secrets, in real browsers."""

from playwright.sync_api import expect

from tests.web.browsing import assert_usable, button, open_tab, tap
from tests.web.serving import OWNER_KEY


def log(page):
    return page.get_by_role("log", include_hidden=True)


def seats_of(gm):
    return {member["label"]: (member["role"], member["characters"]) for member in gm.get("/members").json()}


def test_a_characters_link_adds_to_the_seat_that_a_browser_has(visit, gm):
    page = visit(gm.invite("Bram").link, phone=True)
    expect(page.locator(".role")).to_have_text("Player")
    page.goto(gm.invite("Lia").link)
    expect(page.get_by_text("· you")).to_have_count(2)
    assert seats_of(gm) == {"Host": ("gm", []), "Bram": ("player", ["Bram", "Lia"])}


def test_two_seats_are_joined_only_when_asked(visit, gm):
    bram, lia = gm.invite("Bram"), gm.invite("Lia")
    page, other = visit(bram.link), visit(lia.link)
    for each in (page, other):
        expect(each.get_by_text("· you")).to_have_count(1)
    page.goto(lia.link)
    expect(button(page, "Join the two seats")).to_be_visible()
    assert_usable(page)
    assert len(seats_of(gm)) == 3
    tap(page, "Join the two seats")
    for each in (page, other):
        expect(each.get_by_text("· you")).to_have_count(2)


def test_a_gms_link_asks_a_newcomer_for_a_name(visit, gm):
    page = visit(gm.guest("gm").link)
    page.get_by_label("Your name").fill("Gail")
    tap(page, "Take a seat")
    expect(page.locator(".role")).to_have_text("GM")
    assert "Gail" in seats_of(gm)


def test_a_handover_changes_both_pages_at_once_and_the_owner_is_asked_before_ruling_again(visit, url, gm):
    gm.play("secret Lia check : the floor is false")
    owner, heir = visit(f"{url}/#key={OWNER_KEY}"), visit(gm.invite("Bram").link)
    expect(owner.get_by_role("link", name="Test", exact=True)).to_be_visible()
    owner.get_by_role("link", name="Test", exact=True).click()
    expect(log(owner)).to_contain_text("the floor is false")
    expect(log(heir)).to_contain_text("Something happens in secret")
    open_tab(owner, "Table")
    tap(owner, "Hand over to Bram", "Hand it over")
    expect(log(heir)).to_contain_text("the floor is false")
    expect(log(owner)).not_to_contain_text("the floor is false")
    for answer, role in (("Keep my seat as it is", "Player"), ("Become a GM", "GM")):
        owner.goto(url)
        owner.get_by_role("link", name="Test", exact=True).click()
        tap(owner, answer)
        expect(owner.locator(".role")).to_have_text(role)
    assert len(gm.get("/members").json()) == 3


def test_a_correction_shows_the_roll_that_it_would_void_and_a_secret_can_be_revealed(visit, gm):
    blow = gm.play("rolls 2 2", "Gnoll 1 attack Bram rolled 15")["entry"]
    secret = gm.play("Gnoll 2 attack Lia rolled 2", "Bram rolled 3", "secret Lia check rolled 7 : a rustle")["entry"]
    page, player = visit(gm.link), visit(gm.invite("Lia").link)
    page.get_by_label("Table line", exact=True).fill(f"amend {blow} rolled 2")
    tap(page, "Send")
    expect(page.locator(".notice.warn")).to_contain_text("That would void Bram's defend")
    assert gm.play("status")["characters"]["Bram"]["hp"] == 4
    tap(page, f"Reveal entry {secret}")
    expect(log(player)).to_contain_text("a rustle")
    expect(button(page, "Accept")).to_be_enabled()
    tap(page, "Accept")
    expect(log(page)).to_contain_text("is accepted")
    assert gm.play("status")["characters"]["Bram"]["hp"] == 5


def test_files_hold_secrets_only_when_asked_and_the_recap_is_whole(gm, monkeypatch):
    monkeypatch.setattr("rollwright.referee.table.PAGE", 2)
    gm.play("secret Lia check : a rustle", "Bram attack rolled 15")
    recap, own = gm.get("/recap.md").text, gm.get("/recap.md?secrets=true").text
    assert not any(word in recap for word in ("rustle", "left"))
    assert all(word in recap for word in ("The table plays", "Bram, attack"))
    assert all(word in own for word in ("rustle", "left", "not for posting"))
    assert ["Gnoll" in gm.get(f"/sheets.csv{query}").text for query in ("", "?secrets=true")] == [False, True]
