"""Reading the costs that designers write in a card sheet, in English or German."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from simkit.errors import BadInput, resolve_name
from simkit.games.pilzfest.cost import ANY_COLOUR, BLACK, COLOURS, ONLY_BLACK
from simkit.names import normalize_name

MOST_SYMBOLS = 20
INITIALS = {colour[0]: colour for colour in COLOURS[:BLACK]}
ANY = "any"
GERMAN_ANY = "beliebig"
SYMBOLS = {ANY: ANY_COLOUR} | {colour: 1 << bit for bit, colour in enumerate(COLOURS)}

BETWEEN_COSTS = re.compile(r"[,;+&]|\b(?:and|und)\b")
EITHER = re.compile(r"\s*(?:/|\b(?:or|oder)\b)\s*")
MULTIPLIER = re.compile(r"((?:[x*:]\s*)?\d+(?:\s*[x*])?)")
COST_SIGNS = str.maketrans(dict.fromkeys("()[]{}", " ") | {"\N{MULTIPLICATION SIGN}": "x"})

GERMAN_COLOURS = {
    "rot": "red",
    "grün": "green",
    "gruen": "green",
    "braun": "brown",
    "gelb": "yellow",
    "schwarz": "black",
}


def choose_in_either_language(
    kind: str, word: object, english: Sequence[str], german: Mapping[str, str]
) -> str:
    """Return the English word that a cell means.

    Args:
        kind: What the word names, such as "colour", for the error message.
        word: The content of the cell.
        english: The English words that are allowed.
        german: The English word for each German one that is allowed.

    Raises:
        BadInput: If the word is in neither language.
    """
    translated = {normalize_name(german_word): meaning for german_word, meaning in german.items()}
    return translated.get(normalize_name(str(word))) or resolve_name(kind, str(word), english)


@lru_cache(maxsize=1024)  # a search reads the same deck for each of its variants
def read_cost(text: str, german: bool = False) -> tuple[int, ...]:
    """Return the symbols of a cost, each as a bit for every colour that pays it.

    Args:
        text: The cost as a designer wrote it.
        german: Whether the sheet is German, in which the initial G is ambiguous.

    Raises:
        BadInput: If the cost is unclear, or has too few or too many symbols.

    Example:
        >>> [colours_of(symbol) for symbol in read_cost("R/Y, 2 brown")]
        [['red', 'yellow'], ['brown'], ['brown']]
    """
    tidied = EITHER.sub("/", text.lower().translate(COST_SIGNS))
    terms = [term for part in BETWEEN_COSTS.split(tidied) for term in _cost_terms(part.strip())]
    words = {word for symbol, _ in terms for word in symbol.split("/")}
    if "g" in words and (german or words & GERMAN_COLOURS.keys()):
        raise BadInput("in German, G may be Grün or Gelb. Write the colour out.")
    size = sum(times for _, times in terms)
    if not 1 <= size <= MOST_SYMBOLS:
        raise BadInput(f"a cost has 1 to {MOST_SYMBOLS} symbols, not {size}.")
    bits = {symbol: _colour_bits(symbol) for symbol, _ in terms}
    return tuple(bits[symbol] for symbol, times in terms for _ in range(times))


def _cost_terms(text: str) -> list[tuple[str, int]]:
    """Return each symbol in `text`, a part of a cost with no commas, and how often it is needed."""
    if re.search(r"\d/|/\d", text):
        raise BadInput(f"'{text}' cannot be played: a / joins single colours, as in 2 R/Y.")
    pieces = MULTIPLIER.split(text)
    words = [piece.split() for piece in pieces[::2]]  # before, between and after the numbers
    times: dict[tuple[int, int], int] = {}  # by a word's place in those lists
    for index, multiplier in enumerate(pieces[1::2]):
        before, after = (index, len(words[index]) - 1), (index + 1, 0)
        if words[index] and before not in times:
            is_before = not words[index + 1] or _counts_the_colour_before(pieces, 2 * index + 1)
        elif words[index + 1]:
            is_before = False
        else:
            raise BadInput(f"a number in '{text}' has no colour. Write it as in 2 red, 1 green.")
        times[before if is_before else after] = int(re.sub(r"\D", "", multiplier))
    terms = []
    for index, run in enumerate(words):
        for place, word in enumerate(run):
            symbols = list(word) if set(word) <= set(INITIALS) else [word]
            if len(symbols) > 1 and (index, place) in times:
                raise _unclear_cost(text)
            terms += [(symbol, times.get((index, place), 1)) for symbol in symbols]
    return terms


def _counts_the_colour_before(pieces: list[str], index: int) -> bool:
    """Return whether the number `pieces[index]`, between two colours, belongs to the first."""
    before, multiplier, after = pieces[index - 1 : index + 2]
    clues = [
        (not multiplier[0].isdecimal(), not multiplier[-1].isdecimal()),  # R x2 G, or R 2x G
        (not before[-1].isspace(), not after[0].isspace()),  # R2 G, or R 2G
        (not pieces[-1], not pieces[0]),  # R 2 G 1, or 1 R 2 G
    ]
    for points_back, points_on in clues:
        if points_back != points_on:
            return points_back
    raise _unclear_cost("".join(pieces))


def _unclear_cost(text: str) -> BadInput:
    return BadInput(
        f"in '{text}' it is not clear which colour a number belongs to. "
        "Put commas between the colours, as in 2 red, 1 green."
    )


def _colour_bits(symbol: str) -> int:
    bits = 0
    for word in symbol.split("/"):
        german = GERMAN_COLOURS | {GERMAN_ANY: ANY}
        bits |= SYMBOLS[
            INITIALS.get(word) or choose_in_either_language("colour", word, list(SYMBOLS), german)
        ]
    return bits & ANY_COLOUR or ONLY_BLACK  # black pays for every colour as it is


def colours_of(symbol: int) -> list[str]:
    """Return the names of the colours in `symbol`, which has a bit for each, or else `any`."""
    if symbol == ANY_COLOUR:
        return [ANY]
    return [colour for bit, colour in enumerate(COLOURS) if symbol >> bit & 1]
