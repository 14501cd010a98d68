"""Rolls tried by the real game code, to find totals that have no outcome and formulas that cannot be worked out."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import cast

from rollwright.analysis.checks import legal_sheets
from rollwright.analysis.checks.rows import in_words
from rollwright.analysis.checks.situations import (
    ACTOR,
    OTHER,
    Situation,
    TrialBoard,
    described,
    inputs_for,
    rolls,
    situations,
    stats_for,
)
from rollwright.analysis.checks.spans import FAR, Span
from rollwright.analysis.checks.survey import Budget, Survey
from rollwright.dice import DiceError
from rollwright.dice.syntax import Constant, walk
from rollwright.game.engine.effects import Scope, Term, Throw, played_by
from rollwright.game.engine.exchanges import Entrant, contest
from rollwright.game.engine.moves import Move
from rollwright.game.engine.rolls import Rolled, Verdict, dice_to_roll, judge_roll, read_throw, stance_of
from rollwright.names import identifier, listing
from rollwright.rules.abilities import as_played
from rollwright.rules.actions import Action, Outcome
from rollwright.rules.formulas import Formula, FormulaFault
from rollwright.rules.problems import Place, Problem
from rollwright.rules.references import THROW
from rollwright.rules.scenes import NOBODY, SceneRules
from rollwright.rules.source import values_in

_WORK, _WORK_A_PART = 3_000_000, 400_000
_GAPS_A_TABLE = 5


def gaps_and_faults(survey: Survey) -> Iterable[Problem]:
    actions = [(place, action) for place, action in survey.actions() if survey.can_judge(place)]
    scenes = [
        (("scenes", name), scene)
        for name, scene in survey.rules.scenes.items()
        if not any(map(survey.flaws, [("scenes", name), *(("actions", action) for action in scene.action_names)]))
    ]
    trials = _Trials(survey, min(_WORK // (len(actions) + len(scenes) or 1), _WORK_A_PART))
    if trials.sheets:
        for place, action in actions:
            trials.action(place, as_played(str(place[1]), action, {}))
        for place, scene in scenes:
            trials.scene(place, scene)
    return trials.found.values()


def _size(formulas: Iterable[Formula]) -> int:
    return sum(5 + len(formula.text) // 2 for formula in formulas)


def _numbers(rows: Sequence[Outcome]) -> set[int]:
    nodes = [node for row in rows for formula in row.formulas for node in walk(formula.tree)]
    return {node.value for node in nodes if isinstance(node, Constant) and isinstance(node.value, int)}


def _cast(scene: SceneRules, roles: Iterable[str]) -> dict[str, str]:
    """The two named roles, if the scene has them, with the one whose total a margin starts from first."""
    pairs = [] if scene.turns == "together" else list(zip(roles, (ACTOR, OTHER), strict=True))
    return dict(pairs[::-1] if scene.turns == "against-each" else pairs)


def _try_endings(board: TrialBoard, scene: SceneRules) -> None:
    sides = {identifier(side): played_by(who) for side, who in zip(scene.sides, (ACTOR, OTHER), strict=False)}
    for winner, loser in ((ACTOR, OTHER), (OTHER, ACTOR)):
        scope = Scope(board, {**sides, "winner": played_by(winner), "loser": played_by(loser)})
        for ending in scene.endings:
            scope.holds(ending.when)


class _Trials:
    def __init__(self, survey: Survey, share: int) -> None:
        self.survey, self.rules, self.share = survey, survey.rules, share
        self.sheets = legal_sheets.samples(survey)
        self.found: dict[object, Problem] = {}
        self.budget = Budget(share)
        rules, sheet = self.rules, self.rules.sheet
        statuses = [formula for s in rules.statuses.values() for formula in (s.when, s.until) if formula]
        tracks = [formula for t in rules.tracks.values() for formula in (t.max, t.start) if formula]
        self.settling = 2 * _size(statuses)
        self.setup = 200 + 10 * len(sheet.stats) + self.settling + 2 * _size([*tracks, *sheet.derived.values()])
        self.setup += 20 * len(rules.tracks) + 2 * _size(rule.require for rule in sheet.build if rule.require)
        self.staged = rules.actions.keys() - set(rules.owed_actions)
        self.texts = [pair for pair in values_in(survey.reading.document) if isinstance(pair[1], str)]

    def boards(self, scene_name: str | None) -> Iterator[TrialBoard]:
        """Positions in that scene, or outside any."""
        self.budget, scene = Budget(self.share), self.rules.scenes.get(scene_name or "")
        work = self.setup + (2 * _size(f for effect in scene.on_start for f in effect.formulas) if scene else 0)
        for situation in situations(self.survey.settings(scene), self.sheets):
            if not self.budget.spend(work):
                return
            if board := self.board(situation):
                if scene:
                    with self.watching(("scenes", scene_name or ""), board, (), {}):
                        board.begin(scene)
                if board.can_respond(ACTOR) and board.can_respond(OTHER):
                    yield board

    def home_of(self, action: str) -> str | None:
        """The scene that sets the stage for an action, unless it can be rolled without one."""
        sound = {name: scene for name, scene in self.rules.scenes.items() if not self.survey.flaws(("scenes", name))}
        homes = [name for name, scene in sound.items() if action in scene.action_names] or list(sound)
        return homes[0] if homes and self.rules.freedom(action) == "never" else None

    def board(self, situation: Situation) -> TrialBoard | None:
        try:
            board = TrialBoard(self.rules, situation)
            values = {**board.options, **board.profiles[ACTOR]}
            for rule in self.rules.sheet.build:
                if rule.require and not rule.require.evaluate(values):
                    return None
        except DiceError as error:
            sheet = situation.sheets[ACTOR if situation.sheets[OTHER] is self.sheets[0] else OTHER]
            read = error.text.casefold() if isinstance(error, FormulaFault) else ""
            self.fault(("sheet",), error, [f"{name} = {n}" for name, n in sheet.items() if name.casefold() in read])
            return None
        return board

    @contextmanager
    def watching(
        self, place: Place, board: TrialBoard, names: Iterable[str], values: dict[str, Term]
    ) -> Iterator[None]:
        try:
            yield
        except DiceError as error:
            board.restart()
            self.fault(
                place, error, described(board, error.names if isinstance(error, FormulaFault) else names, values)
            )

    def fault(self, place: Place, error: DiceError, facts: list[str]) -> None:
        when = f"With {listing(facts)}, " if facts else "For some legal sheets or rolls, "
        if isinstance(error, FormulaFault):
            written = [at for at, text in self.texts if text == error.text]
            place = next((at for at in written if at[:2] == place[:2]), written[0] if written else place)
            subject, cause = f'"{error.text[:80]}" cannot be worked out', str(error.cause)
        else:
            place, subject, cause = (*place, "roll"), "this cannot be rolled", str(error)
        fix = "Set a min or max that rules it out, or guard it with max(1, ...) or min(...)."
        if "zero" in cause:
            fix = "Divide by max(1, ...), or set a min that rules it out. if() works out both of its answers."
        self.found.setdefault(place, Problem(place, f"{when}{subject}. {cause} {fix}"))

    def stances(self, place: Place, board: TrialBoard, who: str, action: Action) -> Iterator[tuple[Move, Scope]]:
        other = OTHER if who == ACTOR else ACTOR
        for stat in stats_for(action, board.situation.sheets[who]):
            board.restart()
            allowed = None
            with self.watching(place, board, (), {}):
                move = Move(who, str(place[1]), action, stat, other, inputs_for(action, board.situation.shift))
                stance = stance_of(board, move)
                if not any(stance.holds(caution.when) for caution in action.refuse):
                    for caution in action.warn:
                        stance.holds(caution.when)
                    allowed = move, stance
            if allowed:
                yield allowed

    def throws(self, stance: Scope, move: Move, offsets: Iterable[int] = ()) -> Iterator[Throw]:
        action, expression = move.action, dice_to_roll(stance, move)[0][0]
        base = action.difficulty.evaluate(stance) if action.difficulty and action.reads == "margin" else 0
        ends = [end for row in action.outcomes for end in (row.low, row.high) if end]
        known = [end.evaluate(stance) for end in ends if end.names.isdisjoint((*THROW, "margin"))]
        aims = [int(base + number) for number in {*known, *_numbers(action.outcomes)}]
        work = 30 + _size(action.formulas) + len(expression.text)
        for roll in rolls(expression, stance, aims, offsets):
            if not self.budget.spend(work * (1 + len(roll.faces) // 20)):
                return
            yield read_throw(stance, move, roll.total, roll.natural, [(face, 1) for face in roll.dice])

    def action(self, place: Place, action: Action) -> None:
        tried, whole = set[object](), not self.survey.flaws(place)
        deciding = set[str]().union(*(f.names for f in action.formulas), *(c.dice.names for c in action.roll))
        read = sorted((action.names if whole else deciding) - {*THROW, "margin"})
        effects = self.settling + _size(formula for effect in action.all_effects for formula in effect.formulas)
        # A counter that another roll fills in, as for a defence against the attack's total, has no value to try.
        if self.rules.counter_keys & {name.rpartition(".")[2] for name in read} and place[1] not in self.staged:
            return
        for board in self.boards(self.home_of(str(place[1]))):
            for move, stance in self.stances(place, board, ACTOR, action):
                if not self.budget.spend(5 * len(read)) or (key := tuple(stance[name] for name in read)) in tried:
                    continue
                tried.add(key)
                with self.watching(place, board, action.roll[-1].dice.names, stance.values):
                    for throw in self.throws(stance, move):
                        verdict = judge_roll(stance, Rolled(move, throw))
                        self.look_for_gap(place, action.outcomes, action.reads, verdict, board, deciding)
                        if whole and self.budget.spend(effects * (1 + len(throw.dice) // 20)):
                            verdict.enact()
                            board.restart()

    def scene(self, place: Place, scene: SceneRules) -> None:
        roles = self.survey.roles(scene) if scene.opposed else {}
        formulas = [*scene.exchange_formulas, *(ending.when for ending in scene.endings)]
        work, tried = 100 + self.settling + 2 * _size(formulas), set[object]()
        for board in self.boards(str(place[1])):
            with self.watching(place, board, (), {}):
                _try_endings(board, scene)
            for throws in self.pairs(scene, roles, board, tried) if roles else ():
                if not self.budget.spend(work * (1 + sum(len(throw.dice) for throw in throws.values()) // 20)):
                    return
                board.restart()
                with self.watching(place, board, (), {}):
                    tie = str(board.situation.settings.get("tie", scene.tie) or NOBODY)
                    entrants = {who: Entrant(throw, True) for who, throw in throws.items()}
                    compared = contest(board, scene, tie, entrants, dict.fromkeys(throws, True), _cast(scene, roles))
                    if (verdict := compared.verdict) and not (compared.stalemate or any(compared.again.values())):
                        self.look_for_gap(place, scene.outcomes, "margin", verdict, board, ())
                        verdict.enact()
                        _try_endings(board, scene)

    def pairs(
        self, scene: SceneRules, roles: dict[str, list[str]], board: TrialBoard, tried: set[object]
    ) -> Iterator[dict[str, Throw]]:
        """Each role's rolls against the other's lowest and highest, and against its like."""
        sides: list[list[Throw]] = []
        for who, (role, names) in zip((ACTOR, OTHER), roles.items(), strict=True):
            name = names[board.situation.shift % len(names)]
            action, place = self.rules.action_for(name, role), ("actions", name)
            sides.append([])
            for move, stance in self.stances(place, board, who, action):
                with self.watching(place, board, action.roll[-1].dice.names, stance.values):
                    sides[-1] += self.throws(stance, move, _numbers(scene.outcomes))
        first, second = (sorted(side, key=lambda throw: int(throw.total)) for side in sides)
        if not (first and second):
            return
        keys = sorted({name.partition(".")[2] for f in scene.exchange_formulas for name in f.names} - {"", *THROW})
        state = (*board.options.values(), *(board.read(who, key) for who in (ACTOR, OTHER) for key in keys))
        pairs = [(one, other) for one in first for other in (second[0], second[-1])]
        pairs += [(one, other) for other in second for one in (first[0], first[-1])]
        for one, other in [*pairs, *zip(first, second, strict=False)]:
            if (key := (state, one.face, other.face, one.total - other.total)) not in tried:
                tried.add(key)
                yield {ACTOR: one, OTHER: other}

    def look_for_gap(
        self,
        place: Place,
        rows: Sequence[Outcome],
        reads: str,
        verdict: Verdict,
        board: TrialBoard,
        names: Iterable[str],
    ) -> None:
        if not rows or any(verdict.rows):
            return
        scope, where = verdict.scope, self.survey.rows_place(place)
        number = cast(int, scope.values[reads])
        plain = [(index, row) for index, row in enumerate(rows) if not row.when]
        below = max(
            ((n, i) for i, row in plain if row.high and (n := int(row.high.evaluate(scope))) < number), default=None
        )
        above = min(
            ((n, i) for i, row in plain if row.low and (n := int(row.low.evaluate(scope))) > number), default=None
        )
        key = (where, below and below[1], above and above[1])
        if key in self.found or sum(problem.place[:-1] == where for problem in self.found.values()) >= _GAPS_A_TABLE:
            return
        gap = Span(below[0] + 1 if below else -FAR, above[0] - 1 if above else FAR)
        if len(plain) < len(rows) and not (below and above):
            gap = Span(number, number)
        if below and above:
            fix = f'Stretch "{rows[below[1]].name}" up to {gap.high}, or "{rows[above[1]].name}" down to {gap.low}.'
        elif len(plain) < len(rows) or not (nearest := below or above):
            fix = 'Add a row for it, or end the list with one that takes the rest: { name = "nothing" }.'
        else:
            end, rest = ("to", "above") if below else ("from", "below")
            fix = f'Add a row for it, or remove the {end} of "{rows[nearest[1]].name}" so that it takes all {rest}.'
        facts = described(board, names, scope.values)
        telling = any(not fact.endswith(" = 0") for fact in facts)
        proof = f", and {number} can come up{' with ' * bool(facts)}{listing(facts)}" * (telling or not gap.fixed)
        row = above or below
        message = f"A {reads} of {in_words(gap)} has no outcome{proof}. {fix}"
        self.found[key] = Problem((*where, row[1]) if row else where, message)
