"""The steps of a scene: a lone roll, an exchange of rolls, and the end of a turn."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce

import numpy as np

from rollwright.dice.arithmetic import Value, anywhere, both, most
from rollwright.game.board import ROUND, Board, Scope, everyone, nowhere, total_of
from rollwright.game.verdicts import (
    Throw,
    Verdict,
    end_round,
    exchange_roles,
    judge_exchange,
    judge_opening,
    judge_roll,
    take_stance,
)
from rollwright.names import identifier
from rollwright.odds.boards import Column
from rollwright.odds.tactics import Move
from rollwright.rules import scenes
from rollwright.rules.formulas import Effect

FIRST: Column = ("scene", "first side")
TIED = "tied"


@dataclass
class Bookkeeping:
    """What a roll changes besides the rules' own effects: each column with `=` or `-=`, and an amount."""

    changes: list[tuple[Column, str, Value]]
    stalemate: Value = 0


@dataclass(eq=False)
class Step:
    gate: int | None = field(default=None, kw_only=True)
    """Where an opening roll decides the order, the starting side whose cycle this step belongs to."""
    resume: int = field(default=0, kw_only=True)
    """The step to try after this one has rolled."""

    def active(self, board: Board) -> Value:
        return 1 if self.gate is None else (board.get(*FIRST) == self.gate) * 1


@dataclass(eq=False)
class TurnEnd(Step):
    lapsing: list[Column]
    people: list[str]
    ends_round_of: scenes.SceneRules | None = None

    def apply(self, board: Board, where: Value) -> None:
        for who, key in self.lapsing:
            if anywhere(owed := board.get(who, key)):
                board.put(who, key, owed - both(where, owed))
        if self.ends_round_of:
            end_round(board, self.ends_round_of, self.people, where)
            board.put(*ROUND, board.get(*ROUND) + where)
            board.reset(self.people, "round", where=where)


@dataclass(eq=False)
class Rolling(Step):
    moves: list[Move]
    thrown: Mapping[str, Throw] = field(default_factory=dict, kw_only=True)
    """Rolls of this exchange that are already made."""

    def rollers(self, board: Board) -> list[Move]:
        """Those who roll now. `board` gives whole numbers."""
        return self.moves

    def reach(self, board: Board) -> Iterator[tuple[Scope, Sequence[Effect]]]:
        """Every effect that the step might apply, with everyone who might fill its roles."""
        for move in self.moves:
            yield (
                Scope(board, {"actor": everyone([move.who]), "target": everyone(move.targets)}),
                move.action.all_effects,
            )

    def aim(self, board: Board, draws: Value = None) -> Sequence[tuple[str | None, Value]]:
        """The weight of each target. Given `draws` from 0 to 1, a random choice is made and not shared out."""
        return [(None, 1)]

    def stance(self, board: Board, move: Move, target: str | None) -> Scope:
        return take_stance(
            board, move.who, move.action, move.stat, everyone([target] if target else move.targets[:1]), {}
        )

    def judge(self, board: Board, target: str | None, throws: Mapping[str, Throw]) -> Iterator[Verdict | Bookkeeping]:
        """What follows from the throws. Each part is to be enacted before the next is asked for."""
        raise NotImplementedError


@dataclass(eq=False)
class Solo(Rolling):
    debt: str | None = None

    def active(self, board: Board) -> Value:
        move = self.moves[0]
        active = both(super().active(board), board.standing(move.who))
        if self.debt:
            active = both(active, (board.get(move.who, self.debt) > 0) * 1)
            if move.action.target == "enemy" and len(move.targets) == 1:
                active = both(active, board.standing(move.targets[0]))
        return active

    def aim(self, board: Board, draws: Value = None) -> Sequence[tuple[str | None, Value]]:
        move = self.moves[0]
        if len(move.targets) < 2:
            return super().aim(board)
        standing = [board.standing(target) for target in move.targets]
        if move.at_random and draws is None:
            count = np.maximum(total_of(standing), 1)
            return [(target, stands / count) for target, stands in zip(move.targets, standing, strict=True)]
        ahead = (draws * total_of(standing)).astype(np.int64) if move.at_random else 0
        weights = []
        for target, stands in zip(move.targets, standing, strict=True):
            weights.append((target, both(stands, (ahead == 0) * 1)))
            ahead = ahead - stands
            if not anywhere(ahead >= 0):
                break
        return weights

    def judge(self, board: Board, target: str | None, throws: Mapping[str, Throw]) -> Iterator[Verdict | Bookkeeping]:
        move = self.moves[0]
        yield judge_roll(self.stance(board, move, target), move.action, throws[move.who])
        spent: list[tuple[Column, str, Value]] = [((move.who, key), "=", 0) for key, _ in move.boosts]
        yield Bookkeeping(spent + ([((move.who, self.debt), "-=", 1)] if self.debt else []))


