"""Trying edits to the cards that are out of line, and revising them by what they really do."""

from simkit.analysis.cards import cards_of
from simkit.engine.game import CARDS
from simkit.plan.model import Plan
from simkit.plan.planner import with_variants
from simkit.plan.rounds import Measure
from simkit.studies.cells import Change, with_changes
from simkit.studies.opinions import with_opinions
from simkit.studies.study import Search
from simkit.studies.surrogate import Surrogate
from simkit.studies.targeting import Targeting

EDITED = "edited"
TRIALS = 3
# How often each edited card comes up in a trial: at the most, and for it to be worth playing.
MOST_SEEN, FEWEST_SEEN = 2500, 80
GAMES_PER_PEER = 20


def games_for_curve(plan: Plan) -> int:
    """Return the fewest games of `plan` that show the price curve at each of its parties."""
    return len(plan.parties) * GAMES_PER_PEER * len(plan.base.sheets.get(CARDS, ()))


class EditTrials:
    """Makes the plans in which edited cards are dealt or forced most.

    Args:
        plan: The game, rules, bots and parties.
        targeting: What ordinary games of it have shown.
        measure: Which effect the cards are judged by.
        threshold: The excess beyond which a card is strong or weak.
    """

    def __init__(
        self, plan: Plan, targeting: Targeting, measure: Measure, threshold: float
    ) -> None:
        self._plan = plan.but(rounds=[], judging=None, log="games", topics=["cards"])
        self._targeting = targeting
        self._measure = measure
        self._threshold = threshold

    def games_for(self, changes: list[Change], times: int) -> int:
        """Return the games in which each card of `changes` comes up so many `times` a party."""
        cards = {change.row for change in changes}
        return len(self._plan.parties) * self._targeting.games_for(self._measure, cards, times)

    def fewest_games(self, changes: list[Change]) -> int:
        """Return the games below which a trial of `changes` would tell too little."""
        return max(self.games_for(changes, FEWEST_SEEN), games_for_curve(self._plan))

    def plan(self, changes: list[Change], games: int) -> Plan:
        """Return a plan of about so many `games` whose one variant has the `changes`."""
        both = with_variants(self._plan, {EDITED: with_changes(self._plan.base, CARDS, changes)})
        edited = with_opinions(both.but(variants=both.variants[1:]))
        cards = {change.row: 1.0 for change in changes}
        return edited.with_rounds(self._targeting.round(edited, self._measure, cards, games))

    def search(self, surrogate: Surrogate, games: int) -> Search[tuple[list[Change], int]]:
        """Revise the edits of `surrogate` in at most so many `games`, as a `Study.search`.

        Returns:
            The best edits, and the number of games that were played.
        """
        played = 0
        tried: list[list[Change]] = []
        for trials_left in range(TRIALS, 0, -1):
            changes = surrogate.changes()
            if not changes or tried[-1:] == [changes]:
                break
            size = min((games - played) // trials_left, self.games_for(changes, MOST_SEEN))
            if size < self.fewest_games(changes):
                continue  # fewer trials may be large enough
            run = yield self.plan(changes, size)
            played += run.games_done
            tried.append(changes)
            surrogate.learn(cards_of(run, self._threshold, in_full=False).cards)
        return surrogate.changes(), played
