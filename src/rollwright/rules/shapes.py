"""Pydantic's findings about the shape of a file, in an author's words."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple, get_args, get_origin

from pydantic import BaseModel, ValidationError

from rollwright.names import listing, nearest
from rollwright.rules.problems import Place, Problem

# What authors write for a key whose spelling is nothing like it.
_SYNONYMS = {
    "description": ["about", "meaning"],
    "title": ["name"],
    "dice": ["roll"],
    "roll": ["dice"],
    "min": ["from", "at_least", "fewest"],
    "max": ["to", "at_most", "most"],
    "if": ["when"],
    "condition": ["when"],
    "results": ["outcomes"],
    "bands": ["outcomes"],
    "sum": ["exactly"],
    "total": ["exactly"],
}
_EXAMPLES = {
    "name": 'name = "Something"',
    "actions": 'actions = ["attack"]',
    "turns": 'turns = "alternate", "together", "against-each", "in-turn" or "phases"',
    "when": 'when = "winner.score >= 3"',
    "dice": 'dice = "1d20"',
    "default": "default = 3",
    "say": 'say = "Ash check rolled 12"',
    "steps": 'steps = [{ say = "Ash check rolled 12", total = 12 }]',
}
_KINDS = {
    "int": "a whole number without quotes, such as 3",
    "float": "a number, such as 2.5",
    "finite": "a number, such as 2.5",
    "bool": "true or false, without quotes",
    "string": 'text in quotes, "like this"',
    "list": 'a list in square brackets, as in ["one", "two"]',
    "dict": "keys under a [heading], or in braces as in { key = 1 }",
    "model": "keys under a [heading], or in braces: {} if it has none",
}
_BOUNDS = {
    "greater_than_equal": "Make it at least {ge:,}.",
    "less_than_equal": "Make it at most {le:,}.",
    "too_short": "The list is empty. Put something in it.",
    "too_long": "Shorten the list: it holds at most {max_length}.",
}
_SUGGESTED = 200


class Misfit(NamedTuple):
    """`meant` is the key that a misspelt one stands for."""

    problem: Problem
    meant: str | None = None


def misfits(model: type[BaseModel], error: ValidationError) -> Iterator[Misfit]:
    faults = error.errors(include_url=False)[:_SUGGESTED]
    meant = {fault["loc"]: _meant(model, fault["loc"]) for fault in faults if fault["type"] == "extra_forbidden"}
    supplied = {(*place[:-1], key) for place, key in meant.items()}
    for fault in faults:
        place = fault["loc"]
        if place in meant:
            yield Misfit(Problem(place, _unknown_key(model, place, meant[place])), meant[place])
        elif place not in supplied or fault["type"] != "missing":
            yield Misfit(Problem(place, _plainly(fault)))


def _plainly(fault: Mapping[str, Any]) -> str:
    kind, context = fault["type"], fault.get("ctx", {})
    if kind == "missing" and fault["loc"] == ("actions",):
        return 'It has no actions. Add the heading [actions.check], with roll = "1d20" under it.'
    if kind == "missing":
        key = fault["loc"][-1]
        return f"It has no {key}. Add {_EXAMPLES.get(key, f'{key} = ...')}."
    if kind == "literal_error":
        choices = context["expected"].split("'")[1::2]
        quoted = [f'"{choice}"' for choice in nearest(str(fault["input"]), choices) or choices]
        return f'"{str(fault["input"])[:40]}" is not a choice here. Write {listing(quoted, "or")}.'
    if kind in _BOUNDS:
        return _BOUNDS[kind].format(**context)
    if fault["loc"][-1:] in (("bool",), ("int",), ("str",), ("constrained-int",)):
        return "Write a whole number, a word in quotes, or true or false."
    if wanted := _KINDS.get(kind.split("_")[0]):
        return f"Write {wanted}."
    return str(fault["msg"]).removeprefix("Value error, ")


def keys_of(model: type[BaseModel]) -> dict[str, Any]:
    return {field.alias or name: field.annotation for name, field in model.model_fields.items()}


def _models_along(model: type[BaseModel], place: Place) -> list[type[BaseModel]]:
    """The model of each table on the way to `place`, outermost first."""
    kind: Any = model
    models = []
    for key in place:
        if get_origin(kind) in (dict, list):
            kind = get_args(kind)[-1]
        else:
            models.append(kind)
            kind = keys_of(kind).get(str(key))
    return models


def _meant(model: type[BaseModel], place: Place) -> str | None:
    key, known = str(place[-1]), keys_of(_models_along(model, place)[-1])
    return next(iter([word for word in _SYNONYMS.get(key, ()) if word in known] or nearest(key, known, 70)), None)


def _unknown_key(model: type[BaseModel], place: Place, meant: str | None) -> str:
    key, models = str(place[-1])[:64], _models_along(model, place)
    if meant:
        return f'There is no key "{key}" here. Did you mean {meant}?'
    if len(models) > 1 and key in ("extends", *keys_of(model)) and key != "sides":
        return f'"{key}" does not belong here. Move it to the top of the file, above the first [heading].'
    for section, inner in keys_of(models[-1]).items():
        if isinstance(inner, type) and issubclass(inner, BaseModel) and key in keys_of(inner):
            return f'"{key}" does not belong here. Move it under [{section}].'
    return f'There is no key "{key}" here. Choose from {listing(keys_of(models[-1]), "or", most=30)}.'
