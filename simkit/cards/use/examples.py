"""Finding a game that shows each card at work, and what happens to the card in it."""

from typing import NamedTuple

import polars as pl

from simkit.plan.model import BASE
from simkit.store.reader import StoredRun

GAMES_SEARCHED = 2000
CHOICE_SQL = """
    SELECT card, game_no, seat, players, level, bot, score, win_share
    FROM card_events JOIN games USING (game_no) JOIN cards USING (variant, card)
        JOIN seats USING (game_no, seat)
    WHERE game_no <= $games AND variant = $base AND NOT is_automata
        AND event IN (played, 'dealt', 'taken', 'drawn')
    QUALIFY row_number() OVER (
        PARTITION BY card ORDER BY event = played DESC, win_share DESC, game_no, seat) = 1
    ORDER BY card"""
MOVES_SQL = """
    SELECT game_no, step, turn, seat, action, card AS about, score,
        lag(score) OVER (PARTITION BY game_no, seat ORDER BY step) AS score_before
    FROM actions WHERE game_no <= $games AND game_no IN ({chosen})"""
EVENTS_SQL = """
    SELECT DISTINCT game_no, step, seat, card, event FROM card_events
    WHERE game_no <= $games AND game_no IN ({chosen})
        AND event <> 'offered' AND seat IS NOT NULL"""


class CardExamples(NamedTuple):
    """A game for each card that a player had.

    Attributes:
        games: For each `card`, the `game_no`, the party, and the `seat` that had the card, with
            its `bot`, `score` and `win_share`.
        steps: For each `card`, the steps of that game in which that seat's move names the card or
            something happens to it. A row has the `turn`, which is 0 for the set-up, and the
            `events`. If the move is the seat's own, it also has the `action`, the card that this
            is `about`, the `score_before` and the `score`.
    """

    games: pl.DataFrame
    steps: pl.DataFrame


def card_examples(run: StoredRun) -> CardExamples | None:
    """Find the first game of `run` in which each card's player played it and won.

    Failing that, it is the first in which a player played it, or else had it.

    Returns:
        The games, or None if the run has no log of actions or no player had a card.
    """
    searched = min(run.sampled_games, GAMES_SEARCHED)
    games = run.query(CHOICE_SQL, games=searched, base=BASE)
    if games.is_empty():
        return None
    chosen = ", ".join(map(str, games["game_no"].unique()))
    moves = run.query(MOVES_SQL.format(chosen=chosen), games=searched)
    events = run.query(EVENTS_SQL.format(chosen=chosen), games=searched)
    step = ["game_no", "seat", "step"]
    steps = (
        events.group_by(*step, "card")
        .agg(events=pl.col("event").sort())
        .join(moves.select(*step, card="about"), [*step, "card"], "full", coalesce=True)
        .join(games, ["card", "game_no", "seat"], "semi")
        .join(moves.drop("turn"), step, "left")
        .join(moves.select("game_no", "step", "turn"), ["game_no", "step"], "left")
        .with_columns(pl.col("turn").fill_null(0), pl.col("events").fill_null([]))
    )
    return CardExamples(games, steps.sort("card", "step"))
