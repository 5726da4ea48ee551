"""Matching the names that people type, and showing them."""

import os
import re
import shlex
import subprocess
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

# Control characters, halves of surrogate pairs, line separators, and the characters that override
# the direction of the text after them. Joiners and the marks within right-to-left text are safe.
UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u206f\ufff9-\ufffb]"
)
DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
WORDS_FOR_NOTHING = {
    *("none", "na", "nil", "nothing"),
    *("kein", "keine", "keiner", "keins", "nichts", "ohne", "entfällt", "ka"),
}


@lru_cache(maxsize=4096)
def normalize_name(name: str) -> str:
    """A name without case, spaces or punctuation: Lawyer's Wig and lawyers_wig are the same."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(filter(str.isalnum, folded)) or folded.strip()


def closest_name(name: str, valid: Iterable[str], closeness: float = 0.6) -> str | None:
    by_plain = {normalize_name(each): each for each in valid}
    found = get_close_matches(normalize_name(name), by_plain, n=1, cutoff=closeness)
    return by_plain[found[0]] if found else None


def counted(number: int, noun: str) -> str:
    """A number with its noun: '1 game', '2,000 games'."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def means_nothing(text: str) -> bool:
    """Whether text is what people type for an empty cell, such as `-`, `none` or `n/a`."""
    return not text.strip(DASHES + "/ ") or normalize_name(text) in WORDS_FOR_NOTHING


def printable(text: str) -> str:
    """Spell out the characters that could steer a terminal, or reorder the text on a page.

    Args:
        text: One line, which may hold names that a user chose.

    Returns:
        The text with each such character written as Python would escape it, as in `\\x1b`.
    """
    return UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def shell_quote(word: object) -> str:
    """For a command that is suggested to the user, in the shell that they are likely to have."""
    return subprocess.list2cmdline([str(word)]) if os.name == "nt" else shlex.quote(str(word))
