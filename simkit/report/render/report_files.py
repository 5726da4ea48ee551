"""Writing a report: one page that stands alone, the same in Markdown, and its figures as JSON."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from simkit.analysis import skill, style
from simkit.analysis.measurements import Measurements, measure_topic
from simkit.errors import BadInput
from simkit.files.write_errors import explain_os_errors
from simkit.files.writing import make_folder, replace_all
from simkit.report.memo import Memo, write_memo
from simkit.report.render.charts import draw_png
from simkit.report.render.templating import render
from simkit.report.section import Section
from simkit.report.topics import write_up_topic
from simkit.report.words import join_names
from simkit.store.reader import StoredRun
from simkit.topics import REPORT_TOPICS, USUAL_TOPICS

HTML_FILE = "index.html"
MARKDOWN_FILE = "report.md"
JSON_FILE = "report.json"
GENERATOR = "simkit"


@dataclass(frozen=True)
class ChartFile:
    """A chart that has been drawn.

    Attributes:
        file: The name of its file in the report's folder.
        title: Its title, which is also its text for a screen reader.
        png: The file's content.
    """

    file: str
    title: str
    png: bytes


@dataclass(frozen=True)
class Chapter:
    """The part of a report that is about one run.

    Attributes:
        run: The run.
        title: The names of the game and the run.
        memo: The summary of the findings.
        measurements: The numbers, by topic.
        sections: The write-ups, by topic.
        chart_files: The charts, by topic.
    """

    run: StoredRun
    title: str
    memo: Memo
    measurements: dict[str, Measurements]
    sections: dict[str, Section]
    chart_files: dict[str, list[ChartFile]]


def write_report(runs: Sequence[StoredRun], folder: Path, threshold: float) -> Path:
    """Write a report with a chapter on each of `runs`, in place of any earlier report.

    Args:
        runs: The runs to report on.
        folder: Where to write the files.
        threshold: The share of wins beyond its price that makes a card strong or weak.

    Returns:
        The path of the page to open.
    """
    earlier_charts = prepare_report_folder(folder)
    chapters = [_chapter(run, threshold) for run in runs]
    games = dict.fromkeys(run.plan.declared.title for run in runs)
    title = f"Balance report: {join_names(list(games))}"
    chart_files = [
        chart for chapter in chapters for charts in chapter.chart_files.values() for chart in charts
    ]
    figures = {
        "generator": GENERATOR,
        "charts": [chart.file for chart in chart_files],
        "runs": [_figures(chapter) for chapter in chapters],
    }
    methods = {
        section.method: section.title
        for chapter in chapters
        for section in chapter.sections.values()
        if section.method
    }
    files = {
        JSON_FILE: json.dumps(figures, indent=1, allow_nan=False).encode(),
        **{
            name: render(name, title=title, chapters=chapters, methods=methods)
            for name in (HTML_FILE, MARKDOWN_FILE)
        },
        **{chart.file: chart.png for chart in chart_files},
    }
    with explain_os_errors(f"write the report to {folder}"):
        replace_all({folder / name: content for name, content in files.items()})
        for stale in earlier_charts - files.keys():
            (folder / stale).unlink()
    return folder / HTML_FILE


def prepare_report_folder(folder: Path) -> set[str]:
    """Make `folder` if it is missing, and check that a report may be written there.

    Returns:
        The file names of the charts of an earlier report in it.

    Raises:
        BadInput: If a report would replace a file that simkit did not write.
    """
    make_folder(folder)
    present = [name for name in (HTML_FILE, MARKDOWN_FILE, JSON_FILE) if (folder / name).exists()]
    if not present:
        return set()
    try:
        figures = json.loads((folder / JSON_FILE).read_bytes())
        if figures["generator"] == GENERATOR:
            return {path.name for path in folder.glob("*.png")} & set(figures["charts"])
    except (OSError, ValueError, LookupError, TypeError):
        pass
    raise BadInput(f"{folder / present[0]} is not from a simkit report. Choose another --out.")


def _chapter(run: StoredRun, threshold: float) -> Chapter:
    """Write up the topics that `run` was made for, or all, leaving out those with no figures."""
    measurements = _measure(run, threshold)
    with_rows = {topic: measured for topic, measured in measurements.items() if len(measured.frame)}
    measurements = with_rows or measurements
    sections = {
        topic: write_up_topic(topic, run, measured, threshold)
        for topic, measured in measurements.items()
    }
    chart_files = {
        topic: [
            ChartFile(f"run{run.run_id}-{topic}-{number}.png", chart.title, draw_png(chart))
            for number, chart in enumerate(section.charts, 1)
        ]
        for topic, section in sections.items()
    }
    title = f"{run.plan.declared.title}, {run.name}"
    return Chapter(
        run, title, write_memo(run, measurements, sections), measurements, sections, chart_files
    )


def _measure(run: StoredRun, threshold: float) -> dict[str, Measurements]:
    """Measure the topics of the report on `run`, and which of their findings change with skill."""
    wanted = run.plan.topics or USUAL_TOPICS
    measured = {
        topic: measure_topic(topic, run, threshold)
        for topic in REPORT_TOPICS
        if topic in wanted and topic not in ("skill", "style")
    }
    if "style" in wanted:
        # A report can be made of anyone's database, so it runs no file that the database names.
        measured["style"] = style.measure(run, threshold, may_run_code=False)
    if measured.keys() & set(skill.COMPARED_TOPICS):
        compared = skill.compare(run, measured, threshold)
        if len(compared.frame):
            measured["skill"] = compared
    elif "skill" in wanted:
        measured["skill"] = skill.measure(run, threshold)
    return {topic: measured[topic] for topic in REPORT_TOPICS if topic in measured}


def _figures(chapter: Chapter) -> dict[str, Any]:
    run = chapter.run
    figures: dict[str, Any] = {"run_id": run.run_id, "name": run.name, "game": run.plan.game}
    figures |= {"games": run.games_done, "memo": asdict(chapter.memo)}
    figures |= {topic: [] for topic in REPORT_TOPICS}
    for topic, measured in chapter.measurements.items():
        figures |= measured.as_json(topic)
    return figures
