"""The JSON Schema of a rules file, for editors."""

from typing import Any

from rollwright.rules.loading import bundled_names
from rollwright.rules.system import Rules

_SCALAR = {"type": ["boolean", "integer", "string"]}


def json_schema() -> dict[str, Any]:
    """It allows every valid file. What house rules may leave out or remove is left to `rules check`."""
    schema = Rules.model_json_schema()
    parts = schema["$defs"]
    for part in (schema, *parts.values()):
        for key in part["properties"].values():
            key.pop("title", None)
            # TOML has no null: a key is given or left out.
            if key.get("default", 0) is None:
                del key["default"]
                key.update(key.pop("anyOf")[0] | key)
            if isinstance(entry := key.get("additionalProperties"), dict):
                short = _SCALAR if entry.get("$ref", "").endswith(("/Option", "/Stat")) else {"const": False}
                key["additionalProperties"] = {"anyOf": [entry, short]}
    for name in ("SceneRules", "Option"):
        del parts[name]["required"]
    schema["properties"]["extends"] = {
        "enum": bundled_names(),
        "description": "A bundled system, of which this file changes only what differs.",
    }
    # House rules may give the default of an inherited option as a plain key.
    schema["additionalProperties"] = parts["SceneRules"]["additionalProperties"] = _SCALAR
    whole = {
        "required": schema.pop("required"),
        "propertyNames": {"enum": list(schema["properties"])},
        "properties": {
            "scenes": {
                "additionalProperties": {
                    "required": ["turns"],
                    "propertyNames": {"enum": list(parts["SceneRules"]["properties"])},
                }
            }
        },
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **schema,
        "title": "Rollwright rules",
        "if": {"not": {"required": ["extends"]}},
        "then": whole,
    }
