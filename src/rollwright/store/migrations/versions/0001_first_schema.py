"""The first schema."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _key(name: str, kind: Any = sa.String) -> sa.Column[Any]:
    return sa.Column(name, kind, primary_key=True, autoincrement=False)


def _required(name: str, kind: Any = sa.String) -> sa.Column[Any]:
    return sa.Column(name, kind, nullable=False)


def _part(name: str, *columns: sa.Column[Any]) -> None:
    owner = sa.Column("table_id", sa.String, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True)
    op.create_table(name, owner, *columns)


def upgrade() -> None:
    op.create_table(
        "tables",
        _key("id"),
        _required("name"),
        sa.Column("folded_name", sa.String, nullable=False, unique=True),
        _required("created", sa.Double),
    )
    _part(
        "rulebooks",
        _key("digest"),
        _required("source", sa.Text),
        _required("document", sa.Text),
        sa.Column("origin", sa.String),
    )
    _part(
        "entries",
        _key("number", sa.Integer),
        _required("format", sa.Integer),
        _required("time", sa.Double),
        _required("role"),
        sa.Column("member", sa.String),
        sa.Column("scene", sa.String),
        _required("subjects", sa.Text),
        _required("body", sa.Text),
        _required("checksum", sa.BigInteger),
        sa.Column("words", sa.Text),
        sa.Column("voided_by", sa.Integer),
    )
    _part("names", _key("reference"), _required("number", sa.Integer), _required("who"), _required("text"))
    _part(
        "finished_scenes",
        _key("scene"),
        _key("number", sa.Integer),
        sa.Column("place", sa.String),
        _required("summary", sa.Text),
    )
    _part("retired", _key("who"), _required("body", sa.Text), _required("checksum", sa.BigInteger))
    _part(
        "snapshots", _required("number", sa.Integer), _required("body", sa.Text), _required("checksum", sa.BigInteger)
    )
    _part("answers", _key("member"), _key("request_id"), _required("reply", sa.Text))
    _part(
        "members",
        _key("id"),
        _required("role"),
        _required("label"),
        sa.Column("account", sa.String),
        sa.Column("key_hash", sa.String, unique=True),
        _required("revoked", sa.Boolean),
    )
    _part("seen_lines", _key("fingerprint"), _key("number", sa.Integer))
    op.create_table(
        "notes",
        _key("topic"),
        _key("key"),
        sa.Column("table_id", sa.String, sa.ForeignKey("tables.id", ondelete="CASCADE")),
        _required("value", sa.Text),
        sa.Column("due", sa.Double),
    )
    op.create_index("entries_by_scene", "entries", ["table_id", "scene", "number"])
    op.create_index("names_by_entry", "names", ["table_id", "number"])
    op.create_index("finished_by_entry", "finished_scenes", ["table_id", "number"])
    op.create_index("finished_by_place", "finished_scenes", ["table_id", "place", "number"])
    op.create_index("members_by_account", "members", ["table_id", "account"], unique=True)
    op.create_index("notes_by_due", "notes", ["topic", "due"])
    op.create_index("notes_by_table", "notes", ["table_id", "topic"])
