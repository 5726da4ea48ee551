"""How often the effect of a card that has been played comes into use."""

import polars as pl

from simkit.cards.effects.dealt import GROUP
from simkit.cards.use.card_use import BY
from simkit.cards.verdicts.features import parse_traits
from simkit.store.reader import StoredRun

SELDOM = 0.25  # of the times that a card is played
FEWEST_PLAYS = 20
# An effect with one of these parts may never come to a decision, unless it is only scored.
MAY_NOT_HAPPEN = {"a condition", "a price", "a counted amount"}
ONLY_SCORED = "at end"


def effect_use(run: StoredRun) -> pl.DataFrame:
    """Find for each card the share of the players who played it that also used its effect.

    This goes by the actions `use_effect`, `decline_effect` and `choose_option`, so a game without
    them has no rows. Nor has a card whose effect needs no action, or that was seldom played.

    Returns:
        A row for each variant, party and card, with `effect_used_share`.
    """
    steps = run.query(
        f"""SELECT game_no, seat, card, bool_or(action = 'use_effect') AS used FROM actions
        WHERE game_no <= {run.sampled_games}
            AND action IN ('use_effect', 'decline_effect', 'choose_option') GROUP BY ALL"""
    )
    keys = ["game_no", "seat"]
    players = run.results.filter(~pl.col("is_automata")).select(*GROUP, *keys)
    plays = (
        run.card_histories.filter(pl.col("played") > 0)
        .join(players, keys)
        .join(steps, [*keys, "card"], "left")
    )
    uncertain = [
        bool(parts & MAY_NOT_HAPPEN) and ONLY_SCORED not in parts and len(steps) > 0
        for parts in ({name for _, name in parse_traits(text)} for text in run.cards["traits"])
    ]
    deck = run.cards.select("variant", "card", uncertain=pl.Series(uncertain, dtype=pl.Boolean))
    return (
        plays.join(deck, ["variant", "card"])
        .group_by(BY)
        .agg(
            effect_used_share=pl.col("used").fill_null(False).mean(),
            is_known=(pl.col("used").is_not_null() | pl.col("uncertain")).any()
            & (pl.len() >= FEWEST_PLAYS),
        )
        .filter("is_known")
        .drop("is_known")
    )
