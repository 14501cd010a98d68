"""The shop and the pouch."""

from rollwright.discord import text
from rollwright.discord.posts import Menu, Post, address
from rollwright.discord.slash import command
from rollwright.discord.visitors import Outcome, Visitor
from rollwright.game import commands as c
from rollwright.views.table.summaries import item_views


@command("shop", "See what is for sale")
def shop(visitor: Visitor) -> Outcome:
    wares = {item["name"]: item["text"] for item in item_views(visitor.state) if item["price"] is not None}
    if not wares:
        return Post(["Nothing is for sale. The GM stocks the shop with /item, by giving a price."])
    return Post(text.plain("\n".join(wares.values())), controls=[Menu("Buy one", address("buy"), wares)])


@command("buy", "Buy from the shop")
def buy(visitor: Visitor, item: str, count: int = 1, character: str | None = None) -> Outcome:
    return visitor.do(c.Buy(visitor.actor(character), item, count))


@command("use", "Use an item from your pouch")
def use(visitor: Visitor, item: str, character: str | None = None) -> Outcome:
    return visitor.do(c.Use(visitor.actor(character), item))


@command("give", "Hand over an item; a GM's comes from nowhere", to="Who gets it", character="Whose pouch it leaves")
def give(visitor: Visitor, to: str, item: str, count: int = 1, character: str | None = None) -> Outcome:
    if visitor.reader.sees_all and not character:
        return visitor.do(c.Give(visitor.person(to), item, count))
    return visitor.do(c.Hand(visitor.actor(character), item, count, to=visitor.person(to)))


@command("stow", "Put a keepsake of your own invention in your pouch")
def stow(visitor: Visitor, item: str, count: int = 1, character: str | None = None) -> Outcome:
    return visitor.do(c.Stow(visitor.actor(character), item, count))


@command("drop", "Part with an item")
def drop(visitor: Visitor, item: str, count: int = 1, character: str | None = None) -> Outcome:
    return visitor.do(c.Drop(visitor.actor(character), item, count))


@command("item", "GM: define an item", values="As bonus=2 lasts=roll price=5")
def define(visitor: Visitor, item: str, values: str | None = None) -> Outcome:
    return visitor.do(c.DefineItem(item, dict(visitor.pairs(values))))
