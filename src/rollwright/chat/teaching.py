"""A pattern from one sample line."""

import re
from collections.abc import Iterable, Mapping

from rollwright.chat.patterns import DICE, ESCAPED_BRACES, TAG, Pattern
from rollwright.chat.reader import LONGEST_LINE, ChatReader, GameRoll, clean, unframe
from rollwright.errors import Refusal

_MOST_NUMBERS = 5
_Slots = dict[tuple[int, int], str]


def learn(sample: str, who: str | None, given: Mapping[str, int], names: Iterable[str]) -> tuple[Pattern, GameRoll]:
    """The pattern, and how it reads the sample. `who`, and the `value`, `low` and `high` given, settle any doubt."""
    if len(sample) > LONGEST_LINE:
        raise Refusal(f"A sample holds at most {LONGEST_LINE:,} characters.")
    text = unframe(clean(sample))[1]
    # A brace would open a slot, so in a pattern it is written as its look-alike.
    text = text.translate(ESCAPED_BRACES)
    slots = _name_slot(text, who, names)
    rest = _blanked(text, slots)
    if dice := re.search(rf"(?<!\w){DICE}", rest):
        slots[dice.span()] = "dice"
    slots |= _number_slots(_blanked(text, slots), given, ranged=bool(dice))
    template, position = "", 0
    for (start, end), slot in sorted(slots.items()):
        template += f"{text[position:start]}{{{slot}}}"
        position = end
    pattern = Pattern(template + text[position:], given.get("low", 1), given.get("high", 0), tags=True)
    if not pattern.cue:
        raise Refusal("The sample needs a word besides the name and the numbers, or ordinary chat would match it.")
    roll = ChatReader([pattern]).read_line(sample)
    if roll is None:
        raise Refusal("That name cannot be told from speech. Give just the name, as in: who=Ann")
    if not roll.possible or any(getattr(roll, key) != number for key, number in given.items()):
        raise Refusal(f"That would read as {roll}. Say which number is which, as in: value=14 low=1 high=20")
    return pattern, roll


def _blanked(text: str, slots: _Slots) -> str:
    for start, end in slots:
        text = text[:start] + " " * (end - start) + text[end:]
    return text


def _name_slot(text: str, who: str | None, names: Iterable[str]) -> _Slots:
    if who and who.casefold() == "you":
        return {}
    for name in [who] if who else sorted(names, key=len, reverse=True):
        # A name that was given may touch its neighbours, as in languages that are written without spaces.
        edges = (r"(?<!\w)", r"(?!\w)"), *[("", "")] * bool(who)
        for before, after in edges if name.casefold() in text.casefold() else ():
            if found := re.search(f"~?{before}{re.escape(name)}{after}", text, re.I):
                # Rank tags differ from player to player; the first of several is kept, as it may be the plugin's.
                tags = re.search(f"(?<=\\] )(?:{TAG}){{1,3}}$", text[: found.start()])
                return {((tags or found).start(), found.end()): "who"}
    if who:
        raise Refusal(f'"{who[:64]}" is not in the sample. Give the name as the game printed it.')
    raise Refusal("Who rolled in that sample? Add their name as the game printed it, as in: who=Ann (or who=You)")


def _number_slots(text: str, given: Mapping[str, int], *, ranged: bool) -> _Slots:
    numbers = {found.span(): int(found[0]) for found in re.finditer(r"[0-9]{1,9}", text)}
    if len(numbers) > _MOST_NUMBERS:
        raise Refusal("The sample has too many numbers to learn from. Use a plain roll of one die.")
    slots: _Slots = {}

    def take(slot: str, number: int) -> None:
        spans = [span for span in numbers if numbers[span] == number and span not in slots]
        if len(spans) > 1:
            raise Refusal(f"{number} is in the sample twice. Use a roll whose numbers all differ.")
        slots.update(dict.fromkeys(spans, slot))

    for slot, number in given.items():
        take(slot, number)
    left = sorted(number for span, number in numbers.items() if span not in slots)
    if not ranged and "high" not in given:
        if len(left) < 1 + ("value" not in given):
            raise Refusal("The sample does not show the die. Add its highest face, as in: high=20")
        take("high", left.pop())
    if not ranged and "low" not in given and len(left) > ("value" not in given) and left[0] <= 1:
        take("low", left.pop(0))
    if "value" not in given and len(left) == 1:
        take("value", left[0])
    if "value" not in slots.values():
        raise Refusal("Which number in the sample is the result? Add it, as in: value=14")
    return slots | {span: "number" for span in numbers if span not in slots}
