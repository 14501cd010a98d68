"""An action as it is played, and the tracks that keep count for it.

Costs, uses, cooldowns and advantage become ordinary effects and rolls here, so play and odds need no rule for them.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from rollwright import limits
from rollwright.dice import Expression
from rollwright.dice.syntax import parse
from rollwright.names import identifier
from rollwright.rules.actions import Action, RollChoice
from rollwright.rules.formulas import Effect, Formula
from rollwright.rules.sheet import Reset, Status, Track

# A timer counts down as its bearer's turn begins and again as it ends. So it is odd only in a turn that counts.
TICKS_A_ROUND = 2
_NO_DICE = RollChoice.model_construct(dice=Expression("0", parse("0")))


# These keys hold a space, so that no track of the rules can have one.
def uses_key(action: str) -> str:
    return f"{identifier(action)} uses"


def cooldown_key(action: str) -> str:
    return f"{identifier(action)} cooldown"


def timer_key(status: str) -> str:
    return f"{status} timer"


def source_key(status: str) -> str:
    """One more than the position of whoever put the status on."""
    return f"{status} source"


def rounds_left(ticks: int) -> int:
    return -(-ticks // TICKS_A_ROUND)


def bookkeeping(
    actions: Iterable[tuple[str, Action]], statuses: Mapping[str, Status], effects: Iterable[Effect]
) -> dict[str, Track]:
    tops: dict[str, tuple[int, Reset]] = {}

    def need(key: str, top: int, reset: Reset = "scene") -> None:
        tops[key] = max(tops.get(key, (0, reset))[0], top), reset

    for name, action in actions:
        if action.uses:
            need(uses_key(name), action.uses, action.per)
        if action.cooldown:
            need(cooldown_key(name), action.cooldown * TICKS_A_ROUND)
    for effect in effects:
        if effect.rounds:
            need(timer_key(effect.key), effect.rounds * TICKS_A_ROUND)
    for key, status in statuses.items():
        if status.taunts:
            need(source_key(key), limits.SCENE_CHARACTERS)
    return {
        key: Track.model_construct(max=Formula(str(top)), start=Formula("0"), reset=reset)
        for key, (top, reset) in tops.items()
    }


def as_played(name: str, action: Action, statuses: Mapping[str, Status]) -> Action:
    spending = [Effect.on_own(identifier(track), "-=", amount.text) for track, amount in action.cost.items()]
    if action.uses:
        spending.append(Effect.on_own(uses_key(name), "+=", "1"))
    if action.cooldown:
        spending.append(Effect.on_own(cooldown_key(name), "=", str(action.cooldown * TICKS_A_ROUND)))
    roll = action.roll or [_NO_DICE]
    for key, status in statuses.items():
        if status.advantage and (twice := _with_advantage(action.roll, key, status.advantage)):
            roll = [*twice, *roll]
            spending.append(Effect.on_own(key, "=", "0"))
    if action.follows or (roll is action.roll and not spending):
        return action
    fields: dict[str, Any] = {field: getattr(action, field) for field in Action.model_fields}
    fields |= {"roll": roll, "effects": [*spending, *action.effects]}
    return Action.model_construct(**fields)


def _with_advantage(choices: list[RollChoice], status: str, sides: int) -> list[RollChoice]:
    """The choices for someone who has the status. None if no lone die of that size is among them."""
    lone_die = re.compile(rf"(?<![\w)])1?d{sides}(?![\w!])", re.IGNORECASE)
    if not any(lone_die.search(choice.dice.text) for choice in choices):
        return []
    doubled = []
    for choice in choices:
        text = lone_die.sub(f"2d{sides}kh1", choice.dice.text, count=1)
        when = Formula(f"{status} and ({choice.when.text})" if choice.when else status)
        doubled.append(RollChoice.model_construct(dice=Expression(text, parse(text)), when=when))
    return doubled
