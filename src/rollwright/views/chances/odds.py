"""Odds in words and as the `odds` of a reply."""

import math

from rollwright.analysis.luck import Luck
from rollwright.analysis.tuner import Tuning
from rollwright.game.model.records import Character, Scene
from rollwright.names import listing
from rollwright.odds import RollOdds, SceneOdds
from rollwright.views.readers import View

_BAR_WIDTH, _MOST_ROWS = 24, 30
_FEWEST_TO_JUDGE = 5


def percent(chance: float) -> str:
    """Never rounds the possible to 0% or the doubtful to 100%."""
    if 1e-12 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 - 1e-9 else f"{chance:.1%}".replace(".0%", "%")


def _method(method: str, margin: float | None) -> str:
    return f"simulated, ±{math.ceil(margin * 1000) / 10:g}%" if margin else method


def bars(odds: View) -> list[tuple[str, float, float | None]]:
    """A label, its chance and the chance of at least that, for each bar. Many totals are put in ranges."""
    if named := odds.get("outcomes") or (odds.get("win") if any(odds.get("win", {}).values()) else None):
        return [(name, chance, None) for name, chance in named.items()]
    if "totals" not in odds:
        return [(f"{who}: {name}", chance, None) for who, each in odds["each"].items() for name, chance in each.items()]
    at_least = {int(total): chance for total, chance in odds["at_least"].items()}
    totals = {int(total): chance for total, chance in odds["totals"].items()}
    if len(totals) > _MOST_ROWS:
        totals = {t: chance for t, chance in totals.items() if at_least[t] > 1e-4 and at_least[t] - chance < 1 - 1e-4}
    low, ranges = min(totals), dict[int, list[int]]()
    width = 1 if len(totals) <= _MOST_ROWS else math.ceil((max(totals) - low + 1) / _MOST_ROWS)
    for total in totals:
        ranges.setdefault((total - low) // width, []).append(total)
    return [
        (f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]), sum(map(totals.__getitem__, run)), at_least[run[0]])
        for run in ranges.values()
    ]


def _bar_chart(odds: View) -> list[str]:
    rows = bars(odds)
    width, top = max(len(label) for label, _, _ in rows), max(chance for _, chance, _ in rows)
    header = [f"{'':>{width}} {'chance':>7} {'at least':>8}"] if rows[0][2] is not None else []
    return header + [
        f"{label:>{width}} {percent(chance):>7} {'' if tail is None else f'{percent(tail):>8} '}"
        + "█" * round(_BAR_WIDTH * chance / top)
        for label, chance, tail in rows
    ]


def roll_reply(title: str, odds: RollOdds) -> View:
    view: View = {
        "method": odds.method,
        "margin": odds.margin,
        "totals": {str(total): chance for total, chance in odds.totals.items()},
        "at_least": {str(total): chance for total, chance in odds.at_least.items()},
        "mean": odds.mean,
        "explosions": odds.explosions,
        **({"outcomes": odds.outcomes} if odds.outcomes else {}),
    }
    summary = f"{title}: mean {odds.mean:.2f} ({_method(odds.method, odds.margin)})."
    if odds.explosions:
        summary += (
            f" Each die is followed through {odds.explosions} explosions; more than that is under 1 in a trillion."
        )
    return {"odds": view, "text": "\n".join(line.rstrip() for line in [summary, *_bar_chart(view)])}


def _assumptions(scene: Scene, odds: SceneOdds) -> list[str]:
    name, rules, moves = scene.world.name, scene.rules, odds.moves
    found = ["everyone keeps to their plan or default " + rules.sheet.noun]
    if guessed := dict.fromkeys(name(move.who) for move in moves if move.guessed):
        found.append(
            f"the best {rules.sheet.noun} on the sheet stands in where {listing(guessed)} chose none (see plan)"
        )
    aimed = [move for move in moves if move.action.target == "enemy" and not scene.kind.opposed]
    if any(not move.at_random for move in aimed):
        found.append("players attack the first enemy standing")
    if any(move.at_random for move in aimed):
        found.append("each enemy picks at random among those standing")
    others = [action for phase in scene.kind.phases for action in phase.actions[1:]]
    if others:
        found.append(f"nobody chooses {listing(dict.fromkeys(others), 'or')} unless that is their plan")
    if left_out := [action for action, spec in rules.actions.items() if spec.follows in scene.kind.action_names]:
        found.append(f"{listing(left_out)} rolls are left out")
    return [*found, "no further items are used"]


