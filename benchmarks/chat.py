"""Reading a 200 MB game log: speed against a bare loop with one regular expression, and memory against a small log."""

import random
import re
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from pathlib import Path

from rollwright.chat.logs import read_log

MEGABYTE = 1_000_000
NAMES = ["Bram", "Zoë", "Kit", "Orla", "Passerby", "Thorgrim", "Élise", "Mara"]
TALK = [
    "{name}-MoonGuard says: I keep my shield up and wait for the ogre to come closer.",
    "|Hchannel:RAID|h[Raid]|h {name}-MoonGuard: brb, two minutes",
    "[2. Trade] {name}-MoonGuard: WTS |cffa335ee|Hitem:19019|h[Thunderfury]|h|r, whisper me",
    "{name} swings a hammer in a wide arc, and the floorboards groan under the weight of it.",
    "{name}-MoonGuard yells: For the Faire!",
    "|Hchannel:GUILD|h[Guild]|h {name}-MoonGuard: anyone up for a dungeon after the event?",
]
QUOTE = "{name}-MoonGuard says: {name} rolls 20 (1-20)"
ROLL = re.compile(r"\S+ \S+  (\w+) rolls (\d+) \((\d+)-(\d+)\)$")


def write_log(path: Path, megabytes: int, roll_share: float) -> None:
    """A Warcraft log in which `roll_share` of the lines are rolls, and one in a hundred quotes one."""
    chance, lines = random.Random(1), []
    for second in range(12_000):
        name, kind = chance.choice(NAMES), chance.random()
        text = QUOTE if kind > 0.99 else chance.choice(TALK)
        text = f"{{name}} rolls {chance.randint(1, 20)} (1-20)" if kind < roll_share else text
        lines.append(
            f"1/8 {19 + second // 3600}:{second // 60 % 60:02}:{second % 60:02}.500  {text.format(name=name)}\n"
        )
    block = "".join(lines).encode()
    with path.open("wb") as file:
        while file.tell() < megabytes * MEGABYTE:
            file.write(block)


def bare_loop(path: Path) -> int:
    count, match = 0, ROLL.match
    with path.open(encoding="utf-8", errors="replace") as file:
        for line in file:
            if match(line):
                count += 1
    return count


def reader(path: Path) -> int:
    return sum(1 for _ in read_log(path))


def timed(read: Callable[[Path], int], path: Path) -> tuple[float, int]:
    start = time.process_time()
    count = read(path)
    return time.process_time() - start, count


def peak_kilobytes(path: Path) -> int:
    tracemalloc.start()
    reader(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak // 1000


def main() -> None:
    print("| 200 MB log | Rolls | Bare loop | Reader | Speed (target 0.33×) | Peak memory, 2 MB log | 200 MB log |")
    print("|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.txt"), Path(folder, "large.txt")
        for share in (0.02, 0.10):
            write_log(small, 2, share)
            write_log(large, 200, share)
            reader(small)
            (bare, expected), (ours, found) = timed(bare_loop, large), timed(reader, large)
            if found != expected:
                raise SystemExit(f"The reader found {found} rolls, and the bare loop {expected}.")
            memory = f"{peak_kilobytes(small)} kB | {peak_kilobytes(large)} kB"
            print(f"| {share:.0%} rolls | {found:,} | {bare:.1f} s | {ours:.1f} s | {bare / ours:.2f}× | {memory} |")


if __name__ == "__main__":
    main()
