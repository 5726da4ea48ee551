"""Opening the files that users bring, and writing new ones for them."""

import os
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

from simkit.config.write_errors import explaining_failure
from simkit.errors import BadInput, SimkitError

MOST_BYTES = 5_000_000
DEEPEST = 20


def shipped(package: str) -> Path:
    """The folder of simkit.configs or simkit.strategies."""
    try:
        return Path(str(files(f"simkit.{package}")))
    except ModuleNotFoundError:
        raise SimkitError(
            f"Python found simkit's source in {Path(__file__).parents[2]}, which hides the "
            "installed simkit. Start it in another folder, or as `python -P`."
        ) from None


@contextmanager
def blaming(where: object) -> Iterator[None]:
    """Say where any bad input that is found inside came from, unless that is None."""
    try:
        yield
    except BadInput as error:
        if where is None:
            raise
        lines = [f"{where}: {line}" for line in str(error).splitlines()]
        raise BadInput("\n".join(lines)) from None


def make_folder(folder: Path) -> None:
    with explaining_failure(f"make the folder {folder}"):
        folder.mkdir(parents=True, exist_ok=True)


def check_absent(path: Path) -> None:
    if os.path.lexists(path):
        raise BadInput(f"{path} is already there, and is never replaced. Choose another name.")


def write_new(path: Path, data: bytes) -> None:
    """Writes the whole file or none of it."""
    check_absent(path)
    with explaining_failure(f"write {path}"):
        file = path.open("xb")
        try:
            with file:
                file.write(data)
        except BaseException:
            path.unlink()
            raise


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise BadInput(f"cannot be read: {error.strerror}.") from None
    if len(data) > MOST_BYTES:
        raise BadInput(f"the file is larger than the limit of {MOST_BYTES:,} bytes.")
    return data


def read_text(path: Path) -> str:
    from bs4.dammit import UnicodeDammit  # slow to import, and no worker needs it

    text = UnicodeDammit(read_bytes(path), user_encodings=["utf-8", "windows-1252"]).unicode_markup
    if text is None or "\0" in text:
        raise BadInput("this is not a text file. Save it as UTF-8 text.")
    return text


def read_toml(path: Path) -> dict[str, Any]:
    try:
        table = tomllib.loads("\n".join(read_text(path).splitlines()))
        _check_depth(table, DEEPEST)
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"this is not valid TOML: {error}.") from None
    except RecursionError:
        raise BadInput(f"its lists or tables are nested more than {DEEPEST} deep.") from None
    return table


def _check_depth(value: Any, left: int) -> None:
    if left < 0:
        raise RecursionError
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            _check_depth(inner, left - 1)
