"""Reading the values of a sheet, and the build rules that it must meet."""

from collections.abc import Mapping

from rollwright import limits
from rollwright.errors import Refusal
from rollwright.names import find, listing
from rollwright.rules import Rules
from rollwright.rules.parts import Setting, read_number, read_truth
from rollwright.rules.sheet import BuildRule, Choice
from rollwright.rules.system import formula_options


def read_sheet(
    rules: Rules, sheet: Mapping[str, int], typed: Mapping[str, Setting], *, insist: bool = False
) -> dict[str, int]:
    """The values `typed`, under their proper names. Besides stats: a track's maximum, or a follow-up such as a pet."""
    values: dict[str, int] = {}
    follow_ups = {
        word: name for name, action in rules.actions.items() if action.follows for word in (name, *action.aliases)
    }
    for text, value in typed.items():
        if word := find(text, follow_ups):
            if (truth := read_truth(value)) is None:
                raise Refusal(f"{word} must be true or false.")
            values[follow_ups[word]] = int(truth)
            continue
        if chosen := find(text, rules.sheet.choices):
            values[chosen] = _read_choice(chosen, rules.sheet.choices[chosen], value)
            continue
        name = find(text, rules.tracks) or rules.find_stat(text, [*sheet, *values], insist=insist)
        if name in rules.sheet.groups:
            raise Refusal(f"{name} is worked out from other values. Give those instead.")
        if name in values:
            raise Refusal(f"{name} is given twice.")
        levels = rules.sheet.stats[name].levels if name in rules.sheet.stats else {}
        if level := find(str(value), levels):
            values[name] = levels[level]
        elif levels and not str(value).lstrip("+-").isdecimal():
            raise Refusal(f"{name} must be {listing(levels, 'or')}.")
        else:
            values[name] = read_number(name, value)
        if (
            (track := rules.tracks.get(name))
            and track.max
            and name not in rules.sheet.stats
            and values[name] <= track.min
        ):
            raise Refusal(
                f"{name} on a sheet is the maximum, and must be at least {track.min + 1}. For what is left, use set."
            )
        if len(sheet.keys() | values.keys()) > limits.SHEET_VALUES:
            raise Refusal(f"A sheet holds at most {limits.SHEET_VALUES} values.")
    return values


def _read_choice(name: str, choice: Choice, value: Setting) -> int:
    """A stored command holds the word's code."""
    by_word = choice.codes | {str(code): code for code in choice.codes.values()}
    if (word := find(str(value), by_word)) is None:
        raise Refusal(f"{name} must be {listing(choice.codes, 'or')}.")
    return by_word[word]


def sheet_faults(rules: Rules, options: Mapping[str, Setting], name: str, sheet: Mapping[str, int]) -> list[str]:
    """How a player's sheet breaks the build rules, each saying by how much. `options` are those the table chose."""
    spec, faults = rules.sheet, []
    for key, value in sheet.items():
        stat = spec.stats.get(key)
        if choice := spec.choices.get(key):
            if value not in (choice.codes[word] for word in choice.of):
                faults.append(f"{name}'s {key} must be {listing(choice.of, 'or')}.")
        elif stat is None and key in rules.tracks:
            if not rules.tracks[key].on_sheet:
                faults.append(f"{name}'s {key} comes from the rules, not the sheet. To change what is left, use set.")
        elif stat is None and not spec.open and key not in rules.actions:
            faults.append(f"{name} has {key}, which these rules do not know.")
        elif key not in rules.actions or stat:
            low, high = spec.limits_of(key)
            if value < low:
                faults.append(f"{name}'s {key} is {value}; the lowest allowed is {low}. Raise it by {low - value}.")
            if value > high:
                faults.append(f"{name}'s {key} is {value}; the highest allowed is {high}. Lower it by {value - high}.")
    settings = rules.option_values(options)
    for rule in spec.build:
        if rule.require and not rule.require.evaluate(
            {**formula_options(settings), **rules.profile(sheet, settings, False)}
        ):
            faults.append(f"{name}: {rule.message or f'the sheet must meet {rule.require.text}.'}")
        faults += _budget_faults(rules, rule, name, sheet)
    return faults


def _budget_faults(rules: Rules, rule: BuildRule, name: str, sheet: Mapping[str, int]) -> list[str]:
    stats = rules.sheet.stats
    own = [] if rule.stats else rules.own_stats(sheet)
    total = sum(sheet.get(stat, stats[stat].default) for stat in rule.stats or stats) + sum(sheet[stat] for stat in own)
    what = listing(rule.stats) if rule.stats else f"{rules.sheet.noun}s"
    bounds = [("", rule.exactly, (-1, 1)), ("at least ", rule.at_least, (-1,)), ("at most ", rule.at_most, (1,))]
    return [
        f"{name}'s {what} add up to {total:+}; they must add up to {words}{bound:+}. "
        f"{'Lower' if total > bound else 'Raise'} them by {abs(total - bound)}."
        for words, bound, signs in bounds
        if bound is not None and (total > bound) - (total < bound) in signs
    ]
