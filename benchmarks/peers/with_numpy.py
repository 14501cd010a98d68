"""One Darkmoon encounter simulated by hand in NumPy, with small columns, tables of faces and no finished fights."""

import numpy as np

_TOTALS = np.arange(1, 21)


def _table(modifier, *thresholds):
    """By face, how many of the thresholds the total reaches."""
    return sum((_TOTALS + modifier >= threshold).astype(np.int8) for threshold in thresholds)


def encounter(heroes, foes, hit_points, strength, fights):
    """The party's chance to win. They fell the foes in order, and each foe picks a standing hero at random."""
    generator = np.random.default_rng()
    blows = [_table(hero["STR"], 11, 20) for hero in heroes]
    wounds = np.array([2 - _table(hero["AGI"], 2, 11) for hero in heroes])
    lands = _table(strength, 11)
    party = np.full((len(heroes), fights), 5, np.int8)
    left, front = np.full(fights, foes, np.int8), np.full(fights, hit_points, np.int8)
    wins = 0
    while size := len(left):

        def faces(size=size):
            return generator.integers(0, 20, size, np.uint8)

        for hp, blow in zip(party, blows, strict=True):
            front -= blow.take(faces()) * ((hp > 0) & (left > 0))
            felled = front <= 0
            left -= felled
            front[felled] = hit_points
        so_far, everyone = np.cumsum(party > 0, axis=0, dtype=np.int8), np.arange(size)
        for foe in range(foes):
            passed_over = (generator.random(size, np.float32) * so_far[-1]).astype(np.int8)
            targets = (so_far <= passed_over).sum(axis=0, dtype=np.int8).astype(np.intp)
            harm = wounds.take(targets * 20 + faces()) * lands.take(faces()) * (left > foe)
            party.reshape(-1)[targets * size + everyone] -= harm
        wins += np.count_nonzero(left == 0)
        going = np.flatnonzero((left > 0) & (party > 0).any(axis=0))
        party, left, front = party.take(going, axis=1), left.take(going), front.take(going)
    return wins / fights
