"""Reading what a player says about a roll, with a reason where it cannot stand: the stat, target and inputs."""

from collections.abc import Mapping

from rollwright.errors import Refusal
from rollwright.game.commands import Act
from rollwright.game.engine.legality import can_aim_at, taunters, within_reach
from rollwright.game.engine.moves import NO_STAT
from rollwright.game.engine.tactics import target_rank, usual_stats, usual_target
from rollwright.game.model.draft import Draft
from rollwright.game.model.records import Character
from rollwright.game.play.live_board import LiveBoard
from rollwright.names import choose, fold, listing
from rollwright.rules.actions import Action
from rollwright.rules.parts import read_number


class NeedsStat(Refusal):
    """The rules have no default stat for this roll, and the character has no habit yet."""


def default_stat(board: LiveBoard, character: Character, name: str, action: Action) -> str | None:
    for stat, _ in usual_stats(board, character.id, name, action):
        return stat
    sheet = board.rules.sheet
    choices = action.stats or [stat for stat in character.sheet if stat not in board.rules.tracks] or list(sheet.stats)
    example = f" For example: {character.name} {name} with {choices[0]}" if choices else ""
    raise NeedsStat(f"Which {sheet.noun} does {character.name} {name} with?{example}")


def named_stat(draft: Draft, character: Character, name: str, action: Action, text: str) -> str | None:
    rules = character.rules
    if fold(text) == NO_STAT and not (action.stats and action.uses_stat):
        return None
    if not action.uses_stat:
        raise Refusal(f'{name} uses no {rules.sheet.noun}: leave out "with {text[:40]}".')
    # Read past the draft: a spelling that is merely recognised makes this roll depend on no other.
    habits = filter(None, map(Character(draft.state, character.id).stat_for, rules.actions))
    stat = rules.find_stat(text, [*character.sheet, *habits], insist=draft.forced or draft.replaying)
    if action.stats and stat not in action.stats:
        draft.forbid(f"{name} uses {listing(action.stats, 'or')}, not {stat}.")
    if stat not in (*rules.sheet.stats, *rules.sheet.groups, *character.sheet):
        draft.warn(f"{stat} is not on {character.name}'s sheet, so it has 0 points.")
    return stat


def targets_for(board: LiveBoard, who: str, action: Action) -> list[str]:
    """Those in the scene whom an action may target, in posting order."""
    return [other for other in within_reach(board, who, action) if can_aim_at(board, action, other)]


def is_taunted(board: LiveBoard, who: str, action: Action) -> bool:
    return any(drawn for _, drawn in taunters(board, who, action))


def default_target(board: LiveBoard, character: Character, name: str, action: Action) -> str | None:
    if action.target == "none":
        return None
    if board.scene and action.target != "anyone":
        target, found = usual_target(board, character.id, name, action)
        if found and isinstance(target, str):
            return target
    elif target := _target_anywhere(board, character, name, action):
        return target
    raise Refusal(f"Whom does {character.name} {name}? Write: {character.name} {name} NAME")


def _target_anywhere(board: LiveBoard, character: Character, name: str, action: Action) -> str | None:
    """For a roll that no scene confines."""
    last = Character(board.world, character.target_for(name) or "")
    if last.name_reference and not last.retired and not _target_fault(board, character, name, action, last):
        return last.id
    if board.scene:
        return str(usual_target(board, character.id, name, action)[0])
    if action.target == "enemy":
        return None
    party = [] if character.npc else [who for who in board.world.party() if not Character(board.world, who).scene]
    return min([character.id, *party], key=lambda who: int(target_rank(board, action, who)))


def named_target(
    draft: Draft, board: LiveBoard, character: Character, name: str, action: Action, who: str
) -> str | None:
    target = draft.character(who)
    if action.target == "none":
        # Naming the opponent of an opposed roll is natural, and changes nothing.
        if who in board.lineup:
            return None
        raise Refusal(f"{name} has no target: leave out {target.name}.")
    if fault := _target_fault(board, character, name, action, target):
        if board.scene and who not in board.lineup:
            raise Refusal(fault)
        draft.forbid(fault)
    return who


def other_targets(
    draft: Draft, board: LiveBoard, character: Character, name: str, action: Action, command: Act
) -> list[str] | None:
    """Those named after the first. None for an action on all, whoever is named."""
    if action.targets == "all":
        return None
    others = [who for who in dict.fromkeys(command.others) if who != command.target]
    if len(others) >= action.targets:
        most = "one target" if action.targets == 1 else f"at most {action.targets} targets"
        raise Refusal(f"{name.capitalize()} takes {most}.")
    return [who for who in others if named_target(draft, board, character, name, action, who)]


def _target_fault(board: LiveBoard, character: Character, name: str, action: Action, target: Character) -> str | None:
    if action.target == "anyone":
        return None
    if board.scene is None:
        return f"{target.name} is in a scene. {character.name} must join it first." if target.scene else None
    reachable = target.id in within_reach(board, character.id, action)
    if reachable and can_aim_at(board, action, target.id):
        return None
    reason = f"{target.name} is out of the fight" if reachable else f"{character.name} cannot {name} {target.name}"
    allowed = listing(map(board.world.name, targets_for(board, character.id, action)), "or")
    return f"{reason}. Choose {allowed}." if allowed else f"{reason}."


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
