"""Starting and ending scenes, and who is in them."""

from dataclasses import replace

from rollwright.errors import Refusal
from rollwright.game.commands import End, Join, Leave, Order, Start
from rollwright.game.engine.effects import Scope, played_by
from rollwright.game.engine.endings import Finish
from rollwright.game.engine.structures import STRUCTURES
from rollwright.game.model import facts
from rollwright.game.model.draft import Draft
from rollwright.game.model.records import SCENE, Character, Scene
from rollwright.game.model.rolls import LateDebt
from rollwright.game.play import exchanges, progress
from rollwright.game.play.awaiting import unrolled
from rollwright.game.play.live_board import LiveBoard
from rollwright.names import choose, find, listing
from rollwright.rules import scenes
from rollwright.rules.abilities import source_key
from rollwright.rules.parts import Setting

CONCESSION, CALLED_OFF = "concession", "called off"


def start(draft: Draft, command: Start) -> Start:
    rules = draft.rules
    name = choose("scene", command.type, rules.scenes)
    kind = rules.scenes[name]
    members = [who for group in command.groups for who in group]
    _check_free(draft, members)
    _check_size(name, kind, len(members))
    scene = Scene(draft, command.id or f"{SCENE}{draft.number}")
    scene.type, scene.digest, scene.place, scene.members = name, draft.table.digest, command.place, members
    scene.sides = _sides(draft, name, kind, command.groups)
    typed = _read_options(draft, scene, command.options)
    scene.options = {**rules.option_values(draft.table.options, name), **typed}
    draft.scene_id = scene.id
    first = str(scene.options.get("first", kind.first))
    if first == "coin":
        teams = list(scene.teams)
        typed["first"] = first = teams[0 if draft.replaying else draft.dice(1, 1, len(teams))[0] - 1]
    if "first" in typed or not kind.opening:
        progress.start_with(scene, scene.sides[members[0]] if first == "named" else scene.sides.get(first, first))
    draft.tell(
        facts.Started(
            kind="started", scene=scene.id, type=name, members=members, sides=scene.sides, tie=_stated_tie(scene)
        )
    )
    _enter(draft, scene, members)
    return replace(command, type=name, options=typed, id=scene.id)


def _stated_tie(scene: Scene) -> str | None:
    tie = scene.options.get("tie", scene.kind.tie)
    return str(tie) if tie and scene.kind.opposed else None


def _check_free(draft: Draft, people: list[str]) -> None:
    for index, who in enumerate(people):
        character = draft.character(who)
        if scene := character.scene:
            raise Refusal(
                f"{character.name} is already in a running {scene.type}. Finish it, or: leave {character.name}"
            )
        if who in people[:index]:
            raise Refusal(f"{character.name} is named twice.")


def _check_size(name: str, kind: scenes.SceneRules, size: int) -> None:
    fewest, most = (2, 2) if STRUCTURES[kind.turns].only_two else (kind.fewest, kind.most)
    if not fewest <= size <= most:
        need = f"exactly {most}" if fewest == most else f"at least {fewest}" if size < fewest else f"at most {most}"
        raise Refusal(f"The {name} takes {need} characters, not {size}.")


def _sides(draft: Draft, name: str, kind: scenes.SceneRules, groups: list[list[str]]) -> dict[str, str]:
    members = [who for group in groups for who in group]
    if not kind.sides:
        if len(groups) > 1 and any(len(group) != 1 for group in groups):
            raise Refusal(f"The {name} has no teams. List everyone without vs.")
        return {who: who for who in members}
    if len(groups) == 1:
        npcs = [who for who in members if Character(draft, who).npc]
        second = (
            members[1:] if STRUCTURES[kind.turns].one_against_many or (len(members) == 2 and len(npcs) != 1) else npcs
        )
        groups = [[who for who in members if who not in second], second]
    if len(groups) != 2 or not all(groups):
        raise Refusal(f"The {name} has two sides. Write: start {name} NAME... vs NAME...")
    if STRUCTURES[kind.turns].one_against_many and len(groups[0]) > 1:
        raise Refusal(f"The {name} has one {kind.sides[0]}, named before vs.")
    return {who: side for side, group in zip(kind.sides, groups, strict=True) for who in group}


def _read_options(draft: Draft, scene: Scene, typed: dict[str, Setting]) -> dict[str, Setting]:
    known = scene.rules.options | scene.kind.options
    options: dict[str, Setting] = {}
    for text, value in typed.items():
        name = choose(f"option for the {scene.type}", text, dict.fromkeys([*known, "first"]))
        named = value if value in scene.members else draft.find(str(value))
        if named in scene.members and (name == "first" or known[name].or_name):
            options[name] = str(named)
        elif name == "first":
            options[name] = choose("starter", str(value), [*map(draft.name, scene.teams), "coin"])
        else:
            options[name] = known[name].read(name, value)
    return options


def _enter(draft: Draft, scene: Scene, people: list[str]) -> None:
    for who in people:
        character = Character(draft, who)
        character.scene_id = scene.id
        _bring_debts(scene, character)
    board = LiveBoard(draft, scene)
    board.reset(people, "scene", "round")
    for who in people:
        Scope(board, {"actor": played_by(who)}).apply([(scene.kind.on_start, True)])
    board.commit(reset=True)
    progress.advance(draft, scene)


