"""An open table: the one way in for every front end."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from itertools import count

from rollwright.dice import Source
from rollwright.errors import NotAllowed, Refusal, StorageError
from rollwright.game import commands as c
from rollwright.game.model.entries import Entry
from rollwright.game.model.facts import Ended
from rollwright.game.model.state import State
from rollwright.lines import ChatLine, ImportRoster, ReadChat, parse_line
from rollwright.referee import decisions, questions
from rollwright.referee.held import Decision, HeldTable
from rollwright.referee.speakers import KEEPER, Speaker
from rollwright.rules import Rulebook
from rollwright.rules.parts import Setting
from rollwright.store.database import Conflict, TableGone
from rollwright.store.history import PAGE
from rollwright.store.lazy_state import StoredState
from rollwright.store.log import Log
from rollwright.store.members import Member, Members, new_key
from rollwright.views.readers import View
from rollwright.views.replies import entries_reply, entry_view, position_reply, refusal_reply
from rollwright.views.shapes import EntryView

# Decides on a held table. It may be called again if another program wrote first, so it changes nothing itself.
Decider = Callable[[HeldTable], Decision | Callable[[], View]]
_MOST_ATTEMPTS = 5


class Table:
    """Safe to share between threads. Methods that give a reply never raise a refusal: they reply with `ok` false."""

    def __init__(self, log: Log, name: str, dice: Source, announce: Callable[[str], None]) -> None:
        self.id, self.name = log.id, name
        self.members = Members(log.database, log.id)
        self._log, self._dice, self._announce = log, dice, announce
        self._lock = threading.RLock()
        self._state: StoredState | None = None
        self.keeper = Speaker()
        self.gone = False
        """Whether the table was last found to have been deleted."""

    def held(self, speaker: Speaker | None = None) -> AbstractContextManager[HeldTable]:
        """Hold the table at its latest state, to build views from. Keep nothing of the state afterwards."""
        return self._held(speaker, up_to_date=False)

    @contextmanager
    def _held(self, speaker: Speaker | None, up_to_date: bool) -> Iterator[HeldTable]:
        with self._lock:
            state, self._state = self._state, None
            try:
                if state is None or not (up_to_date or self._log.catch_up(state)):
                    state = self._log.load()
                self._state, self.gone = state, False
                yield HeldTable(state, self._log, speaker or self.keeper, self._dice)
            except StorageError as failure:
                # A read may have failed halfway through a change to the state.
                self._state, self.gone = None, isinstance(failure, TableGone)
                raise

    def say(self, line: str, speaker: Speaker | None = None, request_id: str | None = None) -> View:
        """Answer a table line. With no speaker it is the keeper's, whose scene is the one last touched."""
        return self.decide(lambda held: _route(held, parse_line(line, held.known)), speaker, request_id)

    def do(self, request: c.Request | c.Command, speaker: Speaker | None = None, request_id: str | None = None) -> View:
        whole = request if isinstance(request, c.Request) else c.Request(request)
        return self.decide(lambda held: _route(held, whole), speaker, request_id)

    def change_rules(
        self, rulebook: Rulebook, options: dict[str, Setting] | None = None, speaker: Speaker | None = None
    ) -> View:
        try:
            vetted(rulebook)
        except Refusal as refusal:
            return refusal_reply(refusal)

        def adopt(held: HeldTable) -> Decision:
            known = held.state.rulebooks
            held.state.rulebooks = {**known, rulebook.digest: rulebook}
            try:
                decision = decisions.decide(held, c.Request(c.Adopt(rulebook.digest, options or {})))
            except Refusal:
                held.state.rulebooks = known
                raise
            return replace(decision, also=[held.log.keep_rulebook(rulebook)])

        return self.decide(adopt, speaker)

    def decide(self, decide: Decider, speaker: Speaker | None = None, request_id: str | None = None) -> View:
        """Decide and commit. A speaker who repeats a `request_id` gets the first answer again."""
        key = ((speaker and speaker.member) or "", request_id) if request_id else None
        for attempt in count(1):
            try:
                reply = self._attempt(decide, speaker, key, alone=attempt > 1)
            except Conflict as conflict:
                if attempt == _MOST_ATTEMPTS:
                    return refusal_reply(conflict)
                continue
            except StorageError as failure:
                return refusal_reply(failure)
            except Exception:
                # Whatever the fault, the user is answered, and the table is read afresh from its log.
                logging.getLogger(__name__).exception("A line failed at table %s", self.id)
                self._state = None
                return refusal_reply(StorageError("Rollwright hit a fault of its own. Type log to see what was saved."))
            if speaker is None and reply.get("scene"):
                self.keeper = Speaker(scene=reply["scene"]["id"])
            break
        return reply

    @contextmanager
    def _alone(self) -> Iterator[None]:
        """Keep other programs from writing, or a quicker one could get in first every time."""
        with self._lock:
            try:
                with self._log.database.transaction(self.id):
                    yield
            except BaseException:
                self._state = None  # It may be ahead of a commit that failed.
                raise

    def _attempt(self, decide: Decider, speaker: Speaker | None, key: tuple[str, str] | None, alone: bool) -> View:
        try:
            with self._alone() if alone else self._lock:
                first, up_to_date = self._log.first_answer(*key, self._state) if key else (None, False)
                if first:
                    return dict(first)
                with self._held(speaker, up_to_date) as held:
                    decision = decide(held)
                    if isinstance(decision, Decision):
                        reply = self._commit(held, decision, key)
            if isinstance(decision, Decision):
                self._announce(self.id)
                return reply
            reply = decision()
        except StorageError:
            raise
        except Refusal as refusal:
            reply = refusal_reply(refusal)
        if key:
            try:
                self._log.append([], State(), answer=(*key, reply))
            except Conflict:
                raise
            except StorageError:
                pass  # Nothing was changed, so a full disk need not keep the answer from the user.
        return reply

    def _commit(self, held: HeldTable, decision: Decision, key: tuple[str, str] | None) -> View:
        # Until the commit is through, the state in memory is ahead of the log and must not be trusted.
        state, loaded, self._state = held.state, self._state, None
        entries, now = decision.entries, time.time()
        scene = next((entry.scene for entry in entries if entry.scene), None) or held.meant_scene()
        for entry in entries:
            entry.time, entry.place = now, entry.place or (None if entry.amendment else held.speaker.place)
            state.apply(entry)
        shown = _ending_of(held, scene, entries) or held.shown(scene)
        if entries:
            reply = entries_reply(state, held.reader, entries, shown) | decision.extra
        else:
            reply = position_reply(state, held.reader, "Done.", shown) | decision.extra
        self._log.append(entries, state, decision.also, (*key, reply) if key else None)
        self._state = loaded
        return reply | decision.unstored

    def log(
        self,
        speaker: Speaker | None = None,
        *,
        after: int | None = None,
        before: int | None = None,
        scene: str | None = None,
        limit: int = 200,
    ) -> list[EntryView]:
        """Entries as the speaker may see them, oldest first: those just `after` a number, or else the latest."""
        with self.held(speaker) as held:
            state, reader = held.state, held.reader
            before = min(before or state.head + 1, state.head + 1)
            return [
                entry_view(state, e, reader)
                for e in self._log.page(after=after, before=before, scene=scene, limit=limit)
            ]

    def whole_log(self, speaker: Speaker | None, after: int = 0, scene: str | None = None) -> Iterator[EntryView]:
        while page := self.log(speaker, after=after, scene=scene, limit=PAGE):
            yield from page
            after = page[-1]["entry"]

    def admit(self, role: str, label: str = "") -> tuple[Member, str]:
        """A new member and their key, which is not kept and cannot be shown again."""
        key = new_key()
        member, admission = self.members.admission(role, label, key=key)
        self._log.database.write(admission)
        return member, key

    def member_for(self, account: str, role: str) -> Member:
        """The member behind an account elsewhere, admitted with `role` on first sight."""
        if known := self.members.where(account=account):
            return known[0]
        member, admission = self.members.admission(role, account=account)
        try:
            self._log.database.write(admission)
        except Conflict:
            if known := self.members.where(account=account):
                return known[0]
            raise
        return member


