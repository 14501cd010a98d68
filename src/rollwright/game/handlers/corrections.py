"""Undo and amend. Neither rolls a die or hides an entry: they add entries that void earlier ones."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from rollwright import limits
from rollwright.errors import Refusal
from rollwright.game import commands as c
from rollwright.game.handlers.amendments import corrected
from rollwright.game.handlers.decide import conclude
from rollwright.game.handlers.replays import Replay, replay
from rollwright.game.handlers.staging import leave
from rollwright.game.model import facts
from rollwright.game.model.draft import Draft
from rollwright.game.model.entries import CORRECTION, Entry, Event
from rollwright.game.model.records import CHARACTER, Character
from rollwright.game.model.state import State
from rollwright.names import listing

# Who plays whom is no part of the story, and no correction changes it.
_OWNER = "owner"


def _reversal(entries: Sequence[Entry]) -> list[Event]:
    events = (event for entry in reversed(entries) for event in reversed(entry.events))
    return [event.reverse() for event in events if event.field != _OWNER]


def dependents_of(undone: Sequence[Entry], later: Iterable[Entry]) -> list[int]:
    """Of the standing entries since, those that read or wrote what these wrote."""
    numbers = {entry.number for entry in undone}
    written = {(event.subject, event.field) for entry in undone for event in entry.events}
    dependents = []
    for entry in later:
        used = {(subject, field) for subject, fields in entry.reads.items() for field in fields}
        if entry.number not in numbers and not written.isdisjoint(used | {event[:2] for event in entry.events}):
            dependents.append(entry.number)
            if len(dependents) > limits.REPLAYED_ENTRIES:
                break
    return dependents


def depended_on(number: int, dependents: Sequence[int]) -> Refusal:
    noun, verb = ("entries", "depend") if len(dependents) > 1 else ("entry", "depends")
    named = listing(map(str, dependents))
    return Refusal(f"Later {noun} {named} {verb} on entry {number}. Undo from the end, or amend it.")


def undo(state: State, undone: Sequence[Entry], stay_void: Sequence[Entry] = ()) -> list[Entry]:
    """Void an entry on which nothing depends, or an amendment with its replays.

    Undoing an amendment revives what it voided, except those that `stay_void` because their replays were undone.
    """
    first, events = undone[0], _reversal([*stay_void, *undone])
    correction = _correction(state, c.Request(c.Undo(first.number)), undone, _checked(state, events, first.number))
    correction.revives = [number for number in first.voids if all(number != entry.number for entry in stay_void)]
    with _trying(state, correction) as made:
        _finish(state, made)
    return made


def _checked(state: State, events: list[Event], number: int) -> list[Event]:
    """The events, with one more for each character who ceases to exist and so has no player."""
    draft = Draft(state, c.Request.nothing())
    for subject, field, before, after in events:
        if draft.get(subject, field) != before:
            raise Refusal(f"What entry {number} changed has been corrected since, so it cannot be undone.")
        draft.put(subject, field, after)
    gone = [who for who in draft.changes if who[0] == CHARACTER and not draft.get(who, "name")]
    return [*events, *(Event(who, _OWNER, owner, None) for who in gone if (owner := draft.get(who, _OWNER)))]


def undo_beneath(state: State, chain: Sequence[Entry], dependents: Sequence[int]) -> list[Entry]:
    """Void the first of a chain and decide the rest again, provided that they all stand without it."""
    target = chain[0]
    if target.names or isinstance(target.request.command, c.Adopt):
        raise depended_on(target.number, dependents)
    if _was_judged(chain):
        raise Refusal(f"Entry {target.number} is part of an exchange that has been judged. Amend it instead.")
    with _trying(state, _correction(state, c.Request(c.Undo(target.number)), chain, _reversal(chain))) as made:
        for old in chain[1:]:
            _keep(state, made, old, replay(state, old, old.request.command))
        if lost := [fact["entry"] for fact in made[0].facts if fact["kind"] == "dropped"]:
            raise depended_on(target.number, lost)
        _finish(state, made)
    return made


def _was_judged(chain: Sequence[Entry]) -> bool:
    target = chain[0]
    judged = [any(fact["kind"] == "exchange" for fact in e.facts) for e in chain if e.scene == target.scene]
    in_exchange = judged[0] or any(event.field == "throws" and event.after for event in target.events)
    return bool(target.rolls) and in_exchange and any(judged)


def chain_from(target: Entry, later: Iterable[Entry], also: Iterable[str | None] = ()) -> list[Entry]:
    """The entry, and each later one whose result might change with it or might change what it read.

    `also` are characters whom the correction brings into it.
    """
    chain, touched = [target], target.subjects | set(filter(None, also))
    written = target.written | {subject for subject in touched if subject[:1] == CHARACTER or subject == target.scene}
    for entry in later:
        if isinstance(entry.request.command, c.Assign):
            continue
        if not (written.isdisjoint(entry.subjects) and touched.isdisjoint(entry.written)):
            chain.append(entry)
            touched |= entry.subjects
            written |= entry.written
            if len(chain) > limits.REPLAYED_ENTRIES + 1:
                raise Refusal(
                    f"More than {limits.REPLAYED_ENTRIES} entries depend on entry {target.number}. Use set instead."
                )
    return chain


def amend(
    state: State, command: c.Amend, chain: Sequence[Entry], force: bool, swap: Mapping[int, c.Command] | None = None
) -> list[Entry]:
    """A correction that takes back the whole chain, followed by each entry of it decided again.

    The first entry is the one amended, unless `swap` gives the new commands of those whose dice change places.
    """
    with _trying(state, _correction(state, c.Request(command, force), chain, _reversal(chain))) as made:
        changed = swap or {chain[0].number: corrected(state, chain[0], command)}
        for old in chain:
            if old.number in changed:
                _keep(state, made, old, replay(state, old, changed[old.number], force=force, whole=True))
            else:
                _keep(state, made, old, replay(state, old, old.request.command))
        _finish(state, made)
    return made


def _correction(state: State, request: c.Request, voided: Sequence[Entry], events: list[Event]) -> Entry:
    first = voided[0]
    entry = Entry(state.head + 1, request, CORRECTION, scene=first.scene, events=events)
    entry.voids = [each.number for each in voided]
    if not state.table.is_revealed(first.number):
        entry.request, entry.seen_by = replace(request, secret=first.request.secret), first.seen_by
    return entry


@contextmanager
def _trying(state: State, correction: Entry) -> Iterator[list[Entry]]:
    """Replays build on each other, so they are tried on the state itself and then taken back."""
    head, last_scene, made = state.head, state.last_scene, [correction]
    state.apply(correction)
    try:
        yield made
    finally:
        state.change(event.reverse() for entry in reversed(made) for event in reversed(entry.events))
        state.head, state.last_scene = head, last_scene


def _keep(state: State, made: list[Entry], old: Entry, result: Replay) -> None:
    """Add a replay, and tell in the correction what it took."""
    correction = made[0]
    if result.entry:
        result.entry.amendment = correction.number
        state.apply(result.entry)
        made.append(result.entry)
    elif old.names:
        raise Refusal(f"That would lose the characters that entry {old.number} made or renamed. {result.reason}")
    if result.reason:
        is_open = old.seen_by is None or state.table.is_revealed(old.number)
        dropped = facts.Dropped(kind="dropped", entry=old.number, partly=bool(result.entry))
        correction.facts.append(dropped | {"rolls": result.lost} if is_open else dropped)
        if is_open:
            lapse = f"Entry {old.number} no longer applies{' in full' if result.entry else ''}"
            correction.warnings.append(f"{lapse}: {result.reason} An undo restores it.")
    # Passes that an earlier correction made are no news.
    known = {fact["who"] for fact in old.facts if fact["kind"] == "passed"}
    if (passed := [who for who in result.passed if who not in known]) or result.late or result.called_off:
        told = next((fact for fact in correction.facts if fact["kind"] == "caught_up"), None)
        if told is None:
            correction.facts.append(told := facts.CaughtUp(kind="caught_up", passed=[], late=[], called_off=[]))
        told["passed"] += passed
        told["late"] += result.late
        told["called_off"] += result.called_off


def _finish(state: State, made: list[Entry]) -> None:
    """No two characters may be left with one name, and no scene may wait for someone who has been erased."""
    if doubled := state.shared_names:
        raise Refusal(f"Another character is called {doubled[0]} now. Rename them first.")
    draft = Draft(state, c.Request.nothing())
    draft.replaying = True
    scenes = filter(None, map(state.running, dict.fromkeys(s for entry in made for s in sorted(entry.written))))
    if erased := [who for scene in scenes for who in scene.present if Character(state, who).retired]:
        for who in erased:
            if Character(draft, who).scene:
                leave(draft, c.Leave([who]))
        made.append(entry := conclude(draft, c.Leave(erased)))
        entry.amendment = made[0].number
        state.apply(entry)
