"""A rule system as the fields of forms, and a sheet checked while it is being filled in."""

from collections.abc import Mapping

from rollwright.errors import Refusal
from rollwright.game.model.state import State
from rollwright.game.play.sheets import read_sheet, sheet_faults
from rollwright.names import identifier
from rollwright.rules import Rules
from rollwright.rules.parts import Option, Setting
from rollwright.views.readers import View


def option_fields(options: Mapping[str, Option]) -> list[View]:
    return [{"name": name, **option.model_dump(exclude={"advice"})} for name, option in options.items()]


def rules_form(rules: Rules) -> View:
    sheet = rules.sheet
    # An option that scenes share is offered for each of them, not once more for all.
    by_scene = {name for scene in rules.scenes.values() for name in scene.options} - rules.options.keys()
    return {
        "name": rules.name,
        "about": rules.about,
        "options": option_fields({name: o for name, o in rules.table_options.items() if name not in by_scene}),
        "sheet": {"noun": sheet.noun, "open": sheet.open, "about": sheet.about, "groups": list(sheet.groups)},
        "stats": [
            {"name": name, **stat.model_dump(include={"aliases", "uses", "about", "default", "levels"})}
            for name, stat in sheet.stats.items()
        ],
        "choices": [
            {"name": name, "about": choice.about, "levels": choice.codes, "default": choice.codes[choice.of[0]]}
            | {"gm_only": choice.gm_only}
            for name, choice in sheet.choices.items()
        ],
        "tracks": [
            {"key": identifier(name), "name": name, "label": track.label or name}
            | {"on_sheet": track.on_sheet, "list": track.list, "capped": track.max is not None}
            for name, track in rules.tracks.items()
        ],
        "statuses": [{"name": name, "out": identifier(name) in rules.hindrances.beaten} for name in rules.statuses],
        "actions": {
            name: action.model_dump(include={"about", "stats", "target", "targets", "follows"})
            | {"uses_stat": action.uses_stat, "free": rules.freedom(name), "rolls_dice": action.rolls_dice}
            | {"inputs": {key: entry.about for key, entry in action.inputs.items()}}
            for name, action in rules.actions.items()
        },
        "scenes": {
            name: scene.model_dump(include={"about", "sides", "most", "turns"})
            | {"options": option_fields(scene.options)}
            for name, scene in rules.scenes.items()
        },
    }


def sheet_check(state: State, name: str, typed: Mapping[str, Setting], npc: bool) -> View:
    """What is wrong with a whole sheet, and the values that would follow from it."""
    rules, options = state.rules, state.table.options
    try:
        sheet = read_sheet(rules, {}, typed)
        profile = rules.profile(sheet, rules.option_values(options), npc)
        faults = [] if npc else sheet_faults(rules, options, name, sheet)
    except Refusal as refusal:
        return {"faults": [str(refusal)], "derived": {}}
    derived = {name: profile[identifier(name)] for name in rules.sheet.derived}
    tops = {t.label or name: profile[f"max_{identifier(name)}"] for name, t in rules.tracks.items() if t.max}
    return {"faults": faults, "derived": derived | tops}
