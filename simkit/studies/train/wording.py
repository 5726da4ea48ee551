"""The answer of `train`, in words and a chart."""

from pathlib import Path

from simkit.answers.chart_files import write_chart
from simkit.answers.charts import LineChart
from simkit.answers.result import Result, Row, Section, Written
from simkit.bots.script import ANY
from simkit.engine.party import Party
from simkit.figures.overview import caveats_about
from simkit.figures.units import describe_points
from simkit.figures.words import describe_win_share
from simkit.files.writing import free_path
from simkit.names import counted, join_names, shell_quote
from simkit.store.reader import open_run
from simkit.studies.train import Trained

MOST_UNUSED = 12
UNCHANGED = (
    "The result was not shown to be as strong as the bot that it started from, so the file holds "
    "that bot, and the figures below are its own. A longer training may improve on it."
)
MIXES = (
    "This game calls for mixed play, so the bot draws each action by its probability. In a test, "
    "it was easier to exploit when it always took its favourite."
)


def measurement_line(row: Row) -> str:
    """Say how a bot does in one `row` of its learning curve."""
    return f"After {counted(row['games_learned'], 'game')}: {_describe(row, row['by_score'])}."


def result(trained: Trained, db: Path) -> Result:
    """Return how the `trained` bot does, by its games in `db`, with its learning curve."""

    def write_curve() -> Written:
        path = free_path(trained.file.with_name(f"{trained.file.stem}-curve.png"))
        write_chart(_learning_curve(trained), path)
        return Written([f"Wrote its learning curve to {path}."], {"chart": path})

    lines = [
        f"Wrote {trained.file}.",
        f"It learned from {counted(trained.games, 'game')} in {trained.minutes:.1f} minutes.",
        *([UNCHANGED] if trained.is_unchanged else []),
        *([MIXES] if trained.mixes else []),
        f"On fresh deals, which are run {trained.run_id}:",
    ]
    for row in trained.results.to_dicts():
        party = Party(row["players"], row["level"])
        for_score = trained.plan.outcome(*party).for_score
        # An automata does not win a player's share, so nothing says what is even beside one.
        has_even = row["rival"] and party.level is None and not for_score
        even = f"; even is {100 * row['fair']:.0f}" if has_even else ""
        lines.append(f"  With {party}: {_describe(row, for_score)}{even}.")
    lines += [*_on_nemesis(trained), *_on_unused(trained)]
    file = shell_quote(trained.file)
    if ahead := join_names(_rivals_ahead(trained)):
        lines.append(f"It is still weaker than {ahead}. Train it further with `--from {file}`.")
    else:
        lines.append(f"Play it with `-b {file}`, or train it further with `--from {file}`.")
    lines += caveats_about(open_run(db, trained.run_id))
    keys = ("file", "games", "minutes", "run_id", "results", "curve")
    figures = {key: getattr(trained, key) for key in (*keys, "mixes", "unused", "is_unchanged")}
    figures["nemesis"] = trained.nemesis and trained.nemesis.model_dump()
    return Result(figures, [Section("", lines)], write_files=write_curve)


def _on_nemesis(trained: Trained) -> list[str]:
    found = trained.nemesis
    if found is None:
        has_rivals = trained.plan.outcome(*trained.plan.parties[0]).sides > 1
        return ["The training was too short to test how far the bot can be exploited."] * has_rivals
    figures = (found.gain, found.low, found.high)
    gain, low, high = (f"{it:z.2f}" if found.in_points else f"{100 * it:z.0f}" for it in figures)
    unit = "points a game" if found.in_points else "wins in 100"
    start = "A short nemesis, which is a copy that was trained only to beat it,"
    if found.low <= 0:
        return [f"{start} found no sure weakness, though a longer one may."]
    return [
        f"{start} gains {gain} {unit} against it ({low} to {high}). A longer one may gain more."
    ]


def _on_unused(trained: Trained) -> list[str]:
    clauses = []
    for move, names in trained.unused.items():
        cards = [name for name in names if name != ANY]
        if len(cards) > MOST_UNUSED:
            cards[MOST_UNUSED:] = [counted(len(cards) - MOST_UNUSED, "other card")]
        clauses.append(f"to {move.replace('_', ' ')} {join_names(cards, 'or')}".rstrip())
    if not clauses:
        return []
    return [
        f"It never chose {'; nor '.join(clauses)}, though it often could. Its games say little "
        "about what those are worth."
    ]


def _learning_curve(trained: Trained) -> LineChart:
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
