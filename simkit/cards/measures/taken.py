"""What taking a card does to a seat's result. simkit forces the choice, so this is causal."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from simkit.cards.measures.effects import (
    CELLS_AT_ONCE,
    FEWEST_DEALS,
    OUTCOMES,
    CardEffects,
    of_one_side,
    with_rest,
)
from simkit.figures.intervals import UNSEEN_DEALS, left_join
from simkit.plan.rounds import SINGLE_TRIES
from simkit.stats.intervals import Floats, Z
from simkit.store.parts import Parts, Rows
from simkit.store.reader import of_games


def against_own_choice(games: pl.DataFrame, forced: pl.DataFrame) -> pl.DataFrame:
    """Set each forced choice against the game on the same deal in which the bot chose freely.

    Args:
        games: A row for each player's seat, with each of `OUTCOMES`.
        forced: A run's `forced` choices.

    Returns:
        The rows of `forced` that are in `games`, each with its `deal`, `bot` and `role`, and how
        much each outcome is above that of the free game.
    """
    free = games.select("seat", *OUTCOMES, free_game="game_no")
    return (
        forced.join(
            games.select("game_no", "seat", "deal", "bot", "role", *OUTCOMES), ["game_no", "seat"]
        )
        .join(free, ["free_game", "seat"], suffix="_free")
        .select(
            *forced.columns,
            "deal",
            "bot",
            "role",
            *(pl.col(name).cast(pl.Float64) - pl.col(f"{name}_free") for name in OUTCOMES),
        )
        .sort("deal", "game_no", "step")
    )


def take_effects(
    games: Rows, forced: Rows, deck: pl.DataFrame, bot: str | None = None
) -> CardEffects:
    """Estimate how much better a seat does if it is made to take a card than if it chooses freely.

    Args:
        games: A row for each player's seat in the games of one variant and party, with its
            `margin`.
        forced: A run's `forced` choices.
        deck: A row for each card of that variant.
        bot: The bot whose seats alone to measure. Left out, all seats count.

    Returns:
        The effects, with the cards in the order of `deck`, and errors clustered by deal.
    """
    seats, scales = with_rest(Parts.of(games))
    cards, places = len(deck), deck.select("card").with_row_index("column")

    def tries_in(part: pl.DataFrame) -> pl.DataFrame:
        single = of_games(forced, part).filter(pl.col("try_no").is_in(SINGLE_TRIES))
        rows = against_own_choice(part, single).join(places, "card", maintain_order="left")
        return (rows.filter(bot=bot) if bot else rows).select("deal", "role", "column", *OUTCOMES)

    tries = seats.map(tries_in).kept()
    gains = {name: pl.sum(name) for name in OUTCOMES}
    sums = tries.totals(["column"], **gains, tries=pl.len(), deals=pl.col("deal").n_unique())
    sums = left_join(["column"], places.select("column"), sums).fill_null(0)
    counts, deals = (sums[name].to_numpy().astype(np.int64) for name in ("tries", "deals"))
    effects = sums.select(OUTCOMES).to_numpy().T / counts.clip(1)
    divisors = np.sqrt(counts * (counts - 1)).clip(1)

    def influences(deals_at_once: int) -> Iterator[Floats]:
        for part, tried in seats.beside(tries):
            all_deals = part["deal"].unique().sort().to_numpy()
            deal_rows = np.searchsorted(all_deals, tried["deal"].to_numpy())
            columns = tried["column"].to_numpy().astype(np.int64)
            errors = (tried.select(OUTCOMES).to_numpy().T - effects[:, columns]) / divisors[columns]
            for first in range(0, len(all_deals), deals_at_once):
                size = min(deals_at_once, len(all_deals) - first)
                inside = slice(*np.searchsorted(deal_rows, [first, first + size]))
                cells = (deal_rows[inside] - first) * cards + columns[inside]
                by_cell = [np.bincount(cells, error[inside], size * cards) for error in errors]
                yield np.array(by_cell, float).reshape(len(OUTCOMES), size, cards)

    deals_at_once = max(1, CELLS_AT_ONCE // (len(OUTCOMES) * cards))
    # A card that the bot takes anyway changes nothing in any try so far, but it yet may.
    unseen = np.outer(scales.deviations, 2 * UNSEEN_DEALS / Z / counts.clip(1)) ** 2
    covariances = unseen[:, :, None] * np.eye(cards)
    for block in influences(deals_at_once):
        covariances += block.mT @ block
    known = deals >= FEWEST_DEALS
    seen = tries.tally(["role", "column"])
    roles = seen["role"].rank("dense").fill_null(0).to_numpy()
    by_role = np.zeros((roles.max(initial=0) + 1, cards), np.int64)
    by_role[roles, seen["column"].to_numpy()] = 1
    alternatives, pools = of_one_side(by_role), np.zeros(cards, np.int64)
    return CardEffects(
        effects, covariances, deals, known, alternatives, pools, influences, deals_at_once, scales
    )
