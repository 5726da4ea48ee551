"""Finding a place for a study's result before any time is spent on the study."""

import os
from itertools import count
from pathlib import Path

from simkit.errors import BadInput
from simkit.files.writing import check_absent


def choose_output_path(wanted: Path | None, usual: str, *other_suffixes: str) -> Path:
    """The path that was asked for, if it is free; or else the usual name, numbered until it is."""
    first = Path(usual)
    if wanted is None:
        numbered = (first.with_stem(f"{first.stem}-{n}") if n > 1 else first for n in count(1))
        return next(path for path in numbered if not os.path.lexists(path))
    check_output_path(wanted, first.suffix, *other_suffixes)
    return wanted


def check_output_path(path: Path, *suffixes: str) -> None:
    if path.suffix.lower() not in suffixes:
        raise BadInput(f"the new file's name must end in {' or '.join(suffixes)}, unlike {path}.")
    check_absent(path)
    if not path.parent.is_dir():
        raise BadInput(f"cannot write {path}: there is no folder {path.parent}.")
