"""Game chat at a table: a paste is one entry, and no roll in it is applied twice."""

from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress

from rollwright.chat import GameRoll, repeats
from rollwright.chat.matching import Matcher
from rollwright.chat.reader import clean
from rollwright.chat.rollers import GAME_MASTER, Rollers
from rollwright.errors import NotAllowed, Refusal
from rollwright.game.commands import Batch, Request
from rollwright.game.model.entries import NOTICE
from rollwright.names import tidy
from rollwright.referee import decisions
from rollwright.referee.held import Decision, HeldTable
from rollwright.referee.reading.chat_memory import LATEST_ROLLS, Listed, Recent, Setup
from rollwright.referee.speakers import GM, PLAYER, SPECTATOR
from rollwright.store import read_lines
from rollwright.views.readers import Reader, View
from rollwright.views.story.pastes import ignored_text, next_up, phase_answer

_READ_BEFORE = "This line was read before."
_DOUBTFUL = "The same roll was read before, and no time tells the two apart."
_EARLIER = "It is from an earlier evening in this log."


def check_may_paste(held: HeldTable) -> None:
    speaker, table = held.speaker, held.state.table
    if speaker.rules_table(held.state):
        return
    if speaker.role == SPECTATOR or table.has_gm:
        raise NotAllowed("Only the GM can read game chat into the table." if table.has_gm else "Spectators only read.")
    if speaker.role != GM and not table.report_dice:
        raise NotAllowed("At this table the referee rolls the dice, so chat is not read. The option is report_dice.")


def decide_rolls(held: HeldTable, setup: Setup, found: Iterable[GameRoll], me: str | None) -> Decision:
    latest = deque(found, maxlen=LATEST_ROLLS + 1)
    rolls, log, notes, also = list(latest)[-LATEST_ROLLS:], held.log, [], []
    if len(latest) > LATEST_ROLLS:
        notes.append(f"Only the latest {LATEST_ROLLS:,} rolls were considered.")
    me = tidy(clean(me)) if me and me.strip() else None
    if me and not Rollers(held.state, setup.links).known(me) and held.speaker.rules_table(held.state):
        setup.unlink(me)
        setup.links[me] = GAME_MASTER
        also += setup.saving()
        notes.append(f"{me} is no character here, so it is remembered as the GM's name. If not: unlink {me}")
    recent, prints = Recent(log), repeats.fingerprints(rolls)
    read = read_lines.already_read(log, [fingerprint for fingerprint in prints if fingerprint])
    repeated = dict.fromkeys(repeats.doubtful(rolls, recent.history), _DOUBTFUL)
    repeated |= {index: _READ_BEFORE for index, fingerprint in enumerate(prints) if fingerprint in read}
    held_back = dict.fromkeys(range(repeats.start_of_last_evening(rolls)), _EARLIER) | repeated

    matcher = new_matcher(held, setup, me)
    for index, roll in enumerate(rolls):
        if index not in held_back:
            matcher.offer(index, roll)
    decision = decide_matched(held, matcher)
    entry = decision.entries[0].number if decision.entries else read_lines.NO_ENTRY

    listed = []
    for index, reason in sorted((held_back | matcher.reasons).items()):
        recent.last_number += 1
        second_try_of = matcher.second_tries.get(index)
        repeat = index in held_back
        listed.append(Listed(recent.last_number, rolls[index], reason, repeat, recent.paste, entry, me, second_try_of))
    recent.listed += listed
    recent.history += [repeats.trace(roll, recent.paste, entry) for i, roll in enumerate(rolls) if i not in repeated]
    unread = [fingerprint for fingerprint in prints if fingerprint and fingerprint not in read]
    decision.also = [*also, *read_lines.marking(log, unread, entry), *(recent.saving() if rolls else ())]
    decision.extra |= answer(held, matcher, decision, listed, notes)
    if not rolls:
        text = "No roll was found. If your game prints its dice another way, show one line with: teach LINE"
        decision.extra |= {"text": text, "summary": text}
    return decision


def new_matcher(held: HeldTable, setup: Setup, me: str | None, *, force: bool = False) -> Matcher:
    state = held.state
    if me is None and held.speaker.role == PLAYER:
        own = [character.name for character in state.characters() if held.reader.plays(character)]
        me = own[0] if len(own) == 1 else None

    def fresh() -> Matcher:
        return Matcher(held.draft(Request(Batch([]), force)), Rollers(held.known, setup.links, me), held.meant_scene())

    # A new proposal replaces the speaker's last, so rolls that still wait to be accepted are carried into it.
    waiting = [held.log.entry(p.entry) for p in state.proposals() if p.by == held.speaker.member]
    if waiting and waiting[0] and isinstance(earlier := waiting[0].request.command, Batch) and not earlier.passed:
        with suppress(Refusal):
            (matcher := fresh()).resume(earlier.acts)
            return matcher
    return fresh()


def decide_matched(held: HeldTable, matcher: Matcher) -> Decision:
    """The rolls that fitted, as one entry; at a table with no GM, as a proposal for another player to accept."""
    return (
        decisions.decide(held, Request(Batch(matcher.acts), matcher.draft.forced)) if matcher.applied else Decision([])
    )


def answer(held: HeldTable, matcher: Matcher, decision: Decision, listed: Sequence[Listed], notes: list[str]) -> View:
    """`summary` is for the speaker. `message` is for the game's chat, so it holds nothing that is hidden."""
    state, draft = held.state, matcher.draft

    def told(reader: Reader) -> str:
        if not decision.entries:
            return " ".join(["No roll was applied.", *next_up(state, held.meant_scene(), reader)])
        entry = decision.entries[0]
        return phase_answer(state, entry, reader, [] if entry.role == NOTICE else next_up(draft, entry.scene, reader))

    summary, message = told(held.reader), told(Reader())
    ignored = [listed_view(roll) for roll in listed]
    return {
        "text": "\n".join([summary, *ignored_text(ignored)]),
        "summary": summary,
        "message": message,
        "ignored": ignored,
        "warnings": [*notes, *(draft.warnings if decision.entries else ())],
    }


def listed_view(listed: Listed) -> View:
    roll = listed.roll
    view: View = {"number": listed.number, "line": roll.line, "reason": listed.reason, "repeat": listed.repeat}
    return view | {"who": roll.who, "value": roll.value, "roll": str(roll)}
