"""Who may do what, and whose agreement it takes. It goes by what an entry does, never by how its line was spelt."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rollwright.errors import NotAllowed
from rollwright.game import commands as c
from rollwright.game.model.draft import Draft
from rollwright.game.model.entries import HOST, Entry
from rollwright.game.model.facts import people_in
from rollwright.game.model.records import CHARACTER, SCENE, Character
from rollwright.game.model.state import State
from rollwright.referee.speakers import GM, PLAYER, Speaker

ONLY_THE_GM = "Only the GM can do that."
_REFEREE_ROLLS = "At this table the referee rolls the dice: leave out rolled. The option is report_dice."


class Consent(NamedTuple):
    """Who must agree: all of the `members`, or `any_one`. `people` are their characters, by which they are named."""

    people: list[str]
    members: list[str]
    any_one: bool = True


def consent_of(state: State, people: Sequence[str], *, any_one: bool = True) -> Consent:
    return Consent(list(people), sorted({Character(state, who).owner or HOST for who in people}), any_one)


@dataclass
class Permissions:
    """For a speaker who does not rule the table. Each answer is a refusal, the consent needed, or None to go ahead."""

    state: State
    speaker: Speaker

    def __post_init__(self) -> None:
        self._reader, self._has_gm = self.speaker.reader(self.state), self.state.table.has_gm

    def check_refusal(self, draft: Draft, command: c.Command) -> None:
        """The rules have refused a line. If it was not the speaker's to say, their reason could give something away."""
        self._check_parts(draft)
        hidden = self._hidden(draft.read("items"))
        if not draft.parts and (hidden or (self._has_gm and not isinstance(command, c.Start))):
            raise NotAllowed(ONLY_THE_GM if self._has_gm else "That is for whoever plays them.")

    def _check_parts(self, draft: Draft) -> None:
        for who, personal in draft.parts:
            if who and not self._reader.plays(character := Character(self.state, who)):
                if not self._reader.knows(character):
                    raise NotAllowed("That name cannot be used here.")
                if self._has_gm and character.npc:
                    raise NotAllowed(ONLY_THE_GM)
                if self._has_gm or (personal and not draft.forced):
                    raise NotAllowed(f"{character.name} is not your character.")
        if self._has_gm and (draft.forced or (draft.parts and draft.by_fiat)):
            raise NotAllowed(draft.why_fiat or ONLY_THE_GM)

    def consent_for(self, draft: Draft, entry: Entry) -> Consent | None:
        self._check_parts(draft)
        if players := self._challenged(entry):
            others = self._not_mine(players)
            return consent_of(self.state, others, any_one=False) if others else None
        by_fiat = draft.by_fiat or draft.forced or not draft.parts
        typed_in = any(roll["source"] != c.REFEREE for roll in entry.rolls) and not self.state.table.report_dice
        if by_fiat and self._has_gm:
            raise NotAllowed(ONLY_THE_GM)
        if typed_in and self.speaker.role != GM:
            raise NotAllowed(_REFEREE_ROLLS)
        if any(fact.get("created") for fact in entry.facts) and self._hidden(draft.read("sheet")):
            raise NotAllowed("More of those are for whoever plays them to make.")

        # These bend a roll, so someone must agree even if they touch only the speaker's own characters.
        touched = self._touched([entry])
        if _largest_bonus(entry.request.command) > self.state.table.bonus_limit:
            return Consent([], [HOST]) if self._has_gm else self._someone_else(touched)
        if by_fiat and self._any_at_stake(touched):
            return self._someone_else(touched)

        # These are the speaker's own affair, unless they touch another's character.
        for_others = self._not_mine([who for who, _ in draft.parts if who])
        others = self._not_mine(touched) if by_fiat or typed_in or for_others else []
        return consent_of(self.state, others) if others else None

    def check_may_correct(self) -> None:
        if self._has_gm:
            raise NotAllowed(ONLY_THE_GM)

    def consent_to_correct(self, entries: Sequence[Entry], voided: Sequence[Entry]) -> Consent | None:
        touched, author = self._touched([*entries, *voided]), voided[0].member
        by_another = author is not None and self.state.table.seat_of(author) not in self._reader.tokens
        if by_another and not touched:
            touched = [character.id for character in self.state.characters() if character.owner == author]
        vacated = any(Character(self.state, who).vacated for who in touched)
        concerns_others = by_another or vacated or self._not_mine(touched)
        if not (concerns_others or self._any_at_stake(touched) or any(entry.actors for entry in voided)):
            return None
        consent = self._someone_else(touched)
        if consent is None and concerns_others:
            raise NotAllowed("That would change someone else's play, and nobody is left to agree.")
        return consent

    def _any_at_stake(self, people: Sequence[str]) -> bool:
        return any(Character(self.state, who).at_stake for who in people)

    def _challenged(self, entry: Entry) -> list[str]:
        """Those in a scene that the entry starts, if the speaker plays one of them."""
        members = [who for fact in entry.facts if fact["kind"] == "started" for who in fact["members"]]
        return members if len(self._not_mine(members)) < len(members) and not entry.request.force else []

    def _hidden(self, people: Sequence[str]) -> list[str]:
        existing = (Character(self.state, who) for who in people if who in self.state.things)
        return [character.id for character in existing if not self._reader.sees_numbers(character)]

    def _not_mine(self, people: Sequence[str]) -> list[str]:
        return [who for who in people if not self._reader.plays(Character(self.state, who))]

    def _someone_else(self, touched: Sequence[str]) -> Consent | None:
        """Another player who is concerned, or else anyone else at the table. None for a host who is alone."""
        everyone = (character.id for character in self.state.characters() if not character.offstage)
        if others := self._not_mine(touched) or self._not_mine(list(everyone)):
            return consent_of(self.state, others)
        return Consent([], [HOST]) if self.speaker.role == PLAYER else None

    def _touched(self, entries: Sequence[Entry]) -> list[str]:
        """The characters whom entries change or tell of, and everyone in a scene with those."""
        state, subjects = self.state, {subject for entry in entries for subject in entry.written}
        people = {subject for subject in subjects if subject[0] == CHARACTER}
        for entry in entries:
            people.update(who for fact in entry.facts for who in people_in(fact))
            people.update(who for event in entry.events if event.field == "members" for who in event.after or ())
            if isinstance(entry.request.command, c.Emote):
                people.add(entry.request.command.who)
        named = [*(subject for subject in subjects if subject[0] == SCENE), *(entry.scene for entry in entries)]
        scenes = [*map(state.running, named), *(Character(state, who).scene for who in people)]
        for scene in {scene.id: scene for scene in scenes if scene}.values():
            # Those who have left a running scene have no say in it.
            people = people.difference(scene.gone).union(scene.present)
        if any(subject[0] not in (CHARACTER, SCENE) for subject in subjects) and not people:
            return [character.id for character in state.characters() if not character.offstage]
        return [who for who in sorted(people) if who in state.things and not Character(state, who).retired]


def _largest_bonus(command: c.Command) -> int:
    """A penalty counts too, since under some rules the lower roll is the better."""
    acts = command.acts if isinstance(command, c.Batch) else [command]
    return max((abs(act.bonus) for act in acts if isinstance(act, c.Act)), default=0)
