import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect, select, text, update

from rollwright.errors import StorageError
from rollwright.referee import Referee
from rollwright.store import schema, upgrading
from rollwright.store.database import Database
from tests.store.helpers import every_row, fight, file_of


def layout(connection):
    look = inspect(connection)
    aspects = (look.get_columns, look.get_pk_constraint, look.get_foreign_keys, look.get_indexes)
    return {
        name: [repr(aspect(name)) for aspect in (*aspects, look.get_unique_constraints)]
        for name in look.get_table_names()
        if name != schema.version.name
    }


def test_the_migrations_build_exactly_the_schema(database_url):
    with closing(Database(database_url)) as database, database.transaction() as connection:
        direct = layout(connection)
        schema.metadata.drop_all(connection)
        upgrading.migrate(connection)
        assert layout(connection) == direct and len(direct) == len(schema.metadata.tables) - 1
        assert connection.scalar(select(schema.version.c.version_num)) == schema.REVISION
        ours = {"include_object": lambda _, name, *__: name != schema.version.name}
        assert compare_metadata(MigrationContext.configure(connection, opts=ours), schema.metadata) == []


def test_programs_that_start_at_once_set_up_one_database(database_url):
    def start(_):
        with Referee(database_url) as referee:
            return fight(referee).name

    with ThreadPoolExecutor(6) as pool:
        assert len(set(pool.map(start, range(6)))) == 6


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (update(schema.version).values(version_num="9999"), "newer Rollwright"),
        (update(schema.version).values(version_num="ae1027a6acf"), "another program"),
        (update(schema.version).values(version_num="0000"), "damaged"),
        (schema.version.delete(), "damaged"),
        (text("DROP TABLE seen_lines"), "damaged"),
    ],
)
def test_a_newer_or_broken_database_is_refused_untouched(database_url, change, message):
    with Referee(database_url) as referee:
        fight(referee)
        referee.database.write(change)
        before = every_row(referee.database, "seen_lines")
        with pytest.raises(StorageError, match=message):
            Referee(database_url)
        assert every_row(referee.database, "seen_lines") == before


def test_another_programs_file_is_refused_untouched(sqlite_url):
    path = file_of(sqlite_url)
    with closing(sqlite3.connect(path)) as other:
        other.execute("CREATE TABLE recipes (name)")
    before = path.read_bytes()
    with pytest.raises(StorageError, match="another program"):
        Referee(sqlite_url)
    assert path.read_bytes() == before


@pytest.mark.parametrize("address", ["mysql://host/db", "sqlite://", "tables.db", "postgresql://host:port/db"])
def test_an_address_that_cannot_be_used_is_refused(address):
    with pytest.raises(StorageError, match="address"):
        Referee(address)


def test_a_file_in_place_of_the_data_folder_is_refused(tmp_path):
    (tmp_path / "data").touch()
    with pytest.raises(StorageError, match="Cannot use the data folder"):
        Referee()
