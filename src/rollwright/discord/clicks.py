"""What the buttons, menus and forms do. Each is found by its address alone, so it works after any restart."""

from collections.abc import Callable

from rollwright.discord import bulletins
from rollwright.discord.cards import ASK, follow_ups
from rollwright.discord.commands import characters, reading, rolls
from rollwright.discord.posts import CHOICES, Box, Form, Menu, Post, address, read_address
from rollwright.discord.seats import Outcome, Seat, Visit
from rollwright.discord.suggestions import stats_for
from rollwright.errors import NotAllowed, Refusal
from rollwright.game import commands as c
from rollwright.game import flow
from rollwright.game.attempts import prepare
from rollwright.game.choices import NeedsStat, targets_for
from rollwright.game.live_board import LiveBoard
from rollwright.game.records import Character
from rollwright.game.state import State
from rollwright.names import listing
from rollwright.referee import GM
from rollwright.referee.rulings import Hearing
from rollwright.rules.parts import read_number
from rollwright.views.replies import entry_view

Values = dict[str, str]
STALE = "That card is out of date. Use the latest one; /recap brings it back."
_LOOKBACK = 200


def click(visit: Visit, custom_id: str, values: Values) -> Outcome:
    """`values` are what was chosen or typed, by the address of each field."""
    route, *arguments = read_address(custom_id)
    if route not in _ROUTES:
        raise Refusal(STALE)
    with visit.seat() as seat:
        return _ROUTES[route](seat, values, *arguments)


def _dues(state: State, subject: str) -> list[flow.Due]:
    if subject == ASK:
        dues = [flow.Due(who, [state.ask.action]) for who in state.ask.waiting]
    else:
        dues = [*flow.awaited(scene), *follow_ups(scene)] if (scene := state.running(subject)) else []
    if not dues:
        raise Refusal("That is over, so there is nothing to roll. /recap shows how it went.")
    return dues


def _fresh(seat: Seat, subject: str, head: str) -> Callable[[Hearing], None]:
    """Check that the visitor has not rolled since a card was drawn, and give the same check for the ruling."""

    def guard(hearing: Hearing) -> None:
        _dues(hearing.state, subject)
        since = hearing.log.page(after=int(head), scene=None if subject == ASK else subject, limit=_LOOKBACK)
        for entry in (entry for entry in since if subject in entry.written):
            rollers = [roll["who"] for roll in entry.rolls]
            own = any(Character(hearing.state, who).owner == seat.member for who in rollers)
            if own or (rollers and entry.member == seat.member):
                raise Refusal(f"Your roll from that card is already made: it is #{entry.number}. {STALE}")
            if isinstance(entry.request.command, c.Ask) or len(since) == _LOOKBACK:
                raise Refusal(STALE)

    guard(seat.hearing)
    return guard


def _not_yours(seat: Seat, dues: list[flow.Due], action: str | None = None) -> Refusal:
    people = list(dict.fromkeys(due.who for due in dues if action is None or action in due.actions))
    if not people:
        return Refusal(STALE)
    hint = " As GM, you can roll for them with Choose…" * seat.reader.sees_all
    return NotAllowed(f"That button is for whoever plays {listing(map(seat.state.name, people), 'or')}.{hint}")


def _roll(seat: Seat, _: Values, subject: str, head: str, number: str, stat_number: str = "") -> Outcome:
    guard, dues = _fresh(seat, subject, head), _dues(seat.state, subject)
    rules = scene.rules if (scene := seat.state.running(subject)) else seat.state.rules
    name = list(rules.actions)[int(number)]
    if not (mine := seat.played([due.who for due in dues if name in due.actions])):
        raise _not_yours(seat, dues, name)
    act = c.Act(mine[0], name, stat=rules.actions[name].stats[int(stat_number)] if stat_number else None)
    if isinstance(_objection(seat, act), NeedsStat):
        return _form(seat, subject, head, [flow.Due(mine[0], [name])], needs_stat=True)
    return seat.do(act, guard=guard)


def _objection(seat: Seat, act: c.Act) -> Refusal | None:
    try:
        prepare(seat.hearing.draft(c.Request(act)), act)
    except Refusal as refusal:
        return refusal
    return None


def _choose(seat: Seat, _: Values, subject: str, head: str) -> Outcome:
    _fresh(seat, subject, head)
    dues = _dues(seat.state, subject)
    mine = seat.played([due.who for due in dues])
    others = [due for due in dues if due.who not in mine and seat.reader.sees_all]
    if not (usable := [due for who in dict.fromkeys(mine) for due in dues if due.who == who] + others):
        raise _not_yours(seat, dues)
    return _form(seat, subject, head, usable)


