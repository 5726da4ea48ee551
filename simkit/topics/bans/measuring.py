"""The ban effect: what a bot loses when it alone may not use a card (Jaffe et al., 2012)."""

from collections.abc import Mapping

import polars as pl

from simkit.figures.endings import endings, with_draws
from simkit.figures.leads import with_leads
from simkit.figures.measurements import Measurements
from simkit.figures.outcomes import GROUP, has_outcomes, is_for_score, with_score_as_wins
from simkit.stats.intervals import Z, left_join, paired_change
from simkit.stats.significance import significance_verdicts
from simkit.store.reader import StoredRun

BY = (*GROUP, "card")
FEWEST_DEALS = 2  # for an interval


def measure(run: StoredRun, threshold: float) -> Measurements:
    """Measure the topic `bans` in `run`. It has no rows unless the run had bans."""
    if not run.plan.bans:
        return Measurements(pl.DataFrame())
    return Measurements(bans(run.results, run.ban_events, run.plan.bans))


def bans(results: pl.DataFrame, events: pl.DataFrame, banned: Mapping[str, str]) -> pl.DataFrame:
    """Compare each seat under a ban with the same seat of the same deal when nobody has a ban.

    Only the games in which the ban ruled out an action count. Until it does, the two games are the
    same, so picking them favours neither. If there are too few such games, all of them count.

    Args:
        results: A row for each seat of each game.
        events: A run's `ban_events`.
        banned: For each bot that plays under a ban, the card that it may not use.

    Returns:
        A row for each variant, party and card, with the `loss` in win share, the `points_lost` and
        a `verdict`. The largest loss comes first. Where the goal is the score, the points lost are
        the seat's own, and they decide the verdict and the order.
    """
    card = pl.col("bot").replace_strict(banned, default=None, return_dtype=pl.String)
    seats = with_draws(with_leads(results)).with_columns(card=card).filter(~pl.col("is_automata"))
    unbanned_seats = seats.filter(pl.col("card").is_null().all().over("game_no"))
    under_ban = seats.filter(pl.col("card").is_not_null()).join(events, ["game_no", "seat"], "left")
    lifted = under_ban.group_by(BY).agg(pl.sum("lifted"))
    applied = pl.col("applied").fill_null(False)
    is_rare = pl.col("deal").filter(applied).n_unique().over(BY) < FEWEST_DEALS
    banned_seats = under_ban.filter(applied | is_rare)
    same_seat = [*GROUP, "deal", "seat"]
    controls = unbanned_seats.drop("card").join(
        banned_seats.select(*same_seat, "card"), same_seat, nulls_equal=True
    )
    wins = paired_change(controls, banned_seats, BY, BY, "win_share")
    points = paired_change(
        with_score_as_wins(controls), with_score_as_wins(banned_seats), BY, BY, "margin"
    )
    effects = left_join(
        BY,
        wins.select(
            *BY,
            "games",
            win_share="after",
            unbanned="before",
            loss=0 - pl.col("change"),
            low=0 - pl.col("high"),
            high=0 - pl.col("low"),
        ),
        points.select(
            *BY,
            points_lost=0 - pl.col("change"),
            points_lost_low=0 - pl.col("high"),
            points_lost_high=0 - pl.col("low"),
        ),
        lifted,
        endings(banned_seats, BY),
        _games_changed(results, unbanned_seats, banned_seats),
    )
    loss, high = pl.col("loss"), pl.col("high")
    if is_for_score(results):
        for_score = pl.col("players").is_in(results.filter("for_score")["players"].implode())
        loss = pl.when(for_score).then("points_lost").otherwise(loss)
        high = pl.when(for_score).then("points_lost_high").otherwise(high)
    losses, error = effects.select(loss=loss, error=(high - loss) / Z).to_numpy().T
    # Adding 0 * error makes a loss NaN if its error is unknown, so that it is not tested.
    verdicts = significance_verdicts(losses + 0 * error, error, 0)
    words = {"strong": "missed", "weak": "better without"}
    return effects.with_columns(
        verdict=pl.Series(
            [words.get(str(verdict), "unsure") for verdict in verdicts], dtype=pl.String
        ),
        # Drawn and capped games can end alike however they were played.
        seems_unused=(pl.col("games_changed") == 0) & ~pl.col("inconclusive"),
    ).sort(*GROUP, -loss, "card")


def _games_changed(
    results: pl.DataFrame, unbanned_seats: pl.DataFrame, banned_seats: pl.DataFrame
) -> pl.DataFrame:
    """Count the games under each ban whose scores or length differ from those with no ban.

    In a game that declares its outcome, the winners are compared too, as they need not follow from
    the scores. Nothing else can be compared, as a run of bans does not log its actions.
    """
    by_seat = ["score", "win_share"] if has_outcomes(results) else ["score"]
    outcomes = (
        results.group_by("game_no")
        .agg(pl.first("turns", "decisions"), pl.col(by_seat).sort_by("seat"))
        .select("game_no", outcome=pl.struct("turns", "decisions", *by_seat))
    )
    unbanned, banned = (games.join(outcomes, "game_no") for games in (unbanned_seats, banned_seats))
    controls = unbanned.select(*GROUP, "deal", control="outcome").unique([*GROUP, "deal"])
    return (
        banned.join(controls, [*GROUP, "deal"], nulls_equal=True)
        .group_by(BY)
        .agg(games_changed=(pl.col("outcome") != pl.col("control")).sum())
    )
