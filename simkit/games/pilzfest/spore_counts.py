"""Counts of spores."""

from typing import Final

from mypy_extensions import i64

DIGIT_BITS: Final = 12
DIGIT: Final = (1 << DIGIT_BITS) - 1
LAST_DIGIT: Final = 4
ONE_OF_EACH: Final = 0x001_001_001_001_001
TOP_BITS: Final = ONE_OF_EACH << DIGIT_BITS - 1  # free, as no game has so many spores


def pack_count(digit: i64, spores: i64) -> i64:
    return spores << DIGIT_BITS * digit


def sum_counts(counts: i64) -> i64:
    """The sum of the digits, which this product gathers in the last. Any overflow is above it."""
    return counts * ONE_OF_EACH >> DIGIT_BITS * LAST_DIGIT & DIGIT


def count_missing(counts: i64, needs: i64) -> i64:
    """The spores by which a purse falls short of another, found for all colours at once."""
    differences = (needs | TOP_BITS) - counts
    top_bits = differences & TOP_BITS  # a digit keeps its top bit unless it had to borrow
    return sum_counts(differences & top_bits - (top_bits >> DIGIT_BITS - 1))
