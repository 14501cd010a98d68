"""Who at the table a name in the game stands for."""

import re
from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from rollwright.chat.patterns import TAG
from rollwright.chat.reader import YOU, GameRoll
from rollwright.errors import Refusal
from rollwright.game.model.records import Character
from rollwright.game.model.state import State
from rollwright.names import fold, listing

GAME_MASTER = "gm"
_TAGS = re.compile(f"^(?:{TAG})+")
_WORLD = re.compile(r"(\S+ \S+?)(?:(?<=[a-z])|[ @])[A-Z][a-z]+")


class Roller(NamedTuple):
    """A GM may also play a character of the same name."""

    who: str | None
    is_gm: bool = False


class Rollers:
    """`links` maps game names to character ids, or to GAME_MASTER. `me` is who copied the chat."""

    def __init__(self, state: State, links: Mapping[str, str], me: str | None = None) -> None:
        self._state, self._me = state, me
        self._links = {
            fold(name): who
            for name, who in links.items()
            if who == GAME_MASTER or (who in state.things and not Character(state, who).retired)
        }

    def known(self, name: str) -> Roller | None:
        linked = self._links.get(fold(name)) or self._links.get(fold(_TAGS.sub("", name)))
        if linked == GAME_MASTER:
            return Roller(self._state.find(name), is_gm=True)
        who = linked or self._state.find(name)
        return Roller(who) if who else None

    def identify(self, roll: GameRoll) -> Roller:
        name = roll.who
        if name == YOU:
            return self.known(self._me or YOU) or Roller(None, is_gm=True)
        world = _WORLD.fullmatch(name) if roll.worlds else None
        spellings = [name, *name.split("/"), *([world[1]] if world else [])]
        roller = next(filter(None, map(self.known, spellings)), None)
        # Warcraft prints no realm in a roll, so Bram may be the table's Bram-MoonGuard.
        namesakes = [] if fold(name) in self._links else self._by_first_word.get(fold(name), [])
        realms = [who for who in namesakes if fold(self._state.name(who)).startswith(f"{fold(name)}-")]
        fitting = [*filter(None, [roller]), *map(Roller, realms)]
        if len(fitting) == 1:
            return fitting[0]
        bare = _TAGS.sub("", name).lstrip("~@").partition("-")[0]
        similar = list(dict.fromkeys(filter(None, [self._state.find(bare), *namesakes])))
        if len(similar) > 1:
            raise Refusal(f"{name} could be {listing(map(self._state.name, similar), 'or', most=4)}.")
        hint = (
            f" If it is {self._state.name(similar[0])}: link {name} to {self._state.name(similar[0])}"
            if similar
            else ""
        )
        raise Refusal(f"{name} is not at this table.{hint}")

    @cached_property
    def _by_first_word(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name, who in self._state.by_name.items():
            found.setdefault(re.split("[- ]", name)[0], []).append(who)
        return found
