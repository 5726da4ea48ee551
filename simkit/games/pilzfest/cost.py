"""Colours, and which spores can pay which cost."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

COLOURS: Final = ("red", "green", "brown", "yellow", "black")
BLACK: Final = 4

# A purse counts spores by the colour of their tiles, in one number with a digit for each colour.
DIGIT_BITS: Final = 12
DIGIT: Final = (1 << DIGIT_BITS) - 1
ONE_OF_EACH: Final = 0x001_001_001_001_001
TOP_BITS: Final = ONE_OF_EACH << DIGIT_BITS - 1  # free, as no game has so many spores


def purse_of(colour: i64, spores: i64) -> i64:
    return spores << DIGIT_BITS * colour


def size_of(purse: i64) -> i64:
    """The sum of the digits, which this product gathers in the last. Any overflow is above it."""
    return purse * ONE_OF_EACH >> DIGIT_BITS * BLACK & DIGIT


def _lacking(purse: i64, needs: i64) -> i64:
    """The spores by which a purse falls short of another, found for all colours at once."""
    differences = (needs | TOP_BITS) - purse
    short = differences & TOP_BITS  # a digit keeps its top bit unless it had to borrow
    return size_of(differences & short - (short >> DIGIT_BITS - 1))


@final
class Cost:
    """Each symbol is a set of colours, with a bit for each."""

    def __init__(self, symbols: list[int]) -> None:
        self.size: Final[i64] = len(symbols)
        self.digits = purse_of(BLACK, DIGIT)  # of the colours that can pay any symbol
        ways = {0}
        for symbol in symbols:
            colours = [colour for colour in range(BLACK) if symbol >> colour & 1]
            ways = {way + int(purse_of(colour, 1)) for way in ways for colour in colours}
            for colour in colours:
                self.digits |= purse_of(colour, DIGIT)
        self._ways: Final = vec[i64](sorted(ways))  # the purses that pay it exactly, without black

    def payable(self, purse: i64) -> i64:
        """How many of the symbols a purse can pay at once."""
        lacking = self.size
        for index in range(len(self._ways)):
            lacking = min(lacking, _lacking(purse, self._ways[index]))
        black = purse >> DIGIT_BITS * BLACK
        return self.size - max(lacking - black, 0)

    def takes(self, paid: i64, colour: i64) -> bool:
        """Whether a spore on this colour finds a symbol, beside those already paid."""
        return self.payable(paid + purse_of(colour, 1)) > size_of(paid)
