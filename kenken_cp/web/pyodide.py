"""Pyodide, the Python that a site runs in the browser: one release, known by its files' hashes."""

import hashlib
import shutil
import subprocess
import tarfile
from collections.abc import Iterator
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from platformdirs import user_cache_path

from kenken_cp.core.errors import ReadError
from kenken_cp.runtime.files import atomic_write

VERSION = "314.0.8"
PACKAGE = f"pyodide@{VERSION}"
SHA256 = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}
DISTRIBUTION = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full"

_PATIENCE_SECONDS = 300
_ADVICE = f"run `npm install {PACKAGE}` and give --pyodide node_modules/pyodide"


def files_in(folder: Path) -> dict[str, bytes]:
    try:
        return {name: _checked(name, (folder / name).read_bytes(), folder) for name in SHA256}
    except OSError as error:
        raise ReadError(f"{error.filename}: cannot read: {error.strerror}; {_ADVICE}") from None


def cached_files() -> dict[str, bytes] | None:
    with suppress(ReadError):
        return files_in(_cache())
    return None


def fetched_files() -> Iterator[tuple[str, bytes]]:
    """With npm if there is one, since it knows the user's mirror. They are cached as they come."""
    npm = shutil.which("npm")
    source = "npm" if npm else DISTRIBUTION
    try:
        _cache().mkdir(parents=True, exist_ok=True)
        for name, content in _from_npm(npm) if npm else _from_distribution():
            with atomic_write(_cache() / name) as stream:
                stream.write(_checked(name, content, source))
            yield name, content
    except (OSError, HTTPException, subprocess.TimeoutExpired, tarfile.TarError) as error:
        raise ReadError(f"cannot fetch Pyodide from {source}: {error}; {_ADVICE}") from None


def _cache() -> Path:
    return user_cache_path("kenken-cp", appauthor=False) / f"pyodide-{VERSION}"


def _checked(name: str, content: bytes, source: object) -> bytes:
    if hashlib.sha256(content).hexdigest() != SHA256[name]:
        raise ReadError(f"{source}: {name} is damaged, or not from Pyodide {VERSION}; {_ADVICE}")
    return content


def _from_npm(npm: str) -> Iterator[tuple[str, bytes]]:
    with TemporaryDirectory() as folder:
        command = [npm, "pack", PACKAGE, "--loglevel=error"]
        done = subprocess.run(command, cwd=folder, capture_output=True, timeout=_PATIENCE_SECONDS)
        if done.returncode:
            raise OSError(done.stderr.decode(errors="replace").strip().partition("\n")[0])
        with tarfile.open(Path(folder, f"pyodide-{VERSION}.tgz")) as archive:
            for name in SHA256:
                member = f"package/{name}"
                stream = archive.extractfile(member) if member in archive.getnames() else None
                yield name, stream.read() if stream else b""


def _from_distribution() -> Iterator[tuple[str, bytes]]:
    for name in SHA256:
        with urlopen(f"{DISTRIBUTION}/{name}", timeout=_PATIENCE_SECONDS) as response:
            yield name, response.read()
