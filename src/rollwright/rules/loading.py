"""From TOML to a rulebook: checked rules with the text that they came from."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from importlib import resources
from itertools import islice
from pathlib import Path

from pydantic import ValidationError

from rollwright.names import choose, find, identifier, unknown
from rollwright.rules.inheritance import fill_in_bands, merge, written_at
from rollwright.rules.problems import Place, Problem, RulesError
from rollwright.rules.references import check_references
from rollwright.rules.shapes import Misfit, misfits
from rollwright.rules.sizes import oversize
from rollwright.rules.source import Document, decode_source, follow, line_of, lines_of, parse_toml, read_source
from rollwright.rules.system import Rules
from rollwright.rules.versions import VERSION, VERSION_KEY

__all__ = [
    "Reading",
    "Rulebook",
    "bundled",
    "bundled_names",
    "decode_source",
    "load_rules",
    "read_rules",
    "read_source",
]

MOST_PROBLEMS = 100
_SYSTEMS = resources.files("rollwright.rules") / "systems"
_REPAIRS = 4


@dataclass(frozen=True)
class Rulebook:
    """`document` is JSON that stands alone, with whatever `source` extends merged in. `origin` names a bundled one."""

    source: str
    document: str
    origin: str | None = None

    @property
    def digest(self) -> str:
        return hashlib.sha256(f"{self.source}\0{self.document}".encode()).hexdigest()[:16]

    def says_the_same_as(self, other: "Rulebook") -> bool:
        """Whichever version of the format each is stored in."""
        mine, theirs = (json.loads(rulebook.document) | {VERSION_KEY: None} for rulebook in (self, other))
        return bool(mine == theirs)

    @property
    def rules(self) -> Rules:
        """Only the shape is checked here, so that stored rules open whatever checks are added later."""
        return _compile(self.document)


def bundled_names() -> list[str]:
    files = [file.name for file in _SYSTEMS.iterdir()]
    return sorted(name.removesuffix(".toml") for name in files if name.endswith(".toml") and name.count(".") == 1)


@lru_cache(maxsize=16)
def bundled(name: str) -> Rulebook:
    """A system that ships with the product. The name is never a path."""
    name = choose("rule system", name, bundled_names())
    return read_rules(_bundled_source(name), name)


def _bundled_source(name: str) -> str:
    return (_SYSTEMS / f"{name}.toml").read_text(encoding="utf-8")


def is_bundled(rulebook: Rulebook) -> bool:
    return rulebook.origin in bundled_names() and rulebook == bundled(rulebook.origin or "")


def rules_path(name_or_file: str | Path) -> Path:
    """The file of a bundled system, or else the path given."""
    path = Path(name_or_file)
    if find(str(name_or_file), bundled_names()) or not (path.suffix or len(path.parts) > 1 or path.is_file()):
        return Path(str(_SYSTEMS)) / f"{choose('rule system', str(name_or_file), bundled_names())}.toml"
    return path


def load_rules(name_or_file: str | Path) -> Rulebook:
    """A bundled system, or a file on this machine. Only the terminal and the Python API may pass a user's text."""
    path = rules_path(name_or_file)
    return read_rules(read_source(path)) if path == Path(name_or_file) else bundled(path.stem)


def read_rules(source: str, origin: str | None = None) -> Rulebook:
    """Rules of a sound shape and size, in which every name is known. `analysis.checks` looks deeper."""
    reading = Reading.of(source)
    if reading.problems:
        raise RulesError(reading.locate(reading.problems))
    return Rulebook(source, json.dumps(reading.document | {VERSION_KEY: VERSION}, default=str), origin)


