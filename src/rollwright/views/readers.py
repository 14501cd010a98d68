"""Who is reading, and what is kept from them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from rollwright.game.model.entries import HOST, THE_GM, Entry
from rollwright.game.model.records import Character, World
from rollwright.game.model.state import State

View = dict[str, Any]


@dataclass(frozen=True)
class Reader:
    """`tokens` are the owners that the reader stands for; None owns whoever has no player."""

    member: str | None = None
    sees_all: bool = False
    tokens: frozenset[str | None] = frozenset()
    keeps_table: bool = False
    """They sit at the machine that holds every secret anyway."""

    def plays(self, character: Character) -> bool:
        return character.owner in self.tokens

    def plays_any(self, world: World, people: Iterable[str]) -> bool:
        return any(self.plays(Character(world, who)) for who in people)

    def knows(self, character: Character) -> bool:
        """Whether the reader may know that a character exists."""
        return self.sees_all or not character.offstage or self.plays(character)

    def known(self, state: State) -> State:
        if self.sees_all:
            return state
        return state.without({who for who in state.offstage if not self.plays(Character(state, who))})

    def sees_numbers(self, character: Character) -> bool:
        """Whether the reader may know a character's sheet, pouch and hit points, and how their totals come about."""
        if not character.name_reference:
            return self.sees_all
        return self.sees_all or not character.npc or character.revealed or self.plays(character)

    def sees_entry(self, world: World, entry: Entry) -> bool:
        if entry.seen_by is None or self.keeps_table:
            return True
        if any(world.table.seat_of(member) == self.member for member in entry.seen_by):
            return True
        runs_table = HOST in entry.seen_by and None in self.tokens
        return runs_table or (self.sees_all and THE_GM in entry.seen_by) or world.table.is_revealed(entry.number)

    def asked(self, world: World) -> list[str]:
        """Who still owes a roll to the open ask, as far as the reader may know."""
        ask = world.ask
        if not (waiting := ask.waiting) or self.sees_all or (self.member and self.member == ask.asker):
            return waiting
        people = [Character(world, who) for who in waiting]
        return [one.id for one in people if (self.plays(one) if ask.secret else self.knows(one))]
