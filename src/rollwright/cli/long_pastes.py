"""Taking in a paste of any size quickly, and in bounded memory."""

from prompt_toolkit.input import Input
from prompt_toolkit.input.vt100_parser import Vt100Parser

from rollwright import limits

_START, _END = "\x1b[200~", "\x1b[201~"


class _Gatherer:
    """Hands the parser a paste whole. Given one piece by piece, it searches all the earlier pieces again for each."""

    def __init__(self, parser: Vt100Parser) -> None:
        self._parser, self.flush = parser, parser.flush
        self._pieces: list[str] = []
        self._size, self._tail = 0, ""

    def feed(self, data: str) -> None:
        # The end mark may be split between two reads, so the last few characters always wait for the next.
        data, self._tail = self._tail + data, ""
        if self._pieces and _END in data:
            pieces, self._pieces, self._size = self._pieces, [], 0
            self._parser.feed("".join([*pieces, data]))
        elif self._pieces or data.rfind(_START) > data.rfind(_END):
            piece, self._tail = data[: -len(_END)], data[-len(_END) :]
            # Enough is kept to be refused as too long, even once CR LF has become LF.
            if self._size <= 2 * limits.UPLOAD_BYTES + len(_START):
                self._pieces.append(piece)
                self._size += len(piece)
        else:
            self._parser.feed(data)


def gather_pastes(keyboard: Input) -> None:
    """Windows' console has no such parser, and delivers a paste in its own way."""
    if isinstance(parser := getattr(keyboard, "vt100_parser", None), Vt100Parser):
        keyboard.vt100_parser = _Gatherer(parser)  # type: ignore[attr-defined]
