"""Who plays whom, and in what role. Each change is a notice, so no undo can tie a character to a key that has ended."""

from rollwright.errors import NotAllowed, Refusal
from rollwright.game import commands as c
from rollwright.game.model import facts
from rollwright.game.model.entries import Entry
from rollwright.game.model.records import Character, Proposal
from rollwright.referee.held import Decision, HeldTable
from rollwright.referee.permissions import consent_of
from rollwright.referee.proposals import propose
from rollwright.referee.speakers import GM, KEEPER, PLAYER
from rollwright.store.members import new_key


def assignment(held: HeldTable, command: c.Assign) -> Entry:
    draft = held.draft(c.Request(command))
    character = draft.character(command.who)
    character.owner = command.owner
    character.vacated &= command.owner in (None, held.speaker.member) and held.speaker.role != PLAYER
    entry = held.notice(draft, command)
    entry.seen_by = [*draft.audience(), *filter(None, [command.owner])] if character.offstage else None
    return entry


def assign(held: HeldTable, command: c.Assign, by: str = "") -> Entry:
    """A character is taken from a player only if they, or a GM who has been shown that, agree."""
    state, speaker = held.state, held.speaker
    character = held.known.character(command.who)
    mine, manages = held.reader.plays(character), speaker.role in (GM, KEEPER)
    claims = command.owner == speaker.member and character.owner is None and not character.npc
    if not (manages or claims or (mine and command.owner is None)):
        raise NotAllowed(f"{character.name} cannot be claimed.")
    taken = character.owner not in (None, command.owner) and not mine
    # With no GM, whoever has been in a scene without a player is the host's own.
    hosts_own = claims and not (manages or state.table.has_gm) and bool(character.scene_id or character.at_stake)
    entry = assignment(held, command)
    if taken or hosts_own:
        return propose(held, c.Request(command), consent_of(state, [character.id]), [entry], by)
    return entry


def _check_manages(held: HeldTable) -> None:
    if held.speaker.role not in (GM, KEEPER):
        raise NotAllowed("Only whoever runs the table can invite or revoke.")


def invite(held: HeldTable, command: c.Invite) -> Decision:
    _check_manages(held)
    key = new_key()
    member, admission = held.members.admission(PLAYER, key=key)
    entry = assign(held, c.Assign(command.who, member.id), by=member.id)
    return Decision([entry], [admission], {"member": member.id}, unstored={"key": key})


def revoke(held: HeldTable, command: c.Revoke) -> Decision:
    _check_manages(held)
    character = held.state.character(command.who)
    if character.owner is None:
        raise Refusal(f"{character.name} has no player to revoke.")
    decision = end_seat(held, character.owner)
    offers = [p.offered_to for p in held.state.proposals() if p.by == p.offered_to and p.is_about(character.id)]
    decision.also = [*decision.also, *(held.members.revocation(member) for member in offers if member)]
    return decision


def end_seat(held: HeldTable, member: str, heir: str | None = None) -> Decision:
    """End a member's key. Their characters, and any that they have been offered, go to the `heir` or to nobody."""
    draft = held.draft(c.Request.nothing())
    people = [character.id for character in held.state.characters() if character.owner == member]
    for who in people:
        character = Character(draft, who)
        character.owner, character.vacated = heir, heir is None
    if heir:
        draft.table.join_seats(member, heir)
    for proposal in held.state.proposals(lapsed_too=True):
        if proposal.offered_to == member and heir:
            Proposal(draft, proposal.id).offered_to = heir
        elif member in (proposal.by, proposal.offered_to):
            draft.remove(proposal.id)
    draft.tell(facts.Roles(kind="roles"))
    entries = [held.notice(draft, c.Assign(people[0], heir) if people else c.Command())] if draft.changes else []
    return Decision(entries, [held.members.revocation(member)])


def change_roles(held: HeldTable, roles: dict[str, str]) -> Decision:
    """The entry is what makes open pages read the table again, as their new role may see it."""
    draft = held.draft(c.Request.nothing())
    draft.tell(facts.Roles(kind="roles"))
    changes = [held.members.change(member, role=role) for member, role in roles.items()]
    return Decision([held.notice(draft, c.Command())], changes)
