"""Colours, and which spores can pay which cost."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

COLOURS: Final = ("red", "green", "brown", "yellow", "black")
BLACK: Final = 4

# A purse counts spores by the colour of their tiles, in one number with a digit for each colour.
DIGIT_BITS: Final = 12
DIGIT: Final = (1 << DIGIT_BITS) - 1


def purse_of(colour: i64, spores: i64) -> i64:
    return spores << DIGIT_BITS * colour


def size_of(purse: i64) -> i64:
    """The sum of the digits, found as in casting out nines."""
    return purse % DIGIT


@final
class Cost:
    """Each symbol is a set of colours, with a bit for each."""

    def __init__(self, symbols: list[int]) -> None:
        self.size: Final[i64] = len(symbols)
        wanted = 0
        for symbol in symbols:
            wanted |= symbol
        self.colours: Final[i64] = wanted | 1 << BLACK
        # For each set of colours: the symbols that they can pay, and the digits of all others.
        self._symbols_reached = vec[i64]()
        self._other_digits = vec[i64]()
        for some in range(wanted):
            if some & wanted == some:
                others = self.colours & ~some
                digits = sum(purse_of(c, DIGIT) for c in range(BLACK + 1) if others >> c & 1)
                reached = sum(1 for symbol in symbols if symbol & some)
                self._symbols_reached = append(self._symbols_reached, reached)
                self._other_digits = append(self._other_digits, digits)

    def payable(self, purse: i64) -> i64:
        """How many of the symbols a purse can pay at once, by König's theorem."""
        most = self.size
        for index in range(len(self._other_digits)):
            others = size_of(purse & self._other_digits[index])
            most = min(most, self._symbols_reached[index] + others)
        return most

    def takes(self, paid: i64, colour: i64) -> bool:
        """Whether a spore on this colour finds a symbol, beside those already paid."""
        return self.payable(paid + purse_of(colour, 1)) > size_of(paid)
