"""What becomes of each card in play. All of it is description: none of it shows cause."""

import polars as pl

from simkit.cards.deck import parse_traits
from simkit.figures.intervals import left_join, means, named_shares
from simkit.figures.outcomes import GROUP
from simkit.store.reader import COUNTED_EVENTS, StoredRun

BY = (*GROUP, "card")
UNCHOSEN = pl.col("dealt") + pl.col("drawn")  # the copies that came to a seat without its choice
FEWEST_HISTORIES = 10  # from which to tell that a game is a deck-builder
FEWEST_PLAYS = 20
# An effect with one of these parts may never come to a decision, unless it is only scored.
MAY_NOT_HAPPEN = {"a condition", "a price", "a counted amount"}
ONLY_SCORED = "at end"


def card_use(results: pl.DataFrame, histories: pl.DataFrame, deck: pl.DataFrame) -> pl.DataFrame:
    """Describe how often each card is offered, taken, played and left in hand.

    A figure is null where the log cannot tell it: if its event is nowhere in the games, or if the
    card reaches the players or does its work in some other way.

    Args:
        results: A row for each seat of each game. The automata's seats are left out.
        histories: A run's `card_histories`. Only the games that it covers are used.
        deck: A row for each card of each variant.

    Returns:
        A row for each variant, party and card.
    """
    seats = results.filter(~pl.col("is_automata")).join(histories, "game_no", "semi")
    rows = histories.join(
        seats.select(*GROUP, "deal", "game_no", "seat", "role", "win_share"), ["game_no", "seat"]
    )
    is_draft, builds_decks = _is_draft(rows), _builds_decks(rows)
    gained = UNCHOSEN if builds_decks else UNCHOSEN + pl.col("taken")
    rows = rows.with_columns(
        gained=gained,
        taken_share=(pl.col("taken") / pl.col("offered")).clip(0, 1),
        played_share=(pl.col("played") / gained).clip(0, 1),
        held_share=(pl.col("held") / gained).clip(0, 1),
        wins_when_played="win_share",
    )
    offered, in_hand, played = (
        rows.filter(pl.col(key) > 0) for key in ("offered", "gained", "played")
    )
    unlogged = unlogged_events(histories, deck)
    if "taken" in unlogged:
        offered = offered.clear()
    # Copies that came by an event that is not logged would be missing from these shares.
    if {"dealt", "taken", "drawn"} & set(unlogged):
        too_many = pl.col("played") + pl.col("held") > pl.col("gained")
        in_hand = in_hand.join(rows.filter(too_many), "card", "anti")
    held = in_hand.clear() if "held" in unlogged or is_draft or builds_decks else in_hand
    # In a draft, taking a card is playing it. So it is for some cards of other games.
    playable = deck.filter(~pl.col("played").is_in(["taken", *unlogged]), not is_draft)
    if builds_decks:  # where money and points do their work without being played
        playable = playable.join(played, ["variant", "card"], "semi")
    return left_join(
        BY,
        _offers(seats, rows, deck, "offered" not in unlogged),
        named_shares(offered, BY, "taken_share", "offered"),
        named_shares(
            in_hand.join(playable, ["variant", "card"], "semi"), BY, "played_share", "gained"
        ),
        named_shares(held, BY, "held_share", "gained"),
        means(played, BY, "played_at"),
        named_shares(played, BY, "wins_when_played"),
    )


def _is_draft(rows: pl.DataFrame) -> bool:
    """Return whether every card on offer lay in the seat's own hand, and was played if taken."""
    is_pick = (pl.col("offered") <= UNCHOSEN) & (pl.col("taken") <= pl.col("played"))
    return bool(rows["taken"].sum() and rows.select(is_pick.all()).item())


def _builds_decks(rows: pl.DataFrame) -> bool:
    """Return whether taken cards go into a deck, and reach the hand only by being drawn.

    The copies that were dealt or drawn then account for all that leave the hand.
    """
    left_hand = pl.sum_horizontal("played", "discarded", "held")
    both = rows.filter(pl.col("taken") > 0, pl.col("drawn") > 0)
    return 2 * len(both.filter(left_hand == UNCHOSEN)) > len(both) >= FEWEST_HISTORIES


def _offers(
    seats: pl.DataFrame, rows: pl.DataFrame, deck: pl.DataFrame, is_logged: bool
) -> pl.DataFrame:
    """Return a row for each card, with the copies `offered` to a seat that could meet it.

    Set-ups and sides can differ. So a seat counts only if the card came up in its game, and if
    that ever happened to a player in its role.
    """
    roles = rows.select(*BY, "role").unique()
    could_meet = (
        rows.select("game_no", "card")
        .unique()
        .join(seats.select(*GROUP, "game_no", "role"), "game_no")
        .join(roles, [*BY, "role"], "semi", nulls_equal=True)
    )
    offers = pl.col("offered")
    # A card that players get without any offer is not on sale, so zero would mislead.
    offered = pl.when(offers.is_null()).then(0.0).when(offers > 0).then(offers / pl.col("seats"))
    return (
        left_join(
            BY,
            seats.select(GROUP).unique().join(deck.select("variant", "card", "copies"), "variant"),
            rows.group_by(BY).agg(offers.sum()),
            could_meet.group_by(BY).agg(seats=pl.len()),
        )
        .filter((pl.col("copies") > 0) | offers.is_not_null())
        .select(*BY, offered=pl.when(pl.col("copies") > 0, is_logged).then(offered))
        .sort(BY)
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
    players = run.sampled_results.filter(~pl.col("is_automata")).select(*GROUP, *keys)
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
