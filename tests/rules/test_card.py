import textwrap
from pathlib import Path

import pytest

from rollwright.rules import bundled, load_rules, read_rules
from rollwright.rules.source import parse_toml, values_in
from rollwright.views.guides.card import RULINGS, rules_card
from tests.support import EVERY_RULES_FILE


@pytest.mark.parametrize("name", EVERY_RULES_FILE, ids=lambda name: Path(name).stem)
def test_the_rules_fit_a_screen_and_every_ruling_is_marked(name):
    rulebook = load_rules(name)
    brief = rules_card(rulebook.rules, notes=False)
    assert sum(len(textwrap.wrap(line, 115)) for line in brief.split("\n")) <= 30
    assert all(part in brief for part in (*rulebook.rules.actions, *rulebook.rules.scenes))
    above, _, below = rules_card(rulebook.rules).partition("RULINGS (ours")
    for place, text in values_in(parse_toml(rulebook.source)):
        if place[-2:-1] == ("rulings",):
            assert text in below
            assert text not in above


def test_the_card_follows_the_tables_options():
    rules = bundled("knights").rules
    assert "10 to 11: perfect success" in rules_card(rules)
    card = rules_card(rules, {"critical_at": 13, "first_to": 5})
    assert all(text in card for text in ("10 to 12: perfect success", "13 or more: critical", "winner's score ≥ 5"))
    assert "face is 20: critical success" in rules_card(bundled("darkmoon").rules, {"crits": "natural"})


def test_a_strangers_text_stays_text():
    rules = read_rules(
        """name = "<b>x</b> {0}"
        about = "@everyone [click](x)\\n# big"
        rulings = ["<script>"]
        actions."*a*".roll = "d6"
        """
    ).rules
    page, markdown = rules_card(rules, style="html"), rules_card(rules, style="markdown")
    assert "<b>" not in page
    assert "&lt;script&gt;" in page.partition(RULINGS)[2]
    assert all(text not in markdown for text in ("@everyone", "[click]", "\n# big", "***a"))
