"""How long games last, how close they are, and what players do as they go on."""

from collections.abc import Sequence
from itertools import groupby
from operator import itemgetter

import polars as pl

from simkit.answers.charts import Chart, IntervalChart, Legend, LineChart
from simkit.answers.result import Frames, Result, Row, Section, Table, unanswered
from simkit.figures import columns
from simkit.figures.chart_lines import extent, spread
from simkit.figures.endings import endings, with_draws
from simkit.figures.intervals import left_join, means, named_shares, percentiles, shares
from simkit.figures.line_ups import base_first, line_up_name
from simkit.figures.outcomes import GROUP, has_outcomes, is_race, winners, with_leads
from simkit.figures.words import describe_party, describe_players, describe_undecided
from simkit.names import counted, join_names
from simkit.store.parts import Parts, Rows
from simkit.store.reader import StoredRun
from simkit.topics.reported import Answer, ReportedGame

BY = (*GROUP, "bot")


def measure(run: StoredRun, threshold: float) -> Frames:
    """Measure the topic `pace` in `run`, with the mix of actions as games go on."""
    frame = base_first(pace(run.result_parts, _scores_by_turn(run)))
    if frame.is_empty():
        return {"pace": frame}
    mix = action_mix(run.sampled_results, run.actions_by_tenth, run.plan.declared.main_actions)
    return {"pace": frame, "action_mix": mix}


def _scores_by_turn(run: StoredRun) -> pl.DataFrame:
    """Return the score of each seat after each turn in which it acted, in the sampled games.

    Where seats choose together, all but the last are logged before the moves are made. Their
    scores after such a turn are those logged in the next one like it, or else the final ones.
    """
    return run.query(
        f"""WITH turns AS (
            SELECT game_no, turn, seat, arg_max(score, step) AS score,
                max(count(*)) OVER whole = 1 AND max(step) < max(max(step)) OVER whole AS is_early
            FROM actions WHERE game_no <= {run.sampled_games} GROUP BY game_no, turn, seat
            WINDOW whole AS (PARTITION BY game_no, turn))
        SELECT game_no, turn, seat,
            CASE WHEN is_early AND lead(is_early, 1, true) OVER own
                THEN coalesce(lead(turns.score) OVER own, seats.score) ELSE turns.score END AS score
        FROM turns JOIN seats USING (game_no, seat)
        WINDOW own AS (PARTITION BY game_no, seat ORDER BY turn)"""
    )


def pace(results: Rows, scores_by_turn: pl.DataFrame) -> pl.DataFrame:
    """Measure the length, scores, lead changes and comebacks of games.

    Args:
        results: A row for each seat of each game.
        scores_by_turn: The score of a seat after each turn in which it acted.

    Returns:
        For each variant and party, a row for each bot that played itself, and one for all the mixed
        line-ups together. The margin and the lead are null unless a lead in points wins the game.
    """
    seats = (
        Parts.of(results).map(with_leads).map(with_draws).with_columns(bot=line_up_name()).kept()
    )
    games = seats.map(lambda part: winners(part).rename({"score": "winning_score"})).kept()
    won = games.filter(pl.col("win_share") > 0)
    races = games.filter(is_race(games))
    is_sampled = pl.col("game_no") <= (scores_by_turn["game_no"].max() or 0)
    lead_history = _lead_history(*_by_team(scores_by_turn, seats.filter(is_sampled).whole()))
    lead_history = races.filter(is_sampled).whole().join(lead_history, "game_no")
    return left_join(
        BY,
        means(games, BY, "turns"),
        means(seats.filter(~pl.col("is_automata")), BY, "score"),
        means(won, BY, "winning_score"),
        means(races, BY, "margin"),
        percentiles(games, BY, "turns"),
        percentiles(won, BY, "winning_score"),
        games.totals(BY, games=pl.len()),
        means(lead_history, BY, "lead_changes"),
        named_shares(lead_history, BY, "comebacks"),
        endings(games, BY),
    )


