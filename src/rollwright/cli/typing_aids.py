"""Completion and history for the prompt."""

from collections.abc import Iterable
from contextlib import suppress

from prompt_toolkit.completion import CompleteEvent, Completer, Completion, PathCompleter
from prompt_toolkit.document import Document
from prompt_toolkit.history import History

from rollwright import limits
from rollwright.errors import StorageError
from rollwright.lines.completion import complete
from rollwright.referee import Referee, Table

_HISTORY_TOPIC = "history"
_LINES_REMEMBERED = 200


class TableCompleter(Completer):
    def __init__(self, table: Table) -> None:
        self.table = table

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        text = document.current_line_before_cursor
        keyword, space, path = text.partition(" ")
        if space and keyword.casefold() in ("chat", "import"):
            return PathCompleter().get_completions(Document(path), complete_event)
        lines = []
        with suppress(StorageError), self.table.held() as held:
            lines = complete(held.state, text)
        return [_completion(text, line) for line in lines]


def _completion(text: str, line: str) -> Completion:
    """Replace only the words that differ, so that the menu shows words and not whole lines."""
    starts = [index + 1 for index, letter in enumerate(text) if letter in " ="]
    start = next((start for start in reversed(starts) if line.startswith(text[:start])), 0)
    return Completion(line[start:], start - len(text))


class TableHistory(History):
    """Kept with the table and not in a file, so that deleting the table leaves none of its words behind."""

    def __init__(self, referee: Referee, table: Table) -> None:
        super().__init__()
        self._notes, self._table_id = referee.notes, table.id
        self._lines: list[str] = self._notes.get(_HISTORY_TOPIC, table.id) or []

    def load_history_strings(self) -> Iterable[str]:
        return reversed(self._lines)

    def append_string(self, string: str) -> None:
        """The prompt offers all that is entered. Pasted chat may hold whispers, so only `remember` keeps a line."""

    def remember(self, line: str) -> None:
        if len(line) <= limits.LINE_LENGTH and self._lines[-1:] != [line]:
            super().append_string(line)

    def store_string(self, string: str) -> None:
        self._lines.append(string)
        # The line itself has been answered, and that answer has told of any trouble with the database.
        with suppress(StorageError):
            # Read afresh, since another program may have added to it or erased it.
            kept = self._notes.get(_HISTORY_TOPIC, self._table_id) or []
            self._notes.put(_HISTORY_TOPIC, self._table_id, [*kept, string][-_LINES_REMEMBERED:], self._table_id)
