"""The tutorial and the reference are played as written, and the published schema is the current one."""

import json
import re
import tomllib

import pytest
from jsonschema_rs import Draft202012Validator

from rollwright.analysis.checks import check_source
from rollwright.dice.arithmetic import COUNTERS, FUNCTIONS
from rollwright.referee.cases import play_case, read_cases
from rollwright.referee.expectations import Case, CaseStep
from rollwright.rules import bundled_names, load_rules, read_rules, sizes
from rollwright.rules.schema import json_schema
from rollwright.rules.starters import starter
from tests.support import EVERY_RULES_FILE, EXAMPLES, ROOT

PAGES = {name: (ROOT / "docs" / f"rules-{name}.md").read_text(encoding="utf-8") for name in ("tutorial", "reference")}


def blocks(page):
    """Each fenced block, with the rules so far. A block that opens with a heading adds to them."""
    rules = ""
    for kind, text in re.findall(r"^```(\w+)\n(.*?)^```", page, re.M | re.S):
        if text.startswith("[[case]]"):
            kind = "cases"
        elif kind == "toml":
            rules = f"{rules}\n{text}" if text.startswith("[") else text
        yield kind, text, rules


@pytest.mark.parametrize("page", PAGES)
def test_every_example_on_the_page_does_what_it_says(page, referee, tmp_path):
    for kind, text, rules in blocks(PAGES[page]):
        if kind == "toml":
            assert check_source(rules) == []
        elif kind == "cases":
            assert [play_case(case, tmp_path, read_rules(rules)) for case in read_cases(text)] == [None]
        elif kind == "console":
            assert list(map(str, check_source(rules.replace("from = 10", "from = 9")))) == text.splitlines()
        else:
            table = referee.create("Docs", read_rules(rules), renumber=True)
            for line, _, shown in (part.partition("\n") for part in f"\n{text}".split("\n> ")[1:]):
                reply = table.say(line)
                assert shown.strip() in reply["text"] if shown.strip() else reply["ok"], reply["text"]


def test_the_reference_names_every_key_function_limit_and_example():
    schema, page = json_schema(), PAGES["reference"]
    keys = {key for part in (schema, *schema["$defs"].values()) for key in part["properties"]}
    keys |= {*Case.model_fields, *CaseStep.model_fields, *COUNTERS, *FUNCTIONS.keys() - {"-"}}
    in_code = set(re.findall(r"[\w-]+", " ".join(re.findall(r"`([^`\n]+)`", page))))
    assert (keys | {path.stem for path in EXAMPLES}) - in_code == set()
    stated = page.partition("## Limits")[2]
    assert all(f"{limit:,}" in stated for name, limit in vars(sizes).items() if name.isupper() and type(limit) is int)


def test_the_published_schema_is_current():
    published = json.loads((ROOT / "docs" / "rules.schema.json").read_text(encoding="utf-8"))
    assert published == json_schema(), "Run: rollwright rules schema > docs/rules.schema.json"


def test_the_schema_takes_our_files_and_refuses_slips():
    validator = Draft202012Validator(json_schema())
    sources = [load_rules(name).source for name in EVERY_RULES_FILE]
    sources += [starter("New", base)[0] for base in (None, *bundled_names())]
    sources += [rules for page in PAGES.values() for _, _, rules in blocks(page)]
    for source in sources:
        validator.validate(tomllib.loads(source))
    knights = load_rules("knights").source
    for old, new in [("roll =", "role ="), ('"together"', '"all"'), ("most =", "mots ="), ('name = "Knights 2d6"', "")]:
        assert not validator.is_valid(tomllib.loads(knights.replace(old, new)))
