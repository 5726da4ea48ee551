"""The first screen of a report: the answers for each game, in few words and one chart."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from simkit.answers.charts import Chart, IntervalChart
from simkit.cards.wording.charts import furthest_chart
from simkit.figures.overview import stand_in_notice
from simkit.names import counted, join_names
from simkit.plan.topics import REPORT_TOPICS, TOPICS_BY_NAME
from simkit.report import fairness, still_open
from simkit.topics import people
from simkit.topics.asking import topic_module
from simkit.topics.matchups import fairness as sides
from simkit.topics.reported import Answer, ReportedGame

USUAL_TOPICS = [topic.name for topic in REPORT_TOPICS if topic.first_screen]
OTHER_TOPICS = [topic.name for topic in REPORT_TOPICS if not (topic.first_screen or topic.compares)]
MOST_WORDS = 250
MOST_LISTED = 8  # in one answer, and in the chart
MOST_WORDS_OF_CHANGES = 12
MOST_LINES_CHARTED = 12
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
    """The text that a report opens with.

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

    def as_json(self) -> dict[str, Any]:
        """Return `opening` of `report.json`. The answers' doubts are in the text of the last."""
        return asdict(self, dict_factory=lambda pairs: {k: v for k, v in pairs if k != "doubts"})


def write_opening(games: Sequence[ReportedGame]) -> Opening:
    """Return the fullest opening on `games` that has at most `MOST_WORDS`."""
    title = "Balance report"
    for shown in range(len(games), 0, -1):
        has_people = any(game.people and game.people.short_answer for game in games[:shown])
        note = OTHERS_FROM_BOTS if has_people else FROM_BOTS
        if shown < len(games):
            note += f" The details below cover {counted(len(games) - shown, 'more game')}."
        for most in range(MOST_LISTED, -1, -1):
            answers = [
                GameAnswers(_title(game), _answers(game, most), stand_ins_of(game))
                for game in games[:shown]
            ]
            opening = Opening(title, answers, note)
            if sum(len(line.split()) for line in opening.lines()) <= MOST_WORDS:
                return opening
    return opening


def _answers(game: ReportedGame, most: int) -> list[Answer]:
    """Return the answers that the runs of `game` give, each listing at `most` so many things."""
    topics = [topic for topic in USUAL_TOPICS if topic not in fairness.TOPICS]
    answers = [_first_answer(topic, game, most) for topic in topics if game.runs_on(topic)]
    if (fair := fairness.is_it_fair(game, most)).text:
        answers.insert(0, fair)
    last = still_open.in_short(game, answers, most)
    answers.sort(key=lambda answer: TOPICS_BY_NAME[answer.topic].first_screen)
    if most and (not answers or len(game.runs) == 1):
        answers += [_first_answer(topic, game, most) for topic in OTHER_TOPICS]
    if game.people:
        text = " ".join(game.people.short_answer[: 2 if most > 2 else 1])
        answers.append(Answer(people.TITLE, people.TOPIC, text))
    return [*(answer for answer in answers if answer.text or answer.cards), last]


def _first_answer(topic: str, game: ReportedGame, most: int) -> Answer:
    own = getattr(topic_module(topic), "first_answer", None)
    return own(game, most) if own else game.short_answer(topic, most)


def stand_ins_of(game: ReportedGame) -> str:
    """Return the one notice of the stand-ins in all the runs of `game`, or "" if they have none."""
    return "".join(stand_in_notice(*(run.stored.plan for run in game.runs)))


def _title(game: ReportedGame) -> str:
    changes = game.rules.changes
    if len(join_names(changes).split()) > MOST_WORDS_OF_CHANGES:
        changes = [counted(len(changes), "change")]
    return f"{game.title}, with {join_names(changes)}" if changes else game.title


def opening_chart(games: Sequence[ReportedGame]) -> Chart | None:
    """Chart the cards of `games` that should change, or else uneven sides, or anything small."""
    off = {
        game.title: rows
        for game in games
        if (rows := [card.row for card in game.cards if card.needs_edit])
    }
    if off:
        return furthest_chart(off, MOST_LISTED, names_games=len(games) > 1)
    game = games[0]
    if (of_sides := sides.fairness(game, MOST_LISTED)) and of_sides.chart:
        return of_sides.chart
    # With no card out of line, the cards' charts have less to show than the other usual ones.
    topics = [*sorted(USUAL_TOPICS, key=lambda topic: topic == "cards"), *OTHER_TOPICS]
    results = [run.results.get(topic) for run in game.main_runs for topic in topics]
    for result in filter(None, [*results, game.people]):
        for chart in result.section.charts:
            if isinstance(chart, IntervalChart) and len(chart.estimates) <= MOST_LINES_CHARTED:
                return chart
    return None
