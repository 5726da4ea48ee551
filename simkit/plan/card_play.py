"""How the cards of a game get to its players, which decides how they can be judged.

A run may log no actions, and a report runs no game code. So this is found out beforehand, from a
few random games that are always the same ones, and kept with the plan.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.engine.chance import bot_chance
from simkit.engine.game import Game
from simkit.engine.log import DEALT, DRAWN, NOBODY, Log
from simkit.engine.match import Match
from simkit.engine.rule_set import CARDS, PRICE_COLUMNS, Model, Row
from simkit.engine.state import State
from simkit.engine.view import View
from simkit.plan.endless_moves import trying_out
from simkit.plan.rounds import Measure

DEALS, GAMES, STEPS = 120, 60, 4000  # games are played until either limit is reached
PAYMENTS_WATCHED, FEWEST_PAYMENTS, LEAST_PAID_SHARE = 200, 5, 0.8
FEWEST_DEALT_COPIES = 200  # from which to tell that hands are passed on
# In a draft most dealt cards get used, but a dealt copy gives its own seat hardly more uses than
# it gives a rival. This is the most that it does, as a share of the uses that it gives in all.
LEAST_USED_SHARE, MOST_OWN_SHARE = 0.7, 0.45

Counts = NDArray[np.int64]  # by game, seat and card


class CardPlay(Model):
    """How the cards of a game get to its players. The defaults are cards that are dealt and kept.

    Attributes:
        passed_on: Whether the hands are passed on, as in a draft.
        bought: Whether most kinds of card are never dealt, but got in play.
        starting: The cards of a fixed starting deck, in a game that has others too.
        price_columns: The columns that add up to a card's price, unless the game gives the price.
        roles_change: Whether roles are settled in play, so that they may follow from the cards.
        drawn_per_step: For a copy that a seat was not dealt, the chance that it or a partner draws
            that copy all the same, for each step of a game.
    """

    passed_on: bool = False
    bought: bool = False
    starting: list[str] = []
    price_columns: list[str] = []
    roles_change: bool = False
    drawn_per_step: float = 0

    @property
    def measure(self) -> Measure:
        """The effect by which the game's cards are judged."""
        return "taken" if self.passed_on or self.bought else "dealt"


def find_card_play(game: Game, teams: Sequence[int] = ()) -> CardPlay:
    """Find out how the cards of `game` get to its players, whose seats may have fixed `teams`."""
    with trying_out(game):
        if game.cards():
            return _RandomGames(game).card_play(teams)
    return CardPlay(price_columns=list(game.price_columns))


def are_passed_on(dealt: Counts, used: Counts) -> bool:
    """Return whether being `dealt` a card hardly means that it is `used` by the same seat."""
    if dealt.shape[1] < 2 or dealt.sum() < FEWEST_DEALT_COPIES:
        return False
    copies, uses = dealt.sum(axis=(0, 1)), used.sum(axis=(0, 1))
    if np.minimum(copies, uses).sum() < LEAST_USED_SHARE * copies.sum():
        return False
    against_rivals = (each - each.mean(axis=1, keepdims=True) for each in (dealt, used))
    by_table = _uses_per_copy(dealt.sum(axis=1), used.sum(axis=1))
    own = _uses_per_copy(*against_rivals)
    return by_table > MOST_OWN_SHARE and own < MOST_OWN_SHARE * min(by_table, 1)


def _uses_per_copy(dealt: NDArray[Any], used: NDArray[Any]) -> float:
    """Return how many more uses go with one more dealt copy, or 1 if all games are dealt alike."""
    more = dealt - dealt.mean(axis=0)
    return float((more * used).sum() / (more**2).sum()) if more.any() else 1.0