def _bring_debts(scene: Scene, character: Character) -> None:
    owed = [debt for debt in character.debts if debt["action"] in scene.rules.owed_actions]
    scene.late = [*scene.late, *(LateDebt(who=character.id, **debt) for debt in owed)]
    character.debts = []


def _scene_of(draft: Draft, people: list[str]) -> Scene:
    characters = [draft.character(who) for who in people]
    if not characters:
        raise Refusal("Name at least one character.")
    if (scene := characters[0].scene) is None:
        raise Refusal(f"{characters[0].name} is not in a scene.")
    for character in characters:
        if character.scene_id != scene.id:
            raise Refusal(f"{character.name} is not in that scene.")
    draft.scene_id = scene.id
    return scene


def order(draft: Draft, command: Order) -> Order:
    scene = _scene_of(draft, command.people)
    structure = scene.program.structure
    at_the_top = scene.first and scene.round == 1 and scene.turn_number == structure.start_of(scene.first)
    untouched = at_the_top and not (scene.done or scene.throws)
    before, scene.members = scene.members, list(dict.fromkeys([*command.people, *scene.members]))
    _follow_taunts(LiveBoard(draft, scene), before)
    if structure.first_named_starts and untouched:
        progress.start_with(scene, scene.sides[scene.members[0]])
    elif structure.first_named_starts and scene.first and scene.program.cycle_length == 1:
        scene.first = scene.sides[scene.members[0]]
    progress.advance(draft, scene)
    return command


def _follow_taunts(board: LiveBoard, old_order: list[str]) -> None:
    """A taunt knows who made it by their place in the posting order."""
    for key in map(source_key, board.rules.taunts):
        for who in board.lineup.present:
            if source := board.get(who, key):
                board.put(who, key, board.position(old_order[source - 1]) + 1)
    board.commit()


def join(draft: Draft, command: Join) -> Join:
    scene = draft.meant_scene(command.scene)
    kind = scene.kind
    _check_free(draft, command.people)
    _check_size(scene.type, kind, max(len({*scene.present, *command.people}), kind.fewest))
    sides = dict(scene.sides)
    for who in command.people:
        if not kind.sides:
            sides[who] = who
        elif command.side:
            sides[who] = choose("side", command.side, kind.sides)
        else:
            sides[who] = (
                sides.get(who) or kind.sides[STRUCTURES[kind.turns].one_against_many or Character(draft, who).npc]
            )
        if STRUCTURES[kind.turns].one_against_many and sides[who] == kind.sides[0]:
            raise Refusal(f"The {scene.type} has one {kind.sides[0]}.")
        draft.tell(facts.Joined(kind="joined", who=who, side=sides[who]))
    newcomers = [who for who in command.people if who not in scene.members]
    scene.members, scene.sides = [*scene.members, *newcomers], sides
    scene.gone = [who for who in scene.gone if who not in command.people]
    # Someone who comes back is not made fresh, or leaving would heal them.
    for who in command.people:
        Character(draft, who).scene_id = scene.id
        _bring_debts(scene, Character(draft, who))
    _enter(draft, scene, newcomers)
    return replace(command, scene=scene.id)


def leave(draft: Draft, command: Leave) -> Leave:
    with draft.by_the_rules(*command.people, personal=False):
        _leave(draft, _scene_of(draft, command.people), command)
    return command


def _leave(draft: Draft, scene: Scene, command: Leave) -> None:
    # Walking away escapes no blow that has already been struck.
    for who in command.people:
        while owed := [roll for roll in unrolled(scene, who) if roll.is_owed]:
            progress.put_off(scene, owed[0])
    if scene.preview or not scene.throws.keys().isdisjoint(command.people):
        exchanges.let_results_stand(scene)
    progress.release(draft, scene, command.people)
    scene.gone = list(dict.fromkeys([*scene.gone, *command.people]))
    for who in command.people:
        draft.tell(facts.Absence(kind="left", who=who))
    board = LiveBoard(draft, scene)
    upright = [side for side, team in scene.teams.items() if any(map(board.stands, team))]
    if len(upright) > 1:
        for who in command.people:
            Character(draft, who).scene_id = None
        progress.advance(draft, scene)
    else:
        ending = scene.kind.leaving.get(scene.sides[command.people[0]], CONCESSION)
        contest = not STRUCTURES[scene.kind.turns].one_against_many or any(
            end.winner != scenes.NOBODY for end in scene.kind.endings
        )
        progress.close(draft, scene, Finish(ending, upright[0] if upright and contest else None))


def end(draft: Draft, command: End) -> End:
    if command.winner is None and (waiting := draft.ask.waiting):
        draft.remove(draft.ask.id)
        draft.tell(facts.Closed(kind="closed", people=waiting))
        return command
    scene = draft.meant_scene(command.scene)
    winner = None
    if command.winner:
        winner = scene.sides.get(command.winner) or find(command.winner, scene.kind.sides)
        if winner is None:
            raise Refusal(f"The winner must be {listing(map(draft.name, scene.teams), 'or')}.")
    progress.close(draft, scene, Finish(CALLED_OFF, winner))
    return End(command.winner, scene=scene.id)
