"""The engine's board as plain columns of numbers and flags. The exact solver and the simulation each store them."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from rollwright import limits
from rollwright.dice.values import Mask, Value, anywhere, both, negate, never, only, select, unless
from rollwright.game.engine.board import NO_ONE, SCENE, Varying, Who, someone
from rollwright.game.engine.follow_ups import OWES
from rollwright.game.engine.moves import Boost, Lead, Move
from rollwright.game.engine.scene_board import SceneBoard
from rollwright.game.play.awaiting import follow_ups
from rollwright.names import identifier
from rollwright.odds.bags import Bag
from rollwright.odds.fight import Fight
from rollwright.odds.pools import Array

DONE, LEAD = "done this turn", "lead roll"
_LEAD_TARGET, _LEAD_BONUS = f"{LEAD} target", f"{LEAD} bonus"


class Chosen(Varying):
    """A character for each case, by position in the posting order."""

    def __init__(self, positions: Array, people: Sequence[str]) -> None:
        self.positions, self.people = positions, people


def is_passing(key: str) -> bool:
    """Whether a column is one of the records that come and go within a round."""
    return key.startswith((DONE, LEAD, OWES))


class Columns(SceneBoard):
    """What does not change in a fight is read from the live board."""

    def __init__(self, fight: Fight) -> None:
        self.fight, self.live = fight, fight.live
        self.rules, self.options, self.lineup = fight.rules, fight.live.options, fight.live.lineup
        self.reopened = False
        """Someone's hindrance has been lifted, so a step that was passed over may now be due."""

    @abstractmethod
    def number(self, who: Who, key: str) -> Value: ...

    @abstractmethod
    def set_number(self, who: Who, key: str, value: Value, where: Mask = True) -> None: ...

    @abstractmethod
    def flag(self, who: Who, key: str) -> Mask: ...

    @abstractmethod
    def set_flag(self, who: Who, key: str, mask: Mask, where: Mask = True) -> None: ...

    def constant(self, who: Who, name: object, value_of: Callable[[str], int]) -> Value:
        """Something about a character that never changes. `name` tells it from other such things."""
        if not isinstance(who, Chosen):
            return value_of(someone(who))
        if (key := (name, *who.people)) not in self.fight.constants:
            values = np.array([value_of(person) for person in self.lineup.members])
            theirs = {int(values[self.lineup.positions[person]]) for person in who.people}
            self.fight.constants[key] = theirs.pop() if len(theirs) == 1 else values
        known = self.fight.constants[key]
        return known if isinstance(known, int) else known.take(who.positions)

    # The rules' values

    def get(self, who: Who, key: str) -> Value:
        if key not in self.fight.followed:
            self.fight.follow(key)
        return self.number(who, key)

    def put(self, who: Who, key: str, value: Value, where: Mask = True) -> None:
        if not never(where) and self.fight.matters(key):
            self.set_number(who, key, value, where)

    def has(self, who: Who, key: str) -> Mask:
        if key not in self.fight.followed:
            self.fight.follow(key)
        return self.flag(who, key)

    def mark(self, who: Who, key: str, mask: Mask, where: Mask = True) -> None:
        if never(where) or not self.fight.matters(key):
            return
        if key in self.rules.hindrances.every and anywhere(both(where, unless(self.flag(who, key), mask))):
            self.recover(who, key)
        self.set_flag(who, key, mask, where)

    def recover(self, who: Who, status: str) -> None:
        self.reopened = True
        self.fight.note_recovery([who] if isinstance(who, str) else who.people, status)

    def change(self, who: Who, key: str, operator: str, amount: Value, where: Mask = True) -> None:
        # Adding to a value reads it, but that alone does not make it matter.
        if not never(where) and self.fight.matters(key):
            super().change(who, key, operator, amount, where)

    def change_list(self, who: Who, key: str, operator: str, amount: Value, where: Mask) -> None:
        # Formulas read only the highest number, so the rest are needed only if one can be taken out.
        numbers = Bag(self, who, key, f"{key} count", keeps_all=key in self.fight.lowered_keys)
        if operator == "=":
            numbers.clear(where)
            numbers.add(amount, both(where, amount != 0))
        elif operator == "+=":
            numbers.add(amount, where)
        else:
            numbers.remove(amount, where)

    def profile(self, who: Who, key: str) -> Value:
        return (
            self.fight.profile(who)[key]
            if isinstance(who, str)
            else self.constant(who, key, lambda person: self.fight.profile(person)[key])
        )

    def own_points(self, who: Who, stat: str) -> Value:
        return self.constant(who, ("points", stat), lambda person: self.live.own_points(person, stat))

    def stat_names(self, who: Who) -> Iterable[str]:
        return self.live.stat_names(who)

    # Who is who

    def at(self, position: Value, people: Sequence[str]) -> Who:
        return self.lineup.members[position] if isinstance(position, int) else Chosen(position, people)

    def position(self, who: Who) -> Value:
        return who.positions if isinstance(who, Chosen) else self.lineup.positions[someone(who)]

    def are_foes(self, who: Who, other: Who) -> Mask:
        if not (sides := self.lineup.side_names):
            return self.position(who) != self.position(other)
        one, another = (
            self.constant(each, "on side", lambda person: sides.index(self.lineup.sides[person]))
            for each in (who, other)
        )
        return one != another

    def is_done(self, who: Who) -> Mask:
        return self.flag(who, DONE)

    def mark_done(self, who: Who, done: Mask = True, where: Mask = True) -> None:
        self.set_flag(who, DONE, done, where)

    # Rolls that were called for

    def _debts(self, who: Who, action: str) -> Bag | None:
        """Their targets, counted back from the end of the posting order so that the earliest is the highest."""
        aimed = self.rules.actions[action].target == "enemy"
        return Bag(self, who, f"{OWES}{action} against", OWES + action) if aimed else None

    def owe(self, who: Who, action: str, against: Who | None, where: Mask) -> None:
        if never(where):
            return
        where = both(where, self.owed(who, action) < limits.SCENE_CHARACTERS)
        if debts := self._debts(who, action):
            debts.add(0 if against is None else len(self.lineup.members) - self.position(against), where)
        else:
            self.set_number(who, OWES + action, self.owed(who, action) + only(where, 1))

    def owed(self, who: Who, action: str) -> Value:
        return self.number(who, OWES + action)

    def owed_against(self, who: Who, action: str) -> Value:
        from_the_end = debts.highest if (debts := self._debts(who, action)) else 0
        return select(from_the_end > 0, len(self.lineup.members) - from_the_end, NO_ONE)

    def pay(self, who: Who, action: str, where: Mask = True) -> None:
        if debts := self._debts(who, action):
            debts.remove(debts.highest, where)
        else:
            self.set_number(who, OWES + action, self.owed(who, action) - only(where, 1))

    def forgive(self, people: Sequence[str], action: str, where: Mask = True) -> None:
        for who in people:
            if debts := self._debts(who, action):
                debts.clear(where)
            else:
                self.set_number(who, OWES + action, 0, where)

    # Rolls that may be followed up

    def may_follow_up(self, who: Who, action: str) -> bool:
        return any(self.live.own_points(who, name) for name in self.rules.follow_ups.get(action, ()))

    def keep_lead(self, lead: Lead, where: Mask = True) -> None:
        move, kinds = lead.move, self.fight.lead_kinds
        amounts = {("actor" if who == move.who else "target", key): added for (who, key), added in lead.amounts.items()}
        if (kind := (move.name, move.stat, tuple(move.inputs.items()), tuple(amounts))) not in kinds:
            kinds.append(kind)
        self.drop_lead(move.who, where)
        self.set_number(move.who, LEAD, kinds.index(kind) + 1, where)
        self.set_number(move.who, _LEAD_BONUS, move.bonus, where)
        self.set_number(move.who, _LEAD_TARGET, 0 if move.target is None else self.position(move.target), where)
        for (role, key), added in amounts.items():
            self.set_number(move.who, f"{LEAD} {role} {key}", added, where)

    def leads(self, who: Who) -> list[tuple[Lead, Mask]]:
        kept, found = self.number(who, LEAD), []
        for number, (name, stat, inputs, changed) in enumerate(self.fight.lead_kinds, 1):
            if anywhere(mask := kept == number):
                action = self.rules.action_for(name, self.lineup.side_of(who))
                target = (
                    None if action.target == "none" else self.at(self.number(who, _LEAD_TARGET), self.lineup.members)
                )
                move = Move(who, name, action, stat, target, dict(inputs), self.number(who, _LEAD_BONUS))
                cast = {"actor": who, "target": target or who}
                amounts = {(cast[role], key): self.number(who, f"{LEAD} {role} {key}") for role, key in changed}
                found.append((Lead(move, amounts), mask))
        return found

    def drop_lead(self, who: Who, where: Mask = True) -> None:
        changed = dict.fromkeys(f"{LEAD} {role} {key}" for kind in self.fight.lead_kinds for role, key in kind[3])
        for key in (LEAD, _LEAD_TARGET, _LEAD_BONUS, *changed):
            self.set_number(who, key, 0, where)

    # Plans and habits

    def plans(self, who: Who) -> Sequence[str]:
        return self.live.plans(who)

    def has_planned_target(self, who: Who, action: str) -> bool:
        return self.live.has_planned_target(who, action)

    def last_target(self, who: Who, action: str) -> Value:
        before = self.live.last_target(who, action)
        if not self.fight.follows_targets:
            return before
        since = self.get(SCENE, f"target of {someone(who)} for {action}")
        return select(since > 0, since - 1, before)

    def remember_target(self, who: Who, action: str, target: Who, where: Mask = True) -> None:
        if self.fight.follows_targets:
            self.put(SCENE, f"target of {someone(who)} for {action}", self.position(target) + 1, where)

    def last_stats(self, who: Who, action: str) -> list[tuple[str, Mask]]:
        if stat := self.fight.settled_stat(someone(who), action):
            return [(stat, True)]
        stats = self.rules.sheet.stats
        # Unless a stat is also a track, the best one is always the same, and need not be remembered.
        if all(identifier(stat) not in self.rules.track_by_key for stat in stats):
            return []
        return [(stat, self.has(who, f"keeps to {stat} for {action}")) for stat in (*stats, *self.rules.sheet.groups)]

    def remember_stat(self, who: Who, action: str, stat: str, where: Mask = True) -> None:
        self.mark(who, f"keeps to {stat} for {action}", True, where)

    def has_used(self, who: Who, action: str, stat: str) -> Mask:
        return self.live.has_used(someone(who), action, stat) or self.has(who, f"used {stat} for {action}")

    def note_used(self, who: Who, action: str, stat: str, where: Mask = True) -> None:
        self.mark(who, f"used {stat} for {action}", True, where)

    # Items

    def boosts(self, who: Who) -> list[tuple[Boost, Mask]]:
        return [
            (boost, boost["lasts"] != "roll" or negate(self.has(who, _spent(boost))))
            for boost in self.fight.boosts(someone(who))
        ]

    def spend(self, who: Who, boost: Boost, where: Mask = True) -> None:
        self.mark(who, _spent(boost), True, where)


