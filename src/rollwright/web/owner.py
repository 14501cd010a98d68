"""The keys of whoever runs the server. Only their hashes are stored."""

import hmac
import time

from rollwright.store.members import hash_key, new_key
from rollwright.store.notes import Notes

_TOPIC = "owner keys"


class OwnerKeys:
    """`given` is ROLLWRIGHT_OWNER_KEY. Keys made here are bound to it, so changing it ends them all."""

    def __init__(self, notes: Notes, given: str | None) -> None:
        self._notes, self.given = notes, given or ""

    def any_made(self) -> bool:
        return bool(self._notes.find(_TOPIC))

    def make(self, lifetime_s: float | None = None) -> str:
        key, now = new_key(), time.time()
        for expired in self._notes.find(_TOPIC, due_by=now):
            self._notes.put(_TOPIC, expired.key, None)
        until = now + lifetime_s if lifetime_s else None
        self._notes.put(_TOPIC, hash_key(key + self.given), {"until": until}, due=until)
        return key

    def revoke_all(self) -> None:
        for note in self._notes.find(_TOPIC):
            self._notes.put(_TOPIC, note.key, None)

    def was_made(self, key: str) -> bool:
        note = self._notes.get(_TOPIC, hash_key(key + self.given))
        return note is not None and (note["until"] is None or note["until"] > time.time())

    def is_given(self, key: str) -> bool:
        return bool(self.given) and hmac.compare_digest(hash_key(key), hash_key(self.given))
