"""What is settled before a game is set up: the sides, their decks, and the selections of cards."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any, NamedTuple

from simkit.engine.chance import Chance, identity
from simkit.engine.log import NOBODY, Log
from simkit.engine.rule_set import SIDES, RuleSet
from simkit.errors import BadInput, errors_prefixed
from simkit.kit.card_sheet import CardSheet
from simkit.kit.decks import Deck, DeckBuilding, Pool, deck_of
from simkit.kit.selections import SelectionPart, Selector
from simkit.kit.sides import Rota
from simkit.names import counted


class Opening(NamedTuple):
    """What has been settled for one game. Every seat knows it, and play never changes it.

    Attributes:
        sides: The side of each player's seat, or none at all in a game that has none.
        decks: The deck of each of those.
        selections: The cards of each selection, by its name.
        are_decks_built: Whether the decks were built, and may so differ from game to game.
    """

    sides: Sequence[Any] = ()
    decks: Sequence[Deck] = ()
    selections: Mapping[str, tuple[Any, ...]] = {}
    are_decks_built: bool = False

    def record(self, sheet: CardSheet, log: Log) -> None:
        """Write the selections and any built decks to `log`, as cards of `sheet`."""
        for cards in self.selections.values():
            for card in cards:
                log.in_set_up(NOBODY, sheet.number_of(card))
        for seat, deck in enumerate(self.decks if self.are_decks_built else ()):
            for name in deck.elements():
                log.in_set_up(seat, sheet.number_of(name))

    def built_decks_in_words(self) -> list[str]:
        """Return a sentence on each deck that was built."""
        return [
            f"The deck of seat {seat} is {_listed(deck)}."
            for seat, deck in enumerate(self.decks if self.are_decks_built else (), 1)
        ]


NO_OPENING = Opening()


class SideDeck(NamedTuple):
    """The name of a `side`, and a `deck` that has been built for it, or None for its own."""

    side: str
    deck: Deck | None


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
        selectors: What picks the cards of each selection, by its name.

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
        self._seated: Sequence[SideDeck] = ()
        self._decks: dict[str, Deck | Pool] = {}
        mistakes = []
        for side in rows:
            try:
                self._decks[side.name] = deck_of(side, rule_set, limits)
            except BadInput as error:
                mistakes.append(str(error))
        if mistakes:
            raise BadInput("\n".join(dict.fromkeys(mistakes)))
        self.selectors = {name: Selector(name, selections[name], rule_set) for name in selections}
        self.rota = None
        if has_sides:
            with errors_prefixed(SIDES):
                fixed = getattr(rule_set.values, SIDES)
                self.rota = Rota(list(self._sides), fixed, players, mirrors)

    def with_seats(self, seated: Sequence[SideDeck]) -> "Openings":
        """Return a copy that always gives the seats the sides and decks that are `seated`."""
        fixed = copy(self)
        fixed._seated = seated
        return fixed

    def settle(self, names: Sequence[str], chance: Chance) -> Opening:
        """Return an opening with the sides of these `names`. All else is left to `chance`."""
        if self.rota and not names:  # a deal that is no part of a run
            names = self.rota.sides(chance.copy().word(), 1)
        listed = [self._decks[name] for name in names]
        if self._seated:
            names = [side for side, _ in self._seated]
            listed = [deck or self._decks[side] for side, deck in self._seated]
        decks = [
            each.random_deck(chance.fork(seat)) if isinstance(each, Pool) else each
            for seat, each in enumerate(listed)
        ]
        selections = {
            name: selector.pick(chance.fork(identity(name, 1)))
            for name, selector in self.selectors.items()
        }
        sides = [self._sides[name] for name in names]
        return Opening(sides, decks, selections, self._are_decks_built)

    def copies_in_play(self, cards: Sequence[Any]) -> dict[str, int]:
        """Return for each of `cards` the copies by which it is judged, or 0 if it is in no game."""
        copies = {card.name: card.count for card in cards}
        playing = [self._decks[name] for name in self.rota.playing] if self.rota else []
        selectors = self.selectors.values()
        governed = set[str]().union(*self._decks.values(), *(each.among for each in selectors))
        possible = set[str]().union(*playing, *(each.possible for each in selectors))
        for name in governed - possible:
            copies[name] = 0
        for deck in playing:
            if not isinstance(deck, Pool):
                copies |= {name: max(copies[name], deck[name]) for name in deck}
        return copies

    def in_words(self) -> list[str]:
        """Return a sentence on each side's deck and on each selection, as they were understood."""
        lines = []
        for name, deck in self._decks.items():
            if isinstance(deck, Pool):
                size = counted(deck.fewest, "card")
                lines.append(f"{name} has a random deck of {size}, from {', '.join(deck)}.")
            elif any(self._decks.values()):
                lines.append(f"{name} has {counted(deck.total(), 'card')}: {_listed(deck)}.")
        for name, selector in self.selectors.items():
            lines.append(f"For {name}, a game has {selector.in_words()}.")
        return lines


def _listed(deck: Deck) -> str:
    return ", ".join(f"{deck[name]} {name}" for name in sorted(deck)) or "none"
