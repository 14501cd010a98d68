"""Probabilities: of dice, of one roll, and of a whole scene, from the same rules that play uses."""

from rollwright.odds.effort import AT_A_TABLE, AT_LEISURE, Effort
from rollwright.odds.rolls import RollOdds, dice_odds, move_odds
from rollwright.odds.scenes import SceneOdds, scene_odds

__all__ = ["AT_A_TABLE", "AT_LEISURE", "Effort", "RollOdds", "SceneOdds", "dice_odds", "move_odds", "scene_odds"]
