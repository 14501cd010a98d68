"""Table lines through the API, against a bare FastAPI route that commits one row to the same database.

Each server is a process of its own. Ours has 200 viewers on WebSockets over 20 tables, each with a key of their own.
PostgreSQL is measured too when ROLLWRIGHT_TEST_POSTGRES names a server.
"""

import asyncio
import json
import multiprocessing
import os
import secrets
import statistics
import tempfile
import time
from contextlib import AsyncExitStack, contextmanager
from itertools import count

import psutil
from websockets.asyncio.client import connect

TABLES, VIEWERS_EACH, ROUNDS, ROUND_S = 20, 10, 3, 2.0
OWNER_KEY = "for a scratch database on loopback"
DUEL = ["sheet Ann SPICE=2 hp=900000", "sheet Bo BITTER=2 hp=900000", "start duel Ann Bo first_to=900000"]
request_ids = count()


def serve_ours(database_url, port):
    from rollwright.referee import Referee
    from rollwright.web.server import Server, listen
    from rollwright.web.site import Site

    listener, site = listen("127.0.0.1", 0), Site(Referee(database_url), OWNER_KEY)
    port.put(listener.getsockname()[1])
    Server(site).run([listener])


def serve_bare(database_url, port):
    import uvicorn
    from fastapi import FastAPI
    from pydantic import BaseModel
    from sqlalchemy import text

    from rollwright.store.database import Database
    from rollwright.web.server import listen

    # The product's own engine, so that both commit fully synchronously. It commits each statement by itself.
    engine, app, listener = Database(database_url).engine, FastAPI(), listen("127.0.0.1", 0)
    with engine.begin() as connection:
        connection.execute(text("CREATE TABLE bare (line TEXT)"))
    insert = text("INSERT INTO bare VALUES (:line)")

    class Line(BaseModel):
        line: str

    @app.post("/api/tables/{table_id}/say")
    def say(body: Line):
        with engine.begin() as connection:
            connection.execute(insert, {"line": body.line})
        return {"ok": True}

    port.put(listener.getsockname()[1])
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


@contextmanager
def server(serve, database_url):
    spawn = multiprocessing.get_context("spawn")
    port = spawn.Queue()
    process = spawn.Process(target=serve, args=(database_url, port))
    process.start()
    try:
        yield port.get(timeout=60), psutil.Process(process.pid)
    finally:
        process.kill()
        process.join()


class Client:
    """As little HTTP as will do: a full client costs as much as the bare route, which would flatter the ratio."""

    def __init__(self, port):
        self.port = port

    async def __aenter__(self):
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        return self

    async def __aexit__(self, *_):
        self.writer.close()

    async def post(self, path, key, **fields):
        body = json.dumps(fields)
        head = f"POST /api/{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {key}\r\n"
        self.writer.write(f"{head}Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
        headers = await self.reader.readuntil(b"\r\n\r\n")
        answer = await self.reader.readexactly(int(headers.partition(b"content-length:")[2].split()[0]))
        assert headers.startswith(b"HTTP/1.1 20"), answer
        return json.loads(answer)


async def rate(port, tables, writers):
    """Lines a second, from `writers` who each wait for an answer before their next line."""

    async def write(share):
        said = 0
        async with Client(port) as client:
            while time.perf_counter() < start + ROUND_S:
                table = share[said // 2 % len(share)]
                for name in ("Ann", "Bo"):
                    line = {"line": f"{name} attack", "request_id": str(next(request_ids))}
                    reply = await client.post(f"tables/{table['id']}/say", table["key"], **line)
                    table["head"] = reply.get("entry", table["head"])
                said += 2
        return said

    start = time.perf_counter()
    said = await asyncio.gather(*(write(tables[writer::writers]) for writer in range(writers)))
    return sum(said) / (time.perf_counter() - start)


async def watch(socket, viewer):
    async for frame in socket:
        numbers = [entry["entry"] for entry in json.loads(frame)["entries"]]
        assert numbers == list(range(viewer["head"] + 1, viewer["head"] + 1 + len(numbers))), "An entry was missed."
        viewer["head"] += len(numbers)


async def seat_everyone(port, stack):
    tables, viewers = [], []
    async with Client(port) as client:
        for number in range(TABLES):
            table = await client.post("tables", OWNER_KEY, name=f"Table {number}", rules="knights")
            for line in DUEL:
                table["head"] = (await client.post(f"tables/{table['id']}/say", table["key"], line=line))["entry"]
            tables.append(table)
            for role in ["gm", *["player"] * (VIEWERS_EACH - 1)]:
                key = (await client.post(f"tables/{table['id']}/links", table["key"], role=role))["key"]
                address = f"ws://127.0.0.1:{port}/api/tables/{table['id']}/live?after=0"
                opening = connect(address, additional_headers={"Authorization": f"Bearer {key}"}, proxy=None)
                viewer = {"table": table, "head": 0}
                viewer["task"] = asyncio.create_task(watch(await stack.enter_async_context(opening), viewer))
                viewers.append(viewer)
    return tables, viewers


async def wait_for(viewers):
    """Seconds until every viewer has every entry."""
    start = time.perf_counter()
    while any(viewer["head"] < viewer["table"]["head"] for viewer in viewers):
        assert not any(viewer["task"].done() for viewer in viewers), "A viewer was dropped."
        await asyncio.sleep(0.01)
    return time.perf_counter() - start


async def measure(label, database_url):
    with server(serve_ours, database_url) as (ours, process), server(serve_bare, database_url) as (bare, _):
        async with AsyncExitStack() as stack:
            tables, viewers = await seat_everyone(ours, stack)
            for writers in (1, TABLES):
                rounds = []
                for _ in range(ROUNDS):
                    our_rate, lag = await rate(ours, tables, writers), await wait_for(viewers)
                    bare_rate = await rate(bare, tables, writers)
                    rounds.append((our_rate, bare_rate, our_rate / bare_rate, lag))
                our_rate, bare_rate, ratio, lag = map(statistics.median, zip(*rounds, strict=True))
                memory = process.memory_info().rss / 1e6
                figures = f"{our_rate:,.0f} | {bare_rate:,.0f} | {ratio:.2f} | {lag:.2f} s | {memory:.0f} MB"
                print(f"| {label} | {writers} | {figures} |", flush=True)


@contextmanager
def scratch_postgres(address):
    from sqlalchemy import create_engine, make_url

    address, name = make_url(address).set(drivername="postgresql+psycopg"), f"benchmark_{secrets.token_hex(6)}"
    with create_engine(address, isolation_level="AUTOCOMMIT").connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        try:
            yield address.set(database=name).render_as_string(hide_password=False)
        finally:
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


def main():
    print("| Database | Writers | Lines/s | Bare commits/s | Ratio (target 0.25) | Lag | Memory (target 300 MB) |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure("SQLite", f"sqlite:///{folder}/tables.db"))
    if address := os.environ.get("ROLLWRIGHT_TEST_POSTGRES"):
        with scratch_postgres(address) as database_url:
            asyncio.run(measure("PostgreSQL", database_url))


if __name__ == "__main__":
    main()
