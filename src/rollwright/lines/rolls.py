"""The lines that begin with a character's name, and those about rolls."""

import re
from dataclasses import replace
from typing import Any

from rollwright.errors import Refusal
from rollwright.game import commands as c
from rollwright.game.model.records import Character
from rollwright.lines.words import Words
from rollwright.names import identifier, unknown
from rollwright.rules import Rules
from rollwright.rules.parts import read_number
from rollwright.rules.system import HIT_POINTS

ITEM_VERBS: dict[str, type[c.Handling]] = {"buy": c.Buy, "use": c.Use, "drop": c.Drop, "stow": c.Stow}
CLAUSES = ("with", "rolled", "+N")
_ROLLED = re.compile(r"\brolled\b", re.I)


def character_line(words: Words, line: str) -> c.Command:
    who = words.person()
    if not words:
        return c.Status([who]) if words.emote is None else c.Emote(who, words.emote)
    rules = Character(words.state, who).rules
    if words.longest(rules.action_by_word):
        return act(words, who)
    verb = words.peek().removesuffix("s")
    if verb in ITEM_VERBS:
        words.take(1)
        return ITEM_VERBS[verb](who, *counted_item(words))
    if verb == "give":
        words.take(1)
        people, item, count = handed(words)
        if len(people) != 1:
            raise Refusal("A character gives to one other at a time.")
        return c.Hand(who, item, count, to=people[0])
    if verb == "roll":
        words.take(1)
        if re.match(r"[0-9]*d[0-9%f]", words.peek()):
            words.position = len(words.words)
            return replace(free_roll(words, re.split(r"(?i)\brolls?\s", line)[1]), who=who)
    if words.peek().isdecimal():
        # "rolls 20" is a face in one game's chat, and a d20 in another's.
        name = words.state.name(who)
        raise Refusal(f"To give a die that was rolled, write: {name} rolled {words.peek()[:10]}")
    return act(words, who)


def handed(words: Words) -> tuple[list[str], str, int]:
    """`NAME [COUNT] ITEM`, or `[COUNT] ITEM to NAME`."""
    if words.accept("party"):
        return words.state.party() or words.group(), *counted_item(words)
    if (
        words.name_length(mobs=True)
        or words.first_name()
        or not any(w.text.lower() in ("to", "from") for w in words.words)
    ):
        return words.group(), *counted_item(words)
    item, count = counted_item(words, "to", "from")
    words.accept("to", "from")
    return words.people() or words.group(), item, count


def counted_item(words: Words, *stops: str) -> tuple[str, int]:
    alone = len(words.words) - words.position < 2 or words.state.item(words.span(words.reach(*stops))).name
    count = None if alone else words.number()
    return words.phrase("the item", *stops), 1 if count is None else count


def act(words: Words, who: str) -> c.Act:
    details = roll_details(words, Character(words.state, who).rules, several=True)
    return c.Act(who, **details, emote=words.emote or "")


def action_name(words: Words, rules: Rules) -> str:
    if not (length := words.longest(rules.action_by_word)):
        if name := rules.action_by_word.get(words.peek().removesuffix("s")):
            words.take(1)
            return name
        raise unknown("action", words.phrase("an action").split()[0], rules.actions)
    return rules.find_action(words.take(length))


def roll_details(words: Words, rules: Rules, *, several: bool = False) -> dict[str, Any]:
    """`[ACTION [TARGET]] [with STAT] [+N] [INPUT=VALUE...] [rolled FACE...]`, with the clauses in any order."""
    details: dict[str, Any] = {}
    if words.reach(*CLAUSES):
        details["action"] = action_name(words, rules)
    while words:
        if words.accept("with"):
            _once(details, "stat", words.phrase(f"the {rules.sheet.noun} after with", *CLAUSES))
        elif words.accept("rolled"):
            _once(details, "faces", faces(words))
        elif words.at_bonus():
            text = words.take(1) + (words.take(1) if len(words.span(1, -1)) == 1 else "")
            details["bonus"] = details.get("bonus", 0) + read_number("A bonus", text)
        elif words.at_pair() or (words.at_pair(1) and not words.name_length(mobs=True) and not words.first_name()):
            key, _, value = words.pair()
            details.setdefault("inputs", {})[key] = read_number(key, value)
        elif words.peek().isdecimal() and not words.name_length(mobs=True):
            raise Refusal(f"To give a die that was rolled, write: rolled {words.peek()[:10]}")
        elif _at_stat(words, rules):
            _once(details, "stat", words.phrase("a stat", *CLAUSES))
        elif "action" in details and "target" not in details and "faces" not in details:
            named = words.group(*CLAUSES)
            most = rules.actions[details["action"]].targets if several else 1
            details["target"] = named[0]
            if isinstance(most, int) and most > 1:
                details["others"] = named[1:most]  # A mob's name means as many of it as can be hit.
        elif "others" in details and "faces" not in details:
            words.accept("and", "&")
            details["others"].append(words.person(*CLAUSES))
        else:
            words.finish()
    return details


