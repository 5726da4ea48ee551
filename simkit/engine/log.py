"""What is written down while games are played: rows of whole numbers, end to end."""

from typing import Final, final

from mypy_extensions import i64

from simkit.engine.ints import Ints, IntSet

NOBODY: Final = -1

# What can happen to a card in any game. A game numbers its own events from len(EVENTS).
EVENTS: Final = ("dealt", "offered", "taken", "drawn", "scored", "discarded", "held")
DEALT: Final = 0
OFFERED: Final = 1
TAKEN: Final = 2
DRAWN: Final = 3
SCORED: Final = 4
DISCARDED: Final = 5
HELD: Final = 6

# The engine's own event: a seat had no way round a card that it may not use.
BAN_LIFTED: Final = -1

GAME_COLUMNS: Final = ("game_no", "turns", "decisions", "capped", "events_so_far")
SEAT_COLUMNS: Final = ("game_no", "seat", "score", "rank", "winners")
ACTION_COLUMNS: Final = ("game_no", "step", "turn", "seat", "code", "score")
COPY_MASK: Final = (1 << 38) - 1  # what is left of a number beside a card and a seat
# Events outnumber all else, so each is one number: these fields, from the low bytes up.
EVENT_FIELDS: Final = [("seat", "u1"), ("event", "i1"), ("card", "<u2"), ("step", "<i4")]


@final
class Log:
    """Seats count from 0 in play and from 1 in the rows, where 0 is nobody."""

    def __init__(self, full: bool, narrating: bool = False) -> None:
        self.full: Final = full
        self.narrating: Final = narrating
        self.games: Final = Ints()
        self.seats: Final = Ints()
        self.actions: Final = Ints()
        self.events: Final = Ints()
        self.notes: Final[list[str]] = []
        self.game_no: i64 = 0
        self.step: i64 = 0
        self._offers: Final = IntSet()

    def __deepcopy__(self, memo: dict[int, object]) -> "Log":
        return UNLOGGED

    def __reduce__(self) -> str:
        """A game class that is sent to a worker may name UNLOGGED."""
        return "UNLOGGED"

    def clear(self) -> None:
        for rows in (self.games, self.seats, self.actions, self.events):
            rows.clear()
        self.notes.clear()

    def card_events(self) -> list[tuple[int, int, int, int]]:
        """The step, seat, card and event of each."""
        return [
            (each >> 32, each & 255, each >> 16 & 65535, each >> 8 & 255)
            for each in self.events.to_list()
        ]

    def begin(self, game_no: i64) -> None:
        self.game_no = game_no
        self.step = 0
        self._offers.clear()

    def dealt(self, seat: i64, card: i64) -> None:
        """Kept even when little else is: the dealt effect rests on it."""
        if self is not UNLOGGED:
            self._write_event(DEALT, seat, card)

    def ban_lifted(self, seat: i64, card: i64) -> None:
        if self is not UNLOGGED:
            self._write_event(BAN_LIFTED, seat, card)

    def event(self, event: i64, seat: i64, card: i64, copies: i64 = 1) -> None:
        if self.full:
            for _copy in range(copies):
                self._write_event(event, seat, card)

    def offer(self, seat: i64, card: i64, copy: i64) -> None:
        """Note that a seat can take a card, unless it could take this very copy before.

        Args:
            seat: The seat that can take it.
            card: The card's place in the game's `cards()`.
            copy: Any number that tells this copy from the other copies of the same card.
        """
        if self.full and self._offers.add((copy & COPY_MASK) << 24 | card << 8 | seat + 1):
            self._write_event(OFFERED, seat, card)

    def action(self, turn: i64, seat: i64, code: i64, score: i64) -> None:
        row = self.actions
        row.add(self.game_no)
        row.add(self.step)
        row.add(turn)
        row.add(seat + 1)
        row.add(code)
        row.add(score)

    def seat(self, seat: i64, score: i64, rank: i64, winners: i64) -> None:
        row = self.seats
        row.add(self.game_no)
        row.add(seat + 1)
        row.add(score)
        row.add(rank)
        row.add(winners)

    def end(self, turns: i64, capped: bool) -> None:
        row = self.games
        row.add(self.game_no)
        row.add(turns)
        row.add(self.step)
        row.add(1 if capped else 0)
        row.add(self.events.size)

    def _write_event(self, event: i64, seat: i64, card: i64) -> None:
        self.events.add(self.step << 32 | card << 16 | (event & 255) << 8 | seat + 1)


# For copies of a state: what a bot imagines is not history.
UNLOGGED: Final = Log(False)
