"""The record of games as they are played, kept as rows of whole numbers."""

from typing import Final, final

from mypy_extensions import i64

from simkit.engine.ints import Ints, IntSet

NOBODY: Final = -1
"""The seat of no player.

`state.observe(NOBODY)` shows everything, hidden or not. In the log, it is the seat of an event that
no player caused.
"""

EVENTS: Final = ("dealt", "offered", "taken", "drawn", "scored", "discarded", "held")
"""The names of the events that can happen to a card in any game.

An event's number is its position here. A game adds events of its own after these, in `Game.events`.
"""
DEALT: Final = 0
"""The event of a card being dealt to a seat. `Log.dealt` records it."""
OFFERED: Final = 1
"""The event of a seat being able to take a card. `Log.offer` records it."""
TAKEN: Final = 2
"""The event of a seat choosing to take a card, for `Log.event`."""
DRAWN: Final = 3
"""The event of a seat drawing a card unseen, for `Log.event`."""
SCORED: Final = 4
"""The event of a seat scoring a card, for `Log.event`. By default, this counts as playing it."""
DISCARDED: Final = 5
"""The event of a card being discarded, for `Log.event`."""
HELD: Final = 6
"""The event of a card still being in a seat's hand when the game ends, for `Log.event`."""

# The engine's own event: every legal action of a seat used the card that it is banned from.
BAN_LIFTED: Final = -1
# Another, which has no card: advice ruled out the action that a seat's bot had chosen.
CHANGED_BY_ADVICE: Final = -2
# And a third: a seat was made to take a card.
FORCED: Final = -3
# And a fourth: for the first time in a game, a seat's ban ruled out one of its legal actions.
BAN_APPLIED: Final = -4
# And a fifth: a card was picked for the game's set-up, or a copy for a seat's built deck.
IN_SET_UP: Final = -5

GAME_COLUMNS: Final = ("game_no", "turns", "decisions", "capped", "events_so_far")
SEAT_COLUMNS: Final = ("game_no", "seat", "score", "rank", "winners", "team", "role")
ACTION_COLUMNS: Final = ("game_no", "step", "turn", "seat", "code", "score")
COPY_MASK: Final = (1 << 38) - 1  # the bits that are free in a number that holds a card and a seat
# Events are the most numerous rows, so each is packed into one number, from the low bytes up.
EVENT_FIELDS: Final = [("seat", "u1"), ("event", "i1"), ("card", "<u2"), ("step", "<i4")]


