"""Pace and the use of cards, on logs small enough to work out by hand."""

import polars as pl
import pytest
from playing import play

from simkit.cards.measures.use_in_play import card_use
from simkit.topics.pace import action_mix, pace

# Each seat's score after each of its turns. Seat 1 moves first.
GAMES = {1: ([3, 3, 9], [0, 5, 5]), 2: ([0, 4, 4], [0, 4, 6]), 3: ([2, 2, 2], [0, 0, 2])}
RESULTS = pl.DataFrame(
    [
        (1, 1, 9, 1, 1.0),
        (1, 2, 5, 2, 0.0),
        (2, 1, 4, 2, 0.0),
        (2, 2, 6, 1, 1.0),
        (3, 1, 2, 1, 0.5),
        (3, 2, 2, 1, 0.5),
    ],
    ["game_no", "seat", "score", "rank", "win_share"],
    orient="row",
).with_columns(
    deal="game_no",
    turns=6,
    players=2,
    line_up=1,
    is_automata=False,
    level=pl.lit(None, pl.String),
    role=pl.lit(None, pl.String),
    variant=pl.lit("base"),
    bot=pl.lit("a"),
    ended=pl.lit("normal"),
)


def test_lead_changes_comebacks_margins_and_draws():
    scores = pl.DataFrame(
        [
            (game_no, 2 * turn + seat, seat, score)
            for game_no, seats in GAMES.items()
            for seat, own in enumerate(seats, 1)
            for turn, score in enumerate(own)
        ],
        ["game_no", "turn", "seat", "score"],
        orient="row",
    )
    found = pace(RESULTS, scores).row(0, named=True)
    # The lead goes 1, 2, 1 in the first game, 1, 2 in the second, and only to 1 in the third.
    assert found["lead_changes"] == pytest.approx((2 + 1 + 0) / 3)
    # After turn 3, only the second game's winner was behind. Of the drawn pair, one was not.
    assert found["comebacks"] == pytest.approx(1 / 3)
    assert (found["winning_score"], found["margin"]) == pytest.approx((17 / 3, 2))
    assert (found["games"], found["drawn"], found["capped"]) == (3, 1, 0)


def test_the_mix_of_actions():
    by_tenth = pl.DataFrame(
        [(1, 1, "take", 3), (1, 1, "cook", 1), (2, 1, "take", 4), (2, 1, "discard", 5)],
        ["game_no", "tenth", "action", "times"],
        orient="row",
    )
    mix = action_mix(RESULTS, by_tenth, ["take", "cook"])
    assert dict(mix.select("action", "share").rows()) == {"take": 7 / 8, "cook": 1 / 8}


def test_an_event_that_the_game_never_logs_gives_no_figure():
    """Each seat is dealt an ace, and the first seat plays it. Nothing else is logged."""
    histories = RESULTS.select(
        *("game_no", "seat"),
        **dict.fromkeys(("offered", "taken", "drawn", "held", "discarded"), 0),
        card=pl.lit("Ace"),
        dealt=1,
        played=2 - pl.col("seat"),
        played_at=0.5,
    )
    deck = pl.DataFrame({"variant": "base", "card": "Ace", "copies": 2, "played": "scored"})
    use = card_use(RESULTS, histories, deck)
    shown = use.select("played_share", "held_share", "offered", "taken_share")
    assert shown.rows() == [(0.5, None, None, None)]


def test_the_use_of_a_card_agrees_with_plain_sql(tmp_path):
    run = play(tmp_path, "fungi", "greedy", games=100)
    use = card_use(run.results, run.card_histories, run.cards).filter(card="Porcini")
    events = dict(
        run.query(
            "SELECT event, count(*) FROM card_events WHERE card = 'Porcini' GROUP BY 1"
        ).rows()
    )
    had = events["dealt"] + events["taken"]
    wins = run.query(
        """SELECT avg(win_share) FROM seats SEMI JOIN
        (FROM card_events WHERE card = 'Porcini' AND event = 'scored') USING (game_no, seat)"""
    ).item()
    shown = ("offered", "taken_share", "played_share", "held_share", "wins_when_played")
    assert use.select(shown).row(0) == pytest.approx(
        (
            events["offered"] / 200,
            events["taken"] / events["offered"],
            events["scored"] / had,
            events["held"] / had,
            wins,
        )
    )
