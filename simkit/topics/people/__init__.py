"""Do people play like the bots? `playtests` and a report ask this, and `measuring` finds out."""

from collections.abc import Sequence

from simkit.answers.charts import Estimate, IntervalChart, Legend
from simkit.answers.result import Column, Frames, Result, Row, Section, Table
from simkit.engine.party import Party
from simkit.figures import columns
from simkit.figures.chart_lines import estimate
from simkit.figures.overview import stand_in_notice
from simkit.names import counted, join_names
from simkit.store.people import PeoplesGames, find_bots_run, peoples_games
from simkit.store.reader import StoredRun
from simkit.topics.people.measuring import TABLE, compare, games_to_tell_apart

TOPIC = "people"
TITLE = "Do people play like the bots?"
LEGEND = Legend(above="people", unsure="bots")
MORE_PLAYTESTS = (
    "The figures on people narrow only with more real games. Four times as many halve an interval."
)
METHOD = (
    "People's scores have Student's interval over games, made no narrower than the luck in the "
    "bots' games implies, and their wins have an exact binomial interval. The intervals are about "
    "these people only: others may play better or worse. A bot's figures are from its games "
    "against itself, if it has any, and the bots' seats are from all such games together. A gap "
    "is sure if its 95% interval leaves out zero."
)


def report_on_people(runs: Sequence[StoredRun]) -> Result | None:
    """Set all who played under the rules of `runs` beside their bots, if anyone has played.

    If only people played in `runs`, the bots are those of the latest run under the same rules. The
    figures are those of `compare`.
    """
    games = peoples_games(runs[0])
    if games.results.is_empty() and not games.under_other_rules:
        return None
    if all(run.plan.person for run in runs):
        runs = [find_bots_run(runs[0].path, like=runs[0]) or runs[0]]
    figures = compare(games.results, runs)
    tables = sorted(figures["people"].to_dicts(), key=lambda table: -table["games"])
    bots = [
        [bot for bot in figures["bots"].to_dicts() if all(bot[key] == table[key] for key in TABLE)]
        for table in tables
    ]
    seats = [party.to_dicts() for party in figures["seats"].partition_by("players")]
    seats.sort(key=lambda party: -party[0]["games"])
    findings = [_describe_games(games, runs)]
    findings += [_describe_table(*each) for each in zip(tables, bots, strict=True)]
    findings += map(_describe_seats, seats)
    if games.results["sheet"].count() and stand_in_notice(*(run.plan for run in runs)):
        findings.append(
            "The bots played with some made-up parts. If people used the printed game, that alone "
            "may explain a gap."
        )
    in_short = [_in_short(tables[0], bots[0])] if tables else []
    in_short += [_seats_in_short(party) for party in seats[:1] if party[0]["bots"] is not None]
    charts = [_score_chart(tables, bots), _seat_chart(seats)]
    section = Section(
        TITLE,
        findings,
        METHOD,
        [table for table in _tables(figures) if table.source],
        [chart for chart in charts if chart.estimates],
    )
    return Result(figures, [section], in_short)


def _describe_games(games: PeoplesGames, runs: Sequence[StoredRun]) -> str:
    by_game = games.results.unique("game_no")
    from_sheets, helped = by_game["sheet"].count(), int(by_game["helped"].sum())
    sources = {"from sheets": from_sheets, "from `simkit play`": len(by_game) - from_sheets}
    found = [f"{counted(count, 'game')} {where}" for where, count in sources.items() if count]
    sentences = [f"People have played {join_names(found) or 'no games'} under these rules."]
    if helped:
        sentences.append(
            f"The figures leave out {counted(helped, 'game')} with hints or take-backs."
        )
    if games.under_other_rules:
        sentences.append(f"Left out: {counted(games.under_other_rules, 'game')} under other rules.")
    if found and (names := [f"'{run.name}'" for run in runs if not run.plan.person]):
        sentences.append(f"The bots are those of {join_names(names)}.")
    return " ".join(sentences)


def _table_name(row: Row) -> str:
    party = str(Party(row["players"], row["level"]))
    return f"{party}, against {row['rivals']}" if row.get("rivals") else party


