"""Play by post, and one table seen from both Discord and the web."""

import asyncio

import pytest
from httpx import ASGITransport, AsyncClient

from rollwright.discord.web_links import check_web_links
from rollwright.referee import GM, Referee, Speaker
from rollwright.web.app import create_app
from rollwright.web.site import Site
from tests.discord_bot.club import WEB, open_club, words
from tests.support import play

pytestmark = pytest.mark.asyncio
SPICE, HOUR = "Attack with SPICE", 3600


async def eventually(club, condition):
    """Another program's entries are noticed by a thread, which simcord cannot wait for."""
    for _ in range(200):
        await club.env.settle()
        if condition():
            return
        await asyncio.sleep(0.05)
    raise AssertionError(club.public_words())


async def test_only_those_newly_awaited_are_pinged(club):
    await club.knights()
    mark = club.mark
    answer = await club.press(club.ann, SPICE, None, 4, 4)
    assert f"Waiting for {club.bob.mention}" in words(answer) and club.pinged(mark) == []
    await club.press(club.bob, SPICE, None, 3, 4)
    assert club.pinged(mark) == [club.ann.id]


async def test_a_reminder_is_opt_in_comes_once_and_survives_a_restart(club):
    await club.knights()
    await club.slash(club.bob, "remind", hours=2)
    await club.env.advance_time(HOUR)
    await club.press(club.ann, SPICE)
    await club.restart()
    mark, head = club.mark, club.head
    await club.env.advance_time(0.8 * HOUR)
    assert club.pinged(mark) == []
    await club.env.advance_time(0.4 * HOUR)
    assert club.pinged(mark) == [club.bob.id] and "reminder" in club.card().content and len(club.cards()) == 1
    await club.env.advance_time(5 * HOUR)
    assert club.pinged(mark) == [club.bob.id] and club.head == head
    assert "Tor, attack" in words(await club.press(club.bob, SPICE))


async def test_no_reminder_comes_once_the_roll_is_made_or_reminders_are_off(club):
    await club.knights()
    await club.slash(club.ann, "remind", hours=1)
    await club.slash(club.bob, "remind", hours=1)
    await club.press(club.ann, SPICE)
    assert "off" in words(await club.press(club.bob, "Remind me"))
    mark = club.mark
    await club.env.advance_time(2 * HOUR)
    assert club.mark == mark


async def test_a_gm_is_reminded_of_the_enemies_turn(club):
    await club.darkmoon()
    await club.slash(club.gm, "remind", hours=1)
    await club.do(club.gm, "skip", who="party")
    mark = club.mark
    await club.env.advance_time(2 * HOUR)
    assert club.pinged(mark) == [club.gm.id]


async def test_the_recap_says_where_we_were(club):
    await club.knights()
    await club.do(club.ann, "roll", emote="She lunges.")
    private = await club.press(club.bob, "Where were we?")
    assert private.response.ephemeral and "She lunges." in words(private) and "Tor: 10/10 hp" in words(private)
    public = await club.do(club.cy, "recap")
    assert "She lunges." in words(public) and [card.id for card in club.cards()] == [public.response.id]


async def test_the_web_link_is_private_for_gms_and_can_be_ended(club):
    await club.knights()
    assert "Only the GM" in await club.refused(club.ann, "web")

    async def key():
        link = (await club.refused(club.gm, "web")).splitlines()[0].strip("<>")
        assert link.startswith(f"{WEB}/t/{club.table.id}#key=")
        return link.partition("#key=")[2]

    first, second = await key(), await key()
    assert club.table.members.with_key(first) is None and club.table.members.with_key(second).role == GM
    await club.slash(club.admin, "web", end_links=True)
    assert club.table.members.with_key(second) is None
    club.web_url = None
    await club.restart()
    assert "serve --discord" in await club.refused(club.gm, "web")


async def test_the_web_api_and_discord_see_each_other(club):
    thread = await club.thread()
    await club.knights(thread)
    key = (await club.refused(club.gm, "web")).partition("#key=")[2].partition(">")[0]
    await club.press(club.ann, SPICE, thread, 4, 4)
    transport, headers = ASGITransport(create_app(Site(club.referee, "o" * 32))), {"Authorization": f"Bearer {key}"}
    async with AsyncClient(transport=transport, base_url="http://localhost", headers=headers) as web:
        assert "Mara, attack" in (await web.get(f"/api/tables/{club.table.id}/log")).text
        said = await web.post(f"/api/tables/{club.table.id}/say", json={"line": "Tor rolled 7"})
    assert said.json()["ok"]
    await eventually(
        club, lambda: "Mara takes it 10 to 8" in club.public_words(thread) and len(club.cards(thread)) == 1
    )
    assert "Tor, attack" not in club.public_words()


async def test_another_programs_scene_appears_once_and_is_played_by_button(database_url, dice):
    async with open_club(database_url, dice) as club:
        await club.darkmoon(hp=4321)
        await club.do(club.gm, "end")
        with Referee(database_url, dice) as other:
            play(other.by_id(club.table.id), "start encounter Lia vs Gnoll 1", "secret roll d1000 rolled 777")
        await eventually(club, lambda: "in secret" in club.public_words())
        assert "Lia, attack Gnoll 1" in words(await club.press(club.ann, "Attack"))
        shown = club.public_words()
        assert shown.count("begins: Lia vs Gnoll 1") == 1 and "777" not in shown and "432" not in shown


async def test_what_happened_while_the_bot_was_down_is_shown_when_it_returns(club):
    await club.knights()
    await club.restart(lambda table: play(table, "Mara rolled 8", "Tor rolled 7", speaker=Speaker(GM)))
    assert club.public_words().count("Mara takes it 10 to 8") == 1 and len(club.cards()) == 1
    await club.restart()
    assert club.public_words().count("Mara takes it 10 to 8") == 1


async def test_a_web_link_ends_when_its_holder_loses_the_role(club):
    await club.knights()
    key = (await club.refused(club.gm, "web")).partition("#key=")[2].partition(">")[0]
    await check_web_links(club.bot, club.referee)
    assert club.table.members.with_key(key).label == "gm"
    guild = club.bot.get_guild(club.guild.id)
    await (await guild.fetch_member(club.gm.id)).remove_roles(guild.get_role(club.gm_role.id))
    await check_web_links(club.bot, club.referee)
    assert club.table.members.with_key(key) is None


async def test_a_private_channels_play_is_not_read_from_another(club):
    private = club.guild.create_text_channel("private")
    await club.knights(private)
    await club.do(club.ann, "roll", private, emote="the password is swordfish")
    await club.do(club.ann, "roll", private, dice="d6", emote="and so is this: herring")
    for command, options in (("line", {"line": "log"}), ("recap", {}), ("status", {}), ("status", {"who": "Mara"})):
        shown = words(await club.slash(club.cy, command, **options))
        assert not any(word in shown for word in ("swordfish", "herring", "duel")), command
    assert "herring" in words(await club.slash(club.bob, "line", private, line="log"))


async def test_a_correction_that_would_void_a_roll_shows_it_and_asks(club):
    await club.darkmoon()
    blow = play(club.table, "rolls 2 2", "Gnoll 1 attack Bram rolled 15")["entry"]
    play(club.table, "Gnoll 2 attack Lia rolled 2", "Bram rolled 3")
    assert "would void Bram's defend" in words(await club.do(club.gm, "amend", entry=str(blow), rolled="2"))
    assert play(club.table, "status")["characters"]["Bram"]["hp"] == 4
    await club.press(club.gm, "Accept")
    assert play(club.table, "status")["characters"]["Bram"]["hp"] == 5
