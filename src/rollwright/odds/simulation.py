"""Odds past the budget: the same steps, on sampled dice, for many fights at once."""

import numpy as np

from rollwright.dice.arithmetic import Value, anywhere, both
from rollwright.game.board import nowhere
from rollwright.game.verdicts import STALEMATE, Finish
from rollwright.odds.boards import Column, Lanes
from rollwright.odds.effort import margin_of, trials_for
from rollwright.odds.fight import Fight
from rollwright.odds.pools import Array, distinct
from rollwright.odds.steps import Exchange, Rolling, TurnEnd
from rollwright.odds.tally import Tally

_FIRST_TRIALS = 3_000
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
            * (2.5 if tally.trials == _FIRST_TRIALS else 0.8)
        )
        nearer_even = 0.5 - max(abs(chance - 0.5) - doubt, 0)
        trials = min(max(trials_for(nearer_even, margin) - tally.trials, _FIRST_TRIALS), affordable, 40_000)
        if doubt <= margin or batch is None or trials < _FIRST_TRIALS:
            return tally


class _Batch:
    def __init__(self, fight: Fight, generator: np.random.Generator, trials: int) -> None:
        self.fight, self.generator, self.trials = fight, generator, trials
        self.columns = {column: np.full(trials, fight.constants[column]) for column in fight.columns}
        self.board = Lanes(fight.constants, self.columns.__getitem__)
        self.going = np.ones(trials, np.int64)
        self.fell = {who: np.full(trials, fight.live.out(who)) for who in fight.scene.present}
        self.falls = dict.fromkeys(self.fell, 0)
        self.codes: list[Array] = []
        self.length = 0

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
        step, board = self.fight.steps[index], self.board
        if not anywhere(active := both(self.going, step.active(board))):
            return False
        if isinstance(step, Rolling):
            self._roll(step, active)
        elif isinstance(step, TurnEnd):
            step.apply(board, active)
            self._keep([(np.arange(len(active)), board, 0)])
        return True

    def _roll(self, step: Rolling, active: Array) -> None:
        if isinstance(step, Exchange) and not step.reroll and step.sides is None:
            self.length += int(active.sum())
        due = np.flatnonzero(active > 0)
        board, rolled = self.board.subset(due), []
        draws = self.generator.random(len(due)) if step.moves[0].at_random else None
        for target, chosen in step.aim(board, draws):
            lanes = due[chosen > 0] if np.ndim(chosen) else due[: len(due) * chosen]
            aimed = self.board.subset(lanes)
            for group, branches in self.fight.book.split(step, target, aimed) if len(lanes) else ():
                part, places = aimed.subset(group), lanes if group is None else lanes[group]
                rolled.append((places, part, branches.sample(part, self.generator, len(places))))
        self._keep(rolled)

    def _keep(self, parts: list[tuple[Array, Lanes, Value]]) -> None:
        """Store what has changed in each group of lanes, and end the fights that are over."""
        changed: dict[Column, None] = {}
        suspects = []
        for places, part, stalemate in parts:
            for column, value in list(part.changed.items()):
                # Only a change to what the endings read can end a fight, and few fights have one.
                if column[1] in self.fight.ending_keys:
                    suspects.append(places[value != part.before(column)])
                self.columns[column][places] = value
                changed[column] = None
            if not nowhere(stalemate):
                drawn = places[stalemate + np.zeros_like(places) > 0]
                self._end(drawn, self.fight.finish_code(Finish(STALEMATE, None)))
        self.board.forget(changed)
        if suspects and len(lanes := np.concatenate(suspects)):
            board = self.board.subset(lanes := distinct(lanes[self.going[lanes] > 0]))
            for who in {who for who, key in changed if key in board.rules.out_keys}:
                self.fell[who][lanes] |= board.out(who)
            codes = self.fight.endings(board, changed, 1)[0] + np.zeros_like(lanes)
            self._end(lanes[codes > 0], codes[codes > 0])

    def _end(self, lanes: Array, codes: Value) -> None:
        self.going[lanes] = 0
        self.codes.append(codes + np.zeros_like(lanes))

    def _drop(self, over: Array) -> None:
        if over.any():
            kept = np.flatnonzero(~over)
            for who, fell in self.fell.items():
                self.falls[who] += int(fell[over].sum())
                self.fell[who] = fell[kept]
            self.columns = {column: values[kept] for column, values in self.columns.items()}
            self.going, self.board = self.going[kept], Lanes(self.fight.constants, self.columns.__getitem__)
