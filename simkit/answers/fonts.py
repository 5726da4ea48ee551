"""Finding fonts on this system for the letters that matplotlib's own font lacks."""

import logging
from contextlib import suppress
from functools import cache

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

OWN_FONT = "DejaVu Sans"

# It would warn of each font that has no bold letters, and then use the plain ones, which will do.
logging.getLogger(font_manager.__name__).setLevel(logging.ERROR)


@cache
def font_families(letters: frozenset[str]) -> list[str]:
    """Return matplotlib's own font, and then such others as it takes to write `letters`."""
    families = [OWN_FONT]
    missing = _lacking(font_manager.findfont(OWN_FONT), letters)
    # The files are listed afresh, as matplotlib's own list lacks any font installed since it was.
    paths = font_manager.findSystemFonts() if missing else []
    for path in sorted(paths, key=lambda path: ("sans" not in path.lower(), path)):
        with suppress(OSError, RuntimeError):  # a font that matplotlib cannot use
            # macOS has a font with a box for every letter.
            if "LastResort" not in path and (still := _lacking(path, missing)) != missing:
                font_manager.fontManager.addfont(path)
                families.append(FT2Font(path).family_name)
                missing = still
        if not missing:
            break
    return families


def _lacking(path: str, letters: frozenset[str]) -> frozenset[str]:
    font = FT2Font(path)
    return frozenset(letter for letter in letters if not font.get_char_index(ord(letter)))
