"""Rolling, in or out of a scene, and the table line."""

from discord.app_commands import Range

from rollwright.discord import text
from rollwright.discord.posts import Post
from rollwright.discord.slash import command
from rollwright.discord.visitors import Outcome, Visitor
from rollwright.errors import Refusal
from rollwright.game import commands as c
from rollwright.game.model.records import Character
from rollwright.lines import parse_line, rolls
from rollwright.rules import Rules
from rollwright.rules.parts import read_number
from rollwright.views.readers import View

Emote = Range[str, 1, 4000]


def faces(visitor: Visitor, rolled: str | None) -> list[int] | None:
    return visitor.read(rolled, rolls.faces) if rolled else None


def numbers(visitor: Visitor, inputs: str | None) -> dict[str, int]:
    return {key: read_number(key, value) for key, value in visitor.pairs(inputs).items()}


def check_of(rules: Rules) -> str:
    """The first action that can be rolled at any time, at nobody."""
    for name, action in rules.actions.items():
        if rules.freedom(name) != "never" and action.target == "none":
            return name
    raise Refusal(f"{rules.name} has no plain check. Use /act for its actions, or /roll for any dice.")


@command("roll", "Roll any dice, or the roll that is awaited from you", dice="Such as 2d6+1")
def roll(
    visitor: Visitor,
    dice: str | None = None,
    emote: Emote | None = None,
    secret: bool = False,
    character: str | None = None,
) -> Outcome:
    if dice is None:
        return visitor.do(c.Request(c.Act(visitor.awaited_actor(character), emote=emote or ""), secret=secret))
    who = visitor.actor(character) if character or len(visitor.candidates()) == 1 else None
    return visitor.do(c.Request(c.FreeRoll(dice, who=who, emote=emote or ""), secret=secret))


@command("check", "Make a check")
def check(
    visitor: Visitor,
    stat: str | None = None,
    emote: Emote | None = None,
    bonus: int = 0,
    secret: bool = False,
    character: str | None = None,
) -> Outcome:
    who = visitor.actor(character)
    action = check_of(Character(visitor.state, who).rules)
    return visitor.do(c.Request(c.Act(who, action, stat=stat, bonus=bonus, emote=emote or ""), secret=secret))


@command("act", "Roll any of your rules' actions")
def act(
    visitor: Visitor,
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
    who, aim = visitor.awaited_actor(character), visitor.person(target) if target else None
    made = c.Act(who, action, aim, stat, bonus, numbers(visitor, inputs), faces(visitor, rolled), emote=emote or "")
    return visitor.do(c.Request(made, secret=secret))


@command("emote", "Put words in the log, with no roll", emote="Your words")
def emote_alone(visitor: Visitor, emote: Emote, character: str | None = None) -> Outcome:
    return visitor.do(c.Emote(visitor.actor(character), emote))


@command("ask", "GM: call for a group check", who="Leave out for the whole party")
def ask(
    visitor: Visitor, stat: str | None = None, who: str | None = None, action: str | None = None, secret: bool = False
) -> Outcome:
    return visitor.do(
        c.Request(c.Ask(action or check_of(visitor.state.rules), stat, visitor.people(who)), secret=secret)
    )


@command("line", "Say any table line", line="/help shows examples")
def table_line(visitor: Visitor, line: str) -> Outcome:
    request = parse_line(line, visitor.state)
    if isinstance(request.command, c.Question):
        return visitor.ask(request)

    def hand_over_key(reply: View) -> Post | None:
        if not (key := reply.get("key")):
            return None
        where = f"<{visitor.link(key)}>" if visitor.visit.web_url else text.escape(key)
        return Post([where, "Send that privately to whoever will play them on the web."])

    return visitor.do(request, then=hand_over_key)
