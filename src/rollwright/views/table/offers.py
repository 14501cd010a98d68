"""The rolls that are awaited or may be made, for a front end to offer as buttons."""

from collections.abc import Sequence
from typing import cast

from rollwright.errors import Refusal
from rollwright.game.commands import Act, Request
from rollwright.game.engine.legality import owns
from rollwright.game.model.draft import Draft
from rollwright.game.model.records import Character, Scene
from rollwright.game.model.state import State
from rollwright.game.play.attempts import prepare
from rollwright.game.play.awaiting import awaited, follow_ups
from rollwright.game.play.choices import NeedsStat, targets_for
from rollwright.game.play.live_board import LiveBoard
from rollwright.views.readers import Reader
from rollwright.views.shapes import AwaitedView, OfferView


class _Offers:
    """Everyone on a side has the same targets, so they are listed once."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._targets: dict[tuple[str | None, str | None, str], list[str]] = {}

    def view(self, who: str, actions: Sequence[str], count: int = 1) -> OfferView:
        character = Character(self._state, who)
        if any(character.rules.actions[name].owners for name in actions):
            board = LiveBoard.of(character)
            actions = [name for name in actions if owns(board, who, board.rules.actions[name])] or actions
        targets = {name: self._targets_of(character, name) for name in actions}
        return {"id": who, "name": character.name, "actions": list(actions), "count": count, "targets": targets}

    def _targets_of(self, character: Character, name: str) -> list[str]:
        scene = character.scene
        side = scene.sides[character.id] if scene else None
        if (key := (scene.id if scene else None, side, name)) not in self._targets:
            action = character.rules.action_for(name, side)
            self._targets[key] = targets_for(LiveBoard.of(character).before_exchange(), character.id, action)
        return self._targets[key]


def offers_view(state: State, scene: Scene | None) -> list[OfferView]:
    """Each roll awaited by a scene, or with None by the open ask."""
    offers = _Offers(state)
    if scene is None:
        return [offers.view(who, [state.ask.action]) for who in state.ask.waiting]
    return [offers.view(roll.who, roll.actions, roll.count) for roll in awaited(scene)]


def follow_ups_view(state: State, scene: Scene) -> list[OfferView]:
    """Rolls that may be made but are not awaited, such as a pet's."""
    offers = _Offers(state)
    return [offers.view(roll.who, roll.actions) for roll in follow_ups(scene)]


def awaited_view(state: State, scene: Scene | None, reader: Reader) -> list[AwaitedView]:
    """Like `offers_view`, with what each roll would be if nothing more were said."""
    actions = [roll.likely_action for roll in awaited(scene)] if scene else [state.ask.action] * len(state.ask.waiting)
    views = []
    for offer, action in zip(offers_view(state, scene), actions, strict=True):
        if reader.sees_numbers(Character(state, offer["id"])):
            views.append(_with_its_defaults(state, cast(AwaitedView, {**offer, "action": action})))
        else:
            views.append(cast(AwaitedView, {**offer, "action": offer["actions"][0]}))
    asked = None if scene else set(reader.asked(state))
    return [view for view in views if asked is None or view["id"] in asked]


def _with_its_defaults(state: State, view: AwaitedView) -> AwaitedView:
    try:
        attempt = prepare(Draft(state, Request(act := Act(view["id"], view["action"]))), act)
        view["stat"], view["target"] = attempt.move.stat, attempt.target
        view["dice"] = "+".join(map(str, attempt.dice))
    except Refusal as refusal:
        view["needs"] = str(refusal)
    return view


def objection_to(state: State, act: Act) -> Refusal | None:
    """Why the rules would refuse a roll, if they would."""
    try:
        prepare(Draft(state, Request(act)), act)
    except Refusal as refusal:
        return refusal
    return None


def needs_a_stat(state: State, act: Act) -> bool:
    return isinstance(objection_to(state, act), NeedsStat)
