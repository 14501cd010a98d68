"""The commands that change nothing in the game: where things stand, the odds, the rules, and reminders."""

from dataclasses import replace

from discord.app_commands import Range

from rollwright.discord import messages, text
from rollwright.discord.commands.rolls import check_of
from rollwright.discord.posts import Post
from rollwright.discord.slash import command
from rollwright.discord.visitors import Outcome, Reissue, Visit, Visitor
from rollwright.game import commands as c
from rollwright.game.model.records import Character
from rollwright.referee import Speaker
from rollwright.views.guides.help import help_text
from rollwright.views.readers import View
from rollwright.views.replies import entry_view
from rollwright.views.table.summaries import character_line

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
    with visit.visitor() as visitor:
        lines = text.plain(help_text(visitor.state, topic))
    return Post(lines if topic else [*_GUIDE.splitlines(), "", "**/line** takes any table line:", *lines])


@command("rules", "Show the rules card")
def rules(visitor: Visitor, share: bool = False) -> Outcome:
    from rollwright.views.guides.card import rules_card

    return Post(
        rules_card(visitor.state.rules, visitor.state.table.options, "markdown").splitlines(), private=not share
    )


@command("status", "Sheets, hit points, pouches and scenes", who="Leave out for everyone")
def status(visitor: Visitor, who: str | None = None, share: bool = False) -> Outcome:
    return visitor.ask(c.Status(visitor.people(who, fallen=True)), share=share)


@command("standings", "Wins and losses")
def standings(visitor: Visitor, share: bool = False) -> Outcome:
    return visitor.ask(c.Standings(), share=share)


@command("odds", "The odds of this scene, of an action or of dice", slow=True, dice="Such as 2d6+1")
def odds(
    visitor: Visitor,
    action: str | None = None,
    stat: str | None = None,
    dice: str | None = None,
    character: str | None = None,
    share: bool = False,
) -> Outcome:
    if dice:
        return visitor.ask(c.DiceOdds(dice), share=share)
    if not (action or stat):
        scene = Character(visitor.state, visitor.person(character)).scene_id if character else None
        return visitor.ask(c.SceneOdds(scene=scene), share=share)
    who = visitor.actor(character)
    act = c.Act(who, action or check_of(Character(visitor.state, who).rules), stat=stat)
    return visitor.ask(c.ActionOdds(act), share=share)


@command("recap", "Where were we? Also brings back the card")
def recap(visitor: Visitor) -> Outcome:
    public = visitor.speaker.for_sharing()
    scene = visitor.held.meant_scene()
    return Reissue(visitor.server, visitor.speaker, recap_lines(visitor, scene, public, roster=False))


def recap_lines(visitor: Visitor, scene_id: str | None, speaker: Speaker, *, roster: bool = True) -> list[str]:
    """The last few things that happened in a scene, or at the table, and with `roster` how everyone stands."""
    state, reader = visitor.state, speaker.reader(visitor.state)
    held, enough = replace(visitor.held, speaker=speaker), 5 * _RECAP_ENTRIES
    entries = held.log.page(scene=scene_id, limit=enough) if scene_id else held.recent(enough)
    recent = [entry for entry in entries if entry.voided_by is None]
    views = [entry_view(state, entry, reader) for entry in recent[-_RECAP_ENTRIES:]]
    lines = ["**Where we were**" + (f", as of <t:{int(views[-1]['time'])}:R>" if views else "")]
    for view in views:
        view["text"] = text.clip(view["text"], 2 * _RECAP_EMOTE)
        view["emote"] = text.clip(view["emote"], _RECAP_EMOTE)
        lines += messages.entry_lines(view)
    if roster and (scene := state.running(scene_id)):
        lines += ["", *text.plain("\n".join(character_line(Character(state, who), reader) for who in scene.present))]
    return lines


@command("remind", "Be reminded when a roll has waited for you", hours="After how many hours; 0 is never")
def remind(visitor: Visitor, hours: Range[int, 0, 720] = A_DAY) -> Outcome:
    span = "an hour" if hours == 1 else f"{hours} hours"
    promise = f"I will remind you once each time a card has waited {span} for you. /remind with 0 hours stops that."

    # It changes when each card is due, so like a roll it must not overlap the posting of a card.
    def change(_: str) -> View:
        visitor.server.set_reminder(visitor.member, hours, gm=visitor.is_gm)
        return {"ok": True, "entry": None, "text": promise if hours else "Your reminders are off.", "warnings": []}

    return visitor.change(change)
