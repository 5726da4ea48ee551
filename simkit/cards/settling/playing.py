"""Playing round after round, each aimed at the cards still in doubt, until all are settled."""

import time
from collections.abc import Sequence
from dataclasses import replace
from math import inf

import polars as pl

from simkit.cards.findings import judge_cards
from simkit.cards.measures.effects import FEWEST_DEALS
from simkit.cards.settling.targeting import Targeting, whole_deals
from simkit.cards.verdicts.like_cards import with_opinions
from simkit.cards.verdicts.rows import is_out_of_line, width
from simkit.errors import BadInput
from simkit.plan.model import Plan
from simkit.plan.rounds import Judging, Measure, Round
from simkit.runner.local_workers import call_with_worker
from simkit.runner.resume import can_reuse
from simkit.runner.run import run_plan
from simkit.runner.settings import Progress, RunnerSettings
from simkit.runner.study import Budget
from simkit.runner.worker import Worker
from simkit.store.reader import StoredRun, find_judged_run, open_run
from simkit.store.writer import delete_run, extend_run

# The first round is of ordinary games, which show how the cards are used.
FIRST_SHARE, MOST_FIRST_GAMES = 0.2, 2000
GROWTH, LEAST_GROWTH = 0.4, 0.12  # each later round adds such a share of the games so far
SMALLEST_ROUND, LARGEST_ROUND = 0.1, 1.5  # the last round, as a multiple of the usual one
MOST_NEED = 3.0  # an interval of so many thresholds, or wider, needs the most games
SECONDS_TIMED = 0.25
# The shares of the budget that are kept for edits, each in turn while no card is out of line.
EDITS_SHARES, MOST_SPARE_GAMES = (0.4, 0.2, 0.0), 150_000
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
        plan: The game, rules, bots and parties, with a `judging` that names the cards.
        threshold: The excess beyond which a card is strong or weak.
        budget: How much may be played.
        settings: Where and how to play the games.
        first_games: The ordinary games to begin with, if not the usual number.

    Attributes:
        plan: The plan as far as it has got.
        threshold: As above.
        run: The games so far.
        targeting: What the first round showed.
        speed: The games that are played in a second, going by the last round.
        deadline: The `time.monotonic` at which the budget ends.
        cut_short: Whether the time ran out before the cards were settled.
    """

    run: StoredRun

    def __init__(
        self,
        plan: Plan,
        threshold: float,
        budget: Budget,
        settings: RunnerSettings,
        first_games: int | None = None,
    ) -> None:
        assert plan.judging
        self.threshold, self._budget, self._settings = threshold, budget, settings
        self.deadline = time.monotonic() + 60 * (budget.minutes or inf)
        self.speed = games_a_second(plan, settings) if budget.minutes else inf
        self.cut_short = False
        plan = plan.but(log="actions", topics=plan.topics or ["cards"])
        if stored := self._find_stored(plan):
            self.plan = stored.plan.but(game_file=plan.game_file, bots=plan.bots)
            self._play(stored.run_id, stored.games_done)
        else:
            games = first_games or min(FIRST_SHARE * self._games_left(0), MOST_FIRST_GAMES)
            self.plan = with_opinions(plan).with_rounds(Round(games=whole_deals(plan, int(games))))
            self._play(None, 0)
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

    def choose_measure(self, wanted: Measure | None) -> Measure:
        """Return the run's measure, which is `wanted` or else the one that fits the game.

        Raises:
            BadInput: The game does not say enough for it. The run is then deleted.
        """
        try:
            measure = self.judging.measure or self.targeting.choose_measure(wanted)
        except BadInput:
            delete_run(self.run.path, self.run.run_id)
            raise
        self.record(self.judging.but(measure=measure))
        return measure

    def settle(self, measure: Measure, spare: float = 0, share: float = 1.0) -> pl.DataFrame:
        """Play rounds until the cards are settled or the budget ends, and return the verdicts.

        Args:
            measure: Which effect to judge by.
            spare: The share of the budget that is not to be used, up to `MOST_SPARE_GAMES`.
            share: The most to play, as a share of all the rest.
        """
        most_spare = MOST_SPARE_GAMES * len(self.plan.parties)
        most = (self._budget.games or inf) - min(spare * (self._budget.games or 0), most_spare)
        most = self.plan.games + share * (most - self.plan.games)
        spare_seconds = min(spare * 60 * (self._budget.minutes or 0), most_spare / self.speed)
        self.cut_short = False
        if share < 1:
            spare_seconds += (1 - share) * (self.deadline - spare_seconds - time.monotonic())
        while True:
            verdicts = judge_cards(
                self.targeting.evidence(self.run, measure), self.threshold, in_full=False
            )["cards"]
            doubtful = _in_doubt(verdicts, self.judging.cards, self.targeting.dealt_per_game)
            if not doubtful:
                return verdicts
            done, in_time = self.plan.games, self._games_in_time(spare_seconds)
            left = min(most - done, in_time)
            games = _round_size(self.plan, left)
            next_round = self.targeting.round(self.plan, measure, doubtful, games)
            if not games or next_round.games > left:
                self.cut_short = in_time < most - done
                return verdicts
            self._extend(self.plan.with_rounds(*self.plan.rounds, next_round))
            self._play(self.run.run_id, done)

    def settle_for_edits(self, names: Sequence[str]) -> pl.DataFrame:
        """As `settle`, but keep a part of the budget if any card in `names` needs an edit."""
        for spare in EDITS_SHARES:
            verdicts = self.settle(self.measure, spare)
            if len(verdicts.filter(is_out_of_line(), pl.col("card").is_in(names))):
                break
        return verdicts

    def record(self, judging: Judging) -> None:
        """Store `judging` with the run."""
        self._extend(self.plan.but(judging=judging))
        self.run = replace(self.run, plan=self.plan)

    def _extend(self, plan: Plan) -> None:
        extend_run(self.run.path, self.run.run_id, self.plan, plan)
        self.plan = plan

    def _find_stored(self, plan: Plan) -> StoredRun | None:
        assert plan.judging
        stored = find_judged_run(self._settings.db, plan.judging.question)
        if stored and can_reuse(stored, stored.plan.but(game_file=plan.game_file, bots=plan.bots)):
            return stored
        return None

    def _play(self, run_id: int | None, done: int) -> None:
        began = time.monotonic()
        at_most = int(max(done + self._games_left(done), self.plan.games))

        def progress(now: Progress) -> None:
            if done < self.plan.games:
                self._settings.progress(now._replace(planned=at_most))

        run_id = run_plan(self.plan, replace(self._settings, progress=progress), run_id=run_id)
        self.run = open_run(self._settings.db, run_id)
        if done and self.plan.games > done:
            self.speed = (self.plan.games - done) / (time.monotonic() - began)

    def _games_in_time(self, spare_seconds: float = 0) -> float:
        if not self._budget.minutes:
            return inf
        return max(self.deadline - spare_seconds - time.monotonic(), 0) * self.speed

    def _games_left(self, done: int) -> float:
        return min((self._budget.games or inf) - done, self._games_in_time())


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
