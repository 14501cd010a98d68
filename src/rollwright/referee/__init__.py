"""The one way in: who may do what, load, decide, draw dice, append, notify."""

from rollwright.referee.referee import Referee
from rollwright.referee.speakers import GM, KEEPER, PLAYER, SPECTATOR, Speaker
from rollwright.referee.table import Table

__all__ = ["GM", "KEEPER", "PLAYER", "SPECTATOR", "Referee", "Speaker", "Table"]
