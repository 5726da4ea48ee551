"""Fitting a rating to each bot: in Elo, or in points where the goal is the score."""

import numpy as np
import polars as pl

from simkit.figures.intervals import means
from simkit.figures.outcomes import where
from simkit.stats.bradley_terry import Games, fit, intervals
from simkit.store.parts import Parts, Rows
from simkit.topics.head_to_head import ELO, GROUP, seat_pairs

ANCHOR = "greedy"  # the bot that is rated 0. If it did not play, the first by name is
# Abilities are a priori within about 900 Elo of zero, which keeps an unbeaten bot's finite.
PRIOR = 1 / 25
SCHEMA = pl.Schema(
    {"variant": pl.String, "players": pl.Int32, "bot": pl.String}
    | {"elo": pl.Float64, "low": pl.Float64, "high": pl.Float64}
    | {"games": pl.UInt32, "anchor": pl.String}
)


def ratings(results: Rows) -> pl.DataFrame:
    """Rate the bots of `results` on the Elo scale, by a Bradley-Terry model with seat terms.

    A game of 3 or 4 players counts as all its pairs, which estimates the same abilities as the
    Plackett-Luce model. The errors are clustered by deal, so they allow for the overlap.

    Returns:
        A row for each variant, player count and bot, best first. The bot named in `anchor` has 0.
        Where the goal is the score, the rating is in `points`, and `elo` is null.
    """
    pairs, for_score = Parts.of(results).map(seat_pairs).kept(), where(results, "for_score")
    two_tables = where(results, "cooperative") & (pl.col("bot") < pl.col("rival"))
    unordered_pairs = pairs.filter((pl.col("seat") < pl.col("rival_seat")) | two_tables, ~for_score)
    frames = [_rate_by_wins(group) for group in unordered_pairs.partition(GROUP).values()]
    best_first = -pl.col("elo").round(6)  # so that level bots are in the order of their names
    rated = pl.concat([pl.DataFrame(schema=SCHEMA), *frames]).sort(*GROUP, best_first, "bot")
    in_points = map(_rate_by_score, pairs.filter(for_score).partition(GROUP).values())
    return pl.concat([rated, *in_points], how="diagonal_relaxed").sort(GROUP, maintain_order=True)


def _rate_by_wins(meetings: Parts) -> pl.DataFrame:
    """Fit the ratings of one variant and player count to its rows of `seat_pairs`."""
    # Two tables meet on a deal, of which each plays one game.
    game = pl.when(where(meetings, "cooperative")).then("deal").otherwise("game_no")
    games = (
        meetings.with_columns(game_no=game)
        .map(lambda part: part.unpivot(["bot", "rival"], index="game_no", value_name="name"))
        .totals(["name"], games=pl.col("game_no").n_unique())
        .sort(pl.col("name") != ANCHOR, "name")
    )
    bots = games["name"].to_list()
    kind = ["bot", "rival", "seat", "rival_seat"]
    sums = meetings.totals(kind, played=pl.len(), won=pl.sum("win_share")).sort(kind)
    kinds = sums.select(kind).with_row_index("kind")
    setting = meetings.first_part().row(0, named=True)
    by_bot, by_seat = np.eye(len(bots)), np.eye(setting["players"])
    numbers = pl.col("bot", "rival").cast(pl.Enum(bots)).to_physical()
    bot, rival, seat, rival_seat = kinds.select(numbers, pl.col(kind[2:]) - 1).to_numpy().T
    terms = np.hstack(
        [(by_bot[bot] - by_bot[rival])[:, 1:], (by_seat[seat] - by_seat[rival_seat])[:, :-1]]
    )

    def by_deal(part: pl.DataFrame) -> Games:
        rows = part.select(*kind, "deal", "game_no", "win_share").join(kinds, kind)
        rows = rows.sort("deal", "game_no", "kind")
        deals = rows["deal"].rank("dense").to_numpy().astype(np.int64) - 1
        return Games(rows["kind"].to_numpy(), rows["win_share"].to_numpy(), deals)

    observations = terms, sums["played"].to_numpy().astype(float), sums["won"].to_numpy()
    fitted = fit(*observations, map(by_deal, meetings), PRIOR)
    elo = ELO * np.append(0, fitted.abilities[: len(bots) - 1])
    low, high = ELO * np.vstack([[0, 0], intervals(*observations, fitted, PRIOR, len(bots) - 1)]).T
    return (
        games.select(
            *(pl.lit(setting[key]).alias(key) for key in GROUP),
            bot="name",
            elo=pl.Series(elo),
            low=pl.Series(low),
            high=pl.Series(high),
            games="games",
            anchor=pl.lit(bots[0]),
        )
    ).cast(SCHEMA)


def _rate_by_score(pairs: Parts) -> pl.DataFrame:
    """Find the ratings whose differences best fit the bots' leads over one another.

    The fit is by least squares, once for each deal that every two bots which met have played.

    Args:
        pairs: The rows of `seat_pairs` for one variant and player count.

    Returns:
        A row for each bot, best first, with its `points` and their `low` and `high`.
    """
    games = pairs.totals([*GROUP, "bot"], games=pl.col("game_no").n_unique())
    bots = sorted(games["bot"], key=lambda bot: (bot != ANCHOR, bot))
    leads = (
        pairs.filter(pl.col("bot") < pl.col("rival"))
        .map(lambda part: part.group_by("deal", "bot", "rival").agg(pl.mean("score_lead")))
        .kept()
    )
    matches = leads.tally(["bot", "rival"]).select("bot", "rival").sort("bot", "rival")
    by_bot = np.eye(len(bots))[:, 1:]
    terms = [by_bot[bots.index(bot)] - by_bot[bots.index(rival)] for bot, rival in matches.rows()]
    inverse = np.linalg.pinv(terms).T

    def rate_deals(part: pl.DataFrame) -> pl.DataFrame:
        part = part.filter(pl.len().over("deal") == len(matches)).sort("deal", "bot", "rival")
        by_deal = part["score_lead"].to_numpy().reshape(-1, len(matches)) @ inverse
        return (
            pl.DataFrame(dict(zip(bots, [np.zeros(len(by_deal)), *by_deal.T], strict=True)))
            .unpivot(variable_name="bot", value_name="points")
            .with_columns(deal=pl.int_range(pl.len()).over("bot"))
            .with_columns(game_no="deal")
        )

    return (
        means(leads.map(rate_deals), ["bot"], "points")
        .rename({"points_low": "low", "points_high": "high"})
        .join(games, "bot")
        .with_columns(anchor=pl.lit(bots[0]))
        .sort(-pl.col("points"), "bot")
    )
