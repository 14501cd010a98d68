"""The shop and the pouch."""

from rollwright.discord import text
from rollwright.discord.posts import Menu, Post, address
from rollwright.discord.seats import Outcome, Seat
from rollwright.discord.slash import command
from rollwright.game import commands as c
from rollwright.views.summaries import item_views


@command("shop", "See what is for sale")
def shop(seat: Seat) -> Outcome:
    wares = {item["name"]: item["text"] for item in item_views(seat.state) if item["price"] is not None}
    if not wares:
        return Post(["Nothing is for sale. The GM stocks the shop with /item, by giving a price."])
    return Post(text.plain("\n".join(wares.values())), controls=[Menu("Buy one", address("buy"), wares)])


@command("buy", "Buy from the shop")
def buy(seat: Seat, item: str, count: int = 1, character: str | None = None) -> Outcome:
    return seat.do(c.Buy(seat.actor(character), item, count))


@command("use", "Use an item from your pouch")
def use(seat: Seat, item: str, character: str | None = None) -> Outcome:
    return seat.do(c.Use(seat.actor(character), item))


@command("give", "Hand over an item; a GM's comes from nowhere", to="Who gets it", character="Whose pouch it leaves")
def give(seat: Seat, to: str, item: str, count: int = 1, character: str | None = None) -> Outcome:
    if seat.reader.sees_all and not character:
        return seat.do(c.Give(seat.person(to), item, count))
    return seat.do(c.Hand(seat.actor(character), item, count, to=seat.person(to)))


@command("stow", "Put a keepsake of your own invention in your pouch")
def stow(seat: Seat, item: str, count: int = 1, character: str | None = None) -> Outcome:
    return seat.do(c.Stow(seat.actor(character), item, count))


@command("drop", "Part with an item")
def drop(seat: Seat, item: str, count: int = 1, character: str | None = None) -> Outcome:
    return seat.do(c.Drop(seat.actor(character), item, count))


@command("item", "GM: define an item", values="As bonus=2 lasts=roll price=5")
def define(seat: Seat, item: str, values: str | None = None) -> Outcome:
    return seat.do(c.DefineItem(item, dict(seat.pairs(values))))
