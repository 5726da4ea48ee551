"""The write-up of what a weaker bot's mistakes cost, which is part of the topic `style`."""

from collections.abc import Sequence

from simkit.answers.result import Column, Estimate, IntervalChart, Legend, Row, Section, Table
from simkit.figures import columns
from simkit.figures.words import join_names
from simkit.names import counted
from simkit.store.db_path import db_flag
from simkit.store.reader import StoredRun
from simkit.topics.style.mistakes import FEWEST_DEALS
from simkit.topics.style.pair import PHASES, WHOLE_GAME, last_turns

TITLE = "What do the mistakes cost?"
MOST_NAMED = 3
MOST_LISTED = 8
LEGEND = Legend(above="a sure cost", unsure="may be luck")
# The scale, the decimals and the name of each unit of cost.
UNITS = {"points": (1, 1, "points a game"), "wins": (100, 0, "wins in 100")}
WHEN = dict(zip(PHASES, ("early on", "in the middle", "late on"), strict=True))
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


def verb(action: str) -> str:
    """Return the name of an `action` as words.

    >>> verb("lay_pan")
    'lay pan'
    """
    return action.replace("_", " ")


def mistakes_section(run: StoredRun, pair: Row, rows: Sequence[Row]) -> Section:
    """Write up the `rows` of `costs`, for the two bots of `run` that `pair` describes."""
    stronger, weaker = pair["stronger"], pair["weaker"]
    if pair["no_costs"]:
        reason = NO_COSTS[pair["no_costs"]].format(
            run=f"{run.run_id}{db_flag(run.path)}", error=f"{pair['error']}".rstrip(".") + "."
        )
        return Section(TITLE, [f"What {weaker}'s mistakes cost was not measured: {reason}"])
    if not rows:
        return Section(TITLE, [f"{stronger} would have made every choice that {weaker} made."])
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
    table = _table(listed, pair, units)
    return Section(TITLE, findings, method, [table], [_chart(listed, pair, units[0])], findings)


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


def _chart(rows: Sequence[Row], pair: Row, unit: str) -> IntervalChart:
    scale, _, name = UNITS[unit]
    total, *parts = rows
    estimates = [
        Estimate(
            row["name"],
            scale * row[unit],
            scale * row[f"{unit}_low"],
            scale * row[f"{unit}_high"],
            0,
            LEGEND.above if row["notable"] else LEGEND.unsure,
            row["group"],
        )
        for row in parts or rows
    ]
    title = (
        f"Where {pair['stronger']} would choose otherwise, {pair['weaker']} loses "
        f"{scale * total[unit]:z.1f} {name}"
    )
    x_label = f"Cost in {name}, with 95% interval"
    return IntervalChart(
        title, x_label, f"Choices of {pair['weaker']}", "no cost", LEGEND, estimates
    )
