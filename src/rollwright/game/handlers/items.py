"""Items: the shop, pouches, and approval."""

import math
from dataclasses import replace
from typing import Any

from rollwright import limits
from rollwright.errors import Refusal
from rollwright.game.commands import Approve, Buy, DefineItem, Drop, Give, Hand, Handling, Stow, Take, Use
from rollwright.game.handlers.parts import own_doing
from rollwright.game.model import facts
from rollwright.game.model.draft import Draft
from rollwright.game.model.records import Character, Item
from rollwright.game.play.live_board import LiveBoard
from rollwright.names import begun, choose, fold, listing, nearest, tidy, unknown
from rollwright.rules.parts import Setting, read_number, read_truth
from rollwright.rules.system import COINS, HIT_POINTS

PROPERTIES = ("bonus", "stat", "lasts", "heal", "price", "volume", "living", "for")


def define(draft: Draft, command: DefineItem) -> DefineItem:
    item = draft.item(name := tidy(command.item))
    item.name = item.name or name
    for text, value in command.values.items():
        key = choose("item property", text, PROPERTIES)
        if key == "price" and item.price is not None:
            _mark_as_bought(draft, item)
        if key == "for":
            item.purpose, item.actions = _read_purpose(draft, str(value))
        else:
            setattr(item, key, _read_property(draft, key, value))
    if item.heal and item.lasts == "always":
        raise Refusal("An item that heals is spent by use, so it cannot last always.")
    if item.stowed and (item.bonus or item.heal or item.price is not None):
        _set_keepsakes_apart(draft, item)
    draft.tell(facts.Defined(kind="defined", item=item.name, properties=properties_of(item)))
    return replace(command, item=item.name)


def properties_of(item: Item) -> dict[str, Any]:
    return {key: getattr(item, "purpose" if key == "for" else key) for key in PROPERTIES}


def _read_purpose(draft: Draft, text: str) -> tuple[str | None, list[str]]:
    """A scene or an action, and the actions that it stands for."""
    rules = draft.rules
    if fold(text) in ("none", "any"):
        return None, []
    name = choose("scene or action", text, dict.fromkeys([*rules.scenes, *rules.actions]))
    return name, rules.scenes[name].action_names if name in rules.scenes else [name]


def _mark_as_bought(draft: Draft, item: Item) -> None:
    for holder in draft.state.characters():
        if _spelling(holder, item.name) and item.name not in holder.bought:
            Character(draft, holder.id).bought = [*holder.bought, item.name]


def _set_keepsakes_apart(draft: Draft, item: Item) -> None:
    """What players made up under this name does not turn into the real thing."""
    item.stowed, apart = False, f"{item.name[: limits.NAME_LENGTH - 11]} (keepsake)"
    for character in draft.state.characters():
        if name := _spelling(character, item.name):
            held = {other: count for other, count in character.items.items() if other != name}
            Character(draft, character.id).items = {**held, apart: held.get(apart, 0) + character.items[name]}
            draft.warn(f"{character.name} had stowed a {name} of their own; it is now {apart}.")


def _read_property(draft: Draft, key: str, value: Setting) -> Setting | float | None:
    if key in ("stat", "price") and fold(str(value)) == "none":
        return None
    if key == "stat":
        return draft.rules.find_stat(str(value), insist=draft.forced)
    if key == "lasts":
        return choose("duration", str(value), ("roll", "scene", "always"))
    if key == "living":
        if (truth := read_truth(value)) is None:
            raise Refusal("living must be true or false.")
        return truth
    if key == "heal":
        LiveBoard(draft).require_track(HIT_POINTS, "hit points to heal")
    try:
        number = float(str(value).replace(",", ".")) if key == "volume" else read_number(key, value)
    except ValueError:
        number = math.nan
    if key != "bonus" and not 0 <= number <= limits.SHEET_NUMBER:
        raise Refusal(f"{key} must be a number from 0 to {limits.SHEET_NUMBER:,}.")
    return number


def _count(command: Handling) -> int:
    if not 1 <= command.count <= limits.SHEET_NUMBER:
        raise Refusal(f"A count runs from 1 to {limits.SHEET_NUMBER:,}.")
    return command.count


def _spelling(character: Character, text: str) -> str | None:
    return next((name for name in character.items if fold(name) == fold(text)), None)


def _is_money(draft: Draft, text: str) -> bool:
    return fold(text) in (COINS, "coin") and not draft.item(text).name


def _pay(draft: Draft, character: Character, amount: int) -> str:
    board = LiveBoard.of(character)
    if amount > (coins := board.get(character.id, COINS)):
        draft.forbid(f"That takes {amount} coins, and {character.name} has {coins}.")
    board.change(character.id, COINS, "-=", amount)
    board.commit()
    return COINS


def _add(draft: Draft, character: Character, text: str, count: int) -> str:
    if _is_money(draft, text):
        return _pay(draft, character, -count)
    item, pouch = draft.item(text), draft.rules.pouch
    name = _spelling(character, text) or item.name or tidy(text)
    character.items = items = {**character.items, name: character.items.get(name, 0) + count}
    if items[name] > limits.SHEET_NUMBER or len(items) > limits.SHEET_VALUES:
        raise Refusal(
            f"A pouch holds at most {limits.SHEET_VALUES} kinds of item, and {limits.SHEET_NUMBER:,} of each."
        )
    if item.living and not pouch.living:
        draft.forbid(f"{name} is a living thing, and {character.name}'s pouch cannot hold one.")
    if item.volume and pouch.volume is not None:
        used = round(sum(draft.item(held).volume * number for held, number in items.items()), 6)
        if used > pouch.volume:
            draft.forbid(
                f"{character.name}'s pouch holds {pouch.volume:g} m³; that is {used - pouch.volume:g} too much."
            )
    if not item.name and (near := nearest(name, (other.name for other in draft.state.items()), 80)):
        draft.warn(f"{name} is a keepsake. Did you mean {listing(near, 'or')}?")
    draft.tell(facts.Item(kind="item", who=character.id, item=name, change=count))
    return name


