"""Each fight as a PRISM model, written as tightly as an expert would: dice are folded into a few chances by hand."""

from collections import Counter
from itertools import product


def _model(variables, commands, win, over):
    lines = ["dtmc", "module fight", *variables, *commands, f"[] {over} -> true;", "endmodule", f'label "win" = {win};']
    return "\n".join(lines)


def _faces(modifier, low=-99, high=99):
    """How many faces of a d20 give a total from `low` to `high`."""
    return sum(low <= face + modifier <= high for face in range(1, 21))


def combat(first_to, attack, defence):
    going, commands = f"ann<{first_to} & bo<{first_to}", []
    for turn, (own, other) in enumerate([("ann", "bo"), ("bo", "ann")]):
        hits = sum(_faces(attack[turn], face + defence[1 - turn] + 1) for face in range(1, 21))
        swap = f"(turn'={1 - turn})"
        results = f"{hits}/400:({own}'={own}+1)&{swap} + {400 - hits}/400:({other}'={other}+1)&{swap}"
        commands.append(f"[] {going} & turn={turn} -> {results};")
    variables = [f"ann:[0..{first_to}];", f"bo:[0..{first_to}];", "turn:[0..1];"]
    return _model(variables, commands, f"ann={first_to}", f"!({going})")


def duel(first_to, edge, hit_points):
    margins = Counter(a + b + edge - c - d for a, b, c, d in product(range(1, 7), repeat=4))
    del margins[0]
    results = []
    for margin, count in margins.items():
        winner, loser = ("ann", "bo") if margin > 0 else ("bo", "ann")
        wound = f"({loser}_hp'=max({loser}_hp-{abs(margin)},0))"
        results.append(f"{count}/{margins.total()}:({winner}'={winner}+1)&{wound}")
    variables = [f"ann:[0..{first_to}];", f"bo:[0..{first_to}];"]
    variables += [f"{who}_hp:[0..{hp}] init {hp};" for who, hp in zip(("ann", "bo"), hit_points, strict=True)]
    going = f"ann<{first_to} & bo<{first_to} & ann_hp>0 & bo_hp>0"
    return _model(variables, [f"[] {going} -> {' + '.join(results)};"], f"ann={first_to} | bo_hp=0", f"!({going})")


def encounter(heroes, hit_points, strength):
    awake = f"({'+'.join(f'(h{index}>0?1:0)' for index in range(len(heroes)))})"
    variables = [f"foe:[0..{hit_points}] init {hit_points};", f"step:[0..{len(heroes)}];"]
    hits, commands, wounds = _faces(strength, 11), [], []
    for index, hero in enumerate(heroes):
        variables.append(f"h{index}:[0..5] init 5;")
        due, onward = f"step={index} & foe>0 & {awake}>0", f"(step'={index + 1})"
        blows = {0: _faces(hero["STR"], high=10), 1: _faces(hero["STR"], 11, 19), 2: _faces(hero["STR"], 20)}
        results = [f"{faces}/20:{onward}&(foe'=max(foe-{harm},0))" for harm, faces in blows.items() if faces]
        commands += [f"[] {due} & h{index}>0 -> {' + '.join(results)};", f"[] {due} & h{index}=0 -> {onward};"]
        defences = {2: _faces(hero["AGI"], high=1), 1: _faces(hero["AGI"], 2, 10), 0: _faces(hero["AGI"], 11)}
        wounds += [
            f"(h{index}>0?{hits * faces}/400/{awake}:0):(step'=0)&(h{index}'=max(h{index}-{harm},0))"
            for harm, faces in defences.items()
            if faces
        ]
    commands.append(f"[] step={len(heroes)} & foe>0 -> {20 - hits}/20:(step'=0) + {' + '.join(wounds)};")
    return _model(variables, commands, "foe=0", f"foe=0 | {awake}=0")
