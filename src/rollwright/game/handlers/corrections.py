"""Undo and amend. Neither rolls a die or hides an entry: they add entries that void earlier ones."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from rollwright import limits
from rollwright.errors import Refusal
from rollwright.game import commands as c
from rollwright.game.handlers.decide import decide
from rollwright.game.model import facts
from rollwright.game.model.draft import Draft
from rollwright.game.model.entries import CORRECTION, Entry, Event
from rollwright.game.model.records import CHARACTER
from rollwright.game.model.state import State
from rollwright.names import listing


def _reversal(entries: Sequence[Entry]) -> list[Event]:
    return [event.reverse() for entry in reversed(entries) for event in reversed(entry.events)]


def undo(state: State, undone: Sequence[Entry], later: Iterable[Entry], stay_void: Sequence[Entry] = ()) -> Entry:
    """Void one entry, or an amendment with its replays. `later` are the standing entries since that touch the same.

    Undoing an amendment revives what it voided, except those that `stay_void` because their replays were undone.
    """
    first, numbers = undone[0], [entry.number for entry in undone]
    written = {(event.subject, event.field) for entry in undone for event in entry.events}
    dependents = []
    for entry in later:
        used = {(subject, field) for subject, fields in entry.reads.items() for field in fields}
        if entry.number not in numbers and not written.isdisjoint(used | {event[:2] for event in entry.events}):
            dependents.append(str(entry.number))
            if len(dependents) > limits.REPLAYED_ENTRIES:
                break
    if dependents:
        noun, verb = ("entries", "depend") if len(dependents) > 1 else ("entry", "depends")
        raise Refusal(
            f"Later {noun} {listing(dependents)} {verb} on entry {first.number}. Undo from the end, or amend it."
        )
    events = _reversal([*stay_void, *undone])
    _check_reversible(state, events, first.number)
    request = c.Request(c.Undo(first.number), secret=first.request.secret)
    revives = [number for number in first.voids if all(number != entry.number for entry in stay_void)]
    return Entry(state.head + 1, request, CORRECTION, scene=first.scene, events=events, voids=numbers, revives=revives)


def _check_reversible(state: State, events: list[Event], number: int) -> None:
    draft = Draft(state, c.Request(c.Undo()))
    for subject, field, before, after in events:
        if draft.get(subject, field) != before:
            raise Refusal(f"What entry {number} changed has been corrected since, so it cannot be undone.")
        draft.put(subject, field, after)
    for who, fields in draft.changes.items():
        named = who[0] == CHARACTER and not fields.keys().isdisjoint(("name", "retired")) and draft.get(who, "name")
        if named and not draft.get(who, "retired") and state.find(draft.name(who)) not in (None, who):
            raise Refusal(f"Another character is called {draft.name(who)} now. Rename them first.")


def chain_from(target: Entry, command: c.Amend, later: Iterable[Entry]) -> list[Entry]:
    """The entry, and each later one whose result might change with it or might change what it read."""
    chain, touched = [target], target.subjects | {command.target or command.who or ""}
    written = target.written | {subject for subject in touched if subject[:1] == CHARACTER or subject == target.scene}
    for entry in later:
        if not (written.isdisjoint(entry.subjects) and touched.isdisjoint(entry.written)):
            chain.append(entry)
            touched |= entry.subjects
            written |= entry.written
            if len(chain) > limits.REPLAYED_ENTRIES + 1:
                raise Refusal(
                    f"More than {limits.REPLAYED_ENTRIES} entries depend on entry {target.number}. Use set instead."
                )
    return chain


def amend(state: State, command: c.Amend, chain: Sequence[Entry], force: bool) -> list[Entry]:
    """A correction that takes back the whole chain, followed by each entry of it decided again."""
    target, head, last_scene = chain[0], state.head, state.last_scene
    corrected = _corrected(state, target, command)
    request = c.Request(replace(command, entry=command.entry or target.number), force, target.request.secret)
    voids = [entry.number for entry in chain]
    made = [Entry(head + 1, request, CORRECTION, scene=target.scene, events=_reversal(chain), voids=voids)]
    state.apply(made[0])
    try:
        made.append(_replay(state, target, corrected, force, head + 1))
        for entry in chain[1:]:
            replayed, reason = _replay_what_applies(state, entry, head + 1)
            made += [replayed] if replayed else []
            if reason:
                made[0].facts.append(facts.Dropped(kind="dropped", entry=entry.number, partly=bool(replayed)))
                made[0].warnings.append(
                    f"Entry {entry.number} no longer applies{' in full' * bool(replayed)}: {reason}"
                )
    finally:
        # Replays build on each other, so they are tried on the state itself and then taken back.
        state.change(_reversal(made))
        state.head, state.last_scene = head, last_scene
    return made


def _afresh(command: c.Command) -> c.Command:
    if isinstance(command, c.Batch):
        return replace(command, acts=[act if act.aimed else replace(act, target=None) for act in command.acts])
    return replace(command, target=None) if isinstance(command, c.Act) and not command.aimed else command


def _draft_again(state: State, entry: Entry, force: bool = False) -> Draft:
    draft = Draft(state, replace(entry.request, force=entry.request.force or force), member=entry.member)
    draft.replaying = True
    draft.owner = next((event.after for event in entry.events if event.field == "owner"), None)
    return draft


def _replay(state: State, entry: Entry, command: c.Command, force: bool, amendment: int) -> Entry:
    replayed = decide(_draft_again(state, entry, force), _afresh(command))
    in_a_scene = replayed.scene in replayed.written or entry.scene in entry.written
    if isinstance(command, c.Act | c.Batch) and replayed.scene != entry.scene and in_a_scene:
        raise Refusal("It would no longer be part of the same scene.")
    replayed.replaces, replayed.amendment = entry.number, amendment
    state.apply(replayed)
    return replayed


def _replay_what_applies(state: State, entry: Entry, amendment: int) -> tuple[Entry | None, str]:
    command = entry.request.command
    try:
        return _replay(state, entry, command, False, amendment), ""
    except Refusal as refusal:
        reason = str(refusal).partition(". ")[0].rstrip(".") + "."
    if not isinstance(command, c.Batch):
        return None, reason
    draft, kept = _draft_again(state, entry), c.Batch([])
    for part in [*(c.Batch([], [who]) for who in command.passed), *(c.Batch([act]) for act in command.acts)]:
        with suppress(Refusal):
            decide(draft, _afresh(part))
            kept = c.Batch([*kept.acts, *part.acts], [*kept.passed, *part.passed])
    with suppress(Refusal):
        return (_replay(state, entry, kept, False, amendment) if kept.acts or kept.passed else None), reason
    return None, reason


def _corrected(state: State, entry: Entry, command: c.Amend) -> c.Command:
    old = entry.request.command
    if command.who and not command.target and all(roll.get("who") != command.who for roll in entry.rolls):
        command = replace(command, who=None, target=command.who)  # A name that did not roll is the target meant.
    if command == c.Amend(command.entry, who=command.who):
        raise Refusal(f"Say what to change, as in: amend {entry.number} rolled 12")
    if isinstance(old, c.FreeRoll):
        if command != c.Amend(command.entry, faces=command.faces):
            raise Refusal(f"Entry {entry.number} is free dice: only its faces can be amended.")
        return replace(old, faces=command.faces, source=c.REPORTED)
    acts = list(old.acts) if isinstance(old, c.Batch) else [old] if isinstance(old, c.Act) else []
    if not acts:
        raise Refusal(f"Entry {entry.number} is not a roll. Undo it, or type the right line.")
    chosen = [index for index, act in enumerate(acts) if command.who in (None, act.who)][: 1 if command.who else None]
    if (
        len(chosen) > 1
        and command == c.Amend(command.entry, faces=command.faces)
        and len(command.faces or ()) == len(acts)
    ):
        acts = [
            _changed(state, act, c.Amend(0, faces=[face])) for act, face in zip(acts, command.faces or (), strict=True)
        ]
    elif len(chosen) == 1:
        acts[chosen[0]] = _changed(state, acts[chosen[0]], command)
    else:
        people = list(dict.fromkeys(act.who for act in acts))
        example = f"amend {entry.number} {state.name(people[0])} rolled 12"
        raise Refusal(f"Entry {entry.number} has rolls by {state.name_list(people)}. Name one, as in: {example}")
    return replace(old, acts=acts) if isinstance(old, c.Batch) else acts[0]


def _changed(state: State, act: c.Act, command: c.Amend) -> c.Act:
    rules = state.character(act.who).rules
    if command.action and rules.find_action(command.action) != act.action:
        act = replace(act, action=command.action, target=None, stat=None, inputs={})
    if command.target:
        act = replace(act, target=command.target, aimed=True)
    if command.faces is not None and command.faces != act.faces:
        act = replace(act, faces=command.faces, source=c.REPORTED)
    # A replay takes any name for a stat, so a slip in the correction is caught here.
    stat = command.stat and (
        command.stat if command.stat == "none" else rules.find_stat(command.stat, state.character(act.who).sheet)
    )
    bonus = act.bonus if command.bonus is None else command.bonus
    return replace(act, stat=stat or act.stat, bonus=bonus, inputs={**act.inputs, **command.inputs})
