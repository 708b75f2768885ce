"""A real `kenken-cp serve` process, on a free loopback port."""

import re
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import psutil

from tests.runtime.executors.processes import LONGEST_WAIT, is_gone
from tests.runtime.executors.processes import eventually as wait_until
from tests.support import COMMAND

# Its workers load a library only when a request needs it, which halves the cost of starting.
_COLD_COMMAND = [
    sys.executable,
    "-c",
    "from kenken_cp.cli.app import main; from kenken_cp.service import dispatcher;"
    "dispatcher.warm_up = bool; main()",
]


@contextmanager
def paused(*processes):
    """Holds a state for as long as a test needs it, however busy the machine is."""
    for process in processes:
        process.suspend()
    try:
        yield
    finally:
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.resume()


class Server:
    """`url` has no slash at its end. `http` is a client for it, and `log` its standard error."""

    def __init__(self, *options, warm=True):
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name, "log")
        with self._log.open("wb") as log:
            arguments = [
                *(COMMAND if warm else _COLD_COMMAND),
                *("serve", "--port", "0"),
                # On a busy machine the usual limits could pass, as while a worker is replaced.
                *(f"--timeout={LONGEST_WAIT}", f"--client-timeout={LONGEST_WAIT}"),
                *map(str, options),
            ]
            self.process = subprocess.Popen(arguments, stderr=log)

    def __enter__(self):
        try:
            self.url = wait_until(self._announced)[1]
        except BaseException:
            self.process.kill()
            raise
        self.port = int(self.url.rpartition(":")[2])
        self.http = httpx.Client(base_url=self.url, timeout=LONGEST_WAIT, trust_env=False)
        return self

    def __exit__(self, *_):
        self.http.close()
        self.process.terminate()
        try:
            self.process.wait(LONGEST_WAIT)
        finally:
            self.process.kill()
            self._folder.cleanup()

    def _announced(self):
        assert self.process.poll() is None, self.log
        return re.search(r"serving on (\S+)\n", self.log)

    @property
    def log(self):
        return self._log.read_text()

    def workers(self, recursive=False):
        return psutil.Process(self.process.pid).children(recursive)

    @staticmethod
    def wait_for_end_of(processes):
        wait_until(lambda: all(map(is_gone, processes)))

    def is_listening(self):
        sockets = psutil.Process(self.process.pid).net_connections()
        return any(held.status == psutil.CONN_LISTEN for held in sockets)

    def connect(self):
        return socket.create_connection(("127.0.0.1", self.port), timeout=LONGEST_WAIT)

    def posting(self, path, body, length=None):
        """An open connection on which a request has been sent. Closing it hangs up."""
        connection = self.connect()
        head = f"POST {path} HTTP/1.1\r\nhost: x\r\ncontent-length: {length or len(body)}"
        connection.sendall(f"{head}\r\n\r\n{body}".encode())
        return connection

    def metric(self, name):
        """The value of a sample, named with its labels as /metrics prints it."""
        lines = self.http.get("/metrics").text.splitlines()
        return next((float(line.split()[-1]) for line in lines if line.startswith(f"{name} ")), 0)
