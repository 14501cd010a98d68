"""`rollwright rules`."""

import html
import json
import shutil
import sys
import textwrap
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import App, Parameter

from rollwright import limits
from rollwright.analysis.checks import check_source
from rollwright.cli.options import read_settings
from rollwright.cli.output import REFUSED, WARNING, tell
from rollwright.errors import Refusal
from rollwright.rules import Problem, Rulebook, RulesError, bundled, bundled_names, load_rules
from rollwright.rules.loading import MOST_PROBLEMS, read_source, rules_path
from rollwright.rules.source import line_of, lines_of

app = App(name="rules", help="List, show, write, check and test rule systems.")
Flag = Annotated[bool, Parameter(negative=())]
Systems = Annotated[str, Parameter(name="FILE", help="Rules files, or names of bundled systems.")]
_CASES = ".cases.toml"
_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
body {{ font: 1rem/1.4 system-ui, sans-serif; max-width: 60rem; margin: 1rem auto; padding: 0 1rem }}
dl {{ display: grid; grid-template-columns: fit-content(10rem) 1fr; gap: .3rem 1rem }}
dt {{ font-weight: bold }} dd {{ margin: 0 }}
</style>
<main>{card}</main></html>"""


@app.command(name="list", sort_key=0)
def list_systems() -> None:
    """List the bundled systems."""
    for name in bundled_names():
        rules = bundled(name).rules
        tell(f"{name:<10}{rules.name}: {rules.about}")


@app.command(sort_key=1)
def show(
    system: str,
    /,
    *,
    format: Literal["text", "markdown", "html", "toml"] = "text",
    brief: Flag = False,
    set: Annotated[list[str] | None, Parameter(negative=())] = None,
) -> None:
    """Print a system's rules card.

    Parameters
    ----------
    system
        A bundled system's name, or a rules file.
    format
        Markdown suits Discord and forums, html is a page to save, and toml is the file itself.
    brief
        Leave out the advice and the rulings.
    set
        Show it with an option changed: OPTION=VALUE.
    """
    from rollwright.views.guides.card import rules_card

    rulebook = load_rules(system)
    if format == "toml":
        tell(rulebook.source.replace("\r\n", "\n").rstrip())
        return
    rules = rulebook.rules
    card = rules_card(rules, rules.read_options(read_settings(set)), format, notes=not brief)
    if format == "html":
        card = _PAGE.format(title=html.escape(rules.name), card=card)
    elif format == "text":
        width = shutil.get_terminal_size((120, 40)).columns - 1
        card = "\n".join(textwrap.fill(line, max(width, 30), subsequent_indent="    ") for line in card.split("\n"))
    print(card)


@app.command(sort_key=2)
def new(file: Path = Path("my-rules.toml"), /, *, extends: str | None = None) -> None:
    """Write a commented rules file to start from, and its cases.

    Parameters
    ----------
    file
        The file to write. One that exists is never replaced.
    extends
        Start house rules for this bundled system, in place of a system of your own.
    """
    from rollwright.rules.starters import starter

    file = file if file.suffix.lower() == ".toml" else Path(f"{file}.toml")
    paths = (file, _cases_of(file))
    if taken := [path for path in paths if path.exists()]:
        raise Refusal(f"{taken[0]} is there already. Choose another name: rollwright rules new NAME")
    name = " ".join(file.stem.replace("_", " ").replace("-", " ").replace('"', " ").split())[: limits.NAME_LENGTH]
    for path, text in zip(paths, starter(name[:1].upper() + name[1:] or "My rules", extends), strict=True):
        try:
            with path.open("x", encoding="utf-8") as output:
                output.write(text)
        except OSError as error:
            raise Refusal(f"Cannot write {path}: {error.strerror}.") from None
    quoted = f'"{file}"' if " " in str(file) else file
    tell(f"Wrote {file} and {paths[1]}. Change them in any text editor, then:")
    for command in (f"rules check {quoted}", f"rules test {quoted}", f"play --rules {quoted}"):
        tell(f"  rollwright {command}")


@app.command(sort_key=3)
def check(*systems: Systems) -> None:
    """List every mistake in a rules file, with its line and a fix."""

    def passes(name: str) -> bool:
        if passed := _passes_checks(name):
            tell(f"{name}: no mistakes found.")
        return passed

    _exit_unless_all(systems, passes)


def _exit_unless_all(systems: Sequence[str], passes: Callable[[str], bool]) -> None:
    """A cases file stands for its rules, so that `*.toml` can be given."""
    if not systems:
        raise Refusal("Name a rules file, or a bundled system.")
    names = [f"{name.removesuffix(_CASES)}.toml" if name.endswith(_CASES) else name for name in systems]
    if [name for name in dict.fromkeys(names) if not passes(name)]:
        sys.exit(1)


def _passes_checks(name: str) -> bool:
    try:
        problems = check_source(read_source(rules_path(name)))
    except RulesError as error:
        problems = error.problems
    _report(name, problems)
    return not problems


def _report(name: str | Path, problems: list[Problem]) -> None:
    for problem in problems:
        tell(str(problem), REFUSED)
    if problems:
        more = " or more" * (len(problems) >= MOST_PROBLEMS)
        tell(f"{name}: {len(problems)}{more} mistake{'s' * (len(problems) > 1)}.")


def _cases_of(path: Path) -> Path:
    return path.with_name(f"{path.stem}{_CASES}")


@app.command(sort_key=4)
def test(*systems: Systems) -> None:
    """Play the fixed-dice cases in x.cases.toml against x.toml."""
    _exit_unless_all(systems, lambda name: _passes_checks(name) and _passes_cases(name, load_rules(name)))


def _passes_cases(name: str, rulebook: Rulebook) -> bool:
    from rollwright.referee.cases import first_fault, read_cases

    path = _cases_of(rules_path(name))
    source = read_source(path) if path.exists() else ""
    try:
        cases = read_cases(source)
    except RulesError as error:
        _report(path, error.problems)
        return False
    if not cases:
        tell(f"{name} has no cases. Write at least one in {path}, under [[case]].", REFUSED)
        return False
    if all(case.rules in bundled_names() and case.rules != rulebook.origin for case in cases):
        tell(f"Every case names other rules, so {name} itself is not played. Remove their rules lines.", WARNING)
    lines, failed = lines_of(source), 0
    for index, case in enumerate(cases):
        if fault := first_fault(case, path.parent, rulebook):
            failed += 1
            tell(
                f"{path.name}, line {line_of(('case', index, *fault.place), lines)}: {case.name}: {fault.text}", REFUSED
            )
    tell(f"{name}: {len(cases) - failed} passed, {failed} failed")
    return not failed


@app.command(sort_key=5)
def apply(system: str, table: str, /) -> None:
    """Change a saved table's rules. Running scenes keep theirs, and sheets that no longer fit are listed.

    Parameters
    ----------
    system
        A rules file, or a bundled system's name.
    table
        The table's name.
    """
    from rollwright.referee import Referee

    if not _passes_checks(system):
        sys.exit(1)
    with Referee() as referee:
        reply = referee.open(table).change_rules(load_rules(system))
    if not reply["ok"]:
        raise Refusal(reply["text"])
    tell(reply["text"])
    for warning in reply.get("warnings") or ():
        tell(warning, WARNING)


@app.command(sort_key=6)
def schema() -> None:
    """Print the JSON Schema of a rules file, for editors."""
    from rollwright.rules.schema import json_schema

    print(json.dumps(json_schema(), indent=2))
