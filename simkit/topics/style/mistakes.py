"""What a weaker bot's choices cost, where a stronger one would have chosen otherwise."""

from collections.abc import Sequence

import polars as pl

from simkit.answers.charts import IntervalChart, Legend
from simkit.answers.result import Column, Result, Row, Section, Table, unanswered
from simkit.figures import columns
from simkit.figures.chart_lines import estimate
from simkit.figures.intervals import left_join, paired_change
from simkit.names import counted, join_names
from simkit.runner.take_overs import Disagreement, Limits, StoredGame, take_over
from simkit.stats.intervals import Z
from simkit.stats.significance import significance_verdicts
from simkit.store.db_path import db_flag
from simkit.store.reader import StoredRun
from simkit.topics.style.pair import PHASES, WHEN, WHOLE_GAME, Pair, last_turns, phase, verb

# The steps that are played out, which take a few seconds. Users' code is not compiled.
STEPS = 300_000
USERS_CODE_STEPS = 20_000
TIME_LIMIT_SECONDS = 90
FEWEST_DEALS = 10  # that a run needs, and that a kind of mistake must occur in to be judged
LEAST_USUAL_SHARE = 0.1  # of a kind of mistake, for two cards to be named as its usual ones
KIND = ("action", "instead", "differs_in")
CHOICE_SCHEMA = pl.Schema(
    {"game_no": pl.Int32, "turn": pl.Int32}
    | dict.fromkeys(["action", "card", "instead", "instead_card"], pl.String)
    | {"wins": pl.Float64, "points": pl.Float64}
)


def play_out_choices(run: StoredRun, pair: Pair) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Have the stronger bot of `pair` take over the weaker one's seat in the first deals of `run`.

    Args:
        run: A run whose actions are stored.
        pair: The bots and their games.

    Returns:
        A row for each game that was played out, and a row of `CHOICE_SCHEMA` for each disagreement.

    Raises:
        SimkitError: As `take_over` does.
    """
    games = _stored_games(run, pair)
    found = take_over(run.plan, pair.stronger, games, _limits(run))
    played = {game.game_no: choices for game, choices in zip(games, found, strict=False)}
    rows = [_row(game_no, choice) for game_no, choices in played.items() for choice in choices]
    sample = pair.seats.filter(pl.col("game_no").is_in(list(played)), bot=pair.weaker)
    sample = sample.select("game_no", "deal", "usual_turns").unique(maintain_order=True)
    return sample, pl.DataFrame(rows, CHOICE_SCHEMA, orient="row")


def _limits(run: StoredRun) -> Limits:
    """Allow a few seconds or, for a run that was made for the topic, as many steps as it has."""
    usual = steps = USERS_CODE_STEPS if run.plan.has_users_code else STEPS
    if "style" in run.plan.topics:
        steps = max(usual, run.query("SELECT sum(decisions)::BIGINT FROM games").item())
    return Limits(2 * FEWEST_DEALS, steps, TIME_LIMIT_SECONDS * steps / usual)


def _row(game_no: int, choice: Disagreement) -> tuple[object, ...]:
    turn, chosen, instead, (wins, points) = choice
    return game_no, turn, chosen.action, chosen.card, instead.action, instead.card, wins, points


def _stored_games(run: StoredRun, pair: Pair) -> list[StoredGame]:
    """Return one of the weaker bot's games on each deal, with the seats to take over."""
    outcome = run.plan.outcome(*pair.party)
    # Its places take turns from deal to deal.
    place = pl.int_range(pl.len()).over("deal") == pl.col("deal") % pl.len().over("deal")
    weak = (
        pair.seats.filter(bot=pair.weaker)
        .select(
            "deal", "game_no", "seat", own=pl.col("seat").over("game_no", mapping_strategy="join")
        )
        .filter(place)
    )
    logs = run.query(
        """SELECT game_no, actions, scores FROM
            (SELECT game_no, list(code ORDER BY step) AS actions FROM actions
            WHERE game_no IN (SELECT unnest($games)) GROUP BY ALL)
            JOIN (SELECT game_no, list(score ORDER BY seat) AS scores FROM seats
            WHERE game_no IN (SELECT unnest($games)) GROUP BY ALL) USING (game_no)""",
        games=weak["game_no"].to_list(),
    )
    games = []
    for deal, game_no, seat, own, actions, scores in weak.join(logs, "game_no").sort("deal").rows():
        partners = outcome.side_of(seat)
        taken = [each - 1 for each in partners if each in own]
        games.append(StoredGame(game_no, deal, taken, actions, scores))
    return games


