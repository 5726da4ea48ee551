"""Parsing TOML within limits that keep a file from using up time or memory."""

import re
import tomllib
from typing import Any

from simkit.errors import BadInput

MOST_LEVELS = 20
MOST_DIGITS = 100
MOST_CHARACTERS_SHOWN = 60
TOO_DEEP = f"its keys, lists or tables are nested more than {MOST_LEVELS} deep."
TOO_LONG = f"a number in it has more than the limit of {MOST_DIGITS} digits."
# tomllib needs memory for the square of a key's parts. No text has so many words joined by dots.
ENDLESS_KEY = re.compile(r"""(?:\.\s*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')\s*+){64}""")

# Word processors and web pages have line breaks and spaces that TOML does not count as such.
CONTROLS = "\v\f\x1c-\x1e"
BREAKS = f"{CONTROLS}\x85\u2028\u2029"
SPACES = "\xa0\u2000-\u200a\u202f\u3000"
BREAK_BEFORE_KEY = re.compile(rf"""[{BREAKS}](?=[ \t{SPACES}]*+(?:\[|[\w."' \t{SPACES}-]++=))""")
# One that is between two words can only be text, as in the name of a file.
ODD_SPACE = re.compile(rf"[{CONTROLS}]|(?<!\w)[{BREAKS}{SPACES}]|[{BREAKS}{SPACES}](?!\w)")


def parse_toml(text: str) -> dict[str, Any]:
    """Return the keys and values in a TOML file's `text`, whatever its line ends and spaces.

    Raises:
        BadInput: If it is not TOML, is nested too deep, or has a number that is too long.
    """
    text = re.sub(r"\r\n?", "\n", text)
    # A comment would swallow the key that follows such a break.
    text = re.sub("#.*", lambda comment: BREAK_BEFORE_KEY.sub("\n", comment[0]), text)
    try:
        return _parse(text)
    except BadInput:
        return _parse(ODD_SPACE.sub(" ", BREAK_BEFORE_KEY.sub("\n", text)))


def _parse(text: str) -> dict[str, Any]:
    if ENDLESS_KEY.search(text):
        raise BadInput(TOO_DEEP)
    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BadInput(f"this is not valid TOML: {error}.{_faulty_line(text, error)}") from None
    except RecursionError:
        raise BadInput(TOO_DEEP) from None
    except ValueError:  # Python's own limit on the digits of a number
        raise BadInput(TOO_LONG) from None
    _check_limits(table, MOST_LEVELS)
    return table


def _faulty_line(text: str, error: tomllib.TOMLDecodeError) -> str:
    """Return a sentence that quotes the line of the error, or "" if the error names none."""
    match = re.search(r"\(at line (\d+), column \d+\)$", str(error))
    if not match:
        return ""
    line = text.split("\n")[int(match[1]) - 1].strip()
    return f" That line begins: {line[:MOST_CHARACTERS_SHOWN]}"


def _check_limits(value: Any, levels_left: int) -> None:
    if levels_left < 0:
        raise BadInput(TOO_DEEP)
    if isinstance(value, int) and abs(value) >= 10**MOST_DIGITS:
        raise BadInput(TOO_LONG)
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            _check_limits(inner, levels_left - 1)
