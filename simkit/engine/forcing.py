"""Forced choices: making a seat take a card, to see what comes of it."""

from typing import Final, final

from mypy_extensions import i64

from simkit.engine.log import Log
from simkit.engine.view import View


@final
class ForcedChoice:
    """An order to one seat: from some step on, take one of these cards at the first chance.

    Where several actions take the card, the seat's bot chooses among them.

    Args:
        seat: The seat.
        step: The first step at which the order holds.
        cards: The cards, as positions in `Game.cards`. If several can be taken, the first is.
        by_use: Whether any action that uses the card will do, as in a game where cards are not
            taken from anywhere, but only played.
    """

    def __init__(self, seat: i64, step: i64, cards: list[int], by_use: bool) -> None:
        self._seat: Final = seat
        self._step: Final = step
        self._cards: Final = cards
        self._by_use: Final = by_use
        self._is_done = False

    def start_again(self) -> None:
        """Have the order hold again, as its game is played anew."""
        self._is_done = False

    def narrow(self, view: View, log: Log) -> bool:
        """If the order can be carried out now, leave in `view` only the actions that do so.

        Returns:
            Whether it did. It is then recorded in `log`, and never happens again.
        """
        if self._is_done or view.seat != self._seat or log.step < self._step:
            return False
        legal = view.legal
        state = view._state
        for card in self._cards:
            kept: i64 = 0
            for index in range(legal.size):
                action = legal.at(index)
                if state.uses(action, card) and (self._by_use or state.takes_card(action, card)):
                    legal.buffer[kept] = action
                    kept += 1
            if kept > 0:
                legal.size = kept
                log.forced(self._seat, card)
                self._is_done = True
                return True
        return False
