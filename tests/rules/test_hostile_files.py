import copy
import json
import random
import tomllib
from pathlib import Path

import pytest
import tomlkit

from rollwright import limits
from rollwright.analysis.checks import check_source
from rollwright.rules import load_rules, read_rules
from rollwright.rules.loading import MOST_PROBLEMS
from rollwright.rules.source import follow, values_in
from rollwright.views.guides.card import rules_card
from tests.rules.hostile import PAST_THE_LIMITS, WITHIN_THE_LIMITS
from tests.support import EVERY_RULES_FILE, play

ODD_VALUES = [0, -1, 1.5, True, False, "", "x", "1d6", "1 / 0", "hp", [], {}, [[]], [{}], {"x": 1}, ["x"], 10**12]


@pytest.mark.parametrize("name", PAST_THE_LIMITS)
def test_a_file_past_a_limit_is_refused_by_name(name):
    source, words = PAST_THE_LIMITS[name]
    problems = check_source(source)
    assert words in str(problems[0])
    assert len(problems) <= MOST_PROBLEMS


@pytest.mark.parametrize("name", WITHIN_THE_LIMITS)
def test_a_file_too_large_to_check_fully_is_not_refused(name):
    assert check_source(WITHIN_THE_LIMITS[name]) == []


def damaged(document, chance):
    document = copy.deepcopy(document)
    for _ in range(chance.choice([1, 1, 2, 5])):
        everything = [pair for pair in values_in(document) if not {"advice", "rulings", "about"} & {*pair[0]}][1:]
        place, _ = chance.choice(everything or [(("name",), None)])
        parent, other = follow(document, place[:-1])[1], chance.choice(everything or [((), 0)])
        if (kind := chance.randrange(4)) == 0 and everything:
            del parent[place[-1]]
        elif kind == 1 and isinstance(parent, dict) and other[0] and everything:
            parent[str(other[0][-1])] = parent.pop(place[-1])
        else:
            parent[place[-1]] = copy.deepcopy(other[1] if kind == 2 else chance.choice(ODD_VALUES))
    return document


def inline(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {inline(inner)}" for key, inner in value.items()) + "}"
    return f"[{', '.join(map(inline, value))}]" if isinstance(value, list) else tomlkit.item(value).as_string()


def survives_damage(name, seeds):
    document = tomllib.loads(load_rules(name).source)
    for seed in seeds:
        pairs = damaged(document, random.Random(seed)).items()
        source = "\n".join(f"{json.dumps(key)} = {inline(value)}" for key, value in pairs)
        if problems := check_source(source):
            assert all(problem.line and "Input should" not in problem.message for problem in problems), problems
        else:
            rules = read_rules(source).rules
            assert rules.name in rules_card(rules)


@pytest.mark.parametrize("name", EVERY_RULES_FILE, ids=lambda name: Path(name).stem)
def test_a_damaged_file_gets_plain_messages_or_a_card(name):
    survives_damage(name, range(8))


def test_endless_calls_for_rolls_stop_at_a_limit(referee):
    table = referee.create("Test", read_rules(WITHIN_THE_LIMITS["endless calls for rolls"]))
    reply = play(table, "sheet A", "sheet B", "start fight A B", "A a0", "A a0", "skip A", "skip A")
    assert len(reply["rolls"]) <= limits.SCENE_CHARACTERS
