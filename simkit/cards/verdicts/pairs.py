"""Which pairs of cards are worth more together than the two are apart."""

import numpy as np
import polars as pl

from simkit.cards.measures.dealt import DealtCopies
from simkit.cards.measures.effects import CELLS_AT_ONCE, FEWEST_DEALS
from simkit.cards.verdicts.judgement import Judgement
from simkit.figures.outcomes import GROUP, GROUP_SCHEMA
from simkit.stats.intervals import Z
from simkit.stats.significance import significance_verdicts

MOST_SEATS = 400_000  # of a large run, the first so many are a fair sample
GAIN_SCHEMA = {"card": pl.String, "other": pl.String, "gain": pl.Float64, "error": pl.Float64}
PAIR_SCHEMA = pl.Schema(
    GROUP_SCHEMA
    | {"card": pl.String, "other": pl.String}
    | dict.fromkeys(["points", "points_low", "points_high"], pl.Float64)
)


def sure_pairs(judgement: Judgement) -> pl.DataFrame:
    """Find the pairs that surely gain by being together, and probably by more than the threshold.

    The cards of `judgement` must be judged by the deal. False discoveries among all the pairs are
    held to 5%.

    Returns:
        A row of `PAIR_SCHEMA` for each such pair, with the `points` that it gains, best first.
    """
    gains = _dealt_together(judgement)
    left_out = judgement.deck.drop_nulls("no_verdict")["card"].to_list()
    gains = gains.filter(~pl.any_horizontal(pl.col("card", "other").is_in(left_out)))
    gain, error = pl.col("gain"), pl.col("error")
    verdicts = significance_verdicts(gains["gain"].to_numpy(), gains["error"].to_numpy(), 0)
    return (
        gains.filter(
            pl.Series(verdicts, dtype=pl.String) == "strong",
            gain * judgement.fit.outcomes.wins_per_point > judgement.threshold,
        )
        .select(
            *(pl.lit(judgement.games[key][0]).alias(key) for key in GROUP),
            "card",
            "other",
            points=gain,
            points_low=gain - Z * error,
            points_high=gain + Z * error,
        )
        .cast(PAIR_SCHEMA)
        .sort(-pl.col("points"), "card", "other")
    )


def _dealt_together(judgement: Judgement) -> pl.DataFrame:
    """Regress what the single cards leave unexplained on the product of each two cards' copies."""
    games, deck, fit = judgement.games, judgement.deck, judgement.fit
    # Two cards of one side come together with that side's strength.
    if not fit.alternatives[np.ix_(fit.known, fit.known)].all():
        return pl.DataFrame(schema=GAIN_SCHEMA)
    seats = games.filter(pl.col("game_no") == pl.col("game_no").min().over("deal"))
    seats = seats.head(MOST_SEATS)
    cards = len(deck)
    copies = DealtCopies(seats, judgement.evidence.events, deck)
    step = max(1, CELLS_AT_ONCE // cards)
    spans = [(start, min(start + step, len(seats))) for start in range(0, len(seats), step)]
    effects = np.asarray(fit.effects[1])
    own = pl.Series("own", np.concatenate([copies.counts(*span) @ effects for span in spans]))
    terms = (
        seats.with_columns(own)
        .select("own", "margin", table=pl.sum("own").over("game_no"))
        .select(pl.all() - pl.all().mean().over(seats["seat"], seats["bot"], seats["role"]))
    )
    explained = terms.drop("margin").to_numpy()
    margin = terms["margin"].to_numpy()
    residuals = margin - explained @ np.linalg.lstsq(explained, margin)[0]

    usual = sum(copies.counts(*span).sum(axis=0) for span in spans) / len(seats)
    products, squares, variances, together = np.zeros((4, cards, cards))
    for start, stop in spans:
        residual = residuals[start:stop, None]
        held = copies.counts(start, stop)
        more = held - usual
        products += more.T @ (more * residual)
        squares += (more**2).T @ more**2
        variances += (more**2).T @ (more * residual) ** 2
        together += held.clip(0, 1.0).T @ held.clip(0, 1.0)
    first, second = np.nonzero(np.triu((together >= FEWEST_DEALS) & (squares > 0), 1))
    weight = squares[first, second]
    names = deck["card"]
    gains = products[first, second] / weight, np.sqrt(variances[first, second]) / weight
    return pl.DataFrame([names[first], names[second], *map(pl.Series, gains)], GAIN_SCHEMA)
