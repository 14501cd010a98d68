"""What a proposal would do, in words."""

from rollwright.game import commands as c
from rollwright.game.model.records import Character
from rollwright.game.model.state import State
from rollwright.names import listing

_UNSPOKEN = ("scene", "source", "aimed", "digest", "emote", "npc", "row")
_VERBS: dict[type, str] = {
    c.Act: "a roll:",
    c.Batch: "rolls:",
    c.DefineItem: "define",
    c.NewSession: "start a new session",
    c.Adopt: "change the rules",
    c.Configure: "option",
    c.Toughen: "tune the toughest enemy's hit points to",
}
_LEADS = {"stat": "with ", "bonus": "bonus ", "winner": "winner=", "entry": "entry ", "faces": "rolled "}


def describe_request(state: State, request: c.Request) -> str:
    command = request.command
    if isinstance(command, c.Start):
        options = "".join(f" {name}={state.name(str(value))}" for name, value in command.options.items())
        text = f"start {command.type}: {' vs '.join(map(state.name_list, command.groups))}{options}"
    elif hidden := _hidden_names(state, command):
        text = f"change the hidden numbers of {listing(hidden)}"
    else:
        text = f"{_VERBS.get(type(command), type(command).__name__.lower())} {_spell(state, command)}".rstrip()
    return f"force {text}" if request.force else text


def _hidden_names(state: State, command: c.Command) -> list[str]:
    if isinstance(command, c.Sheet):
        people = [who] if (who := command.who or state.find(command.name)) else []
    else:
        people = command.people if isinstance(command, c.Set) else []
    return [one.name for who in people if (one := Character(state, who)).npc and not one.revealed]


def _spell(state: State, value: object) -> str:
    if isinstance(value, c.Command):
        fields = [(key, item) for key, item in vars(value).items() if item and key not in _UNSPOKEN]
        return " ".join(_LEADS.get(key, "") + _spell(state, item) for key, item in fields)
    if isinstance(value, dict):
        return " ".join(f"{name}={item}" for name, item in value.items())
    if isinstance(value, tuple):
        return "".join(map(str, value))
    if isinstance(value, list):
        return " ".join(_spell(state, item) for item in value)
    return "-" if value is None else state.name(str(value))
