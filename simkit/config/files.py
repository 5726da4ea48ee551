"""Opening the files that users bring, and writing new ones for them."""

import os
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from itertools import islice
from pathlib import Path
from typing import Any

from simkit.config.notices import Assumed, notify
from simkit.config.toml_format import parse_toml
from simkit.config.write_errors import explaining_failure
from simkit.errors import BadInput, SimkitError

MOST_BYTES = 5_000_000
OLD_ENCODINGS = {"sloppy-windows-1252": "Windows-1252", "macroman": "Mac Roman"}  # by ftfy's names
DOS_END_OF_FILE = "\x1a\ufffd"  # Ctrl-Z, and what ftfy makes of it
NOT_TEXT = "this is not a text file, or it is damaged. Save it as UTF-8 text."
NON_ASCII_WORD = re.compile(r"[A-Za-z]{0,30}[^\x00-\x7f](?:[A-Za-z]|[^\x00-\x7f]){0,30}")
MOST_WORDS_SHOWN = 3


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
        lines = [f"{where}: {line}" for line in str(error).split("\n")]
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
    """Read a user's text file, with a notice if it is neither UTF-8 nor UTF-16."""
    from ftfy import guess_bytes  # slow to import, and no worker needs it

    try:
        text, encoding = guess_bytes(read_bytes(path).removeprefix(BOM_UTF8))
    except UnicodeDecodeError:
        raise BadInput(NOT_TEXT) from None
    if "\0" in text:
        raise BadInput(NOT_TEXT)
    text = text.rstrip(DOS_END_OF_FILE)
    if assumed := OLD_ENCODINGS.get(encoding):
        words = [f"'{word[0]}'" for word in islice(NON_ASCII_WORD.finditer(text), MOST_WORDS_SHOWN)]
        notify(
            Assumed,
            f"{path}: it is not UTF-8 or UTF-16, so it was read as {assumed}, which "
            f"gives {', '.join(dict.fromkeys(words))}. If that is misspelt, save the file again as "
            'UTF-8 (in Excel, as "CSV UTF-8").',
        )
    return text


def read_toml(path: Path) -> dict[str, Any]:
    """Read a user's TOML file as a table of keys and values."""
    return parse_toml(read_text(path))
