"""The rule values and the cards of Fungi, converted to a form that is fast to play with."""

from typing import Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from simkit.engine.chance import identity
from simkit.games.fungi.values import CardRow, Values
from simkit.kit.effects.program import DONE, Program
from simkit.names import normalize_name

SEATS: Final = 2

KINDS: Final = ("mushroom", "seasoning", "pan", "basket", "moon", "poison", "night", "special")
MUSHROOM: Final = 0
SEASONING: Final = 1
PAN: Final = 2
BASKET: Final = 3
MOON: Final = 4
POISON: Final = 5
NIGHT: Final = 6
SPECIAL: Final = 7

# The triggers, in the order of words.py.
ON_TAKE: Final = 0
ON_COOK: Final = 1
ON_SELL: Final = 2
AT_END: Final = 3


def night_name(species: str) -> str:
    """Return the name of the night card of `species`.

    Example:
        >>> night_name("Porcini")
        'Porcini (night)'
    """
    return f"{species} (night)"


@final
class Card:
    """One card of the game, shared by all its copies. A species' night card is a separate card.

    Args:
        index: The card's place in `Rules.cards`. Hands, actions and the log refer to it by this.
        row: The row of the card sheet that describes it.
        night: Whether to make the night card of the row's species.

    Attributes:
        name: The card's name.
        kind: The kind of card, such as `MUSHROOM` or `PAN`.
        count: The number of copies in the game.
        points: The score for each mushroom or seasoning cooked.
        sticks: The sticks for each mushroom sold.
        needs: The mushrooms of a dish that one copy of a seasoning uses up.
        program: Its effect. A night card has none.
        has_effect: Whether it has any, if only that of being wild.
        is_wild: Whether it stands in for a mushroom of any species.
        acts_on_take: Whether gaining it sets an effect off.
        needs_room: Whether taking it needs a free place in the hand.
        joins_hand: Whether the card itself goes into the hand when it is gained.
        can_be_hidden: Whether it can reach a hand without the rival seeing it.
        counterpart: The index of a species' night card, or of a night card's species. Other cards
            have -1.
        place_value: What one copy of a seasoning or a wild card adds to the seasonings field of an
            action code.
    """

    def __init__(self, index: i64, row: CardRow, night: bool) -> None:
        self.index: Final = index
        self.name: Final = night_name(row.name) if night else row.name
        self.kind: Final[i64] = NIGHT if night else KINDS.index(row.kind)
        self.count: Final[i64] = row.night if night else row.count
        self.points: Final[i64] = row.points
        self.sticks: Final[i64] = row.sticks
        self.needs: Final[i64] = row.needs
        effect = row.language.read("") if night else row.does
        self.program: Final[Program] = effect.program
        self.has_effect: Final[bool] = len(effect.steps) > 0
        self.is_wild: Final[bool] = row.is_wild
        self.acts_on_take: Final[bool] = self.program.starts[ON_TAKE] != DONE
        self.needs_room: Final[bool] = self.is_wild or self.kind not in (BASKET, POISON, SPECIAL)
        self.joins_hand: Final[bool] = self.needs_room and self.kind != MOON
        self.can_be_hidden: Final[bool] = self.joins_hand and not self.acts_on_take
        self.counterpart: i64 = -1
        self.place_value: i64 = 0


@final
class DeckList:
    """The contents of one deck, before it is shuffled.

    Attributes:
        cards: The card index of each copy.
        identities: The number by which the shuffle tells each copy from all others.
    """

    def __init__(self) -> None:
        self.cards = vec[i64]()
        self.identities = vec[i64]()

    def add(self, card: Card, copies: i64) -> None:
        """Add `copies` copies of `card` to the deck."""
        for copy in range(copies):
            self.cards = append(self.cards, card.index)
            self.identities = append(self.identities, identity(normalize_name(card.name), copy))


@final
class Rules:
    """The rule values and the cards, which never change during play.

    Each rule value that play needs is an attribute with the same name as in `Values`.

    Args:
        values: The rule values.
        rows: The rows of the card sheet.

    Attributes:
        cards: Every card, in the order of the sheet, followed by the night cards.
        species: The day cards of the mushrooms.
        seasonings: The seasonings, in the order of the sheet.
        seasonings_by_points: The seasonings, from most points to fewest.
        pans: The cards that are pans.
        wilds: The cards that stand in for any mushroom.
        scored_at_end: The cards that have an effect at the end of the game.
        has_effects: Whether any card has an effect. If not, play skips all that serves them.
        has_draws: Whether an effect draws cards, and so depends on luck.
        language: The words of the effects, with any that a designer has added.
        counts: The number of copies of each card, by card index.
        starting_pans: The card index of each pan that is laid during set-up.
        deck: The contents of the forest deck, which leaves out the starting pans.
        night_deck: The contents of the night deck.
    """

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

        cards = _build_cards(rows)
        self.cards: Final = vec[Card](cards)
        self.species: Final = vec[Card]([card for card in cards if card.kind == MUSHROOM])
        self.seasonings: Final = vec[Card]([card for card in cards if card.kind == SEASONING])
        self.seasonings_by_points: Final = vec[Card](
            sorted(self.seasonings, key=lambda card: -card.points)
        )
        self.pans: Final = vec[Card]([card for card in cards if card.kind == PAN])
        self.wilds: Final = vec[Card]([card for card in cards if card.is_wild])
        self.programs: Final = vec[Program]([card.program for card in cards])
        self.scored_at_end: Final = vec[Card](
            [card for card in cards if card.program.starts[AT_END] != DONE]
        )
        self.has_effects: Final[bool] = any(card.has_effect for card in cards)
        steps = [each.step.name for row in rows for each in row.does.steps]
        self.has_draws: Final[bool] = "draw_cards" in steps or "draw_night_cards" in steps
        self.language: Final[Any] = rows[0].language
        self.counts: Final = vec[i64]([card.count for card in cards])

        pans = [card.index for card in cards if card.kind == PAN for _ in range(card.count)]
        laid = pans[: SEATS * values.starting_pans]
        self.starting_pans: Final = vec[i64](laid)
        self.deck: Final = DeckList()
        self.night_deck: Final = DeckList()
        for card in cards:
            deck_list = self.night_deck if card.kind == NIGHT else self.deck
            deck_list.add(card, card.count - laid.count(card.index))

    def price(self, position: i64) -> i64:
        """Return the sticks that it costs to take from the forest `position`, counted from 0."""
        return max(position + 1 - self.free_positions, 0) * self.sticks_per_position

    def limit(self, baskets: i64, extra_room: i64, poisoned: bool) -> i64:
        """Return the hand limit with so many `baskets` and `extra_room`, and maybe `poisoned`."""
        limit = self.hand_limit + self.basket_room * baskets + extra_room
        return max(limit - self.poison_penalty, 0) if poisoned else limit


def _build_cards(rows: list[CardRow]) -> list[Card]:
    """Return a card for each of `rows`, followed by a night card for each species."""
    cards = [Card(index, row, False) for index, row in enumerate(rows)]
    place_value: i64 = 1
    for index, row in enumerate(rows):
        card = cards[index]
        if card.kind == MUSHROOM:
            night = Card(len(cards), row, True)
            card.counterpart = night.index
            night.counterpart = card.index
            cards.append(night)
        elif card.kind == SEASONING or card.is_wild:
            card.place_value = place_value
            place_value *= card.count + 1
    return cards