@dataclass(eq=False)
class Exchange(Rolling):
    """With `reroll`, only those who are tied roll. With `sides`, it is the opening roll."""

    kind: scenes.SceneRules
    tie: str
    reroll: bool = False
    resting: Sequence[str] = ()
    """Those who have no part in what is left of the exchange."""
    shared: Sequence[str] = ()
    sides: Mapping[str, str] | None = None

    def active(self, board: Board) -> Value:
        if not self.reroll:
            return super().active(board)
        return both(super().active(board), reduce(most, (board.get(move.who, TIED) for move in self.moves)))

    def _standing(self, board: Board) -> dict[str, Value]:
        # Two are both standing, or the scene would be over.
        return {move.who: board.standing(move.who) if len(self.moves) > 2 else 1 for move in self.moves}

    def rollers(self, board: Board) -> list[Move]:
        standing = self._standing(board)
        moves = [move for move in self.moves if standing[move.who] and move.who not in self.resting]
        return [move for move in moves if board.get(move.who, TIED)] if self.reroll and len(moves) > 2 else moves

    def groups(self, people: Sequence[str]) -> list[Sequence[str]]:
        """Who is compared with whom."""
        return [[people[0], other] for other in people[1:]] if self.kind.turns == "against-each" else [people]

    def reach(self, board: Board) -> Iterator[tuple[Scope, Sequence[Effect]]]:
        if self.sides is None:
            yield from super().reach(board)
            for people in self.groups([move.who for move in self.moves]):
                named = {identifier(role): everyone([who]) for role, who in exchange_roles(self.kind, people).items()}
                roles = {"winner": everyone(people), "loser": everyone(people), **named}
                yield Scope(board, roles), self.kind.exchange_effects

    def judge(self, board: Board, target: str | None, throws: Mapping[str, Throw]) -> Iterator[Verdict | Bookkeeping]:
        rolling = dict.fromkeys(throws, 1)
        if self.sides is not None:
            again, firsts = judge_opening(self.sides, rolling, throws)
            order = list(dict.fromkeys(self.sides.values()))
            first = total_of(truth * order.index(side) for side, truth in firsts.items())
            yield Bookkeeping([(FIRST, "=", first), *(((m.who, TIED), "=", again.get(m.who, 0)) for m in self.moves)])
            return
        moves, standing = [move for move in self.moves if move.who in throws], self._standing(board)
        for move in moves:
            if move.who not in self.thrown and move.action.all_effects:
                yield judge_roll(self.stance(board, move, None), move.action, throws[move.who])
        again, stalemate = {}, 0
        for people in self.groups(list(throws if self.kind.turns == "against-each" else standing)):
            compared = {who: throws[who] for who in people if who in throws}
            verdict = judge_exchange(board, self.kind, self.tie, {w: standing[w] for w in people}, rolling, compared)
            again, stalemate = verdict.again, verdict.stalemate
            yield verdict
        changes: list[tuple[Column, str, Value]] = [((m.who, TIED), "=", again.get(m.who, 0)) for m in self.moves]
        for move in moves:
            tied = again.get(move.who, 0)
            changes += [((move.who, key), "=", both(tied, board.get(move.who, key))) for key, _ in move.boosts]
        yield Bookkeeping(changes, 0 if nowhere(stalemate) else stalemate)
