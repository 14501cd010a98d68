"""The tables of the database. docs/storage.md describes them; a change here needs a migration."""

from typing import Any

from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Index, Integer, MetaData, String, Table, Text

REVISION = "0001"
metadata = MetaData()


def _table_id(*, primary_key: bool = True) -> Column[Any]:
    return Column(
        "table_id", String, ForeignKey("tables.id", ondelete="CASCADE"), primary_key=primary_key, nullable=False
    )


tables = Table(
    "tables",
    metadata,
    Column("id", String, primary_key=True),
    Column("name", String, nullable=False),
    Column("folded_name", String, nullable=False, unique=True),
    Column("created", Double, nullable=False),
)
rulebooks = Table(
    "rulebooks",
    metadata,
    _table_id(),
    Column("digest", String, primary_key=True),
    Column("source", Text, nullable=False),
    Column("document", Text, nullable=False),
    Column("origin", String),
)
entries = Table(
    "entries",
    metadata,
    _table_id(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("format", Integer, nullable=False),
    Column("time", Double, nullable=False),
    Column("role", String, nullable=False),
    Column("member", String),
    Column("scene", String),
    Column("subjects", Text, nullable=False),
    Column("body", Text, nullable=False),
    Column("checksum", BigInteger, nullable=False),
    Column("words", Text),
    Column("voided_by", Integer),
    Index("entries_by_scene", "table_id", "scene", "number"),
)
names = Table(
    "names",
    metadata,
    _table_id(),
    Column("reference", String, primary_key=True),
    Column("number", Integer, nullable=False),
    Column("who", String, nullable=False),
    Column("text", String, nullable=False),
    Index("names_by_entry", "table_id", "number"),
)
finished_scenes = Table(
    "finished_scenes",
    metadata,
    _table_id(),
    Column("scene", String, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("place", String),
    Column("summary", Text, nullable=False),
    Index("finished_by_entry", "table_id", "number"),
    Index("finished_by_place", "table_id", "place", "number"),
)
retired = Table(
    "retired",
    metadata,
    _table_id(),
    Column("who", String, primary_key=True),
    Column("body", Text, nullable=False),
    Column("checksum", BigInteger, nullable=False),
)
snapshots = Table(
    "snapshots",
    metadata,
    _table_id(),
    Column("number", Integer, nullable=False),
    Column("body", Text, nullable=False),
    Column("checksum", BigInteger, nullable=False),
)
answers = Table(
    "answers",
    metadata,
    _table_id(),
    Column("member", String, primary_key=True),
    Column("request_id", String, primary_key=True),
    Column("reply", Text, nullable=False),
)
members = Table(
    "members",
    metadata,
    _table_id(),
    Column("id", String, primary_key=True),
    Column("role", String, nullable=False),
    Column("label", String, nullable=False),
    Column("account", String),
    Column("key_hash", String, unique=True),
    Column("revoked", Boolean, nullable=False),
    Index("members_by_account", "table_id", "account", unique=True),
)
seen_lines = Table(
    "seen_lines",
    metadata,
    _table_id(),
    Column("fingerprint", String, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
)
notes = Table(
    "notes",
    metadata,
    Column("topic", String, primary_key=True),
    Column("key", String, primary_key=True),
    Column("table_id", String, ForeignKey("tables.id", ondelete="CASCADE")),
    Column("value", Text, nullable=False),
    Column("due", Double),
    Index("notes_by_due", "topic", "due"),
    Index("notes_by_table", "table_id", "topic"),
)
# Alembic's own record, written directly for a new database so that starting does not load Alembic.
version = Table("alembic_version", metadata, Column("version_num", String(32), primary_key=True))
