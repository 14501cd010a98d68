"""Everything about a roll that is settled before the dice: whether it is allowed, and with what."""

from dataclasses import dataclass, replace

from rollwright.dice import Expression
from rollwright.dice.pools import Dice
from rollwright.errors import Refusal
from rollwright.game.commands import Act
from rollwright.game.engine.board import someone, someone_if_any
from rollwright.game.engine.effects import Scope
from rollwright.game.engine.legality import objections
from rollwright.game.engine.moves import Move
from rollwright.game.engine.rolls import dice_to_roll, stance_of, targets_of
from rollwright.game.engine.steps import FollowUps
from rollwright.game.engine.tactics import Due, item_bonus
from rollwright.game.model.draft import Draft
from rollwright.game.model.records import Character
from rollwright.game.model.rolls import Debt
from rollwright.game.play import choices
from rollwright.game.play.awaiting import Awaited, awaited, not_awaited, waiting
from rollwright.game.play.live_board import LiveBoard
from rollwright.names import listing
from rollwright.rules.actions import Action
from rollwright.rules.parts import read_number


@dataclass
class Attempt:
    """`name` is the action as the player knows it. For a follow-up, the `move` is that of the roll that it follows.

    It may answer what a scene has `awaited`, an open ask, or a `debt` from outside any scene.
    """

    character: Character
    board: LiveBoard
    name: str
    move: Move
    awaited: Awaited | None = None
    asked: bool = False
    debt: Debt | None = None

    @property
    def target(self) -> str | None:
        return someone_if_any(self.move.target)

    @property
    def targets(self) -> list[str]:
        return [someone(who) for who, is_one in targets_of(self.board, self.move) if is_one]

    @property
    def is_follow_up(self) -> bool:
        return self.name != self.move.name

    @property
    def stance(self) -> Scope:
        return stance_of(self.board, self.move)

    @property
    def expression(self) -> Expression:
        return dice_to_roll(self.stance, self.move)[0][0]

    @property
    def dice(self) -> list[Dice]:
        expression, stance = self.expression, self.stance
        return [expression.dice(index, stance) for index in range(len(expression.pools))]


def prepare(draft: Draft, command: Act, *, in_turn: bool = True) -> Attempt:
    """Check a roll and fill in its defaults, changing nothing. Without `in_turn`, whose turn it is does not matter."""
    character = draft.character(command.who)
    board, ask = LiveBoard.of(character), draft.ask
    name = board.rules.find_action(command.action) if command.action else None
    if asked := ask.owes(character.id) and name in (None, ask.action):
        name = board.rules.find_action(ask.action)
        command = replace(command, stat=command.stat or ask.stat)
    if name and board.rules.actions[name].follows:
        return _follow(draft, board, character, name, command, in_turn)
    roll = None if asked else _awaited_roll(character, name)
    debt = None if asked or board.scene else _debt(character, name)
    if roll:
        board = roll.board if roll.step.at_once else board
        name = name or (command.target and roll.bare_action(command.target)) or roll.likely_action
    elif debt:
        name = debt["action"]
    elif name is None:
        raise Refusal(_nothing_awaited(board, character))
    action = board.rules.action_for(name, board.lineup.side_of(character.id))
    if in_turn and not (roll or debt):
        _check_unawaited(draft, board, character, name, action)
    owed_against = roll.due.target if roll else debt["target"] if debt else None
    move = _move(draft, board, character, name, action, command, someone_if_any(owed_against))
    return Attempt(character, board, name, move, roll, asked, debt)


def _awaited_roll(character: Character, name: str | None) -> Awaited | None:
    scene = character.scene
    if scene is None or (name and name not in scene.kind.action_names and name not in scene.rules.owed_actions):
        return None
    return next((roll for roll in awaited(scene, character.id) if name is None or name in roll.actions), None)


def _debt(character: Character, name: str | None) -> Debt | None:
    known = [debt for debt in character.debts if debt["action"] in character.rules.actions]
    return next((debt for debt in known if name in (None, debt["action"])), None)


