"""What two bots do in each phase of a game. It is description, and does not show what is better."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from simkit.answers.charts import IntervalChart, Legend
from simkit.answers.result import Column, Row, Section, Table
from simkit.figures import columns
from simkit.figures.chart_lines import estimate
from simkit.figures.intervals import UNSEEN_DEALS, left_join, means
from simkit.names import counted, join_names
from simkit.stats.intervals import Z
from simkit.stats.significance import OUT_OF_LINE, significance_verdicts
from simkit.store.reader import StoredRun
from simkit.topics.style.pair import PHASES, WHEN, WHOLE_GAME, Pair, phase, verb

HABIT = ("figure", "phase", "action", "card")
# A difference is large if it is this much of all actions, or of the copies that were offered,
LEAST_DIFFERENCE = {"action": 0.03, "action_with_card": 0.02, "taken": 0.15}
# and one bot's share is this many times the other's.
LEAST_RATIO = 1.2
LEAST_SHARE = 0.005  # an action that is rarer than this is left out
IN_GAMES = "game_no IN (SELECT unnest($games))"


def habits(run: StoredRun, pair: Pair) -> pl.DataFrame:
    """Compare what the two bots of `pair` do in each phase.

    Returns:
        A row for each phase and `figure`, which is an `action` or an `action_with_card` as a share
        of the bot's actions, or a card that is `taken` as a share of the copies offered. It has the
        `stronger_share`, the `weaker_share`, their `difference` with its interval, and whether that
        is `notable`: both sure and large.
    """
    seats = pair.seats.select("game_no", "seat", "deal", "bot", "usual_turns")
    games = seats["game_no"].unique().to_list()
    actions = run.query(
        f"SELECT game_no, seat, step, turn, action, card FROM actions WHERE {IN_GAMES}", games=games
    )
    events = run.query(
        f"""SELECT game_no, seat, step, card, event FROM card_events
        WHERE event IN ('offered', 'taken') AND {IN_GAMES}""",
        games=games,
    ).join(actions.select("game_no", "step", "turn"), ["game_no", "step"])
    actions, events = (
        rows.join(seats, ["game_no", "seat"]).with_columns(phase=phase(pl.col("turn")))
        for rows in (actions, events)
    )
    if main_actions := run.plan.declared.main_actions:
        actions = actions.filter(pl.col("action").is_in(main_actions))
    # An action that always has the same card would be named twice.
    cards = actions.group_by("action").agg(pl.col("card").drop_nulls().n_unique())
    with_choice = cards.filter(pl.col("card") > 1)["action"].to_list()
    counts = [
        _action_counts(actions.with_columns(card=pl.lit(None, pl.String)), "action"),
        _action_counts(actions, "action_with_card").filter(
            pl.col("action").is_in(with_choice), pl.col("card").is_not_null()
        ),
        _offer_counts(events),
    ]
    return _differences(pl.concat(counts, how="diagonal_relaxed"), pair)


def _action_counts(actions: pl.DataFrame, figure: str) -> pl.DataFrame:
    """Count the `times` of each action and card `out_of` all actions, by bot, deal and phase."""
    by = ["bot", "deal", "phase"]
    totals = actions.group_by(by).agg(out_of=pl.len())
    is_common = pl.len().over("phase", "action", "card") >= LEAST_SHARE * pl.len().over("phase")
    common = actions.filter(is_common).select("phase", "action", "card").unique()
    rows = totals.join(common, "phase")
    times = actions.group_by(*by, "action", "card").agg(times=pl.len())
    return left_join([*by, "action", "card"], rows, times).with_columns(
        pl.col("times").fill_null(0), figure=pl.lit(figure)
    )


def _offer_counts(events: pl.DataFrame) -> pl.DataFrame:
    """Count the `times` that a card was taken `out_of` its offers, in the phase of the offer."""
    is_offer = pl.col("event") == "offered"
    offer_phase = pl.when(is_offer).then("phase").forward_fill().over("game_no", "seat", "card")
    return (
        events.sort("step", "event")
        .with_columns(phase=offer_phase)
        .drop_nulls("phase")
        .group_by("bot", "deal", "phase", "card")
        .agg(out_of=is_offer.sum(), times=pl.min_horizontal((~is_offer).sum(), is_offer.sum()))
        .with_columns(figure=pl.lit("taken"))
    )


def _differences(counts: pl.DataFrame, pair: Pair) -> pl.DataFrame:
    """Estimate each bot's share, and the difference with an interval over the deals they share."""
    own = [*HABIT, "bot"]
    totals = counts.group_by(own).agg(
        share=pl.sum("times") / pl.sum("out_of"), chances=pl.sum("out_of")
    )
    sign = pl.when(bot=pair.stronger).then(1).otherwise(-1)
    # How far one deal moves the difference of the two ratios, by the delta method.
    pull = sign * (pl.col("times") - pl.col("share") * pl.col("out_of")) / pl.col("chances")
    counts = left_join(own, counts, totals).with_columns(pull=pull)
    by_deal = (
        counts.group_by(*HABIT, "deal")
        .agg(pl.sum("pull"))
        .with_columns(pl.col("pull") * pl.len().over(HABIT), game_no="deal")
    )
    levels = totals.group_by(HABIT).agg(
        stronger_share=pl.col("share").filter(bot=pair.stronger).first(),
        weaker_share=pl.col("share").filter(bot=pair.weaker).first(),
        # A bot that had few chances may never have varied, so allow for three that went otherwise.
        unseen=UNSEEN_DEALS / pl.min("chances"),
    )
    difference = pl.col("stronger_share") - pl.col("weaker_share")
    margin = (pl.col("pull_high") ** 2 + pl.col("unseen") ** 2).sqrt()
    rows = (
        left_join(HABIT, means(by_deal, HABIT, "pull"), levels)
        .drop_nulls(["stronger_share", "weaker_share"])
        .with_columns(difference=difference, margin=margin)
    )
    errors = rows["margin"].fill_null(np.inf).to_numpy() / Z
    verdicts = significance_verdicts(rows["difference"].to_numpy(), errors, 0)
    shares = ("stronger_share", "weaker_share")
    least = pl.col("figure").replace_strict(LEAST_DIFFERENCE, return_dtype=pl.Float64)
    return rows.select(
        *HABIT,
        *shares,
        "difference",
        difference_low=(pl.col("difference") - pl.col("margin")).clip(-1, 1).round(12),
        difference_high=(pl.col("difference") + pl.col("margin")).clip(-1, 1).round(12),
        notable=pl.Series([verdict in OUT_OF_LINE for verdict in verdicts], dtype=pl.Boolean)
        & (pl.col("difference").abs() >= least)
        & (pl.max_horizontal(shares) >= LEAST_RATIO * pl.min_horizontal(shares)),
    )


