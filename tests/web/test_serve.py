"""`rollwright serve`, as its own process."""

import asyncio
import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

from rollwright.cli.serve import serve
from rollwright.errors import Refusal
from rollwright.web.owner import OwnerKeys
from rollwright.web.server import network_address
from tests.web.serving import FIGHT, OWNER_KEY, Seat, bearer, frames_until, new_table


@contextmanager
def running(*arguments, **environment):
    """Gives the address and the greeting. The process is killed, as by a power cut."""
    command = [sys.executable, "-c", "from rollwright.cli import main; main()", "serve", "--port", "0", *arguments]
    with subprocess.Popen(command, env=os.environ | environment, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            greeting = ""
            while "Ctrl+C" not in greeting:
                greeting += (line := process.stdout.readline())
                assert line, greeting
            yield re.search(r"http://\S+", greeting)[0], greeting
        finally:
            process.kill()


def owner_status(url, key):
    return httpx.get(f"{url}/api/tables", headers=bearer(key), timeout=30).status_code


def test_the_owners_key_is_made_at_first_start_shown_once_and_can_be_replaced():
    with running() as (url, greeting):
        key = re.search(r"once: (\S+)", greeting)[1]
        assert url.startswith("http://127.0.0.1:")
        assert owner_status(url, key) == 200
    with running() as (url, greeting):
        assert "key" not in greeting
        assert owner_status(url, key) == 200
    with running("--new-owner-key") as (url, greeting):
        assert (owner_status(url, key), owner_status(url, re.search(r"once: (\S+)", greeting)[1])) == (401, 200)


def test_two_servers_share_a_database_and_one_may_be_killed_mid_fight(database_url):
    shared = {"ROLLWRIGHT_DATABASE_URL": database_url, "ROLLWRIGHT_OWNER_KEY": OWNER_KEY}
    with running("--public-url", "https://Table.example.org/", **shared) as (second, greeting):
        with running(**shared) as (first, _):
            gm = new_table(first, "darkmoon", *FIGHT)
            elsewhere = Seat(second, gm.table_id, gm.key)
            with elsewhere.watch() as socket:
                socket.recv(30)
                last = gm.play("Bram attack rolled 20")["entry"]
                assert "critical success" in json.loads(frames_until(socket, last)[-1])["entries"][-1]["text"]
        assert elsewhere.play("Lia attack rolled 11")["characters"]["Gnoll 1"]["hp"] == 0
        assert elsewhere.play("invite Lia")["link"].startswith("https://table.example.org/t/")
        assert OWNER_KEY not in greeting


def test_sign_in_links_expire_and_a_new_given_key_signs_browsers_out(referee):
    keys = OwnerKeys(referee.notes, "old")
    fresh, stale = keys.make(60), keys.make(-1)
    assert (keys.was_made(fresh), keys.was_made(stale)) == (True, False)
    assert not OwnerKeys(referee.notes, "new").was_made(fresh)


@pytest.mark.parametrize(
    ("addresses", "chosen"), [(["172.20.0.1", "192.168.1.7"], "192.168.1.7"), (["127.0.1.1"], "den.local")]
)
def test_links_for_the_wifi_carry_an_address_that_others_can_reach(monkeypatch, addresses, chosen):
    monkeypatch.setattr("socket.gethostname", lambda: "den")
    monkeypatch.setattr("socket.gethostbyname_ex", lambda name: (name, [], addresses))
    assert network_address() == chosen


def test_bad_settings_are_refused_in_words(url):
    for settings, words in [
        ({"port": int(url.rpartition(":")[2])}, "Choose another"),
        ({"port": 70000}, "Choose another"),
        ({"public_url": "table.example.org"}, "--public-url"),
        ({"discord": True}, "ROLLWRIGHT_DISCORD_TOKEN"),
    ]:
        with pytest.raises(Refusal, match=words):
            serve(**settings)


def test_the_bot_runs_beside_the_server_and_its_failure_is_told(monkeypatch):
    async def run_bot(referee, token, web_url):
        page = await asyncio.to_thread(httpx.get, web_url, timeout=30)
        raise Refusal(f"{token} saw {page.status_code} and {len(referee.tables())} tables")

    monkeypatch.setattr("rollwright.discord.bot.run_bot", run_bot)
    monkeypatch.setenv("ROLLWRIGHT_DISCORD_TOKEN", "token")
    with pytest.raises(Refusal, match="token saw 200 and 0 tables"):
        serve(port=0, discord=True, browser=False)
