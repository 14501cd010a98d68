"""Odds past the budget: the same steps, on sampled dice, for many fights at once."""

import numpy as np

from rollwright.dice.arithmetic import Value, anywhere, both
from rollwright.game.board import nowhere
from rollwright.odds.boards import Column, Lanes
from rollwright.odds.effort import margin_of, trials_for
from rollwright.odds.fight import Fight
from rollwright.odds.pools import Array
from rollwright.odds.steps import Exchange, Rolling, TurnEnd
from rollwright.odds.tally import Tally

_FIRST_TRIALS = 2_000
_MOST_ROUNDS = 300


def closest_call(tally: Tally) -> float:
    """The chance nearest to even, whose margin is the widest."""
    return min([*tally.wins.values(), 0], key=lambda chance: abs(chance - 0.5))


def simulate(fight: Fight, margin: float) -> Tally:
    """A small batch first, to learn how many fights the margin needs and how many there is time for."""
    generator, tally, trials = np.random.default_rng(), None, _FIRST_TRIALS
    while True:
        before = fight.deadline.left
        batch = _Batch(fight, generator, trials).run(must_finish=tally is None)
        tally = batch.joined(tally) if tally and batch else tally or batch
        assert tally is not None
        chance = closest_call(tally)
        doubt = margin_of(chance, tally.trials)
        # A large batch costs far less a fight than a small one.
        affordable = int(
            trials
            * fight.deadline.left
            / (before - fight.deadline.left + 1e-6)
            * (2 if trials <= _FIRST_TRIALS else 0.8)
        )
        nearer_even = 0.5 - max(abs(chance - 0.5) - doubt, 0)
        trials = min(max(trials_for(nearer_even, margin) - tally.trials, _FIRST_TRIALS), affordable, 40_000)
        if doubt <= margin or batch is None or trials < _FIRST_TRIALS:
            return tally


class _Batch:
    def __init__(self, fight: Fight, generator: np.random.Generator, trials: int) -> None:
        self.fight, self.generator, self.trials = fight, generator, trials
        self.columns = {column: np.full(trials, fight.constants[column]) for column in fight.columns}
        self.going = np.ones(trials, np.int64)
        self.fell: dict[str, Value] = dict.fromkeys(fight.scene.present, 0)
        self.falls = dict.fromkeys(self.fell, 0)
        self.codes: list[Array] = []
        self.length = 0
        self._note_falls(list(self.fell))

    def board(self) -> Lanes:
        return Lanes(self.fight.constants, self.columns.__getitem__)

    def run(self, must_finish: bool) -> Tally | None:
        """None if time ran out: leaving out only the long fights would bias the rest."""
        fight, start = self.fight, 0
        for _ in range(_MOST_ROUNDS):
            stop = fight.loop if start < fight.loop else len(fight.steps)
            if not fight.kind.opposed and (start == fight.loop or fight.scene.first is not None):
                self.length += len(self.going)
            while start < stop:
                if not must_finish and fight.deadline.left < 0:
                    return None
                fight.deadline.check()
                start = fight.steps[start].resume if self._take(start) else start + 1
            start = fight.loop
            self._drop(self.going == 0)
            if not len(self.going):
                break
        self._drop(self.going >= 0)
        counts = np.bincount(np.concatenate([[0], *self.codes]), minlength=len(fight.steps) + len(fight.finishes))
        finishes = dict(zip(fight.finishes, (counts[len(fight.steps) :] / self.trials).tolist(), strict=True))
        return Tally(
            finishes, self.length / self.trials, {w: n / self.trials for w, n in self.falls.items()}, self.trials
        )

    def _take(self, index: int) -> bool:
        """One step, in each fight where it is due. False if it is due in none."""
        step, board = self.fight.steps[index], self.board()
        if not anywhere(active := both(self.going, step.active(board))):
            return False
        stalemate: Value = 0
        if isinstance(step, TurnEnd):
            step.apply(board, active)
            changed = list(board.changed)
            self.columns |= {column: value + np.zeros_like(self.going) for column, value in board.changed.items()}
        else:
            assert isinstance(step, Rolling)
            changed, stalemate = self._roll(step, board, active)
        self._note_falls([who for who, key in changed if key in board.rules.out_keys])
        code, self.going = self.fight.endings(self.board(), changed, self.going, stalemate)
        if not nowhere(code):
            self.codes.append(code[code > 0])
        return True

    def _roll(self, step: Rolling, board: Lanes, active: Array) -> tuple[list[Column], Value]:
        if isinstance(step, Exchange) and not step.reroll and step.sides is None:
            self.length += int(active.sum())
        draws = (
            self.generator.random(len(active)) if step.moves[0].at_random and len(step.moves[0].targets) > 1 else None
        )
        aims = step.aim(board, draws)
        changed: dict[Column, None] = {}
        stalemates: Value = 0
        for target, lanes in [(target, np.flatnonzero(both(active, chosen) > 0)) for target, chosen in aims]:
            aimed = board.subset(lanes)
            for group, branches in self.fight.book.split(step, target, aimed) if len(lanes) else ():
                rolled, places = aimed.subset(group), lanes if group is None else lanes[group]
                if not nowhere(stalemate := branches.sample(rolled, self.generator, len(places))):
                    stalemates = stalemates + np.zeros_like(active)
                    stalemates[places] = stalemate
                for column, value in rolled.changed.items():
                    self.columns[column][places] = value
                    changed[column] = None
        return list(changed), stalemates

    def _note_falls(self, people: list[str]) -> None:
        board = self.board()
        for who in people:
            self.fell[who] = self.fell[who] | board.out(who)

    def _drop(self, over: Array) -> None:
        if over.any():
            kept = np.flatnonzero(~over)
            for who, fell in self.fell.items():
                self.falls[who] += int(np.count_nonzero(fell * over))
                self.fell[who] = fell[kept] if np.ndim(fell) else fell
            self.columns = {column: values[kept] for column, values in self.columns.items()}
            self.going = self.going[kept]
