"""Making, changing and retiring characters."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count, islice

from rollwright import limits
from rollwright.errors import Refusal
from rollwright.game.commands import Here, Mob, Rename, Retire, Reveal, Set, Sheet, Sheets
from rollwright.game.handlers.parts import own_doing
from rollwright.game.model import facts
from rollwright.game.model.draft import Draft
from rollwright.game.model.records import CHARACTER, Character, World
from rollwright.game.play.live_board import LiveBoard
from rollwright.game.play.sheets import read_sheet, sheet_faults
from rollwright.names import choose, find, fold, identifier, tidy
from rollwright.rules.abilities import timer_key
from rollwright.rules.parts import Setting, read_number, read_truth
from rollwright.rules.system import HIT_POINTS

_FALLEN_KEPT, _MOST_CHANGES = 20, 20
RESERVED_NAMES = ("party", "enemies", "vs", "with", "rolled", "from")


def _new_name(draft: Draft, text: str, who: str | None, npc: bool) -> str:
    name = tidy(text)
    if fold(name) in RESERVED_NAMES:
        raise Refusal(f'"{name}" has a meaning in table lines. Choose another name.')
    # In a replay, the name's later holder is not yet born.
    if not draft.replaying and (draft.find(name) not in (None, who) or (fold(name) in draft.state.mobs and not npc)):
        raise Refusal(f"There is already a character called {name}.")
    if draft.owner and _lists_others(draft, name.split()):
        raise Refusal(f'"{name}" reads as a list of other characters. Choose another name.')
    return name


def _lists_others(draft: Draft, words: list[str]) -> bool:
    def is_name(start: int, end: int) -> bool:
        return draft.state.find(" ".join(words[start:end])) not in (None, *draft.state.offstage)

    cuts = [cut for cut in range(1, len(words)) if is_name(0, cut)]
    return any(is_name(cut, end) for cut in cuts for end in range(cut + 1, len(words) + 1))


def _note_stake(draft: Draft, who: str) -> None:
    """While a roll of theirs is at issue, a character is not their player's to change or retire."""
    character = Character(draft.state, who)
    if character.at_stake:
        draft.overrule(f"{character.name} is in a scene, or has a roll to make. Wait for that, or ask the GM.")


def sheet(draft: Draft, command: Sheet) -> Sheet:
    who = command.who or draft.find(command.name)
    with draft.by_the_rules(who or "", personal=False):
        draft.by_fiat |= command.npc
        if who:
            _note_stake(draft, who)
        return _sheet(draft, command, who)


def _sheet(draft: Draft, command: Sheet, who: str | None) -> Sheet:
    created = who is None or (draft.replaying and not Character(draft, who).name_reference)
    character = _create(draft, command) if created else draft.character(who or "")
    if command.npc and not character.npc:
        raise Refusal(f"{character.name} is a player's character. Change them with sheet.")
    rules, before = draft.rules, character.sheet
    values = read_sheet(rules, before, command.values, insist=draft.forced or draft.replaying)
    character.sheet = after = {**before, **values}
    if not character.npc and (faults := sheet_faults(rules, draft.table.options, character.name, after)):
        draft.forbid(" ".join(faults))
    for name in rules.own_stats(values):
        if name not in before:
            draft.warn(f"{name} is a new {rules.sheet.noun}; it is on {character.name}'s sheet now.")
    changes = {name: [before.get(name), value] for name, value in values.items() if before.get(name) != value}
    board = LiveBoard.of(character)
    hit_points = board.get(character.id, HIT_POINTS) if created and HIT_POINTS in board.rules.track_by_key else None
    draft.tell(facts.Sheet(kind="sheet", who=character.id, created=created or None, changes=changes, hp=hit_points))
    board.settle(character.id)
    board.commit()
    return Sheet(character.name, dict(values), character.id, character.npc)


def _create(draft: Draft, command: Sheet) -> Character:
    name = _new_name(draft, command.name, None, command.npc)
    if len(draft.state.by_name) + draft.names_given >= limits.TABLE_CHARACTERS:
        raise Refusal(f"A table holds at most {limits.TABLE_CHARACTERS:,} characters. Retire some first.")
    namesakes = draft.state.first_names.get(fold(name), set()) - draft.state.offstage
    for other in sorted(namesakes)[:1] if fold(name) not in draft.state.mobs else ():
        draft.warn(f"{draft.state.name(other)} is someone else. If you meant them, undo this and give the whole name.")
    character = Character(draft, command.who or f"{CHARACTER}{draft.number}.{draft.names_given}")
    draft.christen(character.id, name)
    character.npc = character.offstage = command.npc
    if not draft.replaying:  # No correction changes who plays whom.
        character.owner = draft.owner
    return character


