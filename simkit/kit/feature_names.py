"""Naming the features that every game made with the kit has, from what it declares."""

import re
from collections.abc import Sequence
from typing import get_type_hints

from simkit.engine.features import Features
from simkit.engine.rule_set import PEERS
from simkit.errors import GameMistake
from simkit.kit.card import Card
from simkit.kit.effects.effect_row import EFFECT, EffectRow
from simkit.kit.sides import Side
from simkit.kit.standard.advice import WORTH
from simkit.kit.standard.usual import amount_names
from simkit.kit.table_class import Method, TableClass

NO_FEATURE = -1
IS_OWN, IS_SEAT = "is_own", "is_seat"
MOST_WORDS = 20  # in a column whose words get features


class FeatureNames:
    """Declares a game's features, and keeps the number of each.

    A derived name that is already in use is left out, and its number is `NO_FEATURE`.

    Args:
        declared: What the table's class declares.
        card_class: The class of the cards.
        cards: The cards before any edit. One that an edit adds has no feature of its own.
    """

    def __init__(
        self,
        declared: TableClass,
        card_class: type[Card],
        cards: Sequence[Card],
        sides: Sequence[Side],
    ) -> None:
        self.features = Features()
        self._taken: set[str] = set()
        self._of_targets: dict[str, int] = {}
        self.own = [self._declare_own(method) for method in declared.features]
        of_moves = {
            name: self._of_action(name, f"It is the move {name}.")
            for name in dict.fromkeys(move.name for move in declared.moves)
        }
        self.moves = [of_moves[move.name] for move in declared.moves]
        self.arguments = [self._declare_arguments(move) for move in declared.moves]
        self.points_gained = self._of_action("points_gained", "The points that it gains at once.")
        self.wins = self._of_action("wins_game", "It ends the game, with this share of the win.")
        self.counters_gained = {
            name: self._of_action(f"{name}_gained", f"What it adds to {name} at once.")
            for name in declared.counters
        }
        self.card_owned = self._of_action(
            "card_owned", "The copies of its card that the seat knows it has."
        )
        self.columns = {
            column: self._of_action(f"card_{column}", f"The {column} of its card.")
            for column, field in card_class.model_fields.items()
            if field.annotation in (int, float, bool) and column != "count"
        }
        if issubclass(card_class, EffectRow):  # what it does is in no column of numbers
            self.columns |= {
                name: self._of_action(f"card_{name}", member.__doc__ or f"The {name} of its card.")
                for name, member in vars(card_class).items()
                if isinstance(member, property)
                and get_type_hints(member.fget).get("return") in (int, float, bool)
            }
        self.cards = {
            card.name: self._of_action(f"is_{_as_word(card.name)}", f"Its card is {card.name}.")
            for card in cards
        }
        self.turn = self._of_situation("turn", "The turns so far, of all seats together.")
        self.score = self._of_situation("score", "The seat's points.")
        self.counters = {
            name: self._of_situation(name, f"The counter {name}, the seat's own if it has one.")
            for name in declared.counters
        }
        self.zone_sizes = {
            name: self._of_situation(
                f"{name}_size", f"The cards in {name}, the seat's own if it has one."
            )
            for name in declared.zones
        }
        self.lead = self._of_situation("lead", "The seat's points, less those of its best rival.")
        self.cards_owned = self._of_situation(
            "cards_owned", "The cards that the seat knows it has."
        )
        self.totals = {
            column: self._of_situation(f"total_{column}", f"The {column} of all those cards.")
            for column in self.columns
        }
        self.copies_owned = {
            card.name: self._of_situation(
                f"{_as_word(card.name)}_owned", f"The copies of {card.name} among those cards."
            )
            for card in cards
        }
        self.markets = [name for name, part in declared.zones.items() if part.is_market]
        self.copies_left = {
            card.name: self._of_situation(
                f"{_as_word(card.name)}_left",
                f"The copies of {card.name} in {' and '.join(self.markets)}.",
            )
            for card in (cards if self.markets else ())
        }
        words = [word for move in declared.moves for word in move.words] + _words_of(cards)
        self.words = {
            word: self._of_action(
                f"is_{_as_word(word)}", f"It has {word} as a word, or on its card."
            )
            for word in dict.fromkeys(words)
        }
        self.targets = [self._declare_targets(move, declared) for move in declared.moves]
        self.sides = {
            side.name: self._of_situation(f"playing_{_as_word(side.name)}", f"It plays {side}.")
            for side in sides
        }
        self.rival_sides = {
            side.name: self._of_situation(
                f"against_{_as_word(side.name)}", f"Another seat plays {side}."
            )
            for side in sides
        }
        self.usual_choice = NO_FEATURE
        self.usual: dict[str, int] = {}
        if declared.standard:
            self._declare_usual(declared.standard.counters)

    def _declare_usual(self, counters: list[str]) -> None:
        self.usual_choice = self._of_action(
            "usual_choice", "How good it usually is, as a play or as an answer to an effect."
        )
        self.usual[WORTH] = self._of_action(
            "card_worth", "What the effect of its card is usually worth, in cards drawn."
        )
        for name in amount_names(counters):
            about = f"The usual amount of {name} in the effect of its card."
            self.usual[name] = self._of_action(f"effect_{name}", about)

    def _declare_targets(self, move: Method, declared: TableClass) -> list[tuple[int, str, int]]:
        """Return the position, the quality and the feature for each seat or copy that `move` names.

        Moves whose arguments have one name share the features.
        """
        of_seats = [name for name, part in declared.counters.items() if part.per_seat]
        of_copies = [name for part in declared.zones.values() for name in part.counters]
        found = []
        for position in sorted({*move.seats, *move.copies}):
            parameter = move.parameters[position]
            about = {IS_OWN: f"Its {parameter} is of the seat's own team."}
            names = ["score", *of_seats] if position in move.seats else []
            names += [*of_copies, *self.columns] if position in move.copies else []
            about |= {name: f"The {name} of its {parameter}." for name in names}
            if position in move.seats and position in move.copies:
                about[IS_SEAT] = f"Its {parameter} is a seat, and not a card."
            for quality, text in about.items():
                name = f"{parameter}_{quality}"
                if name not in self._of_targets:
                    self._of_targets[name] = self._of_action(name, text)
                found.append((position, quality, self._of_targets[name]))
        return found

    def for_nets(self) -> list[int]:
        """Return the features that say what a net's other inputs do not."""
        derived = [*self._of_targets.values(), self.usual_choice, *self.usual.values()]
        return [*self.own, *(each for each in derived if each != NO_FEATURE)]

    def _declare_own(self, method: Method) -> int:
        if method.name == "mistakes":
            raise GameMistake(
                "scripts use 'mistakes' already. Choose another name", method.location
            )
        if method.parameters:
            return self._of_action(method.name, method.about)
        return self._of_situation(method.name, method.about)

    def _declare_arguments(self, move: Method) -> list[int]:
        return [
            NO_FEATURE
            if "card" in parameter or not move.location
            else self._of_action(
                f"{move.name}_{parameter}", f"The {parameter} of {move.name}, if that is a number."
            )
            for parameter in move.parameters
        ]

    def _of_action(self, name: str, about: str) -> int:
        return self.features.of_action(name, about) if self._claim(name) else NO_FEATURE

    def _of_situation(self, name: str, about: str) -> int:
        return self.features.of_situation(name, about) if self._claim(name) else NO_FEATURE

    def _claim(self, name: str) -> bool:
        is_free = name not in self._taken
        self._taken.add(name)
        return is_free


def _words_of(cards: Sequence[Card]) -> list[str]:
    """Return the words of those columns that sort the `cards` into a few kinds, such as suits."""
    by_column: dict[str, list[str]] = {}
    for card in cards:
        for column, cell in card:
            if isinstance(cell, str) and cell and column not in ("name", EFFECT, PEERS):
                by_column.setdefault(column, []).append(cell)
    return [word for words in by_column.values() if len({*words}) <= MOST_WORDS for word in words]


def _as_word(name: str) -> str:
    return re.sub(r"[\s*.,:=_-]+", "_", name.lower()).strip("_")