def _unit(scene: Scene) -> str:
    return "exchanges" if scene.kind.opposed else "rounds"


def scene_reply(scene: Scene, odds: SceneOdds) -> View:
    name = scene.world.name
    endings = sorted(odds.endings.items(), key=lambda pair: -pair[1])
    down = {name(who): chance for who, chance in odds.down.items() if not Character(scene.world, who).npc}
    view: View = {
        "method": odds.method,
        "margin": odds.margin,
        "win": {name(side): chance for side, chance in odds.win.items()},
        "endings": [{"winner": f.winner and name(f.winner), "ending": f.ending, "chance": p} for f, p in endings],
        "rounds": odds.length,
        "unit": _unit(scene),
        "down": down,
        "unfinished": odds.unfinished,
        "each": {name(who): chances for who, chances in odds.each.items()},
        "assumptions": _assumptions(scene, odds),
    }
    lines = [f"{who}: {', '.join(f'{o} {percent(p)}' for o, p in each.items())}." for who, each in view["each"].items()]
    if any(odds.win.values()) or not lines:
        ranked = [f"{side} {percent(p)}" for side, p in sorted(view["win"].items(), key=lambda pair: -pair[1])]
        lines.append(f"To win: {listing(ranked, most=8)} ({_method(odds.method, odds.margin)}).")
        told = (f"{e['winner'] or 'no winner'}, {e['ending']} {percent(e['chance'])}" for e in view["endings"][:8])
        lines += [f"Endings: {'; '.join(told)}."] * bool(endings)
        if odds.unfinished:
            lines.append(
                f"It may never end: {percent(odds.unfinished)} of fights are still going after hundreds of rounds."
            )
        else:
            lines.append(f"It should last about {odds.length:.1f} more {_unit(scene)}.")
    if any(down.values()):
        lines.append(f"To go down: {listing(f'{who} {percent(chance)}' for who, chance in down.items())}.")
    return {"odds": view, "text": "\n".join([*lines, f"This assumes that {'; '.join(view['assumptions'])}."])}


def tuning_reply(scene: Scene, tuning: Tuning) -> View:
    name, odds, enemies = scene.world.name, tuning.odds, tuning.enemies
    view = {
        "hp": tuning.hit_points,
        "enemies": [name(who) for who in enemies],
        "chance": odds.win[tuning.side],
        "rounds": odds.length,
        "method": odds.method,
        "margin": odds.margin,
        "lines": [f'npc "{name(who)}" hp={tuning.hit_points}' for who in enemies if Character(scene.world, who).npc],
    }
    text = (
        f"The closest found is {tuning.hit_points} hp for {'each of ' * (len(enemies) > 1)}"
        f"{scene.world.name_list(enemies)}: {percent(odds.win[tuning.side])} for {name(tuning.side)} to win, in about "
        f"{odds.length:.1f} {_unit(scene)} ({_method(odds.method, odds.margin)}). Nothing has been changed."
    )
    return {"tuning": view, "text": text}


def _luck_in_words(luck: Luck) -> str:
    rarity = min(luck.rank, 1 - luck.rank)
    if luck.rolls < _FEWEST_TO_JUDGE:
        return "Too few to judge."
    if rarity > 0.2:
        return "That is ordinary luck."
    mood, way = ("Unlucky", "worse") if luck.rank < 0.5 else ("Lucky", "better")
    often = f"about 1 time in {1 / rarity:.0f}" if rarity > 0.001 else "less than 1 time in 1,000"
    return f"{mood}: fair dice do {way} {often}."


def luck_reply(lucks: dict[str, Luck], entries: int) -> View:
    lines = [
        f"{name}: {luck.rolls} roll{'s' * (luck.rolls > 1)}, averaging {luck.average:.1f} where fair dice give "
        f"{luck.fair:.1f}. {_luck_in_words(luck)}"
        for name, luck in lucks.items()
    ]
    views = [
        {"name": name, **vars(luck), "text": line} for (name, luck), line in zip(lucks.items(), lines, strict=True)
    ]
    closing = f"This covers the last {entries:,} entries. Dice have no memory: the next roll is as fair as ever."
    return {"luck": views, "text": "\n".join([*lines, closing]) if lines else "No rolls yet."}
