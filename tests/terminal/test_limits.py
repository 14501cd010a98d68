import json
import subprocess
import sys

from rollwright import limits

PAST_A_LIMIT = {
    "x" * 10_001: "10,000",
    "roll " + "1+" * 500 + "d6": "1,000",
    "roll " + "(" * 51 + "d6" + ")" * 51: "50",
    "roll 1001d6": "1,000",
    "odds 1000000000d6": "1,000",
    "roll 1000d2!": "1,000",
    "roll d1000001": "1,000,000",
    "sheet Kit STR=1000001": "1,000,000",
    "npc Rat x0": "from 1",
    "start encounter Bram vs Rat": "200",
    "npc Rat x200": "5,000",
    "import large.csv": "10 MiB",
}


def run(folder, *arguments, lines=()):
    command = [sys.executable, "-c", "from rollwright.cli import main; main()", *arguments]
    return subprocess.run(command, cwd=folder, input="\n".join(lines), capture_output=True, encoding="utf-8")


def test_each_limit_is_refused_by_name(tmp_path):
    (tmp_path / "large.csv").write_bytes(b"Name\n" * (limits.UPLOAD_BYTES // 5 + 1))
    (tmp_path / "large.toml").write_bytes(b"#\n" * limits.RULES_BYTES)
    setup = ["sheet Bram STR=2", *["npc Rat x200"] * 24]
    played = run(tmp_path, "play", "Limits", "--rules", "darkmoon", "--json", lines=[*setup, *PAST_A_LIMIT])
    replies = [json.loads(line) for line in played.stdout.splitlines()]
    assert [reply["ok"] for reply in replies] == [True] * len(setup) + [False] * len(PAST_A_LIMIT)
    for reply, limit in zip(replies[len(setup) :], PAST_A_LIMIT.values(), strict=True):
        assert limit in reply["text"]
    assert "256 KiB" in run(tmp_path, "play", "Other", "--rules", "large.toml").stderr
    assert "at least 1" in run(tmp_path, "play", "Other", "--rules", "knights", "--set", "first_to=0").stderr
