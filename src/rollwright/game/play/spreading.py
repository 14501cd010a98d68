"""Sharing a side's blows out, when the GM rolls for several enemies and names no targets."""

from rollwright.game.engine.tactics import keeps_a_target
from rollwright.game.model.records import Scene
from rollwright.game.play.awaiting import Awaited, awaited
from rollwright.game.play.choices import is_taunted


class Spread:
    """Targets go round evenly, and move along each round so that nobody is always first."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._by_side: dict[str, tuple[list[str], list[str]]] = {}

    def target_for(self, who: str, action: str | None = None) -> str | None:
        """None where the roll has a target already, or needs no enemy."""
        scene, roll = self._scene, awaited(self._scene, who)[0]
        side = scene.sides[who]
        if action and scene.rules.action_for(scene.rules.find_action(action), side).target != "enemy":
            return None
        name = scene.rules.find_action(action) if action else roll.likely_action
        if keeps_a_target(roll.board, roll.due) or is_taunted(roll.board, who, scene.rules.action_for(name, side)):
            return None
        target = self._next(roll, side)
        if target is None or not roll.board.is_targetable(target):
            del self._by_side[side]  # Someone has fallen since the lists were made.
            target = self._next(roll, side)
        return target

    def _next(self, roll: Awaited, side: str) -> str | None:
        board = roll.board
        if side not in self._by_side:
            rollers = [who for who in board.lineup.teams[side] if board.takes_turns(who)]
            self._by_side[side] = rollers, [who for who in board.lineup.foes(roll.who) if board.is_targetable(who)]
        rollers, targets = self._by_side[side]
        place = rollers.index(roll.who) if roll.who in rollers else 0
        return targets[(place + (self._scene.round - 1) * len(rollers)) % len(targets)] if targets else None
