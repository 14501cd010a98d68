"""The chance of each ending, found by playing every face of every roll at a real table, and undoing it."""

import json
from collections import Counter
from math import prod

import numpy as np
import pytest

from rollwright.game.commands import Act
from rollwright.game.model.records import Character
from rollwright.game.play.awaiting import awaited, follow_ups
from rollwright.odds import scene_odds
from tests.support import play

# These fields count what has happened, and no roll reads them.
TALLIES = ("rolled in", "track wounds")


class TooManyPositions(Exception):
    pass


class EveryFace:
    """A source of dice that goes through every way in which they can fall, like an odometer."""

    def __init__(self):
        self.faces, self.drawn = [], []

    def __call__(self, count, low, high):
        start = len(self.drawn)
        self.drawn += [(low, high)] * count
        self.faces += [low] * (len(self.drawn) - len(self.faces))
        return self.faces[start : start + count]

    def falls(self, roll):
        """(result, chance) pairs. The caller may roll other dice between two of them."""
        faces = []
        while True:
            self.faces, self.drawn = faces, []
            result, drawn = roll(), self.drawn
            self.faces, self.drawn = [], []
            yield result, 1 / prod(high - low + 1 for low, high in drawn)
            while faces and faces[-1] == drawn[len(faces) - 1][1]:
                faces.pop()
            if not faces:
                return
            faces[-1] += 1


def next_lines(table):
    """What is played next, all equally likely: a pet on the sheet, or else the first roll awaited."""
    with table.held() as held:
        state = held.state
        (scene,) = state.scenes()
        for roll in follow_ups(scene):
            for action in roll.actions:
                if Character(state, roll.who).sheet.get(action):
                    return [Act(roll.who, action)]
        roll = awaited(scene)[0]
        foes = _picked_at_random(scene, roll) or [None]
        skip = f'skip "{state.name(roll.who)}"'
        return [Act(roll.who, target=foe) if roll.bare_action(foe) else skip for foe in foes]


def _picked_at_random(scene, roll):
    side, board = scene.sides[roll.who], roll.board
    if side not in scene.kind.sides[1:] or roll.due.target:
        return []
    if any(board.has_planned_target(roll.who, action) for action in roll.actions):
        return []
    if all(scene.rules.action_for(action, side).target != "enemy" for action in roll.actions):
        return []
    foes = [foe for foe in board.lineup.foes(roll.who) if board.is_targetable(foe)]
    if any(board.has(roll.who, status) for status in scene.rules.taunts):
        return [foe for foe in foes if _is_aimed_at(roll, foe)] or foes
    return foes


def _is_aimed_at(roll, foe):
    return any(move.target == foe for move, _ in roll.step.moves(roll.board, roll.due, foe))


def position_of(table, with_round):
    """Without what cannot matter to who wins, so that equal positions are met once."""
    skipped = (*TALLIES, "lead ") if with_round else (*TALLIES, "lead ", "round")
    with table.held() as held:
        (scene,) = held.state.scenes()
        things = {
            subject: {field: value for field, value in thing.items() if not field.startswith(skipped)}
            for subject, thing in held.state.things.items()
        }
        for who in scene.members:
            if scene.sides[who] in scene.kind.sides[1:]:
                _forget_random_targets(things[who], scene.rules)
        leads = [lead | {"turn": lead["turn"] == scene.moment} for lead in map(scene.lead, scene.members) if lead]
        leaders = [who for who in scene.members if scene.lead(who)]
    return json.dumps([things, leaders, leads], sort_keys=True)


def _forget_random_targets(enemy, rules):
    for name, action in rules.actions.items():
        if action.target == "enemy" and not enemy.get(f"aims {name}"):
            enemy.pop(f"target for {name}", None)


def brute_force(table, dice, with_round, most):
    """By (ending, winner's name). `dice` is the table's EveryFace."""
    numbers, moves = {}, Counter()

    def visit():
        position = position_of(table, with_round)
        if position in numbers:
            return numbers[position]
        number = numbers[position] = len(numbers)
        if number >= most:
            raise TooManyPositions
        lines = next_lines(table)
        for line in lines:
            send = table.say if isinstance(line, str) else table.do
            for reply, chance in dice.falls(lambda send=send, line=line: send(line)):
                assert reply["ok"], f"{line}: {reply['text']}"
                scene = reply["scene"]
                reached = (scene["ending"], scene["winner"]) if scene["over"] else visit()
                moves[number, reached] += chance / len(lines)
                play(table, f"undo {reply['entry']}")
        return number

    visit()
    return _absorbed(moves, len(numbers))


def _absorbed(moves, positions):
    endings = list({reached for _, reached in moves if isinstance(reached, tuple)})
    matrix = np.zeros((positions + len(endings),) * 2)
    matrix[positions:, positions:] = np.identity(len(endings))
    for (start, reached), chance in moves.items():
        matrix[start, reached if isinstance(reached, int) else positions + endings.index(reached)] = chance
    final = np.linalg.matrix_power(matrix, 2**16)[0, positions:]
    return dict(zip(endings, final, strict=True))


def odds_at(table, *effort):
    """The odds, and their endings by (ending, winner's name)."""
    with table.held() as held:
        state = held.state
        odds = scene_odds(state.scenes()[0], *effort)
        return odds, {(end, winner and state.name(winner)): chance for (end, winner), chance in odds.endings.items()}


def assert_equals_brute_force(table, dice, *, with_round=False, most=400):
    expected = brute_force(table, dice, with_round, most)
    odds, found = odds_at(table)
    assert odds.method == "exact"
    endings = {*found, *expected}
    assert {end: found.get(end, 0) for end in endings} == pytest.approx(
        {end: expected.get(end, 0) for end in endings}, abs=1e-8
    )
