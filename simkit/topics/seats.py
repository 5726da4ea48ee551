"""Does the seat matter?"""

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

import polars as pl

from simkit.answers.charts import Estimate, IntervalChart, Legend
from simkit.answers.result import Column, Frames, Result, Row, Section, Table, unanswered
from simkit.figures import columns
from simkit.figures.chart_lines import estimate, share_estimate
from simkit.figures.doubts import EXPLOITED, rests_on_exploited_bot
from simkit.figures.endings import endings, lopsided, with_draws, with_win_variance_ratio
from simkit.figures.fair_shares import UNSURE, fair_shares, with_verdicts
from simkit.figures.intervals import left_join, means, shares
from simkit.figures.line_ups import base_first, line_up_name
from simkit.figures.outcomes import has_outcomes, where
from simkit.figures.units import SCORE, WINS, decimals_for
from simkit.figures.words import (
    FEWEST_GAMES,
    MOSTLY_UNDECIDED,
    UNEQUAL_BOTS_NOTE,
    WIDEST_SURE_MARGIN,
    describe_bot,
    describe_players,
    describe_seats,
    describe_undecided,
    imprecise_shares,
    percent,
)
from simkit.names import counted, join_names
from simkit.plan.model import BASE
from simkit.plan.outcome import Outcome
from simkit.store.parts import Parts, Rows
from simkit.store.reader import StoredRun
from simkit.topics.reported import FAR_OFF, Fairness, ReportedGame

GROUP = ("variant", "players", "bot", "seat")


def measure(run: StoredRun, threshold: float) -> Frames:
    """Measure the topic `seats` in `run`."""
    return {"seats": seats(run.result_parts)}


def seats(results: Rows) -> pl.DataFrame:
    """Measure the win share of each seat in `results`.

    A mixed line-up plays every seating of a deal, so skill cancels out. The automata always sits
    last, so its games are left out. So are co-operative games.

    Returns:
        For each variant, player count and seat, a row for each bot that played itself, and one for
        all the mixed line-ups together, with its `verdict`. If the game declares its outcome, a row
        also has the mean `score`, the `fair_score`, and the seat's `role` if that never changes.
    """
    games = Parts.of(results).filter(pl.col("level").is_null(), ~where(results, "cooperative"))
    games = with_win_variance_ratio(games).map(with_draws).with_columns(bot=line_up_name()).kept()
    figures = shares(games, GROUP)
    declared = ["kind", "team", "role", "for_score"] if has_outcomes(games) else []
    seen = games.tally([*GROUP, *declared])
    if declared:
        role = pl.when(pl.col("role").n_unique() == 1).then(pl.first("role"))
        figures = left_join(GROUP, figures, means(games, GROUP, "score"))
        figures = left_join(GROUP[:-1], figures, fair_shares(games, GROUP[:-1]))
        figures = left_join(GROUP, figures, seen.group_by(GROUP).agg(role))
    else:
        figures = figures.with_columns(fair=1 / pl.col("players"))
    sides = pl.when(kind="teams").then("team").otherwise("seat")
    of_line_up = seen.group_by(GROUP[:-1]).agg(
        sides=(sides if declared else pl.col("seat")).n_unique(),
        for_score=where(seen, "for_score").first(),
    )
    figures = with_verdicts(left_join(GROUP[:-1], figures, of_line_up), GROUP[:-1])
    return left_join(GROUP, figures, endings(games, GROUP), lopsided(games, GROUP))


TITLE = "Does the seat matter?"
LEGEND = Legend(above="ahead", below="behind", unsure="no clear difference")
METHOD = (
    "A shared win counts as an equal part of one. Different bots play each deal in every "
    "seating, so their skill cancels out. Games with the automata are left out."
)
SCORE_METHOD = (
    "The game is played for score, so a seat is judged by its mean score, and fair is the mean of "
    "all the seats. Different bots play each deal in every seating, so their skill cancels out."
)
DECLARED_METHOD = (
    "A team's win is a whole win for each of its members, and a tie between teams is an equal part "
    "of one. A game that nobody won counts as drawn. Fair is the mean of all the teams if they are "
    "fixed, and else of all the seats. Different bots play each deal in every seating."
)
MANY_TESTS = (
    "Of many seats, one would stand out by luck. So to be called ahead or behind, a seat must be "
    "further from fair than its own interval, and the more so the more seats the run has."
)
ONLY_AUTOMATA = "This run has no games without the automata to judge by."
NO_RIVALS = "No seat has a rival in a co-operative or solo game. See the topic difficulty."


