"""How a bot does against its rival in each variant, in a run that was made with `--against`."""

from collections.abc import Sequence

import polars as pl

from simkit.answers.charts import Chart, IntervalChart, Legend
from simkit.answers.result import Frames, Result, Row, Section, Table, unanswered
from simkit.engine.party import Party
from simkit.figures import columns
from simkit.figures.chart_lines import share_estimate
from simkit.figures.endings import endings, with_draws
from simkit.figures.intervals import left_join, paired_change, shares
from simkit.figures.line_ups import share_against
from simkit.figures.outcomes import GROUP, PARTY, with_wins_by_team
from simkit.figures.words import describe_span, describe_undecided, signed
from simkit.plan.model import BASE, Plan
from simkit.store.reader import StoredRun

EVEN = 0.5


def measure(run: StoredRun, threshold: float) -> Frames:
    """Measure the topic `against` in `run`."""
    return {"against": shares_against(run)}


def shares_against(run: StoredRun) -> pl.DataFrame:
    """Measure the bot's share of the wins against its rival, and how each variant changes it.

    Args:
        run: The games. If its plan names no rival, the result is empty.

    Returns:
        A row for each party and variant, in the plan's order. It has the `win_share` with `low` and
        `high`, and a `verdict` of `ahead`, `behind` or `unsure`. A variant other than the base also
        has the `change` from the base game, with `change_low` and `change_high`.
    """
    plan = run.plan
    if not (plan.against and run.games_done):
        return pl.DataFrame()
    seats = run.result_parts.map(with_draws)
    games = seats.map(lambda part: game_shares(part, plan)).kept()
    is_base = pl.col("variant") == BASE
    paired = paired_change(games.filter(is_base), games.filter(~is_base), GROUP, PARTY, "win_share")
    # With the same rules on both sides, it is certain that nothing changes.
    unedited = [variant.name for variant in plan.variants if not variant.changes]
    is_certain = pl.col("variant").is_in(unedited) & (pl.col("change") == 0)
    changes = paired.select(
        *GROUP,
        "change",
        change_low=pl.when(is_certain).then(0.0).otherwise("low"),
        change_high=pl.when(is_certain).then(0.0).otherwise("high"),
    )
    verdict = (
        pl.when(pl.col("low") > EVEN)
        .then(pl.lit("ahead"))
        .when(pl.col("high") < EVEN)
        .then(pl.lit("behind"))
        .otherwise(pl.lit("unsure"))
    )
    order = {variant.name: number for number, variant in enumerate(plan.variants)}
    names = {"bot": pl.lit(next(iter(plan.bots))), "rival": pl.lit(plan.against)}
    return (
        left_join(GROUP, shares(games, GROUP), changes, endings(seats, GROUP))
        .with_columns(verdict=verdict, **names)
        .select(*GROUP, *names, pl.exclude(*GROUP, *names))
        .sort(*PARTY, pl.col("variant").replace_strict(order))
    )


def game_shares(seats: pl.DataFrame, plan: Plan) -> pl.DataFrame:
    """Return a row for each game of `seats`, whose `win_share` is the first bot's of `plan`."""
    bot, rival = plan.bots
    games = with_wins_by_team(seats).group_by(*GROUP, "deal", "game_no", maintain_order=True)
    return games.agg(win_share=share_against(bot, rival))


TITLE = "How does the bot do against its rival?"
METHOD = (
    "The two bots play every deal in every seating. With more than two players, each plays alone "
    "among copies of the other, so 50 wins in 100 is always even. A variant is compared with the "
    "base game deal by deal."
)
CHANGING_TEAMS_NOTE = (
    "The teams change, so both bots can be on the winning one. These figures divide each win among "
    "its winners, and do not say how often the bot's team wins."
)
NO_RIVAL = "This run has no rival. `whatif` and `sweep` take one with --against."
MOST_VARIANTS_DESCRIBED = 8
MOST_CHARTED = 40
COLUMNS = (
    columns.text("Variant", "variant"),
    *columns.WINS,
    columns.give_or_take("Change", "change", "+z.1f", 100),
    *columns.ENDINGS,
)


