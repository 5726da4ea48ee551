"""Writing a report: one page that stands alone, the same in Markdown, and its figures as JSON."""

import json
import re
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from simkit.errors import BadInput
from simkit.games import find_game
from simkit.names import printable
from simkit.report.charts import draw_png
from simkit.report.overview import overview
from simkit.report.section import Options, Section
from simkit.report.sections import SECTIONS
from simkit.report.words import listed
from simkit.store.reader import Run

PAGE, MARKDOWN, FIGURES = "index.html", "report.md", "report.json"
GENERATOR = "simkit"


@dataclass(frozen=True)
class Picture:
    file: str
    title: str
    png: bytes


@dataclass(frozen=True)
class Chapter:
    run: Run
    title: str
    overview: list[str]
    sections: dict[str, Section]
    pictures: dict[str, list[Picture]]


def write_report(runs: Sequence[Run], folder: Path, options: Options) -> Path:
    """Returns the page to open."""
    earlier = make_folder(folder)
    chapters = [_chapter(run, options) for run in runs]
    title = f"Balance report: {listed(list(dict.fromkeys(each.title for each in chapters)))}"
    pictures = [
        picture for chapter in chapters for some in chapter.pictures.values() for picture in some
    ]
    figures = {
        "generator": GENERATOR,
        "charts": [picture.file for picture in pictures],
        "runs": [
            {
                "run_id": chapter.run.run_id,
                "name": chapter.run.name,
                "game": chapter.run.plan.game,
                "games": chapter.run.games_done,
                "overview": chapter.overview,
                **{key: section.frame.to_dicts() for key, section in chapter.sections.items()},
            }
            for chapter in chapters
        ],
    }
    files = {
        FIGURES: json.dumps(figures, indent=1, allow_nan=False).encode(),
        **{name: _render(name, title, chapters) for name in (PAGE, MARKDOWN)},
        **{picture.file: picture.png for picture in pictures},
    }
    try:
        for name, content in files.items():
            (folder / name).write_bytes(content)
        for stale in earlier - files.keys():
            (folder / stale).unlink()
    except OSError as error:
        raise BadInput(f"cannot write the report to {folder}: {error.strerror}.") from None
    return folder / PAGE


def make_folder(folder: Path) -> set[str]:
    """Returns the charts of any report that is there. Refuses to replace anyone else's files."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"cannot make the folder {folder}: {error.strerror}.") from None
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


def _chapter(run: Run, options: Options) -> Chapter:
    sections = {key: section(run, options) for key, section in SECTIONS.items()}
    pictures = {
        key: [
            Picture(f"run{run.run_id}-{key}-{number}.png", chart.title, draw_png(chart))
            for number, chart in enumerate(section.charts, 1)
        ]
        for key, section in sections.items()
    }
    return Chapter(run, find_game(run.plan.game).title, overview(run), sections, pictures)


def _render(name: str, title: str, chapters: list[Chapter]) -> bytes:
    templates = Environment(
        loader=PackageLoader("simkit.report"),
        autoescape=name == PAGE,
        finalize=_as_markdown_text if name == MARKDOWN else None,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["base64"] = lambda content: b64encode(content).decode()
    return templates.get_template(f"{name}.jinja").render(title=title, chapters=chapters).encode()


def _as_markdown_text(value: object) -> str:
    return re.sub(r"([\\`*_\[\]<>|$&#~])", r"\\\1", printable(str(value)))
