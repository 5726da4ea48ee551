"""The search for a deck, such as an automata's, with which a bot wins a given share."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from math import ceil, sqrt
from typing import TypeVar

import numpy as np
import polars as pl

from simkit.analysis.intervals import Z, paired_change
from simkit.analysis.leads import with_leads
from simkit.analysis.outcomes import score_spread
from simkit.engine.game import AUTOMATA, Row
from simkit.plan.model import Plan
from simkit.plan.planner import with_variants
from simkit.studies.cells import Change, with_changes
from simkit.studies.study import Search

T = TypeVar("T")

TOLERANCE = 0.015  # a win share this near to the target is not worth changing one more card
DECKS_AT_ONCE = 12  # how many decks along a path are tried in one round
FINALISTS = (24, 7, 2)  # how many decks play in each heat
# About what share of the search's games each kind of round gets.
SHARE_OF_BASE, SHARE_OF_SURVEY, SHARE_OF_HEAT = 0.05, 0.08, 0.2
# Where a game has its own `has_won`, a whole spread of its scores counts as this much of a win.
SCORE_WEIGHT = 0.1

Deck = tuple[tuple[int, ...], ...]  # the value of each lever of each card


@dataclass(frozen=True)
class _LeverEffect:
    """How one lever moves the game toward the target.

    Attributes:
        lever: The lever's index.
        end: The end of its range that helps.
        strength: The points by which one step on one card moves the bot's margin.
    """

    lever: int
    end: int
    strength: float


class DeckSearch:
    """A search for the fewest edits to the cards of a sheet that give a bot a certain win share.

    A lever is a column of whole numbers that the game lets a search change.

    Args:
        plan: The games to search with.
        rows: The cards of the level to start from.
        target: The share of games that the bot should win.
        sheet: The name of the sheet that has `rows`.
    """

    def __init__(
        self, plan: Plan, rows: Sequence[Row], target: float, sheet: str = AUTOMATA
    ) -> None:
        self._sheet = sheet
        self._levers = plan.game_class.levers[sheet]
        self._rows = rows
        self._plan = plan
        self._target = target
        self._cut_short = False
        self._start = tuple(
            tuple(getattr(row, lever.column) for lever in self._levers) for row in self._rows
        )
        self._tallies: dict[Deck, list[float]] = defaultdict(lambda: [0.0, 0.0])  # wins, seats

    def search(self) -> Search[list[Change]]:
        """Run the search, as a generator for `Study.search`, and return the edits.

        It measures the effect of each lever, then finds how few cards can reach the target, and
        then finds the values to give those cards.
        """
        yield from self._play_decks([self._start], SHARE_OF_BASE)
        best = self._start
        if self._miss(best) > TOLERANCE / 2:
            direction = 1 if self._win_share(best) < self._target else -1
            effects = yield from self._measure_levers(direction)
            if not effects:
                return []
            cards = sorted(
                range(len(self._rows)), key=lambda card: -self._possible_effect(card, effects)
            )
            fewest = yield from self._fewest_cards(cards, effects, direction)
            for number in range(fewest, min(fewest + 2, len(cards)) + 1):
                nearest = yield from self._nearest_deck(cards[:number], effects)
                # A deck that was tried in a few games only could seem nearest by luck.
                if number == fewest or not self._cut_short:
                    best = min(best, nearest, key=self._miss)
                if self._miss(best) <= TOLERANCE or self._cut_short:
                    break
        return self._changes(best)

    def _measure_levers(self, direction: int) -> Search[list[_LeverEffect]]:
        """Find the levers that move the game toward the target, strongest first.

        They are judged by the margin, which still moves where a bot wins always or never.
        `direction` is 1 if the bot should win more, and -1 if it should win less.
        """
        ends = [(index, end) for index, lever in enumerate(self._levers) for end in lever[1:]]
        decks = [
            tuple(_with_value(card, index, end) for card in self._start) for index, end in ends
        ]
        seats = yield from self._play_decks([self._start, *decks], SHARE_OF_SURVEY)
        if any(outcome.has_own_winners for outcome in self._plan.outcomes):
            hint = SCORE_WEIGHT * pl.col("margin") / score_spread()
            seats = seats.with_columns(margin=pl.col("win_share") + hint)
        start = seats.filter(pl.col("variant") == "0")
        margin_changes = paired_change(start, seats, ["variant"], [], "margin")
        effects: dict[int, _LeverEffect] = {}
        surely_helps = pl.col("low" if direction > 0 else "high") * direction > 0
        for row in margin_changes.filter(surely_helps).rows(named=True):
            index, end = ends[int(row["variant"]) - 1]
            steps = sum(abs(card[index] - end) for card in self._start)
            effect = _LeverEffect(index, end, abs(row["change"]) / steps)
            effects[index] = max(
                effects.get(index, effect), effect, key=lambda candidate: candidate.strength
            )
        return sorted(effects.values(), key=lambda effect: -effect.strength)

    def _possible_effect(self, card: int, effects: Sequence[_LeverEffect]) -> float:
        """Return how far `card` would move the margin with all its levers at their ends."""
        return sum(
            effect.strength * abs(self._start[card][effect.lever] - effect.end)
            for effect in effects
        )

    def _fewest_cards(
        self, cards: list[int], effects: list[_LeverEffect], direction: int
    ) -> Search[int]:
        """Find how few of `cards` may reach the target with all their levers at their ends."""
        numbers = list(range(1, len(cards) + 1))
        while True:
            tried = {n: self._path(cards[:n], effects)[-1] for n in _evenly_spaced(numbers)}
            yield from self._play_decks(list(tried.values()), SHARE_OF_SURVEY)
            short = [n for n, deck in tried.items() if self._falls_short(deck, direction)]
            enough = min((n for n in tried if n > max(short, default=0)), default=numbers[-1])
            numbers = [n for n in numbers if max(short, default=0) < n <= enough]
            if len(numbers) <= 1:
                return enough

    def _falls_short(self, deck: Deck, direction: int) -> bool:
        """Return whether `deck` surely does not move the win share as far as the target."""
        half_width = Z * sqrt(self._target * (1 - self._target) / self._tallies[deck][1])
        return direction * (self._target - self._win_share(deck)) > half_width

    def _path(self, cards: list[int], effects: Sequence[_LeverEffect]) -> list[Deck]:
        """List the decks from the start to the levers' ends, each one step from the last.

        The strongest lever moves first, and `cards` take their steps in turn.
        """
        deck = list(self._start)
        path = [self._start]
        for effect in effects:
            while behind := [card for card in cards if deck[card][effect.lever] != effect.end]:
                for card in behind:
                    now = deck[card][effect.lever]
                    deck[card] = _with_value(
                        deck[card], effect.lever, now + (1 if effect.end > now else -1)
                    )
                    path.append(tuple(deck))
        return path

    def _nearest_deck(self, cards: list[int], effects: list[_LeverEffect]) -> Search[Deck]:
        """Find the deck nearest to the target that is on the path, or one cell away from it.

        The candidates play heats, and the nearest of each heat go on to the next.
        """
        path = self._path(cards, effects)
        for _ in range(2):
            tried = _evenly_spaced(path)
            yield from self._play_decks(tried, SHARE_OF_SURVEY)
            index, radius = path.index(min(tried, key=self._miss)), ceil(len(path) / DECKS_AT_ONCE)
            path = path[max(index - radius, 0) : index + radius + 1]
        nearest = sorted(tried, key=self._miss)[:2]
        neighbours = zip_longest(*(self._neighbours(deck, cards, effects) for deck in nearest))
        in_turn = [deck for pair in neighbours for deck in pair if deck]
        decks = list(dict.fromkeys(nearest + in_turn))
        for number in FINALISTS:
            decks = decks[:number]
            yield from self._play_decks(decks, SHARE_OF_HEAT)
            decks.sort(key=self._miss)
        return decks[0]

    def _neighbours(self, deck: Deck, cards: list[int], effects: list[_LeverEffect]) -> list[Deck]:
        """List the decks that differ from `deck` in one cell of one of `cards`.

        A card whose strongest lever is at its end is skipped, as its other levers may do nothing.
        """
        adjustable = [card for card in cards if deck[card][effects[0].lever] != effects[0].end]
        return [
            (*deck[:card], _with_value(deck[card], index, value), *deck[card + 1 :])
            for card in adjustable[::-1]
            for index, (_, least, most) in enumerate(self._levers)
            for value in (deck[card][index] - 1, deck[card][index] + 1, least, most)
            if least <= value <= most
        ]

    def _play_decks(self, decks: Sequence[Deck], share: float) -> Search[pl.DataFrame]:
        """Play `decks` in a `share` of the search's games, and add the results to their tallies.

        Return the players' seats, with each deck's index as its variant.
        """
        base = self._plan.base
        rule_sets = {
            str(index): with_changes(base, self._sheet, self._changes(deck))
            for index, deck in enumerate(decks)
        }
        plan = with_variants(self._plan, rule_sets)
        run = yield plan.but(variants=plan.variants[1:], games=ceil(share * plan.games))
        self._cut_short |= run.games_done < run.plan.games
        seats = with_leads(run.results).filter(~pl.col("is_automata"))
        for index, wins, number in (
            seats.group_by("variant").agg(pl.sum("win_share"), pl.len()).rows()
        ):
            tally = self._tallies[decks[int(index)]]
            tally[0] += wins
            tally[1] += number
        return seats

    def _win_share(self, deck: Deck) -> float:
        wins, seats = self._tallies[deck]
        return round(wins / seats, 10)

    def _miss(self, deck: Deck) -> float:
        return abs(self._win_share(deck) - self._target)

    def _changes(self, deck: Deck) -> list[Change]:
        return [
            Change(row.key, lever.column, old, new)
            for row, before, after in zip(self._rows, self._start, deck, strict=True)
            for lever, old, new in zip(self._levers, before, after, strict=True)
            if old != new
        ]


def _with_value(card: tuple[int, ...], index: int, value: int) -> tuple[int, ...]:
    return (*card[:index], value, *card[index + 1 :])


def _evenly_spaced(items: list[T], most: int = DECKS_AT_ONCE) -> list[T]:
    """Return up to `most` of `items`, evenly spaced, with the first and the last among them."""
    places = np.linspace(0, len(items) - 1, min(most, len(items)))
    return [items[round(place)] for place in places]
