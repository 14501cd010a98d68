"""Who is in a scene, and on which side."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from rollwright.game.engine.board import Who, someone


class Lineup:
    """`members` are in posting order, with those who are `gone`. Where the rules name no sides, each is their own."""

    def __init__(
        self,
        members: Sequence[str] = (),
        sides: Mapping[str, str] | None = None,
        gone: Sequence[str] = (),
        side_names: Sequence[str] = (),
    ) -> None:
        self.members, self.sides, self.gone, self.side_names = members, sides or {}, gone, side_names
        self.positions = {who: position for position, who in enumerate(members)}
        absent = set(gone)
        self.present = [who for who in members if who not in absent]
        self._present = set(self.present)
        self._foes: dict[str, list[str]] = {}

    def __contains__(self, who: str) -> bool:
        return who in self._present

    @cached_property
    def teams(self) -> dict[str, list[str]]:
        """Those present, by side."""
        teams: dict[str, list[str]] = {side: [] for side in self.side_names}
        for who in self.present:
            teams.setdefault(self.sides[who], []).append(who)
        return teams

    def side_of(self, who: Who) -> str | None:
        return self.sides.get(someone(who))

    def allies(self, who: Who) -> list[str]:
        """With the character themselves."""
        return self.teams.get(self.side_of(who) or "", [])

    def foes(self, who: Who) -> list[str]:
        side = self.side_of(who) or ""
        if side not in self._foes:
            self._foes[side] = [other for other in self.present if self.sides[other] != side]
        return self._foes[side]
