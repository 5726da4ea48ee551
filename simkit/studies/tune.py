"""Tuning a script's weights against a field."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, sqrt

import numpy as np
import polars as pl
from joblib import delayed

from simkit.analysis.dealt_effect import Floats
from simkit.analysis.intervals import shares, side_by_side
from simkit.bots.explain import term_value
from simkit.bots.gauge import Gauge, gauge
from simkit.bots.roster import BotSpec, ScriptSpec
from simkit.bots.script import TIMES, Script
from simkit.bots.scripted import ScriptedBot
from simkit.config.plan import LineUp, Plan
from simkit.engine.chance import deal_chance
from simkit.engine.view import View
from simkit.errors import BadInput, choose
from simkit.games import find_game
from simkit.store.reader import open_run
from simkit.studies.optimise import POPULATION, maximise
from simkit.tournament.runner import Venue, run_plan
from simkit.tournament.trials import overhear, worth

BEFORE, AFTER = "before tuning", "after tuning"
SURVEY_GAMES = 12
GAPS_A_STEP = 1.0
DIGITS = 3


@dataclass(frozen=True)
class Gain:
    """Win shares against the field, on the same deals."""

    run_id: int
    players: int
    level: str | None
    games: int
    before: float
    after: float
    gain: float
    low: float
    high: float


def against(plan: Plan, bots: dict[str, BotSpec], games: int) -> Plan:
    """A plan in which each of some bots takes one seat against each bot of another plan."""
    parties = dict.fromkeys(line_up.party for line_up in plan.line_ups)
    line_ups = [
        LineUp(bots=(name, *[rival] * (party.players - 1)), level=party.level)
        for party in parties
        for rival in plan.bots
        for name in bots
    ]
    return plan.but(bots=bots | plan.bots, line_ups=list(dict.fromkeys(line_ups)), games=games)


def tune(script: Script, field: Plan, games: int, venue: Venue, only: Sequence[str] = ()) -> Script:
    """The script with better weights, found in about so many games against the field's bots.

    With `only`, just the weights that name one of those features can change.
    """
    features = {choose("feature", name, find_game(field.game).features.names()) for name in only}
    terms = [term for term in script.weights if not only or features & set(term.split(TIMES))]
    if not terms:
        raise BadInput("the script has no such [weights] to tune. List each one, even at 0.")
    generations = max(1, round(sqrt(games) / 15))
    each = ceil(games / generations / POPULATION)
    game = field.set_up(0, field.line_ups[0].party)
    scales = gauge(game, ScriptedBot(script, game.features))

    def weighted(weights: Floats) -> Script:
        rounded = [float(f"{weight:.{DIGITS}g}") for weight in weights]
        return script.but(weights=script.weights | dict(zip(terms, rounded, strict=True)))

    def judge(candidates: Sequence[Floats], generation: int) -> list[float]:
        # A generation shares its deals, so luck cancels out, and no deal is ever met again.
        trial = _on_trial_deals(field, generation + 1)
        plans = [against(trial, {AFTER: ScriptSpec(script=weighted(c))}, each) for c in candidates]
        with venue.workers() as parallel:
            worths = list(parallel(delayed(worth)(plan, AFTER, scales.margin) for plan in plans))
        venue.progress((generation + 1) * POPULATION * each, generations * POPULATION * each)
        return worths

    venue.progress(0, games)
    start = np.array([script.weights[term] for term in terms])
    steps = _steps(script, terms, _on_trial_deals(field, 0), scales)
    return weighted(maximise(start, steps, judge, generations, field.seed))


def measure_gain(old: Script, new: Script, field: Plan, games: int, venue: Venue) -> list[Gain]:
    """For each party, on the deals of the plan's own seed, which tuning never sees."""
    bots: dict[str, BotSpec] = {BEFORE: ScriptSpec(script=old), AFTER: ScriptSpec(script=new)}
    run = open_run(venue.db, run_plan(against(field, bots, games), venue))
    share, party = pl.col("win_share"), ["players", "level"]
    deals = (
        run.results.group_by(*party, "deal")
        .agg(
            before=share.filter(pl.col("bot") == BEFORE).mean(),
            after=share.filter(pl.col("bot") == AFTER).mean(),
            games=pl.col("game_no").n_unique(),
        )
        # A gain lies from -1 to 1. As a share, it gets an interval that does too.
        .with_columns(win_share=(1 + pl.col("after") - pl.col("before")) / 2, game_no="deal")
    )
    totals = deals.group_by(party).agg(pl.sum("games"), pl.mean("before", "after"))
    gains = shares(deals, party).select(
        *party, pl.col("low", "high") * 2 - 1, gain=pl.col("win_share") * 2 - 1
    )
    return [Gain(run.run_id, **row) for row in side_by_side(party, gains, totals).to_dicts()]


def _on_trial_deals(plan: Plan, number: int) -> Plan:
    """Seeds from 2**62 up, which no user can give."""
    seed = 1 << 62 | deal_chance(plan.seed, number).word() >> 2
    return plan.but(seed=seed, log="games")


def _steps(script: Script, terms: list[str], field: Plan, scales: Gauge) -> Floats:
    """For each weight, about the change that begins to turn the script's decisions."""
    spreads: list[Floats] = []

    def listen(view: View, seconds: float) -> None:
        features = [view.features(action) for action in view.actions]
        values = [[term_value(term, each) for term in terms] for each in features]
        spreads.append(np.ptp(values, axis=0))

    overhear(against(field, {BEFORE: ScriptSpec(script=script)}, SURVEY_GAMES), BEFORE, listen)
    spread = np.array(spreads).reshape(-1, len(terms))
    varies = (spread > 0).sum(axis=0)
    usual = np.where(varies, spread.sum(axis=0) / np.maximum(varies, 1), 1.0)
    # A weight that seldom comes into play can move further before the bot's play suffers.
    rarity = np.sqrt(len(spread) / np.maximum(varies, len(spread) / 10))
    at_once = sqrt(max(varies.sum() / max(len(spread), 1), 1))
    steps: Floats = GAPS_A_STEP * scales.gap * rarity / usual / at_once
    return steps
