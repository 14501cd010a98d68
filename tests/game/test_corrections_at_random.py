"""After any correction, a table is as a fresh one would be, given the rolls that stand and the passes reported."""

import random

import pytest

from rollwright.game import commands as c
from rollwright.game.model.entries import PLAY
from rollwright.referee import Referee
from rollwright.rules import load_rules
from tests.random_play import seat_everyone, start_line
from tests.support import ROOT, ScriptedDice, new_table, play

FIGHTS = [
    ("darkmoon", "encounter"),
    ("raid", "encounter"),
    ("knights", "duel"),
    ("ds20", "combat"),
    ("ds20", "contest"),
    *((str(ROOT / "examples" / f"{name}.toml"), None) for name in ("answered-attack", "ranked-damage", "bleeding")),
]


def set_up(referee, rules, scene):
    system = load_rules(rules).rules
    table, scene = new_table(referee, rules, "npc Rat x2"), scene or next(iter(system.scenes))
    seat_everyone(table, system, random.Random(1), ["Ann", "Bo", "Cy"])
    return table, play(table, start_line(system, scene, ["Ann", "Bo", "Cy"], ["Rat"]) + " first=Ann")["entry"]


def standing_lines(table, after):
    """Only what the log tells: each pass, and each roll with its dice."""
    with table.held() as held:
        entries = [e for e in held.log.page(after=after, limit=5000) if e.role == PLAY and e.voided_by is None]
        name = held.state.name
        for entry in entries:
            command = entry.request.command
            acts = iter(command.acts if isinstance(command, c.Batch) else [command])
            for fact in entry.facts:
                if fact["kind"] in ("passed", "late"):
                    yield f'force skip "{name(fact["who"])}"'
                elif fact["kind"] == "acted":
                    act = next(acts)
                    aimed = act.target and len(fact["targets"]) == 1 and act.action != "sweep"
                    yield f'"{name(act.who)}" {act.action}' + (f' "{name(act.target)}"' if aimed else "")
                elif fact["kind"] == "roll":
                    act, faces = next(acts), " ".join(map(str, fact["faces"]))
                    target = f'"{name(act.target)}"' if act.target and fact["action"] != "pet" else ""
                    target += "".join(f' "{name(other)}"' for other in fact.get("others") or ())
                    stat = f'with "{act.stat}"' if act.stat else ""
                    yield f'"{name(act.who)}" {act.action} {target} {stat} {act.bonus:+} rolled {faces}'


def picture(table):
    status = play(table, "status", "status Ann")
    return play(table, "status")["characters"], status["scene"], play(table, "standings")["standings"]


def a_roll(table, chooser):
    scene = play(table, "status Ann")["scene"]
    if scene["over"]:
        return "undo"
    who, other = chooser.choice(scene["waiting"]), chooser.choice(scene["members"])
    with table.held() as held:
        abilities = [name for name, action in held.state.rules.actions.items() if action.uses or action.cooldown]
    if abilities and chooser.random() < 0.5:
        return f"{who} {chooser.choice(abilities)} {other}"
    return chooser.choice([*[f"{who} roll"] * 5, f"{who} attack {other}", f"skip {who}", "enemies", f"{other} pet"])


def a_correction(table, chooser, start):
    rolled = [entry for entry in table.log(after=start, limit=5000) if entry["rolls"] and not entry["voided"]]
    if not rolled:
        return "status"
    entry = chooser.choice(rolled)
    number, roll = entry["entry"], chooser.choice(entry["rolls"])
    faces = " ".join(str(chooser.choice([1, 2, 5, 6, 15, 20])) for _ in roll["faces"])
    changes = [*[f"rolled {faces}"] * 3, f"{chooser.randint(-9, 9):+}", f"by {chooser.choice(['Ann', 'Bo', 'Cy'])}"]
    return chooser.choice([f"undo {number}", "undo", *(f'amend {number} "{roll["who"]}" {one}' for one in changes)])


def correct_at_random(url, rules, scene, seed):
    chooser, dice, corrected = random.Random(seed), ScriptedDice(seed), 0
    with Referee(url, dice) as referee:
        table, start = set_up(referee, rules, scene)
        for _ in range(12):
            for _ in range(chooser.randint(1, 5)):
                table.say(a_roll(table, chooser))
            line, drawn = a_correction(table, chooser, start), dice.drawn
            reply = table.say(line)
            assert (reply.get("reason") != "storage", dice.drawn) == (True, drawn), line
            if not reply.get("entry"):
                continue
            corrected += 1
            fresh, _ = set_up(referee, rules, scene)
            play(fresh, "status", *standing_lines(table, start))
            with Referee(url) as other:
                assert picture(table) == picture(fresh) == picture(other.by_id(table.id)), line
    return corrected


@pytest.mark.parametrize(("rules", "scene"), FIGHTS, ids=lambda value: str(value).rpartition("/")[2])
def test_a_corrected_table_equals_a_fresh_one_live_and_reopened(sqlite_url, rules, scene):
    assert sum(correct_at_random(sqlite_url, rules, scene, seed) for seed in range(3)) > 8


def test_that_holds_on_postgresql(postgres_url):
    assert correct_at_random(postgres_url, *FIGHTS[0], seed=9) > 2
