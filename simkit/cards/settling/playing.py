"""Playing round after round, each aimed at the cards still in doubt, until all are settled."""

import time
from collections.abc import Sequence
from dataclasses import replace
from math import inf
from pathlib import Path

import polars as pl

from simkit.cards.findings import judge_cards
from simkit.cards.measures.effects import FEWEST_DEALS
from simkit.cards.settling.targeting import Targeting, whole_deals
from simkit.cards.verdicts.like_cards import with_opinions
from simkit.cards.verdicts.rows import width
from simkit.errors import BadInput
from simkit.plan.model import Plan
from simkit.plan.rounds import Judging, Measure, Round
from simkit.runner.local_workers import call_with_worker
from simkit.runner.resume import can_reuse
from simkit.runner.settings import RunnerSettings
from simkit.runner.study import Study
from simkit.runner.worker import Worker
from simkit.store.reader import StoredRun, find_run_with
from simkit.store.writer import delete_run, extend_run

# The first round is of ordinary games, which show how the cards are used.
FIRST_SHARE, MOST_FIRST_GAMES = 0.2, 2000
GROWTH, LEAST_GROWTH = 0.4, 0.12  # each later round adds such a share of the games so far
SMALLEST_ROUND, LARGEST_ROUND = 0.1, 1.5  # the last round, as a multiple of the usual one
MOST_NEED = 3.0  # an interval of so many thresholds, or wider, needs the most games
SECONDS_TIMED = 0.25
MOST_SPARE_GAMES = 150_000  # that are kept for edits, for each party
# The reasons for no verdict that leave a card a worth to measure, against an average card.
WITH_WORTH = ("no peers", "few peers", "far price", "unequal")


def games_a_second(plan: Plan, settings: RunnerSettings) -> float:
    """Return roughly how many games of `plan` the workers of `settings` play in a second."""
    with settings.open_workers() as workers:
        return workers.size * call_with_worker(plan.but(rounds=[], games=10**6), _time_games)


def _time_games(worker: Worker) -> float:
    worker.play(0, 1)  # the first game also makes the bots
    began, games = time.perf_counter(), 0
    while (seconds := time.perf_counter() - began) < SECONDS_TIMED:
        worker.play(games, 2 * games + 1)
        games = 2 * games + 1
    return games / seconds


class Settling:
    """One run that grows until its cards are settled. It picks up a stored one for its question.

    Args:
        plan: The game, rules, bots and parties.
        judging: The cards to settle, and the threshold.
        study: Where to play, and how much.
        first_games: The ordinary games to begin with, if not the usual number.

    Attributes:
        plan: The plan as far as it has got.
        study: As above.
        threshold: The excess beyond which a card is strong or weak.
        run: The games so far.
        targeting: What the first round showed.
        verdicts: The rows of the topic `cards`, once `settle` has returned.
    """

    verdicts: pl.DataFrame

    def __init__(self, plan: Plan, judging: Judging, study: Study, first_games: int | None) -> None:
        assert judging.threshold
        self.study, self.threshold = study, judging.threshold
        if study.budget.minutes:
            study.speed = games_a_second(plan, study.settings)
        if stored := _run_to_pick_up(plan, judging, study.settings.db):
            self.plan = stored.plan
            study.pick_up(stored.games_done)
        else:
            plan = plan.but(judging=judging, log="actions", topics=plan.topics or ["cards"])
            games = first_games or min(FIRST_SHARE * study.games_left(), MOST_FIRST_GAMES)
            self.plan = with_opinions(plan).with_rounds(Round(games=whole_deals(plan, int(games))))
        self.run = study.play_on(self.plan, stored)
        self.targeting = Targeting(self.run, self.plan)

    @property
    def judging(self) -> Judging:
        """What is asked, and what has been worked out so far."""
        assert self.plan.judging
        return self.plan.judging

    @property
    def measure(self) -> Measure:
        """The effect that the cards are judged by, once it has been chosen."""
        assert self.judging.measure
        return self.judging.measure

    def choose_measure(self, wanted: Measure | None) -> None:
        """Give the run the measure that is `wanted`, or else the one that fits the game.

        Raises:
            BadInput: The game does not say enough for it. The run is then deleted.
        """
        try:
            measure = self.judging.measure or self.targeting.choose_measure(wanted)
        except BadInput:
            delete_run(self.run.path, self.run.run_id)
            raise
        self.record(self.judging.but(measure=measure))

    def settle(self, measure: Measure, spare: float, share: float = 1.0) -> None:
        """Play rounds until the cards are settled or the budget ends.

        Args:
            measure: Which effect to judge by.
            spare: The share of the budget that is not to be used, up to `MOST_SPARE_GAMES`.
            share: The most to play, as a share of all the rest.
        """
        study, budget = self.study, self.study.budget
        most_spare = MOST_SPARE_GAMES * len(self.plan.parties)
        most = (budget.games or inf) - min(spare * (budget.games or 0), most_spare)
        most = self.plan.games + share * (most - self.plan.games)
        spare_seconds = 0.0
        if budget.minutes:
            spare_seconds = min(spare * budget.seconds, most_spare / study.speed)
            spare_seconds += (1 - share) * (study.seconds_left - spare_seconds)
        study.cut_short = False
        while doubtful := self._judge(measure):
            in_budget, in_time = most - self.plan.games, study.games_in_time(spare_seconds)
            left = min(in_budget, in_time)
            games = _round_size(self.plan, left)
            next_round = self.targeting.round(self.plan, measure, doubtful, games)
            if not games or next_round.games > left:
                study.cut_short = in_time < in_budget
                return
            self._extend(self.plan.with_rounds(*self.plan.rounds, next_round))
            self.run = study.play_on(self.plan, self.run)

    def record(self, judging: Judging) -> None:
        """Store `judging` with the run."""
        self._extend(self.plan.but(judging=judging))
        self.run = replace(self.run, plan=self.plan)

    def _judge(self, measure: Measure) -> dict[str, float]:
        """Set the `verdicts` by `measure`, and return the cards that are `_in_doubt`."""
        evidence = self.targeting.evidence(self.run, measure)
        self.verdicts = judge_cards(evidence, self.threshold, in_full=False)["cards"]
        return _in_doubt(self.verdicts, self.judging.cards, self.targeting.dealt_per_game)

    def _extend(self, plan: Plan) -> None:
        extend_run(self.run.path, self.run.run_id, self.plan, plan)
        self.plan = plan


