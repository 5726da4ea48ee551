"""The body of a report: each question, with what every run says to it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from simkit.answers.charts import Chart, IntervalChart, PriceChart
from simkit.answers.result import Table
from simkit.cards.wording.card_list import CardEntry
from simkit.figures.overview import describe_changes, describe_run
from simkit.figures.words import join_names
from simkit.names import counted
from simkit.plan.topics import REPORT_TOPICS
from simkit.report.answers import FIRST_TOPICS, HOW_TO_GET_EDITS, STILL_OPEN
from simkit.report.memo import INCONCLUSIVE_ADVICE
from simkit.report.runs import ReportedGame, ReportedRun
from simkit.topics.people import wording as people

MOST_LINES_UNFOLDED = 24
MOST_FINDINGS_UNFOLDED = 4
CARD_LIST = "card-list"
MORE_PLAYTESTS = (
    "The figures on people narrow only with more real games. Four times as many halve an interval."
)


@dataclass(frozen=True)
class Part:
    """What one run or one game has to say to a question.

    Attributes:
        heading: Which game or run it is, or "" if the report has no other.
        findings: The answer, in paragraphs.
        in_short: Fewer paragraphs for the page to show at first, if the findings are many.
        setting: What the run was for, and what it changed in the rules.
        changes: The cards that should change.
        charts: The charts that are shown at once, by the names of their files.
        more_charts: Those that the page shows on request.
        tables: The figures.
        cards: The list of a game's cards.
        command: A command that the findings lead up to, or "".
    """

    heading: str
    findings: list[str]
    in_short: list[str] = field(default_factory=list)
    setting: str = ""
    changes: list[CardEntry] = field(default_factory=list)
    charts: dict[str, Chart] = field(default_factory=dict)
    more_charts: dict[str, Chart] = field(default_factory=dict)
    tables: list[Table] = field(default_factory=list)
    cards: list[CardEntry] = field(default_factory=list)
    command: str = ""

    def lines(self) -> Iterator[str]:
        """Yield the text in which a reader may meet a term."""
        yield from (self.setting, *self.findings)
        yield from (card.change for card in self.changes)
        for chart in (self.charts | self.more_charts).values():
            yield chart.title
        for table in self.tables:
            yield from (table.caption, *(column.heading for column in table.columns))
        for card in self.cards:
            yield from (card.verdict, card.trial, *card.findings)


@dataclass(frozen=True)
class Question:
    """One heading of a report's contents.

    Attributes:
        anchor: What links call it. For a topic, it is the topic's name.
        title: The heading.
        parts: What stands under it.
    """

    anchor: str
    title: str
    parts: list[Part]


def questions_of(games: Sequence[ReportedGame], cards: Sequence[list[CardEntry]]) -> list[Question]:
    """Return the body of the report on `games`, each of which has its list in `cards`."""
    questions = []
    for topic in dict.fromkeys([*FIRST_TOPICS, *REPORT_TOPICS]):
        by_title: dict[str, list[Part]] = {}
        for game, of_game in zip(games, cards, strict=True):
            # The runs of `judge` lead on the cards, and have least to say of anything else.
            last = [run for run in game.runs if run.stored.plan.judging and topic != "cards"]
            for run in sorted(game.runs, key=lambda run: run in last):
                if topic in run.sections:
                    part = _part(topic, run, game, of_game, _heading(run, games))
                    by_title.setdefault(run.sections[topic].title, []).append(part)
        for number, (title, parts) in enumerate(by_title.items()):
            questions.append(Question(f"{topic}-{number}" if number else topic, title, parts))
    if of_people := list(_people(games)):
        questions.append(Question(people.TOPIC, people.TITLE, of_people))
    lists = [
        Part(game.title if len(games) > 1 else "", [], cards=of_game)
        for game, of_game in zip(games, cards, strict=True)
        if of_game
    ]
    runs = [run for game in games for run in game.runs]
    still_open = [part for run in runs if (part := _still_open(run, _heading(run, games))).findings]
    played = [
        Part(_heading(run, games), [" ".join([*describe_run(run.stored), *run.warnings])])
        for run in runs
    ]
    nothing_open = [Part("", ["More games would settle nothing here that is unsure."])]
    methods = _methods(runs)
    if of_people:
        still_open.append(Part("People" if still_open else "", [MORE_PLAYTESTS]))
        methods.append(Part(people.TITLE, [people.METHOD]))
    return [
        *questions,
        Question(STILL_OPEN, "What is still open?", still_open or nothing_open),
        *([Question(CARD_LIST, "Every card", lists)] if lists else []),
        Question("runs", "What was played?", played),
        Question("methods", "How was it measured?", methods),
    ]


def _people(games: Sequence[ReportedGame]) -> Iterator[Part]:
    for game in games:
        if game.people:
            section, run_id = game.people.sections[0], game.runs[0].stored.run_id
            charts = {
                f"run{run_id}-{people.TOPIC}-{number}.png": chart
                for number, chart in enumerate(section.charts, 1)
            }
            yield Part(
                game.title if len(games) > 1 else "",
                section.findings,
                charts={name: chart for name, chart in charts.items() if not _is_tall(chart)},
                more_charts={name: chart for name, chart in charts.items() if _is_tall(chart)},
                tables=section.tables,
            )


def _heading(run: ReportedRun, games: Sequence[ReportedGame]) -> str:
    if len(games) > 1:
        return f"{run.stored.plan.declared.title}, from the run '{run.stored.name}'"
    return f"From the run '{run.stored.name}'" if len(games[0].runs) > 1 else ""


def _part(
    topic: str, run: ReportedRun, game: ReportedGame, cards: list[CardEntry], heading: str
) -> Part:
    section, plan = run.sections[topic], run.stored.plan
    charts = {
        f"run{run.stored.run_id}-{topic}-{number}.png": chart
        for number, chart in enumerate(section.charts, 1)
    }
    small = [name for name, chart in charts.items() if not _is_tall(chart)]
    shown = sorted(small, key=lambda name: not isinstance(charts[name], PriceChart))[:2]
    findings, changes = section.findings, []
    if topic == "cards" and [run] == game.runs_on_cards[:1]:
        # The advice on each card stands in the list of cards.
        listed = {paragraph for card in cards if card.needs_edit for paragraph in card.findings}
        findings = [paragraph for paragraph in findings if paragraph not in listed]
        changes = [card for card in cards if card.needs_edit]
        if changes and not plan.judging:
            findings = [HOW_TO_GET_EDITS, *findings]
    in_short = list(run.results[topic].short_answer)
    is_long = topic != "cards" and len(findings) > max(MOST_FINDINGS_UNFOLDED, len(in_short))
    return Part(
        heading,
        findings,
        in_short if is_long else [],
        " ".join(filter(None, [plan.about if heading else "", *describe_changes(plan)])),
        changes,
        {name: charts[name] for name in shown},
        {name: chart for name, chart in charts.items() if name not in shown},
        section.tables,
    )


def _is_tall(chart: Chart) -> bool:
    return isinstance(chart, IntervalChart) and len(chart.estimates) > MOST_LINES_UNFOLDED


def _still_open(run: ReportedRun, heading: str) -> Part:
    findings = [line for line in run.memo.findings if line == INCONCLUSIVE_ADVICE]
    cards = run.base_rows("cards")
    if run.stored.plan.judging and len(cards) and cards["games_to_settle"].count():
        unsettled = cards.drop_nulls("games_to_settle")["card"].n_unique()
        findings.append(
            f"Too few games were played to settle {counted(unsettled, 'card')}. Give `simkit "
            "judge` a larger `--games` or `--minutes`, or name only the cards that matter."
        )
    if run.memo.unsure:
        findings.append(f"{' '.join(run.memo.unsure)} To settle it:")
    return Part(heading, findings, command=run.memo.command)


def _methods(runs: Sequence[ReportedRun]) -> list[Part]:
    """Say each method once. A sentence that holds for only some of the runs names them."""
    general = (
        "Games that share a shuffle are not independent, so every interval is computed over "
        "shuffles. Variants, player counts and levels of the automata are never pooled."
    )
    parts = [Part("", [general])]
    for topic in dict.fromkeys([*FIRST_TOPICS, *REPORT_TOPICS]):
        measured = [run for run in runs if topic in run.sections and run.sections[topic].method]
        runs_of: dict[str, list[str]] = {}
        for run in measured:
            for sentence in dict.fromkeys(
                re.split(r"(?<=\.) ", run.sections[topic].method.strip())
            ):
                runs_of.setdefault(sentence, []).append(f"'{run.stored.name}'")
        paragraphs: dict[str, list[str]] = {}
        for sentence, names in runs_of.items():
            where = "" if len(names) == len(measured) else f"In {join_names(names)}: "
            paragraphs.setdefault(where, []).append(sentence)
        if measured:
            findings = [where + " ".join(paragraphs[where]) for where in sorted(paragraphs)]
            parts.append(Part(measured[0].sections[topic].title, findings))
    return parts
