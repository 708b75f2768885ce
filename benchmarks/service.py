"""The service's throughput, health under load, losses and memory, measured on loopback.

It starts its own server. The clients are bare keep-alive connections,
because they share the cores with the server.
"""

import asyncio
import re
import subprocess
import sys
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager
from itertools import cycle
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

from benchmarks.harness import ROOT
from benchmarks.processes import LAST_RELEASE, running, unpacked
from benchmarks.report import table
from kenken_cp import Puzzle, dumps, generate

WORKERS, PUZZLES, SECONDS, REQUESTS, KILLS = 2, 200, 10, 10_000, 3
WARMING_SECONDS = 5
COMMAND = [sys.executable, "-m", "kenken_cp"]
CLIENTS = 32
HEALTH_PROBES = 300
_CONTENT_LENGTH = re.compile(rb"content-length: (\d+)")


class Row(NamedTuple):
    case: str
    measured: str
    result: str


class Service(NamedTuple):
    port: int
    process: psutil.Process
    workers: int

    def memory(self) -> tuple[float, float]:
        """Resident MiB of the server, and of its workers together."""
        workers = sum(child.memory_info().rss for child in self.process.children(recursive=True))
        return self.process.memory_info().rss / 2**20, workers / 2**20


def request(path: str, body: str = "") -> bytes:
    head = f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nhost: localhost\r\n"
    return f"{head}content-length: {len(body)}\r\n\r\n{body}".encode()


class Client(NamedTuple):
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    async def ask(self, message: bytes) -> tuple[int, bytes]:
        self.writer.write(message)
        head = await self.reader.readuntil(b"\r\n\r\n")
        length = _CONTENT_LENGTH.search(head)
        assert length, head
        return int(head[9:12]), await self.reader.readexactly(int(length[1]))


@asynccontextmanager
async def connected(service: Service) -> AsyncIterator[Client]:
    client = Client(*await asyncio.open_connection("127.0.0.1", service.port))
    try:
        yield client
    finally:
        client.writer.close()


@asynccontextmanager
async def serving(workers: int, source: Path = ROOT) -> AsyncIterator[Service]:
    arguments = "serve", "--port", "0", "--workers", str(workers)
    server = await asyncio.create_subprocess_exec(
        *COMMAND, *arguments, stderr=subprocess.PIPE, **running(source)
    )
    assert server.stderr
    try:
        port = int((await server.stderr.readline()).rpartition(b":")[2])
        yield Service(port, psutil.Process(server.pid), workers)
    finally:
        server.terminate()
        sys.stderr.buffer.write((await server.communicate())[1])


async def load(
    service: Service, checks: Iterator[bytes], goes_on: Callable[[int], bool]
) -> Counter[str]:
    """Outcomes of the clients' checks. `goes_on` is given the number answered so far."""
    outcomes: Counter[str] = Counter()

    async def keep_asking() -> None:
        async with connected(service) as client:
            while goes_on(outcomes.total()):
                status, body = await client.ask(next(checks))
                outcomes["unique" if b'"status": "unique"' in body else str(status)] += 1

    await asyncio.gather(*[keep_asking() for _ in range(CLIENTS)])
    return outcomes


def for_seconds(seconds: float) -> Callable[[int], bool]:
    end = time.monotonic() + seconds
    return lambda _: time.monotonic() < end


async def wait_for_workers(service: Service, state: str) -> None:
    wanted = f'kenken_workers{{state="{state}"}} {service.workers}.0'.encode()
    async with connected(service) as client, asyncio.timeout(60):
        while wanted not in (await client.ask(request("/metrics")))[1]:
            await asyncio.sleep(0.05)


async def checks_a_second(source: Path, lines: list[str]) -> float:
    async with serving(WORKERS, source) as service:
        await load(service, checks_of(lines), for_seconds(WARMING_SECONDS))
        start = time.monotonic()
        outcomes = await load(service, checks_of(lines), for_seconds(SECONDS))
        assert outcomes.keys() == {"unique"}, outcomes
        return outcomes.total() / (time.monotonic() - start)


async def throughput(lines: list[str]) -> Row:
    before = await checks_a_second(unpacked(LAST_RELEASE), lines)
    now = await checks_a_second(ROOT, lines)
    return Row(
        f"{CLIENTS} clients checking 9×9s, against {LAST_RELEASE}",
        f"{now:,.0f} a second against {before:,.0f}",
        f"{now / before:.2f}×",
    )


async def health_seconds(service: Service) -> float:
    times = []
    async with connected(service) as client:
        for _ in range(HEALTH_PROBES):
            await asyncio.sleep(0.005)
            start = time.perf_counter()
            status, _ = await client.ask(request("/healthz"))
            times.append(time.perf_counter() - start)
            assert status == 200
    return median(times)


async def health(service: Service) -> Row:
    # Plain backtracking has no hope on so large a grid of sums.
    hard = generate(24, seed=1, unique=False, ops="+", max_cage=3, singles=0)
    solve = request("/v1/solve?backend=bt", dumps(hard))

    async def occupy() -> None:
        async with connected(service) as client:
            await client.ask(solve)

    idle = await health_seconds(service)
    occupiers = [asyncio.create_task(occupy()) for _ in range(service.workers)]
    await wait_for_workers(service, "busy")
    stuck = await health_seconds(service)
    for occupier in occupiers:
        assert not occupier.done(), "a worker was not stuck throughout"
        occupier.cancel()
    await wait_for_workers(service, "idle")
    return Row(
        "`/healthz` with every worker stuck, against idle (medians)",
        f"{stuck * 1000:.2f} ms against {idle * 1000:.2f} ms",
        f"{stuck / idle:.2f}×",
    )


async def killing(service: Service, lines: list[str], kills: int) -> Row:
    failures, total = [], 0
    for _ in range(kills):
        loading = asyncio.create_task(load(service, checks_of(lines), for_seconds(2)))
        await asyncio.sleep(0.5)
        service.process.children()[0].kill()
        outcomes = await loading
        failures.append(outcomes.total() - outcomes["unique"])
        total += outcomes.total()
        await wait_for_workers(service, "idle")
    return Row(
        "A worker killed under load",
        f"{sum(failures)} of {total:,} requests failed over {kills} kills",
        f"at most {max(failures)} a kill",
    )


async def memory(service: Service, lines: list[str], count: int) -> Row:
    # First each worker meets the puzzles, and fills its caches.
    warming = 2 * service.workers * len(lines)
    await load(service, checks_of(lines), lambda answered: answered < warming)
    before = service.memory()
    await load(service, checks_of(lines), lambda answered: answered < count)
    after = service.memory()
    growth = max(end / start for start, end in zip(before, after, strict=True))
    return Row(
        f"Memory over {count:,} requests",
        f"server {before[0]:.0f} to {after[0]:.0f} MiB, "
        f"workers {before[1]:.0f} to {after[1]:.0f} MiB",
        f"{growth:.2f}×",
    )


def checks_of(lines: list[str]) -> Iterator[bytes]:
    return cycle([request("/v1/check", line) for line in lines])


async def _rows() -> list[Row]:
    puzzles = (generate(9, seed=seed) for seed in range(PUZZLES))
    lines = [dumps(Puzzle(puzzle.size, puzzle.cages), "json") for puzzle in puzzles]
    async with serving(WORKERS) as service:
        # Memory goes first, so that no earlier load has already made room for a leak.
        flat = await memory(service, lines, REQUESTS)
        rows = [await health(service), await killing(service, lines, KILLS), flat]
    return [await throughput(lines), *rows]


def measure() -> str:
    return table(["Case", "Measured", "Result"], asyncio.run(_rows()))
