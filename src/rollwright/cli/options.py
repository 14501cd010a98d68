"""Options that several commands share."""

from rollwright.errors import Refusal
from rollwright.rules.parts import Setting


def read_settings(pairs: list[str] | None) -> dict[str, Setting]:
    """What was given as `--set OPTION=VALUE`."""
    settings: dict[str, Setting] = {}
    for pair in pairs or ():
        name, equals, value = pair.partition("=")
        if not equals:
            raise Refusal(f'Write --set OPTION=VALUE, not "{pair[:60]}".')
        settings[name.strip()] = value.strip()
    return settings