def write_up(run: StoredRun, frames: Frames, threshold: float) -> Result:
    """Put the `frames` that were measured in `run` into words, tables and charts."""
    frame, outcomes = frames["seats"], run.plan.outcomes
    if frame.is_empty():
        is_cooperative = any(outcome.cooperative for outcome in outcomes)
        return unanswered(frames, TITLE, NO_RIVALS if is_cooperative else ONLY_AUTOMATA)
    rows = _sides(run, frame)
    by_count = base_first(frame, next(iter(run.plan.bots))).partition_by("players")
    groups = [
        [_sides(run, each) for each in count.partition_by("variant", "bot")] for count in by_count
    ]
    for_score = rows[0]["for_score"]
    telling = [row for row in rows if not row["lopsided"]]  # more games would not mend the others
    method = DECLARED_METHOD if outcomes else METHOD
    section = Section(
        TITLE,
        [_finding(group) for count in groups for group in count],
        f"{SCORE_METHOD if for_score else method} {MANY_TESTS}",
        [_table(rows)],
        [_chart(_sides(run, count)) for count in by_count],
    )
    return Result(
        frames,
        [section],
        [_in_short(count) for count in groups],
        open_questions=[] if for_score else imprecise_shares("The seats' chances", telling),
    )


def _sides(run: StoredRun, rows: pl.DataFrame) -> list[Row]:
    named = (_as_side(row, run.plan.outcome(row["players"])) for row in rows.to_dicts())
    return [
        {**row, "is_exploited": rests_on_exploited_bot(run.plan, row["bot"])}
        for row in named
        if row
    ]


def _why_unjudged(row: Row) -> str:
    """Say why the games of `row` cannot show how fair the seats are, if they cannot."""
    if row["inconclusive"]:
        return describe_undecided(row)
    return EXPLOITED if row["is_exploited"] else ""


def _as_side(row: Row, outcome: Outcome) -> Row | None:
    """Give a seat its `name` and `label`, or those of its team. Return None for its partners.

    Where the goal is the score, `low`, `high` and `fair` become those of the score.
    """
    seats = outcome.side_of(row["seat"])
    if row["seat"] != seats[0]:
        return None
    name, is_team = describe_seats(seats), len(seats) > 1
    if row.get("role") and not is_team:
        name += f" ({row['role']})"
    label = f"seats {join_names([str(seat) for seat in seats])}" if is_team else name
    side = {"name": name, "label": label, "seats": seats, "value": row["win_share"]}
    side |= {"is_plain": not (is_team or row.get("role")), "for_score": outcome.for_score}
    if outcome.for_score:
        side |= {"value": row["score"], "fair": row["fair_score"]}
        side |= {"low": row["score_low"], "high": row["score_high"]}
        if row["score_low"] is None:  # one deal
            side |= {"low": -inf, "high": inf}
    return {**row, **side}


def _table(rows: Sequence[Row]) -> Table:
    figures = [*columns.WINS, columns.share("Fair", "fair"), *columns.ENDINGS]
    if rows[0]["for_score"]:
        fair = columns.number("Fair", "fair", f"z.{decimals_for(rows)}f")
        capped = columns.number("Capped", "capped")
        figures = [columns.points("Mean score", rows), fair, columns.GAMES, capped]
    seat = Column("Seat", lambda row: ", ".join(map(str, row["seats"])))
    return Table((columns.who_played("bot"), seat, *figures), rows)


def _describe_value(row: Row) -> str:
    if row["for_score"]:
        return f"{row['score']:z.{decimals_for([row])}f} points a game"
    return percent(row["win_share"])


