"""The commands that change nothing in the game: where things stand, the odds, the rules, and reminders."""

from dataclasses import replace

from discord.app_commands import Range

from rollwright.discord import bulletins, text
from rollwright.discord.commands.rolls import check_of
from rollwright.discord.posts import Post
from rollwright.discord.seats import Outcome, Reissue, Seat, Visit
from rollwright.discord.slash import command
from rollwright.game import commands as c
from rollwright.game.records import Character
from rollwright.referee import SPECTATOR, Speaker
from rollwright.views.help import help_text
from rollwright.views.readers import View
from rollwright.views.replies import entry_view
from rollwright.views.summaries import character_line

A_DAY = 24
_RECAP_ENTRIES, _RECAP_EMOTE = 8, 200
_GUIDE = """\
**Characters:** /sheet makes or edits one. /play chooses yours for this channel.
**Rolls:** /check, /act for any action, /roll for any dice. Each takes an emote, and can be secret.
**Scenes:** /challenge or /start in any channel, thread or forum post, then press the buttons on the card. \
/undo and /amend correct a mistake.
**Coming back:** /recap says where you were and brings back the card. /remind nudges you. Nobody forfeits by time.
**Items:** /shop, /buy, /use, /give. /status shows a pouch.
**Looking:** /status, /standings, /odds, /rules.
**GM:** /npc, /ask, /enemies, /set, /skip, /item, /import, /web."""


@command("help", "How to play", seated=False, topic="A kind of table line")
def guide(visit: Visit, topic: str = "") -> Outcome:
    if visit.server is None:
        return Post(["Someone who can manage the server first chooses the rules with /setup.", *_GUIDE.splitlines()])
    with visit.seat() as seat:
        lines = text.plain(help_text(seat.state, topic))
    return Post(lines if topic else [*_GUIDE.splitlines(), "", "**/line** takes any table line:", *lines])


@command("rules", "Show the rules card")
def rules(seat: Seat, share: bool = False) -> Outcome:
    from rollwright.views.card import rules_card

    return Post(rules_card(seat.state.rules, seat.state.table.options, "markdown").splitlines(), private=not share)


@command("status", "Sheets, hit points, pouches and scenes", who="Leave out for everyone")
def status(seat: Seat, who: str | None = None, share: bool = False) -> Outcome:
    return seat.ask(c.Status(seat.people(who, fallen=True)), share=share)


@command("standings", "Wins and losses")
def standings(seat: Seat, share: bool = False) -> Outcome:
    return seat.ask(c.Standings(), share=share)


@command("odds", "The odds of this scene, of an action or of dice", slow=True, dice="Such as 2d6+1")
def odds(
    seat: Seat,
    action: str | None = None,
    stat: str | None = None,
    dice: str | None = None,
    character: str | None = None,
    share: bool = False,
) -> Outcome:
    if dice:
        return seat.ask(c.DiceOdds(dice), share=share)
    if not (action or stat):
        scene = Character(seat.state, seat.person(character)).scene_id if character else None
        return seat.ask(c.SceneOdds(scene=scene), share=share)
    who = seat.actor(character)
    act = c.Act(who, action or check_of(Character(seat.state, who).rules), stat=stat)
    return seat.ask(c.ActionOdds(act), share=share)


@command("recap", "Where were we? Also brings back the card")
def recap(seat: Seat) -> Outcome:
    public = replace(seat.speaker, role=SPECTATOR, member=None)
    scene = seat.hearing.meant_scene()
    return Reissue(seat.server, seat.speaker, recap_lines(seat, scene, public, roster=False))


def recap_lines(seat: Seat, scene_id: str | None, speaker: Speaker, *, roster: bool = True) -> list[str]:
    """The last few things that happened in a scene, or at the table, and with `roster` how everyone stands."""
    state, reader = seat.state, speaker.reader(seat.state)
    recent = [e for e in seat.hearing.log.page(scene=scene_id, limit=5 * _RECAP_ENTRIES) if e.voided_by is None]
    views = [entry_view(state, entry, reader) for entry in recent[-_RECAP_ENTRIES:]]
    lines = ["**Where we were**" + (f", as of <t:{int(views[-1]['time'])}:R>" if views else "")]
    for view in views:
        short = {"text": text.clip(view["text"], 2 * _RECAP_EMOTE), "emote": text.clip(view["emote"], _RECAP_EMOTE)}
        lines += bulletins.entry_lines(view | short)
    if roster and (scene := state.running(scene_id)):
        lines += ["", *text.plain("\n".join(character_line(Character(state, who), reader) for who in scene.present))]
    return lines


@command("remind", "Be reminded when a roll has waited for you", hours="After how many hours; 0 is never")
def remind(seat: Seat, hours: Range[int, 0, 720] = A_DAY) -> Outcome:
    span = "an hour" if hours == 1 else f"{hours} hours"
    promise = f"I will remind you once each time a card has waited {span} for you. /remind with 0 hours stops that."

    # It changes when each card is due, so like a roll it must not overlap the posting of a card.
    def change(_: str) -> View:
        seat.server.set_reminder(seat.member, hours, gm=seat.is_gm)
        return {"ok": True, "entry": None, "text": promise if hours else "Your reminders are off.", "warnings": []}

    return seat.move(change)
