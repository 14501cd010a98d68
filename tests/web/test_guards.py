"""Safe by default: keys, origins, secrets, sizes and rates."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from rollwright import limits
from rollwright.referee import forecasts
from rollwright.web.rates import Allowance
from rollwright.web.site import Site
from tests.web.serving import FIGHT, OWNER_KEY, Seat, bearer, frames_until, new_table, serving

PAGE = {"X-Rollwright-Page": "1"}


def test_loopback_is_never_trusted(url, gm):
    public = {"/api/systems", "/api/starter", "/api/rules.schema.json"}
    other = new_table(url, "knights", name="Other")
    names = {"table_id": gm.table_id, "who": "c2.0", "member_id": "m1", "sheet": "sheets"}
    with httpx.Client(base_url=url) as client:
        for path, methods in client.get("/openapi.json").json()["paths"].items():
            for method in methods if path not in public else ():
                for headers in ({}, bearer(other.key)):
                    answer = client.request(method, path.format(**names), headers=headers, json={"line": "status"})
                    assert answer.status_code == 401, (method, path)


def test_keys_are_stored_only_as_hashes(url, gm, tmp_path):
    cookie = httpx.post(f"{url}/api/owner/session", headers=bearer(OWNER_KEY)).cookies["rollwright_owner"]
    keys = [OWNER_KEY, cookie, gm.key, gm.say("invite Bram", request_id="1").json()["key"], gm.guest("invitation").key]
    stored = b"".join(file.read_bytes() for file in tmp_path.glob("tables.db*"))
    assert b"Gnoll" in stored
    assert not [key for key in keys if key.encode() in stored]


def test_a_cookie_works_only_from_our_own_pages(url, gm):
    with httpx.Client(base_url=gm.base_url) as browser:
        cookie = browser.post("/session", json={}, headers=bearer(gm.key)).headers["set-cookie"]
        assert all(part in cookie for part in ("HttpOnly", "SameSite=strict", f"Path=/api/tables/{gm.table_id}"))
        line = {"line": "roll 2d6"}
        assert browser.post("/say", json=line, headers=PAGE).status_code == 200
        assert browser.post("/say", json=line).status_code == 403
        assert browser.post("/say", json=line, headers=PAGE | {"Sec-Fetch-Site": "same-site"}).status_code == 403
        assert browser.get("/log", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403
        asking = {"Origin": "http://elsewhere.example", "Access-Control-Request-Method": "POST"}
        assert "access-control-allow-origin" not in browser.options("/say", headers=asking).headers


def test_opening_the_groups_link_again_keeps_a_seat(gm):
    invitation = bearer(gm.guest("invitation").key) | PAGE
    with httpx.Client(base_url=gm.base_url) as browser:
        assert browser.post("/session", json={}, headers=invitation).json()["needs_name"]
        browser.post("/session", json={"name": "Sam"}, headers=invitation)
        assert browser.post("/session", json={"name": "Sam"}, headers=invitation).json() == {"kept": "player"}
    assert [member["label"] for member in gm.get("/members").json() if member["role"] == "player"] == ["Sam"]


def test_a_websocket_checks_its_origin_and_key(url, gm):
    with gm.watch(origin=url) as socket:
        assert "Gnoll" in socket.recv(10)
    for seat, origin in ((gm, "http://elsewhere.example"), (gm, "null"), (Seat(url, gm.table_id, "wrong"), url)):
        with pytest.raises(InvalidStatus), seat.watch(origin=origin):
            pass


def test_pages_carry_a_strict_content_policy(url):
    for path in ("/", "/t/abc", "/editor", "/docs", "/nowhere"):
        policy = httpx.get(url + path).headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy


@pytest.mark.parametrize("role", ["player", "spectator"])
def test_secrets_are_in_no_byte_sent_to_a_player(url, dice, role):
    gm = new_table(url, "darkmoon", "sheet Bram STR=2", "sheet Lia INT=2")
    bram = gm.invite("Bram")
    guest = bram if role == "player" else gm.guest(role)
    secrets = ["73190", "73188", "64007", "Moonstone", "whisper", "55511"]
    dice.script = [55511]
    with guest.watch() as socket, gm.watch() as gms_socket:
        gm.play("npc Wyrm hp=73190 CHA=64007", "give Wyrm Moonstone", "start encounter party vs Wyrm")
        gm.play("secret roll 1d99999: whisper", "secret Lia check: whisper", "Lia attack rolled 20")
        last = gm.play("set Wyrm hp=73188 coins=64007")["entry"]
        received, gms = frames_until(socket, last), frames_until(gms_socket, last)
    wyrm = gm.get("/characters", params={"name": "Wyrm"}).json()[0]["id"]
    paths = ["/log", "/updates", "/characters", f"/characters/{wyrm}/history", "/rules", "/recap.md", "/sheets.csv"]
    paths += ["/pouches.csv", "/export", "/members", "/odds", "/odds?of=Wyrm check with CHA"]
    lines = ["status", "status Wyrm", "log", "odds", "luck", "help", "tune 50%", "undo", "Wyrm attack", "Bram attack"]
    gms += [gm.get(path).text for path in paths]
    received += [guest.get(path).text for path in paths] + [guest.say(line).text for line in lines]
    received.append(guest.post("/completions", json={"line": "Wyrm use "}).text)
    # A time could hold any digits.
    seen = re.sub(r'"time":[\d.]+', "", "".join(received))
    assert [secret for secret in secrets if secret in "".join(gms)] == secrets
    assert [secret for secret in secrets if secret in seen] == []


def test_past_each_limit_the_refusal_names_it(url, gm):
    owner = {"url": f"{url}/api/tables", "headers": bearer(OWNER_KEY)}
    gm.play("npc Rat x200")
    for answer, limit in [
        (gm.say("x" * (limits.LINE_LENGTH + 1)), "10,000"),
        (gm.say("x" * 1_000_000), "10,000"),
        (gm.say("roll " + "1+" * 600 + "1"), "1,000"),
        (gm.say("roll " + "(" * 60 + "1" + ")" * 60), "50"),
        (gm.say("roll 1001d6"), "1,000"),
        (gm.say("roll 1d1000001"), "1,000,000"),
        (gm.say("npc Giant hp=1000001"), "1,000,000"),
        (gm.say("npc Bat x0"), "from 1"),
        (gm.say("join Rat"), "200"),
        (gm.post("/roster", content="Name,STR\n" + "".join(f"N{n},2\n" for n in range(5001))), "5,000"),
        (httpx.post(**owner, json={"name": "Big", "rules": "a=1#" + "x" * limits.RULES_BYTES}), "256 KiB"),
        (gm.put("/rules", json={"rules": "a=1#" + "x" * 5 * limits.RULES_BYTES}), "256 KiB"),
        (gm.post("/chat", json={"text": "x" * (limits.UPLOAD_BYTES + 1)}), "10 MiB"),
        (gm.post("/roster", content=b"x" * (limits.UPLOAD_BYTES + 1)), "10 MiB"),
        (gm.post("/say", content=(b" " * 65536 for _ in range(5))), "Too Large"),
    ]:
        assert 400 <= answer.status_code < 500
        assert limit in answer.json()["text"], answer.text


def test_rates_are_limited_for_each_key_and_for_guesses(referee):
    site = Site(referee, OWNER_KEY)
    site.guest_rate, site.wrong_keys = Allowance(3, 0.001), Allowance(2, 0.001)
    with serving(referee, site=site) as url:
        gm = new_table(url, "darkmoon", *FIGHT)
        noisy, quiet = gm.invite("Bram"), gm.invite("Lia")
        assert [noisy.say("status").status_code for _ in range(4)] == [200, 200, 200, 429]
        assert quiet.say("status").status_code == 200
        guesses = [httpx.get(f"{url}/api/tables", headers=bearer(key)) for key in ("a", "b", OWNER_KEY)]
        assert [guess.status_code for guess in guesses] == [401, 401, 429]


def test_slow_odds_stall_neither_other_tables_nor_this_ones_rolls(url, gm, monkeypatch):
    started, release, scene_odds = threading.Event(), threading.Event(), forecasts.scene_odds

    def held(*arguments):
        started.set()
        assert release.wait(60)
        return scene_odds(*arguments)

    monkeypatch.setattr(forecasts, "scene_odds", held)
    other = new_table(url, "darkmoon", *FIGHT, name="Other")
    with ThreadPoolExecutor(50) as pool:
        questions = [pool.submit(gm.get, "/odds") for _ in range(50)]
        try:
            assert started.wait(30)
            other.play("Bram attack")
            gm.play("Bram attack")
            assert not any(question.done() for question in questions)
        finally:
            release.set()
        assert all(question.result().json()["odds"]["win"] for question in questions)
