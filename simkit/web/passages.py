"""Where the cards of a game that is made with the kit have gone, in sentences."""

from collections.abc import Iterator, Sequence

from simkit.engine.narration import Narrator, capitalised, cards_added, list_cards
from simkit.engine.picture import Picture
from simkit.kit.trail import Passage, Place
from simkit.names import counted

MOST_KINDS_NAMED = 10
FEW_KINDS = 2  # are named of a hand that is passed on, or of a pile that is turned face down


def tell_passages(
    narrator: Narrator, passages: Sequence[Passage], named: Sequence[tuple[int, str | None]]
) -> Iterator[str]:
    """Yield a sentence for each way that cards have gone.

    Args:
        narrator: Names the seats.
        passages: The cards that have moved.
        named: The seat and the card of each move that has been told, which needs no repeating.
    """
    ways: dict[tuple[Place, Place], list[str | None]] = {}
    for source, target, card in passages:
        # A way is told where it ends, so that a reshuffle comes before the draw that needed it.
        ways[source, target] = [*ways.pop((source, target), []), card]
    untold = [(seat, card) for seat, card in named if card]
    for (source, target), cards in ways.items():
        seats = {source.seat, target.seat} - {None}
        told = [each for each in untold if [each[1]] == cards and (each[0] in seats or not seats)]
        if told and source.seen_by != "nobody":
            untold.remove(told[0])
        elif source != target:
            yield _sentence(narrator, source, target, cards)


def tell_reveals(
    narrator: Narrator, passages: Sequence[Passage], old: Picture, new: Picture
) -> Iterator[str]:
    """Yield a sentence for each place in `new` that shows cards which lay hidden in `old`."""
    earlier = {(area.title, area.seat): area.cards for area in old.areas}
    for area in new.areas:
        arrived = [each for each in passages if each.target[:2] == (area.title, area.seat)]
        if any(_is_passed(each.source, each.target) for each in arrived):
            continue
        known = [*earlier.get((area.title, area.seat), ()), *(each.card or "" for each in arrived)]
        if shown := cards_added(known, area.cards):
            place = _name(narrator, area.title, area.seat)
            yield capitalised(f"{place} is now known to hold {_name_cards(shown)}.")


def _sentence(narrator: Narrator, source: Place, target: Place, cards: list[str | None]) -> str:
    if target.seat is not None and (source.seen_by, target.seen_by) == ("nobody", "owner"):
        pile = _name(narrator, source.title, source.seat, target.seat)
        return narrator.sentence(target.seat, f"draw {_name_cards(cards)} from {pile}")
    is_routine = target.seen_by == "nobody" or _is_passed(source, target)
    what = _name_cards(cards, FEW_KINDS if is_routine else MOST_KINDS_NAMED)
    start = _name(narrator, source.title, source.seat)
    end = _name(narrator, target.title, target.seat, source.seat)
    return f"{what} {'goes' if len(cards) == 1 else 'go'} from {start} to {end}."


def _is_passed(source: Place, target: Place) -> bool:
    return source.title == target.title and source.seen_by == "owner"


def _name(narrator: Narrator, title: str, seat: int | None, subject: int | None = None) -> str:
    """Name a place within a sentence that has just named the seat `subject`."""
    if seat is None:
        return f"the {title.lower()}"
    return f"{'its' if seat == subject != narrator.you else narrator.whose(seat)} {title.lower()}"


def _name_cards(cards: Sequence[str | None], most: int = MOST_KINDS_NAMED) -> str:
    """Name `cards` if all are known and are of at `most` so many kinds, or else count them."""
    known = sorted(card for card in cards if card)  # their order may be a secret
    is_short = len(known) == len(cards) and len(set(known)) <= most
    return list_cards(known) if is_short else counted(len(cards), "card")
