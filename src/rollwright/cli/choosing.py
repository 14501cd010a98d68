"""Before the first line: which table, and for a new one, the points on which its rules are unclear."""

import shutil
import textwrap
from collections.abc import Callable, Iterable, Mapping
from datetime import datetime
from pathlib import Path
from typing import TypeVar

from prompt_toolkit import prompt
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from rollwright.cli.output import QUIET, REFUSED, TYPED, printable, show, tell
from rollwright.cli.piped import is_quit
from rollwright.errors import Refusal
from rollwright.names import find, listing, nearest, tidy, unknown
from rollwright.referee import Referee, Table
from rollwright.rules import Rulebook, bundled, bundled_names, load_rules
from rollwright.rules.parts import Option, Setting

T = TypeVar("T")
_MOST_TABLES_SHOWN = 9
_LONGEST_PASTE = 1_000
_keys = KeyBindings()


@_keys.add(Keys.BracketedPaste)
def _paste_one_line(event: KeyPressEvent) -> None:
    """An answer is one short line, whatever is on the clipboard."""
    event.current_buffer.insert_text("".join(event.data[:_LONGEST_PASTE].strip().splitlines()[:1]))


def choose_table(
    referee: Referee, name: str | None, rulebook: Rulebook | None, options: Mapping[str, Setting]
) -> Table | None:
    """The table to play, or None if the user left without choosing. Nothing is saved before the last answer."""
    try:
        if not (rulebook or (name and referee.by_name(name))):
            chosen = _menu(referee, name)
            name, rulebook = (chosen, None) if isinstance(chosen, str) else (name, chosen)
        if name is None and rulebook:
            rulebook.rules.read_options(options)
            name = _ask("Name the table", tidy, _free_name(referee, rulebook.rules.name))
        if name and rulebook and not referee.by_name(name):
            options = _questions(rulebook, options)
    except (EOFError, KeyboardInterrupt):
        return None
    return referee.open_or_create(name or "", rulebook, options)


def _ask(question: str, read: Callable[[str], T], default: str, words: Iterable[str] = ()) -> T:
    """Ask until `read` accepts the answer. Enter alone gives the default."""
    completer = WordCompleter(list(words), ignore_case=True, sentence=True)
    while True:
        message = printable(f"{question} [{default}]: ")
        answer = prompt(
            message, completer=completer, complete_while_typing=False, reserve_space_for_menu=0, key_bindings=_keys
        ).strip()
        if is_quit(answer):
            raise EOFError
        try:
            return read(answer or default)
        except Refusal as refusal:
            tell(str(refusal), REFUSED)


def _menu(referee: Referee, wanted: str | None) -> str | Rulebook:
    """The name of a saved table, or the rules for a new one."""
    saved = {found.name: found for found in referee.tables()}
    tables = nearest(wanted, saved) if wanted else list(saved)[:_MOST_TABLES_SHOWN]
    systems = bundled_names()
    if wanted:
        tell(f'There is no table "{tidy(wanted)}" yet.')
    if tables:
        tell("Did you mean:" if wanted else "Saved tables:", "bold")
    for number, name in enumerate(tables, 1):
        played = datetime.fromtimestamp(saved[name].played).strftime("%d %b %Y")
        show([(TYPED, f"{number:>3}  "), ("", name), (QUIET, f"  last played {played}")])
    if not wanted and len(saved) > len(tables):
        tell(f"     and {len(saved) - len(tables)} more: type a name", QUIET)
    tell("A new table:", "bold")
    for number, name in enumerate(systems, len(tables) + 1):
        rules = bundled(name).rules
        show([(TYPED, f"{number:>3}  "), ("", rules.name)], [(QUIET, _wrapped(rules.about, indent=5))])
    tell("     or type the path of your own rules file", QUIET)
    titles = {bundled(name).rules.name: name for name in systems} | {name: name for name in systems}
    choices: list[str | Rulebook] = [*tables, *map(bundled, systems)]
    numbered = {str(number): choice for number, choice in enumerate(choices, 1)}

    def read(answer: str) -> str | Rulebook:
        if answer in numbered:
            return numbered[answer]
        if name := find(answer, saved):
            return name
        if title := find(answer, titles):
            return bundled(titles[title])
        if answer.isdecimal():
            raise Refusal(f"Type a number from 1 to {len(numbered)}.")
        if Path(path := answer.strip("\"'")).suffix:
            return load_rules(path)
        raise unknown("table or system", answer, [*saved, *systems])

    default = wanted and find(wanted, titles)
    return _ask("Choose", read, default or "1", [*saved, *systems])


def _wrapped(text: str, indent: int = 0) -> str:
    width = max(shutil.get_terminal_size().columns - 1, 20)
    return textwrap.fill(text, width, initial_indent=" " * indent, subsequent_indent=" " * indent)


def _free_name(referee: Referee, name: str) -> str:
    taken = [found.name for found in referee.tables()]
    return next(free for free in (name, *(f"{name} {n}" for n in range(2, len(taken) + 2))) if not find(free, taken))


def _questions(rulebook: Rulebook, given: Mapping[str, Setting]) -> dict[str, Setting]:
    rules = rulebook.rules
    options = rules.read_options(given)
    # An option that belongs to scenes is listed again for each of them, with a dot.
    for name, option in rules.table_options.items():
        unsettled = option.ask and name not in options and "." not in name
        if unsettled and (answer := _question(name, option)) != option.default:
            options[name] = answer
    return options


def _question(name: str, option: Option) -> Setting:
    show(
        [],
        [("bold", _wrapped(option.ask))],
        *([(QUIET, _wrapped(f"Our ruling: {ruling}"))] for ruling in option.rulings),
    )
    yes_or_no = isinstance(option.default, bool)
    choices = ["yes", "no"] if yes_or_no else [str(choice) for choice in option.choices]
    default = choices[not option.default] if yes_or_no else str(option.default)

    def read(answer: str) -> Setting:
        begun = [choice for choice in choices if choice.casefold().startswith(answer.casefold())]
        if yes_or_no and not begun and answer.casefold() not in ("true", "false"):
            raise Refusal("Answer yes or no.")
        return option.read(name, begun[0] if len(begun) == 1 and not answer.isdecimal() else answer)

    return _ask(listing(choices, "or") or name, read, default, choices)