def _finding(seats: Sequence[Row]) -> str:
    first = seats[0]
    if reason := _why_unjudged(first):
        text = (
            f"With {describe_players(first)}: {reason}, so this run cannot "
            "tell how fair the seats are."
        )
        if _unfair_seats(seats):
            text += f" As the games were scored, {_describe_furthest(seats)}."
        return text
    if first["lopsided"] and not _unfair_seats(seats):
        cannot_tell = "this run cannot tell how fair the seats are"
        return f"With {describe_players(first)}: {cannot_tell}. {UNEQUAL_BOTS_NOTE}"
    is_plain = all(row["is_plain"] for row in seats)
    goal, decimals = (SCORE, decimals_for([first])) if first["for_score"] else (WINS, 0)
    result = f"{goal.result(first)}; fair is {goal.scale * first['fair']:z.{decimals}f}"
    who = "the first player" if is_plain else first["name"]
    text = f"With {describe_players(first)}: {who} {result}."
    unfair = _unfair_seats(seats)
    if not unfair:
        return f"{text} No {_noun(seats)} is clearly ahead or behind."
    if len(seats) == 2 and is_plain:
        going = "first" if first["value"] > first["fair"] else "second"
        return f"{text} Going {going} is an advantage."
    clauses = [_describe_seat(row) for row in unfair]
    sentence = "; ".join(clauses)
    return f"{text} {sentence[0].upper()}{sentence[1:]}."


def _noun(seats: Sequence[Row]) -> str:
    return "team" if any(len(row["seats"]) > 1 for row in seats) else "seat"


def _in_short(groups: Sequence[Sequence[Row]]) -> str:
    """Sum up one player count: its first bot and variant in full, and the others in brief."""
    first, *others = groups
    if not others:
        return _finding(first)
    brief = [f"{_bot_and_variant(group[0])}, {_brief_finding(group)}" for group in others]
    return f"{_finding(first)} With {'; with '.join(brief)}."


def _bot_and_variant(row: Row) -> str:
    return describe_bot(row) + ("" if row["variant"] == BASE else f", variant {row['variant']}")


def _brief_finding(seats: Sequence[Row]) -> str:
    if not (reason := _why_unjudged(seats[0])):
        return _describe_furthest(seats)
    text = f"the seats cannot be judged, as {reason}"
    if _unfair_seats(seats):
        text += f", though {_describe_furthest(seats)} as they were scored"
    return text


def _describe_seat(row: Row) -> str:
    return f"{row['name']} is {row['verdict']} ({_describe_value(row)})"


def _describe_furthest(seats: Sequence[Row]) -> str:
    unfair = _unfair_seats(seats)
    if not unfair:
        return f"no {_noun(seats)} stands out"
    return _describe_seat(_furthest_from_fair(unfair))


def _unfair_seats(seats: Sequence[Row]) -> list[Row]:
    return [row for row in seats if row["verdict"] != UNSURE]


def _furthest_from_fair(seats: Sequence[Row]) -> Row:
    """Return the seat furthest from fair. Of two that are equally far, it is the one ahead."""
    return max(seats, key=lambda row: (round(abs(row["value"] - row["fair"]), 9), row["low"]))


def _chart(rows: Sequence[Row]) -> IntervalChart:
    for_score = rows[0]["for_score"]
    title = f"no {_noun(rows)} is clearly ahead or behind"
    judged = [row for row in rows if not _why_unjudged(row)]
    if unfair := _unfair_seats(judged):
        furthest = _furthest_from_fair(unfair)
        result = f"{'scoring' if for_score else 'winning'} {_describe_value(furthest)}"
        title = f"{furthest['name']} is furthest from fair, {result}"
    elif all(row["lopsided"] for row in rows):
        title = "the seats cannot be judged: skill decides most games"
    is_exploited = any(row["is_exploited"] for row in rows)
    if not judged:
        title = f"the seats cannot be judged: {EXPLOITED if is_exploited else MOSTLY_UNDECIDED}"
    elif len(judged) < len(rows):
        title += ", with sound bots" if is_exploited else ", where games were played out and won"
    return IntervalChart(
        f"With {rows[0]['players']} players, {title}",
        f"{(SCORE if for_score else WINS).unit.capitalize()}, with 95% interval",
        _noun(rows).capitalize(),
        "fair",
        LEGEND,
        [_estimate(row) for row in rows],
    )


