"""`rollwright tables`."""

import os
import re
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import IO, Annotated

from cyclopts import App, Parameter

from rollwright.cli.output import REFUSED, WARNING, printable, tell
from rollwright.errors import Refusal, StorageError
from rollwright.game.model.state import State
from rollwright.names import listing
from rollwright.referee import Referee, Speaker, Table, maintenance
from rollwright.store import backups, restoring
from rollwright.store.failures import Damaged
from rollwright.views.readers import Reader

Secrets = Annotated[bool, Parameter(negative=(), help="Include what is hidden from the players.")]
app = App(name="tables", help="List, export, restore, back up and delete tables.")
Flag = Annotated[bool, Parameter(negative=(), show_default=False)]
Yes = Annotated[Flag, Parameter(help="Do not ask first.")]
TableName = Annotated[str, Parameter(help="The table's name.")]
Printed = Annotated[Path | None, Parameter(help="A new file to write. Without one, it is printed.")]
Dated = Annotated[Path | None, Parameter(help="A new file to write. Without one, it gets a name with today's date.")]


@app.default
@app.command(name="list", sort_key=0)
def list_tables() -> None:
    """List the saved tables, the latest played first."""
    with Referee() as referee:
        found = referee.tables()
    if not found:
        tell("There are no tables yet. Start one with: rollwright play")
    for table in found:
        played, noun = datetime.fromtimestamp(table.played), "entry" if table.entries == 1 else "entries"
        tell(f"{played:%Y-%m-%d %H:%M}  {table.entries:>7,} {noun:7}  {table.name}")


@app.command(sort_key=1)
def recap(
    table: TableName, file: Printed = None, /, *, scene: int | None = None, all: Flag = False, secrets: Secrets = False
) -> None:
    """Write the latest scene as Markdown, for a forum or a wiki.

    Parameters
    ----------
    scene
        Another scene: the number of any of its entries in the log.
    all
        The whole table, with what happened between scenes.
    """
    from rollwright.views.story.recap import recap as as_markdown

    with Referee() as referee:
        opened = referee.open(table)
        story = opened.whole_log(_speaker(secrets), scene=None if all else _scene_at(opened, scene))
        _deliver(as_markdown(opened.name, story, secrets=secrets), file, "utf-8")


def _speaker(secrets: bool) -> Speaker:
    return Speaker() if secrets else Speaker().for_sharing()


def _scene_at(table: Table, number: int | None) -> str | None:
    with table.held() as held:
        if number is None:
            return held.state.last_scene
        if (entry := held.log.entry(number)) is None or entry.scene is None:
            raise Refusal(f"No scene has an entry {number}. Add --all to see every entry with its number.")
        return entry.scene


@app.command(sort_key=2)
def sheets(table: TableName, file: Printed = None, /, *, secrets: Secrets = False) -> None:
    """Write every character's sheet as CSV."""
    from rollwright.views.table.spreadsheets import sheets_csv

    _spreadsheet(sheets_csv, table, file, secrets)


@app.command(sort_key=3)
def pouches(table: TableName, file: Printed = None, /, *, secrets: Secrets = False) -> None:
    """Write what every character carries as CSV."""
    from rollwright.views.table.spreadsheets import pouches_csv

    _spreadsheet(pouches_csv, table, file, secrets)


def _spreadsheet(view: Callable[[State, Reader], str], table: str, file: Path | None, secrets: bool) -> None:
    with Referee() as referee, referee.open(table).held(_speaker(secrets)) as held:
        text = view(held.state, held.reader)
    # Excel reads a file as UTF-8 only if it starts with a byte order mark.
    _deliver(text.removeprefix("\ufeff"), file, "utf-8-sig")


@app.command(sort_key=4)
def export(table: TableName, file: Dated = None, /) -> None:
    """Save one table as a file, to keep or to hand to another GM. It holds no keys."""
    with Referee() as referee:
        opened = referee.open(table)
        file = file or _dated(opened.name)
        with _new_file(file) as stream:
            maintenance.write_export(opened, stream)
    tell(f"{opened.name} is saved as {file}")


@app.command(sort_key=5)
def backup(file: Dated = None, /) -> None:
    """Save every table, with its keys and settings, as one file. Play can go on meanwhile."""
    file = file or _dated("backup")
    with Referee() as referee, _new_file(file) as stream:
        saved = backups.save(referee.database, stream)
    tell(f"Saved {_count(saved.tables)} as {file}")
    if saved.damaged:
        raise Refusal(
            f"Damaged before the backup: {listing(saved.damaged)}. Keep your older backups. "
            "The other tables can be restored from this one with --table."
        )


