"""Tuning a script's weights against a field."""

import dataclasses
import sys
import warnings
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from importlib import import_module
from itertools import zip_longest
from math import sqrt
from pathlib import Path
from types import ModuleType

import numpy as np

from simkit.answers.result import Result, Section, Written
from simkit.bots.scales import Scales
from simkit.bots.script import TIMES, Script
from simkit.bots.specs import ScriptSpec
from simkit.discovery.finding import scales_of
from simkit.engine.party import Party
from simkit.engine.view import View
from simkit.errors import BadInput, resolve_name
from simkit.figures.outcomes import PARTY
from simkit.figures.overview import caveats
from simkit.figures.words import MOSTLY_UNDECIDED, percent, signed
from simkit.files.writing import free_path
from simkit.names import counted, join_names
from simkit.plan.bot_lookup import find_bot
from simkit.plan.model import Plan
from simkit.plan.planner import against_field
from simkit.plan.script_files import write_script
from simkit.runner.racing import Heat, Opposition, race
from simkit.runner.settings import RunnerSettings
from simkit.runner.study import Budget, Study, on_trial_deals, open_study
from simkit.runner.trial_games import measure_decisions
from simkit.runner.trials import Entrant, open_trials
from simkit.stats.intervals import Floats
from simkit.studies.gains import BEFORE, Gain, gain_plan, gains_in

SURVEY_GAMES = 12
GAPS_A_STEP = 1.0  # the first step, in the usual gaps between a script's two best actions
DIGITS = 3  # the significant digits of a tuned weight
SHORT = 0.9  # a search that had time for less than this share of its games was cut short
POPULATION = 32
FEWEST_GAMES_TO_DROP = 32  # for each candidate. With less, a race would drop them by luck.
AVERAGED_SHARE = 0.25  # the answer is the mean of this last share of the generations


@dataclass(frozen=True)
class Tuned:
    """The script that `tune` made, and what it gains.

    Attributes:
        plan: The game, rules and parties of the tuning. Its bots are the field of rivals.
        script: The script with its new weights.
        gains: What it gains over the old script at each party. A party is a player count, with the
            automata's level if it plays.
        cut_short: Whether the time budget ended any of the runs early.
    """

    plan: Plan = dataclasses.field(repr=False)
    script: Script
    gains: list[Gain]
    cut_short: bool


def run_tune(
    bot: str,
    field: Plan,
    only: Sequence[str],
    check_games: int,
    settings: RunnerSettings,
    minutes: float | None = None,
) -> Tuned:
    """Tune a script's weights, and measure the gain on fresh deals.

    Args:
        bot: The name or file of the script.
        field: A plan with the rivals as its bots, and about how many games to search with.
        only: The features whose weights may change. If none is named, all may.
        check_games: The number of games that measure the gain.
        settings: Where and how to play the games.
        minutes: A time budget, if there is one.

    Raises:
        BadInput: The bot is not a script or has no such weights, or a solo game was given a rival.
    """
    name, spec = find_bot(field.game_class, bot)
    if not isinstance(spec, ScriptSpec):
        raise BadInput(f"'{name}' is not a script, so it has no weights to tune.")
    has_rivals = any(field.outcome(*party).sides > 1 for party in field.parties)
    rivals = list(field.bots) if has_rivals else []
    if not rivals and list(field.bots.values()) != [spec]:
        if any(outcome.sides == 1 for outcome in field.outcomes):
            raise BadInput("the players all play together, so there is no rival. Leave out -b.")
        raise BadInput("a solo game has no seat for a rival. Leave out -b, or add --players 2.")
    rivals += dict.fromkeys(f"the {party.level} automata" for party in field.parties if party.level)
    with open_study(settings, Budget(field.games + check_games, minutes)) as study:
        script = _search_weights(spec.script, field, only, study)
        # These are the deals of the plan's own seed, which tuning never sees.
        match = gain_plan(spec, ScriptSpec(script=script), field, check_games)
        gains = gains_in(study.check(match))
    about = f"{name}, tuned against {', '.join(rivals) or 'the game'}."
    return Tuned(field, script.but(about=about), gains, study.cut_short)


