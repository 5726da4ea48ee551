"""The body of a report: each question, with what every run says to it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from simkit.answers.charts import Chart, IntervalChart, PriceChart
from simkit.answers.result import Section
from simkit.cards.wording.card_list import CardEntry
from simkit.cards.wording.first_screen import HOW_TO_GET_EDITS
from simkit.figures.overview import describe_changes, describe_run
from simkit.names import join_names
from simkit.plan.topics import REPORT_TOPICS, Topic
from simkit.report import still_open
from simkit.topics import people
from simkit.topics.reported import ReportedGame, ReportedRun

MOST_LINES_UNFOLDED = 24
MOST_CHARTS_UNFOLDED = 2
MOST_FINDINGS_UNFOLDED = 4
GENERAL_METHOD = (
    "Games that share a shuffle are not independent, so every interval is computed over "
    "shuffles. Variants, player counts and levels of the automata are never pooled."
)


@dataclass(frozen=True)
class Part(Section):
    """A section in its place under a question. Its title names its game or run, if that is needed.

    Attributes:
        name: What the names of its charts' files begin with.
        in_short: Fewer paragraphs for the page to show at first, if the findings are many.
        setting: What the run was for, and what it changed in the rules.
        changes: The cards that should change.
        cards: The list of a game's cards.
        command: A command that the findings lead up to, or "".
    """

    name: str = ""
    in_short: Sequence[str] = ()
    setting: str = ""
    changes: Sequence[CardEntry] = ()
    cards: Sequence[CardEntry] = ()
    command: str = ""

    @property
    def shown_charts(self) -> dict[str, Chart]:
        """The charts that are shown at once, by the names of their files."""
        small = [(name, chart) for name, chart in self._named_charts() if not _is_tall(chart)]
        small.sort(key=lambda named: not isinstance(named[1], PriceChart))
        return dict(small[:MOST_CHARTS_UNFOLDED])

    @property
    def folded_charts(self) -> dict[str, Chart]:
        """The other charts, which the page shows on request."""
        return {name: each for name, each in self._named_charts() if name not in self.shown_charts}

    def _named_charts(self) -> list[tuple[str, Chart]]:
        return [(f"{self.name}-{number}.png", each) for number, each in enumerate(self.charts, 1)]

    def lines(self) -> Iterator[str]:
        """Yield the text in which a reader may meet a term."""
        yield from (self.setting, *self.findings)
        yield from (card.change for card in self.changes)
        yield from (chart.title for chart in self.charts)
        for table in self.tables:
            yield from (table.caption, *(column.heading for column in table.columns))
        for card in self.cards:
            yield from (card.verdict, card.trial, *card.findings)


class Question(NamedTuple):
    """One heading of a report's contents.

    Attributes:
        anchor: What links call it. For a topic, it is the topic's name.
        title: The heading.
        parts: What stands under it.
    """

    anchor: str
    title: str
    parts: list[Part]


def questions_of(games: Sequence[ReportedGame]) -> list[Question]:
    """Return the body of the report on `games`."""
    runs = {run: _heading(run, games) for game in games for run in game.runs}
    of_people, lists = [], []
    for game in games:
        heading = game.title if len(games) > 1 else ""
        if game.people:
            of_people.append(_part(heading, game.people.section, game.runs[0], people.TOPIC))
        if game.cards:
            lists.append(Part(heading, [], cards=game.cards))
    played = [
        Part(heading, [" ".join([*describe_run(run.stored), *map(str, run.doubts)])])
        for run, heading in runs.items()
    ]
    methods = [_method(topic.name, list(runs)) for topic in REPORT_TOPICS]
    methods = [Part("", [GENERAL_METHOD]), *(part for part in methods if part.findings)]
    if of_people:
        methods.append(Part(people.TITLE, [people.METHOD]))
    questions = [
        *(question for topic in REPORT_TOPICS for question in _questions_on(topic, games)),
        Question(people.TOPIC, people.TITLE, of_people),
        Question(still_open.ANCHOR, still_open.TITLE, _still_open(runs, bool(of_people))),
        Question("card-list", "Every card", lists),
        Question("runs", "What was played?", played),
        Question("methods", "How was it measured?", methods),
    ]
    return [question for question in questions if question.parts]


def _heading(run: ReportedRun, games: Sequence[ReportedGame]) -> str:
    if len(games) > 1:
        return f"{run.stored.plan.declared.title}, from the run '{run.stored.name}'"
    return f"From the run '{run.stored.name}'" if len(games[0].runs) > 1 else ""


def _questions_on(topic: Topic, games: Sequence[ReportedGame]) -> Iterator[Question]:
    """Yield a question for each title that the runs give to `topic`, which is mostly one."""
    by_title: dict[str, list[Part]] = {}
    for game in games:
        runs = [run for run in game.runs if topic.name in run.results]
        if not topic.uses_rounds:  # the runs of `judge` have least to say on such a topic
            runs.sort(key=lambda run: run.stored.plan.judging is not None)
        for run in runs:
            part = _part_on(topic.name, run, _heading(run, games))
            if topic.name == "cards" and [run] == game.runs_on_cards[:1]:
                part = _with_changes(part, run, game.cards)
            by_title.setdefault(run.results[topic.name].section.title, []).append(part)
    for number, (title, parts) in enumerate(by_title.items()):
        yield Question(f"{topic.name}-{number}" if number else topic.name, title, parts)


def _part(heading: str, section: Section, run: ReportedRun, topic: str) -> Part:
    name = f"run{run.stored.run_id}-{topic}"
    return Part(heading, section.findings, tables=section.tables, charts=section.charts, name=name)


def _part_on(topic: str, run: ReportedRun, heading: str) -> Part:
    result, plan = run.results[topic], run.stored.plan
    part = _part(heading, result.section, run, topic)
    is_long = len(part.findings) > max(MOST_FINDINGS_UNFOLDED, len(result.short_answer))
    setting = " ".join(filter(None, [plan.about if heading else "", *describe_changes(plan)]))
    return replace(part, in_short=result.short_answer if is_long else (), setting=setting)


def _with_changes(part: Part, run: ReportedRun, cards: Sequence[CardEntry]) -> Part:
    """Put links to the `cards` that should change in the place of what their entries say too."""
    changes = [card for card in cards if card.needs_edit]
    listed = {paragraph for card in changes for paragraph in card.findings}
    findings = [HOW_TO_GET_EDITS] if changes and not run.stored.plan.judging else []
    findings += [paragraph for paragraph in part.findings if paragraph not in listed]
    return replace(part, findings=findings, changes=changes)


def _is_tall(chart: Chart) -> bool:
    return isinstance(chart, IntervalChart) and len(chart.estimates) > MOST_LINES_UNFOLDED


def _still_open(headings: dict[ReportedRun, str], has_people: bool) -> list[Part]:
    parts = [
        Part(heading, findings, command=still_open.more_games(run).command)
        for run, heading in headings.items()
        if (findings := still_open.in_full(run))
    ]
    if has_people:
        parts.append(Part("People" if parts else "", [people.MORE_PLAYTESTS]))
    return parts or [Part("", [still_open.NOTHING])]


def _method(topic: str, runs: Sequence[ReportedRun]) -> Part:
    """Say how `topic` was measured, once. What holds for only some of the `runs` names them."""
    sections = {run: run.results[topic].section for run in runs if topic in run.results}
    sections = {run: section for run, section in sections.items() if section.method}
    names_of: dict[str, list[str]] = {}
    for run, section in sections.items():
        for text in filter(None, (section.method, section.sample)):
            names_of.setdefault(text, []).append(f"'{run.stored.name}'")
    common = " ".join(text for text, names in names_of.items() if len(names) == len(sections))
    findings = [common] if common else []
    for text, names in names_of.items():
        if len(names) < len(sections):
            findings.append(f"In {join_names(names)}: {text}")
    return Part(next((section.title for section in sections.values()), ""), findings)
