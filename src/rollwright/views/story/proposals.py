"""What a proposal would do, in words."""

from rollwright.game import commands as c
from rollwright.game.model import facts
from rollwright.game.model.records import Character
from rollwright.game.model.state import State
from rollwright.names import listing
from rollwright.views.readers import Reader

_UNSPOKEN = ("scene", "source", "aimed", "digest", "emote", "npc", "row")
_VERBS: dict[type, str] = {
    c.Act: "roll",
    c.Batch: "roll or pass for",
    c.DefineItem: "define",
    c.NewSession: "start a new session",
    c.Adopt: "change the rules",
    c.Configure: "option",
    c.Toughen: "tune the toughest enemy's hit points to",
}
_LEADS = {"stat": "with ", "winner": "winner=", "entry": "entry ", "faces": "rolled ", "by": "by "}


def describe_proposal(state: State, request: c.Request, fact: facts.Proposed, reader: Reader) -> str:
    known = [who for who in fact["people"] if reader.knows(Character(state, who))]
    people = listing(map(state.name, known), "or" if fact["any_one"] else "and")
    waiting = f"Waiting for {people or ('the GM' if state.table.has_gm else 'the host')} to accept or decline."
    if fact.get("voiding") and not fact["people"]:
        waiting = "Nothing changes until that is accepted."
    return f"Proposed: {describe_request(state, request, fact)}. {waiting}"


def describe_request(state: State, request: c.Request, fact: facts.Proposed) -> str:
    command = request.command
    if isinstance(command, c.Start):
        options = "".join(f" {name}={state.name(str(value))}" for name, value in command.options.items())
        sides = (listing(_opponent(state, who) for who in group) for group in command.groups)
        text = f"start {command.type}: {' vs '.join(sides)}{options}"
    elif isinstance(command, c.Assign):
        text = f"give {_spell(state, command.who)} {'a new' if command.owner else 'no'} player"
    elif hidden := _hidden_names(state, command):
        text = f"change the hidden numbers of {listing(hidden)}"
    else:
        text = f"{_VERBS.get(type(command), type(command).__name__.lower())} {_spell(state, command)}".rstrip()
    if voiding := fact.get("voiding"):
        text += f". That would void {listing(_lost(state, dropped) for dropped in voiding)}"
    return f"force {text}" if request.force else text


def _opponent(state: State, who: str) -> str:
    """Nobody should accept a challenge without knowing that no build rule binds the other side."""
    character = Character(state, who)
    return character.name + (" (an npc with a hidden sheet)" if character.npc and not character.revealed else "")


def _lost(state: State, dropped: facts.Dropped) -> str:
    rolls = [
        f"{state.name(roll.get('who') or '')}'s {roll.get('action', 'roll')} of {roll['total']}"
        for roll in dropped.get("rolls", ())
    ]
    return f"{listing(rolls, most=4)} (entry {dropped['entry']})" if rolls else f"entry {dropped['entry']}"


def _hidden_names(state: State, command: c.Command) -> list[str]:
    if isinstance(command, c.Sheet):
        people = [who] if (who := command.who or state.find(command.name)) else []
    else:
        people = command.people if isinstance(command, c.Set) else []
    return [_spell(state, who) for who in people if (one := Character(state, who)).npc and not one.revealed]


def _spell(state: State, value: object) -> str:
    if isinstance(value, c.Command):
        fields = [(key, item) for key, item in vars(value).items() if item and key not in _UNSPOKEN]
        leads = _LEADS | ({"people": "from "} if isinstance(value, c.Ask) else {})
        words = [f"{item:+}" if key == "bonus" else leads.get(key, "") + _spell(state, item) for key, item in fields]
        return " ".join(words)
    if isinstance(value, dict):
        return " ".join(f"{name}={item}" for name, item in value.items())
    if isinstance(value, tuple):
        return "".join(map(str, value))
    if isinstance(value, list):
        return " ".join(_spell(state, item) for item in value)
    if value in state.offstage:
        return "someone"
    return "-" if value is None else state.name(str(value))
