"""Does following a piece of advice win games?"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

import polars as pl

from simkit.answers.charts import IntervalChart, Legend
from simkit.answers.result import UNKNOWN, Column, Frames, Result, Row, Section, Table, unanswered
from simkit.bots.specs import AdvisedSpec, BotSpec, ScriptSpec
from simkit.figures import columns
from simkit.figures.chart_lines import estimate, share_estimate
from simkit.figures.intervals import left_join, means
from simkit.figures.outcomes import is_for_score
from simkit.figures.units import describe_points
from simkit.figures.words import (
    MOSTLY_UNDECIDED,
    describe_party,
    describe_undecided,
    describe_win_share,
    imprecise_shares,
)
from simkit.names import join_names
from simkit.plan.model import BASE
from simkit.store.parts import Parts, Rows
from simkit.store.reader import StoredRun, of_games
from simkit.topics.head_to_head import GROUP, head_to_head

# Advice is untested if it changed fewer decisions a game than this, on both sides together.
FEWEST_CHANGES = 0.25
BOTH_SIDES = "both sides"
SCRIPT = "script"
CLAIM_SCHEMA = dict.fromkeys(["advice", "bot", "rival", "test", "free_bot"], pl.String)
NO_CHANGES = pl.DataFrame(schema={"game_no": pl.Int32, "seat": pl.Int32, "changed": pl.Int64})


def measure(run: StoredRun, threshold: float) -> Frames:
    """Measure the topic `advice` in `run`."""
    if not any(_claims(run.plan.bots)):
        return {"advice": advice(run.first_results(0), NO_CHANGES, run.plan.bots)}
    return {"advice": advice(run.result_parts, run.changes_by_advice, run.plan.bots)}


def advice(results: Rows, changes: Rows, bots: Mapping[str, BotSpec]) -> pl.DataFrame:
    """Compare each bot that follows a piece of advice with the same bot that defies it.

    A script that has the key `advice` is compared with the script that it extends.

    Args:
        results: A row for each seat of each game.
        changes: How many of each seat's decisions were `changed` by advice, if any were.
        bots: The run's bots, by name.

    Returns:
        A row for each such pair, variant and player count, with the follower's win share and a
        `verdict`, which is `supported`, `refuted`, `unsure` or `untested`. Where the goal is the
        score, the verdict is on its `score_lead`.
    """
    claims = pl.DataFrame(list(_claims(bots)), CLAIM_SCHEMA, orient="row")
    matches = head_to_head(results)
    figures = ["win_share", "low", "high", "games", "^score_lead.*$"]
    figures += ["drawn", "capped", "inconclusive"]
    rows = claims.join(matches, ["bot", "rival"]).select(*GROUP, *claims.columns, *figures)
    advised = [name for name, spec in bots.items() if isinstance(spec, AdvisedSpec)]
    seats = (
        Parts.of(results)
        .filter(pl.col("bot").is_in(advised), pl.col("level").is_null())
        .map(lambda part: part.join(of_games(changes, part), ["game_no", "seat"], "left"))
        .with_columns(pl.col("changed").fill_null(0))
    )
    changed = means(seats, [*GROUP, "bot"], "changed").with_columns(pl.col("changed_low").clip(0))
    against_free = _against_free_bot(matches)
    for side, prefix in (("bot", ""), ("rival", "rival_")):
        rows = left_join([*GROUP, side], rows, _of_side(changed, side, prefix))
        rows = left_join([*GROUP, side, "free_bot"], rows, _of_side(against_free, side, prefix))
    return rows.with_columns(verdict=_verdict(is_for_score(results))).sort(
        *GROUP, -pl.col("win_share"), "bot"
    )


def _claims(bots: Mapping[str, BotSpec]) -> Iterator[tuple[str | None, ...]]:
    """Yield a row of `CLAIM_SCHEMA` for each pair of `bots` that tests a piece of advice."""

    def name_of(wanted: BotSpec) -> str | None:
        return next((name for name, spec in bots.items() if spec == wanted), None)

    for name, spec in bots.items():
        if isinstance(spec, ScriptSpec) and spec.script.advice:
            yield spec.script.advice, name, spec.script.extends, SCRIPT, None
        elif isinstance(spec, AdvisedSpec) and spec.side == "follows":
            rival = name_of(spec.but(side="defies"))
            yield spec.advice.claim, name, rival, BOTH_SIDES, name_of(spec.bot)


def _against_free_bot(matches: pl.DataFrame) -> pl.DataFrame:
    """Return the figures of `matches` under the names that they have against a free bot."""
    return matches.select(
        *GROUP,
        "bot",
        pl.col("^score_lead.*$").name.prefix("free_"),
        free_bot="rival",
        free_share="win_share",
        free_share_low="low",
        free_share_high="high",
    )


def _of_side(figures: pl.DataFrame, side: str, prefix: str) -> pl.DataFrame:
    """Rename the column `bot` of `figures` to `side`, and put `prefix` before each figure."""
    keys = (*GROUP, "bot", "free_bot")
    names = {name: prefix + name for name in figures.columns if name not in keys}
    return figures.rename(names | {"bot": side})


def _verdict(for_score: bool) -> pl.Expr:
    low, high = pl.col("low") - 0.5, pl.col("high") - 0.5
    if for_score:
        by_wins = pl.col("score_lead").is_null()
        low = pl.when(by_wins).then(low).otherwise("score_lead_low")
        high = pl.when(by_wins).then(high).otherwise("score_lead_high")
    return (
        pl.when(pl.col("changed") + pl.col("rival_changed") < FEWEST_CHANGES)
        .then(pl.lit("untested"))
        .when(low > 0)
        .then(pl.lit("supported"))
        .when(high < 0)
        .then(pl.lit("refuted"))
        .otherwise(pl.lit("unsure"))
    )


TITLE = "Is the players' advice right?"
UNTESTED = "untested"
LEGEND = Legend(above="supported", below="refuted", unsure="unsure")
VERDICTS = (LEGEND.above, LEGEND.below, LEGEND.unsure, UNTESTED)
FOLLOWS = ":follows="
NOTHING_TO_JUDGE = (
    "No advice was tested in this run. That takes a bot that follows it against the same bot that "
    "defies it, as in `-b greedy:follows=tip.toml -b greedy:defies=tip.toml`, with no automata."
)
METHODS = {
    BOTH_SIDES: (
        "A bot that is made to follow the advice plays the same bot made to defy it. A decision is "
        "changed when the bot's own choice is ruled out, and advice is untested if the two sides "
        f"together have fewer than {FEWEST_CHANGES} such decisions a game. A side that also loses "
        "to the free bot, which chooses as it likes, is too strict to be the best way to play."
    ),
    SCRIPT: (
        "A script that follows advice plays the script that it extends. This is the weaker kind "
        "of test, as that script may follow the advice already, and no decisions are counted."
    ),
}
CAVEAT = "A verdict is on one way of following the advice: another way might do better."


def write_up(run: StoredRun, frames: Frames, threshold: float) -> Result:
    """Put the `frames` that were measured in `run` into words, tables and charts."""
    frame = frames["advice"]
    if frame.is_empty():
        return unanswered(frames, TITLE, NOTHING_TO_JUDGE)
    rows = _rows(run, frame.to_dicts())
    names_party = len(frame.partition_by("variant", "players")) > 1
    for_score = all(row.get("score_lead_low") is not None for row in rows)
    methods = [text for test, text in METHODS.items() if test in frame["test"]]
    tested = [row for row in rows if row["verdict"] != UNTESTED]
    headline = _headline(rows)
    section = Section(
        TITLE,
        _findings(rows),
        " ".join([*methods, CAVEAT]),
        _tables(rows, for_score),
        [_chart(tested, headline, for_score, names_party)] if tested else [],
    )
    return Result(
        frames,
        [section],
        _in_short(rows),
        headline=f"{headline}.",
        open_questions=[] if for_score else imprecise_shares("The gains from advice", tested),
    )


def _rows(run: StoredRun, figures: Sequence[Row]) -> list[Row]:
    """Return the rows of `figures`, with the base game's first, and all that the words need."""
    players = {row["bot"].rpartition(FOLLOWS)[0] for row in figures if row["test"] == BOTH_SIDES}
    names_count = len({row["players"] for row in figures}) > 1
    rows: list[Row] = []
    for row in sorted(figures, key=lambda row: row["variant"] != BASE):
        spec = run.plan.bots[row["bot"]]
        player, _, name = row["bot"].rpartition(FOLLOWS)
        places = [f"for {player}"] if player and len(players) > 1 else []
        if names_count:
            places.append(f"with {describe_party(row)}")
        elif row["variant"] != BASE:
            places.append(f"in variant {row['variant']}")
        more = {
            "fair": 0.5,
            "cooperative": run.plan.outcome(row["players"]).cooperative,
            "label": f"{name}, {player}" if player and len(players) > 1 else name,
            "player": player or row["bot"],
            "where": "".join(f" {place}" for place in places),
            "about": spec.advice.about if isinstance(spec, AdvisedSpec) else "",
        }
        rows.append({**row, **more})
    return rows


