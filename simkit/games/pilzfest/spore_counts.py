"""Up to five counts of spores, packed into one integer for speed.

Each count is a digit of 12 bits. Networks and payments have a digit for each colour of tile, and
the field has one for each owner. Packed counts are added and subtracted as plain integers.

Example:
    >>> counts = pack_count(0, 2) + pack_count(3, 1)
    >>> sum_counts(counts)
    3
    >>> count_missing(counts, pack_count(3, 2))
    1
"""

from typing import Final

from mypy_extensions import i64

DIGIT_BITS: Final = 12
DIGIT: Final = (1 << DIGIT_BITS) - 1
LAST_DIGIT: Final = 4
ONE_OF_EACH: Final = 0x001_001_001_001_001
# No game has enough spores to reach the top bit of a digit, so it is free for arithmetic.
TOP_BITS: Final = ONE_OF_EACH << DIGIT_BITS - 1


def pack_count(digit: i64, spores: i64) -> i64:
    """Return packed counts with `spores` in the given `digit`, and 0 in all the others."""
    return spores << DIGIT_BITS * digit


def sum_counts(counts: i64) -> i64:
    """Return the sum of the packed `counts`."""
    # The product gathers the sum in the last digit. Any overflow lies above that digit.
    return counts * ONE_OF_EACH >> DIGIT_BITS * LAST_DIGIT & DIGIT


def count_missing(counts: i64, needs: i64) -> i64:
    """Return the spores by which `counts` falls short of `needs`, summed over all digits."""
    differences = (needs | TOP_BITS) - counts
    top_bits = differences & TOP_BITS  # a digit keeps its top bit unless it had to borrow
    return sum_counts(differences & top_bits - (top_bits >> DIGIT_BITS - 1))
