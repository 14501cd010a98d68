"""The engine's board at a real table: its numbers, and the records of turns, debts, habits and items."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from rollwright import limits
from rollwright.dice.values import Mask, Value
from rollwright.game.engine.board import NO_ONE, Who, someone, someone_if_any
from rollwright.game.engine.follow_ups import OWES
from rollwright.game.engine.lineup import Lineup
from rollwright.game.engine.moves import Boost, Lead, Move
from rollwright.game.engine.scene_board import SceneBoard
from rollwright.game.model import facts
from rollwright.game.model.records import Scene, World
from rollwright.game.model.rolls import Debt, StoredLead
from rollwright.game.play.live_numbers import LiveNumbers
from rollwright.names import identifier

_NO_SCENE = Lineup()
# By character and action, the (target, count) pairs in the order in which they are rolled.
Debts = dict[str, dict[str, list[tuple[str, int]]]]


def debt_key(action: str, against: str | None = None) -> str:
    """The name under which a scene counts the rolls of an action that someone owes."""
    return f"{OWES}{identifier(action)} {against or ''}"


def _debts_in(values: Mapping[str, int], lineup: Lineup) -> Debts:
    debts: Debts = {}
    for name, count in values.items():
        who, key = name.split(" ", 1)
        if key.startswith(OWES):
            action, against = key.removeprefix(OWES).split(" ")
            targets = debts.setdefault(who, {}).setdefault(action, [])
            targets.append((against, count))
            if len(targets) > 1:
                targets.sort(key=lambda debt: lineup.positions.get(debt[0], len(lineup.members)))
    return debts


class LiveBoard(LiveNumbers, SceneBoard):
    """Outside a scene its lineup is empty. Records are written at once; only numbers wait for `commit`."""

    def __init__(self, world: World, scene: Scene | None = None) -> None:
        super().__init__(world, scene)
        self.lineup = scene.lineup if scene else _NO_SCENE
        self._debts_for: tuple[object, Debts] = None, {}
        self.previewing = False
        """An unfinished exchange is being shown, which calls for no rolls yet."""

    @cached_property
    def _scene(self) -> Scene:
        assert self.scene, "Turns are taken only in a scene."
        return self.scene

    def at(self, position: Value, people: Sequence[str]) -> str:
        return self.lineup.members[int(position)]

    def position(self, who: Who) -> int:
        return self.lineup.positions.get(someone(who), NO_ONE)

    def are_foes(self, who: Who, other: Who) -> bool:
        if someone(who) in self.lineup and someone(other) in self.lineup:
            return self.lineup.side_of(who) != self.lineup.side_of(other)
        return who != other and not self.character(who).scene

    def is_done(self, who: Who) -> bool:
        return who in self._scene.done

    def mark_done(self, who: Who, done: Mask = True, where: Mask = True) -> None:
        scene = self._scene
        if where and done != self.is_done(who):
            scene.done = [*scene.done, someone(who)] if done else [other for other in scene.done if other != who]

    # Rolls that were called for

    def owe(self, who: Who, action: str, against: Who | None, where: Mask) -> None:
        if self.previewing or not where:
            return
        character, target = self.character(who), someone_if_any(against)
        key, before = debt_key(action, target), 0
        if scene := character.scene:
            before = scene.count(character.id, key)
            scene.set_count(character.id, key, min(before + 1, limits.SCENE_CHARACTERS))
        else:
            character.debts = [*character.debts, Debt(action=action, target=target)][-limits.SCENE_CHARACTERS :]
        self._calls.append(facts.Counter(kind="counter", who=character.id, key=key, before=before, after=before + 1))

    @property
    def all_debts(self) -> Debts:
        if (values := self._scene.values) is not self._debts_for[0]:
            self._debts_for = values, self.world.derived(self._scene.id, _debts_in, values, self.lineup)
        return self._debts_for[1]

    def debts(self, who: Who, action: str) -> Sequence[tuple[str, int]]:
        """(target, count) pairs, the first to be rolled first. The target is empty where there is none."""
        theirs = self.all_debts.get(someone(who))
        return theirs.get(identifier(action), ()) if theirs else ()

    def may_owe(self, people: Sequence[str]) -> Sequence[str]:
        debts = self.all_debts
        return [who for who in people if who in debts] if debts else []

    def owed(self, who: Who, action: str) -> int:
        return sum(count for _, count in self.debts(who, action))

    def owed_against(self, who: Who, action: str) -> int:
        return next((self.position(against) for against, _ in self.debts(who, action)), NO_ONE)

    def pay(self, who: Who, action: str, where: Mask = True) -> None:
        for against, count in self.debts(who, action)[:1] if where else ():
            self._scene.set_count(someone(who), debt_key(action, against), count - 1)

    def forgive(self, people: Sequence[str], action: str, where: Mask = True) -> None:
        for who in people if where and self._scene.values else ():
            for against, _ in self.debts(who, action):
                self._scene.set_count(who, debt_key(action, against), 0)

    # Rolls that may be followed up

    def may_follow_up(self, who: Who, action: str) -> bool:
        return action in self.rules.follow_ups

    def leads(self, who: Who) -> list[tuple[Lead, Mask]]:
        if self.scene is None or (lead := self.scene.lead(someone(who))) is None:
            return []
        action = self.rules.action_for(lead["action"], self.lineup.side_of(who))
        bonus = lead["bonus"] + sum(boost["bonus"] for boost in lead["boosts"])
        move = Move(who, lead["action"], action, lead["stat"], lead["target"], lead["inputs"], bonus, lead["boosts"])
        # Format 1 kept a debt's target in its key.
        amounts: dict[tuple[Who, str], Value] = {
            (other, self._without_target(key)): added for other, key, added in lead["changes"]
        }
        return [(Lead(move, amounts), True)]

    def _without_target(self, key: str) -> str:
        if key.startswith(OWES) and key.removeprefix(OWES) not in self.rules.actions:
            return OWES + self.rules.action_by_word[key.split(" ")[1]]
        return key

    def keep_lead(self, lead: Lead, where: Mask = True) -> None:
        move, scene = lead.move, self._scene
        stored = StoredLead(
            action=move.name,
            turn=scene.rolled_in,
            stat=move.stat,
            target=someone_if_any(move.target),
            inputs=dict(move.inputs),
            bonus=int(move.bonus) - sum(boost["bonus"] for boost in move.boosts),
            boosts=list(move.boosts),
            changes=[[someone(who), key, int(added)] for (who, key), added in lead.amounts.items() if added],
        )
        scene.set_lead(someone(move.who), stored)

    def drop_lead(self, who: Who, where: Mask = True) -> None:
        self._scene.set_lead(someone(who), None)

    # Plans and habits

    def plans(self, who: Who) -> Sequence[str]:
        return self.character(who).plans

    def has_planned_target(self, who: Who, action: str) -> bool:
        return self.character(who).has_planned_target(action)

    def last_target(self, who: Who, action: str) -> int:
        target = self.character(who).target_for(action)
        return self.position(target) if target and target in self.lineup else NO_ONE

    def remember_target(self, who: Who, action: str, target: Who, where: Mask = True) -> None:
        self.character(who).set_target_for(action, someone(target))

    def last_stats(self, who: Who, action: str) -> list[tuple[str, Mask]]:
        return [(stat, True)] if (stat := self.character(who).stat_for(action)) else []

    def remember_stat(self, who: Who, action: str, stat: str, where: Mask = True) -> None:
        self.character(who).set_stat_for(action, stat)

    def has_used(self, who: Who, action: str, stat: str) -> bool:
        return self.scene is not None and stat in self.scene.used.get(f"{who} {action}", ())

    def note_used(self, who: Who, action: str, stat: str, where: Mask = True) -> None:
        if scene := self.scene:
            key = f"{who} {action}"
            scene.used = {**scene.used, key: sorted({*scene.used.get(key, ()), stat})}

    # Items

    def boosts(self, who: Who) -> list[tuple[Boost, Mask]]:
        """An item that is always at work counts once, however many are held."""
        character = self.character(who)
        held = [item for name in character.items if (item := self.world.item(name)).lasts == "always"]
        working = [item for item in held if not character.awaits_approval(item)]
        return [(boost, True) for boost in [*(item.boost for item in working), *character.boosts]]

    def spend(self, who: Who, boost: Boost, where: Mask = True) -> None:
        character = self.character(who)
        if where and boost in (boosts := list(character.boosts)):
            boosts.remove(boost)
            character.boosts = boosts