class _RandomGames:
    """Deals and plays random games of `game`, and watches what happens to the cards."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._facts = game.cards()
        self._numbers = {card.name: number for number, card in enumerate(self._facts)}
        self._rows = {row.key: row for row in game.rule_set.sheets.get(CARDS, ())}
        self._dealt: list[Counts] = []
        self._used: list[Counts] = []
        self._drawn: list[Counts] = []
        self._sides: list[list[str]] = []  # each game's seats, with their roles
        self._always_owned: dict[str | None, set[str]] = {}  # by role
        self._payments: dict[str, list[tuple[Row, dict[str, int]]]] = defaultdict(list)  # by move
        self._roles_change = False
        self._steps = 0
        for deal in range(1, DEALS + 1):
            is_played = deal <= GAMES and self._steps < STEPS
            log = Log(full=is_played)
            state = self._deal(deal, log)
            if is_played:
                self._play(state, deal)
                self._drawn.append(self._count(DRAWN, log, state))

    def card_play(self, teams: Sequence[int]) -> CardPlay:
        """Return what the games show, for seats that may have fixed `teams`."""
        dealt, used = np.array(self._dealt), np.array(self._used)
        ever_dealt, ever_used = self._names_in(dealt), self._names_in(used)
        fixed = set().union(*self._always_owned.values())
        others = ever_used - ever_dealt - fixed
        is_bought = not ever_dealt or len(others) >= len(ever_dealt)
        # Where nothing is bought, a side's own deck is what the game is about.
        starting = fixed if is_bought and others else fixed - ever_dealt if ever_dealt else set()
        return CardPlay(
            passed_on=not is_bought and are_passed_on(dealt[: len(used)], used),
            bought=is_bought,
            starting=sorted(starting),
            price_columns=list(self._game.price_columns) or self._price_columns(),
            roles_change=self._roles_change,
            drawn_per_step=round(self._drawn_anyway(teams) * len(used) / max(self._steps, 1), 6),
        )

    def _drawn_anyway(self, teams: Sequence[int]) -> float:
        """Return how many fewer copies of a card a team draws for each that one seat is dealt."""
        drawn, sides = np.array(self._drawn), np.array(self._sides)
        if len(teams) == drawn.shape[1]:
            drawn = np.equal.outer(teams, teams).astype(np.int64) @ drawn
        more = np.array(self._dealt[: len(drawn)], float)
        for side in np.unique(sides):
            more[sides == side] -= more[sides == side].mean(axis=0)
        return max(0.0, -float((more * drawn).sum())) / max(float((more**2).sum()), 1)

    def _count(self, event: int, log: Log, state: State) -> Counts:
        counts = np.zeros((state.seats, len(self._facts)), np.int64)
        for _, seat, card, happened in log.card_events():
            if happened == event and seat > 0:
                counts[seat - 1, card] += 1
        return counts

    def _names_in(self, counts: Counts) -> set[str]:
        return {self._facts[card].name for card in np.flatnonzero(counts.sum(axis=(0, 1)))}

    def _deal(self, deal: int, log: Log) -> State:
        state = self._game.numbered_deal(0, deal, log)
        dealt = self._count(DEALT, log, state)
        self._dealt.append(dealt)
        seen = state.observe(NOBODY)
        for seat in range(state.seats):
            zones = (zone for zone in _of_seat(seen, state, seat).values() if type(zone) is list)
            owned = {str(name) for zone in zones for name in zone} & self._numbers.keys()
            owned |= {self._facts[card].name for card in np.flatnonzero(dealt[seat])}
            self._always_owned.setdefault(state.role_of(seat), owned).intersection_update(owned)
        return state

    def _play(self, state: State, deal: int) -> None:
        game = self._game
        roles = [state.role_of(seat) for seat in range(state.seats)]
        self._sides.append([f"{seat} {role}" for seat, role in enumerate(roles)])
        view = View(game, game.appraiser(), state, bot_chance(0, deal, 0))
        match = Match(view, Log(full=False), min(game.max_steps, STEPS // 4))
        uses = set()
        while match.next_step():
            action = view.legal.at(view.chance.below(view.legal.size))
            seat, move = state.seat, game.describe(action)
            row = self._rows.get(move.card or "")
            if move.card in self._numbers:
                uses.add((seat, self._numbers[move.card], state.turn))
            if row is None or len(self._payments[move.action]) >= PAYMENTS_WATCHED:
                match.apply(action)
                continue
            before = _counters(state, seat)
            match.apply(action)
            after = _counters(state, seat)
            paid = {name: before[name] - after[name] for name in before.keys() & after.keys()}
            self._payments[move.action].append((row, paid))
        self._used.append(np.zeros_like(self._dealt[-1]))
        for seat, card, _ in uses:
            self._used[-1][seat, card] += 1
        self._roles_change |= roles != [state.role_of(seat) for seat in range(state.seats)]
        self._steps += match.steps

    def _price_columns(self) -> list[str]:
        """Return the columns that are named as costs or that a seat is seen to pay."""
        rows = list(self._rows.values())
        numbers = [
            column
            for column, _ in (rows[0] if rows else ())
            if column != "count" and all(type(getattr(row, column)) is int for row in rows)
        ]
        paid = {column for moves in self._payments.values() for column in _paid_in(moves, numbers)}
        named = [name for name in PRICE_COLUMNS if name in numbers][:1]
        named = named or [name for name in numbers if "cost" in name.split("_")]
        found = [name for name in numbers if name in paid or name in named]
        priced = [card for card in self._facts if card.price and card.name in self._rows]
        is_given_otherwise = priced and not any(
            all(card.price == getattr(self._rows[card.name], column) for card in priced)
            for column in found
        )
        return [] if is_given_otherwise else found


def _of_seat(seen: Mapping[str, Any], state: State, seat: int) -> dict[str, Any]:
    """Return the entries of an observation that have a value for each seat, with that of `seat`."""
    return {
        name: value[seat]
        for name, value in seen.items()
        if isinstance(value, list | tuple) and len(value) == state.seats
    }


def _counters(state: State, seat: int) -> dict[str, int]:
    own = _of_seat(state.observe(NOBODY), state, seat)
    return {name: value for name, value in own.items() if type(value) is int}


def _paid_in(moves: Sequence[tuple[Row, dict[str, int]]], columns: Sequence[str]) -> Iterator[str]:
    """Yield the `columns` by whose cell one of the seat's counters falls in nearly all `moves`."""
    for column in columns:
        due = [(getattr(row, column), paid) for row, paid in moves if getattr(row, column) > 0]
        exact = Counter(name for cell, paid in due for name in paid if paid[name] == cell)
        is_paid = max(exact.values(), default=0) >= LEAST_PAID_SHARE * len(due)
        # One amount on every card could be the cost of the move, and not of the card.
        if is_paid and len(due) >= FEWEST_PAYMENTS and len({cell for cell, _ in due}) > 1:
            yield column
