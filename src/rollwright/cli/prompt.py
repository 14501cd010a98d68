"""`play` at a keyboard."""

import asyncio
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.application import run_in_terminal
from prompt_toolkit.auto_suggest import AutoSuggestFromHistory
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from rollwright import limits
from rollwright.cli.long_pastes import gather_pastes
from rollwright.cli.output import QUIET, REFUSED, TYPED, WARNING, printable, result_lines, show, show_reply, tell
from rollwright.cli.pasting import reader_for
from rollwright.cli.piped import FAREWELL, is_quit
from rollwright.cli.status_bar import status_bar
from rollwright.cli.typing_aids import TableCompleter, TableHistory
from rollwright.errors import StorageError
from rollwright.referee import Referee, Table
from rollwright.views.guides.help import INDENT, first_lines
from rollwright.views.readers import View
from rollwright.views.shapes import EntryView

_LOOK_EVERY_S = 1
_ENTRIES_RECALLED = 5
_DEFAULT_ADDRESS = "http://127.0.0.1:8000"


class Prompt:
    def __init__(self, referee: Referee, table: Table) -> None:
        self.table, self.notes, self.history = table, referee.notes, TableHistory(referee, table)
        self.bar = self.last_result = self.last_line = ""
        self.for_the_players: str | None = None
        self.seen = 0
        """The latest entry on the screen."""
        self.session: PromptSession[str] = PromptSession(
            [("bold", "> ")],
            history=self.history,
            completer=TableCompleter(table),
            complete_while_typing=False,
            auto_suggest=AutoSuggestFromHistory(),
            bottom_toolbar=lambda: self.bar,
            key_bindings=_keys(table),
            reserve_space_for_menu=5,
        )

    def run(self) -> None:
        gather_pastes(self.session.input)
        self._greet()
        unplayed: str | None = ""
        while unplayed is not None:
            self._refresh_bar()
            try:
                text = self.session.prompt(default=unplayed, pre_run=self._start_watching)
            except (EOFError, KeyboardInterrupt):
                break
            try:
                unplayed = self.answer(text)
            except KeyboardInterrupt:
                unplayed = ""
                tell("Stopped. Type log to see what was saved.", WARNING)
        with suppress(StorageError), self.table.held():
            tell(f'{FAREWELL} Carry on with: rollwright play "{self.table.name}"')

    def _greet(self) -> None:
        with self.table.held() as held:
            state = held.state
            title, self.seen, suggestions = state.rules.name, state.head, first_lines(state)
        system = "" if title in self.table.name else f" ({title})"
        show([], [("bold", self.table.name), ("", f"{system}. Every line is saved as you go.")])
        if self.seen > 1:
            for entry in self.table.log(before=self.seen + 1, limit=_ENTRIES_RECALLED):
                _show_entry(entry)
        if suggestions:
            show([("", "Try:")], *([(TYPED, INDENT + line)] for line in suggestions))
        tell("Tab completes, ↑ recalls, help has examples, copy copies the last result, quit leaves.", QUIET)

    def answer(self, text: str) -> str | None:
        """Play what was entered. Gives the lines to offer again, or None to leave."""
        if len(text) > limits.UPLOAD_BYTES:
            tell(f"A paste holds at most {limits.UPLOAD_BYTES >> 20} MiB. Nothing in it was played.", REFUSED)
            return ""
        if read := reader_for(self.table, text):
            self._show(read())
            return ""
        lines = [line.strip() for line in text.splitlines() if line.strip()]
        for index, line in enumerate(lines):
            if is_quit(line):
                return None
            if line.casefold() in ("copy", "copy secrets"):
                self._copy(secrets=line.casefold() != "copy")
                continue
            if len(lines) > 1:
                show([(QUIET, "> "), (TYPED, line[: limits.GAME_MESSAGE])])
            reply = self.table.say(line)
            self.last_line = line if reply["ok"] else self.last_line
            self._show(reply)
            self.history.remember(line)
            if not reply["ok"] and (left := len(lines) - index - 1):
                # Later lines count on this one, so they wait. A long paste would swamp the prompt.
                rest = "\n".join(lines[index:])
                offered = len(rest) <= limits.LINE_LENGTH
                advice = " Correct it and press Enter, or clear it with Ctrl-C." * offered
                tell(f"Stopped at line {index + 1}, with {left} more unplayed.{advice}", WARNING)
                return rest if offered else ""
        return ""

    def _show(self, reply: View) -> None:
        """A reply, in its place among the entries that other programs have added."""
        news = self._news()
        number = reply.get("entry") or self.seen + 1
        # The entries of one line are committed together, and share their time.
        moment = next((entry["time"] for entry in news if entry["entry"] == number), None)
        for entry in news:
            if entry["entry"] < number:
                _show_entry(entry)
        show_reply(reply)
        if reply["ok"]:
            self.last_result, self.for_the_players = reply["text"], reply.get("message")
        if key := reply.get("key"):
            self._show_invitation(key)
        for entry in news:
            if entry["entry"] > number and entry["time"] != moment:
                _show_entry(entry)

    def _show_invitation(self, key: str) -> None:
        base = _DEFAULT_ADDRESS
        with suppress(StorageError):
            base = self.notes.get("serve", "address") or base
        self.last_result = self.for_the_players = link = f"{base}/t/{self.table.id}#key={key}"
        show([("", "Key:  "), (TYPED, key)], [("", "Link: "), (TYPED, link)])
        tell("Send it privately; it is not shown again. The link works while rollwright serve runs.", QUIET)

    def _copy(self, *, secrets: bool) -> None:
        import pyperclip

        if not self.last_result:
            tell("There is no result to copy yet.", REFUSED)
            return
        if (text := self.last_result if secrets else self.for_the_players or self._as_players_see_it()) is None:
            tell("Players may not see that. To copy it all the same, type: copy secrets", REFUSED)
            return
        try:
            pyperclip.copy(text)
        except pyperclip.PyperclipException:
            tell("This computer has no clipboard that Rollwright can use. Select the text instead.", REFUSED)
        else:
            tell("Copied.", QUIET)

    def _as_players_see_it(self) -> str | None:
        """The last question again, answered as for a spectator."""
        reply = self.table.say(self.last_line, self.table.keeper.for_sharing())
        return reply["text"] if reply["ok"] else None

    def _news(self) -> list[EntryView]:
        news: list[EntryView] = []
        # A failure shows in the status bar, and in the answer to the next line.
        with suppress(StorageError):
            while page := self.table.log(after=self.seen):
                news += page
                self.seen = page[-1]["entry"]
        return news

    def _refresh_bar(self) -> None:
        try:
            with self.table.held() as held:
                self.bar = printable(status_bar(self.table.name, held))
        except StorageError as failure:
            self.bar = printable(str(failure))

    def _start_watching(self) -> None:
        self.session.app.create_background_task(self._watch())

    async def _watch(self) -> None:
        """Show what is played on the web page or in Discord while the prompt waits."""
        while True:
            await asyncio.sleep(_LOOK_EVERY_S)
            if self._has_news():
                await run_in_terminal(self._show_news)

    def _has_news(self) -> bool:
        try:
            with self.table.held() as held:
                return held.state.head > self.seen
        except StorageError:
            return False

    def _show_news(self) -> None:
        for entry in self._news():
            _show_entry(entry)
        self._refresh_bar()


def _show_entry(entry: EntryView) -> None:
    text = "[void] " * entry["voided"] + entry["text"] + (f" “{entry['emote']}”" if entry["emote"] else "")
    show(*result_lines(text, entry["entry"]))


def _keys(table: Table) -> KeyBindings:
    keys = KeyBindings()

    @keys.add("c-c")
    def clear_or_leave(event: KeyPressEvent) -> None:
        if event.current_buffer.text:
            event.current_buffer.reset()
        else:
            event.app.exit(exception=KeyboardInterrupt, style="class:aborting")

    @keys.add(Keys.BracketedPaste)
    def paste(event: KeyPressEvent) -> None:
        text = event.data.replace("\r\n", "\n").replace("\r", "\n")
        # Chat and sheets need no Enter, and the prompt would be slow to draw a long paste.
        if len(text) > limits.LINE_LENGTH or (not event.current_buffer.text and reader_for(table, text)):
            event.app.exit(result=event.current_buffer.text + text)
        else:
            event.current_buffer.insert_text(text.rstrip("\n"))

    return keys
