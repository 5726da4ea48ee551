"""Matching the names that people type, and showing them."""

import os
import re
import shlex
import subprocess
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import lru_cache

# Control characters, halves of surrogate pairs, line separators, and the characters that override
# the direction of the text after them. Joiners and the marks within right-to-left text are safe.
# The last two are no characters at all, and XML refuses them.
UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u206f\ufff9-\ufffb\ufffe\uffff]"
)
DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
WORDS_FOR_NOTHING = {
    *("none", "na", "nil", "nothing"),
    *("kein", "keine", "keiner", "keins", "nichts", "ohne", "entfällt", "ka"),
}


@lru_cache(maxsize=4096)
def normalize_name(name: str) -> str:
    """Return `name` without case, spaces or punctuation, for comparing it with another.

    A name with no letter or digit, such as `#`, keeps its punctuation.

    >>> normalize_name("Lawyer's Wig"), normalize_name("lawyers_wig")
    ('lawyerswig', 'lawyerswig')
    """
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(filter(str.isalnum, folded)) or folded.strip()


def closest_name(name: str, valid: Iterable[str], closeness: float = 0.6) -> str | None:
    """Find the valid name that a misspelt one is most like.

    Args:
        name: What the user typed.
        valid: The names that they may have meant.
        closeness: How alike two names must be, from 0 (not at all) to 1 (the same).

    Returns:
        The closest name, or None if none is close enough.

    >>> closest_name("gredy", ["random", "greedy"])
    'greedy'
    """
    by_normal_form = {normalize_name(candidate): candidate for candidate in valid}
    matches = get_close_matches(normalize_name(name), by_normal_form, n=1, cutoff=closeness)
    return by_normal_form[matches[0]] if matches else None


def counted(number: int, noun: str) -> str:
    """Return `number` followed by `noun`, which gains an s unless the number is 1.

    >>> counted(1, "game"), counted(2000, "game")
    ('1 game', '2,000 games')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def join_names(names: Sequence[str], conjunction: str = "and") -> str:
    """Join `names` with commas, and with `conjunction` before the last.

    >>> join_names(["morel", "basket", "pan"], "or")
    'morel, basket or pan'
    """
    if len(names) < 2:
        return "".join(names)
    return f"{', '.join(names[:-1])} {conjunction} {names[-1]}"


def some_of(names: Sequence[str], most: int = 5) -> str:
    """List the first `names`, up to `most` of them, and say how many more there are.

    >>> some_of(["morel", "basket", "pan"], 2)
    'morel, basket and 1 more'
    """
    more = [f"{len(names) - most:,} more"] if len(names) > most else []
    return join_names([*names[:most], *more])


def means_nothing(text: str) -> bool:
    """Return whether `text` is what people type for an empty cell, such as `-` or `n/a`."""
    return not text.strip(DASHES + "/ ") or normalize_name(text) in WORDS_FOR_NOTHING


def printable(text: str) -> str:
    r"""Spell out the characters that could steer a terminal, or reorder the text on a page.

    Args:
        text: One line, which may hold names that a user chose.

    Returns:
        The text with each such character written as Python would escape it, as in `\x1b`.
    """
    return UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def shell_quote(word: object) -> str:
    """Return `word` quoted for this system's usual shell, to use in a suggested command."""
    return subprocess.list2cmdline([str(word)]) if os.name == "nt" else shlex.quote(str(word))
