"""Every kind of line through the library, the terminal, the API and the bot, at a small table and a large one."""

import asyncio
import contextlib
import io
import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.web import Client, serve_ours, server
from rollwright.referee import GM
from tests.discord_bot.club import open_club
from tests.support import ScriptedDice, play

RUNS = 5
SIZES = {"small": (2, 1, 0), "large": (20, 20, 2_000)}  # players, enemies, and others at the table
INTERFACES = ("library", "terminal", "API", "bot")


def features(players):
    """Each line, with what must come before it. Whatever they add to the log is undone, untimed."""
    return {
        "free dice": ["roll 4d6kh3"],
        "a sheet": ["sheet Newcomer STR=2"],
        "a mob": ["npc Rat x5"],
        "a check": ["Hero0 check with str"],
        "an attack": ["Hero0 attack"],
        "a whole phase": ["rolls" + " 3" * players],
        "all enemies": ["rolls" + " 3" * players, "enemies attack"],
        "a group check": ["ask check"],
        "an item": ["give Hero0 Ring"],
        "undo": ["Hero0 attack", "undo"],
        "amend": ["Hero0 attack", "Hero1 attack", "amend {first} +1"],
        "status": ["status"],
        "log": ["log"],
        "standings": ["standings"],
        "help": ["help"],
        "luck": ["luck"],
        "odds of dice": ["odds 4d6kh3"],
        "odds of a roll": ["odds Hero0 attack"],
        "odds of the scene": ["odds"],
        "the tuner": ["tune 75%"],
    }


def set_up(table, players, enemies, others):
    heroes = [f"Hero{index}" for index in range(players)]
    play(table, *(f"sheet {hero} STR=2" for hero in heroes), *["npc Extra x200"] * (others // 200))
    play(table, f"here {' '.join(heroes)}", f"npc Foe x{enemies} hp=6", "start encounter party vs Foe")


async def time_line(table, say, lines):
    times = []
    while len(times) < RUNS and sum(times) < 1:
        head = table.log(limit=1)[0]["entry"]
        play(table, *lines[:-1])
        start = time.perf_counter()
        await say(lines[-1].format(first=head + 1))
        times.append(time.perf_counter() - start)
        while any(not entry["voided"] and entry["kind"] != "undo" for entry in table.log(after=head)):
            play(table, "undo")
    return statistics.median(times)


async def measure(url, players, enemies, others):
    async with open_club(url, ScriptedDice()) as club, contextlib.AsyncExitStack() as stack:
        await club.set_up("darkmoon")
        table = club.table
        set_up(table, players, enemies, others)
        await club.do(club.gm, "line", line="end")
        await club.do(club.gm, "line", line="start encounter party vs Foe")
        command = [sys.executable, "-c", "from rollwright.cli import main; main()", "play", table.name, "--json"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        program = stack.enter_context(
            subprocess.Popen(command, env=os.environ | {"ROLLWRIGHT_DATABASE_URL": url}, **pipes)
        )
        client = await stack.enter_async_context(Client(stack.enter_context(server(serve_ours, url))[0]))
        key = table.admit(GM)[1]

        async def library(line):
            play(table, line)

        async def terminal(line):
            print(line, file=program.stdin, flush=True)
            assert json.loads(program.stdout.readline())["ok"], line

        async def api(line):
            client.writer.close()  # The server drops a connection that has been idle for long.
            await client.__aenter__()
            await client.post(f"tables/{table.id}/say", key, line=line)

        async def bot(line):
            await club.slash(club.gm, "line", line=line)

        return {
            name: [await time_line(table, say, lines) for say in (library, terminal, api, bot)]
            for name, lines in features(players).items()
        }


def main():
    with TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
        times = [asyncio.run(measure(f"sqlite:///{Path(folder) / size}.db", *SIZES[size])) for size in SIZES]
    print(f"| ms, small / large | {' | '.join(INTERFACES)} |\n|---|{'--:|' * len(INTERFACES)}")
    for name in times[0]:
        pairs = zip(times[0][name], times[1][name], strict=True)
        print(f"| {name} | {' | '.join(f'{small * 1000:,.1f} / {large * 1000:,.1f}' for small, large in pairs)} |")


if __name__ == "__main__":
    main()
