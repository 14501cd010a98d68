"""Requests that wait for someone's agreement."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rollwright.errors import NotAllowed, Refusal
from rollwright.game import commands as c
from rollwright.game.model import facts
from rollwright.game.model.entries import HOST, Entry
from rollwright.game.model.records import PROPOSAL, Proposal
from rollwright.referee.held import HeldTable
from rollwright.referee.permissions import Consent
from rollwright.referee.speakers import Speaker


def voiding(entries: Sequence[Entry]) -> list[facts.Dropped]:
    """What a correction cannot keep."""
    return [fact for entry in entries[:1] for fact in entry.facts if fact["kind"] == "dropped"]


def propose(held: HeldTable, request: c.Request, consent: Consent, tried: Sequence[Entry], by: str = "") -> Entry:
    """`tried` are the entries that it would come to. It takes the place of the proposer's last."""
    draft, by, scene = held.draft(request), by or held.speaker.member or HOST, tried[0].scene
    for earlier in held.state.proposals(lapsed_too=True):
        same_character = isinstance(request.command, c.Assign) and earlier.is_about(request.command.who)
        if earlier.by == by or earlier.lapsed or same_character:
            draft.remove(earlier.id)
    proposal = Proposal(draft, f"{PROPOSAL}{draft.number}")
    proposal.entry, proposal.by, proposal.needs, proposal.any_one = draft.number, by, consent.members, consent.any_one
    if isinstance(request.command, c.Assign):
        proposal.offered_to = request.command.owner
        proposal.premises = [[request.command.who, "owner", held.state.get(request.command.who, "owner")]]
    if isinstance(request.command, c.End | c.Skip | c.Act | c.Batch | c.Rolls | c.Enemies):
        proposal.anchor(held.state.running(scene), turn=not isinstance(request.command, c.End))
    proposed = facts.Proposed(kind="proposed", people=consent.people, any_one=consent.any_one, role=held.speaker.role)
    draft.tell(proposed | {"voiding": voiding(tried) or None})
    entry = held.notice(draft, request.command, scene)
    if tried[0].seen_by is not None:
        # Nobody can agree to what they may not see.
        entry.seen_by = list(dict.fromkeys([*tried[0].seen_by, *consent.members]))
    return entry


def answer(held: HeldTable, command: c.Answer, carry_out: Callable[[HeldTable, c.Request], list[Entry]]) -> list[Entry]:
    mine = {token or HOST for token in held.reader.tokens}
    proposals = [proposal for proposal in held.state.proposals() if command.entry in (None, proposal.entry)]
    if not proposals:
        raise Refusal("No proposal is waiting for an answer. One lapses when its scene moves on.")
    ruler = held.speaker.rules_table(held.state)
    open_to_me = [p for p in proposals if ruler or _may_answer(p, mine, agreed=command.agreed)]
    if not open_to_me or (asked := held.log.entry(open_to_me[-1].entry)) is None:
        raise NotAllowed("That proposal is for someone else to answer.")
    draft = held.draft(c.Request(command))
    proposal = Proposal(draft, open_to_me[-1].id)
    proposal.needs = [token for token in proposal.needs if token not in mine]
    settled = not command.agreed or ruler or proposal.any_one or not proposal.needs
    draft.tell(facts.Answered(kind="answered", entry=asked.number, agreed=command.agreed, settled=settled))
    request, done = asked.request, list[Entry]()
    if isinstance(request.command, c.Assign):
        request = c.Request(replace(request.command, owner=proposal.offered_to))
    if settled:
        draft.remove(proposal.id)
    if settled and command.agreed:
        (proposed,) = (fact for fact in asked.facts if fact["kind"] == "proposed")
        done = carry_out(replace(held, speaker=Speaker(proposed["role"], asked.member)), request)
        if not {fact["entry"] for fact in voiding(done)} <= {fact["entry"] for fact in proposed.get("voiding") or ()}:
            raise Refusal("Play has gone on, and that would now void more than it said. Propose it again.")
    draft.number += len(done)
    return [*done, held.notice(draft, c.Answer(command.agreed, asked.number), asked.scene)]


def _may_answer(proposal: Proposal, mine: set[str], *, agreed: bool) -> bool:
    if proposal.by in mine:
        # One can withdraw one's own, or confirm it, but not stand in for another by having become the host.
        return not agreed or proposal.needs == [proposal.by]
    return not mine.isdisjoint(proposal.needs)
