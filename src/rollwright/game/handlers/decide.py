"""From a request to an entry, or a refusal. The state is left as it was."""

from collections.abc import Callable, Iterator
from typing import Any

from rollwright.errors import Refusal
from rollwright.game import commands as c
from rollwright.game.handlers import acting, batches, characters, items, settings, staging, toughness
from rollwright.game.model.draft import Draft
from rollwright.game.model.entries import Entry
from rollwright.game.model.facts import people_in
from rollwright.game.model.records import CHARACTER, Character
from rollwright.game.play.progress import advance

# Each gives back its command as it should be stored: with defaults and dice filled in.
HANDLERS: dict[type[c.Command], Callable[[Draft, Any], c.Command]] = {
    c.Sheet: characters.sheet,
    c.Sheets: characters.sheets,
    c.Mob: characters.mob,
    c.Rename: characters.rename,
    c.Retire: characters.retire,
    c.Here: characters.here,
    c.Reveal: characters.reveal,
    c.Set: characters.set_values,
    c.Configure: settings.configure,
    c.Adopt: settings.adopt,
    c.NewSession: settings.new_session,
    c.Start: staging.start,
    c.Order: staging.order,
    c.Join: staging.join,
    c.Leave: staging.leave,
    c.End: staging.end,
    c.Toughen: toughness.toughen,
    c.Act: acting.act,
    c.Plan: acting.plan,
    c.Emote: acting.emote,
    c.FreeRoll: acting.free_roll,
    c.Batch: batches.batch,
    c.Rolls: batches.rolls,
    c.Enemies: batches.enemies,
    c.Skip: batches.skip,
    c.Ask: batches.ask,
    c.DefineItem: items.define,
    c.Give: items.give_or_take,
    c.Take: items.give_or_take,
    c.Drop: items.drop,
    c.Stow: items.stow,
    c.Hand: items.hand,
    c.Buy: items.buy,
    c.Use: items.use,
    c.Approve: items.approve,
}
_MAY_BE_SECRET = (c.Act, c.FreeRoll, c.Batch, c.Rolls, c.Ask)


def decide(draft: Draft, command: c.Command) -> Entry:
    if draft.secret and not isinstance(command, _MAY_BE_SECRET):
        raise Refusal("Only a roll can be secret.")
    return conclude(draft, HANDLERS[type(command)](draft, command))


def conclude(draft: Draft, done: c.Command) -> Entry:
    """The entry for a draft whose handlers have run."""
    changed = [
        who
        for who, fields in draft.changes.items()
        if who[0] == CHARACTER and any(field in ("statuses", "sheet") or field.startswith("track ") for field in fields)
    ]
    affected = {scene.id: scene for who in changed if (scene := Character(draft, who).scene)}
    with draft.by_the_rules():
        for scene in affected.values():
            if not (isinstance(done, c.Act) and scene.id == draft.scene_id and scene.id in draft.changes):
                advance(draft, scene)  # A roll has already carried its own scene on.
            draft.scene_id = draft.scene_id or scene.id
        for who in () if draft.secret else _appearing(draft, done):
            if who in draft.state.offstage:
                Character(draft, who).offstage = False
    entry = draft.entry(done)
    if entry.seen_by is None and _is_offstage(draft, done):
        entry.seen_by = draft.audience()
    return entry


def _appearing(draft: Draft, done: c.Command) -> Iterator[str]:
    """Those whom the players now meet."""
    for fact in draft.facts:
        if fact["kind"] == "started":
            yield from fact["members"]
        elif fact["kind"] in ("roll", "acted", "joined"):
            yield from people_in(fact)
    if isinstance(done, c.Emote):
        yield done.who
    elif isinstance(done, c.Hand):
        yield from (done.who, done.to)


def _is_offstage(draft: Draft, done: c.Command) -> bool:
    """Whether an entry is only about npcs whom the players have not met."""
    people = {subject for subject in draft.changes if subject[0] == CHARACTER}
    if isinstance(done, c.Group):
        people.update(done.people)
    # Read past the draft, so that an npc's first appearance is no reason to refuse an undo.
    hidden = [draft.changes.get(who, {}).get("offstage", who in draft.state.offstage) for who in people]
    return bool(hidden) and all(hidden) and not isinstance(done, c.NewSession)
