"""What becomes of each card in play. All of it is description: none of it shows cause."""

import polars as pl

from simkit.analysis.dealt_effect import GROUP
from simkit.analysis.intervals import left_join, means, named_shares
from simkit.store.reader import COUNTED_EVENTS

BY = (*GROUP, "card")


def card_use(results: pl.DataFrame, histories: pl.DataFrame, deck: pl.DataFrame) -> pl.DataFrame:
    """Describe how often each card is offered, taken, played and left in hand.

    A game need not log every event. A figure is null if its event is nowhere in the games.

    Args:
        results: A row for each seat of each game. The automata's seats are left out.
        histories: A run's `card_histories`. Only the games that it covers are used.
        deck: A row for each card of each variant.

    Returns:
        A row for each variant, party and card.
    """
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
    offered, acquired, played = (
        rows.filter(pl.col(key) > 0) for key in ("offered", "gained", "played")
    )
    unlogged = unlogged_events(histories, deck)
    # A card that is played by being taken is never in hand.
    via_hand = deck.filter(~pl.col("played").is_in(["taken", *unlogged]))
    offers = (
        seats.group_by(GROUP)
        .agg(seats=pl.len())
        .join(deck.select("variant", "card", "copies"), "variant")
        .join(rows.group_by(BY).agg(pl.sum("offered")), BY, "left", nulls_equal=True)
        .filter((pl.col("copies") > 0) | pl.col("offered").is_not_null())
        .select(
            *BY,
            offered=pl.when(pl.col("copies") > 0, "offered" not in unlogged).then(
                pl.col("offered").fill_null(0) / pl.col("seats")
            ),
        )
        .sort(BY)
    )
    if "taken" in unlogged:
        offered = offered.clear()
    # Copies that came by an event that is not logged would be missing from these shares.
    if {"dealt", "taken", "drawn"} & set(unlogged):
        too_many = pl.col("played") + pl.col("held") > pl.col("gained")
        acquired = acquired.join(rows.filter(too_many), "card", "anti")
    held = acquired.clear() if "held" in unlogged else acquired
    return left_join(
        BY,
        offers,
        named_shares(offered, BY, "taken_share", "offered"),
        named_shares(
            acquired.join(via_hand, ["variant", "card"], "semi"), BY, "played_share", "gained"
        ),
        named_shares(held, BY, "held_share", "gained"),
        means(played, BY, "played_at"),
        named_shares(played, BY, "wins_when_played"),
    )


def unlogged_events(histories: pl.DataFrame, deck: pl.DataFrame) -> list[str]:
    """Find the events of which the log has none, so that a count of zero would mean nothing.

    Args:
        histories: A run's `card_histories`.
        deck: Its `cards`, whose column `played` names the event that counts as playing each.

    Returns:
        The names of those events, among the ones that the use of cards is worked out from.
    """
    played = deck.join(histories.filter(pl.col("played") > 0), "card", "semi")["played"]
    logged = {*played, *(event for event in COUNTED_EVENTS if histories[event].sum())}
    events = dict.fromkeys([*COUNTED_EVENTS, *sorted(set(deck["played"]))])
    return [event for event in events if event not in logged]
