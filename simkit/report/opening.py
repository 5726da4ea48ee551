"""The first screen of a report: the answers for each game, in few words and one chart."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TypeGuard

from simkit.answers.charts import Chart, IntervalChart
from simkit.cards.wording.card_list import CardEntry
from simkit.cards.wording.charts import furthest_chart
from simkit.figures.overview import stand_in_notice
from simkit.figures.words import join_names
from simkit.names import counted
from simkit.report.answers import FIRST_TOPICS, Answer, answers_for
from simkit.report.runs import ReportedGame

MOST_WORDS = 250
MOST_LISTED = 8  # in one answer, and in the chart
MOST_WORDS_OF_CHANGES = 12
MOST_LINES_OF_ANOTHER_CHART = 12
FROM_BOTS = "These findings come from bots, and people play differently."
OTHERS_FROM_BOTS = "All findings but those on people come from bots."


@dataclass(frozen=True)
class GameAnswers:
    """The answers about one game.

    Attributes:
        title: The game, and any changes to its rules.
        answers: The answers, in order.
        stand_ins: The notice of what is made up in the game, or "" if nothing is.
    """

    title: str
    answers: list[Answer]
    stand_ins: str


@dataclass(frozen=True)
class Opening:
    """The text that a report opens with. Its fields are keys of `opening` in `report.json`.

    Attributes:
        title: The report's title.
        games: The answers about each game, or about the first few if there are too many.
        note: The last line.
    """

    title: str
    games: list[GameAnswers]
    note: str

    def lines(self) -> Iterator[str]:
        """Yield all of it as plain text."""
        yield self.title
        for game in self.games:
            yield from ("", game.title)
            for answer in game.answers:
                if answer.cards:
                    yield f"  {answer.question}"
                    yield from (
                        f"    {line}" for line in (*answer.cards.values(), answer.text) if line
                    )
                else:
                    yield f"  {answer.question} {answer.text}"
            if game.stand_ins:
                yield f"  {game.stand_ins}"
        yield from ("", self.note)


def write_opening(games: Sequence[ReportedGame], cards: Sequence[list[CardEntry]]) -> Opening:
    """Return the fullest opening that has at most `MOST_WORDS`.

    Args:
        games: The games of the report.
        cards: The list of cards of each.
    """
    title = "Balance report"
    for shown in range(len(games), 0, -1):
        has_people = any(game.people and game.people.short_answer for game in games[:shown])
        note = OTHERS_FROM_BOTS if has_people else FROM_BOTS
        if shown < len(games):
            note += f" The details below cover {counted(len(games) - shown, 'more game')}."
        for most in range(MOST_LISTED, -1, -1):
            answers = [
                GameAnswers(_title(game), answers_for(game, of_game, most), stand_ins_of(game))
                for game, of_game in zip(games[:shown], cards, strict=False)
            ]
            opening = Opening(title, answers, note)
            if sum(len(line.split()) for line in opening.lines()) <= MOST_WORDS:
                return opening
    return opening


def stand_ins_of(game: ReportedGame) -> str:
    """Return the one notice of the stand-ins in all the runs of `game`, or "" if they have none."""
    return "".join(stand_in_notice(*(run.stored.plan for run in game.runs)))


def _title(game: ReportedGame) -> str:
    changes = game.rules.changes
    if len(join_names(changes).split()) > MOST_WORDS_OF_CHANGES:
        changes = [counted(len(changes), "change")]
    return f"{game.title}, with {join_names(changes)}" if changes else game.title


def opening_chart(
    games: Sequence[ReportedGame], cards: Sequence[list[CardEntry]]
) -> IntervalChart | None:
    """Chart the cards that should change, or else return the first small chart on another topic.

    The arguments are those of `write_opening`.
    """
    off = {
        game.title: rows
        for game, of_game in zip(games, cards, strict=True)
        if (rows := [card.row for card in of_game if card.needs_edit])
    }
    if off:
        return furthest_chart(off, MOST_LISTED, names_games=len(games) > 1)
    charts = (
        chart
        for run in games[0].main_runs
        for topic in (*FIRST_TOPICS[1:], *run.sections)
        if topic in run.sections
        for chart in run.sections[topic].charts
        if _is_small(chart)
    )
    of_people = games[0].people.sections[0].charts if games[0].people else []
    small = (chart for chart in of_people if _is_small(chart))
    return next(chain(charts, small), None)


def _is_small(chart: Chart) -> TypeGuard[IntervalChart]:
    return isinstance(chart, IntervalChart) and len(chart.estimates) <= MOST_LINES_OF_ANOTHER_CHART
