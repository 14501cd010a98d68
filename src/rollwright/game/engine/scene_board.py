"""What a scene keeps about its characters besides their numbers."""

from abc import abstractmethod
from collections.abc import Callable, Sequence

from rollwright.dice.values import Mask, Value, both, either, never, only, select, total_of, unless
from rollwright.game.engine.board import NO_ONE, Board, Who
from rollwright.game.engine.lineup import Lineup
from rollwright.game.engine.moves import Boost, Lead
from rollwright.rules.actions import Action


class SceneBoard(Board):
    """A table keeps these in its records, and the solver in arrays. Neither decides anything."""

    lineup: Lineup

    @abstractmethod
    def at(self, position: Value, people: Sequence[str]) -> Who:
        """The one of `people` who has this position in the posting order."""

    @abstractmethod
    def position(self, who: Who) -> Value: ...

    def first(self, people: Sequence[str], test: Callable[[Who], Mask]) -> tuple[Value, Mask]:
        """The position of the first who passes a test, and where anyone does."""
        position: Value = self.position(people[0]) if people else NO_ONE
        found: Mask = False
        for who in people:
            if never(match := unless(test(who), found)):
                continue
            position = self.position(who) if never(found) else select(match, self.position(who), position)
            found = either(found, match)
            if found is True:
                break
        return position, found

    def fellow_targets(self, who: Who, target: Who, action: Action) -> Sequence[tuple[Who, Mask]]:
        enemies = action.target == "enemy"
        room: Value = len(self.lineup.members) if action.targets == "all" else action.targets - 1
        fellows: list[tuple[Who, Mask]] = []
        for other in self.lineup.foes(who) if enemies else self.lineup.allies(who):
            fits = both(self.position(other) != self.position(target), not enemies or self.is_targetable(other))
            fellows.append((other, fits := both(fits, room > 0)))
            room = room - only(fits, 1)
        return fellows

    def total(self, people: Sequence[str], value: Callable[[Who], Value]) -> Value:
        return total_of([value(who) for who in people])

    # This turn

    @abstractmethod
    def is_done(self, who: Who) -> Mask:
        """Has rolled or passed."""

    @abstractmethod
    def mark_done(self, who: Who, done: Mask = True, where: Mask = True) -> None: ...

    # Rolls that were called for. Of several against different enemies, the earliest in posting order is first.

    def may_owe(self, people: Sequence[str]) -> Sequence[str]:
        """Those of `people` who need to be asked, in their order."""
        return people

    @abstractmethod
    def owed(self, who: Who, action: str) -> Value: ...

    @abstractmethod
    def owed_against(self, who: Who, action: str) -> Value:
        """The position of the first one's target, or NO_ONE."""

    @abstractmethod
    def pay(self, who: Who, action: str, where: Mask = True) -> None: ...

    @abstractmethod
    def forgive(self, people: Sequence[str], action: str, where: Mask = True) -> None: ...

    # Rolls that may be followed up

    @abstractmethod
    def may_follow_up(self, who: Who, action: str) -> bool: ...

    @abstractmethod
    def leads(self, who: Who) -> list[tuple[Lead, Mask]]: ...

    @abstractmethod
    def keep_lead(self, lead: Lead, where: Mask = True) -> None: ...

    @abstractmethod
    def drop_lead(self, who: Who, where: Mask = True) -> None: ...

    # Plans and habits

    @abstractmethod
    def plans(self, who: Who) -> Sequence[str]:
        """The actions planned, the latest first."""

    @abstractmethod
    def has_planned_target(self, who: Who, action: str) -> bool: ...

    @abstractmethod
    def last_target(self, who: Who, action: str) -> Value:
        """The position of the one planned or last chosen, or NO_ONE."""

    @abstractmethod
    def remember_target(self, who: Who, action: str, target: Who, where: Mask = True) -> None: ...

    @abstractmethod
    def last_stats(self, who: Who, action: str) -> list[tuple[str, Mask]]:
        """The stat planned or last chosen, which may be NO_STAT. The masks do not overlap."""

    @abstractmethod
    def remember_stat(self, who: Who, action: str, stat: str, where: Mask = True) -> None: ...

    @abstractmethod
    def has_used(self, who: Who, action: str, stat: str) -> Mask:
        """In this scene."""

    @abstractmethod
    def note_used(self, who: Who, action: str, stat: str, where: Mask = True) -> None: ...

    # Items

    @abstractmethod
    def boosts(self, who: Who) -> list[tuple[Boost, Mask]]:
        """Those of items held and items used, each with where it is not yet spent."""

    @abstractmethod
    def spend(self, who: Who, boost: Boost, where: Mask = True) -> None: ...
