"""What a roll's command becomes when it is amended. The state is as it was before that roll."""

from dataclasses import replace

from rollwright.errors import Refusal
from rollwright.game import commands as c
from rollwright.game.engine.moves import NO_STAT
from rollwright.game.engine.tactics import usual_stats
from rollwright.game.model.entries import Entry
from rollwright.game.model.records import Character
from rollwright.game.model.state import State
from rollwright.game.play.live_board import LiveBoard
from rollwright.rules import Rules


def corrected(state: State, entry: Entry, command: c.Amend) -> c.Command:
    old = entry.request.command
    if command.who and not (command.target or command.by) and command.who not in entry.actors:
        command = replace(command, who=None, target=command.who)  # A name that did not roll is the target meant.
    if command == c.Amend(command.entry, who=command.who):
        raise Refusal(f"Say what to change, as in: amend {entry.number} rolled 12")
    if isinstance(old, c.FreeRoll):
        return _free_dice(entry, old, command)
    if not (acts := _acts_in(entry)):
        raise Refusal(f"Entry {entry.number} is not a roll. Undo it, or type the right line.")
    chosen = [index for index, act in enumerate(acts) if command.who in (None, act.who)][: 1 if command.who else None]
    if (
        len(chosen) > 1
        and command == c.Amend(command.entry, faces=command.faces)
        and len(command.faces or ()) == len(acts)
    ):
        acts = [
            _changed(state, act, c.Amend(0, faces=[face])) for act, face in zip(acts, command.faces or (), strict=True)
        ]
    elif len(chosen) == 1:
        acts[chosen[0]] = _changed(state, acts[chosen[0]], command)
    else:
        people = list(dict.fromkeys(act.who for act in acts))
        example = f"amend {entry.number} {state.name(people[0])} rolled 12"
        raise Refusal(f"Entry {entry.number} has rolls by {state.name_list(people)}. Name one, as in: {example}")
    return _with_acts(entry, acts)


def _acts_in(entry: Entry) -> list[c.Act]:
    command = entry.request.command
    return list(command.acts) if isinstance(command, c.Batch) else [command] if isinstance(command, c.Act) else []


def _with_acts(entry: Entry, acts: list[c.Act]) -> c.Command:
    command = entry.request.command
    return replace(command, acts=acts) if isinstance(command, c.Batch) else acts[0]


def swapped(state: State, target: Entry, partner: Entry, command: c.Amend) -> dict[int, c.Command]:
    """By entry. Where the real roller has a roll of their own in the same turn, the two were mixed up."""
    name = state.name(command.by or "")
    if command != c.Amend(command.entry, who=command.who, by=command.by):
        raise Refusal(f"{name} has also rolled in that turn, so by swaps the dice. Make other changes after it.")
    acts = {entry.number: _acts_in(entry) for entry in (target, partner)}
    mine = [i for i, act in enumerate(acts[target.number]) if act.who != command.by and command.who in (None, act.who)]
    if len(mine) != 1:
        raise Refusal(f"Say whose roll was really {name}'s, as in: amend {target.number} NAME by {name}")
    theirs = next(index for index, act in enumerate(acts[partner.number]) if act.who == command.by)
    one, other = acts[target.number][mine[0]], acts[partner.number][theirs]
    acts[target.number][mine[0]] = replace(one, faces=other.faces, source=other.source)
    acts[partner.number][theirs] = replace(other, faces=one.faces, source=one.source)
    return {entry.number: _with_acts(entry, acts[entry.number]) for entry in (target, partner)}


def _free_dice(entry: Entry, old: c.FreeRoll, command: c.Amend) -> c.FreeRoll:
    if command != c.Amend(command.entry, faces=command.faces, by=command.by):
        raise Refusal(f"Entry {entry.number} is free dice: only its faces and its roller can be amended.")
    old = replace(old, who=command.by or old.who)
    return old if command.faces is None else replace(old, faces=command.faces, source=c.REPORTED)


def _given_to(state: State, act: c.Act, roller: str) -> c.Act:
    """What was only the first character's habit is left to the real roller's."""
    usual = _usual_stat(state, act.who, act.action)
    stat = None if act.stat == usual and _usual_stat(state, roller, act.action) else act.stat
    return replace(act, who=roller, stat=stat, target=None if act.target == roller else act.target)


def _usual_stat(state: State, who: str, name: str | None) -> str | None:
    board = LiveBoard.of(Character(state, who))
    if name is None or name not in board.rules.actions:
        return None
    action = board.rules.action_for(name, board.lineup.side_of(who))
    return next((stat or NO_STAT for stat, _ in usual_stats(board, who, name, action)), None)


def _as_another_action(rules: Rules, act: c.Act, name: str) -> c.Act:
    """The target that was named stays, if the new action aims at the same kind."""
    old, new = rules.actions.get(act.action or ""), rules.actions[name]
    target = act.target if act.aimed and old and old.target == new.target else None
    act = replace(act, action=name, target=target, others=[], stat=None, inputs={})
    return act if new.roll or new.follows else replace(act, faces=[], bonus=0)


def _changed(state: State, act: c.Act, command: c.Amend) -> c.Act:
    if command.by:
        act = _given_to(state, act, command.by)
    rules = Character(state, act.who).rules
    if command.action and rules.find_action(command.action) != act.action:
        act = _as_another_action(rules, act, rules.find_action(command.action))
    if command.target:
        act = replace(act, target=command.target, others=command.others, aimed=True)
    if command.faces is not None and command.faces != act.faces:
        act = replace(act, faces=command.faces, source=c.REPORTED)
    # A replay takes any name for a stat, so a slip in the correction is caught here.
    stat = command.stat and (
        command.stat if command.stat == NO_STAT else rules.find_stat(command.stat, Character(state, act.who).sheet)
    )
    bonus = act.bonus if command.bonus is None else command.bonus
    return replace(act, stat=stat or act.stat, bonus=bonus, inputs={**act.inputs, **command.inputs})