def _import_cma() -> ModuleType:
    """Import cma without the packages that it can do without, which take over a second."""
    hidden = {"matplotlib", "scipy.stats"} - sys.modules.keys()
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        with warnings.catch_warnings(action="ignore"):
            return import_module("cma")
    finally:
        for name in hidden:
            del sys.modules[name]


class CmaEs:
    """The evolution strategy CMA-ES, which maximises a fitness that is measured with noise.

    Args:
        start: The numbers to start from.
        steps: For each number, about how far it can move before that matters.
        seed: The seed of the optimiser's random numbers.
    """

    def __init__(self, start: Floats, steps: Floats, seed: int) -> None:
        random = np.random.default_rng(seed)
        self._start = start
        self._steps = steps
        self._moves: list[Floats] = []
        self._means: list[Floats] = []
        # CMA-ES needs two dimensions or more, so it gets one that does nothing.
        self._strategy = _import_cma().CMAEvolutionStrategy(
            np.zeros(len(start) + 1),
            1.0,
            {
                "popsize": POPULATION,
                "CMA_diagonal": True,
                "CMA_mirrors": 1,
                "randn": lambda *shape: random.standard_normal(shape),
                "seed": np.nan,
                "verbose": -9,
            },
        )

    def candidates(self) -> list[Floats]:
        """Draw the next generation, and return the numbers of each of its candidates."""
        self._moves = self._strategy.ask()
        return [self._start + self._steps * move[:-1] for move in self._moves]

    def learn(self, fitnesses: Sequence[float]) -> None:
        """Learn from the `fitnesses` of the last `candidates`, in their order. Higher is better."""
        self._strategy.tell(self._moves, [-fitness for fitness in fitnesses])
        self._means.append(self._strategy.mean[:-1].copy())

    def best(self) -> Floats:
        """Return the mean of the last generations, as the best candidate is mostly the luckiest."""
        last = self._means[-max(1, round(AVERAGED_SHARE * len(self._means))) :]
        moved: Floats = np.mean(last, axis=0)
        return self._start + self._steps * moved


def _search_weights(script: Script, field: Plan, only: Sequence[str], study: Study) -> Script:
    """Return `script` with better weights against the bots of `field`, in its number of games."""
    features = {resolve_name("feature", name, field.game_class.features.names()) for name in only}
    terms = [term for term in script.weights if not only or features & set(term.split(TIMES))]
    if not terms:
        raise BadInput("the script has no such [weights] to tune. List each one, even at 0.")
    scales = scales_of(field, script)

    def weighted(weights: Floats) -> Script:
        rounded = [float(f"{weight:.{DIGITS}g}") for weight in weights]
        return script.but(weights=script.weights | dict(zip(terms, rounded, strict=True)))

    start = np.array([script.weights[term] for term in terms])
    steps = _initial_steps(script, terms, on_trial_deals(field, 0), scales)
    optimiser = CmaEs(start, steps, field.seed)
    rivals = [Entrant(spec) for spec in field.bots.values()]
    opposition = [Opposition(rival, party) for party in field.parties for rival in rivals]
    generations = max(1, round(sqrt(field.games) / 15))
    end = field.games / (study.budget.games or 1)
    with open_trials(field, study, scales, script, terms) as trials:
        trials.time_games(Entrant(ScriptSpec(script=script)), rivals[0], field.parties[0])
        for generation in range(1, generations + 1):
            games = trials.games_until(end * generation / generations)
            if generation > 1 and games < POPULATION:
                continue
            scripts = map(weighted, optimiser.candidates())
            heat = Heat([Entrant(ScriptSpec(script=each)) for each in scripts])
            keep = POPULATION // 4 if games >= FEWEST_GAMES_TO_DROP * POPULATION else POPULATION
            [ranking] = race(trials, [heat], opposition, games, keep)
            optimiser.learn([-ranking.index(number) for number in range(POPULATION)])
        study.cut_short |= trials.games < SHORT * field.games and bool(study.budget.minutes)
    return weighted(optimiser.best())


