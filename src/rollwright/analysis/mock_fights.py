"""Made-up characters and fights, for studying a rule system with no table."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from rollwright import limits
from rollwright.analysis.tuner import with_hit_points
from rollwright.errors import Refusal
from rollwright.game import commands as c
from rollwright.game.engine.moves import Boost, Move
from rollwright.game.engine.rolls import stance_of
from rollwright.game.engine.tactics import best_stats, usual_stats
from rollwright.game.handlers.decide import decide
from rollwright.game.model.draft import Draft
from rollwright.game.model.records import Character, Scene
from rollwright.game.model.state import State
from rollwright.game.play.live_board import LiveBoard
from rollwright.odds import Effort, SceneOdds, move_odds, scene_odds
from rollwright.rules import Rulebook, Rules
from rollwright.rules.parts import Setting

_UNHURRIED = Effort(2_000_000, 10, margin=0.01)


def _carry_out(state: State, command: c.Command) -> None:
    state.apply(decide(Draft(state, c.Request(command, force=True)), command))


def _table(rulebook: Rulebook, options: Mapping[str, Setting], sheets: list[c.Sheet]) -> tuple[State, list[str]]:
    state = State()
    state.rulebooks[rulebook.digest] = rulebook
    _carry_out(state, c.Adopt(rulebook.digest, dict(options)))
    _carry_out(state, c.Sheets(sheets))
    return state, [character.id for character in state.characters()]


def stat_range(rules: Rules, name: str) -> tuple[int | None, int | None]:
    """A stat's limits, with None where the rules set none."""
    low, high = (None if abs(end) == limits.SHEET_NUMBER else end for end in rules.sheet.limits_of(name))
    return low, high


def outcomes_by_level(rulebook: Rulebook, options: Mapping[str, Setting], name: str) -> dict[int, dict[str, float]]:
    """An action's outcomes as its stat rises. One that takes no stat is given a flat bonus instead."""
    rules = rulebook.rules
    action = rules.actions[name]
    stat = next(iter([s for s in [action.stat, *action.stats, *rules.sheet.stats] if s in rules.sheet.stats]), None)
    low, high = stat_range(rules, stat) if stat and action.uses_stat else (None, None)
    low = -5 if low is None else low
    high = max(low + 10, 5) * (2 if low >= 0 else 1) if high is None else high
    found = {}
    for level in range(low, high + 1, max((high - low) // 20, 1)):
        values: dict[str, Setting] = {stat: level} if stat and action.uses_stat else {}
        state, (one, other) = _table(rulebook, options, [c.Sheet("A", values), c.Sheet("B")])
        move = Move(one, name, action, stat if values else None, other, bonus=0 if values else level)
        try:
            found[level] = move_odds(stance_of(LiveBoard(state), move), move).outcomes
        except Refusal:
            continue  # Such as a die with no sides, at a level that no sheet has.
    return found


@dataclass(frozen=True)
class MockFight:
    """A fight between "A" and as few plain others as the scene takes. In a scene with sides, they are the GM's."""

    rulebook: Rulebook
    scene: str
    options: Mapping[str, Setting] = field(default_factory=dict)
    sheet: Mapping[str, int] = field(default_factory=dict)
    bonus: int = 0
    goes_first: bool | None = None
    best_stats: bool = False
    enemy_hit_points: int | None = None
    effort: Effort = _UNHURRIED

    def set_up(self) -> tuple[State, Scene]:
        kind = self.rulebook.rules.scenes[self.scene]
        others = [c.Sheet(f"B{number}", npc=bool(kind.sides)) for number in range(1, kind.fewest)]
        state, people = _table(self.rulebook, self.options, [c.Sheet("A", dict(self.sheet)), *others])
        draft = Draft(state, c.Request.nothing())
        for who in people:
            self._choose_stats(Character(draft, who), self.best_stats and who == people[0])
        if self.bonus:
            Character(draft, people[0]).boosts = [Boost(item="", bonus=self.bonus, stat=None, lasts="scene")]
        state.change(draft.entry(c.Command()).events)
        options: dict[str, Setting] = {}
        if self.goes_first is not None or kind.first == "coin":
            options["first"] = people[self.goes_first is False]
        _carry_out(state, c.Start(self.scene, [people[:1], people[1:]] if kind.sides else [people], options))
        scene = state.scenes()[0]
        if self.enemy_hit_points:
            scene = with_hit_points(state, scene.id, dict.fromkeys(people[1:], self.enemy_hit_points))
        return state, scene

    def _choose_stats(self, character: Character, best: bool) -> None:
        board = LiveBoard.of(character)
        for name in board.rules.scenes[self.scene].action_names:
            action = board.rules.actions[name]
            if (best and action.uses_stat) or not usual_stats(board, character.id, name, action):
                taken = [character.stat_for(other) for other in action.different_stat_from]
                allowed = [stat for stat in action.stats or board.rules.sheet.stats if stat not in taken]
                for stat, _ in best_stats(board, character.id, allowed):
                    character.set_stat_for(name, stat)

    def odds(self) -> tuple[float, SceneOdds]:
        """A's chance to win, and the whole of the odds."""
        _, scene = self.set_up()
        odds = scene_odds(scene, self.effort)
        return odds.win[scene.sides[scene.members[0]]], odds

    def chance(self, **changes: Any) -> float:
        return replace(self, **changes).odds()[0]
