"""Who may do what, and whose agreement it takes."""

from collections.abc import Sequence
from typing import NamedTuple

from rollwright.errors import NotAllowed
from rollwright.game import commands as c
from rollwright.game.model.entries import Entry
from rollwright.game.model.records import CHARACTER, SCENE, Character, Scene
from rollwright.game.model.state import State
from rollwright.referee.speakers import GM, SPECTATOR, Speaker

# Stands in a proposal for whoever answers for characters that have no player.
HOST = "host"
_REFEREE_ROLLS = "At this table the referee rolls the dice: leave out rolled. The option is report_dice."
_AS_A_CHARACTER = (c.Act, c.Plan, c.Emote, c.Rename, c.Buy, c.Use, c.Drop, c.Stow, c.Hand)


class Consent(NamedTuple):
    """The characters whose players must agree: all of them, or `any_one`."""

    people: list[str]
    any_one: bool


def check_role(state: State, request: c.Request, speaker: Speaker) -> bool:
    """Refuse what the speaker may not ask. False if it may go ahead only with others' consent."""
    command = request.command
    if isinstance(command, c.Question) or speaker.rules_table(state):
        return True
    if speaker.role == SPECTATOR:
        raise NotAllowed("Spectators can read the table, but not change it.")
    if isinstance(command, c.Invite | c.Revoke):
        if speaker.role != GM:
            raise NotAllowed("Only whoever runs the table can invite or revoke.")
        return True
    if _is_a_players_move(state, command, speaker) and not request.force:
        return not isinstance(command, c.Start)
    if state.table.has_gm:
        raise NotAllowed("Only the GM can do that.")
    return False


def _is_a_players_move(state: State, command: c.Command, speaker: Speaker) -> bool:
    reader = speaker.reader(state)

    def own(who: str) -> Character:
        if not reader.plays(character := state.character(who)):
            raise NotAllowed(f"{character.name} is not your character.")
        return character

    match command:
        case c.Answer():
            return True
        case c.Act() | c.FreeRoll():
            scene = own(command.who).scene if command.who else None
            # Someone who keeps score alone, with no other player in the scene, may type the dice.
            alone = speaker.role == GM and all(
                reader.plays(Character(state, who)) for who in (scene.members if scene else ())
            )
            if command.faces is not None and not (state.table.report_dice or alone):
                raise NotAllowed(_REFEREE_ROLLS)
            return True
        case _ if isinstance(command, _AS_A_CHARACTER):
            return bool(own(command.who))
        case c.Leave() | c.Retire():
            return all(reader.plays(state.character(who)) for who in command.people)
        case c.Sheet() if not command.npc:
            if (who := command.who or state.find(command.name)) and own(who).scene:
                if not state.table.has_gm:
                    return False
                raise NotAllowed(f"{state.name(who)} is in a scene. Edit the sheet when it is over, or ask the GM.")
            return True
        case c.Assign():
            character = state.character(command.who)
            claims = command.owner == speaker.member and character.owner is None and not character.npc
            if not (claims or speaker.role == GM or (command.owner is None and reader.plays(character))):
                raise NotAllowed(f"{character.name} cannot be claimed.")
            return True
        case c.Start():
            return any(reader.plays(state.character(who)) for group in command.groups for who in group)
    return False


def consent_for(
    state: State, request: c.Request, speaker: Speaker, entries: Sequence[Entry], voided: Sequence[Entry] = ()
) -> Consent | None:
    """Whose agreement these entries need, going by whom they touch. None if they touch nobody else."""
    command, reader, entries = request.command, speaker.reader(state), [*entries, *voided]
    subjects = {subject for entry in entries for subject in entry.written}
    people = {subject for subject in subjects if subject[0] == CHARACTER}
    people |= {who for entry in entries for fact in entry.facts if isinstance(who := fact.get("who"), str)}
    people |= {entry.request.command.who for entry in voided if isinstance(entry.request.command, c.Emote)}
    scenes = {subject for subject in subjects if subject[0] == SCENE} | {e.scene for e in entries if e.scene}
    scenes |= {scene.id for who in people if (scene := Character(state, who).scene)}
    people |= {who for entry in entries for e in entry.events if e.field == "members" for who in e.after or ()}
    # Those who have left a running scene have no say in it.
    people -= {who for scene in scenes for who in Scene(state, scene).gone}
    people |= {who for scene in filter(None, map(state.running, scenes)) for who in scene.present}
    authors = {entry.member for entry in voided} - reader.tokens
    if not people:
        table_wide = any(subject[0] not in (CHARACTER, SCENE) for subject in subjects)
        people = {character.id for character in state.characters() if table_wide or character.owner in authors}
    characters = [Character(state, who) for who in sorted(people) if who in state.things]
    if others := [character.id for character in characters if not reader.plays(character)]:
        return Consent(others, any_one=not isinstance(command, c.Start))
    if authors and not people:
        raise NotAllowed("That entry is someone else's.")
    if (
        isinstance(command, c.Amend)
        and command.faces is not None
        and not (state.table.report_dice or speaker.role == GM)
    ):
        raise NotAllowed(_REFEREE_ROLLS)
    return None


def answerers(state: State, people: list[str]) -> list[str]:
    return sorted({Character(state, who).owner or HOST for who in people})
