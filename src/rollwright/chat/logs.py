"""Game logs on disk: read whole in constant memory, or followed as they grow."""

import codecs
import gzip
import os
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path

from rollwright.chat.patterns import Pattern
from rollwright.chat.reader import LONGEST_LINE, PIECE, ChatReader, GameRoll
from rollwright.errors import Refusal

# Enough bytes to hold any line that could be a roll.
_OVERLAP = 8 * LONGEST_LINE


def unreadable(path: Path, error: Exception) -> Refusal:
    return Refusal(f"Cannot read {path}: {str(getattr(error, 'strerror', None) or error).rstrip('.')}.")


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    try:
        "".encode(encoding)  # Refuses codecs that are not for text, such as zip.
        decoder = codecs.getincrementaldecoder(encoding)
    except (LookupError, ValueError):
        raise Refusal(f'There is no encoding "{encoding[:40]}". Try utf-8, cp1252 or cp1251.') from None
    return decoder("surrogateescape" if codecs.lookup(encoding).name.startswith("utf-8") else "replace")


def read_log(path: Path, taught: Iterable[Pattern] = (), encoding: str | None = None) -> Iterator[GameRoll]:
    import chardet

    reader = ChatReader(taught)
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            piece = file.read(PIECE)
            # Only the mark that an editor may have saved is read: one stray byte must not change a whole log.
            marked = chardet.detect(piece[:4], include_encodings=["utf-8", "utf-16"], no_match_encoding="utf-8")
            decoder = _decoder(encoding or marked["encoding"] or "utf-8")
            while piece:
                yield from reader.feed(decoder.decode(piece))
                piece = file.read(PIECE)
    except (OSError, EOFError, ValueError, zlib.error) as error:
        raise unreadable(path, error) from None
    yield from reader.finish()


class Follower:
    """Starts at the end. Each `poll` opens the log and closes it again, so that the game can always replace it."""

    def __init__(self, path: Path, encoding: str | None = None) -> None:
        self.path, self.reader, self._decoder = path, ChatReader(), _decoder(encoding or "utf-8")
        try:
            with path.open("rb") as file:
                size = file.seek(0, os.SEEK_END)
        except OSError as error:
            raise unreadable(path, error) from None
        # Reading a little way back keeps the start of a half-written line, which may show it to be speech.
        self._position, self._last_read = max(size - _OVERLAP, 0), b""
        self.poll()

    def poll(self) -> list[GameRoll]:
        """The next rolls written, if any."""
        rolls: list[GameRoll] = []
        try:
            with self.path.open("rb") as file:
                file.seek(self._position - len(self._last_read))
                # A log that was replaced or cut no longer holds what was last read, whatever its size is now.
                if file.read(len(self._last_read)) != self._last_read:
                    self._position, self._last_read = file.seek(0), b""
                    self._decoder.reset()
                    self.reader.finish()
                while not rolls and (piece := file.read(PIECE)):
                    self._position += len(piece)
                    self._last_read = (self._last_read + piece)[-_OVERLAP:]
                    rolls = self.reader.feed(self._decoder.decode(piece))
        except (FileNotFoundError, PermissionError):
            pass  # The game is replacing the log.
        except (OSError, UnicodeError) as error:
            raise unreadable(self.path, error) from None
        return rolls
