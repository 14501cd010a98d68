"""Who is reading, and what is kept from them."""

from dataclasses import dataclass
from typing import Any

from rollwright.game.model.entries import Entry
from rollwright.game.model.records import Character, World

View = dict[str, Any]


@dataclass(frozen=True)
class Reader:
    """`tokens` are the owners that the reader stands for; None owns whoever has no player."""

    member: str | None = None
    sees_all: bool = False
    tokens: frozenset[str | None] = frozenset()

    def plays(self, character: Character) -> bool:
        return character.owner in self.tokens

    def sees_numbers(self, character: Character) -> bool:
        """Whether the reader may know a character's sheet, pouch and hit points."""
        if not character.name_reference:
            return self.sees_all
        return self.sees_all or not character.npc or character.revealed or self.plays(character)

    def sees_entry(self, world: World, entry: Entry) -> bool:
        if self.sees_all or not entry.request.secret or (self.member and entry.member == self.member):
            return True
        rollers = [Character(world, who) for who in entry.rollers]
        return bool(rollers) and all(map(self.plays, rollers))
