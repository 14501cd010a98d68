import logging

import pytest_asyncio

from tests.discord_bot.club import open_club


@pytest_asyncio.fixture
async def club(sqlite_url, dice, caplog):
    async with open_club(sqlite_url, dice) as club:
        yield club
        club.env.raise_errors()
        for record in caplog.get_records("call"):
            assert record.levelno < logging.ERROR, record.exc_text
            assert "Invalid Form Body" not in record.getMessage()
        # What simcord lets through is checked here, for every test.
        for body in club.sent():
            if body.get("content"):
                assert body["allowed_mentions"].get("parse") == []
                assert len(body["allowed_mentions"].get("users", ())) <= 100
            assert len(body.get("choices", ())) <= 25
            assert all(0 < len(c["name"]) <= 100 and len(c["value"]) <= 100 for c in body.get("choices", ()))
