"""Fixed-dice cases: table lines with what each should come to, played at a table that is then thrown away."""

import random
import re
import tempfile
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from rollwright.errors import Refusal
from rollwright.lines import ImportRoster, ReadChat, parse_line
from rollwright.names import find
from rollwright.referee.expectations import Case, Cases, CaseStep, differences
from rollwright.referee.referee import Referee
from rollwright.referee.table import Table
from rollwright.rules import Problem, Rulebook, RulesError, bundled, bundled_names, load_rules
from rollwright.rules.problems import Place
from rollwright.rules.shapes import misfits
from rollwright.rules.source import follow, line_of, lines_of, parse_toml
from rollwright.views.readers import View


class Fault(NamedTuple):
    """`place` is within the case, such as ("steps", 2)."""

    place: Place
    text: str


def read_cases(source: str) -> list[Case]:
    document = parse_toml(source)
    try:
        return Cases.model_validate(document).case
    except ValidationError as error:
        lines = lines_of(source)
        found = {follow(document, problem.place)[0]: problem.message for problem, _ in misfits(Cases, error)}
        if isinstance(document.get("case"), dict):
            found = {("case",): "Start each case with [[case]], in double brackets."}
        raise RulesError([Problem(place, text, line_of(place, lines)) for place, text in found.items()]) from None


def play_case(case: Mapping[str, Any] | Case, folder: Path, under_test: Rulebook | None = None) -> str | None:
    """The case's first fault, or None. Files that it names are in `folder`."""
    fault = first_fault(Case.model_validate(case), folder, under_test)
    return fault.text if fault else None


def first_fault(case: Case, folder: Path, under_test: Rulebook | None = None) -> Fault | None:
    steps: list[tuple[Place, CaseStep]] = [
        (("setup", index), CaseStep(say=line)) for index, line in enumerate(case.setup)
    ]
    steps += [(("steps", index), step) for index, step in enumerate(case.steps)]
    entries: dict[str, int] = {}
    # Seeded, so that a case that leaves a roll to the referee comes out the same each time.
    chance = random.Random(0)

    def dice(count: int, low: int, high: int) -> list[int]:
        return [chance.randint(low, high) for _ in range(count)]

    with tempfile.TemporaryDirectory() as scratch, ExitStack() as running:
        url = f"sqlite:///{Path(scratch, 'cases.db')}"
        try:
            rulebook = _rules_of(case, folder, under_test)
            table = running.enter_context(Referee(url, dice)).create("cases", rulebook, case.options)
        except Refusal as refusal:
            return Fault((), str(refusal))
        for place, step in steps:
            if step.reopen:
                running.close()
                table = running.enter_context(Referee(url, dice)).open("cases")
            line = re.sub(r"\{([^{}]+)\}", lambda label: str(entries.get(label[1], label[0])), step.say)
            reply = _say(table, line, folder)
            if faults := list(differences(step, reply)):
                return Fault(place, f"`{line}`: {'; '.join(faults)}. The referee said: {reply['text']}")
            if step.label and reply.get("entry"):
                entries[step.label] = reply["entry"]
    return None


def _rules_of(case: Case, folder: Path, under_test: Rulebook | None) -> Rulebook:
    if case.rules is None:
        if under_test is None:
            raise Refusal('The case names no rules. Add rules = "NAME".')
        return under_test
    if find(case.rules, bundled_names()):
        return bundled(case.rules)
    path = _beside(folder, case.rules)
    return load_rules(path if path.suffix else path.with_suffix(".toml"))


def _beside(folder: Path, name: str) -> Path:
    """Cases may come from a stranger, so they read nothing outside their own folder."""
    if "\0" in name or not (path := (folder / name).resolve()).parent.is_relative_to(folder.resolve()):
        raise Refusal(f"A case reads only files in its own folder, and {name} is outside it.")
    return path


def _say(table: Table, line: str, folder: Path) -> View:
    try:
        with table.held() as held:
            request = parse_line(line, held.state)
        if not isinstance(command := request.command, ReadChat | ImportRoster):
            return table.say(line)
        return table.do(replace(request, command=replace(command, path=str(_beside(folder, command.path)))))
    except Refusal as refusal:
        return {"ok": False, "text": str(refusal)}
