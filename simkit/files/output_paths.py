"""Finding a place for a study's result before any time is spent on the study."""

import os
from pathlib import Path

from simkit.errors import BadInput
from simkit.files.writing import check_absent


def free_path(name: str | Path) -> Path:
    """Return `name` as the path of a new file. It gains `-2`, `-3` and so on until it is free."""
    path = default = Path(name)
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
