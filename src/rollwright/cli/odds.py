"""`rollwright odds` and `rollwright balance`."""

import json as jsonlib
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from rollwright.errors import Refusal


def odds(*expression: Annotated[str, Parameter(allow_leading_hyphen=True)], json: bool = False) -> None:
    """Show the chances of some dice, such as 4d6kh3.

    Parameters
    ----------
    json
        Print the chances as JSON.
    """
    from rollwright.odds import dice_odds
    from rollwright.views.chances.odds import roll_reply

    text = " ".join(expression)
    reply = roll_reply(text[:80], dice_odds(text))
    print(jsonlib.dumps(reply["odds"]) if json else reply["text"])


def balance(rules: str, *, set: list[str] | None = None, out: Path | None = None) -> None:
    """Write a report on the balance of a rule system, as one HTML page.

    Parameters
    ----------
    rules
        A bundled system, or a rules file.
    set
        OPTION=VALUE to study it with.
    out
        Where to write the page. By default NAME-balance.html, in this folder.
    """
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    from rollwright.analysis.balance import study
    from rollwright.cli.options import read_settings
    from rollwright.rules import load_rules
    from rollwright.views.chances.balance import balance_page

    rulebook = load_rules(rules)
    with Progress(console=Console(stderr=True)) as bars:
        studied = study(
            rulebook,
            read_settings(set),
            lambda items, what: bars.track(items, description=escape(what)) if items else (),
        )
    out = out or Path(f"{Path(rules).stem}-balance.html")
    try:
        out.write_text(balance_page(rulebook, studied), encoding="utf-8")
    except OSError as error:
        raise Refusal(f"Cannot write {out}: {error.strerror}.") from None
    print(f"Wrote {out}. Open it in a browser.")
