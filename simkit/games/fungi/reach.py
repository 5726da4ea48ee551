"""What will slide into whose reach after an action, and what it is worth to them."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from simkit.games.fungi.counting import Count
from simkit.games.fungi.rules import BASKET, Rules
from simkit.games.fungi.table import Table

STICK_WORTH: Final = 0.5


@final
class Reach:
    """The face-up cards, as they are worth to one player's known hand."""

    def __init__(self, rules: Rules) -> None:
        self._rules: Final = rules
        self._mushrooms: Final = vec[i64]([0] * len(rules.cards))
        self.forest: Final = vec[float]([0.0] * rules.forest_size)
        self.decay = 0.0
        self._decay_places: i64 = 0
        self._forest_places: Final = vec[i64]([0] * rules.forest_size)
        self._forest_size: i64 = 0
        self._decay_size: i64 = 0

    def survey(self, table: Table, seat: i64, own: bool, count: Count, game_left: float) -> None:
        rules = self._rules
        player = table.player(seat)
        for species in rules.species:
            known = player.mushrooms(species)
            if not own:
                known -= player.secret[species.index]
                known -= player.secret[species.twin] * rules.night_mushrooms
            self._mushrooms[species.index] = known
        self._forest_size = len(table.forest)
        self._decay_size = len(table.decay)
        for position in range(len(table.forest)):
            copy = table.forest[position]
            self.forest[position] = count.worth(table.card(copy), self._mushrooms, game_left)
            self._forest_places[position] = self._places(table, copy)
        self.decay = 0.0
        self._decay_places = 0
        for copy in table.decay:
            self.decay += count.worth(table.card(copy), self._mushrooms, game_left)
            self._decay_places += self._places(table, copy)

    def best_card(self, taken: i64, gone: i64, sticks: i64, room: i64) -> float:
        """The best buy once the card at `taken` (or none: -1) and `gone` more have left."""
        best = 0.0
        position = -gone
        for now in range(self._forest_size):
            if now == taken:
                continue
            if position >= 0:
                price = self._rules.price(position)
                if price > sticks:
                    break
                if self._forest_places[now] <= room:
                    best = max(best, self.forest[now] - STICK_WORTH * float(price))
            position += 1
        return best

    def decay_pile(self, taken: i64, emptied: bool, turns: i64, room: i64) -> float:
        """The decay pile after so many turns' cards have joined it, or 0 if it would not fit."""
        size = self._decay_size
        worth = self.decay
        places = self._decay_places
        if emptied:
            size = places = 0
            worth = 0.0
        for now in range(self._forest_size):
            if turns == 0:
                break
            if now != taken:
                if size == self._rules.decay_size:
                    size = places = 0
                    worth = 0.0
                size += 1
                worth += self.forest[now]
                places += self._forest_places[now]
                turns -= 1
        return max(worth, 0.0) if places <= room else 0.0

    def _places(self, table: Table, copy: i64) -> i64:
        card = table.card(copy)
        if card.kind == BASKET:
            return -self._rules.basket_room
        return i64(1) if card.needs_room else self._rules.poison_penalty