def _findings(rows: Sequence[Row]) -> list[str]:
    """Return a paragraph for each piece of advice: in full the first time, and then in short."""
    by_advice: dict[str, list[Row]] = {}
    for row in rows:
        by_advice.setdefault(row["advice"], []).append(row)
    findings = []
    for advice, (first, *others) in by_advice.items():
        sentences = [f"\u201c{advice}\u201d", _result(first), *_details(first)]
        findings.append(" ".join([*sentences, *map(_result, others)]))
    return findings


def _heading(row: Row) -> str:
    verdict, where = row["verdict"], row["where"]
    if not row["inconclusive"] or verdict == UNTESTED:
        return f"{verdict.capitalize()}{where}"
    if verdict == "unsure":
        return f"Cannot be judged{where}, as {MOSTLY_UNDECIDED}"
    return f"{verdict.capitalize()}{where}, though {MOSTLY_UNDECIDED}"


def _result(row: Row) -> str:
    """Return a sentence with the verdict and the figure that it rests on."""
    if row["verdict"] == UNTESTED:
        changed = row["changed"] + row["rival_changed"]
        return f"{_heading(row)}: it changed only {100 * changed:.0f} decisions in 100 games."
    start, bot = f"{_heading(row)}: ", "the follower"
    if row["test"] == SCRIPT:
        start, bot = f"{start}against {row['rival']}, ", row["bot"]
    if row["inconclusive"] and row["verdict"] == "unsure":
        return f"{start}{describe_undecided(row)}."
    if row.get("score_lead") is not None:
        return f"{start}{bot} leads by {describe_points(row, 'score_lead')}."
    if row["cooperative"]:
        return f"{start}on the same deals, {bot} has a share of {describe_win_share(row)}."
    return f"{start}{bot} wins {describe_win_share(row)}."


