"""Live updates."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

from rollwright.views.overview import MOST_SHOWN
from tests.support import play
from tests.web.serving import frames_until


def numbers(frames):
    return [entry["entry"] for frame in frames for entry in json.loads(frame)["entries"]]


def test_a_viewer_who_reconnects_misses_nothing_however_much_happened(gm, referee):
    with gm.watch() as socket:
        head = json.loads(socket.recv(10))["head"]
    last = play(referee.open("Test"), *["roll 2d6"] * 230)["entry"]
    with gm.watch(after=head) as socket:
        assert numbers(frames_until(socket, last)) == list(range(head + 1, last + 1))


def test_a_long_poll_waits_for_the_next_entry(gm):
    head = gm.get("/updates").json()["head"]
    assert gm.get("/updates", params={"after": head, "wait": 0}).status_code == 204
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(gm.get, "/updates", params={"after": head})
        gm.play("Bram: nods")
        assert [entry["text"] for entry in waiting.result().json()["entries"]] == ["Bram: nods"]


def test_a_revoked_viewer_is_cut_off_before_the_next_entry(gm):
    with gm.invite("Bram").watch() as socket:
        socket.recv(10)
        gm.play("revoke Bram", "Lia: speaks freely")
        with pytest.raises(ConnectionClosed):
            socket.recv(10)


def test_erasing_a_player_clears_their_words_from_open_pages(gm):
    gm.play("end")
    player = gm.invite("Bram")
    member = player.get("/updates").json()["you"]["member"]
    head = player.play("Bram: tells all")["entry"]
    assert gm.delete(f"/members/{member}/data").json()["ok"]
    update = gm.get("/updates", params={"after": head})
    assert update.json()["fresh"]
    assert "tells all" not in update.text


def test_a_large_table_sends_those_who_matter_and_finds_the_rest(gm):
    gm.play("npc Rat x200", "npc Bat x200")
    board = gm.get("/updates").json()["board"]
    names = [character["name"] for character in board["characters"]]
    assert names[:4] == ["Bram", "Lia", "Gnoll 1", "Gnoll 2"]
    assert (len(names), board["unlisted"]) == (MOST_SHOWN + 4, 200)
    assert [found["name"] for found in gm.get("/characters", params={"name": "rat 177"}).json()] == ["Rat 177"]
