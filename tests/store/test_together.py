"""Several programs writing to one table at once."""

import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack

import pytest

from rollwright.lines import parse_line
from rollwright.referee import GM, Referee, decisions
from rollwright.referee.maintenance import check_tables
from tests.discord_bot.club import open_club, words
from tests.store.helpers import fight, rollwright, start
from tests.support import play
from tests.web.serving import Seat

# It reads a count and writes it back, so a lost or a doubled line shows in the total.
LINE = "give Bram Token"


@pytest.mark.asyncio
async def test_two_terminals_the_server_and_the_bot_lose_and_double_nothing(database_url, dice, monkeypatch):
    monkeypatch.setenv("ROLLWRIGHT_DATABASE_URL", database_url)
    async with open_club(database_url, dice) as club:
        await club.darkmoon()
        table, pipes = club.table, {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with ExitStack() as stack:
            commands = [("serve", "--port", "0", "--no-browser"), *[("play", table.name, "--json")] * 2]
            server, *terminals = programs = [stack.enter_context(start(rollwright(*c), **pipes)) for c in commands]
            for program in programs:
                stack.callback(program.kill)
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0]
            seat = stack.enter_context(Seat(address, table.id, table.admit(GM)[1]))

            def typist(terminal):
                def say(line):
                    print(line, file=terminal.stdin, flush=True)
                    return json.loads(terminal.stdout.readline())

                return say

            voices = [*map(typist, terminals), lambda line: seat.say(line).json()]
            assert all(say("status")["ok"] for say in voices)
            head, replies = club.head, []
            with ThreadPoolExecutor(len(voices)) as pool:
                for _ in range(10):
                    bursts = pool.map(lambda say: [say(LINE) for _ in range(6)], voices)
                    assert "Bram gets Token" in words(await club.slash(club.gm, "line", line=LINE))
                    replies += [reply for burst in bursts for reply in burst]
            assert [reply["text"] for reply in replies if not reply["ok"]] == []
            for reply in replies:
                assert reply["characters"]["Bram"]["items"]["Token"] == reply["entry"] - head
            assert len({reply["entry"] for reply in replies}) == len(replies) == club.head - head - 10
            for say in (*voices, table.say):
                assert say("status")["characters"]["Bram"]["items"] == {"Token": len(replies) + 10}
        assert list(check_tables(club.referee)) == [(table.name, None)]


def test_one_request_sent_to_several_programs_at_once_rolls_once(database_url):
    with ExitStack() as stack, ThreadPoolExecutor(4) as pool:
        referees = [stack.enter_context(Referee(database_url)) for _ in range(4)]
        head = play(fight(referees[0]), "roll d6")["entry"]
        tables = [referee.open("Test") for referee in referees]
        for number in range(1, 21):
            replies = list(pool.map(lambda table, n=number: table.say("roll d1000", None, str(n)), tables))
            assert replies == [replies[0]] * 4 and replies[0]["entry"] == head + number


def test_a_line_that_was_overtaken_is_not_overtaken_again(database_url):
    with Referee(database_url) as slow, Referee(database_url) as quick, ThreadPoolExecutor(1) as pool:
        table, rivals = fight(slow), []

        def dawdle(held):
            rivals.append(pool.submit(play, quick.open("Test"), LINE))
            wait(rivals, timeout=10 if len(rivals) == 1 else 0.2)
            return decisions.decide(held, parse_line(LINE, held.state))

        replies = [table.decide(dawdle), *(rival.result() for rival in rivals)]
    assert [reply["characters"]["Bram"]["items"]["Token"] for reply in replies] == [2, 1, 3]