def _estimate(row: Row) -> Estimate:
    group = _bot_and_variant(row)
    category = LEGEND.unsure if row["verdict"] == UNSURE else row["verdict"]
    if not row["for_score"]:
        return share_estimate(row["label"], row, LEGEND, group)._replace(category=category)
    return estimate(row["label"], row, "score", category, group, reference=row["fair"])


class _AtOneCount(NamedTuple):
    """How fair the seats are with one number of players, going by a run's strongest bot.

    Attributes:
        finding: The rest of a sentence that begins "With 2 players,".
        is_unfair: Whether any seat is surely ahead or behind.
        is_far_off: Whether its share of the wins is then far from fair.
        bots_agree: Whether the run's other bots show the same.
    """

    finding: str
    is_unfair: bool = False
    is_far_off: bool = False
    bots_agree: bool = True


def fairness(game: ReportedGame, most: int) -> Fairness | None:
    """Say how fair the seats of `game` are at `most` so many player counts, if any run tells."""
    by_players: dict[int, _AtOneCount] = {}
    for run in game.runs_to_go_by("seats"):
        for count in run.best_first("seats").partition_by("players"):
            if (players := count["players"][0]) not in by_players:
                by_bot = (_sides(run.stored, each) for each in count.partition_by("bot"))
                first, *others = sorted(by_bot, key=lambda rows: rows[0]["is_exploited"])
                conclusive = [row for rows in others for row in rows if not _why_unjudged(row)]
                by_players[players] = _at_one_count(first, conclusive)
                doubts = run.unsure_of("seats")  # the answer is as sure as the last, smallest run
    if not by_players:
        return None
    # If there is no room for all, the unfair ones are those to keep.
    worst_first = sorted(
        (not each.is_far_off, not each.is_unfair, players) for players, each in by_players.items()
    )
    kept = {players: by_players[players] for _, _, players in worst_first[: most or 1]}
    counts_by_finding: dict[str, list[str]] = {}
    for players in sorted(kept):
        counts_by_finding.setdefault(kept[players].finding, []).append(str(players))
    sentences = [
        f"With {join_names(counts, 'or')} players, {finding}"
        for finding, counts in counts_by_finding.items()
    ]
    if not all(each.bots_agree for each in kept.values()):
        sentences.append("Not every bot shows that.")
    is_unfair = any(each.is_unfair for each in kept.values())
    return Fairness(sentences, is_unfair, any(each.is_far_off for each in kept.values()), doubts)


def _at_one_count(seats: Sequence[Row], of_other_bots: Sequence[Row]) -> _AtOneCount:
    if seats[0]["inconclusive"]:
        return _AtOneCount(f"that cannot be told, as {MOSTLY_UNDECIDED}.")
    if seats[0]["is_exploited"]:
        return _AtOneCount(f"that cannot be told, as {EXPLOITED}.")
    unfair, games = _unfair_seats(seats), seats[0]["games"]
    if games == 1 or (unfair and games < FEWEST_GAMES):
        return _AtOneCount(f"that cannot be told from {counted(games, 'game')}.")
    if not unfair:
        if seats[0]["lopsided"]:
            return _AtOneCount("that cannot be told, as skill decides most of these games.")
        finding = f"no {_noun(seats)} is clearly ahead."
        return _AtOneCount(finding, bots_agree=not _unfair_seats(of_other_bots))
    row = _furthest_from_fair(unfair)
    margin = (row["high"] - row["low"]) / 2
    doubt = f", give or take {100 * margin:.0f}" if margin > WIDEST_SURE_MARGIN else ""
    result = f"wins {percent(row['value'])} of games{doubt} ({100 * row['fair']:.3g}% is fair)"
    if row["for_score"]:
        result = f"scores {_describe_value(row)} ({row['fair']:z.{decimals_for([row])}f} is fair)"
    sides = {each["verdict"] for each in of_other_bots if each["seat"] == row["seat"]}
    who = "the first player" if row["is_plain"] and row["seat"] == 1 else row["name"]
    return _AtOneCount(
        f"{who} {result}.",
        is_unfair=True,
        is_far_off=not row["for_score"] and abs(row["value"] - row["fair"]) > FAR_OFF,
        bots_agree=sides <= {row["verdict"]},
    )