def _details(row: Row) -> list[str]:
    """Return sentences on how the sides played, and on whether the follower was too strict."""
    if row["test"] == SCRIPT:
        return ["This is the weaker kind of test, of one script against another."]
    sentences = [row["about"]] if row["about"] else []
    if row["verdict"] == UNTESTED:
        return sentences
    sentences.append(
        f"Following it changed {row['changed']:.1f} of {row['player']}'s decisions a game, and "
        f"defying it {row['rival_changed']:.1f}."
    )
    if _loses_to_free_bot(row):
        sentences.append(f"Left to itself, {row['free_bot']} does better than the follower.")
    return sentences


def _loses_to_free_bot(row: Row) -> bool:
    if row.get("free_score_lead_high") is not None:
        return bool(row["free_score_lead_high"] < 0)
    return row["free_share_high"] is not None and row["free_share_high"] < 0.5


def _tables(rows: Sequence[Row], for_score: bool) -> list[Table]:
    """Return the table of verdicts and, if any bot was advised, that of the two sides."""
    start = (columns.text("Advice", "label"), Column("Who played", describe_party, is_text=True))
    figures: Sequence[Column] = (*columns.WINS, *columns.ENDINGS)
    if for_score:
        figures = (columns.points("Points ahead", rows, "score_lead"), columns.GAMES)
    tables = [Table((*start, columns.text("Verdict", "verdict"), *figures), rows)]
    if advised := [row for row in rows if row["test"] == BOTH_SIDES]:
        sides = (
            *_side_columns("Follower", "", for_score),
            *_side_columns("Defier", "rival_", for_score),
        )
        caption = "Each side: its changed decisions a game, and how it does against the free bot"
        tables.append(Table((*start, *sides), advised, caption))
    return tables


def _side_columns(side: str, prefix: str, for_score: bool) -> list[Column]:
    if for_score:
        key = f"{prefix}free_score_lead"
        result = columns.give_or_take(f"{side} ahead", key, "z.2f")
    else:
        key = f"{prefix}free_share"
        result = columns.give_or_take(f"{side} wins in 100", key, scale=100)
    return [
        columns.give_or_take(f"{side} changed", f"{prefix}changed", ".2f"),
        result._replace(cell=lambda row: UNKNOWN if row[key] is None else result.cell(row)),
    ]


def _headline(rows: Sequence[Row]) -> str:
    counts = Counter(row["verdict"] for row in rows)
    tally = join_names([f"{counts[verdict]} {verdict}" for verdict in VERDICTS if counts[verdict]])
    if inconclusive := sum(row["inconclusive"] for row in rows):
        tally += f"; for {inconclusive}, {MOSTLY_UNDECIDED}"
    return f"Verdicts on advice: {tally}"


def _chart(rows: Sequence[Row], title: str, for_score: bool, names_party: bool) -> IntervalChart:
    estimates = []
    for row in rows:
        group = describe_party(row) if names_party else ""
        if for_score:
            estimates.append(estimate(row["label"], row, "score_lead", row["verdict"], group))
        else:
            estimates.append(share_estimate(row["label"], row, LEGEND, group))
    figure = "Follower's lead in points" if for_score else "Follower's wins in 100"
    return IntervalChart(
        title, f"{figure}, with 95% interval", "Advice", "no gain", LEGEND, estimates
    )


def _in_short(rows: Sequence[Row]) -> list[str]:
    """Return a line for each verdict, quoting the advice. A variant adds only what it changes."""
    in_base = {(r["bot"], r["players"]): r["verdict"] for r in rows if r["variant"] == BASE}
    quotes: dict[str, list[str]] = {}
    for row in sorted(rows, key=lambda r: (r["variant"] != BASE, VERDICTS.index(r["verdict"]))):
        if row["variant"] == BASE or row["verdict"] != in_base.get((row["bot"], row["players"])):
            quotes.setdefault(_heading(row), []).append(f"\u201c{row['advice']}\u201d")
    return [f"{heading}: {' '.join(advice)}" for heading, advice in quotes.items()]
