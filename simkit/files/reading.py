"""Opening the files that users bring, and writing new ones for them."""

import re
from codecs import BOM_UTF8
from importlib.resources import files
from itertools import islice
from pathlib import Path
from typing import Any

from simkit.errors import BadInput, SimkitError
from simkit.files.toml_format import parse_toml
from simkit.notices import Assumed, notify

MOST_BYTES = 5_000_000
OLD_ENCODINGS = {"sloppy-windows-1252": "Windows-1252", "macroman": "Mac Roman"}  # by ftfy's names
DOS_END_OF_FILE = "\x1a\ufffd"  # Ctrl-Z, and what ftfy makes of it
NOT_TEXT = "this is not a text file, or it is damaged. Save it as UTF-8 text."
NON_ASCII_WORD = re.compile(r"[A-Za-z]{0,30}[^\x00-\x7f](?:[A-Za-z]|[^\x00-\x7f]){0,30}")
MOST_WORDS_SHOWN = 3


def shipped_folder(package: str) -> Path:
    """The folder of simkit.configs or simkit.strategies."""
    try:
        return Path(str(files(f"simkit.{package}")))
    except ModuleNotFoundError:
        raise SimkitError(
            f"Python found simkit's source in {Path(__file__).parents[2]}, which hides the "
            "installed simkit. Start it in another folder, or as `python -P`."
        ) from None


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
