"""Colours, and which spores can pay which cost."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.games.pilzfest.spore_counts import (
    DIGIT,
    DIGIT_BITS,
    count_missing,
    pack_count,
    sum_counts,
)

COLOURS: Final = ("red", "green", "brown", "yellow", "black")
BLACK: Final = 4


@final
class Cost:
    """Each symbol is a set of colours, with a bit for each."""

    def __init__(self, symbols: list[int]) -> None:
        self.size: Final[i64] = len(symbols)
        self.colour_mask = pack_count(BLACK, DIGIT)  # of the colours that can pay any symbol
        payments = {0}
        for symbol in symbols:
            colours = [colour for colour in range(BLACK) if symbol >> colour & 1]
            payments = {
                payment + int(pack_count(colour, 1)) for payment in payments for colour in colours
            }
            for colour in colours:
                self.colour_mask |= pack_count(colour, DIGIT)
        self._payments: Final = vec[i64](
            sorted(payments)
        )  # the purses that pay it exactly, without black

    def payable(self, counts: i64) -> i64:
        """How many of the symbols a purse can pay at once."""
        lacking = self.size
        for index in range(len(self._payments)):
            lacking = min(lacking, count_missing(counts, self._payments[index]))
        black = counts >> DIGIT_BITS * BLACK
        return self.size - max(lacking - black, 0)

    def accepts(self, paid: i64, colour: i64) -> bool:
        """Whether a spore on this colour finds a symbol, beside those already paid."""
        return self.payable(paid + pack_count(colour, 1)) > sum_counts(paid)
