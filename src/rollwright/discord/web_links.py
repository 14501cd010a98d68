"""The links that /web gives. Each is a key to its GM's own seat, and ends when they stop being a GM on Discord."""

import asyncio

import discord

from rollwright import limits
from rollwright.discord.memory import Server
from rollwright.referee import GM, PLAYER, Referee, Table, seats
from rollwright.referee.held import Decision, HeldTable
from rollwright.store.members import Member, hash_key, new_key, tables_with_gms

# Format 1 gave such a link a seat of its own, which names no account whose role could be checked.
_FORMAT_1_LABEL = "Link from Discord for "


def new_web_key(table: Table, member: str, name: str) -> str:
    key, label = new_key(), "".join(filter(str.isprintable, name))[: limits.NAME_LENGTH] or "GM"
    table.members.database.write(table.members.change(member, role=GM, label=label, key_hash=hash_key(key)))
    return key


def web_links(table: Table) -> list[Member]:
    return [gm for gm in table.members.where(role=GM) if gm.account or gm.label.startswith(_FORMAT_1_LABEL)]


def end_web_links(table: Table, holders: list[Member]) -> None:
    def end(held: HeldTable) -> Decision:
        members, decision = held.members, seats.change_roles(held, {holder.id: PLAYER for holder in holders})
        keys = [members.change(gm.id, key_hash=None) if gm.account else members.revocation(gm.id) for gm in holders]
        decision.also = [*decision.also, *keys]
        return decision

    if holders:
        table.decide(end)


async def check_web_links(client: discord.Client, referee: Referee) -> None:
    """Without a privileged intent the bot is not told when a role is taken away, so it asks."""
    for table_id in await asyncio.to_thread(tables_with_gms, referee.database):
        server = await asyncio.to_thread(Server.of_table, referee, table_id)
        if server and (guild := client.get_guild(server.id)):
            holders = await asyncio.to_thread(web_links, server.table)
            lapsed = [holder for holder in holders if not await _is_still_a_gm(guild, server, holder)]
            await asyncio.to_thread(end_web_links, server.table, lapsed)


async def _is_still_a_gm(guild: discord.Guild, server: Server, holder: Member) -> bool:
    if (user := await asyncio.to_thread(server.user_of, holder.id)) is None:
        return False
    try:
        member = await guild.fetch_member(user)
    except discord.NotFound:
        return False
    return server.settings.makes_a_gm({role.id for role in member.roles}, admin=member.guild_permissions.manage_guild)
