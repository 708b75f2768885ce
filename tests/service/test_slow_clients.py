"""Clients that never finish. Each test has one short limit, which only its own stall can pass."""

import asyncio
from contextlib import asynccontextmanager

import pytest
from aiohttp import web

from kenken_cp.api.requests.service_limits import Limits
from kenken_cp.service.http_messages import body_of
from kenken_cp.service.middleware import Middleware
from kenken_cp.service.origins import Origins
from kenken_cp.service.server import _runner
from tests.runtime.executors.processes import LONGEST_WAIT

SHORT, LONG = Limits(client_timeout=0.01), Limits(client_timeout=600)
POST = b"POST / HTTP/1.1\r\nhost: x\r\n"


@asynccontextmanager
async def connected(asking=LONG, sending=LONG, reading=LONG):
    async def answer(request):
        await body_of(request, sending)
        return web.Response(body=bytes(64 << 20))

    middleware = Middleware(Origins(), reading.client_timeout)
    app = web.Application(middlewares=[middleware.handle])
    app.router.add_post("/", answer)
    runner = _runner(app, asking, access_log=False)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    reader, writer = await asyncio.open_connection(*runner.addresses[0])
    try:
        async with asyncio.timeout(LONGEST_WAIT):
            yield reader, writer, middleware
    finally:
        writer.close()
        await runner.cleanup()


def test_a_slow_body_is_a_408():
    async def scenario():
        async with connected(sending=SHORT) as (reader, writer, _):
            writer.write(POST + b"content-length: 8\r\n\r\nhalf")
            return await reader.readuntil(b"}")

    answer = asyncio.run(scenario())
    assert answer.startswith(b"HTTP/1.1 408") and b"took more than 0.01 s" in answer


def test_a_late_bad_chunk_is_named():
    async def scenario():
        async with connected(sending=SHORT) as (reader, writer, _):
            writer.write(POST + b"transfer-encoding: chunked\r\nexpect: 100-continue\r\n\r\n")
            await reader.readuntil(b"\r\n\r\n")
            writer.write(b"zz\r\n")
            return await reader.readuntil(b"}")

    assert b"chunks are not valid HTTP" in asyncio.run(scenario())


@pytest.mark.parametrize("sent", [b"", b"POST / HTTP/1.1\r\nhost"])
def test_a_client_that_never_finishes_asking_is_dropped(sent):
    async def scenario():
        async with connected(asking=SHORT) as (reader, writer, _):
            writer.write(sent)
            try:
                return await reader.read()
            except ConnectionError:
                return b""

    assert asyncio.run(scenario()) == b""


def test_a_client_that_never_reads_is_dropped():
    async def scenario():
        async with connected(reading=SHORT) as (reader, writer, middleware):
            writer.write(POST + b"\r\n")
            await reader.readexactly(1)
            await middleware.drain()
            return len(await reader.read())

    assert asyncio.run(scenario()) < 64 << 20