def _describe_table(table: Row, bots: Sequence[Row]) -> str:
    who = "1 person" if table["persons"] == 1 else f"{table['persons']} people"
    text = f"With {_table_name(table)}, {who} "
    games = counted(table["scored"], "game")
    if 0 < table["scored"] < table["games"]:
        text += f"played {counted(table['games'], 'game')}. People "
        games = f"the {games} with scores"
    if not table["scored"]:
        text += f"played {counted(table['games'], 'game')}, with no scores."
    elif table["score_low"] is None:
        text += f"scored {table['score']:z.1f} points in {games}."
    else:
        margin = table["score_high"] - table["score"]
        text += f"scored {table['score']:z.1f} points on average in {games}, "
        text += f"give or take {margin:.1f}."
    sentences = [text, *_describe_likeness(table, bots)]
    if table["rivals"] and bots and table["score_low"] is not None:
        sentences.append("The bots' scores may be against other rivals, which can move them.")
    if table["decided"]:
        sentences.append(
            f"People won {round(table['wins'], 1):g} of {counted(table['decided'], 'game')}, which "
            f"fits anything from {_range_in_100(table)} wins in 100."
        )
    return " ".join(sentences)


def _range_in_100(row: Row) -> str:
    return f"{100 * row['low']:.0f} to {100 * row['high']:.0f}"


def _sides(bots: Sequence[Row]) -> tuple[list[str], list[str], list[str]]:
    """Name the bots that people surely score more than, surely less than, and neither."""
    more = [bot["bot"] for bot in bots if bot["gap_low"] is not None and bot["gap_low"] > 0]
    less = [bot["bot"] for bot in bots if bot["gap_high"] is not None and bot["gap_high"] < 0]
    return more, less, [bot["bot"] for bot in bots if bot["bot"] not in more + less]


def _describe_likeness(table: Row, bots: Sequence[Row]) -> list[str]:
    if not bots:
        flags = f"--players {table['players']}"
        flags += f" --automata {table['level']}" if table["level"] else ""
        return [f"No bots played at such a table. To compare, use a run with `{flags}`."]
    if table["scored"] > 1 and (doubt := _why_no_likeness(bots)):
        return [f"{_describe_scores(bots)}.", doubt]
    if table["score_low"] is None:
        return ["That is too little to say which bot they score like."]
    more, less, alike = _sides(bots)
    nearest, *others = sorted(bots, key=lambda bot: abs(bot["gap"]))
    sentences = [f"The nearest bot is {nearest['bot']}, with {nearest['score']:z.1f}."]
    if more or less:
        sentences.append(f"They surely score {_more_and_less(more, less)}.")
    if alike:
        sentences.append(f"These games cannot tell them from {join_names(alike, 'or')}.")
    if len(alike) > 1 and (gap := abs(nearest["score"] - others[0]["score"])):
        needed = games_to_tell_apart(gap, table["spread"])
        if needed > table["scored"]:
            sentences.append(
                f"It takes about {needed:,} games to tell a player like {nearest['bot']} from one "
                f"like {others[0]['bot']}."
            )
    return sentences


def _why_no_likeness(bots: Sequence[Row]) -> str:
    """Say why a score cannot place people among the `bots`, or return "" if it can."""
    if len(bots) == 1:
        return "No other bot played, so that does not say how well people play."
    if not bots[0]["score_ranks_skill"]:
        return "Better bots are not shown to score more here, so a score does not tell skill."
    return ""


def _describe_scores(bots: Sequence[Row]) -> str:
    lowest, highest = bots[0], bots[-1]
    if len(bots) == 1:
        return f"The bot {lowest['bot']} scores {lowest['score']:z.1f}"
    if round(lowest["score"], 1) == round(highest["score"], 1):
        return f"Every bot scores {lowest['score']:z.1f}"
    return f"The bots score from {lowest['score']:z.1f} to {highest['score']:z.1f}"


def _more_and_less(more: Sequence[str], less: Sequence[str]) -> str:
    sides = {"more": more, "less": less}
    return ", and ".join(f"{side} than {join_names(bots)}" for side, bots in sides.items() if bots)


def _in_short(table: Row, bots: Sequence[Row]) -> str:
    if not table["scored"]:
        games = counted(table["games"], "game")
        return f"People played {games} with {_table_name(table)}, and kept no scores."
    lead = f"In {counted(table['scored'], 'game')} with {_table_name(table)}, people score"
    if not bots:
        return f"{lead} {table['score']:z.0f} points. No bots played at such a table."
    if table["scored"] > 1 and (doubt := _why_no_likeness(bots)):
        return f"{lead} {table['score']:z.1f} points. {_describe_scores(bots)}. {doubt}"
    if table["score_low"] is None:
        return f"{lead} {table['score']:z.0f} points, which is too little to go on."
    more, less, alike = _sides(bots)
    if not alike:
        return f"{lead} {_more_and_less(more[-1:], less[:1])}."
    if len(alike) > 1:
        return f"{lead} like any bot from {alike[0]} to {alike[-1]}: too few games to say which."
    return (
        f"{lead} like {alike[0]}, give or take {table['score_high'] - table['score']:.1f} points."
    )


