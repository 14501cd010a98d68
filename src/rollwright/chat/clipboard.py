"""Watching the clipboard for copied rolls."""

from collections.abc import Callable

from rollwright import limits
from rollwright.chat.reader import ChatReader, GameRoll


class ClipboardWatcher:
    """It holds a hash of what was last copied, to notice a change, and nothing else of it."""

    def __init__(self, read: Callable[[], str], write: Callable[[str], None]) -> None:
        self.reader, self._read, self._write = ChatReader(), read, write
        # What was copied before the watch began was not meant for it.
        self._last = hash(read())

    def poll(self) -> list[GameRoll]:
        text = self._read()
        changed, self._last = hash(text) != self._last, hash(text)
        return self.reader.feed(text + "\n") if changed and len(text) <= limits.UPLOAD_BYTES else []

    def answer(self, text: str) -> None:
        """Put text on the clipboard, unless the user has copied something else in the meantime."""
        if hash(self._read()) == self._last:
            self._write(text)
            self._last = hash(text)
