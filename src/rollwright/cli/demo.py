"""`rollwright demo`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from rollwright.cli.output import QUIET, TYPED, show, show_reply, tell
from rollwright.errors import Refusal
from rollwright.referee import Referee
from rollwright.referee.samples import sample_lines
from rollwright.rules import bundled, bundled_names


def demo(system: str | None = None, /) -> None:
    """Watch a short scene of each system. Nothing is saved.

    Parameters
    ----------
    system
        Show only this one.
    """
    rulebooks = [bundled(name) for name in ([system] if system else bundled_names())]
    with TemporaryDirectory() as folder, Referee(f"sqlite:///{Path(folder) / 'demo.db'}") as referee:
        for rulebook in rulebooks:
            rules, name = rulebook.rules, rulebook.origin or ""
            table = referee.create(name, rulebook)
            show([("bold", rules.name)], [(QUIET, rules.about)], [])
            for line in sample_lines(name):
                show([(QUIET, "> "), (TYPED, line)])
                if not (reply := table.say(line))["ok"]:
                    raise Refusal(reply["text"])
                show_reply(reply)
            tell("")
    tell("Nothing was saved. Start your own table with: rollwright play")
