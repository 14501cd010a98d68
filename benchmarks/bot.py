"""The Discord bot's handlers against Discord's three seconds, with 1,000 servers' tables in the database.

Discord is simcord, in this process, so the network is left out and the simulator's own time and memory are counted in.
"""

import asyncio
import contextlib
import io
import random
import statistics
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import psutil
from simcord.interactions import base_payload

from rollwright.discord.memory import Server, Settings, account_of, place_of
from rollwright.game.commands import Start
from rollwright.referee import PLAYER, Speaker
from rollwright.rules import bundled
from tests.discord_bot.club import Club, buttons, open_club, words
from tests.support import ScriptedDice, play

SERVERS, VISITED, AT_ONCE = 1_000, 30, 50
DEADLINE_S, MEMORY_MB = 3, 300
ROLL = "Attack with SPICE"


def seed(club: Club, number: int):
    """A server with a duel under way, already shown."""
    guild = club.env.create_guild(f"Server {number}")
    hall, users = guild.create_text_channel("hall"), [guild.add_member(user) for user in club.people]
    table = club.referee.create(guild.name, club.rules)
    made = []
    for user, name in zip(users, ("Mara", "Tor"), strict=True):
        speaker = Speaker(PLAYER, table.member_for(account_of(user.id), PLAYER).id)
        made.append(play(table, f"sheet {name} SPICE=1", speaker=speaker)["characters"][name]["id"])
    reply = table.do(Start("duel", [made], place=place_of(hall.id)))
    server = Server(club.referee, guild.id, Settings(table.id, hall.id), table)
    server.record({}, reply["entry"])
    server.save()
    return hall, *users


class Clock:
    """Times each interaction from its delivery to the bot's first answer, and to its last message."""

    def __init__(self, club: Club) -> None:
        self.first, self.last = defaultdict(list), defaultdict(list)
        self.answered: list[float] = []
        self.megabytes = self.latest = 0.0
        club.env.backend.http_requests = self

    def append(self, request) -> None:
        """Called by simcord with each request that the bot makes."""
        self.latest = time.perf_counter()
        self.answered += [self.latest] * request.path.endswith("/callback")

    async def time(self, name: str, interaction):
        self.answered.clear()
        start = time.perf_counter()
        answer = await interaction
        self.last[name].append(self.latest - start)
        self.first[name] += [moment - start for moment in self.answered]
        self.megabytes = max(self.megabytes, psutil.Process().memory_info().rss / 1e6)
        return answer


async def visit(clock: Clock, club: Club, hall, ann, bob) -> None:
    await clock.time("/recap, on a table not yet loaded", ann.slash(hall, "recap"))
    rolled = await clock.time("A button", ann.click(club.card(hall), label=ROLL))
    assert "Mara, attack" in words(rolled)
    form = await clock.time("Opening a form", bob.click(club.card(hall), label="Choose…"))
    assert form.modal
    await clock.time("Autocomplete", bob.autocomplete(hall, "act", "stat", "s"))
    for command, options, expected in [
        ("act", {"action": "attack", "emote": "A feint, and then the real blow."}, "Tor, attack"),
        ("check", {"stat": "stealth"}, "Tor, check"),
        ("roll", {"dice": "4d6kh3"}, "Tor rolls"),
        ("sheet", {"character": "Wren", "values": "TART=2"}, "Wren is at the table"),
        ("line", {"line": "Tor stow Pebble"}, "Tor gets Pebble"),
        ("status", {}, "Mara"),
        ("help", {}, "/challenge"),
    ]:
        assert expected in words(await clock.time(f"/{command}", bob.slash(hall, command, **options)))


async def rush(club: Club, cards) -> None:
    """A click in each of many servers, at the same instant."""
    for card, hall, user in cards:
        data = {"custom_id": buttons(card)[0].custom_id, "component_type": 2}
        where = {"channel_id": hall.id, "guild_id": hall.guild.id}
        club.env.backend.emit(
            "INTERACTION_CREATE", base_payload(club.env.backend, type=3, user_id=user.id, data=data, **where)[1]
        )
    await club.env.settle()


async def measure(folder: str) -> Clock:
    async with open_club(f"sqlite:///{Path(folder) / 'tables.db'}", ScriptedDice()) as club:
        club.rules, club.people = bundled("knights"), [club.env.create_user(name) for name in ("a", "b")]
        servers = [seed(club, number) for number in range(SERVERS)]
        await club.restart()
        random.Random(1).shuffle(servers)
        clock = Clock(club)
        for hall, ann, bob in servers[:VISITED]:
            await visit(clock, club, hall, ann, bob)
        cards = [((await ann.slash(hall, "recap")).response.message, hall, ann) for hall, ann, _ in servers[-AT_ONCE:]]
        await clock.time(f"{AT_ONCE} buttons at once", rush(club, cards))
        # Fill the referee's cache of open tables, as a day's play would.
        for hall, ann, _ in servers[VISITED : VISITED + 200]:
            await clock.time("/standings, on a table not yet loaded", ann.slash(hall, "standings"))
        for hall, ann, _ in servers[-5:]:
            assert (await clock.time("/odds, which defers first", ann.slash(hall, "odds"))).response.attachments
        return clock


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
        clock = asyncio.run(measure(folder))
    print(f"| Handler, {SERVERS:,} servers | First answer, median | Worst | Worst ÷ {DEADLINE_S} s | All done, worst |")
    print("|---|---|---|---|---|")
    for name, times in clock.first.items():
        figures = [
            f"{seconds * 1000:,.0f} ms" for seconds in (statistics.median(times), max(times), max(clock.last[name]))
        ]
        print(f"| {name} | {figures[0]} | {figures[1]} | {max(times) / DEADLINE_S:.3f} | {figures[2]} |")
    print(f"\nMost memory, with charts and the simulator: {clock.megabytes:.0f} MB (target: under {MEMORY_MB}).")


if __name__ == "__main__":
    main()
