"""Writing a site into a folder that may hold an earlier site, and the user's own files."""

import hashlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from kenken_cp.core.errors import WriteError
from kenken_cp.runtime.files import atomic_write, cannot_write

# A line for each file that was written, as sha256sum has it. Only such a file is ever replaced.
RECORD = ".kenken-cp-site"


def require_ours(folder: Path, files: Mapping[str, bytes]) -> None:
    """Refuse if writing these files would lose anything but an earlier site."""
    try:
        recorded = _recorded(folder)
        for name, content in files.items():
            path = folder / name
            harmless = recorded | {_line(name, content)}
            if (path.exists() or path.is_symlink()) and _line_on_disk(folder, name) not in harmless:
                raise WriteError(
                    f"{path} was not written by `site`, or has been changed since; "
                    "move it away, or choose another folder"
                )
    except OSError as error:
        raise cannot_write(folder, error) from error


def replace_site(folder: Path, files: Mapping[str, bytes]) -> None:
    """Files are written in order, and the old ones go last, so a failure leaves a whole site."""
    require_ours(folder, files)
    lines = {_line(name, content) for name, content in files.items()}
    try:
        earlier = _recorded(folder)
        _write_record(folder, earlier | lines)
        for name, content in files.items():
            if _line_on_disk(folder, name) not in lines:
                _write(folder / name, content)
        for line in earlier - lines:
            name = line.partition("  ")[2]
            if _line_on_disk(folder, name) == line:
                _remove(folder, name)
        _write_record(folder, lines)
    except OSError as error:
        raise cannot_write(folder, error) from error


def _line(name: str, content: bytes) -> str:
    return f"{hashlib.sha256(content).hexdigest()}  {name}"


def _line_on_disk(folder: Path, name: str) -> str | None:
    """None unless it is an ordinary file within the folder."""
    path = folder / name
    is_within = path.is_file() and path.resolve().is_relative_to(folder.resolve())
    return _line(name, path.read_bytes()) if is_within else None


def _recorded(folder: Path) -> set[str]:
    try:
        return set((folder / RECORD).read_text("ascii", "replace").splitlines())
    except FileNotFoundError:
        return set()


def _write_record(folder: Path, lines: Iterable[str]) -> None:
    _write(folder / RECORD, "".join(f"{line}\n" for line in sorted(lines)).encode())


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_write(path) as stream:
        stream.write(content)


def _remove(folder: Path, name: str) -> None:
    (folder / name).unlink()
    with suppress(OSError):  # A folder that is not empty stays.
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()
