"""Cards: what a scene, a group check, a proposal or an item request is waiting for, with its buttons.

A card is named by its subject's id. It is public, so it is always drawn as a spectator sees it.
"""

from dataclasses import dataclass, field

import discord
from discord import ButtonStyle

from rollwright.discord import text
from rollwright.discord.posts import CARD_LENGTH, Button, Menu, address
from rollwright.game.model.entries import HOST
from rollwright.game.model.facts import Ended
from rollwright.game.model.records import CHARACTER, PROPOSAL, Character, Proposal, Scene
from rollwright.game.model.state import State
from rollwright.names import listing
from rollwright.referee.correcting import undone_with
from rollwright.referee.held import HeldTable
from rollwright.rules import Rules
from rollwright.views.shapes import CharacterView, OfferView
from rollwright.views.story.proposals import describe_request
from rollwright.views.table.offers import follow_ups_view, offers_view
from rollwright.views.table.positions import character_view, finished_view, scene_view
from rollwright.views.table.summaries import scene_line

ASK = "ask"
_ROLL_BUTTONS, _STAT_BUTTONS = 15, 4


@dataclass
class Card:
    """`awaited` are members, or HOST for the GM. When `step` changes, a new wait begins for all of them."""

    title: str
    lines: list[str]
    controls: list[Button | Menu]
    awaited: list[str] = field(default_factory=list)
    step: str = ""

    def embed(self) -> discord.Embed:
        body, *rest = text.pages(self.lines, CARD_LENGTH - 100)
        more = "\n… /status has the rest." * bool(rest)
        colour = discord.Colour.blurple() if self.awaited else discord.Colour.light_grey()
        return discord.Embed(title=text.escape(text.clip(self.title, 128)), description=body + more, colour=colour)


def draw(held: HeldTable, subject: str) -> Card | None:
    """None once the subject has nothing more to show."""
    state = held.state
    if subject == ASK:
        return _ask_card(state) if state.ask.waiting else None
    if subject[0] == PROPOSAL:
        return _proposal_card(held, Proposal(state, subject)) if subject in state.things else None
    if subject[0] == CHARACTER:
        character = Character(state, subject)
        shown = character.requests and not character.retired and held.reader.sees_numbers(character)
        return _request_card(state, character) if shown else None
    if scene := state.running(subject):
        return _scene_card(held, scene)
    ended = held.shown(subject)
    return _final_card(held, ended) if isinstance(ended, dict) else None


def optional_rolls(state: State, scene: Scene) -> list[OfferView]:
    """Rolls that players may make but that are not awaited, such as a pet's."""
    return [offer for offer in follow_ups_view(state, scene) if not Character(state, offer["id"]).npc]


def _scene_card(held: HeldTable, scene: Scene) -> Card:
    state = held.state
    view, dues = scene_view(scene), offers_view(state, scene)
    owed = {due["id"]: due["actions"] for due in reversed(dues)}
    debts = {due["id"]: due["count"] for due in reversed(dues)}
    rows = {}
    for who in scene.present:
        character = Character(state, who)
        facts = _condition(character_view(character, held.reader), view["score"].get(character.name))
        name = text.escape(character.name)
        todo = f" · to {text.escape(listing(owed[who], 'or', most=4))}" if who in owed else ""
        todo += f" ×{debts[who]}" if debts.get(who, 0) > 1 else ""
        rows[who] = (f"▶ **{name}**" if todo else name) + (f" · {text.escape(facts)}" if facts else "") + todo
    lines = list(rows.values())
    if scene.kind.sides:
        teams = scene.teams.items()
        lines = [line for side, team in teams for line in (f"__{text.escape(side)}__", *map(rows.__getitem__, team))]
    if len("\n".join(lines)) > CARD_LENGTH - 100:
        lines = [rows[who] for who in sorted(rows, key=lambda who: who not in owed)]
    title = " · ".join(filter(None, [scene.type.capitalize(), f"round {scene.round}", view["phase"]]))
    awaited = _players(state, [due["id"] for due in dues])
    return Card(title, lines, _scene_buttons(held, scene, dues), awaited, scene.moment)


def _players(state: State, people: list[str]) -> list[str]:
    """In posting order."""
    return list(dict.fromkeys(Character(state, who).owner or HOST for who in people))


