"""Random but plausible table lines, for any rules."""

import random

from rollwright.analysis.balance import legal_builds
from rollwright.analysis.mock_fights import stat_range
from rollwright.game.play import awaiting
from tests.support import play

NAMES = ["Ann", "Bo", "Cy Lee", "Di"]


def random_sheet(rules, chooser: random.Random, builds, spread):
    if builds:
        return chooser.choice(builds[: spread**2 + 1])
    sheet = {}
    for name, stat in list(rules.sheet.stats.items())[:6]:
        low, high = stat_range(rules, name)
        low = stat.default if low is None else low
        sheet[name] = chooser.randint(low, low + min(spread, 3) if high is None else min(high, low + spread))
    return sheet


def seat_everyone(table, rules, chooser, names=NAMES, spread=30):
    builds = legal_builds(rules, {}) if rules.sheet.build else None
    for name in names:
        values = " ".join(f'"{key}"={value}' for key, value in random_sheet(rules, chooser, builds, spread).items())
        play(table, f'sheet "{name}" {values}')
        for action, stat in zip(rules.actions, rules.sheet.stats, strict=False):
            if rules.actions[action].uses_stat and rules.actions[action].stat is None:
                table.say(f'plan "{name}" {action} with "{stat}"')


def start_line(rules, scene, players, enemies):
    kind = rules.scenes[scene]
    if kind.sides:
        return f"start {scene} {' '.join(players[: 1 if kind.turns == 'against-each' else 3])} vs {' '.join(enemies)}"
    return f"start {scene} {' '.join(players[: 2 if kind.turns == 'alternate' else kind.most])}"


def random_line(table, chooser: random.Random, speaker=None):
    with table.held(speaker) as held:
        state = held.known
        rules, head = state.rules, state.head
        names = [character.name for character in state.characters()]
        waiting = [state.name(who) for scene in state.scenes() for who in awaiting.waiting(scene)]
    pick = chooser.choice
    who, other, action = pick(names or NAMES), pick(names or NAMES), pick(list(rules.actions))
    stat, face = pick([*rules.sheet.stats, "none"]), chooser.randint(1, 12)
    entry, item = chooser.randint(max(head - 8, 1), head), pick(["Ring", "Pepper", "Oil", "Rose"])
    if waiting and chooser.random() < 0.5:
        due = pick(waiting)
        return pick(
            [f"{due} roll", f"{due} roll", f"{due} rolled {face}", f"{due} {action} with {stat}", f"skip {due}"]
        )
    players = chooser.sample(NAMES, chooser.randint(2, 3))
    track = pick([*rules.open_tracks, "score"])
    return pick(
        [
            *[start_line(rules, scene, players, ["Rat"]) for scene in rules.scenes] * 3,
            f"{who} {action}",
            f"{who} {action} {other} +1 : grins",
            f"force {who} {action}",
            f"secret {who} {action}",
            f"rolls {face} - {chooser.randint(1, 6)}",
            f"rolls {face} {chooser.randint(2, 6)}",
            "enemies",
            f"plan {who} {action} {other}",
            f"ask {action} from {who} {other}",
            f"join {who}",
            f"leave {who}",
            f"order {who}",
            f"end winner={who}",
            "end",
            "undo",
            f"undo {entry}",
            f"amend {entry} rolled {face}",
            f"amend {entry} +{face}",
            f"amend {entry} by {who}",
            f"force skip {who}",
            f"amend {entry} {action} {other}",
            f"set {who} {track}-={chooser.randint(1, 9)}",
            f"set {who} {track}={face}",
            *[f'set {who} "{status}"={pick(["true", "false"])}' for status in rules.statuses],
            "npc Rat x2",
            f"rename {who} {pick([*NAMES, 'Eve'])}",
            f"retire {who}",
            f"sheet {pick(NAMES)}",
            f"item {item} bonus=2 lasts={pick(['roll', 'scene', 'always'])}",
            f"item {item} price=0",
            f"give {who} {item}",
            f"{who} use {item}",
            f"approve {who}",
            f"{who} give {other} {item}",
            f"{who}: waits",
            "roll 2d6+1",
            "new session",
            f"here {who} {other}",
            "status",
            "log",
            "luck",
            f"odds {who} {action}",
        ]
    )
