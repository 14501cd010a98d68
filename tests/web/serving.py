"""A real server on loopback, and a client for one seat at one of its tables."""

import json
import threading
import time
from contextlib import contextmanager

import httpx
from websockets.sync.client import connect

from rollwright.web.server import Server, http_url, listen
from rollwright.web.site import Site

OWNER_KEY = "the-owner's-key-in-tests"
FIGHT = ("sheet Bram STR=2", "sheet Lia INT=2", "npc Gnoll x2 hp=3", "start encounter party vs Gnoll")


@contextmanager
def serving(referee, port=0, site=None):
    """Gives the server's address."""
    server = Server(site or Site(referee, OWNER_KEY))
    with listen("127.0.0.1", port) as listener:
        url = http_url(*listener.getsockname())
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        while not server.started and thread.is_alive():
            time.sleep(0.01)
        try:
            yield url
        finally:
            server.should_exit = True
            thread.join()


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


class Seat(httpx.Client):
    """Paths are relative to the table."""

    def __init__(self, url, table_id, key):
        super().__init__(base_url=f"{url}/api/tables/{table_id}", headers=bearer(key), timeout=30)
        self.url, self.table_id, self.key = url, table_id, key
        self.link = f"{url}/t/{table_id}#key={key}"

    def say(self, line, **more):
        return self.post("/say", json={"line": line, **more})

    def play(self, *lines):
        for line in lines:
            reply = self.say(line).json()
            assert reply["ok"], f"{line}: {reply['text']}"
        return reply

    def invite(self, name):
        return Seat(self.url, self.table_id, self.play(f"invite {name}")["key"])

    def guest(self, role):
        return Seat(self.url, self.table_id, self.post("/links", json={"role": role}).json()["key"])

    def watch(self, after=None, origin=None):
        address = f"ws{self.url[4:]}/api/tables/{self.table_id}/live" + ("" if after is None else f"?after={after}")
        return connect(address, additional_headers=bearer(self.key), origin=origin, proxy=None)


def frames_until(socket, head):
    frames = [socket.recv(20)]
    while json.loads(frames[-1])["head"] < head:
        frames.append(socket.recv(20))
    return frames


def new_table(url, rules, *lines, name="Test", **options):
    """The GM's seat at a new table."""
    body = {"name": name, "rules": rules, "options": options}
    made = httpx.post(f"{url}/api/tables", json=body, headers=bearer(OWNER_KEY), timeout=30)
    assert made.status_code == 201, made.text
    gm = Seat(url, made.json()["id"], made.json()["key"])
    if lines:
        gm.play(*lines)
    return gm
