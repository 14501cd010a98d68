"""Each fight as icepool's users would write it. Each function gives the first side's chance to win."""

import icepool


def die(sides):
    """Never `icepool.d`, which caches."""
    return icepool.Die(range(1, sides + 1))


def combat(first_to, attack, defence):
    lands = [die(20) + attack[turn] > die(20) + defence[1 - turn] for turn in (0, 1)]

    def exchange(ann, bo, turn):
        if max(ann, bo) >= first_to:
            return ann, bo, turn
        return lands[turn].map(lambda hit: (ann + (hit != turn), bo + (hit == turn), 1 - turn))

    end = icepool.Die([(0, 0, 0)]).map(exchange, star=True, repeat=2 * first_to - 1)
    return float(end.map(lambda ann, bo, turn: ann > bo, star=True).probability(True))


def duel(first_to, edge, hit_points):
    margins = (2 @ die(6) + edge - 2 @ die(6)).reroll([0], depth="inf")

    def exchange(state, margin):
        ann, bo, ann_hp, bo_hp = state
        if max(ann, bo) >= first_to or 0 in (ann_hp, bo_hp):
            return state
        return (
            (ann + 1, bo, ann_hp, max(bo_hp - margin, 0))
            if margin > 0
            else (ann, bo + 1, max(ann_hp + margin, 0), bo_hp)
        )

    end = icepool.Die([(0, 0, *hit_points)]).map(exchange, margins, repeat=2 * first_to - 1)
    return float(end.map(lambda ann, bo, ann_hp, bo_hp: bo_hp == 0 or ann >= first_to, star=True).probability(True))


def encounter(heroes, hit_points, strength):
    blows = [(die(20) + hero["STR"]).map(lambda total: 2 if total >= 20 else int(total >= 11)) for hero in heroes]
    wounds = [(die(20) + hero["AGI"]).map(lambda total: 2 if total <= 1 else int(total <= 10)) for hero in heroes]
    harm = [(die(20) + strength >= 11).if_else(wound, 0) for wound in wounds]

    def one_round(foe, *party):
        awake = [index for index, hp in enumerate(party) if hp]
        if not foe or not awake:
            return foe, *party

        def strike_back(dealt):
            if dealt >= foe:
                return 0, *party
            hurt = [
                harm[i].map(lambda n, i=i: (foe - dealt, *party[:i], max(party[i] - n, 0), *party[i + 1 :]))
                for i in awake
            ]
            return icepool.Die(hurt)

        return sum(blows[index] for index in awake).map(strike_back)

    end = icepool.Die([(hit_points, *[5] * len(heroes))]).map(one_round, star=True, repeat="inf")
    return float(end.map(lambda foe, *party: foe == 0, star=True).probability(True))
