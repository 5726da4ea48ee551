"""Playing the games of a search, of which only the totals are kept."""

import json
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from functools import partial
from math import ceil, inf, sqrt
from typing import IO, NamedTuple, TypeVar

from simkit.bots.scales import Scales
from simkit.bots.search import DECLARED_WIN_WEIGHT
from simkit.bots.specs import BotSpec
from simkit.bots.time_limit import run_with_time_limits
from simkit.engine.game import Game
from simkit.engine.log import Log
from simkit.engine.outcomes import as_share, mean_score
from simkit.engine.party import Party
from simkit.engine.simulator import Simulator
from simkit.engine.state import State
from simkit.engine.view import Bot
from simkit.errors import Fault, Notice, notify
from simkit.files.writing import explain_os_errors
from simkit.kit.game import with_seats
from simkit.kit.opening import SideDeck
from simkit.plan.experiment import MOST_GAMES
from simkit.plan.model import Plan
from simkit.plan.outcome import Outcome
from simkit.runner.code_versions import code_versions
from simkit.runner.job import Job, worker_for
from simkit.runner.local_workers import Workers
from simkit.runner.study import Study, as_asked, digest, on_trial_deals
from simkit.runner.worker import Worker
from simkit.users_code.loading import describe_error

T = TypeVar("T")

UNIT = 1000  # totals are whole thousandths, so that they add up alike however the games are split
WIN_WEIGHT = 0.5  # the part of the fitness that comes from wins, and not from the lead
CAPPED_WEIGHT = 0.5  # a lead counts for less in a game that never ends
TASKS_A_WORKER = 3
MOST_TASK_SECONDS = 1.0
SECONDS_TO_TIME, MOST_SHARE_TO_TIME = 0.1, 0.3
SECONDS_OF_SPEED = 2.0  # the speed is that of about so many of the last seconds


class Entrant(NamedTuple):
    """A `bot`, and the side and `deck` that it plays if those are not left to the game."""

    bot: BotSpec
    deck: SideDeck | None = None


class Trial(NamedTuple):
    """Some `deals` of a `variant`, each played with the `entrant` in every place of the `party`.

    Copies of the `rival` take the other places. A game is capped at the `most_steps`, if any.
    """

    entrant: Entrant
    rival: Entrant
    deals: range
    party: Party
    variant: int = 0
    most_steps: int | None = None


class Tally(NamedTuple):
    """The totals of an entrant's games, in units of 1 / `UNIT`.

    Attributes:
        games: The number of games.
        fitness: Its share of the win blended with its lead, which is less noisy than wins alone.
        payoff: Its share of the win or, where that is the goal, its score.
        squares: The squares of the payoffs.
    """

    games: int = 0
    fitness: int = 0
    payoff: int = 0
    squares: int = 0

    def plus(self, other: "Tally") -> "Tally":
        """Return the totals of these games and the `other` ones."""
        return Tally(*(own + theirs for own, theirs in zip(self, other, strict=True)))

    @property
    def mean_fitness(self) -> float:
        """The fitness of the average game, which is a half among equals."""
        return self.fitness / UNIT / max(self.games, 1)

    @property
    def mean(self) -> float:
        """The payoff of the average game."""
        return self.payoff / UNIT / max(self.games, 1)

    @property
    def error(self) -> float:
        """The standard error of `mean`. It allows for one more game that is a whole unit off."""
        spread = self.squares / UNIT**2 - self.games * self.mean**2
        return sqrt(max(spread, 0) + 1) / max(self.games, 1)


def endings_of(
    worker: Worker, trial: Trial, watch: Callable[[Bot], Bot] = lambda bot: bot
) -> Iterator[tuple[State, int, int]]:
    """Have `worker` play `trial`, and yield each game's last state, entrant's seat and steps.

    The entrant's bot is passed through `watch`.
    """
    game, outcome = worker.game(trial.variant, trial.party), worker.plan.outcome(*trial.party)
    own, rival = watch(trial.entrant.bot.make(game)), trial.rival.bot.make(game)
    side_of_seat = outcome.teams or range(outcome.players)
    log = Log(full=False)
    for own_side in range(outcome.sides):
        is_own = [side == own_side for side in side_of_seat]
        decks = [(trial.entrant if each else trial.rival).deck for each in is_own]
        seated = with_seats(game, list(filter(None, decks))) if all(decks) else game
        bots = [own if each else rival for each in is_own]
        simulator = Simulator(capped_at(trial.most_steps, seated), bots, [], only_results=True)
        for deal in trial.deals:
            log.clear()
            yield simulator.play(worker.plan.seed, deal, deal, log), is_own.index(True), log.step


def capped_at(most_steps: int | None, game: Game) -> Game:
    """Return a copy of `game` that is stopped after the `most_steps`, if it would go on longer."""
    capped = copy(game)
    vars(capped)["max_steps"] = min(most_steps or game.max_steps, game.max_steps)
    return capped


