import os
import secrets

import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import create_engine, make_url

from rollwright.referee import Referee
from tests.support import ScriptedDice

settings.register_profile("quick", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def _private_data(tmp_path, monkeypatch):
    monkeypatch.setenv("ROLLWRIGHT_DATA", str(tmp_path / "data"))
    for name in ("ROLLWRIGHT_DATABASE_URL", "ROLLWRIGHT_OWNER_KEY", "ROLLWRIGHT_DISCORD_TOKEN"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'tables.db'}"


@pytest.fixture
def postgres_url():
    """An empty database of its own, on the server that ROLLWRIGHT_TEST_POSTGRES names."""
    if not (server := os.environ.get("ROLLWRIGHT_TEST_POSTGRES")):
        pytest.skip("PostgreSQL: set ROLLWRIGHT_TEST_POSTGRES to a server's address")
    address, name = make_url(server).set(drivername="postgresql+psycopg"), f"test_{secrets.token_hex(6)}"
    engine = create_engine(address, isolation_level="AUTOCOMMIT")
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        yield address.set(database=name).render_as_string(hide_password=False)
        connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    engine.dispose()


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
def dice():
    return ScriptedDice()


@pytest.fixture
def referee(sqlite_url, dice):
    with Referee(sqlite_url, dice) as referee:
        yield referee
