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
ONLY_BLACK: Final = 1 << BLACK
ANY_COLOUR: Final = ONLY_BLACK - 1


@final
class Cost:
    """The cost of a card.

    Args:
        symbols: For each symbol, the colours that can pay it, as a bit for each index of COLOURS.
            Black pays any symbol, so its bit is set only in ONLY_BLACK.

    Attributes:
        size: The number of symbols.
        colour_mask: A mask for packed counts that keeps the colours which can pay some symbol.
    """

    def __init__(self, symbols: list[int]) -> None:
        self.size: Final[i64] = len(symbols)
        self.colour_mask = pack_count(BLACK, DIGIT)
        self._black_symbols: Final[i64] = symbols.count(ONLY_BLACK)
        payments = {0}
        for symbol in [symbol for symbol in symbols if symbol != ONLY_BLACK]:
            colours = [colour for colour in range(BLACK) if symbol >> colour & 1]
            payments = {
                payment + int(pack_count(colour, 1)) for payment in payments for colour in colours
            }
            for colour in colours:
                self.colour_mask |= pack_count(colour, DIGIT)
        # The counts of spores that pay the other symbols exactly, without black.
        self._payments: Final = vec[i64](sorted(payments))

    def payable(self, counts: i64) -> i64:
        """Return how many symbols can be paid at once from `counts`, the spores packed by colour.

        Example:
            >>> red_and_green = Cost([0b01, 0b10])
            >>> int(red_and_green.payable(pack_count(COLOURS.index("red"), 2)))
            1
            >>> int(red_and_green.payable(pack_count(BLACK, 2)))
            2
        """
        lacking = self.size
        for index in range(len(self._payments)):
            lacking = min(lacking, count_missing(counts, self._payments[index]))
        spare_black = (counts >> DIGIT_BITS * BLACK) - self._black_symbols
        return self.size - max(lacking - spare_black, 0)

    def owed(self, discount: i64) -> i64:
        """Return how many symbols must be paid with that `discount`, which is at least one."""
        return max(self.size - discount, 1)

    def accepts(self, paid: i64, colour: i64) -> bool:
        """Return whether a spore on `colour` pays a symbol beyond the packed counts in `paid`."""
        return self.payable(paid + pack_count(colour, 1)) > sum_counts(paid)
