"""Deciding an entry again after an earlier one has been corrected, keeping every roll in it that can be kept."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from rollwright.errors import Refusal
from rollwright.game import commands as c
from rollwright.game.engine.endings import Finish
from rollwright.game.engine.steps import LateRoll
from rollwright.game.handlers.acting import act
from rollwright.game.handlers.batches import batch, go_without
from rollwright.game.handlers.decide import HANDLERS, conclude
from rollwright.game.handlers.staging import CALLED_OFF
from rollwright.game.model import facts
from rollwright.game.model.draft import Draft
from rollwright.game.model.entries import Entry
from rollwright.game.model.records import Character, Scene
from rollwright.game.model.state import State
from rollwright.game.play import progress
from rollwright.game.play.awaiting import Awaited, awaited
from rollwright.game.play.choices import is_taunted, targets_for
from rollwright.game.play.live_board import LiveBoard


@dataclass
class Replay:
    """`entry` is None if nothing of the old one still applies. `lost` are its rolls that do not, for a `reason`."""

    entry: Entry | None = None
    reason: str = ""
    lost: list[facts.Roll] = field(default_factory=list)
    passed: list[str] = field(default_factory=list)
    late: list[str] = field(default_factory=list)
    called_off: list[str] = field(default_factory=list)


def replay(state: State, old: Entry, command: c.Command, *, force: bool = False, whole: bool = False) -> Replay:
    """If it must apply `whole`, a part that does not is a refusal."""
    draft = Draft(state, replace(old.request, force=old.request.force or force), member=old.member)
    draft.replaying = True
    replayer = _Replayer(draft, old, whole)
    if done := replayer.carry_out(command):
        replayer.result.entry = entry = conclude(draft, done)
        entry.replaces, entry.place = old.number, old.place
        if state.table.is_revealed(old.number):
            entry.request, entry.seen_by = replace(entry.request, secret=False), None
        else:
            entry.seen_by = old.seen_by
    return replayer.result


class _Replayer:
    def __init__(self, draft: Draft, old: Entry, whole: bool) -> None:
        self.draft, self.old, self.whole, self.result = draft, old, whole, Replay()

    def carry_out(self, command: c.Command) -> c.Command | None:
        if isinstance(command, c.Act):
            return self._roll(command)
        if isinstance(command, c.Batch):
            passed = [who for who in command.passed if self._pass(who)]
            acts = [done for single in command.acts if (done := self._roll(single))]
            return c.Batch(acts, passed) if acts or passed else None
        try:
            self._call_off_scenes_of(_needed_free(command))
            return HANDLERS[type(command)](self.draft, command)
        except Refusal as refusal:
            self._lose(refusal, self.old.rolls)
            self.result.called_off = []
            return None

    def _lose(self, refusal: Refusal, rolls: list[facts.Roll]) -> None:
        if self.whole:
            raise refusal
        self.result.reason = self.result.reason or str(refusal).partition(". ")[0].rstrip(".") + "."
        self.result.lost += rolls

    def _call_off_scenes_of(self, people: list[str]) -> None:
        """They had gone on to other things, so a fight that would now still be running ends where it stands."""
        for who in people:
            if scene := Character(self.draft, who).scene:
                self.result.called_off.append(scene.type)
                progress.close(self.draft, scene, Finish(CALLED_OFF, None))

    def _pass(self, who: str) -> bool:
        """A pass that is no longer called for is no loss."""
        with suppress(Refusal), self.draft.all_or_nothing():
            batch(self.draft, c.Batch([], [who]))
            return True
        return False

    def _roll(self, command: c.Act) -> c.Act | None:
        draft, told = self.draft, len(self.draft.facts)
        try:
            with draft.all_or_nothing():
                self._catch_up(command)
                caught_up = draft.facts[told:]
                done = act(draft, self._aimed(command))
        except Refusal as refusal:
            made = (roll for roll in self.old.rolls if (roll.get("who"), roll["faces"]) == (command.who, command.faces))
            self._lose(refusal, [*made][:1])
            return None
        self.result.passed += [fact["who"] for fact in caught_up if fact["kind"] == "passed"]
        self.result.late += [fact["who"] for fact in caught_up if fact["kind"] == "late"]
        return done

    def _aimed(self, command: c.Act) -> c.Act:
        """A default target is chosen afresh, and so is one that can no longer be aimed at."""
        board = LiveBoard.of(Character(self.draft, command.who))
        if command.aimed and command.target and board.scene and not (self.whole or self.draft.forced):
            action = board.rules.action_for(
                board.rules.find_action(command.action or ""), board.lineup.side_of(command.who)
            )
            if action.target == "enemy":
                reachable = [] if is_taunted(board, command.who, action) else targets_for(board, command.who, action)
                named = [who for who in (command.target, *command.others) if who in reachable]
                return replace(command, target=next(iter(named), None), others=named[1:], aimed=bool(named))
        return command if command.aimed else replace(command, target=None)

    def _catch_up(self, command: c.Act) -> None:
        """Go without whatever the scene now awaits before this roll."""
        draft, character = self.draft, Character(self.draft, command.who)
        name, scene = character.rules.find_action(command.action or ""), character.scene
        if self.old.scene in self.old.written and not draft.running(self.old.scene) and self._takes_a_turn(name):
            raise Refusal("The scene would have been over.")
        if scene is None or draft.forced or draft.ask.owes(command.who) or not self._takes_a_turn(name):
            return
        if scene.id != self.old.scene:
            raise Refusal("It would no longer be part of the same scene.")
        if not character.rules.actions[name].takes_turn and command.who in scene.done:
            raise Refusal(f"{character.name} would have had their turn before the {name}.")
        last_round = scene.round + 1
        while (rolls := awaited(scene)) and not any(r.who == command.who and name in r.actions for r in rolls):
            if scene.round > last_round or not _may_come_to(scene, rolls, command.who, name):
                raise Refusal(f"No {name} would have been awaited from {character.name}.")
            go_without(draft, scene, next(roll for roll in rolls if not isinstance(roll.step, LateRoll)))
            if not draft.running(scene.id):
                raise Refusal("The scene would have been over.")

    def _takes_a_turn(self, name: str) -> bool:
        rules = scene.rules if (scene := self.draft.running(self.old.scene)) else self.draft.rules
        if name not in rules.actions or rules.actions[name].follows or rules.freedom(name) == "always":
            return False
        return self.old.scene is not None


def _may_come_to(scene: Scene, rolls: list[Awaited], who: str, action: str) -> bool:
    """Whether passing could bring a scene to this roll. It cannot if that would leave an exchange half rolled."""
    board = rolls[0].board
    if scene.throws:
        return False
    if action in scene.rules.owed_actions and board.owed(who, action):
        return bool(board.can_respond(who))
    return action in scene.kind.action_names and bool(board.takes_turns(who) or scene.kind.opposed)


def _needed_free(command: c.Command) -> list[str]:
    """Those who were in no scene when this was first decided."""
    match command:
        case c.Start():
            return [who for group in command.groups for who in group]
        case c.Join() | c.Retire():
            return command.people
        case c.Sheets():
            return command.retiring
    return []
