"""Whether a table slows as its log or its cast grows. Set ROLLWRIGHT_BENCHMARK_URL to an empty PostgreSQL database to
measure that in place of SQLite.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
import tomllib
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from rollwright.game.commands import Act, Request
from rollwright.game.play import awaiting
from rollwright.lines import parse_line
from rollwright.referee import Referee, Speaker, Table, decisions
from rollwright.referee.held import HeldTable
from rollwright.rules import load_rules
from rollwright.store.log import SNAPSHOT_EVERY, Log

PLAY = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
TIMED = PLAY["timed"]
_ENTRIES, _CHARACTERS = (1_000, 100_000), (20, 2_000)
_BOUND, _RESTART_BOUND = 1.5, 1.15
_PROGRAM = [sys.executable, "-c", "from rollwright.cli import main; main()"]
_UNDO_ONE_IN, _EMOTES_A_ROLL = 30, 0.5
# Lines are averaged over enough of them that even the largest table pays for a snapshot.
_EXCHANGES = 510
# Time by the clock, then this process's own time where that is known: waiting for the disk could hide a slowdown.
Cost = tuple[float, ...]


class Chronicler:
    """Plays by the real rules and writes by the real log, but in one transaction and without wording any reply."""

    def __init__(self, log: Log) -> None:
        self.chance = random.Random(1)
        self.log, self.state = log, log.load()
        self.held = HeldTable(self.state, log, Speaker(), self.dice)

    def dice(self, count: int, low: int, high: int) -> list[int]:
        return [self.chance.randint(low, high) for _ in range(count)]

    def do(self, request: Request) -> None:
        entries = decisions.decide(self.held, request).entries
        for entry in entries:
            entry.time = time.time()
            self.state.apply(entry)
        self.log.append(entries, self.state)

    def say(self, *lines: str, **words: str) -> None:
        for line in lines:
            self.do(parse_line(line.format(**words), self.state))

    def evening(self) -> None:
        self.say(*PLAY["evening"])
        for _ in range(2):
            self.say(*PLAY["fight"], foe=self.chance.choice(PLAY["foes"]))
            while scenes := self.state.scenes():
                for due in awaiting.awaited(scenes[0])[:1]:
                    self.do(Request(Act(due.who, due.actions[0])))
                if not self.chance.randrange(_UNDO_ONE_IN):
                    self.say("undo")
                if self.chance.random() < _EMOTES_A_ROLL:
                    self.say(PLAY["emote"])
            self.say(*PLAY["rest"])


def build(referee: Referee, *, entries: int = 0, characters: int = 0) -> Table:
    table = referee.create(f"Growth {entries} {characters}", load_rules(PLAY["rules"]))
    with referee.database.transaction():
        chronicler = Chronicler(Log(referee.database, table.id))
        chronicler.say(*PLAY["players"])
        while chronicler.state.head < entries:
            chronicler.evening()
        chronicler.say(PLAY["evening"][0], *TIMED["opening"])
        while len(chronicler.state.by_name) < characters:
            chronicler.say(PLAY["bystander"], name=f"Guest {chronicler.state.head}")
        chronicler.say(TIMED["scene"])
    return table


def say(table: Table, *lines: str) -> None:
    for line in lines:
        if not (reply := table.say(line))["ok"]:
            raise RuntimeError(f"{line}: {reply['text']}")


def seconds(work: Callable[..., object], *arguments: object) -> Cost:
    start, busy = time.perf_counter(), time.process_time()
    work(*arguments)
    return time.perf_counter() - start, time.process_time() - busy


def in_turn(
    tables: list[Table], measure: Callable[[Table], Cost], times: int, middle: Callable = statistics.median
) -> list[Cost]:
    """The tables take turns, so that a busy machine slows both alike."""
    samples = [[measure(table) for table in tables] for _ in range(times)]
    return [tuple(map(middle, zip(*column, strict=True))) for column in zip(*samples, strict=True)]


def a_line(table: Table) -> Cost:
    return tuple(part / 2 for part in seconds(say, table, TIMED["line"], TIMED["reply"]))


def an_undo(table: Table) -> Cost:
    say(table, TIMED["line"])
    return seconds(say, table, "undo")


def a_mob(table: Table) -> Cost:
    taken = seconds(say, table, TIMED["mob"])
    say(table, "undo")
    return taken


def reopen(url: str, table: Table) -> None:
    with Referee(url) as referee, referee.open(table.name).held():
        pass


def reopening(url: str, table: Table) -> Cost:
    say(table, TIMED["check"])  # Each is tried at every distance from its last snapshot.
    return seconds(reopen, url, table)


def memory(url: str, table: Table) -> Cost:
    say(table, *[TIMED["check"]] * 5)
    tracemalloc.start()
    reopen(url, table)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return (peak,)


@contextmanager
def terminal(url: str, table: Table) -> Iterator[Callable[[str], None]]:
    environment = {**os.environ, "ROLLWRIGHT_DATABASE_URL": url}
    command = [*_PROGRAM, "play", table.name, "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment) as program:

        def type_line(line: str) -> None:
            program.stdin.write(f"{line}\n".encode())
            program.stdin.flush()
            if b'"ok":true' not in (reply := program.stdout.readline()).replace(b" ", b""):
                raise RuntimeError(f"{line}: {reply!r}")

        yield type_line


def restart(url: str, table: Table) -> Cost:
    start = time.perf_counter()
    with terminal(url, table) as type_line:
        type_line(TIMED["check"])
        return (time.perf_counter() - start,)


def typed(url: str, tables: list[Table]) -> list[list[Cost]]:
    """A line and an undo through `rollwright play`."""
    with terminal(url, tables[0]) as small, terminal(url, tables[1]) as large:
        keyboards = dict(zip(tables, (small, large), strict=True))

        def step(table: Table, timed: int) -> Cost:
            return [seconds(keyboards[table], line) for line in (TIMED["line"], "undo")][timed][:1]

        return [in_turn(tables, lambda table, timed=timed: step(table, timed), 100) for timed in (0, 1)]


def report(label: str, sizes: str, figures: list[Cost], bound: float = _BOUND, unit: str = "ms") -> None:
    ratios = [large / small for small, large in zip(*figures, strict=True)]
    shown = [f"{cost[0] * (1e3 if unit == 'ms' else 1e-3):.2f} {unit}" for cost in figures]
    shown += [f"{ratio:.2f}" for ratio in ratios] + [""] * (2 - len(ratios))
    print(f"| {label} | {sizes} | {' | '.join(shown)} | {bound} | {'yes' if max(ratios) <= bound else 'NO'} |")


def measure(url: str) -> None:
    print("| What | Sizes | Small | Large | Ratio | Of CPU time | At most | Met |\n|---|---|---|---|---|---|---|---|")
    with Referee(url) as referee:
        tables = [build(referee, entries=size) for size in _ENTRIES]
        sizes = "{:,} and {:,} entries".format(*_ENTRIES)
        report("Reopening", sizes, in_turn(tables, lambda table: reopening(url, table), SNAPSHOT_EVERY))
        report("Memory to reopen", sizes, in_turn(tables, lambda table: memory(url, table), 10), unit="kB")
        report("A whole restart", sizes, in_turn(tables, lambda table: restart(url, table), 7, min), _RESTART_BOUND)
        report("An undo", sizes, in_turn(tables, an_undo, 50))
        report("A new mob", sizes, in_turn(tables, a_mob, 50))
        report("A line", sizes, in_turn(tables, a_line, _EXCHANGES, statistics.fmean))
        for label, figures in zip(("A line", "An undo"), typed(url, tables), strict=True):
            report(f"{label} in the terminal", sizes, figures)
        tables = [build(referee, characters=size) for size in _CHARACTERS]
        sizes = "{:,} and {:,} characters".format(*_CHARACTERS)
        report("A line", sizes, in_turn(tables, a_line, _EXCHANGES, statistics.fmean))
        report("An undo", sizes, in_turn(tables, an_undo, 50))
        report("A line in the terminal", sizes, typed(url, tables)[0])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        measure(os.environ.get("ROLLWRIGHT_BENCHMARK_URL") or f"sqlite:///{folder}/tables.db")


if __name__ == "__main__":
    main()
