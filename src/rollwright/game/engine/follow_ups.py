"""A second roll of an action, such as a pet's, of which only the better result counts."""

from collections.abc import Iterable, Mapping

from rollwright.dice.values import Mask, Value, both, either, never, only, select, select_mask, size_of
from rollwright.game.engine.board import Board, Who
from rollwright.game.engine.effects import Scope
from rollwright.game.engine.moves import Lead
from rollwright.game.engine.rolls import Rolled, Verdict, judge_roll, stance_of
from rollwright.game.engine.scene_board import SceneBoard

Amounts = Mapping[tuple[Who, str], Value]
OWES = "owes "


def record_lead(board: SceneBoard, rolled: Rolled, verdict: Verdict) -> None:
    """Before a roll has its effects, note what they will come to, if it can be followed up."""
    if board.may_follow_up(rolled.move.who, rolled.move.name):
        board.keep_lead(Lead(rolled.move, _Sketch(board, {}).measure(verdict)), rolled.where)


def follow_up(board: SceneBoard, lead: Lead, rolled: Rolled) -> None:
    """Try the roll as if its lead had not been made, and apply only what it does beyond the lead."""
    sketch = _Sketch(board, lead.amounts)
    unsettled: dict[Who, Mask] = {}
    for (who, key), amount in sketch.measure(judge_roll(stance_of(board, rolled.move), rolled)).items():
        already = lead.amounts.get((who, key), 0)
        if never(better := both(rolled.where, size_of(amount) > size_of(already))):
            continue
        if key.startswith(OWES):
            for against, where in sketch.calls[who, key]:
                board.owe(who, key.removeprefix(OWES), against, both(better, where))
            continue
        board.change(who, key, "+=", amount - already, better)
        if key in board.rules.track_by_key:
            unsettled[who] = either(unsettled.get(who, False), better)
    for who, where in unsettled.items():
        board.settle(who, where)


class _Sketch(Board):
    """A board on which effects are tried, with `taken_back` undone first. The real one is left as it is."""

    def __init__(self, board: Board, taken_back: Amounts) -> None:
        self.rules, self.options = board.rules, board.options
        self._board, self._taken_back = board, taken_back
        self._numbers: dict[tuple[Who, str], Value] = {}
        self._statuses: dict[tuple[Who, str], Mask] = {}
        self.calls: dict[tuple[Who, str], list[tuple[Who | None, Mask]]] = {}

    def measure(self, verdict: Verdict) -> Amounts:
        """What a verdict adds to each number, and to the rolls that each character owes."""
        Scope(self, verdict.scope.roles, verdict.scope.values).apply(verdict.consequences)
        amounts = {(who, key): value - self._start(who, key) for (who, key), value in self._numbers.items()}
        return amounts | {debt: sum(only(where, 1) for _, where in calls) for debt, calls in self.calls.items()}

    def _start(self, who: Who, key: str) -> Value:
        return self._board.get(who, key) - self._taken_back.get((who, key), 0)

    def get(self, who: Who, key: str) -> Value:
        return self._numbers[who, key] if (who, key) in self._numbers else self._start(who, key)

    def put(self, who: Who, key: str, value: Value, where: Mask = True) -> None:
        self._numbers[who, key] = select(where, value, self.get(who, key))

    def has(self, who: Who, key: str) -> Mask:
        return self._statuses[who, key] if (who, key) in self._statuses else self._board.has(who, key)

    def mark(self, who: Who, key: str, mask: Mask, where: Mask = True) -> None:
        self._statuses[who, key] = select_mask(where, mask, self.has(who, key))

    def settle(self, who: Who, where: Mask = True) -> None:
        """Statuses are no amounts, so they are settled on the real board."""

    def change_list(self, who: Who, key: str, operator: str, amount: Value, where: Mask) -> None:
        """Of two entries in a list neither is the better, so a follow-up adds none."""

    def owe(self, who: Who, action: str, against: Who | None, where: Mask) -> None:
        if not never(where):
            self.calls.setdefault((who, OWES + action), []).append((against, where))

    def profile(self, who: Who, key: str) -> Value:
        return self._board.profile(who, key)

    def own_points(self, who: Who, stat: str) -> Value:
        return self._board.own_points(who, stat)

    def stat_names(self, who: Who) -> Iterable[str]:
        return self._board.stat_names(who)

    def are_foes(self, who: Who, other: Who) -> Mask:
        return self._board.are_foes(who, other)
