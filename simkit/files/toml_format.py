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

# Word processors put these in for a new line or page. TOML does not count them as line ends.
BREAKS = "\v\f\x1c-\x1e\x85\u2028\u2029"
BREAK = re.compile(f"[{BREAKS}]")
# Text that is copied from a page or typed on a Mac has spaces that TOML does not count as spaces.
ODD_SPACES = "\xa0\u2000-\u200a\u202f\u3000"
# A comment goes on past a break, unless a key or a table follows, which would be lost in it.
KEY_OR_TABLE = rf"""[ \t{ODD_SPACES}]*+(?:\[|[\w."' \t{ODD_SPACES}-]++=)"""
COMMENT = rf"#(?:[^\n{BREAKS}]++|[{BREAKS}](?!{KEY_OR_TABLE}))*+"
# Each closing quote is optional, so that an unclosed string is passed over only once.
STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
    f"|{COMMENT}",
    re.DOTALL,
)
DEEP_KEY = re.compile(rf"(?:\.[^.,=\n]*+){{{MOST_LEVELS}}}")
SPACING_OR_TEXT = re.compile(f"[{BREAKS}{ODD_SPACES}]|{STRING_OR_COMMENT.pattern}", re.DOTALL)


def parse_toml(text: str) -> dict[str, Any]:
    """Parse a TOML file's text, whatever its line ends.

    Args:
        text: The whole file.

    Returns:
        Its keys and values.

    Raises:
        BadInput: If it is not TOML, is nested too deep, or has a number that is too long.
    """
    text = SPACING_OR_TEXT.sub(_with_valid_spacing, re.sub(r"\r\n?", "\n", text))
    # tomllib needs memory for the square of a key's parts, so they are counted beforehand.
    if DEEP_KEY.search(STRING_OR_COMMENT.sub("", text)):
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


def _with_valid_spacing(match: re.Match[str]) -> str:
    """Rewrite one match of `SPACING_OR_TEXT` so that TOML accepts its breaks and spaces.

    A break is kept as text in a string, is dropped in a comment, and ends the line elsewhere.
    """
    text = match[0]
    if text.startswith('"'):
        return BREAK.sub(lambda character: f"\\u{ord(character[0]):04x}", text)
    if text.startswith("#"):
        return BREAK.sub("", text)
    if text.startswith("'"):
        return text
    return "\n" if BREAK.match(text) else " "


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