def _by_team(scores: pl.DataFrame, seats: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return both frames with each team standing in its first seat, as partners share a score."""
    if not has_outcomes(seats):
        return scores, seats
    seats = seats.with_columns(first=pl.col("seat").min().over("game_no", "team"))
    scores = scores.join(seats.select("game_no", "seat", "first"), ["game_no", "seat"])
    by_team = scores.group_by("game_no", "turn", seat="first").agg(pl.max("score"))
    return by_team, seats.filter(pl.col("seat") == pl.col("first"))


def _lead_history(scores: pl.DataFrame, seats: pl.DataFrame) -> pl.DataFrame:
    """Find how often the lead changed in each game, and whether its winner was behind half-way."""
    seat_numbers = range(1, max(seats["seat"].unique(), default=1) + 1)
    standing = [
        pl.when(pl.col("seat") == seat).then("score").forward_fill().over("game_no").fill_null(0)
        for seat in seat_numbers
    ]
    names = [f"seat{seat}" for seat in seat_numbers]
    top = pl.max_horizontal(names)
    at_top = [pl.col(name) == top for name in names]
    leader = pl.when(pl.sum_horizontal(at_top) == 1).then(
        pl.sum_horizontal(is_top * seat for seat, is_top in zip(seat_numbers, at_top, strict=True))
    )
    turns = (
        scores.sort("game_no", "turn", "seat")
        .with_columns(**dict(zip(names, standing, strict=True)))
        .unique(["game_no", "turn"], keep="last", maintain_order=True)
        .with_columns(leader=leader, top=top)
    )
    leaders = pl.col("leader").drop_nulls()
    changes = turns.group_by("game_no").agg(lead_changes=(leaders != leaders.shift()).sum())
    winner_score = pl.coalesce(
        pl.when(pl.col("seat") == seat).then(f"seat{seat}") for seat in seat_numbers
    )
    half_way = (
        seats.filter(pl.col("rank") == 1)
        .select("game_no", "seat", turn=(pl.col("turns") + 1) // 2)
        .join(turns.drop("seat"), ["game_no", "turn"])
        .group_by("game_no")
        .agg(comebacks=(winner_score < pl.col("top")).all())
    )
    return changes.join(half_way, "game_no")


def action_mix(results: pl.DataFrame, by_tenth: pl.DataFrame, names: Sequence[str]) -> pl.DataFrame:
    """Measure each action's share of all actions, in each tenth of a game.

    Args:
        results: A row for each seat of each game.
        by_tenth: A run's `actions_by_tenth`.
        names: The actions to count. If there are none, every action counts.

    Returns:
        A row for each variant, party, action and tenth, with the `share` and its interval.
    """
    if names:
        by_tenth = by_tenth.filter(pl.col("action").is_in(names))
    games = results.filter(pl.col("seat") == 1).select(*GROUP, "deal", "game_no")
    rows = (
        by_tenth.group_by("game_no", "tenth")
        .agg(all_times=pl.sum("times"))
        .join(games, "game_no")
        .join(by_tenth.select("action").unique(), how="cross")
        .join(by_tenth, ["game_no", "tenth", "action"], "left")
        .with_columns(share=pl.col("times").fill_null(0) / pl.col("all_times"))
    )
    return shares(rows, [*GROUP, "action", "tenth"], "share", "all_times")


TITLE = "How does a game go?"
SPREAD_LABEL = "the mean, and 4 games in 5"
WINNER_FIGURES = ("winning_score", "margin", "comebacks")
COLUMNS = (
    columns.who_played("bot"),
    columns.give_or_take("Turns", "turns"),
    columns.give_or_take("Score", "score"),
    columns.give_or_take("Winner's", "winning_score"),
    columns.give_or_take("Margin", "margin"),
    columns.give_or_take("Lead changes", "lead_changes"),
    columns.give_or_take("Comebacks, %", "comebacks", ".0f", 100),
    *columns.ENDINGS,
)


def write_up(run: StoredRun, frames: Frames, threshold: float) -> Result:
    """Put the `frames` that were measured in `run` into words, tables and charts."""
    frame = frames["pace"]
    if frame.is_empty():
        return unanswered(frames, TITLE, "This run has no games yet.")
    rows = [
        {**row, "outcome": run.plan.outcome(row["players"], row["level"])}
        for row in base_first(frame, next(iter(run.plan.bots))).to_dicts()
    ]
    mixes = frames["action_mix"].partition_by(GROUP)
    findings = [f"{_describe_length(row)} {_describe_lead(row)}".strip() for row in rows]
    has_lead = any(row["margin"] is not None for row in rows)
    method, sample = "A turn is one seat's, or one choice that seats make together.", ""
    if has_lead:
        method += (
            " The margin is the winner's over the next best. The lead is looked at after each turn,"
            " and a comeback is a win from behind at half-way."
        )
    if run.sampled_games:
        figures = "The lead and the mix of actions are" if has_lead else "The mix of actions is"
        sample = f"{figures} from the first {counted(run.sampled_games, 'game')}."
    else:
        findings.append(
            "Lead changes and the mix of actions cannot be told: the run was made with --log games."
        )
    tables = [Table(COLUMNS, [_without_winner(row) for row in rows])]
    charts: list[Chart] = [_length_chart(rows)]
    for mix in mixes:
        if mix["action"].n_unique() > 1:
            tables.append(_mix_table(mix))
            charts.append(_mix_chart(mix))
    section = Section(TITLE, findings, method, tables, charts, sample)
    return Result(
        frames,
        [section],
        [_describe_length(next(group)) for _, group in groupby(rows, itemgetter("players"))],
    )


def _without_winner(row: Row) -> Row:
    """Return `row` with its figures about the winner left blank, if they mean little."""
    if row["outcome"].cooperative or row["outcome"].for_score:
        row = {**row, "drawn": None}
    if not row["inconclusive"] and not row["outcome"].for_score:
        return row
    return {key: None if key.startswith(WINNER_FIGURES) else value for key, value in row.items()}


def _describe_length(row: Row) -> str:
    if row["inconclusive"]:
        return (
            f"With {describe_players(row)}: {describe_undecided(row)}, after about "
            f"{row['turns']:.0f} turns and with a mean score of {row['score']:z.0f}, so this "
            "run cannot tell how a game is won."
        )
    turns = counted(round(row["turns"]), "turn")
    text = f"With {describe_players(row)}: a game lasts about {turns}, and {_describe_scores(row)}."
    if row["capped"]:
        text += f" {row['capped']:,} of {counted(row['games'], 'game')} hit the cap on rounds."
    return text


def _describe_scores(row: Row) -> str:
    outcome = row["outcome"]
    if outcome.has_own_winners and row["score"] == row["winning_score"] == 0:
        return "it is not won by points"
    if outcome.for_score or outcome.cooperative or row["winning_score"] is None:
        return f"the mean score is {row['score']:z.1f}"
    winner = "the winner" if outcome.kind == "alone" else "the winning team"
    text = f"{winner} scores {row['winning_score']:z.0f}"
    return text if row["margin"] is None else f"{text} and is {row['margin']:.0f} ahead"


def _describe_lead(row: Row) -> str:
    if row["comebacks"] is None or row["inconclusive"]:
        return ""
    return (
        f"The lead changes {row['lead_changes']:.1f} times, and {100 * row['comebacks']:.0f} "
        "winners in 100 were behind half-way."
    )


def _length_chart(rows: Sequence[Row]) -> IntervalChart:
    estimates = [
        spread(row["bot"], row, "turns", SPREAD_LABEL, describe_party(row)) for row in rows
    ]
    low, high = extent(estimates)
    turns = f"{low:.0f}" if low == high else f"{low:.0f} to {high:.0f}"
    title = f"Most games last {turns} turns"
    if 2 * sum(row["capped"] for row in rows) > sum(row["games"] for row in rows):
        title += ", and are cut off by the cap on rounds"
    return IntervalChart(title, "Turns", "Bot", "", Legend(unsure=SPREAD_LABEL), estimates)


def _mix_table(mix: pl.DataFrame) -> Table:
    rows = mix.pivot("tenth", index="action", values="share")
    tenths = [columns.share(f"{10 * int(tenth)}%", tenth, 0) for tenth in rows.columns[1:]]
    caption = (
        f"Actions with {describe_party(mix.row(0, named=True))}, in the tenth of the game up to"
    )
    return Table([columns.text("Action", "action"), *tenths], rows.to_dicts(), caption)


def _mix_chart(mix: pl.DataFrame) -> LineChart:
    first, last = (
        mix.filter(pl.col("tenth") == tenth).sort("share")["action"][-1]
        for tenth in (min(mix["tenth"]), max(mix["tenth"]))
    )
    commonest = (
        f"{first} at the start and the end"
        if first == last
        else f"{first} at the start, and {last} at the end"
    )
    points = mix.select("action", pl.col("tenth") * 10 - 5, pl.col("share", "low", "high") * 100)
    return LineChart(
        f"With {describe_party(mix.row(0, named=True))}, the commonest action is {commonest}",
        "How far through the game, in %",
        "Actions in 100, with 95% interval",
        {
            str(action): curve.drop("action").rows()
            for (action,), curve in points.partition_by("action", as_dict=True).items()
        },
    )


def first_answer(game: ReportedGame, most: int) -> Answer:
    """Say how long `game` takes, for at `most` so many player counts, each from its best run."""
    by_players: dict[int, Row] = {}
    for run in game.runs_to_go_by("pace"):
        rows = run.best_first("pace").to_dicts()
        for row in sorted(rows, key=lambda row: row["level"] is not None):
            by_players.setdefault(row["players"], row)
    shown = [by_players[players] for players in sorted(by_players)[: most or 1]]
    first, *others = shown
    lengths = [f"{counted(round(first['turns']), 'turn')} in all with {describe_party(first)}"]
    # A bare number of players would leave it unclear whether the automata plays.
    is_plain = not any(row["level"] for row in shown)
    for other in others:
        party = other["players"] if is_plain else describe_party(other)
        lengths.append(f"{other['turns']:.0f} with {party}")
    text = f"About {join_names(lengths)}."
    if any(2 * row["capped"] > row["games"] for row in shown):
        text += " The limit on rounds cuts most games off."
    return Answer("How long is a game?", "pace", text)
