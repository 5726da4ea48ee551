"""A stored game as a page that steps through it."""

from pathlib import Path
from typing import Any

from simkit.engine.log import NOBODY
from simkit.engine.picture import Shape
from simkit.errors import BadInput
from simkit.files.write_errors import explain_os_errors
from simkit.files.writing import replace_all
from simkit.names import printable
from simkit.report.render.templating import render
from simkit.report.replay_text import heading_lines, result_lines, step_lines, turn_heading
from simkit.runner.replay import Replay

GENERATOR_TAG = b'<meta name="generator" content="simkit replay">'
MARGIN = 6


def write_replay_page(replay: Replay, path: Path) -> None:
    """Play `replay` through, and write it to `path` as a page with a picture of each step.

    Raises:
        BadInput: If a file is there that is not a simkit replay.
    """
    shapes: dict[Shape, int] = {}  # most stay from step to step, so each is stored once
    corners: set[tuple[float, float]] = set()

    def frame(title: str, lines: list[str]) -> dict[str, Any]:
        view = replay.state.observe(NOBODY)
        picture = replay.game.picture(view)
        corners.update(picture.corners)
        # The page's script shows these, so the template cannot make them printable.
        printable_shapes = [shape._replace(text=printable(shape.text)) for shape in picture.shapes]
        return {
            "title": printable(title),
            "lines": [printable(line.strip()) for line in lines],
            "table": [printable(line) for line in picture.lines],
            "shapes": [shapes.setdefault(shape, len(shapes)) for shape in printable_shapes],
        }

    frames = [frame("Set-up", [])]
    frames += [
        frame(turn_heading(replay, step), list(step_lines(replay, step))) for step in replay.steps()
    ]
    frames.append(frame("Capped" if replay.state.capped else "The end", result_lines(replay)))
    if not corners:
        corners.add((0, 0))
    xs, ys = zip(*corners, strict=True)
    left, top = min(xs) - MARGIN, min(ys) - MARGIN
    view_box = (left, top, max(xs) + MARGIN - left, max(ys) + MARGIN - top)
    last_picture = replay.game.picture(replay.state.observe(NOBODY))
    page = render(
        "replay.html",
        heading=heading_lines(replay),
        key=last_picture.key,
        least_width=last_picture.least_width,
        box=" ".join(f"{number:.0f}" for number in view_box),
        game={"frames": frames, "shapes": list(shapes)},
    )
    with explain_os_errors(f"write {path}"):
        if path.exists() and GENERATOR_TAG not in path.read_bytes()[:500]:
            raise BadInput(f"{path} is not a simkit replay. Name another file with --out.")
        replace_all({path: page})
