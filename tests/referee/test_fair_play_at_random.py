"""A GM, two players and a spectator play, claim, hand over and correct at random, at two tables at once.

The two tables differ only in their secrets. The GM and Pat hold the table in turn; Quin and the spectator never do.
"""

import copy
import json
import random
import re
from contextlib import ExitStack

import pytest

from rollwright.game import commands as c
from rollwright.game.model.records import CHARACTER
from rollwright.lines.completion import complete
from rollwright.referee import GM, PLAYER, SPECTATOR, Referee, Speaker, seats
from rollwright.rules import load_rules
from rollwright.views.overview import board_view, logged_view
from rollwright.views.table.spreadsheets import pouches_csv, sheets_csv
from tests.random_play import random_line, seat_everyone
from tests.support import ScriptedDice, new_table, play

QUIN, WATCHER = Speaker(PLAYER, "quin"), Speaker(SPECTATOR, "watcher")
# What each of the two tables keeps secret.
SECRETS = [
    {"hp": 7319, "npc": "Dragon", "die": "d1000", "note": "a trap"},
    {"hp": 9417, "npc": "Wyrm", "die": "d999", "note": "all is well"},
]
SECRET_LINES = ["secret roll {die}: {note}", "npc {npc} x2", "give {npc} Key", "secret Ann check : {note}"]
# No rule lets one character's player change these of another.
OWN_FIELDS = ("owner", "name", "sheet", "retired", "plans", "requests")


class Club:
    def __init__(self, referees, rules, has_gm, seed):
        self.chooser, self.roles = random.Random(seed), {"gail": GM, "pat": PLAYER}
        self.tables = [self._set_up(*pair, rules, has_gm) for pair in zip(referees, SECRETS, strict=True)]

    @staticmethod
    def _set_up(referee, secrets, rules, has_gm):
        system = load_rules(rules).rules
        hit_points = f" hp={secrets['hp']}" if "hp" in system.tracks else ""
        table = new_table(referee, rules, f"npc Rat x2{hit_points}", "Rat 1: squeaks", "Rat 2: too", gm=has_gm)
        seat_everyone(table, system, random.Random(1))
        people = play(table, "status")["characters"]
        for name, member in (("Ann", "pat"), ("Bo", "quin")):
            assert table.do(c.Assign(people[name]["id"], member))["ok"]
        return table

    def speakers(self):
        return [*(Speaker(role, member) for member, role in self.roles.items()), QUIN]

    def next_move(self):
        """A speaker, and what they do at a table with these secrets."""
        pick, table = self.chooser.choice, self.tables[0]
        speaker, kind = pick([*self.speakers() * 4, WATCHER]), self.chooser.random()
        if kind < 0.02:
            self.roles = dict(zip(self.roles, reversed(self.roles.values()), strict=True))
            return None, lambda table, _: table.decide(lambda held: seats.change_roles(held, {}))
        if kind < 0.08:
            who = pick([view["id"] for view in play(table, "status")["characters"].values() if not view["npc"]])
            assign = c.Assign(who, pick([speaker.member, None, "pat", "quin"]))
            return speaker, lambda table, _: table.do(assign, speaker)
        if kind < 0.14:
            line = pick(SECRET_LINES)
            return None, lambda table, secrets: table.say(line.format(**secrets))
        line = pick(["accept", "accept", "decline"]) if kind < 0.3 else random_line(table, self.chooser, WATCHER)
        return speaker, lambda table, _: table.say(line, speaker)


def things(table):
    with table.held() as held:
        return copy.deepcopy(dict(held.state.things))


def check_nothing_was_forced_on_anyone(table, speaker, before, reply):
    with table.held(speaker) as held:
        entries, mine = held.log.page(after=reply["entry"] - 1, limit=500), held.reader.tokens
        agreed = any(fact["kind"] == "answered" for entry in entries for fact in entry.facts)
        if speaker.rules_table(held.state) or agreed:
            return
        others = {who for who, was in before.items() if who[0] == CHARACTER and was.get("owner") not in mine}
        others -= {who for who in others if before[who].get("retired") or before[who].get("offstage")}
        voided = [held.log.entry(number) for entry in entries for number in entry.voids]
    assert not (others and any(entry.rolls for entry in voided))
    for entry in entries:
        claims = isinstance(entry.request.command, c.Assign) and not before[entry.request.command.who].get("owner")
        changed = {event.field for event in entry.events if event.subject in others}
        assert claims or changed.isdisjoint(OWN_FIELDS)
        assert all(roll.get("who") not in others or roll.get("shared") for roll in entry.rolls)
        assert speaker.role == GM or all(roll["source"] == c.REFEREE for roll in entry.rolls)
        moved_the_scene = entry.rolls or any(fact["kind"] in ("left", "passed", "used") for fact in entry.facts)
        harmed = [field for field in changed - {"track coins"} if field.startswith(("track", "statuses"))]
        assert moved_the_scene or not harmed


def all_that_is_shown(table, speaker):
    with table.held(speaker) as held:
        state, reader = held.state, held.reader
        known = held.known.characters()
        shown = [
            board_view(state, reader, known, len(known), held.log.finished()),
            [logged_view(state, entry, reader) for entry in held.log.page(limit=40)],
            [complete(held.known, begun) for begun in ("", "status ", "D", "W")],
            sheets_csv(state, reader),
            pouches_csv(state, reader),
        ]
    questions = ("status", "log", "luck", "standings", "status Dragon", "Wyrn check", "odds Rat check", "help")
    return [shown, [table.say(line, speaker) for line in questions]]


def timeless(shown):
    return re.sub(r'"time": [\d.]+', "", json.dumps(shown))


def play_at_random(folder, rules, has_gm, seed, moves):
    dice = [ScriptedDice(seed) for _ in SECRETS]
    with ExitStack() as stack:
        urls = [f"sqlite:///{folder / f'{seed}-{index}.db'}" for index in range(len(SECRETS))]
        club = Club([stack.enter_context(Referee(*pair)) for pair in zip(urls, dice, strict=True)], rules, has_gm, seed)
        accepted = 0
        for number in range(moves):
            (speaker, move), table = club.next_move(), club.tables[0]
            before, drawn = things(table), dice[0].drawn
            for each in dice:
                each.random.seed(f"{seed} {number}")
            reply, twins_reply = map(move, club.tables, SECRETS)
            assert reply.get("reason") != "storage"
            if not reply["ok"] or "Proposed" in reply["text"]:
                assert dice[0].drawn == drawn, reply["text"]
            if not reply["ok"]:
                assert things(table) == before
            elif speaker and reply.get("entry"):
                accepted += 1
                check_nothing_was_forced_on_anyone(table, speaker, before, reply)
            if speaker in (QUIN, WATCHER):
                assert timeless(reply) == timeless(twins_reply)
            for outsider in (QUIN, WATCHER) if number % 10 == 0 else ():
                one, other = (timeless(all_that_is_shown(each, outsider)) for each in club.tables)
                assert one == other
    return accepted


@pytest.mark.parametrize("has_gm", [True, False])
@pytest.mark.parametrize("rules", ["darkmoon", "knights", "ds20"])
def test_nobody_is_overruled_no_refusal_rolls_and_no_secret_shows(tmp_path, rules, has_gm):
    assert play_at_random(tmp_path, rules, has_gm, seed=1, moves=400) > 50
