"""The turn structures, by the name that a scene's `turns` gives."""

from rollwright.game.engine.structures.against_each import AgainstEach
from rollwright.game.engine.structures.alternate import Alternate
from rollwright.game.engine.structures.in_turn import InTurn
from rollwright.game.engine.structures.phases import Phases
from rollwright.game.engine.structures.structure import Structure
from rollwright.game.engine.structures.together import Together

STRUCTURES: dict[str, type[Structure]] = {
    "against-each": AgainstEach,
    "alternate": Alternate,
    "in-turn": InTurn,
    "phases": Phases,
    "together": Together,
}
