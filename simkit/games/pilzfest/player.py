"""One player's hand, boards and improvements."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64, mypyc_attr

from simkit.games.pilzfest.layout import NONE
from simkit.games.pilzfest.rules import Rules


@final
@mypyc_attr(acyclic=True)
class Player:
    """One player's cards, boards and insects. A card is known by its index in `Rules.copies`.

    Attributes:
        standing: For each board, the card whose mushroom is on the field, or NONE.
        counter: For each board, how often its mushroom has sporulated.
        cards_under: For each board, the number of cards under it.
        extra_spores: For each board, the extra spores that its mushrooms spread.
        hand: The cards in the hand.
        decomposed: The cards under all the boards.
        boards_left: The number of boards with no card under them.
        points: The points of all mushrooms fruited and effects used, and any bonus for the seat.
        fruited: The number of mushrooms fruited.
        insects: The number of insects held.
        mother_moves: The most tiles that the mother moves.
        mother_spreads: The number of spores that the mother spreads.
        repeats_actions: Whether a turn's actions may be the same.
        discount: The number of symbols of a cost that the player leaves unpaid.
        idle_turns: The turns that the player has ended since a mushroom of theirs last fruited,
            sporulated or decomposed. Only bots use it.
    """

    def __init__(
        self, standing: vec[i64], counter: vec[i64], cards_under: vec[i64], extra_spores: vec[i64]
    ) -> None:
        self.standing: Final = standing
        self.counter: Final = counter
        self.cards_under: Final = cards_under
        self.extra_spores: Final = extra_spores
        self.hand = vec[i64]()
        self.decomposed = vec[i64]()
        self.boards_left: i64 = len(standing)
        self.points: i64 = 0
        self.fruited: i64 = 0
        self.insects: i64 = 0
        self.mother_moves: i64 = 0
        self.mother_spreads: i64 = 0
        self.repeats_actions = False
        self.discount: i64 = 0
        self.idle_turns: i64 = 0

    def copy(self) -> "Player":
        """Return an independent copy."""
        clone = Player(self.standing[:], self.counter[:], self.cards_under[:], self.extra_spores[:])
        clone.hand = self.hand[:]
        clone.decomposed = self.decomposed[:]
        clone.boards_left = self.boards_left
        clone.points = self.points
        clone.fruited = self.fruited
        clone.insects = self.insects
        clone.mother_moves = self.mother_moves
        clone.mother_spreads = self.mother_spreads
        clone.repeats_actions = self.repeats_actions
        clone.discount = self.discount
        clone.idle_turns = self.idle_turns
        return clone

    def has_free_board(self) -> bool:
        """Return whether some board's mushroom piece is off the field, and so free to fruit."""
        return NONE in self.standing

    def boards_to_fruit(self) -> i64:
        """Return the number of boards with neither a card under them nor a standing mushroom."""
        boards: i64 = 0
        for board in range(len(self.standing)):
            if self.cards_under[board] == 0 and self.standing[board] == NONE:
                boards += 1
        return boards


def new_player(rules: Rules) -> Player:
    """Return a player with empty boards and no cards or insects, as `rules` start one."""
    zeros = vec[i64]([0] * rules.boards)
    player = Player(vec[i64]([NONE] * rules.boards), zeros, zeros[:], zeros[:])
    player.mother_moves = rules.mother_moves
    player.mother_spreads = rules.mother_spreads
    return player
