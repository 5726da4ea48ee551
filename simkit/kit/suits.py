"""In a deck of suits and ranks, how each card stands to the cards that lie in some zones.

Whether a card follows suit, wins a trick or continues a row is the same question for every card.
Told the answer, a net need not learn it for each one.
"""

from collections.abc import Sequence
from typing import Any, Final, final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.engine.card_inputs import CardInputs
from simkit.engine.inputs import Input, Inputs
from simkit.kit.facts import only

RELATIONS: Final = (
    "none of its suit",
    "not above its suit",
    "next in its suit",
    "further above its suit",
    "lowest of its suit",
    "a copy",
    "all other copies",
    "its rank",
)
MOST_GROUPS: Final = 7  # so that a card's relations fit into one number, a bit for each
MOST_RANKS: Final = 60
# Jokers and the like may share a suit and a rank, and a suit may lack some ranks.
DISTINCT_SHARE: Final = 0.9
FILLED_SHARE: Final = 0.75


def suit_and_rank(rows: Sequence[Any]) -> tuple[str, str] | None:
    """Return a column of words and one of numbers in which the `rows` form a grid, if any do."""
    columns = [name for name, _cell in rows[0] if name not in ("name", "count")] if rows else []
    cells = {column: [getattr(row, column) for row in rows] for column in columns}
    for suit in [each for each in columns if {type(cell) for cell in cells[each]} == {str}]:
        for rank in [each for each in columns if {type(cell) for cell in cells[each]} == {int}]:
            suits, ranks = len(set(cells[suit])), len(set(cells[rank]))
            pairs = len(set(zip(cells[suit], cells[rank], strict=True)))
            is_grid = pairs >= max(DISTINCT_SHARE * len(rows), FILLED_SHARE * suits * ranks)
            if is_grid and suits >= 2 and 3 <= ranks <= MOST_RANKS:
                return suit, rank
    return None


@final
class Group:
    """Some `cards` of a position. If it `is_public`, it counts even when it is empty."""

    def __init__(self, cards: CardInputs, is_public: bool) -> None:
        self.cards: Final = cards
        self.is_public: Final = is_public


@final
class Suits:
    """Relates each of the `rows` of a card sheet to the first few `groups` of a position.

    If the `usual_rows` of the game form a grid, so do these, or one edit could blind a trained net.

    Attributes:
        names: The name of each relation. There are none if the cards have no suits and ranks.
        relations: For each card, those that hold since the last `look`, a bit for each.
    """

    def __init__(self, rows: list[Any], usual_rows: Sequence[Any], groups: list[Group]) -> None:
        suit, rank = suit_and_rank(usual_rows) or suit_and_rank(rows) or ("", "")
        related = groups[:MOST_GROUPS] if suit else []
        self._groups: Final = vec[Group](related)
        self.names: Final = [f"{it} in {group.cards.name}" for group in related for it in RELATIONS]
        self.relations: Final = vec[i64]([0] * len(rows))
        self._suits: Final = _places_of(rows, suit)
        self._ranks: Final = _places_of(rows, rank)
        self._counts: Final = vec[i64]([row.count for row in rows])
        self._not_public: Final = vec[i64]([0] * len(rows))

    def look(self) -> None:
        """Work out the `relations`, now that the groups hold the cards of a position."""
        if len(self._groups) == 0:
            return
        for card in range(len(self.relations)):
            self.relations[card] = 0
            self._not_public[card] = self._counts[card]
        for number in range(len(self._groups)):
            self._relate_to(self._groups[number], number * i64(len(RELATIONS)))

    def _relate_to(self, group: Group, first_bit: i64) -> None:
        copies = group.cards.copies
        ranks_by_suit = vec[i64]([0] * len(self.relations))
        all_ranks: i64 = 0
        for card in range(len(self.relations)):
            if copies[card] > 0:
                ranks_by_suit[self._suits[card]] |= i64(1) << self._ranks[card]
                all_ranks |= i64(1) << self._ranks[card]
                if group.is_public:
                    self._not_public[card] -= copies[card]
        if all_ranks == 0 and not group.is_public:
            return
        for card in range(len(self.relations)):
            rank, of_suit = i64(1) << self._ranks[card], ranks_by_suit[self._suits[card]]
            is_next = of_suit < rank and of_suit >= rank >> 1
            found = i64(of_suit == 0) | i64(of_suit >= rank) << 1 | i64(is_next) << 2
            found |= i64(0 < of_suit < rank >> 1) << 3
            found |= i64(of_suit != 0 and of_suit & (rank - 1) == 0) << 4
            found |= i64(copies[card] > 0) << 5
            found |= i64(copies[card] > 0 and copies[card] == self._counts[card] - 1) << 6
            found |= i64(all_ranks & rank != 0) << 7
            self.relations[card] |= found << first_bit

    def shared_by(self, kinds: int) -> i64:
        """Return the relations that hold for all cards of these `kinds` that may be hidden."""
        shared: i64 = -1
        for card in range(len(self.relations)):
            if self._not_public[card] > 0 and only(card) & kinds != 0:
                shared &= self.relations[card]
        return max(shared, 0)


@final
class RelationInputs:
    """The inputs, among `inputs`, for the relations of the `suits` that the cards `name` have."""

    def __init__(self, name: str, inputs: Inputs, suits: Suits) -> None:
        self._inputs: Final = vec[Input]([inputs.named(f"{name} / {it}") for it in suits.names])
        self._totals: Final = vec[float]([0.0] * len(suits.names))

    def add(self, relations: i64, weight: float = 1.0) -> None:
        """Add a card that has these `relations`, or a `weight` of one that is only possible."""
        bit: i64 = 0
        while relations >> bit != 0:
            self._totals[bit] += weight * float(relations >> bit & 1)
            bit += 1

    def put(self, relations: i64 = 0) -> None:
        """Put what has been added, and a card with these `relations`, into the current row."""
        self.add(relations)
        for bit in range(len(self._totals)):
            self._inputs[bit].put(self._totals[bit])
            self._totals[bit] = 0.0


def _places_of(rows: list[Any], column: str) -> vec[i64]:
    """Return for each row the place of its cell among the sorted cells of the `column`."""
    cells = [getattr(row, column, 0) for row in rows]
    in_order = sorted(set(cells), key=lambda cell: (cell is None, cell))
    places = {cell: min(place, MOST_RANKS) for place, cell in enumerate(in_order)}  # each is a bit
    return vec[i64]([places[cell] for cell in cells])
