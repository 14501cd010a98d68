"""Whatever goes wrong, the user is answered and nothing is lost."""

import threading

import discord
import pytest
from simcord.interactions import base_payload

from rollwright.cli.discord import discord as discord_command
from rollwright.discord import responder
from rollwright.discord.bot import run_bot
from rollwright.discord.text import unescape
from rollwright.errors import Refusal, StorageError
from rollwright.referee import Table
from rollwright.referee.maintenance import delete_table
from rollwright.store.log import Log
from tests.discord_bot.club import buttons, labels, words
from tests.support import play

pytestmark = pytest.mark.asyncio
SPICE = "Attack with SPICE"


async def test_a_foreign_click_is_explained_privately(club):
    await club.knights()
    head = club.head
    for user in (club.cy, club.gm):
        answer = await club.press(user, SPICE)
        assert answer.response.ephemeral and "whoever plays Mara or Tor" in words(answer)
    assert club.head == head


async def test_a_double_click_rolls_once_even_when_the_next_roll_is_awaited(club):
    await club.knights()
    await club.press(club.ann, SPICE, None, 4, 4)
    card = club.card()
    await club.press(club.bob, SPICE, None, 3, 4)
    drawn = club.dice.drawn
    answer = await club.press_again(club.bob, card, SPICE)
    assert answer.response.ephemeral and "already made" in words(answer) and club.dice.drawn == drawn


async def test_two_blows_take_two_separate_clicks(club):
    await club.darkmoon()
    await club.do(club.gm, "skip", who="party")
    club.dice.script += [15, 15]
    await club.do(club.gm, "enemies", against="Bram")
    card = club.card()
    assert "to defend ×2" in card.embeds[0].description and "Pet" not in labels(card)
    await club.press(club.bob, "Defend")
    assert "already made" in words(await club.press_again(club.bob, card, "Defend"))
    assert "Bram, defend" in words(await club.press(club.bob, "Defend"))


async def test_clicks_at_the_same_instant_roll_once_for_each_player(club):
    await club.knights()
    data, backend = {"custom_id": buttons(club.card())[0].custom_id, "component_type": 2}, club.env.backend
    drawn, records = club.dice.drawn, []
    club.dice.script += [6, 6, 3, 3]
    for user in (club.ann, club.bob) * 3:
        where = {"channel_id": club.hall.id, "guild_id": club.guild.id}
        record, payload = base_payload(backend, type=3, user_id=user.id, data=data, **where)
        backend.emit("INTERACTION_CREATE", payload)
        records.append(record)
    await club.env.settle()
    assert club.dice.drawn == drawn + 4 and all(record.responded for record in records)
    assert len(club.cards()) == 1 and club.public_words().count(", attack: ") == 2


async def test_a_click_on_a_card_that_someone_else_has_just_moved_still_counts(club):
    await club.knights()
    card = club.card()
    await club.press(club.ann, SPICE)
    assert "Tor, attack" in words(await club.press_again(club.bob, card, SPICE))
    await club.do(club.gm, "end")
    assert "is over" in words(await club.press_again(club.ann, card, SPICE))


async def test_a_button_that_the_bot_does_not_know_is_answered(club):
    await club.knights()
    answer = await club.ann._dispatch_interaction(3, club.hall, {"custom_id": "gone|1", "component_type": 2})
    assert "out of date" in words(answer)


async def test_a_command_that_the_bot_no_longer_has_is_answered(club):
    club.bot.tree.remove_command("shop")
    assert "has changed" in await club.refused(club.ann, "shop")
    assert len(club.env.errors) == 1
    club.env._errors.clear()


async def test_a_redelivered_interaction_rolls_once_even_across_a_restart(club):
    await club.knights()
    await club.do(club.ann, "roll", dice="d20")
    drawn, head, shown = club.dice.drawn, club.head, club.public_words()
    await club.redeliver()
    await club.restart()
    await club.redeliver()
    assert (club.dice.drawn, club.head, club.public_words()) == (drawn, head, shown)


async def test_a_deleted_card_is_explained_and_comes_back(club):
    await club.knights()
    await club.press(club.ann, SPICE, None, 4, 4)
    club.env.backend.delete_message(club.hall.id, club.card().id)
    assert "had been deleted" in words(await club.do(club.bob, "recap"))
    assert "Mara takes it" in words(await club.press(club.bob, SPICE, None, 3, 4))


async def test_without_permissions_play_goes_on_and_the_missing_ones_are_named(club):
    denied = {club.bot.user: discord.PermissionOverwrite(send_messages=False)}
    quiet = club.guild.create_text_channel("quiet", overwrites=denied)
    for role in club.env.backend.get_guild(club.guild.id).roles.values():
        role.permissions &= ~discord.Permissions.administrator.flag
    await club.knights(quiet)
    assert "I also need: Send Messages" in "".join(message.content for message in quiet.history(viewer=club.ann))
    play(club.table, "Mara rolled 8")
    await club.env.settle()
    answer = words(await club.press(club.bob, SPICE, quiet, 3, 4))
    assert "Mara takes it 10 to 8" in answer and f"I may not write to {quiet.mention}" in answer


async def test_an_archived_thread_is_reopened_and_a_locked_one_rolls_nothing(club):
    thread = await club.thread()
    await club.knights(thread)
    await (await club.bot.fetch_channel(thread.id)).edit(archived=True)
    assert "Mara, attack" in words(await club.press(club.ann, SPICE, thread))
    assert not (await club.bot.fetch_channel(thread.id)).archived
    await (await club.bot.fetch_channel(thread.id)).edit(archived=True, locked=True)
    assert "archived" in await club.refused(club.bob, "roll", thread)

    club.env.inject_error("*", f"/channels/{thread.id}/messages*", status=400, code=50083, times=None)
    answer = words(await club.do(club.bob, "act", action="attack"))
    assert "Tor, attack" in answer and f"{thread.mention}, as it is archived" in answer


