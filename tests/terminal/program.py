"""The real program, run as a user runs it."""

import json
import subprocess
import sys

PROGRAM = [sys.executable, "-c", "from rollwright.cli import main; main()"]


def run(*arguments, typed=b"", **options):
    data = typed.encode() if isinstance(typed, str) else typed
    done = subprocess.run([*PROGRAM, *arguments], input=data, capture_output=True, timeout=60, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr, done.stderr
    return done


def replies(*arguments, typed):
    done = run("play", *arguments, "--json", typed=typed)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]
