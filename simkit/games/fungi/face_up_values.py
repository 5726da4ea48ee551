"""What the forest and the decay pile are worth to a player, now and in the next turns."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.games.fungi.card_counting import CardCounter
from simkit.games.fungi.rules import BASKET, POISON, Rules
from simkit.games.fungi.table import Table

STICK_VALUE: Final = 0.5


@final
class FaceUpValues:
    """The values of the face-up cards to one player, in points.

    Call `evaluate` at each decision, before the other methods.

    Args:
        rules: The rules of the game.

    Attributes:
        forest: The value of the card at each forest position.
        decay: The value of the whole decay pile.
    """

    def __init__(self, rules: Rules) -> None:
        self._rules: Final = rules
        self._mushrooms: Final = vec[i64]([0] * len(rules.cards))
        self.forest: Final = vec[float]([0.0] * rules.forest_size)
        self.decay = 0.0
        self._decay_places: i64 = 0
        self._forest_places: Final = vec[i64]([0] * rules.forest_size)
        self._forest_size: i64 = 0
        self._decay_size: i64 = 0

    def evaluate(
        self, table: Table, seat: i64, knows_hand: bool, counter: CardCounter, game_left: float
    ) -> None:
        """Work out what each face-up card would add to a player's hand.

        Args:
            table: The table of the game.
            seat: The seat of the player.
            knows_hand: Whether to use the whole hand, or only the cards that the other player has
                seen.
            counter: The count of the cards that are still to come.
            game_left: The share of the game that is still to play, from 1 down to 0.
        """
        rules = self._rules
        player = table.player(seat)
        for species in rules.species:
            known = player.mushrooms(species)
            if not knows_hand:
                known -= player.hidden[species.index]
                known -= player.hidden[species.counterpart] * rules.night_mushrooms
            self._mushrooms[species.index] = known
        self._forest_size = len(table.forest)
        self._decay_size = len(table.decay)
        for position in range(len(table.forest)):
            copy = table.forest[position]
            self.forest[position] = counter.card_value(table.card(copy), self._mushrooms, game_left)
            self._forest_places[position] = self._hand_places(table, copy)
        self.decay = 0.0
        self._decay_places = 0
        for copy in table.decay:
            self.decay += counter.card_value(table.card(copy), self._mushrooms, game_left)
            self._decay_places += self._hand_places(table, copy)

    def best_card_value(self, taken: i64, gone: i64, sticks: i64, room: i64) -> float:
        """Value the best forest card that the player could take after the forest has moved along.

        Args:
            taken: The position of the card that is taken now, or -1 if none is.
            gone: How many more cards leave the front of the forest first.
            sticks: The sticks that the player can pay.
            room: The free places in the player's hand.

        Returns:
            The card's value less that of the sticks it costs, or 0 if no card is worth taking.
        """
        best = 0.0
        values, places = self.forest, self._forest_places
        for position in range(self._forest_size - gone - i64(taken >= 0)):
            price = self._rules.price(position)
            if price > sticks:
                break
            current = position + gone
            current += i64(0 <= taken <= current)
            if places[current] <= room:
                best = max(best, values[current] - STICK_VALUE * float(price))
        return best

    def decay_pile_value(self, taken: i64, decay_taken: bool, turns: i64, room: i64) -> float:
        """Value the decay pile as it will be after some turns.

        Args:
            taken: The position of the forest card that is taken now, or -1 if none is.
            decay_taken: Whether the decay pile is taken now.
            turns: How many turns end first, each adding a card to the pile.
            room: The free places in the player's hand.

        Returns:
            The pile's value, or 0 if that is negative or the pile would not fit in the hand.
        """
        size = self._decay_size
        value = self.decay
        places = self._decay_places
        if decay_taken:
            size = places = 0
            value = 0.0
        for current_position in range(self._forest_size):
            if turns == 0:
                break
            if current_position != taken:
                if size == self._rules.decay_size:
                    size = places = 0
                    value = 0.0
                size += 1
                value += self.forest[current_position]
                places += self._forest_places[current_position]
                turns -= 1
        return max(value, 0.0) if places <= room else 0.0

    def _hand_places(self, table: Table, copy: i64) -> i64:
        """Return the places in the hand that taking `copy` uses up. A basket adds places."""
        card = table.card(copy)
        if card.kind == BASKET:
            return -self._rules.basket_room
        return self._rules.poison_penalty if card.kind == POISON else i64(card.needs_room)
