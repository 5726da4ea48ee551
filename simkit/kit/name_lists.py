"""Reading a list of names as a designer types it, such as "3 Wolf, 2 Bear" or "Hill, no Fen"."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from simkit.errors import BadInput, resolve_name
from simkit.names import means_nothing, normalize_name

MOST_CHARACTERS = 10_000
MOST_PIECES_IN_NAME = 4
ANY = "any"
NOT_FIXED = (ANY, "all", "random")
# A plus serves where a comma cannot, as among the values of `sweep --vary`.
SEPARATOR = re.compile(r"[,;+\n]|\s(?=-\s?\d)|\s(?:and|vs?\.?)(?=\s)")
MINUS = re.compile(r"[-\u2212]\s*|(no|not|without)\s+", re.IGNORECASE)
NUMBERED = (
    re.compile(r"(?P<times>\d{1,4})\s*[x\u00d7*]?\s+(?P<name>.+)", re.IGNORECASE),
    re.compile(r"(?P<name>.+?)\s*[x\u00d7*(:]\s*(?P<times>\d{1,4})\)?", re.IGNORECASE),
)


def _as_text(given: Any) -> Any:
    return ", ".join(map(str, given)) if isinstance(given, list | tuple) else given


NameList = Annotated[str, BeforeValidator(_as_text), Field(max_length=MOST_CHARACTERS)]


def read_names(
    kind: str, text: str, valid: Iterable[str], blanks: Sequence[str] = ()
) -> list[tuple[str, int]]:
    """Read a list of names, whatever their case, spaces and punctuation.

    >>> cards = ["Wolf", "Bear", "7 of Cups", "Owl"]
    >>> read_names("card", "3 wolf, Bear x2; 7 of Cups, no Owl", cards)
    [('Wolf', 3), ('Bear', 2), ('7 of Cups', 1), ('Owl', -1)]

    Args:
        kind: What is being named, such as "card", for messages.
        text: The list.
        valid: The names to choose from.
        blanks: Words that are passed over, unless they are names.

    Returns:
        Each name as `valid` spells it, with its number, which is negative after a minus or "no".

    Raises:
        BadInput: Some names are unknown. The message has a line for each.
    """
    spellings = {normalize_name(name): name for name in valid}
    found, mistakes = [], []
    for entry in _entries(text, spellings):
        name, times = _name_and_number(entry, spellings)
        try:
            found.append((resolve_name(kind, name, spellings.values()), times))
        except BadInput as unknown:
            if not means_nothing(entry) and normalize_name(entry) not in blanks:
                mistakes.append(str(unknown))
    if mistakes:
        raise BadInput("\n".join(mistakes))
    return found


def wanted_and_allowed(
    entries: Sequence[tuple[str, int]], valid: Sequence[str], places: int
) -> tuple[list[str], list[str]]:
    """Interpret a list with which a user fixes some of what is picked for each game.

    >>> wanted_and_allowed([("Hill", 1), ("Fen", -1)], ["Hill", "Vale", "Fen"], 2)
    (['Hill'], ['Hill', 'Vale'])

    Args:
        entries: The list, from `read_names`. If it asks for more than there are `places`, the pick
            is among those.
        valid: The names to choose from.
        places: How many are picked.

    Returns:
        The names that every game must have, and those that the other places are filled from.
    """
    wanted = [name for name, times in entries for _ in range(times)]
    barred = {name for name, times in entries if times <= 0}
    if both := barred.intersection(wanted):
        raise BadInput(f"{min(both)} is both asked for and left out.")
    if len(wanted) > places:
        return [], [name for name in valid if name in wanted]
    return wanted, [name for name in valid if name not in barred]


def _entries(text: str, spellings: dict[str, str]) -> Iterator[str]:
    """Cut `text` at its separators, except for those that are part of a name."""
    cuts = list(SEPARATOR.finditer(text))
    starts = [0, *(cut.end() for cut in cuts)]
    ends = [*(cut.start() for cut in cuts), len(text)]
    first = 0
    while first < len(starts):
        last = first
        for later in range(first + 1, min(first + MOST_PIECES_IN_NAME, len(starts))):
            name, _ = _name_and_number(text[starts[first] : ends[later]].strip(), spellings)
            if SEPARATOR.search(spellings.get(normalize_name(name), "")):
                last = later
        if entry := text[starts[first] : ends[last]].strip():
            yield entry
        first = last + 1


def _name_and_number(entry: str, spellings: dict[str, str]) -> tuple[str, int]:
    sign = 1
    is_own_start = spellings.get(normalize_name(entry), "")[:1].casefold() == entry[:1].casefold()
    if (minus := MINUS.match(entry)) and not is_own_start:
        sign, entry = -1, entry[minus.end() :]
    if normalize_name(entry) not in spellings:
        readings = [found for form in NUMBERED if (found := form.fullmatch(entry))]
        known = [found for found in readings if normalize_name(found["name"]) in spellings]
        for found in known or readings:
            return found["name"], sign * int(found["times"])
    return entry, sign
