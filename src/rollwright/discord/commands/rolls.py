"""Rolling, in or out of a scene, and the table line."""

from discord.app_commands import Range

from rollwright.discord import text
from rollwright.discord.posts import Post
from rollwright.discord.seats import Outcome, Seat
from rollwright.discord.slash import command
from rollwright.errors import Refusal
from rollwright.game import commands as c
from rollwright.game.records import Character
from rollwright.lines import parse_line, rolls
from rollwright.rules import Rules
from rollwright.rules.parts import read_number
from rollwright.views.readers import View

Emote = Range[str, 1, 4000]


def faces(seat: Seat, rolled: str | None) -> list[int] | None:
    return seat.read(rolled, rolls.faces) if rolled else None


def numbers(seat: Seat, inputs: str | None) -> dict[str, int]:
    return {key: read_number(key, value) for key, value in seat.pairs(inputs).items()}


def check_of(rules: Rules) -> str:
    """The first action that can be rolled at any time, at nobody."""
    for name, action in rules.actions.items():
        if rules.freedom(name) != "never" and action.target == "none":
            return name
    raise Refusal(f"{rules.name} has no plain check. Use /act for its actions, or /roll for any dice.")


@command("roll", "Roll any dice, or the roll that is awaited from you", dice="Such as 2d6+1")
def roll(
    seat: Seat, dice: str | None = None, emote: Emote | None = None, secret: bool = False, character: str | None = None
) -> Outcome:
    if dice is None:
        return seat.do(c.Request(c.Act(seat.awaited_actor(character), emote=emote or ""), secret=secret))
    who = seat.actor(character) if character or len(seat.candidates()) == 1 else None
    return seat.do(c.Request(c.FreeRoll(dice, who=who, emote=emote or ""), secret=secret))


@command("check", "Make a check")
def check(
    seat: Seat,
    stat: str | None = None,
    emote: Emote | None = None,
    bonus: int = 0,
    secret: bool = False,
    character: str | None = None,
) -> Outcome:
    who = seat.actor(character)
    action = check_of(Character(seat.state, who).rules)
    return seat.do(c.Request(c.Act(who, action, stat=stat, bonus=bonus, emote=emote or ""), secret=secret))


@command("act", "Roll any of your rules' actions")
def act(
    seat: Seat,
    action: str,
    target: str | None = None,
    stat: str | None = None,
    emote: Emote | None = None,
    bonus: int = 0,
    secret: bool = False,
    character: str | None = None,
    inputs: str | None = None,
    rolled: str | None = None,
) -> Outcome:
    who, aim = seat.awaited_actor(character), seat.person(target) if target else None
    made = c.Act(who, action, aim, stat, bonus, numbers(seat, inputs), faces(seat, rolled), emote=emote or "")
    return seat.do(c.Request(made, secret=secret))


@command("emote", "Put words in the log, with no roll", emote="Your words")
def emote_alone(seat: Seat, emote: Emote, character: str | None = None) -> Outcome:
    return seat.do(c.Emote(seat.actor(character), emote))


@command("ask", "GM: call for a group check", who="Leave out for the whole party")
def ask(
    seat: Seat, stat: str | None = None, who: str | None = None, action: str | None = None, secret: bool = False
) -> Outcome:
    return seat.do(c.Request(c.Ask(action or check_of(seat.state.rules), stat, seat.people(who)), secret=secret))


@command("line", "Say any table line", line="/help shows examples")
def table_line(seat: Seat, line: str) -> Outcome:
    request = parse_line(line, seat.state)
    if isinstance(request.command, c.Question):
        return seat.ask(request)

    def hand_over_key(reply: View) -> Post | None:
        if not (key := reply.get("key")):
            return None
        where = f"<{seat.link(key)}>" if seat.visit.web_url else text.escape(key)
        return Post([where, "Send that privately to whoever will play them on the web."])

    return seat.do(request, then=hand_over_key)
