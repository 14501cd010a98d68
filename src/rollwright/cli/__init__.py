"""The terminal. Each command loads only when it is the one asked for."""

import sys

from cyclopts import App

from rollwright.errors import Refusal

app = App(name="rollwright", help="The referee for text roleplay.")
for name, target in {
    "play": "play:play",
    "demo": "demo:demo",
    "roll": "roll:roll",
    "odds": "odds:odds",
    "balance": "odds:balance",
    "rules": "rules:app",
    "tables": "tables:app",
    "chat": "chat:chat",
    "serve": "serve:serve",
    "discord": "discord:discord",
}.items():
    app.command(f"rollwright.cli.{target}", name=name)


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        # Pipes on Windows default to a code page; table lines and replies are UTF-8 everywhere.
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(encoding="utf-8", errors="surrogateescape" if stream is sys.stdin else "replace")
    try:
        app()
    except Refusal as refusal:
        sys.exit(str(refusal))
