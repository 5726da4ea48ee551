"""How does each bot do against each other?"""

from collections.abc import Sequence

import polars as pl

from simkit.answers.result import (
    Frames,
    Result,
    Row,
    Section,
    Table,
)
from simkit.figures import columns
from simkit.figures.words import MOSTLY_UNDECIDED, describe_party, describe_undecided
from simkit.store.reader import StoredRun
from simkit.topics.ratings.measuring import GROUP, matches_with_endings


def measure(run: StoredRun, threshold: float) -> Frames:
    """Measure the topic `head-to-head` in `run`."""
    return {"head-to-head": matches_with_endings(run.results, run.stopped_early)}


NO_MATCHES = "This run has no games between different bots without the automata to judge by."
TABLES_NOTE = (
    "In a co-operative or solo game, the bots play the same deals apart, and one finishes ahead "
    "when it does better than the other on a deal. A deal on which both do alike counts as a half."
)
MOST_NAMED = 3
ELO = columns.number("Elo", "elo", "+z.0f")
MATCH_COLUMNS = (
    columns.who_played(),
    columns.text("Bot", "bot"),
    columns.text("Rival", "rival"),
    columns.share("Ahead"),
    columns.interval("low", "high", scale=100),
    ELO,
    columns.interval("elo_low", "elo_high", "+z.0f"),
    *columns.ENDINGS,
)


def write_up(run: StoredRun, frames: Frames, threshold: float) -> Result:
    """Put the `frames` figures of `run` into words."""
    title = "How does each bot do against each other?"
    frame = frames["head-to-head"]
    if frame.is_empty():
        return Result(frames, [Section(title, [NO_MATCHES])])
    note = f" {TABLES_NOTE}" if any(outcome.cooperative for outcome in run.plan.outcomes) else ""
    if "score_lead" in frame.columns and not frame["score_lead"].has_nulls():
        sentence = "Each pair is listed once, the bot with the higher mean score first."
        return Result(frames, [Section(title, [sentence], note.strip(), [score_lead_table(frame)])])
    rows = frame.sort(*GROUP, -pl.col("win_share"), "bot", "rival").to_dicts()
    sentences = [
        "Each pair is listed once, the bot with the greater share first.",
        *inconclusive_pairs(frame),
    ]
    table = Table(MATCH_COLUMNS, _one_row_per_pair(rows))
    return Result(
        frames, [Section(title, sentences, f"Finishing level counts as a half.{note}", [table])]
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
