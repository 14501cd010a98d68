"""Searching for sheets that meet the build rules: to try rolls with, and to show when there is none."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from rollwright import limits
from rollwright.analysis.checks.spans import FAR, NO, YES, Span, exactly, span_of
from rollwright.analysis.checks.survey import Budget, Spans, Survey, lookup, setting_spans
from rollwright.dice import DiceError
from rollwright.game.play.sheets import sheet_faults
from rollwright.names import identifier, listing
from rollwright.rules.problems import Problem
from rollwright.rules.sheet import BuildRule

Points = dict[str, int]
_WORK, _SAMPLES = 300_000, 40
_STEPS = (-1, 1, -2, 2, -5, 5, -30, 30)
# The stats that a player adds to an open sheet, as one.
_OWN = ""


class _Undecided(Exception):
    pass


def impossible_builds(survey: Survey) -> Iterator[Problem]:
    build, budget = survey.rules.sheet.build, Budget(_WORK)
    with suppress(_Undecided):
        if not build or _search(survey, build, {}, budget) is not None:
            return
        for index, rule in enumerate(build):
            if _search(survey, [rule], {}, budget) is None:
                yield Problem(("sheet", "build", index), f"No sheet can meet this rule{_why(survey, rule)}")
                return
            if _search(survey, build[: index + 1], {}, budget) is None:
                message = "No sheet can meet both this rule and those above it. Loosen one, or remove it."
                yield Problem(("sheet", "build", index), message)
                return


def _why(survey: Survey, rule: BuildRule) -> str:
    box, wanted = _box(survey), _wanted(rule)
    names = _summed(box, rule)
    low, high = sum(box[name].low for name in names), sum(box[name].high for name in names)
    what = listing(rule.stats) or f"the {survey.rules.sheet.noun}s"
    if wanted.low > wanted.high:
        return ": its own numbers contradict each other. Keep at_least below at_most, or use exactly alone."
    if wanted.low > high:
        return f": {what} add up to {high} at most. Ask for less, or raise their max."
    if wanted.high < low:
        return f": {what} add up to {low} at least. Allow more, or lower their min."
    return " within the stats' min and max. Loosen it, or widen those."


def samples(survey: Survey) -> list[Points]:
    """Legal sheets, the plainest first: each stat in turn at its ends, and at steps from its default."""
    sheet, budget = survey.rules.sheet, Budget(_WORK)
    wishes: list[Points] = [{}]
    for step in (*_STEPS[:2], -FAR, FAR, *_STEPS[2:]):
        wish = {
            name: exactly(stat.default + step).within(*sheet.limits_of(name)).low for name, stat in sheet.stats.items()
        }
        wish = {name: points for name, points in wish.items() if abs(points) < limits.SHEET_NUMBER}
        wishes += [wish, *({name: points} for name, points in list(wish.items())[:_SAMPLES])]
    found: list[Points] = []
    with suppress(_Undecided):
        for wish in wishes:
            points = _search(survey, sheet.build, wish, budget)
            if points is not None and not points.pop(_OWN, 0) and points not in found and _is_legal(survey, points):
                found.append(points)
    if sheet.open and not sheet.stats and found:
        own = dict.fromkeys(exactly(step).within(*sheet.limits_of(_OWN)).low for step in _STEPS)
        found += [mine for points in own if _is_legal(survey, mine := {f"a {sheet.noun}": points})]
    return found


def _is_legal(survey: Survey, points: Points) -> bool:
    try:
        return not sheet_faults(survey.rules, {}, "", points)
    except DiceError:
        return True  # The trials meet the same fault, and report it.


def _box(survey: Survey) -> Spans:
    sheet = survey.rules.sheet
    box = {name: Span(*sheet.limits_of(name)) for name in sheet.stats}
    own = Span(*(end * limits.SHEET_VALUES for end in sheet.limits_of(_OWN)))
    return box | ({_OWN: Span(min(own.low, 0), max(own.high, 0))} if sheet.open else {})


def _summed(box: Spans, rule: BuildRule) -> list[str]:
    return rule.stats or list(box)


def _wanted(rule: BuildRule) -> Span:
    lows, highs = (rule.exactly, rule.at_least, -FAR), (rule.exactly, rule.at_most, FAR)
    return Span(max(n for n in lows if n is not None), min(n for n in highs if n is not None))


def _search(survey: Survey, build: Sequence[BuildRule], wish: Mapping[str, int], budget: Budget) -> Points | None:
    """A legal sheet near the one wished for, or None if there is none. Splits the stats' ranges until they decide."""
    sheet, whole = survey.rules.sheet, _box(survey)
    liked = {name: stat.default for name, stat in sheet.stats.items()} | {_OWN: 0, **wish}
    sums: dict[tuple[str, ...], Span] = {}
    for rule in build:
        wanted, names = _wanted(rule), tuple(sorted(_summed(whole, rule)))
        both = sums.get(names, wanted)
        sums[names] = Span(max(wanted.low, both.low), min(wanted.high, both.high))
    needs = [rule.require for rule in build if rule.require]
    read = {name for formula in (*needs, *sheet.derived.values()) for name in formula.names} if needs else set()
    options = setting_spans(survey.settings()[0])
    work = 10 + len(whole) + sum(map(len, sums)) + sum(len(f.text) for f in (*needs, *sheet.derived.values())) // 2
    boxes = [whole]
    while boxes:
        if not budget.spend(work):
            raise _Undecided
        if not _narrow(box := boxes.pop(), sums):
            continue
        values = survey.character(box, NO, options) if needs else {}
        # A build rule reads the sheet, also where a track has the stat's name.
        values |= {identifier(name): span for name, span in box.items()}
        truths = [span_of(formula.tree, lookup(values, options)).truth for formula in needs]
        if NO in truths:
            continue
        nearest = {name: exactly(liked[name]).within(*span) for name, span in box.items()}
        settled = all(truth == YES for truth in truths)
        if settled and _narrow(dict(nearest), sums):
            return {name: span.low for name, span in nearest.items()}
        loose = [name for name, span in box.items() if not span.fixed and (settled or identifier(name) in read)]
        if not loose:
            raise _Undecided
        name = next((name for name in loose if name in wish), loose[0])
        boxes += [box | {name: part} for part in _parts(box[name], liked[name])]
    return None


def _parts(span: Span, liked: int) -> list[Span]:
    """A range in pieces, the one nearest to `liked` last."""
    if span.low <= liked <= span.high or span.high - span.low < 4:
        point = min(max(liked, span.low), span.high)
        parts = [Span(span.low, point - 1), Span(point + 1, span.high), exactly(point)]
        return [part for part in parts if part.low <= part.high]
    # Pieces double in size away from it, so both near and far answers are found in few steps.
    if liked < span.low:
        middle = min(2 * span.low - liked - 1, (span.low + span.high) // 2)
        return [Span(middle + 1, span.high), Span(span.low, middle)]
    middle = max(2 * span.high - liked + 1, (span.low + span.high + 1) // 2)
    return [Span(span.low, middle - 1), Span(middle, span.high)]


def _narrow(box: Spans, sums: Mapping[tuple[str, ...], Span]) -> bool:
    """Cut from each range what the budgets rule out. False if one of them cannot be met."""
    for names, wanted in sums.items():
        low, high = sum(box[name].low for name in names), sum(box[name].high for name in names)
        if max(low, wanted.low) > min(high, wanted.high):
            return False
        for name in set(names):
            span = box[name]
            box[name] = Span(max(span.low, wanted.low - high + span.high), min(span.high, wanted.high - low + span.low))
    return True
