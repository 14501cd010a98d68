"""Each system, played to its end through slash commands and buttons, with a restart on the way."""

import tomllib

import pytest

from rollwright.rules import load_rules
from tests.discord_bot.club import field, labels, words
from tests.support import EXAMPLES

pytestmark = pytest.mark.asyncio
SPICE, BITTER = "Attack with SPICE", "Attack with BITTER"


async def test_a_knights_duel_in_a_thread_survives_a_restart_and_three_days(club):
    thread = await club.thread()
    await club.knights(thread)
    answer = await club.press(club.ann, SPICE, thread, 4, 4)
    assert "Mara, attack: " in words(answer) and "+2 SPICE = 10" in words(answer)
    await club.press(club.bob, BITTER, thread, 3, 4)
    assert "score 0, 7/10 hp" in club.card(thread).embeds[0].description
    await club.press(club.ann, BITTER, thread, 4, 4)

    await club.restart()
    await club.env.advance_time(3 * 24 * 3600)
    await club.press(club.bob, SPICE, thread, 3, 4)
    await club.press(club.bob, SPICE, thread, 3, 4)
    answer = await club.press(club.ann, SPICE, thread, 4, 4)

    assert "Mara wins. Ending: hits" in words(answer)
    assert len(club.cards(thread)) == 1 and not club.cards()
    assert "Mara: 1 won, 0 lost" in words(await club.press(club.cy, "Standings", thread))


async def test_ds20_combat_asks_for_each_skill_once(club):
    await club.seat_two("ds20", '"Thin Blades"=11 Shielding=4', "Thin Blades=2 Shielding=2")
    await club.do(club.ann, "challenge", against="Tor", scene="combat")
    await club.press(club.bob, "Accept")

    async def first_time(user, action, skill, face):
        form = await club.press(user, action)
        assert field(form, "stat")["required"]
        club.dice.script.append(face)
        roll = field(form, "roll")["options"][0]["value"]
        return await user.submit_modal(form, {"roll": [roll], "stat": [skill], "emote": "A flourish."})

    assert "> A flourish.\nMara, attack: 15+6 Thin Blades = 21" in words(
        await first_time(club.ann, "Attack", "Thin Blades", 15)
    )
    await first_time(club.bob, "Defend", "Shielding", 3)
    await club.restart()
    await first_time(club.bob, "Attack", "Thin Blades", 3)
    await first_time(club.ann, "Defend", "Shielding", 15)
    await club.press(club.ann, "Attack", None, 15)
    assert "Mara wins. Ending: wounded" in words(await club.press(club.bob, "Defend", None, 3))
    club.dice.script.append(20)
    assert "against 21, failure" in words(await club.do(club.ann, "act", action="treat", target="Tor"))
    assert "against 9" in words(await club.do(club.ann, "act", action="treat", inputs="against=9"))
    await club.do(club.ann, "line", line="ask treat from Mara, Tor")
    await club.press(club.bob, "Accept")
    form = await club.press(club.ann, "Choose…")
    typed = {"roll": [field(form, "roll")["options"][0]["value"]], "bonus": "against=7"}
    assert "against 7" in words(await club.ann.submit_modal(form, typed))


@pytest.mark.parametrize(
    ("scene", "rolls", "ending"),
    [
        ("sneak", [("ann", "Sneak", 10), ("cy", "Watch", 12)], "no winner. Ending: done"),
        ("arm-wrestling", [("ann", "Wrestle", 10), ("bob", "Wrestle", 12)], "Tor wins. Ending: pinned"),
        ("contest", [("ann", "Compete", 10), ("bob", "Compete", 12), ("cy", "Compete", 13)], "Ivy wins. Ending: won"),
    ],
)
async def test_the_other_ds20_scenes_in_a_forum_post(club, scene, rolls, ending):
    post = await club.thread(club.guild.create_forum_channel("stories"))
    await club.set_up("ds20")
    for user, name in ((club.ann, "Mara"), (club.bob, "Tor"), (club.cy, "Ivy")):
        await club.do(user, "sheet", character=name, values="Dance Arts=0")
        await club.do(user, "line", line=f"plan {name} compete with dance")
    rivals = [club.bob] if scene == "arm-wrestling" else [club.bob, club.cy]
    await club.do(club.ann, "challenge", post, against=", ".join(["Tor", "Ivy"][: len(rivals)]), scene=scene)
    for user in rivals:
        await club.press(user, "Accept", post)
    for user, label, face in rolls:
        answer = await club.press(getattr(club, user), label, post, face)
    assert ending in words(answer)


