"""Matching the names that people type, and showing them."""

import os
import shlex
import subprocess
import unicodedata
from functools import lru_cache


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """A name without case, spaces or punctuation: Lawyer's Wig and lawyers_wig are the same."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(filter(str.isalnum, folded)) or folded.strip()


def counted(number: int, noun: str) -> str:
    """A number with its noun: '1 game', '2,000 games'."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def printable(text: str) -> str:
    """Text with its control characters spelt out, so that it cannot steer a terminal."""
    return "".join(
        repr(each)[1:-1] if unicodedata.category(each) in ("Cc", "Cs") else each for each in text
    )


def quoted(word: object) -> str:
    """For a command that is suggested to the user, in the shell that they are likely to have."""
    return subprocess.list2cmdline([str(word)]) if os.name == "nt" else shlex.quote(str(word))
