"""The search for an automata deck against which a bot wins a given share."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from math import ceil, sqrt
from typing import TypeVar

import numpy as np
import polars as pl

from simkit.analysis.intervals import Z, paired_change
from simkit.analysis.leads import with_leads
from simkit.engine.game import AUTOMATA, Row
from simkit.plan.model import Plan
from simkit.plan.planner import with_variants
from simkit.studies.cells import Change, with_changes
from simkit.studies.study import Search

T = TypeVar("T")

CLOSE = 0.015  # to the target: near enough not to change one more card
SPREAD = 12  # decks tried along a path at once
FINALISTS = (24, 7, 2)
# Of the games, about what each round gets.
SHARE_OF_BASE, SHARE_OF_SURVEY, SHARE_OF_HEAT = 0.05, 0.08, 0.2

Deck = tuple[tuple[int, ...], ...]  # by card and lever


@dataclass(frozen=True)
class _Pull:
    """A lever, the end of it that moves the game toward the target, and by how much a step."""

    at: int
    end: int
    strength: float


class DeckSearch:
    def __init__(self, plan: Plan, rows: Sequence[Row], target: float) -> None:
        self._levers = plan.game_class.levers[AUTOMATA]
        self._rows = rows
        self._plan = plan
        self._target = target
        self._hurried = False
        self._start = tuple(
            tuple(getattr(row, lever.column) for lever in self._levers) for row in self._rows
        )
        self._tallies: dict[Deck, list[float]] = defaultdict(lambda: [0.0, 0.0])  # wins, seats

    def search(self) -> Search[list[Change]]:
        """How far each lever pulls; how few cards can pull far enough; how far to pull them."""
        yield from self._try([self._start], SHARE_OF_BASE)
        best = self._start
        if self._miss(best) > CLOSE / 2:
            direction = 1 if self._share(best) < self._target else -1
            pulls = yield from self._survey(direction)
            if not pulls:
                return []
            cards = sorted(range(len(self._rows)), key=lambda card: -self._room(card, pulls))
            fewest = yield from self._fewest_cards(cards, pulls, direction)
            for number in range(fewest, min(fewest + 2, len(cards)) + 1):
                found = yield from self._settle(cards[:number], pulls)
                # A deck that was tried in a few games only could seem nearest by luck.
                if number == fewest or not self._hurried:
                    best = min(best, found, key=self._miss)
                if self._miss(best) <= CLOSE or self._hurried:
                    break
        return self._changes(best)

    def _survey(self, direction: int) -> Search[list[_Pull]]:
        """By the margin, which still moves where a bot wins always or never."""
        ends = [(at, end) for at, lever in enumerate(self._levers) for end in lever[1:]]
        decks = [tuple(_moved(card, *each) for card in self._start) for each in ends]
        seats = yield from self._try([self._start, *decks], SHARE_OF_SURVEY)
        start = seats.filter(pl.col("variant") == "0")
        moves = paired_change(start, seats, ["variant"], [], "margin")
        pulls: dict[int, _Pull] = {}
        for row in moves.filter(pl.col("low" if direction > 0 else "high") * direction > 0).rows(
            named=True
        ):
            at, end = ends[int(row["variant"]) - 1]
            steps = sum(abs(card[at] - end) for card in self._start)
            pull = _Pull(at, end, abs(row["change"]) / steps)
            pulls[at] = max(pulls.get(at, pull), pull, key=lambda each: each.strength)
        return sorted(pulls.values(), key=lambda pull: -pull.strength)

    def _room(self, card: int, pulls: Sequence[_Pull]) -> float:
        return sum(pull.strength * abs(self._start[card][pull.at] - pull.end) for pull in pulls)

    def _fewest_cards(self, cards: list[int], pulls: list[_Pull], direction: int) -> Search[int]:
        """The fewest that may reach the target when all their levers are pulled to the end."""
        numbers = list(range(1, len(cards) + 1))
        while True:
            tried = {n: self._path(cards[:n], pulls)[-1] for n in _spread(numbers)}
            yield from self._try(list(tried.values()), SHARE_OF_SURVEY)
            short = [n for n, deck in tried.items() if self._falls_short(deck, direction)]
            enough = min((n for n in tried if n > max(short, default=0)), default=numbers[-1])
            numbers = [n for n in numbers if max(short, default=0) < n <= enough]
            if len(numbers) <= 1:
                return enough

    def _falls_short(self, deck: Deck, direction: int) -> bool:
        doubt = Z * sqrt(self._target * (1 - self._target) / self._tallies[deck][1])
        return direction * (self._target - self._share(deck)) > doubt

    def _path(self, cards: list[int], pulls: Sequence[_Pull]) -> list[Deck]:
        """A step at a time from the start to the end: strong levers first, all cards alike."""
        deck = list(self._start)
        path = [self._start]
        for pull in pulls:
            while behind := [card for card in cards if deck[card][pull.at] != pull.end]:
                for card in behind:
                    now = deck[card][pull.at]
                    deck[card] = _moved(deck[card], pull.at, now + (1 if pull.end > now else -1))
                    path.append(tuple(deck))
        return path

    def _settle(self, cards: list[int], pulls: list[_Pull]) -> Search[Deck]:
        """The nearest deck on the path, or one step off it, by heats that keep the nearest."""
        path = self._path(cards, pulls)
        for _ in range(2):
            yield from self._try(tried := _spread(path), SHARE_OF_SURVEY)
            at, reach = path.index(min(tried, key=self._miss)), ceil(len(path) / SPREAD)
            path = path[max(at - reach, 0) : at + reach + 1]
        nearest = sorted(tried, key=self._miss)[:2]
        beside = zip_longest(*(self._beside(deck, cards, pulls) for deck in nearest))
        decks = list(dict.fromkeys([*nearest, *filter(None, chain(*beside))]))
        for number in FINALISTS:
            decks = decks[:number]
            yield from self._try(decks, SHARE_OF_HEAT)
            decks.sort(key=self._miss)
        return decks[0]

    def _beside(self, deck: Deck, cards: list[int], pulls: list[_Pull]) -> list[Deck]:
        """One cell away. A card whose strongest lever is at its end may feel no other."""
        live = [c for c in cards if deck[c][pulls[0].at] != pulls[0].end]
        return [
            (*deck[:card], _moved(deck[card], at, value), *deck[card + 1 :])
            for card in live[::-1]
            for at, (_, least, most) in enumerate(self._levers)
            for value in (deck[card][at] - 1, deck[card][at] + 1, least, most)
            if least <= value <= most
        ]

    def _try(self, decks: Sequence[Deck], share: float) -> Search[pl.DataFrame]:
        """The players' seats, with each deck's number as its variant."""
        base = self._plan.base
        rule_sets = {
            str(at): with_changes(base, AUTOMATA, self._changes(deck))
            for at, deck in enumerate(decks)
        }
        plan = with_variants(self._plan, rule_sets)
        run = yield plan.but(variants=plan.variants[1:], games=ceil(share * plan.games))
        self._hurried |= run.games_done < run.plan.games
        seats = with_leads(run.results).filter(~pl.col("is_automata"))
        for at, wins, number in seats.group_by("variant").agg(pl.sum("win_share"), pl.len()).rows():
            tally = self._tallies[decks[int(at)]]
            tally[:] = tally[0] + wins, tally[1] + number
        return seats

    def _share(self, deck: Deck) -> float:
        wins, seats = self._tallies[deck]
        return round(wins / seats, 10)

    def _miss(self, deck: Deck) -> float:
        return abs(self._share(deck) - self._target)

    def _changes(self, deck: Deck) -> list[Change]:
        return [
            Change(row.key, lever.column, old, new)
            for row, before, after in zip(self._rows, self._start, deck, strict=True)
            for lever, old, new in zip(self._levers, before, after, strict=True)
            if old != new
        ]


def _moved(card: tuple[int, ...], at: int, value: int) -> tuple[int, ...]:
    return (*card[:at], value, *card[at + 1 :])


def _spread(items: list[T], most: int = SPREAD) -> list[T]:
    """Evenly spaced, with the first and the last."""
    places = np.linspace(0, len(items) - 1, min(most, len(items)))
    return [items[round(place)] for place in places]
