"""Discord's limits, above all those that simcord lets through, and Rollwright's own through the bot."""

import pytest

from rollwright import limits
from rollwright.discord.posts import Post
from rollwright.errors import Refusal
from tests.discord_bot.club import buttons, field, labels, words
from tests.support import play

pytestmark = pytest.mark.asyncio


def longest(number):
    """A name of the greatest length, which escaping all but doubles."""
    return f"{number:02}".ljust(limits.NAME_LENGTH, "*")


async def test_the_command_tree_fits(club):
    def size(part):
        return len(part["name"]) + len(part["description"]) + sum(map(size, part.get("options", ())))

    commands = [command.to_dict(club.bot.tree) for command in club.bot.tree.get_commands()]
    assert len(commands) <= 100 and sum(map(size, commands)) <= 8000
    for command in commands:
        assert len(command["options"]) <= 25
        assert all(1 < len(part["description"]) <= 100 for part in (command, *command["options"]))


async def test_a_fight_of_forty_with_the_longest_names_fits_every_limit(club):
    await club.set_up("darkmoon")
    players = [club.guild.add_member(club.env.create_user(f"p{number}")) for number in range(20)]
    for number, user in enumerate(players):
        await club.do(user, "sheet", character=longest(number), values="STR=2")
    enemies = [longest(number) for number in range(20, 40)]
    play(club.table, *(f'npc "{name}" hp=1000000' for name in enemies), "reveal " + " ".join(enemies))
    await club.do(club.gm, "start", scene="encounter", who="party", against=", ".join(enemies))
    assert set(club.pinged()) == {user.id for user in players}
    card = club.card()
    assert card.embeds[0].description.count("▶") == 20 and len(card.embeds[0]) <= 6000
    assert all(len(button.custom_id) <= 100 for button in buttons(card))

    form = await club.press(club.gm, "Choose…")
    assert len(field(form, "roll")["options"]) == len(field(form, "target")["options"]) == 25
    for command, option in (("act", "target"), ("start", "who"), ("undo", "entry"), ("act", "character")):
        assert 0 < len(await club.gm.autocomplete(club.hall, command, option, "")) <= 25
    assert await club.gm.autocomplete(club.hall, "start", "who", f"{longest(0)}, 0") == []
    assert len(await club.gm.autocomplete(club.hall, "act", "target", "39")) == 1

    await club.do(players[0], "act", action="attack", target=longest(39), emote="*" * 4000)
    await club.do(club.gm, "skip", who=", ".join(map(longest, range(1, 20))))
    answer = await club.press(club.gm, "All enemies", None, *[15] * 20)
    assert "Defend" in labels(club.card()) and len(club.cards()) == 1
    whole = await answer.followups[-1].attachments[0].read()
    assert all(name in whole.decode() for name in enemies)
    for command in ("status", "recap", "export", "help"):
        await club.slash(club.gm, command)
    await club.press(players[1], "Where were we?")
    assert (await club.slash(players[1], "sheet")).modal


async def test_rules_with_many_long_names_fit_the_card_and_its_forms(club, tmp_path):
    actions, stats = ([f"{kind}{number}".ljust(64, "x") for number in range(30)] for kind in "as")
    lines = [f'name = "{"n" * 64}"', "[sheet.stats]", *(f"{stat} = {{}}" for stat in stats)]
    for action in actions:
        lines += [f"[actions.{action}]", 'roll = "1d20 + stat"', f"stats = {stats[:4]}"]
    lines += [f"[scenes.{'d' * 64}]", 'turns = "together"', f"actions = [{actions}]", 'tie = "reroll"']
    lines += ['on_win = ["winner.score += 1"]', 'endings = [{ name = "won", when = "winner.score >= 2" }]']
    (path := tmp_path / "long.toml").write_text("\n".join(lines), encoding="utf-8")
    await club.set_up(path)
    for number, user in enumerate((club.ann, club.bob)):
        await user.submit_modal(await club.slash(user, "sheet", character=longest(number)), {"values": ""})
    await club.do(club.ann, "challenge", against=longest(1))
    await club.press(club.bob, "Accept")
    assert (await club.press(club.ann, "Choose…")).modal
    assert not (await club.ann.click(club.card(), custom_id=buttons(club.card())[1].custom_id)).response.ephemeral
    await club.slash(club.ann, "rules")


async def test_files_stay_within_ten_mebibytes():
    with pytest.raises(Refusal, match="10 MiB"):
        Post(files={"big.csv": bytes(limits.UPLOAD_BYTES + 1)})
    *_, last = Post(["é" * 1000] * 6000).messages()
    assert len(last["files"][0].fp.read()) <= limits.UPLOAD_BYTES


async def test_each_of_our_limits_is_refused_by_name_and_draws_no_dice(club):
    await club.knights()
    play(club.table, "npc Rat x200", "npc Bat x2")
    drawn = club.dice.drawn
    for command, options, named in [
        ("line", {"line": "Mara: " + "a" * limits.LINE_LENGTH}, "10,000"),
        ("roll", {"dice": "1+" * 500 + "1"}, "1,000"),
        ("roll", {"dice": "(" * 51 + "d6" + ")" * 51}, "50"),
        ("roll", {"dice": "1001d6"}, "1,000"),
        ("odds", {"dice": "1001d6"}, "1,000"),
        ("roll", {"dice": "d1000001"}, "1,000,000"),
        ("sheet", {"character": "Ivy", "values": "SPICE=1000001"}, "1,000,000"),
        ("check", {"character": "Mara", "bonus": 2**53 - 1}, "1,000,000"),
        ("sheet", {"character": "x" * 65}, "64"),
        ("give", {"to": "Mara", "item": "Ring", "count": 0}, "from 1"),
        ("start", {"scene": "duel", "who": "Bat", "options": "first_to=0"}, "1"),
        ("npc", {"name": "Cat", "count": 201}, "200"),
        ("ask", {"who": "Rat, Bat"}, "200"),
        ("import", {"file": ("roster.csv", bytes(limits.UPLOAD_BYTES + 1))}, "10 MiB"),
        ("import", {"file": ("roster.csv", b"Name,SPICE\n" + b"".join(b"K%d,1\n" % n for n in range(5001)))}, "5,000"),
    ]:
        assert named in await club.refused(club.gm, command, **options), (command, named)
    assert "256 KiB" in await club.refused(club.admin, "setup", file=("r.toml", b"#" * (limits.RULES_BYTES + 1)))
    assert club.dice.drawn == drawn


async def test_a_scene_of_more_than_two_hundred_is_refused_and_one_of_two_hundred_plays(club):
    await club.darkmoon()
    play(club.table, "end", "npc Rat x199")
    assert "200" in await club.refused(club.gm, "start", scene="encounter", who="party", against="Rat")
    await club.do(club.gm, "start", scene="encounter", who="Lia", against="Rat")
    assert "Lia, attack Rat 1" in words(await club.press(club.ann, "Attack"))