def _initial_steps(script: Script, terms: list[str], field: Plan, scales: Scales) -> Floats:
    """Estimate how far each weight must move before the script's decisions begin to change."""
    factors = [term.split(TIMES) for term in terms]
    names = sorted({name for each in factors for name in each})
    # A term with fewer factors than another is filled up with a last column of ones.
    places = ([names.index(name) for name in each] for each in factors)
    columns = np.array([*zip_longest(*places, fillvalue=-1)]).T

    def term_ranges(view: View, seconds: float) -> Floats:
        features = [view.features(action) for action in view.actions]
        table = np.array([[*(each[name] for name in names), 1.0] for each in features])
        return np.asarray(np.ptp(table[:, columns].prod(axis=2), axis=0))

    survey = against_field(field, {BEFORE: ScriptSpec(script=script)}, SURVEY_GAMES)
    ranges_by_decision = measure_decisions(survey, BEFORE, term_ranges)
    ranges = np.array(ranges_by_decision).reshape(-1, len(terms))
    times_varied = (ranges > 0).sum(axis=0)
    usual_range = np.where(times_varied, ranges.sum(axis=0) / np.maximum(times_varied, 1), 1.0)
    # A weight that seldom comes into play can move further before the bot's play suffers.
    rarity = np.sqrt(len(ranges) / np.maximum(times_varied, len(ranges) / 10))
    joint_scale = sqrt(max(times_varied.sum() / max(len(ranges), 1), 1))
    steps: Floats = GAPS_A_STEP * scales.gap * rarity / usual_range / joint_scale
    return steps


def result(tuned: Tuned, bot: str, out: Path | None) -> Result:
    """Return what the `tuned` script gains. It goes to `out`, or to a file named after `bot`."""

    def write_files() -> Written:
        without_settings = Path(bot).name.partition(":")[0]
        path = out or free_path(f"{Path(without_settings).stem}-tuned.toml")
        write_script(tuned.script, path)
        return Written([f"Wrote {path}."], {"script": path})

    gains = [asdict(gain) for gain in tuned.gains]
    first = {key: figure for key, figure in gains[0].items() if key not in PARTY}
    findings = [_describe_gain(gain, tuned.plan) for gain in tuned.gains]
    section = Section("", [*findings, *caveats(tuned.plan, tuned.cut_short)])
    return Result(first | {"parties": gains}, [section], write_files=write_files)


def _describe_gain(gain: Gain, plan: Plan) -> str:
    if gain.low > 0:
        verdict = "The new script is better."
    elif gain.high < 0:
        verdict = "The new script is worse: keep the old one, or tune with more --games."
    elif gain.inconclusive:
        verdict = "That cannot tell which script is better."
    else:
        verdict = "That does not show an improvement. More --games or --check-games may."
    if gain.inconclusive:
        verdict += f" {MOSTLY_UNDECIDED.capitalize()}."
    has_rivals = plan.outcome(gain.players, gain.level).sides > 1
    against = f", against {join_names(list(plan.bots))}" if has_rivals else ""
    if gain.in_points:
        figures = (
            f"scores {gain.after:z.2f} where the old one scores {gain.before:z.2f}: "
            f"{gain.gain:+z.2f} points (95% interval {gain.low:+z.2f} to {gain.high:+z.2f}"
        )
    else:
        figures = (
            f"wins {percent(gain.after)} where the old one wins {percent(gain.before)}: "
            f"{signed(gain.gain, 100)} in 100 (95% interval {signed(gain.low, 100)} to "
            f"{signed(gain.high, 100)}"
        )
    return (
        f"With {Party(gain.players, gain.level)}{against}, on fresh deals, it {figures}; "
        f"{counted(gain.games, 'game')} of run {gain.run_id}). {verdict}"
    )
