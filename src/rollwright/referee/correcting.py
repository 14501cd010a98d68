"""Finding the entry that a correction means, and those that go with it."""

from dataclasses import replace
from itertools import takewhile

from rollwright.errors import Refusal
from rollwright.game import commands as c
from rollwright.game.handlers import corrections
from rollwright.game.handlers.amendments import swapped
from rollwright.game.model import facts
from rollwright.game.model.entries import CORRECTION, PLAY, Entry
from rollwright.game.model.records import Character
from rollwright.referee.held import HeldTable
from rollwright.referee.speakers import GM, KEEPER
from rollwright.views.story.narration import headline

# In entries, with those that have been voided.
_LONGEST_TURN = 1_000


def correct(held: HeldTable, request: c.Request) -> tuple[list[Entry], list[Entry]]:
    """The entries that an undo or an amendment adds, and those that it voids."""
    command = request.command
    assert isinstance(command, c.Undo | c.Amend)
    if isinstance(command, c.Undo):
        entries, voided = _undo(held, command)
        # A bare undo is typed blind, so the reply says what it took back.
        entries[0].recalled = headline(held.state, voided[0], held.reader)
    else:
        entries, voided = _amend(held, command, request.force)
    entries[0].member = held.speaker.member
    return entries, voided


def _amend(held: HeldTable, command: c.Amend, force: bool) -> tuple[list[Entry], list[Entry]]:
    first = target = _standing(held, command.entry or _latest_roll(held).number)
    if target.role == CORRECTION:
        first = target = _standing(held, target.number + 1)
    command, swap = replace(command, entry=command.entry or target.number), None
    if partner := _real_rollers_own(held, target, command):
        first, swap = min(target, partner, key=lambda e: e.number), swapped(held.state, target, partner, command)
    later = held.log.standing_since(first.number)
    chain = corrections.chain_from(first, later, [command.target, command.who, command.by])
    entries = corrections.amend(held.state, command, chain, force, swap)
    if swap:
        entries[0].warnings.append(f"{held.state.name(command.by or '')} had also rolled, so the two dice are swapped.")
    return entries, chain


def _real_rollers_own(held: HeldTable, target: Entry, command: c.Amend) -> Entry | None:
    """The entry with the real roller's own roll in the same exchange or phase, if there is one."""
    if not command.by or target.scene not in target.written or set(target.rollers) == {command.by}:
        return None

    def turns(page: list[Entry]) -> list[Entry]:
        return [entry for entry in page if entry.role == PLAY and not entry.voided_by and entry.scene in entry.written]

    earlier = turns(held.log.page(before=target.number, scene=target.scene, limit=_LONGEST_TURN))
    same_turn = [target, *takewhile(lambda entry: not _ends_a_turn(entry), reversed(earlier))]
    last = target
    for entry in turns(held.log.page(after=target.number, scene=target.scene, limit=_LONGEST_TURN)):
        if _ends_a_turn(last):
            break
        same_turn.append(last := entry)
    return next((entry for entry in same_turn if command.by in entry.rollers), None)


def _ends_a_turn(entry: Entry) -> bool:
    judged = any(fact["kind"] == "exchange" and "about" not in fact for fact in entry.facts)
    return judged or any(event.subject == entry.scene and event.field in ("turn", "round") for event in entry.events)


def _undo(held: HeldTable, command: c.Undo) -> tuple[list[Entry], list[Entry]]:
    log, state = held.log, held.state
    target = _standing(held, command.entry or undone_with(held, _latest(held)))
    replays = log.replays_of(target) if target.role == CORRECTION else []
    undone = [target, *(replay for replay in replays if replay.voided_by is None)]
    written = {subject for entry in undone for subject in entry.written}
    dependents = corrections.dependents_of(undone, log.standing_since(target.number, written) if written else ())
    if not dependents:
        lapsed = [log.entry(replay.replaces or 0) for replay in replays if not log.successor(replay.number)]
        return corrections.undo(state, undone, [entry for entry in lapsed if entry]), undone
    if replays:
        raise corrections.depended_on(target.number, dependents)
    chain = corrections.chain_from(target, log.standing_since(target.number))
    return corrections.undo_beneath(state, chain, dependents), chain


def undone_with(held: HeldTable, entry: Entry) -> int:
    """What undoing the latest entry takes back: the amendment that replayed it, or else itself."""
    correction = held.log.entry(entry.amendment) if entry.amendment else None
    return correction.number if correction and isinstance(correction.request.command, c.Amend) else entry.number


def _standing(held: HeldTable, number: int) -> Entry:
    """The entry, or the replay that has taken its place."""
    if (entry := held.log.successor(number)) is None and held.log.entry(number):
        raise Refusal(f"Entry {number} is already void.")
    if entry is None or not held.reader.sees_entry(held.state, entry):
        raise Refusal(f"There is no entry {number} to correct. Type log to see the numbers.")
    if _is_final(held, entry):
        raise Refusal(f"Entry {number} cannot be taken back. Type the line that you want instead.")
    return entry


def _is_final(held: HeldTable, entry: Entry) -> bool:
    command = entry.request.command
    erased = isinstance(command, c.Leave) and all(Character(held.state, who).retired for who in command.people)
    return entry.is_final or erased


def _latest(held: HeldTable) -> Entry:
    speaker, state = held.speaker, held.state
    whole_table = speaker.role == KEEPER or (speaker.role == GM and not speaker.place)
    if whole_table or speaker.place or speaker.own_scene(state):
        scene = None if whole_table else held.meant_scene()
        latest = held.log.latest_standing(scene)
        while latest and _is_final(held, latest):
            latest = held.log.latest_standing(scene, before=latest.number)
    else:
        scenes = {character.scene_id or "" for character in state.characters() if held.reader.plays(character)}
        standing = [entry for entry in held.log.page(limit=100) if entry.role == PLAY and not entry.voided_by]
        latest = next((e for e in reversed(standing) if e.member == speaker.member or e.scene in scenes), None)
    if latest is None:
        raise Refusal("There is nothing to undo or amend.")
    return latest


def _latest_roll(held: HeldTable) -> Entry:
    latest = _latest(held)
    recent = [] if latest.actors else held.log.page(before=latest.number, scene=latest.scene, limit=20)
    return next((entry for entry in reversed(recent) if entry.actors and entry.voided_by is None), latest)


def reveal(held: HeldTable, command: c.RevealEntry) -> Entry:
    """Whoever may see a secret roll may show it to everyone. What has been seen cannot be undone."""
    entry = held.log.successor(command.entry) or held.log.entry(command.entry)
    if entry is None or not held.reader.sees_entry(held.state, entry):
        raise Refusal(f"There is no entry {command.entry} to reveal. Type log to see the numbers.")
    if not (entry.request.secret and entry.rolls) or held.state.table.is_revealed(entry.number):
        raise Refusal(f"Entry {command.entry} is not a secret roll.")
    draft = held.draft(c.Request(command))
    draft.table.reveal(entry.number)
    for who in held.state.offstage.intersection(entry.rollers):
        Character(draft, who).offstage = False
    draft.tell(facts.Shown(kind="shown", entry=entry.number, facts=entry.facts))
    return held.notice(draft, c.RevealEntry(entry.number), entry.scene)