def _held(character: Character, text: str, count: int) -> str:
    if (name := _spelling(character, text) or begun(text, character.items)) is None:
        raise unknown(f"item in {character.name}'s pouch called", text, character.items)
    if character.items[name] < count:
        raise Refusal(f"{character.name} has only {character.items[name]} {name}.")
    return name


def _remove(draft: Draft, character: Character, text: str, count: int) -> str:
    if _is_money(draft, text):
        return _pay(draft, character, count)
    name = _held(character, text, count)
    character.items = {
        held: left for held, number in character.items.items() if (left := number - count * (held == name))
    }
    requests = list(character.requests)
    while requests.count(name) > character.items.get(name, 0):
        requests.remove(name)
    character.requests = requests
    character.bought = [held for held in character.bought if _spelling(character, held)]
    character.approved = [held for held in character.approved if _spelling(character, held)]
    draft.tell(facts.Item(kind="item", who=character.id, item=name, change=-count))
    return name


def give_or_take(draft: Draft, command: Give | Take) -> Handling:
    change = _add if isinstance(command, Give) else _remove
    names = [
        change(draft, draft.character(who), command.item, _count(command)) for who in (command.who, *command.others)
    ]
    return replace(command, item=names[0])


@own_doing
def drop(draft: Draft, command: Drop) -> Drop:
    return replace(command, item=_remove(draft, draft.character(command.who), command.item, _count(command)))


@own_doing
def stow(draft: Draft, command: Stow) -> Stow:
    if name := draft.item(command.item).name or (COINS if _is_money(draft, command.item) else ""):
        raise Refusal(f"{name} is one of the table's items: it is bought, or given by the GM.")
    draft.item(command.item).stowed = True
    return replace(command, item=_add(draft, draft.character(command.who), command.item, _count(command)))


@own_doing
def hand(draft: Draft, command: Hand) -> Hand:
    giver, taker = draft.character(command.who), draft.character(command.to)
    # With no GM, anyone can make things for a character who is in no scene.
    draft.by_fiat |= not draft.state.table.has_gm and Character(draft.state, taker.id).at_stake
    bought = giver.bought
    name = _remove(draft, giver, command.item, _count(command))
    _add(draft, taker, name, command.count)
    taker.bought = sorted({*taker.bought, *(held for held in bought if fold(held) == fold(name))})
    return replace(command, item=name)


@own_doing
def buy(draft: Draft, command: Buy) -> Buy:
    character, item = draft.character(command.who), draft.item(command.item)
    if item.price is None:
        for_sale = [other.name for other in draft.state.items() if other.price is not None]
        if (item := draft.item(begun(command.item, for_sale) or command.item)).price is None:
            raise unknown("item for sale called", command.item, for_sale)
    _add(draft, character, item.name, _count(command))
    _pay(draft, character, (item.price or 0) * command.count)
    if character.awaits_approval(item):
        draft.warn(f"{item.name} works once it is approved. To ask, type: {character.name} use {item.name}")
    return replace(command, item=item.name)


@own_doing
def use(draft: Draft, command: Use) -> Use:
    character = draft.character(command.who)
    name = _held(character, command.item, 1)
    item = draft.item(name)
    if command.count != 1:
        raise Refusal("Items are used one at a time.")
    if item.lasts == "always" and not character.awaits_approval(item):
        raise Refusal(f"{name} works while it is held; there is no need to use it.")
    if character.scene and not LiveBoard.of(character).takes_turns(character.id):
        draft.forbid(f"{character.name} is out of the fight, and cannot use {name}.")
    if character.needs_approval(item) and not draft.forced:
        if character.requests.count(name) >= character.items[name]:
            raise Refusal(f"{character.name}'s {name} is already waiting for approval.")
        character.requests = [*character.requests, name]
        draft.tell(facts.Request(kind="requested", who=character.id, item=name))
    else:
        _consume(draft, character, name, item)
    draft.scene_id = draft.scene_id or (character.scene and character.scene_id) or None
    return replace(command, item=name)


def _consume(draft: Draft, character: Character, name: str, item: Item) -> None:
    draft.tell(
        facts.Used(kind="used", who=character.id, item=name, bonus=item.bonus or None, stat=item.stat, lasts=item.lasts)
    )
    if item.lasts == "always":
        character.approved = sorted({*character.approved, item.name})
        return
    _remove(draft, character, name, 1)
    if item.bonus:
        character.boosts = [*character.boosts, item.boost]
    board = LiveBoard.of(character)
    if item.heal and HIT_POINTS in board.rules.track_by_key:
        board.change(character.id, HIT_POINTS, "+=", item.heal)
        board.settle(character.id)
        board.commit()


def approve(draft: Draft, command: Approve) -> Approve:
    character = draft.character(command.who)
    if not (requests := list(character.requests)):
        raise Refusal(f"{character.name} is not waiting for approval.")
    name = choose("request for", command.item, requests) if command.item else requests[0]
    requests.remove(name)
    character.requests = requests
    if command.approved:
        _consume(draft, character, name, draft.item(name))
    else:
        draft.tell(facts.Request(kind="denied", who=character.id, item=name))
    draft.scene_id = character.scene_id if character.scene else None
    return replace(command, item=name)
