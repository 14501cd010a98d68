"""Making, choosing and managing characters."""

from dataclasses import replace

import discord
from discord.app_commands import Range

from rollwright import limits
from rollwright.discord.memory import account_of
from rollwright.discord.posts import FIELD_LENGTH, FORM_FIELDS, Box, Form, Menu, Post, address, say
from rollwright.discord.slash import command
from rollwright.discord.visitors import Outcome, Visitor
from rollwright.errors import NotAllowed, Refusal
from rollwright.game import commands as c
from rollwright.game.model.records import Character
from rollwright.names import tidy
from rollwright.referee import PLAYER
from rollwright.referee.maintenance import erase_player
from rollwright.rules.parts import Setting
from rollwright.views.readers import View

_ALL_VALUES = "values"


@command("sheet", "Make a character, or edit one", character="Their name", values="As STAT=2; leave out for a form")
def sheet(visitor: Visitor, character: str | None = None, values: str | None = None) -> Outcome:
    if not (character or visitor.candidates()):
        raise Refusal("Give your new character a name: /sheet character: NAME")
    name = tidy(character) if character else visitor.state.name(visitor.actor())
    rules = visitor.state.rules
    if values is not None or not (rules.sheet.stats or rules.sheet.choices or rules.sheet.open):
        return _save(visitor, name, dict(visitor.pairs(values)))
    existing = Character(visitor.state, who) if (who := visitor.state.find(name)) else None
    if existing and not (visitor.reader.plays(existing) or visitor.reader.sees_all):
        raise NotAllowed(f"{existing.name} is not your character. If nobody plays them, take them with /play.")
    numbers = {key: stat.default for key, stat in rules.sheet.stats.items()} | (existing.sheet if existing else {})
    written = {**numbers, **{key: choice.word_for(numbers.get(key)) for key, choice in rules.sheet.choices.items()}}
    fields: list[Menu | Box]
    if len(written) <= FORM_FIELDS and not rules.sheet.open:
        fields = [Box(key, f"={key}", str(value)) for key, value in written.items()]
    else:
        filled = "\n".join(f"{key}={value}" for key, value in written.items())[:FIELD_LENGTH]
        whole = filled.rpartition("\n")[0] if len(filled) == FIELD_LENGTH else filled
        fields = [Box("One on each line", _ALL_VALUES, whole, long=True)]
    return Form(name, address("sheet", name), fields)


def sheet_filled(visitor: Visitor, name: str, values: dict[str, str]) -> Outcome:
    typed = {key[1:]: value.strip() for key, value in values.items() if key != _ALL_VALUES}
    typed |= visitor.pairs(values.get(_ALL_VALUES))
    # The form offers every stat; one left at its default stays off the sheet.
    who, stats = visitor.state.find(name), visitor.state.rules.sheet.stats
    written = Character(visitor.state, who).sheet if who else {}
    untouched = {key for key, stat in stats.items() if key not in written and typed.get(key) == str(stat.default)}
    return _save(visitor, name, {key: value for key, value in typed.items() if value and key not in untouched})


def _save(visitor: Visitor, name: str, values: dict[str, Setting]) -> Outcome:
    if visitor.state.find(name):
        return visitor.do(c.Sheet(name, values))

    def activate(reply: View) -> None:
        if made := reply["characters"].get(name):
            visitor.server.set_active(visitor.member, visitor.visit.channel, made["id"])

    # Made as a player, so that it is their own even if they are also a GM.
    return visitor.acting_as(PLAYER).do(c.Sheet(name, values), then=activate)


@command("play", "Choose your character for this channel", character="Yours, or one that nobody plays")
def play(visitor: Visitor, character: str) -> Outcome:
    chosen = Character(visitor.state, visitor.person(character))
    done = say(f"In this channel you now play {chosen.name}.")

    def activate() -> Post:
        visitor.server.set_active(visitor.member, visitor.visit.channel, chosen.id)
        return done

    def claimed(_: View) -> Post | None:
        activate()
        return done if chosen.owner == visitor.member else None  # It may be waiting for the host.

    if chosen.owner == visitor.member or visitor.reader.sees_all or (chosen.npc and visitor.reader.plays(chosen)):
        return activate()
    if chosen.owner or chosen.npc:
        raise NotAllowed(f"{chosen.name} is not your character. The GM can hand them over with /assign.")
    return visitor.do(c.Assign(chosen.id, visitor.member), then=claimed)


@command("assign", "GM: say who plays a character", character="The character", player="Leave out for nobody")
def assign(visitor: Visitor, character: str, player: discord.User | None = None) -> Outcome:
    who = visitor.person(character)
    if player:
        visitor.require_gm()
    return visitor.do(c.Assign(who, visitor.table.member_for(account_of(player.id), PLAYER).id if player else None))


@command("rename", "Rename a character", name="The new name")
def rename(visitor: Visitor, name: str, character: str | None = None) -> Outcome:
    return visitor.do(c.Rename(visitor.actor(character), name))


@command("retire", "Retire characters; the log keeps them")
def retire(visitor: Visitor, who: str) -> Outcome:
    return visitor.do(c.Retire(visitor.people(who, fallen=True)))


@command("forget", "Erase you and your characters from this table, for good", confirm="This cannot be undone")
def forget(visitor: Visitor, confirm: bool) -> Outcome:
    if not confirm:
        return say("Nothing was erased.")
    return visitor.change(lambda _: erase_player(visitor.table, member=visitor.member))


@command("npc", "GM: make enemies and other characters", name="Their name")
def npc(visitor: Visitor, name: str, values: str | None = None, count: Range[int, 1] | None = None) -> Outcome:
    one = c.Sheet(name, dict(visitor.pairs(values)))
    return visitor.do(c.Mob(name, count, one.values) if count else replace(one, npc=True))


@command("set", "GM: set hit points, coins or statuses", values="As hp=3 or coins+=5")
def set_values(visitor: Visitor, who: str, values: str) -> Outcome:
    return visitor.do(c.Set(visitor.people(who, fallen=True), list(visitor.changes(values))))


@command("import", "GM: read characters from a spreadsheet", file="CSV, Excel or ODS", encoding="If names look wrong")
def import_file(visitor: Visitor, file: discord.Attachment, encoding: str | None = None) -> Outcome:
    visitor.require_gm()
    if file.size > limits.UPLOAD_BYTES:
        raise Refusal(f"A roster holds at most {limits.UPLOAD_BYTES // 2**20} MiB.")

    def fetch() -> Outcome:
        from rollwright.referee.uploads import import_roster

        data = visitor.visit.download(file)
        return visitor.change(
            lambda key: import_roster(visitor.table, data, file.filename, visitor.speaker, encoding, key)
        )

    return fetch


@command("export", "Get the sheets and pouches as spreadsheets", secrets="GM: include what players may not see")
def export(visitor: Visitor, secrets: bool = False) -> Outcome:
    from rollwright.views.table.spreadsheets import pouches_csv, sheets_csv

    state = visitor.state
    reader = visitor.reader if secrets else visitor.speaker.for_sharing().reader(state)
    tables = {"sheets.csv": sheets_csv(state, reader), "pouches.csv": pouches_csv(state, reader)}
    files = {name: table.removeprefix("\ufeff").encode("utf-8-sig") for name, table in tables.items()}
    return Post(["The table as you may see it." if secrets else "The table as the players may see it."], files=files)
