"""Noting which files users' code imports or opens, so that a change to one can be noticed.

Python reports each file that it opens to an audit hook. Files of Python, of installed libraries
and of the system are left out, and so is any that the code itself writes.
"""

import hashlib
import os
import re
import sys
import sysconfig
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from importlib.util import source_from_cache
from itertools import product
from pathlib import Path
from types import CodeType
from typing import Any

from simkit.names import printable

MISSING = "missing"
LIBRARY_FOLDERS = {"site-packages", "dist-packages"}
NATIVE_READERS = {"duckdb", "polars", "pyarrow", "sqlite3"}
PYTHONS_FOLDER = Path(sysconfig.get_path("stdlib")).parent
SYSTEM_FOLDERS = (PYTHONS_FOLDER, Path(__file__).parent, "/dev", "/proc", "/sys")


def file_digest(path: str) -> str:
    """Return a digest of what the file at `path` holds, or `MISSING` if there is none to read."""
    with suppress(OSError, ValueError):
        if Path(path).is_file():  # a pipe would keep us waiting
            with Path(path).open("rb") as file:
                return hashlib.file_digest(file, "sha256").hexdigest()[:16]
    return MISSING


def first_changed(digests: Mapping[str, str]) -> str | None:
    """Return the first path among `digests` whose file no longer has its digest, if any."""
    return next((path for path, digest in digests.items() if file_digest(path) != digest), None)


class OpenedFiles:
    """The files that have been read.

    Attributes:
        digests: The digest of each when it was last opened. A path is relative if the code gave it
            so, as it then means another file in another working folder.
    """

    def __init__(self) -> None:
        self.digests: dict[str, str] = {}
        self._folder = Path.cwd()
        self._written: set[str] = set()
        self._stamps: dict[str, tuple[int, int] | None] = {}

    def note(self, path: Path, is_written: bool) -> None:
        """Note that `path` is about to be opened."""
        name = printable(str(path if Path.cwd() == self._folder else path.absolute()))
        if is_written:
            self._written.add(name)
            self.digests.pop(name, None)
        elif name not in self._written and self._stamps.get(name, ()) != (stamp := _stamp(path)):
            self._stamps[name] = stamp  # first, as taking the digest opens the file again
            self.digests[name] = file_digest(str(path))


def _stamp(path: Path) -> tuple[int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_size, status.st_mtime_ns
    return None


_records: dict[object, OpenedFiles] = {}
_WHOLE_PROCESS = object()


@contextmanager
def noting_opened_files() -> Iterator[OpenedFiles]:
    """Note the files that are read within a `with` block."""
    _add_hook()
    key = object()
    _records[key] = OpenedFiles()
    try:
        yield _records[key]
    finally:
        del _records[key]


@contextmanager
def unnoted() -> Iterator[None]:
    """Note none of the files that are opened within a `with` block."""
    records = dict(_records)
    _records.clear()
    try:
        yield
    finally:
        _records.update(records)


def note_all_opened_files() -> None:
    """Note the files that this process reads from now on. It must be a worker."""
    _add_hook()
    _records.setdefault(_WHOLE_PROCESS, OpenedFiles())


def all_opened_files() -> dict[str, str] | None:
    """Return the digests of the files that this process has read, or None if it notes none."""
    record = _records.get(_WHOLE_PROCESS)
    return dict(record.digests) if record else None


@cache
def _add_hook() -> None:
    sys.addaudithook(_hear)


def _hear(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open" and _records:
        _note(arguments[0], arguments[2])
    elif event == "exec" and _records and _is_users(Path(arguments[0].co_filename)):
        for file in _named_for_native_readers(arguments[0]):
            _note(file, os.O_RDONLY)


def _named_for_native_readers(module: CodeType) -> Iterator[Path]:
    """Yield the files whose names stand in a `module` that may open them without Python's help."""
    codes = [module]
    for code in codes:
        codes += [each for each in code.co_consts if isinstance(each, CodeType)]
    if any(NATIVE_READERS.intersection(code.co_names) for code in codes):
        texts = {each for code in codes for each in code.co_consts if isinstance(each, str)}
        names = {*texts, *(name for text in texts for name in re.findall("'(.+?)'", text))}
        for name, folder in product(names, (Path(), Path(module.co_filename).parent)):
            if os.path.isfile(folder / name):  # noqa: PTH113 (it never raises)
                yield folder / name


def _is_users(path: Path) -> bool:
    is_of_the_system = any(path.is_relative_to(folder) for folder in SYSTEM_FOLDERS)
    return LIBRARY_FOLDERS.isdisjoint(path.parts) and not is_of_the_system


def _note(file: Any, flags: int) -> None:
    with suppress(OSError, TypeError, ValueError):  # a descriptor, or a path that open refuses
        path = Path(os.fsdecode(file))
        if path.suffix == ".pyc" and (sys.pycache_prefix or path.parent.name == "__pycache__"):
            path = Path(source_from_cache(str(path)))
        if _is_users(path):
            for record in list(_records.values()):
                record.note(path, is_written=bool(flags & (os.O_WRONLY | os.O_RDWR)))