def _spent(boost: Boost) -> str:
    """Bonuses for the same stat and actions are all spent by the same roll."""
    return f"has spent bonuses for {boost['stat']} {boost.get('actions')}"


class _Start(Columns):
    """The columns of the one case with which a fight starts."""

    def number(self, who: Who, key: str) -> int:
        return self.fight.at_start(someone(who), key)

    def set_number(self, who: Who, key: str, value: Value, where: Mask = True) -> None:
        if where:
            self.fight.start[someone(who), key] = int(value)

    def flag(self, who: Who, key: str) -> bool:
        return bool(self.number(who, key))

    def set_flag(self, who: Who, key: str, mask: Mask, where: Mask = True) -> None:
        self.set_number(who, key, int(mask), where)


def load_records(fight: Fight) -> None:
    """Copy what the scene is in the middle of into the starting columns."""
    start, live, scene = _Start(fight), fight.live, fight.scene
    lists = [key for key, track in fight.rules.track_by_key.items() if track.list]
    for who in scene.present:
        start.mark_done(who, live.is_done(who))
        for action in fight.rules.owed_actions:
            for against, count in live.debts(who, action):
                for _ in range(count):
                    start.owe(who, action, against if against in live.lineup.positions else None, True)
        for key in lists:
            numbers, fight.start[who, key] = live.held(who, key), 0
            for number in numbers if isinstance(numbers, list) else ():
                start.change_list(who, key, "+=", number, True)
    for roll in follow_ups(scene):
        for lead, _ in live.leads(roll.who):
            if start.may_follow_up(roll.who, lead.move.name):
                start.keep_lead(lead)
