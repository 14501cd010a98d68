"""What each status keeps a character from."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from rollwright.dice import DiceError
from rollwright.rules.formulas import Effect
from rollwright.rules.sheet import Status, Track


class Hindrances(NamedTuple):
    """The keys of the statuses that have each consequence."""

    loses_turns: list[str]
    untargetable: list[str]
    beaten: list[str]
    helpless: list[str]
    """The character makes no roll at all. One who only loses turns still defends."""
    every: frozenset[str]

    @property
    def can_pause(self) -> bool:
        """Whether a scene can go on although nobody is able to act."""
        return not self.every.issubset(self.beaten)


def hindrances_of(
    statuses: Mapping[str, Status], tracks: Mapping[str, Track], on_round: Sequence[Effect], timed: Sequence[str]
) -> Hindrances:
    loses_turns, untargetable, beaten = [], [], []
    for key, status in statuses.items():
        if _given_or(status.loses_turns, status.out):
            loses_turns.append(key)
        if _given_or(status.untargetable, status.out):
            untargetable.append(key)
        if _given_or(status.beaten, status.out and key not in timed and not _wears_off(key, status, tracks, on_round)):
            beaten.append(key)
    helpless = [key for key in loses_turns if key in untargetable or key in beaten]
    return Hindrances(loses_turns, untargetable, beaten, helpless, frozenset([*loses_turns, *untargetable, *beaten]))


def _given_or(given: bool | None, default: bool) -> bool:
    return default if given is None else given


def _wears_off(key: str, status: Status, tracks: Mapping[str, Track], on_round: Sequence[Effect]) -> bool:
    """Whether the end of a round lifts the status, or counts down the tracks that set it."""
    lowered = {effect.key for effect in on_round if effect.operator == "-=" or _clears(effect)}
    if status.reset == "round" or key in lowered:
        return True
    if status.when is None or not (read := status.when.names):
        return False
    if all(name in tracks and tracks[name].reset == "round" for name in read):
        return True
    if not read <= lowered:
        return False
    # A countdown holds while anything is left of it. Hit points that bleed away are the other way round.
    with suppress(DiceError):
        at_one, at_zero = (status.when.test(dict.fromkeys(read, left)) for left in (1, 0))
        return bool(at_one and not at_zero)
    return False


def _clears(effect: Effect) -> bool:
    if effect.operator != "=" or not effect.amount.names <= {effect.key}:
        return False
    with suppress(DiceError):
        return not effect.amount.test({effect.key: 1})
    return False