def sheets(draft: Draft, command: Sheets) -> Sheets:
    if len(command.sheets) > limits.TABLE_CHARACTERS:
        raise Refusal(f"A table holds at most {limits.TABLE_CHARACTERS:,} characters.")
    draft.by_fiat |= len(command.sheets) > 1  # A player brings their own sheet, not everyone's.
    done, faults, seen = [], [], set()
    for single in command.sheets:
        try:
            if fold(single.name) in seen:
                raise Refusal(f"{single.name} is listed twice.")
            seen.add(fold(single.name))
            done.append(sheet(draft, single))
        except Refusal as refusal:
            faults.append(
                f"{single.row} ({single.name[: limits.NAME_LENGTH]}): {refusal}" if single.row else str(refusal)
            )
    if faults:
        raise Refusal("\n".join(faults))
    retire(draft, Retire(command.retiring))
    return Sheets(done, command.retiring)


def mob(draft: Draft, command: Mob) -> Sheets:
    if not 1 <= command.count <= limits.SCENE_CHARACTERS:
        raise Refusal(f"A mob holds from 1 to {limits.SCENE_CHARACTERS} characters.")
    name = tidy(command.name)
    numbers = draft.state.mobs.get(fold(name), {})
    last = max(numbers, key=numbers.__getitem__, default=None)
    # More of a saved mob are like the last one, unless new values are given.
    values: dict[str, Setting] = command.values or (dict(Character(draft, last).sheet) if last else {})
    start = numbers[last] + 1 if last else 1
    free = (numbered for number in count(start) if not draft.find(numbered := f"{name} {number}"))
    names = list(islice(free, command.count))
    fallen = fallen_of(draft.state, numbers)
    retiring = retire(draft, Retire(fallen if len(fallen) > _FALLEN_KEPT else [])).people
    return Sheets([sheet(draft, Sheet(numbered, values, npc=True)) for numbered in names], retiring)


def fallen_of(world: World, people: Iterable[str]) -> list[str]:
    """Those who are out, and in no scene."""
    board = LiveBoard(world)
    return [who for who in people if not board.stands(who) and not Character(world, who).scene]


@own_doing
def rename(draft: Draft, command: Rename) -> Rename:
    character = draft.character(command.who)
    before, name = character.name_reference, _new_name(draft, command.name, character.id, character.npc)
    draft.christen(character.id, name)
    draft.tell(facts.Renamed(kind="renamed", who=character.id, before=before))
    return replace(command, name=name)


def retire(draft: Draft, command: Retire) -> Retire:
    with draft.by_the_rules(*command.people, personal=False):
        for character in [draft.character(who) for who in command.people]:
            if character.scene:
                raise Refusal(f"{character.name} is in a scene. First: leave {character.name}")
            _note_stake(draft, character.id)
            character.retired = True
            draft.ask.set_owing(character.id, False)
    return command


def here(draft: Draft, command: Here) -> Here:
    draft.roll_call.here = [draft.character(who).id for who in dict.fromkeys(command.people)]
    return command


def reveal(draft: Draft, command: Reveal) -> Reveal:
    for character in map(draft.character, command.people):
        if not character.npc:
            raise Refusal(f"{character.name} is a player's character, and hides nothing.")
        character.revealed, character.offstage = True, False
    return command


def set_values(draft: Draft, command: Set) -> Set:
    if len(command.changes) > _MOST_CHANGES:
        raise Refusal(f"One line sets at most {_MOST_CHANGES} values.")
    for character in map(draft.character, dict.fromkeys(command.people)):
        board = LiveBoard.of(character)
        draft.scene_id = board.scene.id if board.scene else draft.scene_id
        changes = [(_settable(board, character, text), operator, value) for text, operator, value in command.changes]
        # Statuses go last, so that the GM's word on one outlasts what the tracks imply.
        for key, operator, value in sorted(changes, key=lambda change: change[0] in board.rules.status_by_key):
            _set(draft, board, character, key, operator, value)
        board.commit()
    return command


def _settable(board: LiveBoard, character: Character, text: str) -> str:
    rules = board.rules
    keys = [*rules.open_tracks, *rules.status_by_key, *(sorted(rules.counter_keys) if board.scene else ())]
    if not find(text, keys) and identifier(text) in rules.stat_by_word:
        raise Refusal(f"{text} is on the sheet. Write: sheet {character.name} {text}=N")
    return identifier(choose("value to set", text, [key.replace("_", " ") for key in keys]))


def _set(draft: Draft, board: LiveBoard, character: Character, key: str, operator: str, value: Setting) -> None:
    who = character.id
    if key in board.rules.status_by_key:
        if operator != "=" or (truth := read_truth(value)) is None:
            raise Refusal(f"Write {key}=true or {key}=false.")
        board.mark(who, key, truth)
        if key in board.rules.timed_statuses:
            board.put(who, timer_key(key), 0)  # What the GM sets stays until it is removed, or the scene ends.
        return
    number = 0 if fold(str(value)) in ("none", "false", "") else read_number(key, value)
    board.change(who, key, operator, number)
    if operator == "=" and board.get(who, key) != number:
        draft.warn(f"{character.name}'s {key} cannot go past its limit, so it stops there.")
    if key in board.rules.track_by_key:
        board.settle(who)
