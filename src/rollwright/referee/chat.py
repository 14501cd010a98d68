"""Game chat at a table: a paste is one entry, and no roll in it is applied twice."""

from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from rollwright import limits
from rollwright.chat import GameRoll, looks_like_chat, repeats
from rollwright.chat.matching import Matcher
from rollwright.chat.reader import clean, rolls_in
from rollwright.chat.rollers import GAME_MASTER, Rollers
from rollwright.errors import NotAllowed, Refusal
from rollwright.game.commands import Batch, Request
from rollwright.game.entries import NOTICE
from rollwright.names import tidy
from rollwright.referee.chat_memory import LATEST_ROLLS, Listed, Recent, Setup
from rollwright.referee.rulings import Hearing, Ruling
from rollwright.referee.speakers import GM, PLAYER, SPECTATOR, Speaker
from rollwright.store import seen
from rollwright.views.phases import ignored_text, next_up, phase_answer
from rollwright.views.readers import Reader, View

if TYPE_CHECKING:
    from rollwright.referee.table import Table

_READ_BEFORE = "This line was read before."
_DOUBTFUL = "The same roll was read before, and no time tells the two apart."
_EARLIER = "It is from an earlier evening in this log."


def paste(
    table: "Table", text: str, speaker: Speaker | None = None, me: str | None = None, request_id: str | None = None
) -> View:
    """Apply the rolls in copied chat. `me` is who copied it: a character, or the GM's name in the game."""

    def judge(hearing: Hearing) -> Ruling:
        check_may_paste(hearing)
        if len(text) > limits.UPLOAD_BYTES or len(text.encode(errors="replace")) > limits.UPLOAD_BYTES:
            raise Refusal(f"A paste holds at most {limits.UPLOAD_BYTES >> 20} MiB. Copy only the latest lines.")
        setup = Setup(hearing.log)
        return hear_rolls(hearing, setup, rolls_in(text, setup.patterns), me)

    return table.judge(judge, speaker, request_id)


def is_chat(table: "Table", text: str) -> bool:
    """Whether text typed at a prompt is game chat, by the built-in patterns or this table's own."""
    with table.hearing() as hearing:
        return looks_like_chat(text, Setup(hearing.log).patterns)


def check_may_paste(hearing: Hearing) -> None:
    speaker, table = hearing.speaker, hearing.state.table
    if speaker.rules_table(hearing.state):
        return
    if speaker.role == SPECTATOR or table.has_gm:
        raise NotAllowed("Only the GM can read game chat into the table." if table.has_gm else "Spectators only read.")
    if speaker.role != GM and not table.report_dice:
        raise NotAllowed("At this table the referee rolls the dice, so chat is not read. The option is report_dice.")


def hear_rolls(hearing: Hearing, setup: Setup, found: Iterable[GameRoll], me: str | None) -> Ruling:
    latest = deque(found, maxlen=LATEST_ROLLS + 1)
    rolls, log, notes, also = list(latest)[-LATEST_ROLLS:], hearing.log, [], []
    if len(latest) > LATEST_ROLLS:
        notes.append(f"Only the latest {LATEST_ROLLS:,} rolls were considered.")
    me = tidy(clean(me)) if me and me.strip() else None
    if me and not Rollers(hearing.state, setup.links).known(me) and hearing.speaker.rules_table(hearing.state):
        setup.unlink(me)
        setup.links[me] = GAME_MASTER
        also += setup.saving()
        notes.append(f"{me} is no character here, so it is remembered as the GM's name. If not: unlink {me}")
    recent, prints = Recent(log), repeats.fingerprints(rolls)
    read = seen.already_read(log, [fingerprint for fingerprint in prints if fingerprint])
    repeated = dict.fromkeys(repeats.doubtful(rolls, recent.history), _DOUBTFUL)
    repeated |= {index: _READ_BEFORE for index, fingerprint in enumerate(prints) if fingerprint in read}
    held_back = dict.fromkeys(range(repeats.start_of_last_evening(rolls)), _EARLIER) | repeated

    matcher = new_matcher(hearing, setup, me)
    for index, roll in enumerate(rolls):
        if index not in held_back:
            matcher.offer(index, roll)
    ruling = rule_on(hearing, matcher)
    entry = ruling.entries[0].number if ruling.entries else seen.NO_ENTRY

    listed = []
    for index, reason in sorted((held_back | matcher.reasons).items()):
        recent.last_number += 1
        second_try_of = matcher.second_tries.get(index)
        repeat = index in held_back
        listed.append(Listed(recent.last_number, rolls[index], reason, repeat, recent.paste, entry, me, second_try_of))
    recent.listed += listed
    recent.history += [repeats.trace(roll, recent.paste, entry) for i, roll in enumerate(rolls) if i not in repeated]
    unread = [fingerprint for fingerprint in prints if fingerprint and fingerprint not in read]
    ruling.also = [*also, *seen.marking(log, unread, entry), *(recent.saving() if rolls else ())]
    ruling.extra |= answer(hearing, matcher, ruling, listed, notes)
    if not rolls:
        text = "No roll was found. If your game prints its dice another way, show one line with: teach LINE"
        ruling.extra |= {"text": text, "summary": text}
    return ruling


def new_matcher(hearing: Hearing, setup: Setup, me: str | None, *, force: bool = False) -> Matcher:
    state = hearing.state
    if me is None and hearing.speaker.role == PLAYER:
        own = [character.name for character in state.characters() if hearing.reader.plays(character)]
        me = own[0] if len(own) == 1 else None

    def fresh() -> Matcher:
        return Matcher(hearing.draft(Request(Batch([]), force)), Rollers(state, setup.links, me), hearing.meant_scene())

    # A new proposal replaces the speaker's last, so rolls that still wait to be accepted are carried into it.
    waiting = [hearing.log.entry(p.entry) for p in state.proposals() if p.by == hearing.speaker.member]
    if waiting and waiting[0] and isinstance(earlier := waiting[0].request.command, Batch) and not earlier.passed:
        with suppress(Refusal):
            (matcher := fresh()).resume(earlier.acts)
            return matcher
    return fresh()


def rule_on(hearing: Hearing, matcher: Matcher) -> Ruling:
    """The rolls that fitted, as one entry; at a table with no GM, as a proposal for another player to accept."""
    return hearing.rule(Request(Batch(matcher.acts), matcher.draft.forced)) if matcher.applied else Ruling([])


def answer(hearing: Hearing, matcher: Matcher, ruling: Ruling, listed: Sequence[Listed], notes: list[str]) -> View:
    """`summary` is for the speaker. `message` is for the game's chat, so it holds nothing that is hidden."""
    state, draft = hearing.state, matcher.draft

    def told(reader: Reader) -> str:
        if not ruling.entries:
            return " ".join(["No roll was applied.", *next_up(state, hearing.meant_scene(), reader)])
        entry = ruling.entries[0]
        return phase_answer(state, entry, reader, [] if entry.role == NOTICE else next_up(draft, entry.scene, reader))

    summary, message = told(hearing.reader), told(Reader())
    ignored = [listed_view(roll) for roll in listed]
    return {
        "text": "\n".join([summary, *ignored_text(ignored)]),
        "summary": summary,
        "message": message,
        "ignored": ignored,
        "warnings": [*notes, *(draft.warnings if ruling.entries else ())],
    }


def listed_view(listed: Listed) -> View:
    roll = listed.roll
    view: View = {"number": listed.number, "line": roll.line, "reason": listed.reason, "repeat": listed.repeat}
    return view | {"who": roll.who, "value": roll.value, "roll": str(roll)}