async def test_a_darkmoon_encounter_with_a_pet_a_heal_and_all_enemies_at_once(club):
    await club.darkmoon()
    assert "Gnoll 1 loses 1 hp." in words(await club.press(club.ann, "Attack", None, 11))
    assert "Gnoll 1 is down" in words(await club.press(club.ann, "Pet", None, 20))
    await club.press(club.bob, "Attack", None, 2)
    assert "Only the GM" in words(await club.press(club.bob, "All enemies"))
    club.dice.script.append(15)
    await club.do(club.gm, "enemies", against="Bram")
    await club.restart()
    assert "Bram loses 2 hp (3 left)" in words(await club.press(club.bob, "Defend", None, 1))

    form = await club.press(club.ann, "Choose…")
    heal, bram = (
        next(option["value"] for option in field(form, name)["options"] if option["label"] == label)
        for name, label in (("roll", "Lia: heal"), ("target", "Bram"))
    )
    await club.restart()
    club.dice.script.append(12)
    assert "Bram gains 1 hp" in words(await club.ann.submit_modal(form, {"roll": [heal], "target": [bram]}))
    await club.press(club.bob, "Attack", None, 2)
    await club.press(club.gm, "All enemies", None, 3)
    assert "the party wins. Ending: victory" in words(await club.press(club.bob, "Attack", None, 19))


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
async def test_every_example_plays_from_an_uploaded_file(club, path):
    rules = load_rules(path).rules
    await club.set_up(path)
    players = {"Mara": club.ann, "Tor": club.bob}
    for name, user in players.items():
        await club.do(user, "sheet", character=name, values=legal_values(path))
    free = [name for name in rules.actions if rules.freedom(name) != "never" and rules.actions[name].target == "none"]
    for name in free:
        assert f"Mara, {name}" in words(await club.do(club.ann, "act", action=name, **a_stat(rules, name)))
    assert free or rules.scenes
    for scene in rules.scenes:
        club.table.say("new session")
        await club.do(club.ann, "challenge", against="Tor", scene=scene)
        await club.press(club.bob, "Accept")
        for _ in range(300):
            if not (waiting := club.table.say("status Mara")["scene"]["waiting"]):
                break
            await roll_by_button(club, players[waiting[0]])
        assert club.card().embeds[0].title.endswith("over")


def legal_values(path):
    """The values of the first sheet in the example's own cases, which meet its build rules."""
    cases = tomllib.loads(path.with_suffix(".cases.toml").read_text(encoding="utf-8"))["case"]
    sheets = [line.split(maxsplit=2) for case in cases for line in case.get("setup", ()) if line.startswith("sheet ")]
    return "".join(sheets[0][2:]) or " "


def a_stat(rules, name):
    action = rules.actions[name]
    return {"stat": next(iter(action.stats or rules.sheet.stats))} if action.uses_stat else {}


async def roll_by_button(club, user):
    """Press the first button that is the user's, and take the first choice in any form."""
    for label in labels(club.card())[: labels(club.card()).index("Choose…")]:
        answer = await club.press(user, label)
        if answer.modal:
            chosen = {name: [field(answer, name)["options"][0]["value"]] for name in ("roll", "stat")}
            answer = await user.submit_modal(answer, chosen)
        if not answer.response.ephemeral:
            return
    raise AssertionError(f"No button rolled: {words(answer)}")
