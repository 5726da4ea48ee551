"""A rule set, laid out for fast play."""

from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from simkit.engine.chance import identity
from simkit.games.fungi.values import CardRow, Values
from simkit.names import plain

SEATS: Final = 2

KINDS: Final = ("mushroom", "seasoning", "pan", "basket", "moon", "poison", "night")
MUSHROOM: Final = 0
SEASONING: Final = 1
PAN: Final = 2
BASKET: Final = 3
MOON: Final = 4
POISON: Final = 5
NIGHT: Final = 6


def night_name(species: str) -> str:
    return f"{species} (night)"


@final
class Card:
    def __init__(self, index: i64, row: CardRow, night: bool) -> None:
        self.index: Final = index
        self.name: Final = night_name(row.name) if night else row.name
        self.kind: Final[i64] = NIGHT if night else KINDS.index(row.kind)
        self.count: Final[i64] = row.night if night else row.count
        self.points: Final[i64] = row.points
        self.sticks: Final[i64] = row.sticks
        self.needs: Final[i64] = row.needs
        self.needs_room: Final[bool] = self.kind != BASKET and self.kind != POISON
        self.joins_hand: Final[bool] = self.needs_room and self.kind != MOON
        self.twin: i64 = -1  # a species' night card, and that card's species
        self.digit: i64 = 0  # a seasoning's place value in the code of a `cook`


@final
class Pile:
    """The copies that are shuffled together."""

    def __init__(self) -> None:
        self.cards = vec[i64]()
        self.identities = vec[i64]()

    def add(self, card: Card, copies: i64) -> None:
        for copy in range(copies):
            self.cards = append(self.cards, card.index)
            self.identities = append(self.identities, identity(plain(card.name), copy))


@final
class Rules:
    def __init__(self, values: Values, rows: list[CardRow]) -> None:
        self.forest_size: Final[i64] = values.forest_size
        self.free_positions: Final[i64] = values.free_positions
        self.sticks_per_position: Final[i64] = values.sticks_per_position
        self.decay_size: Final[i64] = values.decay_size
        self.dealt_cards: Final[i64] = values.dealt_cards
        self.sticks: Final[i64] = values.sticks
        self.hand_limit: Final[i64] = values.hand_limit
        self.basket_room: Final[i64] = values.basket_room
        self.poison_penalty: Final[i64] = values.poison_penalty
        self.poison_turns: Final[i64] = values.poison_turns
        self.cook_minimum: Final[i64] = values.cook_minimum
        self.sell_minimum: Final[i64] = values.sell_minimum
        self.night_mushrooms: Final[i64] = values.night_mushrooms
        self.cook_with_pan_from_hand: Final = values.cook_with_pan_from_hand
        self.decay_must_fit_poisoned_limit: Final = values.decay_must_fit_poisoned_limit
        self.sell_lone_night_card: Final = values.sell_lone_night_card

        cards = _cards(rows)
        self.cards: Final = vec[Card](cards)
        self.species: Final = vec[Card]([card for card in cards if card.kind == MUSHROOM])
        self.seasonings: Final = vec[Card]([card for card in cards if card.kind == SEASONING])
        self.dearest_seasonings: Final = vec[Card](
            sorted(self.seasonings, key=lambda card: -card.points)
        )
        self.pans: Final = vec[Card]([card for card in cards if card.kind == PAN])
        self.counts: Final = vec[i64]([card.count for card in cards])

        pans = [card.index for card in cards if card.kind == PAN for _ in range(card.count)]
        laid = pans[: SEATS * values.starting_pans]
        self.starting_pans: Final = vec[i64](laid)
        self.deck: Final = Pile()
        self.night_deck: Final = Pile()
        for card in cards:
            pile = self.night_deck if card.kind == NIGHT else self.deck
            pile.add(card, card.count - laid.count(card.index))

    def price(self, position: i64) -> i64:
        """The sticks that a forest position costs, counting positions from 0."""
        return max(position + 1 - self.free_positions, 0) * self.sticks_per_position

    def limit(self, baskets: i64, poisoned: bool) -> i64:
        limit = self.hand_limit + self.basket_room * baskets
        return max(limit - self.poison_penalty, 0) if poisoned else limit


def _cards(rows: list[CardRow]) -> list[Card]:
    """The forest cards as listed, then a night card for each species."""
    cards = [Card(index, row, False) for index, row in enumerate(rows)]
    digit: i64 = 1
    for index, row in enumerate(rows):
        card = cards[index]
        if card.kind == MUSHROOM:
            night = Card(len(cards), row, True)
            card.twin = night.index
            night.twin = card.index
            cards.append(night)
        elif card.kind == SEASONING:
            card.digit = digit
            digit *= card.count + 1
    return cards
