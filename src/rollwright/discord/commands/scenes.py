"""Starting, steering and correcting scenes."""

from rollwright.discord.commands.rolls import faces, numbers
from rollwright.discord.seats import Outcome, Seat
from rollwright.discord.slash import command
from rollwright.errors import Refusal
from rollwright.game import commands as c
from rollwright.names import choose
from rollwright.referee import PLAYER
from rollwright.rules.parts import read_number


def _start(seat: Seat, scene: str | None, first: list[str], second: list[str], options: str | None) -> Outcome:
    rules = seat.state.rules
    if not rules.scenes:
        raise Refusal(f"{rules.name} has no scenes. Roll with /check or /act.")
    name = choose("scene", scene, rules.scenes) if scene else next(iter(rules.scenes))
    groups = [first, second] if second and rules.scenes[name].sides else [first + second]
    return seat.do(c.Start(name, groups, dict(seat.pairs(options))))


@command("challenge", "Challenge someone to a scene in this channel", against="Their character")
def challenge(
    seat: Seat, against: str, scene: str | None = None, character: str | None = None, options: str | None = None
) -> Outcome:
    who = seat.actor(character)
    # A GM's own character asks like anyone's.
    return _start(seat.acting_as(PLAYER) if seat.owned([who]) else seat, scene, [who], seat.people(against), options)


@command("start", "Start a scene in this channel", who="In posting order; or party")
def start(seat: Seat, scene: str, who: str, against: str | None = None, options: str | None = None) -> Outcome:
    return _start(seat, scene, seat.people(who), seat.people(against), options)


@command("join", "Bring latecomers into the scene", side="Which side")
def join(seat: Seat, who: str | None = None, side: str | None = None) -> Outcome:
    return seat.do(c.Join(seat.people(who) or [seat.actor()], side))


@command("leave", "Leave the scene; in a duel, this concedes")
def leave(seat: Seat, who: str | None = None) -> Outcome:
    return seat.do(c.Leave(seat.people(who) or [seat.actor()]))


@command("skip", "Move on without someone who is away")
def skip(seat: Seat, who: str) -> Outcome:
    return seat.do(c.Skip(seat.people(who)))


@command("end", "Close the group check, or else call off the scene", winner="If there is one")
def end(seat: Seat, winner: str | None = None) -> Outcome:
    return seat.do(c.End(winner and (seat.state.find(winner) or winner)))


@command("enemies", "GM: roll for all the enemies", against="Their targets; else spread out")
def enemies(seat: Seat, against: str | None = None, action: str | None = None) -> Outcome:
    return seat.do(c.Enemies(action, seat.people(against)))


def _number(seat: Seat, entry: str | None) -> int | None:
    # With no scene in sight, the latest entry could be anyone's, in any channel.
    if entry is None and seat.scene is None:
        raise Refusal("No scene is running here, so say which entry: its number follows the # in its message.")
    return read_number("The entry", entry.strip().removeprefix("#")) if entry else None


@command("undo", "Take back an entry; by default this scene's last")
def undo(seat: Seat, entry: str | None = None) -> Outcome:
    return seat.do(c.Undo(_number(seat, entry)))


@command("amend", "Correct a roll, keeping its dice", character="Whose, if the entry has several")
def amend(
    seat: Seat,
    entry: str | None = None,
    stat: str | None = None,
    target: str | None = None,
    action: str | None = None,
    bonus: int | None = None,
    rolled: str | None = None,
    inputs: str | None = None,
    character: str | None = None,
) -> Outcome:
    aim, who = (seat.person(name) if name else None for name in (target, character))
    number = _number(seat, entry)
    return seat.do(c.Amend(number, action, aim, stat, bonus, numbers(seat, inputs), faces(seat, rolled), who))
