"""From a speaker's request to the entries that it adds."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from rollwright.dice import Source
from rollwright.errors import NotAllowed, Refusal
from rollwright.game import commands as c
from rollwright.game.handlers import corrections
from rollwright.game.handlers.decide import decide
from rollwright.game.model import facts
from rollwright.game.model.draft import Draft
from rollwright.game.model.entries import CORRECTION, NOTICE, PLAY, Entry
from rollwright.game.model.facts import Ended
from rollwright.game.model.records import PROPOSAL, Character, Proposal
from rollwright.game.model.state import State
from rollwright.referee.permissions import HOST, Consent, answerers, check_role, consent_for
from rollwright.referee.speakers import GM, KEEPER, PLAYER, Speaker
from rollwright.store.database import Write
from rollwright.store.log import Log
from rollwright.store.members import Members, new_key
from rollwright.views.readers import Reader, View
from rollwright.views.story.narration import headline


@dataclass
class Decision:
    """Entries to commit, with the rows that go with them and whatever else the reply should hold."""

    entries: list[Entry]
    also: Sequence[Write] = ()
    extra: View = field(default_factory=dict)
    unstored: View = field(default_factory=dict)
    """Parts of the reply that must never reach the database."""


@dataclass
class HeldTable:
    """A table at its latest state, under its lock, for one speaker."""

    state: State
    log: Log
    speaker: Speaker
    dice: Source

    @property
    def reader(self) -> Reader:
        return self.speaker.reader(self.state)

    def meant_scene(self) -> str | None:
        """The scene of a line that names no character. It may be over."""
        if scene := self.speaker.own_scene(self.state):
            return scene
        if self.speaker.place:
            return next((ended["scene"] for ended in self.log.finished(place=self.speaker.place)), None)
        return self.state.last_scene

    def shown(self, scene: str | None) -> str | Ended | None:
        """A scene as views take it: its id while it runs, then its `ended` fact."""
        return scene if scene is None or self.state.running(scene) else next(iter(self.log.finished(scene=scene)), None)

    def draft(self, request: c.Request) -> Draft:
        draft = Draft(self.state, request, self.dice, self.speaker.member)
        draft.owner = self.speaker.member if self.speaker.role == PLAYER else None
        return draft

    def decide(self, request: c.Request) -> Decision:
        command = request.command
        if isinstance(command, c.InScene) and command.scene is None:
            command = replace(command, scene=self.meant_scene())
        if isinstance(command, c.Start) and command.place is None:
            command = replace(command, place=self.speaker.place)
        request = replace(request, command=command)
        entitled = check_role(self.state, request, self.speaker)
        if isinstance(command, c.Answer):
            return Decision(self._answer(command))
        if isinstance(command, c.Invite | c.Revoke):
            return self._change_player(command)
        entries = self._entries_for(request)
        voided = [entry for number in entries[0].voids[:1] if (entry := self.log.entry(number))]
        if not entitled and (consent := consent_for(self.state, request, self.speaker, entries, voided)):
            return Decision(
                [self._propose(entries[0].request if entries[0].voids else request, consent, entries[0].scene)]
            )
        if isinstance(command, c.Undo):
            # A bare undo is typed blind, so the reply says what it took back.
            entries[0].recalled = headline(self.state, voided[0], self.reader)
        return Decision(entries)

    def _entries_for(self, request: c.Request) -> list[Entry]:
        command = request.command
        if isinstance(command, c.Undo):
            entries = [self._undo(command)]
        elif isinstance(command, c.Amend):
            target = self._standing(command.entry or self._latest_roll().number)
            if target.role == CORRECTION:
                target = self._standing(target.number + 1)
            chain = corrections.chain_from(target, command, self.log.standing_since(target.number))
            entries = corrections.amend(self.state, command, chain, request.force)
        else:
            return [decide(self.draft(request), command)]
        entries[0].member = self.speaker.member
        return entries

    def _standing(self, number: int) -> Entry:
        """The entry, or the replay that has taken its place."""
        if (entry := self.log.successor(number)) is None and self.log.entry(number):
            raise Refusal(f"Entry {number} is already void.")
        if entry is None or not self.reader.sees_entry(self.state, entry):
            raise Refusal(f"There is no entry {number} to correct. Type log to see the numbers.")
        if entry.role == NOTICE or isinstance(entry.request.command, c.Undo):
            raise Refusal(f"Entry {number} cannot be taken back. Type the line that you want instead.")
        return entry

    def _latest(self) -> Entry:
        whole_table = self.speaker.role == KEEPER or (self.speaker.role == GM and not self.speaker.place)
        if whole_table or self.speaker.place or self.speaker.own_scene(self.state):
            latest = self.log.latest_standing(None if whole_table else self.meant_scene())
        else:
            scenes = {character.scene_id or "" for character in self.state.characters() if self.reader.plays(character)}
            standing = [entry for entry in self.log.page(limit=100) if entry.role == PLAY and not entry.voided_by]
            latest = next((e for e in reversed(standing) if e.member == self.speaker.member or e.scene in scenes), None)
        if latest is None:
            raise Refusal("There is nothing to correct.")
        return latest

    def _latest_roll(self) -> Entry:
        latest = self._latest()
        recent = [] if latest.rolls else self.log.page(before=latest.number, scene=latest.scene, limit=20)
        return next((entry for entry in reversed(recent) if entry.rolls and entry.voided_by is None), latest)

    def _undo(self, command: c.Undo) -> Entry:
        if (number := command.entry) is None:
            latest = self._latest()
            number = latest.amendment or latest.number
        target = self._standing(number)
        if target.number == 1:
            raise Refusal("There is nothing to undo.")
        replays = self.log.replays_of(target) if target.role == CORRECTION else []
        undone = [target, *(replay for replay in replays if replay.voided_by is None)]
        written = {subject for entry in undone for subject in entry.written}
        later = self.log.standing_since(target.number, written) if written else ()
        lapsed = [self.log.entry(replay.replaces or 0) for replay in replays if not self.log.successor(replay.number)]
        return corrections.undo(self.state, undone, later, [entry for entry in lapsed if entry])

    def _notice(self, draft: Draft, command: c.Command, scene: str | None) -> Entry:
        return replace(draft.entry(command), role=NOTICE, scene=scene if self.state.running(scene) else None, reads={})

    def _propose(self, request: c.Request, consent: Consent, scene: str | None) -> Entry:
        draft, by = self.draft(request), self.speaker.member or HOST
        for earlier in self.state.proposals(lapsed_too=True):
            if earlier.by == by or earlier.lapsed:
                draft.remove(earlier.id)
        proposal = Proposal(draft, f"{PROPOSAL}{draft.number}")
        proposal.entry, proposal.by, proposal.any_one = draft.number, by, consent.any_one
        proposal.needs = answerers(self.state, consent.people)
        if isinstance(request.command, c.End | c.Skip | c.Act | c.Batch | c.Rolls | c.Enemies):
            proposal.anchor(self.state.running(scene), turn=not isinstance(request.command, c.End))
        draft.tell(
            facts.Proposed(kind="proposed", people=consent.people, any_one=consent.any_one, role=self.speaker.role)
        )
        return self._notice(draft, request.command, scene)

    def _answer(self, command: c.Answer) -> list[Entry]:
        mine = {token or HOST for token in self.reader.tokens} | {self.speaker.member or HOST}
        ruler = self.speaker.rules_table(self.state)
        proposals = [p for p in self.state.proposals() if command.entry in (None, p.entry)]
        if not proposals:
            raise Refusal("No proposal is waiting for an answer. One lapses when its scene moves on.")
        open_to_me = [p for p in proposals if ruler or mine & set(p.needs) or (p.by in mine and not command.agreed)]
        if not open_to_me or (asked := self.log.entry(open_to_me[-1].entry)) is None:
            raise NotAllowed("That proposal is for someone else to answer.")
        draft = self.draft(c.Request(command))
        proposal = Proposal(draft, open_to_me[-1].id)
        proposal.needs = [token for token in proposal.needs if token not in mine]
        settled = not command.agreed or ruler or proposal.any_one or not proposal.needs
        draft.tell(facts.Answered(kind="answered", entry=asked.number, agreed=command.agreed, settled=settled))
        done: list[Entry] = []
        if settled:
            draft.remove(proposal.id)
            if command.agreed:
                done = replace(self, speaker=Speaker(str(asked.facts[0].get("role")), asked.member))._entries_for(
                    asked.request
                )
        draft.number += len(done)
        return [*done, self._notice(draft, c.Answer(command.agreed, asked.number), asked.scene)]

    def _change_player(self, command: c.Invite | c.Revoke) -> Decision:
        character, members = self.state.character(command.who), Members(self.log.database, self.log.id)
        if isinstance(command, c.Revoke):
            if character.owner is None:
                raise Refusal(f"{character.name} has no player to revoke.")
            return self.dismiss(character.owner)
        key = new_key()
        member, admission = members.admission(PLAYER, key=key)
        assigned = c.Request(c.Assign(character.id, member.id))
        extra: dict[str, Any] = {"member": member.id}
        return Decision(self._entries_for(assigned), [admission], extra, unstored={"key": key})

    def dismiss(self, member: str) -> Decision:
        """End a member's key, and leave their characters without a player."""
        draft = self.draft(c.Request.nothing())
        people = [character.id for character in self.state.characters() if character.owner == member]
        for who in people:
            Character(draft, who).owner = None
        entries = [draft.entry(c.Assign(people[0], None))] if people else []
        return Decision(entries, [Members(self.log.database, self.log.id).revocation(member)])
