"""A PostgreSQL connection that breaks, cut by a relay on loopback."""

import queue
import select
import socket
import socketserver
import threading
from contextlib import suppress

import pytest
from sqlalchemy import make_url

from rollwright.errors import StorageError
from rollwright.referee import Referee
from rollwright.store import database
from tests.store.helpers import fight
from tests.support import play


class Relay(socketserver.ThreadingTCPServer):
    """Cuts the connection that next sends `cue`, having passed that on or not, and perhaps then stays `down`."""

    daemon_threads = True

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), Pipe)
        self.upstream, self.open = (server.host, server.port or 5432), set()
        self.url = server.set(host="127.0.0.1", port=self.server_address[1], query={"sslmode": "disable"})
        self.cue, self.deliver, self.stay_down, self.down = None, False, False, False

    def cut_all(self):
        for client in list(self.open):
            with suppress(OSError):  # Its own thread may have just closed it.
                client.shutdown(socket.SHUT_RDWR)


class Pipe(socketserver.BaseRequestHandler):
    def handle(self):
        relay, client = self.server, self.request
        if relay.down:
            return
        relay.open.add(client)
        with socket.create_connection(relay.upstream) as server, suppress(ConnectionError):
            while data := (sender := select.select([client, server], [], [])[0][0]).recv(65536):
                if sender is client and relay.cue and relay.cue in data:
                    relay.cue, relay.down = None, relay.stay_down
                    if relay.deliver:
                        server.sendall(data)
                        server.recv(65536)
                    break
                (server if sender is client else client).sendall(data)
        relay.open.discard(client)


@pytest.fixture
def relay(postgres_url):
    with Relay(make_url(postgres_url)) as relay:
        threading.Thread(target=relay.serve_forever, args=(0.01,), daemon=True).start()
        yield relay
        relay.shutdown()


@pytest.fixture
def table(relay):
    with Referee(relay.url) as referee:
        yield fight(referee)


def times_saved(table, mark):
    return [entry["emote"] for entry in table.log()].count(mark)


def test_a_connection_that_died_while_idle_goes_unnoticed(relay, table, caplog):
    for action in (lambda: play(table, "roll d20: mark"), lambda: table.admit("gm")):
        relay.cut_all()
        action()
    assert times_saved(table, "mark") == 1 and not caplog.records


@pytest.mark.parametrize("cue", [b"INSERT INTO entries", b"INSERT INTO answers", b"pg_notify", b"COMMIT"])
def test_a_line_cut_off_before_its_commit_is_refused_and_not_saved(relay, table, cue, caplog):
    relay.cut_all()  # A new connection has prepared no statement, so each is sent as text.
    relay.cue = cue
    reply = table.say("roll d20: mark", None, "once")
    assert not reply["ok"] and "Nothing was changed" in reply["text"] and times_saved(table, "mark") == 0
    assert table.say("roll d20: mark", None, "once")["ok"] and times_saved(table, "mark") == 1
    assert not caplog.records


def test_a_commit_whose_answer_was_lost_is_found_and_answered(relay, table):
    relay.cue, relay.deliver = b"COMMIT", True
    play(table, "roll d20: mark")
    assert relay.cue is None and times_saved(table, "mark") == 1


@pytest.mark.parametrize("delivered", [True, False])
def test_a_commit_that_cannot_be_asked_after_is_called_unknown(relay, table, monkeypatch, delivered):
    monkeypatch.setattr(database, "OUTCOME_WAIT_S", 0.2)
    relay.cue, relay.deliver, relay.stay_down = b"COMMIT", delivered, True
    assert "may or may not have been saved" in table.say("roll d20: mark", None, "once")["text"]
    assert "Nothing was changed" in table.say("roll d20: meanwhile")["text"]
    relay.down = False
    assert times_saved(table, "mark") == delivered
    assert table.say("roll d20: mark", None, "once")["ok"] and times_saved(table, "mark") == 1


def test_a_server_that_is_down_is_reported_without_its_password(relay):
    relay.down = True
    with pytest.raises(StorageError, match="The database failed") as failure:
        Referee(relay.url.set(password="hunter2"))
    assert "hunter2" not in str(failure.value)


def test_live_updates_resume_after_a_cut(relay, postgres_url):
    heard = queue.Queue()
    with Referee(relay.url) as listener, Referee(postgres_url) as writer:
        table = fight(writer)
        listener.listen(heard.put)
        assert heard.get(timeout=10) is None
        relay.cut_all()
        assert heard.get(timeout=10) is None
        play(table, "roll d20")
        assert heard.get(timeout=10) == table.id
