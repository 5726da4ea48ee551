"""Cutting a cell into words, numbers and signs, however a person has spaced and punctuated it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from simkit.names import DASHES, WORDS_FOR_NOTHING, normalize_name

# The kinds of token, as the grammar names them.
NAME, UNKNOWN, NUMBER, TRIGGER = "NAME", "UNKNOWN", "NUMBER", "TRIGGER"
IF, PAY, PER, OR, AND, PLUS = "IF", "PAY", "PER", "OR", "AND", "PLUS"
COMPARISON, COLON, STOP, OPEN, CLOSE = "COMPARISON", "COLON", "STOP", "OPEN", "CLOSE"
NOTHING, SLASH = "NOTHING", "SLASH"
JOINERS = {PLUS, AND, STOP}

NO_EFFECT = ("noeffect", "keineffekt", "keinewirkung", "ohneeffekt", "ohnewirkung")
KEYWORDS = {
    "if": IF,
    "pay": PAY,
    **dict.fromkeys(["per", "foreach", "forevery"], PER),
    **dict.fromkeys(["or", "oder"], OR),
    **dict.fromkeys(["and", "und"], AND),
    **dict.fromkeys(["then", "andthen"], PLUS),
    **dict.fromkeys([*WORDS_FOR_NOTHING, *NO_EFFECT], NOTHING),
}
# Any other sign, such as a quotation mark, is decoration. So is a dash, but before a number it may
# be a minus, and so belongs to that number.
PIECE = re.compile(
    rf"""(?P<NOTHING>(?<=\s)[xX](?=\s?\d))
    | (?P<NAME>[^\W\d_]+)
    | (?P<NUMBER>(?:[{DASHES}\ufe63\uff0d]\s*)?\d+(?:[.,]\d+)?)
    | (?P<COMPARISON>[<>!=]=|[<>=\u2264\u2265\u2260])
    | (?P<OR>(?<=\s)[/|](?=\s))
    | (?P<SLASH>(?:(?<=[^\W_])|(?<=[^\W_]\s))[/|](?=[^\W\d_]))
    | (?P<PLUS>[+,]) | (?P<AND>&) | (?P<COLON>:) | (?P<STOP>[;.\u2022])
    | (?P<OPEN>[(\[]) | (?P<CLOSE>[)\]])""",
    re.VERBOSE,
)
RUNS_ON = re.compile(r"_[^\W\d_]")


class Token(NamedTuple):
    """A word, number or sign of some `kind`, with its `text` as typed and its `start` there."""

    kind: str
    text: str
    start: int


def tokens_in(text: str, known: Mapping[str, str]) -> list[Token]:
    """Return the tokens of `text`. `known` has the kind of each word, by its normal form.

    >>> [token.text for token in tokens_in("- Clear tile (x 2)", {"cleartile": NAME, "x": NOTHING})]
    ['Clear tile', '(', '2', ')']
    """
    pieces = [Token(str(each.lastgroup), each[0], each.start()) for each in PIECE.finditer(text)]
    cut: list[Token] = []
    for token in _join_words(text, pieces, known):
        if token.kind == SLASH:  # it means "or" only where it stands between two steps
            token = token._replace(kind=OR if cut[-1].kind in (NAME, NUMBER) else NOTHING)
        cut.append(token)
    return [token for token in cut if token.kind != NOTHING]


def finished(cut: Sequence[Token]) -> list[Token]:
    """Make a whole effect of the tokens before a mark, leaving out what only leads up to it."""
    kept = list(cut)
    while kept:
        marks = [at for at, token in enumerate(kept) if token.kind in (IF, PAY, COLON, PLUS, STOP)]
        if kept[-1].kind in {*JOINERS, TRIGGER, COLON, OR, OPEN}:
            kept.pop()
        elif marks and kept[marks[-1]].kind in (IF, PAY):  # it guards nothing but the mark
            del kept[marks[-1] :]
        else:
            break
    still_open = sum((token.kind == OPEN) - (token.kind == CLOSE) for token in kept)
    return kept + [Token(CLOSE, ")", 0)] * still_open


def _join_words(text: str, pieces: list[Token], known: Mapping[str, str]) -> Iterator[Token]:
    """Make one token of the pieces that spell a known word, or that stand where none is known."""
    first = 0
    while first < len(pieces):
        kind, last = pieces[first].kind, first
        if kind == NAME:
            kind, last = _longest_word(text, pieces, first, known)
        while kind == UNKNOWN and last + 1 < len(pieces) and _goes_on(text, pieces[last + 1]):
            last += 1
        start, end = pieces[first].start, pieces[last].start + len(pieces[last].text)
        yield Token(kind, text[start:end], start)
        first = last + 1


def _longest_word(
    text: str, pieces: list[Token], first: int, known: Mapping[str, str]
) -> tuple[str, int]:
    """Return the kind and the last piece of the longest word that begins at the piece `first`."""
    found, letters = (UNKNOWN, first), ""
    for last in range(first, len(pieces)):
        piece = pieces[last]
        if piece.kind == NUMBER or not _begins_any(letters, known):
            break
        if piece.kind == NAME:
            letters += normalize_name(piece.text)
            if letters in known and not RUNS_ON.match(text, piece.start + len(piece.text)):
                found = (known[letters], last)
    return found


def _begins_any(letters: str, words: Iterable[str]) -> bool:
    return any(word.startswith(letters) for word in words)


def _goes_on(text: str, piece: Token) -> bool:
    """Return whether `piece` belongs to the unknown word before it."""
    is_keyword = normalize_name(piece.text) in KEYWORDS and text[piece.start - 1] != "_"
    return piece.kind == NAME and not is_keyword
