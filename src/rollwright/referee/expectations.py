"""The shape of a cases file, and the ways in which a reply can miss a step's expectations."""

import json
from collections.abc import Callable, Iterator
from typing import Any

from pydantic import Field

from rollwright.names import find, identifier
from rollwright.rules.parts import Part, Setting
from rollwright.views.readers import View

_CLOSE_ENOUGH = 1e-8


class CaseStep(Part):
    say: str
    label: str = ""
    """Later lines write this step's entry number as {label}."""
    reopen: bool = False
    refused: bool | str = False
    """Text must appear in the refusal."""
    total: int | None = None
    outcome: str | None = None
    source: str | None = None
    action: str | None = None
    roller: str | None = None
    totals: list[int] | None = None
    outcomes: dict[str, str] | None = None
    ignored: int | None = None
    warns: bool | None = None
    waiting: list[str] | None = None
    over: bool | None = None
    winner: str | None = None
    ending: str | None = None
    score: dict[str, int] = Field(default={})
    hp: dict[str, int] = Field(default={})
    tracks: dict[str, dict[str, int | list[int]]] = Field(default={})
    items: dict[str, dict[str, int]] = Field(default={})
    has: dict[str, str] = Field(default={})
    lacks: dict[str, str] = Field(default={})
    chances: dict[str, float] = Field(default={})


class Case(Part):
    name: str
    rules: str | None = None
    """A bundled system or a file beside the cases; the file under test if left out."""
    options: dict[str, Setting] = Field(default={})
    setup: list[str] = Field(default=[])
    steps: list[CaseStep] = Field(min_length=1)


class Cases(Part):
    case: list[Case] = Field(default=[])


def differences(step: CaseStep, reply: View) -> Iterator[str]:
    if reply["ok"] == bool(step.refused):
        yield f"should be {'refused' if step.refused else 'accepted'}"
        return
    if isinstance(step.refused, str) and step.refused.casefold() not in reply["text"].casefold():
        yield f"the refusal should mention {_shown(step.refused)}"
    for key, found in _facts(reply).items():
        if (wanted := getattr(step, key)) is not None and found != wanted:
            yield f"{key} is {_shown(found)}, should be {_shown(wanted)}"
    yield from _by_character(step, reply)
    odds = reply.get("odds") or {}
    chances = odds.get("win") or odds.get("outcomes") or odds.get("totals") or {}
    chances = {str(name): chance for name, chance in chances.items()}
    for name, chance in step.chances.items():
        if not abs(chances.get(name, 0) - chance) <= _CLOSE_ENOUGH:
            yield f"the chance of {name} is {chances.get(name, 0)}, should be {chance}"


def _shown(value: Any) -> str:
    return "not in the reply" if value is None else json.dumps(value, ensure_ascii=False)


def _facts(reply: View) -> dict[str, Any]:
    rolls, scene = reply.get("rolls") or [], reply.get("scene") or {}
    last = rolls[-1] if rolls else {}
    return {
        **{key: last.get(key) for key in ("total", "outcome", "source", "action")},
        "roller": last.get("who"),
        **{key: scene.get(key) for key in ("waiting", "over", "ending")},
        "winner": scene.get("winner") or "",
        "totals": [roll["total"] for roll in rolls],
        "outcomes": {roll.get("who"): roll.get("outcome") for roll in rolls},
        "ignored": len(reply.get("ignored") or []),
        "warns": bool(reply.get("warnings")),
    }


def _by_character(step: CaseStep, reply: View) -> Iterator[str]:
    people, score = reply.get("characters") or {}, (reply.get("scene") or {}).get("score") or {}
    for name, points in step.score.items():
        if score.get(name, 0) != points:
            yield f"{name}'s score is {score.get(name, 0)}, should be {points}"
    readers: dict[str, Callable[[View, Any], Any]] = {
        "hp": lambda person, _: person.get("hp"),
        "items": lambda person, _: person.get("items") or {},
        "tracks": lambda person, wanted: {key: person.get("tracks", {}).get(identifier(key)) for key in wanted},
    }
    for key in (*readers, "has", "lacks"):
        for name, wanted in getattr(step, key).items():
            if name not in people:
                yield f'{name} is not in the reply (check the name, or use say = "status")'
            elif key in readers:
                if (found := readers[key](people[name], wanted)) != wanted:
                    yield f"{name}'s {key} is {_shown(found)}, should be {_shown(wanted)}"
            elif bool(find(wanted, people[name].get("statuses") or [])) != (key == "has"):
                yield f"{name} should {'be' if key == 'has' else 'not be'} {wanted}"
