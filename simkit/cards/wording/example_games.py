"""Finding a game that shows each card at work, and telling of it."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from simkit.answers.result import Row
from simkit.engine.party import Party
from simkit.names import counted, join_names
from simkit.plan.model import BASE
from simkit.store.db_path import db_flag
from simkit.store.reader import StoredRun

MOST_TURNS_TOLD = 8
HELD = "held"  # the event of a card that is in hand when the game ends
INCIDENTAL = {HELD, "drawn", "discarded"}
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


@dataclass(frozen=True)
class GameAtWork:
    """One game in which a player had a card.

    Attributes:
        game_no: The game's number in its run.
        setting: A sentence on who had the card, and how they did.
        turns: What happened to the card, with a line for each turn in which anything did.
        command: The command that replays the whole game.
    """

    game_no: int
    setting: str
    turns: list[str]
    command: str


def games_at_work(run: StoredRun) -> dict[str, GameAtWork]:
    """Return a game of `run` for each card that a player had, by the card's name.

    It is the first in which the card's player played it and won. Failing that, it is the first in
    which a player played it, or else had it.
    """
    searched = min(run.sampled_games, GAMES_SEARCHED)
    games = run.query(CHOICE_SQL, games=searched, base=BASE)
    if games.is_empty():
        return {}
    told, all_steps = {}, _steps_in(games, run, searched)
    for row in games.to_dicts():
        steps = all_steps.filter(card=row["card"])
        by_turn = [turn.to_dicts() for turn in steps.partition_by("turn")]
        if len(by_turn) > MOST_TURNS_TOLD:
            by_turn = [turn for turn in by_turn if any(map(_is_at_work, turn))] or by_turn
        turns = list(filter(None, map(_describe_turn, by_turn)))
        if len(turns) > MOST_TURNS_TOLD + 1:
            turns[MOST_TURNS_TOLD:] = [f"It comes up in {len(turns) - MOST_TURNS_TOLD} more turns."]
        if HELD in steps["events"].explode():
            turns.append("At the end, it is in hand.")
        command = f"simkit replay {run.run_id} {row['game_no']}{db_flag(run.path)}"
        told[row["card"]] = GameAtWork(row["game_no"], _describe_setting(row, run), turns, command)
    return told


def _steps_in(games: pl.DataFrame, run: StoredRun, searched: int) -> pl.DataFrame:
    """Return the steps of `games` in which the seat's move names its card, or that card has events.

    A row has the `turn`, which is 0 for the set-up, and the `events`. If the move is the seat's
    own, it also has the `action`, the card that this is `about`, `score_before` and `score`.
    """
    chosen = ", ".join(map(str, games["game_no"].unique()))
    moves = run.query(MOVES_SQL.format(chosen=chosen), games=searched)
    events = run.query(EVENTS_SQL.format(chosen=chosen), games=searched)
    step = ["game_no", "seat", "step"]
    return (
        events.group_by(*step, "card")
        .agg(events=pl.col("event").sort())
        .join(moves.select(*step, card="about"), [*step, "card"], "full", coalesce=True)
        .join(games, ["card", "game_no", "seat"], "semi")
        .join(moves.drop("turn"), step, "left")
        .join(moves.select("game_no", "step", "turn"), ["game_no", "step"], "left")
        .with_columns(pl.col("turn").fill_null(0), pl.col("events").fill_null([]))
        .sort("card", "step")
    )


def _describe_setting(row: Row, run: StoredRun) -> str:
    party = Party(row["players"], row["level"])
    result = "finished"
    if run.plan.outcome(*party).can_be_lost:
        result = {0: "did not win, ending", 1: "won"}.get(row["win_share"], "shared the win")
    return (
        f"In this game for {party}, seat {row['seat']} ({row['bot']}) had the card, and {result} "
        f"with {counted(row['score'], 'point')}."
    )


def _describe_turn(steps: Sequence[Row]) -> str:
    """Say what happens to a card in the `steps` of one turn, or return '' if nothing does."""
    events = [event for step in steps for event in step["events"] if event != HELD]
    if not steps[0]["turn"]:
        # The log does not keep the order of what happens in one step, but dealing comes first.
        events.sort(key=lambda event: event != "dealt")
        return f"Set-up: it is {_in_words(events)}." if events else ""
    own = [step for step in steps if step["action"] and _is_at_work(step)]
    clauses = [f"the player chooses {join_names(_name_moves(own))}"] if own else []
    clauses += [f"it is {_in_words(events)}"] if events else []
    if not clauses:
        return ""
    text = f"Turn {steps[0]['turn']}: {', and '.join(clauses)}."
    # Others may have changed the score since this seat last acted, so the card gets no credit.
    if any(step["score_before"] not in (None, step["score"]) for step in own):
        text += f" Their score then stands at {own[-1]['score']}."
    return text


def _is_at_work(step: Row) -> bool:
    """Return whether the card has a part in the move of `step`, and is not just moved about."""
    return step["about"] == step["card"] or not INCIDENTAL.issuperset(step["events"])


def _name_moves(steps: Sequence[Row]) -> list[str]:
    """Quote each move once, with its card only if that is another one."""
    moves = []
    for step in steps:
        other = f" {step['about']}" if step["about"] not in (None, step["card"]) else ""
        moves.append(f"\u201c{step['action'].replace('_', ' ')}{other}\u201d")
    return list(dict.fromkeys(moves))


def _in_words(events: Sequence[str]) -> str:
    return join_names([event.replace("_", " ") for event in dict.fromkeys(events)])
