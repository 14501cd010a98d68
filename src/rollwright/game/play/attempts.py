"""Everything about a roll that is settled before the dice: whether it is allowed, and with what."""

from dataclasses import dataclass
from typing import Any

from rollwright.dice import Expression
from rollwright.dice.pools import Dice
from rollwright.errors import Refusal
from rollwright.game import choices, flow
from rollwright.game.board import Scope, everyone
from rollwright.game.commands import Act
from rollwright.game.flow import Due
from rollwright.game.model.draft import Draft
from rollwright.game.model.records import Character
from rollwright.game.play.live_board import LiveBoard
from rollwright.game.turns import planned_action
from rollwright.game.verdicts import roll_choices, take_stance
from rollwright.names import fold, listing
from rollwright.rules.actions import Action
from rollwright.rules.parts import read_number


@dataclass
class Attempt:
    character: Character
    board: LiveBoard
    name: str
    action: Action
    stat: str | None
    target: str | None
    inputs: dict[str, int]
    bonus: int
    boosts: list[dict[str, Any]]
    stance: Scope
    due: Due | None = None
    asked: bool = False
    lead: dict[str, Any] | None = None
    """The roll that this one follows."""

    @property
    def expression(self) -> Expression:
        return self.action.roll[roll_choices(self.stance, self.action).index(1)].dice

    @property
    def dice(self) -> list[Dice]:
        return [self.expression.dice(index, self.stance) for index in range(len(self.expression.pools))]

    @property
    def extra(self) -> int:
        return self.bonus + sum(boost["bonus"] for boost in self.boosts)


def prepare(draft: Draft, command: Act, *, in_turn: bool = True) -> Attempt:
    """Check a roll and fill in its defaults, changing nothing. Without `in_turn`, whose turn it is does not matter."""
    character = draft.character(command.who)
    board = LiveBoard.of(character)
    rules, scene, ask = board.rules, board.scene, draft.ask
    name = rules.find_action(command.action) if command.action else None
    if asked := ask.owes(character.id) and name in (None, ask.action):
        name = rules.find_action(ask.action)
    if name and rules.actions[name].follows:
        return _follow(draft, board, character, name, command, in_turn)
    due = None
    if scene and not asked and (name is None or name in scene.kind.action_names or rules.freedom(name) != "always"):
        dues = [due for due in flow.awaited(scene, board) if due.who == character.id]
        due = next((due for due in dues if name is None or name in due.actions), None)
    if name is None:
        if due is None:
            raise Refusal(_nothing_awaited(board, character))
        name = planned_action(character, due.actions)
    action = rules.action_for(name, scene.sides[character.id] if scene else None)
    if due is None and in_turn:
        _check_unawaited(draft, board, character, name, action)
    stat = _stat(draft, board, character, name, action, command.stat or (ask.stat if asked else None))
    target = _target(draft, board, character, name, action, (due and due.target) or command.target)
    inputs = choices.read_inputs(name, action, command.inputs)
    stance = take_stance(board, character.id, action, stat, everyone([target] if target else []), inputs)
    for caution in action.refuse:
        if stance.holds(caution.when):
            draft.forbid(f"{character.name}: {caution.text}")
    for caution in action.warn:
        if stance.holds(caution.when):
            draft.warn(caution.text)
    bonus, boosts = read_number("A bonus", command.bonus), choices.bonuses_for(character, action, stat)
    return Attempt(character, board, name, action, stat, target, inputs, bonus, boosts, stance, due, asked)


def _nothing_awaited(board: LiveBoard, character: Character) -> str:
    if board.scene:
        return _out_of_it(board, character) or flow.not_awaited(board.scene, character, None)
    free = [name for name in board.rules.actions if board.rules.freedom(name) != "never"]
    hint = f"Name an action, as in: {character.name} {free[0]}" if free else "Begin a scene with start."
    return f"No roll is awaited from {character.name}. {hint}"


def _out_of_it(board: LiveBoard, character: Character) -> str | None:
    if not board.out(character.id):
        return None
    statuses = [key.replace("_", " ") for key in board.rules.out_keys if board.get(character.id, key)]
    return f"{character.name} is {listing(statuses)}."


