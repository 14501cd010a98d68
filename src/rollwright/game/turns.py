"""A scene's turn structure, compiled to a fixed cycle. Play awaits its seats; the solver walks them."""

from collections.abc import Sequence
from typing import NamedTuple

from rollwright.game.model.records import Character, Scene
from rollwright.rules import scenes

OPENING = "opening roll"


class Seat(NamedTuple):
    who: str
    actions: Sequence[str]


class Turn(NamedTuple):
    """`key` identifies it while members come and go. In an `owed` turn, only rolls that were called for are due."""

    key: str
    seats: list[Seat]
    owed: bool = False


def cycle(scene: Scene, first: str | None = None) -> list[Turn]:
    """One round, from the turn of the side that goes `first`."""
    first = first or scene.first
    if scene.last_cycle[0] != (seating := (first, scene.members, scene.sides, scene.gone)):
        scene.last_cycle = (seating, _cycle(scene, first))
    return scene.last_cycle[1]


def _cycle(scene: Scene, first: str | None) -> list[Turn]:
    kind, sides, members, present = scene.kind, scene.sides, scene.members, scene.present
    choices = [action for role in kind.actions for action in role]
    if kind.turns == "phases":
        turns = [
            Turn(phase.name, [Seat(who, phase.actions) for who in present if sides[who] == phase.side], phase.owed)
            for phase in kind.phases
        ]
        start = next((i for i, phase in enumerate(kind.phases) if phase.side == first and not phase.owed), 0)
        return turns[start:] + turns[:start]
    if kind.turns == "against-each":
        roles = zip(kind.sides, kind.actions, strict=True)
        return [Turn("exchange", [Seat(who, actions) for side, actions in roles for who in scene.teams[side]])]
    start = next((index for index, who in enumerate(members) if sides[who] == first), 0)
    order = members[start:] + members[:start]
    if kind.turns == "together":
        return [Turn("exchange", [Seat(who, choices) for who in order if who in present])]
    if kind.turns == "in-turn":
        return [Turn(who, [Seat(who, choices)] if who in present else []) for who in order]
    attack, defend = kind.actions
    return [Turn(one, [Seat(one, attack), Seat(other, defend)]) for one, other in (order, order[::-1])]


def current_turn(scene: Scene) -> Turn:
    if scene.first is None:
        return Turn(OPENING, [Seat(who, [scene.kind.opening or ""]) for who in scene.present])
    return next(turn for turn in cycle(scene) if turn.key == scene.turn)


def waits_for_its_phase(kind: scenes.SceneRules, side: str, action: str) -> bool:
    """Whether a roll that was called for is due in a later phase, and not at once."""
    return any(phase.owed and phase.side == side and action in phase.actions for phase in kind.phases)


def tie_rule(scene: Scene) -> str:
    return str(scene.options.get("tie") or scene.kind.tie or scenes.NOBODY)


def shares_die(scene: Scene, who: str) -> bool:
    kind = scene.kind
    shared = kind.turns == "against-each" and scene.options.get("shared_die", kind.shared_die)
    return bool(shared) and scene.sides[who] == kind.sides[1]


def planned_action(character: Character, actions: Sequence[str]) -> str:
    return next((action for action in character.plans if action in actions), actions[0])
