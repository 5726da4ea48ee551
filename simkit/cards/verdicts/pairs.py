"""Which pairs of cards are worth more together than the two are apart."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from simkit.cards.measures.dealt import copies_in_hands, with_hands
from simkit.cards.measures.effects import CELLS_AT_ONCE, FEWEST_DEALS
from simkit.cards.verdicts.judgement import Judgement
from simkit.figures.intervals import left_join
from simkit.figures.outcomes import GROUP, GROUP_SCHEMA
from simkit.stats.intervals import Floats, Z
from simkit.stats.significance import significance_verdicts
from simkit.store.parts import Parts

MOST_SEATS = 400_000  # of a large run, the first so many are a fair sample
SEATING, TERMS = ["seat", "bot", "role"], ["own", "table", "margin"]
LEAST_SINGULAR_SHARE = 1e-11  # below this, two terms differ only by rounding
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
            *(pl.lit(judgement.setting[key]).alias(key) for key in GROUP),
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
    deck, fit = judgement.deck, judgement.fit
    # Two cards of one side come together with that side's strength.
    if not fit.alternatives[np.ix_(fit.known, fit.known)].all():
        return pl.DataFrame(schema=GAIN_SCHEMA)
    cards, seats = len(deck), _with_unexplained(_first_seats(judgement))
    sums = sum(held.sum(axis=0) for _, held in _blocks(seats, cards))
    usual = sums / seats.totals([], seats=pl.len()).item()
    products, squares, variances, together = np.zeros((4, cards, cards))
    for rows, held in _blocks(seats, cards):
        more = held - usual
        scaled, squared, has = (
            more * rows.select("unexplained").to_numpy(),
            more**2,
            held.clip(0, 1),
        )
        products += more.T @ scaled
        squares += squared.T @ squared
        variances += squared.T @ scaled**2
        together += has.T @ has
    first, second = np.nonzero(np.triu((together >= FEWEST_DEALS) & (squares > 0), 1))
    weight = squares[first, second]
    names = deck["card"]
    gains = products[first, second] / weight, np.sqrt(variances[first, second]) / weight
    return pl.DataFrame([names[first], names[second], *map(pl.Series, gains)], GAIN_SCHEMA)


def _first_seats(judgement: Judgement) -> Parts:
    """Return up to `MOST_SEATS` seats of each deal's first game, with the worth of their hands.

    That is the points of the single cards in the seat's `own` hand, and in all at the `table`.
    """
    effects, left = pl.Series(judgement.fit.effects[1]), MOST_SEATS
    own = pl.col("hand").list.eval(pl.lit(effects).gather(pl.element())).list.sum()

    def parts() -> Iterator[pl.DataFrame]:
        nonlocal left
        for part in judgement.games:
            seats = part.filter(pl.col("game_no") == pl.col("game_no").min().over("deal")).head(
                left
            )
            seats = with_hands(seats, judgement.evidence.events, judgement.deck)
            seats = seats.with_columns(own=own).with_columns(table=pl.sum("own").over("game_no"))
            yield seats.select(*SEATING, *TERMS, "hand")
            if not (left := left - len(seats)):
                return

    return Parts.keeping(parts())


def _with_unexplained(seats: Parts) -> Parts:
    """Add the part of the margin that is `unexplained` by the `SEATING` and the single cards."""
    sums = seats.totals(SEATING, seats=pl.len(), **{name: pl.sum(name) for name in TERMS})
    means = sums.select(*SEATING, (pl.col(TERMS) / pl.col("seats")).name.suffix("_mean"))
    centred = seats.map(lambda part: left_join(SEATING, part, means)).select(
        "hand", *(pl.col(name) - pl.col(f"{name}_mean") for name in TERMS)
    )
    # The triangular factor of each part's terms gives the same least squares as its rows do.
    terms = np.vstack(
        [np.linalg.qr(part.select(TERMS).to_numpy(), "r") for part in centred if len(part)]
    )
    own, table = np.linalg.lstsq(terms[:, :2], terms[:, 2], LEAST_SINGULAR_SHARE)[0]
    explained = own * pl.col("own") + table * pl.col("table")
    return centred.select("hand", unexplained=pl.col("margin") - explained).kept()


def _blocks(seats: Parts, cards: int) -> Iterator[tuple[pl.DataFrame, Floats]]:
    """Yield a few rows of `seats` at a time, with the copies of all the `cards` in their hands."""
    for part in seats:
        for rows in part.iter_slices(max(1, CELLS_AT_ONCE // cards)):
            yield rows, copies_in_hands(rows, cards)
