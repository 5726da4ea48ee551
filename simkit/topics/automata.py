"""How hard is the automata?"""

from collections.abc import Sequence

import polars as pl

from simkit.answers.charts import IntervalChart, Legend
from simkit.answers.result import Frames, Result, Row, Section, Table, unanswered
from simkit.figures import columns
from simkit.figures.chart_lines import extent, share_estimate, spread
from simkit.figures.endings import endings, with_draws
from simkit.figures.fair_shares import fair_shares
from simkit.figures.intervals import left_join, means, named_shares, percentiles, shares
from simkit.figures.outcomes import has_outcomes, where
from simkit.figures.words import (
    CANNOT_BE_TOLD,
    MOSTLY_UNDECIDED,
    describe_party,
    describe_players,
    describe_undecided,
    describe_win_share,
    describe_wins_briefly,
    imprecise_shares,
)
from simkit.names import join_names
from simkit.store.parts import Parts, Rows
from simkit.store.reader import StoredRun
from simkit.topics.reported import Answer, ReportedGame

GROUP = ("variant", "players", "bot", "level")


def measure(run: StoredRun, threshold: float) -> Frames:
    """Measure the topic `automata` in `run`."""
    return {"automata": automata(run.result_parts)}


def automata(results: Rows) -> pl.DataFrame:
    """Measure how each bot does against each level of the automata in `results`.

    Returns:
        A row for each variant, player count, bot and level. It has the win share of one of the
        bot's seats, how often that seat finished `ahead` of the automata, and its `margin` over it.
    """
    automata_score, automata_rank = (
        pl.col(key).filter("is_automata").first().over("game_no") for key in ("score", "rank")
    )
    seats = Parts.of(results).filter(pl.col("level").is_not_null(), ~where(results, "cooperative"))
    games = (
        seats.map(with_draws)
        .with_columns(
            margin=pl.col("score") - automata_score,
            automata_score=automata_score,
            ahead=((automata_rank - pl.col("rank")).sign() + 1) / 2,
        )
        .filter(~pl.col("is_automata"))
        .kept()
    )
    figures, party = shares(games, GROUP), ["variant", "players", "level"]
    if has_outcomes(results):
        figures = left_join(party, figures, fair_shares(seats, party).drop("fair_score"))
    else:
        figures = figures.with_columns(fair=1 / (pl.col("players") + 1))
    return left_join(
        GROUP,
        figures,
        named_shares(games, GROUP, "ahead"),
        means(games, GROUP, "margin"),
        means(games, GROUP, "score"),
        means(games, GROUP, "automata_score"),
        percentiles(games, GROUP, "automata_score"),
        endings(games, GROUP),
    )


TITLE = "How hard is the automata?"
LEGEND = Legend(
    above="above an even share", below="below an even share", unsure="no clear difference"
)
SPREAD_LABEL = "its mean, and 4 games in 5"
METHOD = (
    "Wins are those of one of the bot's seats; an even share counts the automata as a seat. "
    "The margin is that seat's score less the automata's. The automata counts as stronger than "
    "a bot whose seats surely finish behind it more often than ahead."
)
COLUMNS = (
    columns.who_played(),
    columns.text("Bot", "bot"),
    *columns.WINS,
    columns.give_or_take("Margin", "margin", "+z.1f"),
    columns.give_or_take("Ahead of it, %", "ahead", ".0f", 100),
    columns.give_or_take("Its score", "automata_score"),
    columns.interval("automata_score_p10", "automata_score_p90", ".0f", heading="In 4 games of 5"),
    *columns.ENDINGS,
)


def write_up(run: StoredRun, frames: Frames, threshold: float) -> Result:
    """Put the `frames` that were measured in `run` into words, tables and charts."""
    frame = frames["automata"]
    if frame.is_empty():
        return unanswered(frames, TITLE, "This run has no games against the automata.")
    rows = frame.to_dicts()
    parties = [group.to_dicts() for group in frame.partition_by("variant", "players", "level")]
    fewest_players = [row for row in rows if row["players"] == min(frame["players"])]
    section = Section(
        TITLE,
        [_finding(party) for party in parties],
        METHOD,
        [Table(COLUMNS, rows)],
        [_wins_chart(rows, fewest_players), _spread_chart(fewest_players)],
    )
    return Result(
        frames,
        [section],
        [_finding(party) for party in parties if party[0] in fewest_players],
        open_questions=imprecise_shares("The chances against the automata", rows),
    )


def _finding(rows: Sequence[Row]) -> str:
    judged = [row for row in rows if not row["inconclusive"]]
    sentences = [_describe_strength(judged)] if judged else []
    sentences += [_describe_inconclusive(row) for row in rows if row["inconclusive"]]
    return " ".join(sentences)


