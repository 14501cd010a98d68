"""Who has a place at a table. Entries know a member only by id; keys are stored as hashes."""

import hashlib
import secrets
from dataclasses import dataclass
from functools import cache
from typing import Any

from sqlalchemy import Executable, bindparam, insert, select, update

from rollwright.store.database import Database, Prepared
from rollwright.store.schema import members


@dataclass(frozen=True)
class Member:
    """`account` is an identity elsewhere, such as a Discord user."""

    id: str
    role: str
    label: str = ""
    account: str | None = None


def hash_key(key: str) -> str:
    # A key is 192 random bits, so a fast hash leaves nothing to guess.
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


def new_key() -> str:
    return secrets.token_urlsafe(24)


@cache
def _matching(*keys: str) -> Prepared:
    columns = members.c
    query = select(columns.id, columns.role, columns.label, columns.account).where(~columns.revoked)
    return Prepared(query.where(*(columns[key] == bindparam(key) for key in ("table_id", *keys))))


def tables_with_gms(database: Database) -> list[str]:
    query = select(members.c.table_id).where(members.c.role == "gm", ~members.c.revoked).distinct()
    return [row.table_id for row in database.rows(query)]


class Members:
    """Methods that give a statement leave it to the caller to commit, perhaps together with an entry."""

    def __init__(self, database: Database, table_id: str) -> None:
        self.database, self.table_id = database, table_id

    def admission(
        self, role: str, label: str = "", *, key: str | None = None, account: str | None = None
    ) -> tuple[Member, Executable]:
        member = Member(f"m{secrets.token_hex(6)}", role, label, account)
        row = {"table_id": self.table_id, "key_hash": key and hash_key(key), "revoked": False, **vars(member)}
        return member, insert(members).values(row)

    def change(self, member_id: str, **values: Any) -> Executable:
        return update(members).filter_by(table_id=self.table_id, id=member_id).values(values)

    def revocation(self, member_id: str) -> Executable:
        return self.change(member_id, revoked=True, key_hash=None, account=None)

    def where(self, **values: Any) -> list[Member]:
        """Those not revoked whose columns have these values."""
        rows = self.database.fetch(_matching(*values), {"table_id": self.table_id, **values})
        return [Member(*row) for row in rows]

    def with_key(self, key: str) -> Member | None:
        return next(iter(self.where(key_hash=hash_key(key))), None)
