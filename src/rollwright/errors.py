"""The errors that users see. Each says what happened and what to do next, and leaves the table as it was."""


class Refusal(Exception):
    """Input that cannot be carried out. `str()` is the message for the user."""


class NotAllowed(Refusal):
    """The speaker's role does not permit this."""


class StorageError(Refusal):
    """The database could not be read or written."""
