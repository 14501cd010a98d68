"""Deep checks of a rules file, run when rules are added or changed and never when stored ones open.

A mistake is reported only when it is certain. That something can happen is shown by a roll that does it (`trials`),
and that something never can by the spans of its numbers (`spans`). What neither settles within the budget passes.
"""

import json
from collections.abc import Iterator
from functools import lru_cache

from rollwright.rules import Problem, Rulebook, RulesError
from rollwright.rules.loading import Reading, is_bundled

__all__ = ["check_source", "checked"]


def check_source(text: str) -> list[Problem]:
    """Every mistake in the text of a rules file, each with its line."""
    try:
        return _problems(Reading.of(text))
    except RulesError as error:
        return error.problems


def checked(rulebook: Rulebook) -> Rulebook:
    """The rulebook, or a RulesError. The bundled systems are checked by the tests instead."""
    if not is_bundled(rulebook) and (problems := _problems_of(rulebook)):
        raise RulesError(problems)
    return rulebook


@lru_cache(maxsize=32)
def _problems_of(rulebook: Rulebook) -> list[Problem]:
    return _problems(Reading.of(rulebook.source, json.loads(rulebook.document)))


def _problems(reading: Reading) -> list[Problem]:
    problems = [*reading.problems, *_deep(reading)]
    return reading.locate(problems) if problems else []


def _deep(reading: Reading) -> Iterator[Problem]:
    from rollwright.analysis.checks import endings, idle_keys, legal_sheets, rows, trials
    from rollwright.analysis.checks.survey import Survey

    if reading.rules is None:
        return
    survey = Survey(reading.rules, reading)
    yield from rows.overlapping_and_unreachable(survey)
    if survey.foundation_is_sound:
        yield from legal_sheets.impossible_builds(survey)
        yield from trials.gaps_and_faults(survey)
    if not reading.unsound:
        yield from idle_keys.idle_keys(survey)
        yield from endings.endless_scenes(survey)