def costs(games: pl.DataFrame, choices: pl.DataFrame) -> pl.DataFrame:
    """Add up what the weaker bot's `choices` cost in its `games`, as `play_out_choices` gave them.

    Returns:
        A row with the `figure` `all_mistakes` for the whole game and for each phase, and a row
        `mistake` for each kind. A kind is the weaker bot's `action`, the stronger one's `instead`,
        and whether the choice `differs_in` its `action`, `card` or `details`. The rare kinds are
        together in one row `rare_mistakes`. Each row has the `times` a game, their cost a game in
        `wins` and `points`, and whether either is `notable`: surely above zero.
    """
    differs_in = (
        pl.when(pl.col("action") != pl.col("instead"))
        .then(pl.lit("action"))
        .when(pl.col("card").ne_missing(pl.col("instead_card")))
        .then(pl.lit("card"))
        .otherwise(pl.lit("details"))
    )
    choices = choices.join(games, "game_no", maintain_order="left").with_columns(
        differs_in=differs_in, phase=phase(pl.col("turn"))
    )
    is_common = pl.col("deal").n_unique().over(KIND) >= FEWEST_DEALS
    kinds = _costs(games, choices.filter(is_common), "mistake", *KIND)
    rows = [
        _costs(games, choices, "all_mistakes"),
        _costs(games, choices, "all_mistakes", "phase"),
        left_join(KIND, kinds, _commonest_cards(choices)),
        _costs(games, choices.filter(~is_common), "rare_mistakes"),
    ]
    return pl.concat(rows, how="diagonal_relaxed")


def _costs(games: pl.DataFrame, choices: pl.DataFrame, figure: str, *keys: str) -> pl.DataFrame:
    """Estimate the cost a game of each group of `choices`, counting the games that have none."""
    by = ["figure", *keys]
    sums = (
        choices.with_columns(figure=pl.lit(figure))
        .group_by(*by, "game_no")
        .agg(pl.sum("wins", "points"), times=pl.len())
    )
    every_game = sums.select(by).unique().join(games, how="cross")
    rows = left_join([*by, "game_no"], every_game, sums).fill_null(0)
    result = rows.group_by(by).agg(pl.mean("times"), games=pl.len()).sort(by)
    notable = pl.Series([False] * len(result), dtype=pl.Boolean)
    for value in ("wins", "points"):
        no_cost = games.with_columns(pl.lit(0.0).alias(value))
        change = paired_change(no_cost, rows, by, [], value)
        names = {"change": value, "low": f"{value}_low", "high": f"{value}_high"}
        result = left_join(by, result, change.select(*by, *names).rename(names))
        errors = (result[f"{value}_high"] - result[value]).fill_null(float("inf")) / Z
        verdicts = significance_verdicts(result[value].to_numpy(), errors.to_numpy(), 0)
        notable |= pl.Series([verdict == "strong" for verdict in verdicts], dtype=pl.Boolean)
    return result.with_columns(pl.col("^(wins|points).*$").round(12), notable=notable)


def _commonest_cards(choices: pl.DataFrame) -> pl.DataFrame:
    """Return the two cards that were most often chosen and preferred, in a kind of mistake."""
    return (
        choices.group_by(*KIND, usual_card="card", usual_instead_card="instead_card")
        .len()
        .filter(pl.col("len") >= LEAST_USUAL_SHARE * pl.sum("len").over(KIND))
        .sort(-pl.col("len").cast(pl.Int64), "usual_card", "usual_instead_card")
        .unique(KIND, keep="first")
        .drop("len")
    )


MOST_NAMED = 3
MOST_LISTED = 8
LEGEND = Legend(above="a sure cost", unsure="may be luck")
# The scale, the decimals and the name of each unit of cost.
UNITS = {"points": (1, 1, "points a game"), "wins": (100, 0, "wins in 100")}
NO_SURE_KIND = (
    "Too few games were played out to lay a cost on any one kind of choice. More are played out "
    'for a large run whose experiment file says topics = ["style"].'
)
NO_COSTS = {
    "few_games": f"that needs at least {FEWEST_DEALS} deals.",
    "search": "that takes thousands of games, which is too many for a search bot.",
    "slow": "that takes thousands of games, and this game or one of its bots is too slow.",
    "users_code": "a report does not run your game or bots. `simkit show style {run}` does.",
    "error": "{error}",
}


