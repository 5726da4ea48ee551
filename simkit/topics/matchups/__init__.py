"""How does each side do against each other?"""

from collections.abc import Sequence

import polars as pl

from simkit.answers.result import UNKNOWN, Column, Frames, Result, Row, Section, Table, unanswered
from simkit.figures import columns
from simkit.figures.fair_shares import AHEAD, BEHIND
from simkit.figures.pairwise import MOST_CIRCLES_NAMED
from simkit.figures.sides import (
    NO_RIVALS,
    NO_SIDES,
    seats_with_sides,
    side_against_side,
    standings,
    standings_by_seat,
)
from simkit.figures.words import describe_players, imprecise_shares
from simkit.names import counted, join_names
from simkit.store.reader import StoredRun
from simkit.topics.matchups.field import Field, fields_of

TITLE = "How does each side do against each other?"
MOST_NAMED = 3
MOST_COLUMNS = 10  # of the square table, beyond which only the list of match-ups is given
METHOD = (
    "A match-up is how often one side finishes ahead of a rival side, and finishing level counts a "
    "half. Partners are not rivals. It is lopsided if it is surely uneven, allowing for the number "
    "of match-ups, and is measured at 60 to 40 or more. A circle is made of wins that are sure. A "
    "side's wins against the field leave out mirror matches, and fair is what an average seat gets."
)
CHOSEN_SIDES = (
    "The game itself gives out these sides. If players choose them, one can look good just because "
    "those who are ahead choose it."
)
SKILL_HIDES = (
    "Skill decides most of these games, which makes the sides look more even than they are: have "
    "a bot play itself (--pairing self) to see more."
)
FOR_SCORE = "The game is played for score, and a match-up says only who is ahead, not by how much."


def measure(run: StoredRun, threshold: float) -> Frames:
    """Measure the topic `matchups` in `run`. It has no rows unless two sides were rivals."""
    if run.has_roles:
        seats = seats_with_sides(run.result_parts)
        sides = standings(seats)
        if len(sides) and len(pairs := side_against_side(seats)):
            return {"matchups": pairs, "sides": sides, "sides_by_seat": standings_by_seat(seats)}
    return {"matchups": pl.DataFrame()}


def write_up(run: StoredRun, frames: Frames, threshold: float) -> Result:
    """Put the `frames` that were measured in `run` into words, tables and charts."""
    if frames["matchups"].is_empty():
        return unanswered(frames, TITLE, NO_RIVALS if run.has_roles else NO_SIDES)
    fields = fields_of(frames, run.plan)
    findings = [_findings(field) for field in fields]
    section = Section(
        TITLE,
        [paragraph for paragraphs in findings for paragraph in paragraphs],
        METHOD if run.plan.declared.has_sides else f"{METHOD} {CHOSEN_SIDES}",
        [table for field in fields for table in _tables(field)],
        [field.chart() for field in fields],
    )
    telling = [row for field in fields if not field.skill_decides for row in field.rival_pairs]
    return Result(
        frames,
        [section],
        [paragraphs[0] for paragraphs in findings],
        open_questions=imprecise_shares("The match-ups", telling),
    )


def _findings(field: Field) -> list[str]:
    """Return a paragraph on the sides of `field`, and then any on their seats."""
    start = f"With {describe_players(field.setting)}"
    if field.why_unjudged:
        return [f"{start}, the sides cannot be judged, as {field.why_unjudged}."]
    sentences = [f"{start}: {_standing(field)}.", *_match_ups(field)]
    if field.skill_decides:
        sentences.append(SKILL_HIDES)
    if field.for_score:
        sentences.append(FOR_SCORE)
    return list(filter(None, [" ".join(sentences), " ".join(_seats(field))]))


def _standing(field: Field) -> str:
    clauses = [
        f"{join_names(names)} {'is' if len(names) == 1 else 'are'} {verdict}"
        for verdict in (AHEAD, BEHIND)
        if (names := [f"{row['side']} ({field.amount(row)})" for row in field.that_are(verdict)])
    ]
    if not clauses:
        return "against the field, no side is clearly ahead or behind"
    return f"against the field, {', and '.join(clauses)}; {field.describe_fair()}"


def _match_ups(field: Field) -> list[str]:
    """Return sentences on the circles of `field`, and on the lopsided match-ups outside them."""
    sentences = field.pairwise.describe_circles()
    if others := field.lopsided_outside(field.pairwise.circles[:MOST_CIRCLES_NAMED]):
        clauses = [field.describe_win(pair) for pair in others[:MOST_NAMED]]
        if len(others) > MOST_NAMED:
            clauses.append(counted(len(others) - MOST_NAMED, "more match-up"))
        sentences.append(f"{'Also lopsided' if sentences else 'Lopsided'}: {'; '.join(clauses)}.")
    return sentences or ["No match-up is clearly lopsided."]


def _seats(field: Field) -> list[str]:
    """Return sentences on how the seats bear on the match-ups of `field`."""
    sentences = []
    if stuck := field.sides_with_one_seat:
        sentences.append(
            f"{join_names(stuck)} never changed seats, so these figures cannot tell what is due to "
            "the side from what is due to the seat."
        )
    if row := field.most_moved_by_seat:
        earlier, later = _orders(field)
        sentences.append(
            f"The seat matters most to {row['side']} against {row['against']}: it finishes ahead "
            f"in {100 * row['earlier']:.0f} games in 100 when {earlier}, and in "
            f"{100 * row['later']:.0f} when {later}."
        )
    return sentences


def _orders(field: Field) -> tuple[str, str]:
    if field.setting["players"] == 2:
        return "going first", "going second"
    return "seated earlier", "seated later"


def _tables(field: Field) -> list[Table]:
    who = f"with {describe_players(field.setting)}"
    caption = f"Games in 100 that each side finishes ahead of each rival, {who}"
    square = [field.pairwise.table(caption)] if len(field.sides) <= MOST_COLUMNS else []
    earlier, later = _orders(field)
    pair_columns = (
        columns.text("Side", "side"),
        columns.text("Against", "against"),
        columns.share("Ahead"),
        columns.interval("low", "high", scale=100),
        _share_column(earlier.capitalize(), "earlier"),
        _share_column(later.capitalize(), "later"),
        columns.GAMES,
    )
    return [
        *square,
        Table(pair_columns, field.each_pair_once, f"Each match-up by seat, {who}"),
        Table(_side_columns(field), field.sides, f"Each side against the field, {who}"),
    ]


def _share_column(heading: str, key: str) -> Column:
    column = columns.give_or_take(heading, key, ".0f", 100)
    return Column(heading, lambda row: UNKNOWN if row[key] is None else column.cell(row))


def _side_columns(field: Field) -> Sequence[Column]:
    def from_seat(seat: int) -> Column:
        found = {row["side"]: row for row in field.by_seat if row["seat"] == seat}

        def cell(side: Row) -> str:
            if not (row := found.get(side["side"])):
                return UNKNOWN
            margin = max(row["high"] - row["win_share"], row["win_share"] - row["low"])
            return f"{100 * row['win_share']:.0f} ±{100 * margin:.0f}"

        return Column(f"Seat {seat}", cell)

    return [
        columns.text("Side", "side"),
        *([columns.points("Mean score", field.sides)] if field.for_score else []),
        *columns.WINS,
        *map(from_seat, range(1, field.setting["players"] + 1)),
        columns.GAMES,
    ]
