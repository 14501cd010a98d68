"""`rollwright play`."""

import sys
from typing import Annotated

from cyclopts import Parameter

from rollwright.cli.options import read_settings
from rollwright.cli.piped import answer_pipe
from rollwright.errors import Refusal
from rollwright.names import listing
from rollwright.referee import Referee
from rollwright.rules import bundled_names, load_rules


def play(
    table: str | None = None,
    /,
    *,
    rules: str | None = None,
    settings: Annotated[list[str] | None, Parameter(name="--set", negative=())] = None,
    json: Annotated[bool, Parameter(negative=())] = False,
) -> None:
    """Open or create a table, and referee it.

    Parameters
    ----------
    table
        The table's name. Leave it out to choose from the saved tables and the rule systems.
    rules
        For a new table: a system from "rollwright rules list", or a rules file.
    settings
        An option for a new table, as OPTION=VALUE. Repeat it for several.
    json
        Answer each line with one line of JSON, and ask nothing.
    """
    options = read_settings(settings)
    rulebook = load_rules(rules) if rules else None
    with Referee() as referee:
        if not json and sys.stdin.isatty() and sys.stdout.isatty():
            from rollwright.cli.choosing import choose_table
            from rollwright.cli.prompt import Prompt

            if chosen := choose_table(referee, table, rulebook, options):
                Prompt(referee, chosen).run()
            return
        name = table or (rulebook.rules.name if rulebook else None)
        if not name or not (rulebook or referee.by_name(name)):
            raise _no_table(referee, name)
        answer_pipe(referee.open_or_create(name, rulebook, options), json=json)


def _no_table(referee: Referee, name: str | None) -> Refusal:
    saved = listing(found.name for found in referee.tables())
    problem = f'There is no table "{name}".' if name else "Name a table: rollwright play TABLE."
    create = f"To create one, add --rules and {listing([*bundled_names(), 'a rules file'], 'or')}."
    return Refusal(" ".join(filter(None, [problem, saved and f"Saved tables: {saved}.", create])))
