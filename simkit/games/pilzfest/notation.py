"""Reading the costs and effects that designers write in a card sheet, in English or German."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from simkit.errors import BadInput, resolve_name
from simkit.games.pilzfest.cost import BLACK, COLOURS
from simkit.games.pilzfest.effects import EFFECTS
from simkit.names import DASHES, means_nothing, normalize_name

MOST_SYMBOLS = 20
MOST_EFFECTS = 10
UNMODELLED = "unmodelled"
INITIALS = {colour[0]: colour for colour in COLOURS[:BLACK]}
EFFECT_NAMES = [effect.name for effect in EFFECTS]

BETWEEN_COSTS = re.compile(r"[,;+&]|\b(?:and|und)\b")
EITHER = re.compile(r"\s*(?:/|\b(?:or|oder)\b)\s*")
MULTIPLIER = re.compile(r"((?:[x*:]\s*)?\d+(?:\s*[x*])?)")
COST_SIGNS = str.maketrans(dict.fromkeys("()[]{}", " ") | {"\N{MULTIPLICATION SIGN}": "x"})

# A cell's line breaks have become spaces by now, so a known name starts a new effect, as does any
# word after an amount.
ANY_EFFECT = "|".join(name.replace("_", r"[\s_-]*") for name in EFFECT_NAMES)
BETWEEN_EFFECTS = re.compile(
    rf"\+(?!\d)|[;&]|,(?!\d)|\b(?:and|und|then)\b|\s(?={ANY_EFFECT})|(?<=\d)\s(?=[^\W\d])",
    re.IGNORECASE,
)
BULLETS = DASHES + "\N{BULLET}*. "
NO_EFFECT = ("noeffect", "keineffekt", "keinewirkung", "ohneeffekt", "ohnewirkung")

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
        BadInput: If the cost is unclear, names black, or has too few or too many symbols.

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
    bits = {symbol: sum({_colour_bit(word) for word in symbol.split("/")}) for symbol, _ in terms}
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


def _colour_bit(word: str) -> int:
    if GERMAN_COLOURS.get(word, word) == COLOURS[BLACK]:
        raise BadInput("black is never a cost: it is the tile that pays for any colour.")
    colour = INITIALS.get(word) or choose_in_either_language(
        "colour", word, COLOURS[:BLACK], GERMAN_COLOURS
    )
    return 1 << COLOURS.index(colour)


def colours_of(symbol: int) -> list[str]:
    """Return the names of the colours that pay `symbol`, which has a bit for each."""
    return [colour for bit, colour in enumerate(COLOURS) if symbol >> bit & 1]


@lru_cache(maxsize=1024)
def read_effects(text: str) -> tuple[tuple[int, int], ...]:
    """Return the effects in `text`, each as its position in EFFECTS and its amount or 0.

    Everything from the word `unmodelled` on is ignored.

    Raises:
        BadInput: If an effect is unknown or has a wrong amount, if there are too many, or if the
            text offers a choice between them.

    Example:
        >>> [effect_text(*effect) for effect in read_effects("Explore 2 and clear tile")]
        ['explore 2', 'clear_tile']
    """
    modelled, _ = split_unmodelled(text)
    if re.search(r"\s[/|]\s|\b(or|oder)\b", modelled, re.IGNORECASE):
        raise BadInput("a choice between effects cannot be played. Join effects with +.")
    pieces = (piece.strip(BULLETS) for piece in BETWEEN_EFFECTS.split(modelled))
    parts = [
        part for part in pieces if not (means_nothing(part) or normalize_name(part) in NO_EFFECT)
    ]
    if len(parts) > MOST_EFFECTS:
        raise BadInput(f"a card has at most {MOST_EFFECTS} effects, not {len(parts)}.")
    return tuple(_read_effect(part) for part in parts)


def split_unmodelled(text: str) -> tuple[str, str]:
    """Return the part of `text` before the word `unmodelled`, and the part from that word on."""
    match = re.search(UNMODELLED, text, re.IGNORECASE)
    return (text[: match.start()], text[match.start() :]) if match else (text, "")


def _read_effect(text: str) -> tuple[int, int]:
    name, amount = re.split(r"(?=-?\d)|$", re.sub(r"\sx(?=\s?\d)", " ", text), maxsplit=1)
    number = EFFECT_NAMES.index(resolve_name("effect", name.strip() or text, EFFECT_NAMES))
    amount = amount.removesuffix(")")
    effect = EFFECTS[number]
    if not effect.most:
        if amount:
            raise BadInput(f"the effect {effect.name} takes no amount.")
        return number, 0
    if not (amount.isdecimal() and 1 <= int(amount) <= effect.most):
        raise BadInput(f"the effect {effect.name} needs an amount from 1 to {effect.most}.")
    return number, int(amount)


def effect_text(number: int, amount: int) -> str:
    """Return how a sheet writes the effect at position `number`, with its `amount` unless 0."""
    return f"{EFFECT_NAMES[number]} {amount}" if amount else EFFECT_NAMES[number]
