"""Reading users' files and finding the shipped ones."""

import os
import re
from codecs import BOM_UTF8
from importlib.resources import files
from itertools import islice
from pathlib import Path
from typing import Any

from simkit.errors import Assumed, BadInput, SimkitError, notify
from simkit.files.toml_format import parse_toml

MOST_BYTES = 5_000_000
OLD_ENCODINGS = {"sloppy-windows-1252": "Windows-1252", "macroman": "Mac Roman"}  # by ftfy's names
DOS_END_OF_FILE = "\x1a\ufffd"  # Ctrl-Z, and what ftfy makes of it
NOT_TEXT = "this is not a text file, or it is damaged. Save it as UTF-8 text."
NON_ASCII_WORD = re.compile(r"[A-Za-z]{0,30}[^\x00-\x7f](?:[A-Za-z]|[^\x00-\x7f]){0,30}")
MOST_WORDS_SHOWN = 3


def shipped_folder(package: str) -> Path:
    """Return the installed folder of `package`, which is "configs" or "strategies".

    Raises:
        SimkitError: If a copy of the source, which lacks these packages, hides the installed one.
    """
    try:
        return Path(str(files(f"simkit.{package}")))
    except ModuleNotFoundError:
        raise SimkitError(
            f"Python found simkit's source in {Path(__file__).parents[2]}, which hides the "
            "installed simkit. Start it in another folder, or as `python -P`."
        ) from None


def expand_home(path: str | os.PathLike[str]) -> Path:
    """Return `path` with a leading `~` as the home folder, as a shell would have it."""
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path's raises for a name like ~draft


def read_bytes(path: Path) -> bytes:
    """Return the content of the file at `path`.

    Raises:
        BadInput: If it cannot be read, or is larger than `MOST_BYTES`.
    """
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise BadInput(f"cannot be read: {error.strerror}.") from None
    if len(data) > MOST_BYTES:
        raise BadInput(f"the file is larger than the limit of {MOST_BYTES:,} bytes.")
    return data


def read_text(path: Path) -> str:
    """Return the text of the file at `path`, with a notice if its encoding had to be guessed.

    Raises:
        BadInput: If it cannot be read, is too large, or is not text.
    """
    try:
        text, encoding = decode(read_bytes(path))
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


def decode(data: bytes) -> tuple[str, str]:
    """Return the text of `data` without any byte order mark, and ftfy's name for its encoding."""
    data = data.removeprefix(BOM_UTF8)
    try:
        return data.decode(), "utf-8"
    except UnicodeDecodeError:
        from ftfy import guess_bytes  # slow to import

        return guess_bytes(data)


def read_toml(path: Path) -> dict[str, Any]:
    """Return the keys and values of the TOML file at `path`, or raise `BadInput`."""
    return parse_toml(read_text(path))