def _tally(scales: Scales, worker: Worker, trial: Trial) -> Tally:
    outcome = worker.plan.outcome(*trial.party)
    games = fitness = payoffs = squares = 0
    for end, seat, _ in endings_of(worker, trial):
        payoff, merit = _payoff_and_fitness(end, seat, outcome, scales)
        whole = round(UNIT * payoff)
        games += 1
        fitness += round(UNIT * merit)
        payoffs += whole
        squares += whole * whole
    return Tally(games, fitness, payoffs, squares)


def _payoff_and_fitness(
    end: State, seat: int, outcome: Outcome, scales: Scales
) -> tuple[float, float]:
    if outcome.for_score:
        score = mean_score(end) if outcome.cooperative else float(end.score(seat))
        return score, 0.5 + 0.5 * (score - scales.score) / scales.margin
    wins = outcome.win_share(end, seat)
    points = mean_score(end) - scales.score if outcome.cooperative else float(end.lead(seat))
    weight = DECLARED_WIN_WEIGHT if scales.declares_winners else WIN_WEIGHT
    fitness = weight * wins + (1 - weight) * as_share(points / scales.margin)
    return wins, CAPPED_WEIGHT * fitness if end.capped else fitness


def _do_task(
    work: Callable[[Worker, Trial], T], seconds_to_come: float, job: Job, trials: list[Trial]
) -> list[T]:
    with worker_for(job) as worker:

        def play() -> list[T]:
            return [work(worker, trial) for trial in trials]

        if not job.has_users_code:
            return play()
        try:
            worker.game(trials[0].variant, trials[0].party)  # only a game that exists is compiled
            return worker.compiled_rules.play(partial(run_with_time_limits, play), seconds_to_come)
        except Exception as error:
            problem = error if isinstance(error, Fault) else f"the game {describe_error(error)}"
            raise Fault(
                f"{problem}. That was a trial game: the same command reproduces it."
            ) from None