def _describe_inconclusive(row: Row) -> str:
    text = (
        f"With {describe_players(row)}: {describe_undecided(row)}, so this run cannot tell "
        "how hard the automata is."
    )
    if row["ahead_low"] > 0.5 or row["ahead_high"] < 0.5:
        leader = row["bot"] if row["ahead"] > 0.5 else "the automata"
        text += f" As the games were scored, {leader} was ahead more often."
    return text


def _describe_strength(rows: Sequence[Row]) -> str:
    rows = sorted(rows, key=lambda row: -row["win_share"])
    wins = "; ".join(f"{row['bot']} wins {describe_win_share(row)}" for row in rows)
    even = f"; an even share is {100 * rows[0]['fair']:.0f}" if rows[0]["players"] > 1 else ""
    stronger_bots = [row["bot"] for row in rows if row["ahead_low"] > 0.5]
    weaker_bots = [row["bot"] for row in rows if row["ahead_high"] < 0.5]
    similar_bots = [row["bot"] for row in rows if row["bot"] not in stronger_bots + weaker_bots]
    comparisons = (
        ("weaker than", stronger_bots),
        ("not clearly different from", similar_bots),
        ("stronger than", weaker_bots),
    )
    strength = "; ".join(f"{words} {join_names(bots)}" for words, bots in comparisons if bots)
    # With more players, the wins also depend on who else is at the table.
    so = "Going by who finishes ahead," if even else "So"
    return f"With {describe_party(rows[0])}: {wins}{even}. {so} the automata is {strength}."


def _where(players: int) -> str:
    return "Solo" if players == 1 else f"With {players} players"


def _group(row: Row) -> str:
    """Say who played, but for the level, which has a line of its own in a chart."""
    return describe_players({**row, "level": None})


def _wins_chart(rows: Sequence[Row], fewest_players: Sequence[Row]) -> IntervalChart:
    judged = [row for row in fewest_players if not row["inconclusive"]]
    best = max(judged or fewest_players, key=lambda row: row["win_share"])
    results = [
        f"{100 * row['win_share']:.0f}% against {row['level']}"
        for row in judged
        if (row["variant"], row["bot"]) == (best["variant"], best["bot"])
    ]
    headline = f"{best['bot']} wins {join_names(results)}"
    if not judged:
        headline = f"the automata cannot be judged: {MOSTLY_UNDECIDED}"
    return IntervalChart(
        f"{_where(best['players'])}, {headline}",
        "Games that the bot wins in 100, with 95% interval",
        "Level",
        "an even share",
        LEGEND,
        [share_estimate(row["level"], row, LEGEND, _group(row)) for row in rows],
    )


def _spread_chart(rows: Sequence[Row]) -> IntervalChart:
    estimates = [
        spread(row["level"], row, "automata_score", SPREAD_LABEL, _group(row), row["score"])
        for row in rows
    ]
    low, high = extent(estimates)
    title = f"The automata mostly scores {low:.0f} to {high:.0f} points"
    legend = Legend(unsure=SPREAD_LABEL)
    return IntervalChart(
        title, "The automata's score", "Level", "the bot's mean", legend, estimates
    )


def first_answer(game: ReportedGame, most: int) -> Answer:
    """Say how the best and the weakest bot of `game` do against at `most` so many levels."""
    run = game.runs_on("automata")[0]
    frame = run.base_rows("automata")
    frame = frame.filter(players=pl.min("players"), inconclusive=False)
    text = _best_and_weakest(frame, most) if len(frame) else CANNOT_BE_TOLD
    question = "How hard is the automata opponent?"
    return Answer(question, "automata", text, doubts=run.unsure_of("automata"))


def _best_and_weakest(frame: pl.DataFrame, most: int) -> str:
    bots = frame.group_by("bot").agg(pl.mean("win_share")).sort("win_share", "bot")["bot"]
    best = frame.filter(bot=bots[-1]).sort("win_share", "level", descending=True)[: max(most, 2)]
    who = f"the best bot ({bots[-1]})" if len(bots) > 1 else f"the bot {bots[-1]}"
    text = f"{_where(frame['players'][0])}, {who} wins {_against_levels(best)}."
    worst = best.select("level").join(frame.filter(bot=bots[0]), "level", maintain_order="left")
    if len(bots) > 1 and len(worst) == len(best) and most > 1:
        text += f" The weakest ({bots[0]}) wins {_against_levels(worst)}."
    return text


def _against_levels(frame: pl.DataFrame) -> str:
    first, *others = frame.to_dicts()
    wins = [f"{describe_wins_briefly(first)} against {first['level']}"]
    wins += [f"{describe_wins_briefly(row, unit='')} against {row['level']}" for row in others]
    return join_names(wins)
