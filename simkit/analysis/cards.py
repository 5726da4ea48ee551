"""Is a card too strong or too weak for its price?"""

from typing import NamedTuple

import numpy as np
import polars as pl

from simkit.analysis.card_use import BY, card_use
from simkit.analysis.dealt_effect import (
    EFFECT_COLUMNS,
    GROUP,
    GROUP_SCHEMA,
    DealtEffects,
    dealt_effects,
)
from simkit.analysis.endings import all_endings, with_draws
from simkit.analysis.intervals import Z, left_join
from simkit.analysis.leads import with_leads
from simkit.analysis.lopsided import lopsided, win_variance_ratio
from simkit.analysis.measurements import Measurements
from simkit.analysis.outcomes import with_score_as_wins, with_spread
from simkit.analysis.price_curve import FEWEST_PEERS, judge, never_fair
from simkit.analysis.trait_regression import TRAIT_SCHEMA, traits
from simkit.store.reader import StoredRun

# A card that should have come up in this many deals, and came up in none, is never dealt.
DEALS_TO_RULE_OUT_CHANCE = 20
EXCESS_COLUMNS = (
    ("excess", "excess_low", "excess_high"),
    ("excess_points", "excess_points_low", "excess_points_high"),
)
CARD_SCHEMA = pl.Schema(
    GROUP_SCHEMA
    | {"bot": pl.String, "card": pl.String}
    | {name: pl.Float64 for names in (*EFFECT_COLUMNS, *EXCESS_COLUMNS) for name in names}
    | {"verdict": pl.String, "deals_dealt": pl.Int64, "games": pl.Int64}
    | {"games_to_settle": pl.Int64, "lopsided": pl.Boolean, "note": pl.String}
    | {"drawn": pl.Int64, "capped": pl.Int64, "inconclusive": pl.Boolean}
)


class CardFindings(NamedTuple):
    """What a run shows about its cards.

    Attributes:
        cards: A row for each variant, party and card, with all the bots together.
        by_bot: The same figures for each bot alone.
        traits: A row for each variant, party and trait.
    """

    cards: pl.DataFrame
    by_bot: pl.DataFrame
    traits: pl.DataFrame


def measure(run: StoredRun, threshold: float) -> Measurements:
    """Measure the topic `cards` in `run`: each card's verdict by `threshold`, and its use."""
    findings = cards(run.results, run.dealt, run.cards, threshold)
    if findings.cards.is_empty():
        return Measurements(findings.cards)
    use = card_use(run.results, run.card_histories, run.cards)
    more_frames = {"cards_by_bot": findings.by_bot, "traits": findings.traits, "card_use": use}
    return Measurements(left_join(BY, findings.cards, use), more_frames)


def cards(
    results: pl.DataFrame, dealt: pl.DataFrame, deck: pl.DataFrame, threshold: float
) -> CardFindings:
    """Estimate each card's dealt effect and its excess over its price curve, and judge that.

    Args:
        results: A row for each seat of each game.
        dealt: A row for each copy of a card that was dealt.
        deck: A row for each card of each variant.
        threshold: The excess beyond which a card is strong or weak.

    Returns:
        The findings on the cards and their traits. Within a party, the best card comes first.
    """
    seats = with_draws(with_leads(results)).with_columns(win_variance_ratio(results))
    seats = with_score_as_wins(seats)
    players = seats.filter(~pl.col("is_automata"))
    pooled, per_bot = [pl.DataFrame(schema=CARD_SCHEMA)], [pl.DataFrame(schema=CARD_SCHEMA)]
    by_trait = [pl.DataFrame(schema=TRAIT_SCHEMA)]
    for (variant, *_), games in players.group_by(GROUP):
        in_deck = deck.filter(pl.col("variant") == variant, pl.col("copies") > 0)
        if in_deck.is_empty():
            continue
        fit = dealt_effects(games, dealt, in_deck)
        pooled.append(_card_rows(games, fit, in_deck, threshold))
        by_trait.append(traits(games, fit, in_deck))
        bots = games.partition_by("bot")
        for bot_games in bots:
            if len(bots) > 1:
                fit = dealt_effects(games, dealt, in_deck, bot_games["bot"][0])
            per_bot.append(_card_rows(bot_games, fit, in_deck, threshold))
    order = (*GROUP, -pl.col("win_edge").fill_null(-np.inf), "card", "bot")
    all_bots, by_bot = pl.concat(pooled).sort(order).drop("bot"), pl.concat(per_bot).sort(order)
    all_bots = left_join([*GROUP, "card"], all_bots, _agreement(all_bots, by_bot, threshold))
    frames = (all_bots, by_bot, pl.concat(by_trait).sort(*GROUP, "kind", "trait"))
    return CardFindings(*(with_spread(frame, results) for frame in frames))