class Trials:
    """Plays the trials of one search, and keeps to its part of a study's budget.

    A search is decided by the totals that it is given, and by the clock. Both are written to a
    journal, so a search that is started again goes the same way without playing. `open_trials`
    makes one.

    Attributes:
        plan: The game, variants and parties, with a seed that no user can give.
        games: The games so far.
        scales: What is usual in the game, for the fitness.
        most_steps: Where games are capped, if sooner than the game does. Two strategies that
            both wait for ever would otherwise take up most of the time.
    """

    def __init__(
        self, plan: Plan, study: Study, scales: Scales, workers: Workers, journal: IO[bytes]
    ) -> None:
        self.plan = on_trial_deals(plan, 0)
        self.scales = scales
        self.games = 0
        self.most_steps: int | None = None
        self._study, self._workers, self._journal = study, workers, journal
        self._job = Job.from_plan(self.plan)
        self._deals = 0
        # As they were after the last batch. The clock is not read again, as a replay cannot.
        self._seconds = self._began = 0.0
        self._speed = inf
        self._timed = (0.0, 0.0)

    def new_deals(self, count: int) -> range:
        """Return the numbers of `count` deals that no trial has had."""
        self._deals += count
        return range(self._deals - count + 1, self._deals + 1)

    def games_until(self, share: float) -> int:
        """Return how many games can be played until this `share` of the budget is used."""
        budget = self._study.budget
        by_count = share * budget.games - self.games if budget.games else inf
        seconds = self._began + share * (budget.seconds - self._began) - self._seconds
        return max(int(min(by_count, seconds * self._speed if seconds > 0 else 0, MOST_GAMES)), 0)

    def allowance(self, games: float) -> Callable[[], float]:
        """Return a function that says how many are left of so many `games` from now.

        On a budget of time, fewer are left if they turn out slower than the last ones.
        """
        end, deadline = self.games + games, self._seconds + games / self._speed
        if not self._study.budget.minutes or self._speed == inf:
            return lambda: end - self.games
        return lambda: min(end - self.games, (deadline - self._seconds) * self._speed)

    def games_a_deal(self, party: Party) -> int:
        """Return how often a trial plays each deal with `party`."""
        return self.plan.outcome(*party).sides

    def play(self, trials: Sequence[Trial]) -> list[Tally]:
        """Return the totals of each of `trials`."""
        began, games = time.monotonic(), self._games_in(trials)
        tallies = self._recall(trials)
        if tallies is None:
            pieces = list(self._cut(trials))
            tallies = [Tally()] * len(trials)
            results = self._map(partial(_tally, self.scales), [piece for _, piece in pieces])
            for (number, _), tally in zip(pieces, results, strict=True):
                tallies[number] = tallies[number].plus(tally)
            self._time(games, time.monotonic() - began)
            self._note(trials, tallies)
        self._count(games)
        return tallies

    def time_games(self, entrant: Entrant, rival: Entrant, party: Party) -> None:
        """If the budget is one of time, find out how fast `entrant` plays `rival` at a `party`."""
        if not self._study.budget.minutes:
            return
        # The first games also start the workers, so each batch is timed by itself.
        least = min(SECONDS_TO_TIME, self._study.budget.seconds / 200)
        deals, speeds = 1, list[float]()
        while self._seconds < MOST_SHARE_TO_TIME * self._study.budget.seconds:
            before, self._timed = self._seconds, (0.0, 0.0)
            self.play([Trial(entrant, rival, self.new_deals(deals), party)])
            speeds.append(self._speed)
            is_steady = len(speeds) > 2 and speeds[-1] < 1.5 * speeds[-2]
            if is_steady and self._seconds - before > least:
                break
            deals *= 3
        self._began = self._seconds

    def watch(self, work: Callable[[Worker, Trial], T], trials: Sequence[Trial]) -> list[T]:
        """Return `work(worker, trial)` for each of `trials`, which it is to play."""
        results = self._map(work, trials)
        if self._recall(trials) is None:
            self._note(trials, [])
        self._count(self._games_in(trials))
        return results

    def _games_in(self, trials: Sequence[Trial]) -> int:
        return sum(len(trial.deals) * self.games_a_deal(trial.party) for trial in trials)

    def _deals_a_task(self, trials: Sequence[Trial]) -> int:
        deals = sum(len(trial.deals) for trial in trials)
        in_time = MOST_TASK_SECONDS * max(self._speed, 100) / self._workers.size
        return max(ceil(min(deals / (TASKS_A_WORKER * self._workers.size), in_time)), 1)

    def _cut(self, trials: Sequence[Trial]) -> Iterator[tuple[int, Trial]]:
        size = self._deals_a_task(trials)
        for number, trial in enumerate(trials):
            for start in range(0, len(trial.deals), size):
                yield number, trial._replace(deals=trial.deals[start : start + size])

    def _map(self, work: Callable[[Worker, Trial], T], trials: Sequence[Trial]) -> list[T]:
        size, tasks, deals = self._deals_a_task(trials), list[list[Trial]](), inf
        for trial in trials:
            if deals >= size:
                tasks.append([])
                deals = 0
            tasks[-1].append(trial._replace(most_steps=self.most_steps))
            deals += len(trial.deals)
        seconds_to_come = self.games_until(1) / self._speed * self._workers.size
        results = self._workers.map(partial(_do_task, work, seconds_to_come), self._job, tasks)
        return [each for task in results for each in task]

    def _count(self, games: int) -> None:
        self.games += games
        self._study.count(games)

    def _recall(self, trials: Sequence[Trial]) -> list[Tally] | None:
        """Return the next totals in the journal, unless it ends there or has other trials."""
        place = self._journal.tell()
        with suppress(ValueError):
            name, seconds, speed, tallies = json.loads(self._journal.readline())
            if name == _name_of(trials):
                self._seconds, self._speed = seconds, speed
                self._study.pick_up(0, max(seconds - self._study.seconds_spent, 0))
                return [Tally(*each) for each in tallies]
        self._journal.truncate(self._journal.seek(place))
        return None

    def _time(self, games: int, seconds: float) -> None:
        kept = SECONDS_OF_SPEED / (SECONDS_OF_SPEED + seconds)
        self._timed = (kept * self._timed[0] + games, kept * self._timed[1] + seconds)
        if games:
            self._speed = self._timed[0] / self._timed[1]

    def _note(self, trials: Sequence[Trial], tallies: list[Tally]) -> None:
        now = self._seconds = self._study.seconds_spent
        line = json.dumps([_name_of(trials), now, self._speed, tallies], separators=(",", ":"))
        with explain_os_errors(f"write {self._journal.name}"):
            self._journal.write(line.encode() + b"\n")
            self._journal.flush()


def _name_of(trials: Sequence[Trial]) -> str:
    return digest([(trial.deals, trial.variant) for trial in trials])


@contextmanager
def open_trials(plan: Plan, study: Study, scales: Scales, *question: object) -> Iterator[Trials]:
    """Open the `Trials` of `plan` within a `study`, in a game that has these `scales`.

    The `question` is whatever else decides the search, so that only the same one picks it up.
    """
    asked = digest(as_asked(plan), study.budget, question)
    path = study.trials_file(asked, ".jsonl")
    code = json.dumps(code_versions(plan)).encode() + b"\n"
    with explain_os_errors(f"write {path}"):
        path.parent.mkdir(parents=True, exist_ok=True)
        journal = path.open("a+b")
    with journal, study.settings.open_workers() as workers:
        journal.seek(0)
        if (begun_by := journal.readline()) != code:
            if begun_by:
                notify(
                    Notice, "The code has changed since an unfinished search, so this starts again."
                )
            journal.truncate(journal.seek(0))
            journal.write(code)
            journal.flush()
        else:
            notify(Notice, "Picking up an unfinished search, which had the same settings and code.")
        yield Trials(plan, study, scales, workers, journal)