def _move(
    draft: Draft, board: LiveBoard, character: Character, name: str, action: Action, command: Act, against: str | None
) -> Move:
    if command.stat:
        stat = choices.named_stat(draft, character, name, action, command.stat)
    else:
        stat = choices.default_stat(board, character, name, action)
    # A target that comes with no action is meant for an attack, if that is what the bare roll turns out to be.
    named = command.target if command.action or action.target == "enemy" else None
    if against and action.target == "enemy":
        target: str | None = against
    elif named:
        target = choices.named_target(draft, board, character, name, action, named)
    else:
        target = choices.default_target(board, character, name, action)
    inputs = choices.read_inputs(name, action, command.inputs)
    from_items, boosts = item_bonus(board, character.id, name, action, stat)
    bonus = read_number("A bonus", command.bonus) + from_items
    others = choices.other_targets(draft, board, character, name, action, command) if named else None
    move = Move(character.id, name, action, stat, target, inputs, bonus, boosts, others)
    if not action.rolls_dice and (command.faces or command.bonus):
        raise Refusal(f"{name.capitalize()} rolls no dice. Write just: {character.name} {name}")
    for reason, holds in objections(board, move):
        if holds:
            unnamed = not (named or against) and action.targets == 1
            aim = f", aiming at {draft.name(target)}" if target and unnamed else ""
            draft.forbid(f"{character.name}{aim}: {reason}{_way_out(character)}")
    for caution in action.warn:
        if stance_of(board, move).holds(caution.when):
            draft.warn(caution.text)
    return move


def _way_out(character: Character) -> str:
    rolls = awaited(character.scene, character.id) if character.scene else []
    return f" If no roll is allowed, type: skip {character.name}" if rolls and not rolls[0].bare_action() else ""


def _nothing_awaited(board: LiveBoard, character: Character) -> str:
    if board.scene:
        return hindered(board, character) or not_awaited(board.scene, character, None)
    free = [name for name in board.rules.actions if board.rules.freedom(name) != "never"]
    hint = f"Name an action, as in: {character.name} {free[0]}" if free else "Begin a scene with start."
    return f"No roll is awaited from {character.name}. {hint}"


def hindered(board: LiveBoard, character: Character) -> str | None:
    """Why a character takes no turns, if they do not."""
    statuses = [key.replace("_", " ") for key in board.rules.hindrances.loses_turns if board.has(character.id, key)]
    return f"{character.name} is {listing(statuses)}." if statuses else None


def _check_unawaited(draft: Draft, board: LiveBoard, character: Character, name: str, action: Action) -> None:
    freedom, scene = board.rules.freedom(name), board.scene
    if reason := hindered(board, character):
        if freedom == "always" and not action.all_effects:
            draft.warn(reason)
        else:
            draft.forbid(f"{reason} Waiting for {draft.name_list(waiting(scene))}." if scene else reason)
    elif scene and freedom != "always":
        draft.forbid(not_awaited(scene, character, name))
    elif freedom == "never":
        draft.forbid(_needs_a_scene(board, character, name))


def _needs_a_scene(board: LiveBoard, character: Character, name: str) -> str:
    if kinds := [kind for kind, scene in board.rules.scenes.items() if name in scene.action_names]:
        return f"{character.name} is in no scene, and {name} needs one. Begin with: start {kinds[0]} NAME NAME"
    return f"{name} is rolled only when another roll calls for it, and {character.name} owes none."


def _follow(draft: Draft, board: LiveBoard, character: Character, name: str, command: Act, in_turn: bool) -> Attempt:
    followed = board.rules.actions[name].follows or ""
    move = next((lead.move for lead, _ in board.leads(character.id) if lead.move.name == followed), None)
    if move is None:
        if in_turn:
            when = f"after their {followed} and before the other side rolls"
            draft.forbid(f"{character.name}'s {name} rolls once, {when}.")
        alone = Act(character.id, followed, command.target, command.stat, command.bonus)
        return Attempt(character, board, name, prepare(draft, alone, in_turn=False).move)
    step, due = FollowUps([character.id]), Due(character.id, [name], move.target)
    if move.target and move.target in board.lineup.gone:
        raise Refusal(f"{draft.name(someone(move.target))} has left the scene.")
    if in_turn and step.is_void(board, due):
        draft.forbid(hindered(board, character) or "")
    if command.stat or command.bonus or command.inputs or command.target not in (None, move.target):
        raise Refusal(f"A {name} has the same target and modifier as {character.name}'s {followed}: leave them out.")
    return Attempt(character, board, name, move, Awaited(due, step, board))
