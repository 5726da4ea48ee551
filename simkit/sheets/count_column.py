"""Finding the number of copies in a sheet that does not head it `count`."""

import re
from itertools import pairwise

from simkit.names import plain

# Headings are matched in their plain form, in which "# of copies" is "ofcopies".
GERMAN_COUNT = re.compile(
    r"(karten)?(anzahl|anz|menge|stückzahl|stueckzahl|stück|stueck|stk|kopien|exemplare)"
    r"(karten|derkarten|imdeck|imspiel)?"
)
ENGLISH_COUNT = re.compile(
    r"(card|tile|deck|print|total)?(qty|qnty|quantity|quantities|quant|count|cnt|copies|howmany)"
    r"(ofcards|oftiles)?(indeck|perdeck|ingame|inbox)?"
    r"|(number|num|no|nr|n)?(of)?copies(indeck|perdeck)?"
    r"|(number|num|no|nr|n)?(ofcards|oftiles|indeck|perdeck)"
    r"|(number|num|no|nr|n)(cards|tiles)"
)
# These head the number of copies in some sheets, and a card's own number or the like in others.
DOUBTFUL_COUNTS = {
    *("#", "no", "nr", "num", "number", "n", "x", "\N{MULTIPLICATION SIGN}", "cards"),
    *("amount", "amt", "frequency", "freq", "pcs", "pieces"),
}
WHOLE_NUMBER = re.compile(r"(\d{1,4})([.,]0+)?")
TIMES = re.compile(r"^[x\xd7] ?(?=\d+$)|(?<=\d) ?[x\xd7]$", re.IGNORECASE)
LARGEST_SMALL_NUMBER = 100
MOSTLY_DIFFERENT = 0.9


def means_count(heading: str) -> bool:
    """Whether a heading, such as `Qty`, can only mean the number of copies."""
    return bool(ENGLISH_COUNT.fullmatch(plain(heading)) or GERMAN_COUNT.fullmatch(plain(heading)))


def may_mean_count(heading: str) -> bool:
    """Whether a heading, such as `#`, means the number of copies in some sheets but not all."""
    return plain(heading) in DOUBTFUL_COUNTS


def without_times_sign(cell: str) -> str:
    """Give the bare number of a cell such as `3x` or `x3`, and any other cell as it is."""
    return TIMES.sub("", cell) if TIMES.search(cell) else cell


def whole_numbers(cells: list[str]) -> list[int]:
    """Read a column as whole numbers, passing over the odd cell that holds something else.

    Args:
        cells: The column's cells below the header, empty ones included.

    Returns:
        The numbers from top to bottom, or an empty list if most filled cells are not numbers.
    """
    filled = [without_times_sign(cell) for cell in cells if cell]
    numbers = [int(found[1]) for cell in filled if (found := WHOLE_NUMBER.fullmatch(cell))]
    return numbers if 2 * len(numbers) > len(filled) else []


def could_be_card_numbers(numbers: list[int]) -> bool:
    """Whether a column could be numbering the cards rather than counting their copies.

    Card numbers hardly ever repeat, or else they mostly go up by one, starting again for each set.

    Args:
        numbers: The column's numbers from top to bottom. There is at least one.
    """
    steps_of_one = sum(after == before + 1 for before, after in pairwise(numbers))
    return len(set(numbers)) > MOSTLY_DIFFERENT * len(numbers) or 2 * steps_of_one > len(numbers)
