"""Sorting positions by the rolls that come next in them, until each group has one set of moves."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rollwright.dice.values import Mask, any_of, anywhere, both, count_of, unless
from rollwright.game.engine.board import Who
from rollwright.game.engine.moves import Move
from rollwright.game.engine.steps import Dues, Step
from rollwright.game.engine.tactics import Due
from rollwright.odds.exact.branches import Choice
from rollwright.odds.exact.packing import Unpacked
from rollwright.odds.layout import random_foes
from rollwright.odds.pools import Array


class Case(NamedTuple):
    """`share` is its chance, where a target is picked at random."""

    choices: tuple[Choice, ...]
    where: Mask
    share: "Array | None" = None

    @property
    def signature(self) -> tuple[object, ...]:
        return tuple(
            (
                due.who,
                due.actions[0],
                due.target,
                move and (move.name, move.stat, move.target, move.bonus, *move.inputs.items()),
            )
            for due, move in self.choices
        )


def cases_of(board: Unpacked, step: Step, dues: Dues) -> Iterator[Case]:
    if step.at_once:
        yield from _together(board, step, dues)
        return
    for varying, mask in dues:
        for due, where in _each_due(board, varying, mask):
            for foe, picked, share in _each_foe(board, step, due, where):
                for move, made in _each_move(board, step, due, foe, picked):
                    yield Case(((due, move),), made, share)


def _together(board: Unpacked, step: Step, dues: Dues) -> list[Case]:
    cases = [Case((), any_of([mask for _, mask in dues]))]
    for due, mask in dues:
        board.fight.deadline.check()
        moves = list(_each_move(board, step, due, None, mask))
        refined = [case._replace(where=unless(case.where, mask)) for case in cases]
        refined += [
            Case((*case.choices, (due, move)), both(case.where, made)) for case in cases for move, made in moves
        ]
        cases = [case for case in refined if anywhere(case.where)]
    return cases


def _each(board: Unpacked, who: Who | None, where: Mask) -> list[tuple[Who | None, Mask]]:
    if who is None or isinstance(who, str):
        return [(who, where)]
    return [(person, here) for person, mask in board.split(who) if anywhere(here := both(where, mask))]


def _each_due(board: Unpacked, due: Due, where: Mask) -> Iterator[tuple[Due, Mask]]:
    for who, theirs in _each(board, due.who, where):
        for target, mask in _each(board, due.target, theirs):
            yield Due(str(who), due.actions, target), mask


def _each_foe(board: Unpacked, step: Step, due: Due, where: Mask) -> Iterator[tuple[str | None, Mask, Array | None]]:
    standing = {foe: board.is_targetable(foe) for foe in random_foes(board, step, due)}
    if anywhere(unpicked := unless(where, any_of(standing.values()))):
        yield None, unpicked, None
    if standing:
        share = np.broadcast_to(1 / np.maximum(count_of(standing.values()), 1), np.shape(board.positions))
        yield from ((foe, picked, share) for foe, mask in standing.items() if anywhere(picked := both(where, mask)))


def _each_move(
    board: Unpacked, step: Step, due: Due, foe: str | None, where: Mask
) -> Iterator[tuple[Move | None, Mask]]:
    able = unless(where, step.is_void(board, due))
    for move, made in step.moves(board, due, foe, able):
        if not anywhere(made):
            continue
        where = unless(where, made)
        for target, aimed in _each(board, move.target, made):
            if isinstance(move.bonus, int):
                yield replace(move, target=target), aimed
                continue
            for bonus in np.unique(move.bonus).tolist():
                if anywhere(exact := both(aimed, move.bonus == bonus)):
                    yield replace(move, target=target, bonus=bonus), exact
    if anywhere(where):
        yield None, where
