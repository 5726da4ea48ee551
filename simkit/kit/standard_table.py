"""A table whose cards and rules can use the standard words."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from simkit.kit import turns
from simkit.kit.standard import calls, phrases
from simkit.kit.standard.binding import ALL_IN_PLAY
from simkit.kit.table import Table


class StandardTable(Table):
    """A `Table` that plays the [card text](effects.md) in its cards' column `effect`.

    Its zones, counters and moves, and the columns and cells of its sheet, become the words of that
    text. It asks the players whatever an effect needs, so `legal_moves` has only the game's own
    moves. Wherever a method takes a `seat`, that is by default the seat to act.

    Attributes:
        NAMES: Further words, each with the zone, counter or column that it means, as in
            `{"discards": "crypt", "life": "hull", "$": "trade"}`.
        KEYWORDS: Words that stand for longer text, as in `{"last words": "when this dies"}`.
        STAYS_IN_PLAY: The kinds of card that stay in play when played, as in `["creature"]`.
            Others go to the discards. By default all stay.
        RESHUFFLES: Whether an empty deck is made anew from the discards.
        REPLIES_COST: The counter from which a card that is played as a reply has its cost paid.
        WORTHS: What an amount of 1 is worth to bots, by the name of a step or a counter, where the
            usual worth will not do. A card drawn is worth 1.
    """

    NAMES: ClassVar[Mapping[str, str]] = {}
    KEYWORDS: ClassVar[Mapping[str, str]] = {}
    STAYS_IN_PLAY: ClassVar[Sequence[str] | None] = None
    RESHUFFLES: ClassVar[bool] = True
    REPLIES_COST: ClassVar[str] = ""
    WORTHS: ClassVar[Mapping[str, float]] = {}

    def play_card(self, card: Any, seat: int | None = None) -> None:
        """Play `card` from the hand of `seat`. Others may reply, and then its effect happens.

        If anyone must be asked, the rest of the effect waits until the move has returned. So use
        `later` for what must come after it, as in `self.later(self.end_turn)`.
        """
        calls.play_card(self, card, seat)

    def do(self, text: str, card: Any = None, seat: int | None = None) -> None:
        """Have `seat` do what `text` says, as in `self.do("each rival discards a card")`.

        In the text, "it" is `card`, which everyone is shown. What asks, or follows a question that
        is still open, waits as it does for `play_card`.
        """
        calls.do(self, text, card, seat)

    def draw(self, count: int = 1, seat: int | None = None) -> None:
        """Have `seat` draw `count` cards, at once."""
        calls.draw(self, count, self.seat if seat is None else seat)

    def gain(self, card: Any, seat: int | None = None) -> None:
        """Move `card` from the supply to the discards of `seat`, at once."""
        calls.gain(self, card, seat)

    def discard(self, card: Any, seat: int | None = None) -> None:
        """Move `card` from the hand of `seat` to its discards, at once."""
        calls.discard(self, card, seat)

    def deal_damage(self, target: Any, amount: int) -> None:
        """Deal `amount` damage to `target`, a seat or a copy, which dies if that is enough."""
        calls.deal_damage(self, target, amount)

    def fire(self, trigger: str, card: Any = None, seat: int | None = None) -> None:
        """Set off the game's own `trigger` on `card`, or else on all that `seat` has in play.

        Each move is a trigger already, as in "when you buy this", and needs no firing.
        """
        verb = self._components.setup.declared.standard.verb_of(trigger)
        calls.fire(self, verb + ALL_IN_PLAY if card is None else verb, card, seat)

    def has_effect(self, card: Any, trigger: str = phrases.ON_PLAY) -> bool:
        """Return whether `card` does anything when played, or at the move or `trigger` named."""
        return calls.has_effect(self, card, trigger)

    def value_of(self, card: Any, column: str, seat: int | None = None) -> int:
        """Return the `column` of a `card` or a copy for `seat`, as effects have changed it.

        Rules must read a number so, and not as `card.cost`, if cards can change it.
        """
        return calls.value_of(self, card, column, seat)

    def points_of(self, seat: int, *zones: Any) -> int:
        """Return what the cards in some `zones`, or else all that it owns, score for `seat`.

        That is their column `points`, and what their effects say that they are worth.
        """
        return calls.points_of(self, seat, list(zones) or None)

    def score(self, seat: int) -> int:
        """Return the `points_of` all the cards of `seat`, and any counter `points`."""
        return calls.score(self, seat)

    def end_turn(self, next_seat: int | None = None) -> None:
        """Begin the turn of `next_seat` or the next seat, and set off what waits for that."""
        calls.end_turn(self, turns.next_seat(self) if next_seat is None else next_seat)
