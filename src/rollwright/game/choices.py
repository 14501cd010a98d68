"""What a roll uses when its player does not say: the stat, the target and the items."""

from collections.abc import Mapping
from typing import Any

from rollwright.errors import Refusal
from rollwright.game.model.records import Character
from rollwright.game.play.live_board import LiveBoard
from rollwright.game.verdicts import points_of
from rollwright.names import choose, listing
from rollwright.rules.actions import Action
from rollwright.rules.parts import read_number

NO_STAT = "none"


class NeedsStat(Refusal):
    """The rules have no default stat for this roll, and the character has no habit yet."""


def default_stat(board: LiveBoard, character: Character, name: str, action: Action) -> str | None:
    sheet = board.rules.sheet
    habit = character.habit(name, "stat")
    if not action.uses_stat or habit == NO_STAT:
        return None
    # A habit may be older than the rules in force.
    if habit and (habit in (action.stats or (*sheet.stats, *sheet.groups)) or (sheet.open and not action.stats)):
        return habit
    if action.stat == "best":
        return max(action.stats or sheet.stats, key=lambda stat: points_of(board, character.id, stat), default=None)
    if action.stat is not None:
        return None if action.stat == NO_STAT else action.stat
    choices = action.stats or [stat for stat in character.sheet if stat not in board.rules.tracks] or list(sheet.stats)
    if len(action.stats or sheet.stats) <= 1 and not sheet.open:
        return next(iter(action.stats or sheet.stats), None)
    example = f" For example: {character.name} {name} with {choices[0]}" if choices else ""
    raise NeedsStat(f"Which {sheet.noun} does {character.name} {name} with?{example}")


def targets_for(board: LiveBoard, who: str, action: Action) -> list[str]:
    """Those in the scene whom an action may target, in posting order."""
    if (scene := board.scene) is None or action.target == "none":
        return []
    sides = scene.sides
    if action.target == "enemy":
        return [other for other in scene.present if sides[other] != sides[who] and not board.out(other)]
    return [other for other in scene.present if action.target == "anyone" or sides[other] == sides[who]]


def target_fault(board: LiveBoard, character: Character, name: str, action: Action, target: Character) -> str | None:
    if action.target == "anyone":
        return None
    if board.scene is None:
        return f"{target.name} is in a scene. {character.name} must join it first." if target.scene else None
    if target.id in (allowed := targets_for(board, character.id, action)):
        return None
    down = action.target == "enemy" and board.out(target.id)
    reason = f"{target.name} is out of the fight" if down else f"{character.name} cannot {name} {target.name}"
    return f"{reason}. Choose {listing(map(board.world.name, allowed), 'or')}."


def default_target(board: LiveBoard, character: Character, name: str, action: Action) -> str | None:
    if action.target == "none":
        return None
    last = Character(board.world, character.habit(name, "target") or character.id)
    lasting = last.name_reference and not last.retired and (action.target != "enemy" or last.id != character.id)
    if lasting and not target_fault(board, character, name, action, last):
        return last.id
    if action.target != "enemy":
        return character.id
    if enemies := targets_for(board, character.id, action):
        return enemies[0]
    raise Refusal(f"Whom does {character.name} {name}? Write: {character.name} {name} NAME")


def bonuses_for(character: Character, action: Action, stat: str | None) -> list[dict[str, Any]]:
    """The items that add to this roll. One that is always at work counts once, however many are held."""
    if not action.bonuses:
        return []
    held = [item for name in character.items if (item := character.world.item(name)).lasts == "always"]
    always = [{"item": item.name, "bonus": item.bonus, "stat": item.stat, "lasts": "always"} for item in held]
    return [boost for boost in always + character.boosts if boost["bonus"] and boost["stat"] in (None, stat)]


def read_inputs(name: str, action: Action, typed: Mapping[str, int]) -> dict[str, int]:
    if typed and not action.inputs:
        raise Refusal(f"{name} takes no {next(iter(typed))}=. Add a plain +N or -N to change the roll.")
    inputs = {choose(f"input for {name}", key, action.inputs): read_number(key, value) for key, value in typed.items()}
    for key, value in inputs.items():
        entry = action.inputs[key]
        if entry.min is not None and value < entry.min:
            raise Refusal(f"{key} must be at least {entry.min}.")
        if entry.max is not None and value > entry.max:
            raise Refusal(f"{key} can be at most {entry.max}.")
    return inputs
