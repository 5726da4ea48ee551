"""Writing a report: one page that stands alone, the same in Markdown, and its figures as JSON."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import polars as pl

from simkit.answers.drawing import draw_png_and_svg
from simkit.answers.templating import render
from simkit.errors import BadInput
from simkit.files.writing import explain_os_errors, make_folder, replace_all
from simkit.plan.topics import REPORT_TOPICS
from simkit.report.document import put_together
from simkit.report.still_open import more_games
from simkit.store.reader import StoredRun
from simkit.topics.reported import ReportedRun

HTML_FILE = "index.html"
MARKDOWN_FILE = "report.md"
JSON_FILE = "report.json"
GENERATOR = "simkit"
TEMPLATES = "simkit.report"


def write_report(
    runs: Sequence[StoredRun], folder: Path, threshold: float
) -> tuple[Path, list[str]]:
    """Write a report on `runs`, in place of any earlier report.

    Args:
        runs: The runs to report on.
        folder: Where to write the files.
        threshold: The share of wins beyond its price that makes a card strong or weak.

    Returns:
        The path of the page to open, and the lines that it opens with.
    """
    earlier_charts = prepare_report_folder(folder)
    report = put_together(runs, threshold)
    drawn = {name: draw_png_and_svg(chart, name) for name, chart in report.charts.items()}
    figures = {
        "generator": GENERATOR,
        "charts": list(drawn),
        "opening": report.opening.as_json(),
        "runs": [_figures(run) for run in report.runs],
        "people": {
            game.runs[0].stored.plan.game: game.people.figures
            for game in report.games
            if game.people
        },
    }
    files = {
        JSON_FILE: json.dumps(
            figures, indent=1, allow_nan=False, default=pl.DataFrame.to_dicts
        ).encode(),
        HTML_FILE: render(
            TEMPLATES, HTML_FILE, report=report, svgs={n: svg for n, (_, svg) in drawn.items()}
        ),
        MARKDOWN_FILE: render(TEMPLATES, MARKDOWN_FILE, report=report),
        **{name: png for name, (png, _) in drawn.items()},
    }
    with explain_os_errors(f"write the report to {folder}"):
        replace_all({folder / name: content for name, content in files.items()})
        for stale in earlier_charts - files.keys():
            (folder / stale).unlink()
    return folder / HTML_FILE, list(report.opening.lines())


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


def _figures(reported: ReportedRun) -> dict[str, Any]:
    run = reported.stored
    figures: dict[str, Any] = {"run_id": run.run_id, "name": run.name, "game": run.plan.game}
    figures |= {"games": run.games_done, "memo": more_games(reported)._asdict()}
    figures |= {topic.name: [] for topic in REPORT_TOPICS}
    for result in reported.results.values():
        figures |= result.figures
    return figures