def write_up_costs(run: StoredRun, pair: Row, rows: Sequence[Row]) -> Result:
    """Write up the `rows` of `costs`, for the two bots of `run` that `pair` describes."""
    stronger, weaker = pair["stronger"], pair["weaker"]
    if pair["no_costs"]:
        reason = NO_COSTS[pair["no_costs"]].format(
            run=f"{run.run_id}{db_flag(run.path)}", error=f"{pair['error']}".rstrip(".") + "."
        )
        finding = f"What {weaker}'s mistakes cost was not measured: {reason}"
        return unanswered(rows, "", finding)
    if not rows:
        finding = f"{stronger} would have made every choice that {weaker} made."
        return unanswered(rows, "", finding)
    outcome = run.plan.outcome(pair["players"], pair["level"])
    # Wins mean nothing in some games, and points in others.
    units = ["points"] if any(row["points"] for row in rows) or outcome.for_score else []
    units += [] if outcome.for_score else ["wins"]
    total, *phases = (row for row in rows if row["figure"] == "all_mistakes")
    phases = sorted(
        (row for row in phases if row["phase"] != WHOLE_GAME),
        key=lambda row: PHASES.index(row["phase"]),
    )
    kinds = sorted(
        (row for row in rows if row["figure"] == "mistake"),
        key=lambda row: (not row["notable"], -row[units[0]]),
    )[:MOST_LISTED]
    findings = [_describe_total(total, phases, pair, units), _describe_kinds(kinds, pair, units)]
    listed = [{**total, "name": "all of them", "group": ""}]
    listed += [
        {**row, "name": _name_phase(row["phase"], pair), "group": "By phase"} for row in phases
    ]
    listed += [{**row, "name": _name_kind(row), "group": "By kind"} for row in kinds]
    points = "score" if outcome.cooperative or outcome.for_score else "lead over the best rival"
    method = (
        f"In {counted(total['games'], 'game')}, {stronger} was asked what it would do at each of "
        f"{weaker}'s decisions. Where they differ, it took over the seat and played the game out, "
        "once after each of the two choices and with the same cards and dice. The cost is the "
        f"difference, so the choice is its cause. Points are those of the seat's {points}."
    )
    scale, _, name = UNITS[units[0]]
    loss = f"{scale * total[units[0]]:z.1f} {name}"
    headline = f"Where {stronger} would choose otherwise, {weaker} loses {loss}"
    chart = _chart(listed[1:] or listed, headline, weaker, units[0])
    section = Section("", findings, method, [_table(listed, pair, units)], [chart])
    return Result(rows, [section], findings, headline=f"{headline}.")


def _amount(row: Row, unit: str) -> str:
    scale, digits, _ = UNITS[unit]
    margin = max(scale * (row[f"{unit}_high"] - row[unit]), 10**-digits)
    return f"{scale * row[unit]:z.{digits}f} ±{margin:.{digits}f}"


def _describe_cost(row: Row, units: Sequence[str]) -> str:
    return join_names([f"{_amount(row, unit)} {UNITS[unit][2]}" for unit in units])


def _describe_total(total: Row, phases: Sequence[Row], pair: Row, units: Sequence[str]) -> str:
    text = (
        f"{pair['stronger']} would change {total['times']:.1f} of {pair['weaker']}'s choices a "
        f"game. Together they cost {pair['weaker']} {_describe_cost(total, units)}"
    )
    if not total["notable"]:
        return f"{text}, so they are not shown to be mistakes."
    parts = [f"{_amount(row, units[0])} {WHEN[row['phase']]}" for row in phases]
    return f"{text}. Of the {units[0]}, it loses {join_names(parts)}." if phases else f"{text}."


def _describe_kinds(kinds: Sequence[Row], pair: Row, units: Sequence[str]) -> str:
    sure = [row for row in kinds if row["notable"]][:MOST_NAMED]
    if not sure:
        return NO_SURE_KIND
    named = [f"{_describe_kind(row, pair)} ({_describe_cost(row, units)})" for row in sure]
    subject = "mistakes are" if len(sure) > 1 else "mistake is"
    return f"Its costliest sure {subject} {'; '.join(named)}."


def _describe_kind(row: Row, pair: Row) -> str:
    action, stronger = verb(row["action"]), pair["stronger"]
    if row["differs_in"] == "action":
        return f"to {action} where {stronger} would {verb(row['instead'])}"
    if row["differs_in"] == "details":
        return f"to {action} in another way than {stronger} would"
    if row["usual_card"] and row["usual_instead_card"]:
        example = f"most often {row['usual_card']} in place of {row['usual_instead_card']}"
        return f"to {action} the wrong card, {example}"
    return f"to {action} the wrong card"


def _name_kind(row: Row) -> str:
    action = verb(row["action"])
    if row["differs_in"] == "action":
        return f"{action}, not {verb(row['instead'])}"
    return f"{action} {'the wrong card' if row['differs_in'] == 'card' else 'another way'}"


def _name_phase(phase: str, pair: Row) -> str:
    early, middle = last_turns(pair["usual_turns"])
    turns = (f"to turn {early}", f"to turn {middle}", f"from turn {middle + 1}")
    return f"{phase}, {turns[PHASES.index(phase)]}"


def _table(rows: Sequence[Row], pair: Row, units: Sequence[str]) -> Table:
    costs = {
        "points": columns.give_or_take("Points a game", "points", "z.1f"),
        "wins": columns.give_or_take("Wins in 100", "wins", "z.0f", 100),
    }
    table_columns = (
        columns.text("Choices", "name"),
        columns.number("Times a game", "times", ".1f"),
        *(costs[unit] for unit in units),
        Column("Sure", lambda row: "yes" if row["notable"] else "no", is_text=True),
    )
    caption = f"What {pair['weaker']} loses where {pair['stronger']} would choose otherwise"
    return Table(table_columns, rows, caption)


def _chart(rows: Sequence[Row], title: str, weaker: str, unit: str) -> IntervalChart:
    scale, _, name = UNITS[unit]
    estimates = []
    for row in rows:
        category = LEGEND.above if row["notable"] else LEGEND.unsure
        estimates.append(estimate(row["name"], row, unit, category, row["group"], scale=scale))
    x_label = f"Cost in {name}, with 95% interval"
    return IntervalChart(title, x_label, f"Choices of {weaker}", "no cost", LEGEND, estimates)
