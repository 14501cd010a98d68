"""Matching names as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rollwright import limits
from rollwright.errors import Refusal

_APOSTROPHES = str.maketrans(dict.fromkeys("’‘ʼ`´", "'"))


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which names are compared: case, apostrophe style, composition and spacing never matter."""
    return " ".join(unicodedata.normalize("NFKC", name.translate(_APOSTROPHES)).casefold().split())


@lru_cache(maxsize=4096)
def identifier(name: str) -> str:
    """How a formula spells a name: `knocked out` is `knocked_out`."""
    return re.sub(r"\W+", "_", fold(name))


def tidy(name: str) -> str:
    """A new name as it will be kept, or a refusal if it could not be typed back."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not name:
        raise Refusal("A name is missing.")
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(f"A name holds at most {limits.NAME_LENGTH} characters; this one has {len(name)}.")
    if any(letter in '"“”' or unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise Refusal("A name cannot hold double quotes or control characters.")
    return name


def find(text: str, names: Iterable[str]) -> str | None:
    wanted = identifier(text)
    return next((name for name in names if identifier(name) == wanted), None)


def begun(text: str, names: Iterable[str]) -> str | None:
    """The one name that starts with `text`, if there is just one."""
    matches = [name for name in names if fold(name).startswith(fold(text))]
    return matches[0] if len(matches) == 1 else None


def nearest(text: str, names: Iterable[str], cutoff: int = 60) -> list[str]:
    """Up to three names that `text` may be a slip for, best first."""
    from rapidfuzz import fuzz, process

    matches = process.extract(text[:200], list(names), scorer=fuzz.ratio, processor=fold, limit=3, score_cutoff=cutoff)
    return [name for name, score, _ in matches if score >= matches[0][1] - 10]


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def listing(words: Iterable[str], joiner: str = "and", most: int = 12) -> str:
    """`A, B and C`, cut short after `most`."""
    items = list(words)
    if len(items) > most:
        items = [*items[:most], f"{len(items) - most} more"]
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def unknown(kind: str, text: str, names: Iterable[str]) -> Refusal:
    """The refusal for a name that is not among `names`, with the nearest ones."""
    known = list(names)
    message = f'There is no {kind} "{text[: limits.NAME_LENGTH]}".'
    if near := nearest(text, known):
        return Refusal(f"{message} Did you mean {listing(near, 'or')}?")
    return Refusal(f"{message} Choose from {listing(known, 'or')}." if known else message)


def choose(kind: str, text: str, names: Iterable[str]) -> str:
    """The one of `names` that `text` spells."""
    known = list(names)
    if (name := find(text, known)) is None:
        raise unknown(kind, text, known)
    return name
