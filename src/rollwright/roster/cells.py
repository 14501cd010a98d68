"""What one cell of a spreadsheet holds."""

import re
import unicodedata
from functools import lru_cache

from rollwright.names import identifier

NPC = "NPC"
# Best first: beside a Character column, Name is the player's.
_NAME_HEADINGS = ("character_name", "character", "name")
_FORMULA = re.compile(r"'*\s*[-+=@＝＋－＠]")
# Three digits after a point or comma may be thousands, so those are refused, not guessed at.
_NUMBER = re.compile(r"[-+]? ?[0-9]{1,12}(?:[.,](?![0-9]{3}$)[0-9]{1,15})?(?:[eE]\+?0?[0-9])?")
_DASHES = str.maketrans(dict.fromkeys("−–—‐‑", "-"))


def protect(text: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def unprotect(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def heading(text: str) -> str:
    return identifier(text[:100]).strip("_")


def name_column(row: list[str]) -> int | None:
    headings = [heading(cell) for cell in row]
    return next((headings.index(name) for name in _NAME_HEADINGS if name in headings), None)


@lru_cache(maxsize=1024)
def value(cell: str) -> int | str:
    """A whole number however it was written; else the text, which is empty for a blank or a dash."""
    text = unicodedata.normalize("NFKC", cell[:100]).translate(_DASHES).strip()
    # Accounting formats write a negative number as (1) or 1-.
    written = re.sub(r"^\((.+)\)$|^([0-9]+)-$", r"-\1\2", text.removeprefix("'"))
    if _NUMBER.fullmatch(written) and (number := float(written.replace(",", ".").replace(" ", ""))).is_integer():
        return int(number)
    return text if text.strip("-") else ""
