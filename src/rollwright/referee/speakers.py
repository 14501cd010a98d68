"""Who is speaking, and from where."""

from dataclasses import dataclass, replace

from rollwright.game.model.state import State
from rollwright.views.readers import Reader

KEEPER, GM, PLAYER, SPECTATOR = "keeper", "gm", "player", "spectator"


@dataclass(frozen=True)
class Speaker:
    """The KEEPER sits at the machine itself and keeps score for everyone. Where a table has no GM, its GM is a
    player who also manages who may join.

    `scene` is the one that they are looking at; `place` is where they speak, such as a channel. One who `asks_first`
    is shown the rolls that a correction would void, and must agree before it does.
    """

    role: str = KEEPER
    member: str | None = None
    scene: str | None = None
    place: str | None = None
    asks_first: bool = False

    def for_sharing(self) -> "Speaker":
        """The same place and scene, seen as anyone may. Whatever is posted or passed on is made for this speaker."""
        return replace(self, role=SPECTATOR, member=None)

    def rules_table(self, state: State) -> bool:
        return self.role == KEEPER or (self.role == GM and state.table.has_gm)

    def reader(self, state: State) -> Reader:
        tokens: set[str | None] = {self.member} if self.member and self.role != SPECTATOR else set()
        if self.role in (KEEPER, GM):
            tokens.add(None)
        return Reader(self.member, self.rules_table(state), frozenset(tokens), keeps_table=self.role == KEEPER)

    def own_scene(self, state: State) -> str | None:
        """The running scene that they chose, that is in their place, or that they play in."""
        if self.scene:
            return self.scene
        if self.place:
            return next((scene.id for scene in reversed(state.scenes()) if scene.place == self.place), None)
        if self.rules_table(state):
            return None
        reader = self.reader(state)
        playing = [scene.id for scene in state.scenes() if reader.plays_any(state, scene.present)]
        return state.last_scene if state.last_scene in playing else next(reversed(playing), None)