@final
class Log:
    """Records what happens in games. A game tells it what happens to the cards.

    `Game.deal` is given the log, and the state keeps it. In every method, `seat` counts from 0 or
    is `NOBODY`, and `card` is the card's position in the list that `Game.cards` returns. In the
    recorded rows, seats count from 1, and 0 stands for nobody.

    Args:
        full: Whether to record every action and card event. Otherwise the log keeps only the
            results, the set-up, the cards dealt, the bans that were applied or lifted, and the
            choices that were forced or that advice changed.
        narrating: Whether the game is being replayed for a person to read.

    Attributes:
        full: As above. When it is false, a game can skip work that only serves `event` or `offer`.
        narrating: As above. When it is true, a game may add to `notes`.
        notes: Remarks on the current action, such as the roll of a die, for `replay` to print.
        roles: None, and then the name of each role so far. The rows hold a position in this list.
        game_no: The number of the game being played.
        step: The number of the decision being made, or 0 during the deal.
        follows_knowledge: For the engine: whether a game must follow what each seat knows.

    Example:
        >>> log = Log(full=True)
        >>> log.dealt(seat=0, card=5)
        >>> log.event(SCORED, seat=0, card=5)
        >>> [(seat, card, EVENTS[event]) for step, seat, card, event in log.card_events()]
        [(1, 5, 'dealt'), (1, 5, 'scored')]
    """

    def __init__(self, full: bool, narrating: bool = False) -> None:
        self.full = full
        self.narrating: Final = narrating
        self.games: Final = Ints()
        self.seats: Final = Ints()
        self.actions: Final = Ints()
        self.events: Final = Ints()
        self.notes: Final[list[str]] = []
        self.roles: Final[list[str | None]] = [None]
        self.game_no: i64 = 0
        self.step: i64 = 0
        self.follows_knowledge = True
        self._offers: Final = IntSet()
        self._sizes_at_start: Final = Ints()

    def __deepcopy__(self, memo: dict[int, object]) -> "Log":
        return UNLOGGED

    def __reduce__(self) -> str:
        """Pickle as `UNLOGGED`, which a game class that is sent to a worker may refer to."""
        return "UNLOGGED"

    def clear(self) -> None:
        """For the engine: forget all the rows and notes."""
        for rows in (self.games, self.seats, self.actions, self.events):
            rows.clear()
        self.notes.clear()
        del self.roles[1:]

    def card_events(self) -> list[tuple[int, int, int, int]]:
        """Return the recorded card events as `(step, seat, card, event)`, with seats from 1.

        What simkit itself has picked for the set-up is left out.
        """
        return [
            (packed >> 32, packed & 255, packed >> 16 & 65535, packed >> 8 & 255)
            for packed in self.events.to_list()
            if packed >> 8 & 255 != IN_SET_UP & 255
        ]

    def begin(self, game_no: i64) -> None:
        """For the engine: start recording the game with the number `game_no`."""
        self.game_no = game_no
        self.step = 0
        self._offers.clear()
        sizes = self._sizes_at_start
        sizes.clear()
        sizes.add(self.games.size)
        sizes.add(self.seats.size)
        sizes.add(self.actions.size)
        sizes.add(self.events.size)
        sizes.add(len(self.roles))

    def take_back_game(self) -> None:
        """For the engine: forget the rows that were recorded since `begin`."""
        sizes = self._sizes_at_start.to_list()
        self.games.size, self.seats.size, self.actions.size, self.events.size, roles = sizes
        del self.roles[roles:]

    def dealt(self, seat: i64, card: i64) -> None:
        """Record that `seat` was dealt `card`.

        This is recorded even if the log is not `full`, because simkit judges a card by how much
        being dealt it helps.
        """
        if self is not UNLOGGED:
            self._write_event(DEALT, seat, card)

    def in_set_up(self, seat: i64, card: i64) -> None:
        """For the engine: record that `card` was picked for the deck of `seat`, or for the game."""
        if self is not UNLOGGED:
            self._write_event(IN_SET_UP, seat, card)

    def ban_applied(self, seat: i64, card: i64) -> None:
        """For the engine: record that the ban on `card` has ruled out an action of `seat`."""
        if self is not UNLOGGED:
            self._write_event(BAN_APPLIED, seat, card)

    def ban_lifted(self, seat: i64, card: i64) -> None:
        """For the engine: record that `seat` had no legal action without the banned `card`."""
        if self is not UNLOGGED:
            self._write_event(BAN_LIFTED, seat, card)

    def changed_by_advice(self, seat: i64) -> None:
        """For the engine: record that advice ruled out the action that `seat` had chosen."""
        if self is not UNLOGGED:
            self._write_event(CHANGED_BY_ADVICE, seat, 0)

    def forced(self, seat: i64, card: i64) -> None:
        """For the engine: record that `seat` was made to take `card`."""
        if self is not UNLOGGED:
            self._write_event(FORCED, seat, card)

    def event(self, event: i64, seat: i64, card: i64, copies: i64 = 1) -> None:
        """Record that something happened to a card, if the log is `full`.

        Args:
            event: What happened: `TAKEN`, `DRAWN`, `SCORED`, `DISCARDED`, `HELD`, or the position
                of one of the game's own events in `Game.events`.
            seat: The seat that it happened to, or `NOBODY`.
            card: The card's position in `Game.cards`.
            copies: How many copies of the card it happened to.
        """
        if self.full:
            for _copy in range(copies):
                self._write_event(event, seat, card)

    def offer(self, seat: i64, card: i64, copy: i64) -> None:
        """Record that a seat can take a card, if the log is `full`.

        Each copy counts once for each seat in a game, however long it stays on offer.

        Args:
            seat: The seat that can take it.
            card: The card's position in `Game.cards`.
            copy: Any number that tells this copy from the other copies of the same card.
        """
        if self.full and self._offers.add(_offer_key(seat, card, copy)):
            self._write_event(OFFERED, seat, card)

    def has_offer(self, seat: i64, card: i64, copy: i64) -> bool:
        """For the engine: return whether `offer` has been given this `seat`, `card` and `copy`."""
        return self._offers.has(_offer_key(seat, card, copy))

    def action(self, turn: i64, seat: i64, code: i64, score: i64) -> None:
        """For the engine: record that `seat` took action `code` in `turn`, and then had `score`."""
        row = self.actions
        row.add(self.game_no)
        row.add(self.step)
        row.add(turn)
        row.add(seat + 1)
        row.add(code)
        row.add(score)

    def seat(
        self,
        seat: i64,
        score: i64,
        rank: i64,
        winners: i64,
        team: int = NOBODY,  # an i64 with a default would hide the arguments' names from help()
        role: str | None = None,
    ) -> None:
        """For the engine: record how a seat ended the game.

        Args:
            seat: The seat.
            score: Its final score.
            rank: Its place, which is 1 if it won.
            winners: The number of teams that share the win.
            team: Its team. By default it plays alone.
            role: The name of its role, if it has one.
        """
        if role not in self.roles:
            self.roles.append(role)
        row = self.seats
        row.add(self.game_no)
        row.add(seat + 1)
        row.add(score)
        row.add(rank)
        row.add(winners)
        row.add((seat if team == NOBODY else team) + 1)
        row.add(0 if role is None else self.roles.index(role))

    def end(self, turns: i64, capped: bool) -> None:
        """For the engine: record that the game ended after `turns`, and whether it was `capped`."""
        row = self.games
        row.add(self.game_no)
        row.add(turns)
        row.add(self.step)
        row.add(1 if capped else 0)
        row.add(self.events.size)

    def _write_event(self, event: i64, seat: i64, card: i64) -> None:
        self.events.add(self.step << 32 | card << 16 | (event & 255) << 8 | seat + 1)


def _offer_key(seat: i64, card: i64, copy: i64) -> i64:
    return (copy & COPY_MASK) << 24 | card << 8 | seat + 1


UNLOGGED: Final = Log(False)
"""A log that records nothing.

Give it to a copy of a state in place of the real log, so that the games which a bot imagines are
not recorded. A deep copy of a state gets it automatically.
"""
