"""What becomes of each card in play. All of it is description: none of it shows cause."""

import polars as pl

from simkit.analysis.dealt_effect import GROUP
from simkit.analysis.intervals import means, named_shares, side_by_side

BY = (*GROUP, "card")


def card_use(results: pl.DataFrame, histories: pl.DataFrame, deck: pl.DataFrame) -> pl.DataFrame:
    """From the players' seats of the games that `histories` covers."""
    seats = results.filter(~pl.col("is_automata")).join(histories, "game_no", "semi")
    gained = pl.sum_horizontal("dealt", "taken", "drawn")
    rows = histories.join(
        seats.select(*GROUP, "deal", "game_no", "seat", "win_share"), ["game_no", "seat"]
    ).with_columns(
        gained=gained,
        taken_share=(pl.col("taken") / pl.col("offered")).clip(0, 1),
        played_share=(pl.col("played") / gained).clip(0, 1),
        held_share=(pl.col("held") / gained).clip(0, 1),
        wins_when_played="win_share",
    )
    offered, had, played = (rows.filter(pl.col(key) > 0) for key in ("offered", "gained", "played"))
    via_hand = deck.filter(pl.col("played") != "taken")  # the others are played by being taken
    offers = (
        seats.group_by(GROUP)
        .agg(seats=pl.len())
        .join(deck.select("variant", "card", "copies"), "variant")
        .join(rows.group_by(BY).agg(pl.sum("offered")), BY, "left", nulls_equal=True)
        .filter((pl.col("copies") > 0) | pl.col("offered").is_not_null())
        .select(
            *BY,
            offered=pl.when(pl.col("copies") > 0).then(
                pl.col("offered").fill_null(0) / pl.col("seats")
            ),
        )
        .sort(BY)
    )
    return side_by_side(
        BY,
        offers,
        named_shares(offered, BY, "taken_share", "offered"),
        named_shares(had.join(via_hand, ["variant", "card"], "semi"), BY, "played_share", "gained"),
        named_shares(had, BY, "held_share", "gained"),
        means(played, BY, "played_at"),
        named_shares(played, BY, "wins_when_played"),
    )
