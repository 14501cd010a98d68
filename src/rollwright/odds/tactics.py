"""What each character is assumed to do."""

from collections.abc import Sequence
from dataclasses import dataclass

from rollwright.game import choices
from rollwright.game.model.records import Character, Scene
from rollwright.game.play.live_board import LiveBoard
from rollwright.game.turns import planned_action
from rollwright.game.verdicts import points_of
from rollwright.rules.actions import Action


@dataclass(frozen=True)
class Move:
    """One character's roll. With several `targets` it takes the first that stands, or one `at_random`."""

    who: str
    name: str
    action: Action
    stat: str | None
    targets: list[str]
    at_random: bool
    bonus: int
    boosts: list[tuple[str, int]]
    """One-roll bonuses, each under the key of a value that is 1 until it is spent."""
    guessed: bool = False
    """Nothing says which stat they will use, so their best is assumed."""


def _best_guess(board: LiveBoard, character: Character, name: str) -> str | None:
    """Their highest stat that the action allows. Of two actions that cannot share one, the first listed has it."""
    rules, action, sheet = board.rules, board.rules.actions[name], character.sheet
    taken = [character.habit(other, "stat") for other in action.different_stat_from]
    ahead = [
        other for other in list(rules.actions)[: list(rules.actions).index(name)] if other in action.different_stat_from
    ]
    passed_over = sum(character.habit(other, "stat") is None for other in ahead)
    ordinary = [s for s in sheet if s in rules.sheet.stats and not rules.sheet.stats[s].only_against_itself]
    allowed = [stat for stat in action.stats or [*ordinary, *rules.own_stats(sheet)] if stat not in taken]
    return next(iter(sorted(allowed, key=lambda stat: -points_of(board, character.id, stat))[passed_over:]), None)


def assume_move(board: LiveBoard, scene: Scene, who: str, actions: Sequence[str], target: str | None = None) -> Move:
    character = Character(scene.world, who)
    name, side = planned_action(character, actions), scene.sides[who]
    action, guessed = board.rules.action_for(name, side), False
    try:
        stat = choices.default_stat(board, character, name, action)
    except choices.NeedsStat:
        stat, guessed = _best_guess(board, character, name), True
    if target or action.target != "enemy":
        targets = [chosen] if (chosen := target or choices.default_target(board, character, name, action)) else []
    else:
        targets = [other for other in scene.present if scene.sides[other] != side]
    boosts = choices.bonuses_for(character, action, stat)
    once = [(f"boost {i}", b["bonus"]) for i, b in enumerate(character.boosts) if b["lasts"] == "roll" and b in boosts]
    bonus = sum(boost["bonus"] for boost in boosts if boost["lasts"] != "roll")
    return Move(who, name, action, stat, targets, side in scene.kind.sides[1:], bonus, once, guessed)