def _most_telling(seats: Sequence[Row]) -> Row:
    """Return the first seat at which people differ from the bots, or else the first seat."""
    return next((seat for seat in seats if seat["differs"]), seats[0])


def _describe_seats(seats: Sequence[Row]) -> str:
    seat = _most_telling(seats)
    text = (
        f"With {seat['players']} players, people in seat {seat['seat']} won "
        f"{round(seat['wins'], 1):g} of {counted(seat['games'], 'game')}, which fits anything "
        f"from {_range_in_100(seat)} wins in 100."
    )
    if seat["bots"] is not None:
        text += f" Bots there win {100 * seat['bots']:.0f}. {_seats_in_short(seats)}"
    if seat["games"] > 1 and any(each["persons"] == 1 for each in seats):
        text += " One person always had the same seat, so their skill counts as the seat's."
    needed = games_to_tell_apart(0.1, (1 / seat["players"] * (1 - 1 / seat["players"])) ** 0.5)
    if seat["games"] < needed:
        text += f" To show an edge of 10 wins in 100 takes about {round(needed, -1)} games."
    return text


def _seats_in_short(seats: Sequence[Row]) -> str:
    seat = _most_telling(seats)
    if seat["differs"]:
        side = "more" if seat["win_share"] > seat["bots"] else "less"
        return f"Seat {seat['seat']} wins {side} often among people than among bots."
    margin = max(
        max(each["high"] - each["bots_low"], each["bots_high"] - each["low"]) for each in seats
    )
    return (
        "No seat surely differs between people and bots, but the gap could be "
        f"{100 * margin:.0f} wins in 100."
    )


def _estimate(bot: str, row: Row, key: str, group: str, scale: int = 1) -> Estimate:
    """Return a line of a chart, which is for people if it names no `bot`."""
    label = bot or f"people, {counted(row.get('scored', row['games']), 'game')}"
    category = LEGEND.unsure if bot else LEGEND.above
    return estimate(label, row, key, category, group, scale=scale, reference=None)


def _score_chart(tables: Sequence[Row], bots: Sequence[Sequence[Row]]) -> IntervalChart:
    # A point without an interval would look exact.
    estimates = [
        _estimate(row.get("bot", ""), row, "score", _table_name(table))
        for table, of_table in zip(tables, bots, strict=True)
        if of_table and table["score_low"] is not None
        for row in sorted([table, *of_table], key=lambda row: -row["score"])
    ]
    title = "What people score, beside the bots"
    return IntervalChart(title, "Mean score, with its 95% interval", "", "", LEGEND, estimates)


def _seat_chart(parties: Sequence[Sequence[Row]]) -> IntervalChart:
    estimates = []
    for seat in (seat for party in parties for seat in party if seat["bots"] is not None):
        group = f"Seat {seat['seat']} of {seat['players']}"
        estimates.append(_estimate("", seat, "win_share", group, 100))
        estimates.append(_estimate("bots", seat, "bots", group, 100))
    title = "Wins by seat, among people and among bots"
    return IntervalChart(title, "Wins in 100, with the 95% interval", "", "", LEGEND, estimates)


def _tables(figures: Frames) -> list[Table]:
    table = Column("Table", _table_name, is_text=True)
    score = columns.give_or_take("Score", "score", "z.1f")
    wins = (columns.share("Wins", digits=0), columns.interval("low", "high", ".0f", 100))
    turns = columns.number("Turns", "turns", ".1f")
    of_people = (table, columns.GAMES, score, *wins, turns)
    of_bots = (table, columns.text("Bot", "bot"), columns.GAMES, score, wins[0])
    gap = columns.give_or_take("People's lead", "gap", "+z.1f")
    seat = (table, columns.number("Seat", "seat"), columns.GAMES, *wins)
    person = (table, columns.text("Person", "person"), columns.GAMES, score)
    return [
        Table(of_people, figures["people"].to_dicts(), "People"),
        Table((*of_bots, turns, gap), figures["bots"].to_dicts(), "The bots at the same tables"),
        Table(
            (*seat, columns.share("Among bots", "bots", 0)),
            figures["seats"].to_dicts(),
            "The seats among people",
        ),
        Table(person, figures["persons"].to_dicts(), "Each person"),
    ]
