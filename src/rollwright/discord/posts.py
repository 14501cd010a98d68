"""Messages and forms as plain values, which are fitted to Discord's limits as they are sent."""

import io
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import discord
from discord import ButtonStyle, ui

from rollwright import limits
from rollwright.discord import text
from rollwright.errors import Refusal

CHOICES, FORM_FIELDS, FIELD_LENGTH, CARD_LENGTH = 25, 5, 4000, 4096
_MOST_MESSAGES = 3
_SEPARATOR = "|"


def address(route: str, *arguments: object) -> str:
    """A `custom_id`. It holds all that a click needs, so a button outlives the program that posted it."""
    return _SEPARATOR.join(map(str, (route, *arguments)))


def read_address(custom_id: str, splits: int = -1) -> list[str]:
    return custom_id.split(_SEPARATOR, splits)


class Button(NamedTuple):
    label: str
    address: str
    style: ButtonStyle = ButtonStyle.secondary


class Menu(NamedTuple):
    """`choices` are labels by value."""

    label: str
    address: str
    choices: dict[str, str]
    required: bool = True
    chosen: str | None = None

    def select(self) -> ui.Select[Any]:
        options = [
            discord.SelectOption(label=text.clip(label, 100), value=value, default=value == self.chosen)
            for value, label in list(self.choices.items())[:CHOICES]
        ]
        return ui.Select(
            custom_id=self.address,
            placeholder=self.label,
            options=options,
            required=self.required,
            min_values=int(self.required),
        )


class Box(NamedTuple):
    label: str
    address: str
    filled: str = ""
    long: bool = False

    def input(self) -> ui.TextInput[Any]:
        style = discord.TextStyle.paragraph if self.long else discord.TextStyle.short
        return ui.TextInput(custom_id=self.address, default=self.filled or None, style=style, required=False)


@dataclass
class Form:
    title: str
    address: str
    fields: list[Menu | Box]

    def modal(self) -> ui.Modal:
        modal = ui.Modal(title=text.clip(self.title, 45), custom_id=self.address)
        for entry in self.fields:
            control = entry.select() if isinstance(entry, Menu) else entry.input()
            modal.add_item(ui.Label(text=text.clip(entry.label, 45), component=control))
        modal.stop()  # Answers are routed by address, so discord.py need not keep it.
        return modal


@dataclass
class Post:
    """`lines` are markup, so whatever users wrote must come through `text.plain`. Only those in `pings` are pinged."""

    lines: list[str] = field(default_factory=list)
    private: bool = True
    card: discord.Embed | None = None
    controls: list[Button | Menu] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    pings: list[int] = field(default_factory=list)
    role_pings: list[int] = field(default_factory=list)

    def __post_init__(self) -> None:
        if sum(map(len, self.files.values())) > limits.UPLOAD_BYTES:
            raise Refusal("That is more than the 10 MiB that Discord takes. Download it from the web table.")

    def messages(self) -> list[dict[str, Any]]:
        """The arguments for each message. The card, controls and pings go with the last."""
        pages, files = text.pages(self.lines) or [""], dict(self.files)
        if len(pages) > _MOST_MESSAGES:
            pages = [pages[0], "The middle is left out here. The file below has more.", pages[-1]]
            files["rollwright.txt"] = text.unescape("\n".join(self.lines)).encode()[: limits.UPLOAD_BYTES // 2]
        messages: list[dict[str, Any]] = [
            {"content": page, "allowed_mentions": discord.AllowedMentions.none()} for page in pages
        ]
        last = messages[-1]
        last["allowed_mentions"] = discord.AllowedMentions(
            everyone=False,
            users=list(map(discord.Object, self.pings)),
            roles=list(map(discord.Object, self.role_pings)),
            replied_user=False,
        )
        if self.card:
            last["embed"] = self.card
        if self.controls:
            last["view"] = self._view()
        if files:
            last["files"] = [discord.File(io.BytesIO(data), name) for name, data in files.items()]
        return messages

    def _view(self) -> ui.View:
        view = ui.View(timeout=None)
        for control in self.controls:
            if isinstance(control, Menu):
                view.add_item(control.select())
            else:
                label = text.clip(control.label, 80)
                view.add_item(ui.Button(label=label, custom_id=control.address, style=control.style))
        view.stop()  # Clicks are routed by address, so discord.py need not keep it.
        return view


def say(words: str, *, private: bool = True) -> Post:
    return Post(text.plain(words), private)
