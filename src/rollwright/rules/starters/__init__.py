"""Commented files for an author to start from."""

import json
from collections.abc import Iterator
from importlib import resources
from string import Template

from rollwright.rules.loading import bundled
from rollwright.rules.sizes import tables_in
from rollwright.rules.source import Document

_OFTEN_CHANGED = ("modifier", "min", "max", "roll", "tie")


def starter(name: str, base: str | None = None) -> tuple[str, str]:
    """The text of a rules file and of its cases: a system of its own, or house rules for a bundled `base`."""
    values = {"name": json.dumps(name, ensure_ascii=False)[1:-1]}
    if base:
        rulebook = bundled(base)
        values |= {"base": rulebook.origin or base, "keys": "\n\n".join(_commented(json.loads(rulebook.document)))}
    files = [resources.files(__name__) / f"{'house' if base else 'new'}{end}" for end in (".toml", ".cases.toml")]
    rules, cases = (Template(file.read_text(encoding="utf-8")).substitute(values) for file in files)
    return rules, cases


def _commented(document: Document) -> Iterator[str]:
    def defaults(part: Document) -> Document:
        return {name: option["default"] for name, option in tables_in(part, "options")}

    parts = {"sheet": document.get("sheet", {})}
    for section in ("tracks", "actions", "scenes"):
        parts |= {f"{section}.{name}": part for name, part in tables_in(document, section)}
    headings = {"options": defaults(document)}
    for heading, part in parts.items():
        headings[heading] = {key: part[key] for key in _OFTEN_CHANGED if key in part} | defaults(part)
    for heading, keys in headings.items():
        if keys:
            yield "\n".join([f"# [{heading}]", *(f"# {key} = {json.dumps(value)}" for key, value in keys.items())])