def _card_rows(
    games: pl.DataFrame, fit: DealtEffects, deck: pl.DataFrame, threshold: float
) -> pl.DataFrame:
    """Return a row of `CARD_SCHEMA` for each card of `deck`, from one fit to `games`."""
    excess_weights, judged, verdicts = judge(fit, deck, threshold)
    ended = all_endings(games)
    # A card that sits right on the threshold could take for ever, so the gap has a floor.
    gap = (pl.col("excess").abs() - threshold).abs().clip(threshold / 10)
    shrink = ((pl.col("excess_high") - pl.col("excess")) / gap).clip(1.5)
    has_peers = deck.select(pl.col("peers").count().over("peers") > FEWEST_PEERS).to_series()
    # No number of games would give a verdict on a card that the game never deals.
    expected_deals = deck["copies"] / deck["copies"].sum() * fit.deals.sum()
    never_dealt = pl.Series(fit.deals == 0) & (expected_deals >= DEALS_TO_RULE_OUT_CHANCE)
    seldom_dealt = has_peers & pl.Series(~fit.known) & ~never_dealt
    # With no estimate yet: the games in which a card is dealt often enough to see the threshold.
    copies_per_deal = (
        deck["copies"] / deck["copies"].sum() * fit.deals.sum() / games["deal"].n_unique()
    )
    games_without_estimate = (Z / 2 / threshold) ** 2 / copies_per_deal.replace(0, None)
    # Where skill decides, or nothing does, no card can move the wins much, so all would look fair.
    too_lopsided = games.select(lopsided()).item()
    if too_lopsided or ended["inconclusive"]:
        verdicts = never_fair(verdicts)
    more_games_help = ~pl.col("lopsided") & ~pl.col("inconclusive")
    return (
        deck.select("card", "note")
        .with_columns(
            *fit.columns(np.eye(len(deck)), fit.known, *EFFECT_COLUMNS),
            *fit.columns(excess_weights, judged, *EXCESS_COLUMNS),
            *(pl.lit(games[key][0]).alias(key) for key in (*GROUP, "bot")),
            verdict=pl.when(seldom_dealt)
            .then(pl.lit("unsure"))
            .otherwise(pl.Series(verdicts, dtype=pl.String)),
            deals_dealt=pl.Series(fit.deals),
            lopsided=too_lopsided,
            **ended,
        )
        .with_columns(
            games_to_settle=pl.when(pl.col("verdict") == "unsure", more_games_help)
            .then((ended["games"] * shrink**2).fill_null(games_without_estimate))
            .round_sig_figs(2)
        )
        .select(CARD_SCHEMA.names())
        .cast(CARD_SCHEMA)
    )


def _agreement(all_bots: pl.DataFrame, by_bot: pl.DataFrame, threshold: float) -> pl.DataFrame:
    """Find whether each verdict `holds` for every bot at every party of the same variant."""
    verdict, low, high = pl.col("verdict"), pl.col("excess_low"), pl.col("excess_high")
    strong, weak = verdict == "strong", verdict == "weak"
    agrees = (
        pl.when(strong)
        .then(low > 0)
        .when(weak)
        .then(high < 0)
        .otherwise(pl.col("setting_verdict") == "fair")
    )
    differs = (
        pl.when(strong)
        .then(high < threshold)
        .when(weak)
        .then(low > -threshold)
        .otherwise(pl.col("setting_verdict").is_in(["strong", "weak"]))
    )
    # In drawn or capped games, a small excess is no sign that a card is in line.
    differs &= ~pl.col("inconclusive") | pl.col("setting_verdict").is_in(["strong", "weak"])
    settings = by_bot.select(
        "variant", "card", low, high, "inconclusive", setting_verdict="verdict"
    )
    return (
        all_bots.filter(verdict.is_in(["strong", "weak", "fair"]))
        .select(*GROUP, "card", "verdict")
        .join(settings, ["variant", "card"])
        .group_by(*GROUP, "card")
        .agg(settings=pl.len(), agree=(agrees & ~differs).sum(), differ=differs.sum())
        .select(
            *GROUP,
            "card",
            holds=pl.when(pl.col("settings") == 1)
            .then(None)
            .when(pl.col("differ") > 0)
            .then(pl.lit("no"))
            .when(pl.col("agree") == pl.col("settings"))
            .then(pl.lit("yes"))
            .otherwise(pl.lit("unsure")),
            settings_agreeing="agree",
            settings="settings",
        )
    )
