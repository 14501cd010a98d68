"""What an evening costs to type. Its results are checked with the other cases."""

import tomllib

import pytest

from tests.support import ROOT, new_table

EVENINGS = tomllib.loads((ROOT / "tests/cases/evenings.toml").read_text(encoding="utf-8"))["case"]
# What a referee with pen and paper would have to note down too.
EVENTS = {"sheet", "sheets", "start", "ask", "join", "leave", "amend", "buy", "use", "approve"}


@pytest.mark.parametrize("evening", EVENINGS, ids=lambda evening: evening["rules"])
def test_a_roll_takes_at_most_one_input_and_nothing_else_needs_upkeep(referee, evening):
    table = new_table(referee, evening["rules"], *evening["setup"], **evening.get("options", {}))
    labels, inputs, rolls, wrong_dice = {}, 0, 0, 0
    for step in evening["steps"]:
        reply = table.say(step["say"].format(**labels))
        assert reply["ok"] != ("refused" in step), reply["text"]
        if not reply["ok"]:
            wrong_dice += 1
            continue
        labels[step.get("label", "last")] = reply["entry"]
        (entry,) = table.log(after=reply["entry"] - 1, limit=1)
        if entry["rolls"]:
            inputs, rolls = inputs + 1, rolls + len(entry["rolls"])
        else:
            assert entry["kind"] in EVENTS or step["say"].startswith("skip "), step["say"]
    assert wrong_dice == 1
    assert rolls >= 15
    assert inputs < rolls
