"""Starting, steering and correcting scenes."""

from rollwright.discord.commands.rolls import faces, numbers
from rollwright.discord.slash import command
from rollwright.discord.visitors import Outcome, Visitor
from rollwright.errors import Refusal
from rollwright.game import commands as c
from rollwright.names import choose
from rollwright.referee import PLAYER
from rollwright.rules.parts import read_number


def _start(visitor: Visitor, scene: str | None, first: list[str], second: list[str], options: str | None) -> Outcome:
    rules = visitor.state.rules
    if not rules.scenes:
        raise Refusal(f"{rules.name} has no scenes. Roll with /check or /act.")
    name = choose("scene", scene, rules.scenes) if scene else next(iter(rules.scenes))
    groups = [first, second] if second and rules.scenes[name].sides else [first + second]
    return visitor.do(c.Start(name, groups, dict(visitor.pairs(options))))


@command("challenge", "Challenge someone to a scene in this channel", against="Their character")
def challenge(
    visitor: Visitor, against: str, scene: str | None = None, character: str | None = None, options: str | None = None
) -> Outcome:
    who = visitor.actor(character)
    # A GM's own character asks like anyone's.
    return _start(
        visitor.acting_as(PLAYER) if visitor.owned([who]) else visitor, scene, [who], visitor.people(against), options
    )


@command("start", "Start a scene in this channel", who="In posting order; or party")
def start(visitor: Visitor, scene: str, who: str, against: str | None = None, options: str | None = None) -> Outcome:
    return _start(visitor, scene, visitor.people(who), visitor.people(against), options)


@command("join", "Bring latecomers into the scene", side="Which side")
def join(visitor: Visitor, who: str | None = None, side: str | None = None) -> Outcome:
    return visitor.do(c.Join(visitor.people(who) or [visitor.actor()], side))


@command("leave", "Leave the scene; in a duel, this concedes")
def leave(visitor: Visitor, who: str | None = None) -> Outcome:
    return visitor.do(c.Leave(visitor.people(who) or [visitor.actor()]))


@command("skip", "Move on without someone who is away")
def skip(visitor: Visitor, who: str) -> Outcome:
    return visitor.do(c.Skip(visitor.people(who)))


@command("end", "Close the group check, or else call off the scene", winner="If there is one")
def end(visitor: Visitor, winner: str | None = None) -> Outcome:
    return visitor.do(c.End(winner and (visitor.state.find(winner) or winner)))


@command("enemies", "GM: roll for all the enemies", against="Their targets; else spread out")
def enemies(visitor: Visitor, against: str | None = None, action: str | None = None) -> Outcome:
    return visitor.do(c.Enemies(action, visitor.people(against)))


def _number(visitor: Visitor, entry: str | None) -> int | None:
    # With no scene in sight, the latest entry could be anyone's, in any channel.
    if entry is None and visitor.scene is None:
        raise Refusal("No scene is running here, so say which entry: its number follows the # in its message.")
    return read_number("The entry", entry.strip().removeprefix("#")) if entry else None


@command("undo", "Take back an entry; by default this scene's last")
def undo(visitor: Visitor, entry: str | None = None) -> Outcome:
    return visitor.do(c.Undo(_number(visitor, entry)))


@command("amend", "Correct a roll, keeping its dice", character="Whose, if it has several", by="Who really rolled")
def amend(
    visitor: Visitor,
    entry: str | None = None,
    stat: str | None = None,
    target: str | None = None,
    action: str | None = None,
    bonus: int | None = None,
    rolled: str | None = None,
    inputs: str | None = None,
    character: str | None = None,
    by: str | None = None,
) -> Outcome:
    aim, who, roller = (visitor.person(name) if name else None for name in (target, character, by))
    number, typed, dice = _number(visitor, entry), numbers(visitor, inputs), faces(visitor, rolled)
    return visitor.do(c.Amend(number, action, aim, stat, bonus, typed, dice, who, roller))
