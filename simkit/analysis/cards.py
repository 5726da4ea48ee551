"""Is a card too strong or too weak for its price?"""

from statistics import NormalDist

import numpy as np
import polars as pl
from numpy.typing import NDArray

from simkit.analysis.dealt_effect import OUTCOMES, Floats, dealt_effects
from simkit.analysis.intervals import Z
from simkit.analysis.leads import with_leads

GROUP = ("variant", "players", "level")
FALSE_DISCOVERIES = 0.05
FEWEST_PEERS = 3
PEERS_FOR_A_BEND = 15

# By outcome: the names of the dealt effect and of the excess, each with its interval.
ESTIMATES = {
    "win_share": (("win_edge", "low", "high"), ("excess", "excess_low", "excess_high")),
    "margin": (
        ("points_edge", "points_low", "points_high"),
        ("excess_points", "excess_points_low", "excess_points_high"),
    ),
}
SCHEMA = pl.Schema(
    {"variant": pl.String, "players": pl.Int32, "level": pl.String, "card": pl.String}
    | {name: pl.Float64 for pair in ESTIMATES.values() for names in pair for name in names}
    | {"verdict": pl.String, "deals_dealt": pl.Int64, "games": pl.Int64}
    | {"games_to_settle": pl.Int64, "note": pl.String}
)


def cards(
    results: pl.DataFrame, dealt: pl.DataFrame, deck: pl.DataFrame, threshold: float
) -> pl.DataFrame:
    """Each card's dealt effect, its excess over its peers' price curve, and a verdict on that."""
    players = with_leads(results).filter(~pl.col("is_automata"))
    frames = [pl.DataFrame(schema=SCHEMA)]
    for (variant, *_), games in players.group_by(GROUP):
        in_deck = deck.filter(pl.col("variant") == variant, pl.col("copies") > 0)
        if len(in_deck):
            frames.append(_judge(games, dealt, in_deck, threshold))
    return pl.concat(frames).sort(
        *GROUP, -pl.col("win_edge").fill_null(-np.inf), "card", nulls_last=False
    )


def _judge(
    games: pl.DataFrame, dealt: pl.DataFrame, deck: pl.DataFrame, threshold: float
) -> pl.DataFrame:
    fit = dealt_effects(games, dealt, deck)
    over_curve, judged = _over_the_curve(deck, fit.known)
    columns: dict[str, Floats] = {}
    for outcome, effects, covariance in zip(OUTCOMES, fit.effects, fit.covariances, strict=True):
        mixes = [(np.eye(len(deck)), fit.known), (over_curve, judged)]
        for names, (mix, shown) in zip(ESTIMATES[outcome], mixes, strict=True):
            estimate = np.where(shown, mix @ effects, np.nan)
            reach = Z * np.sqrt(np.maximum(((mix @ covariance) * mix).sum(axis=1), 0))
            columns |= dict(zip(names, (estimate, estimate - reach, estimate + reach), strict=True))
    played = games["game_no"].n_unique()
    excess = np.abs(columns["excess"])
    reach = columns["excess_high"] - columns["excess"]
    # A card that sits right on the threshold could take for ever, so the gap has a floor.
    gap = np.maximum(np.abs(excess - threshold), threshold / 10)
    verdict = pl.col("verdict")
    return (
        deck.select("card", "note")
        .with_columns(
            *(pl.Series(name, values, nan_to_null=True) for name, values in columns.items()),
            *(pl.lit(games[key][0]).alias(key) for key in GROUP),
            verdict=pl.Series(_verdicts(columns["excess"], reach / Z, threshold), dtype=pl.String),
            deals_dealt=pl.Series(fit.deals),
            games=played,
            games_to_settle=pl.Series(played * np.maximum(reach / gap, 1.5) ** 2, nan_to_null=True),
        )
        .with_columns(
            verdict=pl.when(pl.Series(deck["peers"].is_not_null().to_numpy() & ~fit.known))
            .then(pl.lit("unsure"))
            .otherwise(verdict),
            games_to_settle=pl.when(verdict == "unsure").then("games_to_settle").round_sig_figs(2),
        )
        .select(SCHEMA.names())
        .cast(SCHEMA)
    )


def _over_the_curve(
    deck: pl.DataFrame, known: NDArray[np.bool_]
) -> tuple[Floats, NDArray[np.bool_]]:
    """The matrix that turns dealt effects into excesses, and the cards that have one.

    A card's curve is fitted without it: a line, a parabola if there are many peers, or their
    mean if all cost the same.
    """
    price = deck["price"].to_numpy()
    group = deck["peers"].rank("dense").fill_null(0).to_numpy()
    over_curve = np.eye(len(deck))
    judged = np.zeros(len(deck), bool)
    for card in np.flatnonzero(known & (group > 0)):
        peers = known & (group == group[card])
        peers[card] = False
        if peers.sum() >= FEWEST_PEERS:
            terms = min(len(set(price[peers])), 3 if peers.sum() >= PEERS_FOR_A_BEND else 2)
            powers = np.vander(price, terms)
            over_curve[card, peers] = -powers[card] @ np.linalg.pinv(powers[peers])
            judged[card] = True
    return over_curve, judged


def _verdicts(excess: Floats, error: Floats, threshold: float) -> list[str | None]:
    """Tests 'the excess is within the threshold', with Benjamini and Hochberg's correction."""
    chances = {
        card: sum(
            NormalDist(edge, max(error[card], 1e-12)).cdf(-abs(excess[card]))
            for edge in (-threshold, threshold)
        )
        for card in np.flatnonzero(~np.isnan(excess))
    }
    passing = [
        chance
        for rank, chance in enumerate(sorted(chances.values()), 1)
        if chance <= FALSE_DISCOVERIES * rank / len(chances)
    ]
    verdicts: list[str | None] = [None] * len(excess)
    for card, chance in chances.items():
        if passing and chance <= passing[-1]:
            verdicts[card] = "strong" if excess[card] > 0 else "weak"
        else:
            verdicts[card] = "fair" if abs(excess[card]) + Z * error[card] < threshold else "unsure"
    return verdicts