def _check_unawaited(draft: Draft, board: LiveBoard, character: Character, name: str, action: Action) -> None:
    freedom, scene = board.rules.freedom(name), board.scene
    if out := _out_of_it(board, character):
        if freedom == "always" and not action.all_effects:
            draft.warn(out)
        else:
            draft.forbid(f"{out} Waiting for {draft.name_list(flow.waiting(scene))}." if scene else out)
    elif scene and freedom != "always":
        draft.forbid(flow.not_awaited(scene, character, name))
    elif freedom == "never":
        kinds = [kind for kind, rules in board.rules.scenes.items() if name in rules.action_names] or ["SCENE"]
        draft.forbid(f"{character.name} is in no scene, and {name} needs one. Begin with: start {kinds[0]} NAME NAME")


def named_stat(
    draft: Draft, board: LiveBoard, character: Character, name: str, action: Action, text: str
) -> str | None:
    rules = board.rules
    if fold(text) == choices.NO_STAT and not (action.stats and action.uses_stat):
        return None
    if not action.uses_stat:
        raise Refusal(f'{name} uses no {rules.sheet.noun}: leave out "with {text[:40]}".')
    # Read past the draft: a spelling that is merely recognised makes this roll depend on no other.
    habits = filter(None, (Character(draft.state, character.id).habit(other, "stat") for other in rules.actions))
    stat = rules.find_stat(text, [*character.sheet, *habits], insist=draft.forced or draft.replaying)
    if action.stats and stat not in action.stats:
        draft.forbid(f"{name} uses {listing(action.stats, 'or')}, not {stat}.")
    if stat not in (*rules.sheet.stats, *rules.sheet.groups, *character.sheet):
        draft.warn(f"{stat} is not on {character.name}'s sheet, so it has 0 points.")
    return stat


def _stat(
    draft: Draft, board: LiveBoard, character: Character, name: str, action: Action, text: str | None
) -> str | None:
    if text:
        stat = named_stat(draft, board, character, name, action, text)
    else:
        stat = choices.default_stat(board, character, name, action)
    if clash := stat_clash(board, character, name, action, stat):
        draft.forbid(clash)
    return stat


def stat_clash(board: LiveBoard, character: Character, name: str, action: Action, stat: str | None) -> str | None:
    for other in action.different_stat_from:
        if board.scene and stat in board.scene.used.get(f"{character.id} {other}", ()):
            noun = board.rules.sheet.noun
            return f"{character.name} has used {stat} to {other} in this scene. Choose another {noun} to {name}."
    return None


def _target(
    draft: Draft, board: LiveBoard, character: Character, name: str, action: Action, given: str | None
) -> str | None:
    if given is None:
        return choices.default_target(board, character, name, action)
    target = draft.character(given)
    if action.target == "none":
        # Naming the opponent of an opposed roll is natural, and changes nothing.
        if board.scene and given in board.scene.present:
            return None
        raise Refusal(f"{name} has no target: leave out {target.name}.")
    if fault := choices.target_fault(board, character, name, action, target):
        if board.scene and given not in board.scene.present:
            raise Refusal(fault)
        draft.forbid(fault)
    return given


def _follow(draft: Draft, board: LiveBoard, character: Character, name: str, command: Act, in_turn: bool) -> Attempt:
    followed, scene = board.rules.actions[name].follows or "", board.scene
    lead = scene.leads.get(character.id) if scene else None
    if scene is None or lead is None or lead["action"] != followed:
        if in_turn:
            draft.forbid(
                f"{character.name}'s {name} rolls once, after their {followed} and before the other side rolls."
            )
        attempt = prepare(
            draft, Act(character.id, followed, command.target, command.stat, command.bonus), in_turn=False
        )
        attempt.name, attempt.due = name, None
        return attempt
    if in_turn and (out := _out_of_it(board, character)):
        draft.forbid(out)
    if lead["target"] in scene.gone:
        raise Refusal(f"{draft.name(lead['target'])} has left the scene.")
    if command.stat or command.bonus or command.inputs or command.target not in (None, lead["target"]):
        raise Refusal(f"A {name} has the same target and modifier as {character.name}'s {followed}: leave them out.")
    action = board.rules.action_for(followed, scene.sides[character.id])
    stat, target, inputs = lead["stat"], lead["target"], lead["inputs"]
    stance = take_stance(board, character.id, action, stat, everyone([target] if target else []), inputs)
    return Attempt(
        character, board, name, action, stat, target, inputs, lead["bonus"], lead["boosts"], stance, lead=lead
    )
