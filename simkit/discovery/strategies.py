"""A found script as a strategy: what it rests on, and how it differs in play from its base."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import hypot

from simkit.bots.script import Script
from simkit.discovery.habits import Habits
from simkit.discovery.lines import Line, lines_of, without
from simkit.discovery.population import Candidate
from simkit.discovery.scripts import Scripts, script_in
from simkit.engine.party import Party
from simkit.runner.trials import Entrant, Tally, Trial, Trials

HABIT_DEALS = 100
MORE_OFTEN, LEAST_RATE = 1.3, 0.1  # times as often, and times a game beyond that
SURE = 2.0  # standard errors
LEAST_LOSS = 0.02  # in fitness, if a strategy is to rest on a card
MOST_GAIN_ALONE = 1 / 3  # of what a pair gains, for each card of a pair that pays only together


@dataclass(frozen=True)
class Together:
    """Two `cards` that pay only together, and a strategy's payoffs against its base with them.

    Attributes:
        cards: Their names.
        both: The payoff with both.
        alone: That with only the first, and that with only the second.
    """

    cards: tuple[str, str]
    both: float
    alone: tuple[float, float]


@dataclass(frozen=True)
class Strategy:
    """A script that the search has found.

    Attributes:
        base: The name of the bot that it lies over.
        script: The whole script.
        plain: That bot, as a script.
        habits: How it plays.
        usual: How its base plays.
        against_base: Its totals against its base.
        rests_on: The cards without which it surely does worse against itself, with the most needed
            first, each with its payoff then.
        cards: The cards that it goes for other than to score late, with the most needed first.
        terms: The terms whose weights it has changed, with those first that matter most.
        together: Two of its cards that pay only together, if there are such.
    """

    base: str
    script: Script
    plain: Script
    habits: Habits
    usual: Habits
    against_base: Tally
    rests_on: dict[str, float]
    cards: list[str]
    terms: list[str]
    together: Together | None = None

    @property
    def new_cards(self) -> list[str]:
        """The `cards` that it takes far more often than its base, and not only to score late."""

        def times(habits: Habits, name: str) -> float:
            return sum(habits.rate(each) for each in habits.chosen if each.name == name)

        return [
            name
            for name in self.cards
            if times(self.habits, name) > MORE_OFTEN * times(self.usual, name) + LEAST_RATE
        ]

    @property
    def own_cards(self) -> list[str]:
        """Those of its `new_cards` that it rests on, which make it a plan of its own."""
        return [name for name in self.new_cards if name in self.rests_on]


class Examiner:
    """Measures the candidates of a `space` with `trials`, at a `party` and under one `variant`.

    All the games are on deals that the search has not seen.
    """

    def __init__(self, space: Scripts, trials: Trials, party: Party, variant: int) -> None:
        self._space, self._trials, self._party, self._variant = space, trials, party, variant

    def examine(self, candidates: Sequence[Candidate], end: float) -> list[Strategy]:
        """Return `candidates` as strategies, having played until the share `end` of the budget."""
        bases = [self._space.candidate(each.base) for each in candidates]
        watched = list(dict.fromkeys([*candidates, *bases]))
        habits = dict(zip(watched, self._space.habits_of(watched, HABIT_DEALS), strict=True))
        strategies = []
        for number, (candidate, base) in enumerate(zip(candidates, bases, strict=True)):
            games = self._trials.games_until(end) / (len(candidates) - number)
            strategies.append(
                self._examine(candidate, base, habits[candidate], habits[base], games)
            )
        return strategies

    def _examine(
        self, candidate: Candidate, base: Candidate, habits: Habits, usual: Habits, games: float
    ) -> Strategy:
        script, plain = script_in(candidate), script_in(base)
        cards, weights = dict[str, list[Line]](), dict[str, list[Line]]()
        for line in lines_of(script, plain):
            if line.wanted:
                cards.setdefault(line.wanted, []).append(line)
            elif line.entry is None:
                weights[line.term] = [line]
        groups = [[], *cards.values(), *weights.values()]
        whole, *lacking = self._play(candidate, groups, candidate.entrant, 0.6 * games)
        of_cards = dict(zip(cards, lacking, strict=False))
        of_terms = dict(zip(weights, lacking[len(cards) :], strict=True))
        ranked = sorted(of_cards, key=lambda name: of_cards[name].fitness)
        rests_on = {it: of_cards[it].mean for it in ranked if _is_surely_worse(of_cards[it], whole)}
        plan = [it for it in ranked if not self._space.only_scores_late(base.base, cards[it])]
        terms = sorted(of_terms, key=lambda term: of_terms[term].fitness)
        found = Strategy(base.base, script, plain, habits, usual, Tally(), rests_on, plan, terms)
        pair = found.own_cards[:2]
        if len(pair) < 2:
            [tally] = self._play(candidate, [[]], base.entrant, 0.4 * games)
            return replace(found, against_base=tally)
        first, second = (cards[name] for name in pair)
        groups = [[], second, first, first + second]
        both, *alone, neither = self._play(candidate, groups, base.entrant, 0.4 * games)
        most_alone = neither.mean + MOST_GAIN_ALONE * (both.mean - neither.mean)
        if all(each.mean <= most_alone and _is_surely_worse(each, both) for each in alone):
            together = Together((pair[0], pair[1]), both.mean, (alone[0].mean, alone[1].mean))
            found = replace(found, together=together)
        return replace(found, against_base=both)

    def _play(
        self, candidate: Candidate, groups: list[list[Line]], rival: Entrant, games: float
    ) -> list[Tally]:
        """Play `candidate` without each group of lines in turn."""
        script, plain = script_in(candidate), self._space.base_of(candidate)
        scripts = [without(script, plain, lines) for lines in groups]
        entrants = [self._space.candidate(candidate.base, each).entrant for each in scripts]
        count = int(games / len(groups) / self._trials.games_a_deal(self._party))
        deals = self._trials.new_deals(count)
        party, variant = self._party, self._variant
        return self._trials.play([Trial(each, rival, deals, party, variant) for each in entrants])


def _is_surely_worse(tally: Tally, other: Tally) -> bool:
    is_sure = other.mean - tally.mean > SURE * hypot(tally.error, other.error)
    return is_sure and other.mean_fitness - tally.mean_fitness >= LEAST_LOSS
