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
from simkit.figures.intervals import UNSEEN_DEALS
from simkit.plan.rounds import SINGLE_TRIES
from simkit.stats.intervals import Floats, Z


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
    games: pl.DataFrame, forced: pl.DataFrame, deck: pl.DataFrame, bot: str | None = None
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
    games, scales = with_rest(games)
    tries = against_own_choice(games, forced.filter(pl.col("try_no").is_in(SINGLE_TRIES)))
    tries = tries.join(deck.select("card").with_row_index("column"), "card", maintain_order="left")
    if bot:
        tries = tries.filter(bot=bot)
    cards = len(deck)
    columns = tries["column"].to_numpy().astype(np.int64)
    gains = tries.select(OUTCOMES).to_numpy().T
    counts = np.bincount(columns, minlength=cards)
    effects = np.array([np.bincount(columns, gain, cards) for gain in gains]) / counts.clip(1)
    errors = (gains - effects[:, columns]) / np.sqrt(counts * (counts - 1)).clip(1)[columns]
    all_deals = games["deal"].unique().sort().to_numpy()
    deal_rows = np.searchsorted(all_deals, tries["deal"].to_numpy())

    def influences(deals_at_once: int) -> Iterator[Floats]:
        for first in range(0, len(all_deals), deals_at_once):
            deals = min(deals_at_once, len(all_deals) - first)
            inside = slice(*np.searchsorted(deal_rows, [first, first + deals]))
            cells = (deal_rows[inside] - first) * cards + columns[inside]
            sums = [np.bincount(cells, error[inside], deals * cards) for error in errors]
            yield np.array(sums, float).reshape(len(OUTCOMES), deals, cards)

    deals_at_once = max(1, CELLS_AT_ONCE // (len(OUTCOMES) * cards))
    # A card that the bot takes anyway changes nothing in any try so far, but it yet may.
    unseen = np.outer(scales.deviations, 2 * UNSEEN_DEALS / Z / counts.clip(1)) ** 2
    covariances = unseen[:, :, None] * np.eye(cards)
    for block in influences(deals_at_once):
        covariances += block.mT @ block
    deals = np.bincount(tries.unique(["deal", "column"])["column"].to_numpy(), minlength=cards)
    known = deals >= FEWEST_DEALS
    roles = tries["role"].rank("dense").fill_null(0).to_numpy()
    by_role = np.zeros((roles.max(initial=0) + 1, cards), np.int64)
    by_role[roles, columns] = 1
    alternatives, pools = of_one_side(by_role), np.zeros(cards, np.int64)
    return CardEffects(
        effects, covariances, deals, known, alternatives, pools, influences, deals_at_once, scales
    )
