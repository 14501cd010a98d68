"""What the buttons, menus and forms do. Each is found by its address alone, so it works after any restart."""

from collections.abc import Callable

from rollwright.discord import messages
from rollwright.discord.cards import ASK, optional_rolls
from rollwright.discord.commands import characters, reading, rolls
from rollwright.discord.posts import CHOICES, Box, Form, Menu, Post, address, read_address
from rollwright.discord.suggestions import stats_for
from rollwright.discord.visitors import Outcome, Visit, Visitor
from rollwright.errors import NotAllowed, Refusal
from rollwright.game import commands as c
from rollwright.game.model.records import Character
from rollwright.game.model.state import State
from rollwright.names import listing
from rollwright.referee import GM
from rollwright.referee.held import HeldTable
from rollwright.rules.parts import read_number
from rollwright.views.replies import entry_view
from rollwright.views.shapes import OfferView
from rollwright.views.table.offers import needs_a_stat, objection_to, offers_view

Values = dict[str, str]
STALE = "That card is out of date. Use the latest one; /recap brings it back."
_LOOKBACK = 200


def click(visit: Visit, custom_id: str, values: Values) -> Outcome:
    """`values` are what was chosen or typed, by the address of each field."""
    route, *arguments = read_address(custom_id)
    if route not in _ROUTES:
        raise Refusal(STALE)
    with visit.visitor() as visitor:
        return _ROUTES[route](visitor, values, *arguments)


def _dues(state: State, subject: str) -> list[OfferView]:
    if subject == ASK:
        dues = offers_view(state, None)
    else:
        dues = [*offers_view(state, scene), *optional_rolls(state, scene)] if (scene := state.running(subject)) else []
    if not dues:
        raise Refusal("That is over, so there is nothing to roll. /recap shows how it went.")
    return dues


def _fresh(visitor: Visitor, subject: str, head: str) -> Callable[[HeldTable], None]:
    """Check that the visitor has not rolled since a card was drawn, and give the same check for the decision."""

    def guard(held: HeldTable) -> None:
        _dues(held.state, subject)
        since = held.log.page(after=int(head), scene=None if subject == ASK else subject, limit=_LOOKBACK)
        for entry in (entry for entry in since if subject in entry.written):
            rollers = entry.rollers
            own = any(Character(held.state, who).owner == visitor.member for who in rollers)
            if own or (rollers and entry.member == visitor.member):
                raise Refusal(f"Your roll from that card is already made: it is #{entry.number}. {STALE}")
            if isinstance(entry.request.command, c.Ask) or len(since) == _LOOKBACK:
                raise Refusal(STALE)

    guard(visitor.held)
    return guard


def _not_yours(visitor: Visitor, dues: list[OfferView], action: str | None = None) -> Refusal:
    people = list(dict.fromkeys(due["id"] for due in dues if action is None or action in due["actions"]))
    if not people:
        return Refusal(STALE)
    hint = " As GM, you can roll for them with Choose…" * visitor.reader.sees_all
    return NotAllowed(f"That button is for whoever plays {listing(map(visitor.state.name, people), 'or')}.{hint}")


def _roll(visitor: Visitor, _: Values, subject: str, head: str, number: str, stat_number: str = "") -> Outcome:
    guard, dues = _fresh(visitor, subject, head), _dues(visitor.state, subject)
    rules = scene.rules if (scene := visitor.state.running(subject)) else visitor.state.rules
    name = list(rules.actions)[int(number)]
    if not (mine := visitor.played([due["id"] for due in dues if name in due["actions"]])):
        raise _not_yours(visitor, dues, name)
    act = c.Act(mine[0], name, stat=rules.actions[name].stats[int(stat_number)] if stat_number else None)
    if needs_a_stat(visitor.state, act):
        due = next(due for due in dues if due["id"] == mine[0] and name in due["actions"])
        return _form(visitor, subject, head, [{**due, "actions": [name]}], needs_stat=True)
    return visitor.do(act, guard=guard)


def _choose(visitor: Visitor, _: Values, subject: str, head: str) -> Outcome:
    _fresh(visitor, subject, head)
    dues = _dues(visitor.state, subject)
    mine = visitor.played([due["id"] for due in dues])
    others = [due for due in dues if due["id"] not in mine and visitor.reader.sees_all]
    if not (usable := [due for who in dict.fromkeys(mine) for due in dues if due["id"] == who] + others):
        raise _not_yours(visitor, dues)
    return _form(visitor, subject, head, usable)


