"""The declaration of Fungi, through which the rest of simkit sets up and describes a game."""

from collections.abc import Mapping, Sequence
from math import prod
from typing import Any, ClassVar

from simkit.engine.chance import Chance
from simkit.engine.dealer import Dealer
from simkit.engine.game import CardFacts, Game
from simkit.engine.log import Log
from simkit.engine.move import Move
from simkit.engine.party import Party
from simkit.engine.picture import Picture
from simkit.engine.rule_set import CARDS, MOST_COPIES, Lever, Row, RuleSet
from simkit.errors import BadInput
from simkit.games.fungi import actions
from simkit.games.fungi.appraiser import FungiAppraiser
from simkit.games.fungi.encoder import FungiEncoder
from simkit.games.fungi.features import FEATURES
from simkit.games.fungi.narration import FungiNarrator
from simkit.games.fungi.picture import draw_position
from simkit.games.fungi.rules import (
    BASKET,
    MOON,
    MUSHROOM,
    PAN,
    POISON,
    SEATS,
    SPECIAL,
    Card,
    Rules,
    night_name,
)
from simkit.games.fungi.state import FungiState
from simkit.games.fungi.table import FUNGI_EVENTS, Table, set_up
from simkit.games.fungi.values import CardRow, Values
from simkit.kit.effects import WithWords
from simkit.names import normalize_name

# This is limited because each choice of seasonings is an action of its own.
MOST_SEASONING_CHOICES = 1_000_000

# The event that counts as playing a card, for the kinds that are never scored.
PLAYED_EVENTS = {PAN: "laid", BASKET: "taken", MOON: "taken", POISON: "taken"}
CARD_NOTES = {
    POISON: "Dealt, it is discarded with no effect: its dealt effect is that of an empty slot.",
    MOON: "Dealt, it turns into a night card.",
}


class Fungi(WithWords, Game):
    """The game of Fungi under one rule set.

    Args:
        rule_set: The rule values and the card sheet.
        party: Who plays, which in Fungi is always two players.

    Raises:
        BadInput: If the rule set cannot be played, for example because the deck is too small.
    """

    name = "fungi"
    title = "Fungi"
    about = "Collect, sell and cook mushrooms from a decaying forest."
    players = (SEATS,)
    max_steps = 1_000_000  # its own rules always end it sooner
    values = Values
    sheets: ClassVar[Mapping[str, type[Row]]] = {CARDS: CardRow}
    levers: ClassVar[Mapping[str, Sequence[Lever]]] = {
        CARDS: (
            Lever("points", 0, 1000, worth=0.8),
            Lever("sticks", 0, 10, worth=0.15),
            Lever("effect", 1, 10, worth=0.5),
            Lever("count", 1, 1000, worth=0.4),
        )
    }
    features = FEATURES
    events = FUNGI_EVENTS
    main_actions = tuple(name for name in actions.NAMES if name not in ("discard", "use_effect"))

    def __init__(self, rule_set: RuleSet, party: Party) -> None:
        super().__init__(rule_set, party)
        values = rule_set.values_as(Values)
        rows = rule_set.rows(CARDS, CardRow)
        _check_playable(values, rows)
        self.rules = Rules(values, rows)

    def deal(self, chance: Chance, log: Log) -> FungiState:
        """Return a new game that is shuffled by `chance` and records its events in `log`."""
        return _start(set_up(self.rules, chance, log))

    def deal_stacked(self, chance: Chance, log: Log, dealer: Dealer) -> FungiState:
        """Return a game as `deal` does with `chance` and `log`, whose hands `dealer` has picked."""
        return _start(set_up(self.rules, chance, log, dealer))

    def describe(self, action: int) -> Move:
        """Return the action with the code `action` in words."""
        return actions.describe(action, self.rules)

    def picture(self, seen: dict[str, Any]) -> Picture:
        """Return the observation `seen` as a picture of the forest, the decay and the hands."""
        return draw_position(seen, self.rules)

    def narrator(self, you: int | None) -> FungiNarrator:
        """Return a new narrator, which puts a game into words for the person in seat `you`."""
        return FungiNarrator(self, you)

    def appraiser(self) -> FungiAppraiser:
        """Return a new appraiser, which computes the features that scripts use."""
        return FungiAppraiser(self.rules)

    def make_encoder(self) -> FungiEncoder:
        """Return a new encoder, through which a learned bot sees the game."""
        return FungiEncoder(self.rules)

    def cards(self) -> list[CardFacts]:
        """Return what the analysis must know about each card, in the order of card indices."""
        in_deck = list(self.rules.deck.cards)
        facts = [_card_facts(card, in_deck.count(card.index)) for card in self.rules.cards]
        rows = self.rule_set.rows(CARDS, CardRow)
        if any(row.effect for row in rows):
            for index, row in enumerate(rows):
                facts[index] = _with_effect(facts[index], row)
        return facts


def _start(table: Table) -> FungiState:
    state = FungiState(table)
    state.begin_turn()
    return state


def _card_facts(card: Card, copies: int) -> CardFacts:
    """Return the facts of `card`, which has `copies` copies in the forest deck.

    Mushrooms have no printed cost, so their rarity serves as their price.
    """
    if card.kind == MUSHROOM and copies:
        return CardFacts(card.name, copies, peers="mushrooms", price=1 / copies)
    if card.kind == SPECIAL and copies:
        played = "scored" if card.is_wild else "taken"
        return CardFacts(card.name, copies, peers="special cards", played=played)
    return CardFacts(
        card.name,
        copies,
        note=CARD_NOTES.get(card.kind, ""),
        played=PLAYED_EVENTS.get(card.kind, "scored"),
    )


def _with_effect(facts: CardFacts, row: CardRow) -> CardFacts:
    if row.does.unmodelled:
        return facts._replace(peers=None, note="Its effect is not modelled.")
    return facts._replace(traits=row.does.traits)


def _check_playable(values: Values, rows: list[CardRow]) -> None:
    """Raise `BadInput` if no game can be played with these `values` and card `rows`."""
    pans = sum(row.count for row in rows if row.kind == "pan")
    laid = SEATS * values.starting_pans
    if pans < laid:
        raise BadInput(f"the players start with {laid} pans, but the cards have only {pans}.")
    deck = sum(row.count for row in rows) - laid
    needed = values.forest_size + SEATS * values.dealt_cards
    if deck < needed:
        raise BadInput(f"the forest and the hands need {needed} cards, but the deck has {deck}.")
    names = {normalize_name(row.name) for row in rows}
    for row in rows:
        night = night_name(row.name)
        if row.kind == "mushroom" and normalize_name(night) in names:
            raise BadInput(f"'{night}' is what the night card of {row.name} is called. Rename it.")
    nights = sum(row.night for row in rows)
    if nights > MOST_COPIES:
        raise BadInput(f"there are {nights:,} night cards; the limit is {MOST_COPIES:,}.")
    if values.dealt_cards > values.hand_limit:
        raise BadInput(
            f"dealt_cards ({values.dealt_cards}) is more than hand_limit ({values.hand_limit})."
        )
    mixed = [row for row in rows if row.kind == "seasoning" or row.is_wild]
    if prod(row.count + 1 for row in mixed) > MOST_SEASONING_CHOICES:
        cards = "seasonings and wild cards" if any(row.is_wild for row in mixed) else "seasonings"
        raise BadInput(
            f"there are too many {cards}: their counts, each plus one, must multiply to "
            f"at most {MOST_SEASONING_CHOICES:,}."
        )


GAME = Fungi
