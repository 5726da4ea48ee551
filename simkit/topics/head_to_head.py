"""How does each bot do against each other?"""

from collections.abc import Sequence
from math import log

import polars as pl

from simkit.answers.result import Frames, Result, Row, Section, Table, unanswered
from simkit.figures import columns
from simkit.figures.early_stop import widen_points, widen_shares
from simkit.figures.endings import endings
from simkit.figures.intervals import left_join, means, shares
from simkit.figures.outcomes import has_outcomes, is_for_score, where
from simkit.figures.words import MOSTLY_UNDECIDED, describe_party, describe_undecided
from simkit.stats.bradley_terry import elo_with_interval
from simkit.store.parts import Parts, Rows
from simkit.store.reader import StoredRun

GROUP = ("variant", "players")
ELO = 400 / log(10)  # Elo points for each unit of log-odds


def measure(run: StoredRun, threshold: float) -> Frames:
    """Measure the topic `head-to-head` in `run`."""
    return {"head-to-head": head_to_head(run.result_parts, run.stopped_early)}


def head_to_head(results: Rows, stopped_early: bool = False) -> pl.DataFrame:
    """Measure how often each bot finishes ahead of each other bot in `results`.

    If the run `stopped_early`, the intervals allow for that.

    Returns:
        A row for each variant, player count, bot and rival. It has the `win_share`, and the lead in
        `elo` that this share alone stands for, each with its interval. Where the goal is the score,
        it also has the bot's mean `score_lead` over the rival. Last come the columns of `endings`,
        for which a game is drawn if the two finished level.
    """
    meetings = Parts.of(results).map(_meetings).kept()
    match, share = [*GROUP, "bot", "rival"], pl.col("win_share")
    by_deal = meetings.map(
        lambda part: part.group_by(*match, "deal").agg(share.mean()).sort("deal")
    )
    sums = by_deal.totals(match, total=share.sum(), squares=(share**2).sum(), deals=pl.len())
    leads = [elo_with_interval(*row) for row in sums.sort(match).drop(match).rows()]
    names = dict.fromkeys(["elo", "elo_low", "elo_high"], pl.Float64)
    matches = shares(meetings, match).hstack(pl.DataFrame(leads, names, orient="row"))
    if is_for_score(results):
        for_score = meetings.filter("for_score")
        matches = left_join(match, matches, means(for_score, match, "score_lead"))
        if stopped_early:
            matches = widen_points(matches, for_score, match, "score_lead", results)
    if stopped_early:
        matches = widen_shares(matches, meetings, match)
    # Near a rout the normal interval is too narrow, and the share's own is the one to trust.
    low, high = (ELO * (pl.col(end) / (1 - pl.col(end))).log() for end in ("low", "high"))
    matches = matches.with_columns(
        elo_low=pl.when(pl.col("win_share") > 0, pl.col("low") > 0).then(
            pl.min_horizontal("elo_low", low)
        ),
        elo_high=pl.when(pl.col("win_share") < 1, pl.col("high") < 1).then(
            pl.max_horizontal("elo_high", high)
        ),
    )
    return left_join(match, matches, endings(meetings, match))


def _meetings(results: pl.DataFrame) -> pl.DataFrame:
    """Return the `seat_pairs` of different bots, each with how it `ended` and if it was `drawn`."""
    level = (pl.col("win_share") == 0.5).all().over("game_no", "bot", "rival")
    level &= ~where(results, "cooperative") & ~where(results, "for_score")
    return seat_pairs(results).filter(pl.col("bot") != pl.col("rival")).with_columns(drawn=level)


def seat_pairs(results: pl.DataFrame) -> pl.DataFrame:
    """Return a row for each seat of `results` against each other seat of its game.

    Its `win_share` is 1 for finishing ahead, a half for finishing level, and otherwise 0. Only
    games among different bots count, and none with the automata, which always sits last. Partners
    are not paired. In a co-operative game, each bot's table meets each other's on the same deal.
    """
    mixed = pl.col("bot").n_unique().over("line_up") > 1
    if has_outcomes(results):
        return _pairs_of_sides(results.filter(pl.col("level").is_null()).with_columns(mixed=mixed))
    seats = results.filter(pl.col("level").is_null(), mixed)
    rivals = seats.select("game_no", rival="bot", rival_seat="seat", rival_rank="rank")
    return (
        seats.select(*GROUP, "deal", "game_no", "ended", "bot", "seat", "rank")
        .join(rivals, "game_no")
        .filter(pl.col("seat") != pl.col("rival_seat"))
        .with_columns(win_share=((pl.col("rival_rank") - pl.col("rank")).sign() + 1) / 2)
    )


