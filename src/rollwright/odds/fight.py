"""A scene as the solver takes it: where it stands, and what has been learnt about which values matter."""

from collections.abc import Iterable, Sequence
from functools import cache, cached_property

import numpy as np

from rollwright.dice.values import Value
from rollwright.game.engine.board import SCENE
from rollwright.game.engine.exchanges import STALEMATE
from rollwright.game.engine.moves import NO_STAT
from rollwright.game.engine.tactics import Due, assumed_stat, usual_stats
from rollwright.game.model.records import Scene
from rollwright.game.play.live_board import LiveBoard
from rollwright.odds.effort import Deadline
from rollwright.odds.pools import Array
from rollwright.rules.formulas import keys_read

# One value of one character, or of the scene. In the solver's arrays it has an element for each case.
Column = tuple[str, str]
# What tells one roll that may be followed up from another: its action, stat, inputs, and the (role, key) it changed.
LeadKind = tuple[str, str | None, tuple[tuple[str, int], ...], tuple[tuple[str, str], ...]]


class StartAgain(Exception):
    """Something that was being left out has turned out to matter."""


class Fight:
    """A value is followed only once something has read it. Wounds that no roll reads would multiply the positions."""

    def __init__(self, scene: Scene, deadline: Deadline) -> None:
        self.scene, self.program, self.rules, self.deadline = scene, scene.program, scene.rules, deadline
        self.live = LiveBoard(scene.world, scene).before_exchange()
        self.start: dict[Column, int] = {}
        self.followed = {*self.program.ending_keys, *self.rules.hindrances.every, STALEMATE}
        self.followed |= self._behind_statuses(self.followed)
        self._left_out: set[str] = set()
        self.follows_targets = False
        """A remembered target differs from the first one standing only if an enemy can get up again."""
        self.formulas_can_fail = False
        """One has divided by zero or the like, so each must be worked out only where it applies."""
        self.picks_at_random = False
        self.got_up: set[str] = set()
        self.lead_kinds: list[LeadKind] = []
        self.guesses: dict[tuple[str, str], str] = {}
        """By character and action, the stat assumed where none has been chosen and the rules have no default."""
        self.constants: dict[object, Value] = {}
        self.profile = cache(self.live.whole_profile)
        self.boosts = cache(lambda who: [boost for boost, _ in self.live.boosts(who)])
        self._alike: dict[object, list[tuple[list[str], Array | None]]] = {}
        self._stats: dict[tuple[str, str], str | None] = {}

    @cached_property
    def lowered_keys(self) -> set[str]:
        return {effect.key for effect in self.rules.effects_in(self.scene.kind) if effect.operator == "-="}

    def _behind_statuses(self, keys: Iterable[str]) -> set[str]:
        statuses = [self.rules.status_by_key[key] for key in keys if key in self.rules.status_by_key]
        return keys_read(formula for status in statuses for formula in (status.when, status.until))

    def at_start(self, who: str, key: str) -> int:
        """The solver's own records start at 0, unless they have been put in `start`."""
        value = self.start.get((who, key))
        if value is None:
            rules = self.rules
            known = who == SCENE or key in rules.track_by_key or key in rules.status_by_key or key in rules.counter_keys
            value = self.start[who, key] = self.live.get(who, key) if known else 0
        return value

    def follow(self, key: str) -> None:
        self.followed.add(key)
        if key in self._left_out:
            self._left_out.clear()
            raise StartAgain

    def matters(self, key: str) -> bool:
        """Whether a change to this value must be kept."""
        if key not in self.followed:
            self._left_out.add(key)
        return key in self.followed

    def note_recovery(self, people: Iterable[str], status: str) -> None:
        hindrances = self.rules.hindrances
        before = bool(self.got_up), self.follows_targets
        if status in hindrances.beaten:
            self.got_up.update(people)
        self.follows_targets |= status in hindrances.untargetable
        if before != (bool(self.got_up), self.follows_targets):
            raise StartAgain

    def settled_stat(self, who: str, name: str) -> str | None:
        """The stat that a character has already settled on for an action, or is assumed to choose."""
        if (who, name) not in self._stats:
            live = self.live
            action = self.rules.action_for(name, live.lineup.side_of(who))
            stat = live.character(who).stat_for(name)
            if not usual_stats(live, who, name, action):
                stat = self.guesses[who, name] = assumed_stat(live, who, name) or NO_STAT
            self._stats[who, name] = stat
        return self._stats[who, name]

    def alike(self, people: Sequence[str], due: Due) -> list[tuple[list[str], Array | None]]:
        """Groups that differ only in their numbers when they make this roll.

        Each comes with who is in it by position, or with None if it is the only group.
        """
        if (key := (due.target is None, *people, *due.actions)) not in self._alike:
            groups: dict[str, list[str]] = {}
            for who in people:
                groups.setdefault(repr([self._habits(who, name, due) for name in due.actions]), []).append(who)
            masks = [np.isin(self.scene.members, group) if len(groups) > 1 else None for group in groups.values()]
            self._alike[key] = list(zip(groups.values(), masks, strict=True))
        return self._alike[key]

    def _habits(self, who: str, name: str, due: Due) -> object:
        live, rules = self.live, self.rules
        action = rules.action_for(name, live.lineup.side_of(who))
        return (
            who if action.target != "none" and (action.target != "enemy" or due.target is None) else None,
            live.lineup.side_of(who) if live.lineup.side_names else None,
            self.settled_stat(who, name),
            [live.scene and live.scene.used.get(f"{who} {other}") for other in action.different_stat_from],
            rules.own_stats(live.stat_names(who)) if rules.sheet.groups else None,
            self.boosts(who),
            [live.own_points(who, follower) for follower in rules.follow_ups.get(name, ())],
        )
