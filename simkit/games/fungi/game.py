"""Fungi, as the rest of simkit knows it."""

from collections.abc import Mapping, Sequence
from math import prod
from typing import Any, ClassVar

from simkit.engine.chance import Chance
from simkit.engine.game import CARDS, MOST_COPIES, CardFacts, Game, Lever, Move, Party, Row, RuleSet
from simkit.engine.log import Log
from simkit.engine.picture import Picture
from simkit.errors import BadInput
from simkit.games.fungi import actions, drawing
from simkit.games.fungi.appraiser import FungiAppraiser
from simkit.games.fungi.features import FEATURES
from simkit.games.fungi.picture import picture
from simkit.games.fungi.rules import (
    BASKET,
    MOON,
    MUSHROOM,
    PAN,
    POISON,
    SEATS,
    Card,
    Rules,
    night_name,
)
from simkit.games.fungi.state import FungiState
from simkit.games.fungi.table import FUNGI_EVENTS, set_up
from simkit.games.fungi.values import CardRow, Values
from simkit.names import plain

# Each choice of seasonings is an action of its own.
MOST_SEASONING_CHOICES = 1_000_000

PLAYED = {PAN: "laid", BASKET: "taken", MOON: "taken", POISON: "taken"}
NOTES = {
    POISON: "Dealt, it is discarded with no effect: its dealt effect is that of an empty slot.",
    MOON: "Dealt, it turns into a night card.",
}


class Fungi(Game):
    name = "fungi"
    title = "Fungi"
    about = "Collect, sell and cook mushrooms from a decaying forest."
    players = (SEATS,)
    max_steps = 1_000_000  # its own rules always end it sooner
    values = Values
    sheets: ClassVar[Mapping[str, type[Row]]] = {CARDS: CardRow}
    levers: ClassVar[Mapping[str, Sequence[Lever]]] = {
        CARDS: (Lever("points", 0, 1000), Lever("sticks", 0, 10))
    }
    features = FEATURES
    events = FUNGI_EVENTS
    main_actions = tuple(name for name in actions.NAMES if name != "discard")

    def __init__(self, rule_set: RuleSet, party: Party) -> None:
        values = rule_set.values_as(Values)
        rows = rule_set.rows(CARDS, CardRow)
        _check(values, rows)
        self._rows = {row.name: row for row in rows}
        self.rules = Rules(values, rows)

    def deal(self, chance: Chance, log: Log) -> FungiState:
        return FungiState(set_up(self.rules, chance, log))

    def describe(self, action: int) -> Move:
        return actions.describe(action, self.rules)

    def draw(self, seen: dict[str, Any], whole: bool) -> list[str]:
        return drawing.draw(seen, whole)

    def picture(self, seen: dict[str, Any]) -> Picture:
        return picture(seen, self._rows)

    def appraiser(self) -> FungiAppraiser:
        return FungiAppraiser(self.rules)

    def cards(self) -> list[CardFacts]:
        in_deck = list(self.rules.deck.cards)
        return [_facts(card, in_deck.count(card.index)) for card in self.rules.cards]


def _facts(card: Card, copies: int) -> CardFacts:
    if card.kind == MUSHROOM and copies:
        return CardFacts(card.name, copies, peers="mushrooms", price=1 / copies)
    return CardFacts(
        card.name, copies, note=NOTES.get(card.kind, ""), played=PLAYED.get(card.kind, "scored")
    )


def _check(values: Values, rows: list[CardRow]) -> None:
    pans = sum(row.count for row in rows if row.kind == "pan")
    laid = SEATS * values.starting_pans
    if pans < laid:
        raise BadInput(f"the players start with {laid} pans, but the cards have only {pans}.")
    deck = sum(row.count for row in rows) - laid
    needed = values.forest_size + SEATS * values.dealt_cards
    if deck < needed:
        raise BadInput(f"the forest and the hands need {needed} cards, but the deck has {deck}.")
    names = {plain(row.name) for row in rows}
    for row in rows:
        if row.kind == "mushroom" and plain(night := night_name(row.name)) in names:
            raise BadInput(f"'{night}' is what the night card of {row.name} is called. Rename it.")
    if (nights := sum(row.night for row in rows)) > MOST_COPIES:
        raise BadInput(f"there are {nights:,} night cards; the limit is {MOST_COPIES:,}.")
    if values.dealt_cards > values.hand_limit:
        raise BadInput(
            f"dealt_cards ({values.dealt_cards}) is more than hand_limit ({values.hand_limit})."
        )
    if prod(row.count + 1 for row in rows if row.kind == "seasoning") > MOST_SEASONING_CHOICES:
        raise BadInput(
            "there are too many seasonings: their counts, each plus one, must multiply to "
            f"at most {MOST_SEASONING_CHOICES:,}."
        )


GAME = Fungi