def _ending_of(held: HeldTable, scene: str | None, entries: list[Entry]) -> Ended | None:
    """How a scene ended in these entries, or in those that they bring back. The log does not know of either yet."""
    if held.state.running(scene):
        return None
    revived = filter(None, (held.log.entry(number) for entry in entries for number in entry.revives))
    facts = [fact for entry in (*revived, *entries) for fact in entry.facts]
    return next((fact for fact in reversed(facts) if fact["kind"] == "ended" and fact["scene"] == scene), None)


def vetted(rulebook: Rulebook) -> Rulebook:
    """Rules that have passed the deep checks, which take a while and so must not run under a table's lock."""
    from rollwright.analysis.checks import checked

    return checked(rulebook)


def _route(held: HeldTable, request: c.Request) -> Decision | Callable[[], View]:
    command = request.command
    if isinstance(command, ReadChat | ImportRoster):
        if held.speaker.role != KEEPER:
            raise NotAllowed("Files are read only in the terminal. Paste or upload it instead.")
        from rollwright.referee.reading.files import decide_file

        return decide_file(held, request)
    if isinstance(command, ChatLine):
        from rollwright.referee.reading.chat_lines import decide_chat_line

        return decide_chat_line(held, request)
    return questions.answer(held, command) if isinstance(command, c.Question) else decisions.decide(held, request)
