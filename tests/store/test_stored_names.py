"""Neither a rename in Python nor a new default may change what is stored."""

import dataclasses
import json

from rollwright.game.handlers.decide import HANDLERS
from rollwright.game.model.stored_names import COMMANDS
from rollwright.rules import read_rules, versions
from rollwright.rules.loading import Reading
from rollwright.rules.parts import Part


def every_part(base=Part):
    return [found for child in base.__subclasses__() for found in (child, *every_part(child))]


def test_every_command_and_field_has_a_stored_name():
    assert set(HANDLERS) <= set(COMMANDS)
    for command, stored in COMMANDS.items():
        assert set(stored.fields) == {field.name for field in dataclasses.fields(command)}, stored.kind


def test_the_defaults_of_the_rules_format_are_on_record():
    recorded = versions.defaults_of(versions.VERSION)
    for part in every_part():
        if part.__module__.startswith("rollwright.rules."):
            assert versions.present_defaults(part) == recorded.get(part.stored_as, {}), part.__name__


def test_stored_rules_keep_the_defaults_of_their_version(monkeypatch):
    source = 'name = "Old"\nsheet.stats.Might = {}\nactions.check.roll = "1d20 + stat"'
    document = json.loads(read_rules(source).document)
    assert document.pop(versions.VERSION_KEY) == versions.VERSION
    # As if the first version had had another default.
    monkeypatch.setitem(versions.defaults_of(1), "action", {"remember": False})
    versions.changed_since.cache_clear()
    try:
        old, new = Reading.of(source, document).rules, Reading.of(source).rules
    finally:
        versions.changed_since.cache_clear()
    assert (old.actions["check"].remember, new.actions["check"].remember) == (False, True)
