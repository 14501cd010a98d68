"""The rules of play, written once for the table and for the odds solver.

Nothing here branches on a `Value` or a `Mask` (see `dice.values`): a mask says where each change applies.
docs/architecture.md gives the order in which to read it.
"""
