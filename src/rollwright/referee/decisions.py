"""From a speaker's request to the entries that it adds. Every front end comes through here."""

import random
from dataclasses import replace

from rollwright.errors import NotAllowed, Refusal
from rollwright.game import commands as c
from rollwright.game.handlers import decide as handlers
from rollwright.game.model.entries import HOST, Entry
from rollwright.referee import correcting, proposals, seats
from rollwright.referee.held import Decision, HeldTable
from rollwright.referee.permissions import Consent, Permissions
from rollwright.referee.speakers import SPECTATOR


def decide(held: HeldTable, request: c.Request) -> Decision:
    if held.speaker.role == SPECTATOR:
        raise NotAllowed("Spectators can read the table, but not change it.")
    command = request.command
    if isinstance(command, c.InScene) and command.scene is None:
        command = replace(command, scene=held.meant_scene())
    if isinstance(command, c.Start) and command.place is None:
        command = replace(command, place=held.speaker.place)
    request = replace(request, command=command)
    match command:
        case c.Answer():
            return Decision(proposals.answer(held, command, _carry_out))
        case c.Invite():
            return seats.invite(held, command)
        case c.Revoke():
            return seats.revoke(held, command)
        case c.Assign():
            return Decision([seats.assign(held, command)])
        case c.RevealEntry():
            return Decision([correcting.reveal(held, command)])
        case c.Undo() | c.Amend():
            return Decision(_correct(held, request))
    return Decision([_play(held, request)])


def _carry_out(held: HeldTable, request: c.Request) -> list[Entry]:
    """A request that has been agreed to."""
    if isinstance(request.command, c.Assign):
        return [seats.assignment(held, request.command)]
    if isinstance(request.command, c.Undo | c.Amend):
        return correcting.correct(held, request)[0]
    rehearsal = _StandInDice()
    entry = handlers.decide(held.draft(request, rehearsal), request.command)
    return [handlers.decide(held.draft(request), request.command) if rehearsal.used else entry]


def _correct(held: HeldTable, request: c.Request) -> list[Entry]:
    speaker, consent = held.speaker, None
    if speaker.rules_table(held.state):
        entries, _ = correcting.correct(held, request)
    else:
        permissions = Permissions(held.state, speaker)
        permissions.check_may_correct()
        entries, voided = correcting.correct(held, request)
        consent = permissions.consent_to_correct(entries, voided)
    if consent is None and speaker.asks_first and proposals.voiding(entries):
        consent = Consent([], [speaker.member or HOST])
    return [proposals.propose(held, entries[0].request, consent, entries)] if consent else entries


class _StandInDice:
    """For trying a line out, so that real dice are drawn only once nothing stands in its way."""

    def __init__(self) -> None:
        self.used = False

    def __call__(self, count: int, low: int, high: int) -> list[int]:
        self.used = True
        return [random.randint(low, high) for _ in range(count)]


def _play(held: HeldTable, request: c.Request) -> Entry:
    command, ruler = request.command, held.speaker.rules_table(held.state)
    if ruler and isinstance(command, c.Act | c.FreeRoll):
        return handlers.decide(held.draft(request), command)  # One roll is checked whole before its dice.
    rehearsal = _StandInDice()
    draft, permissions = held.draft(request, rehearsal), Permissions(held.state, held.speaker)
    try:
        entry = handlers.decide(draft, command)
    except Refusal:
        if not ruler:
            permissions.check_refusal(draft, command)
        raise
    if not ruler and (consent := permissions.consent_for(draft, entry)):
        # Dice that were typed in are tied to their rollers now, and not to whoever is awaited later.
        tied = isinstance(entry.request.command, c.Batch) and not rehearsal.used
        return proposals.propose(held, entry.request if tied else request, consent, [entry])
    return handlers.decide(held.draft(request), command) if rehearsal.used else entry
