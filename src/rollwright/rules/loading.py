"""From TOML to a rulebook: checked rules with the text that they came from."""

import hashlib
import json
import re
import tomllib
from dataclasses import dataclass
from functools import lru_cache
from importlib import resources
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from rollwright import limits
from rollwright.errors import Refusal
from rollwright.names import choose, find, listing, unknown
from rollwright.rules.problems import Problem, RulesError
from rollwright.rules.references import check_references
from rollwright.rules.system import Rules

Document = dict[str, Any]
_SYSTEMS = resources.files("rollwright.rules") / "systems"


@dataclass(frozen=True)
class Rulebook:
    """`document` is JSON that stands alone, with whatever `source` extends merged in. `origin` names a bundled one."""

    source: str
    document: str
    origin: str | None = None

    @property
    def digest(self) -> str:
        return hashlib.sha256(f"{self.source}\0{self.document}".encode()).hexdigest()[:16]

    @property
    def rules(self) -> Rules:
        return _compile(self.document)


def bundled_names() -> list[str]:
    return sorted(file.name.removesuffix(".toml") for file in _SYSTEMS.iterdir() if file.name.endswith(".toml"))


def bundled(name: str) -> Rulebook:
    """A system that ships with the product. The name is never a path."""
    name = choose("rule system", name, bundled_names())
    return read_rules(_bundled_source(name), name)


def _bundled_source(name: str) -> str:
    return (_SYSTEMS / f"{name}.toml").read_text(encoding="utf-8")


def load_rules(name_or_file: str | Path) -> Rulebook:
    """A bundled system, or a file on this machine. Only the terminal and the Python API may pass a user's text."""
    path = Path(name_or_file)
    if find(str(name_or_file), bundled_names()) or not (path.suffix or len(path.parts) > 1 or path.is_file()):
        return bundled(str(name_or_file))
    return read_rules(read_source(path))


def read_source(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decode_source(file.read(limits.RULES_BYTES + 1))
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None


def decode_source(data: bytes) -> str:
    _check_size(data)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise RulesError([Problem((), "The file is not UTF-8 text. Save it again with the encoding UTF-8.")]) from None


def _check_size(data: bytes) -> None:
    if len(data) > limits.RULES_BYTES:
        raise RulesError([Problem((), f"A rules file holds at most {limits.RULES_BYTES // 1024} KiB.")])


def read_rules(source: str, origin: str | None = None) -> Rulebook:
    _check_size(source.encode(errors="replace"))
    document = _parse(source)
    if (base := document.pop("extends", None)) is not None:
        if (name := find(str(base), bundled_names())) is None:
            raise RulesError([Problem(("extends",), str(unknown("rule system", str(base), bundled_names())))])
        document = _merge(_parse(_bundled_source(name)), document)
    rulebook = Rulebook(source, json.dumps(document, default=str), origin)
    if problems := check_references(rulebook.rules):
        raise RulesError(problems)
    return rulebook


def _parse(source: str) -> Document:
    try:
        return tomllib.loads(source)
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))
        raise RulesError([Problem((), f"This is not valid TOML: {error}", int(line[1]) if line else None)]) from None
    except (RecursionError, ValueError):
        raise RulesError([Problem((), "Its lists nest too deeply, or one of its numbers is too long.")]) from None


def _merge(base: Document, changes: Document) -> Document:
    """Tables merge key by key, `false` in place of a table removes it, and anything else replaces."""
    merged = dict(base)
    for key, change in changes.items():
        old = base.get(key)
        if isinstance(old, dict) and "default" in old and not isinstance(change, dict):
            merged[key] = {**old, "default": change}
        elif isinstance(old, dict) and change is False:
            del merged[key]
        else:
            merged[key] = _merge(old, change) if isinstance(old, dict) and isinstance(change, dict) else change
    return merged


@lru_cache(maxsize=128)
def _compile(text: str) -> Rules:
    document = json.loads(text)
    problems = _fill_in_bands(document)
    try:
        rules = Rules.model_validate(document)
    except ValidationError as error:
        problems += [Problem(fault["loc"], fault["msg"].removeprefix("Value error, ")) for fault in error.errors()]
    if problems:
        raise RulesError(problems)
    return rules


def _fill_in_bands(document: Document) -> list[Problem]:
    """Put each shared list of outcomes where it is named."""

    def tables(parent: Document, key: str) -> list[tuple[str, Document]]:
        section = parent.get(key)
        return [pair for pair in section.items() if isinstance(pair[1], dict)] if isinstance(section, dict) else []

    bands = document["bands"] if isinstance(document.get("bands"), dict) else {}
    users: list[tuple[tuple[str, ...], Document]] = []
    for section in ("actions", "scenes"):
        for name, part in tables(document, section):
            users.append(((section, name), part))
            users += [((section, name, "sides", side), variant) for side, variant in tables(part, "sides")]
    problems = []
    for place, part in users:
        if isinstance(band := part.get("outcomes"), str):
            part["outcomes"] = bands.get(band, [])
            if band not in bands:
                known = f" It has {listing(bands)}." if bands else ""
                problems.append(Problem((*place, "outcomes"), f'[bands] has no list "{band}".{known}'))
    return problems
