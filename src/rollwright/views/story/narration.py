"""An entry in words: one line a result, short enough for a game's chat box."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rollwright import limits
from rollwright.game import commands as c
from rollwright.game.engine.follow_ups import OWES
from rollwright.game.model import facts
from rollwright.game.model.entries import Entry
from rollwright.game.model.records import Character
from rollwright.game.model.state import State
from rollwright.names import listing
from rollwright.rules import Rules
from rollwright.rules.system import COINS, HIT_POINTS
from rollwright.views.readers import Reader
from rollwright.views.story.proposals import describe_proposal

_LONGEST_WORKING = 100
_TIES = {"reroll": "A tie is rolled again.", "stalemate": "A tie is a stalemate.", "nobody": "A tie does nothing."}


def pack(results: list[list[str]]) -> list[str]:
    """Sentences as lines that fit a game message. A result starts a new line unless all fit on one."""
    whole = " ".join(sentence for result in results for sentence in result)
    if len(whole) <= limits.GAME_MESSAGE:
        return [whole]
    lines: list[str] = []
    for result in filter(None, results):
        lines.append(result[0])
        for sentence in result[1:]:
            if len(lines[-1]) + len(sentence) < limits.GAME_MESSAGE:
                lines[-1] += f" {sentence}"
            else:
                lines.append(sentence)
    return lines


def narrate(state: State, entry: Entry, reader: Reader) -> list[list[str]]:
    """The sentences of each result in an entry."""
    if not reader.sees_entry(state, entry):
        return [["Something happens in secret."]]
    secret = entry.request.secret and not state.table.is_revealed(entry.number)
    marks = [mark for mark, on in (("(Forced)", entry.request.force), ("(Secret)", secret)) if on]
    first, *others = _results(state, entry, reader)
    return [marks + first, *others] if marks or first else [["Nothing changes."]]


def headline(state: State, entry: Entry, reader: Reader) -> str:
    """The one sentence that says what an entry was."""
    if not reader.sees_entry(state, entry):
        return ""
    rolls_alone = replace(entry, facts=[*entry.rolls]) if entry.rolls else entry
    return next(iter(_results(state, rolls_alone, reader)[0]), "")


def shows_working(state: State, roll: facts.Roll, reader: Reader) -> bool:
    return "expression" in roll or reader.sees_numbers(Character(state, roll.get("who") or ""))


def _results(state: State, entry: Entry, reader: Reader) -> list[list[str]]:
    narrator = _Narrator(state, entry, reader)
    results = [[text] if (text := narrator.command()) else []]
    # What is put back as a scene ends, or as someone leaves it, is no news beside that.
    closing = any(fact["kind"] in ("ended", "left") for fact in entry.facts)
    for fact in entry.facts:
        if fact["kind"] in ("roll", "acted", "sheet") and results[-1]:
            results.append([])
        if not (closing and fact.get("reset")) and (sentence := getattr(narrator, fact["kind"])(fact)):
            results[-1].append(sentence)
    return results


class _Narrator:
    """A method for each kind of fact, named after it."""

    def __init__(self, state: State, entry: Entry, reader: Reader) -> None:
        self.state, self.entry, self.reader = state, entry, reader

    def name(self, who: str) -> str:
        if who in self.state.offstage and not self.reader.knows(Character(self.state, who)):
            return "Someone"
        # A character whose creation was undone has left the state, but their first name is still on record.
        return self.state.name(who) if who in self.state.things else self.state.names.get(who[1:], who)

    def names(self, people: list[str]) -> str:
        return listing(map(self.name, people))

    def visible(self, who: str) -> bool:
        return self.reader.sees_numbers(Character(self.state, who))

    def command(self) -> str:
        """What the facts do not tell."""
        command, entry = self.entry.request.command, self.entry
        if any(fact["kind"] in ("proposed", "answered") for fact in entry.facts):
            return ""
        match command:
            case c.Emote():
                return f"{self.name(command.who)}: {command.emote}"
            case c.Here():
                return f"Playing tonight: {self.names(command.people) or 'everyone'}."
            case c.Retire():
                return f"Retired: {self.names(command.people)}."
            case c.Reveal():
                return f"Revealed: {self.names(command.people)}."
            case c.Order():
                return f"Posting order: {self.names(command.people)} first."
            case c.Assign():
                people = [event.subject for event in entry.events if event.field == "owner"] or [command.who]
                verb = "has" if len(people) == 1 else "have"
                return f"{self.names(people)} {verb} {'a new' if command.owner else 'no'} player."
            case c.Configure():
                return f"Options: {', '.join(f'{key}={str(value).lower()}' for key, value in command.options.items())}."
            case c.NewSession():
                return "A new session begins."
            case c.Set() if not all(map(self.visible, command.people)):
                return f"The GM adjusts {self.names(command.people)}."
            case c.Toughen():
                return "The enemies are tuned."
            case c.Plan():
                target = f" {self.name(command.target)}" if command.target else ""
                return f"{self.name(command.who)} plans to {command.action}{target}{_with(command.stat)}."
            case c.Ask():
                return f"{self.names(command.people)}: roll {command.action}{_with(command.stat)}."
            case c.Undo():
                return f"Entry {command.entry} is undone" + (f": {entry.recalled[:200]}" if entry.recalled else ".")
            case c.Amend():
                lost = sum(fact["kind"] == "dropped" and not fact["partly"] for fact in entry.facts)
                replayed = len(entry.voids) - 1 - lost
                return f"Entry {command.entry} is amended" + (
                    f", and {replayed} after it replayed." if replayed else "."
                )
        return ""

    def roll(self, fact: facts.Roll) -> str:
        working = fact["working"] if len(fact["working"]) <= _LONGEST_WORKING else f"{len(fact['faces'])} dice"
        text = working if working.rpartition("→ ")[2] == str(fact["total"]) else f"{working} = {fact['total']}"
        if not shows_working(self.state, fact, self.reader):
            text = str(fact["total"])
        who = self.name(fact.get("who") or "")
        if "expression" in fact:
            return f"{who and f'{who} rolls '}{fact['expression'][:60]}: {text}."
        target = f" {self.names([first, *(fact.get('others') or ())])}" if (first := fact.get("target")) else ""
        if "difficulty" in fact and all(map(self.visible, facts.people_in(fact))):
            text += f" against {fact['difficulty']}"
        return f"{who}, {fact['action']}{target}: {text}{_outcome(fact)}."

    def acted(self, fact: facts.Acted) -> str:
        return (
            " ".join(filter(None, [f"{self.name(fact['who'])}, {fact['action']}", self.names(fact["targets"])])) + "."
        )

    def exchange(self, fact: facts.Exchange) -> str:
        totals = " to ".join(map(str, sorted(fact["totals"].values(), reverse=True)[:6]))
        if about := fact.get("about"):
            place = ", ahead" if fact.get("winner") == about else ", behind"
            return f"{self.name(about)}{_outcome(fact) or place}."
        if again := fact.get("again"):
            return f"A tie: {self.names(again)} roll again."
        if not (winner := fact.get("winner")):
            return f"A tie, {totals}{_outcome(fact)}."
        if "outcome" in fact and "scores" not in fact:
            return " to ".join(map(str, fact["totals"].values())) + f"{_outcome(fact)}."
        return f"{self.name(winner)} takes it {totals}{_outcome(fact)}."

    def score(self, fact: facts.Score) -> str:
        scores = sorted(fact["score"].items(), key=lambda pair: -pair[1])[:4]
        return f"Score: {', '.join(f'{self.name(who)} {points}' for who, points in scores)}."

    def track(self, fact: facts.Track) -> str:
        name, key, before, after = self.name(fact["who"]), fact["key"].replace("_", " "), fact["before"], fact["after"]
        if isinstance(after, list) or isinstance(before, list):
            numbers = listing(map(str, after[::-1]), most=6) if isinstance(after, list) else ""
            return f"{name}'s {key}: {numbers or 'none'}." if self.visible(fact["who"]) else ""
        if not self.visible(fact["who"]):
            # A blow is seen to land, but nothing is said from which what is left could be worked out.
            return f"{name} loses {before - after} {key}." if self.entry.actors and after < before else ""
        if after < before:
            return f"{name} {'pays' if key == COINS else 'loses'} {before - after} {key} ({after} left)."
        if "reset" in fact:
            return f"{name} is back to {after} {key}."
        return f"{name} gains {after - before} {key} (now {after})."

    def status(self, fact: facts.Status) -> str:
        return f"{self.name(fact['who'])} is {'' if fact['after'] else 'no longer '}{fact['key'].replace('_', ' ')}."

    def counter(self, fact: facts.Counter) -> str:
        if fact["key"].startswith(OWES):
            return f"{self.name(fact['who'])} must roll {fact['key'].split()[1].replace('_', ' ')}."
        told = any(other["kind"] == "exchange" for other in self.entry.facts)
        return (
            ""
            if told or not self.visible(fact["who"])
            else f"{self.name(fact['who'])}'s {fact['key']}: {fact['after']}."
        )

    def sheet(self, fact: facts.Sheet) -> str:
        changes = ({HIT_POINTS: [None, fact["hp"]]} if "hp" in fact else {}) | fact["changes"]
        values = ", ".join(
            f"{key} " + " → ".join(sheet_value(self.state.rules, key, value) for value in change if value is not None)
            for key, change in (changes.items() if self.visible(fact["who"]) else ())
        )
        text = self.name(fact["who"]) + (" is at the table" if "created" in fact else "'s sheet")
        return f"{text}: {values}." if values else f"{text}{'' if 'created' in fact else ' is saved'}."

    def renamed(self, fact: facts.Renamed) -> str:
        after = next(event.after for event in self.entry.events if event.field == "name")
        return f"{self.state.text(fact['before'])} is now {self.state.text(after)}."

    def started(self, fact: facts.Started) -> str:
        teams: dict[str, list[str]] = {}
        for who in fact["members"]:
            teams.setdefault(fact["sides"][who], []).append(who)
        who = (
            " vs ".join(listing(map(self.name, team), most=5) for team in teams.values())
            if len(teams) < 4
            else self.names(fact["members"])
        )
        rule = fact.get("tie") or ""
        tie = _TIES.get(rule, "")
        if rule and not tie:
            among = ", if they are in it" if len(teams) > 2 and rule in teams else ""
            tie = f"A tie goes to {self.side(rule)}{among}."
        return f"The {fact['type']} begins: {who}. {tie}".rstrip()

    def side(self, side: str) -> str:
        return name if (name := self.name(side)) != side else f"the {side}"

    def first(self, fact: facts.First) -> str:
        return f"First to go: {self.side(fact['side'])}."

    def ended(self, fact: facts.Ended) -> str:
        result = f"{self.side(winner)} wins" if (winner := fact.get("winner")) else "no winner"
        meaning = f" ({fact['meaning']})" if "meaning" in fact else ""
        return f"The {fact['type']} is over: {result}. Ending: {fact['ending']}{meaning}."

    def joined(self, fact: facts.Joined) -> str:
        return f"{self.name(fact['who'])} joins{'' if fact['side'] == fact['who'] else ' ' + self.side(fact['side'])}."

    def left(self, fact: facts.Absence) -> str:
        return f"{self.name(fact['who'])} leaves."

    def passed(self, fact: facts.Absence) -> str:
        return f"{self.name(fact['who'])} passes."

    def missed(self, fact: facts.Absence) -> str:
        return f"{self.name(fact['who'])} loses their turn."

    def closed(self, fact: facts.Closed) -> str:
        return f"No longer waiting for {self.names(fact['people'])}."

    def defined(self, fact: facts.Defined) -> str:
        return f"Item {describe_item(fact['item'], fact['properties'])}."

    def item(self, fact: facts.Item) -> str:
        if not self.visible(fact["who"]) or any(other["kind"] == "used" for other in self.entry.facts):
            return ""
        count = f"{abs(fact['change'])} " * (abs(fact["change"]) > 1)
        return f"{self.name(fact['who'])} {'gets' if fact['change'] > 0 else 'parts with'} {count}{fact['item']}."

    def requested(self, fact: facts.Request) -> str:
        return f"{self.name(fact['who'])} asks to use {fact['item']}; it waits for approve or deny."

    def used(self, fact: facts.Used) -> str:
        span = {"roll": "the next roll", "scene": "the scene", "always": "as long as it is held"}[fact["lasts"]]
        bonus = f": {fact['bonus']:+}{_with(fact.get('stat'))} for {span}" if "bonus" in fact else ""
        return f"{self.name(fact['who'])} uses {fact['item']}{bonus}."

    def denied(self, fact: facts.Request) -> str:
        return f"{self.name(fact['who'])} may not use {fact['item']}, and keeps it."

    def adopted(self, fact: facts.Adopted) -> str:
        return f"The table plays {fact['name']}."

    def dropped(self, fact: facts.Dropped) -> str:
        return f"{'Part of entry' if fact['partly'] else 'Entry'} {fact['entry']} no longer applies, and is voided."

    def proposed(self, fact: facts.Proposed) -> str:
        return describe_proposal(self.state, self.entry.request, fact, self.reader)

    def caught_up(self, fact: facts.CaughtUp) -> str:
        passed, late = self.names(fact["passed"]), self.names(list(dict.fromkeys(fact["late"])))
        sentences = [
            passed and f"Passed, to keep the later rolls: {passed}.",
            late and f"A roll is now owed by {late}.",
            *(f"The {scene} would have gone on, and is called off." for scene in fact["called_off"]),
        ]
        return " ".join(filter(None, sentences))

    def late(self, fact: facts.Absence) -> str:
        return f"{self.name(fact['who'])} will roll later."

    def shown(self, fact: facts.Shown) -> str:
        told = [getattr(self, each["kind"])(each) for each in fact["facts"]]
        return " ".join([f"Entry {fact['entry']} is revealed:", *filter(None, told)])

    def roles(self, fact: facts.Roles) -> str:
        return "" if isinstance(self.entry.request.command, c.Assign) else "The table's seats have changed."

    def answered(self, fact: facts.Answered) -> str:
        verdict = "declined" if not fact["agreed"] else "accepted" if fact["settled"] else "accepted by one more"
        return f"Proposal {fact['entry']} is {verdict}."

    def erased(self, fact: facts.Erased) -> str:
        return "A player's names and words have been erased."


def sheet_value(rules: Rules, name: str, value: int) -> str:
    """A number on a sheet as it was typed: a level by its word, and a follow-up such as a pet as yes or no."""
    if name in rules.sheet.choices:
        return rules.sheet.choices[name].word_for(value)
    if name in rules.sheet.stats:
        return next((word for word, level in rules.sheet.stats[name].levels.items() if level == value), str(value))
    return ("yes" if value else "no") if name in rules.actions and name not in rules.tracks else str(value)


def _with(stat: str | None) -> str:
    return f" with {stat}" if stat else ""


def _outcome(fact: facts.Roll | facts.Exchange) -> str:
    meaning = f" ({fact['meaning']})" if "meaning" in fact else ""
    return f", {fact['outcome']}{meaning}" if "outcome" in fact else ""


def describe_item(name: str, properties: Mapping[str, Any]) -> str:
    span = {"roll": "for one roll", "scene": "for a scene", "always": "while held"}[properties["lasts"]]
    parts = [
        properties["bonus"] and f"{properties['bonus']:+}{_with(properties['stat'])} {span}",
        properties.get("for") and f"only to {properties['for']}",
        properties["heal"] and f"heals {properties['heal']}",
        properties["price"] is not None and f"{properties['price']} coin{'s' * (properties['price'] != 1)}",
        properties["volume"] and f"{properties['volume']:g} m³",
        properties["living"] and "living",
    ]
    return f"{name}: {', '.join(part for part in parts if part) or 'no effect'}"
