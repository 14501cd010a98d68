"""How long the program takes to be ready, and in how much memory. It needs a pseudo-terminal, so not Windows."""

import compileall
import os
import pty
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

import rollwright
from rollwright.referee.samples import opening_lines
from rollwright.rules import bundled_names

PROGRAM = [sys.executable, "-c", "from rollwright.cli import main; main()"]
_RUNS = 9
_PLAY_TARGET_S, _PLAY_TARGET_MB = 0.8, 100
# The terminal is put into bracketed-paste mode as a prompt starts to read keys.
_PROMPT = b"\x1b[?2004h"


def until_prompt(arguments: list[str], environment: dict[str, str]) -> tuple[float, float]:
    """Seconds to the first prompt, and the megabytes resident then."""
    screen, terminal = pty.openpty()
    start = time.perf_counter()
    with subprocess.Popen([*PROGRAM, *arguments], stdin=terminal, stdout=terminal, env=environment) as process:
        os.close(terminal)
        shown = b""
        while _PROMPT not in shown:
            shown += os.read(screen, 65536)
        seconds = time.perf_counter() - start
        megabytes = psutil.Process(process.pid).memory_info().rss / 1e6
        process.kill()
    os.close(screen)
    return seconds, megabytes


def until_exit(command: list[str], environment: dict[str, str]) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, env=environment, check=True)
    return time.perf_counter() - start


def main() -> None:
    compileall.compile_dir(Path(rollwright.__file__).parent, quiet=1)
    system = bundled_names()[0]
    print("| Command | Median (s) | Times a bare Python | Memory (MB) | Target | Met |\n|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as data:
        environment = {**os.environ, "ROLLWRIGHT_DATA": data, "TERM": "xterm"}
        environment.pop("ROLLWRIGHT_DATABASE_URL", None)
        with rollwright.open_table("Saved", system, url=f"sqlite:///{data}/tables.db") as table:
            for line in opening_lines(system):
                table.say(line)
        bare = statistics.median(until_exit([sys.executable, "-c", ""], environment) for _ in range(_RUNS))
        for label, arguments in {
            "`play`, to the list of tables": ["play"],
            "`play TABLE`, to the prompt, in mid-scene": ["play", "Saved"],
            "`play NEW --rules NAME`, to the first question": ["play", "New", "--rules", system],
        }.items():
            times, sizes = zip(*(until_prompt(arguments, environment) for _ in range(_RUNS)), strict=True)
            seconds, megabytes = statistics.median(times), max(sizes)
            met = "yes" if seconds < _PLAY_TARGET_S and megabytes < _PLAY_TARGET_MB else "NO"
            target = f"{_PLAY_TARGET_S} s, {_PLAY_TARGET_MB} MB"
            print(f"| {label} | {seconds:.2f} | {seconds / bare:.0f} | {megabytes:.0f} | {target} | {met} |")
        for arguments in (["--help"], ["roll", "2d6+1"]):
            seconds = statistics.median(until_exit([*PROGRAM, *arguments], environment) for _ in range(_RUNS))
            print(f"| `{' '.join(arguments)}` | {seconds:.2f} | {seconds / bare:.0f} | | | |")


if __name__ == "__main__":
    main()
