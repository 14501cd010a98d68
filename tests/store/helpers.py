"""What the storage tests share."""

import subprocess
import sys
from pathlib import Path

from sqlalchemy import make_url, select

from rollwright.store import schema
from tests.support import ROOT, new_table

FIGHT = (
    "sheet Bram STR=2",
    "sheet Lia INT=2",
    "npc Gnoll x2 hp=1",
    "start encounter Bram Lia vs Gnoll",
    "Bram attack rolled 15: swings wide",
)


def fight(referee):
    """A table in the middle of a scene."""
    return new_table(referee, "darkmoon", *FIGHT)


def every_row(database, *leave_out):
    parts = [part for part in schema.metadata.sorted_tables if part.name not in leave_out]
    return {part.name: sorted(map(tuple, database.rows(select(part))), key=repr) for part in parts}


def picture(table):
    """Everything that the keeper can see."""
    return table.say("status")["text"], table.log(after=0, limit=10_000)


def file_of(url):
    return Path(make_url(url).database)


def bytes_on_disk(url):
    """The SQLite file with its write-ahead log."""
    path = file_of(url)
    # Another process reads them: closing a file here would drop this process's locks on it.
    code = "import sys, pathlib; [sys.stdout.buffer.write(pathlib.Path(p).read_bytes()) for p in sys.argv[1:]]"
    files = map(str, path.parent.glob(f"{path.name}*"))
    return subprocess.run([sys.executable, "-c", code, *files], capture_output=True, check=True).stdout


def rollwright(*arguments):
    return [sys.executable, "-c", "from rollwright.cli import main; main()", *arguments]


def start(command, **options):
    return subprocess.Popen(command, cwd=ROOT, encoding="utf-8", **options)