@app.command(sort_key=6)
def restore(file: Path, /, *, name: str | None = None, table: str | None = None) -> None:
    """Bring in an export or a backup: all of it or none, and never over a table that is here.

    Parameters
    ----------
    file
        A file from export or backup.
    name
        Another name for the table.
    table
        Take only this table from a backup.
    """
    try:
        referee = Referee()
    except Damaged:
        raise Refusal(
            "The database here is damaged, and is never overwritten. Rename its data folder, then restore again."
        ) from None
    try:
        with referee, file.open("rb") as stream:
            done = restoring.restore(referee.database, stream, name=name, only=table)
    except OSError as error:
        raise Refusal(f"Cannot read {file}: {error.strerror}.") from None
    tell(f"Restored {_count(list(done.tables.values()))}.")
    if done.copied:
        tell("It is a new table with no keys, so invite its players again.")
    if done.settings_kept:
        tell(f"Settings already here were kept in place of {done.settings_kept} from the file.", WARNING)


@app.command(sort_key=7)
def check() -> None:
    """Read everything that is stored and report any damage. If there is none, clear out what was deleted."""
    damaged = []
    with Referee() as referee:
        for name, fault in maintenance.check_tables(referee):
            tell(f"{name}: {fault or 'sound'}", REFUSED if fault else "")
            damaged += [name] if fault else []
        if damaged:
            raise Refusal(f"Cannot be read: {listing(damaged)}.")
        if not referee.database.scrub():
            raise StorageError("Nothing is damaged, but clearing out needs free disk space and no backup running.")
    tell("Nothing is damaged.")


@app.command(sort_key=8)
def delete(table: TableName, /, *, yes: Yes = False) -> None:
    """Delete a table for good."""
    with Referee() as referee:
        opened = referee.open(table)
        _confirm(f"This deletes {opened.name}, with its log, characters and keys, and cannot be undone.", yes)
        tell(maintenance.delete_table(referee, opened))


@app.command(sort_key=9)
def erase(table: TableName, character: str | None = None, /, *, discord: int | None = None, yes: Yes = False) -> None:
    """Erase one player for good: their characters' names, their emotes, and their key or account.

    Parameters
    ----------
    character
        Any one of the player's characters, retired or not.
    discord
        The player's Discord user id, in place of a character.
    """
    from rollwright.discord.memory import account_of

    if bool(character) == bool(discord):
        raise Refusal("Name one of the player's characters, or else give their user id with --discord.")
    account = account_of(discord) if discord else None
    with Referee() as referee:
        opened = referee.open(table)
        with opened.held() as held:
            people = maintenance.find_player(held, None, account, character).people
            whose = listing(sorted(held.state.name(who) for who in people if who in held.state.things))
        _confirm(f"This erases {f'{whose} and their player' if whose else 'that player'}, and cannot be undone.", yes)
        reply = maintenance.erase_player(opened, account=account, character=character)
    if not reply["ok"]:
        raise Refusal(reply["text"])
    tell(f"{reply['text']} Exports and backups made earlier still hold them.")


def _confirm(warning: str, yes: bool) -> None:
    if yes:
        return
    if not sys.stdin.isatty():
        raise Refusal(f"{warning} Add --yes to go ahead.")
    tell(f"{warning} Type yes to go ahead.", WARNING)
    if sys.stdin.readline().strip().casefold() != "yes":
        raise Refusal("Nothing was changed.")


def _count(names: list[str]) -> str:
    return f"{len(names):,} tables ({listing(names)})" if len(names) > 1 else listing(names) or "no tables"


def _dated(name: str) -> Path:
    stem = re.sub(r"\W+", "-", name).strip("-")[:48] or "table"
    return Path(f"{stem}-{datetime.now():%Y-%m-%d-%H%M%S}.rollwright")


def _deliver(text: str, file: Path | None, encoding: str) -> None:
    if file is None:
        print(printable(text.replace("\r\n", "\n")), end="")
        return
    with _new_file(file) as stream:
        stream.write(text.encode(encoding))
    tell(f"Saved as {file}")


@contextmanager
def _new_file(path: Path) -> Iterator[IO[bytes]]:
    """A file that only its owner can read, and that gets its name only once it is whole and on disk."""
    try:
        if path.exists():
            raise Refusal(f"{path} is already there, and is never overwritten. Name a new file.")
        descriptor, partial = tempfile.mkstemp(".partial", "rollwright-", path.parent)
        try:
            with os.fdopen(descriptor, "wb") as stream:
                yield stream
                stream.flush()
                os.fsync(descriptor)
            Path(partial).rename(path)
        finally:
            Path(partial).unlink(missing_ok=True)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {error.strerror}.") from None