def _condition(view: CharacterView, score: int | None) -> str:
    tracks = dict(view.get("tracks", {}))
    parts = [f"score {score}"] * (score is not None)
    parts += [f"{tracks.pop('hp')}/{view['max_hp']} hp"] if "hp" in view else []
    parts += [
        f"{key.replace('_', ' ')} {listing(map(str, value), most=6) if isinstance(value, list) else value}"
        for key, value in tracks.items()
        if value and key != "coins"
    ]
    return text.clip(", ".join([*parts, *view["statuses"]]), 300)


def _scene_buttons(held: HeldTable, scene: Scene, dues: list[OfferView]) -> list[Button | Menu]:
    state = held.state
    at = (scene.id, state.head)
    names = list(dict.fromkeys(name for due in [*dues, *optional_rolls(state, scene)] for name in due["actions"]))
    buttons: list[Button | Menu] = [*_roll_buttons(scene.rules, names, at)]
    if any(Character(state, due["id"]).npc and scene.sides[due["id"]] not in scene.kind.sides[:1] for due in dues):
        buttons.append(Button("All enemies", address("enemies", *at), ButtonStyle.danger))
    buttons.append(Button("Choose…", address("choose", *at)))
    if any(character.items for who in scene.present if not (character := Character(state, who)).npc):
        buttons.append(Button("Use item…", address("items", scene.id)))
    buttons += _undo_button(held, scene.id)
    return [*buttons, Button("Where were we?", address("recap", scene.id)), Button("Remind me", address("remind"))]


def _roll_buttons(rules: Rules, names: list[str], at: tuple[str, int]) -> list[Button]:
    """A button for each action, or one for each of its stats where it allows only a few."""
    buttons = []
    for name in names:
        action, number = rules.actions[name], list(rules.actions).index(name)
        stats = list(enumerate(action.stats)) if 1 < len(action.stats) <= _STAT_BUTTONS else []
        style = ButtonStyle.secondary if action.follows else ButtonStyle.primary
        label = name[:1].upper() + name[1:]
        choices = [Button(f"{label} with {stat}", address("roll", *at, number, i), style) for i, stat in stats]
        buttons += choices or [Button(label, address("roll", *at, number), style)]
    return buttons[:_ROLL_BUTTONS]


def _undo_button(held: HeldTable, scene: str) -> list[Button]:
    if (latest := held.log.latest_standing(scene)) is None:
        return []
    number = undone_with(held, latest)
    return [Button(f"Undo #{number}", address("undo", number))]


def _final_card(held: HeldTable, ended: Ended) -> Card:
    view = finished_view(held.state, ended)
    buttons: list[Button | Menu] = [Button("Standings", address("standings")), *_undo_button(held, view["id"])]
    return Card(f"{view['type'].capitalize()} · over", text.plain(scene_line(view)), buttons)


def _ask_card(state: State) -> Card:
    ask, at = state.ask, (ASK, state.head)
    wanted = "a secret roll" if ask.secret else ask.action + (f" with {ask.stat}" if ask.stat else "")
    lines = [f"▶ **{text.escape(state.name(who))}**" for who in ask.waiting if who not in state.offstage]
    roll = Button("Roll", address("roll", *at, list(state.rules.actions).index(ask.action)), ButtonStyle.primary)
    buttons: list[Button | Menu] = [roll, Button("Choose…", address("choose", *at))]
    return Card(f"Asked for: {wanted}", lines, buttons, _players(state, ask.waiting), " ".join([wanted, *ask.people]))


def _proposal_card(held: HeldTable, proposal: Proposal) -> Card | None:
    if (entry := held.log.entry(proposal.entry)) is None:
        return None
    seen = held.reader.sees_entry(held.state, entry)
    (proposed,) = (fact for fact in entry.facts if fact["kind"] == "proposed")
    wish = describe_request(held.state, entry.request, proposed) if seen else "something secret"
    buttons: list[Button | Menu] = [
        Button("Accept", address("answer", entry.number, "yes"), ButtonStyle.success),
        Button("Decline", address("answer", entry.number, "no")),
    ]
    return Card(f"Proposal {entry.number}", text.plain(wish), buttons, proposal.needs)


def _request_card(state: State, character: Character) -> Card:
    first, *later = character.requests
    words = f"{character.name} asks to use {first}." + f" After that: {listing(later)}." * bool(later)
    buttons: list[Button | Menu] = [
        Button("Approve", address("approve", character.id, state.head, "yes"), ButtonStyle.success),
        Button("Deny", address("approve", character.id, state.head, "no"), ButtonStyle.danger),
    ]
    return Card("Waiting for approval", text.plain(words), buttons, [HOST], first)
