"""The rules of play, written once for the table and for the odds solver.

Nothing here branches on a `Value` or a `Mask` (see `dice.values`): a mask says where each change applies. To read the
engine from the top:

    board, effects          the numbers, and the formulas that read and change them
    moves, rolls            one character's roll, and what it comes to
    legality, tactics       what is allowed, and what a bare roll means
    steps, exchanges,       the ways in which a scene awaits rolls
      follow_ups
    structures, program     a scene compiled into turns of those steps
    turn_ends, endings      when a turn, a round and the scene end
"""