async def test_a_scene_outlives_its_channel(club):
    thread = await club.thread()
    await club.knights(thread)
    await (await club.bot.fetch_channel(thread.id)).delete()
    answer = words(await club.do(club.ann, "act", action="attack"))
    assert "Mara, attack" in answer and "has been deleted" in answer


async def test_a_roll_whose_interaction_has_lapsed_is_still_posted(club):
    await club.knights()
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await club.ann.slash(club.hall, "roll")
    assert club.public_words().count("Mara, attack") == 1


async def test_a_roll_made_while_discord_is_failing_is_posted_later(club):
    await club.knights()
    club.env.inject_error("POST", "*", status=503, times=None)
    await club.ann.slash(club.hall, "roll")
    assert "Mara, attack" not in club.public_words() and len(club.cards()) == 1
    club.env.backend.faults.clear()
    await club.env.advance_time(600)
    assert club.public_words().count("Mara, attack") == 1 and len(club.cards()) == 1


async def test_a_slow_answer_is_deferred_and_keeps_its_privacy(club, monkeypatch):
    await club.knights()
    deferred, do, defer = threading.Event(), Table.do, responder.Responder.defer

    async def noted(self, **options):
        await defer(self, **options)
        deferred.set()

    monkeypatch.setattr(responder, "PATIENCE_S", 0)
    monkeypatch.setattr(responder.Responder, "defer", noted)
    monkeypatch.setattr(Table, "do", lambda *arguments: deferred.wait(10) and do(*arguments))
    mark = club.mark
    await club.slash(club.ann, "roll")
    assert club.env.http_requests[mark].json["type"] == 5 and "Mara, attack" in club.public_words()
    deferred.clear()
    assert "Mara: 10/10 hp" in words(await club.slash(club.gm, "status"))
    assert "Mara: 10/10 hp" not in club.public_words()


async def test_a_full_disk_and_a_fault_of_our_own_are_both_answered(club, monkeypatch, caplog):
    await club.knights()

    def fail(error):
        def raiser(*_):
            raise error

        return raiser

    with monkeypatch.context() as patch:
        patch.setattr(Log, "append", fail(StorageError("The database failed (disk full).")))
        assert "disk full" in await club.refused(club.ann, "roll")
        patch.setattr(Table, "member_for", fail(KeyError("private detail")))
        answer = await club.refused(club.ann, "roll")
    assert "fault of its own" in answer and "private detail" not in answer and "private detail" in caplog.text
    caplog.clear()
    assert "Mara, attack" in words(await club.press(club.ann, SPICE))


async def test_a_deleted_table_asks_for_setup(club):
    await club.knights()
    delete_table(club.referee, club.table)
    assert "/setup" in words(await club.press(club.ann, SPICE))


@pytest.mark.parametrize(
    "typed",
    ["@everyone", "<@&1456074443980800042>", "**a** _b_ ||c|| `d` ~~e~~", "# big", "[**x**](https://x.example)"],
)
async def test_players_text_never_pings_or_formats(club, typed):
    await club.set_up()
    mark = club.mark
    name = typed.replace(":", "")
    await club.do(club.ann, "sheet", character=name, values="SPICE=1")
    shown = (await club.do(club.ann, "check", emote=typed)).response.content
    body = shown.removeprefix("> ").rpartition(" `#")[0]
    assert unescape(body).startswith(f"{typed}\n{name}, check")
    for index, letter in enumerate(body):
        assert letter not in "@<*_|`~#[" or body[index - 1] == "\\"
    assert club.pinged(mark) == []


async def test_servers_never_see_each_others_data(club):
    await club.knights()
    other = club.env.create_guild("The Lists", shard_id=1)
    yard, officer = other.create_text_channel("yard"), club.officer(other)
    await club.env.settle()
    await club.slash(officer, "setup", yard, system="darkmoon")
    for command, options in (("status", {}), ("line", {"line": "log"}), ("recap", {})):
        assert "Mara" not in words(await club.slash(officer, command, yard, **options))
    assert await officer.autocomplete(yard, "act", "target", "") == []
    head = club.head
    for button in buttons(club.card()):
        answer = await officer._dispatch_interaction(3, yard, {"custom_id": button.custom_id, "component_type": 2})
        assert "Mara" not in words(answer)
    assert club.head == head


async def test_a_bad_token_is_explained_and_not_retried(referee, monkeypatch):
    attempts = []

    async def refuse(_, token):
        attempts.append(token)
        raise discord.LoginFailure("Improper token has been passed.")

    monkeypatch.setattr(discord.http.HTTPClient, "static_login", refuse)
    with pytest.raises(Refusal, match="Reset Token") as refusal:
        await run_bot(referee, "old.token\n", None)
    with pytest.raises(Refusal, match="quotes"):
        await run_bot(referee, '"old.token"', None)
    with pytest.raises(Refusal, match="Set ROLLWRIGHT_DISCORD_TOKEN"):
        discord_command()
    assert attempts == ["old.token"] and "old.token" not in str(refusal.value)


async def test_the_bot_prints_its_invite_link_and_needs_no_privileged_intent(club, capsys):
    await club.restart()
    assert f"oauth2/authorize?client_id={club.bot.application_id}" in capsys.readouterr().out
    assert club.bot.intents == discord.Intents(guilds=True) and isinstance(club.bot, discord.AutoShardedClient)
