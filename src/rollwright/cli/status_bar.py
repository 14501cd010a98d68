"""The lines under the prompt: the scene, its score, who is awaited, and hit points."""

from rollwright.game.model.records import Character
from rollwright.names import listing
from rollwright.referee.held import HeldTable
from rollwright.views.shapes import CharacterView, OfferView
from rollwright.views.table.offers import offers_view
from rollwright.views.table.positions import character_view, scene_view

_MOST_SHOWN = 12


def status_bar(table_name: str, held: HeldTable) -> str:
    """Who is awaited comes before hit points, which a narrow window may cut off."""
    state = held.state
    scene = state.running(held.meant_scene())
    parts = [table_name]
    if scene:
        view = scene_view(scene)
        parts.append(", ".join(filter(None, [f"{scene.type} round {view['round']}", view["phase"]])))
        parts.append(" – ".join(f"{name} {points}" for name, points in list(view["score"].items())[:_MOST_SHOWN]))
    if others := len(state.scenes()) - bool(scene):
        parts.append(f"{others} other scene{'s' * (others > 1)} (status NAME)")
    dues = offers_view(state, None) or (offers_view(state, scene) if scene else [])
    people = [Character(state, who) for who in (scene.present if scene else state.party())[:_MOST_SHOWN]]
    health = [_health(character.name, character_view(character, held.reader)) for character in people]
    lines = [" | ".join(filter(None, parts)), _waiting(dues), "  ".join(filter(None, health))]
    return "\n".join(filter(None, lines)) if dues or people else f"{lines[0]} | help for examples, quit to leave"


def _waiting(dues: list[OfferView]) -> str:
    people: dict[str, dict[str, None]] = {}
    for due in dues:
        people.setdefault(" or ".join(due["actions"]), {})[due["name"]] = None
    groups = [f"{listing(names, most=6)} to {actions}" for actions, names in people.items()]
    return f"Waiting for {'; '.join(groups)}" if groups else ""


def _health(name: str, view: CharacterView) -> str:
    points = f"{view['hp']}/{view['max_hp']}" if "hp" in view else ""
    statuses = f"({', '.join(view['statuses'])})" if view["statuses"] else ""
    return " ".join(filter(None, [name, points, statuses])) if points or statuses else ""