def _at_stat(words: Words, rules: Rules) -> bool:
    """Whether a stat comes next with its "with" left out."""
    if words.longest(rules.stat_by_word) > words.name_length(mobs=True):
        return True
    return not (words.name_length(mobs=True) or words.first_name()) and begins_a_stat(
        words.span(words.reach(*CLAUSES, "from")), rules
    )


def begins_a_stat(text: str, rules: Rules) -> bool:
    return len(text) > 2 and any(word.startswith(identifier(text)) for word in rules.stat_by_word)


def _once(details: dict[str, Any], key: str, value: Any) -> None:
    if key in details:
        raise Refusal(f"The line gives the {key} twice.")
    details[key] = value


def faces(words: Words) -> list[int]:
    found: list[int] = []
    # After the first face, "+2" is a bonus. "-1" stays a face, since Fate dice have it.
    while not (found and words.peek().startswith("+")) and (numbers := words.numbers()):
        found += numbers
    if not found:
        raise Refusal("Give the number on each die after rolled, as in: rolled 12")
    return found


def free_roll(words: Words, rest: str) -> c.FreeRoll:
    dice, _, emote = rest.partition(":")
    expression, *reported = _ROLLED.split(dice, maxsplit=1)
    given = None
    if reported:
        tail = Words(reported[0], words.state)
        given = faces(tail)
        tail.finish()
    return c.FreeRoll(expression.strip(), given, emote=emote.strip())


def rolls(words: Words) -> c.Rolls:
    numbers: list[int | None] = []
    while words:
        if words.accept("-", "-,", "−"):
            numbers.append(None)
        elif given := words.numbers():
            numbers += given
        else:
            words.finish()
    return c.Rolls(numbers)


def enemies(words: Words) -> c.Enemies:
    named = words.reach("rolled") and not words.name_length()
    action = words.take(words.longest(words.state.rules.action_by_word) or 1) if named else None
    return c.Enemies(action, words.people("rolled"), faces(words) if words.accept("rolled") else None)


def plan(words: Words) -> c.Plan:
    who = words.person()
    details = roll_details(words, Character(words.state, who).rules)
    if "action" not in details or details.keys() - {"action", "target", "stat"}:
        raise Refusal("Write: plan NAME ACTION [TARGET] [with STAT]")
    return c.Plan(who, **details)


def ask(words: Words) -> c.Ask:
    rules = words.state.rules
    free = [name for name in rules.actions if rules.freedom(name) == "always"]
    implied = free and _at_stat(words, rules) and not words.longest(rules.action_by_word)
    action = free[0] if implied else action_name(words, rules)
    stat = words.phrase("the stat after with", "from") if words.accept("with") or _at_stat(words, rules) else None
    return c.Ask(action, stat, words.people() if words.accept("from") else [])


def entry_number(words: Words) -> int | None:
    if words.peek().startswith("#"):
        return read_number("An entry", words.take(1)[1:])
    return None if words.at_bonus() else words.number()


def amend(words: Words) -> c.Amend:
    entry, rules = entry_number(words), words.state.rules
    by = _real_roller(words)
    who = words.person() if words.name_length() > words.longest(rules.action_by_word) else None
    return c.Amend(entry, **roll_details(words, rules, several=True), who=who, by=by)


def _real_roller(words: Words) -> str | None:
    """Takes `by NAME` out of the line, wherever it stands."""
    start = words.position
    while words:
        if length := words.name_length():
            words.take(length)
        elif words.accept("by"):
            at = words.position - 1
            who = words.person(*CLAUSES)
            del words.words[at : words.position]
            words.position = start
            return who
        else:
            words.take(1)
    words.position = start
    return None


def reveal(words: Words) -> c.Reveal | c.RevealEntry:
    if not words.name_length(mobs=True) and (entry := entry_number(words)) is not None:
        return c.RevealEntry(entry)
    if not (people := words.people(fallen=True)):
        raise Refusal("Name an npc to reveal, or the number of a secret roll.")
    return c.Reveal(people)


def odds(words: Words, rest: str) -> c.Command:
    if not words:
        return c.SceneOdds()
    if not words.name_length() and words.accept("exact"):
        return c.SceneOdds(thorough=True)
    if words.first_name() or (
        words.name_length(mobs=True)
        and not (words.name_length(mobs=True) == 1 and re.match(r"[0-9]*d?[0-9]", words.peek()))
    ):
        return c.ActionOdds(act(words, words.person()))
    if not any(letter.isdigit() or letter == "%" for letter in rest) and words.peek() != "df":
        raise words.stranger()
    words.position = len(words.words)
    return c.DiceOdds(rest.strip())


def tune(words: Words) -> c.Tune | c.Toughen:
    if words.peek() == HIT_POINTS and words.at_pair():
        key, _, value = words.pair()
        return c.Toughen(read_number(key, value))
    text = words.take(len(words.words)).lower()
    if not (match := re.fullmatch(r"([0-9]{1,4}(?:\.[0-9]{1,4})?) ?(%|rounds?)", text)):
        raise Refusal("Say what to aim for: tune 75%, or tune 5 rounds.")
    return c.Tune(chance=float(match[1]) / 100) if match[2] == "%" else c.Tune(rounds=float(match[1]))
