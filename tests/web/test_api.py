"""The HTTP API: the fixed interface, roles, and what comes in and goes out whole."""

from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from rollwright.rules import bundled_names
from tests.support import EXAMPLES
from tests.web.serving import OWNER_KEY, Seat, bearer, new_table


@pytest.fixture
def owner(url):
    with httpx.Client(base_url=f"{url}/api", headers=bearer(OWNER_KEY), timeout=30) as client:
        yield client


def test_a_line_is_answered_with_the_reply_and_enters_the_log(gm):
    reply = gm.say("Bram attack rolled 9").json()
    assert (reply["rolls"][0]["total"], reply["characters"]["Gnoll 1"]["hp"]) == (11, 2)
    assert gm.get("/log").json()[-1]["entry"] == reply["entry"]
    assert [entry["entry"] for entry in gm.get("/log", params={"after": 1, "limit": 2}).json()] == [2, 3]


def test_refusals_are_4xx_with_a_reply(gm):
    player, spectator = gm.invite("Bram"), gm.guest("spectator")
    for answer, status in [
        (gm.say("Nobody attack"), 400),
        (player.say("Lia attack"), 403),
        (player.say("Bram attack rolled 20"), 403),
        (player.post("/links", json={"role": "gm"}), 403),
        (player.put("/rules", json={"rules": "knights"}), 403),
        (player.get("/export"), 403),
        (spectator.say("roll 2d6"), 403),
        (gm.guest("invitation").say("status"), 401),
        (gm.post("/say", json={"words": "status"}), 422),
        (gm.post("/say", content=b"\xff{", headers={"Content-Type": "application/json"}), 400),
    ]:
        assert (answer.status_code, answer.json()["ok"]) == (status, False), answer.text


def test_a_repeated_request_id_gets_the_first_answer_even_at_the_same_moment(gm):
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda _: gm.say("roll 1d1000", request_id="tap").json(), range(6)))
    assert all(answer == answers[0] for answer in answers)
    assert gm.invite("Bram").say("roll 1d1000", request_id="tap").json()["entry"] != answers[0]["entry"]


def test_an_invite_carries_its_link_once_and_revoke_ends_it(url, gm):
    first, again = (gm.say("invite Bram", request_id="1").json() for _ in range(2))
    assert first["link"] == f"{url}/t/{gm.table_id}#key={first['key']}"
    assert not {"key", "link"} & again.keys()
    player = Seat(url, gm.table_id, first["key"])
    player.play("Bram attack")
    gm.play("revoke Bram")
    assert player.get("/log").status_code == 401


def test_with_no_gm_a_correction_waits_for_another_player(url):
    host = new_table(url, "ds20", "sheet Mara", "sheet Tor")
    mara, tor = host.invite("Mara"), host.invite("Tor")
    mara.play("start contest Mara Tor")
    tor.play("accept")
    roll = mara.play("Mara compete with Dance")["entry"]
    mara.play(f"undo {roll}")
    assert not host.get("/log").json()[roll - 1]["voided"]
    tor.play("agree")
    assert host.get("/log").json()[roll - 1]["voided"]
    mara.play("secret roll 2d6")
    assert host.get("/export").status_code == 403


def test_the_owner_makes_samples_and_is_told_of_a_taken_name(url, owner, gm):
    for system in bundled_names():
        made = owner.post("/samples", json={"rules": system}).json()
        assert Seat(url, made["id"], made["key"]).play("status")["scene"]["waiting"]
    assert owner.post("/tables", json={"name": "test", "rules": "ds20"}).status_code == 409


def test_no_request_names_a_file_on_the_server(url, owner, gm, tmp_path):
    (roster := tmp_path / "roster.csv").write_text("Name,STR\nZed,2\n", encoding="utf-8")
    assert owner.post("/tables", json={"name": "Path", "rules": str(EXAMPLES[0])}).status_code == 400
    assert gm.put("/rules", json={"rules": str(EXAMPLES[0])}).status_code == 400
    assert gm.say(f"import {roster}").status_code == gm.say(f"chat {roster}").status_code == 403
    gm.post("/roster", params={"filename": str(roster)})
    assert "Zed" not in gm.play("status")["characters"]
    assert httpx.get(f"{url}/static/%2e%2e/app.py").status_code == 404


def test_an_export_restores_and_a_deleted_table_is_gone(url, owner, gm):
    gm.play("Bram attack rolled 20")
    made = owner.post("/owner/restore", params={"name": "Copy"}, content=gm.get("/export").content).json()
    assert Seat(url, made["id"], made["key"]).play("status")["characters"] == gm.play("status")["characters"]
    assert owner.delete(f"/tables/{gm.table_id}").status_code == 204
    assert gm.say("status").status_code == 401
    assert [table["name"] for table in owner.get("/tables").json()] == ["Copy"]


def test_exported_sheets_import_again_under_any_table_name(url):
    gm = new_table(url, "darkmoon", "sheet Zoë AGI=2", name="夜; a/b\\c")
    exported, other = gm.get("/sheets.csv"), new_table(url, "darkmoon")
    assert exported.headers["content-disposition"].count(";") == 1
    assert other.post("/roster", params={"filename": "a.csv"}, content=exported.content).json()["ok"]
    assert other.get("/characters", params={"name": "ZO"}).json()[0]["sheet"]["AGI"] == 2


def test_chat_is_applied_once(gm):
    body = {"text": "[20:01:10] Bram rolls 15 (1-20)\n[20:01:11] Stray rolls 2 (1-20)", "me": None, "request_id": "a"}
    reply = gm.post("/chat", json=body).json()
    assert [roll["source"] for roll in reply["rolls"]] == ["chat"]
    assert "Stray" in reply["ignored"][0]["line"]
    assert gm.post("/chat", json=body).json() == reply
    assert not gm.post("/chat", json=body | {"request_id": "b"}).json()["rolls"]


def test_the_rules_schema_is_public(url):
    assert "actions" in httpx.get(f"{url}/api/rules.schema.json").json()["properties"]
