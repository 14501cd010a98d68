"""The checks against a twin that tries every sheet and every roll."""

import itertools
import random

import pytest

from rollwright.analysis.checks import check_source


@pytest.mark.parametrize("seed", range(60))
def test_gaps_overlaps_and_dead_rows_are_found_exactly(seed):
    chance = random.Random(seed)
    count, sides, reach = chance.choice([1, 2, 3]), chance.choice([4, 6, 20, 100]), chance.choice([0, 1, 3])
    totals = set(range(count - reach, count * sides + reach + 1))
    edges = [min(totals), *sorted(chance.sample(sorted(totals)[1:], 3)), max(totals) + 1]
    bands = [[low, after - 1] for low, after in itertools.pairwise(edges)]
    chance.choice(bands)[chance.randrange(2)] += chance.choice([-1, 0, 1])
    bands += [[max(totals) + 2] * 2] * (seed % 5 == 0)
    rows = ", ".join(f'{{ name = "r{i}", from = {low}, to = {high} }}' for i, (low, high) in enumerate(bands))
    source = f"""name = "T"
    sheet.stats.A = {{ min = {-reach}, max = {reach} }}
    actions.check = {{ roll = "{count}d{sides} + stat", outcomes = [{rows}] }}"""
    said = " ".join(map(str, check_source(source)))
    covered = [set(range(low, high + 1)) for low, high in bands]
    assert ("has no outcome" in said) == bool(totals - set().union(*covered))
    assert ("is in both" in said) == any(one & other for one, other in itertools.combinations(covered, 2))
    assert ("never happen" in said or "Swap" in said) == any(not band & totals for band in covered)


@pytest.mark.parametrize("seed", range(60))
def test_build_rules_are_refused_exactly_when_no_sheet_meets_them(seed):
    chance = random.Random(seed)
    whole, pair, product = chance.randint(-4, 10), chance.randint(0, 6), chance.randint(-3, 9)
    source = f"""name = "T"
    actions.check.roll = "d6"
    [sheet]
    min = -1
    max = 3
    stats = {{ A = {{}}, B = {{}}, C = {{}} }}
    build = [{{ exactly = {whole} }},
      {{ stats = ["A", "B"], at_least = {pair} }}, {{ require = "B * C >= {product}" }}]"""
    sheets = itertools.product(range(-1, 4), repeat=3)
    possible = any(a + b + c == whole and a + b >= pair and b * c >= product for a, b, c in sheets)
    assert ["No sheet can meet" in problem.message for problem in check_source(source)] == [True] * (not possible)
