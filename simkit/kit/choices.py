"""What the seats have chosen, so that the log can tell a choice from what only befalls a seat."""

from typing import Final, final

from mypy_extensions import i64

from simkit.engine.log import NOBODY


@final
class Choices:
    """Follows the moves of one game. Only a table whose log is `full` keeps it up to date.

    Attributes:
        playing: The cards that the move being made plays, and that have not moved yet.
        without_choice: The seats whose latest decision had only one legal move.
        picks: For each seat, the cards that its latest move chose to play out of a hand.
    """

    def __init__(self) -> None:
        self.playing: list[int] = []
        self.without_choice: Final[set[int]] = set()
        self.picks: Final[dict[int, list[int]]] = {}
        self._named: Final[dict[int, list[int]]] = {}
        self._turns: Final[dict[int, int]] = {}  # the turn in which each seat named those
        self._mover: i64 = NOBODY  # the seat that is making a move which names no card
        self._departures: Final[dict[int, int]] = {}

    def begin_move(self, seat: i64, turn: i64, named: list[int], played: list[int]) -> None:
        """Note a move of `seat` in `turn` with the cards `named`, of which it may play `played`."""
        is_free = seat not in self.without_choice
        self.playing = played
        self.picks[seat] = []
        if self._turns.get(seat) != turn:
            self._turns[seat], self._named[seat] = turn, []
        if is_free:
            self._named[seat] += named
        self._mover = seat if is_free and not named else i64(NOBODY)

    def end_moves(self) -> None:
        """Note that what follows is part of no seat's move."""
        self.playing = []
        self._mover = NOBODY

    def claim(self, seat: i64, card: int) -> bool:
        """Return whether `seat` chose to get `card`, which is coming to it now.

        It did if it named the card in its latest turn, even in a bid that is settled later, or if
        it is making a move that names none, such as taking a pile.
        """
        named = self._named.get(seat, [])
        if card in named:
            named.remove(card)
            return True
        return seat == self._mover

    def copy_on_offer(self, card: int) -> i64:
        """Return a number for the copy of `card` that is on offer. It holds until one goes."""
        return self._departures.get(card, 0)

    def note_departure(self, card: int) -> None:
        """Note that a copy of `card` has gone from where it could be taken."""
        self._departures[card] = self.copy_on_offer(card) + 1
