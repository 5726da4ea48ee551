"""Finding the number of copies in a sheet that does not head it `count`."""

import re
from itertools import pairwise
from statistics import median

from simkit.names import normalize_name

# Headings are matched in their normalized form, in which "# of copies" is "ofcopies".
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
AMBIGUOUS_HEADINGS = {
    *("#", "no", "nr", "num", "number", "n", "x", "\N{MULTIPLICATION SIGN}", "cards"),
    *("amount", "amt", "frequency", "freq", "pcs", "pieces"),
}
WHOLE_NUMBER = re.compile(r"(\d{1,4})([.,]0+)?")
TIMES_SIGN = re.compile(r"^[x\xd7] ?(?=\d+$)|(?<=\d) ?[x\xd7]$", re.IGNORECASE)
LARGEST_SMALL_NUMBER = 100
MOSTLY_DIFFERENT = 0.9
SHORTEST_RANGE = 5  # copies often take every value from 1 to 4


def means_count(heading: str) -> bool:
    """Return whether `heading`, such as `Qty`, can only mean the number of copies."""
    return bool(
        ENGLISH_COUNT.fullmatch(normalize_name(heading))
        or GERMAN_COUNT.fullmatch(normalize_name(heading))
    )


def may_mean_count(heading: str) -> bool:
    """Return whether `heading`, such as `#`, means the number of copies in only some sheets."""
    return normalize_name(heading) in AMBIGUOUS_HEADINGS


def without_times_sign(cell: str) -> str:
    """Return the bare number of a `cell` such as `3x` or `x3`, and any other cell as it is."""
    return TIMES_SIGN.sub("", cell) if TIMES_SIGN.search(cell) else cell


def whole_numbers(cells: list[str]) -> list[int]:
    """Read a column as whole numbers, passing over the odd cell that holds something else.

    Args:
        cells: The column's cells below the header, empty ones included.

    Returns:
        The numbers from top to bottom, or an empty list if most filled cells are not numbers.
    """
    filled = [without_times_sign(cell) for cell in cells if cell]
    matches = [WHOLE_NUMBER.fullmatch(cell) for cell in filled]
    numbers = [int(match[1]) for match in matches if match]
    return numbers if 2 * len(numbers) > len(filled) else []


def could_be_card_numbers(numbers: list[int]) -> bool:
    """Return whether a column could be numbering the cards rather than counting their copies.

    Card numbers can repeat, as when two cards share one. A column that could be either counts as
    card numbers, because ignoring it with a warning does less harm than multiplying the deck.

    Args:
        numbers: The column's numbers from top to bottom. There is at least one.
    """
    different = len(set(numbers))
    steps = [after - before for before, after in pairwise(numbers)]
    changes = [step for step in steps if step != 0]
    hardly_repeat = different > MOSTLY_DIFFERENT * len(numbers)
    only_climb = different > 1 and min(changes) > 0
    # The next two allow for numbers that start again in each set.
    mostly_go_up_by_one = 2 * steps.count(1) > len(numbers)
    mostly_change_by_one = 3 * changes.count(1) > 2 * len(changes)
    # The last two hold in any order, as when the sheet is sorted by name.
    fill_a_range = different >= SHORTEST_RANGE and different == max(numbers) - min(numbers) + 1
    are_large = median(numbers) > LARGEST_SMALL_NUMBER
    return (
        hardly_repeat
        or only_climb
        or mostly_go_up_by_one
        or mostly_change_by_one
        or fill_a_range
        or are_large
    )