def write_up(run: StoredRun, frames: Frames, threshold: float) -> Result:
    """Put the `frames` that were measured in `run` into words, tables and charts."""
    if frames["against"].is_empty():
        return unanswered(frames, TITLE, NO_RIVAL)
    parties = [party.to_dicts() for party in frames["against"].partition_by("players", "level")]
    bot, rival = frames["against"].select("bot", "rival").row(0)
    findings = [_finding(rows) + _note_on_teams(run, rows[0]) for rows in parties]
    charted = [(row["variant"], row) for rows in parties for row in rows[:MOST_CHARTED]]
    charts: list[Chart] = [share_chart(charted, "Variant")]
    tables = [share_table(rows) for rows in parties]
    return Result(
        frames,
        [Section(f"Does {bot} beat {rival}?", findings, METHOD, tables, charts)],
        findings,
        headline=f"{_headline([row for _, row in charted])}.",
    )


def share_table(rows: Sequence[Row]) -> Table:
    """Return a table of the bot's share of the wins in `rows`, which are of one party."""
    first = rows[0]
    caption = f"With {party_of(first)}, the wins of {first['bot']} against {first['rival']}"
    return Table(COLUMNS, rows, caption)


def share_chart(labelled_rows: Sequence[tuple[str, Row]], y_label: str) -> IntervalChart:
    """Return a chart of the bot's shares, with a line for each label and row, under `y_label`."""
    legend = Legend(above="the bot is ahead", below="its rival is ahead", unsure="may be even")
    estimates = [
        share_estimate(label, {**row, "fair": EVEN}, legend, party_of(row))
        for label, row in labelled_rows
    ]
    title = _headline([row for _, row in labelled_rows])
    x_label = "The bot's wins in 100, with 95% interval"
    return IntervalChart(title, x_label, y_label, "even", legend, estimates)


def _headline(rows: Sequence[Row]) -> str:
    span = describe_span([100 * row["win_share"] for row in rows])
    return f"{rows[0]['bot']} wins {span} games in 100 against {rows[0]['rival']}"


def party_of(row: Row) -> str:
    """Return the player count and automata level of `row` in words."""
    return str(Party(row["players"], row["level"]))


def _finding(rows: Sequence[Row]) -> str:
    base, *variants = rows
    sentences = [
        f"With {party_of(base)}, {base['bot']} wins {_describe_share(base)} against "
        f"{base['rival']} in the {BASE} game: {_describe_verdict(base)}."
    ]
    if len(variants) > MOST_VARIANTS_DESCRIBED:
        return f"{sentences[0]} The table has its share in each variant."
    for row in variants:
        is_same = row["verdict"] == base["verdict"] != "unsure"
        sentences.append(
            f"In the variant {row['variant']}, it wins {_describe_share(row)}: "
            f"{_describe_verdict(row, 'still' if is_same else 'surely')}. {_describe_change(row)}"
        )
    return " ".join(sentences)


def _note_on_teams(run: StoredRun, row: Row) -> str:
    teams_change = run.plan.outcome(row["players"], row["level"]).kind == "changing teams"
    return f" {CHANGING_TEAMS_NOTE}" if teams_change else ""


def _describe_share(row: Row) -> str:
    share, low, high = (100 * row[key] for key in ("win_share", "low", "high"))
    return f"{share:.1f} games in 100 ({low:.1f} to {high:.1f})"


def _describe_verdict(row: Row, adverb: str = "surely") -> str:
    if row["verdict"] != "unsure":
        return f"it is {adverb} {row['verdict']}"
    if row["inconclusive"]:
        return f"that tells little, as {describe_undecided(row)}"
    return "neither is surely ahead"


def _describe_change(row: Row) -> str:
    change, low, high = row["change"], row["change_low"], row["change_high"]
    if low is None:
        return "One deal is too few to tell what changes."
    if low == high == 0:
        return "Nothing changes at all."
    amount = (
        f"{signed(change, 100)} wins in 100, give or take {max(100 * (high - change), 0.1):.1f}"
    )
    if low <= 0 <= high:
        return f"Its share does not surely move ({amount})."
    return f"Its share surely {'rises' if change > 0 else 'falls'} ({amount})."
