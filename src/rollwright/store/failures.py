"""What can go wrong in storage, in the user's words."""

from rollwright.errors import StorageError

_UNCHANGED = "Nothing was changed, and everything answered before is safe."
# SQLite's primary result codes and PostgreSQL's SQLSTATEs.
_DAMAGED = {11, 26, "XX001", "XX002"}
_TAKEN = {19, "23505", "40001", "40P01"}
_FULL = {13, "53100"}
_BUSY = {5, 6, "55P03"}
_SQLITE_IO_ERROR, _SQLITE_WRITE_ERROR, _SQLITE_FOREIGN_KEY = 10, 778, 787


class Conflict(StorageError):
    """Another writer took the same key first."""

    def __init__(self) -> None:
        super().__init__("Someone else changed the table at the same moment. Nothing was changed; try again.")


class TableGone(StorageError):
    def __init__(self) -> None:
        super().__init__("This table has been deleted.")


class Damaged(StorageError):
    def __init__(self, what: str) -> None:
        super().__init__(f"{what} is damaged. Nothing was changed. Restore a backup with: rollwright tables restore")
        self.what = what


class Newer(StorageError):
    def __init__(self, what: str) -> None:
        super().__init__(f"{what} was saved by a newer Rollwright. Upgrade to open it; nothing was changed.")


class OutcomeUnknown(StorageError):
    def __init__(self) -> None:
        super().__init__(
            "The database stopped answering while saving, so this may or may not have been saved. "
            "When it is back, type log to see before you try again."
        )


def _code(error: BaseException) -> int | str | None:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF or getattr(error, "sqlstate", None)


def is_busy(error: BaseException) -> bool:
    return _code(error) in _BUSY


def leaves_doubt(error: BaseException) -> bool:
    """Whether a SQLite commit that failed so may have reached the disk all the same."""
    return _code(error) == _SQLITE_IO_ERROR and getattr(error, "sqlite_errorcode", None) != _SQLITE_WRITE_ERROR


def explain(error: BaseException) -> StorageError:
    """A driver's error, from a read or from a transaction that was rolled back."""
    code, cause = _code(error), str(error).partition("\n")[0]
    if code == "23503" or getattr(error, "sqlite_errorcode", None) == _SQLITE_FOREIGN_KEY:
        return TableGone()
    if code in _TAKEN:
        return Conflict()
    if code in _DAMAGED or cause.startswith("Could not decode to UTF-8"):
        return Damaged("The database")
    if code in _FULL:
        return StorageError(f"The disk is full. {_UNCHANGED} Free some space and try again.")
    if code in _BUSY:
        return StorageError(f"Another program is keeping the database busy. {_UNCHANGED} Try again.")
    return StorageError(f"The database failed ({cause}). {_UNCHANGED}")
