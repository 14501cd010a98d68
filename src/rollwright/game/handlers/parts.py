"""Marking the handlers whose work is a character's own doing. Whatever is not marked is for the GM."""

from collections.abc import Callable
from functools import wraps
from typing import Protocol, TypeVar

from rollwright.game.model.draft import Draft


class _ByACharacter(Protocol):
    @property
    def who(self) -> str | None: ...


C = TypeVar("C", bound=_ByACharacter)


def own_doing(handler: Callable[[Draft, C], C]) -> Callable[[Draft, C], C]:
    @wraps(handler)
    def marked(draft: Draft, command: C) -> C:
        # Free dice need no character, and are anyone's to roll.
        with draft.by_the_rules(command.who or ""):
            return handler(draft, command)

    return marked
