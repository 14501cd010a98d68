"""Turning plain functions into slash commands. An option's name decides its description and its autocomplete."""

import asyncio
import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import discord
from discord import app_commands

from rollwright.discord.interactions import Interactions
from rollwright.discord.suggestions import SUGGESTED, suggest
from rollwright.discord.visitors import Outcome, Visit
from rollwright.errors import Refusal

Handler = TypeVar("Handler", bound=Callable[..., Outcome])
_DESCRIPTIONS = {
    "action": "One of your rules' actions",
    "against": "The other side, with commas",
    "bonus": "Added to the roll",
    "character": "If not your active one",
    "count": "How many",
    "emote": "Your words, shown with the roll",
    "entry": "The # shown after a roll",
    "inputs": "Numbers it takes, as KEY=VALUE",
    "item": "The item",
    "options": "As KEY=VALUE; /rules lists them",
    "rolled": "Dice that you rolled yourself",
    "scene": "The kind of scene",
    "secret": "For you and the GM only",
    "share": "Show it to everyone",
    "stat": "What to roll with",
    "target": "Whom it is aimed at",
    "values": "As KEY=VALUE KEY=VALUE",
    "who": "Names, with commas",
}


@dataclass(frozen=True)
class Slash:
    name: str
    about: str
    handler: Callable[..., Outcome]
    described: dict[str, str]
    seated: bool
    slow: bool
    admin: bool

    def build(self, interactions: Interactions) -> app_commands.Command[Any, ..., None]:
        # With `wraps`, discord.py reads the options from the handler's own signature.
        @functools.wraps(self.handler)
        async def callback(interaction: discord.Interaction, /, **options: Any) -> None:
            def handle(visit: Visit) -> Outcome:
                if not self.seated:
                    return self.handler(visit, **options)
                with visit.visitor() as visitor:
                    return self.handler(visitor, **options)

            privately = not options.get("share") if self.slow else None
            await interactions.serve(interaction, handle, defer_privately=privately, emote=options.get("emote"))

        built: app_commands.Command[Any, ..., None] = app_commands.Command(
            name=self.name, description=self.about, callback=callback
        )
        options = list(inspect.signature(self.handler).parameters)[1:]
        app_commands.describe(**{name: (_DESCRIPTIONS | self.described)[name] for name in options})(built)
        for name in SUGGESTED.intersection(options):
            built.autocomplete(name)(_completer(interactions, name))
        if self.admin:
            built.default_permissions = discord.Permissions(manage_guild=True)
        return built


COMMANDS: list[Slash] = []


def command(
    title: str, about: str, /, *, seated: bool = True, slow: bool = False, admin: bool = False, **described: str
) -> Callable[[Handler], Handler]:
    """The handler takes a Seat, or a Visit if it is not `seated`. A `slow` one is deferred before it starts."""

    def register(handler: Handler) -> Handler:
        COMMANDS.append(Slash(title, about, handler, described, seated, slow, admin))
        return handler

    return register


def _completer(interactions: Interactions, option: str) -> Any:
    async def choices(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        filled = dict(iter(interaction.namespace))
        try:
            found = await asyncio.to_thread(suggest, interactions.visit(interaction), option, typed, filled)
        except Refusal:
            return []
        return [app_commands.Choice(name=label, value=value) for value, label in found.items()]

    return choices
