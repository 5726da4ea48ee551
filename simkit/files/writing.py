"""Writing files whole or not at all, even if the disk fills up or the process is killed."""

import errno
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from simkit.errors import BadInput, SimkitError

DRAFTS_PREFIX = ".simkit-drafts-"  # followed by the id of the process
# With these the path was good, and the disk was full or failing.
DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)


@contextmanager
def drafts_folder(folder: Path) -> Iterator[Path]:
    """Lend a hidden folder within `folder`, in which files stay until they are complete.

    Any that a killed process has left there is removed.
    """
    for earlier in folder.glob(f"{DRAFTS_PREFIX}*"):
        process = earlier.name.removeprefix(DRAFTS_PREFIX).partition("-")[0]
        if process.isdecimal() and not psutil.pid_exists(int(process)):
            shutil.rmtree(earlier, ignore_errors=True)
    with TemporaryDirectory(prefix=f"{DRAFTS_PREFIX}{os.getpid()}-", dir=folder) as drafts:
        yield Path(drafts)


def publish_new(drafts: Mapping[Path, Path]) -> None:
    """Give complete files their names, which needs no more room. All get them, or none.

    Args:
        drafts: For each path that must still be free, the file that is to go there.
    """
    with ExitStack() as undo:
        for path, draft in drafts.items():
            check_absent(path)
            with explain_os_errors(f"write {path}"):
                draft.rename(path)
            undo.callback(path.unlink)
        undo.pop_all()


def write_all_new(files: Mapping[Path, bytes]) -> None:
    """Write new files that belong together: all of them, or none.

    Args:
        files: The content for each path. None of the paths may exist yet.

    Raises:
        BadInput: If a path is taken or cannot be written to.
        SimkitError: If the disk is full or failing.
    """
    with ExitStack() as cleanup:
        drafts = {}
        for path, content in files.items():
            check_absent(path)
            with explain_os_errors(f"write {path}"):
                drafts[path] = cleanup.enter_context(_draft_of(path, content))
        publish_new(drafts)


def write_new(path: Path, data: bytes) -> None:
    """Write `data` to a new file at `path`, as `write_all_new` does."""
    write_all_new({path: data})


def replace_all(files: Mapping[Path, bytes]) -> None:
    """Write files in place of any that are there, which stay whole if the writing fails.

    A link is followed, and a file that is replaced keeps its permissions.

    Args:
        files: The content for each path.

    Raises:
        OSError: If a file cannot be written.
    """
    with ExitStack() as cleanup:
        drafts = {}
        for path, content in files.items():
            target = Path(os.path.realpath(path))
            drafts[target] = cleanup.enter_context(_draft_of(target, content))
            if target.exists():
                _check_replaceable(target)
                shutil.copymode(target, drafts[target])
        for target, draft in drafts.items():
            draft.replace(target)


@contextmanager
def _draft_of(path: Path, content: bytes) -> Iterator[Path]:
    with drafts_folder(path.parent) as folder:
        draft = folder / path.name
        with draft.open("xb") as file:
            file.write(content)
        yield draft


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


def free_path(name: str | Path) -> Path:
    """Return `name` as the path of a new file. It gains `-2`, `-3` and so on until it is free."""
    path = default = Path(name)
    number = 1
    while os.path.lexists(path):
        number += 1
        path = default.with_stem(f"{default.stem}-{number}")
    return path


def check_output_folder(folder: Path) -> None:
    """Raise `BadInput` unless files can be written to `folder`, which need not exist yet."""
    nearest = next(each for each in (folder, *folder.absolute().parents) if os.path.lexists(each))
    if not nearest.is_dir():
        raise BadInput(f"cannot write to {folder}: {nearest} is no folder.")
    if not os.access(nearest, os.W_OK):
        raise BadInput(f"cannot write to {folder}: {nearest} is read-only.")


def check_output_path(path: Path, *suffixes: str) -> None:
    """Raise `BadInput` unless `path` is free, ends in one of `suffixes` and has a folder."""
    if path.suffix.lower() not in suffixes:
        raise BadInput(f"the new file's name must end in {' or '.join(suffixes)}, unlike {path}.")
    check_absent(path)
    if not path.parent.is_dir():
        raise BadInput(f"cannot write {path}: there is no folder {path.parent}.")


@contextmanager
def explain_os_errors(task: str) -> Iterator[None]:
    """Turn an error of the operating system into a message for the user.

    Args:
        task: What is being done, in words that can follow "cannot", such as "write cards.csv".

    Raises:
        SimkitError: If the disk is full or failing.
        BadInput: If the path is at fault, as when its folder is missing or is read-only.
    """
    try:
        yield
    except OSError as error:
        error_class = SimkitError if error.errno in DISK_ERRORS else BadInput
        raise error_class(f"cannot {task}: {error.strerror}.") from None
