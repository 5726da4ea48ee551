"""What is settled before a game is set up: the sides, their decks, and the selections of cards."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from simkit.engine.chance import Chance, identity
from simkit.engine.log import NOBODY, Log
from simkit.engine.rule_set import SIDES, RuleSet
from simkit.errors import errors_prefixed
from simkit.kit.card_sheet import CardSheet
from simkit.kit.decks import Deck, DeckBuilding, Pool, deck_of
from simkit.kit.selections import SelectionPart, Selector
from simkit.kit.sides import Rota


class Opening(NamedTuple):
    """What has been settled for one game. Every seat knows it, and play never changes it.

    Attributes:
        sides: The side of each player's seat, or none at all in a game that has none.
        decks: The deck of each of those.
        selections: The cards of each selection, by its name.
    """

    sides: Sequence[Any] = ()
    decks: Sequence[Deck] = ()
    selections: Mapping[str, tuple[Any, ...]] = {}


NO_OPENING = Opening()


class Openings:
    """Settles the opening of each game of one rule set.

    Args:
        rule_set: The rule values and sheets.
        players: The number of players.
        selections: The table's selections, by name.
        has_sides: Whether the game declares sides.
        mirrors: Whether several seats may have one side.
        limits: How decks are built, if they are.

    Attributes:
        rota: Gives the seats their sides, if the game has any.
        decks: By the name of each side, its deck, or the pool of its random decks.

    Raises:
        BadInput: A list of names has a mistake, or a deck breaks the limits.
    """

    def __init__(
        self,
        rule_set: RuleSet,
        players: int,
        selections: Mapping[str, SelectionPart],
        has_sides: bool,
        mirrors: bool,
        limits: DeckBuilding | None,
    ) -> None:
        rows: Sequence[Any] = rule_set.sheets[SIDES] if has_sides else ()
        self._sides = {side.name: side for side in rows}
        self._are_decks_built = limits is not None
        self.decks = {side.name: deck_of(side, rule_set, limits) for side in rows}
        self._selectors = {name: Selector(name, selections[name], rule_set) for name in selections}
        self.rota = None
        if has_sides:
            with errors_prefixed(SIDES):
                fixed = getattr(rule_set.values, SIDES)
                self.rota = Rota(list(self._sides), fixed, players, mirrors)

    def settle(self, names: Sequence[str], chance: Chance) -> Opening:
        """Return an opening with the sides of these `names`. All else is left to `chance`."""
        if self.rota and not names:  # a deal that is no part of a run
            names = self.rota.sides(chance.copy().word(), 1)
        listed = [self.decks[name] for name in names]
        decks = [
            each.random_deck(chance.fork(seat)) if isinstance(each, Pool) else each
            for seat, each in enumerate(listed)
        ]
        selections = {
            name: selector.pick(chance.fork(identity(name, 1)))
            for name, selector in self._selectors.items()
        }
        return Opening([self._sides[name] for name in names], decks, selections)

    def record(self, opening: Opening, sheet: CardSheet, log: Log) -> None:
        """Write to `log` the selections and any built decks of `opening`, as cards of `sheet`."""
        for cards in opening.selections.values():
            for card in cards:
                log.in_set_up(NOBODY, sheet.number_of(card))
        for seat, deck in enumerate(opening.decks if self._are_decks_built else ()):
            for name in deck.elements():
                log.in_set_up(seat, sheet.number_of(name))
