"""docs/playing.md says what the program does."""

import re
import shlex

import pytest

import rollwright
from rollwright.lines import KEYWORDS
from tests.support import ROOT
from tests.terminal.program import run

PAGE = (ROOT / "docs" / "playing.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "transcript", re.findall(r"```console\n\$ rollwright (.*?)```", PAGE, re.S), ids=lambda t: t[:10]
)
def test_a_transcript_is_what_the_program_prints(transcript):
    command, *lines = transcript.splitlines()
    typed = "\n".join(line[2:] for line in lines if line.startswith("> "))
    printed = run(*shlex.split(command), typed=typed).stdout
    assert printed.splitlines() == [line for line in lines if not line.startswith("> ")]


def test_every_keyword_is_in_the_reference():
    assert [word for word in KEYWORDS if not re.search(rf"`{word}\b", PAGE)] == []


def test_every_spelling_of_dice_rolls():
    section = PAGE.split("\n## Dice\n")[1].split("\n## ")[0]
    spellings = re.findall(r"`(.*?)`", "".join(row for row in section.splitlines() if row.startswith("|")))
    assert len(spellings) > 20
    assert all(rollwright.roll(spelling).faces for spelling in spellings)
