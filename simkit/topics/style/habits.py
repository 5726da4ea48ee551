"""What two bots do in each phase of a game. It is description, and does not show what is better."""

import numpy as np
import polars as pl

from simkit.stats.intervals import UNSEEN_DEALS, Z, left_join, means
from simkit.stats.significance import OUT_OF_LINE, significance_verdicts
from simkit.store.reader import StoredRun
from simkit.topics.style.pair import Pair, phase

HABIT = ("figure", "phase", "action", "card")
# A difference is large if it is this much of all actions, or of the copies that were offered,
LEAST_DIFFERENCE = {"action": 0.03, "action_with_card": 0.02, "taken": 0.15}
# and one bot's share is this many times the other's.
LEAST_RATIO = 1.2
LEAST_SHARE = 0.005  # an action that is rarer than this is left out
IN_GAMES = "game_no IN (SELECT unnest($games))"


def habits(run: StoredRun, pair: Pair) -> pl.DataFrame:
    """Compare what the two bots of `pair` do in each phase.

    Returns:
        A row for each phase and `figure`, which is an `action` or an `action_with_card` as a share
        of the bot's actions, or a card that is `taken` as a share of the copies offered. It has the
        `stronger_share`, the `weaker_share`, their `difference` with its interval, and whether that
        is `notable`: both sure and large.
    """
    seats = pair.seats.select("game_no", "seat", "deal", "bot", "usual_turns")
    games = seats["game_no"].unique().to_list()
    actions = run.query(
        f"SELECT game_no, seat, step, turn, action, card FROM actions WHERE {IN_GAMES}", games=games
    )
    events = run.query(
        f"""SELECT game_no, seat, step, card, event FROM card_events
        WHERE event IN ('offered', 'taken') AND {IN_GAMES}""",
        games=games,
    ).join(actions.select("game_no", "step", "turn"), ["game_no", "step"])
    actions, events = (
        rows.join(seats, ["game_no", "seat"]).with_columns(phase=phase(pl.col("turn")))
        for rows in (actions, events)
    )
    if main_actions := run.plan.declared.main_actions:
        actions = actions.filter(pl.col("action").is_in(main_actions))
    # An action that always has the same card would be named twice.
    cards = actions.group_by("action").agg(pl.col("card").drop_nulls().n_unique())
    with_choice = cards.filter(pl.col("card") > 1)["action"].to_list()
    counts = [
        _action_counts(actions.with_columns(card=pl.lit(None, pl.String)), "action"),
        _action_counts(actions, "action_with_card").filter(
            pl.col("action").is_in(with_choice), pl.col("card").is_not_null()
        ),
        _offer_counts(events),
    ]
    return _differences(pl.concat(counts, how="diagonal_relaxed"), pair)


def _action_counts(actions: pl.DataFrame, figure: str) -> pl.DataFrame:
    """Count the `times` of each action and card `out_of` all actions, by bot, deal and phase."""
    by = ["bot", "deal", "phase"]
    totals = actions.group_by(by).agg(out_of=pl.len())
    is_common = pl.len().over("phase", "action", "card") >= LEAST_SHARE * pl.len().over("phase")
    common = actions.filter(is_common).select("phase", "action", "card").unique()
    rows = totals.join(common, "phase")
    times = actions.group_by(*by, "action", "card").agg(times=pl.len())
    return left_join([*by, "action", "card"], rows, times).with_columns(
        pl.col("times").fill_null(0), figure=pl.lit(figure)
    )


def _offer_counts(events: pl.DataFrame) -> pl.DataFrame:
    """Count the `times` that a card was taken `out_of` its offers, in the phase of the offer."""
    is_offer = pl.col("event") == "offered"
    offer_phase = pl.when(is_offer).then("phase").forward_fill().over("game_no", "seat", "card")
    return (
        events.sort("step", "event")
        .with_columns(phase=offer_phase)
        .drop_nulls("phase")
        .group_by("bot", "deal", "phase", "card")
        .agg(out_of=is_offer.sum(), times=pl.min_horizontal((~is_offer).sum(), is_offer.sum()))
        .with_columns(figure=pl.lit("taken"))
    )


def _differences(counts: pl.DataFrame, pair: Pair) -> pl.DataFrame:
    """Estimate each bot's share, and the difference with an interval over the deals they share."""
    own = [*HABIT, "bot"]
    totals = counts.group_by(own).agg(
        share=pl.sum("times") / pl.sum("out_of"), chances=pl.sum("out_of")
    )
    sign = pl.when(bot=pair.stronger).then(1).otherwise(-1)
    # How far one deal moves the difference of the two ratios, by the delta method.
    pull = sign * (pl.col("times") - pl.col("share") * pl.col("out_of")) / pl.col("chances")
    counts = left_join(own, counts, totals).with_columns(pull=pull)
    by_deal = (
        counts.group_by(*HABIT, "deal")
        .agg(pl.sum("pull"))
        .with_columns(pl.col("pull") * pl.len().over(HABIT), game_no="deal")
    )
    levels = totals.group_by(HABIT).agg(
        stronger_share=pl.col("share").filter(bot=pair.stronger).first(),
        weaker_share=pl.col("share").filter(bot=pair.weaker).first(),
        # A bot that had few chances may never have varied, so allow for three that went otherwise.
        unseen=UNSEEN_DEALS / pl.min("chances"),
    )
    difference = pl.col("stronger_share") - pl.col("weaker_share")
    margin = (pl.col("pull_high") ** 2 + pl.col("unseen") ** 2).sqrt()
    rows = (
        left_join(HABIT, means(by_deal, HABIT, "pull"), levels)
        .drop_nulls(["stronger_share", "weaker_share"])
        .with_columns(difference=difference, margin=margin)
    )
    errors = rows["margin"].fill_null(np.inf).to_numpy() / Z
    verdicts = significance_verdicts(rows["difference"].to_numpy(), errors, 0)
    shares = ("stronger_share", "weaker_share")
    least = pl.col("figure").replace_strict(LEAST_DIFFERENCE, return_dtype=pl.Float64)
    return rows.select(
        *HABIT,
        *shares,
        "difference",
        difference_low=(pl.col("difference") - pl.col("margin")).clip(-1, 1).round(12),
        difference_high=(pl.col("difference") + pl.col("margin")).clip(-1, 1).round(12),
        notable=pl.Series([verdict in OUT_OF_LINE for verdict in verdicts], dtype=pl.Boolean)
        & (pl.col("difference").abs() >= least)
        & (pl.max_horizontal(shares) >= LEAST_RATIO * pl.min_horizontal(shares)),
    )
