"""The lines that name a file on this machine."""

from pathlib import Path

from rollwright import limits
from rollwright.chat.logs import read_log, unreadable
from rollwright.errors import Refusal
from rollwright.game.commands import Request
from rollwright.lines import ImportRoster, ReadChat
from rollwright.referee.held import Decision, HeldTable
from rollwright.referee.reading.chat_memory import Setup
from rollwright.referee.reading.pastes import decide_rolls
from rollwright.referee.reading.rosters import decide_roster


def decide_file(held: HeldTable, request: Request) -> Decision:
    command = request.command
    assert isinstance(command, ReadChat | ImportRoster)
    if request.secret:
        raise Refusal("Only a roll can be secret.")
    path = Path(command.path)
    try:
        path = path.expanduser()
        if path.exists() and not path.is_file():
            raise Refusal(f"{path} is not a file. Name a file in a folder.")
        if isinstance(command, ImportRoster):
            with path.open("rb") as file:
                data = file.read(limits.UPLOAD_BYTES + 1)
    except (OSError, RuntimeError) as error:
        raise unreadable(path, error) from None
    if isinstance(command, ImportRoster):
        return decide_roster(held, data, path.name, command.encoding, force=request.force)
    setup = Setup(held.log)
    return decide_rolls(held, setup, read_log(path, setup.patterns, command.encoding), command.me)
