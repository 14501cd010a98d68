"""The terminal. Each command loads only when it is the one asked for."""

import os
import sys

from cyclopts import App

from rollwright.cli.output import printable
from rollwright.errors import Refusal

_INTERRUPTED = 130
# The summaries are here so that --help loads no command.
_COMMANDS = {
    "play": ("play:play", "Open or create a table, and referee it."),
    "demo": ("demo:demo", "Watch a short scene of each system. Nothing is saved."),
    "roll": ("roll:roll", "Roll dice, with no table."),
    "odds": ("odds:odds", "Show the chances of some dice."),
    "balance": ("odds:balance", "Report how fair a system's scenes are."),
    "rules": ("rules:app", "List, show, check, start and test rules files."),
    "tables": ("tables:app", "List, export, restore, back up and delete tables."),
    "chat": ("chat:chat", "List the rolls in a game's chat log."),
    "serve": ("serve:serve", "Run the web table and the HTTP API."),
    "discord": ("discord:discord", "Run the Discord bot."),
}

app = App(name="rollwright", help="The referee for text roleplay. Begin with: rollwright play")
for place, (name, (target, summary)) in enumerate(_COMMANDS.items()):
    app.command(f"rollwright.cli.{target}", name=name, help=summary, sort_key=place)


def main() -> None:
    if None in (sys.stdin, sys.stdout):
        sys.exit("Rollwright needs its standard input and output to be open.")
    # Pipes on Windows default to a code page; table lines and replies are UTF-8 everywhere.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(encoding="utf-8", errors="surrogateescape" if stream is sys.stdin else "replace")
    try:
        try:
            app()
        finally:
            sys.stdout.flush()
    except Refusal as refusal:
        sys.exit(printable(str(refusal)))
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except OSError as error:
        # Python flushes once more as it exits, which must not fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1 if isinstance(error, BrokenPipeError) else printable(f"Rollwright had to stop: {error}"))
