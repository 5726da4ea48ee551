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
    """Writes new files. If one cannot be written, those before it are removed again.

    Args:
        files: The content for each path. None of the paths may exist yet.
    """
    with ExitStack() as undo:
        for path, content in files.items():
            write_new(path, content)
            undo.callback(path.unlink)
        undo.pop_all()


def replace_all(files: Mapping[Path, bytes]) -> None:
    """Writes files in place of any that are there, which stay whole if the writing fails.

    Each is first written under another name. Only when all are complete are they renamed, which
    needs no more room. A link is followed, and a file that is replaced keeps its permissions.

    Args:
        files: The content for each path.

    Raises:
        OSError: If a file cannot be written.
    """
    drafts = {}
    with ExitStack() as tidy:
        for path, content in files.items():
            target = Path(os.path.realpath(path))
            draft = target.with_name(f".simkit-{uuid4().hex}.tmp")
            with draft.open("xb") as file:
                tidy.callback(draft.unlink, missing_ok=True)
                file.write(content)
            if target.exists():
                _check_replaceable(target)
                shutil.copymode(target, draft)
            drafts[draft] = target
        for draft, target in drafts.items():
            draft.replace(target)


def _check_replaceable(path: Path) -> None:
    """Renaming would replace even a file that its owner has made read-only."""
    if not path.is_file() or not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))


def make_folder(folder: Path) -> None:
    with explain_os_errors(f"make the folder {folder}"):
        folder.mkdir(parents=True, exist_ok=True)


def check_absent(path: Path) -> None:
    if os.path.lexists(path):
        raise BadInput(f"{path} is already there, and is never replaced. Choose another name.")


def write_new(path: Path, data: bytes) -> None:
    """Writes the whole file or none of it."""
    check_absent(path)
    with explain_os_errors(f"write {path}"):
        file = path.open("xb")
        try:
            with file:
                file.write(data)
        except BaseException:
            path.unlink()
            raise
