"""Typed access to the JSON fields of one subject."""

from typing import Any, Generic, Protocol, TypeVar

T = TypeVar("T")


class _Store(Protocol):
    def get(self, subject: str, field: str) -> Any: ...

    def put(self, subject: str, field: str, value: Any) -> None: ...


class _Subject(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def world(self) -> _Store: ...


class Field(Generic[T]):
    """A field, under the name by which it is stored. That name never changes, whatever Python calls it.

    Its default is not stored, and like any value must be replaced, never changed in place.
    """

    def __init__(self, stored_as: str, default: T) -> None:
        self.name, self.default = stored_as, default

    def __get__(self, record: _Subject, _: type) -> T:
        value: T | None = record.world.get(record.id, self.name)
        return self.default if value is None else value

    def __set__(self, record: _Subject, value: T) -> None:
        record.world.put(record.id, self.name, None if value == self.default else value)
