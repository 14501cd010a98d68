"""Exporting, restoring and deleting tables, and erasing a player."""

import io
from collections.abc import Iterator
from typing import IO

from rollwright.errors import NotAllowed, Refusal, StorageError
from rollwright.game import commands as c
from rollwright.game.handlers.decide import decide
from rollwright.game.model import facts
from rollwright.game.model.records import Character
from rollwright.names import unknown
from rollwright.referee.held import Decision, HeldTable
from rollwright.referee.reading import chat_memory
from rollwright.referee.referee import Referee
from rollwright.referee.speakers import GM, KEEPER, Speaker
from rollwright.referee.table import Table
from rollwright.store import backups, catalogue, erasure, restoring
from rollwright.store.failures import Damaged, Newer, TableGone
from rollwright.store.log import Log
from rollwright.store.members import Members
from rollwright.views.readers import View
from rollwright.views.replies import refusal_reply

_TRACES = " The database's files could not be cleared just now, so run: rollwright tables check"


def export_table(table: Table, speaker: Speaker | None = None) -> bytes:
    """The whole table as a file that `restore_table` takes, with no keys or accounts in it."""
    file = io.BytesIO()
    write_export(table, file, speaker)
    return file.getvalue()


def write_export(table: Table, file: IO[bytes], speaker: Speaker | None = None) -> None:
    with table.held(speaker) as held:
        log = held.log
        if held.speaker.role not in (GM, KEEPER):
            raise NotAllowed("Only whoever runs the table can export it.")
        reader = held.reader
        if not (reader.keeps_table or all(reader.sees_entry(held.state, entry) for entry in log.everything())):
            raise NotAllowed("An export would show others' secret rolls. Ask whoever hosts Rollwright for it.")
    if backups.save(log.database, file, table.id).damaged:
        raise Damaged("This table")


def restore_table(referee: Referee, data: bytes, name: str | None = None) -> Table:
    """A new table from an export. It has no members yet."""
    (restored,) = restoring.restore(referee.database, io.BytesIO(data), name=name, backups=False).tables.items()
    return referee.hold(*restored)


def delete_table(referee: Referee, table: Table) -> str:
    """Delete a table for good. Gives what to tell the user."""
    catalogue.remove(referee.database, table.id)
    referee.forget(table.id)
    return f"{table.name} is deleted for good.{'' if referee.database.scrub() else _TRACES}"


def erase_player(
    table: Table, *, member: str | None = None, account: str | None = None, character: str | None = None
) -> View:
    """Erase a player, named by any one of these, and retire their characters. The caller checks who is asking."""

    def find(held: HeldTable) -> erasure.Erasure:
        return find_player(held, member, account, character)

    def erase(held: HeldTable) -> Decision:
        wanted, draft = find(held), held.draft(c.Request(c.Command()))
        active = [character.id for character in held.state.characters() if character.id in wanted.people]
        # One notice does it all, because a notice cannot be undone.
        for who in active:
            Character(draft, who).owner = None
        for proposal in held.state.proposals(lapsed_too=True):
            if wanted.members.intersection([proposal.by, *proposal.needs]):
                draft.remove(proposal.id)
        decide(draft, c.Retire(active))
        draft.tell(facts.Erased(kind="erased"))
        return Decision([held.notice(draft, c.Command())], [*chat_memory.erasure(held.log, wanted.people), wanted])

    try:
        with table.held() as held:
            database = held.log.database
            fighting = [who for who in sorted(find(held).people) if Character(held.state, who).scene]
    except Refusal as refusal:
        return refusal_reply(refusal)
    left = [table.do(c.Leave([who])) for who in fighting]
    if failed := next((reply for reply in left if reply.get("reason") == "storage"), None):
        return failed
    reply = table.decide(erase)
    if reply["ok"] and not database.scrub():
        reply["text"] += _TRACES
    if left and not reply["ok"]:
        reply["text"] = f"The player has left their scene, but erasing them failed. {reply['text']}"
    return reply


def find_player(held: HeldTable, member: str | None, account: str | None, name: str | None) -> erasure.Erasure:
    state, database, table_id = held.state, held.log.database, held.log.id
    members = {member} if member else set()
    if account:
        members |= {found.id for found in Members(database, table_id).where(account=account)}
    people: set[str] = set()
    if name:
        people = {who} if (who := state.find(name)) else erasure.once_called(database, table_id, name)
        if not people:
            raise unknown("character", name, (character.name for character in state.characters()))
        if not who and (renamed := [p for p in people if p in state.things and not Character(state, p).retired]):
            raise Refusal(f"{name} is called {state.name_list(renamed)} now. Erase them by that name.")
    elif not members:
        raise Refusal("Nothing is kept about that player at this table.")
    makers, latest = erasure.players_of(held.log)
    members |= {owner for who in people if (owner := Character(state, who).owner or latest.get(who))}
    for who, last in latest.items():
        # One that has passed to another player is theirs now.
        if (Character(state, who).owner or (makers.get(who) == last and last)) in members:
            people.add(who)
    return erasure.Erasure(table_id, people, members)


def check_tables(referee: Referee) -> Iterator[tuple[str, StorageError | None]]:
    """Read every entry of every table. Gives each table's name with its fault, if it has one."""
    referee.database.check()
    for listing in referee.tables():
        try:
            Log(referee.database, listing.id).check()
            yield listing.name, None
        except TableGone:
            continue
        except (Damaged, Newer) as fault:
            yield listing.name, fault
