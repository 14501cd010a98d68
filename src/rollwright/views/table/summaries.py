"""The text of `status`, `log`, `standings` and `shop`."""

from collections.abc import Sequence

from rollwright.game.handlers.items import properties_of
from rollwright.game.model.records import Character
from rollwright.game.model.state import State
from rollwright.names import counted, listing
from rollwright.views.readers import Reader, View
from rollwright.views.shapes import EntryView, SceneView
from rollwright.views.story.narration import describe_item, sheet_value
from rollwright.views.table.positions import sheet_view


def character_line(character: Character, reader: Reader) -> str:
    view = sheet_view(character, reader)
    tracks = dict(view.get("tracks", {}))
    parts = [f"{tracks.pop('hp')}/{view['max_hp']} hp"] if "hp" in view else []
    rounds = {name: counted(left, "round") for name, left in view.get("rounds", {}).items()}
    parts += [f"{status} for {rounds.pop(status)}" if status in rounds else status for status in view["statuses"]]
    parts += [f"{action} ready in {wait}" for action, wait in rounds.items()]
    parts += [f"{action} {f'×{left} left' if left else 'used up'}" for action, left in view.get("uses", {}).items()]
    written = {key for key, track in character.rules.open_tracks.items() if track.max} - {*view.get("lacks", ())}
    for key, value in tracks.items():
        if value or key in written:
            parts.append(f"{key.replace('_', ' ')} {listing(map(str, value)) if isinstance(value, list) else value}")
    sheet = ", ".join(
        f"{name} {sheet_value(character.rules, name, value)}"
        for name, value in view.get("sheet", {}).items()
        if name not in character.rules.tracks
    )
    items = ", ".join(f"{count} {name}" if count > 1 else name for name, count in view.get("items", {}).items())
    boosts = ", ".join(f"{boost['item']} {boost['bonus']:+}" for boost in view.get("boosts", ()))
    requests = ", ".join(view.get("requests", ()))
    late = [debt for debt in scene.late if debt["who"] == character.id] if (scene := character.scene) else []
    owed = ", ".join(debt["action"] for debt in (*character.debts, *late))
    sections = [
        ", ".join(parts),
        sheet,
        items and f"pouch: {items}",
        boosts and f"in effect: {boosts}",
        requests and f"asks to use: {requests}",
        owed and f"to roll: {owed}",
    ]
    return f"{character.name}: {'; '.join(filter(None, sections)) or 'nothing to note'}"


def scene_line(scene: SceneView) -> str:
    score = ", ".join(f"{name} {points}" for name, points in scene["score"].items())
    if scene["over"]:
        position = f"over ({scene['ending']}), {'won by ' + scene['winner'] if scene['winner'] else 'no winner'}"
    else:
        position = ", ".join(
            filter(None, [f"round {scene['round']}", scene["phase"], f"waiting for {listing(scene['waiting'])}"])
        )
    return f"The {scene['type']} ({score or listing(scene['members'], most=6)}): {position}."


def log_text(entries: Sequence[EntryView]) -> str:
    def line(entry: EntryView) -> str:
        text = entry["text"].replace("\n", " ") + (f" “{entry['emote']}”" if entry["emote"] else "")
        return f"{entry['entry']:>4}  {'[void] ' * entry['voided']}{text}"

    return "\n".join(map(line, entries))


def standings(state: State) -> list[View]:
    ranked = [
        c for c in (*state.characters(), *state.retired_players()) if not c.npc and (c.wins or c.losses or c.draws)
    ]
    ranked.sort(key=lambda character: (-character.wins, character.losses))
    return [{"name": c.name, "wins": c.wins, "losses": c.losses, "draws": c.draws} for c in ranked]


def standings_text(rows: Sequence[View]) -> str:
    lines = [
        f"{r['name']}: {r['wins']} won, {r['losses']} lost" + f", {r['draws']} drawn" * bool(r["draws"]) for r in rows
    ]
    return "\n".join(lines) or "No scene has been won yet."


def item_views(state: State) -> list[View]:
    views = [{"name": item.name, **properties_of(item)} for item in state.items()]
    return [view | {"text": describe_item(view["name"], view)} for view in views]
