from hypothesis import given, settings
from hypothesis import strategies as st

from rollwright.analysis.checks.spans import Span, span_of
from rollwright.dice import DiceError, Expression
from rollwright.dice.syntax import parse
from tests.support import ScriptedDice

OPERATORS = ["+", "-", "*", "/", "<", "<=", ">", ">=", "==", "!=", "and", "or"]
CALLS = ["-({})", "(not {})", "abs({})", "ones({})", "tens({})", "ceil({} / {})", "floor({} / {} + {})", "mod({}, {})"]
CALLS += ["min({}, {})", "max({}, {})", "if({}, {}, {})", "pick({}, {}, {})", "ceil({} / ({} / {}))"]
LEAVES = ["a", "b", "0", "1", "2", "7", "d6", "2dF", "4d6kh3", "3d4dl1", "d4!", "(abs(a))d6", "d(abs(b) + 1)"]

formulas = st.recursive(
    st.sampled_from(LEAVES),
    lambda inner: (
        st.builds("({} {} {})".format, inner, st.sampled_from(OPERATORS), inner)
        | st.builds(str.format, st.sampled_from(CALLS), inner, inner, inner)
    ),
    max_leaves=8,
)
# A value with a span around it, which may have no end.
widths = st.sampled_from([0, 0, 1, 3, 20, 10**30])
values = st.tuples(st.integers(-12, 12), widths, widths)


@settings(max_examples=600)
@given(formulas, values, values, st.integers(0, 99))
def test_a_span_holds_whatever_the_formula_comes_to(text, a, b, seed):
    spans = {name: Span(max(n - down, -(10**30)), min(n + up, 10**30)) for name, (n, down, up) in (("a", a), ("b", b))}
    span = span_of(parse(text), spans.__getitem__)
    try:
        total = Expression(text, parse(text)).roll(ScriptedDice(seed), {"a": a[0], "b": b[0]}).total
    except DiceError:
        return
    assert span.low <= total <= span.high
