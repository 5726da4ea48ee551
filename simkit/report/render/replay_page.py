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

MARK = b'<meta name="generator" content="simkit replay">'
MARGIN = 6


def write_replay_page(replay: Replay, path: Path) -> None:
    shapes: dict[Shape, int] = {}  # most stay from step to step, so each is stored once
    corners: set[tuple[float, float]] = set()

    def frame(title: str, lines: list[str]) -> dict[str, Any]:
        seen = replay.state.observe(NOBODY)
        picture = replay.game.picture(seen)
        corners.update(picture.corners)
        # The page's script shows these, so the template cannot make them printable.
        drawn = [shape._replace(text=printable(shape.text)) for shape in picture.shapes]
        return {
            "title": printable(title),
            "lines": [printable(line.strip()) for line in lines],
            "table": [printable(line) for line in picture.lines],
            "shapes": [shapes.setdefault(shape, len(shapes)) for shape in drawn],
        }

    frames = [frame("Set-up", [])]
    frames += [frame(turn_heading(replay, step), [*step_lines(step)]) for step in replay.steps()]
    frames.append(frame("Capped" if replay.state.capped else "The end", result_lines(replay)))
    across, down = zip(*corners or [(0, 0)], strict=True)
    left, top = min(across) - MARGIN, min(down) - MARGIN
    box = (left, top, max(across) + MARGIN - left, max(down) + MARGIN - top)
    last = replay.game.picture(replay.state.observe(NOBODY))
    page = render(
        "replay.html",
        heading=heading_lines(replay),
        key=last.key,
        least_width=last.least_width,
        box=" ".join(f"{number:.0f}" for number in box),
        game={"frames": frames, "shapes": list(shapes)},
    )
    with explain_os_errors(f"write {path}"):
        if path.exists() and MARK not in path.read_bytes()[:500]:
            raise BadInput(f"{path} is not a simkit replay. Name another file with --out.")
        replace_all({path: page})
