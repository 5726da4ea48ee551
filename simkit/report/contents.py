"""A whole report, put together from its runs."""

from collections.abc import Sequence
from dataclasses import dataclass

from simkit.answers.charts import Chart
from simkit.answers.result import Frames
from simkit.cards.wording.card_list import catalogue
from simkit.figures.words import join_names
from simkit.report.opening import Opening, opening_chart, stand_ins_of, write_opening
from simkit.report.questions import Question, questions_of
from simkit.report.runs import ReportedRun, by_game
from simkit.report.terms import Term, terms_in

OPENING_CHART = "opening.png"


@dataclass(frozen=True)
class Report:
    """All that a report shows.

    Attributes:
        title: Its title, with the names of its games.
        opening: Its first screen.
        opening_charts: The one chart of that screen, if it has one, by the name of its file.
        more_stand_ins: The notices of stand-ins in the games that the opening has no room for.
        questions: All that follows.
        people: The figures on people, by the name of each game that they have played.
    """

    title: str
    opening: Opening
    opening_charts: dict[str, Chart]
    more_stand_ins: list[str]
    questions: list[Question]
    people: dict[str, Frames]

    @property
    def charts(self) -> dict[str, Chart]:
        """Every chart, by the name of its file."""
        charts = dict(self.opening_charts)
        for question in self.questions:
            for part in question.parts:
                charts |= part.charts | part.more_charts
        return charts

    @property
    def has_card_list(self) -> bool:
        """Whether it lists the cards of any game."""
        return any(part.cards for question in self.questions for part in question.parts)

    @property
    def terms(self) -> list[tuple[list[Term], list[Term]]]:
        """For each question, the terms that it is the first to use, and its other terms."""
        terms = []
        known: list[Term] = []
        for question in self.questions:
            used = terms_in([line for part in question.parts for line in part.lines()])
            new = [term for term in used if term not in known]
            terms.append((new, [term for term in used if term in known]))
            known += new
        return terms


def put_together(runs: Sequence[ReportedRun]) -> Report:
    """Return the report on `runs`."""
    games = by_game(runs)
    cards = [
        catalogue([(run.stored, run.measurements["cards"]) for run in game.runs_on_cards])
        for game in games
    ]
    opening, chart = write_opening(games, cards), opening_chart(games, cards)
    left_out = games[len(opening.games) :]
    return Report(
        f"Balance report: {join_names([game.title for game in games])}",
        opening,
        {OPENING_CHART: chart} if chart else {},
        [f"{game.title}: {notice}" for game in left_out if (notice := stand_ins_of(game))],
        questions_of(games, cards),
        {game.runs[0].stored.plan.game: game.people.figures for game in games if game.people},
    )
