"""The few figures that sum a run up. They need little memory, however large the run is."""

from typing import Any

import polars as pl

from simkit.answers.result import Result, Row, Section, Table
from simkit.figures import columns
from simkit.figures.early_stop import widen_points, widen_shares
from simkit.figures.endings import INCONCLUSIVE_SHARE, with_draws
from simkit.figures.intervals import means, shares
from simkit.figures.overview import overview
from simkit.figures.words import describe_undecided
from simkit.names import counted
from simkit.plan.model import Plan
from simkit.store.db_path import db_flag
from simkit.store.reader import StoredRun

GROUP = ("variant", "players", "level", "bot")


def summarise(run: StoredRun) -> dict[str, Any]:
    """Return how long the games of `run` were and how they ended, and a row for each bot."""
    totals = run.query(
        """SELECT avg(turns) AS turns, sum(decisions)::BIGINT AS decisions,
            count(*) FILTER (ended = 'capped') AS capped FROM games"""
    ).row(0, named=True)
    totals["drawn"] = _count_draws(run)
    undecided = totals["drawn"] + totals["capped"]
    totals["inconclusive"] = undecided >= INCONCLUSIVE_SHARE * run.games_done
    scores = run.query(
        f"""SELECT {", ".join(GROUP)}, avg(score) AS score
        FROM seats JOIN games USING (game_no) GROUP BY ALL"""
    )
    results = run.all_result_parts().map(run.without_repeats)
    best_first = -pl.col("win_share")
    if any(outcome.for_score for outcome in run.plan.outcomes):
        scores, best_first = means(results, GROUP, "score"), -pl.col("score")
        if run.stopped_early:
            scores = widen_points(scores, results, GROUP, "score", results)
    wins = shares(results, GROUP)
    if run.stopped_early:
        wins = widen_shares(wins, results, GROUP)
    totals["bots"] = (
        wins.join(scores, GROUP, nulls_equal=True).sort(*GROUP[:-1], best_first, "bot").to_dicts()
    )
    return {"run_id": run.run_id, "name": run.name, "games": run.games_done} | totals


def _count_draws(run: StoredRun) -> int:
    if run.plan.outcomes:
        drawn = pl.col("drawn") & (pl.col("ended") != "capped")
        parts = run.all_result_parts()
        return sum(with_draws(part).filter(drawn)["game_no"].n_unique() for part in parts)
    shared_wins = run.query(
        """SELECT count(DISTINCT game_no) FROM seats JOIN games USING (game_no)
        WHERE win_share > 0 AND win_share < 1 AND ended <> 'capped'"""
    )
    return int(shared_wins.item())


def summary_lines(run: StoredRun, summary: Row, games_played: int, seconds: float) -> list[str]:
    """Say what was played, how long that took, and how the games ended.

    Args:
        run: The run that has just been played.
        summary: Its figures, from `Run.summary`.
        games_played: How many of its games were played just now. A resumed run had some before.
        seconds: How long those took.

    Returns:
        The lines to print above the table of bots.
    """
    took = "It had no games left to play."
    if games_played:
        took = f"That took {seconds:,.1f} s: {_describe_speed(games_played, seconds)}."
    lines = [
        *overview(run),
        f"{took} A game lasted {summary['turns']:.1f} turns; "
        f"{counted(summary['capped'], 'game')} hit the cap.",
    ]
    if run.plan.judging and run.plan.judging.can_go_on:
        lines.append("Its cards are not yet judged. To go on, give the same `simkit judge` again.")
    if summary["inconclusive"]:
        lines.append(
            f"As {describe_undecided(summary)}, even shares of the wins are no sign of balance."
        )
    return lines


def _describe_speed(games: int, seconds: float) -> str:
    """Give the games a second, or the seconds a game if a game took longer than one."""
    if seconds > games:
        return f"{seconds / games:,.1f} s a game"
    return f"{counted(round(games / seconds), 'game')} a second"


def summary_table(summary: Row, plan: Plan) -> Table:
    """Return the table of each bot's wins and mean score, from the `summary` of a run of `plan`."""
    outcomes = [plan.outcome(*party) for party in plan.parties]
    heading = "Wins a seat"
    if all(outcome.kind != "alone" for outcome in outcomes):
        is_cooperative = all(outcome.cooperative for outcome in outcomes)
        heading = "Wins" if is_cooperative else "Its team wins"
    no_wins = dict.fromkeys(["win_share", "low", "high"])
    rows = [
        row if plan.outcome(row["players"], row["level"]).can_be_lost else row | no_wins
        for row in summary["bots"]
    ]
    wins = (columns.share(heading), columns.interval("low", "high", scale=100))
    figures = (*wins, columns.number("Mean score", "score", ".1f"))
    if any(outcome.for_score for outcome in outcomes):
        figures = (columns.points("Mean score", rows), *wins)
    return Table((columns.who_played(), columns.text("Bot", "bot"), *figures, columns.GAMES), rows)


def result(run: StoredRun, games_played: int, seconds: float) -> Result:
    """Sum up `run`, of which so many `games_played` have just taken so many `seconds`."""
    summary = summarise(run)
    lines = summary_lines(run, summary, games_played, seconds)
    sections = [
        Section("", lines, tables=[summary_table(summary, run.plan)]),
        Section("", [f"Next: simkit report {run.run_id}{db_flag(run.path)}"]),
    ]
    return Result(summary | {"seconds": seconds}, sections)
