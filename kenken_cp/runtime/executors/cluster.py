"""The workers of a Dask cluster."""

import asyncio
import logging
import math
import pickle
import re
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from time import monotonic, sleep
from typing import Any

from distributed import Client, KilledWorker, Security
from distributed.comm.core import connect

from kenken_cp.core.errors import GaveUpError, OptionError
from kenken_cp.runtime.workers import WorkerDiedError
from kenken_cp.version import VERSION

_CONNECT_SECONDS = 3
_CLOSE_SECONDS = 0.3
_RECOUNT_SECONDS = 2
_WAIT_SECONDS = 0.1

# A worker's version of kenken-cp, if it has one, and the call's value if that version is right.
_Answer = tuple[str | None, Any]


class ClusterPool:
    """Workers may join and leave at any time."""

    # Every call passes through the one scheduler, at a millisecond or more.
    chunk_seconds = 0.5

    def __init__(self, address: str, notify: Callable[[str], None]) -> None:
        self._address = address
        self._notify = notify
        self._client = _connect(address)
        self._threads: int | None = None
        self._counted_at = -math.inf
        self._compared: set[str] = set()

    def slots(self) -> int:
        if monotonic() - self._counted_at > _RECOUNT_SECONDS:
            self._count_workers()
        return self._threads or 1

    def submit(self, call: Callable[[], Any]) -> Future[Any]:
        while not self._compared:  # or the first worker to join would get a call unchecked
            sleep(_WAIT_SECONDS)
            self._count_workers()
        self._require_connection()
        future: Future[Any] = Future()
        remote = self._client.submit(_version_checked(), pickle.dumps(call), pure=False)
        # Dask's own bridge, get_executor, prints a traceback if the client closes during a fetch.
        self._client.loop.add_callback(self._pass_on, future, remote)
        return future

    def close(self) -> None:
        # The scheduler drops the calls of a client that has gone, however it goes.
        with suppress(OSError):
            self._client.close(timeout=_CLOSE_SECONDS)

    def _count_workers(self) -> None:
        self._require_connection()
        try:
            threads_of = self._client.nthreads()
            if self._threads is None or threads_of.keys() - self._compared:
                versions = self._client.get_versions()
                _require_same_python(versions)
                self._compared.update(versions["workers"])
        except OSError:
            raise self._disconnection() from None
        if not threads_of and self._threads != 0:
            self._notify(f"the scheduler at {self._address} has no workers; waiting for one")
        self._threads, self._counted_at = sum(threads_of.values()), monotonic()

    async def _pass_on(self, future: Future[Any], remote: Awaitable[_Answer]) -> None:
        try:
            future.set_result(await self._value_of(remote))
        except Exception as error:
            future.set_exception(error)

    async def _value_of(self, remote: Awaitable[_Answer]) -> Any:
        try:
            version, value = await remote
        except KilledWorker:
            raise WorkerDiedError("a worker of the cluster died") from None
        except (CancelledError, OSError):
            raise self._disconnection() from None
        if version != VERSION:
            found = f"kenken-cp {version}" if version else "no kenken-cp"
            raise OptionError(f"a worker of the cluster has {found}; install {VERSION} on them all")
        return value

    def _require_connection(self) -> None:
        if self._client.status != "running":
            raise self._disconnection()

    def _disconnection(self) -> GaveUpError:
        return GaveUpError(f"the connection to the scheduler at {self._address} was lost")


def _require_same_python(versions: dict[str, Any]) -> None:
    """Calls travel as bytecode, which crashes or hangs another minor version of Python."""
    ours = f"{sys.version_info.major}.{sys.version_info.minor}"
    members = [("the scheduler", versions["scheduler"])]
    members += [(f"the worker at {at}", each) for at, each in versions["workers"].items()]
    for name, installed in members:
        theirs = ".".join(installed["host"]["python"].split(".")[:2])
        if theirs != ours:
            raise OptionError(
                f"{name} runs Python {theirs}, and this program Python {ours}; "
                "a Dask cluster and its client need the same version"
            )


def _connect(address: str) -> Any:
    # Dask logs a traceback for every failure that is reported here in a line.
    for name in "distributed", "distributed.client":
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        asyncio.run(_knock(address))
        return Client(address, set_as_default=False, name="kenken-cp")
    except ValueError:
        example = "tcp://127.0.0.1:8786"
        raise OptionError(f"scheduler must be an address like {example}, not {address!r}") from None
    except Exception as error:
        cause = re.sub(r"^in <.*?>: ", "", str(error.__cause__ or error)) or "no answer"
        raise OptionError(f"cannot reach a Dask scheduler at {address}: {cause}") from None


async def _knock(address: str) -> None:
    """A Client that fails or is interrupted while it connects can hang at exit; this cannot."""
    comm = await connect(address, _CONNECT_SECONDS, **Security().get_connection_args("client"))
    await comm.close()


def _version_checked() -> Callable[[bytes], _Answer]:
    """A nested function travels as code, so it also runs where kenken-cp is old or missing."""
    wanted = VERSION

    def kenken_cp_chunk(call: bytes) -> _Answer:
        try:
            from kenken_cp.version import VERSION as installed
        except ImportError:
            return None, None
        return installed, pickle.loads(call)() if installed == wanted else None

    return kenken_cp_chunk
