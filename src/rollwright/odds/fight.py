"""A scene, from where it stands, as a list of steps over the few values that matter to its end."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from rollwright import limits
from rollwright.dice.arithmetic import Value, both
from rollwright.game import flow
from rollwright.game.board import ROUND, Scope, everyone, nowhere, read_debt
from rollwright.game.model.records import Scene
from rollwright.game.play.live_board import LiveBoard
from rollwright.game.turns import OPENING, Turn, current_turn, cycle, shares_die, tie_rule, waits_for_its_phase
from rollwright.game.verdicts import STALEMATE, Finish, exchange_roles, judge_endings
from rollwright.names import identifier
from rollwright.odds.boards import Column, Constants, Lanes
from rollwright.odds.branches import BranchBook
from rollwright.odds.effort import Deadline
from rollwright.odds.steps import FIRST, TIED, Exchange, Rolling, Solo, Step, TurnEnd
from rollwright.odds.tactics import Move, assume_move
from rollwright.rules import scenes
from rollwright.rules.formulas import Effect, Formula


def _keys(formulas: Iterable[Formula | None]) -> set[str]:
    return {name.rpartition(".")[2] for formula in formulas if formula for name in formula.names}


class Fight:
    """`steps[:loop]` finish the present round, and `steps[loop:]` repeat."""

    def __init__(self, scene: Scene, deadline: Deadline) -> None:
        self.scene, self.kind, self.teams = scene, scene.kind, scene.teams
        self.live = LiveBoard(scene.world, scene)
        self.constants = Constants(self.live, deadline)
        self.steps: list[Step] = []
        self.finishes: list[Finish] = []
        self._moves: dict[tuple[str, tuple[str, ...], str | None], Move] = {}
        self._lay_out()
        self.rolling = [step for step in self.steps if isinstance(step, Rolling)]
        self.ending_keys = _keys(ending.when for ending in self.kind.endings) | {*self.live.rules.out_keys}
        writes = list(dict.fromkeys(write for step in self.rolling for write in self._writes(step)))
        writes += [((who, effect.key), effect) for effect in self.kind.on_round for who in scene.present]
        live = self._live_keys([effect for _, effect in writes])
        self.columns = self._choose_columns([column for column, _ in writes], live)
        self.constants.columns = set(self.columns)
        self.book = BranchBook(self.constants, live)
        self.recovers = any(
            e.key in live and e.operator in ("+=", "=") and self._about_health(e.key) for _, e in writes
        )
        self.recovers |= any(self._resets(key) for _, key in self.columns)

    @property
    def deadline(self) -> Deadline:
        return self.constants.deadline

    @property
    def moves(self) -> list[Move]:
        return list(self._moves.values())

    def _move(self, who: str, actions: Sequence[str], target: str | None = None) -> Move:
        key = (who, tuple(actions), target)
        if key not in self._moves:
            self.deadline.check()
            self._moves[key] = assume_move(self.live, self.scene, who, actions, target)
        return self._moves[key]

    def _lay_out(self) -> None:
        scene, now = self.scene, current_turn(self.scene)
        opening = now.key == OPENING
        cycles = [cycle(scene, side) for side in dict.fromkeys(scene.sides.values())] if opening else [cycle(scene)]
        owed = [(due.who, due.debt or "") for due, _ in flow.debts(scene) if due.who not in scene.gone]
        self._debts = self._called_for([s for turn in cycles[0] if not turn.owed for s in self._seated(turn)], owed)
        self._add_follow_ups(self._called_for([], owed))
        if opening:
            self._add_turn(now, underway=True)
        elif scene.done or scene.throws or now != cycles[0][0] or self.steps:
            for turn in cycles[0][cycles[0].index(now) :]:
                self._add_turn(turn, underway=turn == now, last=turn == cycles[0][-1])
        self.loop = len(self.steps)
        if opening:
            self._add(TurnEnd([], []))  # A start that every side's cycle shares.
        for gate, turns in enumerate(cycles):
            start = len(self.steps)
            for turn in turns:
                self._add_turn(turn, last=turn is turns[-1])
            for step in self.steps[start:] if opening else ():
                step.gate = gate

    def _seated(self, turn: Turn, underway: bool = False) -> list[Rolling]:
        scene = self.scene
        done = scene.done if underway else []
        if turn.owed:
            debts = [
                (who, key)
                for who, acts in turn.seats
                for debtor, key in self._debts
                if debtor == who and self._action(key) in acts
            ]
            return [self._debt_step(debt) for debt in debts]
        if not (self.kind.opposed or turn.key == OPENING):
            return [Solo([self._move(who, actions)]) for who, actions in turn.seats if who not in done]
        if all(who in done for who, _ in turn.seats):
            return []
        moves = [self._move(who, actions) for who, actions in turn.seats]
        shared = [who for who, _ in turn.seats if shares_die(scene, who)]
        sides = scene.sides if turn.key == OPENING else None
        thrown = scene.throws if underway else {}
        return [Exchange(moves, self.kind, tie_rule(scene), resting=done, shared=shared, sides=sides, thrown=thrown)]

    def _add_turn(self, turn: Turn, *, underway: bool = False, last: bool = False) -> None:
        start = len(self.steps)
        for step in self._seated(turn, underway):
            self.deadline.check()
            self._add(step, repeats=isinstance(step, Solo) and step.debt is not None)
            if isinstance(step, Exchange) and self._may_reroll(step):
                self._add(replace(step, reroll=True, thrown={}, resting=()), repeats=True)
            self._add_follow_ups(self._called_for([step], []))
        lapsing = [
            (s.moves[0].who, s.debt) for s in self.steps[0 if underway else start :] if isinstance(s, Solo) and s.debt
        ]
        if lapsing or last:
            self._add(TurnEnd(list(dict.fromkeys(lapsing)), self.scene.present, self.kind if last else None))

    def _may_reroll(self, step: Exchange) -> bool:
        people = [move.who for move in step.moves]
        settled = [STALEMATE, scenes.NOBODY, *exchange_roles(self.kind, people), *(people if len(people) == 2 else ())]
        return step.sides is not None or step.tie not in settled

    def _add(self, step: Step, *, repeats: bool = False) -> None:
        step.resume = len(self.steps) + (not repeats)
        self.steps.append(step)

    def _add_follow_ups(self, debts: list[Column]) -> None:
        start = len(self.steps)
        for who, key in debts:
            if not waits_for_its_phase(self.kind, self.scene.sides[who], self._action(key)):
                # One follow-up may call for another, so each goes back to the first of them.
                self.steps.append(replace(self._debt_step((who, key)), resume=start))

    def _action(self, key: str) -> str:
        return (read_debt(self.live.rules, key) or [""])[0] or ""

    def _debt_step(self, debt: Column) -> Solo:
        action, target = read_debt(self.live.rules, debt[1]) or ("", None)
        return Solo([self._move(debt[0], [action], target)], debt[1])

    def _called_for(self, steps: list[Rolling], debts: list[Column]) -> list[Column]:
        """`debts`, with every roll that they or `steps` may call for in turn."""
        found, unread = dict.fromkeys(debts), [*steps, *map(self._debt_step, debts)]
        while unread:
            for debt, effect in self._writes(unread.pop()):
                if effect.operator == "owes" and debt not in found:
                    found[debt] = None
                    unread.append(self._debt_step(debt))
        return list(found)

    def _writes(self, step: Rolling) -> Iterator[tuple[Column, Effect]]:
        for scope, effects in step.reach(self.live):
            for effect in effects:
                for who, _ in scope.roles[effect.role]:
                    yield from (((who, key), effect) for key, _ in scope.written_by(effect, who))

    def _live_keys(self, effects: list[Effect]) -> frozenset[str]:
        """What an ending, a turn or a later roll reads, directly or through an effect."""
        rules = self.live.rules
        live = self.ending_keys | _keys(formula for row in self.kind.outcomes for formula in row.formulas)
        for move in self.moves:
            live |= _keys(move.action.formulas) | {
                n.rpartition(".")[2] for roll in move.action.roll for n in roll.dice.names
            }
            live |= {*map(identifier, rules.members_of(move.stat, ()))} if move.stat else set()
        known = 0
        while known < (known := len(live)):
            live |= _keys(f for e in set(effects) if e.key in live or e.operator == "owes" for f in e.formulas)
            live |= _keys(f for key, s in rules.status_by_key.items() if key in live for f in (s.when, s.until))
        return frozenset(live)

    def _resets(self, key: str) -> bool:
        part = self.live.rules.track_by_key.get(key) or self.live.rules.status_by_key.get(key)
        return part is not None and part.reset == "round"

    def _about_health(self, key: str) -> bool:
        return key in self.live.rules.track_by_key or key in self.live.rules.out_keys

    def _choose_columns(self, written: list[Column], live: frozenset[str]) -> dict[Column, tuple[int, int] | None]:
        """Each with its lowest and highest value, where the rules bound it."""
        rules, constants, present = self.live.rules, self.constants, self.scene.present
        written = [column for column in written if column[1] in live]
        written += [(who, key) for key in sorted(live) if self._resets(key) for who in present]
        columns: dict[Column, tuple[int, int] | None] = dict.fromkeys([*written, *self._debts])
        unsettled = [column for column in written if column[1] in rules.track_by_key]
        constants.columns = set(columns)
        for who in dict.fromkeys(who for who, _ in unsettled):
            # A status that can never begin for this character, and is not set now, needs no column.
            scope = Scope(Lanes(constants, lambda column: np.full(1, constants[column])), {"actor": everyone([who])})
            for key, status in rules.status_by_key.items():
                if key in live and (constants[who, key] or (status.when and not nowhere(scope.holds(status.when)))):
                    columns[who, key] = None
                    constants.columns.add((who, key))
        for who, key in columns:
            if key in rules.status_by_key:
                columns[who, key] = (0, 1)
            elif (track := rules.track_by_key.get(key)) and not track.list:
                top = self.live.profile(who)[f"max_{key}"]
                columns[who, key] = (track.min, top) if top < limits.SHEET_NUMBER else None
        columns |= {ROUND: None} if ROUND[1] in live else {}
        flags = {(move.who, key): 1 for move in self.moves for key, _ in move.boosts}
        flags |= {(m.who, TIED): 0 for s in self.rolling if isinstance(s, Exchange) and s.reroll for m in s.moves}
        constants.update(flags)
        columns |= dict.fromkeys(flags, (0, 1))
        return columns | ({FIRST: (0, len(self.scene.members))} if self.scene.first is None else {})

    def finish_code(self, finish: Finish) -> int:
        """Finishes are numbered on from the steps."""
        if finish not in self.finishes:
            self.finishes.append(finish)
        return len(self.steps) + self.finishes.index(finish)

    def endings(
        self, board: Lanes, changed: Iterable[Column], going: Value, stalemate: Value = 0
    ) -> tuple[Value, Value]:
        """Of the lanes that were `going`: the code of the finish where there is one (else 0), and which go on."""
        found = [] if nowhere(stalemate) else [(Finish(STALEMATE, None), stalemate)]
        if any(key in self.ending_keys for _, key in changed):
            found += judge_endings(board, self.kind, self.teams)
        if not found:
            return 0, going
        code: Value = 0
        for finish, truth in reversed(found):
            code = np.where(truth, self.finish_code(finish), code)
        return both(going, code), both(going, (code == 0) * 1)
