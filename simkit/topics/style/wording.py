"""The write-up of what a stronger bot does differently, and what the weaker one's mistakes cost."""

from collections.abc import Sequence

from simkit.answers.charts import Estimate, IntervalChart, Legend
from simkit.answers.result import Column, Frames, Result, Row, Section, Table
from simkit.figures import columns
from simkit.figures.units import describe_points
from simkit.figures.words import describe_party, describe_win_share, join_names
from simkit.names import counted
from simkit.store.reader import StoredRun
from simkit.topics.style.mistakes import WHEN, mistakes_section, verb
from simkit.topics.style.pair import PHASES, WHOLE_GAME

TITLE = "What does the stronger bot do differently?"
NO_PAIR = "This needs a run in which two different bots play, such as -b expert -b greedy."
NO_ACTIONS = "How the bots play cannot be told: the run was made with --log games."
MOST_NAMED = {"action": 3, "taken": 3, "action_with_card": 1}  # in each phase
LEGEND = Legend(above="more often", below="less often")


def write_up(run: StoredRun, frames: Frames, threshold: float) -> Result:
    """Put the `frames` figures of `run` into words."""
    if frames["style"].is_empty():
        has_pair = len(run.plan.bots.keys() - run.plan.bans) > 1
        return Result(
            frames,
            [Section(TITLE, [NO_ACTIONS if has_pair and run.plan.log != "actions" else NO_PAIR])],
        )
    pair = frames["style_pair"].row(0, named=True)
    rows = frames["style"].to_dicts()
    named = {phase: _largest(rows, phase) for phase in (*PHASES, WHOLE_GAME)}
    habits = [row for of_phase in named.values() for row in of_phase]
    findings = [_describe_pair(pair)]
    findings += [_describe_phase(of_phase, pair) for of_phase in named.values() if of_phase]
    if not habits:
        findings.append("No sure and large difference shows in how often they do each thing.")
    mistakes = mistakes_section(run, pair, [row for row in rows if "mistake" in row["figure"]])
    method = (
        f"The habits are counted in {counted(pair['games'], 'game')}, and only the largest of the "
        "sure differences are named. They describe the bots, and do not show what is better. "
    )
    section = Section(
        TITLE,
        findings + mistakes.findings,
        method + mistakes.method,
        mistakes.tables + ([_table(habits, pair)] if habits else []),
        mistakes.charts or ([_chart(habits, pair)] if habits else []),
    )
    return Result(
        frames,
        [section],
        [" ".join([findings[0], *(mistakes.findings if mistakes.tables else [])])],
    )


def _describe_pair(pair: Row) -> str:
    start = f"With {describe_party(pair)}, {pair['stronger']}"
    if pair["ranked_by"] == "names":
        return f"{start} is taken to be stronger than {pair['weaker']}, though they did not meet."
    if pair.get("win_share") is None:
        return f"{start} did better than {pair['weaker']}."
    if pair["score_lead"] is None:
        text = f"{start} finishes ahead of {pair['weaker']} in {describe_win_share(pair)}"
        is_sure = pair["low"] > 0.5
    else:
        text = f"{start} leads {pair['weaker']} by {describe_points(pair, 'score_lead')}"
        is_sure = (pair["score_lead_low"] or 0) > 0
    return f"{text}." if is_sure else f"{text}, so it is not shown to be the stronger."


def _largest(rows: Sequence[Row], phase: str) -> list[Row]:
    """Return the largest notable habits of `phase`, with no card named twice."""
    notable = [row for row in rows if row["phase"] == phase and row["notable"]]
    chosen: list[Row] = []
    for figure, most in MOST_NAMED.items():
        cards = {row["card"] for row in chosen} - {None}
        fresh = [row for row in notable if row["figure"] == figure and row["card"] not in cards]
        chosen += sorted(fresh, key=lambda row: -abs(row["difference"]))[:most]
    return chosen


def _describe_phase(habits: Sequence[Row], pair: Row) -> str:
    def named(is_taken: bool, is_more: bool) -> str:
        return join_names(
            [
                row["card"] if is_taken else f"to {_name(row)}"
                for row in habits
                if (row["figure"] == "taken", row["difference"] > 0) == (is_taken, is_more)
            ]
        )

    def sentence(is_taken: bool, more: str, less: str) -> str:
        clauses = ((more, named(is_taken, True)), (less, named(is_taken, False)))
        return ", and ".join(words.format(names) for words, names in clauses if names)

    actions = sentence(False, "is more likely {}", "is less likely {}")
    cards = sentence(True, "takes {} more readily", "skips {} more often")
    when = WHEN.get(habits[0]["phase"], "over the game").capitalize()
    return f"{when}, {pair['stronger']} {'. It '.join(filter(None, [actions, cards]))}."


def _name(row: Row) -> str:
    if row["figure"] == "taken":
        return f"take {row['card']} if offered"
    return " ".join(filter(None, [verb(row["action"]), row["card"]]))


def _table(habits: Sequence[Row], pair: Row) -> Table:
    table_columns = (
        columns.text("Phase", "phase"),
        Column("Habit", _name, is_text=True),
        columns.number(pair["stronger"], "stronger_share", ".0f", 100),
        columns.number(pair["weaker"], "weaker_share", ".0f", 100),
        columns.give_or_take("Difference", "difference", "+z.0f", 100),
    )
    return Table(table_columns, habits, "Habits, in 100 of a bot's actions or of a card's offers")


def _chart(habits: Sequence[Row], pair: Row) -> IntervalChart:
    estimates = [
        Estimate(
            _name(row),
            100 * row["difference"],
            100 * row["difference_low"],
            100 * row["difference_high"],
            0,
            LEGEND.above if row["difference"] > 0 else LEGEND.below,
            row["phase"],
        )
        for row in habits
    ]
    title = f"What {pair['stronger']} does more and less often than {pair['weaker']}"
    x_label = "Difference in 100 actions or offers, with 95% interval"
    return IntervalChart(title, x_label, "Habit", pair["weaker"], LEGEND, estimates)
