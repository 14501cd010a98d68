"""Runs in Storm's own environment. For each PRISM file named on standard input, prints its answer and best time."""

import json
import math
import sys
import time

import stormpy


def chance_to_win(path):
    program = stormpy.parse_prism_program(path)
    properties = stormpy.parse_properties('P=? [F "win"]', program)
    model = stormpy.build_model(program, properties)
    result = stormpy.model_checking(model, properties[0], only_initial_states=True)
    return float(result[model.initial_states[0]])


for line in sys.stdin:
    best = math.inf
    for _ in range(9):
        start = time.perf_counter()
        chance = chance_to_win(line.strip())
        if (best := min(best, time.perf_counter() - start)) > 1:
            break
    print(json.dumps([chance, best]), flush=True)
