"""The rivals of a search: the best mix of all that it has found so far."""

from collections.abc import Sequence
from itertools import combinations

from simkit.discovery.candidates import Candidate
from simkit.engine.party import Party
from simkit.runner.racing import Opposition
from simkit.runner.trials import Trial, Trials
from simkit.stats.best_mix import best_mix

MOST_RIVALS, MOST_NEW_RIVALS, MOST_CONTENDERS = 4, 4, 7
BEATEN_SHARE = 0.15


class Rivals:
    """Starts with the `first` ones, and plays with `trials` at a `party` and under one `variant`.

    Attributes:
        first: The first rivals.
        found: Those, and every champion since.
        in_best_mix: Those of the best mix, with the largest share first.
    """

    def __init__(
        self, first: Sequence[Candidate], trials: Trials, party: Party, variant: int
    ) -> None:
        self._trials, self._party, self._variant = trials, party, variant
        self.first, self.found = first, list(first)
        self.in_best_mix: list[Candidate] = []
        self._leads: dict[tuple[Candidate, Candidate], int] = {}
        self._mix = dict.fromkeys(first, 1.0)
        self._once_in_mix = list(first)  # with the latest first

    @property
    def field(self) -> list[Opposition]:
        """Whom games are now played against."""
        party, variant = self._party, self._variant
        return [Opposition(it.entrant, party, share, variant) for it, share in self._mix.items()]

    def forget_results(self) -> None:
        """Have the next `add` play every match anew."""
        self._leads.clear()

    def add(self, champions: Sequence[Candidate], games: int, most: int = MOST_CONTENDERS) -> None:
        """Find the best mix of the `champions` and those that count so far, in so many `games`.

        The `most` of them take part.
        """
        rivals = list(self._mix)
        contenders = [*champions[:MOST_NEW_RIVALS], *rivals, *self._once_in_mix]
        contenders = list(dict.fromkeys(contenders))[:most]
        self.found = list(dict.fromkeys([*self.found, *champions]))
        pairs = [pair for pair in combinations(contenders, 2) if pair not in self._leads]
        deals = games // max(2 * len(pairs) * self._trials.games_a_deal(self._party), 1)
        if not deals:
            return
        self._meet(pairs, deals)
        leads = [[self._leads.get((a, b), 0) for b in contenders] for a in contenders]
        shares = dict(zip(contenders, best_mix(leads), strict=True))
        self.in_best_mix = _largest_first(shares)
        self._once_in_mix = [*dict.fromkeys([*self.in_best_mix, *rivals, *self._once_in_mix])]
        # Those that are beaten keep a share. Otherwise the search could go in circles, or end with
        # a plan that beats only the best and loses to plainer ones.
        mix = {it: shares[it] + BEATEN_SHARE * (it in rivals or it in champions) for it in shares}
        self._mix = {it: mix[it] for it in _largest_first(mix)[: max(MOST_RIVALS, len(self.first))]}

    def _meet(self, pairs: Sequence[tuple[Candidate, Candidate]], deals: int) -> None:
        first, second = self._trials.new_deals(deals), self._trials.new_deals(deals)
        if self._trials.games_a_deal(self._party) != 2:  # else the two ways are the same games
            second = first
        trials = [
            Trial(one.entrant, other.entrant, own_deals, self._party, self._variant)
            for a, b in pairs
            for one, other, own_deals in ((a, b, first), (b, a, second))
        ]
        tallies = self._trials.play(trials)
        for (a, b), of_a, of_b in zip(pairs, tallies[::2], tallies[1::2], strict=True):
            lead = (of_a.fitness - of_b.fitness) // of_a.games
            self._leads[a, b], self._leads[b, a] = lead, -lead


def _largest_first(shares: dict[Candidate, float]) -> list[Candidate]:
    return sorted(filter(shares.__getitem__, shares), key=lambda each: -shares[each])
