"""Measuring what a new bot gains over an old one, with each playing the same deals."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from simkit.bots.specs import BotSpec
from simkit.figures.endings import endings, with_draws
from simkit.figures.intervals import left_join, means, shares
from simkit.figures.outcomes import PARTY, where
from simkit.plan.model import Plan
from simkit.plan.planner import against_field
from simkit.store.reader import StoredRun

BEFORE, AFTER = "before tuning", "after tuning"


@dataclass(frozen=True)
class Gain:
    """What a new bot gains over an old one at one party, against a field on the same deals.

    Attributes:
        run_id: The id of the run that measured it.
        players: The player count.
        level: The automata's level, or None if it did not play.
        games: The number of games, of the old bot and the new one together.
        before: The old bot's win share, from 0 to 1.
        after: The new bot's win share.
        gain: `after` minus `before`.
        low: The low end of the gain's 95% interval.
        high: The high end of that interval.
        inconclusive: Whether three quarters or more of the games were drawn or capped.
        in_points: Whether the goal is the score, so that the figures are mean scores.
    """

    run_id: int
    players: int
    level: str | None
    games: int
    before: float
    after: float
    gain: float
    low: float
    high: float
    inconclusive: bool = False
    in_points: bool = False


def gain_plan(old: BotSpec, new: BotSpec, field: Plan, games: int) -> Plan:
    """Return a plan of so many `games`, in which the `old` and the `new` bot meet a `field`."""
    return against_field(field, {BEFORE: old, AFTER: new}, games)


def gains_in(run: StoredRun) -> list[Gain]:
    """Return the gain at each party of a `run` of a `gain_plan`."""
    share = pl.when(where(run.results, "for_score")).then("score").otherwise("win_share")
    deals = (
        run.results.with_columns(payoff=share)
        .group_by(*PARTY, "deal")
        .agg(
            before=pl.col("payoff").filter(pl.col("bot") == BEFORE).mean(),
            after=pl.col("payoff").filter(pl.col("bot") == AFTER).mean(),
            games=pl.col("game_no").n_unique(),
        )
        # A gain lies from -1 to 1. As a share, it gets an interval that does too.
        .with_columns(win_share=(1 + pl.col("after") - pl.col("before")) / 2, game_no="deal")
    )
    totals = deals.group_by(PARTY).agg(pl.sum("games"), pl.mean("before", "after"))
    gains = shares(deals, PARTY).select(
        *PARTY, pl.col("low", "high") * 2 - 1, gain=pl.col("win_share") * 2 - 1
    )
    ended = endings(with_draws(run.results), PARTY).select(*PARTY, "inconclusive")
    in_points = means(deals.with_columns(gain=pl.col("after") - pl.col("before")), PARTY, "gain")
    found = []
    for row in left_join(PARTY, gains, totals, ended, in_points.drop("gain")).to_dicts():
        low, high = row.pop("gain_low"), row.pop("gain_high")
        if run.plan.outcome(row["players"], row["level"]).for_score:
            if low is None:  # one deal, whose gain could be any that the scores allow
                high = float(np.ptp(run.results["score"].to_numpy()))
                low = -high
            row |= {"low": low, "high": high, "in_points": True}
        found.append(Gain(run.run_id, **row))
    return found