def _pairs_of_sides(seats: pl.DataFrame) -> pl.DataFrame:
    """Return `seat_pairs` of `seats` whose outcome is declared, each with its `score_lead`."""
    own = [*GROUP, "deal", "game_no", "bot", "seat", "team", "rank", "score"]
    own += ["ended", "kind", "cooperative", "for_score"]
    rival = {"rival": "bot", **{f"rival_{key}": key for key in ("seat", "team", "rank", "score")}}
    seats = seats.with_columns(pl.col("score").cast(pl.Float64))
    rivals = seats.filter("mixed", ~pl.col("cooperative"))
    in_one_game = rivals.select(own).join(rivals.select("game_no", **rival), "game_no")
    tables = (
        seats.filter("cooperative", ~pl.col("mixed"))
        .with_columns(pl.col("score").mean().over("game_no"), team=pl.col("line_up"))
        .filter(seat=1)
    )
    same_deal = [*GROUP, "deal"]
    on_one_deal = tables.select(own).join(tables.select(*same_deal, **rival), same_deal)
    lead = pl.col("score") - pl.col("rival_score")
    ahead = (
        pl.when("cooperative", "for_score")
        .then(lead)
        .otherwise(pl.col("rival_rank") - pl.col("rank"))
    )
    return (
        pl.concat([in_one_game, on_one_deal], how="vertical_relaxed")
        .filter(pl.col("team") != pl.col("rival_team"))
        .with_columns(win_share=(ahead.sign() + 1) / 2, score_lead=lead)
    )


TITLE = "How does each bot do against each other?"
NO_MATCHES = "This run has no games between different bots without the automata to judge by."
TABLES_NOTE = (
    "In a co-operative or solo game, the bots play the same deals apart, and one finishes ahead "
    "when it does better than the other on a deal. A deal on which both do alike counts as a half."
)
MOST_NAMED = 3
ELO_COLUMN = columns.number("Elo", "elo", "+z.0f")
MATCH_COLUMNS = (
    columns.who_played(),
    columns.text("Bot", "bot"),
    columns.text("Rival", "rival"),
    columns.share("Ahead"),
    columns.interval("low", "high", scale=100),
    ELO_COLUMN,
    columns.interval("elo_low", "elo_high", "+z.0f"),
    *columns.ENDINGS,
)


def write_up(run: StoredRun, frames: Frames, threshold: float) -> Result:
    """Put the `frames` that were measured in `run` into words, tables and charts."""
    frame = frames["head-to-head"]
    if frame.is_empty():
        return unanswered(frames, TITLE, NO_MATCHES)
    note = f" {TABLES_NOTE}" if any(outcome.cooperative for outcome in run.plan.outcomes) else ""
    if "score_lead" in frame.columns and not frame["score_lead"].has_nulls():
        sentence = "Each pair is listed once, the bot with the higher mean score first."
        return Result(frames, [Section(TITLE, [sentence], note.strip(), [score_lead_table(frame)])])
    rows = frame.sort(*GROUP, -pl.col("win_share"), "bot", "rival").to_dicts()
    sentences = [
        "Each pair is listed once, the bot with the greater share first.",
        *inconclusive_pairs(frame),
    ]
    table = Table(MATCH_COLUMNS, _one_row_per_pair(rows))
    return Result(
        frames, [Section(TITLE, sentences, f"Finishing level counts as a half.{note}", [table])]
    )


def score_lead_table(matches: pl.DataFrame) -> Table:
    """Return a table of each bot's lead in points over each rival of `matches` that it leads."""
    rows = matches.sort(*GROUP, -pl.col("score_lead"), "bot", "rival").to_dicts()
    rows = [row for row in rows if (row["score_lead"], row["rival"]) > (0, row["bot"])]
    lead = columns.points("Points ahead", rows, "score_lead")
    return Table((*MATCH_COLUMNS[:3], lead, columns.GAMES), rows)


def _one_row_per_pair(rows: Sequence[Row]) -> list[Row]:
    """Keep the row of the bot with the greater share, or of the first by name if they are level."""
    return [row for row in rows if (row["win_share"], row["rival"]) > (0.5, row["bot"])]


def inconclusive_pairs(matches: pl.DataFrame) -> list[str]:
    """Return sentences on the first few pairs in `matches` that mostly drew or were capped."""
    rows = _one_row_per_pair(matches.filter("inconclusive").to_dicts())
    sentences = []
    for row in rows[:MOST_NAMED]:
        text = (
            f"Between {row['bot']} and {row['rival']} with {describe_party(row)}, "
            f"{describe_undecided(row)}, so "
        )
        if row["low"] > 0.5:
            text += "this run cannot tell the size of the gap."
            text += f" {row['bot']} was surely ahead more often."
        else:
            text += "this run cannot tell which is better."
        sentences.append(text)
    if len(rows) > MOST_NAMED:
        sentences.append(f"In all, there are {len(rows)} pairs for which {MOSTLY_UNDECIDED}.")
    return sentences
