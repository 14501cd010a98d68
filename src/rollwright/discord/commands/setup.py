"""Setting a server up, and opening its table on the web."""

from dataclasses import replace

import discord

from rollwright import limits
from rollwright.discord import text
from rollwright.discord.memory import Server, Settings
from rollwright.discord.posts import Post, say
from rollwright.discord.slash import command
from rollwright.discord.visitors import Outcome, Visit, Visitor
from rollwright.discord.web_links import end_web_links, new_web_key, web_links
from rollwright.errors import NotAllowed, Refusal
from rollwright.game import commands as c
from rollwright.game.model.state import State
from rollwright.lines.words import Words
from rollwright.names import listing
from rollwright.referee import GM
from rollwright.rules import Rulebook, bundled, bundled_names, read_rules
from rollwright.rules.loading import decode_source
from rollwright.rules.parts import Setting


@command(
    "setup",
    "Choose this server's rules and GM role",
    seated=False,
    admin=True,
    system="A system that comes with Rollwright",
    file="Or your own rules file",
    gm_role="Whoever has this role is a GM",
    channel="Where play from the web is shown",
)
def setup(
    visit: Visit,
    system: str | None = None,
    file: discord.Attachment | None = None,
    gm_role: discord.Role | None = None,
    channel: discord.TextChannel | None = None,
    options: str | None = None,
) -> Outcome:
    # A server can open any command to anyone, so the right is checked here as well.
    if not visit.admin:
        raise NotAllowed("Only someone who can manage the server may use /setup.")
    rulebook = _rulebook(visit, system, file)
    chosen: dict[str, Setting] = dict(Words(options or "", State()).pairs())
    if (server := visit.server) is None:
        if rulebook is None:
            raise Refusal(f"Choose a system ({listing(bundled_names(), 'or')}), or attach a rules file.")
        name = "".join(letter for letter in visit.guild_name if letter.isprintable() and letter not in '"“”')
        table = visit.referee.create(name[:50].strip() or "Discord", rulebook, chosen, renumber=True)
        server = Server(visit.referee, visit.guild, Settings(table.id, visit.channel), table)
        rulebook, chosen = None, {}
    old = server.settings
    settings = Settings(old.table, channel.id if channel else old.channel, gm_role.id if gm_role else old.gm_role)
    visit.server = replace(server, settings=settings)
    visit.server.save()
    with visit.visitor() as visitor:
        speaker = visitor.acting_as(GM).speaker
        if rulebook is None:
            return visitor.do(c.Configure(chosen), then=lambda _: _summary(visit)) if chosen else _summary(visit)
        if not visitor.state.characters():
            chosen = {"gm": rulebook.rules.gm} | chosen
        return visitor.change(
            lambda _: visitor.table.change_rules(rulebook, chosen, speaker), lambda _: _summary(visit)
        )


def _rulebook(visit: Visit, system: str | None, file: discord.Attachment | None) -> Rulebook | None:
    if system and file:
        raise Refusal("Choose a system or attach a rules file, not both.")
    if file is None:
        return bundled(system) if system else None
    if file.size > limits.RULES_BYTES:
        raise Refusal(f"A rules file holds at most {limits.RULES_BYTES // 1024} KiB.")
    from rollwright.analysis.checks import check_source  # Its deep checks load NumPy.

    if problems := check_source(source := decode_source(visit.download(file))):
        raise Refusal("\n".join(["That rules file has mistakes, so nothing was changed.", *map(str, problems)]))
    return read_rules(source)


def _summary(visit: Visit) -> Post:
    with visit.visitor() as visitor:
        rules, table, settings = visitor.state.rules, visitor.state.table, visitor.server.settings
        gms = f"Whoever has <@&{settings.gm_role}>" if settings.gm_role else "Whoever can manage the server"
        duty = "is a GM" if table.has_gm else "manages the table. It has no GM: players settle things by agreeing"
        lines = [
            f"This server plays **{text.escape(rules.name)}**. {gms} {duty}.",
            f"Play from the web is shown in <#{settings.channel}>.",
            "Next: everyone makes a character with /sheet. /help has the rest.",
        ]
        for name, option in rules.table_options.items():
            if option.ask:
                value = str(table.options.get(name, option.default)).lower()
                lines += text.plain(f"{option.ask} Now {name}={value}; change it under options in /setup.")
    if missing := visit.missing_permissions:
        lines.append(f"In this channel I still need: {listing(missing)}.")
    return Post(lines)


@command("web", "GM: get a private link to this table on the web", end_links="End every link that /web has given")
def web(visitor: Visitor, end_links: bool = False) -> Outcome:
    if not (end_links and visitor.visit.admin):
        visitor.require_gm()
    if not (visitor.visit.web_url or end_links):
        raise Refusal(
            "This bot runs without the web table. Its host can run rollwright serve --discord, "
            "or give the web table's address in ROLLWRIGHT_PUBLIC_URL."
        )
    if end_links:
        ended = web_links(visitor.table)

        def end() -> Post:
            end_web_links(visitor.table, ended)
            return say(f"Links ended: {len(ended)}.")

        return end
    key = new_web_key(visitor.table, visitor.member, visitor.visit.user_name)
    return Post(
        [f"<{visitor.link(key)}>", "Whoever has this link is you, so keep it to yourself. It replaces your last."]
    )
