"""Changes to the whole table: its options, its rules, and a new game session."""

from contextlib import suppress

from rollwright.errors import Refusal
from rollwright.game.commands import Adopt, Configure, NewSession, Retire
from rollwright.game.handlers.characters import fallen_of, retire
from rollwright.game.model import facts
from rollwright.game.model.draft import Draft
from rollwright.game.model.records import Character
from rollwright.game.play.live_board import LiveBoard
from rollwright.game.play.sheets import sheet_faults
from rollwright.rules.parts import Setting


def configure(draft: Draft, command: Configure) -> Configure:
    options = draft.rules.read_options(command.options)
    draft.table.options = {**draft.table.options, **options}
    _try_options(draft)
    return Configure(options)


def adopt(draft: Draft, command: Adopt) -> Adopt:
    """Running scenes keep their rules, and sheets that no longer fit are listed, not altered."""
    # Whether there is a GM decides who may do what, so other rules never change it unasked.
    kept = {"gm": draft.table.has_gm} if draft.table.digest else {}
    chosen, draft.table.digest = {**kept, **draft.table.options}, command.digest
    rules = draft.rules
    options: dict[str, Setting] = {}
    for name, value in chosen.items():
        with suppress(Refusal):
            options |= rules.read_options({name: value})
    if dropped := sorted(chosen.keys() - options.keys()):
        draft.warn(f"These rules do not take the table's {', '.join(dropped)}, so their own defaults apply.")
    draft.table.options = options | rules.read_options(command.options)
    draft.remove(draft.ask.id)
    _try_options(draft)
    draft.tell(facts.Adopted(kind="adopted", name=rules.name))
    return command


def _try_options(draft: Draft) -> None:
    rules, options = draft.rules, draft.table.options
    for scene in rules.scenes:
        rules.option_values(options, scene)
    settings = rules.option_values(options)
    for character in draft.state.characters():
        rules.profile(character.sheet, settings, character.npc)
        for fault in () if character.npc else sheet_faults(rules, options, character.name, character.sheet):
            draft.warn(fault)


def new_session(draft: Draft, command: NewSession) -> NewSession:
    """Whoever is in a running scene stays as they are, so a fight can be carried over."""
    # The fallen of a mob do not get up again. Its last stays, so that the numbers carry on.
    board, resting, fallen = LiveBoard(draft), [], set()
    for numbers in draft.state.mobs.values():
        fallen.update(down := fallen_of(draft, numbers))
        retire(draft, Retire([who for who in down if numbers[who] < max(numbers.values())]))
    for character in draft.characters():
        if character.scene:
            draft.warn("Those in a running scene stay as they are.")
        elif character.id not in fallen:
            resting.append(character.id)
    board.reset(resting, "session")
    for who in resting:
        character = Character(draft, who)
        character.debts = []
        character.boosts = [boost for boost in character.boosts if boost["lasts"] != "scene"]
    draft.roll_call.here = []
    draft.remove(draft.ask.id)
    return command
