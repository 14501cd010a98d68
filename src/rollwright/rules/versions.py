"""Stored rules carry the version of the format that they were written in, and keep that version's defaults.

To change a default, raise `VERSION` and add its defaults to defaults.toml. A test fails until that is done.
"""

import tomllib
from functools import cache
from importlib import resources
from typing import Any

from pydantic import BaseModel

VERSION = 2
# No rules file can have this key. The first version's documents were stored without it.
VERSION_KEY = "format version"


@cache
def defaults_of(version: int) -> dict[str, dict[str, Any]]:
    """By the part of a file, as `Part.stored_as` names it."""
    text = (resources.files(__package__) / "defaults.toml").read_text(encoding="utf-8")
    defaults: dict[str, dict[str, Any]] = {}
    for number, parts in tomllib.loads(text).items():
        for part, keys in parts.items() if int(number) <= version else ():
            defaults[part] = defaults.get(part, {}) | keys
    return defaults


def present_defaults(model: type[BaseModel]) -> dict[str, Any]:
    """Those that a file could also write out: not an absent value, and nothing empty."""
    defaults = {
        field.alias or name: field.get_default(call_default_factory=True) for name, field in model.model_fields.items()
    }
    written = {key: getattr(value, "text", value) for key, value in defaults.items()}
    return {
        key: value for key, value in written.items() if isinstance(value, int) or (isinstance(value, str) and value)
    }


@cache
def changed_since(version: int, part: str, model: type[BaseModel]) -> dict[str, Any]:
    """The defaults that a version gave a part, where they are no longer the model's."""
    now = present_defaults(model)
    return {key: value for key, value in defaults_of(version).get(part, {}).items() if now.get(key) != value}
