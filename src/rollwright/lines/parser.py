"""Which kind of line this is."""

import re
from collections.abc import Callable

from rollwright import limits
from rollwright.errors import Refusal
from rollwright.game import commands as c
from rollwright.game.model.state import State
from rollwright.lines import management, rolls
from rollwright.lines.chat import CHAT_KEYWORDS, parse_chat_line
from rollwright.lines.files import parse_file_line
from rollwright.lines.words import Words
from rollwright.names import identifier, listing, nearest

_PARSERS: dict[str, Callable[[Words], c.Command]] = {
    "sheet": management.sheet,
    "npc": management.npc,
    "here": lambda words: c.Here(words.people()),
    "rename": management.rename,
    "retire": lambda words: c.Retire(management.named(words, fallen=True)),
    "reveal": rolls.reveal,
    "set": management.set_values,
    "option": management.option,
    "new": management.new_session,
    "start": management.start,
    "order": lambda words: c.Order(management.named(words)),
    "skip": lambda words: c.Skip(management.named(words)),
    "join": management.join,
    "leave": lambda words: c.Leave(management.named(words)),
    "end": management.end,
    "rolls": rolls.rolls,
    "enemies": rolls.enemies,
    "plan": rolls.plan,
    "ask": rolls.ask,
    "undo": lambda words: c.Undo(rolls.entry_number(words)),
    "amend": rolls.amend,
    "accept": lambda words: c.Answer(True, rolls.entry_number(words)),
    "agree": lambda words: c.Answer(True, rolls.entry_number(words)),
    "decline": lambda words: c.Answer(False, rolls.entry_number(words)),
    "item": management.item,
    "give": lambda words: management.handling(c.Give, words),
    "take": lambda words: management.handling(c.Take, words),
    "approve": lambda words: management.approve(words, True),
    "deny": lambda words: management.approve(words, False),
    "invite": lambda words: c.Invite(words.person()),
    "revoke": lambda words: c.Revoke(words.person()),
    "status": lambda words: c.Status(words.people(fallen=True)),
    "log": lambda words: c.Log(words.number() or c.Log.count),
    "standings": lambda _: c.Standings(),
    "shop": lambda _: c.Shop(),
    "help": lambda words: c.Help(words.take(len(words.words))),
    "tune": rolls.tune,
    "luck": lambda words: c.Luck(words.people()),
}
KEYWORDS = (*_PARSERS, "roll", "odds", "chat", "import", *CHAT_KEYWORDS, "force", "secret")
_FIRST_WORD = re.compile(r"\s*\S+")
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


def parse_line(line: str, state: State) -> c.Request:
    if len(line) > limits.LINE_LENGTH:
        raise Refusal(f"A line holds at most {limits.LINE_LENGTH:,} characters; this one has {len(line):,}.")
    if _UNPRINTABLE.search(line):
        raise Refusal("The line holds a control character, or bytes that are not text.")
    line = " ".join(line.lstrip("\ufeff").split()).removeprefix("/")
    prefixes: set[str] = set()
    while True:
        words = Words(line, state)
        keyword = "" if _starts_with_name(words) else words.accept(*KEYWORDS)
        rest = _FIRST_WORD.sub("", line, count=1)
        if keyword not in ("force", "secret"):
            return c.Request(
                _command(words, keyword, rest if keyword else line), "force" in prefixes, "secret" in prefixes
            )
        if keyword in prefixes:
            raise Refusal(f"Once is enough for {keyword}.")
        prefixes.add(keyword)
        line = rest


def _starts_with_name(words: Words) -> bool:
    """A character may be called Skip or Log: the name wins where what follows suits a character."""
    length = words.name_length(mobs=True)
    if length > 1 and words.peek() in KEYWORDS:
        # Numbered npcs are the GM's, and may be called anything.
        return words.peek() in words.state.mobs or not words.goes_on_as_a_line(1)
    if length != 1 or words.peek() not in KEYWORDS:
        return length > 0
    acts = words.peek() not in ("ask", "help") and (
        words.peek(1) == "rolled" or words.longest(words.state.rules.action_by_word, 1)
    )
    return bool(acts) or (len(words.words) == 1 and words.emote is not None)


def _command(words: Words, keyword: str, rest: str) -> c.Command:
    if keyword in ("chat", "import"):
        return parse_file_line(keyword, rest)
    if keyword in CHAT_KEYWORDS:
        return parse_chat_line(keyword, words, rest)
    if keyword == "roll":
        return rolls.free_roll(words, rest)
    if keyword:
        command = rolls.odds(words, rest) if keyword == "odds" else _PARSERS[keyword](words)
    elif words.name_length(mobs=True) or words.first_name():
        command = rolls.character_line(words, rest)
    else:
        raise _not_understood(words)
    words.finish()
    if words.emote is not None and not isinstance(command, c.Act | c.Emote | c.FreeRoll):
        raise Refusal("Only a character's roll can carry an emote. Put a name that has a colon in double quotes.")
    return command


def _not_understood(words: Words) -> Refusal:
    if not words:
        return Refusal("Type a line, or help for examples.")
    state = words.state
    if words.longest({*map(identifier, state.rules.scenes)}):
        return Refusal(f"To begin it, write: start {words.span(6)[:80]}")
    if re.match(r"[0-9]*d[0-9%]", words.peek()):
        return Refusal(f"For free dice, write: roll {words.span(6)[:80]}")
    if words.longest(state.rules.action_by_word):
        return Refusal(f"Say who rolls, as in: NAME {words.span(4)[:60]}")
    length = next((n for n in range(1, 5) if words.longest({*state.rules.action_by_word, "rolled"}, n)), 0)
    text, names = words.span(length or 1)[: limits.NAME_LENGTH], [character.name for character in state.characters()]
    if near := nearest(text, [*names, *KEYWORDS]):
        return Refusal(f'There is no character or command "{text}". Did you mean {listing(near, "or")}?')
    hint = f'Make the character with: sheet "{text}"' if length else "Type help for examples."
    return Refusal(f'There is no character or command "{text}". {hint}')