def _form(seat: Seat, subject: str, head: str, dues: list[flow.Due], *, needs_stat: bool = False) -> Form:
    """A roll with everything chosen from menus."""
    state = seat.state
    offers: Values = {}
    targets: Values = {}
    stats: Values = {}
    inputs: set[str] = set()
    for due in dues:
        character = Character(state, due.who)
        board = LiveBoard.of(character)
        for name in due.actions:
            action = board.rules.action_for(name, board.scene.sides[due.who] if board.scene else None)
            secret = subject == ASK and state.ask.secret
            offers[address(due.who, name)] = f"{character.name}: {'the secret roll' if secret else name}"
            targets |= {who: state.name(who) for who in targets_for(board, due.who, action)}
            stats |= {stat: stat for stat in stats_for(seat, character, action.stats) if action.uses_stat}
            inputs |= action.inputs.keys()
            if needs_stat:
                stats = {s: s for s in list(stats)[: 2 * CHOICES] if not _objection(seat, c.Act(due.who, name, stat=s))}
    noun = state.rules.sheet.noun.capitalize()
    menus = [
        Menu("Roll", "roll", offers, chosen=next(iter(offers))),
        Menu("Target", "target", targets, required=False),
        Menu(noun, "stat", stats, required=needs_stat),
    ]
    numbers = listing(["Bonus", *(f"{name}=N" for name in sorted(inputs))], "or")
    boxes = [Box(numbers, "bonus"), Box("Emote", "emote", long=True)]
    return Form("Your roll", address("chosen", subject, head), [*(menu for menu in menus if menu.choices), *boxes])


def _chosen(seat: Seat, values: Values, subject: str, head: str) -> Outcome:
    who, action = read_address(values["roll"], 1)
    guard, typed = _fresh(seat, subject, head), values.get("bonus", "").strip()
    inputs = rolls.numbers(seat, typed) if "=" in typed else {}
    bonus = read_number("A bonus", typed) if typed and not inputs else 0
    act = c.Act(who, action, values.get("target"), values.get("stat"), bonus, inputs, emote=values.get("emote", ""))
    return seat.do(act, guard=guard)


def _enemies(seat: Seat, _: Values, scene: str, head: str) -> Outcome:
    return seat.do(c.Enemies(scene=scene), guard=_fresh(seat, scene, head))


def _items(seat: Seat, _: Values, scene_id: str) -> Outcome:
    if (scene := seat.state.running(scene_id)) is None:
        raise Refusal("That scene is over. Items can still be used with /use.")
    people = [Character(seat.state, who) for who in seat.played(scene.present)]
    held = {address(one.id, item): f"{item} ({one.name})" for one in people for item in one.items}
    if not held:
        raise Refusal("None of your characters in this scene has an item. /shop shows what is for sale.")
    return Form("Use an item", address("use"), [Menu("Item", "item", held)])


def _use(seat: Seat, values: Values) -> Outcome:
    who, item = read_address(values["item"], 1)
    return seat.do(c.Use(who, item))


def _approve(seat: Seat, _: Values, who: str, head: str, verdict: str) -> Outcome:
    if not (seat.is_gm or seat.visit.admin):
        raise NotAllowed("Only the GM, or someone who can manage the server, answers that.")

    def guard(_: Hearing) -> None:
        if (pin := seat.server.pin(who)) is None or pin.head != int(head):
            raise Refusal(f"That request has been answered, or has a newer card. {STALE}")

    return seat.acting_as(GM).do(c.Approve(who, verdict == "yes"), guard=guard)


def _secret(seat: Seat, _: Values, number: str) -> Outcome:
    entry = seat.hearing.log.entry(int(number))
    if entry is None or not seat.reader.sees_entry(seat.state, entry):
        raise NotAllowed("That is secret: only whoever rolled it and the GM may see it.")
    return Post(bulletins.entry_lines(entry_view(seat.state, entry, seat.reader)))


_ROUTES: dict[str, Callable[..., Outcome]] = {
    "roll": _roll,
    "choose": _choose,
    "chosen": _chosen,
    "enemies": _enemies,
    "items": _items,
    "approve": _approve,
    "secret": _secret,
    "use": _use,
    "buy": lambda seat, values: seat.do(c.Buy(seat.actor(), values["buy"])),
    "undo": lambda seat, _, number: seat.do(c.Undo(int(number))),
    "answer": lambda seat, _, number, verdict: seat.do(c.Answer(verdict == "yes", int(number))),
    "standings": lambda seat, _: reading.standings(seat),
    "recap": lambda seat, _, scene: Post(reading.recap_lines(seat, scene, seat.speaker)),
    "remind": lambda seat, _: reading.remind(seat, 0 if seat.server.reminder_hours(seat.member) else reading.A_DAY),
    "sheet": lambda seat, values, *name: characters.sheet_filled(seat, address(*name), values),
}
