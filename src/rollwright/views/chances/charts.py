"""Charts: SVG for a page, PNG for a message."""

import io
import threading
import warnings
from collections.abc import Mapping
from typing import Literal

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from rollwright.analysis.mock_fights import MockFight, outcomes_by_level
from rollwright.odds import Effort
from rollwright.rules import Rulebook
from rollwright.rules.parts import Setting
from rollwright.views.chances.odds import bars, percent
from rollwright.views.readers import View

# Okabe and Ito's colours, which stay apart for colour-blind readers.
_COLOURS = ["#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#555555"]
_MOST_ACTIONS, _LONGEST_LABEL = 4, 32
_drawing = threading.Lock()


def _literal(text: str) -> str:
    """Between dollar signs, matplotlib would read a name as mathematics."""
    return text[:_LONGEST_LABEL].replace("$", r"\$")


def _axes(height: float, rows: int = 1) -> tuple[Figure, list[Axes]]:
    figure = Figure(figsize=(6.4, height * rows), layout="constrained")
    every = [figure.add_subplot(rows, 1, row + 1) for row in range(rows)]
    for axes in every:
        axes.spines[["top", "right"]].set_visible(False)
    return figure, every


def _saved(figure: Figure, kind: Literal["png", "svg"]) -> bytes:
    buffer = io.BytesIO()
    # Matplotlib's settings and fonts are shared between threads.
    with _drawing, rc_context({"svg.fonttype": "none"}), warnings.catch_warnings(action="ignore"):
        figure.savefig(buffer, format=kind, dpi=130, metadata={"Date": None} if kind == "svg" else None)
    return buffer.getvalue()


def _inline(figure: Figure) -> str:
    text = _saved(figure, "svg").decode()
    return text[text.index("<svg") :]


def odds_chart(odds: View, kind: Literal["png", "svg"] = "png") -> bytes:
    """A bar chart of a reply's `odds`."""
    rows = bars(odds)[:30]
    figure, (axes,) = _axes(0.7 + 0.24 * max(len(rows), 3))
    drawn = axes.barh(range(len(rows)), [chance for _, chance, _ in rows], color=_COLOURS[0])
    axes.set_yticks(range(len(rows)), [_literal(label) for label, _, _ in rows])
    axes.bar_label(drawn, [percent(chance) for _, chance, _ in rows], padding=3, fontsize=9)
    axes.invert_yaxis()
    axes.margins(x=0.12, y=0.01)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return _saved(figure, kind)


def _plot(axes: Axes, curves: Mapping[str, Mapping[int, float]], across: str, up: str, chances: bool = True) -> None:
    lines = [
        axes.plot(list(curve), list(curve.values()), marker="osD^v<>"[i % 7], markersize=4, color=_COLOURS[i % 7])[0]
        for i, curve in enumerate(curves.values())
    ]
    axes.set(xlabel=_literal(across), ylabel=up)
    axes.set_ylim(bottom=0)
    axes.grid(alpha=0.25)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    if chances:
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    if any(curves):
        axes.legend(lines, map(_literal, curves), frameon=False, fontsize=9, loc="upper left", bbox_to_anchor=(1, 1))


def line_chart(curves: Mapping[str, Mapping[int, float]], across: str, up: str, chances: bool = True) -> str:
    figure, (axes,) = _axes(3)
    _plot(axes, curves, across, up, chances)
    return _inline(figure)


def by_outcome(levels: Mapping[int, Mapping[str, float]]) -> dict[str, dict[int, float]]:
    names = list(dict.fromkeys(name for chances in levels.values() for name in chances))[:14]
    return {name: {level: chances.get(name, 0) for level, chances in levels.items()} for name in names}


def level_name(rulebook: Rulebook, action: str) -> str:
    rules = rulebook.rules
    return (
        f"points in the {rules.sheet.noun}"
        if rules.actions[action].uses_stat and rules.sheet.stats
        else "bonus to the roll"
    )


def rules_chart(rulebook: Rulebook, options: Mapping[str, Setting] | None = None) -> str:
    """SVG of the outcomes by modifier, for the first actions that differ. Failing any, who wins the first scene."""
    rules, distinct = rulebook.rules, dict[str, dict[int, dict[str, float]]]()
    for name in [name for name, action in rules.actions.items() if action.outcomes][:_MOST_ACTIONS]:
        if (levels := outcomes_by_level(rulebook, options or {}, name)) not in distinct.values():
            distinct[name] = levels
    figure, every = _axes(2.6, max(len(distinct), 1))
    for axes, (name, levels) in zip(every, distinct.items(), strict=False):
        _plot(axes, by_outcome(levels), level_name(rulebook, name), "chance")
        axes.set_title(_literal(name), loc="left")
    if not distinct and rules.scenes:
        fight = MockFight(rulebook, next(iter(rules.scenes)), options or {}, effort=Effort(200_000, 0.3, 0.02))
        _plot(
            every[0],
            {"": {bonus: fight.chance(bonus=bonus) for bonus in range(-4, 5, 2)}},
            "bonus to every roll",
            "chance to win",
        )
        every[0].set_title(_literal(fight.scene), loc="left")
    return _inline(figure)
