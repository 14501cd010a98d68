"""The balance report, as one HTML file that needs nothing else."""

from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from rollwright.analysis.balance import EDGE, Balance
from rollwright.rules import Rulebook
from rollwright.views.chances.charts import by_outcome, level_name, line_chart
from rollwright.views.chances.odds import percent


def balance_page(rulebook: Rulebook, balance: Balance) -> str:
    # Actions that share a scale are charted once.
    alike: dict[tuple[str, str], list[str]] = {}
    charted = {("", name): levels for name, levels in balance.outcomes.items()} | balance.option_outcomes
    for (setting, name), levels in charted.items():
        alike.setdefault((setting, repr(levels)), []).append(name)
    outcomes = [
        {
            "setting": setting,
            "actions": names,
            "curves": by_outcome(charted[setting, names[0]]),
            "across": level_name(rulebook, names[0]),
        }
        for (setting, _), names in alike.items()
    ]
    environment = Environment(
        loader=PackageLoader("rollwright.views.chances"), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["percent"] = percent
    # Matplotlib escapes the text inside its SVG.
    environment.globals["chart"] = lambda *arguments: Markup(line_chart(*arguments))
    return environment.get_template("balance.html").render(
        balance=balance, rules=balance.rules, outcomes=outcomes, edge=EDGE
    )