MOST_NAMED = {"action": 3, "taken": 3, "action_with_card": 1}  # in each phase
LEGEND = Legend(above="more often", below="less often")


def write_up_habits(pair: Row, rows: Sequence[Row]) -> Section:
    """Name the largest differences among the `rows` of `habits`, for the two bots of `pair`."""
    method = (
        f"The habits are counted in {counted(pair['games'], 'game')}, and only the largest of the "
        "sure differences are named. They describe the bots, and do not show what is better."
    )
    by_phase = [largest for each in (*PHASES, WHOLE_GAME) if (largest := _largest(rows, each))]
    if not by_phase:
        finding = "No sure and large difference shows in how often they do each thing."
        return Section("", [finding], method)
    named = [row for of_phase in by_phase for row in of_phase]
    findings = [_describe_phase(of_phase, pair) for of_phase in by_phase]
    return Section("", findings, method, [_table(named, pair)], [_chart(named, pair)])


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
    estimates = []
    for row in habits:
        category = LEGEND.above if row["difference"] > 0 else LEGEND.below
        estimates.append(estimate(_name(row), row, "difference", category, row["phase"], scale=100))
    title = f"What {pair['stronger']} does more and less often than {pair['weaker']}"
    x_label = "Difference in 100 actions or offers, with 95% interval"
    return IntervalChart(title, x_label, "Habit", pair["weaker"], LEGEND, estimates)
