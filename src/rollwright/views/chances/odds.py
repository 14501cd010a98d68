"""Odds in words and as the `odds` of a reply."""

import math
from collections.abc import Sequence

from rollwright.analysis.luck import Luck
from rollwright.analysis.tuner import Tuning
from rollwright.game.model.records import Character, Scene
from rollwright.names import listing
from rollwright.odds import RollOdds, SceneOdds
from rollwright.odds.effort import EXACT
from rollwright.views.readers import View

_BAR_WIDTH, _MOST_ROWS = 24, 30
_FEWEST_TO_JUDGE = 5


def percent(chance: float, *, certain: bool = True) -> str:
    """Never rounds the possible to 0% or the doubtful to 100%. What is not `certain` is never either."""
    if chance < 0.0005 and (chance > 0 or not certain):
        return "<0.1%"
    if chance >= 0.9995 and (chance < 1 - 1e-9 or not certain):
        return ">99.9%"
    return f"{chance:.1%}".replace(".0%", "%")


def _shares(chances: Sequence[float], odds: SceneOdds) -> list[str]:
    """The chances of all the ways in which a fight can go. One is certain only if no other can happen at all.

    A simulation cannot tell that, however many of its fights went one way.
    """
    exact, possible = odds.method == EXACT, sum(chance > 0 for chance in chances)
    return [percent(chance, certain=exact and (chance == 0 or possible == 1)) for chance in chances]


def _wins(odds: SceneOdds) -> dict[str, str]:
    drawn = sum(chance for finish, chance in odds.endings.items() if finish.winner is None)
    return dict(zip(odds.win, _shares([*odds.win.values(), drawn, odds.unfinished], odds), strict=False))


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
    noun = scene.rules.sheet.noun
    found = ["every roll is what a bare roll would be, with each plan followed"]
    if odds.guessed:
        guessers = scene.world.name_list(odds.guessed)
        found.append(f"the best {noun} on the sheet stands in where {guessers} chose none (see plan)")
    if odds.picks_at_random:
        found.append("an enemy with no planned target picks one at random")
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
    if odds.margin and odds.unfinished > 0.5:
        lines.append(f"It is too long to tell who wins: {_length(scene, odds)}")
    elif any(odds.win.values()) or not lines:
        wins = _wins(odds)
        ranked = [f"{name(side)} {wins[side]}" for side in sorted(wins, key=lambda side: -odds.win[side])]
        lines.append(f"To win: {listing(ranked, most=8)} ({_method(odds.method, odds.margin)}).")
        shares = _shares([*(chance for _, chance in endings), odds.unfinished], odds)
        told = [
            f"{e['winner'] or 'no winner'}, {e['ending']} {share}"
            for e, share in zip(view["endings"], shares, strict=False)
        ]
        if told:
            lines.append(f"Endings: {'; '.join(told[:8])}.")
        lines.append(_length(scene, odds))
    if any(down.values()):
        falls = (f"{who} {percent(chance, certain=odds.method == EXACT)}" for who, chance in down.items())
        lines.append(f"To go down: {listing(falls)}.")
    return {"odds": view, "text": "\n".join([*lines, f"This assumes that {'; '.join(view['assumptions'])}."])}


def _length(scene: Scene, odds: SceneOdds) -> str:
    if not odds.unfinished:
        return f"It should last about {odds.length:.1f} more {_unit(scene)}."
    if odds.rounds_followed is None and not odds.endings:
        return "It cannot end by itself, if everyone keeps to their plan."
    if odds.rounds_followed is None:
        return f"It may never end: that happens in {percent(odds.unfinished)} of fights."
    share, rounds = percent(odds.unfinished), odds.rounds_followed
    return f"{share} of fights were still going after {rounds} rounds, which is as far as they were followed."


def tuning_reply(scene: Scene, tuning: Tuning) -> View:
    name, odds, line = scene.world.name, tuning.odds, f"tune hp={tuning.toughest}"
    view = {
        "hp": tuning.toughest,
        "enemies": [name(who) for who in tuning.hit_points],
        "each": {name(who): points for who, points in tuning.hit_points.items()},
        "met": tuning.met,
        "chance": odds.win[tuning.side],
        "rounds": odds.length,
        "method": odds.method,
        "margin": odds.margin,
        "lines": [line],
    }
    groups: dict[int, list[str]] = {}
    for who, points in tuning.hit_points.items():
        groups.setdefault(points, []).append(name(who))
    shares = [f"{points} hp for {listing(groups[points], most=4)}" for points in sorted(groups, reverse=True)]
    missed = "No hit points can give that." if tuning.searched else "Time ran out before that was reached."
    text = (
        f"{'With' if tuning.met else f'{missed} The closest is'} {listing(shares, most=4)}, unhurt: "
        f"{_wins(odds)[tuning.side]} for {name(tuning.side)} to win, in about {odds.length:.1f} {_unit(scene)} "
        f"({_method(odds.method, odds.margin)}). Nothing has been changed. To apply it, type: {line}"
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
