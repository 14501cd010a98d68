"""Whether a roll costs more in a large fight. Both tables play whole rounds in turn, and processor time is compared."""

import statistics
import tempfile
import time
from collections import defaultdict

from benchmarks.odds import party_lines, table_of
from rollwright.referee import GM, Referee
from rollwright.web.live import Viewer, updates_for

SIZES = (6, 60)
_ROUNDS = 7


class Fight:
    def __init__(self, referee, size):
        lines = party_lines(size, f"npc Foe x{size} hp=1000")
        self.table, self.size, self.seconds = table_of(referee, "darkmoon", lines), size, defaultdict(list)
        self.viewer, _ = self.table.admit(GM, "Benchmark")

    def time(self, label, work, *arguments, rolls=1):
        start = time.process_time()
        result = work(*arguments)
        self.seconds[label].append((time.process_time() - start) / rolls)
        return result

    def say(self, line):
        reply = self.table.say(line)
        assert reply["ok"], reply["text"]
        return reply

    def roll_each(self, label, lines):
        for line in lines:
            entry = self.time(label, self.say, line)["entry"]
            self.time("The web board after a roll", updates_for, self.table, [Viewer(self.viewer, entry - 1)])

    def play_two_rounds(self):
        """One a line at a time, and one a phase at a time. Then the first roll is amended, which replays the rest."""
        heroes, first = [f"Hero{index}" for index in range(self.size)], self.say("set party hp=5")["entry"] + 1
        self.roll_each("An attack", [f"{hero} attack rolled 15" for hero in heroes])
        foes = [f"Foe {index + 1} attack {hero} rolled 15" for index, hero in enumerate(heroes)]
        self.roll_each("An enemy's attack", foes)
        self.roll_each("A defence", [f"{hero} rolled 8" for hero in heroes])
        self.time("An amend, for each entry replayed", self.say, f"amend {first} rolled 3", rolls=3 * self.size)
        for line in ("rolls", "enemies attack rolled", "rolls"):
            self.time("A whole phase, for each roll", self.say, line + " 15" * self.size, rolls=self.size)


def main():
    with tempfile.TemporaryDirectory() as folder, Referee(f"sqlite:///{folder}/tables.db") as referee:
        fights = [Fight(referee, size) for size in SIZES]
        for _ in range(_ROUNDS):
            for fight in fights:
                fight.play_two_rounds()
    print("| What | {0} against {0} | {1} against {1} | Ratio |\n|---|--:|--:|--:|".format(*SIZES))
    for label in fights[0].seconds:
        small, large = (statistics.fmean(fight.seconds[label]) * 1000 for fight in fights)
        print(f"| {label} | {small:.2f} ms | {large:.2f} ms | {large / small:.1f}× |")


if __name__ == "__main__":
    main()
