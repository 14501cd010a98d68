"""Fitting a game's rolls, in order, to the rolls that a table awaits."""

from collections.abc import Sequence
from dataclasses import replace

from rollwright.chat.reader import YOU, GameRoll
from rollwright.chat.rollers import Roller, Rollers
from rollwright.errors import Refusal
from rollwright.game.commands import CHAT, Act
from rollwright.game.handlers.acting import act
from rollwright.game.model.draft import Draft
from rollwright.game.model.records import Character
from rollwright.game.play.attempts import Attempt, prepare
from rollwright.game.play.awaiting import awaited, follow_ups, waiting
from rollwright.game.play.spreading import Spread


class NotAwaited(Refusal):
    def __init__(self, reason: str, who: str) -> None:
        super().__init__(reason)
        self.who = who


class _TooFewDice(Exception):
    pass


class Matcher:
    """Tries each roll on a draft, since one roll decides who is awaited next. The GM rolls in `scene` first."""

    def __init__(self, draft: Draft, rollers: Rollers, scene: str | None) -> None:
        self.draft, self._rollers, self._scene = draft, rollers, scene
        self.acts: list[Act] = []
        self.reasons: dict[int, str] = {}
        """Why each roll was not applied, by the key that it was offered with."""
        self.second_tries: dict[int, str] = {}
        """The character behind each roll that came after their own."""
        self.applied = False
        """Whether any roll that was offered fitted."""
        self._held: dict[str, dict[int, GameRoll]] = {}

    def resume(self, acts: Sequence[Act]) -> None:
        """Start from rolls that were fitted before, but are not yet in the log."""
        for earlier in acts:
            act(self.draft, earlier)
            self.acts.append(earlier)

    def offer(self, key: int, roll: GameRoll, meant: Act | None = None, *, any_range: bool = False) -> None:
        try:
            if not roll.possible:
                raise Refusal(f"No die from {roll.low} to {roll.high} shows {roll.value}.")
            self._apply(key, roll, meant or self._awaited(self._rollers.identify(roll), roll), any_range)
        except NotAwaited as refusal:
            self.reasons[key] = str(refusal)
            if any(done.who == refusal.who for done in self.acts):
                self.reasons[key] = f"A second try: {self.draft.name(refusal.who)} has already rolled."
                self.second_tries[key] = refusal.who
        except Refusal as refusal:
            self.reasons[key] = str(refusal)

    def _awaited(self, roller: Roller, roll: GameRoll) -> Act:
        if roller.who and (own := self._own_roll(Character(self.draft, roller.who))):
            return own
        if roller.who and not roller.is_gm:
            raise NotAwaited(f"No roll is awaited from {self.draft.name(roller.who)}.", roller.who)
        if enemy := self._enemy_roll():
            return enemy
        hint = " If You is a character, add me=NAME, or type: link You to NAME" * (roll.who == YOU)
        raise Refusal(f"The GM's roll, but no enemy is awaited.{hint}")

    def _own_roll(self, character: Character) -> Act | None:
        who, scene = character.id, character.scene
        if self.draft.ask.owes(who) or (awaited(scene, who) if scene else character.debts):
            return Act(who)
        offered = [name for roll in follow_ups(scene, [who]) for name in roll.actions] if scene else []
        return next((Act(who, name) for name in offered if character.sheet.get(name)), None)

    def _enemy_roll(self) -> Act | None:
        draft = self.draft
        if asked := [who for who in draft.ask.waiting if Character(draft, who).npc]:
            return Act(asked[0])
        for scene in sorted(draft.scenes(), key=lambda scene: scene.id != self._scene):
            for enemy in (Character(draft, who) for who in waiting(scene)):
                if enemy.npc:
                    return Act(enemy.id, target=Spread(scene).target_for(enemy.id))
        return None

    def _apply(self, key: int, roll: GameRoll, meant: Act, any_range: bool) -> None:
        attempt = prepare(self.draft, meant)
        if self.acts and (attempt.asked and self.draft.ask.secret) != self.draft.secret:
            raise Refusal("A secret roll and an open one cannot share an entry.")
        dice = "+".join(map(str, attempt.dice))
        rolls = {key: roll}
        if _is_the_sum(attempt, roll):
            if roll.dice == 1:
                self.draft.warn(f"One die from {roll.low} to {roll.high} has other odds than {dice}.")
        else:
            rolls = self._held.get(meant.who, {}) | rolls
            try:
                _check_dice(attempt, list(rolls.values()), any_range)
            except _TooFewDice:
                self._held[meant.who] = rolls
                raise Refusal(f"Only part of {attempt.character.name}'s {dice}. Apply its dice together.") from None
        self.acts.append(act(self.draft, replace(meant, faces=[die.value for die in rolls.values()], source=CHAT)))
        self.applied = True
        self._held.pop(meant.who, None)
        for used in rolls:
            self.reasons.pop(used, None)


def _is_the_sum(attempt: Attempt, roll: GameRoll) -> bool:
    pools = attempt.dice
    count = sum(pool.number for pool in pools)
    ends = sum(pool.number * pool.low for pool in pools), sum(pool.number * pool.high for pool in pools)
    return count > 1 and roll.dice in (1, count) and ends == (roll.low, roll.high)


def _check_dice(attempt: Attempt, rolls: Sequence[GameRoll], any_range: bool) -> None:
    """Roll the attempt from the game's dice, so that rerolls and explosions ask for theirs too."""
    left = list(reversed(rolls))

    def draw(count: int, low: int, high: int) -> list[int]:
        faces = []
        for _ in range(count):
            if not left:
                raise _TooFewDice
            roll = left.pop()
            if (roll.low, roll.high, roll.dice) != (low, high, 1) and not (any_range and low <= roll.value <= high):
                raise Refusal(f"The wrong range: {attempt.character.name} is to roll {low}-{high}.")
            faces.append(roll.value)
        return faces

    attempt.expression.roll(draw, attempt.stance)
