"""The table lines about game chat: apply, link and teach."""

from collections.abc import Callable
from dataclasses import asdict

from sqlalchemy import Executable

from rollwright.chat import read_text, repeats
from rollwright.chat.reader import clean
from rollwright.chat.rollers import GAME_MASTER
from rollwright.chat.teaching import learn
from rollwright.errors import NotAllowed, Refusal
from rollwright.game.commands import Amend, Request
from rollwright.game.model.records import Character
from rollwright.lines.chat import Apply, Link, Teach, Unlink, Unteach
from rollwright.names import fold, tidy, unknown
from rollwright.referee import decisions
from rollwright.referee.held import Decision, HeldTable
from rollwright.referee.reading import pastes
from rollwright.referee.reading.chat_memory import Listed, Recent, Setup
from rollwright.referee.speakers import PLAYER
from rollwright.views.readers import View
from rollwright.views.story.pastes import ignored_text

_MOST_PATTERNS, _MOST_LINKS = 20, 5_000


def decide_chat_line(held: HeldTable, request: Request) -> Decision:
    pastes.check_may_paste(held)
    if request.secret:
        raise Refusal("What a game's chat shows is no secret. Leave out secret.")
    command, setup = request.command, Setup(held.log)
    if isinstance(command, Apply):
        return _apply(held, setup, command, request.force)
    if command not in (Link(), Teach()) and held.speaker.role == PLAYER and not _links_own(held, setup, command):
        raise NotAllowed("You can link a new name to your own character. The rest is for whoever runs the table.")
    text, also = _HANDLERS[type(command)](held, setup, command)
    return Decision([], also, {"text": text, "patterns": [asdict(pattern) for pattern in setup.patterns]})


def _links_own(held: HeldTable, setup: Setup, command: object) -> bool:
    if not (isinstance(command, Link) and command.who and held.reader.plays(Character(held.state, command.who))):
        return False
    return not held.state.find(command.name) and fold(command.name) not in map(fold, setup.links)


def _link(held: HeldTable, setup: Setup, command: Link) -> tuple[str, list[Executable]]:
    def describe(name: str) -> str:
        who = setup.links[name]
        return f"{name} in the game is {'the GM' if who == GAME_MASTER else held.state.name(who)}."

    if not command.name:
        linked = [name for name, who in setup.links.items() if who == GAME_MASTER or who in held.state.things]
        return "\n".join(map(describe, linked)) or "No names are linked. Write: link GAME NAME to CHARACTER", []
    name = tidy(clean(command.name))
    setup.unlink(name)
    if len(setup.links) >= _MOST_LINKS:
        raise Refusal(f"A table links at most {_MOST_LINKS:,} names. Unlink some first.")
    setup.links[name] = command.who or GAME_MASTER
    return describe(name), setup.saving()


def _unlink(held: HeldTable, setup: Setup, command: Unlink) -> tuple[str, list[Executable]]:
    if fold(command.name) not in map(fold, setup.links):
        raise unknown("linked name", command.name, setup.links)
    setup.unlink(command.name)
    return f"{command.name} is no longer linked.", setup.saving()


def _teach(held: HeldTable, setup: Setup, command: Teach) -> tuple[str, list[Executable]]:
    if not command.sample:
        lines = [f"{number}. {pattern.template}" for number, pattern in enumerate(setup.patterns, 1)]
        return "\n".join(lines) or "No pattern has been taught. Copy one roll from the game and write: teach LINE", []
    if known := read_text(command.sample, setup.patterns):
        return f"That line is already read as {known[0]}.", []
    if len(setup.patterns) >= _MOST_PATTERNS:
        raise Refusal(f"A table holds at most {_MOST_PATTERNS} patterns. Remove one with: unteach NUMBER")
    pattern, roll = learn(command.sample, command.who, command.numbers, [*held.state.by_name, *setup.links])
    setup.patterns.append(pattern)
    return f"Learnt: that line reads as {roll}. If that is wrong: unteach {len(setup.patterns)}", setup.saving()


def _unteach(held: HeldTable, setup: Setup, command: Unteach) -> tuple[str, list[Executable]]:
    if not 1 <= command.number <= len(setup.patterns):
        raise Refusal(f"There is no pattern {command.number}. Type teach to see the numbers.")
    return f"Forgotten: {setup.patterns.pop(command.number - 1).template}", setup.saving()


_HANDLERS: dict[type, Callable[..., tuple[str, list[Executable]]]] = {
    Link: _link,
    Unlink: _unlink,
    Teach: _teach,
    Unteach: _unteach,
}


def _apply(held: HeldTable, setup: Setup, command: Apply, force: bool) -> Decision:
    recent = Recent(held.log)
    if not (command.numbers or command.everything):
        return Decision([], extra=_still_listed(recent))
    chosen = _chosen(recent, command)
    matcher = pastes.new_matcher(held, setup, chosen[-1].me, force=force)
    for listed in chosen:
        # Naming a roll by its number overrules its range; `all` only tries the rolls again.
        matcher.offer(listed.number, listed.roll, command.act, any_range=not command.everything)
    first = chosen[0]
    if matcher.applied:
        decision = pastes.decide_matched(held, matcher)
        for listed in chosen:
            listed.reason = matcher.reasons.get(listed.number, listed.reason)
        decision.extra |= pastes.answer(held, matcher, decision, [r for r in chosen if r.number in matcher.reasons], [])
    elif len(chosen) == 1 and first.second_try_of and not (command.act or command.everything):
        matcher.reasons.clear()
        decision = decisions.decide(
            held, Request(Amend(first.entry, faces=[first.roll.value], who=first.second_try_of), force)
        )
    else:
        reasons = [f"#{number}: {reason}" for number, reason in matcher.reasons.items()][:12]
        raise Refusal(
            "\n".join([*reasons, f"To say whose roll it is, or for what: apply {first.number} to NAME ACTION"])
        )
    for listed in chosen:
        if listed.number not in matcher.reasons:
            listed.applied_in = decision.entries[0].number
            if listed.repeat:
                recent.history.append(repeats.trace(listed.roll, recent.paste, listed.applied_in))
    decision.also = recent.saving()
    return decision


def _still_listed(recent: Recent) -> View:
    ignored = [pastes.listed_view(listed) for listed in recent.listed if not listed.applied_in]
    return {"text": "\n".join(ignored_text(ignored[-30:], repeats=True)) or "No roll is listed.", "ignored": ignored}


def _chosen(recent: Recent, command: Apply) -> list[Listed]:
    if command.everything:
        fresh = [listed for listed in recent.listed if not (listed.repeat or listed.applied_in)]
        if not fresh:
            raise Refusal("No new roll is listed. A repeat is applied by its number: type apply to see them.")
        return [listed for listed in fresh if listed.paste == fresh[-1].paste]
    chosen: dict[int, Listed] = {}
    for numbers in command.numbers:
        if not (found := {listed.number: listed for listed in recent.listed if listed.number in numbers}):
            raise Refusal(f"No listed roll has the number {numbers.start}. Type apply to see them.")
        chosen |= found
    if done := next((listed for listed in chosen.values() if listed.applied_in), None):
        raise Refusal(f"Roll #{done.number} was already applied, in entry {done.applied_in}.")
    return list(chosen.values())