@dataclass
class Reading:
    """As much of a file as makes sense, so that one mistake does not hide the next."""

    source: str
    document: Document
    version: int = VERSION
    rules: Rules | None = None
    problems: list[Problem] = field(default_factory=list)
    unsound: list[Place] = field(default_factory=list)
    """Where `rules` lack something that was written, or hold a name that means nothing."""

    @classmethod
    def of(cls, source: str, document: Document | None = None) -> "Reading":
        """`document` is a stored one, which is read with the defaults of its version."""
        reading = cls(source, _with_base(source) if document is None else dict(document))
        reading.version = VERSION if document is None else reading.document.pop(VERSION_KEY, 1)
        reading.problems = list(islice(oversize(reading.document), MOST_PROBLEMS))
        if not reading.problems:
            reading._read()
        return reading

    def _read(self) -> None:
        text = json.dumps({VERSION_KEY: self.version} | self.document, default=str)
        mended: Document = json.loads(text)
        for _ in range(_REPAIRS):
            try:
                self.rules = _compile(text)
                break
            except _Misshapen as error:
                found = [Misfit(self._moved(mended, misfit.problem), misfit.meant) for misfit in error.misfits]
                self.problems += [misfit.problem for misfit in found if not self._follows_from_loss(misfit.problem)]
                self.unsound += [place for misfit in found for place in _mend(mended, misfit)]
                text = json.dumps(mended)
        if self.rules:
            found_names = [self._moved(mended, problem) for problem in check_references(self.rules, MOST_PROBLEMS)]
            self.problems += [problem for problem in found_names if not self._follows_from_loss(problem)]
            self.unsound += [problem.place for problem in found_names]

    @staticmethod
    def _moved(document: Document, problem: Problem) -> Problem:
        return Problem(written_at(document, problem.place), problem.message)

    def _follows_from_loss(self, problem: Problem) -> bool:
        """Whether it may only be there because something unreadable was left out."""
        rows = written_at(self.document, (*problem.place[:2], "outcomes"))
        return any(
            (lost[:2] in (problem.place[:2], rows) and not changes_only(lost))
            or len(lost) == 1
            or f"{identifier(str(lost[-1]))}_" in identifier(f"{problem.message} ".partition('"')[2].partition(" ")[0])
            for lost in self.unsound
        )

    def locate(self, problems: Iterable[Problem]) -> list[Problem]:
        """Each mistake once, at the line where it is written, in the order of the file."""
        lines, located = lines_of(self.source), dict[tuple[Place, str], Problem]()
        for problem in problems:
            place, message = follow(self.document, written_at(self.document, problem.place))[0], problem.message
            line = line_of(place, lines)
            if place and place not in lines and ("extends",) in lines:
                message += " (This comes from the system that the file extends. Write the key here to change it.)"
                line = line or lines["extends",]
            # A value that fits none of several kinds is one mistake.
            located.setdefault(
                (place, "" if message.startswith("Write") else message), Problem(place, message, line or 1)
            )
        return sorted(located.values(), key=lambda problem: problem.line or 0)[:MOST_PROBLEMS]


def changes_only(place: Place) -> bool:
    """Whether a place holds effects, on which no roll or outcome depends."""
    return not {"effects", "on", "on_start", "on_round"}.isdisjoint(place[2:])


def _with_base(source: str) -> Document:
    document = parse_toml(source)
    if VERSION_KEY in document:
        raise RulesError([Problem((VERSION_KEY,), "There is no such key. Remove it.", lines_of(source)[VERSION_KEY,])])
    if (base := document.pop("extends", None)) is None:
        return document
    if (name := find(str(base), bundled_names())) is None:
        message = f"{unknown('bundled system', str(base), bundled_names())} A rules file cannot extend another file."
        raise RulesError([Problem(("extends",), message, lines_of(source)["extends",])])
    inherited = parse_toml(_bundled_source(name))
    return merge(inherited, {"name": f"{inherited['name']} with house rules", **document})


def _mend(document: Document, misfit: Misfit) -> list[Place]:
    """Correct a misspelt key, or else leave out what is wrong and give its place."""
    if misfit.problem.place == ("name",):
        document["name"] = "unnamed"
        return []
    place = follow(document, misfit.problem.place)[0]
    while place and isinstance(place[-1], int):  # Whole lists go, so that no item changes its number.
        place = place[:-1]
    if not place or (misfit.meant and place != misfit.problem.place):
        return []
    parent = follow(document, place[:-1])[1]
    if place != misfit.problem.place and isinstance(parent[place[-1]], dict) and len(place) == 1:
        return []  # It went with an earlier mistake.
    value = parent.pop(place[-1])
    if misfit.meant and misfit.meant not in parent:
        parent[misfit.meant] = value
        return []
    return [place]


class _Misshapen(RulesError):
    def __init__(self, found: list[Misfit]) -> None:
        super().__init__([misfit.problem for misfit in found])
        self.misfits = found


@lru_cache(maxsize=32)
def _compile(text: str) -> Rules:
    document = json.loads(text)
    version = document.pop(VERSION_KEY, 1)
    if not isinstance(version, int) or version > VERSION:
        raise RulesError([Problem((), "These rules were saved by a newer Rollwright. Upgrade to use them.")])
    found = [Misfit(problem) for problem in fill_in_bands(document)]
    try:
        rules = Rules.model_validate(document, context={VERSION_KEY: version})
    except ValidationError as error:
        found += misfits(Rules, error)
    if found:
        raise _Misshapen(found)
    return rules