def _form(visitor: Visitor, subject: str, head: str, dues: list[OfferView], *, needs_stat: bool = False) -> Form:
    """A roll with everything chosen from menus."""
    state = visitor.state
    offers: Values = {}
    targets: Values = {}
    stats: Values = {}
    inputs: set[str] = set()
    for due in dues:
        character = Character(state, due["id"])
        side = scene.sides[character.id] if (scene := character.scene) else None
        for name in due["actions"]:
            action = character.rules.action_for(name, side)
            secret = subject == ASK and state.ask.secret
            offers[address(due["id"], name)] = f"{character.name}: {'the secret roll' if secret else name}"
            targets |= {who: state.name(who) for who in due["targets"][name]}
            stats |= {stat: stat for stat in stats_for(visitor, character, action.stats) if action.uses_stat}
            inputs |= action.inputs.keys()
            if needs_stat:
                stats = {
                    s: s for s in list(stats)[: 2 * CHOICES] if not objection_to(state, c.Act(due["id"], name, stat=s))
                }
    noun = state.rules.sheet.noun.capitalize()
    menus = [
        Menu("Roll", "roll", offers, chosen=next(iter(offers))),
        Menu("Target", "target", targets, required=False),
        Menu(noun, "stat", stats, required=needs_stat),
    ]
    numbers = listing(["Bonus", *(f"{name}=N" for name in sorted(inputs))], "or")
    boxes = [Box(numbers, "bonus"), Box("Emote", "emote", long=True)]
    return Form("Your roll", address("chosen", subject, head), [*(menu for menu in menus if menu.choices), *boxes])


def _chosen(visitor: Visitor, values: Values, subject: str, head: str) -> Outcome:
    who, action = read_address(values["roll"], 1)
    guard, typed = _fresh(visitor, subject, head), values.get("bonus", "").strip()
    inputs = rolls.numbers(visitor, typed) if "=" in typed else {}
    bonus = read_number("A bonus", typed) if typed and not inputs else 0
    act = c.Act(who, action, values.get("target"), values.get("stat"), bonus, inputs, emote=values.get("emote", ""))
    return visitor.do(act, guard=guard)


def _enemies(visitor: Visitor, _: Values, scene: str, head: str) -> Outcome:
    return visitor.do(c.Enemies(scene=scene), guard=_fresh(visitor, scene, head))


def _items(visitor: Visitor, _: Values, scene_id: str) -> Outcome:
    if (scene := visitor.state.running(scene_id)) is None:
        raise Refusal("That scene is over. Items can still be used with /use.")
    people = [Character(visitor.state, who) for who in visitor.played(scene.present)]
    items = {address(one.id, item): f"{item} ({one.name})" for one in people for item in one.items}
    if not items:
        raise Refusal("None of your characters in this scene has an item. /shop shows what is for sale.")
    return Form("Use an item", address("use"), [Menu("Item", "item", items)])


def _use(visitor: Visitor, values: Values) -> Outcome:
    who, item = read_address(values["item"], 1)
    return visitor.do(c.Use(who, item))


def _approve(visitor: Visitor, _: Values, who: str, head: str, verdict: str) -> Outcome:
    if not (visitor.is_gm or visitor.visit.admin):
        raise NotAllowed("Only the GM, or someone who can manage the server, answers that.")

    def guard(_: HeldTable) -> None:
        if (pin := visitor.server.pin(who)) is None or pin.head != int(head):
            raise Refusal(f"That request has been answered, or has a newer card. {STALE}")

    return visitor.acting_as(GM).do(c.Approve(who, verdict == "yes"), guard=guard)


def _secret(visitor: Visitor, _: Values, number: str) -> Outcome:
    entry = visitor.held.log.entry(int(number))
    if entry is None or not visitor.reader.sees_entry(visitor.state, entry):
        raise NotAllowed("That is secret: only whoever rolled it and the GM may see it.")
    return Post(messages.entry_lines(entry_view(visitor.state, entry, visitor.reader)))


_ROUTES: dict[str, Callable[..., Outcome]] = {
    "roll": _roll,
    "choose": _choose,
    "chosen": _chosen,
    "enemies": _enemies,
    "items": _items,
    "approve": _approve,
    "secret": _secret,
    "use": _use,
    "buy": lambda visitor, values: visitor.do(c.Buy(visitor.actor(), values["buy"])),
    "undo": lambda visitor, _, number: visitor.do(c.Undo(int(number))),
    "answer": lambda visitor, _, number, verdict: visitor.do(c.Answer(verdict == "yes", int(number))),
    "standings": lambda visitor, _: reading.standings(visitor),
    "recap": lambda visitor, _, scene: Post(reading.recap_lines(visitor, scene, visitor.speaker)),
    "remind": lambda visitor, _: reading.remind(
        visitor, 0 if visitor.server.reminder_hours(visitor.member) else reading.A_DAY
    ),
    "sheet": lambda visitor, values, *name: characters.sheet_filled(visitor, address(*name), values),
}
