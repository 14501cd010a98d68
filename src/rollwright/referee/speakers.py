"""Who is speaking, and from where."""

from dataclasses import dataclass

from rollwright.game.model.records import Character
from rollwright.game.model.state import State
from rollwright.views.readers import Reader

KEEPER, GM, PLAYER, SPECTATOR = "keeper", "gm", "player", "spectator"


@dataclass(frozen=True)
class Speaker:
    """The KEEPER sits at the machine itself and keeps score for everyone. Where a table has no GM, its GM is a
    player who also manages who may join.

    `scene` is the one that they are looking at; `place` is where they speak, such as a channel.
    """

    role: str = KEEPER
    member: str | None = None
    scene: str | None = None
    place: str | None = None

    def rules_table(self, state: State) -> bool:
        return self.role == KEEPER or (self.role == GM and state.table.has_gm)

    def reader(self, state: State) -> Reader:
        tokens: set[str | None] = {self.member} if self.member and self.role != SPECTATOR else set()
        if self.role in (KEEPER, GM):
            tokens.add(None)
        return Reader(self.member, self.rules_table(state), frozenset(tokens))

    def own_scene(self, state: State) -> str | None:
        """The running scene that they chose, that is in their place, or that they play in."""
        if self.scene:
            return self.scene
        if self.place:
            return next((scene.id for scene in reversed(state.scenes()) if scene.place == self.place), None)
        if self.rules_table(state):
            return None
        reader = self.reader(state)
        playing = [
            scene.id for scene in state.scenes() if any(reader.plays(Character(state, who)) for who in scene.present)
        ]
        return state.last_scene if state.last_scene in playing else next(reversed(playing), None)
