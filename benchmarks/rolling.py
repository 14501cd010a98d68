"""Parse, roll and print, against the d20 library.

d20 replaces lark with an old version, so it runs in an environment of its own: this file, given `--as d20`.
"""

import json
import subprocess
import sys
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

EXPRESSIONS = ["1d20+5", "2d6+1", "2d20kh1+7", "4d6kh3", "8d6", "(1d8+4)*2", "2d6ro1+1d4-1", "10d10", "100d6"]
FIRST_SEEN = "first seen"
_PEER = ["uv", "run", "--quiet", "--isolated", "--no-project", "--python", sys.executable, "--with", "d20", "python"]
_ROUNDS, _REPEATS, _ROLLS = 3, 5, 400


def _microseconds(roll: Callable[[str], object], expressions: list[str]) -> float:
    start = time.process_time()
    for expression in expressions:
        str(roll(expression))
    return (time.process_time() - start) / len(expressions) * 1e6


def measure(library: str) -> dict[str, float]:
    """The best of several runs of each, in microseconds of processor time a roll."""
    roll = import_module(library).roll
    roll("1d4")
    times = {text: min(_microseconds(roll, [text] * _ROLLS) for _ in range(_REPEATS)) for text in EXPRESSIONS}
    # A new bonus each time defeats both libraries' caches.
    times[FIRST_SEEN] = min(
        _microseconds(roll, [f"{EXPRESSIONS[n % len(EXPRESSIONS)]}+{repeat * _ROLLS + n}" for n in range(_ROLLS)])
        for repeat in range(_REPEATS)
    )
    return times


def _run(python: list[str], library: str) -> dict[str, float]:
    # -P keeps this folder off the path, where its files could hide the standard library's.
    command = [*python, "-P", str(Path(__file__).resolve()), "--as", library]
    times: dict[str, float] = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    return times


def main() -> None:
    rounds = [(_run([sys.executable], "rollwright"), _run(_PEER, "d20")) for _ in range(_ROUNDS)]
    print("| Expression | Rollwright (µs) | d20 (µs) | Times faster | Target | Met |\n|---|---|---|---|---|---|")
    for text in [*EXPRESSIONS, FIRST_SEEN]:
        ours, theirs = (min(pair[side][text] for pair in rounds) for side in (0, 1))
        target = 1 if text == FIRST_SEEN else 2
        met = "yes" if theirs / ours >= target else "NO"
        print(f"| `{text}` | {ours:.1f} | {theirs:.1f} | {theirs / ours:.1f} | {target} | {met} |")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--as"]:
        print(json.dumps(measure(sys.argv[2])))
    else:
        main()
