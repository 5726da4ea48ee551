"""A whole report, put together from its runs."""

from collections.abc import Sequence
from dataclasses import dataclass

from simkit.answers.charts import Chart
from simkit.names import join_names
from simkit.report.body import Question, questions_of
from simkit.report.opening import Opening, opening_chart, stand_ins_of, write_opening
from simkit.report.terms import Term, terms_in
from simkit.store.reader import StoredRun
from simkit.topics.asking import answer_for_report
from simkit.topics.reported import ReportedGame, ReportedRun

OPENING_CHART = "opening.png"


@dataclass(frozen=True)
class Report:
    """All that a report shows.

    Attributes:
        runs: Its runs, in the order that was asked for.
        games: The same runs, gathered by their game.
        opening: Its first screen.
        opening_charts: The one chart of that screen, if it has one, by the name of its file.
        questions: All that follows.
    """

    runs: list[ReportedRun]
    games: list[ReportedGame]
    opening: Opening
    opening_charts: dict[str, Chart]
    questions: list[Question]

    @property
    def title(self) -> str:
        """Its title, with the names of its games."""
        return f"{self.opening.title}: {join_names([game.title for game in self.games])}"

    @property
    def more_stand_ins(self) -> list[str]:
        """The notices of stand-ins in the games that the opening has no room for."""
        left_out = self.games[len(self.opening.games) :]
        return [f"{game.title}: {notice}" for game in left_out if (notice := stand_ins_of(game))]

    @property
    def charts(self) -> dict[str, Chart]:
        """Every chart, by the name of its file."""
        charts = dict(self.opening_charts)
        for question in self.questions:
            for part in question.parts:
                charts |= part.shown_charts | part.folded_charts
        return charts

    @property
    def has_card_list(self) -> bool:
        """Whether it lists the cards of any game."""
        return any(game.cards for game in self.games)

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


def put_together(runs: Sequence[StoredRun], threshold: float) -> Report:
    """Return the report on `runs`, in which cards are judged by `threshold`, a share of wins."""
    reported = [ReportedRun(run, answer_for_report(run, threshold)) for run in runs]
    by_game: dict[str, list[ReportedRun]] = {}
    for run in reported:
        by_game.setdefault(run.stored.plan.game, []).append(run)
    games = [ReportedGame(sorted(of_game, key=_place)) for of_game in by_game.values()]
    charts: dict[str, Chart] = {OPENING_CHART: chart} if (chart := opening_chart(games)) else {}
    return Report(reported, games, write_opening(games), charts, questions_of(games))


def _place(run: ReportedRun) -> tuple[bool, bool]:
    return run.stored.plan.judging is None, run.stored.plan.person is not None
