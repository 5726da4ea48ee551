"""Writing files that belong together, so that a full disk never leaves half of them."""

import errno
import os
import shutil
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from uuid import uuid4

from simkit.errors import BadInput
from simkit.files.write_errors import explain_os_errors


def write_all_new(files: Mapping[Path, bytes]) -> None:
    """Write new files. If one cannot be written, those before it are removed again.

    Args:
        files: The content for each path. None of the paths may exist yet.
    """
    with ExitStack() as undo:
        for path, content in files.items():
            write_new(path, content)
            undo.callback(path.unlink)
        undo.pop_all()


def replace_all(files: Mapping[Path, bytes]) -> None:
    """Write files in place of any that are there, which stay whole if the writing fails.

    Each is first written under another name. Only when all are complete are they renamed, which
    needs no more room. A link is followed, and a file that is replaced keeps its permissions.

    Args:
        files: The content for each path.

    Raises:
        OSError: If a file cannot be written.
    """
    targets = {}
    with ExitStack() as cleanup:
        for path, content in files.items():
            target = Path(os.path.realpath(path))
            temporary = target.with_name(f".simkit-{uuid4().hex}.tmp")
            with temporary.open("xb") as file:
                cleanup.callback(temporary.unlink, missing_ok=True)
                file.write(content)
            if target.exists():
                _check_replaceable(target)
                shutil.copymode(target, temporary)
            targets[temporary] = target
        for temporary, target in targets.items():
            temporary.replace(target)


def _check_replaceable(path: Path) -> None:
    """Refuse anything but a writable file, as renaming would replace even a read-only one."""
    if not path.is_file() or not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))


def make_folder(folder: Path) -> None:
    """Make `folder` and its parents where they are missing, or raise an error that says why."""
    with explain_os_errors(f"make the folder {folder}"):
        folder.mkdir(parents=True, exist_ok=True)


def check_absent(path: Path) -> None:
    """Raise `BadInput` if anything is at `path`, even a broken link."""
    if os.path.lexists(path):
        raise BadInput(f"{path} is already there, and is never replaced. Choose another name.")


def write_new(path: Path, data: bytes) -> None:
    """Write `data` to a new file at `path`, leaving no file behind if the writing fails.

    Raises:
        BadInput: If the path is taken or cannot be written to.
        SimkitError: If the disk is full or failing.
    """
    check_absent(path)
    with explain_os_errors(f"write {path}"):
        file = path.open("xb")
        try:
            with file:
                file.write(data)
        except BaseException:
            path.unlink()
            raise
