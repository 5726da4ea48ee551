"""The cards that a measure must not judge, each with the reason, and the deck that each is of."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from simkit.cards.deck import sheet_rows
from simkit.cards.measures.dealt import copies_in_hands, with_hands
from simkit.cards.measures.use_in_play import card_use
from simkit.engine.rule_set import BASIC, PEERS, PRICE_COLUMNS, UNEQUAL
from simkit.names import normalize_name
from simkit.plan.card_play import CardPlay
from simkit.plan.rounds import Measure
from simkit.stats.intervals import Floats
from simkit.store.reader import StoredRun

BASIC_REASONS = ("marked basic", "starting deck", "no effect")
# Of the chances to take a card. It is hardly taken at less than half of what the favourite is, but
# within these limits.
HARDLY, ALWAYS = (0.03, 0.1), 0.9
OFTEN = 1.5  # as a multiple of the median card
LATE, MUCH_LATER = 0.6, 0.2  # of a game. Choices are forced from some moment in its first half.
# Numbers that make a card money or a victory card, and are no effect.
PLAIN_COLUMNS = {"coin", "coins", "gold", "money", "treasure", "value", "points", "vp"}
MOST_HANDS_READ = 40_000
TEXT_COLUMNS = ("effect", "ability", "text")
GUARD_SCHEMA = pl.Schema(
    {"card": pl.String, "no_verdict": pl.String, "deck_no": pl.Int64}
    | dict.fromkeys(["bought", "often_taken", "always_taken"], pl.Boolean)
)
FEWEST_HANDS, SURE_Z = 10, 5


def guards_of(run: StoredRun, measure: Measure, play: CardPlay, by_use: bool) -> pl.DataFrame:
    """Find the cards of `run` that `measure` cannot judge, in a game whose cards go as in `play`.

    With `by_use`, the forced choices were uses of the cards, as no move is known to take one.

    Returns:
        A row for each card. `no_verdict` is the reason, or null. `deck_no` tells the decks of sides
        apart. The other columns are for the take effect, which cannot show every verdict on a card
        that is `bought` or that is `often_taken`.
    """
    cards = run.cards.filter(pl.col("copies") > 0).unique("card", keep="first", maintain_order=True)
    reasons = _yardsticks(run, dict(cards.select("card", "peers").rows()), play)
    guards = cards.select(
        "card", "peers", no_verdict=pl.col("card").replace_strict(reasons, default=None)
    ).cast({"no_verdict": pl.String})
    if measure == "dealt":
        passed_on = pl.lit("passed on" if play.passed_on else None, pl.String)
        guards = guards.with_columns(
            pl.col("no_verdict").fill_null(passed_on), deck_no=_decks(run, cards)
        )
        return pl.concat([GUARD_SCHEMA.to_frame(), guards.drop("peers")], how="diagonal")
    share, is_bought = pl.col("share"), pl.lit(not play.passed_on)
    first_at = pl.col("first_at")
    beyond = (
        pl.when(~is_bought | (pl.col("seats") == 0))
        .then(None)
        .when(pl.lit(by_use))
        .then(pl.lit("not taken"))
        .when(share < (share.max() / 2).clip(*HARDLY))
        .then(pl.lit("hardly taken"))
        .when(first_at > LATE, first_at > first_at.min() + MUCH_LATER)
        .then(pl.lit("taken late"))
    )
    guards = guards.join(_taking(run.ordinary), "card", "left").with_columns(
        pl.col("no_verdict").fill_null(beyond)
    )
    usual = share.filter(pl.col("no_verdict").is_null(), pl.col("peers").is_not_null()).median()
    return guards.with_columns(
        deck_no=pl.lit(0, pl.Int64),
        bought=is_bought,
        often_taken=(share > OFTEN * usual) | (share > ALWAYS),
        always_taken=share > ALWAYS,
    ).select(GUARD_SCHEMA.names())


def _decks(run: StoredRun, cards: pl.DataFrame) -> pl.Series:
    """Return the `decks_of_cards` for `cards`, going by one game of each ordinary deal of `run`."""
    game_no = pl.col("game_no")
    seats = run.first_results(min(run.ordinary.games_done, MOST_HANDS_READ)).head(MOST_HANDS_READ)
    seats = seats.filter(game_no == game_no.min().over("deal"))
    if seats.is_empty() or cards.is_empty():
        return pl.zeros(len(cards), pl.Int64, eager=True)
    hands = with_hands(seats, run.dealt, cards)
    return pl.Series(decks_of_cards(copies_in_hands(hands, len(cards))))


def _taking(run: StoredRun) -> pl.DataFrame:
    """Return for each card the `share` of its chances that are taken, and when that is first done.

    If the game logs no offers, it is the share of the seats that ever use the card.
    """
    by_actions = run.query(
        """WITH firsts AS (SELECT card, (min(step) - 1) / max(decisions) AS first_at
            FROM actions JOIN games USING (game_no)
            WHERE game_no <= $games AND seat <= players GROUP BY game_no, seat, card),
        totals AS (SELECT coalesce(sum(players), 0)::INT AS seats
            FROM games WHERE game_no <= $games)
        SELECT card, seats, count(first_at) / max(seats) AS used,
            round(avg(first_at), 9) AS first_at
        FROM (SELECT DISTINCT card FROM cards) CROSS JOIN totals LEFT JOIN firsts USING (card)
        GROUP BY ALL""",
        games=run.sampled_games,
    )
    use = card_use(run.sampled_results, run.card_histories, run.cards)
    by_offers = use.group_by("card").agg(pl.mean("taken_share"))
    share = pl.coalesce("taken_share", "used")
    return by_actions.join(by_offers, "card", "left").with_columns(share=share)


def _yardsticks(run: StoredRun, groups: Mapping[str, str | None], play: CardPlay) -> dict[str, str]:
    """Return the cards that are basic or are meant to be unequal, each with the reason.

    Args:
        run: The run.
        groups: Each card's group of peers, as the game gives it.
        play: How the cards get to the players.
    """
    rows = {row["name"]: row for _, row in reversed(sheet_rows(run))}
    marks = {card: str(row[PEERS]) for card, row in rows.items() if row.get(PEERS)}
    named = {card: normalize_name(marks.get(card) or group or "") for card, group in groups.items()}
    reasons = {card: "unequal" for card, group in named.items() if UNEQUAL in group}
    if basic := [card for card, group in named.items() if group == BASIC]:
        return reasons | dict.fromkeys(basic, "marked basic")
    plain = _without_effect([*rows.values()], play) if play.bought and not play.passed_on else []
    found = dict.fromkeys(plain, "no effect") | dict.fromkeys(play.starting, "starting deck")
    return {card: reason for card, reason in found.items() if card not in marks} | reasons


def _without_effect(rows: Sequence[Mapping[str, Any]], play: CardPlay) -> list[str]:
    """Return the money and victory cards among `rows`, if other cards have an effect."""
    columns = dict.fromkeys(column for row in rows for column in row)
    plain = {"count", *PLAIN_COLUMNS, *PRICE_COLUMNS, *play.price_columns}
    effects = [column for column in columns if column in TEXT_COLUMNS] or [
        column
        for column in columns
        if column not in plain and all(isinstance(row.get(column, 0), int) for row in rows)
    ]
    without = [row for row in rows if not any(row.get(column) for column in effects)]
    basic = [row["name"] for row in without if any(row.get(column) for column in PLAIN_COLUMNS)]
    # In a deck-builder, a card with nothing at all in the sheet has its effect in the rules.
    return basic if len(basic if play.starting else without) < len(rows) else []


def decks_of_cards(hands: Floats) -> NDArray[np.int64]:
    """Number the separate decks that some `hands` were dealt from, each a row of copies by card.

    Cards that are ever dealt together are of one deck. A card that all sides share is of deck 0,
    and so is one that is always dealt alone.

    >>> hands = [[1, 1, 0, 0, 0], [1, 0, 0, 0, 1], [0, 1, 0, 0, 1]]
    >>> hands += [[0, 0, 1, 1, 0], [0, 0, 1, 0, 1], [0, 0, 0, 1, 1]]
    >>> decks_of_cards(np.array(hands * 100)).tolist()
    [1, 1, 3, 3, 0]
    """
    held = (hands > 0).astype(np.float32)
    together = held.T @ held
    is_own = _shuns_others(together)
    linked = (together > 0) & (np.outer(is_own, is_own) if is_own.any() else True)
    decks = np.arange(len(linked)) + 1
    while (decks != (lowest := np.where(linked, decks, decks[:, None]).min(axis=1))).any():
        decks = lowest
    decks = np.where(linked.sum(axis=1) > 1, decks, 0)
    # A rare card may not show that it shuns the other decks, but is seen with only one.
    for card in np.flatnonzero((decks == 0) & (np.diag(together) >= FEWEST_HANDS)):
        if len(seen_with := set(decks[together[card] > 0]) - {0}) == 1:
            decks[card] = seen_with.pop()
    return decks


def _shuns_others(together: NDArray[np.float32]) -> NDArray[np.bool_]:
    """Find the cards that are never dealt `together` with far more cards than chance would miss."""
    hands = np.diag(together).astype(float)
    others = ~np.eye(len(hands), dtype=bool)
    expected = np.outer(hands, hands) * others
    expected *= together[others].sum() / max(expected.sum(), 1)
    missed, chance = (expected * (together == 0)).sum(axis=1), np.exp(-expected)
    usual, variance = (expected * chance).sum(axis=1), (expected**2 * chance).sum(axis=1)
    return np.asarray(missed > usual + SURE_Z * (np.sqrt(variance) + 1))
