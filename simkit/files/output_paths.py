"""Finding a place for a study's result before any time is spent on the study."""

import os
from pathlib import Path

from simkit.errors import BadInput
from simkit.files.writing import check_absent


def choose_output_path(wanted: Path | None, default_name: str, *other_suffixes: str) -> Path:
    """Choose the path of a new file, so that no file is replaced.

    Args:
        wanted: The path that the user asked for, if any.
        default_name: The name to use otherwise. It gains `-2`, `-3` and so on until it is free.
        *other_suffixes: The suffixes that `wanted` may have besides that of the default name.

    Returns:
        A path at which there is no file yet.

    Raises:
        BadInput: If `wanted` is taken, has another suffix, or is in a folder that is missing.
    """
    default = Path(default_name)
    if wanted is not None:
        check_output_path(wanted, default.suffix, *other_suffixes)
        return wanted
    path = default
    number = 1
    while os.path.lexists(path):
        number += 1
        path = default.with_stem(f"{default.stem}-{number}")
    return path


def check_output_path(path: Path, *suffixes: str) -> None:
    """Raise `BadInput` unless `path` is free, ends in one of `suffixes` and has a folder."""
    if path.suffix.lower() not in suffixes:
        raise BadInput(f"the new file's name must end in {' or '.join(suffixes)}, unlike {path}.")
    check_absent(path)
    if not path.parent.is_dir():
        raise BadInput(f"cannot write {path}: there is no folder {path.parent}.")
