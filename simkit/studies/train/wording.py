"""What `train` found, in words and as a learning curve."""

from pathlib import Path
from typing import Any

from simkit.answers.chart_files import write_chart
from simkit.answers.charts import LineChart
from simkit.answers.result import Result, Row, Section, Written
from simkit.engine.party import Party
from simkit.figures.overview import stand_in_notice
from simkit.figures.units import describe_points
from simkit.figures.warnings import bot_warnings
from simkit.figures.words import describe_win_share, join_names
from simkit.files.output_paths import free_path
from simkit.names import counted, shell_quote
from simkit.store.reader import open_run
from simkit.studies.train.training import Trained


def measurement_line(row: Row) -> str:
    """Say how a bot does in one `row` of its learning curve."""
    return f"After {counted(row['games_learned'], 'game')}: {_describe(row, row['by_score'])}."


def training_lines(trained: Trained) -> list[str]:
    """Say how the `trained` bot does on fresh deals, and how to use it."""
    plan = trained.plan
    lines = [
        f"It learned from {counted(trained.games, 'game')} in {trained.minutes:.1f} minutes.",
        f"On fresh deals, which are run {trained.run_id}:",
    ]
    for row in trained.results.to_dicts():
        party = Party(row["players"], row["level"])
        for_score = plan.outcome(*party).for_score
        even = f"; even is {100 * row['fair']:.0f}" if row["rival"] and not for_score else ""
        lines.append(f"  With {party}: {_describe(row, for_score)}{even}.")
    file = shell_quote(trained.file)
    if ahead := join_names(_rivals_ahead(trained)):
        lines.append(f"It is still weaker than {ahead}. Train it further with `--from {file}`.")
    else:
        lines.append(f"Play it with `-b {file}`, or train it further with `--from {file}`.")
    return [*lines, *stand_in_notice(plan)]


def training_figures(trained: Trained) -> dict[str, Any]:
    """Return the `trained` bot's figures as `train --json` prints them."""
    return {
        "file": trained.file,
        "games": trained.games,
        "minutes": trained.minutes,
        "run_id": trained.run_id,
        "results": trained.results.to_dicts(),
        "curve": trained.curve.to_dicts(),
    }


def learning_curve(trained: Trained) -> LineChart:
    """Return a chart of how the `trained` bot did against its rivals as it learned."""
    plan = trained.plan
    for_score = plan.outcome(*plan.parties[0]).for_score
    curves: dict[str, list[tuple[float, float, float, float]]] = {}
    for row in trained.curve.to_dicts():
        name = f"against {row['rival']}" if row["rival"] else row["bot"]
        if for_score:
            score = row["score"]
            figures = (score, row["score_low"] or score, row["score_high"] or score)
        else:
            figures = (100 * row["win_share"], 100 * row["low"], 100 * row["high"])
        curves.setdefault(name, []).append((100 * row["games_learned"] / trained.games, *figures))
    first = trained.curve.row(0, named=True)
    return LineChart(
        f"How the bot did as it learned {plan.declared.title} with {plan.parties[0]}",
        f"Share of its {trained.games:,} training games, in percent",
        "Points a game" if for_score else "Wins in 100",
        curves,
        even=100 * first["fair"] if first["rival"] and not for_score else None,
    )


def _rivals_ahead(trained: Trained) -> list[str]:
    """Return the rivals that surely do better than the `trained` bot at some party."""
    rows = trained.results.to_dicts()
    own = {(row["players"], row["level"]): row for row in rows if row["bot"] == trained.bot}
    ahead = []
    for row in rows:
        party = row["players"], row["level"]
        for_score = trained.plan.outcome(*party).for_score
        low, high = ("score_low", "score_high") if for_score else ("low", "high")
        if row["rival"] and not for_score and row["high"] < row["fair"]:
            ahead.append(row["rival"])
        elif row["bot"] != trained.bot and _is_above(row[low], own[party][high]):
            ahead.append(row["bot"])
    return list(dict.fromkeys(ahead))


def _is_above(low: float | None, high: float | None) -> bool:
    return low is not None and high is not None and low > high


def _describe(row: Row, for_score: bool) -> str:
    result = f"scores {describe_points(row)}" if for_score else f"wins {describe_win_share(row)}"
    against = f"against {row['rival']}, " if row["rival"] else ""
    return f"{against}{row['bot']} {result}"


def result(trained: Trained, db: Path) -> Result:
    """Return how the `trained` bot does, by its games in `db`, with its learning curve."""

    def write_curve() -> Written:
        path = free_path(trained.file.with_name(f"{trained.file.stem}-curve.png"))
        write_chart(learning_curve(trained), path)
        return Written([f"Wrote its learning curve to {path}."], {"chart": path})

    warnings = bot_warnings(open_run(db, trained.run_id))
    lines = [f"Wrote {trained.file}.", *training_lines(trained), *warnings]
    return Result(training_figures(trained), [Section("", lines)], write_files=write_curve)