def _run_to_pick_up(plan: Plan, judging: Judging, db: Path) -> StoredRun | None:
    """Return the run in `db` for the question of `judging`, with the code that `plan` names."""
    if not (stored := find_run_with(db, "judging.question", judging.question)):
        return None
    # Storing adds to the versions, and the search for edits would not know its own trials again.
    with_code = stored.plan.but(game_file=plan.game_file, bots=plan.bots, versions=plan.versions)
    return replace(stored, plan=with_code) if can_reuse(stored, with_code) else None


def _round_size(plan: Plan, left: float) -> int:
    """Return the games of the next round of `plan`, or 0 if those `left` are too few to matter."""
    usual = max(GROWTH * plan.games, min(plan.rounds[0].games, MOST_FIRST_GAMES))
    # Toward the end the rounds get smaller again, so that the last games are well aimed.
    usual = min(usual, max(left / 2, MOST_FIRST_GAMES, LEAST_GROWTH * plan.games))
    if left < SMALLEST_ROUND * usual and len(plan.rounds) > 1:
        return 0
    return int(left if left < LARGEST_ROUND * usual else usual)


def _in_doubt(verdicts: pl.DataFrame, names: Sequence[str], few: float) -> dict[str, float]:
    """Return those of `names` about which more games would tell most, each with its need of them.

    They are the unsettled ones. Once those are `few`, the ones on the line join them, as a few
    more games may give those a verdict.
    """
    reason = pl.col("no_verdict")
    is_measurable = reason.is_in(WITH_WORTH).fill_null(True)
    is_measurable &= reason.ne_missing("few peers") | (pl.col("measure") == "dealt")
    named = verdicts.filter(pl.col("card").is_in(names), is_measurable)
    verdict, threshold = pl.col("verdict"), pl.col("threshold")
    has_no_verdict = verdict.is_null() | (verdict == "unsure")
    # A card with no alternative has no width, however often it comes up.
    may_come_up = verdict.is_not_null() | (pl.col("deals_dealt") < 10 * FEWEST_DEALS)
    unsettled = named.filter(has_no_verdict, (width() > threshold).fill_null(may_come_up))
    is_near = pl.col("excess").abs() > threshold / 2
    on_the_line = named.filter(verdict == "unsure", "settled", is_near, width() > threshold / 3)
    doubtful = pl.concat([unsettled, on_the_line]) if len(unsettled) <= few else unsettled
    need = (width() / threshold).clip(1 / MOST_NEED, MOST_NEED).fill_null(MOST_NEED) ** 2
    return dict(doubtful.group_by("card").agg(need.max().round(3)).sort("card").rows())
