"""The names under which commands and their fields are stored.

These never change. When Python's name for a command or a field does, only its side of this table changes with it.
A command may gain a field only if the field has a default.
"""

from typing import NamedTuple

from rollwright.game import commands as c


class Stored(NamedTuple):
    """`fields` are the stored names, by Python's."""

    kind: str
    fields: dict[str, str]


def _as(kind: str, **fields: str) -> Stored:
    return Stored(kind, fields)


_HANDLING = {"who": "who", "item": "item", "count": "count"}
_ROLL = {"action": "action", "target": "target", "stat": "stat", "bonus": "bonus", "inputs": "inputs", "faces": "faces"}
COMMANDS: dict[type[c.Command], Stored] = {
    c.Command: _as("Command"),
    c.Sheet: _as("Sheet", name="name", values="values", who="who", npc="npc", row="row"),
    c.Sheets: _as("Sheets", sheets="sheets", retiring="retiring"),
    c.Mob: _as("Mob", name="name", count="count", values="values"),
    c.Rename: _as("Rename", who="who", name="name"),
    c.Here: _as("Here", people="people"),
    c.Retire: _as("Retire", people="people"),
    c.Reveal: _as("Reveal", people="people"),
    c.RevealEntry: _as("RevealEntry", entry="entry"),
    c.Set: _as("Set", people="people", changes="changes"),
    c.Assign: _as("Assign", who="who", owner="owner"),
    c.Configure: _as("Configure", options="options"),
    c.Adopt: _as("Adopt", digest="digest", options="options"),
    c.NewSession: _as("NewSession"),
    c.Start: _as("Start", type="type", groups="groups", options="options", place="place", id="id"),
    c.Order: _as("Order", people="people"),
    c.Skip: _as("Skip", people="people"),
    c.Leave: _as("Leave", people="people"),
    c.Join: _as("Join", scene="scene", people="people", side="side"),
    c.End: _as("End", scene="scene", winner="winner"),
    c.Toughen: _as("Toughen", scene="scene", toughest="toughest"),
    c.Act: _as("Act", who="who", **_ROLL, source="source", emote="emote", aimed="aimed", others="others"),
    c.Batch: _as("Batch", acts="acts", passed="passed"),
    c.Rolls: _as("Rolls", scene="scene", numbers="numbers"),
    c.Enemies: _as("Enemies", scene="scene", action="action", targets="targets", faces="faces"),
    c.Plan: _as("Plan", who="who", action="action", target="target", stat="stat"),
    c.Ask: _as("Ask", action="action", stat="stat", people="people"),
    c.Emote: _as("Emote", who="who", emote="emote"),
    c.FreeRoll: _as("FreeRoll", expression="expression", faces="faces", source="source", who="who", emote="emote"),
    c.DefineItem: _as("DefineItem", item="item", values="values"),
    c.Give: _as("Give", **_HANDLING, others="others"),
    c.Take: _as("Take", **_HANDLING, others="others"),
    c.Buy: _as("Buy", **_HANDLING),
    c.Use: _as("Use", **_HANDLING),
    c.Drop: _as("Drop", **_HANDLING),
    c.Stow: _as("Stow", **_HANDLING),
    c.Hand: _as("Hand", **_HANDLING, to="to"),
    c.Approve: _as("Approve", who="who", approved="approved", item="item"),
    c.Undo: _as("Undo", entry="entry"),
    c.Amend: _as("Amend", entry="entry", **_ROLL, who="who", by="by", others="others"),
    c.Answer: _as("Answer", agreed="agreed", entry="entry"),
}
BY_KIND = {stored.kind: command for command, stored in COMMANDS.items()}
# The stored fields that hold a list of commands, with their kind.
NESTED = {"sheets": "Sheet", "acts": "Act"}
