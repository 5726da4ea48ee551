"""Writing a report: one page that stands alone, the same in Markdown, and its figures as JSON."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, get_args

from simkit.config.experiment import Topic
from simkit.config.file_sets import replace_all
from simkit.config.files import make_folder
from simkit.config.write_errors import explaining_failure
from simkit.errors import BadInput
from simkit.report import topics
from simkit.report.charts import draw_png
from simkit.report.memo import Memo, write_memo
from simkit.report.section import Options, Section
from simkit.report.templating import render
from simkit.report.words import listed
from simkit.store.reader import StoredRun

PAGE, MARKDOWN, FIGURES = "index.html", "report.md", "report.json"
GENERATOR = "simkit"


@dataclass(frozen=True)
class ChartFile:
    file: str
    title: str
    png: bytes


@dataclass(frozen=True)
class Chapter:
    run: StoredRun
    title: str
    memo: Memo
    sections: dict[str, Section]
    chart_files: dict[str, list[ChartFile]]


def write_report(runs: Sequence[StoredRun], folder: Path, options: Options) -> Path:
    """Returns the page to open."""
    earlier = claim_folder(folder)
    chapters = [_chapter(run, options) for run in runs]
    games = dict.fromkeys(run.plan.declared.title for run in runs)
    title = f"Balance report: {listed(list(games))}"
    chart_files = [
        chart for chapter in chapters for some in chapter.chart_files.values() for chart in some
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
        FIGURES: json.dumps(figures, indent=1, allow_nan=False).encode(),
        **{
            name: render(name, title=title, chapters=chapters, methods=methods)
            for name in (PAGE, MARKDOWN)
        },
        **{chart.file: chart.png for chart in chart_files},
    }
    with explaining_failure(f"write the report to {folder}"):
        replace_all({folder / name: content for name, content in files.items()})
        for stale in earlier - files.keys():
            (folder / stale).unlink()
    return folder / PAGE


def claim_folder(folder: Path) -> set[str]:
    """Returns the charts of any report that is there. Refuses to replace anyone else's files."""
    make_folder(folder)
    present = [name for name in (PAGE, MARKDOWN, FIGURES) if (folder / name).exists()]
    if not present:
        return set()
    try:
        figures = json.loads((folder / FIGURES).read_bytes())
        if figures["generator"] == GENERATOR:
            return {path.name for path in folder.glob("*.png")} & set(figures["charts"])
    except (OSError, ValueError, LookupError, TypeError):
        pass
    raise BadInput(f"{folder / present[0]} is not from a simkit report. Choose another --out.")


def _chapter(run: StoredRun, options: Options) -> Chapter:
    """The topics that the run was made for, or else all that it has anything to say about."""
    wanted = run.plan.topics or get_args(Topic)
    sections = {key: topics.section(key, run, options) for key in get_args(Topic) if key in wanted}
    sections = {key: each for key, each in sections.items() if len(each.frame)} or sections
    chart_files = {
        key: [
            ChartFile(f"run{run.run_id}-{key}-{number}.png", chart.title, draw_png(chart))
            for number, chart in enumerate(section.charts, 1)
        ]
        for key, section in sections.items()
    }
    title = f"{run.plan.declared.title}, {run.name}"
    return Chapter(run, title, write_memo(run, sections), sections, chart_files)


def _figures(chapter: Chapter) -> dict[str, Any]:
    run = chapter.run
    figures: dict[str, Any] = {"run_id": run.run_id, "name": run.name, "game": run.plan.game}
    figures |= {"games": run.games_done, "memo": asdict(chapter.memo)}
    figures |= {topic: [] for topic in get_args(Topic)}
    for topic, section in chapter.sections.items():
        frames = {topic: section.frame} | section.more_frames
        figures |= {key: frame.to_dicts() for key, frame in frames.items()}
    return figures
