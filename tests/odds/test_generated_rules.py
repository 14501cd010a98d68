"""Whatever the check accepts must play as its odds say, and no key may be accepted and then ignored."""

import tempfile
from pathlib import Path

import pytest
from hypothesis import given, reject, settings

from rollwright.analysis.checks import check_source
from rollwright.odds import Effort
from rollwright.referee import Referee
from rollwright.rules import read_rules
from rollwright.rules.parts import Part
from rollwright.views.guides.card import rules_card
from rollwright.views.table.forms import rules_form
from tests.odds.brute_force import EveryFace, TooManyPositions, assert_equals_brute_force, odds_at
from tests.odds.small_rules import CAST, KEYS, STRUCTURES, Game, games, rules_text
from tests.support import ScriptedDice

ONLY_SIMULATE = Effort(0, 20, margin=0.01)
# These only hold other parts, whose own keys have entries.
HEADINGS = {
    *(f"Rules.{key}" for key in ("sheet", "tracks", "statuses", "actions", "scenes", "pouch")),
    *(f"Sheet.{key}" for key in ("stats", "groups", "build", "choices")),
    *(f"Action.{key}" for key in ("inputs", "outcomes")),
    *(f"SceneRules.{key}" for key in ("phases", "options", "endings")),
}


def subclasses(base):
    return [found for child in base.__subclasses__() for found in (child, *subclasses(child))]


def test_every_key_of_the_format_is_generated():
    parts = [part for part in subclasses(Part) if part.__module__.startswith("rollwright.rules.")]
    keys = {f"{part.__name__}.{key}" for part in parts for key in part.__annotations__ if key in part.model_fields}
    assert keys - HEADINGS == {key.name.partition(",")[0] for key in KEYS}


def check_odds(game):
    if check_source(game.source):
        reject()
    rulebook, dice = read_rules(game.source), EveryFace()
    kind = rulebook.rules.scenes["fight"]
    with tempfile.TemporaryDirectory() as folder, Referee(f"sqlite:///{Path(folder, 'tables.db')}", dice) as referee:
        table = referee.create("Generated", rulebook)
        for line in game.setup:
            table.say(line)  # Other keys may forbid it.
        if kind.open_ended or not table.say(game.start_line(bool(kind.sides)))["ok"]:
            reject()
        try:
            assert_equals_brute_force(table, dice, with_round=any(key.reads_round for key in game.keys), most=120)
        except TooManyPositions:
            reject()
        (exact, endings), (sampled, sampled_endings) = odds_at(table), odds_at(table, ONLY_SIMULATE)
    for ending in {*endings, *sampled_endings}:
        assert sampled_endings.get(ending, 0) == pytest.approx(endings.get(ending, 0), abs=0.025)
    assert sampled.down == pytest.approx(exact.down, abs=0.06)


@settings(max_examples=60)
@given(games())
def test_exact_odds_equal_brute_force_and_simulation_agrees(game):
    check_odds(game)


def behaviour(referee, dice, structure, key, lines):
    """All that the referee says in a few fights, or None if the check refuses the file."""
    source = rules_text(structure, key.needs, lines)
    if problems := check_source(source):
        assert all(problem.line for problem in problems)
        return None
    rulebook = read_rules(source)
    table = referee.create("Generated", rulebook, renumber=True)
    if key.on_card:
        return rules_card(rulebook.rules), rules_form(rulebook.rules), table.say("help strike")["text"]
    dice.random.seed(1)
    said = [table.say(line) for line in [*CAST, *key.setup, *key.probes]]
    for players, enemies in [(2, 2), (1, 1), (1, 2), (2, 1)]:
        said.append(table.say("set Ann Bo Rat Imp hp=2"))
        said.append(table.say("set Imp hp=1"))
        start = Game(structure, [], players, enemies, []).start_line(bool(rulebook.rules.scenes["fight"].sides))
        said.append(reply := table.say(start))
        for _ in range(12):
            if reply["ok"] and reply["scene"]["waiting"]:
                said.append(reply := table.say(f"{reply['scene']['waiting'][0]} roll"))
        said.append(table.say("end"))
    return [(reply["text"], reply.get("warnings"), (reply.get("scene") or {}).get("waiting")) for reply in said]


@pytest.mark.parametrize("key", KEYS, ids=repr)
def test_a_key_has_an_effect_or_is_refused_with_its_line(sqlite_url, key):
    depends_on_turns = "scenes.fight" in key.lines or "actions.strike" in key.lines or "statuses" in key.lines
    accepted, dice = 0, ScriptedDice()
    with Referee(sqlite_url, dice) as referee:
        for structure in [each for each in STRUCTURES if each in key.only_in][: None if depends_on_turns else 1]:
            if (given := behaviour(referee, dice, structure, key, key.lines)) is not None:
                accepted += 1
                assert given != behaviour(referee, dice, structure, key, key.without), structure
    assert accepted or "compared roll" in key.name
