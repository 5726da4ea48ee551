"""A found script as a strategy: what it rests on, and how it differs in play from its base."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from math import hypot

from simkit.bots.script import ListEntry, Script
from simkit.discovery.candidates import Candidate
from simkit.discovery.changes import Draft
from simkit.discovery.habits import Habits, Option
from simkit.discovery.lines import lines_of, without
from simkit.discovery.scripts import Scripts, script_in
from simkit.engine.party import Party
from simkit.runner.trials import Entrant, Tally, Trial, Trials

HABIT_GAMES, HABITS_PART = 200, 0.2  # the most for one strategy, and the most of the games
MORE_OFTEN, LEAST_RATE = 1.3, 0.1  # times as often, and times a game beyond that
FAVOURITE_RATE = 0.75  # times a game. A card that is taken less often is no plan.
SURE = 2.0  # standard errors
LEAST_LOSS = 0.02  # in fitness, if a strategy is to rest on a card
MOST_GAIN_ALONE = 1 / 3  # of what a pair gains, for each card of a pair that pays only together


@dataclass(frozen=True)
class Together:
    """Two `cards` that pay only together, and a strategy's payoffs against its base with them.

    Attributes:
        cards: Their names.
        alone: The payoff with only the first, and that with only the second.
    """

    cards: tuple[str, str]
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
    against_base: Tally = field(default_factory=Tally)
    rests_on: dict[str, float] = field(default_factory=dict)
    cards: list[str] = field(default_factory=list)
    terms: list[str] = field(default_factory=list)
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
        needed = {*self.rests_on, *(self.together.cards if self.together else ())}
        return [name for name in self.new_cards if name in needed]


class Examiner:
    """Measures the candidates of a `space` with `trials`, at a `party` and under one `variant`.

    All the games are on deals that the search has not seen.
    """

    def __init__(self, space: Scripts, trials: Trials, party: Party, variant: int) -> None:
        self._space, self._trials, self._party, self._variant = space, trials, party, variant

    def examine(self, candidates: Sequence[Candidate], end: float) -> list[Strategy]:
        """Return `candidates` as strategies, having played until the share `end` of the budget.

        The first gets half of the games, as the verdict on the game depends on it.
        """
        bases = [self._space.candidate(each.base) for each in candidates]
        watched = list(dict.fromkeys([*candidates, *bases]))
        games = min(HABITS_PART * self._trials.games_until(end) / max(len(watched), 1), HABIT_GAMES)
        deals = self._deals_for(games)
        habits = dict(zip(watched, self._space.habits_of(watched, deals), strict=True))
        strategies = []
        for number, (candidate, base) in enumerate(zip(candidates, bases, strict=True)):
            left = len(candidates) - number
            games = self._trials.games_until(end) / (left if number else min(left, 2))
            found = Strategy(
                base.base, script_in(candidate), script_in(base), habits[candidate], habits[base]
            )
            found = self._with_needs(found, candidate.entrant, 0.5 * games)
            strategies.append(self._against_base(found, base.entrant, 0.5 * games))
        return strategies

    def _deals_for(self, games: float) -> range:
        return self._trials.new_deals(max(int(games / self._trials.games_a_deal(self._party)), 1))

    def _with_needs(self, found: Strategy, whole: Entrant, games: float) -> Strategy:
        """Play `found` without each of its cards and weights in turn, against the `whole` of it."""
        lines = lines_of(found.script, found.plain)
        favourites = [each.name for each in self._favourites(found)]
        cards = [*dict.fromkeys([*filter(None, (it.wanted for it in lines)), *favourites])]
        weights = [line for line in lines if line.entry is None]
        scripts = [found.script, *(self._without_cards(found, [name]) for name in cards)]
        scripts += [without(found.script, found.plain, [line]) for line in weights]
        usual, *lacking = self._play(found.base, scripts, whole, games)
        of_cards = dict(zip(cards, lacking, strict=False))
        of_terms = dict(zip((line.term for line in weights), lacking[len(cards) :], strict=True))
        cards.sort(key=lambda name: of_cards[name].fitness)
        return replace(
            found,
            rests_on={
                it: of_cards[it].mean for it in cards if _is_surely_worse(of_cards[it], usual)
            },
            cards=[it for it in cards if not self._space.only_scores_late(found.base, lines, it)],
            terms=sorted(of_terms, key=lambda term: of_terms[term].fitness),
        )

    def _favourites(self, found: Strategy) -> list[Option]:
        """Return how it takes each card that it takes twice as often as its base.

        That may be only by its weights, or by the effect of another card.
        """
        survey = self._space.survey_of(found.base)
        return [
            option
            for option in found.habits.differences(found.usual)
            if option.name in survey.taken_by and option.move in survey.gaining_moves
            if found.habits.rate(option) >= max(2 * found.usual.rate(option), FAVOURITE_RATE)
        ]

    def _without_cards(self, found: Strategy, names: Sequence[str]) -> Script:
        lines = lines_of(found.script, found.plain)
        dropped = [line for line in lines if line.wanted in names]
        survey = self._space.survey_of(found.base)
        draft = Draft(without(found.script, found.plain, dropped), found.plain, survey)
        for move, name in self._favourites(found):
            if name in names:
                draft.list_for(move).insert(0, ListEntry(name=name, avoids=True))
            elif (
                names and move != survey.taken_by[name] and name not in {it.wanted for it in lines}
            ):
                # Otherwise a card that only fetches another would get the credit for that one.
                draft.go_for(name, None, is_urgent=False)
        return draft.script

    def _against_base(self, found: Strategy, base: Entrant, games: float) -> Strategy:
        """Play `found` against its `base`, also with only one or none of its two main cards."""
        pair = found.new_cards[:2]
        if len(pair) < 2:
            [tally] = self._play(found.base, [found.script], base, games / 2)
            return replace(found, against_base=tally)
        scripts = [self._without_cards(found, names) for names in ([], pair[1:], pair[:1], pair)]
        both, *alone, neither = self._play(found.base, scripts, base, games)
        most_alone = neither.mean + MOST_GAIN_ALONE * (both.mean - neither.mean)
        if all(each.mean <= most_alone and _is_surely_worse(each, both) for each in alone):
            together = Together((pair[0], pair[1]), (alone[0].mean, alone[1].mean))
            found = replace(found, together=together)
        return replace(found, against_base=both)

    def _play(self, base: str, scripts: list[Script], rival: Entrant, games: float) -> list[Tally]:
        entrants = [self._space.candidate(base, each).entrant for each in scripts]
        if games < len(scripts) * self._trials.games_a_deal(self._party):
            return [Tally()] * len(scripts)
        deals, party, variant = self._deals_for(games / len(scripts)), self._party, self._variant
        return self._trials.play([Trial(each, rival, deals, party, variant) for each in entrants])


def _is_surely_worse(tally: Tally, other: Tally) -> bool:
    is_sure = other.mean - tally.mean > SURE * hypot(tally.error, other.error)
    return is_sure and other.mean_fitness - tally.mean_fitness >= LEAST_LOSS
