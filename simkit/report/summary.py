"""The summary that `run`, `resume` and `rerun` print when they are done."""

from simkit.names import counted
from simkit.plan.model import Plan
from simkit.report import columns
from simkit.report.overview import overview
from simkit.report.section import Row, Table
from simkit.report.words import describe_undecided
from simkit.store.reader import StoredRun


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
