"""Writing a chart to a file of its own."""

from collections.abc import Sequence
from pathlib import Path

from simkit.answers.charts import Chart
from simkit.answers.result import Written
from simkit.errors import SimkitError
from simkit.files.writing import write_new


def write_chart(chart: Chart, path: Path) -> None:
    """Draw `chart` into a new PNG file at `path`."""
    from simkit.answers.drawing import draw_png  # matplotlib is slow to import

    write_new(path, draw_png(chart))


def write_main_chart(charts: Sequence[Chart], out: Path | None, if_none: str) -> Written:
    """Write the first of `charts` to `out`, if that is given.

    Raises:
        SimkitError: There is no chart. Its message is `if_none`.
    """
    if out and not charts:
        raise SimkitError(if_none)
    if out:
        write_chart(charts[0], out)
    return Written()
