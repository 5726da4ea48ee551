"""Which measure fits a game: the effect of being dealt a card, or of taking it."""

import polars as pl

from simkit.analysis.card_reasons import ALWAYS
from simkit.analysis.card_use import card_use
from simkit.store.reader import StoredRun

MOST_GAMES_READ = 400
FEWEST_DEALT_COPIES = 300  # from which to tell that hands are passed on
# With less than this share of a player's cards being dealt, most of the game is in taking them.
LEAST_DEALT_SHARE = 0.2
# A card that should have come up in this many deals, and came up in none, is never dealt.
DEALS_TO_RULE_OUT_CHANCE = 20
# In a draft nearly all dealt cards get used, but a dealt copy gives its own seat hardly more uses
# than it gives a rival. This is the most that it does, as a share of the uses that it gives in all.
LEAST_USED_SHARE, MOST_OWN_SHARE = 0.9, 0.4


def dealing_misleads(run: StoredRun) -> bool:
    """Return whether the ordinary games of `run` never deal some cards, or pass the hands on."""
    histories = run.card_histories
    deck = _with_peers(run)
    never_dealt = deck.join(histories.filter(pl.col("dealt") > 0), "card", "anti")
    share = int(never_dealt["copies"].sum()) / max(int(deck["copies"].sum()), 1)
    expected = share * int(histories["dealt"].sum())
    return expected >= DEALS_TO_RULE_OUT_CHANCE or hands_are_passed_on(run)


def taking_tells_more(run: StoredRun) -> bool:
    """Return whether the cards are mostly taken in the ordinary games of `run`, and none always is.

    Forcing a card that the bot takes anyway changes nothing, however strong the card is.
    """
    dealt, taken = (int(run.card_histories[event].sum()) for event in ("dealt", "taken"))
    if dealt > LEAST_DEALT_SHARE * (dealt + taken):
        return False
    use = card_use(run.results, run.card_histories, run.cards)
    return not (use.join(_with_peers(run), "card", "semi")["taken_share"] > ALWAYS).any()


def _with_peers(run: StoredRun) -> pl.DataFrame:
    return run.cards.filter(pl.col("copies") > 0, pl.col("peers").is_not_null())


def hands_are_passed_on(run: StoredRun) -> bool:
    """Return whether `run` is of a draft, where being dealt a card hardly means having it.

    That shows only if the run has its actions.
    """
    counts = run.query(
        """WITH seen AS (FROM games WHERE game_no <= $games AND players > 1),
        uses AS (SELECT game_no, seat, card, count(DISTINCT turn) AS used
            FROM actions SEMI JOIN seen USING (game_no) GROUP BY ALL),
        hands AS (SELECT game_no, seat, card, count(*) AS dealt
            FROM card_events SEMI JOIN seen USING (game_no) WHERE event = 'dealt' GROUP BY ALL)
        SELECT game_no, seat, card, players, coalesce(dealt, 0) AS dealt, coalesce(used, 0) AS used
        FROM (FROM seats JOIN seen USING (game_no) WHERE NOT is_automata)
        CROSS JOIN (SELECT DISTINCT card FROM hands SEMI JOIN cards USING (card))
        LEFT JOIN hands USING (game_no, seat, card) LEFT JOIN uses USING (game_no, seat, card)""",
        games=min(run.sampled_games, MOST_GAMES_READ),
    )
    if counts["dealt"].sum() < FEWEST_DEALT_COPIES:
        return False
    dealt, used = pl.col("dealt"), pl.col("used")
    by_card = counts.group_by("card").agg(dealt.sum(), used.sum())
    if by_card.select(pl.min_horizontal(dealt, used).sum() / dealt.sum()).item() < LEAST_USED_SHARE:
        return False
    by_table = counts.group_by("game_no", "card", "players").agg(dealt.sum(), used.sum(), seat=0)
    against_rivals = counts.with_columns(
        count - count.mean().over("game_no", "card") for count in (dealt, used)
    )
    # Where the whole deck is dealt, the tables do not differ, and each copy is used once.
    return _uses_per_copy(against_rivals) < MOST_OWN_SHARE * _uses_per_copy(by_table)


def _uses_per_copy(counts: pl.DataFrame) -> float:
    """Return how many more uses of a card go with one more dealt copy, or 1 if none ever is."""
    dealt, used = (
        pl.col(count) - pl.col(count).mean().over("players", "seat", "card")
        for count in ("dealt", "used")
    )
    return float(counts.select(((dealt * used).sum() / (dealt * dealt).sum()).fill_nan(1)).item())
