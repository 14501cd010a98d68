"""Outcomes that overlap, and outcomes that no roll reaches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from rollwright.analysis.checks.spans import ANY, FAR, NO, YES, Lookup, Span, combine, span_of
from rollwright.analysis.checks.survey import Budget, Spans, Survey, lookup, setting_spans
from rollwright.dice.syntax import Constant, walk
from rollwright.names import listing
from rollwright.rules.actions import Outcome
from rollwright.rules.parts import Setting
from rollwright.rules.problems import Place, Problem

_WORK = 1_500_000
_BONUS = 'If players add bonuses of their own, give the action inputs.bonus = {} and put "+ bonus" in its roll.'


@dataclass
class _Table:
    """One list of outcomes, with what each action or scene that uses it reads, and the spans that it has there."""

    rows: Sequence[Outcome]
    settings: list[dict[str, Setting]]
    uses: list[tuple[str, Spans]] = field(default_factory=list)


def overlapping_and_unreachable(survey: Survey) -> Iterator[Problem]:
    tables: dict[Place, _Table] = {}
    rules, budget = survey.rules, Budget(_WORK)

    def use(place: Place, table: _Table, reads: str, spans: Spans, certain: bool) -> None:
        if table.rows and survey.can_judge(place):
            tables.setdefault(survey.rows_place(place), table).uses.append((reads, spans if certain else {}))

    for place, action in survey.actions():
        actor = survey.anyone if len(place) > 2 or {"npc", "actor.npc"} & action.names else survey.player
        spans = survey.throw(action, actor) if action.outcomes else {}
        use(place, _Table(action.outcomes, survey.settings()), action.reads, spans, survey.foundation_is_sound)
    for name, scene in rules.scenes.items():
        certain = survey.foundation_is_sound and all(survey.can_judge(("actions", x)) for x in scene.action_names)
        spans = survey.exchange(scene) if scene.outcomes and budget.spend(1000 * len(scene.action_names)) else {}
        use(("scenes", name), _Table(scene.outcomes, survey.settings(scene)), "margin", spans, certain)
    for place, table in tables.items():
        found = _overlaps(table)
        for index, message in (_unreachable(table, budget) | found).items():
            yield Problem((*place, index), message)


def in_words(span: Span) -> str:
    if span.fixed:
        return str(span.low)
    if span.low <= -(10**5):
        return "any number" if span.high >= 10**5 else f"{span.high} or less"
    return f"{span.low} or more" if span.high >= 10**5 else f"{span.low} to {span.high}"


def _band(row: Outcome, names: Lookup) -> Span | None:
    """The numbers that a row covers, if the options alone decide them."""
    ends = [span_of(end.tree, names) if end else Span(far, far) for end, far in ((row.low, -FAR), (row.high, FAR))]
    return Span(ends[0].low, ends[1].low) if not row.when and all(end.fixed for end in ends) else None


def _overlaps(table: _Table) -> dict[int, str]:
    found: dict[int, str] = {}
    reads = table.uses[0][0]
    varies = any(formula.names for row in table.rows for formula in row.formulas)
    for settings in table.settings if varies else table.settings[:1]:
        names = lookup(setting_spans(settings))
        changed = [f"{name} = {value}" for name, value in settings.items() if value != table.settings[0][name]]
        bands = [(index, row, band) for index, row in enumerate(table.rows) if (band := _band(row, names))]
        for position, (index, row, band) in enumerate(bands):
            if band.low > band.high and not (changed or any(formula.names for formula in row.formulas)):
                found[index] = f'"{row.name}" runs from {band.low} down to {band.high}. Swap from and to.'
            for _, earlier, other in bands[:position] if index not in found and band != ANY else ():
                shared = Span(max(band.low, other.low), min(band.high, other.high))
                # "20 or more, else 11 or more" is a ladder, not a slip.
                ladder = shared == other != band and (band.low == -FAR or band.high == FAR) and FAR in map(abs, other)
                if shared.low <= shared.high and not ladder and other != ANY:
                    fix = _overlap_fix(earlier, other, row, band, [band for _, _, band in bands])
                    when = f"With {listing(changed)}, a" if changed else "A"
                    both = f'is in both "{earlier.name}" and "{row.name}"'
                    found[index] = f"{when} {reads} of {in_words(shared)} {both}. {fix}"
                    break
    return found


def _overlap_fix(earlier: Outcome, first: Span, later: Outcome, second: Span, bands: list[Span]) -> str:
    if first.low < second.low and first.high < second.high:
        return f'End "{earlier.name}" at {second.low - 1}, or start "{later.name}" at {first.high + 1}.'
    if second.low < first.low and second.high < first.high:
        return f'End "{later.name}" at {first.low - 1}, or start "{earlier.name}" at {second.high + 1}.'
    if first.low < second.low and first.high == second.high:
        return f'End "{earlier.name}" at {second.low - 1}.'
    for row, band, outer in ((later, second, first), (earlier, first, second)):
        top = max((other.high for other in bands if other is not band), default=FAR)
        if top < FAR and outer.low <= band.low and (band.high <= outer.high or band.high == FAR):
            return f'Is {band.low} a slip? Nothing covers {top + 1} or more, so "{row.name}" may belong there.'
    return "Change a from or a to, so that each number has one outcome."


def _unreachable(table: _Table, budget: Budget) -> dict[int, str]:
    """Shared rows need to be reachable by only one of those that use them."""
    rows = table.rows
    suspects: dict[int, set[int]] = {index: set() for index in range(len(rows))}
    for reads, spans in table.uses:
        dead: dict[int, set[int]] = {}
        read = {name for row in rows for formula in row.formulas for name in formula.names}
        for name in [reads, *sorted(read & spans.keys() - {reads})[:4]]:
            dead = _dead_rows(rows, reads, spans, name, budget) | dead
        if not (suspects := {index: by | dead[index] for index, by in suspects.items() if index in dead}):
            break
    reads, spans = table.uses[0]
    return {index: _why_dead(rows, index, sorted(by), reads, spans) for index, by in suspects.items()}


def _dead_rows(rows: Sequence[Outcome], reads: str, spans: Spans, name: str, budget: Budget) -> dict[int, set[int]]:
    """Rows that fail on every stretch of one name's span, each with the earlier rows that take its rolls."""
    formulas = [formula for row in rows for formula in row.formulas]
    nodes = [node for formula in formulas for node in walk(formula.tree)]
    numbers = {node.value for node in nodes if isinstance(node, Constant) and isinstance(node.value, int)}
    whole = spans.get(name, ANY)
    cuts = {sign * number + step for number in numbers for sign in (1, -1) for step in (0, 1)}
    edges = sorted({whole.low, whole.high + 1, *(cut for cut in cuts if whole.low < cut <= whole.high)})
    if not budget.spend(len(edges) * (len(nodes) + 5 * len(rows))):
        return {}
    dead: dict[int, set[int]] = {index: set() for index in range(len(rows))}
    for low, after in pairwise(edges):
        names, taken_by = lookup({name: Span(low, after - 1)}, spans), None
        for index, row in enumerate(rows):
            if (truth := _matches(row, names(reads), names)) == NO:
                continue
            if taken_by is None:
                dead.pop(index, None)
                taken_by = index if truth == YES else None
            elif index in dead:
                dead[index].add(taken_by)
    return dead


def _matches(row: Outcome, reading: Span, names: Lookup) -> Span:
    truth = span_of(row.when.tree, names).truth if row.when else YES
    for end, symbol in ((row.low, ">="), (row.high, "<=")):
        if end and truth != NO:
            truth = combine(truth, "and", combine(reading, symbol, span_of(end.tree, names)))
    return truth


def _why_dead(rows: Sequence[Outcome], index: int, takers: list[int], reads: str, spans: Spans) -> str:
    row = rows[index]
    start = f'"{row.name}" can never happen'
    if takers:
        names = listing(f'"{rows[taker].name}"' for taker in takers)
        return f"{start}: its rolls go to {names} first. Move it higher up, or change the numbers."
    read = [reads] * bool(row.low or row.high) + sorted(row.when.names if row.when else ())
    known = listing(f"{name} is {in_words(spans[name])}" for name in dict.fromkeys(read) if name in spans)
    bonus = f" {_BONUS}" if "total" in read and "total" in spans else ""
    return f"{start}{', since ' if known else ''}{known}. Change its numbers, or remove it.{bonus}"
